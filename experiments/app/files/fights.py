"""A fight's files as they stood at one moment: their tables, their mistakes, and the scenario if there is none."""

import copy
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from ....agents.registry import agent_warnings
from ....scenarios import InputError, Message, Scenario, load
from ....scenarios.errors import KeyPath, Mistakes, Origin
from ....scenarios.files.reading import read_text, read_toml
from ....scenarios.model.merging import Draft
from ....scenarios.model.naming import FRENCH_MODES
from ....scenarios.model.rosters import FighterDraft, Library
from ....scenarios.model.schema import ScenarioSpec, SideSpec
from ....sim.core.state import MAX_SIDES
from ....sim.interface import catalogue
from ....sim.interface.system import Mode
from ....sim.language.names import words
from ...storage.inputs import inputs_of
from .entries import Address, Entry, Files, entries_of, tables_in
from .folder import Folder, stamp
from .rewriting import rewritten
from .shapes import Shape, language_of

__all__ = ["Files", "OpenFight"]


def game_of(data: dict[str, Any]) -> tuple[str, Mode] | None:
    """The system and the mode that a file names, if they exist."""
    top = ScenarioSpec.in_english(data)
    with suppress(ValueError):
        modes = catalogue.system(system := catalogue.system_id(str(top.get("system")))).modes
        return system, modes[words("mode", modes, FRENCH_MODES).name(str(top.get("mode", "skirmish")))]
    return None


class OpenFight:
    """Forms can show it if it `has_form`. Otherwise only its text can be mended."""

    system: str
    mode: Mode
    lang: str  # of its keys

    def __init__(self, path: Path, folder: Folder) -> None:
        self.path, self._folder = path, folder
        self.texts: dict[Path, str] = {}
        self.files: Files = {}  # the same, with English keys
        self._stamps = {path: stamp(path)}
        self.entries: list[list[Entry]] = []  # by side
        self.scenario: Scenario | None = None
        self.mistakes: tuple[Message, ...] = ()
        self.warnings: tuple[str, ...] = ()
        with suppress(InputError):  # `load` meets the same, and more
            self._read()
        try:
            scenario = load(path)
            self.warnings = (*scenario.warnings, *agent_warnings(scenario))
            self._stamps = {file: stamp(file) for file in inputs_of(scenario)} | self._stamps
            self.scenario = scenario
        except InputError as error:
            self.mistakes = error.mistakes
            self._stamps = {Path(one.file): stamp(Path(one.file)) for one in self.mistakes if one.file} | self._stamps

    def _read(self) -> None:
        self.texts[self.path] = read_text(self.path, str(self.path))
        data, origin = read_toml(self.path, str(self.path))
        if not (game := game_of(data)):
            return
        (self.system, self.mode), self.lang = game, language_of(data)
        english = Shape(self.mode, ScenarioSpec).in_english(data)
        if not 0 < len(sides := tables_in(english, "side")) <= MAX_SIDES:
            return
        if any("fighter" in side and side["fighter"] != tables_in(side, "fighter") for side in sides):
            return
        self.files[self.path], library = english, self.library()
        for index, side in enumerate(sides):
            self.entries.append(entries_of(self, library, index, side, origin))

    @property
    def has_form(self) -> bool:
        return bool(self.entries)

    @property
    def data(self) -> dict[str, Any]:
        return self.files[self.path]

    @property
    def title(self) -> str:
        return str(self.files.get(self.path, {}).get("title") or self.path.stem)

    @property
    def players(self) -> int:
        return next((index for index, side in enumerate(self.data["side"]) if side.get("players") is True), 0)

    @property
    def has_map(self) -> bool:
        return not (self.mode.contest or self.mode.army)

    @property
    def unplaced(self) -> list[int]:
        """The fighters, counted through all sides, who are yet to be put on its map file."""
        placed = [known for entries in self.entries for entry in entries for known in entry.placed(self.files)]
        return [index for index, known in enumerate(placed) if not known and "map" in self.data]

    def side_name(self, index: int) -> str:
        return str(self.data["side"][index].get("name", index + 1))

    def library(self) -> Library:
        return Library(self.system, self.mode.fighter, Mistakes())

    def roster(self, library: Library, name: str, origin: Origin) -> list[FighterDraft]:
        return library.roster(name, Draft(SideSpec, {"roster": name}, origin), "roster").fighters

    def address_of(self, origin: Origin) -> Address | None:
        """Where a fighter's table is, if that is a TOML file of the folder. The file is then one of this fight's."""
        if not (origin.source.toml and origin.source.file and self._folder.holds(origin.source.file)):
            return None
        if (file := origin.source.file.resolve()) not in self.files:
            self._stamps[file], self.texts[file] = stamp(file), read_text(file, str(file))
            data = read_toml(file, str(file))[0]
            self.files[file] = Shape.of_file(self.mode, data).in_english(data)
        return Address(file, tuple(Shape.of_file(self.mode, self.files[file]).english_path(origin.path)))

    def has_changed(self) -> bool:
        return any(stamp(path) != seen for path, seen in self._stamps.items())

    @cached_property
    def _placed(self) -> list[tuple[Address, str]]:
        """Each mistake's address, and its words without the file and the place that lead them."""
        files = ((Path(one.file).resolve(), one) for one in self.mistakes if one.file and one.path)
        return [
            (
                Address(file, tuple(Shape.of_file(self.mode, self.files[file]).english_path(one.path))),
                one.split(": ", 2)[-1],
            )
            for file, one in files
            if file in self.files
        ]

    def mistakes_under(self, *addresses: Address) -> Iterator[tuple[KeyPath, str]]:
        """Each with the keys that lead to it from there."""
        for (file, path), text in self._placed:
            for address in addresses:
                if file == address.file and path[: len(address.path)] == address.path:
                    yield path[len(address.path) :], self._folder.shortened(text)

    def edited(self, change: Callable[[Files], object]) -> dict[Path, str]:
        files = copy.deepcopy(self.files)
        change(files)
        return {
            path: rewritten(self.texts[path], data, self.mode)
            for path, data in files.items()
            if data != self.files[path]
        }

    def members(self, side: int) -> list[list[int]]:
        """For each entry of a side, the scenario's fighters that it gives. They are unknown beside a mistake."""
        entries = self.entries[side]
        left = self.scenario.members(side) if self.scenario else []
        if len(left) != sum(entry.count for entry in entries):
            return [[] for _ in entries]
        return [[left.pop(0) for _ in range(entry.count)] for entry in entries]
