"""The foes that `encounter` tries: a lone monster, a chief with minions, a horde."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ....scenarios import InputError, Scenario, shipped
from ....scenarios.bands import Band, bands_of
from ....scenarios.errors import located
from ....scenarios.files.reading import read_toml
from ....scenarios.model.naming import foe_name
from ....sim.language.names import words
from ....sim.language.translation import tr
from ..balance.levers import has_guns

KINDS = {"lone": "A lone foe", "chief": "A chief with minions", "horde": "A horde"}

_TRIED = 5  # line-ups of one kind
_MOST_TROOPS = 40


@dataclass(frozen=True)
class LineUp:
    kind: str  # one of KINDS
    leader: str | None
    troop: str | None

    def counts(self, party: int) -> range:
        """A horde outnumbers the party, and a chief has at least two minions."""
        if self.troop is None:
            return range(1)
        least = min(_MOST_TROOPS, 2 if self.leader else max(3, party + 1))
        return range(least, min(_MOST_TROOPS, least + 5 * party) + 1)

    def tables(self, count: int, system: str) -> list[dict[str, Any]]:
        tables: list[dict[str, Any]] = [{"like": foe_name(self.leader, system).lower()}] if self.leader else []
        return tables + ([{"like": foe_name(self.troop, system).lower(), "count": count}] if self.troop else [])


def line_ups(party: Scenario, foes: Sequence[str], seed: int) -> list[LineUp]:
    """A few of each kind, drawn by the seed. Unless foes are named, guns face guns and blades face blades."""
    known = bands_of(party.system)
    guns = has_guns(party, party.players)
    bands = [_band_of(party.system, foes)] if foes else [band for band in known.bands if band.guns in (None, guns)]
    found = list(dict.fromkeys(line_up for band in bands for line_up in _from_band(band)))
    random.Random(seed).shuffle(found)
    return [line_up for kind in KINDS for line_up in [each for each in found if each.kind == kind][:_TRIED]]


def _from_band(band: Band) -> Iterator[LineUp]:
    yield from (LineUp("lone", name, None) for name in band.lone)
    yield from (LineUp("chief", chief, troop) for chief in band.chiefs for troop in band.troops if chief != troop)
    yield from (LineUp("horde", None, troop) for troop in band.troops)


def _band_of(system: str, foes: Sequence[str]) -> Band:
    """Each keeps the parts that it plays in the shipped bands. One that has none may play any."""
    bestiary, bands = read_toml(shipped.bestiary(system), "bestiary")[0], bands_of(system).bands
    known = words("foe", [foe["name"].lower() for foe in bestiary["fighter"]], bestiary.get("also_called"))
    try:
        names = list(dict.fromkeys(map(known.name, foes)))
    except ValueError as error:
        hint = tr("`rixe list SYSTEM` shows a system's foes and gear.")
        raise InputError(located("--foes", f"{error} {hint}")) from None
    troops = {name for band in bands for name in band.troops}
    leaders = {name for band in bands for name in (*band.lone, *band.chiefs)}
    leading = [name for name in names if name in leaders or name not in troops]
    return Band(leading, leading, [name for name in names if name in troops or name not in leaders])
