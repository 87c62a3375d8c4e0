"""An experiment file: a sweep written down, to be run again and shared."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from pydantic import Field

from ....agents.runtime.simulator import MOST_SEED
from ....scenarios import InputError, shipped
from ....scenarios.errors import Mistakes
from ....scenarios.files.reading import FORMAT, read_toml
from ....scenarios.model.merging import Draft
from ....scenarios.model.overrides import path_of
from ....scenarios.model.schema import Format
from ....sim.interface.spec import Spec
from ...running.batches import MOST_FIGHTS
from ...storage.manifests import MANIFEST
from .grids import MOST_CELLS, agent_side, values_of

_SHIPPED = Path(__file__).parents[2] / "studies"


class ExperimentSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {
        "titre": "title",
        "scénario": "scenario",
        "combats": "fights",
        "graine": "seed",
        "échantillon": "sample",
        "varier": "vary",
        "fixer": "set",
    }

    format: Format = FORMAT
    title: str | None = None
    description: str | None = None
    scenario: str
    fights: int | None = Field(None, ge=1, le=MOST_FIGHTS)
    seed: int | None = Field(None, ge=0, le=MOST_SEED)
    sample: int | None = Field(None, ge=1, le=MOST_CELLS)
    settings: dict[str, Any] = Field({}, alias="set")
    vary: dict[str, Any] = Field(min_length=1)


class Experiment(NamedTuple):
    spec: ExperimentSpec
    scenario: str  # a path from here, or the name of a shipped one
    settings: dict[str, Any]
    vary: dict[str, list[Any]]


def studies() -> dict[str, Path]:
    """The shipped experiments, by name."""
    return {path.stem: path for path in sorted(_SHIPPED.glob("*.toml"))}


def _by_path(table: Mapping[str, Any], keys: tuple[str, ...] = ()) -> dict[str, Any]:
    """A path may be one quoted key, or TOML's own dotted keys."""
    found = {}
    for key, value in table.items():
        if isinstance(value, dict):
            found |= _by_path(value, (*keys, key))
        else:
            found[path_of(*keys, key) if keys else key] = value
    return found


def read_experiment(source: str) -> Experiment | None:
    """None when the source is no experiment, and so must be a scenario."""
    path = Path(source) if os.path.isfile(source) else studies().get(source)  # noqa: PTH113 (it never raises)
    if path is None:
        return None
    data, origin = read_toml(path, source)
    if not {"vary", "scenario"} & ExperimentSpec.in_english(data).keys():
        return None
    draft = Draft(ExperimentSpec, data, origin)
    mistakes = Mistakes()
    if (spec := draft.salvage(mistakes, scenario="", vary={"distance": 0})) is None:
        raise mistakes.error()

    def beside(name: Any) -> Any:
        return str(path.parent / name) if isinstance(name, str) and os.path.isfile(path.parent / name) else name  # noqa: PTH113

    vary = {}
    for key, given in _by_path(spec.vary).items():
        try:
            vary[key] = [beside(value) if agent_side(key) else value for value in values_of(key, given)]
        except InputError as error:
            mistakes.add(draft.says(("vary", key), str(error).partition(": ")[2]))
    mistakes.raise_any()
    settings = {key: beside(value) if agent_side(key) else value for key, value in _by_path(spec.settings).items()}
    folder = path.parent / spec.scenario
    is_run = os.path.isfile(folder / MANIFEST) and spec.scenario not in shipped.encounters()  # noqa: PTH113
    return Experiment(spec, str(folder) if is_run else beside(spec.scenario), settings, vary)
