"""`simulate`, and what it returns."""

import os
import threading
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from ...agents.outside import imported
from ...agents.runtime.spaces import room_for
from ...scenarios import InputError
from ...sim.language.translation import figure, tr
from ..notebook import card
from ..statistics.summary import Summary
from ..statistics.verdict import chance, verdict, with_interval
from ..storage.folders import ResultsFolder
from ..storage.inputs import inputs_of
from .batches import chosen_seed
from .entries import Entry, Many, ScenarioLike, entries_of, is_one, scenario_table
from .parts import Shelf
from .playing import Plan, play_entries
from .progress import OnProgress, per_call, tracked
from .recording import Wanted, least_version
from .tables import Gathered, Saved
from .trials import usual_fights, with_agents_read

if TYPE_CHECKING:
    import polars as pl

__all__ = ["Result", "Results", "ScenarioLike", "simulate"]

DEFAULT_FIGHTS = 100_000
SEARCHED_FIGHTS = 200
RECORDED_FIGHTS = 1000
LISTED_FIGHTS = 10_000  # of each listed scenario, or of one whose events are kept
SAMPLED_FIGHTS = 100
MOST_FIGHTS_FOR_PRECISION = 100_000_000

_LACKING = {
    "armies": 'only a battle, with mode = "mass", has armies.',
    "events": "this run kept no events. Call simulate with events=True.",
    "decisions": "this run kept no decisions. Call simulate with decisions=True.",
}


class _Frames:
    """They are built, or read back from the results folder, when first used."""

    def __init__(self, source: Gathered | Saved | None, tables: Collection[str]) -> None:
        self._source, self._tables = source, tables

    def _read(self, table: str) -> "pl.DataFrame":
        if table not in self._tables:
            raise ValueError(_LACKING[table])
        if self._source is None:
            raise ValueError("this run kept no rows. Call simulate without rows=False.")
        return self._source.read(table)

    @cached_property
    def fights(self) -> "pl.DataFrame":
        return self._read("fights")

    @cached_property
    def fighters(self) -> "pl.DataFrame":
        return self._read("fighters")

    @cached_property
    def armies(self) -> "pl.DataFrame":
        return self._read("armies")

    @cached_property
    def events(self) -> "pl.DataFrame":
        return self._read("events")

    @cached_property
    def decisions(self) -> "pl.DataFrame":
        return self._read("decisions")


class Result(_Frames):
    """Of one scenario. `summary` holds the estimates."""

    def __init__(
        self, entry: Entry, summary: Summary, source: Gathered | Saved | None, tables: Collection[str]
    ) -> None:
        super().__init__(source, tables)
        self.scenario, self.summary, self.seed = entry.scenario, summary, summary.seed

    def __repr__(self) -> str:
        return repr(self.summary).replace("Summary", "Result", 1)

    def _repr_html_(self) -> str:
        facts = tr("{count} fights, seed {seed}", count=figure(self.summary.fights), seed=self.seed)
        headers = (tr("Side"), tr("Played by"), tr("Wins (95% interval)"), tr("A death"))
        rows = [
            (self.scenario.shown(name), side.agent, with_interval(side.win), chance(side.any_dead))
            for name, side in self.summary.sides.items()
        ]
        return card(f"{self.scenario.title} ({facts})", verdict(self.scenario, self.summary), headers, rows, len(rows))


class Results(_Frames):
    """Of several scenarios. Each frame starts with a `scenario` column, which is also the key of `summaries`."""

    def __init__(
        self,
        entries: Sequence[Entry],
        summaries: Sequence[Summary],
        seed: int,
        source: Gathered | Saved | None,
        tables: Collection[str],
    ) -> None:
        super().__init__(source, tables)
        self.seed, self._entries = seed, entries
        self.summaries = {entry.label: summary for entry, summary in zip(entries, summaries, strict=True)}
        self.played = {entry.label: entry.scenario for entry in entries}

    @cached_property
    def scenarios(self) -> "pl.DataFrame":
        """What each was, and how its players fared."""
        return scenario_table(self._entries, list(self.summaries.values()))

    @property
    def total_fights(self) -> int:
        return sum(summary.fights for summary in self.summaries.values())

    def as_dict(self) -> dict[str, Any]:
        summaries = {label: summary.as_dict() for label, summary in self.summaries.items()}
        return {"seed": self.seed, "fights": self.total_fights, "scenarios": summaries}

    def __repr__(self) -> str:
        return f"<Results of {len(self.summaries):,} scenarios, {self.total_fights:,} fights, seed {self.seed}>"

    def heading(self) -> str:
        counts = {"scenarios": figure(len(self.summaries)), "count": figure(self.total_fights)}
        return tr("Scenarios: {scenarios} ({count} fights in all, seed {seed})", seed=self.seed, **counts)

    def overview(self) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
        """Headers, and a row in words for each scenario."""
        rows = []
        for label, summary in self.summaries.items():
            scenario, ours = self.played[label], summary.sides[summary.players]
            death = "" if scenario.mode.contest or scenario.mode.whole_armies else chance(ours.any_dead)
            rounds = figure(summary.rounds.mean, ".1f")
            rows.append((label, scenario.shown(summary.players), with_interval(ours.win), death, rounds))
        return (tr("Scenario"), tr("Side"), tr("Wins (95% interval)"), tr("A death"), tr("Rounds")), rows

    def _repr_html_(self) -> str:
        return card(self.heading(), (), *self.overview(), len(self.summaries))


