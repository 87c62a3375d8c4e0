"""New states and new fighters, checked by the scenario loader as those of a file are.

A change is staged twice, without it and with it. Only what differs between the two is carried into the real fight,
which so keeps whatever is under way.
"""

import ctypes
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ...scenarios import InputError, Scenario, load
from ...scenarios.errors import Message
from ...scenarios.model.overrides import change, path_of
from ...scenarios.scenario import Entrant
from ...scenarios.staging import stage as staging
from ...sim.core import records
from ...sim.core.state import Fight
from ...sim.interface.spec import StateSpec, inner_spec
from ...sim.language.names import fold
from ...sim.language.translation import tr
from .stage import Stage, with_fighters

_CORE = {name for name, *_ in records.layout(Fight)._fields_}
# Fields of a fighter that the core's own rules change together, or work out.
_STANDING = ("status", "active", "out_round", "corner", "obstacles")


def state_spec(scenario: Scenario) -> Any:
    return inner_spec(scenario.mode.fighter, "state") or StateSpec


def english_keys(scenario: Scenario, values: Mapping[str, Any]) -> dict[str, Any]:
    """Each path's first key is one of a `state`, or else `at` or `arrives`."""
    known, named = state_spec(scenario).keys(), {}
    for path, value in values.items():
        first, *rest = change(path, None).keys
        own = scenario.mode.fighter.keys().find(first)
        key = own if own in ("at", "arrives") and not rest else known.find(first)
        if key is None:
            raise InputError(known.complaint(first, ["at", "arrives"]))
        named[path_of(key, *rest)] = value
    return named


def _staged(scenario: Scenario, document: Mapping[str, Any], changes: Mapping[str, Any]) -> Fight:
    loaded = load(document, changes)
    by_id = {fighter.id: fighter for fighter in loaded.fighters}
    return staging.stage(with_fighters(loaded, [by_id[fighter.id] for fighter in scenario.fighters]))


def _state_key(mistake: str) -> str | None:
    path = [str(key) for key in Message.of(mistake).path]
    return path[path.index("state") + 1] if "state" in path[:-1] else None


def restated(stage: Stage, state: bytes, index: int, values: Mapping[str, Any]) -> tuple[Fight, Fight]:
    """The fight without and with these values in a fighter's `state`. Its keys that contradict them give way."""
    scenario, entrant = stage.scenario, stage.scenario.fighters[index]
    document = stage.saved(state)
    tables = scenario.fighter_tables(document)
    own, given = tables[index]["state"], {change(path, None).keys[0] for path in values}
    for table in tables:  # a secret, or a hold, could stand in the way of the change
        if table is not tables[index]:
            table["state"] = {key: value for key, value in table["state"].items() if key in ("status", "freed")}
    before = _leniently(scenario, document, own, {}, {"status", "hp"})
    start = path_of("sides", scenario.sides[entrant.side].name, entrant.id, "state")
    changes = {f"{start}.{path}": value for path, value in values.items()}
    firm = {"status", *given} | ({"hp"} if "status" in given and own.get("hp", 1) <= 0 else set())
    return before, _leniently(scenario, document, own, changes, firm)


def _leniently(
    scenario: Scenario, document: Mapping[str, Any], own: dict[str, Any], changes: Mapping[str, Any], firm: set[str]
) -> Fight:
    first: InputError | None = None
    while True:
        try:
            return _staged(scenario, document, changes)
        except InputError as error:
            first, blamed = first or error, _state_key(error.mistakes[0])
            yielding = [key for key in (blamed, "hp") if key in own and key not in firm]
            if not yielding:
                raise _unplaced(first if _state_key(first.mistakes[0]) in firm else error) from None
            del own[yielding[0]]


def _unplaced(error: InputError) -> InputError:
    """The game master wrote no file and no flag, so the messages name neither."""
    return InputError(*(re.sub(r"^(--set .*?|scenario)\s?: ", "", mistake) for mistake in error.mistakes))


def opening_of(stage: Stage) -> Fight:
    fight = records.new(stage.scenario.mode.fight)
    records.raw(fight)[: len(stage.opening)].data[:] = stage.opening
    return fight


