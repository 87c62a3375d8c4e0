"""Seconds of `balance`, `stress` and a card for a 4 against 4, and what a sweep costs beside its fights."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from unittest import mock

from speed import line

from rixe.agents.runtime import simulator
from rixe.experiments import balance, make_card, simulate, stress, sweep
from rixe.experiments.statistics.verdict import verdict
from rixe.scenarios import Scenario

CELLS = 1000
SWEPT = "bridge-ambush"  # it draws on the bestiary and `veteran` plays, so a cell costs as much to load as a user's


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _new_verdict(fight: Scenario) -> float:
    """Seconds to change one value and get a verdict of 2,000 fights, as an app does."""
    seconds = []
    for turn in range(7):
        started = time.perf_counter()
        changed = fight.changed({"max_rounds": 90 + turn})
        verdict(changed, simulate(changed, 2000, seed=1, rows=False).summary)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def _sweep_share() -> float:
    """The share of a sweep's CPU time spent in the engine."""
    in_engine, kernel_for = 0.0, simulator.kernel_for

    def timed_kernel(system: str, mode: str) -> Callable[..., int]:
        kernel = kernel_for(system, mode)

        def timed(*records: object) -> int:
            nonlocal in_engine
            started = time.thread_time()
            result = kernel(*records)
            in_engine += time.thread_time() - started
            return result

        return timed

    with mock.patch.object(simulator, "kernel_for", timed_kernel):
        started = time.process_time()
        sweep(SWEPT, {"distance": [10 + 20 * cell / CELLS for cell in range(CELLS)]}, seed=1, jobs=1)
        total = time.process_time() - started
    return in_engine / total


def measure() -> dict[str, float]:
    """Every command plays its default number of fights. Fluid's are the costliest."""
    figures = {}
    for system, stat in (("rpg2", "HAB"), ("fluid", "AGI")):
        fight = line(system).with_agents({"a": "veteran", "b": "veteran"})
        simulator.Simulator(fight)  # compile
        vary = {"sides.b.B.count": "1..8", f"sides.b.B.stats.{stat}": "1..10"}
        figures[f"{system}: a new verdict, seconds"] = _new_verdict(fight)
        figures[f"{system}: balance, seconds"] = _seconds(partial(balance, fight, "win=0.8", vary, seed=1))
        figures[f"{system}: stress, seconds"] = _seconds(partial(stress, fight, seed=1))
        figures[f"{system}: a card, seconds"] = _seconds(partial(make_card, fight, seed=1))
    return figures | {"a sweep of 1,000 cells, share of its time in the engine": _sweep_share()}
