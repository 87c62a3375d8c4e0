"""Tactics as tables of numbers, and the compiled interpreter that reads them."""

from typing import Annotated

from ...sim.core.decisions import has, is_legal
from ...sim.core.events import unlog
from ...sim.core.machine import beginner_choice
from ...sim.core.records import Int8, Int16, Int32, Record, Slots
from ...sim.core.rule import inlined, lowest_bit, noinline, unlikely
from ...sim.core.state import (
    MAX_DIRECTIVES,
    MAX_FIGHTERS,
    MAX_QUESTIONS,
    NO_ANSWER,
    NOBODY,
    Clause,
    Fight,
    Fighter,
    Move,
)
from ...sim.interface.conditions import measure
from ...sim.interface.subjects import subject_of
from ...sim.interface.vocabulary import NO_HEURISTIC, heuristic_choice
from ...sim.mechanics.doorways import door_held_by
from ...sim.mechanics.moves import is_barred, open_moves
from .targets import NO_PICK, pick_target

BASIC = 0  # the empty program
MAX_ORDERS = 192  # from which `master` makes its plans
FIRST_LAYER = 2 * MAX_FIGHTERS + 2 + MAX_ORDERS  # the programs from here on are its own, to lay orders over scripts
MAX_PROGRAMS = FIRST_LAYER + MAX_FIGHTERS * MAX_DIRECTIVES
MAX_ENTRIES = 32_000
IN_DOORWAY = -1  # in place of a move: the fighter must stand in one


class Entry(Record):
    """One answer that a rule would give to one question."""

    options: int  # a mask
    instead_of: int  # a mask of `basic`'s answers, or 0 for any
    first_clause: Int16
    end_clause: Int16
    heuristic: Int16
    move: Int8  # that must be open, or STAY, or IN_DOORWAY
    pick: Int8
    first_named: Int8
    last_named: Int8


class Program(Record):
    ruled: int  # a mask of the questions that have entries, here or in `otherwise`
    amending: int  # and of those for which an entry needs `basic`'s answer first
    otherwise: Int16  # the program that answers when this one does not
    starts: Annotated[Slots[Int32], MAX_QUESTIONS + 1]  # each question's entries run up to the next one's


class Playbook(Record):
    programs: Annotated[Slots[Program], MAX_PROGRAMS]
    entries: Annotated[Slots[Entry], MAX_ENTRIES]
    clauses: Annotated[Slots[Clause], MAX_ENTRIES]


@inlined
def scripted_choice(fight: Fight, playbook: Playbook, program: int) -> int:
    """The answer of the first rule that has a legal one and whose conditions hold, or else that of `basic`."""
    logged, rules, choice = fight.log.count, playbook.programs[program], NO_ANSWER
    if has(rules.ruled & ~rules.amending, fight.question):
        choice = _ruled_choice(fight, playbook, program, NO_ANSWER)
    if choice == NO_ANSWER:
        choice = beginner_choice(fight, fight.fighters[fight.decider], fight.question)
        if has(rules.amending, fight.question):
            choice = _ruled_choice(fight, playbook, program, choice)
    unlog(fight, logged)
    return choice


@noinline
def _ruled_choice(fight: Fight, playbook: Playbook, program: int, plain: int) -> int:
    while program != BASIC:
        starts, failed = playbook.programs[program].starts, -1
        for position in range(starts[fight.question], starts[fight.question + 1]):
            entry = playbook.entries[position]
            fits = entry.options & fight.options != 0 or fight.asks_target
            fits = fits and (entry.instead_of == 0 or has(entry.instead_of, plain))
            if not fits or (entry.first_clause == failed and entry.end_clause > failed):
                continue
            if entry.move != Move.STAY and not _may_move(fight, fight.fighters[fight.decider], entry.move):
                continue
            if not _holds(fight, playbook, entry):
                failed = entry.first_clause  # the other entries of that rule need no second look
                continue
            choice = _answer(fight, entry)
            if choice != NO_ANSWER:
                return choice
        program = playbook.programs[program].otherwise
    return plain


@inlined
def _holds(fight: Fight, playbook: Playbook, entry: Entry) -> bool:
    fighter = fight.fighters[fight.decider]
    for position in range(entry.first_clause, entry.end_clause):
        clause = playbook.clauses[position]
        subject = subject_of(fight, fighter, clause.subject)
        if subject == NOBODY:
            return False
        if (clause.low <= measure(fight, fight.fighters[subject], clause.code) <= clause.high) == clause.negated:
            return False
    return True


@inlined
def _answer(fight: Fight, entry: Entry) -> int:
    fighter = fight.fighters[fight.decider]
    if unlikely(fight.setup.bodies) and entry.move > Move.CLOSE and is_barred(fight, fighter, entry.move):
        return NO_ANSWER
    if entry.heuristic != NO_HEURISTIC:
        return _heuristic(fight, entry.heuristic)
    if entry.pick != NO_PICK:
        return pick_target(fight, entry.pick, entry.first_named, entry.last_named)
    return lowest_bit(entry.options & fight.options)


@noinline
def _may_move(fight: Fight, fighter: Fighter, move: int) -> bool:
    return door_held_by(fight, fighter) != NOBODY if move == IN_DOORWAY else has(open_moves(fight, fighter), move)


@noinline
def _heuristic(fight: Fight, heuristic: int) -> int:
    choice = heuristic_choice(fight, fight.fighters[fight.decider], heuristic)
    return choice if is_legal(fight, choice) else NO_ANSWER
