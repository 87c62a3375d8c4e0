"""Fights with abilities, in any system."""

import copy
import tomllib

from rixe.scenarios import load
from rixe.sim.core.events import Common
from rixe.sim.core.state import Ending

from . import DATA
from .table import Table


def duel(system):
    """The document of the system's plain duel between A and B, as written."""
    return tomllib.loads((DATA / f"{system}-duel.toml").read_text(encoding="utf-8"))


def gifted(system, a=(), b=(), **top):
    """The duel, with these abilities for A and for B. Each is given a name if it has none."""
    document = duel(system) | top
    for side, abilities in zip(document["side"], (a, b), strict=True):
        side["fighter"][0]["abilities"] = [{"name": f"Gift {n}"} | one for n, one in enumerate(abilities, 1)]
    return document


def with_ally(document, **keys):
    """A copy of A called C joins its side, with no ability unless it is given one."""
    fighters = document["side"][0]["fighter"]
    fighters.append(copy.deepcopy(fighters[0]) | {"name": "C", "abilities": []} | keys)
    return document


def played(document, key=1):
    """One whole fight by `basic`, on its own dice."""
    table = Table(load(document), key).play(None, lambda news: False)
    assert table.fight.ending != Ending.UNDER_WAY
    return table


def by_round(table):
    """The events of each round."""
    rounds = []
    for event in table.history:
        if event.kind == Common.ROUND:
            rounds.append([])
        if rounds:
            rounds[-1].append(event)
    return rounds


def served(table, gain):
    """The names of those to whom an ability gave this bonus."""
    events = (event for event in table.history if event.kind == Common.ABILITY and event.values[1] == gain)
    return {table.scenario.fighters[event.actor].name for event in events}
