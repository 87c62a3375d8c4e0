"""Where everyone starts, and where the field ends."""

import math
from itertools import chain, product
from typing import Any

from ...sim.interface.spec import same
from ...sim.language.translation import in_french
from ..scenario import Scenario

RANK_WIDTH = 8  # fighters abreast
SPACING = 1.0  # metres between neighbours, and between ranks
MARGIN = 30.0  # metres from the outermost fighter or place to the edge
MAP_MARGIN = 3.0  # and from the corners of a map

Point = tuple[float, float]

_HALF_ROOT_3 = math.sqrt(3) / 2
# By number of sides: the direction of each from the middle, and how far out it stands for a distance of 1.
HOMES: dict[int, tuple[list[Point], float]] = {
    2: ([(-1, 0), (1, 0)], 0.5),
    3: ([(-1, 0), (0.5, _HALF_ROOT_3), (0.5, -_HALF_ROOT_3)], 1 / math.sqrt(3)),
    4: ([(-1, 0), (0, 1), (1, 0), (0, -1)], math.sqrt(0.5)),
}


def place_index(scenario: Scenario, name: str) -> int | None:
    names = [place.name for place in scenario.spec.place]
    return next(
        (index for index, known in chain(enumerate(names), enumerate(map(in_french, names))) if same(known, name)), None
    )


def positions(scenario: Scenario) -> list[Point]:
    """Sides face the middle in ranks, `distance` from their neighbours. At distance 0 all share one spot."""
    homes, reach = HOMES[len(scenario.sides)]
    distance = scenario.spec.distance
    spacing = SPACING if distance else 0.0
    points: dict[int, Point] = {}
    for side, (across, along) in enumerate(homes):
        in_ranks = [index for index in scenario.members(side) if scenario.fighters[index].spec.at is None]
        for position, index in enumerate(in_ranks):
            rank, file = divmod(position, RANK_WIDTH)
            width = min(RANK_WIDTH, len(in_ranks) - rank * RANK_WIDTH)
            depth, offset = distance * reach + rank * spacing, (file - (width - 1) / 2) * spacing
            points[index] = (across * depth - along * offset, along * depth + across * offset)
    for index, fighter in enumerate(scenario.fighters):
        at = fighter.spec.at
        if isinstance(at, str):
            at = scenario.spec.place[place_index(scenario, at) or 0].at
        if at is not None:
            points[index] = (at[0], at[1])
    return [points[index] for index in range(len(scenario.fighters))]


def middle_of_rank(scenario: Scenario, side: int) -> Point:
    homes, reach = HOMES[len(scenario.sides)]
    return homes[side][0] * scenario.spec.distance * reach, homes[side][1] * scenario.spec.distance * reach


def field_round_map(scenario: Scenario, width: float, height: float) -> dict[str, Any]:
    """The keys of a field that takes in a whole map, where the file does not give them."""
    centre = scenario.spec.field_centre or [width / 2, height / 2]
    points = [*positions(scenario), *(place.at for place in scenario.spec.place), *product((0, width), (0, height))]
    radius = math.ceil(max(math.dist(centre, point) for point in points)) + MAP_MARGIN
    return {"field_centre": centre, "field_radius": scenario.spec.field_radius or radius}


def field_of(scenario: Scenario) -> tuple[float, float, float]:
    """The centre and radius of the field: a circle around every start and every place."""
    circles = [(x, y, 0.0) for x, y in positions(scenario)]
    circles += [(place.at[0], place.at[1], place.radius) for place in scenario.spec.place]
    x = (min(circle[0] for circle in circles) + max(circle[0] for circle in circles)) / 2
    y = (min(circle[1] for circle in circles) + max(circle[1] for circle in circles)) / 2
    if len(scenario.sides) > 2 and all(fighter.spec.at is None for fighter in scenario.fighters):
        x = y = 0.0  # every side is then as far from the edge as the others
    x, y = scenario.spec.field_centre or (x, y)
    furthest = max(math.dist((x, y), circle[:2]) + circle[2] for circle in circles)
    return x, y, scenario.spec.field_radius or round(furthest, 6) + MARGIN
