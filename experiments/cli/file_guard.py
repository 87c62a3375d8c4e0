"""What the running command reads and what it will write, so that a clash is refused before any work."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from ...scenarios import InputError
from ...sim.language.translation import tr
from ..storage.atomic_write import PathLike, refuse_inputs


def _noted(kind: str) -> list[Path]:
    context = click.get_current_context(silent=True)
    return context.meta.setdefault(f"rixe.{kind}", []) if context else []


def reads(files: Iterable[Path]) -> None:
    _noted("inputs").extend(files)
    refuse_inputs(_noted("outputs"), _noted("inputs"))


def writes(path: PathLike, but_for: Path | None = None) -> None:
    """`but_for` is an input that it may replace."""
    if any(os.path.realpath(path) == os.path.realpath(other) for other in _noted("outputs")):
        raise InputError(tr("{path} is named for two outputs. Change one.", path=path))
    refuse_inputs([path], [file for file in _noted("inputs") if file != but_for])
    _noted("outputs").append(Path(path))


def inputs() -> list[Path]:
    return _noted("inputs")
