"""Damage formulas and qualities as a character sheet writes them: 6+F/3, smooth running (2)."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from ..language import tr
from ..names import Vocabulary
from ..spec import written
from .state import MOST_SALVO

MOST_DAMAGE = 100

_FORMULA = re.compile(r"(\d{1,9})|(?:(\d{1,9})\+)?F(?:/(\d{1,9}))?|F(?:/(\d{1,9}))?\+(\d{1,9})", re.ASCII)
_QUALITY = re.compile(r"(.*?)\s*\(?\s*(\d{1,9})\s*(?:T|DC)?\s*\)?", re.ASCII | re.IGNORECASE)


class Formula(NamedTuple):
    fixed: int
    divisor: int  # of F; 0 when F plays no part

    def __str__(self) -> str:
        force = {0: "", 1: "F"}.get(self.divisor, f"F/{self.divisor}")
        return f"{self.fixed}+{force}" if self.fixed and force else force or str(self.fixed)

    def value(self, force: int, round_up: bool) -> int:
        if not self.divisor:
            return self.fixed
        return self.fixed + (-(-force // self.divisor) if round_up else force // self.divisor)


def formula(value: Any) -> Formula:
    tight = re.sub(r"\s*([+/])\s*", r"\1", str(value).strip().upper())
    match = _FORMULA.fullmatch(tight) if type(value) in (str, int) else None
    if not match:
        raise ValueError(
            tr(
                '{value} is not a damage formula. Write a number, or one such as "6+F/3": damage is not rolled.',
                value=written(value),
            )
        )
    flat, before, divisor, other_divisor, after = match.groups()
    found = Formula(int(flat), 0) if flat else Formula(int(before or after or 0), int(divisor or other_divisor or 1))
    if found.fixed > MOST_DAMAGE or not (flat or 1 <= found.divisor <= MOST_DAMAGE):
        raise ValueError(
            tr(
                "{value} is out of range. Use up to {most_damage}, and divide F by 1 or more.",
                value=written(value),
                most_damage=MOST_DAMAGE,
            )
        )
    return found


Damage = Annotated[str, BeforeValidator(lambda value: str(formula(value)))]

Ratings = tuple[int, int] | None  # the least and the most, for a quality that has a rating

WEAPON_QUALITIES: Vocabulary[Ratings] = Vocabulary(
    "quality",
    {
        "smooth running": (1, 12),
        "impact": (1, 12),
        "salvoes": (2, MOST_SALVO),
        "piercing": (1, 100),
        "dazed": None,
        "fatal": None,
        "jamming": None,
        "muzzle loader": None,
        "scatter": None,
    },
    {
        "régularité": "smooth running",
        "choc": "impact",
        "salves": "salvoes",
        "salvo": "salvoes",
        "salvos": "salvoes",
        "rafale": "salvoes",
        "rafales": "salvoes",
        "antiblindage": "piercing",
        "perforant": "piercing",
        "étourdissant": "dazed",
        "étourdissement": "dazed",
        "mortel": "fatal",
        "enrayement": "jamming",
        "chargement par la gueule": "muzzle loader",
        "dispersion": "scatter",
    },
)
ARMOUR_QUALITIES: Vocabulary[Ratings] = Vocabulary("quality", {"bulletproof": (1, 100)}, {"pare-balles": "bulletproof"})


def quality(text: str, known: Vocabulary[Ratings]) -> tuple[str, int]:
    """Its English name, and its rating or else 1."""
    match = _QUALITY.fullmatch(text.strip())
    name = known.name(match[1] if match else text)
    ratings = known[name]
    if ratings is None:
        if match:
            raise ValueError(tr('{name} has no rating. Write "{name}".', name=name))
        return name, 1
    low, high = ratings
    if not match or not low <= int(match[2]) <= high:
        raise ValueError(
            tr(
                '{name} needs a rating from {low} to {high}. Write it as in "{name} ({other})".',
                name=name,
                low=low,
                high=high,
                other=low + 1,
            )
        )
    return name, int(match[2])


def tidy_qualities(value: Any, known: Vocabulary[Ratings]) -> Any:
    """From a list of texts, a text with commas, or a table of ratings, to a list in the usual spelling."""
    if isinstance(value, str):
        value = [text for text in value.split(",") if text.strip()]
    if isinstance(value, Mapping):
        given = {name: rating for name, rating in value.items() if rating is not False}
        value = [name if rating is True else f"{name} ({rating})" for name, rating in given.items()]
    if not isinstance(value, list) or not all(isinstance(text, str) for text in value):
        raise ValueError(
            tr('write qualities as a list of texts, such as ["{entries} (2)"].', entries=next(iter(known.entries)))
        )
    found = [quality(text, known) for text in value]
    names = [name for name, _ in found]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(tr("{repeated} is given twice. Keep one.", repeated=repeated[0]))
    return [f"{name} ({rating})" if known[name] else name for name, rating in found]
