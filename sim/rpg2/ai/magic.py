"""When a fighter casts, heals, drinks or counters, for tactics files."""

from enum import IntEnum, auto

from ...core.decisions import has
from ...core.dice import average
from ...core.rule import cold, rule
from ...core.state import NO_ANSWER, NOBODY, Move, Status
from ...core.ties import is_better
from ...mechanics.field import within
from ..rules.body import pace
from ..rules.hazards import is_rolled
from ..rules.healing import would_help
from ..rules.magic import resistance_value, shield_value, spell_of
from ..rules.special_actions import has_subject, reach_of
from ..rules.tables import UNHINGED
from ..state import MAX_POTIONS, Action, Counter, Question, Remedy, Resistance, Rpg2Fight, Rpg2Fighter

# On the d20.
FAIR_CHANCE = 7
SLIM_CHANCE = 4
FIRST_LORE = 32


class Lore(IntEnum):
    """Each knack answers every question of its order."""

    CAST = FIRST_LORE
    OVERSPEND = auto()
    HEAL = auto()
    POTION = auto()
    COUNTER = auto()
    DUCK = auto()


@cold
def lore_choice(fight: Rpg2Fight, fighter: Rpg2Fighter, heuristic: int) -> int:
    if heuristic == Lore.COUNTER:
        return Counter.SHIELD if shield_value(fight, fighter, False) >= SLIM_CHANCE else NO_ANSWER
    if heuristic == Lore.DUCK:
        return Resistance.DODGE if resistance_value(fight, fighter, False) >= FAIR_CHANCE else NO_ANSWER
    action = Action.POTION if heuristic == Lore.POTION else Action.CAST
    if not (has(fight.options, action) if fight.question == Question.ACTION else fighter.action == action):
        return NO_ANSWER
    if heuristic <= Lore.OVERSPEND:
        slot = attack_spell(fight, fighter, heuristic == Lore.OVERSPEND)
    elif fight.question == Question.FOOTWORK or fight.asks_target:
        return _go_to_patient(fight, fighter)
    else:
        slot = _remedy_slot(fight, fighter, action)
    return action if fight.question == Question.ACTION and slot != NO_ANSWER else slot


@rule
def attack_spell(fight: Rpg2Fight, mage: Rpg2Fighter, overspends: bool) -> int:
    """The first listed that it can pay for, and that has a target in range."""
    sheet = fight.sheets[mage.index]
    for slot in range(sheet.spell_count):
        spell = sheet.spells[slot]
        affordable = spell.cost <= mage.magic + (mage.hp // 2 if overspends else 0)
        if not spell.helpful and affordable and has_subject(fight, mage, Action.CAST, slot, 0.0):
            return slot
    return NO_ANSWER


@rule
def _need(fight: Rpg2Fight, patient: Rpg2Fighter, remedy: Remedy) -> float:
    """0 unless it is fallen and may rise, dying, at a third of its hit points, badly poisoned, or unhinged."""
    need, share = 0.0, patient.hp / fight.sheets[patient.index].max_hp
    if is_rolled(remedy.healing):
        rises = (
            fight.rules.healing_revives and patient.hp + average(remedy.healing) > 0 and patient.ailments.arrest == 0
        )
        if (
            patient.bleeding > 0
            or patient.doomed
            or (rises and patient.sanity > UNHINGED if patient.status == Status.DOWN else 3 * share <= 1)
        ):
            need = 2.0 + max(0.0, share) if patient.status == Status.DOWN else 2.0 - share
    if remedy.antidote and 2 * patient.ailments.poisoned * average(patient.ailments.poison) >= max(1, patient.hp):
        need += 1.0
    return need + 1.0 * (is_rolled(remedy.sanity) and patient.active and patient.sanity <= UNHINGED)


@rule
def _neediest(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int, slot: int, move: float) -> int:
    sheet, best, most = fight.sheets[fighter.index], NOBODY, 0.0
    remedy = sheet.spells[slot].remedy if action == Action.CAST else sheet.potions[slot].remedy
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if would_help(fight, fighter, other, remedy) and within(
            fighter, other, reach_of(fight, fighter, action, slot) + move
        ):
            need = _need(fight, other, remedy)
            if is_better(fight, fighter, index, -need, best, -most):
                best, most = index, need
    return best


@rule
def _remedy_slot(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int) -> int:
    sheet = fight.sheets[fighter.index]
    for slot in range(sheet.spell_count if action == Action.CAST else MAX_POTIONS):
        at_hand = sheet.spells[slot].cost <= fighter.magic if action == Action.CAST else fighter.doses[slot] > 0
        if at_hand and _neediest(fight, fighter, action, slot, pace(fight, fighter)) != NOBODY:
            return slot
    return NO_ANSWER


@rule
def _go_to_patient(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """It moves only when nobody in need is in range."""
    if fighter.action == Action.CAST and not spell_of(fight, fighter).helpful:
        return NO_ANSWER
    move = pace(fight, fighter) if fight.question == Question.APPROACH else 0.0
    patient = _neediest(fight, fighter, fighter.action, fighter.reaches_for, move)
    if fight.asks_target:
        return patient
    return Move.REACH_ALLY if patient == NOBODY else Move.STAY
