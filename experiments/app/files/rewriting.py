"""A file's text with new values. What has not changed stays as it was typed, comments included."""

import tomllib
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Comment, Null, Table, Whitespace

from ....scenarios import InputError
from ....scenarios.files.toml_text import mended
from ....scenarios.files.writing import inline
from ....sim.interface.system import Mode
from ....sim.language.translation import tr
from .shapes import SECTIONS, Shape, language_of


def rewritten(text: str, wanted: Mapping[str, Any], mode: Mode, lang: str | None = None) -> str:
    """`wanted` has English keys. New keys are written in `lang`, by default the file's own language."""
    text = mended(text).removesuffix("\n") + "\n" if text else ""
    data = tomllib.loads(text)
    shape = Shape.of_file(mode, data or wanted)
    with suppress(TOMLKitError, tomllib.TOMLDecodeError):
        document = tomlkit.parse(text)
        headings = {id(table): (table, _heading(table, lines)) for table, lines in _sections(document, [])}
        _Writer(lang or language_of(data)).table(document, shape.in_english(data), wanted, shape)
        for table, _ in _sections(document, []):
            table.trivia.indent = headings.get(id(table), (table, "\n"))[1]
        result = tomlkit.dumps(document)
        if shape.in_english(tomllib.loads(result)) == wanted:
            return result
    raise InputError(tr("This file is laid out in a way that the form cannot keep. Make that change in its text."))


Lines = list[tuple[list[Any], int]]  # comments and blank lines, each as a body and a place in it


def _sections(container: Container, above: Lines) -> Iterator[tuple[Table, Lines]]:
    """Each table that has a header, in order, with the lines above it. tomlkit gives those to the table before."""
    for index, (_, item) in enumerate(container.body):
        if isinstance(item, Comment | Whitespace):
            above.append((container.body, index))
        elif isinstance(item, AoT | Table):
            for table in item.body if isinstance(item, AoT) else [item]:
                if isinstance(item, AoT) or not table.is_super_table():
                    yield table, list(above)
                    above.clear()
                yield from _sections(table.value, above)
        else:
            above.clear()


def _heading(table: Table, above: Lines) -> str:
    """Take out the last paragraph above a table, which is about it and must stay with it."""
    blanks = [place for place, (body, index) in enumerate(above) if isinstance(body[index][1], Whitespace)]
    heading = ""
    for body, index in above[max(blanks, default=0) :]:
        heading += body[index][1].as_string()
        body[index] = (None, Null())
    return heading + table.trivia.indent


class _Writer:
    def __init__(self, lang: str) -> None:
        self._lang = lang

    def table(self, table: Any, old: Mapping[str, Any], new: Mapping[str, Any], shape: Shape) -> None:
        typed = shape.spellings(table.unwrap())
        for key in old.keys() - new.keys():
            del table[typed[key]]
        for key, value in new.items():
            inner = shape.inner(key)
            if key not in old:
                name = shape.spelled(key, self._lang)
                table[key if name in table else name] = self._built(table, key, value, inner)
            elif not self._mended(table[typed[key]], old[key], value, inner):
                was_section = isinstance(table[typed[key]], Table | AoT)  # a line keeps its comment by staying one
                table[typed[key]] = self._built(table, key, value, inner) if was_section else self._inline(value, inner)

    def _mended(self, item: Any, old: Any, new: Any, shape: Shape) -> bool:
        """Whether the item could be brought to its new value in place."""
        if old == new and type(old) is type(new):
            return True
        if isinstance(item, MutableMapping) and isinstance(new, dict):
            self.table(item, old, new, shape)
            return True
        if isinstance(item, MutableMapping) and isinstance(old, list) and isinstance(new, list) and len(new) == 1:
            return self._mended(item, old[0], new[0], shape)
        if isinstance(item, list) and isinstance(new, list) and new:
            self._items(item, old, new, shape)
            return True
        return False

    def _items(self, items: Any, old: list[Any], new: list[Any], shape: Shape) -> None:
        unlike = (index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
        first = next(unlike, min(len(old), len(new)))
        while len(old) > first < len(new) and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        for index in reversed(range(len(new), len(old))):
            del items[index]
        for index in range(first, len(new)):
            if index < len(old) and self._mended(items[index], old[index], new[index], shape):
                continue
            item = self._section(new[index], shape) if isinstance(items, AoT) else self._inline(new[index], shape)
            if index < len(old):
                items[index] = item
            else:
                items.insert(index, item)

    def _built(self, owner: Any, key: str, value: Any, shape: Shape) -> Any:
        if isinstance(owner, Container | Table) and shape.holds_rulings:
            return self._section(value, shape)
        if isinstance(owner, Container | Table) and shape.spec and key in SECTIONS and value:
            tables = tomlkit.aot()
            tables.extend(self._section(item, shape) for item in value)
            return tables
        return self._inline(value, shape)

    def _section(self, value: Mapping[str, Any], shape: Shape) -> Table:
        table = tomlkit.table(is_super_table=False)
        self.table(table, {}, value, shape)
        return table

    def _inline(self, value: Any, shape: Shape) -> Any:
        return inline(shape.in_language(value, self._lang))
