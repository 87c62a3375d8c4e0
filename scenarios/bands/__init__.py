"""Who fights beside whom in each bestiary, and the gear and blows that make a foe more or less deadly."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Band:
    """Foes of the bestiary who belong together."""

    lone: Sequence[str] = ()  # each is a fight by itself
    chiefs: Sequence[str] = ()
    troops: Sequence[str] = ()
    guns: bool | None = None  # whether it suits a party with guns or one without; None for both


@dataclass(frozen=True)
class Bands:
    bands: Sequence[Band]
    weapons: Sequence[Sequence[str]]  # each list holds weapons that can stand in for each other, the lightest first
    armours: Sequence[str]
    sparing_weapon: str
    no_armour: Any = None  # the value of `armour` that means none, if a file can write one
    guns: Sequence[str] = ()
    sparing_blow: str | None = None  # a manoeuvre that fells without killing
    killing_blows: Sequence[str] = ()
    killing_shots: Sequence[str] = ()  # manoeuvres that only guns have


@cache
def bands_of(system: str) -> Bands:
    data = tomllib.loads(Path(__file__).with_name(f"{system}.toml").read_text(encoding="utf-8"))
    return Bands([Band(**band) for band in data.pop("band")], **data)
