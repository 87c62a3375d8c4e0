"""Keeping a server's reads inside one folder, whatever paths and links its files hold."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ...sim.language.translation import tr
from ..errors import InputError

_SHIPPED = [Path(__file__).resolve().parents[2] / package for package in ("scenarios", "agents")]
_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """In this block, in this thread or task, only the folder's files and the shipped ones are read."""
    before = _folder.set(folder.resolve())
    try:
        yield
    finally:
        _folder.reset(before)


def refuse_outside(path: Path) -> None:
    if (folder := _folder.get()) and not any(is_inside(path, root) for root in (folder, *_SHIPPED)):
        raise outside(str(path))


def is_inside(path: Path, folder: Path) -> bool:
    """Once links are followed."""
    return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(folder)


def outside(name: str) -> InputError:
    return InputError(tr("{file}: is outside the folder that the app was opened on. Copy it in.", file=name))
