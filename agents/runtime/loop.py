"""The one loop that plays every fight: in batches, replays, environments and rollouts."""

from ...sim.core.decisions import legal_answer
from ...sim.core.dice import AGENT, draw
from ...sim.core.machine import advance, answer, settle
from ...sim.core.rule import cold, inlined, rule
from ...sim.core.state import MAX_EVENTS, NO_ANSWER, Ending, Fight
from ..tactics.interpreter import BASIC, scripted_choice
from .controllers import AT_RANDOM, PAUSE, Controllers, Kind


@rule
def play(fight: Fight, controllers: Controllers, steps: int) -> int:
    """Play until the end, a fighter on PAUSE, a half-full log or the last step. Return the steps left."""
    while fight.ending == Ending.UNDER_WAY and steps > 0 and fight.log.count < MAX_EVENTS // 2:
        if fight.choices == 0:
            advance(fight)
        else:
            choice = controllers.given
            if choice != NO_ANSWER:
                controllers.given = NO_ANSWER
            elif fight.choices == 1:
                choice = legal_answer(fight, 0)
            elif controllers.active_scripts[fight.decider] == PAUSE:
                break
            else:
                choice = _quick_choice(fight, controllers, controllers.active_scripts[fight.decider])
            answer(fight, choice)
        settle(fight)
        steps -= 1
    return steps


@inlined
def _quick_choice(fight: Fight, controllers: Controllers, script: int) -> int:
    if script == AT_RANDOM:
        return legal_answer(fight, draw(fight, fight.fighters[fight.decider], AGENT, fight.choices))
    return scripted_choice(fight, controllers.playbook, script)


@cold
def says(fight: Fight, controllers: Controllers, script: int) -> int:
    return _quick_choice(fight, controllers, script)


@inlined
def script_says(fight: Fight, controllers: Controllers) -> int:
    """What the decider's own script would answer."""
    return says(fight, controllers, controllers.fighters[fight.decider].script)


@inlined
def veteran_says(fight: Fight, controllers: Controllers) -> int:
    """Only where some agent looks ahead or has learned."""
    return says(fight, controllers, controllers.fighters[fight.decider].assumed_script)


@inlined
def basic_says(fight: Fight, controllers: Controllers) -> int:
    return says(fight, controllers, BASIC)


@inlined
def is_paused(fight: Fight, controllers: Controllers) -> bool:
    return fight.choices > 1 and controllers.active_scripts[fight.decider] == PAUSE and controllers.given == NO_ANSWER


@rule
def resume_scripts(fight: Fight, controllers: Controllers) -> None:
    """After rollouts, give each fighter back to whoever plays it."""
    for index in range(fight.setup.fighter_count):
        controller = controllers.fighters[index]
        runs_alone = controller.kind == Kind.SCRIPTED and not controller.external
        controllers.active_scripts[index] = controller.script if runs_alone else PAUSE
