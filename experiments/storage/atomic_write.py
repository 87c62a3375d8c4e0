"""Writing files whole or not at all, and never over another unasked, nor over an input."""

import io
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

from ...scenarios import InputError
from ...sim.language.translation import tr

if TYPE_CHECKING:
    import polars as pl

PathLike = str | os.PathLike[str]

_FORMULA = r"('*(?:\s*[=+\-@]|[\t\r]))"  # or one behind apostrophes, so that adding one can be undone


class WriteError(OSError):
    """The disk refused a result."""


def already_exists(path: PathLike) -> InputError:
    return InputError(tr("{path} already exists. Choose another name, or add --overwrite.", path=path))


def refuse_inputs(outputs: Iterable[PathLike], inputs: Collection[PathLike]) -> None:
    """A file is the same under any of its names, links included."""
    for output in outputs:
        for file in inputs:
            try:
                same = Path(output).samefile(file)
            except (OSError, ValueError):
                same = False
            if same:
                raise InputError(
                    tr("{path} is an input of this command, and would be lost. Save elsewhere.", path=output)
                )


def refuse_existing(path: PathLike, overwrite: bool) -> None:
    """Call this before the work, so that a bad destination costs nothing."""
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise InputError(tr("{path} is a folder. Name a file.", path=path))
    if os.path.lexists(path) and not overwrite:
        raise already_exists(path)
    with scratch_in(Path(path).parent, path):
        pass


def _unwritable(destination: PathLike, error: Exception) -> InputError:
    template = "{path}: cannot be written ({reason}). Choose another place."
    return InputError(tr(template, path=destination, reason=getattr(error, "strerror", None) or error))


@contextmanager
def claimed(destination: PathLike, lock_file: Path | None = None) -> Iterator[None]:
    """Keep other commands from a destination during long work. A process that is killed lets go of it."""
    from filelock import FileLock, Timeout

    lock_file = lock_file or Path(destination).parent / f".{Path(destination).name}.lock"
    folder, existed = lock_file.parent, os.path.lexists(lock_file.parent)
    with ExitStack() as stack:
        if not existed:
            stack.callback(_quietly, folder.rmdir)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(lock_file, blocking=False))
        except Timeout:
            template = "another rixe command is writing {path}. Wait until it ends, or choose another name."
            raise InputError(tr(template, path=destination)) from None
        except (OSError, ValueError) as error:
            raise _unwritable(destination, error) from None
        stack.callback(_quietly, lock_file.unlink)  # before letting go, or it could remove another command's lock
        yield


def _quietly(remove: Callable[[], None]) -> None:
    with suppress(OSError, ValueError):
        remove()


@contextmanager
def scratch_in(folder: Path, destination: PathLike) -> Iterator[Path]:
    """A hidden folder for drafts, on the destination's own disk so that they can be renamed into place."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".rixe-unfinished-", dir=folder))
    except (OSError, ValueError) as error:
        raise _unwritable(destination, error) from None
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


def put_in_place(drafts: Mapping[Path, Path], earlier: Callable[[], Iterable[Path]]) -> None:
    """Give each destination its draft, in order, in place of the `earlier` files: all of them, or none.

    `earlier` is asked once the drafts are wholly on disk, and may refuse.
    """
    for draft in drafts.values():
        flush(draft)  # a full disk may show only now
    leaving = list(dict.fromkeys(earlier()))
    aside = Path(tempfile.mkdtemp(prefix=".rixe-earlier-", dir=next(iter(drafts)).parent))
    moves = [*((path, aside / path.name) for path in leaving), *((draft, path) for path, draft in drafts.items())]
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if os.path.lexists(target) and not os.path.lexists(source):
                target.replace(source)
        aside.rmdir()
        raise
    shutil.rmtree(aside, ignore_errors=True)


@contextmanager
def drafted(path: PathLike, overwrite: bool) -> Iterator[Path]:
    """A file to write, which takes its place only if the block ends well."""
    refuse_existing(path, overwrite)
    with scratch_in(Path(path).parent, path) as scratch:
        yield scratch / "draft"
        flush(scratch / "draft")
        refuse_existing(path, overwrite)  # it may have appeared meanwhile
        (scratch / "draft").replace(path)


def save_text(path: PathLike, text: str, overwrite: bool) -> None:
    with drafted(path, overwrite) as draft:
        draft.write_text(text, encoding="utf-8")


class _Sink(io.RawIOBase):
    """A file that remembers why a write failed. polars words a full disk in many ways, such as "Invalid thrift"."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.failure: OSError | None = None

    def writable(self) -> bool:
        return True

    def write(self, content: Any, /) -> int:
        try:
            if not self.failure:
                self._file.write(content)
        except OSError as error:
            self.failure = error
        return len(content)


def save_table(
    table: "pl.LazyFrame | pl.DataFrame", path: Path, file_format: str, rows_a_group: int | None = None
) -> None:
    """In CSV, text that a spreadsheet would run as a formula gets a leading apostrophe, which `read_table` removes."""
    import polars as pl

    with path.open("wb") as file:
        sink = _Sink(file)
        if file_format == "csv":
            guarded = table.lazy().with_columns(pl.col(pl.String).str.replace(f"^{_FORMULA}", "'${1}"))
            guarded.sink_csv(cast(IO[bytes], sink), include_bom=True)
        else:
            table.lazy().sink_parquet(cast(IO[bytes], sink), row_group_size=rows_a_group)
        if sink.failure:
            raise sink.failure


def save_parts(
    parts: "Iterator[pl.DataFrame]", schema: "pl.Schema", path: Path, file_format: str, rows_a_group: int | None = None
) -> None:
    """A table that need not fit in memory. The writer asks for each part when it has room for it."""
    from polars.io.plugins import register_io_source

    failures: list[Exception] = []

    def source(*_: Any) -> "Iterator[pl.DataFrame]":
        try:
            yield from parts
        except Exception as error:  # polars would turn it into one of its own
            failures.append(error)

    save_table(register_io_source(source, schema=schema), path, file_format, rows_a_group)
    if failures:
        raise failures[0]


def read_table(path: Path, schema: "pl.Schema") -> "pl.DataFrame":
    """The frame that was saved."""
    import polars as pl

    if path.suffix != ".csv":
        return pl.read_parquet(path, glob=False)
    table = pl.read_csv(path, glob=False, schema_overrides=schema)
    return table.with_columns(pl.col(pl.String).str.replace(f"^'{_FORMULA}", "${1}"))


def lone_format(path: PathLike) -> str:
    """That of a table which is saved by itself."""
    if (suffix := Path(path).suffix.lower()) not in (".csv", ".parquet"):
        raise InputError(tr("--out {path}: end the name with .csv or .parquet.", path=path))
    return suffix[1:]
