"""Reading a results folder back."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from ...agents.registry import is_built_in
from ...scenarios import InputError, Scenario, shipped
from ...scenarios.errors import Message, Origin, Source, in_file
from ...scenarios.files.reading import check_format
from ...scenarios.loader import from_document
from ...scenarios.model.fighters import slug
from ...scenarios.scenario import Entrant
from ...sim.core.version import ENGINE_VERSION
from ...sim.interface.spec import written
from ...sim.language.names import fold
from ...sim.language.translation import tr

MANIFEST = "manifest.json"


class _Examples(BaseModel):
    typical_fight: int
    worst_fight: int


class _Manifest(BaseModel):
    """That of a sweep has no name and no summary."""

    format: int = 1
    engine_version: int
    name: str | None = None
    seed: int
    fights: int
    agents: dict[str, str]
    tactics: dict[str, dict[str, Any]] = {}
    policies: dict[str, str] = {}  # files in the folder
    scenario: dict[str, Any]
    summary: _Examples | None = None


class _RunFields(NamedTuple):
    scenario: Scenario
    seed: int
    fights: int
    typical_fight: int | None  # None in a sweep
    worst_fight: int | None


class Run(_RunFields):
    """It unpacks to five values, as in the first release, so the engine's version is not among them."""

    engine_version: int = ENGINE_VERSION


@dataclass(frozen=True)
class _StoredRun:
    """What a folder adds to its scenario, and to each variant of it."""

    original: Scenario
    agents: Mapping[str, Any]  # by fighter id
    origin: Origin
    warnings: tuple[Message, ...]
    manifest: Path

    def _agent_of(self, fighter: Entrant) -> Any:
        """A fighter that a change brings in is played like the rest of its `count`, or else like most of its side."""
        by_entry = {known.entry: self.agents.get(known.id) for known in self.original.fighters}
        side = [self.agents.get(known.id) for known in self.original.fighters if known.side == fighter.side]
        return self.agents.get(fighter.id) or by_entry.get(fighter.entry) or max(side, key=side.count, default=None)

    def applied_to(self, scenario: Scenario) -> Scenario:
        agents = {fighter.id: self._agent_of(fighter) for fighter in scenario.fighters if fighter.agent is None}
        return replace(
            scenario.cast_with(agents, self.origin),
            warnings=(*self.warnings, *scenario.warnings),
            files=tuple(dict.fromkeys((self.manifest, *scenario.files))),
            _reload=partial(self._changed, scenario),
        )

    def _changed(self, scenario: Scenario, changes: Mapping[str, Any]) -> Scenario:
        return self.applied_to(scenario.changed(changes))


def is_results(source: str) -> bool:
    """Whether a name stands for a folder. A scenario of the same name comes first: `friday/` is never one."""
    is_scenario = source in shipped.encounters() or os.path.isfile(f"{source}.toml")  # noqa: PTH113 (it never raises)
    return os.path.isdir(_split(source)[0]) and not is_scenario  # noqa: PTH112


def _split(source: str) -> tuple[str, str | None]:
    """`friday#toll-gate` is one scenario of a folder that holds several."""
    for position in (found.start() for found in re.finditer("#", source)):
        if not os.path.lexists(source) and os.path.isfile(Path(source[:position], MANIFEST)):  # noqa: PTH113
            return source[:position], source[position + 1 :]
    return source, None


