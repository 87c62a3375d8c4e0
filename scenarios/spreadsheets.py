"""Rosters in CSV: a row for each fighter, and a column for each key, stat or skill."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, get_args, get_origin

from ..sim.language import tr
from ..sim.names import fold, shortened, suggestion
from ..sim.spec import FighterSpec, Spec, same
from .drafts import inner_spec
from .errors import InputError, Mistakes, Origin, Source, at_line, located
from .files import MOST_ITEMS, check_size, read_text, too_long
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
_MOST_COLUMNS = 200
_END = "\uffff"  # a last row of our own, which a quote left open swallows
_REMARKS = {"note", "remark", "remarque", "comment", "commentaire", "player", "joueur"}
_GROUPS = ("stats", "skills")

Column = tuple[str, ...]
Row = tuple[int, list[str]]


def is_spreadsheet(path: Path) -> bool:
    """Spreadsheets give the suffix .txt to text with tabs, and editors give it to anything."""
    if path.suffix.lower() == ".txt":
        return "[[" not in read_text(path, str(path))
    return path.suffix.lower() in (".csv", ".tsv")


def read_roster(
    path: Path, label: str, spec: type[FighterSpec], mistakes: Mistakes
) -> list[tuple[dict[str, Any], Origin]]:
    header_line, header, rows = _table(read_text(path, label), label, spec)
    columns = _columns(header, spec, Origin(Source(at_line(label, header_line))), mistakes)
    needed = max(position for position, title in enumerate(header, 1) if title)
    fighters = []
    for line, cells in rows:
        origin, fighter = Origin(Source(at_line(label, line), path.parent)), {}
        with mistakes.gathered("fighter"):
            if len(cells) < needed:
                text = tr(
                    "has {cells} cells for {columns} columns. Add the missing ones, even if empty.",
                    cells=len(cells),
                    columns=needed,
                )
                raise origin.error("", text)
            for title, keys, cell in zip_longest(header, columns, cells):
                if cell and not title:
                    text = tr(
                        '"{cell}" is under no heading. Name its column, or quote a cell that holds a comma.',
                        cell=shortened(cell),
                    )
                    raise origin.error("", text)
                if cell and keys:
                    holder = fighter.setdefault(keys[0], {}) if len(keys) > 1 else fighter
                    holder[keys[len(keys) - 1]] = _value(cell, keys, spec)
            if line == rows[-1][0] and fold(str(fighter.get("name"))) in ("total", "totals", "totaux"):
                raise origin.error("", tr("a row of totals would be read as a fighter. Remove it."))
            check_size(fighter, origin.source.label)
            fighters.append((fighter, origin))
    return fighters


def _columns(header: list[str], spec: type[FighterSpec], origin: Origin, mistakes: Mistakes) -> list[Column]:
    """The keys that each heading stands for; none for one that is empty or wrong."""
    columns: list[Column] = []
    for title in header:
        columns.append(())
        with mistakes.gathered("fighter"):
            column = _column(title, spec, origin) if title and not _is_remark(title) else ()
            if column and any(other and all(map(same, other, column)) for other in columns):
                raise origin.error("", tr('two columns stand for "{key}". Keep one.', key=".".join(column)))
            columns[-1] = column
    return columns


def _is_remark(title: str) -> bool:
    return title.startswith("#") or fold(title).removesuffix("s") in _REMARKS


def _rows(text: str, label: str, delimiter: str) -> Iterator[Row]:
    """Those with something in them, each with the line that it starts on."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # a cell too long for the reader, which is a quote left open too
        for row in reader:
            if row == [_END]:
                return
            if any(cells := [cell.strip() for cell in row]):
                if _END in cells[-1]:
                    break
                yield line, cells
            line = reader.line_num + 1
    raise InputError(located(at_line(label, line), tr("a quote is opened and never closed. Close it.")))


def _table(text: str, label: str, spec: type[FighterSpec]) -> tuple[int, list[str], list[Row]]:
    """The header is the first row to have a `name` or `like` column, under whichever delimiter shows it soonest."""
    found = []
    for delimiter in _DELIMITERS:
        rows = _rows(text, label, delimiter)
        with suppress(InputError):
            for line, cells in islice(rows, MOST_ITEMS):
                if any(spec.keys().find(cell) in ("name", "like") for cell in cells[:_MOST_COLUMNS]):
                    found.append((line, cells, rows))
                    break
    if not found:
        raise InputError(
            tr('{file}: no row has a "name" column. Add a header row, such as: name,weapons,armour', file=label)
        )
    line, header, rows = min(found, key=lambda table: (table[0], -len(table[1])))
    body = list(islice(rows, MOST_ITEMS + 1))
    if len(body) > MOST_ITEMS:
        raise too_long(label)
    if any(header[_MOST_COLUMNS:]):
        raise InputError(tr("{file}: has over {most} columns. Use fewer.", file=label, most=_MOST_COLUMNS))
    return line, header[:_MOST_COLUMNS], [row for row in body if row[1] != header]


def _group(spec: type[Spec], key: str) -> Any:
    return spec.model_fields[key].annotation if key in spec.model_fields else None


def _column(title: str, spec: type[FighterSpec], origin: Origin) -> Column:
    first, dot, rest = title.partition(".")
    key = spec.keys().find(first)
    if key and (dot or key not in _GROUPS):
        inner = inner_spec(spec, key)
        return (key, (inner and inner.keys().find(rest)) or rest) if dot else (key,)
    known = [name for name in spec.keys().entries if name not in _GROUPS]
    for name in _GROUPS:
        group = _group(spec, name)
        if isinstance(group, type) and issubclass(group, Spec):
            if inner := group.keys().find(title):
                return (name, inner)
            known += group.keys().entries
    if get_origin(_group(spec, "skills")) is dict and not key:  # the system names its skills freely
        return ("skills", title)
    raise origin.error(
        "", tr('unknown column "{title}". {hint}', title=shortened(title), hint=suggestion(title, known))
    )


def _value(cell: str, column: Sequence[str], spec: type[FighterSpec]) -> Any:
    if column[0] in _TEXT_KEYS:
        return cell
    if cell[0] in "[{":
        return typed_value(cell)
    hint = _group(spec, column[0])
    if len(column) == 1 and get_origin(hint) is list:
        return [item.strip() for item in re.split(r"[,;|\n]", cell) if item.strip()]
    if inner := inner_spec(spec, column[0]) if len(column) > 1 else None:
        hint = _group(inner, column[1])
    if bool in (hint, *get_args(hint)):
        return _TRUTHS.get(fold(cell), {"1": True, "0": False, "x": True}.get(cell.lower(), cell))
    tight = re.sub(r"\s", "", cell).replace("−", "-")
    if re.fullmatch(
        r"[+-]?\d{1,9}([.,]\d{1,2}|[.,]\d{4,20})?%?|0[.,]\d{3}|\d([.,]\d{1,20})?[eE][+-]?0?\d", tight, re.ASCII
    ):  # 1,000 could be 1 or 1000
        number = float(tight.rstrip("%").replace(",", ".")) / (100 if tight.endswith("%") else 1)
        return int(number) if number.is_integer() else number
    return cell
