"""A line of a side, such as "4 bandits", and the tables that a change to it must go to."""

import copy
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ....scenarios import InputError, shipped
from ....scenarios.errors import KeyPath, Origin
from ....scenarios.model.naming import foe_name, is_translated
from ....scenarios.model.rosters import FighterDraft, Library, called
from ....sim.core.state import MAX_FIGHTERS
from ....sim.interface.gear import GearSpec
from ....sim.interface.spec import inner_spec, same
from ....sim.interface.system import Mode
from ....sim.language.translation import named, speaking, tr
from .shapes import Shape

Table = dict[str, Any]
Files = dict[Path, Table]

# What a fight says of a roster's fighter stays in that fight.
OF_THIS_FIGHT = ("at", "count", "hp", "agent", "arrives", "captive", "state")


class Address(NamedTuple):
    file: Path
    path: KeyPath

    def inside(self, files: Files) -> Any:
        found: Any = files[self.file]
        for key in self.path:
            found = found[key]
        return found


class _Fight(Protocol):
    path: Path
    mode: Mode
    system: str
    lang: str

    def roster(self, library: Library, name: str, origin: Origin) -> list[FighterDraft]: ...
    def address_of(self, origin: Origin) -> Address | None: ...


def tables_in(table: Mapping[str, Any], key: str) -> list[Table]:
    """Empty unless the key holds a list of tables."""
    found = table.get(key)
    return found if isinstance(found, list) and all(isinstance(item, dict) for item in found) else []


def _count(table: Mapping[str, Any]) -> int:
    return count if type(count := table.get("count", 1)) is int and 0 <= count <= MAX_FIGHTERS else 1


@dataclass
class Entry:
    """A group whose fighters stand apart takes a table for each place, and is still one entry."""

    side: Address
    data: Table  # with all that it inherits
    own: list[int]  # its tables among the side's fighters
    count: int
    member: str | None = None  # its name in the side's roster
    sheet: Address | None = None  # its table there, unless the roster is a spreadsheet or the like
    inherited: Table = field(default_factory=dict)  # from its `like`, or from a roster that cannot be written

    @property
    def name(self) -> str:
        return str(self.data.get("name") or self.data.get("like") or self.member or "?")

    @property
    def addresses(self) -> list[Address]:
        own = [Address(self.side.file, (*self.side.path, "fighter", index)) for index in self.own]
        return [*own, self.sheet] if self.sheet else own

    def _tables(self, files: Files) -> list[Table]:
        """Those in the fight's file. A fighter of the roster is given one when it needs it."""
        side = self.side.inside(files)
        if self.own:
            return [side["fighter"][index] for index in self.own]
        if (side.get("fighter") or [{}])[-1].get("member") != self.member:
            side.setdefault("fighter", []).append({"member": self.member})
        return side["fighter"][-1:]

    def become(self, files: Files, new: Table) -> None:
        """Write only what differs from its `data`."""
        local = {key for index in self.own for key in self.side.inside(files)["fighter"][index]} | {*OF_THIS_FIGHT}
        for keys, value in differences(self.data, new):
            in_roster = self.sheet and keys[0] not in local
            tables = [self.sheet.inside(files)] if self.sheet and in_roster else self._tables(files)
            if value is None and _holds(self.inherited, keys) and not any(_holds(table, keys) for table in tables):
                self._detach(tables)
            for table in tables:
                _put(table, keys, value)
            if in_roster and keys == ("name",) and self.own and "id" not in self.data:
                self._tables(files)[0]["member"] = value

    def _detach(self, tables: list[Table]) -> None:
        """What is inherited cannot be taken away, so the whole sheet is written out instead."""
        if any("member" in table for table in tables):
            raise InputError(tr("That comes from this side's roster. Change it there."))
        for table in tables:
            del table["like"]
            table |= {key: copy.deepcopy(self.data[key]) for key in self.inherited if key in self.data}

    def remove(self, files: Files) -> None:
        """A fighter of the roster only sits this fight out."""
        if self.member:
            self._tables(files)[0]["count"] = 0
        else:
            side = self.side.inside(files)
            _put(side, ("fighter",), [t for index, t in enumerate(side["fighter"]) if index not in self.own] or None)

    def recount(self, files: Files, count: int) -> None:
        """Newcomers stand with the last of the group, and the last go first."""
        tables, listed = self._tables(files), self.side.inside(files)["fighter"]
        if self.member and count == 1 and "count" in tables[0] and "count" not in self.inherited:
            del tables[0]["count"]
        elif len(tables) == 1:
            tables[0]["count"] = count
        else:
            extra = self.count - count
            while len(tables) > 1 and extra >= _count(tables[-1]):
                extra -= _count(tables.pop())
                del listed[self.own[len(tables)]]
            tables[-1]["count"] = _count(tables[-1]) - extra

    def placed(self, files: Files) -> list[bool]:
        """For each of its fighters, whether it has a position of its own."""
        if self.member or len(self.own) == 1:
            return ["at" in self.data] * self.count
        return ["at" in table for table in self._tables(files) for _ in range(_count(table))]

    def place(self, files: Files, number: int, at: list[float]) -> None:
        """Put one of its fighters, counted from 0, at a point. Names stay as they were."""
        tables, listed = self._tables(files), self.side.inside(files)["fighter"]
        if self.member or self.count == 1:
            tables[0]["at"] = at
            return
        for index, table in zip(self.own, tables, strict=True):
            size = table.get("count", self.count)
            if number < size:
                pieces = ((number, table.get("at")), (1, at), (size - number - 1, table.get("at")))
                first, *others = [_twin(table, count, where) for count, where in pieces if count]
                listed[index : index + 1] = [table | first, *others]
                return
            number -= size


