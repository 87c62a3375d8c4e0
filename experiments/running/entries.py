"""The scenarios of a run, each with its label and its seed, and the table that says what each was."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...scenarios import InputError, Scenario, load
from ...sim.language.names import fold
from ...sim.language.translation import in_french, tr
from ..statistics.intervals import Estimate
from ..statistics.summary import Summary
from .batches import whole
from .progress import OnProgress, tracked
from .trials import fresh_seed

if TYPE_CHECKING:
    import polars as pl

ScenarioLike = Scenario | str | os.PathLike[str] | Mapping[str, Any]
Sampler = Callable[[np.random.Generator], ScenarioLike]
Many = Iterable[ScenarioLike] | Sampler

MOST_SCENARIOS = 100_000


class Entry(NamedTuple):
    label: str
    scenario: Scenario
    seed: int


def is_one(source: Any) -> bool:
    return isinstance(source, Scenario | str | os.PathLike | Mapping)


def entries_of(
    source: Any, draws: int | None, seed: int, agents: Mapping[str, Any], progress: OnProgress
) -> list[Entry]:
    """Listed scenarios share the seed, so that they compare in pairs. A sampler's each have their own."""
    if draws is not None and not callable(source):
        raise InputError(tr("draws is the number of scenarios to take from a sampler. Remove it, or give a sampler."))
    if not callable(source) and is_one(source):
        scenario = load(source).with_agents(agents)
        return [Entry(scenario.name, scenario, seed)]
    sources, total = _sources(source, draws, seed)
    scenarios = []
    with tracked(progress, total, tr("scenarios")) as meter:
        for one in sources:
            scenarios.append(_loaded(one, len(scenarios)))
            meter.update()
    if not scenarios:
        raise InputError(tr("there is no scenario to play. Give at least one."))
    seeds = [fresh_seed(seed, 1 + index) if callable(source) else seed for index in range(len(scenarios))]
    return list(map(Entry, _labels(scenarios), _played_by(scenarios, agents), seeds))


def _sources(source: Any, draws: int | None, seed: int) -> tuple[Iterable[Any], int | None]:
    if draws is not None:
        rng, count = np.random.default_rng(seed), whole("draws", draws, 1, MOST_SCENARIOS)
        return (source(rng) for _ in range(count)), count
    if not isinstance(source, Iterable):
        raise InputError(tr("give a scenario, a list of them, or a sampler with its number of draws."))
    return source, len(source) if isinstance(source, Sequence) else None


def _loaded(source: Any, index: int) -> Scenario:
    if index == MOST_SCENARIOS:
        raise InputError(tr("a run holds up to {most} scenarios. Give fewer.", most=f"{MOST_SCENARIOS:,}"))
    if not is_one(source):
        template = "item {number} is no scenario. Give a name, a path, a dictionary or a Scenario."
        raise InputError(tr(template, number=index))
    try:
        return load(source)
    except InputError as error:
        if not isinstance(source, Mapping):
            raise
        where = tr("This is in item {number}.", number=index)
        raise InputError(*(mistake.reworded(f"{mistake} {where}") for mistake in error.mistakes)) from None


def _labels(scenarios: Sequence[Scenario]) -> Iterator[str]:
    """A name that several have is followed by the scenario's position, from 0."""
    names = Counter(scenario.name for scenario in scenarios)
    for index, scenario in enumerate(scenarios):
        label = scenario.name
        while label in names and (label != scenario.name or names[label] > 1):
            label = f"{label}-{index}"
        yield label


def _played_by(scenarios: Sequence[Scenario], agents: Mapping[str, Any]) -> Iterator[Scenario]:
    """An agent goes to the scenarios that have its side. If none has, it goes to all, to be refused."""
    sides = [{fold(n) for side in one.sides for n in (side.name, in_french(side.name, "side"))} for one in scenarios]
    known = set[str]().union(*sides)
    for scenario, own in zip(scenarios, sides, strict=True):
        yield scenario.with_agents({s: a for s, a in agents.items() if fold(s) in own or fold(s) not in known})


def scenario_table(entries: Sequence[Entry], summaries: Sequence[Summary]) -> "pl.DataFrame":
    import polars as pl

    return pl.DataFrame(list(map(_row, entries, summaries)), infer_schema_length=None)


def _row(entry: Entry, summary: Summary) -> dict[str, Any]:
    """The figures are those of the players' side."""
    scenario, spec = entry.scenario, entry.scenario.spec
    ours, foes = summary.sides[summary.players], scenario.enemy_sides(scenario.players)
    row = {"scenario": entry.label, "title": spec.title or scenario.name, "system": spec.system, "mode": spec.mode}
    row |= {"distance": float(spec.distance), "light": spec.light, "players": summary.players}
    for name, sides in (("party", set(range(len(scenario.sides))) - set(foes)), ("foes", set(foes))):
        kinds = Counter(fighter.spec.name for fighter in scenario.fighters if fighter.side in sides)
        agents = dict.fromkeys(summary.sides[scenario.sides[side].name].agent for side in sorted(sides))
        row[name] = ", ".join(kind if count == 1 else f"{kind} ×{count}" for kind, count in kinds.items())
        row[f"{name}_size"] = sum(scenario.army_sizes[side] for side in sides) if scenario.army_sizes else kinds.total()
        row[f"{name}_agent"] = ", ".join(agents)
    row |= {"seed": entry.seed, "fights": summary.fights}
    figures = {"win": ours.win, "draw": summary.draw, "any_dead": ours.any_dead, "wiped_out": ours.wiped_out}
    for name, estimate in (figures | {"rounds": summary.rounds}).items():
        row |= estimate_columns(name, estimate)
    return row


def estimate_columns(name: str, estimate: Estimate) -> dict[str, float]:
    return {name: estimate.mean, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
