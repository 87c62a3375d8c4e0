"""Rosters in spreadsheets: a row for each fighter and a column for each key, stat or skill, or the other way round."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ...sim.interface.spec import FighterSpec, same
from ...sim.language.names import fold, shortened, suggestion
from ...sim.language.translation import tr
from ..errors import InputError, Mistakes, Origin, Source, at_line, located
from .cells import Key, is_played, key_of, known_key, value_of
from .grids import MOST_COLUMNS, Row, is_workbook, read_grids
from .reading import MOST_ITEMS, check_size, too_long

_NAMING = (("name",), ("like",), ("member",))
_TOTALS = re.compile(r"((sub|sous|grand) ?)?(totals?|totaux|sum|somme|average|mean|moyennes?)\b.*")


@dataclass
class _Table:
    """Headings and fighters, whichever way the sheet runs. Each has the place that messages give."""

    headings: list[tuple[str, str]]
    entries: list[tuple[str, list[str]]]


def read_roster(
    path: Path, label: str, sheet: str, spec: type[FighterSpec], mistakes: Mistakes
) -> tuple[list[tuple[dict[str, Any], Origin]], list[str]]:
    """Its fighters, and a notice for each row that was skipped."""
    table = _chosen_table(path, label, sheet, spec)
    if len(table.entries) > MOST_ITEMS:
        raise too_long(label)
    if any(heading for _, heading in table.headings[MOST_COLUMNS:]):
        raise InputError(tr("{file}: has over {most} columns. Use fewer.", file=label, most=MOST_COLUMNS))
    keys = _keys(table.headings[:MOST_COLUMNS], spec, mistakes)
    filled = [[key for key, cell in zip(keys, cells, strict=False) if key and cell] for _, cells in table.entries]
    figures = [[key for key in own if key != ("name",) and is_played(key, spec)] for own in filled]
    fighters, notices = [], []
    for (place, cells), own in zip(table.entries, figures, strict=True):
        name = next((cell for key, cell in zip(keys, cells, strict=False) if key == ("name",)), "")
        first = next(filter(None, cells))
        if reason := _why_no_fighter(name, first, bare=not own and any(figures), alone=sum(map(bool, cells)) == 1):
            notices.append(located(place, reason))
            continue
        origin = Origin(Source(place, path.parent))
        with mistakes.gathered("fighter"):
            fighters.append((_fighter(table, keys, cells, origin, spec, is_workbook(path)), origin))
    return fighters, notices


def _why_no_fighter(name: str, first: str, bare: bool, alone: bool) -> str | None:
    """A `bare` row has no figure while others do. One that is `alone` has a single cell."""
    text = shortened(name or first)
    if first.startswith(("#", "//")):
        return tr('"{text}" was skipped as a comment.', text=text)
    if _TOTALS.fullmatch(fold(name or first)) and _is_label(name or first):
        return tr('"{text}" was skipped as a row of totals.', text=text)
    template = '"{text}" has no figure, and was skipped as a title. If it is a fighter, fill in one of its cells.'
    return tr(template, text=text) if bare and (name or alone) else None


def _is_label(text: str) -> bool:
    """A label such as "Moyenne du groupe" has one capital. A name such as "Mean Joe" has more."""
    return all(not word[0].isupper() or word.isupper() for word in text.split()[1:])


def _fighter(
    table: _Table, keys: list[Key], cells: list[str], origin: Origin, spec: type[FighterSpec], from_workbook: bool
) -> dict[str, Any]:
    headings = [heading for _, heading in table.headings]
    needed = max(position for position, heading in enumerate(headings, 1) if heading)
    if len(cells) < needed:
        template = "has {cells} cells for {columns} columns. Add the missing ones, even if empty."
        raise origin.error("", tr(template, cells=len(cells), columns=needed))
    fighter: dict[str, Any] = {}
    for heading, key, cell in zip_longest(headings, keys, cells):
        if cell and not heading:
            template = '"{cell}" is under no heading. Name its column, or quote a cell that holds a comma.'
            raise origin.error("", tr(template, cell=shortened(cell)))
        if cell and key:
            *group, name = key
            holder = fighter.setdefault(group[0], {}) if group else fighter
            try:
                holder[name] = value_of(cell, key, spec, from_workbook)
            except ValueError as error:
                raise origin.error(shortened(heading), str(error)) from None
    check_size(fighter, origin.source.label)
    return fighter


def _keys(headings: list[tuple[str, str]], spec: type[FighterSpec], mistakes: Mistakes) -> list[Key]:
    """The key that each heading stands for; none for one that is empty, wrong, or starts with #."""
    keys: list[Key] = []
    for place, heading in headings:
        keys.append(())
        with mistakes.gathered("fighter"):
            try:
                key = key_of(heading, spec) if heading and not heading.startswith("#") else ()
            except ValueError as error:
                raise InputError(located(place, str(error))) from None
            if key and any(other and all(map(same, other, key)) for other in keys):
                if not is_played(key, spec) and key != ("description",):
                    continue
                raise InputError(located(place, tr('two columns stand for "{key}". Keep one.', key=".".join(key))))
            keys[-1] = key
    return keys


