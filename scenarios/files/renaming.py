"""A scenario's document with shipped names as the user has seen them, for the files that rixe writes."""

import copy
from collections.abc import Mapping
from typing import Any

from ...sim.language.translation import language
from ..scenario import Scenario


def as_shown(scenario: Scenario, document: Mapping[str, Any]) -> dict[str, Any]:
    """Ids are kept, and so are the dice."""
    shown = copy.deepcopy(dict(document))
    if language() == "en":
        return shown
    names = {one.name: one.label.removesuffix(f" ({one.id})") for one in scenario.fighters}
    for fighter, table in zip(scenario.fighters, scenario.fighter_tables(shown), strict=True):
        written, seen = (
            spec.model_dump(exclude_none=True, exclude_unset=True, by_alias=True)
            for spec in (fighter.spec, fighter.shown)
        )
        table |= {key: seen[key] for key in table if key in seen and seen[key] != written[key]}
        mentions = (key for key, value in table.items() if isinstance(value, str) and key not in ("id", "at"))
        table |= {key: names[table[key]] for key in mentions if table[key] in names}
        table["name"] = names[fighter.name]
        if isinstance(table.get("at"), str):
            table["at"] = scenario.shown(table["at"], "place")
    shown |= {key: scenario.shown(shown[key], key) for key in ("title", "description") if key in shown}
    for place in shown.get("place", ()):
        place["name"] = scenario.shown(place["name"], "place")
    for door in shown.get("door", ()):
        door["name"] = scenario.shown(door["name"], "door")
    for side in shown["side"]:
        side |= {key: scenario.shown(side[key]) for key in ("name", "team") if key in side}
        goal = side.get("goal", {})
        goal |= {key: scenario.shown(goal[key], "place") for key in ("hold", "escape") if key in goal}
        goal |= {key: names.get(goal[key], goal[key]) for key in ("defeat", "protect", "rescue") if key in goal}
    if held := shown.get("now", {}).get("held"):
        shown["now"]["held"] = {scenario.shown(name): rounds for name, rounds in held.items()}
    return shown
