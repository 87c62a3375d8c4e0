"""The files that a piece of work reads, which none of its outputs may replace."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ...agents.learned.policies import Learned, is_policy
from ...agents.outside import PythonPolicy
from ...agents.tactics.reading import MOST_LINKS, TacticsSpec, is_shipped
from ...agents.tactics.rules import Tactics
from ...scenarios import InputError, Scenario
from ...scenarios.files.reading import read_toml


def inputs_of(*scenarios: Scenario) -> list[Path]:
    """Their own files and rosters, and the tactics and policies that play them."""
    agents = {
        (id(fighter.agent), fighter.agent_origin.source.folder): fighter.agent
        for scenario in scenarios
        for fighter in scenario.fighters
    }
    files = [file for scenario in scenarios for file in scenario.files]
    files += [file for (_, folder), agent in agents.items() for file in agent_files(agent, folder=folder)]
    return list(dict.fromkeys(files))


def agent_files(*agents: Any, folder: Path = Path()) -> list[Path]:
    """The files that these agents are read from, with the tactics that those `use`, at any depth."""
    found: dict[Path, None] = {}
    level = [(agent, folder) for agent in agents]
    for _ in range(MOST_LINKS + 2):
        level = [link for agent, home in level for link in _links(agent, home, found)]
    return list(found)


def _links(agent: Any, folder: Path, found: dict[Path, None]) -> Iterator[tuple[str, Path]]:
    """Add the agent's own file to `found`, and give what it uses. Its mistakes are reported where it is read."""
    if isinstance(agent, PythonPolicy) and agent.file:
        found[agent.file] = None
    if isinstance(agent, Tactics | Learned):
        agent = agent.name
    try:
        if isinstance(agent, str | os.PathLike):
            path = folder / os.fspath(agent).replace("\\", "/")
            if is_shipped(os.fspath(agent)) or not os.path.isfile(path) or path.resolve() in found:  # noqa: PTH113
                return
            found[path.resolve()] = None
            agent, folder = None if is_policy(path) else read_toml(path, str(path))[0], path.parent
        rules: Iterable[Any] = TacticsSpec.model_validate(agent).rule if isinstance(agent, Mapping) else ()
    except (InputError, ValidationError):
        return
    yield from ((rule.use, folder) for rule in rules if rule.use)
