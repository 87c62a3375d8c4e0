"""The scenario file of an encounter: the party, the foes, and how both are played."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ....scenarios import InputError, Scenario, load, shipped
from ....scenarios.errors import located
from ....scenarios.files.editing import path_from
from ....scenarios.files.reading import read_toml
from ....scenarios.files.renaming import as_shown
from ....scenarios.files.writing import to_toml
from ....scenarios.model.schema import RosterSpec, ScenarioSpec, SideSpec
from ....sim.interface import catalogue
from ....sim.interface.spec import Spec, inner_spec
from ....sim.language.translation import language, named, tr
from ...running.results import ScenarioLike

DISTANCE = 15


def party_document(party: ScenarioLike, system: str | None) -> dict[str, Any]:
    """A fight whose foes are yet to be chosen. A scenario gives its players and its rulings."""
    try:
        wanted = system and catalogue.system_id(system)
    except ValueError as error:
        raise InputError(located("--system", str(error))) from None
    scenario = _as_scenario(party)
    if scenario is None:
        path = Path(str(party))
        keys = RosterSpec.in_english(_toml_of(path))
        if not (wanted or keys.get("system")):
            template = "{path} does not say which system it is for. Add --system, with one of: {names}."
            raise InputError(tr(template, path=party, names=", ".join(catalogue.SYSTEMS)))
        return _document(wanted or keys["system"], {"roster": path.absolute().as_posix()}, {})
    if scenario.spec.mode != "skirmish" or wanted not in (None, scenario.system):
        raise InputError(tr("take the party from a skirmish of that system, or from a roster."))
    whole = as_shown(scenario, scenario.document(brief=True))
    tables = whole["side"][scenario.players]["fighter"]
    fighters = [{key: v for key, v in table.items() if key not in ("at", "arrives", "state")} for table in tables]
    return _document(scenario.system, {"fighter": fighters}, whole["rules"])


def _toml_of(path: Path) -> Mapping[str, Any]:
    return read_toml(path, str(path))[0] if path.suffix.lower() == ".toml" else {}


def _as_scenario(party: ScenarioLike) -> Scenario | None:
    if not isinstance(party, str | os.PathLike):
        return load(party)
    if not os.path.exists(party):  # noqa: PTH110 (it never raises)
        if os.fspath(party) in shipped.encounters():
            return load(party)
        raise InputError(located("--party", tr("there is no file {path}. Check the path.", path=party)))
    return load(party) if "side" in ScenarioSpec.in_english(_toml_of(Path(party))) else None


def _document(system: str, party: Mapping[str, Any], rules: Mapping[str, Any]) -> dict[str, Any]:
    sides = [
        {"name": named("party", "side"), "players": True, "agent": "regular", **party},
        {"name": named("foes", "side"), "agent": "regular"},
    ]
    return {
        "system": system,
        "title": "",
        "distance": DISTANCE,
        "forbid": ["unbalanced"],
        "rules": rules,
        "side": sides,
    }


def with_foes(document: Mapping[str, Any], title: str, tables: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    party, foes = document["side"]
    return {**document, "title": title, "side": [party, foes | {"fighter": list(tables)}]}


def file_text(document: Mapping[str, Any], folder: Path) -> str:
    """With its keys in the current language, and the roster's path starting from that folder."""
    party, foes = document["side"]
    party = party | ({"roster": path_from(folder, Path(party["roster"]))} if "roster" in party else {})
    if language() == "en":
        return to_toml({**document, "side": [party, foes]})
    fighter = catalogue.system(catalogue.system_id(document["system"])).modes["skirmish"].fighter
    sides = [
        _keys_shown(side, SideSpec) | {"fighter": [_keys_shown(table, fighter) for table in side.get("fighter", ())]}
        for side in (party, foes)
    ]
    side, one = ScenarioSpec.keys().shown("side"), SideSpec.keys().shown("fighter")
    headings = {"[[side]]": f"[[{side}]]", "[[side.fighter]]": f"[[{side}.{one}]]"}
    text = to_toml(_keys_shown(document, ScenarioSpec) | {"side": sides})
    return re.sub(r"(?m)^\[\[.*\]\]$", lambda found: headings[found[0]], text)


def _keys_shown(table: Mapping[str, Any], spec: type[Spec] | None) -> dict[str, Any]:
    """The keys that `to_toml` makes into headings stay as they are."""
    return {
        key if not spec or key in ("rules", "side", "fighter") else spec.keys().shown(key): (
            _keys_shown(value, inner_spec(spec, key)) if isinstance(value, Mapping) else value
        )
        for key, value in table.items()
    }
