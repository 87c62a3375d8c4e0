"""Taking the next steps of the machine within one `advance`, when `basic` is to give the answers.

A system may do so along its usual turn. No fight changes, nor its count of steps, and a logged fight takes no shortcut.
"""

from .decisions import option
from .machine import apply, beginner_choice
from .rule import count_bits, inlined
from .state import Fight, Fighter


@inlined
def is_habit(fight: Fight, fighter: Fighter, questions: int) -> bool:
    """Whether a mask of questions may be answered at once. After someone goes out, the fight may be over."""
    return fight.habits[fighter.index] & questions == questions and not fight.unsettled


@inlined
def reply(fight: Fight, fighter: Fighter, question: int) -> bool:
    """Answer the question if it has just been put to the fighter. A constant compiles to its own code alone."""
    if fight.choices == 0 or fight.question != question or not is_habit(fight, fighter, option(question)):
        return False
    choice = beginner_choice(fight, fighter, question)
    fight.steps_ahead += 1
    fight.choices = 0
    apply(fight, fighter, question, choice)
    return True


@inlined
def skip(fight: Fight, questions: int, advances: int = 0) -> None:
    """Count a mask of questions whose answers the caller knows and plays, and the `advance` that it goes on to."""
    fight.steps_ahead += count_bits(questions) + advances


@inlined
def goes_on(fight: Fight, phase: int) -> bool:
    """Whether the next step would be an `advance` in this phase, and may be taken now. If so, the caller must."""
    if fight.phase != phase or fight.choices > 0 or fight.unsettled or fight.log.on:
        return False
    fight.steps_ahead += 1
    return True
