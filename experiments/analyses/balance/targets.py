"""What `balance` aims for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ....scenarios import InputError, Scenario
from ....sim.language.names import fold, words
from ....sim.language.translation import figure, tr
from ...statistics.intervals import Estimate
from ...statistics.verdict import percent

SHARE_TOLERANCE = 0.05  # within which `=` is met
LENGTH_TOLERANCE = 0.1  # as a share of the target

# But for `tense`, each win chance lies inside the band that `verdict.difficulty` calls by that name.
DIFFICULTIES = {
    "trivial": "win>=0.99",
    "easy": "win=0.95",
    "fair": "win=0.82",
    "hard": "win=0.65",
    "deadly": "win=0.4",
    "tense": "cost>=0.33 death<0.1 win>=0.6",
}
# The risk of a death that the verdict allows under each name. It is preferred, and not required.
_DEATHS = {"trivial": 0.02, "easy": 0.1, "fair": 0.25, "hard": 0.25}
_LEVELS = words(
    "difficulty",
    DIFFICULTIES,
    {
        "facile": "easy",
        "équilibré": "fair",
        "medium": "fair",
        "difficile": "hard",
        "mortel": "deadly",
        "tendu": "tense",
    },
)
_ALIASES = {
    "victoire": "win",
    "mort": "death",
    "any_dead": "death",
    "length": "rounds",
    "tours": "rounds",
    "wiped_out": "wipe",
    "tpk": "wipe",
    "rout": "death",
    "coût": "cost",
}
_MEASURES = words("target", ("win", "death", "wipe", "rounds", "cost"), _ALIASES)
_TARGET = re.compile(r"(.+?)\s*(<=|>=|<|>|=)\s*(\d{1,9}(?:[.,]\d{1,9})?|\.\d{1,9})\s*(%?)")
_NAMES = {
    "win": "win chance",
    "death": "risk of a death",
    "wipe": "risk of a wipe-out",
    "rounds": "rounds",
    "cost": "hit points lost",
}


@dataclass(frozen=True)
class Target:
    measure: str  # one of `measures.MEASURES`
    sign: str
    value: float

    @property
    def tolerance(self) -> float:
        return LENGTH_TOLERANCE * max(1.0, self.value) if self.measure == "rounds" else SHARE_TOLERANCE

    def miss(self, value: float) -> float:
        """How far off, in tolerances."""
        gap = value - self.value
        return (abs(gap) if self.sign == "=" else max(0.0, gap if "<" in self.sign else -gap)) / self.tolerance

    def miss_bounds(self, estimate: Estimate, widened: float) -> tuple[float, float]:
        """The least and the most that it may truly miss by."""
        low, high = (estimate.mean + widened * (end - estimate.mean) for end in (estimate.low, estimate.high))
        return self.miss(min(high, max(low, self.value))), max(self.miss(low), self.miss(high))

    def is_met(self, value: float) -> bool:
        return self.miss(value) <= (1 if self.sign == "=" else 0)

    def is_too_hard(self, value: float) -> bool:
        """Whether the value calls for weaker foes."""
        if self.measure == "win":
            return value < self.value and "<" not in self.sign
        return value > self.value and ">" not in self.sign

    def shown(self, value: float) -> str:
        return figure(value, ".1f") if self.measure == "rounds" else percent(value)

    @property
    def name(self) -> str:
        return tr(_NAMES[self.measure])

    def __str__(self) -> str:
        return f"{self.name} {self.sign} {self.shown(self.value)}"


def targets_of(texts: Iterable[str]) -> list[Target]:
    """Each is a measure with its value, such as win=0.8 or death<10%, or the name of a difficulty."""
    targets = []
    for text in texts:
        level = _difficulty(text)
        targets += map(_target, DIFFICULTIES[level].split() if level else [text])
    if not targets:
        raise InputError(tr("say what to aim for, as in --target win=0.8 or --target hard."))
    return targets


def _difficulty(text: str) -> str | None:
    return _LEVELS.find(re.sub(r"^difficulty ?= ?", "", fold(text)))


def preferred(texts: Iterable[str], scenario: Scenario) -> list[Target]:
    """A limit on deaths to keep if it can be, for a difficulty that sets none."""
    if scenario.mode.contest or scenario.mode.whole_armies:
        return []
    return [Target("death", "<", _DEATHS[level]) for text in texts if (level := _difficulty(text)) in _DEATHS]


def _target(text: str) -> Target:
    found = _TARGET.fullmatch(text.strip())
    if not found:
        template = 'write it as win=0.8, "death<0.1" or "rounds<=6" (in quotes, for the shell), or as one of: {names}.'
        raise InputError(f"--target {text}: {tr(template, names=', '.join(map(_LEVELS.shown, DIFFICULTIES)))}")
    if (measure := _MEASURES.find(found[1])) is None:
        raise InputError(f"--target {text}: {_MEASURES.complaint(found[1])}")
    value = float(found[3].replace(",", ".")) / (100 if found[4] else 1)
    if bool(found[4]) if measure == "rounds" else value > 1:
        raise InputError(f"--target {text}: {tr('a chance is written as 0.8 or 80%, and rounds as a plain number.')}")
    return Target(measure, found[2], value)
