"""A results folder. Rows stream to hidden parts, the tables are made from those, and the manifest goes in last."""

import hashlib
import json
import os
import platform
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import polars as pl

from ...agents.learned.policies import Learned
from ...agents.outside import PythonPolicy
from ...agents.registry import agents_of, recorded_name, stored
from ...agents.runtime.spaces import Layout
from ...scenarios import InputError, Scenario
from ...scenarios.files.reading import FORMAT
from ...sim.core.version import ENGINE_VERSION, package_version
from ...sim.language.translation import tr
from ..statistics.summary import Summary
from ..storage.atomic_write import already_exists, claimed, save_parts, save_table, scratch_in
from ..storage.folders import ResultsFolder
from ..storage.manifests import MANIFEST
from .decisions import BYTES_A_PART
from .entries import Entry, scenario_table
from .parts import Shelf
from .playing import Plan
from .progress import Cancelled, cancel_event
from .resuming import Unfinished
from .tables import Gathered, Rows, Saved

FORMATS = ("parquet", "csv")


def _recipe(entry: Entry) -> dict[str, Any]:
    """All that a scenario's fights depend on."""
    scenario, agents = entry.scenario, agents_of(entry.scenario)
    return {
        "name": scenario.name,
        "seed": entry.seed,
        "agents": {fighter.id: recorded_name(agent) for fighter, agent in zip(scenario.fighters, agents, strict=True)},
        "tactics": {name: kept for name, agent in {a.name: a for a in agents}.items() if (kept := stored(agent))},
        "policies": {policy.name: policy.file_name for policy in _policies(scenario)},
        "scenario": scenario.document(),
    }


def _policies(scenario: Scenario) -> list[Learned]:
    return [agent for agent in agents_of(scenario) if isinstance(agent, Learned)]


class Dataset:
    """`done` holds the scenarios that are finished, which are the first ones."""

    shelf: Shelf

    def __init__(self, entries: Sequence[Entry], plan: Plan, many: bool, file_format: str) -> None:
        self.done: list[tuple[Summary, Rows]] = []
        self._entries, self._plan, self._many = entries, plan, many
        self._recipes = [_recipe(entry) for entry in entries]
        self._policies = {policy.file_name: policy.content for entry in entries for policy in _policies(entry.scenario)}
        self._unfinished: Unfinished | None = None
        # CSV holds no arrays.
        self._files = {t: f"{t}.{'parquet' if t == 'decisions' else file_format}" for t in plan.tables(entries)}
        self._listing = [f"scenarios.{file_format}"] * many
        self.file_names = [*self._files.values(), *self._listing, *self._policies]

    def resume(self, unfinished: Unfinished, seed: int, overwrite: bool) -> None:
        mark = hashlib.sha256(repr((ENGINE_VERSION, package_version(), self._plan)).encode())
        for entry, recipe in zip(self._entries, self._recipes, strict=True):
            mark.update(json.dumps([entry.label, recipe], default=repr).encode())
        for content in self._policies.values():
            mark.update(content)
        agents = (agent for entry in self._entries for agent in agents_of(entry.scenario))
        for file in sorted({agent.file for agent in agents if isinstance(agent, PythonPolicy) and agent.file}):
            mark.update(file.read_bytes())
        found = zip(self._entries, unfinished.resume(mark.hexdigest(), seed, overwrite), strict=False)
        self.done = [(summary, Rows(entry.scenario, parts)) for entry, (summary, parts) in found]
        self._unfinished = unfinished

    def add(self, summary: Summary, rows: Rows) -> None:
        if self._unfinished:
            self._unfinished.add(summary, rows.parts)
        self.done.append((summary, rows))

    def finish(self, folder: ResultsFolder, seed: int) -> Saved:
        scratch, summaries, saved = self.shelf.folder, [summary for summary, _ in self.done], {}
        assert scratch
        labels = [entry.label for entry in self._entries] if self._many else None
        gathered = Gathered([rows for _, rows in self.done], labels)
        for table, name in self._files.items():
            empty = gathered.empty(table)
            parts = _until_cancelled(gathered.parts(table, empty), cancel_event())
            save_parts(parts, empty.schema, scratch / name, Path(name).suffix[1:], _rows_a_group(empty.schema))
            saved[table] = (folder.path.absolute() / name, empty.schema)
        for name in self._listing:
            save_table(scenario_table(self._entries, summaries), scratch / name, Path(name).suffix[1:])
        for name, content in self._policies.items():
            (scratch / name).write_bytes(content)
        manifest = json.dumps(self._manifest(summaries, seed), indent=None if self._many else 2, ensure_ascii=False)
        (scratch / MANIFEST).write_text(manifest + "\n", encoding="utf-8")
        folder.receive(scratch, self.file_names)
        if self._unfinished:
            self._unfinished.remove()
        return Saved(saved)

    def _manifest(self, summaries: Sequence[Summary], seed: int) -> dict[str, Any]:
        packages = {name: package_version(name) for name in ("rixe", "numba", "numpy", "polars")}
        manifest = {
            "format": FORMAT,
            "engine_version": ENGINE_VERSION,
            "versions": packages | {"python": platform.python_version()},
            "seed": seed,
            "fights": sum(summary.fights for summary in summaries),
            "files": self.file_names,
        }
        if self._plan.wanted.decisions:
            mode, wanted = self._entries[0].scenario.mode, self._plan.wanted
            manifest["layout"] = Layout(mode, wanted.max_fighters, wanted.version).names() | {"version": wanted.version}
        if not self._many:
            return manifest | self._recipes[0] | {"summary": summaries[0].as_dict()}
        runs = {}
        for entry, recipe, summary in zip(self._entries, self._recipes, summaries, strict=True):
            examples = {"typical_fight": summary.typical_fight, "worst_fight": summary.worst_fight}
            runs[entry.label] = recipe | {"fights": summary.fights, "summary": examples}
        return manifest | {"scenarios": runs}


def _rows_a_group(schema: pl.Schema) -> int | None:
    """Fewer than usual when each row holds arrays, but not so few that the writer's notes on each group pile up."""
    width = sum(4 * kind.size for kind in schema.values() if isinstance(kind, pl.Array))
    return max(1, 2 * BYTES_A_PART // width) if width else None


def _until_cancelled(parts: Iterator[pl.DataFrame], cancel: threading.Event) -> Iterator[pl.DataFrame]:
    """They are asked for in another thread, which does not know the call's event."""
    for part in parts:
        if cancel.is_set():
            raise Cancelled
        yield part


@contextmanager
def open_dataset(
    entries: Sequence[Entry], plan: Plan, many: bool, seed: int, folder: ResultsFolder, file_format: str
) -> Iterator[Dataset]:
    """Until `finish`, whatever the folder held stays as it was."""
    if file_format not in FORMATS:
        raise InputError(tr('there is no format "{name}". Choose parquet or csv.', name=file_format))
    out, dataset = folder.path, Dataset(entries, plan, many, file_format)
    folder.check(())
    if not folder.overwrite and os.path.lexists(out) and any(not path.name.startswith(".") for path in out.iterdir()):
        raise already_exists(out)
    with ExitStack() as stack:
        stack.enter_context(claimed(out, folder.lock))
        folder.check(dataset.file_names)
        home = out
        if many:
            dataset.resume(unfinished := Unfinished(out), seed, folder.overwrite)
            stack.callback(lambda: None if dataset.done else unfinished.remove())
            home = unfinished.folder
        dataset.shelf = Shelf(stack.enter_context(scratch_in(home, out)))
        yield dataset
