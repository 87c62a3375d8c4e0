"""The heuristics of spells and potions: which to use, and on whom."""

from ...core.dice import average
from ...core.rule import cold, rule
from ...core.state import NO_ANSWER, NOBODY, Move, Status
from ...core.ties import is_better
from ...mechanics.field import REACH, nearest_foe, within
from ..questions import Action, Counter, Question
from ..rules.body import pace
from ..rules.hazards import is_rolled
from ..rules.healing import would_help
from ..rules.magic import shield_value
from ..rules.special_actions import has_subject, helps_ally, reach_of
from ..rules.tables import UNHINGED
from ..state import MAX_POTIONS, Remedy, Rpg2Fight, Rpg2Fighter

SLIM_CHANCE = 4  # on the d20


@rule
def likely_counter(fight: Rpg2Fight, mage: Rpg2Fighter) -> int:
    return Counter.SHIELD if shield_value(fight, mage) >= SLIM_CHANCE else NO_ANSWER


@rule
def cast_if_able(fight: Rpg2Fight, mage: Rpg2Fighter, overspends: int) -> int:
    return NO_ANSWER if attack_spell(fight, mage, overspends) == NO_ANSWER else Action.CAST


@rule
def tend_if_needed(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int) -> int:
    return NO_ANSWER if needed_remedy(fight, fighter, action) == NO_ANSWER else action


@rule
def attack_spell(fight: Rpg2Fight, mage: Rpg2Fighter, overspends: int) -> int:
    """The first listed that it can pay for, and that has a target in range."""
    sheet = fight.sheets[mage.index]
    for slot in range(sheet.spell_count):
        spell = sheet.spells[slot]
        affordable = spell.cost <= mage.magic + mage.hp // 2 * overspends
        if not spell.helpful and affordable and has_subject(fight, mage, Action.CAST, slot, 0.0):
            return slot
    return NO_ANSWER


@rule
def _need(fight: Rpg2Fight, patient: Rpg2Fighter, remedy: Remedy) -> float:
    """0 unless it is fallen and may rise, dying, at a third of its hit points, badly poisoned, or unhinged."""
    need, share = 0.0, patient.hp / fight.sheets[patient.index].max_hp
    if is_rolled(remedy.healing):
        down, dying = patient.status == Status.DOWN, patient.bleeding > 0 or patient.doomed
        wakes = fight.rules.healing_revives and patient.ailments.arrest == 0 and patient.sanity > UNHINGED
        if dying or (wakes and patient.hp + average(remedy.healing) > 0 if down else 3 * share <= 1):
            need = 2.0 + max(0.0, share) if down else 2.0 - share
    if remedy.antidote and 2 * patient.ailments.poisoned * average(patient.ailments.poison) >= max(1, patient.hp):
        need += 1.0
    return need + 1.0 * (is_rolled(remedy.sanity) and patient.active and patient.sanity <= UNHINGED)


@rule
def _needs_ward(fight: Rpg2Fight, patient: Rpg2Fighter) -> bool:
    """Whether it has none, and the nearest enemy can get to it this round."""
    foe = nearest_foe(fight, patient)
    if foe == NOBODY or not patient.active or patient.ailments.warded > 0:
        return False
    return within(patient, fight.fighters[foe], REACH + pace(fight, fight.fighters[foe]))


@rule
def _neediest(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int, slot: int, move: float) -> int:
    sheet, best, most = fight.sheets[fighter.index], NOBODY, 0.0
    remedy = sheet.spells[slot].remedy if action == Action.CAST else sheet.potions[slot].remedy
    metres, wards = reach_of(fight, fighter, action, slot) + move, remedy.ward_rounds > 0
    if wards:  # an attack spell that is listed before it comes first
        attack = attack_spell(fight, fighter, False)
        wards = attack == NO_ANSWER or attack > slot
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if would_help(fight, fighter, other, remedy) and within(fighter, other, metres):
            need = _need(fight, other, remedy)
            if wards and _needs_ward(fight, other):
                need += 1.0 - other.hp / (2 * fight.sheets[index].max_hp)
            if is_better(fight, fighter, index, -need, best, -most):
                best, most = index, need
    return best


@cold
def needed_remedy(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int) -> int:
    sheet = fight.sheets[fighter.index]
    for slot in range(sheet.spell_count if action == Action.CAST else MAX_POTIONS):
        at_hand = sheet.spells[slot].cost <= fighter.magic if action == Action.CAST else fighter.doses[slot] > 0
        if at_hand and _neediest(fight, fighter, action, slot, pace(fight, fighter)) != NOBODY:
            return slot
    return NO_ANSWER


@cold
def go_to_patient(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int) -> int:
    """It moves only when nobody in need is in range."""
    if fighter.action != action or not helps_ally(fight, fighter):
        return NO_ANSWER
    move = pace(fight, fighter) if fight.question == Question.APPROACH else 0.0
    patient = _neediest(fight, fighter, fighter.action, fighter.reaches_for, move)
    if fight.asks_target:
        return patient
    return Move.REACH_ALLY if patient == NOBODY else Move.STAY
