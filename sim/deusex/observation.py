"""What an agent sees of a DeusEx fight. Nothing is secret: sheets are known and declarations are open."""

from ..core.decisions import has
from ..core.rule import implements, rule
from ..core.state import NOBODY, Move
from ..interface.observation import metres, observe_system, scaled
from .rules.d10 import dice_lost, mean_total
from .rules.melee import best_guard
from .rules.ranged import shot_difficulty
from .rules.tables import HUMAN_MAXIMUM
from .rulings import TurnOrder
from .state import MAX_WEAPONS, DeusExFight, DeusExFighter, DeusExFighterObservation, Question

TOTAL_SCALE = 40.0  # of rolls and difficulties
MULTIPLIER_SCALE = 5.0


@implements(observe_system)
def _observe(fight: DeusExFight, viewer: DeusExFighter) -> None:
    observation, rules = fight.observation, fight.rules
    observation.melee_difficulty = scaled(rules.melee_difficulty, TOTAL_SCALE)
    observation.simultaneous = rules.turn_order == TurnOrder.SIMULTANEOUS
    if observation.question[Question.SPEND] > 0:
        observation.check[fight.check] = 1.0
        observation.dice_bought = scaled(viewer.rolls[fight.check].extra, 3.0)
    if not has(fight.miracles_called, viewer.team):
        observation.deusex_effect[rules.deusex_effect] = 1.0
        observation.deusex_difficulty = scaled(rules.deusex_difficulty, TOTAL_SCALE)
    observation.task_left = scaled(max(0, rules.task_total - fight.work_done[viewer.team]), 200.0)
    for slot in range(MAX_WEAPONS + 1):
        if has(viewer.usable, slot):
            _observe_weapon(fight, viewer, slot)
    for row in range(fight.setup.fighter_count):
        other = fight.fighters[fight.row_fighters[row]]
        _observe_fighter(fight, other, fight.rows[row])
        fight.rows[row].shot_difficulty = scaled(shot_difficulty(fight, viewer, other), TOTAL_SCALE)


@rule
def _observe_weapon(fight: DeusExFight, viewer: DeusExFighter, slot: int) -> None:
    sheet = fight.sheets[viewer.index]
    weapon, seen = sheet.weapons[slot], fight.observation.weapons[slot]
    seen.usable = 1.0
    seen.multiplier = scaled(weapon.multiplier, MULTIPLIER_SCALE)
    seen.blow = scaled(mean_total(weapon.blow, dice_lost(viewer)), TOTAL_SCALE)
    if has(sheet.shooters | sheet.throwables, slot):
        seen.shot = scaled(mean_total(weapon.shot, dice_lost(viewer)), TOTAL_SCALE)
        seen.loaded = scaled(viewer.loaded[slot], 6.0)
        seen.range = metres(fight, weapon.range)
        seen.radius = scaled(weapon.radius, 10.0)


@rule
def _observe_fighter(fight: DeusExFight, fighter: DeusExFighter, row: DeusExFighterObservation) -> None:
    sheet, lost = fight.sheets[fighter.index], dice_lost(fighter)
    weapon = sheet.weapons[fighter.weapon]
    row.attack = scaled(max(mean_total(weapon.blow, lost), mean_total(weapon.shot, lost)), TOTAL_SCALE)
    row.multiplier = scaled(weapon.multiplier, MULTIPLIER_SCALE)
    row.range = metres(fight, weapon.range)
    row.guard = scaled(mean_total(sheet.weapons[best_guard(fight, fighter)].blow, lost), TOTAL_SCALE)
    row.grip = scaled(mean_total(sheet.grip, lost), TOTAL_SCALE)
    row.armour = scaled(sheet.armour, 10.0)
    row.agility = scaled(sheet.agility, 5.0)
    row.speed = metres(fight, sheet.speed)
    row.dice_lost = scaled(lost, 5.0)
    row.deusex_points = scaled(fighter.points, 3.0)
    row.action[fighter.action] = 1.0
    row.moving = fighter.footwork != Move.STAY
    row.in_melee = fighter.in_melee
    row.held = fighter.holders > 0
    row.holding = fighter.holding != NOBODY
    row.must_reload = has(fighter.empty, fighter.weapon)
    row.first_aid = scaled(mean_total(sheet.first_aid, lost), TOTAL_SCALE)
    row.medicine = scaled(mean_total(sheet.medicine, lost), TOTAL_SCALE)
    row.untreated_wounds = scaled(fighter.wounds, 3.0)
    if fighter.dying:
        first, last = min(fighter.dies_in, fighter.despairs_in), max(fighter.dies_in, fighter.despairs_in)
        row.rounds_to_live = scaled(first if first > 0 else last, 11.0)
    if fight.rules.stress:
        row.psychology = scaled(mean_total(sheet.psychology, lost), TOTAL_SCALE)
        row.stress = scaled(fighter.stress, HUMAN_MAXIMUM)
        row.untreated_shocks = scaled(fighter.shocks, 3.0)
        row.supernatural = sheet.supernatural
