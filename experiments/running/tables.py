"""A run's tables: gathered batch by batch, and read back as frames."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ...scenarios import Scenario
from ..storage.atomic_write import read_table
from .batches import Chunk
from .battles import army_rows
from .parts import Parts, Shelf, read_part
from .recording import Played

if TYPE_CHECKING:
    import polars as pl

_ROWS_A_PART = 250_000


@dataclass
class Rows:
    """One scenario's, as bare numbers. Chunks stay in memory unless the shelf has a folder."""

    scenario: Scenario
    parts: Parts = field(default_factory=dict)
    held: list[Chunk] = field(default_factory=list)

    def add(self, played: Played, shelf: Shelf) -> None:
        for table, parts in played.parts.items():
            self.parts.setdefault(table, []).extend(map(shelf.receive, parts))
        self.held.append(played.chunk)
        if len(self.held) * played.chunk.size * len(self.scenario.fighters) >= _ROWS_A_PART:
            self.flush(shelf)

    def flush(self, shelf: Shelf) -> None:
        if self.held and shelf.folder:
            for table in ("fights", "fighters", *["armies"] * bool(self.scenario.army_sizes)):
                self.parts.setdefault(table, []).append(shelf.put(self._of_held(table)))
            self.held = []

    def _of_held(self, table: str) -> "pl.DataFrame":
        from . import frames

        if table == "armies":
            return army_rows(self.scenario, self.held)
        return frames.bare_fights(self.held) if table == "fights" else frames.bare_fighters(self.held)

    def _bare(self, table: str) -> Iterator["pl.DataFrame"]:
        if table in self.parts:
            yield from map(read_part, self.parts[table])
        elif self.held and (table != "armies" or self.scenario.army_sizes) and table not in ("events", "decisions"):
            yield self._of_held(table)

    def named(self, table: str) -> Iterator["pl.DataFrame"]:
        """A table, a part at a time."""
        from . import frames
        from .decisions import named_decisions
        from .events import named_events

        if table == "fighters" and self.held:
            yield frames.kept_fighters(self.scenario, self.held)
        elif table == "decisions":
            winners = np.concatenate([part["winner"].to_numpy() for part in self._bare("fights")])
            yield from (named_decisions(self.scenario, part, winners) for part in self._bare(table))
        elif table == "events":
            yield from map(named_events, self._bare(table))
        elif table == "armies":
            yield from self._bare(table)
        else:
            namer = frames.named_fights if table == "fights" else frames.named_fighters
            yield from (namer(self.scenario, part.lazy()).collect() for part in self._bare(table))


@dataclass(frozen=True)
class Gathered:
    """The rows of a run's scenarios. With `labels`, every table starts with a `scenario` column."""

    rows: Sequence[Rows]
    labels: Sequence[str] | None

    def _labelled(self, index: int, table: str) -> Iterator["pl.DataFrame"]:
        import polars as pl

        for part in self.rows[index].named(table):
            yield part.select(pl.lit(self.labels[index]).alias("scenario"), pl.all()) if self.labels else part

    def empty(self, table: str) -> "pl.DataFrame":
        """Every column that one of its modes has."""
        import polars as pl

        kinds = {(one.scenario.system, one.scenario.spec.mode): index for index, one in enumerate(self.rows)}
        return pl.concat(
            [
                part.clear()
                for index in kinds.values()
                if (part := next(self._labelled(index, table), None)) is not None
            ],
            how="diagonal_relaxed",
        )

    def parts(self, table: str, empty: "pl.DataFrame") -> Iterator["pl.DataFrame"]:
        import polars as pl

        for part in (part for index in range(len(self.rows)) for part in self._labelled(index, table)):
            yield part if part.schema == empty.schema else pl.concat([empty, part], how="diagonal_relaxed")

    def read(self, table: str) -> "pl.DataFrame":
        import polars as pl

        parts = [part for index in range(len(self.rows)) for part in self._labelled(index, table)]
        return pl.concat(parts, how="diagonal_relaxed", rechunk=False)


@dataclass(frozen=True)
class Saved:
    """The tables of a results folder, each with its file and its columns' types."""

    files: Mapping[str, tuple[Path, Any]]

    def read(self, table: str) -> "pl.DataFrame":
        return read_table(*self.files[table])
