"""Tables on their way to being checked. They merge, and remember where each key came from."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ...sim.interface.gear import GearSpec
from ...sim.interface.spec import Spec, explain, inner_spec
from ...sim.language.names import fold, near_misses, shortened, suggestion
from ...sim.language.translation import in_french, tr
from ..errors import MOST_MISTAKES, InputError, KeyPath, Message, Mistakes, Origin
from .misplaced import misplaced

S = TypeVar("S", bound=Spec)


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return key if key in table else next((known for known in table if fold(known) == fold(key)), key)


class Draft(Generic[S]):
    def __init__(self, spec: type[S], data: Mapping[str, Any], origin: Origin, place: str = "") -> None:
        self.spec = spec
        self.place = place  # as a message names it, such as 'side "party"'
        self.data: dict[str, Any] = {}
        self._origins: dict[KeyPath, Origin] = {(): origin}
        self._absorb(self.data, data, origin, (), spec)

    def _absorb(
        self, into: dict[str, Any], data: Mapping[str, Any], origin: Origin, path: KeyPath, spec: type[Spec] | None
    ) -> None:
        english = spec.in_english(data) if spec else data
        for typed, (key, value) in zip(data, english.items(), strict=True):
            self._origins[(*path, key)] = origin / typed
            if isinstance(value, dict):
                into[key] = {}
                self._absorb(into[key], data[typed], origin / typed, (*path, key), inner_spec(spec, key))
            else:
                into[key] = value

    def origin(self, *path: str | int) -> Origin:
        known = next(length for length in range(len(path), -1, -1) if path[:length] in self._origins)
        found = self._origins[path[:known]]
        return Origin(found.source, (*found.path, *path[known:]))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.data, twin._origins = copy.deepcopy(self.data), dict(self._origins)
        return twin

    def inherit(self, parent: Self) -> None:
        """Take the parent's keys where this has none. Tables merge, and lists replace."""

        def fill(mine: dict[str, Any], theirs: dict[str, Any], path: KeyPath, their_path: KeyPath) -> None:
            for key, value in theirs.items():
                own = _spelling(mine, key)
                if own not in mine:
                    mine[own] = {} if isinstance(value, dict) else copy.deepcopy(value)
                    self._origins[(*path, own)] = parent.origin(*their_path, key)
                if isinstance(value, dict) and isinstance(mine[own], dict):
                    fill(mine[own], value, (*path, own), (*their_path, key))

        fill(self.data, parent.data, (), ())

    def put(self, keys: Sequence[str], value: Any, origin: Origin) -> None:
        """Set a value deep in the table, or remove it with None. In a list, a key is the name of an item."""
        holder: Any = self.data
        spec: type[Spec] | None = self.spec
        path: KeyPath = ()
        for position, typed in enumerate(keys):
            key: Any
            if isinstance(holder, list):
                key = _item(holder, typed, origin, spec)
            else:
                key = (spec and spec.keys().find(typed)) or _spelling(holder, typed)
                spec = inner_spec(spec, key)
            path = (*path, key)
            if position == len(keys) - 1:
                self._origins = {known: at for known, at in self._origins.items() if known[: len(path)] != path}
                self._origins[path] = origin
                holder[key] = value
                if value is None:
                    del holder[key]
                return
            if isinstance(holder, dict) and key not in holder:
                holder[key] = {}
                self._origins[path] = origin
            inner = {"name": holder[key]} if spec and isinstance(holder[key], str) else holder[key]
            if not isinstance(inner, dict | list):
                template = '"{typed}" is a single value, with no "{key}" in it. End the path there.'
                raise origin.error("", tr(template, typed=typed, key=keys[position + 1]))
            holder[key] = holder = spec.in_english(inner) if spec and isinstance(inner, dict) else copy.copy(inner)

    def says(self, path: KeyPath, message: str) -> Message:
        keys = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in self._shown(path)).lstrip(".")
        place = ", ".join(part for part in (self.place, shortened(keys)) if part)
        return self.origin(*self._as_typed(path)).says(place, message)

    def _shown(self, path: KeyPath) -> Iterator[str | int]:
        """Its keys in the current language."""
        spec: type[Spec] | None = self.spec
        for key in path:
            known = spec and isinstance(key, str) and key in spec.keys().entries and not key.isupper()
            yield spec.keys().shown(str(key)).replace(" ", "_") if spec and known else key
            spec = inner_spec(spec, key) if isinstance(key, str) else spec

    def _as_typed(self, path: KeyPath) -> Iterator[str | int]:
        """The tables inside lists are kept under the keys that their file gives them."""
        holder: Any = self.data
        spec: type[Spec] | None = self.spec
        for key in path:
            if isinstance(key, int):
                holder = holder[key] if isinstance(holder, list) and key < len(holder) else holder
                yield key
                continue
            table = holder if isinstance(holder, dict) else {}
            typed = key if key in table or not spec else next((k for k in table if spec.keys().find(k) == key), key)
            holder, spec = table.get(typed), inner_spec(spec, key)
            yield typed

    def error(self, path: KeyPath, message: str) -> InputError:
        return InputError(self.says(path, message))

    def check(self) -> S:
        try:
            return self.spec.model_validate(self.data)
        except ValidationError as error:
            found = error.errors()[:MOST_MISTAKES]
            raise InputError(*map(self._explained, found)) from None

    def _explained(self, error: ErrorDetails) -> str:
        *path, key = error["loc"] or ("",)
        spec: type[Spec] | None = self.spec
        for step in path:
            spec = inner_spec(spec, step) if isinstance(step, str) else spec
        elsewhere = spec and isinstance(key, str) and misplaced(key, spec)
        return self.says(error["loc"], elsewhere or explain(error))

    def salvage(self, mistakes: Mistakes, **stand_ins: Any) -> S | None:
        """Like `check`, but it notes the mistakes and does without their keys, so that the rest can be checked too.

        `stand_ins` are values for the keys that it cannot do without.
        """
        data, lost = dict(self.data), set()
        while True:
            try:
                return self.spec.model_validate(data)
            except ValidationError as error:
                found = error.errors()[:MOST_MISTAKES]
            first, keys = not lost, {str(each["loc"][0]) if each["loc"] else "" for each in found}
            for each in found:
                # Setting a key aside can cause new errors, which are not the user's.
                key = str(each["loc"][0]) if each["loc"] else ""
                if first or (key in stand_ins and key not in data and key not in lost):
                    mistakes.add(self._explained(each))
            lost |= keys | {self._meant(key) for key in keys}
            mistakes.lost |= lost
            rest = {key: value for key, value in data.items() if key in self.spec.keys().entries and key not in keys}
            rest |= {key: value for key, value in stand_ins.items() if key in keys}
            if rest == data:
                return None
            data = rest

    def _meant(self, key: str) -> str:
        known = self.spec.keys()
        return known.find(next(iter(near_misses(key, (*known.entries, *known.aliases))), key)) or key


def _item(items: list[Any], name: str, origin: Origin, spec: type[Spec] | None) -> int:
    """By its name, in either language when it is shipped, or by its number from 1."""
    names = [str(item.get("name", item.get("nom", "")) if isinstance(item, dict) else item) for item in items]
    matches = [index for index, known in enumerate(names) if fold(known) == fold(name)]
    if not matches and spec and issubclass(spec, GearSpec) and (shipped := spec.catalogue.find(name)):
        matches = [index for index, known in enumerate(names) if spec.catalogue.find(known) == shipped]
    matches = matches or [index for index, known in enumerate(names) if fold(in_french(known)) == fold(name)]
    if not matches and name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(items):
        return int(name) - 1
    if len(matches) != 1:
        cure = tr("Give its number in the list, from 1.") if matches else suggestion(name, filter(None, names))
        raise origin.error(
            "", tr('"{name}" fits {count} items of that list. {cure}', name=name, count=len(matches), cure=cure)
        )
    return matches[0]
