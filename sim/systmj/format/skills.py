"""Scores and skills as a sheet writes them (2.2)."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from ...interface.spec import Spec
from ...interface.specialities import SpecialisedWords
from ...language.names import near_misses, words


def _out_of_100(value: Any) -> Any:
    """Every score is out of 100, so "70%" is 70."""
    percent = isinstance(value, str) and re.fullmatch(r"\s*([+-]?\d{1,9})\s*%\s*", value)
    return int(percent[1]) if percent else value


Score = Annotated[int, Field(ge=0, le=99), BeforeValidator(_out_of_100)]
Bonus = Annotated[int, Field(ge=-99, le=99), BeforeValidator(_out_of_100)]

SKILL_NAMES = {
    "discrétion": "stealth",
    "détection": "detection",
    "dissimulation": "stealth",
    "concealment": "stealth",
    "premiers soins": "first_aid",
    "sang-froid": "composure",
}

# The book's generic skills and its examples of special ones. Any of them may still give a Power its score.
OUTSIDE_COMBAT = SpecialisedWords(
    words(
        "skill",
        (
            *("lire", "écrire", "lire et écrire", "lecture", "read", "write", "reading", "writing"),
            *("parler", "speak", "speaking", "langue", "language"),
            *("acrobatie", "acrobatics", "danse", "dance", "dancing", "nage", "swimming", "cuisine", "cooking"),
            *("forge", "smithing", "art du feu", "firecraft", "chasse", "hunting", "dressage", "animal training"),
            *("tannage", "tanning", "cueillette", "foraging", "hacking", "hacking informatique"),
            *("investigation", "bibliothéconomie", "library use", "tromperie", "deception", "intimidation"),
            *("crochetage", "lockpicking", "rhétorique", "rhetoric", "alchimie", "alchemy"),
            *("astrophysique", "astrophysics", "pilotage", "piloting"),
        ),
    )
)


class Skills(Spec):
    kind_of_key = "skill"
    aliases: ClassVar[Mapping[str, str]] = SKILL_NAMES | {"spéciales": "special"}

    stealth: Score = 0
    detection: Score = 0
    first_aid: Score = 0
    composure: Score = 0
    special: dict[str, Score] = {}

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Any other name is a special skill (2.2), unless it looks like a slip for one of these."""
        if not isinstance(data, dict) or not isinstance(data.get("special", {}), dict):
            return data
        known = [*cls.keys().entries, *cls.keys().aliases]
        special = {key: score for key, score in data.items() if OUTSIDE_COMBAT.find(key) or not near_misses(key, known)}
        rest = {key: value for key, value in data.items() if key not in special}
        return rest | {"special": data.get("special", {}) | special} if special else data