def _twin(table: Table, count: int, at: Any) -> Table:
    twin = {key: copy.deepcopy(value) for key, value in table.items() if key not in ("id", "at")}
    return twin | {"count": count} | ({} if at is None else {"at": at})


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each path of keys with its new value, or None. Tables are entered and lists are not, as when files merge."""
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from (((key, *keys), value) for keys, value in differences(before, after))
        elif before != after:
            yield (key,), after


def _holds(table: Any, keys: tuple[str, ...]) -> bool:
    return not keys or (isinstance(table, dict) and keys[0] in table and _holds(table[keys[0]], keys[1:]))


def _put(table: Table, keys: tuple[str, ...], value: Any) -> None:
    first, *others = keys
    if others:
        inner = table[first] if isinstance(table.get(first), dict) else {}
        _put(inner, tuple(others), value)
        value = inner or None
    if value is None:
        table.pop(first, None)
    else:
        table[first] = copy.deepcopy(value)


def entries_of(fight: _Fight, library: Library, index: int, side: Table, origin: Origin) -> list[Entry]:
    """In the loader's order: the roster's, then the side's own."""
    address, tables, entries, taken = Address(fight.path, ("side", index)), tables_in(side, "fighter"), [], set()
    brought: list[FighterDraft] = []
    with suppress(InputError):
        brought = fight.roster(library, side["roster"], origin) if isinstance(side.get("roster"), str) else []
    for draft in brought:
        whole = _completed(library, draft)
        names = called(whole) or ["?"]
        known = [*names, *(foe_name(name, fight.system) for name in names)]
        own = [i for i, table in enumerate(tables) if any(same(str(table.get("member")), name) for name in known)]
        sheet = fight.address_of(draft.origin())
        inherited = _inherited(fight, library, draft) if sheet else _shown(fight, whole)
        for table in (tables[i] for i in own):
            changed = library.draft({key: value for key, value in table.items() if key != "member"}, origin)
            changed.inherit(whole)
            whole = changed
        entries.append(Entry(address, _shown(fight, whole), own, _count(whole.data), names[0], sheet, inherited))
        taken.update(own)
    for position, table in enumerate(tables):
        if position in taken:
            continue
        if position and entries and entries[-1].own[-1:] == [position - 1] and _is_split(tables[position - 1], table):
            entries[-1].own.append(position)
            entries[-1].count += _count(table)
        else:
            draft = library.draft(table, origin)
            data = _shown(fight, _completed(library, draft))
            entries.append(Entry(address, data, [position], _count(data), inherited=_inherited(fight, library, draft)))
    return entries


def _is_split(one: Table, other: Table) -> bool:
    counted = all(type(table.get("count")) is int and "member" not in table for table in (one, other))
    return counted and "id" not in other and _twin(one, 0, None) == _twin(other, 0, None)


def _completed(library: Library, draft: FighterDraft) -> FighterDraft:
    try:
        return library.completed(draft)
    except InputError:
        return draft


def _inherited(fight: _Fight, library: Library, draft: FighterDraft) -> Table:
    like = {"like": draft.data["like"]} if "like" in draft.data else {}
    data = _shown(fight, _completed(library, library.draft(like, draft.origin())))
    return {key: value for key, value in data.items() if key != "like"}


def _shown(fight: _Fight, whole: FighterDraft) -> Table:
    """Its table. A name from the bestiary is in the reader's language, and gear in the file's, ready to be copied."""
    data = Shape(fight.mode, fight.mode.fighter).in_english(whole.data)
    if "name" in data and is_translated(whole, "name"):
        data["name"] = foe_name(data["name"], fight.system)
    for key, value in data.items():
        gear = inner_spec(fight.mode.fighter, key)
        if gear and issubclass(gear, GearSpec) and shipped.holds(whole.origin(key).source.folder):
            with speaking(fight.lang):
                data[key] = _renamed(value, gear)
    return data


def _renamed(value: Any, gear: type[GearSpec]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, gear) for item in value]
    if isinstance(value, dict) and "name" in value:
        return value | {"name": _renamed(value["name"], gear)}
    if isinstance(value, str):
        return gear.catalogue.shown(known) if (known := gear.catalogue.find(value)) else named(value)
    return value
