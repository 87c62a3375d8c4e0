"""The cells of a spreadsheet as text: CSV, or a sheet of an Excel or OpenDocument workbook."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...sim.language.translation import figure, tr
from ..errors import InputError, at_line, located
from .confinement import refuse_outside
from .reading import MOST_ITEMS, read_text, too_long

MOST_COLUMNS = 200
MOST_WORKBOOK_BYTES = 20_000_000  # portraits included

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_SAMPLE = 8000  # characters that show the separator
_END = "\uffff"  # a last row of our own, which a quote left open swallows


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _WORKBOOKS


def is_spreadsheet(path: Path) -> bool:
    """Spreadsheets give the suffix .txt to text with tabs, and editors give it to anything."""
    if path.suffix.lower() == ".txt":
        return "[[" not in read_text(path, str(path))
    return path.suffix.lower() in (".csv", ".tsv") or is_workbook(path)


def read_grids(path: Path, label: str) -> dict[str, list[Row]]:
    """For each sheet by name, its rows that hold something. CSV has one sheet, with no name."""
    grids = _workbook(path, label) if is_workbook(path) else {"": _csv(read_text(path, label), label)}
    found = {name: list(islice(rows, 2 * MOST_ITEMS + 1)) for name, rows in grids.items()}
    if any(len(rows) > 2 * MOST_ITEMS for rows in found.values()):
        raise too_long(label)
    return found


def _csv(text: str, label: str) -> Iterator[Row]:
    from clevercsv import Detector  # slow to import, and few commands need it

    dialect = Detector().detect(text[:_SAMPLE], delimiters=list(",;\t|"))
    separator = (dialect and dialect.delimiter) or ","  # a single column has none
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # a cell too long for the reader, which is a quote left open too
        for row in reader:
            if row == [_END]:
                return
            if any(cells := [cell.strip() for cell in row]):
                if _END in cells[-1]:
                    break
                yield Row(line, cells)
            line = reader.line_num + 1
    raise InputError(located(at_line(label, line), tr("a quote is opened and never closed. Close it.")))


def _workbook(path: Path, label: str) -> dict[str, Iterator[Row]]:
    import fastexcel

    refuse_outside(path)
    if path.stat().st_size > MOST_WORKBOOK_BYTES:
        template = "{file}: is over {most} bytes, far more than any fight needs. Check the path."
        raise InputError(tr(template, file=label, most=figure(MOST_WORKBOOK_BYTES)))
    try:
        book = fastexcel.read_excel(path)
        sheets = [book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in book.sheet_names]
        frames = {sheet.name: sheet.to_polars() for sheet in sheets if sheet.visible == "visible"}
    except fastexcel.FastExcelError:
        template = "{file}: cannot be read as a workbook. Save it again as .xlsx or .ods, with no password, or as CSV."
        raise InputError(tr(template, file=label)) from None
    return {name: _filled(frame.iter_rows()) for name, frame in frames.items()}


def _filled(rows: Iterator[tuple[str | None, ...]]) -> Iterator[Row]:
    for line, row in enumerate(rows, 1):
        if any(cells := [(cell or "").strip() for cell in row]):
            yield Row(line, cells)
