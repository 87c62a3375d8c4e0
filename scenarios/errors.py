"""Mistakes in what a user gave, each with its file, its line and its cure."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..sim.language.names import fold
from ..sim.language.translation import tr
from .files.toml_text import Node, outline

KeyPath = tuple[str | int, ...]

_MOST_SHOWN = 20
MOST_MISTAKES = 100  # after which a file is read no further


def at_line(file: str, line: int) -> str:
    return tr("{file}, line {line}", file=file, line=line)


def located(place: str, message: str) -> str:
    return tr("{place}: {message}", place=place, message=message)


class InputError(ValueError):
    """One or more mistakes, ready to show. The command line exits with status 2."""

    def __init__(self, *mistakes: str) -> None:
        self.mistakes = tuple(dict.fromkeys(mistakes))
        self.shown = list(self.mistakes[:_MOST_SHOWN])
        if len(self.mistakes) >= MOST_MISTAKES:
            self.shown.append(tr("... and many more."))
        elif len(self.mistakes) > _MOST_SHOWN:
            self.shown.append(tr("... and {count} more.", count=len(self.mistakes) - _MOST_SHOWN))
        super().__init__("\n".join(self.shown))

    def __reduce__(self) -> tuple[type["InputError"], tuple[str, ...]]:
        return InputError, self.mistakes


class Mistakes:
    """Gathers mistakes, so that a file's are all reported at once."""

    def __init__(self) -> None:
        self._found: dict[str, None] = {}
        self.lost: set[str] = set()  # keys that were set aside in order to read on

    def __bool__(self) -> bool:
        return bool(self._found)

    @contextmanager
    def gathered(self, losing: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.lost.add(losing)
            for mistake in error.mistakes:
                self.add(mistake)

    def add(self, mistake: str) -> None:
        self._found[mistake] = None
        if len(self._found) >= MOST_MISTAKES:
            self.raise_any()

    def error(self) -> InputError:
        return InputError(*self._found)

    def raise_any(self) -> None:
        if self._found:
            raise self.error()


@dataclass(frozen=True)
class Source:
    """A file, or a flag such as --set."""

    label: str
    folder: Path = Path()  # what its paths are relative to
    toml: str = ""
    file: Path | None = None

    @cached_property
    def _outline(self) -> Node:
        return outline(self.toml)

    def line_of(self, path: KeyPath) -> int:
        """Of as much of the path as the file holds; 0 for none of it."""
        node = self._outline
        for key in path:
            if key == 0 and key not in node.inner:  # a lone item stands for a list of one
                continue
            alike = (inner for typed, inner in node.inner.items() if fold(str(typed)) == fold(str(key)))
            if (found := node.inner.get(key) or next(alike, None)) is None:
                break
            node = found
        return node.line


@dataclass(frozen=True)
class Origin:
    """Where a value was written."""

    source: Source
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Origin":
        return Origin(self.source, (*self.path, key))

    def says(self, place: str, message: str) -> str:
        line = self.source.line_of(self.path)
        where = at_line(self.source.label, line) if line else self.source.label
        return located(where, located(place, message) if place else message)

    def error(self, place: str, message: str) -> InputError:
        return InputError(self.says(place, message))
