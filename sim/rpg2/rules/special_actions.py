"""The actions that few rounds see: first aid, spells, duels, potions, dousing flames and getting clear of a hazard."""

from ...core.decisions import ask_target, offer_target, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, rule
from ...core.state import NOBODY
from ...mechanics.field import REACH, within
from ..events import Event
from ..questions import Action, Question
from ..state import MAX_POTIONS, Rpg2Fight, Rpg2Fighter
from .body import pace
from .hazards import douse, get_clear, needs_dousing, threat_to
from .healing import give_potion, would_help
from .magic import can_cast, cast, duel, has_raw_magic, is_rival, spell_of, would_affect
from .tables import ARMS
from .wounds import give_first_aid, needs_aid


@rule
def is_subject(fight: Rpg2Fight, fighter: Rpg2Fighter, other: Rpg2Fighter, action: int, slot: int) -> bool:
    """Whether the action, with this spell or potion, could do anything to the other, range apart."""
    sheet = fight.sheets[fighter.index]
    if action == Action.CAST:
        return would_affect(fight, fighter, other, sheet.spells[slot])
    if action == Action.DUEL:
        return is_rival(fight, fighter, other)
    if action == Action.POTION:
        return would_help(fight, fighter, other, sheet.potions[slot].remedy)
    return needs_dousing(fighter, other) if action == Action.DOUSE else needs_aid(fighter, other)


@rule
def reach_of(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int, slot: int) -> float:
    if action == Action.CAST:
        return fight.sheets[fighter.index].spells[slot].range
    return fight.rules.duel_metres if action == Action.DUEL else REACH


@rule
def has_subject(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int, slot: int, move: float) -> bool:
    """Whether someone fit for the action is in its range, after a move of so many metres."""
    metres, found = reach_of(fight, fighter, action, slot) + move, False
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        found |= within(fighter, other, metres) and is_subject(fight, fighter, other, action, slot)
    return found


@rule
def open_slots(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int) -> int:
    """A mask of its spells, or its potions. A spell may be declared ahead of its target, as a blow may."""
    if action == Action.CAST:
        return (1 << fight.sheets[fighter.index].spell_count) - 1
    slots, move = 0, pace(fight, fighter)
    for slot in range(MAX_POTIONS):
        slots |= option(slot, fighter.doses[slot] > 0 and has_subject(fight, fighter, action, slot, move))
    return slots


@cold
def open_special_actions(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """A mask of the special actions that it can declare."""
    move, has_hands = pace(fight, fighter), fighter.broken & ARMS != ARMS
    actions = option(Action.CAST, can_cast(fight, fighter))
    actions |= option(Action.DUEL, has_raw_magic(fight, fighter) and has_subject(fight, fighter, Action.DUEL, 0, move))
    actions |= option(Action.POTION, has_hands and open_slots(fight, fighter, Action.POTION) != 0)
    actions |= option(Action.FIRST_AID, has_hands and has_subject(fight, fighter, Action.FIRST_AID, 0, move))
    if fight.perilous:
        actions |= option(Action.DOUSE, has_subject(fight, fighter, Action.DOUSE, 0, move))
        actions |= option(Action.GET_CLEAR, move > 0 and threat_to(fight, fighter) != NOBODY)
    return actions


@rule
def helps_ally(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """Whether the action declared is done to an ally."""
    if fighter.action == Action.CAST:
        return spell_of(fight, fighter).helpful
    return fighter.action == Action.POTION or fighter.action == Action.DOUSE or fighter.action == Action.FIRST_AID


@cold
def offer_subjects(fight: Rpg2Fight, fighter: Rpg2Fighter, metres: float) -> None:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        fit = within(fighter, other, metres) and is_subject(fight, fighter, other, fighter.action, fighter.reaches_for)
        offer_target(fight, index, fit)


@cold
def perform_special_action(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """A spell or a duel is lost if a counter-shield has used up the magic points since it was declared."""
    action = fighter.action
    no_spell = action == Action.CAST and not can_cast(fight, fighter)
    if action == Action.GET_CLEAR:
        get_clear(fight, fighter)
    elif no_spell or (action == Action.DUEL and not has_raw_magic(fight, fighter)):
        emit(fight, Event.LOSES_ACTION, fighter.index)
    else:
        offer_subjects(fight, fighter, reach_of(fight, fighter, action, fighter.reaches_for))
        if not ask_target(fight, fighter, Question.PATIENT if helps_ally(fight, fighter) else Question.TARGET):
            emit(fight, Event.NO_TARGET, fighter.index)


@answers(Question.PATIENT)
@cold
def choose_subject(fight: Rpg2Fight, fighter: Rpg2Fighter, index: int) -> None:
    other = fight.fighters[index]
    if fighter.action == Action.CAST:
        cast(fight, fighter, other)
    elif fighter.action == Action.DUEL:
        duel(fight, fighter, other)
    elif fighter.action == Action.POTION:
        give_potion(fight, fighter, other)
    elif fighter.action == Action.DOUSE:
        douse(fight, fighter, other)
    else:
        give_first_aid(fight, fighter, other)
