"""Stress tests, the tiers of stress points, and mental troubles (Stress)."""

from ...core.decisions import option
from ...core.events import emit
from ...core.rule import clear, cold, rule
from ...core.state import NOBODY
from ..events import Event
from ..state import Check, DeusExFight, DeusExFighter, Tally
from .d10 import offer_points, take_test
from .health import come_round, die, start_dying
from .tables import FATAL, GRAVE, INCIDENT_COUNT, INCIDENTS, LAST_PHASE, SERIOUS, SHAKEN


@cold
def face_next_incident(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """Take one of the tests that it owes. True once none is left."""
    for incident in range(INCIDENT_COUNT):
        if fighter.active and fighter.incidents[incident] > 0:
            if not offer_points(fight, fighter, Check.NERVE):
                fighter.incidents[incident] -= 1
                take_stress_test(fight, fighter, incident)
            return False
    return True


@rule
def take_stress_test(fight: DeusExFight, fighter: DeusExFighter, incident: int) -> None:
    """Wounds and stress take no dice from it, since it is not an action."""
    nerve, loss = fight.sheets[fighter.index].nerve, INCIDENTS[incident][1]
    difficulty = INCIDENTS[incident][0]
    if not take_test(fight, fighter, Check.NERVE, Event.STRESS_TEST, NOBODY, nerve.dice, nerve.bonus, 0, difficulty):
        loss = -fighter.rolls[Check.NERVE].margin * INCIDENTS[incident][2] // 2
    clear(fighter.rolls[Check.NERVE])
    shock(fight, fighter, incident, loss)


@rule
def shock(fight: DeusExFight, fighter: DeusExFighter, incident: int, loss: int) -> None:
    """At -4 a fighter is down and has 1d10 rounds to live. At -6 it is dead."""
    fighter.stress -= loss
    fighter.shocks += int(loss > 0)
    fighter.tallies[Tally.STRESS_LOST] += loss
    fight.hurt_teams |= option(fighter.team)
    sheet, left = fight.sheets[fighter.index], fighter.stress
    emit(fight, Event.SHOCKED, fighter.index, points=loss, left=left, full=sheet.max_stress, incident=incident)
    if sheet.troubled and trouble_phase(left) > fighter.tallies[Tally.TROUBLE_PHASE]:
        fighter.tallies[Tally.TROUBLE_PHASE] = trouble_phase(left)
        emit(fight, Event.TROUBLE, fighter.index, phase=trouble_phase(left))
    if left <= FATAL:
        emit(fight, Event.ENDS_IT, fighter.index)
        die(fight, fighter)
    elif left <= GRAVE:
        fighter.despairs_in = start_dying(fight, fighter, Event.DESPAIRS)


@rule
def trouble_phase(points: int) -> int:
    """A major crisis paralyses, as the last phase does (Troubles mentaux)."""
    return LAST_PHASE if points <= GRAVE else int(points <= SHAKEN) + int(points <= SERIOUS)


@rule
def calm(fight: DeusExFight, patient: DeusExFighter, points: int) -> None:
    """Its trouble stays in the same phase."""
    most = fight.sheets[patient.index].max_stress
    regained = min(points, most - patient.stress)
    patient.stress += regained
    emit(fight, Event.CALMED, patient.index, points=regained, left=patient.stress, full=most)
    if patient.despairs_in != 0 and (fight.rules.care_stabilises or patient.stress > GRAVE):
        patient.despairs_in = 0
        emit(fight, Event.STABILISED, patient.index)
    come_round(fight, patient)
