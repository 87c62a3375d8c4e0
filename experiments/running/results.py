"""`simulate`, and what it returns."""

import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...scenarios import InputError, Scenario, load
from ...sim.language.translation import tr
from ..statistics.summary import Summary
from .batches import Chunk, chosen_seed, chunks
from .battles import army_rows
from .progress import OnProgress, per_call, tracked
from .tally import Tally
from .trials import usual_fights

if TYPE_CHECKING:
    import polars as pl

DEFAULT_FIGHTS = 100_000
SEARCHED_FIGHTS = 200
RECORDED_FIGHTS = 1000
MOST_FIGHTS_FOR_PRECISION = 100_000_000

ScenarioLike = Scenario | str | os.PathLike[str] | Mapping[str, Any]


class Result:
    """`summary` holds the estimates. The frames are built, or read back from the results folder, when first used."""

    def __init__(self, scenario: Scenario, summary: Summary, kept: Sequence[Chunk], files: Path | None) -> None:
        self.scenario, self.summary, self.seed = scenario, summary, summary.seed
        self._kept, self._files = kept, files

    def __repr__(self) -> str:
        wins = ", ".join(f"{name} {side.win.mean:.1%}" for name, side in self.summary.sides.items())
        return f"<Result of {self.summary.fights:,} fights, seed {self.seed}: {wins}>"

    @cached_property
    def fights(self) -> "pl.DataFrame":
        from . import frames

        if not self._kept:
            return self._stored("fights")
        return frames.named_fights(self.scenario, frames.bare_fights(self._kept).lazy()).collect()

    @cached_property
    def fighters(self) -> "pl.DataFrame":
        from . import frames

        if not self._kept:
            return self._stored("fighters")
        return frames.kept_fighters(self.scenario, self._kept)

    @cached_property
    def armies(self) -> "pl.DataFrame":
        if not self.scenario.army_sizes:
            raise ValueError('only a battle, with mode = "mass", has armies.')
        return army_rows(self.scenario, self._kept) if self._kept else self._stored("armies")

    def _stored(self, table: str) -> "pl.DataFrame":
        import polars as pl

        if self._files is None:
            raise ValueError("this run kept no rows. Call simulate without rows=False.")
        path = self._files.with_stem(table)
        if path.suffix == ".csv":
            return pl.read_csv(path, glob=False, infer_schema_length=None)
        return pl.read_parquet(path, glob=False)


@per_call
def simulate(
    scenario: ScenarioLike,
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    agents: Mapping[str, Any] | None = None,
    precision: float | None = None,
    out: str | os.PathLike[str] | None = None,
    file_format: str = "parquet",
    overwrite: bool = False,
    rows: bool = True,
    decisions: bool = False,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Result:
    """Play a scenario many times: 100,000 by default, or 200 if an agent searches.

    `agents` gives an agent by side. With `precision`, play stops once every win chance is known within that much, and
    `fights` is only a limit. With `out`, rows stream to that folder instead of staying in memory; with `rows=False`
    they are dropped. `decisions` adds a table of every decision to the folder. Raises `InputError`.
    """
    scenario, seed = load(scenario).with_agents(agents or {}), chosen_seed(seed)
    if precision is not None and not 0 < precision < 0.5:
        raise InputError(tr("precision is a share above 0 and below 0.5. For half a point either way, give 0.005."))
    if fights is None and precision is not None and not decisions:
        fights = MOST_FIGHTS_FOR_PRECISION
    fights = usual_fights([scenario], fights, RECORDED_FIGHTS if decisions else DEFAULT_FIGHTS, SEARCHED_FIGHTS)
    tally, kept, dataset = Tally(scenario, seed), [], None
    with ExitStack() as stack:
        if out is not None:
            from .datasets import open_dataset

            dataset = stack.enter_context(open_dataset(scenario, out, file_format, overwrite, decisions))
        if decisions:
            from .decisions import recorded_chunks

            if dataset is None:
                raise InputError(tr("{flag} needs a folder to write in. Add --out DIR.", flag="--decisions"))
            stream = recorded_chunks(scenario, fights, seed, dataset.add_decisions)
        else:
            stream = chunks(scenario, fights, seed, jobs)
        stack.enter_context(closing(stream))
        meter = stack.enter_context(tracked(progress, fights if precision is None else None, tr("fights")))
        for chunk in stream:
            tally.add(chunk)
            meter.update(chunk.size)
            if dataset:
                dataset.add(chunk)
            elif rows:
                kept.append(chunk)
            if precision is not None and tally.widest_interval() <= precision:
                break
        stream.close()
        summary = tally.summary()
        if dataset:
            dataset.finish(summary)
    return Result(scenario, summary, kept, None if out is None else Path(out).absolute() / f"fights.{file_format}")
