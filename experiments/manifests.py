"""Reading a results folder back."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from ..scenarios import InputError, Scenario
from ..scenarios.errors import Origin, Source
from ..scenarios.files import check_format
from ..scenarios.loader import from_document
from ..sim.language import tr
from ..sim.version import ENGINE_VERSION

MANIFEST = "manifest.json"


class _Examples(BaseModel):
    typical_fight: int
    worst_fight: int


class _Manifest(BaseModel):
    format: int = 1
    engine_version: int
    name: str
    seed: int
    fights: int
    agents: dict[str, str]
    tactics: dict[str, dict[str, Any]] = {}
    policies: dict[str, str] = {}  # files in the folder
    scenario: dict[str, Any]
    summary: _Examples


class Run(NamedTuple):
    scenario: Scenario
    seed: int
    fights: int
    typical_fight: int
    worst_fight: int


def read_run(folder: Path) -> Run:
    """What it takes to play a folder's fights again."""
    path = folder / MANIFEST
    try:
        data = json.loads(path.read_bytes())
        check_format(data.get("format", 1))
        manifest = _Manifest.model_validate(data)
    except FileNotFoundError:
        template = "{path} has no manifest.json, so it is not a finished run. Name a scenario, or a folder from --out."
        raise InputError(tr(template, path=folder)) from None
    except (OSError, json.JSONDecodeError, UnicodeError, AttributeError, RecursionError, ValidationError):
        raise InputError(tr("{path} is damaged. Run the scenario again.", path=path)) from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    if manifest.engine_version != ENGINE_VERSION:
        template = "{path} comes from engine version {theirs}, whose dice differ from version {ours}. Run it again."
        raise InputError(tr(template, path=path, theirs=manifest.engine_version, ours=ENGINE_VERSION))
    origin = Origin(Source(str(path), folder))
    if any(name.startswith("python:") for name in manifest.agents.values()):
        template = "{path} was played by a policy in Python. Replay it from Python, with that policy and the same seed."
        raise InputError(tr(template, path=folder))
    kept = manifest.tactics | manifest.policies
    agents = {fighter: kept.get(name, name) for fighter, name in manifest.agents.items()}
    scenario = from_document(manifest.name, manifest.scenario, origin, {}, None).cast_with(agents, origin)
    return Run(scenario, manifest.seed, manifest.fights, manifest.summary.typical_fight, manifest.summary.worst_fight)
