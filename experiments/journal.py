"""A sweep's destination, and the hidden journal of finished cells from which it resumes."""

import contextlib
import errno
import hashlib
import json
import os
from pathlib import Path
from types import TracebackType
from typing import IO, TYPE_CHECKING, Any, Self

from ..agents.roles import agents_of, stored
from ..scenarios import InputError, Scenario
from ..scenarios.files import FORMAT
from ..sim.language import tr
from ..sim.version import ENGINE_VERSION, package_version
from .grids import Axes, agent_side, cell_of
from .manifests import MANIFEST
from .saving import PathLike, WriteError, drafted, refuse_existing, save_table, save_text

if TYPE_CHECKING:
    from .sweeping import Sweep

_FORMATS = ("csv", "parquet")
_OTHER_FORMATS = ("xlsx", "xls", "ods", "tsv", "json", "txt", "html", "toml")  # not meant as a folder's name


def _recipe(base: Scenario, axes: Axes, fights: int) -> dict[str, Any]:
    """All that the rows depend on, but for the seed."""
    swapped = (cell_of(base, {path: value}) for path, axis in axes.items() if agent_side(path) for value in axis)
    agents = [agent for scenario in (base, *swapped) for agent in agents_of(scenario)]
    return {
        "format": FORMAT,
        "engine_version": ENGINE_VERSION,
        "versions": {"rixe": package_version()},
        "fights": fights,
        "axes": axes,
        "agents": {fighter.id: agent.name for fighter, agent in zip(base.fighters, agents, strict=False)},
        "tactics": {agent.name: kept for agent in agents if (kept := stored(agent))},
        "scenario": base.document(),
    }


def _mark(recipe: dict[str, Any]) -> str:
    """It also covers the files that the recipe only names, such as a policy, or a roster along an axis."""
    names = [*recipe["agents"].values(), *(value for axis in recipe["axes"].values() for value in axis)]
    files = {os.fspath(name).partition("#")[0] for name in names if isinstance(name, str | os.PathLike)}
    digest = hashlib.sha256(json.dumps(recipe, default=repr).encode())
    for file in sorted(filter(os.path.isfile, files)):
        with contextlib.suppress(OSError):
            digest.update(Path(file).read_bytes())
    return digest.hexdigest()


class Journal:
    """With no destination it only holds the rows."""

    def __init__(
        self,
        base: Scenario,
        axes: Axes,
        fights: int,
        seed: int | None,
        out: PathLike | None,
        file_format: str | None,
        overwrite: bool,
    ) -> None:
        self.seed, self.rows = seed, dict[int, dict[str, Any]]()
        self._out = None if out is None else Path(out)
        self._file: IO[bytes] | None = None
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
        self._manifest = None if alone else self._out / MANIFEST
        self._path = self._table.with_name(f".{self._table.stem}.unfinished")
        self._recipe = _recipe(base, axes, fights)
        self._mark = _mark(self._recipe)
        if not self._resumed(overwrite):
            for path in filter(None, (self._table, self._manifest)):
                refuse_existing(path, overwrite)

    def _resumed(self, overwrite: bool) -> bool:
        """A last line that was cut short is dropped."""
        try:
            head, *lines, _ = self._path.read_text(encoding="utf-8").split("\n")
            header, rows = json.loads(head), dict(json.loads(line) for line in lines)
            mark, seed = header["mark"], header["seed"]
        except (OSError, ValueError, LookupError, TypeError):
            return False
        if mark == self._mark and self.seed in (None, seed):
            self.seed, self.rows = seed, rows
            return True
        if not overwrite:
            template = (
                "{path} holds another sweep, unfinished. Run that one again, choose another name, or add --overwrite."
            )
            raise InputError(tr(template, path=self._out))
        return False

    def start(self, seed: int) -> None:
        if self._out:
            lines = [{"mark": self._mark, "seed": seed}, *self.rows.items()]
            save_text(self._path, "".join(json.dumps(line) + "\n" for line in lines), overwrite=True)
            self._file = self._path.open("ab", buffering=0)

    def add(self, number: int, row: dict[str, Any]) -> None:
        self.rows[number] = row
        if self._file:
            line = json.dumps([number, row]).encode() + b"\n"
            try:
                if self._file.write(line) != len(line):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            except OSError as error:
                template = "{path}: could not be written ({reason}). Make room and run the same command, to go on."
                raise WriteError(tr(template, path=self._out, reason=error.strerror)) from error

    def finish(self, result: "Sweep") -> None:
        if not self._file:
            return
        with drafted(self._table, overwrite=True) as draft:
            save_table(result.table.lazy(), draft, self._format)
            if self._manifest:
                self._manifest.unlink(missing_ok=True)
        if self._manifest:
            manifest = self._recipe | {"seed": result.seed, "title": result.title, "files": [self._table.name]}
            save_text(
                self._manifest, json.dumps(manifest, indent=2, ensure_ascii=False, default=str) + "\n", overwrite=True
            )
        self._file.close()
        self._path.unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._file:
            self._file.close()
