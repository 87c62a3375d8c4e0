"""The outer loop, which calls on slower agents whenever the inner one pauses."""

from ...sim.core.decisions import has, is_legal, option
from ...sim.core.rule import rule
from ...sim.core.state import MAX_EVENTS, NO_ANSWER, Ending, Fight
from ..learned.network import learned_choice
from ..search.rollouts import search_step
from .controllers import Controllers, Kind
from .loop import basic_says, is_paused, play, script_says

_STEPS_A_NETWORK = 50  # the steps that one decision of a network counts for


@rule
def dispatch(fight: Fight, controllers: Controllers, steps: int) -> int:
    """Play until the end or a question for Python, and return the steps left. At 0 or less, call it again."""
    while fight.ending == Ending.UNDER_WAY:
        if steps <= 0 or fight.log.count >= MAX_EVENTS // 2:
            return 0
        if not is_paused(fight, controllers):
            steps = play(fight, controllers, steps)
            continue
        controller = controllers.fighters[fight.decider]
        controllers.suggested = NO_ANSWER
        if controller.kind == Kind.SEARCH:
            steps = search_step(fight, controllers, steps)
            if controllers.search.under_way:
                return 0
        elif controller.kind == Kind.LEARNED:
            controllers.suggested = learned_choice(fight, controllers.workspace, controller.network)
            if controllers.suggested == NO_ANSWER:
                controllers.suggested = basic_says(fight, controllers)
            steps -= _STEPS_A_NETWORK
        elif controller.kind == Kind.SCRIPTED:
            controllers.suggested = script_says(fight, controllers)
        elif controller.kind == Kind.PLANNED:
            controllers.suggested = _planned(fight, controllers)
        if controller.external:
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
