"""Mistakes in what a user gave, each with its file, its line and its cure."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ..sim.language.names import fold
from ..sim.language.translation import tr
from .files.toml_text import Node, outline

KeyPath = tuple[str | int, ...]

_MOST_SHOWN = 20
MOST_MISTAKES = 100  # after which a file is read no further


class Message(str):
    """A mistake or a warning, ready to show, which also gives its place as data. What is not known is None or empty."""

    file: str | None
    line: int | None  # from 1
    path: KeyPath  # the keys as they were typed, and indexes from 0

    def __new__(cls, text: str, file: str | None = None, line: int | None = None, path: KeyPath = ()) -> Self:
        message = super().__new__(cls, text)
        message.file, message.line, message.path = file, line, path
        return message

    @classmethod
    def of(cls, text: str) -> Self:
        return text if isinstance(text, cls) else cls(text)

    def reworded(self, text: str) -> "Message":
        return Message(text, self.file, self.line, self.path)

    def as_dict(self) -> dict[str, Any]:
        return {"text": str(self), "file": self.file, "line": self.line, "path": list(self.path)}


def at_line(file: str, line: int) -> str:
    return Message(tr("{file}, line {line}", file=file, line=line), file, line)


def located(place: str, message: str) -> Message:
    return Message.of(place).reworded(tr("{place}: {message}", place=place, message=message))


class InputError(ValueError):
    """One or more mistakes, ready to show. The command line exits with status 2."""

    def __init__(self, *mistakes: str) -> None:
        self.mistakes = tuple(map(Message.of, dict.fromkeys(mistakes)))
        self.shown: list[str] = list(self.mistakes[:_MOST_SHOWN])
        if len(self.mistakes) >= MOST_MISTAKES:
            self.shown.append(tr("... and many more."))
        elif len(self.mistakes) > _MOST_SHOWN:
            self.shown.append(tr("... and {count} more.", count=len(self.mistakes) - _MOST_SHOWN))
        super().__init__("\n".join(self.shown))

    def __reduce__(self) -> tuple[type["InputError"], tuple[str, ...]]:
        return InputError, self.mistakes


@contextmanager
def in_file(file: str) -> Iterator[None]:
    """Give this file to the mistakes raised in the block that have none."""
    try:
        yield
    except InputError as error:
        error.mistakes = tuple(Message(one, one.file or file, one.line, one.path) for one in error.mistakes)
        raise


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

    label: str  # for a row of a spreadsheet, a `Message` with its file and line
    folder: Path = Path()  # what its paths are relative to
    toml: str = ""
    file: Path | None = None

    @cached_property
    def _outline(self) -> Node:
        return outline(self.toml)

    def line_of(self, path: KeyPath) -> int:
        """The line of the deepest key of the path that the file holds, or 0."""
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

    def says(self, place: str, message: str) -> Message:
        label, line = Message.of(self.source.label), self.source.line_of(self.path)
        text = located(at_line(label, line) if line else label, located(place, message) if place else message)
        return Message(text, str(label) if self.source.file else label.file, line or label.line, self.path)

    def error(self, place: str, message: str) -> InputError:
        return InputError(self.says(place, message))
