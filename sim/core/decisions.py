"""Putting a question to a fighter, and reading its legal answers.

An answer is an option of the question's own enum, or a fighter's index when the question asks for a target.
"""

from .rule import count_bits, inlined, lowest_bit, rule
from .state import Fight, Fighter


@inlined
def option(value: int, legal: bool = True) -> int:
    """An option as a bit of a mask: `option(A) | option(B, can_b)`."""
    return int(legal) << value


@inlined
def has(mask: int, value: int) -> bool:
    return (mask >> value) & 1 != 0


@inlined
def allowed(fight: Fight, fighter: Fighter, question: int, options: int) -> int:
    """The options that `forbid` leaves."""
    return options & ~fight.sheets[fighter.index].forbidden[question]


@inlined
def ask(fight: Fight, fighter: Fighter, question: int, options: int) -> None:
    """Stop for a choice among options. At least one of them must be beyond the reach of `forbid`."""
    fight.question = question
    fight.decider = fighter.index
    fight.asks_target = False
    fight.options = allowed(fight, fighter, question, options)
    fight.choices = count_bits(fight.options)


@inlined
def offer_target(fight: Fight, index: int, legal: bool) -> None:
    """List a fighter, if it is legal, for the `ask_target` that follows."""
    fight.targets[fight.choices] = index
    fight.choices += int(legal)


@inlined
def ask_target(fight: Fight, fighter: Fighter, question: int) -> bool:
    """Stop for a choice among the fighters offered. With none, nothing is asked and this is false."""
    fight.question = question
    fight.decider = fighter.index
    fight.asks_target = True
    return fight.choices > 0


@inlined
def legal_answer(fight: Fight, position: int) -> int:
    """The legal answer at a position from 0 to `fight.choices` - 1."""
    if fight.asks_target:
        return fight.targets[position]
    options = fight.options
    for _ in range(position):
        options &= options - 1
    return lowest_bit(options)


@rule
def is_legal(fight: Fight, answer: int) -> bool:
    if not fight.asks_target:
        return 0 <= answer < 63 and fight.choices > 0 and has(fight.options, answer)
    found = False
    for position in range(fight.choices):
        found |= fight.targets[position] == answer
    return found


@inlined
def preferred(fight: Fight, preference: int) -> int:
    """An option if it is legal, or else the first that is."""
    return preference if has(fight.options, preference) else lowest_bit(fight.options)
