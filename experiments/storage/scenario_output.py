"""Scenario files that rixe writes: a round of a fight, or a user's file with new values."""

import os
import tomllib
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from ...agents.registry import agents_of, is_built_in
from ...agents.runtime.simulator import Simulator
from ...scenarios import InputError, Scenario, load
from ...scenarios.errors import Origin, Source
from ...scenarios.files.editing import NotInFileError, edited, names_file, path_from
from ...scenarios.files.reading import read_toml
from ...scenarios.files.renaming import as_shown
from ...scenarios.files.writing import to_toml
from ...scenarios.loader import from_document, locate
from ...scenarios.model.overrides import change
from ...scenarios.staging.saved_state import snapshot
from ...sim.language.translation import tr
from .atomic_write import PathLike, save_text


def round_of(scenario: Scenario, seed: int, number: int, round_number: int) -> dict[str, Any]:
    """The scenario that starts with one round of a fight."""
    simulator, found = Simulator(scenario), []
    simulator.before_round = lambda: (
        found.append(snapshot(scenario, simulator.fight)) if simulator.fight.round_number + 1 == round_number else None
    )
    simulator.begin(seed, number)
    if not found:
        template = "that fight has rounds {first} to {last}. Choose one of them."
        raise InputError(tr(template, first=simulator.fight.setup.first_round, last=simulator.fight.round_number))
    return found[0]


def save_scenario(scenario: Scenario, document: Mapping[str, Any], path: PathLike, overwrite: bool) -> None:
    """Write a document of this scenario with its agents, whose paths then start from the new file.

    Tactics that have no file, such as those kept in a results folder, are written beside it.
    """
    beside: dict[str, Path] = {}
    for entrant, table in zip(scenario.fighters, scenario.fighter_tables(document), strict=True):
        agent = entrant.agent
        if isinstance(agent, Mapping):
            shipped = is_built_in(str(agent.get("title")))
            table["agent"] = agent["title"] if shipped else _file_for(to_toml(agent), Path(path), beside).name
        elif isinstance(agent, str | os.PathLike):
            file = entrant.agent_origin.source.folder / agent
            table["agent"] = path_from(Path(path).parent, file) if os.path.isfile(file) else os.fspath(agent)  # noqa: PTH113
    save_text(path, to_toml(as_shown(scenario, document)), overwrite)
    for text, file in beside.items():
        save_text(file, text, overwrite=False)


def _file_for(tactics: str, path: Path, files: dict[str, Path]) -> Path:
    """Where these tactics will be written, under a name that no file has yet."""
    names = (path.with_name(f"{path.stem}-tactics-{number}.toml") for number in count(1))
    return files.setdefault(tactics, next(name for name in names if not name.exists() and name not in files.values()))


def save_adjusted(source: str, changes: Mapping[str, Any], wanted: Scenario, path: PathLike, overwrite: bool) -> bool:
    """Write `source` with these changes, if that gives `wanted`. Otherwise write `wanted` in full, and return False."""
    file, label = locate(source)
    changes = {key: _seen_from(file.parent, key, value) for key, value in changes.items()}
    try:
        text = edited(read_toml(file, label)[1].source.toml, load(source), changes, (file.parent, Path(path).parent))
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        got = from_document(wanted.name, tomllib.loads(text), Origin(Source(label, Path(path).parent)), {}, None)
        faithful = got.document() == wanted.document() and _play_alike(got, wanted)
    except (NotInFileError, InputError):
        text, faithful = "", False
    if faithful:
        save_text(path, text, overwrite)
    else:
        save_scenario(wanted, wanted.document(brief=True), path, overwrite)
    return faithful


def _seen_from(folder: Path, path: str, value: Any) -> Any:
    """A file that a flag names starts from the current folder, and one in a scenario from the scenario's."""
    if isinstance(value, str) and names_file(change(path, value).keys[-1]):
        file, sign, name = value.partition("#")
        if os.path.isfile(file):  # noqa: PTH113 (it never raises)
            return path_from(folder, Path(file)) + sign + name
    return value


def _play_alike(one: Scenario, other: Scenario) -> bool:
    """Their agents have the same names, wherever their files are seen from."""
    first, second = ([Path(agent.name).name for agent in agents_of(scenario)] for scenario in (one, other))
    return first == second
