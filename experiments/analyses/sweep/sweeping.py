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

from ....scenarios import InputError, Scenario, load
from ....sim.language.translation import tr
from ...running.batches import chosen_seed, in_order, job_count
from ...running.progress import OnProgress, cancel_event, per_call, tracked
from ...running.results import ScenarioLike
from ...running.trials import in_python, usual_fights, with_agents_read
from ...storage.atomic_write import PathLike
from .cells import Row, expected_seconds, play_cell
from .grids import Axes, agent_side, axes_of, cell_of, new_warnings, probes, values_at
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
        return {name: getattr(self, name) for name in ("title", "axes", "seed", "fights", "rows", "warnings")}


def text_of(value: Any) -> str:
    if isinstance(value, bool | int | float | list | dict | None):
        return json.dumps(value, ensure_ascii=False, default=str)
    return getattr(value, "__name__", str(value))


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
    scheduler: str | None = None,
    title: str | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
    announce: Callable[[int, int, int, float], bool] | None = None,
) -> Sweep:
    """With `out`, a folder or a .csv or .parquet file, the same call takes up a sweep that was interrupted.

    `announce` is called with the number of cells, of those done, of fights in each and of seconds expected. If it
    returns False, nothing is played.
    """
    base, axes = load(scenario), axes_of(vary)
    if not axes:
        raise InputError(tr("say what to vary, as in --vary distance=0..40:5."))
    checked = [with_agents_read(probe) for probe in probes(base, axes)]
    fights = usual_fights(checked, fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS)
    total, warnings = math.prod(map(len, axes.values())), new_warnings(base, checked, axes)
    threads = 1 if in_python(checked) else job_count(jobs)
    with ExitStack() as stack:
        journal = stack.enter_context(Journal(base, axes, fights, seed, out, file_format, overwrite))
        seed, left = chosen_seed(journal.seed), [number for number in range(total) if number not in journal.rows]
        if announce:
            seconds = expected_seconds(base, axes, left, fights) / max(1, min(threads, len(left)))
            if not announce(total, total - len(left), fights, seconds):
                return Sweep(title or base.title, axes, seed, fights, [], warnings)
        journal.claim(seed)
        first, reference = play_cell(cell_of(base, values_at(axes, 0)), seed, fights, None, cancel_event())
        cells = ((number, values_at(axes, number)) for number in left if number)
        if scheduler is None:
            stream = _on_threads(base, cells, seed, fights, reference, threads)
        else:
            from .cluster import connected, on_cluster

            stream = on_cluster(stack.enter_context(connected(scheduler, jobs)), base, cells, seed, fights, reference)
        journal.start()
        journal.add(0, first)
        meter = stack.enter_context(tracked(progress, total - len(journal.rows), tr("cells")))
        for number, row in stack.enter_context(closing(stream)):
            journal.add(number, row)
            meter.update()
        rows = [values_at(axes, number) | journal.rows[number] for number in range(total)]
        result = Sweep(title or base.title, axes, seed, fights, rows, warnings)
        journal.finish(result.title, lambda: result.table)
    return result


def _on_threads(
    base: Scenario, cells: Iterable[tuple[int, Row]], seed: int, fights: int, reference: np.ndarray, threads: int
) -> Generator[tuple[int, Row], None, None]:
    def play(cell: tuple[int, Row], stop: threading.Event) -> tuple[int, Row]:
        return cell[0], play_cell(cell_of(base, cell[1]), seed, fights, reference, stop)[0]

    return in_order(play, cells, threads)
