"""`balance`: values that give a fight the difficulty asked for."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ....agents.registry import agents_of
from ....scenarios import InputError, Scenario, load
from ....sim.interface import catalogue
from ....sim.language.translation import tr
from ...notebook import card
from ...running.batches import chosen_seed
from ...running.progress import OnProgress, per_call, tracked
from ...running.results import ScenarioLike, simulate
from ...running.trials import fresh_seed, usual_fights
from ...statistics.intervals import Estimate
from ...statistics.summary import ArmySummary, Summary
from ...statistics.verdict import how_often, percent, verdict, with_interval
from ..sweep.grids import Axes, axes_of, new_warnings, probes
from .grid_search import over_grid
from .levers import level_of, levers_of
from .measures import MEASURES, samples
from .proposals import proposals
from .racing import FIRST_FIGHTS, Candidate, Race
from .targets import Target, preferred, targets_of
from .wording import change_in_words as change_in_words

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 32_000, 100
HIGH_RISK = 0.1  # of a death; from there on, an answer says so

_COST_FIGHTS = 4000


@dataclass(frozen=True)
class Answer:
    values: Mapping[str, Any]
    met: bool
    result: Summary  # on fresh dice
    reached: dict[str, Estimate]  # the measure of each target
    scenario: Scenario = field(repr=False)
    words: tuple[str, ...] = ()  # a phrase for each change
    caution: str = ""  # a sentence, when the risk of a death is high

    @property
    def text(self) -> str:
        return tr("; ").join(self.words) or tr("the scenario as it is")

    def as_dict(self) -> dict[str, Any]:
        reached = {name: estimate.as_dict() for name, estimate in self.reached.items()}
        said = {"words": list(self.words), "values": dict(self.values), "met": self.met, "caution": self.caution}
        return said | {"reached": reached, "result": self.result.as_dict()}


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
    kept: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Balance of {len(self.tried):,} variants, seed {self.seed}, met={self.best.met}: {self.best.text}>"

    def _repr_html_(self) -> str:
        answers = [self.best, *self.others, *([self.before] if self.best.values else [])]
        rows = [
            (one.text, *(with_interval(measured(one.result, name)) for name in ("win", "death"))) for one in answers
        ]
        headers = (tr("Change", "variant"), tr("Wins"), tr("A death"))
        return card(conclusion(self), remarks(self), headers, rows, len(rows))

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
    keep: Sequence[str] | str = (),
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Balance:
    """`vary` maps paths to their values. Without it, changes to the opposition are proposed, except to what `keep`
    names: kinds of lever, or foes.

    `fights` is the most that one variant plays, and the number on which the answer is confirmed.
    """
    base, seed, axes = load(scenario), chosen_seed(seed), axes_of(vary or {})
    texts, keep = [targets] if isinstance(targets, str) else targets, [keep] if isinstance(keep, str) else keep
    aims = targets_of(texts)
    if base.mode.contest and any(aim.measure == "cost" for aim in aims):
        raise InputError(tr("a chase or a debate has no cost in hit points. Aim at a win chance, as in --target hard."))
    if axes and keep:
        raise InputError(tr("with --vary, nothing else changes. Leave out --keep."))
    checked = [base, *probes(base, axes)]
    fights = usual_fights(checked, fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS)
    warnings, levers = new_warnings(base, checked, axes), [] if axes else levers_of(base, keep)
    with tracked(progress, None, tr("fights")) as meter:
        race = Race(aims, seed, fights if axes else max(1, fights // 8), jobs, meter.update)
        as_written = Candidate({}, base)
        race.play_up_to([as_written], 4 * FIRST_FIGHTS)
        if axes:
            winners, candidates = over_grid(race, as_written, axes, seed)
        else:
            winners, candidates = proposals(race, as_written, levers, preferred(texts, base))

    def answer(candidate: Candidate, count: int) -> Answer:
        return confirmed(candidate.scenario, aims, max(1, count), seed, jobs, candidate.values, candidate.words(base))

    answers = [answer(each, fights if axes else fights // (8 if rank else 2)) for rank, each in enumerate(winners)]
    best, *others = sorted(answers, key=lambda answer: not answer.met)
    tried = [Tried(c.values, c.fights, {name: c.estimate(name) for name in MEASURES}) for c in candidates]
    others = [other for other in others if other.values]
    return Balance(
        aims, seed, answer(as_written, fights // (4 if axes else 8)), best, others, tried, axes, warnings, tuple(keep)
    )


def confirmed(
    scenario: Scenario,
    aims: Sequence[Target],
    fights: int,
    seed: int,
    jobs: int | None,
    values: Mapping[str, Any],
    words: Sequence[str],
) -> Answer:
    """Measured on dice other than those of `seed`, which chose it."""
    result = simulate(scenario, fights, fresh_seed(seed), jobs=jobs, rows=False).summary
    reached = {aim.measure: measured(result, aim.measure) for aim in aims if aim.measure != "cost"}
    if any(aim.measure == "cost" for aim in aims):
        (sample,) = samples([scenario], result.seed, range(min(fights, _COST_FIGHTS)), jobs, lambda count: None)
        reached["cost"] = sample.estimate("cost")
    met = all(aim.is_met(reached[aim.measure].mean) for aim in aims)
    return Answer(values, met, result, reached, scenario, tuple(words), _caution(scenario, result))


def _caution(scenario: Scenario, result: Summary) -> str:
    death = measured(result, "death")
    if scenario.mode.contest or scenario.mode.whole_armies or death.mean < HIGH_RISK:
        return ""
    return tr("Beware: one of the players ends dead or dying {often}.", often=how_often(death))


def measured(result: Summary, measure: str) -> Estimate:
    side = result.sides[result.players]
    whole_army = isinstance(side, ArmySummary) and catalogue.system(result.system).modes[result.mode].whole_armies
    death = side.routed if isinstance(side, ArmySummary) and whole_army else side.any_dead
    return {"win": side.win, "death": death, "wipe": side.wiped_out, "rounds": result.rounds}[measure]


def conclusion(found: Balance) -> str:
    best = found.best
    if best.met and not best.words:
        return tr("The scenario is on target as it is.")
    if best.met:
        return tr(
            "Make these changes: {change}." if best.words[1:] else "Make this change: {change}.", change=best.text
        )
    template = "The target cannot be met by what was tried. The closest is {change}: {misses}."
    return tr(template, change=tr('"{change}"', change=best.text), misses=misses(found.targets, best))


def misses(targets: Sequence[Target], answer: Answer) -> str:
    values = [(aim, answer.reached[aim.measure].mean) for aim in targets]
    return ", ".join(f"{aim.name} {aim.shown(value)}" for aim, value in values if not aim.is_met(value))


def remarks(found: Balance) -> list[str]:
    """What must be read with the conclusion: a high risk of a death, and whose play was left alone."""
    base, lines = found.before.scenario, [found.best.caution] if found.best.caution else []
    if lines and not any(aim.measure == "death" for aim in found.targets):
        lines.append(tr("For a fight that costs them dear and seldom kills, use --difficulty tense."))
    agents = agents_of(base)
    for side in () if found.axes else base.enemy_sides(base.players):
        names = dict.fromkeys(agents[m].name for m in base.members(side) if base.fighters[m].spec.mind != "mindless")
        if names and level_of(base, side) is None:
            template = "{side} played by {agent} throughout: the figures hold only if you play them so."
            lines.append(tr(template, side=base.shown(base.sides[side].name), agent=", ".join(names)))
    return lines


def stakes(targets: Sequence[Target], answer: Answer) -> list[str]:
    """Its verdict. That of `run` knows nothing of the cost, and may call a tense fight easy."""
    lines = verdict(answer.scenario, answer.result)
    if "cost" not in answer.reached:
        return lines
    side, cost = answer.result.sides[answer.result.players], percent(answer.reached["cost"].mean, 0)
    if answer.met and all(aim in targets for aim in targets_of(["tense"])):
        about = {"side": answer.scenario.shown(answer.result.players), "often": how_often(side.win)}
        lines[0] = tr("{difficulty} for {side}: a win {often}.", difficulty=tr("Tense"), **about)
    return [lines[0], tr("They lose {share} of their hit points on average.", share=cost), *lines[1:]]


def next_step(found: Balance) -> list[str]:
    """What to try when the target was missed."""
    missed = [aim for aim in found.targets if not aim.is_met(found.best.reached[aim.measure].mean)]
    if not missed:
        return []
    if not found.axes:
        lines = [tr("No small change to the foes will do. Name larger ones with --vary.")]
        if {"cost", "death"} <= {aim.measure for aim in found.targets}:
            lines.append(
                tr("Where a wound is often a death, try other foes with `rixe encounter`, or protect the party.")
            )
        return lines + [tr("Or leave out --keep.")] * bool(found.kept)

    def within_reach(aim: Target) -> bool:
        means = [tried.measures[aim.measure].mean for tried in found.tried]
        return any(map(aim.is_met, means)) or min(means) <= aim.value <= max(means)

    if not all(map(within_reach, missed)):
        return [tr("Every value falls on the same side of the target. Widen the range, or vary something else.")]
    if len(found.targets) > 1:
        return [tr("No value meets all the targets at once. Loosen one, or add another --vary.")]
    return [tr("The target falls between two steps. Add a finer --vary, such as a skill or max_hp.")]
