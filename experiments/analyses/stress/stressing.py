"""`stress`: what would turn this fight."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ....scenarios import InputError, Scenario, load
from ....scenarios.errors import located
from ....sim.language.names import words
from ....sim.language.translation import figure, tr
from ...notebook import card
from ...running.batches import chosen_seed
from ...running.entries import estimate_columns
from ...running.progress import OnProgress, per_call, tracked
from ...running.results import ScenarioLike, simulate
from ...running.trials import Meter, fresh_seed, is_slow, searched_fights, trials, usual_fights
from ...statistics.summary import Summary
from ...statistics.verdict import chance, points
from ..sweep.sweeping import text_of
from .racing import Change, effect_of, race, size_of
from .sensitivity import Effect, findings, in_words
from .variants import variants_of

if TYPE_CHECKING:
    import polars as pl

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 10_000, 20
KINDS = ("play", "start", "fighter", "stat", "ability", "ruling", "manoeuvre")

_FRENCH = {
    "jeu": "play",
    "départ": "start",
    "combattant": "fighter",
    "caractéristique": "stat",
    "capacité": "ability",
    "arbitrage": "ruling",
    "manœuvre": "manoeuvre",
}
_SEARCHED = 250  # times fewer fights, for a change that brings in `search`
_LEAST_SEARCHED = 50  # in a hundred of those. A longer fight would get too few to tell anything, and take minutes
_ESTIMATES = ("win", "win_change", "death_change")


@dataclass(frozen=True)
class Stress:
    result: Summary  # of the fight as it is written
    findings: list[str]
    hangs_on: dict[str, list[str]]  # what the findings name, under ruling, fighter, manoeuvre or play
    effects: list[Effect]  # by how much they are sure to move the win chance or the risk of a death
    skipped: dict[str, str]  # changes that were not tried, with the reason
    scenario: Scenario | None = field(default=None, compare=False)

    @cached_property
    def table(self) -> "pl.DataFrame":
        """A row for each effect. `path` and `value` are those of a change that sets one value."""
        import polars as pl

        rows = []
        for effect in self.effects:
            row = {key: getattr(effect, key) or None for key in ("kind", "text", "subject", "step", "fights")}
            if len(effect.changes) == 1:
                ((path, value),) = effect.changes.items()
                row |= {"path": path, "value": text_of(value)}
            for name in _ESTIMATES:
                row |= estimate_columns(name, getattr(effect, name))
            rows.append(row)
        schema = dict.fromkeys(("kind", "text", "subject", "path", "value"), pl.String)
        schema |= dict.fromkeys(("step", "fights"), pl.Int64)
        schema |= {f"{name}{end}": pl.Float64 for name in _ESTIMATES for end in ("", "_low", "_high")}
        return pl.DataFrame(rows, schema)

    def headers(self) -> tuple[str, ...]:
        armies = self.scenario and self.scenario.mode.whole_armies
        risk = tr("Rout, in points") if armies else tr("A death, in points")
        return tr("Change", "variant"), tr("Wins"), tr("Wins, in points"), risk, tr("Fights")

    def as_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(replace(self, scenario=None)).items() if key != "scenario"}

    def __repr__(self) -> str:
        return f"<Stress of {len(self.effects)} changes to {self.result.scenario!r}, seed {self.result.seed}>"

    def _repr_html_(self) -> str:
        rows = map(in_a_row, self.effects)
        return card(tr("What would turn this fight"), self.findings, self.headers(), rows, len(self.effects))


def in_a_row(effect: Effect) -> tuple[str, ...]:
    return (
        effect.text,
        chance(effect.win),
        points(effect.win_change),
        points(effect.death_change),
        figure(effect.fights),
    )


@per_call
def stress(
    scenario: ScenarioLike,
    fights: int | None = None,
    seed: int | None = None,
    *,
    only: str | Iterable[str] = (),
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Stress:
    """`fights` is for the scenario and for the largest effects. With `only` some kinds of change, it is for each."""
    base, seed, kinds = load(scenario), chosen_seed(seed), _kinds(only)
    fights = usual_fights([base], fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS)
    quick, slow, skipped = [], [], {}
    for variant in (variant for variant in variants_of(base) if not kinds or variant.kind in kinds):
        try:
            changed = variant.applied_to(base)
            (slow if is_slow(changed) and not is_slow(base) else quick).append((variant, changed))
        except InputError as error:
            skipped[variant.text] = error.mistakes[0]
    if slow and not kinds and searched_fights(base, 100) < _LEAST_SEARCHED:
        reason = tr("this fight is too long for it to play many. --only play tries it all the same.")
        slow, skipped = [], {variant.text: reason for variant, _ in slow} | skipped
    with tracked(progress, None, tr("fights")) as meter:
        sizes = [fights] * len(quick) if kinds else race(base, quick, fresh_seed(seed), fights, jobs, meter.update)
        sizes += [searched_fights(base, fights // _SEARCHED) for _ in slow]
        meter.expect(fights + sum(sizes))
        effects = _effects(base, changes := [*quick, *slow], sizes, seed, jobs, meter.update)
    measured = [(variant, effect) for (variant, _), effect in zip(changes, effects, strict=True)]
    measured.sort(key=lambda pair: size_of(pair[1]), reverse=True)
    result = simulate(base, fights, seed, jobs=jobs, rows=False).summary
    found = findings(result.sides[result.players].win.mean, measured)
    hangs_on = {finding.kind: [other.subject for other in found if other.kind == finding.kind] for finding in found}
    sentences = [finding.text for finding in found] if kinds else in_words(found)
    return Stress(result, sentences, hangs_on, [effect for _, effect in measured], skipped, base)


def _kinds(only: str | Iterable[str]) -> set[str]:
    known, given = words("kind", KINDS, _FRENCH), [only] if isinstance(only, str) else only
    try:
        return {known.name(name.strip()) for names in given for name in str(names).split(",")}
    except ValueError as error:
        raise InputError(located("--only", str(error))) from None


def _effects(
    base: Scenario, changes: Sequence[Change], sizes: Sequence[int], seed: int, jobs: int | None, meter: Meter
) -> list[Effect]:
    (before,), effects = trials([base], seed, range(max(sizes, default=1)), jobs, meter), {}
    for size in set(sizes):
        indexes = [index for index, own in enumerate(sizes) if own == size]
        played = trials([changes[index][1] for index in indexes], seed, range(size), jobs, meter)
        effects |= {i: effect_of(changes[i][0], after, before) for i, after in zip(indexes, played, strict=True)}
    return [effects[index] for index in range(len(changes))]
