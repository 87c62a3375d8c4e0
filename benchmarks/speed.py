"""Timing by processor time, with the things compared taking turns, so that a busy machine slows them alike."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import plain_python

from rixe.experiments import simulate
from rixe.scenarios import Scenario, load

HERE = Path(__file__).parent
TURNS = 5


def line(system: str) -> Scenario:
    """A system's 4 against 4."""
    return load(HERE / f"{system}-line.toml")


def rate(scenario: Scenario, fights: int, jobs: int = 1, clock: Callable[[], float] = time.process_time) -> float:
    """Fights a second through `simulate`, with its summary and both frames of rows."""
    started = clock()
    result = simulate(scenario, fights, seed=1, jobs=jobs)
    if len(result.fights) + len(result.fighters) != fights * (1 + len(scenario.fighters)):
        raise RuntimeError("rows are missing")
    return fights / (clock() - started)


def baseline() -> float:
    return plain_python.measure(2000)[0]


def ratio(one: Callable[[], float], other: Callable[[], float], turns: int = TURNS) -> float:
    """The median over several turns, after one to warm up."""
    return statistics.median([one() / other() for _ in range(1 + turns)][1:])
