"""One cell of a sweep: its figures, and what it will cost."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ....agents.runtime.setup import batch_limit
from ....agents.runtime.simulator import Simulator
from ....scenarios import Scenario
from ...running.battles import tolls
from ...running.cluster import Packed
from ...running.entries import estimate_columns
from ...running.trials import joined, played, trial_of, with_agents_read
from ...statistics.intervals import Estimate, average, paired
from .grids import Axes, cell_of, values_at

Row = dict[str, Any]

_COLUMNS = {"win": "win", "draw": "draw", "death": "any_dead", "wipe": "wiped_out", "rounds": "rounds"}
_TIMED_CELLS, _TIMED_FIGHTS = 8, 256


def play_cell(
    scenario: Scenario, seed: int, fights: int, reference: np.ndarray | None, stop: threading.Event
) -> tuple[Row, np.ndarray]:
    """A cell's figures for the players, and its wins. `reference` is the first cell's wins."""
    parts, lost = [], []
    for chunk in played(Simulator(with_agents_read(scenario)), seed, range(fights), stop):
        parts.append(trial_of(scenario, chunk, scenario.players))
        lost += [toll.casualties for toll in tolls(scenario, chunk)][scenario.players : scenario.players + 1]
    trial, row = joined(parts), {"fights": fights}
    for name, column in _COLUMNS.items():
        row |= estimate_columns(
            "routed" if name == "death" and scenario.mode.whole_armies else column, trial.estimate(name)
        )
    if lost:
        row |= estimate_columns("casualties", average(np.concatenate(lost)))
    change = Estimate(0.0, 0.0, 0.0) if reference is None else paired(trial.win, reference)
    return row | estimate_columns("win_change", change), trial.win


def task_of(cell: Scenario, seed: int, fights: int, reference: np.ndarray | None) -> Callable[[], Row]:
    """A cell for a cluster's worker."""
    return partial(_play_afar, Packed(cell), seed, fights, reference)


def _play_afar(cell: Packed, seed: int, fights: int, reference: np.ndarray | None) -> Row:
    return play_cell(cell.unpacked(), seed, fights, reference, threading.Event())[0]


def expected_seconds(base: Scenario, axes: Axes, numbers: Sequence[int], fights: int) -> float:
    """For these cells on one thread, from a few fights of a few of them."""
    Simulator(cell_of(base, values_at(axes, 0)))  # so that compiling is not timed
    timed = np.random.default_rng(0).choice(len(numbers), min(len(numbers), _TIMED_CELLS), replace=False)
    seconds = 0.0
    for position in timed:
        started = time.perf_counter()
        simulator = Simulator(with_agents_read(cell_of(base, values_at(axes, numbers[position]))))
        count, ready = min(fights, _TIMED_FIGHTS, batch_limit(simulator.scenario)), time.perf_counter()
        simulator.batch(0, 0, count, threading.Event())
        seconds += ready - started + (time.perf_counter() - ready) * fights / count
    return seconds * len(numbers) / max(1, len(timed))
