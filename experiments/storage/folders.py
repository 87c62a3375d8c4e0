"""A results folder as a destination. Its manifest says which files are rixe's, and no other is ever touched."""

import json
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from pydantic import BaseModel

from ...scenarios import InputError
from ...sim.language.translation import tr
from .atomic_write import PathLike, already_exists, put_in_place, refuse_inputs
from .manifests import MANIFEST


class _Listing(BaseModel):
    engine_version: int
    files: list[str]


class ResultsFolder:
    def __init__(self, out: PathLike, overwrite: bool, inputs: Collection[Path]) -> None:
        self.path, self.overwrite, self._inputs = Path(out), overwrite, inputs
        self.lock = self.path / ".rixe-lock"

    def check(self, names: Iterable[str]) -> list[Path]:
        """Refuse unless files of these names may go in. Returns the earlier result, which they would replace."""
        if os.path.lexists(self.path) and not os.path.isdir(self.path):  # noqa: PTH112 (it never raises)
            raise InputError(tr("{path} is a file, and results go in a folder. Choose another name.", path=self.path))
        earlier, new = self._earlier(), [self.path / name for name in (*names, MANIFEST)]
        refuse_inputs((*earlier, *new), self._inputs)
        if earlier and not self.overwrite:
            raise already_exists(self.path)
        for path in new:
            if os.path.lexists(path) and path not in earlier:
                template = "{path} is no part of an earlier result, and would be lost. Move it, or change --out."
                raise InputError(tr(template, path=path))
        return earlier

    def _earlier(self) -> list[Path]:
        """The manifest, then the files that it lists."""
        try:
            listed = _Listing.model_validate(json.loads((self.path / MANIFEST).read_bytes())).files
        except (OSError, ValueError, RecursionError):
            return []
        return [self.path / MANIFEST, *(p for p in self.path.iterdir() if p.name in listed and not p.is_dir())]

    def receive(self, scratch: Path, names: Collection[str]) -> None:
        """Replace the earlier result by these drafts. The folder has a manifest only while it holds a whole result."""
        drafts = {self.path / name: scratch / name for name in (*names, MANIFEST)}
        put_in_place(drafts, lambda: self.check(names))
