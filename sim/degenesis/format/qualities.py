"""The qualities of weapons and armour: those that are played, those with no part in a fight, and the rest."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...language.names import Vocabulary, near_misses, words
from ...language.translation import tr
from .notation import formula

Ratings = tuple[int, int] | None  # the least and the most, for a quality that has a rating

WEAPON_QUALITIES: Vocabulary[Ratings] = Vocabulary(
    "quality",
    {
        "smooth running": (1, 12),
        "impact": (1, 12),
        "salvoes": (2, 100),
        "piercing": (1, 100),
        "single loader": (1, 100),
        "talisman": (1, 12),
        "dazed": None,  # or with the damage that it does
        "fatal": None,
        "jamming": None,
        "muzzle loader": None,
        "scatter": None,
        "blunt": None,
        "armour piercing": None,
        "double barreled": None,
        "thunder strike": None,
        "fragile": None,
    },
    {
        "régularité": "smooth running",
        "choc": "impact",
        "salves": "salvoes",
        "salvo": "salvoes",
        "salvos": "salvoes",
        "rafale": "salvoes",
        "rafales": "salvoes",
        "pénétration": "piercing",
        "perforant": "piercing",
        "chargement unique": "single loader",
        "étourdissant": "dazed",
        "étourdissement": "dazed",
        "mortel": "fatal",
        "enrayement": "jamming",
        "chargement par la gueule": "muzzle loader",
        "charg. par la gueule": "muzzle loader",
        "muzzleloader": "muzzle loader",
        "dispersion": "scatter",
        "contondant": "blunt",
        "antiblindage": "armour piercing",
        "armor piercing": "armour piercing",
        "double canon": "double barreled",
        "double barrelled": "double barreled",
        "double barrel": "double barreled",
        "coup de tonnerre": "thunder strike",
        "thunderstrike": "thunder strike",
    },
)
ARMOUR_QUALITIES: Vocabulary[Ratings] = Vocabulary(
    "quality",
    {"bulletproof": (1, 100), "massive": (1, 100), "unstable": (1, 100), "brittle": (1, 100)},
    {
        "pare-balles": "bulletproof",
        "bullet proof": "bulletproof",
        "massif": "massive",
        "instable": "unstable",
        "cassant": "brittle",
    },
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
        raise ValueError(
            tr(
                '{name} needs a rating from {low} to {high}. Write it as in "{name} ({other})".',
                name=name,
                low=low,
                high=high,
                other=low + 1,
            )
        )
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
        raise ValueError(
            tr('write qualities as a list of texts, such as ["{entries} (2)"].', entries=next(iter(known.entries)))
        )
    found = [quality(part, known) for text in value for part in listed(text)]
    names = [one.name for one in found if one.name]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(tr("{repeated} is given twice. Keep one.", repeated=repeated[0]))
    return [one.text for one in found]
