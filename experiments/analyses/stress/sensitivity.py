"""What a verdict hangs on, in plain words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ....sim.language.translation import tr
from ...statistics.intervals import Estimate
from ...statistics.verdict import percent
from .variants import Variant

DECISIVE = 0.10  # a change of the win chance on which a verdict is said to hang

_STANDS_OUT = 2  # times the effect of any comrade, in log-odds
_MOST_NAMED = 3  # of one kind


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
    step: int = 0  # what a stat or a skill has gained


Measured = Sequence[tuple[Variant, Effect]]


class Finding(NamedTuple):
    kind: str  # ruling, fighter, manoeuvre or play
    subject: str
    text: str


def may_be_named(variant: Variant, effect: Effect) -> bool:
    """Whether a finding could rest on this effect, once it is known better."""
    return variant.absence or (
        bool(variant.subject) and max(-effect.win_change.low, effect.win_change.high) >= DECISIVE
    )


def findings(before: float, measured: Measured) -> list[Finding]:
    """`before` is the players' win chance as the fight is written. The largest effects come first."""
    openings = {
        "ruling": tr("The verdict hangs on a ruling"),
        "fighter": tr("The verdict hangs on a single fighter"),
        "manoeuvre": tr("The verdict hangs on an unbalanced manoeuvre"),
        "play": tr("The verdict hangs on how it is played"),
    }
    found = []
    for kind, opening in openings.items():
        first: dict[str, Effect] = {}
        for effect in _decisive(kind, measured):
            first.setdefault(effect.subject, effect)
        for subject, effect in list(first.items())[:_MOST_NAMED]:
            chances = {"before": percent(before, 0), "after": percent(effect.win.mean, 0)}
            text = tr(
                "{finding} ({change}): wins go from {before} to {after}.",
                finding=opening,
                change=effect.text,
                **chances,
            )
            found.append(Finding(kind, subject, text))
    return found


def in_words(found: Sequence[Finding]) -> list[str]:
    steady = tr("No ruling, single fighter or unbalanced manoeuvre is seen to decide it.")
    return [steady] * all(finding.kind == "play" for finding in found) + [finding.text for finding in found]


def _decisive(kind: str, measured: Measured) -> Iterator[Effect]:
    for variant, effect in measured:
        change = effect.win_change
        if variant.kind != kind or not variant.subject or abs(change.mean) < DECISIVE or not change.beyond_noise:
            continue
        if variant.expected * change.mean >= 0 and (not variant.absence or _stands_out(variant, effect, measured)):
            yield effect


def _stands_out(absence: Variant, effect: Effect, measured: Measured) -> bool:
    """Losing anyone hurts a small side. The fight hangs on one fighter only if its comrades matter far less."""
    comrades = (e for v, e in measured if v.absence and v.expected == absence.expected and v is not absence)
    return all(_shift(effect) >= _STANDS_OUT * _shift(other) for other in comrades)


def _shift(effect: Effect) -> float:
    """In log-odds, which still tell 5% from 1%."""

    def log_odds(chance: float) -> float:
        wins = min(1.0, max(0.0, chance)) * effect.fights
        return math.log((wins + 0.5) / (effect.fights - wins + 0.5))

    return abs(log_odds(effect.win.mean) - log_odds(effect.win.mean - effect.win_change.mean))
