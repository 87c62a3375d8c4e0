"""The one loop that plays every fight: in batches, replays and environments."""

from ..sim.decisions import legal_answer
from ..sim.dice import AGENT, draw
from ..sim.machine import advance, answer, beginner_choice, settle
from ..sim.rule import inlined, rule
from ..sim.state import MAX_EVENTS, Ending, Fight
from .seats import NO_ANSWER, Kind, Seats


@rule
def play(fight: Fight, seats: Seats, steps: int) -> int:
    """Play until the end, a question for the outside, a half-full log or the last step. Return the steps left."""
    while fight.ending == Ending.UNDER_WAY and steps > 0 and fight.log.count < MAX_EVENTS // 2:
        if fight.choices == 0:
            advance(fight)
        else:
            choice = legal_answer(fight, 0) if fight.choices == 1 else _choose(fight, seats)
            if choice == NO_ANSWER:
                break
            answer(fight, choice)
        settle(fight)
        steps -= 1
    return steps


@inlined
def _choose(fight: Fight, seats: Seats) -> int:
    kind = seats.kinds[fight.decider]
    if kind == Kind.BASIC:
        return beginner_choice(fight)
    if kind == Kind.RANDOM:
        return legal_answer(fight, draw(fight, fight.fighters[fight.decider], AGENT, fight.choices))
    choice = seats.given
    seats.given = NO_ANSWER
    return choice
