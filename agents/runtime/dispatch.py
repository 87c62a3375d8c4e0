"""The outer loop, which lets slower agents think whenever the inner one pauses."""

from ...sim.core.decisions import has, is_legal, option
from ...sim.core.rule import rule
from ...sim.core.state import MAX_EVENTS, NO_ANSWER, Ending, Fight
from ..learned.network import learned_choice
from ..search.rollouts import think
from .controllers import Controllers, Kind
from .loop import basic_says, is_paused, play, script_says

_STEPS_A_NETWORK = 50  # about as many as take the time of one of its decisions


@rule
def drive(fight: Fight, controllers: Controllers, steps: int) -> int:
    """Play until the end or a question for Python, and return the steps left. At 0 or less, call it again."""
    while fight.ending == Ending.UNDER_WAY:
        if steps <= 0 or fight.log.count >= MAX_EVENTS // 2:
            return 0
        if not is_paused(fight, controllers):
            steps = play(fight, controllers, steps)
            continue
        seat = controllers.fighters[fight.decider]
        controllers.suggested = NO_ANSWER
        if seat.kind == Kind.SEARCH:
            steps = think(fight, controllers, steps)
            if controllers.search.under_way:
                return 0
        elif seat.kind == Kind.LEARNED:
            controllers.suggested = learned_choice(fight, controllers.workspace, seat.network)
            if controllers.suggested == NO_ANSWER:
                controllers.suggested = basic_says(fight, controllers)
            steps -= _STEPS_A_NETWORK
        elif seat.kind == Kind.SCRIPTED:
            controllers.suggested = script_says(fight, controllers)
        elif seat.kind == Kind.PLANNED:
            controllers.suggested = _planned(fight, controllers)
        if seat.outside:
            break
        controllers.given = controllers.suggested
    return max(1, steps)


@rule
def _planned(fight: Fight, controllers: Controllers) -> int:
    if fight.round_number == controllers.plan_round and not has(fight.planned, fight.question):
        fight.planned |= option(fight.question)
        if is_legal(fight, controllers.plan[fight.question]):
            return controllers.plan[fight.question]
    return script_says(fight, controllers)
