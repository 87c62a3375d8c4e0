"""How the `basic` agent plays DeusEx."""

from ...core.decisions import has, preferred
from ...core.machine import beginner_choice
from ...core.rule import implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Move
from ...core.ties import is_better
from ...mechanics.field import FAR, REACH, SLACK, within
from ...mechanics.targeting import quarry_distance, usual_target
from ..state import ATTACKS, BLOWS, Action, DeusExFight, DeusExFighter, Question


@implements(beginner_choice)
def _choose(fight: DeusExFight, fighter: DeusExFighter, question: int) -> int:
    if question == Question.ACTION:
        return preferred(fight, _action(fight, fighter))
    if question == Question.FOOTWORK:
        return preferred(fight, _footwork(fight, fighter))
    if question == Question.PATIENT:
        return _worst_off(fight, fighter)
    if fight.asks_target:
        return usual_target(fight)
    # The first option is the plain one: the first weapon, keeping hold, struggling, spending nothing.
    return lowest_bit(fight.options)


@inlined
def first_weapon(fight: DeusExFight, fighter: DeusExFighter) -> int:
    sheet = fight.sheets[fighter.index]
    if has(sheet.forbidden[Question.ACTION], Action.THROW):
        return lowest_bit(fighter.usable & (sheet.melee_weapons | sheet.shooters))
    return lowest_bit(fighter.usable)


@inlined
def _action(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """What the first weapon that it can still use calls for. It throws nothing that it can strike with."""
    sheet, slot = fight.sheets[fighter.index], first_weapon(fight, fighter)
    if has(fighter.empty, slot):
        return Action.RELOAD
    strikes = has(sheet.melee_weapons, slot)
    if not fight.rules.move_and_act:
        reach = REACH if strikes else sheet.weapons[slot].range
        if reach + SLACK < quarry_distance(fight, fighter) < FAR:
            return Action.MOVE
    return Action.STRIKE if strikes else Action.SHOOT if has(sheet.shooters, slot) else Action.THROW


@inlined
def _footwork(fight: DeusExFight, fighter: DeusExFighter) -> int:
    if not has(ATTACKS, fighter.action):
        return Move.CLOSE if fighter.action == Action.MOVE else Move.STAY
    reach = REACH if has(BLOWS, fighter.action) else fight.sheets[fighter.index].weapons[fighter.weapon].range
    return Move.STAY if within(fighter, fight.fighters[fighter.target], reach) else Move.CLOSE


@rule
def _worst_off(fight: DeusExFight, carer: DeusExFighter) -> int:
    """`basic` never treats anyone, but a tactics file may leave it to name the patient."""
    worst, least = NOBODY, FAR
    for position in range(fight.choices):
        patient = fight.fighters[fight.targets[position]]
        points = (patient.stress if carer.action == Action.PSYCHOLOGY else patient.hp) - FAR / 2 * int(patient.dying)
        if is_better(fight, carer, patient.index, points, worst, least):
            worst, least = patient.index, points
    return worst
