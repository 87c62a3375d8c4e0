"""Pieces of a table, kept as Parquet until the table is put together."""

import io
import uuid
from pathlib import Path
from typing import TYPE_CHECKING

from ..storage.atomic_write import save_table

if TYPE_CHECKING:
    import polars as pl

Part = Path | bytes
Parts = dict[str, list[Part]]  # by table


class Shelf:
    """Parts go to a folder, or with none stay in memory. Threads may share one."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    def put(self, rows: "pl.DataFrame") -> Part:
        if self.folder is None:
            rows.write_parquet(content := io.BytesIO())
            return content.getvalue()
        save_table(rows, path := self.folder / f"{uuid.uuid4().hex}.part", "parquet")
        return path

    def receive(self, part: Part) -> Part:
        """One that another machine has made."""
        if self.folder is None or isinstance(part, Path):
            return part
        (path := self.folder / f"{uuid.uuid4().hex}.part").write_bytes(part)
        return path


def read_part(part: Part, *columns: str) -> "pl.DataFrame":
    import polars as pl

    return pl.read_parquet(part, columns=list(columns) or None, glob=False)
