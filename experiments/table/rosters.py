"""The party as the fight leaves it, for the next one."""

from typing import Any

from ...scenarios import InputError, Scenario
from ...scenarios.files.reading import FORMAT
from ...scenarios.files.renaming import as_shown
from ...sim.interface.spec import item_key
from ...sim.language.translation import tr
from .course import Course

_PASSING = ("target", "routed", "freed")


def _daily_uses(scenario: Scenario, index: int, uses: dict[str, int]) -> dict[str, int]:
    """Of the fighter's own abilities. The others come back with each fight."""
    specs, own = [grant.spec for grant in scenario.abilities.of(index)], scenario.fighters[index].spec.abilities
    daily = [item_key(specs, slot) for slot, spec in enumerate(specs) if spec.per == "day" and spec in (own or ())]
    return {name: count for name, count in uses.items() if name in daily}


def roster_of(course: Course) -> dict[str, Any]:
    """The dead and captives are left out. Those who are down stay so, and those who ran or gave in are back."""
    stage, scenario = course.stage, course.stage.scenario
    document, fighters = as_shown(scenario, stage.saved(course.state)), []
    for index, table in zip(
        scenario.members(scenario.players), document["side"][scenario.players]["fighter"], strict=True
    ):
        if table.pop("captive", False) and not table["state"].get("freed"):
            continue
        state = {key: v for key, v in table.pop("state").items() if key not in (*_PASSING, *stage.rules.passing)}
        if uses := _daily_uses(scenario, index, state.pop("ability_uses", {})):
            state["ability_uses"] = uses
        if state.get("status") != "dead":
            state = {key: value for key, value in state.items() if key != "status" or value == "down"}
            fighters.append({key: v for key, v in table.items() if key not in ("at", "arrives")} | {"state": state})
    if not fighters:
        raise InputError(tr("nobody of the party is left alive, so there is no roster to write."))
    return {"format": FORMAT, "system": scenario.system, "fighter": fighters}
