"""Where a game master may put a fighter, and the doors that it may open or close."""

import math
from typing import Any

from ...scenarios import InputError, Scenario
from ...scenarios.staging.ground import plan_of, spots_round
from ...scenarios.staging.layout import place_index
from ...sim.core.state import UNKNOWN_CORNER, Fight
from ...sim.language.names import fold, suggestion
from ...sim.language.translation import tr
from ...sim.mechanics.bodies import WIDTH
from ...sim.mechanics.sight import survey
from ...sim.mechanics.walls import Passage, is_clear
from .stage import Stage

Point = tuple[float, float]


def point_of(stage: Stage, state: bytes, index: int, at: Any) -> Point:
    """Coordinates, a place, or a step short of another fighter."""
    scenario, fight = stage.scenario, stage.load(state)
    if isinstance(at, str):
        point = _point_called(scenario, fight, index, at)
    elif isinstance(at, list | tuple) and len(at) == 2 and all(type(number) in (int, float) for number in at):
        point = float(max(-1e9, min(1e9, at[0]))), float(max(-1e9, min(1e9, at[1])))
    else:
        raise InputError(tr("a position is a place, a fighter to stand by, or metres, as in at=[2,0]."))
    if not math.dist(point, (fight.setup.centre_x, fight.setup.centre_y)) < fight.setup.radius:
        raise InputError(tr("that is off the field. Give a nearer point, or remove the fighter."))
    if scenario.has_walls and not (
        is_clear(fight, Passage.STEP, *point, *point)
        and plan_of(scenario).region_at(point) == fight.sheets[index].region
    ):
        raise InputError(tr("that is in a wall, or no way leads there. Give another point."))
    return point


def _point_called(scenario: Scenario, fight: Fight, index: int, name: str) -> Point:
    own = fight.fighters[index]
    if (number := place_index(scenario, name)) is not None:
        anchor = wished = fight.setup.places[number].entry_x, fight.setup.places[number].entry_y
    else:
        other = fight.fighters[scenario.fighter_index(name)]
        anchor, share = (other.x, other.y), 1 / max(1.0, math.dist((own.x, own.y), (other.x, other.y)))
        wished = other.x + (own.x - other.x) * share, other.y + (own.y - other.y) * share
    if not fight.setup.has_ground:
        return wished
    taken = [
        (one.x, one.y) for one in list(fight.fighters)[: len(scenario.fighters)] if one.active and one.index != index
    ]
    spots = [wished] * is_clear(fight, Passage.STEP, *anchor, *wished) + list(spots_round(fight, anchor))
    return next((spot for spot in spots if all(math.dist(spot, other) >= WIDTH for other in taken)), anchor)


def door_name(scenario: Scenario, door: Any) -> str:
    return scenario.shown(door.name, "name")


def door_number(scenario: Scenario, name: str) -> int:
    for number, door in enumerate(scenario.doors):
        if fold(name) in (fold(door.name), fold(door_name(scenario, door))):
            return number
    hint = suggestion(name, [door_name(scenario, door) for door in scenario.doors])
    raise InputError(tr('there is no unlocked door "{name}". {hint}', name=name, hint=hint))


def resurvey(fight: Fight) -> None:
    """Work out again who sees whom."""
    if fight.setup.has_ground:
        for index in range(fight.setup.fighter_count):
            fight.fighters[index].corner = UNKNOWN_CORNER
        survey(fight)
