"""What a verdict hangs on, in plain words."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ....sim.language.translation import tr
from ...statistics.verdict import percent
from .variants import WhatIf

if TYPE_CHECKING:
    from .stressing import Effect

HINGE = 0.10  # a change of the win chance on which a verdict is said to hang

_STANDS_OUT = 2  # times the effect of any comrade, in log-odds
_MOST_NAMED = 3  # of one kind

Measured = Sequence[tuple[WhatIf, "Effect"]]


class Hinge(NamedTuple):
    kind: str  # ruling, fighter, manoeuvre or play
    subject: str
    text: str


def may_be_named(what_if: WhatIf, effect: "Effect") -> bool:
    """Whether a finding could rest on this effect, once it is known better."""
    return what_if.absence or (bool(what_if.subject) and max(-effect.win_change.low, effect.win_change.high) >= HINGE)


def hinges(before: float, measured: Measured) -> list[Hinge]:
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
                "{hinge} ({change}): wins go from {before} to {after}.", hinge=opening, change=effect.text, **chances
            )
            found.append(Hinge(kind, subject, text))
    return found


def in_words(found: Sequence[Hinge]) -> list[str]:
    steady = tr("No ruling, single fighter or unbalanced manoeuvre is seen to decide it.")
    return [steady] * all(hinge.kind == "play" for hinge in found) + [hinge.text for hinge in found]


def _decisive(kind: str, measured: Measured) -> Iterator["Effect"]:
    for what_if, effect in measured:
        change = effect.win_change
        if what_if.kind != kind or not what_if.subject or abs(change.mean) < HINGE or not change.beyond_noise:
            continue
        if what_if.expected * change.mean >= 0 and (not what_if.absence or _stands_out(what_if, effect, measured)):
            yield effect


def _stands_out(absence: WhatIf, effect: "Effect", measured: Measured) -> bool:
    """Losing anyone hurts a small side. The fight hangs on one fighter only if its comrades matter far less."""
    comrades = (e for w, e in measured if w.absence and w.expected == absence.expected and w is not absence)
    return all(_shift(effect) >= _STANDS_OUT * _shift(other) for other in comrades)


def _shift(effect: "Effect") -> float:
    """In log-odds, which still tell 5% from 1%."""

    def log_odds(chance: float) -> float:
        wins = min(1.0, max(0.0, chance)) * effect.fights
        return math.log((wins + 0.5) / (effect.fights - wins + 0.5))

    return abs(log_odds(effect.win.mean) - log_odds(effect.win.mean - effect.win_change.mean))