def read_run(folder: str | os.PathLike[str], changes: Mapping[str, Any] | None = None, party: str | None = None) -> Run:
    """A folder's scenario, with its agents. Its seed gives the same fights only under the same `engine_version`."""
    name, member = _split(os.fspath(folder))
    folder = Path(name)
    with in_file(label := str(folder / MANIFEST)):
        manifest, origin = _read_manifest(folder, member), Origin(Source(Message(label, label), folder))
    older = manifest.engine_version != ENGINE_VERSION
    kept = manifest.tactics | manifest.policies
    agents = {
        fighter: name if older and is_built_in(name) else kept.get(name, name)
        for fighter, name in manifest.agents.items()
    }
    document = with_counts(manifest.scenario)
    original = from_document(manifest.name or folder.resolve().name, document, origin, {}, None)
    notice = (Message(_age_notice(folder, manifest, original), label),) if older else ()
    stored = _StoredRun(original, agents, origin, notice, (folder / MANIFEST).resolve())
    varied = from_document(original.name, document, origin, changes or {}, party) if changes or party else original
    examples = (manifest.summary.typical_fight, manifest.summary.worst_fight) if manifest.summary else (None, None)
    run = Run(stored.applied_to(varied), manifest.seed, manifest.fights, *examples)
    run.engine_version = manifest.engine_version
    return run


def _read_manifest(folder: Path, member: str | None) -> _Manifest:
    path = folder / MANIFEST
    try:
        data = json.loads(path.read_bytes())
        check_format(data.get("format", 1))
        runs = data.get("scenarios", {})
        if member in runs.keys() or (member is None and not runs):  # noqa: SIM118 (anything else is damage)
            return _Manifest.model_validate({**data, **runs.get(member, {})})
    except FileNotFoundError:
        template = "{path} has no manifest.json, so it is not a finished run. Name a scenario, or a folder from --out."
        raise InputError(tr(template, path=folder)) from None
    except (OSError, json.JSONDecodeError, UnicodeError, AttributeError, TypeError, RecursionError, ValidationError):
        raise InputError(tr("{path} is damaged. Run the scenario again.", path=path)) from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    if not runs:
        raise InputError(tr("{path} holds one scenario. Remove #{name}.", path=folder, name=member))
    template = "{path} holds several scenarios. Name one of its `scenario` column, as in {path}#{name}."
    raise InputError(tr(template, path=folder, name=next(iter(runs))))


def with_counts(document: dict[str, Any]) -> dict[str, Any]:
    """A manifest lists Bandit 1 and Bandit 2. Tactics and --set know them as the Bandit of their `count`."""
    counted: Counter[str] = Counter()  # numbers carry on from an earlier `count` of the same name

    def unnumbered(table: dict[str, Any]) -> dict[str, Any]:
        return table | {key: re.sub(r"[ -]\d+$", "", table[key]) for key in ("name", "id")}

    def grouped(tables: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        for common, group in groupby(tables, unnumbered):
            members, name, first = list(group), common["name"], counted[fold(common["name"])] + 1
            names, ids = [table["name"] for table in members], [table["id"] for table in members]
            own_ids = ids != list(map(slug, names))
            if names != [f"{name} {first + n}" for n in range(len(names))] or (
                own_ids and ids != [f"{common['id']}-{n + 1}" for n in range(len(ids))]
            ):
                yield from members
                continue
            counted[fold(name)] += len(members)
            yield {key: value for key, value in common.items() if key != "id" or own_ids} | {"count": len(members)}

    try:
        sides = [s | {"fighter": list(grouped(s["fighter"]))} if "fighter" in s else s for s in document["side"]]
    except (KeyError, TypeError):  # the loader says what is wrong with it
        return document
    return document | {"side": sides}


def _age_notice(folder: Path, manifest: _Manifest, scenario: Scenario) -> str:
    stored, rulings = manifest.scenario.get("rules", {}), scenario.mode.rulings
    template = "{path} comes from engine version {theirs}. Version {ours} has other dice and agents, so figures differ."
    sentences = [tr(template, path=folder, theirs=manifest.engine_version, ours=ENGINE_VERSION)]
    if added := [key for key in rulings if key not in stored]:
        template = "Rulings added since take today's defaults, which may correct what it played: {names}."
        sentences.append(tr(template, names=", ".join(added)))
    if odd := [f"{key} = {written(v)}" for key, v in scenario.rules.items() if v != rulings[key].default]:
        sentences.append(tr("It keeps these, which are not today's defaults: {names}.", names=", ".join(odd)))
    return " ".join(sentences)
