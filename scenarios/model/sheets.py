"""What a whole character sheet holds beyond what rixe plays, in words for its owner."""

from collections.abc import Iterator
from typing import Any

from ...sim.interface.gear import GearSpec
from ...sim.interface.sheets import EQUIPMENT, item_names
from ...sim.interface.spec import FighterSpec, inner_spec, same
from ...sim.language.names import shortened
from ...sim.language.translation import figure, tr
from ..scenario import Scenario

_MOST_NAMED = 12  # in the verdict's line


def set_aside(spec: FighterSpec) -> list[str]:
    """All that plays no part in a fight, with its values."""
    return [*_entries(spec.set_aside or {}), *spec.inert()]


def _entries(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if key in ("stats", "skills") and isinstance(value, dict):
            yield from _entries(value)
        elif isinstance(value, list | dict):
            yield f"{key} ({shortened(', '.join(item_names(value)))})"
        else:
            yield f"{key} {shortened(str(value))}"


def left_out(spec: FighterSpec) -> list[str]:
    """All that would matter in a fight, and is not played."""
    return list(dict.fromkeys([*(spec.left_out or ()), *spec.unplayed()]))


def left_out_line(scenario: Scenario) -> list[str]:
    """For a verdict: one line, or none."""
    owners: dict[str, dict[str, None]] = {}
    for fighter in scenario.fighters:
        for thing in left_out(fighter.shown):
            owners.setdefault(shortened(thing), {})[fighter.shown.name] = None
    things = [f"{thing} ({', '.join(names)})" for thing, names in owners.items()]
    if len(things) > _MOST_NAMED:
        things[_MOST_NAMED:] = [tr("{count} more that `rixe check` lists", count=len(things) - _MOST_NAMED)]
    template = "Left out of these figures, since rixe does not play it: {things}."
    return [tr(template, things=", ".join(things))] if things else []


def sheet_warnings(spec: FighterSpec) -> Iterator[tuple[str, str]]:
    """Keys that were set aside, and that their writer may expect to count."""
    for key, printed, played in spec.misprints():
        template = "the sheet gives {printed}, and rixe plays the {played} that the book works out. Check the stats."
        yield key, tr(template, printed=printed, played=figure(played, "g"))
    for key, value in (spec.set_aside or {}).items():
        for name in item_names(value) if any(same(key, word) for word in EQUIPMENT) else ():
            if holder := _idle_gear_key(spec, name):
                template = '"{name}" is not used in the fight. To use it, move it to {key}.'
                yield key, tr(template, name=shortened(name), key=spec.keys().shown(holder))


def _idle_gear_key(spec: FighterSpec, name: str) -> str | None:
    """The key under which a known piece of gear would count, unless it is there already."""
    for key, held in spec:
        gear = inner_spec(type(spec), key)
        if gear and issubclass(gear, GearSpec) and (known := gear.catalogue.find(name)):
            items = held if isinstance(held, list) else [held]
            return None if any(gear.catalogue.find(getattr(item, "name", "")) == known for item in items) else key
    return None
