"""A scenario's document as a TOML file that a person can edit."""

from collections.abc import Mapping
from typing import Any

import tomlkit

_SECTIONS = ("now", "rules", "place", "side", "fighter", "rule")  # any other table is written inline


def inline(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(inline(item) for item in value)
        return array.multiline(len(array.as_string()) > 100)
    return value


def _fill(table: Any, data: Mapping[str, Any]) -> Any:
    for key, value in data.items():
        if key not in _SECTIONS:
            table[key] = inline(value)
    for key in (key for key in _SECTIONS if data.get(key)):
        if isinstance(data[key], Mapping):
            table[key] = _fill(tomlkit.table(), data[key])
        else:
            tables = tomlkit.aot()
            for item in data[key]:
                tables.append(_fill(tomlkit.table(), item))
            table[key] = tables
    return table


def to_toml(document: Mapping[str, Any]) -> str:
    return tomlkit.dumps(_fill(tomlkit.document(), document))
