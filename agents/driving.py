"""The outer loop, which lets slower agents think whenever the inner one pauses."""

from ..sim.decisions import has, is_legal, option
from ..sim.rule import rule
from ..sim.state import MAX_EVENTS, NO_ANSWER, Ending, Fight
from .learned.network import learned_choice
from .loop import basic_says, is_paused, play, script_says
from .search import think
from .seats import Kind, Seats

_STEPS_A_NETWORK = 50  # about as many as take the time of one of its decisions


@rule
def drive(fight: Fight, seats: Seats, steps: int) -> int:
    """Play until the end or a question for Python, and return the steps left. At 0 or less, call it again."""
    while fight.ending == Ending.UNDER_WAY:
        if steps <= 0 or fight.log.count >= MAX_EVENTS // 2:
            return 0
        if not is_paused(fight, seats):
            steps = play(fight, seats, steps)
            continue
        seat = seats.fighters[fight.decider]
        seats.suggested = NO_ANSWER
        if seat.kind == Kind.SEARCH:
            steps = think(fight, seats, steps)
            if seats.search.under_way:
                return 0
        elif seat.kind == Kind.LEARNED:
            seats.suggested = learned_choice(fight, seats.mind, seat.network)
            if seats.suggested == NO_ANSWER:
                seats.suggested = basic_says(fight, seats)
            steps -= _STEPS_A_NETWORK
        elif seat.kind == Kind.SCRIPTED:
            seats.suggested = script_says(fight, seats)
        elif seat.kind == Kind.PLANNED:
            seats.suggested = _planned(fight, seats)
        if seat.outside:
            break
        seats.given = seats.suggested
    return max(1, steps)


@rule
def _planned(fight: Fight, seats: Seats) -> int:
    if fight.round_number == seats.plan_round and not has(fight.planned, fight.question):
        fight.planned |= option(fight.question)
        if is_legal(fight, seats.plan[fight.question]):
            return seats.plan[fight.question]
    return script_says(fight, seats)
