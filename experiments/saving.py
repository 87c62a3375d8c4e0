"""Writing files whole or not at all, and never over another unasked."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..scenarios import InputError
from ..sim.language import tr

if TYPE_CHECKING:
    import polars as pl

PathLike = str | os.PathLike[str]


class WriteError(OSError):
    """The disk refused a result."""


def refuse_existing(path: PathLike, overwrite: bool) -> None:
    """Call this before the work, so that a bad destination costs nothing."""
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise InputError(tr("{path} is a folder. Name a file.", path=path))
    if os.path.lexists(path) and not overwrite:
        raise InputError(tr("{path} already exists. Choose another name, or add --overwrite.", path=path))
    with scratch_in(Path(path).parent, path):
        pass


@contextmanager
def scratch_in(folder: Path, destination: PathLike) -> Iterator[Path]:
    """A hidden folder for drafts, on the destination's own disk so that they can be renamed into place."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".rixe-unfinished-", dir=folder))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        template = "{path}: cannot be written ({reason}). Choose another place."
        raise InputError(tr(template, path=destination, reason=reason)) from None
    try:
        yield scratch
    except OSError as error:
        if isinstance(error, WriteError | BrokenPipeError):
            raise
        template = "{path}: could not be written ({reason}). Nothing was saved. Make room, or choose another place."
        raise WriteError(tr(template, path=destination, reason=error.strerror or error)) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def flush(draft: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def move_in(draft: Path, destination: Path) -> None:
    flush(draft)
    draft.replace(destination)


@contextmanager
def drafted(path: PathLike, overwrite: bool) -> Iterator[Path]:
    """A file to write, which takes its place only if the block ends well."""
    refuse_existing(path, overwrite)
    with scratch_in(Path(path).parent, path) as scratch:
        yield scratch / "draft"
        refuse_existing(path, overwrite)  # it may have appeared meanwhile
        move_in(scratch / "draft", Path(path))


def save_text(path: PathLike, text: str, overwrite: bool) -> None:
    with drafted(path, overwrite) as draft:
        draft.write_text(text, encoding="utf-8")


def save_table(table: "pl.LazyFrame", path: Path, file_format: str, rows_a_group: int | None = None) -> None:
    """In CSV, text that a spreadsheet would run as a formula gets a leading apostrophe."""
    import polars as pl

    try:
        if file_format == "csv":
            formula = r"^(\s*[=+\-@]|[\t\r])"
            guarded = table.with_columns(pl.col(pl.String).str.replace(formula, "'${1}"))
            guarded.sink_csv(path, include_bom=True)
        else:
            table.sink_parquet(path, row_group_size=rows_a_group)
    except pl.exceptions.ComputeError as error:  # polars reports a full disk as either
        if "os error" not in str(error):
            raise
        raise OSError(str(error)) from error
