"""A user's own file with some values changed, and its comments and layout kept."""

import os
from collections.abc import Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Comment, Table, Whitespace

from ...sim.interface.armies import SampledArmy
from ...sim.interface.spec import FighterSpec, Spec
from ...sim.language.names import fold
from ..model.ground_spec import MapSpec
from ..model.merging import inner_spec
from ..model.naming import french_name
from ..model.overrides import change
from ..model.schema import ScenarioSpec, SideSpec
from ..scenario import Entrant, Scenario
from .writing import inline

_FILE_KEYS = ("roster", "like", "agent", "soldier", "file")


class NotInFileError(LookupError):
    """What a path names is kept elsewhere, such as in a roster."""


def edited(text: str, scenario: Scenario, changes: Mapping[str, Any], moved: tuple[Path, Path]) -> str:
    """`scenario` is the file as loaded. `moved` is its folder and the new one, from which its paths must now start."""
    document = tomlkit.parse(text)
    for path, value in changes.items():
        table, spec, keys = _owner(document, scenario, change(path, value).keys)
        for key in keys[:-1]:
            name = _spelling(table, key, spec)
            if name not in table:
                _put(table, name, tomlkit.table() if table is document else tomlkit.inline_table())
            table, spec = table[name], inner_spec(spec, (spec and spec.keys().find(key)) or key)
            if not isinstance(table, MutableMapping):
                raise NotInFileError(path)
        _put(table, _spelling(table, keys[-1], spec), inline(value))
    if moved[0].resolve() != moved[1].resolve():
        _repoint(document, *moved)
    return tomlkit.dumps(document)


def _put(table: Any, key: str, value: Any) -> None:
    """The comment that heads the next table belongs to this one in tomlkit, and a new key must come before it."""
    body, trailing = table.value.body if isinstance(table, Table) and key not in table else [], []
    while body and isinstance(body[-1][1], Comment | Whitespace):
        trailing.append(body.pop())
    table[key] = value
    for _, item in reversed(trailing):
        table.add(item)


def _spelling(table: Mapping[str, Any], key: str, spec: type[Spec] | None) -> str:
    def meaning(word: str) -> str:
        return fold((spec and spec.keys().find(word)) or word)

    return next((typed for typed in table if meaning(typed) == meaning(key)), key)


def _listed(table: Mapping[str, Any], key: str, spec: type[Spec]) -> Sequence[Any]:
    found = table.get(_spelling(table, key, spec), [])
    return [found] if isinstance(found, Mapping) else found


def _owner(document: Any, scenario: Scenario, keys: Sequence[str]) -> tuple[Any, type[Spec] | None, Sequence[str]]:
    """The table of the file that a path leads into, its model, and the keys left."""
    if ScenarioSpec.keys().find(keys[0]) != "side":
        return document, ScenarioSpec, keys
    index = scenario.side_index(keys[1])
    side = _listed(document, "side", ScenarioSpec)[index]
    if len(keys) == 3 or SideSpec.keys().find(keys[2]) in ("goal", "army"):
        return side, SideSpec, keys[2:]
    members, wanted = [scenario.fighters[member] for member in scenario.members(index)], fold(keys[2])
    for table in _listed(side, "fighter", SideSpec):
        words = [table.get(_spelling(table, key, scenario.mode.fighter)) for key in ("id", "name", "member", "like")]
        called = {fold(str(word)) for word in words[:3] if word} or {fold(str(words[3]).rpartition("#")[2])}
        if wanted in called or any(wanted in _names(m, scenario) and called & _names(m, scenario) for m in members):
            return table, scenario.mode.fighter, keys[3:]
    raise NotInFileError(keys[2])


def _names(fighter: Entrant, scenario: Scenario) -> set[str]:
    """Those of the table that it came from, in either language."""
    return {fold(name) for name in (fighter.entry, fighter.spec.name, french_name(fighter.spec.name, scenario.system))}


def names_file(key: str) -> bool:
    """Whether a key's value may be a path."""
    return any(spec.keys().find(key) in _FILE_KEYS for spec in (SideSpec, FighterSpec, SampledArmy, MapSpec))


def _repoint(table: Any, old: Path, new: Path) -> None:
    for key, value in (
        list(table.items()) if isinstance(table, Mapping) else enumerate(table) if isinstance(table, list) else ()
    ):
        if isinstance(value, str) and names_file(str(key)):
            file, sign, name = value.partition("#")
            if os.path.isfile(old / file):  # noqa: PTH113 (it never raises)
                table[key] = path_from(new, old / file) + sign + name  # pyright: ignore[reportIndexIssue]
        else:
            _repoint(value, old, new)


def path_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another of Windows's drives
        return file.absolute().as_posix()
