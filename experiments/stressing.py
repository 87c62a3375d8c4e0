"""`stress`: what would turn this fight.

Every change is screened on shared dice. The largest effects are then measured again on fresh dice, since the top of a
list of hundreds is partly luck.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..scenarios import InputError, Scenario, load
from ..sim.language import tr
from .batches import MOST_FIGHTS, chosen_seed, whole
from .progress import bar
from .results import ScenarioLike, simulate
from .statistics import Estimate, paired
from .summary import Summary
from .trials import Meter, Trial, fresh_seed, is_slow, trials, usual_fights
from .verdict import percent
from .what_ifs import WhatIf, what_ifs

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 10_000, 20
RETRIED = 30
HINGE = 0.10  # a change of the win chance on which a verdict is said to hang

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
    few, fewer = max(1, fights // _SCREENED), max(1, fights // _SEARCHED)
    with bar(len(quick) * few + (RETRIED + 1) * fights, tr("fights"), progress) as meter:
        effects = _effects(base, quick, fresh_seed(seed), few, jobs, meter.update)
        largest = sorted(range(len(quick)), key=lambda index: _size(effects[index]), reverse=True)[:RETRIED]
        largest = [index for index in largest if effects[index].win_change.mean or effects[index].death_change.mean]
        again = _effects(base, [quick[index] for index in largest], seed, fights, jobs, meter.update)
        for index, effect in zip(largest, again, strict=True):
            effects[index] = effect
        effects += _effects(base, slow, seed, fewer, jobs, lambda count: None)
    effects.sort(key=_size, reverse=True)
    result = simulate(base, fights, seed, jobs=jobs, rows=False).summary
    return Stress(result, list(_findings(result, effects)), effects, skipped)


def _effects(
    base: Scenario, variants: Sequence[tuple[WhatIf, Scenario]], seed: int, fights: int, jobs: int | None, meter: Meter
) -> list[Effect]:
    before, *results = trials([base, *(variant for _, variant in variants)], seed, range(fights), jobs, meter)
    return [_effect(what_if, after, before) for (what_if, _), after in zip(variants, results, strict=True)]


def _effect(what_if: WhatIf, after: Trial, before: Trial) -> Effect:
    facts = (what_if.kind, what_if.text, what_if.subject, what_if.changes, what_if.agents, len(after))
    return Effect(*facts, after.estimate("win"), paired(after.win, before.win), paired(after.death, before.death))


_HINGES = {
    "ruling": "The verdict hangs on a ruling",
    "fighter": "The verdict hangs on a single fighter",
    "manoeuvre": "The verdict hangs on an unbalanced manoeuvre",
    "play": "The verdict hangs on how it is played",
}


def _findings(result: Summary, effects: Sequence[Effect]) -> Iterator[str]:
    before, steady = result.sides[result.players].win.mean, True
    for kind, hinge in _HINGES.items():
        about = [
            e
            for e in effects
            if e.kind == kind and (e.subject or (kind == "play" and "random" not in e.agents.values()))
        ]
        large = [e for e in about if abs(e.win_change.mean) >= HINGE and e.win_change.beyond_noise]
        for effect in _one_a_subject(large)[: 1 if kind == "fighter" else 3]:
            steady = False
            chances = {"before": percent(before, 0), "after": percent(effect.win.mean, 0)}
            yield tr(
                "{hinge} ({change}): wins go from {before} to {after}.", hinge=tr(hinge), change=effect.text, **chances
            )
    if steady:
        yield tr(
            "The verdict is steady: no ruling, single fighter or unbalanced manoeuvre is seen to move it by 10 points."
        )


def _one_a_subject(effects: Sequence[Effect]) -> list[Effect]:
    first: dict[str, Effect] = {}
    for effect in effects:
        first.setdefault(effect.subject, effect)
    return list(first.values())
