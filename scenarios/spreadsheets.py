"""Rosters in CSV: a row for each fighter, and a column for each key, stat or skill."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args, get_origin

from ..sim.language import tr
from ..sim.names import fold, suggestion
from ..sim.spec import FighterSpec, Spec
from .errors import InputError, Mistakes, Origin, Source, at_line
from .files import read_text
from .paths import typed_value

_DELIMITERS = ",;\t|"
_TRUTHS = {
    "true": True,
    "vrai": True,
    "yes": True,
    "oui": True,
    "false": False,
    "faux": False,
    "no": False,
    "non": False,
}
_TEXT_KEYS = {"name", "id", "like", "description", "agent"}
_GROUPS = ("stats", "skills")

Row = tuple[int, list[str]]


def read_roster(path: Path, label: str, spec: type[FighterSpec]) -> list[tuple[dict[str, Any], Origin]]:
    header_line, header, rows = _table(read_text(path, label), label, spec)
    mistakes = Mistakes()
    columns: list[tuple[str, ...]] = []
    for title in header:
        column: tuple[str, ...] = ()
        with mistakes.gathered():
            column = _column(title, spec, at_line(label, header_line)) if title else ()
        if column and column in columns:
            mistakes.add(
                tr(
                    '{file}, line {line}: two columns stand for "{key}". Keep one.',
                    file=label,
                    line=header_line,
                    key=column[-1],
                )
            )
        columns.append(column)
    mistakes.raise_any()

    fighters = []
    for line, cells in rows:
        origin, fighter = Origin(Source(at_line(label, line), path.parent)), {}
        if len(cells) < len(columns) - columns[::-1].index(next(c for c in reversed(columns) if c)):
            mistakes.add(
                origin.says(
                    "",
                    tr(
                        "has {cells} cells for {columns} columns. Add the missing ones, even if empty.",
                        cells=len(cells),
                        columns=len(columns),
                    ),
                )
            )
        for position, cell in enumerate(cells):
            keys: Sequence[str] = columns[position] if position < len(columns) else []
            if cell and not keys:
                mistakes.add(
                    origin.says(
                        "",
                        tr(
                            '"{cell}" is under no heading. Name its column, or quote a cell that holds a comma.',
                            cell=cell,
                        ),
                    )
                )
            elif cell and keys:
                holder = fighter.setdefault(keys[0], {}) if len(keys) > 1 else fighter
                holder[keys[len(keys) - 1]] = _value(cell, keys, spec)
        fighters.append((fighter, origin))
    mistakes.raise_any()
    return fighters


def _table(text: str, label: str, spec: type[FighterSpec]) -> tuple[int, list[str], list[Row]]:
    """The header is the first row to have a `name` or `like` column, under whichever delimiter shows it soonest."""
    found = []
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=False)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise InputError(
                tr(
                    "{file}, line {line}: cannot be read ({error}). Check its quotes.",
                    file=label,
                    line=reader.line_num,
                    error=error,
                )
            ) from None
        rows = [(line, cells) for line, cells in rows if any(cells)]
        for position, (line, cells) in enumerate(rows):
            if any(spec.keys().find(cell) in ("name", "like") for cell in cells):
                found.append((line, cells, [row for row in rows[position + 1 :] if row[1] != cells]))
                break
    if not found:
        raise InputError(
            tr('{file}: no row has a "name" column. Add a header row, such as: name,weapons,armour', file=label)
        )
    return min(found, key=lambda table: (table[0], -len(table[1])))


def _group(spec: type[FighterSpec], key: str) -> Any:
    return spec.model_fields[key].annotation if key in spec.model_fields else None


def _column(title: str, spec: type[FighterSpec], where: str) -> tuple[str, ...]:
    first, dot, rest = title.partition(".")
    key = spec.keys().find(first)
    if key and (dot or key not in _GROUPS):
        return (key, rest) if dot else (key,)
    known = [name for name in spec.keys().entries if name not in _GROUPS]
    for name in _GROUPS:
        group = _group(spec, name)
        if isinstance(group, type) and issubclass(group, Spec):
            if inner := group.keys().find(title):
                return (name, inner)
            known += group.keys().entries
    if get_origin(_group(spec, "skills")) is dict and not key:  # the system names its skills freely
        return ("skills", title)
    raise InputError(
        tr('{where}: unknown column "{title}". {hint}', where=where, title=title, hint=suggestion(title, known))
    )


def _value(cell: str, column: Sequence[str], spec: type[FighterSpec]) -> Any:
    if column[0] in _TEXT_KEYS:
        return cell
    if cell[0] in "[{":
        return typed_value(cell)
    hint = _group(spec, column[0])
    if len(column) == 1 and get_origin(hint) is list:
        return [item.strip() for item in re.split(r"[,;|\n]", cell) if item.strip()]
    if bool in (hint, *get_args(hint)):
        return _TRUTHS.get(fold(cell), {"1": True, "0": False}.get(cell, cell))
    tight = re.sub(r"\s", "", cell).replace("−", "-")
    if re.fullmatch(
        r"[+-]?\d{1,9}([.,]\d{1,2}|[.,]\d{4,20})?%?|0[.,]\d{3}", tight, re.ASCII
    ):  # 1,000 could be 1 or 1000
        number = float(tight.rstrip("%").replace(",", ".")) / (100 if tight.endswith("%") else 1)
        return int(number) if number.is_integer() else number
    return cell
