"""Mistakes in what a user gave, each with its file, its line and its cure."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..sim.language import tr
from ..sim.names import fold

KeyPath = tuple[str | int, ...]

_MOST_SHOWN = 20
_LONGEST_VALUE = 200  # lines, when looking for the end of a list that spans several


def at_line(file: str, line: int) -> str:
    return tr("{file}, line {line}", file=file, line=line)


def located(place: str, message: str) -> str:
    return tr("{place}: {message}", place=place, message=message)


class InputError(ValueError):
    """One or more mistakes, ready to show. The command line exits with status 2."""

    def __init__(self, *mistakes: str) -> None:
        self.mistakes = tuple(dict.fromkeys(mistakes))
        hidden = len(self.mistakes) - _MOST_SHOWN
        self.shown = [*self.mistakes[:_MOST_SHOWN], *[f"... and {hidden} more."] * (hidden > 0)]
        super().__init__("\n".join(self.shown))

    def __reduce__(self) -> tuple[type["InputError"], tuple[str, ...]]:
        return InputError, self.mistakes


class Mistakes:
    """Gathers mistakes, so that a file's are all reported at once."""

    def __init__(self) -> None:
        self._found: list[str] = []

    @contextmanager
    def gathered(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._found += error.mistakes

    def add(self, mistake: str) -> None:
        self._found.append(mistake)

    def raise_any(self) -> None:
        if self._found:
            raise InputError(*self._found)


@dataclass(frozen=True)
class Source:
    """A file, or a flag such as --set."""

    label: str
    folder: Path = Path()  # what its paths are relative to
    toml: str = ""


@dataclass(frozen=True)
class Origin:
    """Where a value was written."""

    source: Source
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Origin":
        return Origin(self.source, (*self.path, key))

    def says(self, place: str, message: str) -> str:
        line = _line_of(self.source.toml, self.path)
        where = at_line(self.source.label, line) if line else self.source.label
        return located(where, located(place, message) if place else message)

    def error(self, place: str, message: str) -> InputError:
        return InputError(self.says(place, message))


def _depth(data: Any, path: KeyPath) -> int:
    """How much of a path a document holds."""
    for depth, key in enumerate(path):
        if isinstance(data, list) and isinstance(key, int) and key < len(data):
            data = data[key]
        elif isinstance(data, dict) and (found := [name for name in data if fold(name) == fold(str(key))]):
            data = data[key if key in data else found[0]]
        else:
            return depth
    return len(path)


def _line_of(toml: str, path: KeyPath) -> int | None:
    """TOML parsers keep no positions, so this looks for the shortest start of the file that holds the key."""
    lines = toml.split("\n")

    def holds(count: int) -> int:
        for end in range(count, min(len(lines), count + _LONGEST_VALUE) + 1):
            try:
                return _depth(tomllib.loads("\n".join(lines[:end]) + "\n"), path)
            except tomllib.TOMLDecodeError:
                continue
        return 0

    wanted = holds(len(lines))
    low, high = 1, len(lines)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) >= wanted else (middle + 1, high)
    return low if wanted else None
