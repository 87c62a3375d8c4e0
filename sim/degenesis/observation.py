"""What an agent sees of a Degenesis fight: everything but the sealed bids of other teams."""

from ..core.decisions import has, option
from ..core.rule import implements, lowest_bit, rule
from ..core.state import NOBODY, Move
from ..interface.observation import HP_SCALE, metres, observe_system, scaled
from . import state
from .rules.attacks import attack_dice, salvo_damage
from .rules.defence import parrying_weapons, passive_defence
from .rules.movement import metres_left
from .rules.pools import action_dice, pain, reflex_dice
from .rules.weapons import ready
from .rules.wounds import armour_left
from .state import DegenesisFight, DegenesisFighter, DegenesisFighterObservation, Phase, Question, WeaponSlot

DICE_SCALE = 16.0
POINTS_SCALE = 20.0
SMALL_SCALE = 6.0
_BEFORE_THE_ACTION = sum(map(option, (Question.MOVE, Question.APPROACH, Question.STRIDE, Question.ACTION)))


@implements(observe_system)
def _observe(fight: DegenesisFight, viewer: DegenesisFighter) -> None:
    fight.observation.bids_sealed = fight.sealed
    fight.observation.tied = fight.simultaneous
    if _turn_under_way(fight):
        _observe_turn(fight)
    for slot in range(state.MAX_WEAPONS + 1):
        if has(fight.sheets[viewer.index].owned, slot):
            _observe_weapon(fight, viewer, slot)
    for row in range(fight.setup.fighter_count):
        fighter = fight.fighters[fight.row_fighters[row]]
        _observe_state(fight, viewer, fighter, fight.rows[row])
        _observe_dice(fight, fighter, fight.rows[row])


@rule
def _turn_under_way(fight: DegenesisFight) -> bool:
    return fight.choices > 0 and fight.question != Question.BID


@rule
def _observe_turn(fight: DegenesisFight) -> None:
    observation, turn, actor = fight.observation, fight.turn, fight.fighters[fight.actor]
    if fight.question != Question.MOVE:
        observation.move[min(turn.move, Move.TO_GOAL)] = 1.0  # errands count as objectives
    if not has(_BEFORE_THE_ACTION, fight.question):
        observation.action[turn.action] = 1.0
    observation.carried_triggers = scaled(turn.carried, SMALL_SCALE)
    observation.follow_ups = scaled(turn.follow_ups, SMALL_SCALE)
    if fight.phase == Phase.ATTACK:
        observation.attack_dice = scaled(attack_dice(fight, actor), DICE_SCALE)
        damage = fight.sheets[actor.index].weapons[turn.weapon].damage + salvo_damage(fight)
        observation.attack_damage = scaled(damage, POINTS_SCALE)


@rule
def _observe_weapon(fight: DegenesisFight, viewer: DegenesisFighter, slot: int) -> None:
    sheet = fight.sheets[viewer.index]
    weapon, seen = sheet.weapons[slot], fight.observation.weapons[slot]
    seen.ready = has(ready(fight, viewer), slot)
    seen.in_hand = viewer.weapon == slot or has(sheet.innate, slot)
    seen.dice = scaled(action_dice(fight, viewer, weapon.attack, viewer.ego_dice), DICE_SCALE)
    seen.damage = scaled(weapon.damage, POINTS_SCALE)
    seen.near = metres(fight, weapon.near)
    seen.far = metres(fight, weapon.far)
    if has(sheet.loadable, slot):
        seen.loaded = scaled(viewer.carried[slot].loaded, state.MOST_SALVO)
    seen.harms_ego = weapon.dazed
    seen.fatal = weapon.fatal
    seen.piercing = scaled(weapon.piercing, POINTS_SCALE)
    seen.salvoes = scaled(weapon.salvoes, state.MOST_SALVO)
    seen.smooth_running = scaled(weapon.smooth_running, SMALL_SCALE)
    seen.impact = scaled(weapon.impact, SMALL_SCALE)


@rule
def _observe_state(
    fight: DegenesisFight, viewer: DegenesisFighter, fighter: DegenesisFighter, row: DegenesisFighterObservation
) -> None:
    sheet = fight.sheets[fighter.index]
    if fighter.team == viewer.team or not fight.sealed:
        row.bid = scaled(fighter.bid, state.MOST_BID)
    row.flesh = scaled(fighter.flesh, HP_SCALE)
    row.trauma = scaled(fighter.trauma, DICE_SCALE)
    row.trauma_left = scaled(sheet.max_trauma - fighter.trauma, DICE_SCALE)
    row.ego = scaled(fighter.ego, POINTS_SCALE)
    row.ego_share = scaled(fighter.ego, sheet.max_ego)
    row.ego_dice = scaled(fighter.ego_dice, state.MOST_BID)
    row.initiative = scaled(fighter.initiative, DICE_SCALE)
    row.actions = scaled(fighter.actions, SMALL_SCALE)
    row.guards = scaled(fighter.guards, SMALL_SCALE)
    row.metres_left = scaled(metres_left(fight, fighter), POINTS_SCALE)
    row.on_the_move = fighter.on_the_move
    row.passive_defence = scaled(passive_defence(fight, fighter, viewer), DICE_SCALE)
    row.armour = scaled(armour_left(fight, fighter), POINTS_SCALE)
    against_bullets = sheet.bulletproof if sheet.bulletproof > 0 else armour_left(fight, fighter)
    row.bullet_armour = scaled(against_bullets, POINTS_SCALE)
    row.empty_handed = fighter.weapon == WeaponSlot.BARE_HANDS
    row.weapon_unready = has(fighter.empty | fighter.stuck, fighter.weapon)
    row.unaware = fighter.unaware
    row.collapsed = fighter.collapsed
    row.effort_spent = fighter.effort_spent
    row.painless = pain(fight, fighter) < fighter.trauma
    row.aiming = fighter.aims_at != NOBODY
    row.aims_at_me = fighter.aims_at == viewer.index
    row.helped = scaled(fighter.lent.dice + fighter.lent.successes, SMALL_SCALE)
    row.harm_due = scaled(fighter.harm.wounds + fighter.harm.trauma + fighter.harm.ego, POINTS_SCALE)
    if _turn_under_way(fight):
        row.acting = fight.actor == fighter.index
        row.under_attack = fight.turn.target == fighter.index


@rule
def _observe_dice(fight: DegenesisFight, fighter: DegenesisFighter, row: DegenesisFighterObservation) -> None:
    """For the weapon in its hand, or else the first that it has ready."""
    sheet = fight.sheets[fighter.index]
    slot = lowest_bit(ready(fight, fighter)) if fighter.weapon == WeaponSlot.BARE_HANDS else fighter.weapon
    weapon = sheet.weapons[slot]
    blocker = weapon if has(parrying_weapons(fight, fighter), slot) else sheet.weapons[WeaponSlot.BARE_HANDS]
    row.attack_dice = scaled(action_dice(fight, fighter, weapon.attack, 0), DICE_SCALE)
    row.damage = scaled(weapon.damage, POINTS_SCALE)
    row.range = metres(fight, weapon.near)
    row.parry_dice = scaled(action_dice(fight, fighter, blocker.parry, 0), DICE_SCALE)
    row.dodge_dice = scaled(action_dice(fight, fighter, sheet.dodge, 0), DICE_SCALE)
    row.resist_dice = scaled(reflex_dice(fight, fighter, sheet.resist), DICE_SCALE)
    row.initiative_dice = scaled(reflex_dice(fight, fighter, sheet.initiative), DICE_SCALE)
