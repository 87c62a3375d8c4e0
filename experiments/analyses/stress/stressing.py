"""`stress`: what would turn this fight.

Every change is screened on shared dice. The largest effects are then measured again on fresh dice, since the top of a
list of hundreds is partly luck.
"""

import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ....scenarios import InputError, Scenario, load
from ....sim.language.translation import tr
from ...running.batches import chosen_seed
from ...running.progress import OnProgress, per_call, tracked
from ...running.results import ScenarioLike, simulate
from ...running.trials import Meter, Trial, fresh_seed, is_slow, searched_fights, trials, usual_fights
from ...statistics.intervals import Estimate, paired
from ...statistics.summary import Summary
from .sensitivity import Effect, findings, in_words, may_be_named
from .variants import Variant, variants_of

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 10_000, 20
RETRIED = 30

_SCREENED = 8  # times fewer fights
_SEARCHED = 250  # times fewer, for a change that brings in `search`


@dataclass(frozen=True)
class Stress:
    result: Summary  # of the fight as it is written
    findings: list[str]
    hangs_on: dict[str, list[str]]  # what the findings name, under ruling, fighter, manoeuvre or play
    effects: list[Effect]  # by how much they are sure to move the win chance or the risk of a death
    skipped: dict[str, str]  # changes that the scenario does not allow, with the reason

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def assured(change: Estimate) -> float:
    """The least that a change amounts to."""
    return max(0.0, change.low, -change.high)


def _size(effect: Effect) -> tuple[float, float]:
    return max(assured(effect.win_change), assured(effect.death_change) / 2), abs(effect.win_change.mean)


@per_call
def stress(
    scenario: ScenarioLike,
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Stress:
    """`fights` is for the scenario and for the largest effects. The rest get an eighth of that."""
    base, seed = load(scenario), chosen_seed(seed)
    fights = usual_fights([base], fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS)
    quick, slow, skipped = [], [], {}
    for variant in variants_of(base):
        try:
            changed = variant.applied_to(base)
            (slow if is_slow(changed) and not is_slow(base) else quick).append((variant, changed))
        except InputError as error:
            skipped[variant.text] = error.mistakes[0]
    few, fewer = max(1, fights // _SCREENED), searched_fights(base, fights // _SEARCHED)
    with tracked(progress, len(quick) * few + (RETRIED + 1) * fights, tr("fights")) as meter:
        effects = _effects(base, quick, fresh_seed(seed), few, jobs, meter.update)
        largest = sorted(range(len(quick)), key=lambda index: _size(effects[index]), reverse=True)[:RETRIED]
        largest = [index for index in largest if effects[index].win_change.mean or effects[index].death_change.mean]
        largest += [i for i, effect in enumerate(effects) if i not in largest and may_be_named(quick[i][0], effect)]
        meter.expect((len(largest) + 1) * fights)
        again = _effects(base, [quick[index] for index in largest], seed, fights, jobs, meter.update)
        for index, effect in zip(largest, again, strict=True):
            effects[index] = effect
        effects += _effects(base, slow, seed, fewer, jobs, lambda count: None)
    measured = [(variant, effect) for (variant, _), effect in zip([*quick, *slow], effects, strict=True)]
    measured.sort(key=lambda pair: _size(pair[1]), reverse=True)
    result = simulate(base, fights, seed, jobs=jobs, rows=False).summary
    found = findings(result.sides[result.players].win.mean, measured)
    hangs_on = {finding.kind: [other.subject for other in found if other.kind == finding.kind] for finding in found}
    return Stress(result, in_words(found), hangs_on, [effect for _, effect in measured], skipped)


def _effects(
    base: Scenario, variants: Sequence[tuple[Variant, Scenario]], seed: int, fights: int, jobs: int | None, meter: Meter
) -> list[Effect]:
    before, *results = trials([base, *(changed for _, changed in variants)], seed, range(fights), jobs, meter)
    return [_effect(variant, after, before) for (variant, _), after in zip(variants, results, strict=True)]


def _effect(variant: Variant, after: Trial, before: Trial) -> Effect:
    facts = (variant.kind, variant.text, variant.subject, variant.changes, variant.agents, len(after))
    return Effect(*facts, after.estimate("win"), paired(after.win, before.win), paired(after.death, before.death))
