"""`balance`: values that give a fight the difficulty asked for."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..scenarios import Scenario, load
from ..sim import catalogue
from ..sim.language import figure, tr
from .batches import MOST_FIGHTS, chosen_seed, whole
from .grids import Axes, axes_of, cell_of
from .progress import bar
from .proposals import proposals
from .racing import FIRST_FIGHTS, Race, Runner
from .results import ScenarioLike, simulate
from .statistics import Estimate
from .summary import ArmySummary, Summary
from .targets import Target, targets_of
from .trials import fresh_seed, usual_fights

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 32_000, 100

_WHOLE_GRID = 200  # cells; a larger grid is sampled, and then searched around its best cells
_CLIMBS = 6


@dataclass(frozen=True)
class Answer:
    values: Mapping[str, Any]
    met: bool
    result: Summary  # on fresh dice
    reached: dict[str, Estimate]  # the measure of each target
    scenario: Scenario = field(repr=False)

    def as_dict(self) -> dict[str, Any]:
        reached = {name: estimate.as_dict() for name, estimate in self.reached.items()}
        return {"values": dict(self.values), "met": self.met, "reached": reached, "result": self.result.as_dict()}


@dataclass(frozen=True)
class Tried:
    values: Mapping[str, Any]
    fights: int
    measures: dict[str, Estimate]


@dataclass(frozen=True)
class Balance:
    targets: Sequence[Target]
    seed: int
    before: Answer
    best: Answer
    others: list[Answer]  # when rixe chose what to change, other ways
    tried: list[Tried]
    axes: Axes

    def as_dict(self) -> dict[str, Any]:
        return {
            "targets": [vars(target) for target in self.targets],
            "seed": self.seed,
            "met": self.best.met,
            "best": self.best.as_dict(),
            "others": [answer.as_dict() for answer in self.others],
            "before": self.before.as_dict(),
            "tried": [
                {"values": dict(t.values), "fights": t.fights} | {k: e.as_dict() for k, e in t.measures.items()}
                for t in self.tried
            ],
        }


def balance(
    scenario: ScenarioLike,
    targets: Sequence[str] | str,
    vary: Mapping[str, Any] | None = None,
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    progress: bool = False,
) -> Balance:
    """`vary` maps paths to their values; without it, small changes to the opposition are proposed.

    `fights` is the most that one variant plays, and the number on which the answer is confirmed.
    """
    base, seed, axes = load(scenario), chosen_seed(seed), axes_of(vary or {})
    aims = targets_of([targets] if isinstance(targets, str) else targets)
    fights = whole("fights", usual_fights(base, fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS), 1, MOST_FIGHTS)
    with bar(None, tr("fights"), progress) as meter:
        race = Race(aims, seed, fights if axes else max(1, fights // 8), jobs, meter.update)
        as_written = Runner({}, base)
        race.bring_to([as_written], 4 * FIRST_FIGHTS)
        winners, runners = _over_grid(race, as_written, axes, seed) if axes else proposals(race, as_written)

    def confirmed(runner: Runner, count: int) -> Answer:
        result = simulate(runner.scenario, count, fresh_seed(seed), jobs=jobs, rows=False).summary
        reached = {aim.measure: measured(result, aim.measure) for aim in aims}
        return Answer(
            runner.values, all(aim.is_met(reached[aim.measure].mean) for aim in aims), result, reached, runner.scenario
        )

    answers = [confirmed(runner, fights if axes else max(1, fights // 2)) for runner in winners]
    best, *others = sorted(answers, key=lambda answer: not answer.met)
    tried = [
        Tried(r.values, r.fights, {name: r.trial.estimate(name) for name in ("win", "death", "wipe", "rounds")})
        for r in runners
        if r.trial
    ]
    return Balance(aims, seed, confirmed(as_written, max(1, fights // 4)), best, others, tried, axes)


def measured(result: Summary, measure: str) -> Estimate:
    side = result.sides[result.players]
    whole_army = isinstance(side, ArmySummary) and catalogue.system(result.system).modes[result.mode].whole_armies
    death = side.routed if isinstance(side, ArmySummary) and whole_army else side.any_dead
    return {"win": side.win, "death": death, "wipe": side.wiped_out, "rounds": result.rounds}[measure]


def _over_grid(race: Race, as_written: Runner, axes: Axes, seed: int) -> tuple[list[Runner], list[Runner]]:
    shape = [len(values) for values in axes.values()]
    runners: dict[tuple[int, ...], Runner] = {}

    def enter(cells: Any) -> list[Runner]:
        fresh = [cell for cell in dict.fromkeys(cells) if cell not in runners]
        for cell in fresh:
            values = {path: axis[position] for (path, axis), position in zip(axes.items(), cell, strict=True)}
            runners[cell] = Runner(values, cell_of(as_written.scenario, values))
        race.bring_to([runners[cell] for cell in fresh], FIRST_FIGHTS)
        for cell in fresh:
            runners[cell].upheaval = abs(_win(runners[cell]) - _win(as_written))
        return [runners[cell] for cell in fresh]

    if math.prod(shape) <= _WHOLE_GRID:
        enter(itertools.product(*map(range, shape)))
    else:
        rng, count = np.random.default_rng(seed), _WHOLE_GRID // 2
        spread = [rng.permutation(np.linspace(0, size - 1, count).round().astype(int)).tolist() for size in shape]
        enter(zip(*spread, strict=True))
        for climb in range(_CLIMBS):
            race.bring_to(sorted(runners.values(), key=race.rank)[:8], 8 * FIRST_FIGHTS)
            leaders = sorted(runners, key=lambda cell: (-runners[cell].fights, race.rank(runners[cell])))[:3]
            enter(near for cell in leaders for near in _around(cell, shape, 8 << climb))
    return [race.winner(list(runners.values()))], [runners[cell] for cell in sorted(runners)]


def _win(runner: Runner) -> float:
    return float(runner.trial.win.mean()) if runner.trial else 0.0


def _around(cell: tuple[int, ...], shape: Sequence[int], fraction: int) -> Iterator[tuple[int, ...]]:
    """Its neighbours along each axis: the next ones, and those a fraction of the axis away."""
    for axis, size in enumerate(shape):
        for step in {1, -1, size // fraction, -(size // fraction)}:
            if 0 <= cell[axis] + step < size:
                yield (*cell[:axis], cell[axis] + step, *cell[axis + 1 :])


def change_in_words(values: Mapping[str, Any]) -> str:
    shown = (f"{path} = {figure(value, 'g') if isinstance(value, float) else value}" for path, value in values.items())
    return ", ".join(shown) or tr("the scenario as it is")


def conclusion(found: Balance) -> str:
    best = found.best
    if best.met:
        return (
            tr("Use {change}.", change=change_in_words(best.values))
            if best.values
            else tr("The scenario is on target as it is.")
        )
    misses = (
        f"{aim.name} {aim.shown(value)}"
        for aim in found.targets
        if not aim.is_met(value := best.reached[aim.measure].mean)
    )
    template = "The target cannot be met by what was tried. The closest is {change}: {misses}."
    return tr(template, change=change_in_words(best.values), misses=", ".join(misses))
