"""Saving a scenario that runs by itself, even when its tactics came from a results folder's manifest."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...agents.outside import PythonPolicy
from ...agents.registry import is_built_in
from ...scenarios import Scenario
from ...scenarios.errors import Origin, Source
from ...scenarios.files.writing import to_toml
from ...sim.language.translation import tr
from ..storage.atomic_write import refuse_existing, refuse_inputs, save_text
from ..storage.scenario_output import save_scenario
from . import file_guard
from .screen import warn


def save_standalone(scenario: Scenario, document: Mapping[str, Any], path: str, overwrite: bool) -> None:
    """Tactics that have no file get one beside it."""
    stored = (
        f for f in scenario.fighters if isinstance(f.agent, Mapping) and not is_built_in(str(f.agent.get("title")))
    )
    texts = {fighter.id: to_toml(fighter.agent) for fighter in stored}
    files = {
        text: Path(path).parent / f"{Path(path).stem}.tactics-{number}.toml"
        for number, text in enumerate(dict.fromkeys(texts.values()), 1)
    }
    refuse_inputs(files.values(), file_guard.inputs())
    for file in (path, *files.values()):
        refuse_existing(file, overwrite)
    for text, file in files.items():
        save_text(file, text, overwrite)
    agents = {fighter: files[text] for fighter, text in texts.items()}
    save_scenario(scenario.cast_with(agents, Origin(Source(path))), document, path, overwrite)
    for name in dict.fromkeys(f.agent.name for f in scenario.fighters if isinstance(f.agent, PythonPolicy)):
        warn(tr("a file cannot name the policy {name}. Give --agent again when you run {path}.", name=name, path=path))