def _leaves(live: Any, before: Any, after: Any, keys: Sequence[Any]) -> Iterator[tuple[Any, Any, Any, Any, Any]]:
    """For each number or flag that differs: its holder in the live fight, its key, and its three values."""
    for key in keys:
        now, old, new = (one[key] if isinstance(key, int) else getattr(one, key) for one in (live, before, after))
        if isinstance(now, ctypes.Array):
            yield from _leaves(now, old, new, range(len(now)))
        elif isinstance(now, ctypes.Structure):
            yield from _leaves(now, old, new, _names(now))
        elif old != new:
            yield live, key, now, old, new


def _names(record: Any) -> list[str]:
    return [name for name, *_ in record._fields_]


def _write(holder: Any, key: Any, value: Any) -> None:
    if isinstance(key, int):
        holder[key] = value
    else:
        setattr(holder, key, value)


def carry_change(live: Fight, before: Fight, after: Fight, totals: Collection[str], fighters: bool = True) -> None:
    """A field of the fight is a total, or else a flag or a mask that stays on once the fight has set it."""
    structure = records.layout(live.declared)
    own = [
        name
        for name in _names(live)
        if name not in _CORE and getattr(structure, name).offset < structure.fighters.offset
    ]
    for name in own:
        for holder, key, now, old, new in _leaves(live, before, after, [name]):
            _write(holder, key, now + new - old if name in totals else now | new)
    for index in range(live.setup.fighter_count if fighters else 0):
        real, unchanged, changed = (fight.fighters[index] for fight in (live, before, after))
        names = [name for name in _names(real) if name not in _STANDING]
        for holder, key, _, _, new in _leaves(real, unchanged, changed, names):
            _write(holder, key, new)


def _enlarged(scenario: Scenario, side: int, tables: Sequence[Mapping[str, Any]]) -> Scenario:
    document = scenario.document(brief=True)
    document["side"][side]["fighter"] += tables
    try:
        return load(document)
    except InputError as error:
        raise _unplaced(error) from None


def resolved(stage: Stage, state: bytes, side: int, table: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A table of fighters, as one for each with nothing left to look up. They come next round, where their side began.

    `like` may name a fighter of this fight. Each takes the first free number after its name.
    """
    scenario, table = stage.scenario, dict(table)
    like = fold(str(table.get("like", "")))
    own = scenario.fighter_tables(scenario.document(brief=True))
    for fighter, model in zip(scenario.fighters, own, strict=True):
        if like in (fold(name) for text in (fighter.name, fighter.label) for name in (text, _unnumbered(text))):
            kept = {key: v for key, v in model.items() if key not in ("id", "at", "arrives", "state", "hp", "captive")}
            table = (
                kept
                | {"name": _unnumbered(fighter.name)}
                | {key: value for key, value in table.items() if key != "like"}
            )
            break
    marker = "newcomer"
    larger = _enlarged(scenario, side, [table | {"id": marker}])
    fight = stage.load(state)
    home, taken = fight.sheets[scenario.members(side)[0]], {fold(n) for f in scenario.fighters for n in (f.name, f.id)}
    tables = [one for one in larger.fighter_tables(larger.document(brief=True)) if one["id"].startswith(marker)]
    for one in tables:
        stem = _unnumbered(one["name"])
        numbered = (f"{stem} {number}" for number in count(1 + (fold(stem) in taken)))
        alone = len(tables) == 1 and not any(_unnumbered(name) == fold(stem) for name in taken)
        name = one["name"] if alone else next(name for name in numbered if fold(name) not in taken)
        taken.add(fold(name))
        one |= {"name": name, "id": fold(name).replace(" ", "-")}
        one |= {"at": one.get("at", [home.x, home.y]), "arrives": max(one.get("arrives", 1), fight.round_number + 1)}
    if not tables:
        raise InputError(tr("that adds nobody. Give a count of 1 or more."))
    return tables


def _unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def newcomers(scenario: Scenario, side: int, tables: Sequence[Mapping[str, Any]]) -> list[Entrant]:
    """They are played like the last of their side."""
    known, model = {fighter.id for fighter in scenario.fighters}, scenario.fighters[scenario.members(side)[-1]]
    added = (fighter for fighter in _enlarged(scenario, side, tables).fighters if fighter.id not in known)
    return [replace(fighter, agent=model.agent, agent_origin=model.agent_origin) for fighter in added]
