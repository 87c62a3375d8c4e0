"""`sweep`: a grid of variants on shared dice, as one tidy table."""

import json
import math
import threading
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ....agents.outside import PythonPolicy, told_apart
from ....scenarios import InputError, Scenario, load
from ....sim.language.translation import figure, tr
from ...notebook import card
from ...running.batches import chosen_seed, in_order, job_count, whole
from ...running.cluster import connected, on_cluster
from ...running.progress import OnProgress, cancel_event, per_call, tracked
from ...running.results import ScenarioLike
from ...running.trials import in_python, usual_fights, with_agents_read
from ...statistics.intervals import Estimate
from ...statistics.verdict import chance, points, with_interval
from ...storage.atomic_write import PathLike
from .cells import Row, expected_seconds, play_cell, task_of
from .grids import (
    MOST_CELLS,
    MOST_SAMPLED_FROM,
    Axes,
    agent_side,
    axes_of,
    cell_numbers,
    cell_of,
    new_warnings,
    probes,
    short_paths,
    values_at,
)
from .journal import Journal

if TYPE_CHECKING:
    import polars as pl

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 10_000, 50


@dataclass(frozen=True)
class Sweep:
    title: str
    axes: Axes
    seed: int
    fights: int  # in each cell
    rows: list[Row]  # one for each cell; the last axis changes fastest
    warnings: list[str] = field(default_factory=list)
    scenario: Scenario | None = field(default=None, compare=False)

    @property
    def sampled(self) -> bool:
        """Whether it has only some of its grid's cells."""
        return len(self.rows) < math.prod(map(len, self.axes.values()))

    def __repr__(self) -> str:
        return (
            f"<Sweep of {len(self.rows):,} cells of {self.fights:,} fights, seed {self.seed}: {', '.join(self.axes)}>"
        )

    def _repr_html_(self) -> str:
        return card(self.heading(), (), self.headers(), map(self.in_words, self.rows), len(self.rows))

    def heading(self) -> str:
        return f"{self.title} ({tr('{count} fights, seed {seed}', count=figure(self.fights), seed=self.seed)})"

    def headers(self) -> tuple[str, ...]:
        risk = tr("Rout") if self.rows and "routed" in self.rows[0] else tr("A death")
        return *short_paths(list(self.axes)), tr("Wins (95% interval)"), tr("From the first row"), risk, tr("Rounds")

    def in_words(self, row: Row) -> tuple[str, ...]:
        names = ("win", "win_change", "routed" if "routed" in row else "any_dead")
        win, change, death = (Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"]) for name in names)
        values = (label_of(path, row[path]) for path in self.axes)
        return *values, with_interval(win), points(change), chance(death), figure(row["rounds"], ".1f")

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
        def plain(value: Any) -> Any:
            return text_of(value) if callable(value) else value

        axes = {path: list(map(plain, values)) for path, values in self.axes.items()}
        rows = [row | {path: plain(row[path]) for path in axes} for row in self.rows]
        facts = {"seed": self.seed, "fights": self.fights, "rows": rows, "warnings": self.warnings}
        return {"title": self.title, "axes": axes, **facts}


def text_of(value: Any) -> str:
    if isinstance(value, bool | int | float | list | dict | None):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.name if isinstance(value, PythonPolicy) else getattr(value, "__name__", str(value))


def label_of(path: str, value: Any) -> str:
    """A value in few words: an agent's file goes by its name alone."""
    return Path(value).stem if agent_side(path) and isinstance(value, str) else text_of(value)


@per_call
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
    sample: int | None = None,
    scheduler: Any = None,
    title: str | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
    announce: Callable[[int, int, int, float], bool] | None = None,
) -> Sweep:
    """With `out`, a folder or a .csv or .parquet file, the same call takes up a sweep that was interrupted.

    `sample` plays only that many cells, drawn at random. `scheduler` is a Dask client, an address or "local".
    `announce` is called with the number of cells, of those done, of fights in each and of seconds expected. If it
    returns False, nothing is played.
    """
    sample = None if sample is None else whole("sample", sample, 1, MOST_CELLS)
    base, axes = load(scenario), axes_of(vary, MOST_SAMPLED_FROM if sample else MOST_CELLS)
    axes = {path: told_apart(values) if agent_side(path) else values for path, values in axes.items()}
    if not axes:
        raise InputError(tr("say what to vary, as in --vary distance=0..40:5."))
    checked = [with_agents_read(probe) for probe in probes(base, axes)]
    fights = usual_fights(checked, fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS)
    warnings = new_warnings(base, checked, axes)
    threads = 1 if in_python(checked) else job_count(jobs)
    with ExitStack() as stack:
        journal = stack.enter_context(Journal(base, axes, fights, sample, seed, out, file_format, overwrite))
        numbers = cell_numbers(axes, sample, seed := chosen_seed(journal.seed))
        total, left = len(numbers), [number for number in numbers if number not in journal.rows]
        if announce:
            seconds = expected_seconds(base, axes, left, fights) / max(1, min(threads, len(left)))
            if not announce(total, total - len(left), fights, seconds):
                return Sweep(title or base.title, axes, seed, fights, [], warnings, base)
        journal.claim(seed)
        first, reference = play_cell(cell_of(base, values_at(axes, numbers[0])), seed, fights, None, cancel_event())
        left = [number for number in left if number != numbers[0]]
        cells = (values_at(axes, number) for number in left)
        if scheduler is None:
            stream = _on_threads(base, cells, seed, fights, reference, threads)
        else:
            tasks = (task_of(cell_of(base, values), seed, fights, reference) for values in cells)
            stream = on_cluster(stack.enter_context(connected(scheduler, jobs)), tasks)
        journal.start()
        journal.add(numbers[0], first)
        meter = stack.enter_context(tracked(progress, total - len(journal.rows), tr("cells")))
        for number, row in zip(left, stack.enter_context(closing(stream)), strict=True):
            journal.add(number, row)
            meter.update()
        rows = [values_at(axes, number) | journal.rows[number] for number in numbers]
        result = Sweep(title or base.title, axes, seed, fights, rows, warnings, base)
        journal.finish(result.title, lambda: result.table)
    return result


def _on_threads(
    base: Scenario, cells: Iterable[Row], seed: int, fights: int, reference: np.ndarray, threads: int
) -> Generator[Row, None, None]:
    def play(values: Row, stop: threading.Event) -> Row:
        return play_cell(cell_of(base, values), seed, fights, reference, stop)[0]

    return in_order(play, cells, threads)
