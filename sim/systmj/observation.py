"""What an agent sees of a SYSTMJ fight: everything but the face-down cards of other sides."""

from ..core.decisions import has, option
from ..core.rule import implements, rule
from ..interface.observation import HP_SCALE, metres, observe_system, scaled
from . import state
from .rules.d100 import chance, skill_score
from .rules.defence import defence_score, defences
from .rules.equipment import melee_weapons, missiles
from .rules.melee import blow_score
from .rules.powers import can_afford
from .rules.ranged import shot_score
from .rulings import DefencesPerRound
from .state import Defence, Gear, Phase, Question, Skill, SystmjFight, SystmjFighter, SystmjFighterObservation

DAMAGE_SCALE = 20.0
STOCK_SCALE = 10.0
_BEFORE_ACTING = option(Question.CARD) | option(Question.ACTION) | option(Question.ASSET)


@implements(observe_system)
def observe_table(fight: SystmjFight, viewer: SystmjFighter) -> None:
    observation = fight.observation
    observation.phase[fight.phase] = 1.0
    observation.countering = fight.turn.countering
    observation.targets_left = scaled(fight.turn.targets_left, state.MAX_TARGETS)
    observation.one_defence = fight.rules.defences_per_round == DefencesPerRound.ONE
    legal = fight.options if observation.question[Question.DEFENCE] > 0 else defences(viewer)
    for defence in range(state.DEFENCE_COUNT):
        if defence != Defence.TAKE_IT and has(legal, defence):
            observation.defence_chances[defence] = chance(*defence_score(fight, viewer, defence))
    for slot in range(state.MAX_WEAPONS + 1):
        if has(viewer.held, slot):
            _observe_weapon(fight, viewer, slot)
    for slot in range(state.MAX_ASSETS):
        if has(fight.sheets[viewer.index].has_assets, slot):
            _observe_asset(fight, viewer, slot)
    for row in range(fight.setup.fighter_count):
        fighter = fight.fighters[fight.row_fighters[row]]
        _observe_scores(fight, fighter, fight.rows[row])
        _observe_turn(fight, viewer, fighter, fight.rows[row])


@rule
def _damage(weapon: Gear) -> float:
    return scaled((weapon.damage[0] + weapon.damage[1] + weapon.damage[2]) / 3, DAMAGE_SCALE)


@rule
def _observe_weapon(fight: SystmjFight, viewer: SystmjFighter, slot: int) -> None:
    sheet, seen = fight.sheets[viewer.index], fight.observation.weapons[slot]
    weapon = sheet.gear[slot]
    seen.ready = has(melee_weapons(fight, viewer) | missiles(fight, viewer), slot)
    seen.damage = _damage(weapon)
    if has(sheet.melee, slot) or slot == state.MAX_WEAPONS:
        seen.melee_chance = chance(*blow_score(fight, viewer, sheet.force, slot))
    if has(sheet.shooters | sheet.throwables, slot):
        seen.ranged_chance = chance(*shot_score(fight, viewer, slot))
        seen.range = metres(fight, weapon.range)
        seen.loaded = scaled(viewer.loaded[slot], STOCK_SCALE)
        seen.blast = metres(fight, weapon.blast)


@rule
def _observe_asset(fight: SystmjFight, viewer: SystmjFighter, slot: int) -> None:
    asset, seen = fight.sheets[viewer.index].assets[slot], fight.observation.assets[slot]
    seen.ready = can_afford(fight, viewer, slot)
    seen.chance = chance(asset.score, 0) if slot < state.MAX_POWERS else 1.0
    seen.cost = scaled(asset.cost, DAMAGE_SCALE)
    seen.uses = scaled(asset.uses - viewer.assets_used[slot], STOCK_SCALE)
    seen.strength = scaled(asset.points[1], DAMAGE_SCALE) + scaled(asset.amount, 100.0)  # no effect has both
    seen.targets = scaled(asset.targets, state.MAX_TARGETS)
    seen.range = metres(fight, asset.range)


@rule
def _observe_scores(fight: SystmjFight, fighter: SystmjFighter, row: SystmjFighterObservation) -> None:
    """Of several weapons or defences, the best figure of each sort."""
    sheet = fight.sheets[fighter.index]
    row.armour = scaled(fighter.armour, HP_SCALE)
    row.rap = scaled(sheet.rap, 100.0)
    row.speed = metres(fight, sheet.speed)
    row.sneak_chance = chance(*skill_score(fight, fighter, Skill.STEALTH))
    row.detection_chance = chance(*skill_score(fight, fighter, Skill.DETECTION))
    for slot in range(state.MAX_WEAPONS + 1):
        if has(melee_weapons(fight, fighter), slot):
            row.force_chance = max(row.force_chance, chance(*blow_score(fight, fighter, sheet.force, slot)))
            row.melee_damage = max(row.melee_damage, _damage(sheet.gear[slot]))
        if has(missiles(fight, fighter), slot):
            row.ranged_chance = max(row.ranged_chance, chance(*shot_score(fight, fighter, slot)))
            row.ranged_damage = max(row.ranged_damage, _damage(sheet.gear[slot]))
            row.range = max(row.range, metres(fight, sheet.gear[slot].range))
    for defence in range(state.DEFENCE_COUNT):
        if has(defences(fighter), defence):
            row.defence_chance = max(row.defence_chance, chance(*defence_score(fight, fighter, defence)))


@rule
def _observe_turn(
    fight: SystmjFight, viewer: SystmjFighter, fighter: SystmjFighter, row: SystmjFighterObservation
) -> None:
    if (fight.phase != Phase.CARDS or fighter.side == viewer.side) and fighter.card != state.NO_CARD:
        row.card[fighter.card] = 1.0
    elif fighter.shown != state.NO_CARD:
        row.card[fighter.shown] = 1.0
    row.action[fighter.action] = 1.0
    row.pending = fighter.pending
    row.initiative = scaled(fighter.initiative, 100.0)
    row.has_defended = fighter.has_defended
    row.unaware = fighter.unaware
    row.tended = fighter.tended
    row.waited = scaled(fighter.waited, STOCK_SCALE)
    row.boost = scaled(fighter.boost, 100.0)
    row.fear = scaled(fighter.fear, 100.0)
    if fight.choices > 0 and not has(_BEFORE_ACTING, fight.question):
        row.acting = fight.turn.actor == fighter.index
        row.under_attack = fight.turn.target == fighter.index
