"""First aid, medicine and psychology (Soins et récupération)."""

from ...core.decisions import offer_target, option
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...mechanics.field import in_reach, is_friend
from ..events import Event
from ..state import Action, Check, DeusExFight, DeusExFighter, Pool, Tally
from .d10 import dice_lost, take_test
from .health import heal
from .movement import can_reach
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
def care_pool(fight: DeusExFight, carer: DeusExFighter, action: int) -> Pool:
    sheet = fight.sheets[carer.index]
    if action == Action.FIRST_AID:
        return sheet.first_aid
    return sheet.medicine if action == Action.MEDICINE else sheet.psychology


@inlined
def care_actions(fight: DeusExFight, carer: DeusExFighter) -> int:
    """Anyone may try first aid. Medicine and psychology, being academic, need the skill."""
    sheet, actions = fight.sheets[carer.index], 0
    if _has_patient(fight, carer, Action.FIRST_AID):
        actions = option(Action.FIRST_AID) | option(Action.MEDICINE, sheet.medicine.dice > 0)
    talks = sheet.psychology.dice > 0 and _has_patient(fight, carer, Action.PSYCHOLOGY)
    return actions | option(Action.PSYCHOLOGY, talks)


@inlined
def _has_patient(fight: DeusExFight, carer: DeusExFighter, action: int) -> bool:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if needs(fight, carer, other, action) and can_reach(fight, carer, other):
            return True
    return False


@rule
def offer_patients(fight: DeusExFight, carer: DeusExFighter) -> None:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        offer_target(fight, index, can_reach(fight, carer, other) and needs(fight, carer, other, carer.action))


@rule
def can_treat(fight: DeusExFight, carer: DeusExFighter) -> bool:
    patient = fight.fighters[carer.toward]
    return in_reach(carer, patient) and needs(fight, carer, patient, carer.action)


@cold
def treat(fight: DeusExFight, carer: DeusExFighter) -> None:
    patient = fight.fighters[carer.toward]
    if can_treat(fight, carer):
        carer.tallies[Tally.HP_RESTORED] += give_care(fight, carer, patient, carer.action, dice_lost(carer))
    else:
        emit(fight, Event.NO_PATIENT, carer.index, patient.index)


@cold
def give_care(fight: DeusExFight, carer: DeusExFighter, patient: DeusExFighter, action: int, lost: int) -> int:
    """First aid stabilises and gives back 1 point, the others half the margin, up to 3. Return the hit points."""
    pool, difficulty = care_pool(fight, carer, action), fight.rules.care_difficulty
    if action == Action.PSYCHOLOGY:
        event = Event.PSYCHOLOGY
        patient.shocks -= 1
    else:
        event = Event.MEDICINE if action == Action.MEDICINE else Event.FIRST_AID
        patient.wounds -= 1
    if not take_test(fight, carer, Check.CHORE, event, patient.index, pool.dice, pool.bonus, lost, difficulty):
        return 0
    regained = min(MOST_REGAINED, carer.rolls[Check.CHORE].margin // 2)
    if action == Action.PSYCHOLOGY:
        calm(fight, patient, regained)
        return 0
    if action == Action.MEDICINE:
        return heal(fight, patient, regained, fight.rules.care_stabilises)
    return heal(fight, patient, 1, True)
