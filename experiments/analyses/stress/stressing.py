"""`stress`: what would turn this fight.

Every change is screened on shared dice. The largest effects are then measured again on fresh dice, since the top of a
list of hundreds is partly luck.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ....scenarios import InputError, Scenario, load
from ....sim.language.translation import tr
from ...running.batches import MOST_FIGHTS, chosen_seed, whole
from ...running.progress import bar
from ...running.results import ScenarioLike, simulate
from ...running.trials import Meter, Trial, fresh_seed, is_slow, searched_fights, trials, usual_fights
from ...statistics.intervals import Estimate, paired
from ...statistics.summary import Summary
from .sensitivity import hinges, in_words, may_be_named
from .variants import WhatIf, what_ifs

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 10_000, 20
RETRIED = 30

_SCREENED = 8  # times fewer fights
_SEARCHED = 250  # times fewer, for a change that brings in `search`


@dataclass(frozen=True)
class Effect:
    kind: str
    text: str
    subject: str
    changes: Mapping[str, Any]
    agents: Mapping[str, Any]
    fights: int
    win: Estimate  # the players'
    win_change: Estimate
    death_change: Estimate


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


def stress(
    scenario: ScenarioLike,
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    progress: bool = False,
) -> Stress:
    """`fights` is for the scenario and for the largest effects. The rest get an eighth of that."""
    base, seed = load(scenario), chosen_seed(seed)
    fights = whole("fights", usual_fights(base, fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS), 1, MOST_FIGHTS)
    quick, slow, skipped = [], [], {}
    for what_if in what_ifs(base):
        try:
            variant = what_if.applied_to(base)
            (slow if is_slow(variant) and not is_slow(base) else quick).append((what_if, variant))
        except InputError as error:
            skipped[what_if.text] = error.mistakes[0]
    few, fewer = max(1, fights // _SCREENED), searched_fights(base, fights // _SEARCHED)
    with bar(len(quick) * few + (RETRIED + 1) * fights, tr("fights"), progress) as meter:
        effects = _effects(base, quick, fresh_seed(seed), few, jobs, meter.update)
        largest = sorted(range(len(quick)), key=lambda index: _size(effects[index]), reverse=True)[:RETRIED]
        largest = [index for index in largest if effects[index].win_change.mean or effects[index].death_change.mean]
        largest += [i for i, effect in enumerate(effects) if i not in largest and may_be_named(quick[i][0], effect)]
        meter.total = meter.n + (len(largest) + 1) * fights
        again = _effects(base, [quick[index] for index in largest], seed, fights, jobs, meter.update)
        for index, effect in zip(largest, again, strict=True):
            effects[index] = effect
        effects += _effects(base, slow, seed, fewer, jobs, lambda count: None)
    measured = [(what_if, effect) for (what_if, _), effect in zip([*quick, *slow], effects, strict=True)]
    measured.sort(key=lambda pair: _size(pair[1]), reverse=True)
    result = simulate(base, fights, seed, jobs=jobs, rows=False).summary
    found = hinges(result.sides[result.players].win.mean, measured)
    hangs_on = {hinge.kind: [other.subject for other in found if other.kind == hinge.kind] for hinge in found}
    return Stress(result, in_words(found), hangs_on, [effect for _, effect in measured], skipped)


def _effects(
    base: Scenario, variants: Sequence[tuple[WhatIf, Scenario]], seed: int, fights: int, jobs: int | None, meter: Meter
) -> list[Effect]:
    before, *results = trials([base, *(variant for _, variant in variants)], seed, range(fights), jobs, meter)
    return [_effect(what_if, after, before) for (what_if, _), after in zip(variants, results, strict=True)]


def _effect(what_if: WhatIf, after: Trial, before: Trial) -> Effect:
    facts = (what_if.kind, what_if.text, what_if.subject, what_if.changes, what_if.agents, len(after))
    return Effect(*facts, after.estimate("win"), paired(after.win, before.win), paired(after.death, before.death))
