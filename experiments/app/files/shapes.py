"""The keys of each table of a file, in either language. Forms work on the English ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ....scenarios.errors import KeyPath
from ....scenarios.model.naming import french_words, ruling_name
from ....scenarios.model.schema import RosterSpec, ScenarioSpec, SideSpec
from ....sim.interface.spec import Spec, inner_spec
from ....sim.interface.system import Mode
from ....sim.language.names import fold, words
from ....sim.language.translation import speaking

SECTIONS = ("place", "wall", "door", "side", "fighter")  # lists that are written as [[tables]]


@dataclass(frozen=True)
class Shape:
    mode: Mode
    spec: type[Spec] | None  # None when its keys are free
    holds_rulings: bool = False

    @classmethod
    def of_file(cls, mode: Mode, data: Mapping[str, Any]) -> "Shape":
        return cls(mode, RosterSpec if is_roster(data) else ScenarioSpec)

    def inner(self, key: str | int) -> "Shape":
        if isinstance(key, int):
            return self
        by_mode = {
            (ScenarioSpec, "side"): SideSpec,
            (SideSpec, "fighter"): self.mode.fighter,
            (RosterSpec, "fighter"): self.mode.fighter,
            (SideSpec, "army"): self.mode.army,
        }
        spec = self.mode.hazard if key == "hazard" else by_mode.get((self.spec, key)) or inner_spec(self.spec, key)  # pyright: ignore[reportArgumentType, reportCallIssue]
        return Shape(self.mode, spec, (self.spec, key) == (ScenarioSpec, "rules"))

    def meaning(self, typed: str) -> str:
        if self.holds_rulings:
            return words("ruling", self.mode.rulings, french_words("ruling", self.mode.rulings)).find(typed) or typed
        return (self.spec and self.spec.keys().find(typed)) or typed

    def spellings(self, table: Mapping[str, Any]) -> dict[str, str]:
        """Each key as it was typed, under its English. One that is unknown or repeated stands for itself."""
        if self.spec:
            return dict(zip(self.spec.in_english(table), table, strict=True))
        found: dict[str, str] = {}
        for typed in table:
            english = self.meaning(typed)
            found[typed if english in found or english in table else english] = typed
        return found

    def spelled(self, key: str, lang: str) -> str:
        """French keys go without accents or spaces, as `rixe new` writes them."""
        known = key in self.mode.rulings if self.holds_rulings else self.spec and key in self.spec.keys().entries
        if lang == "en" or not known or key.isupper():
            return key
        with speaking(lang):
            return fold(self.spec.keys().shown(key) if self.spec else ruling_name(key)).replace(" ", "_")

    def in_english(self, value: Any) -> Any:
        """A lone table in place of a list of them becomes that list."""
        if isinstance(value, list):
            return [self.in_english(item) for item in value]
        if not isinstance(value, dict):
            return value
        table = {key: self.inner(key).in_english(value[typed]) for key, typed in self.spellings(value).items()}
        lone = (key for key in SECTIONS if self.inner(key).spec and isinstance(table.get(key), dict))
        return table | {key: [table[key]] for key in lone}

    def in_language(self, value: Any, lang: str) -> Any:
        if isinstance(value, list):
            return [self.in_language(item, lang) for item in value]
        if not isinstance(value, dict):
            return value
        return {self.spelled(key, lang): self.inner(key).in_language(item, lang) for key, item in value.items()}

    def english_path(self, path: KeyPath) -> Iterator[str | int]:
        shape = self
        for typed in path:
            yield (key := shape.meaning(typed) if isinstance(typed, str) else typed)
            shape = shape.inner(key)


def is_scenario(data: Mapping[str, Any]) -> bool:
    return "side" in ScenarioSpec.in_english(data)


def is_roster(data: Mapping[str, Any]) -> bool:
    return not is_scenario(data) and "fighter" in RosterSpec.in_english(data)


def language_of(data: Mapping[str, Any]) -> str:
    return "fr" if any(fold(key).startswith(("systeme", "camp", "combattant")) for key in data) else "en"
