"""A round of a fight as a scenario file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..agents.bout import Bout
from ..scenarios import InputError, Scenario
from ..scenarios.under_way import snapshot
from ..scenarios.writing import to_toml
from ..sim.language import tr
from .saving import PathLike, save_text


def round_of(scenario: Scenario, seed: int, number: int, round_number: int) -> dict[str, Any]:
    """The scenario that starts with one round of a fight."""
    bout, found = Bout(scenario), []
    bout.before_round = lambda: (
        found.append(snapshot(scenario, bout.fight)) if bout.fight.round_number + 1 == round_number else None
    )
    bout.begin(seed, number)
    if not found:
        template = "that fight has rounds {first} to {last}. Choose one of them."
        raise InputError(tr(template, first=bout.fight.setup.first_round, last=bout.fight.round_number))
    return found[0]


def save_scenario(scenario: Scenario, document: Mapping[str, Any], path: PathLike, overwrite: bool) -> None:
    """Write a document of this scenario with its agents, whose paths then start from the new file."""
    for entrant, table in zip(scenario.fighters, scenario.fighter_tables(document), strict=True):
        agent = entrant.agent.get("title") if isinstance(entrant.agent, Mapping) else entrant.agent
        if isinstance(agent, str | os.PathLike):
            file = entrant.agent_origin.source.folder / agent
            table["agent"] = _from(Path(path).parent, file) if os.path.isfile(file) else os.fspath(agent)  # noqa: PTH113
    save_text(path, to_toml(document), overwrite)


def _from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another of Windows's drives
        return file.absolute().as_posix()
