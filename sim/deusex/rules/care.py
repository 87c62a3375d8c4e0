"""First aid, medicine and psychology (Soins et récupération)."""

from ...core.decisions import offer_target, option
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...mechanics.field import REACH, in_reach, is_friend, within
from ..ai.estimates import chance
from ..events import Event
from ..state import Action, Check, DeusExFight, DeusExFighter, Pool, Tally
from .d10 import dice_lost, take_test
from .health import heal
from .stress import calm
from .tables import GRAVE, MOST_REGAINED


@inlined
def needs(fight: DeusExFight, carer: DeusExFighter, patient: DeusExFighter, action: int) -> bool:
    """Each wound and each shock can be treated once. Nobody is their own psychologist."""
    sheet = fight.sheets[patient.index]
    if action == Action.PSYCHOLOGY:
        return patient.shocks > 0 and patient.stress < sheet.max_stress and is_friend(carer, patient)
    untreated = (patient.wounds > 0) & (patient.hp < sheet.max_hp)
    return untreated and (patient.index == carer.index or is_friend(carer, patient))


@inlined
def rounds_reach(fight: DeusExFight, carer: DeusExFighter) -> float:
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
        if needs(fight, carer, other, action) and within(carer, other, rounds_reach(fight, carer)):
            return True
    return False


@rule
def offer_patients(fight: DeusExFight, carer: DeusExFighter) -> None:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        near = within(carer, other, rounds_reach(fight, carer))
        offer_target(fight, index, near and needs(fight, carer, other, carer.action))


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
    sheet, difficulty = fight.sheets[carer.index], fight.rules.care_difficulty
    event, dice, bonus = Event.FIRST_AID, sheet.first_aid.dice, sheet.first_aid.bonus
    if action == Action.MEDICINE:
        event, dice, bonus = Event.MEDICINE, sheet.medicine.dice, sheet.medicine.bonus
    elif action == Action.PSYCHOLOGY:
        event, dice, bonus = Event.PSYCHOLOGY, sheet.psychology.dice, sheet.psychology.bonus
    patient.shocks -= int(action == Action.PSYCHOLOGY)
    patient.wounds -= int(action != Action.PSYCHOLOGY)
    if not take_test(fight, carer, Check.CHORE, event, patient.index, dice, bonus, lost, difficulty):
        return 0
    regained = min(MOST_REGAINED, carer.rolls[Check.CHORE].margin // 2)
    if action == Action.PSYCHOLOGY:
        calm(fight, patient, regained)
        return 0
    if action == Action.MEDICINE:
        return heal(fight, patient, regained, fight.rules.care_stabilises)
    return heal(fight, patient, 1, True)


@rule
def worth_of_care(fight: DeusExFight, carer: DeusExFighter, patient: DeusExFighter, action: int, lost: int) -> float:
    """For the dying, the chance of saving them. For others, the points regained on average."""
    sheet, rules = fight.sheets[carer.index], fight.rules
    if action == Action.FIRST_AID:
        return chance(sheet.first_aid, lost, rules.care_difficulty)
    if action == Action.MEDICINE:
        return _worth_of_skill(fight, sheet.medicine, lost, patient.hp, patient.dies_in > 0)
    return _worth_of_skill(fight, sheet.psychology, lost, patient.stress, patient.despairs_in > 0)


@rule
def _worth_of_skill(fight: DeusExFight, pool: Pool, lost: int, points: int, dying: bool) -> float:
    difficulty, worth = fight.rules.care_difficulty, 0.0
    if dying:
        return chance(pool, lost, difficulty + (0 if fight.rules.care_stabilises else 2 * (GRAVE + 1 - points)))
    for regained in range(1, MOST_REGAINED + 1):
        worth += chance(pool, lost, difficulty + 2 * regained)
    return worth


@rule
def best_care(fight: DeusExFight, carer: DeusExFighter, patient: DeusExFighter, lost: int) -> int:
    first_aid = worth_of_care(fight, carer, patient, Action.FIRST_AID, lost)
    medicine = worth_of_care(fight, carer, patient, Action.MEDICINE, lost)
    return Action.MEDICINE if medicine > first_aid else Action.FIRST_AID
