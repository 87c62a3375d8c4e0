"""The qualities of weapons and armour: those that are played, those with no part in a fight, and the rest."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...language.names import Vocabulary, near_misses, words
from ...language.translation import tr
from .notation import formula

Ratings = tuple[int, int] | None  # the least and the most, for a quality that has a rating


def _vocabulary(*rows: tuple[str, Ratings, list[str]]) -> Vocabulary[Ratings]:
    """A row has a quality's name, its ratings and its other names, the French one first."""
    aliases = {alias: name for name, _, others in rows for alias in others}
    return Vocabulary("quality", {name: ratings for name, ratings, _ in rows}, aliases)


WEAPON_QUALITIES = _vocabulary(
    ("smooth running", (1, 12), ["régularité"]),
    ("impact", (1, 12), ["choc"]),
    ("salvoes", (2, 100), ["salves", "salvo", "salvos", "rafale", "rafales"]),
    ("piercing", (1, 100), ["pénétration", "perforant"]),
    ("single loader", (1, 100), ["chargement unique"]),
    ("talisman", (1, 12), []),
    ("dazed", None, ["étourdissant", "étourdissement"]),
    ("fatal", None, ["mortel"]),
    ("jamming", None, ["enrayement"]),
    ("muzzle loader", None, ["chargement par la gueule", "charg. par la gueule", "muzzleloader"]),
    ("scatter", None, ["dispersion"]),
    ("blunt", None, ["contondant"]),
    ("armour piercing", None, ["antiblindage", "armor piercing"]),
    ("double barreled", None, ["double canon", "double barrelled", "double barrel"]),
    ("thunder strike", None, ["coup de tonnerre", "thunderstrike"]),
    ("fragile", None, []),
)
ARMOUR_QUALITIES = _vocabulary(
    ("bulletproof", (1, 100), ["pare-balles", "bullet proof"]),
    ("massive", (1, 100), ["massif"]),
    ("unstable", (1, 100), ["instable"]),
    ("brittle", (1, 100), ["cassant"]),
)
_INERT = words(
    "quality",
    (
        *("camo", "camouflage", "camouflaged", "biometrically encoded", "encodage biométrique"),
        *("sealed", "hermétique", "respected", "respecté", "first impression", "première impression"),
        *("fire resistant", "ignifugé"),
    ),
)

_RATED = re.compile(r"([^(]*?)\s*\((.*)\)|([^(]*?)\s*(\+?\d{1,9}\s*(?:T|DC|D)?)", re.ASCII | re.IGNORECASE | re.DOTALL)
_RATING = re.compile(r"\+?(\d{1,9})\s*(?:T|DC|D)?", re.ASCII | re.IGNORECASE)
_LONGEST = 300  # characters


class Quality(NamedTuple):
    text: str  # in the usual spelling if it is played, or else as typed
    name: str | None = None  # None unless it is played
    rating: int = 1
    ego_damage: str | None = None
    inert: bool = False

    @property
    def unplayed(self) -> bool:
        return not self.name and not self.inert


def quality(text: str, known: Vocabulary[Ratings]) -> Quality:
    """One whose brackets hold words, as in "talisman (+1D among kin)", is not played."""
    text = text.strip()[:_LONGEST]
    match = _RATED.fullmatch(text)
    word, given = (match[1] or match[3] or "", (match[2] or match[4] or "").strip()) if match else (text, "")
    name = known.find(word)
    if name is None:
        if not _INERT.find(word) and near_misses(word, [*known.entries, *known.aliases]):
            raise ValueError(known.complaint(word))
        return Quality(text, inert=bool(_INERT.find(word)))
    if name == "dazed" and given:
        return _dazed(text, given)
    rating = _RATING.fullmatch(given)
    if given and not rating:
        return Quality(text)
    if name == "armour piercing" and rating:  # some French sheets have one word for both
        name = "piercing"
    return _played(name, int(rating[1]) if rating else None, known[name])


def _dazed(text: str, given: str) -> Quality:
    try:
        damage = str(formula(re.sub(r"(?i)\s*[eé]go$", "", re.sub(r"F(\d)", r"F/\1", given))))
    except ValueError:
        return Quality(text)
    return Quality(f"dazed ({damage})", "dazed", ego_damage=damage)


def _played(name: str, rating: int | None, ratings: Ratings) -> Quality:
    if ratings is None:
        if rating is not None:
            raise ValueError(tr('{name} has no rating. Write "{name}".', name=name))
        return Quality(name, name)
    low, high = ratings
    if rating is None or not low <= rating <= high:
        figures = {"name": name, "low": low, "high": high, "other": low + 1}
        message = tr('{name} needs a rating from {low} to {high}. Write it as in "{name} ({other})".', **figures)
        raise ValueError(message)
    return Quality(f"{name} ({rating})", name, rating)


def listed(text: str) -> list[str]:
    """The parts between those commas and semicolons that are not in brackets."""
    return [part.strip() for part in re.findall(r"(?:[^,;(]|\([^)]*\)?)+", text) if part.strip()]


def tidy_qualities(value: Any, known: Vocabulary[Ratings]) -> Any:
    """From a list of texts, a text with commas, or a table of ratings, to a list in the usual spelling."""
    if isinstance(value, str):
        value = [value]
    if isinstance(value, Mapping):
        given = {name: rating for name, rating in value.items() if rating is not False}
        value = [name if rating is True else f"{name} ({rating})" for name, rating in given.items()]
    if not isinstance(value, list) or not all(isinstance(text, str) for text in value):
        example = next(iter(known.entries))
        raise ValueError(tr('write qualities as a list of texts, such as ["{entries} (2)"].', entries=example))
    found = [quality(part, known) for text in value for part in listed(text)]
    names = [one.name for one in found if one.name]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(tr("{repeated} is given twice. Keep one.", repeated=repeated[0]))
    return [one.text for one in found]
