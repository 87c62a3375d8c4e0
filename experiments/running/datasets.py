"""A results folder. Rows stream to hidden parts, the tables are made from those, and the manifest goes in last."""

import json
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl

from ...agents.learned.policies import Learned
from ...agents.registry import agents_of, stored
from ...agents.runtime.spaces import Layout, room_for
from ...scenarios import InputError, Scenario
from ...scenarios.files.reading import FORMAT
from ...sim.core.version import ENGINE_VERSION, package_version
from ...sim.language.translation import tr
from ..statistics.summary import Summary
from ..storage.atomic_write import PathLike, already_exists, claimed, save_table, scratch_in
from ..storage.folders import ResultsFolder
from ..storage.inputs import inputs_of
from ..storage.manifests import MANIFEST
from . import frames
from .batches import Chunk
from .battles import army_rows
from .decisions import named_decisions, with_outcomes

FORMATS = ("parquet", "csv")
_ROWS_A_PART = 250_000
_DECISIONS_A_GROUP = 4096  # each is thousands of bytes wide


class Dataset:
    def __init__(self, scenario: Scenario, folder: ResultsFolder, scratch: Path, file_format: str) -> None:
        self._scenario, self._folder, self._scratch, self._format = scenario, folder, scratch, file_format
        self._cast = list(zip(scenario.fighters, agents_of(scenario), strict=True))
        self._policies = {agent.name: agent for _, agent in self._cast if isinstance(agent, Learned)}
        self._held: list[Chunk] = []
        self._parts: dict[str, list[Path]] = {}

    def file_names(self, decisions: bool) -> list[str]:
        """Those that it will write."""
        tables = ["fights", "fighters", *["armies"] * bool(self._scenario.army_sizes), *["decisions"] * decisions]
        return [*map(self._file_name, tables), *(policy.file_name for policy in self._policies.values())]

    def _file_name(self, table: str) -> str:
        return f"{table}.{'parquet' if table == 'decisions' else self._format}"  # CSV holds no arrays

    def add_decisions(self, rows: pl.DataFrame) -> None:
        """They wait on disk until `add` gives the outcomes of their fights."""
        self._keep("unsettled", rows)

    def add(self, chunk: Chunk) -> None:
        for part in self._parts.pop("unsettled", ()):
            self._keep("decisions", with_outcomes(self._scenario, pl.read_parquet(part, glob=False), chunk))
            part.unlink()
        self._held.append(chunk)
        if len(self._held) * chunk.size * len(self._scenario.fighters) >= _ROWS_A_PART:
            self._flush()

    def _flush(self) -> None:
        if self._held:
            self._keep("fights", frames.bare_fights(self._held))
            self._keep("fighters", frames.bare_fighters(self._held))
            if self._scenario.army_sizes:
                self._keep("armies", army_rows(self._scenario, self._held))
        self._held = []

    def _keep(self, table: str, rows: pl.DataFrame) -> None:
        parts = self._parts.setdefault(table, [])
        parts.append(self._scratch / f"{table}-{len(parts)}.part")
        save_table(rows.lazy(), parts[-1], "parquet")

    def finish(self, summary: Summary) -> None:
        self._flush()
        namers = {"fights": frames.named_fights, "fighters": frames.named_fighters, "decisions": named_decisions}
        files = []
        for table, parts in self._parts.items():
            files.append(self._file_name(table))
            rows = pl.scan_parquet(parts, glob=False)
            rows = namers[table](self._scenario, rows) if table in namers else rows
            path = self._scratch / files[-1]
            save_table(rows, path, path.suffix[1:], _DECISIONS_A_GROUP if table == "decisions" else None)
        for name, content in {policy.file_name: policy.content for policy in self._policies.values()}.items():
            files.append(name)
            (self._scratch / name).write_bytes(content)
        manifest = json.dumps(self._manifest(summary, files), indent=2, ensure_ascii=False)
        (self._scratch / MANIFEST).write_text(manifest + "\n", encoding="utf-8")
        self._folder.receive(self._scratch, files)

    def _manifest(self, summary: Summary, files: list[str]) -> dict[str, Any]:
        packages = {name: package_version(name) for name in ("rixe", "numba", "numpy", "polars")}
        has_decisions = "decisions" in self._parts
        return {
            "format": FORMAT,
            "engine_version": ENGINE_VERSION,
            "versions": packages | {"python": platform.python_version()},
            "name": self._scenario.name,
            "seed": summary.seed,
            "fights": summary.fights,
            "files": files,
            "agents": {fighter.id: agent.name for fighter, agent in self._cast},
            "tactics": {agent.name: kept for _, agent in self._cast if (kept := stored(agent))},
            "policies": {name: policy.file_name for name, policy in self._policies.items()},
            "scenario": self._scenario.document(),
            "summary": summary.as_dict(),
        } | ({"layout": Layout(self._scenario.mode, room_for(self._scenario)).names()} if has_decisions else {})


@contextmanager
def open_dataset(
    scenario: Scenario, out: PathLike, file_format: str, overwrite: bool, decisions: bool = False
) -> Iterator[Dataset]:
    """Until `finish`, whatever the folder held stays as it was."""
    if file_format not in FORMATS:
        raise InputError(tr('there is no format "{name}". Choose parquet or csv.', name=file_format))
    folder = ResultsFolder(out, overwrite, inputs_of(scenario))
    folder.check(())
    if not overwrite and os.path.lexists(out) and any(not path.name.startswith(".") for path in folder.path.iterdir()):
        raise already_exists(out)
    with claimed(out, folder.lock), scratch_in(folder.path, out) as scratch:
        dataset = Dataset(scenario, folder, scratch, file_format)
        folder.check(dataset.file_names(decisions))
        yield dataset
