"""`sweep`: a grid of variants on shared dice, as one tidy table."""

import itertools
import json
import math
import threading
import time
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..agents.bout import Bout
from ..agents.roles import Outside, agents_of
from ..scenarios import InputError, Scenario, load
from ..sim.language import tr
from .batches import MOST_FIGHTS, chosen_seed, in_order, job_count, whole
from .battles import tolls
from .grids import Axes, agent_side, axes_of, cell_of
from .journal import Journal
from .progress import bar
from .results import ScenarioLike
from .saving import PathLike
from .statistics import Estimate, average, paired
from .trials import joined, played, trial_of, usual_fights

if TYPE_CHECKING:
    import polars as pl

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 10_000, 50

Row = dict[str, Any]
_COLUMNS = {"win": "win", "draw": "draw", "death": "any_dead", "wipe": "wiped_out", "rounds": "rounds"}


@dataclass(frozen=True)
class Sweep:
    title: str
    axes: Axes
    seed: int
    fights: int  # in each cell
    rows: list[Row]  # one for each cell; the last axis changes fastest

    @cached_property
    def table(self) -> "pl.DataFrame":
        """An axis whose values are not all of one plain kind is given as text."""
        import polars as pl

        kinds = {
            path: {float if type(value) is int else type(value) for value in axis} for path, axis in self.axes.items()
        }
        mixed = [path for path, found in kinds.items() if found not in ({float}, {bool}, {str})]
        rows = [row | {path: text_of(row[path]) for path in mixed} for row in self.rows]
        return pl.DataFrame(rows, infer_schema_length=None)

    def as_dict(self) -> dict[str, Any]:
        return {"title": self.title, "axes": self.axes, "seed": self.seed, "fights": self.fights, "rows": self.rows}


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def label_of(path: str, value: Any) -> str:
    """A value in few words: an agent's file goes by its name alone."""
    return Path(value).stem if agent_side(path) and isinstance(value, str) else text_of(value)


def _spread(name: str, estimate: Estimate) -> Row:
    return {name: estimate.mean, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def play_cell(
    scenario: Scenario, seed: int, fights: int, reference: np.ndarray | None, stop: threading.Event
) -> tuple[Row, np.ndarray]:
    """A cell's figures for the players, and its wins. `reference` is the first cell's wins."""
    parts, lost = [], []
    for chunk in played(Bout(scenario), seed, range(fights), stop):
        parts.append(trial_of(scenario, chunk, scenario.players))
        lost += [toll.casualties for toll in tolls(scenario, chunk)][scenario.players : scenario.players + 1]
    trial, row = joined(parts), {"fights": fights}
    for name, column in _COLUMNS.items():
        row |= _spread("routed" if name == "death" and scenario.mode.whole_armies else column, trial.estimate(name))
    if lost:
        row |= _spread("casualties", average(np.concatenate(lost)))
    change = Estimate(0.0, 0.0, 0.0) if reference is None else paired(trial.win, reference)
    return row | _spread("win_change", change), trial.win


def sweep(
    scenario: ScenarioLike,
    vary: Mapping[str, Any],
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    out: PathLike | None = None,
    file_format: str | None = None,
    overwrite: bool = False,
    scheduler: str | None = None,
    title: str | None = None,
    progress: bool = False,
    announce: Callable[[int, int, int, float], bool] = lambda cells, done, fights, seconds: True,
) -> Sweep:
    """With `out`, a folder or a .csv or .parquet file, the same call takes up a sweep that was interrupted.

    `announce` is told the cells, those done already, the fights in each and the seconds expected. It may decline.
    """
    base, axes = load(scenario), axes_of(vary)
    if not axes:
        raise InputError(tr("say what to vary, as in --vary distance=0..40:5."))
    first = {path: axis[0] for path, axis in axes.items()}
    probes = (cell_of(base, first | {path: value}) for path, axis in axes.items() for value in _sample(axis))
    counts = [usual_fights(probe, fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS) for probe in probes]  # which checks them too
    fights, total = whole("fights", min(counts), 1, MOST_FIGHTS), math.prod(map(len, axes.values()))
    with ExitStack() as stack:
        journal = stack.enter_context(Journal(base, axes, fights, seed, out, file_format, overwrite))
        seed, rows = chosen_seed(journal.seed), journal.rows
        Bout(cell_of(base, first))  # so that compiling is not timed
        started = time.perf_counter()
        row, reference = play_cell(cell_of(base, first), seed, fights, None, threading.Event())
        seconds = (time.perf_counter() - started) * (total - len(rows)) / job_count(jobs)
        if not announce(total, len(rows), fights, seconds):
            return Sweep(title or base.title, axes, seed, fights, [])
        journal.start(seed)
        journal.add(0, first | row)
        cells = (
            (number, dict(zip(axes, values, strict=True)))
            for number, values in enumerate(itertools.product(*axes.values()))
        )
        left = (cell for cell in cells if cell[0] not in rows)
        if scheduler is None:
            stream = _on_threads(base, left, seed, fights, reference, jobs)
        else:
            from .cluster import on_cluster

            stream = on_cluster(base, left, seed, fights, reference, scheduler, jobs)
        meter = stack.enter_context(bar(total - len(rows), tr("cells"), progress))
        for number, row in stack.enter_context(closing(stream)):
            journal.add(number, row)
            meter.update()
        result = Sweep(title or base.title, axes, seed, fights, [rows[number] for number in range(total)])
        journal.finish(result)
    return result


def _sample(axis: list[Any]) -> list[Any]:
    """Enough of an axis to find a mistake before the work starts: of a long run of numbers, its two ends."""
    numbers = len(axis) > 20 and all(type(value) in (int, float) for value in axis)
    return [min(axis), max(axis)] if numbers else axis


def _on_threads(
    base: Scenario, cells: Iterable[tuple[int, Row]], seed: int, fights: int, reference: np.ndarray, jobs: int | None
) -> Generator[tuple[int, Row], None, None]:
    def play(cell: tuple[int, Row], stop: threading.Event) -> tuple[int, Row]:
        return cell[0], cell[1] | play_cell(cell_of(base, cell[1]), seed, fights, reference, stop)[0]

    return in_order(play, cells, 1 if any(isinstance(agent, Outside) for agent in agents_of(base)) else jobs)
