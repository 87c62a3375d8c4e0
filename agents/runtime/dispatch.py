"""The outer loop, which calls on slower agents whenever the inner one pauses."""

from ...sim.core.decisions import has, is_legal, option
from ...sim.core.ending import finish
from ...sim.core.rule import rule
from ...sim.core.state import MAX_EVENTS, NO_ANSWER, NOBODY, Ending, Fight
from ..learned.network import is_advised, judge, learned_choice
from ..search.lessons import student_choice
from ..search.master import master_step
from ..search.rollouts import ROUNDS_TO_EVALUATION, search_step
from .controllers import Controllers, Kind
from .loop import basic_says, is_paused, play, script_says

_STEPS_A_NETWORK = 50  # the steps that one decision of a network counts for
_STEPS_A_LESSON = 2000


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
        elif controller.kind == Kind.MASTER:
            steps = master_step(fight, controllers, steps)
        elif controller.kind == Kind.LEARNED:
            controllers.suggested = _learned(fight, controllers, controller.network)
            steps -= _STEPS_A_NETWORK
        elif controller.kind == Kind.STUDENT:
            controllers.suggested = student_choice(fight, controllers)
            steps -= _STEPS_A_LESSON
        elif controller.kind == Kind.SCRIPTED:
            controllers.suggested = script_says(fight, controllers)
        elif controller.kind == Kind.PLANNED:
            if controller.network != 0 and fight.round_number >= controllers.plan_round + ROUNDS_TO_EVALUATION:
                controllers.chances += judge(
                    fight, controllers.workspace, controller.network, script_says(fight, controllers)
                )
                finish(fight, Ending.TIMEOUT, NOBODY)
                break
            controllers.suggested = _planned(fight, controllers)
        if controllers.search.under_way:
            return 0
        if controller.external:
            break
        controllers.given = controllers.suggested
    return max(1, steps)


@rule
def _learned(fight: Fight, controllers: Controllers, network: int) -> int:
    advice = script_says(fight, controllers) if is_advised(controllers.workspace, network) else NO_ANSWER
    choice = learned_choice(fight, controllers.workspace, network, advice)
    return basic_says(fight, controllers) if choice == NO_ANSWER else choice


@rule
def _planned(fight: Fight, controllers: Controllers) -> int:
    if fight.round_number == controllers.plan_round and not has(fight.planned, fight.question):
        fight.planned |= option(fight.question)
        if is_legal(fight, controllers.plan[fight.question]):
            return controllers.plan[fight.question]
    return script_says(fight, controllers)
