"""The compiled entry point, one for each system and mode."""

import inspect
from functools import cache
from pathlib import Path
from threading import Lock

from ...sim.core.dice import fight_key
from ...sim.core.machine import apply, begin
from ...sim.core.rule import RULES, inherited, rule
from ...sim.core.state import Ending, Fight
from ...sim.interface import catalogue
from ...sim.interface.vocabulary import heuristic_choice, own_measure
from ...sim.jit.cache import imported_by
from ...sim.jit.kernel import Kernel, build
from .carry_over import carry_in, carry_out
from .controllers import Controllers
from .dispatch import dispatch
from .jobs import Command, Job, keep_rows
from .vector_step import observe_as, step_vector

# Python hears Ctrl-C only between calls, so a call takes no more steps than this.
STEPS_A_CALL = 300_000


@rule
def serve(fight: Fight, controllers: Controllers, job: Job) -> int:
    """Do a job, or as much of it as one call allows. Return 0 if it must be called again."""
    steps = job.steps
    if job.command == Command.OBSERVE:
        observe_as(fight, fight.fighters[job.viewer], job.version)
        return steps
    if job.command == Command.VECTOR_STEP:
        return step_vector(fight, controllers, job)
    while True:
        if job.fresh:
            begin(fight, fight_key(job.seed, job.number))
            job.fresh = False
            if job.carry_over.party.address != 0:
                carry_in(fight, job.carry_over, job.done)
        steps = dispatch(fight, controllers, steps)
        if job.command == Command.PLAY or fight.ending == Ending.UNDER_WAY:
            return steps
        keep_rows(fight, job, job.done)
        if job.carry_over.party.address != 0:
            carry_out(fight, job.carry_over, job.done)
        job.done += 1
        job.number += 1
        job.fresh = True
        if job.done == job.wanted:
            return steps


def sources(system: str) -> list[Path]:
    """Every file that a system's kernel depends on: the compiler, the rules, and all that they import."""
    catalogue.system(system)
    sim = Path(catalogue.__file__).parents[1]
    files = {Path(inspect.unwrap(function).__code__.co_filename) for function in list(RULES)}
    own = [path for path in files if path.is_relative_to(sim / system)]
    return sorted({*imported_by([Path(__file__), *own]), *(sim / "jit").glob("*.py")} - {Path(catalogue.__file__)})


_building = Lock()


def kernel_for(system: str, mode: str) -> Kernel:
    with _building:
        return _built(system, mode)


@cache
def _built(system: str, mode: str) -> Kernel:
    fight = catalogue.system(system).modes[mode].fight
    ladders = [inherited(hook, fight).__doc__ for hook in (apply, own_measure, heuristic_choice)]
    return build(f"{system}-{mode}", serve, (fight, Controllers, Job), sources(system), ladders)
