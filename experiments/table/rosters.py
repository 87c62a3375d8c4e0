"""The party as the fight leaves it, for the next one."""

from typing import Any

from ...scenarios import InputError
from ...scenarios.files.reading import FORMAT
from ...scenarios.files.renaming import as_shown
from ...sim.language.translation import tr
from .course import Course

_PASSING = ("target", "routed")


def roster_of(course: Course) -> dict[str, Any]:
    """The dead are left out. Those who are down stay so, and those who ran or gave in are back on their feet."""
    stage, scenario = course.stage, course.stage.scenario
    document, fighters = as_shown(scenario, stage.saved(course.state)), []
    for table in document["side"][scenario.players]["fighter"]:
        state = {key: v for key, v in table.pop("state").items() if key not in (*_PASSING, *stage.rules.passing)}
        if state.get("status") != "dead":
            state = {key: value for key, value in state.items() if key != "status" or value == "down"}
            fighters.append({key: v for key, v in table.items() if key not in ("at", "arrives")} | {"state": state})
    if not fighters:
        raise InputError(tr("nobody of the party is left alive, so there is no roster to write."))
    return {"format": FORMAT, "system": scenario.system, "fighter": fighters}
