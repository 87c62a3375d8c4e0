"""Fighters kept elsewhere: rosters, bestiaries and `like`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ...sim.core.state import MAX_SIDES
from ...sim.interface.spec import FighterSpec
from ...sim.language.names import fold, shortened, suggestion
from ...sim.language.translation import tr
from .. import shipped
from ..errors import InputError, Mistakes, Origin, in_file
from ..files.actors import actor_files, holds_actors, read_actors
from ..files.grids import is_spreadsheet, is_workbook
from ..files.reading import MOST_ITEMS, read_toml, too_long
from ..files.spreadsheets import read_roster
from .merging import Draft
from .naming import french_name
from .schema import RosterSpec, ScenarioSpec, SideSpec

MOST_LINKS = 20

FighterDraft = Draft[FighterSpec]

_bestiaries: dict[tuple[Path, str, type[FighterSpec]], "Roster"] = {}


@dataclass
class Roster:
    label: str
    fighters: list[FighterDraft]
    also_called: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _by_name(self) -> dict[str, list[FighterDraft]]:
        found: dict[str, list[FighterDraft]] = {}
        for fighter in self.fighters:
            for name in set(map(fold, called(fighter))):
                found.setdefault(name, []).append(fighter)
        return found | {fold(other): found.get(fold(name), []) for other, name in self.also_called.items()}

    def named(self, name: str) -> list[FighterDraft]:
        return self._by_name.get(fold(name), [])


def called(draft: FighterDraft) -> list[str]:
    """The names that it answers to."""
    return [name for key in ("id", "name") if isinstance(name := draft.data.get(key), str)]


def _changed(member: FighterDraft, changes: FighterDraft) -> FighterDraft:
    merged = changes.copy()
    del merged.data["member"]
    merged.inherit(member)
    return merged


def _namesake(draft: FighterDraft, brought: list[FighterDraft]) -> str | None:
    """The name that a lone fighter shares with one of the roster's, unless an id tells them apart."""
    name = draft.data.get("name")
    if not isinstance(name, str) or draft.data.keys() & {"id", "count"}:
        return None
    singles = (member for member in brought if "count" not in member.data)
    return name if any(fold(name) == fold(known) for member in singles for known in called(member)) else None


def _long_chain() -> str:
    return tr("this is a chain of over {most} links. Shorten it.", most=MOST_LINKS)


