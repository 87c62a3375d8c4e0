"""The hidden folder from which a run of several scenarios goes on. It keeps each one that is finished."""

import json
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from pydantic import TypeAdapter

from ...scenarios import InputError
from ...sim.language.translation import tr
from ..statistics.summary import ArmySummary, Summary
from ..storage.atomic_write import PathLike, save_text
from .parts import Parts


class Unfinished:
    """Its journal has a header, and then a line for each scenario, in order."""

    def __init__(self, out: PathLike) -> None:
        self._out, self.folder = out, Path(out) / ".rixe-resume"
        self._journal = self.folder / "journal"

    def _lines(self) -> list[Any]:
        """A last line that was cut short is dropped."""
        try:
            lines = [json.loads(line) for line in self._journal.read_text(encoding="utf-8").split("\n")[:-1]]
            return lines if type(lines[0]["seed"]) is int and lines[0]["mark"] and lines[1] else []
        except (OSError, ValueError, LookupError, TypeError):
            return []

    def seed(self) -> int | None:
        return next((header["seed"] for header in self._lines()), None)

    def resume(self, mark: str, seed: int, overwrite: bool) -> list[tuple[Summary, Parts]]:
        """What is done already, up to the first scenario whose parts are not all whole."""
        header, done = {"mark": mark, "seed": seed}, []
        theirs, *lines = self._lines() or [header]
        if theirs != header and not overwrite:
            template = (
                "{path} holds another run, unfinished: its settings, its files or rixe have changed since. "
                "Choose another name, or add --overwrite to start again."
            )
            raise InputError(tr(template, path=self._out))
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            for line in lines if theirs == header else ():
                done.append((_summary(line["summary"]), self._whole_parts(line["parts"])))
        save_text(self._journal, "".join(json.dumps(line) + "\n" for line in (header, *lines[: len(done)])), True)
        wanted = {self._journal, *(part for _, tables in done for parts in tables.values() for part in parts)}
        for path in set(self.folder.iterdir()) - wanted:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        return done

    def _whole_parts(self, sizes: dict[str, dict[str, int]]) -> Parts:
        for name, size in (item for table in sizes.values() for item in table.items()):
            if (self.folder / Path(name).name).stat().st_size != size:
                raise ValueError(name)
        return {table: [self.folder / Path(name).name for name in names] for table, names in sizes.items()}

    def add(self, summary: Summary, tables: Parts) -> None:
        """Its parts move here."""
        moved = {table: [p.replace(self.folder / p.name) for p in cast(list[Path], ps)] for table, ps in tables.items()}
        tables.update(cast(Parts, moved))
        sizes = {table: {part.name: part.stat().st_size for part in parts} for table, parts in moved.items()}
        with self._journal.open("a", encoding="utf-8") as journal:
            journal.write(json.dumps({"summary": summary.as_dict(), "parts": sizes}) + "\n")

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


_SUMMARY, _ARMY = TypeAdapter(Summary), TypeAdapter(ArmySummary)


def _summary(stored: dict[str, Any]) -> Summary:
    summary = _SUMMARY.validate_python(stored)
    armies = {name: _ARMY.validate_python(side) for name, side in stored["sides"].items() if "size" in side}
    return replace(summary, sides=summary.sides | armies)
