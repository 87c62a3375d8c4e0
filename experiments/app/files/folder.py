"""The folder that the app was opened on: its files, saved whole, and the steps to undo."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ....scenarios import InputError
from ....scenarios.files.confinement import is_inside, outside
from ....scenarios.files.reading import read_text, read_toml
from ....scenarios.model.fighters import slug
from ....sim.language.translation import tr
from ...storage.atomic_write import drafted, save_text, scratch_in

MOST_UPLOAD = 50_000_000  # bytes: a map file holds its picture
_MOST_LISTED = 300
_MOST_STEM = 60

Step = Mapping[Path, tuple[str, str]]  # each file's text, before and after


class Upload(NamedTuple):
    name: str  # as the browser gave it
    content: bytes

    @property
    def stem(self) -> str:
        return Path(self.name.replace("\\", "/")).stem

    @property
    def suffix(self) -> str:
        return suffix if (suffix := Path(self.name).suffix.lower())[1:].isalnum() and len(suffix) < 10 else ""


def stamp(path: Path) -> tuple[int, int, int] | None:
    """It changes when the file does."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.done: defaultdict[Path, list[Step]] = defaultdict(list)  # by fight
        self.undone: defaultdict[Path, list[Step]] = defaultdict(list)
        self._read: dict[Path, tuple[object, dict[str, Any] | None]] = {}

    def file(self, name: str) -> Path:
        """An existing TOML file, from a name that came from the browser."""
        if not self.holds(self.root / name):
            raise outside(name)
        if not name.lower().endswith(".toml") or not os.path.isfile(self.root / name):  # noqa: PTH113 (it never raises)
            raise InputError(tr("There is no fight called {name} in this folder.", name=name))
        return (self.root / name).resolve()

    def holds(self, path: Path) -> bool:
        return is_inside(path, self.root)

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def shortened(self, message: str) -> str:
        """With its files named from the folder."""
        return message.replace(f"{self.root}{os.sep}", "")

    def tables(self) -> dict[Path, dict[str, Any] | None]:
        """The TOML files here and one folder down, the latest first. One that cannot be read has None."""
        found = (path for pattern in ("[!.]*.toml", "[!.]*/[!.]*.toml") for path in self.root.glob(pattern))
        stamps = {path: seen for path in found if self.holds(path) and (seen := stamp(path))}
        latest = sorted(stamps, key=stamps.__getitem__, reverse=True)[:_MOST_LISTED]
        for path in latest:
            if self._read.get(path, (None,))[0] != stamps[path]:
                self._read[path] = stamps[path], None
                with suppress(InputError):
                    self._read[path] = stamps[path], read_toml(path, path.name)[0]
        return {path: self._read[path][1] for path in latest}

    def unused(self, stem: str, suffix: str) -> Path:
        stem = slug(stem).encode()[:_MOST_STEM].decode(errors="ignore")
        paths = (self.root / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def create(self, stem: str, text: str) -> Path:
        save_text(path := self.unused(stem, ".toml"), text, overwrite=False)
        return path

    def receive(self, upload: Upload) -> Path:
        with drafted(path := self.unused(upload.stem, upload.suffix), overwrite=False) as draft:
            draft.write_bytes(upload.content)
        return path

    @contextmanager
    def borrowed(self, upload: Upload) -> Iterator[Path]:
        """An upload as a file that lasts for this block. Messages call it by its own name."""
        with scratch_in(self.root, upload.name) as scratch:
            (path := scratch / f"upload{upload.suffix}").write_bytes(upload.content)
            try:
                yield path
            except InputError as error:
                raise InputError(*(one.replace(str(path), upload.name) for one in error.mistakes)) from None

    def save(self, fight: Path, step: Step) -> None:
        self._write(step)
        self.done[fight].append(step)
        self.undone[fight].clear()

    def undo(self, fight: Path) -> None:
        if self.done[fight]:
            self._write({path: (after, before) for path, (before, after) in self.done[fight][-1].items()})
            self.undone[fight].append(self.done[fight].pop())

    def redo(self, fight: Path) -> None:
        if self.undone[fight]:
            self._write(self.undone[fight][-1])
            self.done[fight].append(self.undone[fight].pop())

    def _write(self, step: Step) -> None:
        for path, (before, _) in step.items():
            if not self.holds(path):
                raise outside(str(path))
            if read_text(path, self.name_of(path)) != before:
                template = (
                    "{file} has been changed elsewhere, so that was not done. The page now shows the file as it is."
                )
                raise InputError(tr(template, file=self.name_of(path)))
        for path, (_, after) in step.items():
            save_text(path, after, overwrite=True)
