"""First aid, medicine and psychology (Soins et récupération)."""

from ..decisions import offer_target, option
from ..events import emit
from ..field import REACH, in_reach, is_friend, within
from ..rule import inlined, rare, rule
from .d10 import attempt
from .events import Event
from .health import heal
from .state import Action, Check, DeusExFight, DeusExFighter, Tally
from .stress import calm
from .tables import MOST_REGAINED


@inlined
def needs(fight: DeusExFight, carer: DeusExFighter, patient: DeusExFighter, action: int) -> bool:
    """Each wound and each shock can be treated once. Nobody is their own psychologist."""
    sheet = fight.sheets[patient.index]
    if action == Action.PSYCHOLOGY:
        return patient.shocks > 0 and patient.stress < sheet.max_stress and is_friend(carer, patient)
    untreated = (patient.wounds > 0) & (patient.hp < sheet.max_hp)
    return untreated and (patient.index == carer.index or is_friend(carer, patient))


@inlined
def _rounds_reach(fight: DeusExFight, carer: DeusExFighter) -> float:
    return REACH + (fight.sheets[carer.index].speed if fight.rules.move_and_act else 0.0)


@inlined
def care_actions(fight: DeusExFight, carer: DeusExFighter) -> int:
    """Anyone may try first aid. Medicine and psychology, being academic, need the skill."""
    sheet, actions = fight.sheets[carer.index], 0
    if _has_patient(fight, carer, Action.FIRST_AID):
        actions = option(Action.FIRST_AID) | option(Action.MEDICINE, sheet.medicine.dice > 0)
    return actions | option(
        Action.PSYCHOLOGY, sheet.psychology.dice > 0 and _has_patient(fight, carer, Action.PSYCHOLOGY)
    )


@inlined
def _has_patient(fight: DeusExFight, carer: DeusExFighter, action: int) -> bool:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if needs(fight, carer, other, action) and within(carer, other, _rounds_reach(fight, carer)):
            return True
    return False


@rule
def offer_patients(fight: DeusExFight, carer: DeusExFighter) -> None:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        near = within(carer, other, _rounds_reach(fight, carer))
        offer_target(fight, index, near and needs(fight, carer, other, carer.action))


@rule
def can_treat(fight: DeusExFight, carer: DeusExFighter) -> bool:
    patient = fight.fighters[carer.toward]
    return in_reach(carer, patient) and needs(fight, carer, patient, carer.action)


@rare
def treat(fight: DeusExFight, carer: DeusExFighter) -> None:
    """First aid stabilises and gives back 1 point. The others give back half the margin, up to 3."""
    sheet, patient, difficulty = fight.sheets[carer.index], fight.fighters[carer.toward], fight.rules.care_difficulty
    if not can_treat(fight, carer):
        emit(fight, Event.NO_PATIENT, carer.index, patient.index)
    elif carer.action == Action.PSYCHOLOGY:
        patient.shocks -= 1
        if attempt(fight, carer, Check.CHORE, Event.PSYCHOLOGY, patient.index, sheet.psychology, difficulty):
            calm(fight, patient, _regained(carer))
    elif carer.action == Action.MEDICINE:
        patient.wounds -= 1
        if attempt(fight, carer, Check.CHORE, Event.MEDICINE, patient.index, sheet.medicine, difficulty):
            carer.tallies[Tally.HP_RESTORED] += heal(fight, patient, _regained(carer), fight.rules.care_stabilises)
    else:
        patient.wounds -= 1
        if attempt(fight, carer, Check.CHORE, Event.FIRST_AID, patient.index, sheet.first_aid, difficulty):
            carer.tallies[Tally.HP_RESTORED] += heal(fight, patient, 1, True)


@rule
def _regained(carer: DeusExFighter) -> int:
    return min(MOST_REGAINED, carer.rolls[Check.CHORE].margin // 2)