class Library:
    """The files that one scenario draws on, each read once."""

    def __init__(self, system: str, spec: type[FighterSpec], mistakes: Mistakes) -> None:
        self.system = system
        self.spec = spec
        self.mistakes = mistakes
        self._rosters: dict[tuple[Path, str], Roster] = {}
        self._unreadable: dict[tuple[Path, str], InputError] = {}
        self._reading: list[Path] = []
        self.files: list[Path] = []
        self.notices: list[str] = []

    def draft(self, data: Mapping[str, Any], origin: Origin, within: str = "") -> FighterDraft:
        draft = Draft(self.spec, data, origin)
        name = next(reversed(called(draft)), draft.data.get("member") or draft.data.get("like"))
        own = tr('fighter "{name}"', name=shortened(str(name))) if name else tr("a fighter")
        draft.place = f"{within}, {own}" if within else own
        return draft

    def bestiary(self) -> Roster:
        """It is read once in a process: a sweep loads its scenario for every cell."""
        path, label = shipped.bestiary(self.system), tr("the {system} bestiary", system=self.system)
        if (key := (path, label, self.spec)) not in _bestiaries:
            _bestiaries[key] = self._read(path, label)
        return _bestiaries[key]

    def roster(self, name: str, owner: Draft[Any], key: str) -> Roster:
        """The file that a key names, relative to the file that holds the key. "party.xlsx#Heroes" names a sheet."""
        book, _, sheet = name.rpartition("#")
        name, sheet = (book, sheet) if is_workbook(Path(book)) else (name, "")
        path = owner.origin(key).source.folder / name.replace("\\", "/")
        try:
            found = path.is_file() or (path.is_dir() and bool(name.strip()))
        except (OSError, ValueError):
            found = False
        if not found:
            template = "there is no file {path}. A path starts from the folder of the file that holds it."
            raise owner.error((key,), tr(template, path=path))
        if len(self._reading) > MOST_LINKS:
            raise owner.error((key,), _long_chain())
        if path.resolve() in self._reading:
            raise owner.error((key,), tr("{name} brings itself in, in a circle. Remove one of the links.", name=name))
        roster = self._read(path, str(path), sheet)
        self.files += actor_files(path)
        if not roster.fighters and not self.mistakes.lost & {"fighter", "roster", "side"}:
            raise owner.error((key,), tr("{file} holds no fighter. Add one, or name another file.", file=path))
        return roster

    def _read(self, path: Path, label: str, sheet: str = "") -> Roster:
        real = path.resolve(), sheet
        if real in self._unreadable:
            raise self._unreadable[real]
        if real not in self._rosters:
            self._reading.append(real[0])
            try:
                self._rosters[real] = self._from_file(path, label, sheet)
            except InputError as error:
                self._unreadable[real] = error
                raise
            finally:
                self._reading.pop()
        return self._rosters[real]

    def _from_file(self, path: Path, label: str, sheet: str) -> Roster:
        if holds_actors(path):
            tables = read_actors(path, self.spec, self.mistakes)
        elif is_spreadsheet(path):
            with in_file(label):
                tables, notices = read_roster(path, label, sheet, self.spec, self.mistakes)
            self.notices += notices
        else:
            return self._from_toml(label, *read_toml(path, label))
        return Roster(label, [self.draft(*table) for table in tables])

    def _from_toml(self, label: str, data: dict[str, Any], origin: Origin) -> Roster:
        """A scenario will do as a roster: it gives the fighters of all its sides."""
        is_scenario = "side" in ScenarioSpec.in_english(data)
        top = Draft(ScenarioSpec, data, origin) if is_scenario else Draft(RosterSpec, data, origin)
        if (spec := top.salvage(self.mistakes, system=self.system)) is None:
            raise self.mistakes.error()
        if spec.system not in (None, self.system):
            template = "these fighters are for {theirs}, and the fight is in {ours}. Use another file."
            raise top.error(("system",), tr(template, theirs=spec.system, ours=self.system))
        if isinstance(spec, RosterSpec):
            return Roster(label, self.fighters_of(top, spec), spec.also_called)
        sides = [Draft(SideSpec, side, top.origin("side", index)) for index, side in enumerate(spec.side[:MAX_SIDES])]
        return Roster(label, [fighter for side in sides for fighter in self.fighters_of(side, side.check())])

    def fighters_of(self, owner: Draft[Any], spec: RosterSpec | SideSpec) -> list[FighterDraft]:
        """Those of its roster, then its own. A table with `member` changes one of the former."""
        brought: list[FighterDraft] = []
        with self.mistakes.gathered("fighter"):
            brought = self.roster(spec.roster, owner, "roster").fighters if spec.roster is not None else []
        if len(brought) + len(spec.fighter) > MOST_ITEMS:
            raise too_long(owner.origin().source.label)
        own = [self.draft(data, owner.origin("fighter", index), owner.place) for index, data in enumerate(spec.fighter)]
        brought = list(brought)
        for draft in own:
            with self.mistakes.gathered("fighter"):
                if "member" in draft.data:
                    index = self._member(draft, brought)
                    brought[index] = _changed(brought[index], draft)
                elif twin := _namesake(draft, brought):
                    template = (
                        "the roster already has {name}, and this adds a second. "
                        'To change the first, write member = "{name}" in place of name.'
                    )
                    self.notices.append(draft.says(("name",), tr(template, name=twin)))
        return [*brought, *(draft for draft in own if "member" not in draft.data)]

    def _member(self, draft: FighterDraft, brought: list[FighterDraft]) -> int:
        wanted, names = str(draft.data["member"]), [called(self.completed(member)) for member in brought]
        spellings = [{fold(each) for name in own for each in (name, french_name(name, self.system))} for own in names]
        found = [index for index, own in enumerate(spellings) if fold(wanted) in own]
        if len(found) == 1:
            return found[0]
        hint = tr("Give each an id.") if found else suggestion(wanted, [name for own in names for name in own])
        template = 'the roster of this side has {count} fighters called "{name}". {hint}'
        raise draft.error(("member",), tr(template, count=len(found), name=shortened(wanted), hint=hint))

    def completed(self, draft: FighterDraft) -> FighterDraft:
        """A copy with the keys of whatever it is `like`. An id is never inherited."""
        whole, chain = draft.copy(), [draft]
        while isinstance(like := chain[-1].data.get("like"), str):
            parent = self._find(like, chain[-1])
            if len(chain) > MOST_LINKS:
                raise chain[-1].error(("like",), _long_chain())
            if parent in chain:
                raise chain[-1].error(
                    ("like",), tr('"{like}" leads back to itself, in a circle. Remove one of the links.', like=like)
                )
            chain.append(parent)
            inherited = parent.copy()
            inherited.data.pop("id", None)
            whole.inherit(inherited)
        return whole

    def _find(self, like: str, child: FighterDraft) -> FighterDraft:
        file, sign, name = like.rpartition("#")
        if sign and not file:
            raise child.error(("like",), tr('name the file too, as in "npcs.toml{like}".', like=like))
        roster = self.roster(file, child, "like") if sign else self.bestiary()
        matches = roster.named(name)
        if len(matches) > 1:
            template = '{file} has {count} fighters called "{name}". Give each an id.'
            raise child.error(("like",), tr(template, file=roster.label, count=len(matches), name=name))
        if not matches:
            names = [known.lower() for fighter in roster.fighters for known in called(fighter)]
            raise child.error(
                ("like",),
                tr(
                    '{file} has no "{name}". {hint}',
                    file=roster.label,
                    name=name,
                    hint=suggestion(name, names, roster.also_called),
                ),
            )
        return matches[0]
