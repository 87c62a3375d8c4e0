"""`balance`: values that give a fight the difficulty asked for."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ....scenarios import Scenario, load
from ....sim.interface import catalogue
from ....sim.language.translation import figure, tr
from ...running.batches import chosen_seed
from ...running.progress import OnProgress, per_call, tracked
from ...running.results import ScenarioLike, simulate
from ...running.trials import fresh_seed, usual_fights
from ...statistics.intervals import Estimate
from ...statistics.summary import ArmySummary, Summary
from ..sweep.grids import Axes, axes_of, new_warnings, probes
from .grid_search import over_grid
from .proposals import proposals
from .racing import FIRST_FIGHTS, Candidate, Race
from .targets import Target, targets_of

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 32_000, 100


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
    warnings: list[str] = field(default_factory=list)

    def as_dict(self) -> dict[str, Any]:
        return {
            "targets": [vars(target) for target in self.targets],
            "seed": self.seed,
            "warnings": self.warnings,
            "met": self.best.met,
            "best": self.best.as_dict(),
            "others": [answer.as_dict() for answer in self.others],
            "before": self.before.as_dict(),
            "tried": [
                {"values": dict(t.values), "fights": t.fights} | {k: e.as_dict() for k, e in t.measures.items()}
                for t in self.tried
            ],
        }


@per_call
def balance(
    scenario: ScenarioLike,
    targets: Sequence[str] | str,
    vary: Mapping[str, Any] | None = None,
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Balance:
    """`vary` maps paths to their values; without it, small changes to the opposition are proposed.

    `fights` is the most that one variant plays, and the number on which the answer is confirmed.
    """
    base, seed, axes = load(scenario), chosen_seed(seed), axes_of(vary or {})
    aims = targets_of([targets] if isinstance(targets, str) else targets)
    checked = [base, *probes(base, axes)]
    fights = usual_fights(checked, fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS)
    warnings = new_warnings(base, checked, axes)
    with tracked(progress, None, tr("fights")) as meter:
        race = Race(aims, seed, fights if axes else max(1, fights // 8), jobs, meter.update)
        as_written = Candidate({}, base)
        race.play_up_to([as_written], 4 * FIRST_FIGHTS)
        winners, candidates = over_grid(race, as_written, axes, seed) if axes else proposals(race, as_written)

    def confirmed(candidate: Candidate, count: int) -> Answer:
        result = simulate(candidate.scenario, count, fresh_seed(seed), jobs=jobs, rows=False).summary
        reached = {aim.measure: measured(result, aim.measure) for aim in aims}
        return Answer(
            candidate.values,
            all(aim.is_met(reached[aim.measure].mean) for aim in aims),
            result,
            reached,
            candidate.scenario,
        )

    answers = [confirmed(candidate, fights if axes else max(1, fights // 2)) for candidate in winners]
    best, *others = sorted(answers, key=lambda answer: not answer.met)
    tried = [
        Tried(r.values, r.fights, {name: r.trial.estimate(name) for name in ("win", "death", "wipe", "rounds")})
        for r in candidates
        if r.trial
    ]
    return Balance(aims, seed, confirmed(as_written, max(1, fights // 4)), best, others, tried, axes, warnings)


def measured(result: Summary, measure: str) -> Estimate:
    side = result.sides[result.players]
    whole_army = isinstance(side, ArmySummary) and catalogue.system(result.system).modes[result.mode].whole_armies
    death = side.routed if isinstance(side, ArmySummary) and whole_army else side.any_dead
    return {"win": side.win, "death": death, "wipe": side.wiped_out, "rounds": result.rounds}[measure]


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


def next_step(found: Balance) -> list[str]:
    """What to try when the target was missed."""
    missed = [aim for aim in found.targets if not aim.is_met(found.best.reached[aim.measure].mean)]
    if not missed:
        return []
    if not found.axes:
        return [tr("No small change to the foes will do. Name larger ones with --vary.")]

    def within_reach(aim: Target) -> bool:
        means = [tried.measures[aim.measure].mean for tried in found.tried]
        return any(map(aim.is_met, means)) or min(means) <= aim.value <= max(means)

    if not all(map(within_reach, missed)):
        return [tr("Every value falls on the same side of the target. Widen the range, or vary something else.")]
    if len(found.targets) > 1:
        return [tr("No value meets all the targets at once. Loosen one, or add another --vary.")]
    return [tr("The target falls between two steps. Add a finer --vary, such as a skill or max_hp.")]
