"""Potions and healing spells (6.0, 6.3)."""

from ...core.decisions import has, option
from ...core.dice import copy_dice, roll_dice
from ...core.events import emit
from ...core.rule import cold, rule
from ...core.state import NOBODY, Status
from ...mechanics.casualties import revive
from ..events import Event
from ..questions import Action, Posture, WeaponSlot
from ..state import MAX_POTIONS, Purpose, Remedy, Rpg2Fight, Rpg2Fighter, Tally
from .body import at_hand
from .hazards import is_rolled
from .tables import MAD, PARTS, UNHINGED
from .wounds import is_in_care, stop_bleeding


@rule
def would_help(fight: Rpg2Fight, giver: Rpg2Fighter, patient: Rpg2Fighter, remedy: Remedy) -> bool:
    sheet = fight.sheets[patient.index]
    hurt = patient.hp < sheet.max_hp or patient.bleeding > 0 or patient.doomed
    return is_in_care(giver, patient) and (
        (is_rolled(remedy.healing) and hurt)
        or (is_rolled(remedy.sanity) and MAD < patient.sanity < sheet.sanity)
        or (remedy.antidote and patient.ailments.poisoned > 0)
        or (remedy.ward_rounds > 0 and patient.active and patient.ailments.warded <= 1)
    )


@rule
def doses_left(fighter: Rpg2Fighter) -> int:
    doses = 0
    for slot in range(MAX_POTIONS):
        doses += fighter.doses[slot]
    return doses


@rule
def mend_part(patient: Rpg2Fighter, part: int, points: int) -> None:
    patient.gauges[part] += points
    if patient.gauges[part] > 0 and not has(patient.broken, part):
        patient.spent &= ~option(part)


@rule
def restore(fight: Rpg2Fight, patient: Rpg2Fighter, points: int) -> int:
    """Give back global points, and as many local ones, the lowest gauge first. Return the global points gained."""
    sheet, left = fight.sheets[patient.index], points
    for _ in range(PARTS):
        lowest = NOBODY
        for part in range(PARTS):
            wounded = patient.gauges[part] < sheet.gauges[part]
            if wounded and (lowest == NOBODY or patient.gauges[part] < patient.gauges[lowest]):
                lowest = part
        if lowest != NOBODY:
            gain = min(left, sheet.gauges[lowest] - patient.gauges[lowest])
            mend_part(patient, lowest, gain)
            left -= gain
    gain = min(points, sheet.max_hp - patient.hp)
    patient.hp += gain
    return gain


@rule
def cure(patient: Rpg2Fighter) -> None:
    patient.doomed, patient.failing, patient.needs_care, patient.minutes_to_live = False, False, False, 0


@rule
def close_wounds(fight: Rpg2Fight, patient: Rpg2Fighter, points: int) -> int:
    """Magic also stops bleeding and saves a vital organ."""
    if points > 0:
        cure(patient)
        stop_bleeding(fight, patient)
    return restore(fight, patient, points)


@rule
def can_rise(patient: Rpg2Fighter) -> bool:
    fit = patient.hp > 0 and not patient.doomed and patient.ailments.arrest == 0 and patient.sanity > MAD
    return patient.status == Status.DOWN and fit and not patient.needs_care


@rule
def rise(fight: Rpg2Fight, patient: Rpg2Fighter) -> None:
    """It comes to on the ground, and declares from the next round on."""
    revive(fight, patient)
    patient.prone, patient.drained, patient.minutes_to_wake = True, False, 0
    patient.action, patient.posture, patient.defences = Action.WAIT, Posture.NORMAL, 0
    patient.dying = patient.bleeding > 0 and fight.rules.bleeding_kills
    if not has(at_hand(patient), patient.weapon):
        patient.weapon = WeaponSlot.BARE_HANDS


@cold
def give_remedy(fight: Rpg2Fight, giver: Rpg2Fighter, patient: Rpg2Fighter, remedy: Remedy) -> None:
    sheet = fight.sheets[patient.index]
    if remedy.antidote and patient.ailments.poisoned > 0:
        patient.ailments.poisoned = 0
        emit(fight, Event.CURES, patient.index)
    if is_rolled(remedy.sanity) and patient.sanity > MAD:
        gain = min(roll_dice(fight, giver, Purpose.CARE, remedy.sanity), sheet.sanity - patient.sanity)
        patient.routed &= not patient.sanity <= UNHINGED < patient.sanity + gain
        patient.sanity += gain
        emit(fight, Event.CALMS, patient.index, points=gain, sanity=patient.sanity, full=sheet.sanity)
    if is_rolled(remedy.healing):
        heal(fight, patient, roll_dice(fight, giver, Purpose.CARE, remedy.healing))
    if remedy.ward_rounds > 0 and patient.active:
        fight.perilous = True
        copy_dice(patient.ailments.ward, remedy.ward)
        patient.ailments.warded = remedy.ward_rounds + 1
        emit(fight, Event.WARDED, patient.index, rounds=remedy.ward_rounds)


@cold
def heal(fight: Rpg2Fight, patient: Rpg2Fighter, points: int) -> None:
    gain = close_wounds(fight, patient, points)
    patient.tallies[Tally.HP_HEALED] += gain
    emit(fight, Event.HEALS, patient.index, points=gain, left=patient.hp, full=fight.sheets[patient.index].max_hp)
    if fight.rules.healing_revives and can_rise(patient):
        rise(fight, patient)


@cold
def give_potion(fight: Rpg2Fight, giver: Rpg2Fighter, patient: Rpg2Fighter) -> None:
    slot = giver.reaches_for
    giver.doses[slot] -= 1
    emit(fight, Event.DRINKS, giver.index, patient.index, potion=slot, left=giver.doses[slot])
    give_remedy(fight, giver, patient, fight.sheets[giver.index].potions[slot].remedy)
