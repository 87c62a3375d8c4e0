"""A sweep's destination, and the hidden journal of finished cells from which it resumes."""

import errno
import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import IO, TYPE_CHECKING, Any, Self

from ....agents.registry import agents_of, recorded_name, stored
from ....scenarios import InputError, Scenario
from ....scenarios.files.reading import FORMAT
from ....sim.core.version import ENGINE_VERSION, package_version
from ....sim.language.translation import tr
from ...storage.atomic_write import (
    PathLike,
    WriteError,
    claimed,
    drafted,
    refuse_existing,
    refuse_inputs,
    save_table,
    save_text,
    scratch_in,
)
from ...storage.folders import ResultsFolder
from ...storage.manifests import MANIFEST
from .grids import Axes, agent_side, cell_of, grid_inputs

if TYPE_CHECKING:
    import polars as pl

_FORMATS = ("csv", "parquet")
_OTHER_FORMATS = ("xlsx", "xls", "ods", "tsv", "json", "txt", "html", "toml")  # not meant as a folder's name


def _recipe(base: Scenario, axes: Axes, fights: int, sample: int | None) -> dict[str, Any]:
    """All that the rows depend on, but for the seed."""
    swapped = (cell_of(base, {path: value}) for path, axis in axes.items() if agent_side(path) for value in axis)
    agents = [agent for scenario in (base, *swapped) for agent in agents_of(scenario)]
    return {
        "format": FORMAT,
        "engine_version": ENGINE_VERSION,
        "versions": {"rixe": package_version()},
        "fights": fights,
        "axes": axes,
        "sample": sample,
        "agents": {fighter.id: recorded_name(agent) for fighter, agent in zip(base.fighters, agents, strict=False)},
        "tactics": {agent.name: kept for agent in agents if (kept := stored(agent))},
        "scenario": base.document(),
    }


def _digests(files: Iterable[Path]) -> dict[Path, str | None]:
    def digest(path: Path) -> str | None:
        try:
            return hashlib.sha256(path.read_bytes()).hexdigest()
        except OSError:
            return None

    return {path: digest(path) for path in files}


class Journal:
    """With no destination it only holds the rows."""

    def __init__(
        self,
        base: Scenario,
        axes: Axes,
        fights: int,
        sample: int | None,
        seed: int | None,
        out: PathLike | None,
        file_format: str | None,
        overwrite: bool,
    ) -> None:
        self.seed, self.rows = seed, dict[int, dict[str, Any]]()
        self._out = None if out is None else Path(out)
        self._file: IO[bytes] | None = None
        self._held, self._overwrite = ExitStack(), overwrite
        self._inputs = _digests(grid_inputs(base, axes))
        # Each cell reads its rosters and agents afresh, but not the scenario's own file.
        self._reread = [path for path in self._inputs if path not in base.files[:1] or path.stem != base.name]
        if self._out is None:
            return
        suffix = self._out.suffix.lower().lstrip(".")
        alone = suffix in _FORMATS
        if file_format not in (None, *_FORMATS) or (suffix in _OTHER_FORMATS and not self._out.is_dir()):
            raise InputError(tr("{path}: a sweep is saved as .csv or .parquet, or in a folder. Choose one.", path=out))
        if alone and file_format not in (None, suffix):
            raise InputError(tr("{path} does not end in .{name}. Change one or the other.", path=out, name=file_format))
        self._format = suffix if alone else file_format or "parquet"
        self._table = self._out if alone else self._out / f"sweep.{self._format}"
        self._folder = None if alone else ResultsFolder(self._out, overwrite, self._inputs)
        self._path = self._table.with_name(f".{self._table.name if alone else 'sweep'}.unfinished")
        self._recipe = _recipe(base, axes, fights, sample)
        facts = json.dumps([self._recipe, *self._inputs.values()], default=repr)
        self._mark = hashlib.sha256(facts.encode()).hexdigest()
        self._check()

    def _check(self) -> None:
        if self._folder:
            self._folder.check([self._table.name])
        else:
            refuse_inputs([self._table], self._inputs)
            refuse_existing(self._table, self._overwrite)
        self._resume()

    def claim(self, seed: int) -> None:
        """From here on, no other command writes to the destination."""
        if self._out:
            self.seed = seed
            self._held.enter_context(claimed(self._out, self._folder.lock if self._folder else None))
            self._check()  # another may have come and gone since the first look

    def _resume(self) -> None:
        """A last line that was cut short is dropped."""
        try:
            head, *lines, _ = self._path.read_text(encoding="utf-8").split("\n")
            header, rows = json.loads(head), dict(json.loads(line) for line in lines)
            mark, seed = header["mark"], header["seed"]
        except (OSError, ValueError, LookupError, TypeError):
            return
        if mark == self._mark and self.seed in (None, seed):
            self.seed, self.rows = seed, rows
        elif not self._overwrite:
            template = (
                "{path} holds another sweep, unfinished: its settings, its files or rixe have changed since. "
                "Choose another name, or add --overwrite to start again."
            )
            raise InputError(tr(template, path=self._out))

    def start(self) -> None:
        if self._out:
            lines = [{"mark": self._mark, "seed": self.seed}, *self.rows.items()]
            save_text(self._path, "".join(json.dumps(line) + "\n" for line in lines), overwrite=True)
            self._file = self._held.enter_context(self._path.open("ab", buffering=0))

    def add(self, number: int, row: dict[str, Any]) -> None:
        for path, digest in _digests(self._reread).items():
            if digest != self._inputs[path]:
                template = "{path} changed during the sweep, whose rows would no longer agree. Run it again."
                raise InputError(tr(template, path=path))
        self.rows[number] = row
        if self._file:
            line = json.dumps([number, row]).encode() + b"\n"
            try:
                if self._file.write(line) != len(line):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            except OSError as error:
                template = "{path}: could not be written ({reason}). Make room and run the same command, to go on."
                raise WriteError(tr(template, path=self._out, reason=error.strerror)) from error

    def finish(self, title: str, table: Callable[[], "pl.DataFrame"]) -> None:
        if not self._file:
            return
        if self._folder:
            manifest = self._recipe | {"seed": self.seed, "title": title, "files": [self._table.name]}
            with scratch_in(self._folder.path, self._folder.path) as scratch:
                save_table(table().lazy(), scratch / self._table.name, self._format)
                text = json.dumps(manifest, indent=2, ensure_ascii=False, default=str)
                (scratch / MANIFEST).write_text(text + "\n", encoding="utf-8")
                self._folder.receive(scratch, [self._table.name])
        else:
            with drafted(self._table, self._overwrite) as draft:
                save_table(table().lazy(), draft, self._format)
        self._file.close()
        self._path.unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._held.close()
