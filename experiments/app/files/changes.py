"""Carrying an answer of the balance lab into a fight's file."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ....scenarios import InputError, Scenario
from ....scenarios.errors import Origin, Source
from ....scenarios.loader import from_document
from ....scenarios.model.merging import Draft
from ....scenarios.model.overrides import Change, change
from ....scenarios.model.schema import ScenarioSpec, SideSpec
from ....sim.interface.spec import Spec, same
from ....sim.language.translation import tr
from .entries import Entry, Files
from .fights import OpenFight


def changed(fight: OpenFight, values: Mapping[str, Any], wanted: Scenario) -> dict[Path, str]:
    """The fight's text with these paths set, which must give the scenario that was measured. Rosters are left alone."""

    def put(files: Files) -> None:
        for path, value in values.items():
            _put(fight, files, change(path, value))

    texts = fight.edited(put)
    text, origin = texts.get(fight.path, fight.texts[fight.path]), Origin(Source(fight.path.name, fight.path.parent))
    got = from_document(wanted.name, tomllib.loads(text), origin, {}, None)
    if _played(got) != _played(wanted):
        raise InputError(tr("That change cannot be written into this file. Make it by hand."))
    return texts


def _played(scenario: Scenario) -> object:
    return scenario.document(), [fighter.agent for fighter in scenario.fighters]


def _with(spec: type[Spec], table: dict[str, Any], keys: tuple[str, ...], item: Change) -> dict[str, Any]:
    draft = Draft(spec, table, item.origin).copy()
    draft.put(keys, item.value, item.origin)
    return draft.data


def _put(fight: OpenFight, files: Files, item: Change) -> None:
    assert fight.scenario
    if ScenarioSpec.keys().find(item.keys[0]) != "side":
        files[fight.path] = _with(ScenarioSpec, files[fight.path], item.keys, item)
        return
    sides, side, keys = files[fight.path]["side"], fight.scenario.side_index(item.keys[1]), item.keys[2:]
    if len(keys) == 1 or keys[0] in ("goal", "army"):
        sides[side] = _with(SideSpec, sides[side], keys, item)
    elif entry := _entry_called(fight, side, keys[0]):
        entry.become(files, _with(fight.mode.fighter, entry.data, keys[1:], item))


def _entry_called(fight: OpenFight, side: int, name: str) -> Entry | None:
    """Narrowed to the one table that the name means."""
    assert fight.scenario
    for entry, members in zip(fight.entries[side], fight.members(side), strict=True):
        tables = {one.entry: one.spec for one in (fight.scenario.fighters[index] for index in members)}
        for position, (known, spec) in enumerate(tables.items()):
            if same(known, name) or same(spec.name, name):
                own = entry.own if entry.member else entry.own[position : position + 1]
                return replace(entry, own=own, sheet=None, data=entry.data | {"count": spec.count})
    return None
