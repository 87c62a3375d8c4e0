"""The shortest way round the walls. Paths between corners are worked out at staging, so only their ends are sought."""

import math

from ..core.ground import MAX_ROUTE, Ground, Route
from ..core.rule import inlined, noinline, rule
from ..core.state import NOBODY, Fight
from .field import FAR, SLACK
from .walls import Passage, is_clear

BEYOND_THE_EDGE = 0.05  # metres


@inlined
def length_of(across: float, along: float) -> float:
    return math.sqrt(across * across + along * along)


@inlined
def start_route(route: Route, x: float, y: float) -> None:
    route.count, route.stop, route.stops_at_someone = 1, 0.0, False
    route.points[0].x, route.points[0].y, route.lengths[0] = x, y, 0.0


@noinline
def extend(route: Route, x: float, y: float) -> None:
    last = route.points[route.count - 1]
    metres = length_of(x - last.x, y - last.y)
    if metres > SLACK and route.count < MAX_ROUTE:
        route.points[route.count].x, route.points[route.count].y = x, y
        route.lengths[route.count] = route.lengths[route.count - 1] + metres
        route.count += 1


@inlined
def route_length(route: Route) -> float:
    return route.lengths[route.count - 1]


@noinline
def point_along(route: Route, metres: float) -> tuple[float, float]:
    for step in range(1, route.count):
        if metres < route.lengths[step]:
            start, end = route.points[step - 1], route.points[step]
            share = (metres - route.lengths[step - 1]) / (route.lengths[step] - route.lengths[step - 1])
            return start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
    return route.points[route.count - 1].x, route.points[route.count - 1].y


@inlined
def gap_to_corner(ground: Ground, corner: int, x: float, y: float) -> float:
    return length_of(ground.corner_x[corner] - x, ground.corner_y[corner] - y)


@inlined
def leads_to_corner(fight: Fight, corner: int, x: float, y: float) -> bool:
    return is_clear(fight, Passage.PATH, x, y, fight.ground.corner_x[corner], fight.ground.corner_y[corner])


@rule
def take_least(ground: Ground) -> int:
    """The corner with the lowest of `bounds`, which is then struck off. NOBODY when none is left."""
    least, found = FAR, NOBODY
    for corner in range(ground.corner_count):
        if ground.bounds[corner] < least:
            least, found = ground.bounds[corner], corner
    if found != NOBODY:
        ground.bounds[found] = FAR
    return found


@noinline
def nearest_corner(fight: Fight, x: float, y: float) -> int:
    """The nearest to which one can walk straight, or NOBODY."""
    ground = fight.ground
    for corner in range(ground.corner_count):
        across, along = ground.corner_x[corner] - x, ground.corner_y[corner] - y
        ground.bounds[corner] = across * across + along * along
    corner = take_least(ground)
    while corner != NOBODY and not leads_to_corner(fight, corner, x, y):
        corner = take_least(ground)
    return corner


@noinline
def find_way(fight: Fight, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Write the shortest path between two points into `ground.way`. False if there is none."""
    ground = fight.ground
    start_route(ground.way, x, y)
    if not is_clear(fight, Passage.PATH, x, y, to_x, to_y):
        first, last = _end_corners(fight, x, y, to_x, to_y)
        if first == NOBODY:
            return False
        _add_corners(ground, first, last)
    extend(ground.way, to_x, to_y)
    return True


@rule
def _end_corners(fight: Fight, x: float, y: float, to_x: float, to_y: float) -> tuple[int, int]:
    """No path through a corner is shorter than the two straight lines to it, so corners are tried in widening rings."""
    ground = fight.ground
    for corner in range(ground.corner_count):
        ground.bounds[corner] = gap_to_corner(ground, corner, x, y) + gap_to_corner(ground, corner, to_x, to_y)
    ground.near_start.count = ground.near_goal.count = 0
    starts, goals = ground.near_start, ground.near_goal
    first, last, least, tried, ring = NOBODY, NOBODY, FAR, 0.0, 0.5
    straight = length_of(to_x - x, to_y - y)
    while tried < min(least, straight + 4 * fight.setup.radius):
        limit = min(least, straight + ring)
        for corner in range(ground.corner_count):
            if tried <= ground.bounds[corner] < limit:
                starts.indexes[starts.count] = goals.indexes[goals.count] = corner
                starts.count += int(leads_to_corner(fight, corner, x, y))
                goals.count += int(leads_to_corner(fight, corner, to_x, to_y))
        first, last, least = _best_pair(ground, x, y, to_x, to_y)
        tried, ring = limit, 3 * ring
    return first, last


@rule
def _best_pair(ground: Ground, x: float, y: float, to_x: float, to_y: float) -> tuple[int, int, float]:
    first, last, least = NOBODY, NOBODY, FAR
    for one in range(ground.near_start.count):
        start = ground.near_start.indexes[one]
        outward = gap_to_corner(ground, start, x, y)
        for other in range(ground.near_goal.count):
            goal = ground.near_goal.indexes[other]
            metres = outward + ground.lengths[start * ground.corner_count + goal]
            if metres < least and metres + gap_to_corner(ground, goal, to_x, to_y) < least:
                first, last, least = start, goal, metres + gap_to_corner(ground, goal, to_x, to_y)
    return first, last, least


@rule
def _add_corners(ground: Ground, corner: int, last: int) -> None:
    extend(ground.way, ground.corner_x[corner], ground.corner_y[corner])
    while corner != last:
        corner = ground.next_corners[corner * ground.corner_count + last]
        extend(ground.way, ground.corner_x[corner], ground.corner_y[corner])


@rule
def edge_beyond(fight: Fight, x: float, y: float) -> tuple[float, float]:
    """Just past the nearest point of the field's edge."""
    setup = fight.setup
    gap, radius = length_of(x - setup.centre_x, y - setup.centre_y), setup.radius + BEYOND_THE_EDGE
    if gap < SLACK:
        return x + radius, y
    return setup.centre_x + (x - setup.centre_x) * radius / gap, setup.centre_y + (y - setup.centre_y) * radius / gap


@rule
def rank_ways_out(ground: Ground, x: float, y: float) -> None:
    """For `next_way_out`."""
    for corner in range(ground.corner_count):
        ground.bounds[corner] = gap_to_corner(ground, corner, x, y) + ground.exit_lengths[corner]


@noinline
def next_way_out(fight: Fight, x: float, y: float) -> bool:
    """Write into `ground.way` the shortest path off the field that starts by a corner not yet tried."""
    ground = fight.ground
    corner = take_least(ground)
    while corner != NOBODY and not leads_to_corner(fight, corner, x, y):
        corner = take_least(ground)
    if corner == NOBODY:
        return False
    last = ground.exits[corner]
    start_route(ground.way, x, y)
    _add_corners(ground, corner, last)
    edge_x, edge_y = edge_beyond(fight, ground.corner_x[last], ground.corner_y[last])
    extend(ground.way, edge_x, edge_y)
    return True