def _chosen_table(path: Path, label: str, sheet: str, spec: type[FighterSpec]) -> _Table:
    grids = read_grids(path, label)
    if sheet and not any(same(sheet, name) for name in grids):
        hint = suggestion(sheet, filter(None, grids))
        raise InputError(tr('{file}: has no sheet "{name}". {hint}', file=label, name=sheet, hint=hint))
    tables = {
        name: table
        for name, rows in grids.items()
        if not sheet or same(sheet, name)
        if (table := _table(rows, f"{label}#{name}" if len(grids) > 1 else label, spec))
    }
    if not tables:
        template = '{file}: no row has a "name" column. Add a header row, such as: name,weapons,armour'
        raise InputError(tr(template, file=label))
    if len(tables) > 1:
        template = "{file}: several sheets hold fighters ({names}). Name one, as in {example}."
        raise InputError(tr(template, file=label, names=", ".join(tables), example=f"{path.name}#{next(iter(tables))}"))
    return next(iter(tables.values()))


def _table(rows: list[Row], label: str, spec: type[FighterSpec]) -> _Table | None:
    """A sheet runs the way that shows more of the system's words: along the row of its "name", or down the column."""

    def known(cells: Iterable[str]) -> int:
        return sum(known_key(cell, spec) is not None for cell in cells if cell)

    for at, (line, cells) in enumerate(rows):
        column = next((i for i, cell in enumerate(cells[:MOST_COLUMNS]) if known_key(cell, spec) in _NAMING), None)
        if column is None:
            continue
        below = {row.cells[column] for row in rows if len(row.cells) > column} - {cells[column]}
        if not any(cells[:column]) and known(below) > max(known(cells) - 1, len(below) // 5):
            above = [row for row in rows[:at] if known(row.cells[column : column + 1])]
            return _by_columns([*above, *rows[at:]], column, label)
        entries = [(at_line(label, row.line), row.cells) for row in rows[at + 1 :] if row.cells != cells]
        return _Table([(at_line(label, line), cell) for cell in cells], entries)
    # Names along the top, over an empty corner.
    at = next((at for at, row in enumerate(rows) if not row.cells[0]), None)
    if at is None or known([row.cells[0] for row in rows[at:]]) < 2:
        return None
    return _by_columns([Row(rows[at].line, ["name", *rows[at].cells[1:]]), *rows[at + 1 :]], 0, label)


def _by_columns(rows: list[Row], first: int, label: str) -> _Table:
    """A heading with nothing beside it is the title of a section."""
    rows = [row for row in rows if any(row.cells[first + 1 :])]
    columns = list(zip_longest(*(row.cells[first:] for row in rows), fillvalue="")) or [()]
    headings = [(at_line(label, row.line), heading) for row, heading in zip(rows, columns[0], strict=True)]
    entries = [
        (tr("{file}, column {number}", file=label, number=number), list(cells))
        for number, cells in enumerate(columns[1:], first + 2)
        if any(cells)
    ]
    return _Table(headings, entries)