class _Options(TypedDict, total=False):
    jobs: int | None
    agents: Mapping[str, Any] | None
    precision: float | None
    out: str | os.PathLike[str] | None
    file_format: str
    overwrite: bool
    rows: bool
    decisions: bool
    events: bool
    draws: int | None
    scheduler: Any
    progress: OnProgress
    cancel: threading.Event | None
    lang: str | None


@overload
def simulate(  # pyright: ignore[reportOverlappingOverload]
    scenario: ScenarioLike, fights: int | None = None, seed: int | None = None, **options: Unpack[_Options]
) -> Result: ...


@overload
def simulate(
    scenario: Many, fights: int | None = None, seed: int | None = None, **options: Unpack[_Options]
) -> Results: ...


@per_call
def simulate(
    scenario: ScenarioLike | Many,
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
    events: bool = False,
    draws: int | None = None,
    scheduler: Any = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Result | Results:
    """Play a scenario many times: 100,000 by default, or 200 if an agent searches.

    A list of scenarios, or a sampler with its number of `draws`, gives one dataset with `fights` of each.
    `agents` gives an agent by side. With `precision`, play stops once every win chance is known within that much, and
    `fights` is only a limit. With `out`, rows stream to that folder instead of staying in memory; with `rows=False`
    they are dropped. `events` and `decisions` add those tables. `scheduler` is a Dask client, an address or "local".
    Raises `InputError`.
    """
    many, keeps_rows = not is_one(scenario), rows or out is not None
    if precision is not None and not 0 < precision < 0.5:
        raise InputError(tr("precision is a share above 0 and below 0.5. For half a point either way, give 0.005."))
    if (decisions or events) and not keeps_rows:
        flag = "--decisions" if decisions else "--events"
        raise InputError(tr("{flag} needs a folder to write in. Add --out DIR.", flag=flag))
    if out is not None and many and seed is None:
        from .resuming import Unfinished

        seed = Unfinished(out).seed()
    seed = chosen_seed(seed)
    given = entries_of(scenario, draws, seed, {side: imported(a) for side, a in (agents or {}).items()}, progress)
    entries = [entry._replace(scenario=with_agents_read(entry.scenario)) for entry in given]
    scenarios = [entry.scenario for entry in entries]
    if decisions and len({(one.system, one.spec.mode) for one in scenarios}) > 1:
        raise InputError(tr("decisions of different systems or modes do not fit in one table. Run each apart."))
    if fights is None and precision is not None and not (decisions or events):
        fights = MOST_FIGHTS_FOR_PRECISION
    usual = RECORDED_FIGHTS if decisions else LISTED_FIGHTS if many or events else DEFAULT_FIGHTS
    usual = SAMPLED_FIGHTS if callable(scenario) else usual
    fights = usual_fights(scenarios, fights, usual, min(usual, SEARCHED_FIGHTS))
    wanted = Wanted(events, decisions, room_for(*scenarios), max(map(least_version, scenarios)) if decisions else 0)
    plan = Plan(fights, precision, wanted, keeps_rows)
    with ExitStack() as stack:
        dataset = folder = None
        if out is not None:
            from .datasets import open_dataset

            folder = ResultsFolder(out, overwrite, inputs_of(*(entry.scenario for entry in given)))
            dataset = stack.enter_context(open_dataset(entries, plan, many, seed, folder, file_format))
        done, shelf = (dataset.done, dataset.shelf) if dataset else ([], Shelf())
        left = entries[len(done) :]
        meter = stack.enter_context(tracked(progress, None if precision else fights * len(left), tr("fights")))
        with closing(play_entries(left, plan, shelf, jobs, scheduler, meter.update)) as stream:
            for finished in stream:
                dataset.add(*finished) if dataset else done.append(finished)
        kept = [replace(rows_of, scenario=entry.scenario) for entry, (_, rows_of) in zip(given, done, strict=True)]
        source = Gathered(kept, [entry.label for entry in given] if many else None)
        source = dataset.finish(folder, seed) if dataset and folder else source if rows else None
    if many:
        return Results(given, [summary for summary, _ in done], seed, source, plan.tables(entries))
    return Result(given[0], done[0][0], source, plan.tables(entries))
