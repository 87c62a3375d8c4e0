"""From a way round the walls to a route round the enemies too, and to a spot with room to stand."""

import math

from ..core.dice import mix
from ..core.ground import MAX_ROUTE, Route
from ..core.rule import cold, inlined, noinline, rule
from ..core.state import NOBODY, Fight, Fighter
from .bodies import WIDTH, first_in_way, has_room
from .field import FAR, SLACK
from .paths import extend, length_of, route_length, start_route
from .walls import Passage, is_clear

_DETOUR_LEGS = 14
_MOST_SKIRTED = 8  # enemies that one leg turns aside for
_BERTH = 1.05 * WIDTH  # how wide of an enemy's centre a detour passes
_OVERSHOOT = 0.6  # metres that a leg runs on past the enemy that it skirts
_TWELFTHS = 12  # of a turn: the spots tried round a crowded goal


@noinline
def _end_of_leg(way: Route, step: int, x: float, y: float) -> tuple[float, float]:
    """A point of the way, as it is approached from another. The last one is not quite reached."""
    point = way.points[step]
    if step < way.count - 1 or way.stop == 0:
        return point.x, point.y
    gap = length_of(point.x - x, point.y - y)
    share = (gap - way.stop) / gap if gap > way.stop + SLACK else 0.0
    return x + (point.x - x) * share, y + (point.y - y) * share


@noinline
def follow_way(fight: Fight, fighter: Fighter, metres: float, quarry: int) -> int:
    """Write at least so many metres of `ground.route`. Return the enemy at whom it stops short, or NOBODY."""
    way, route, step = fight.ground.way, fight.ground.route, 1
    start_route(route, fighter.x, fighter.y)
    while step < way.count and route_length(route) < metres and route.count < MAX_ROUTE - 2 * _DETOUR_LEGS - 4:
        here = route.points[route.count - 1]
        x, y = _end_of_leg(way, step, here.x, here.y)
        blocker, share = first_in_way(fight, fighter, here.x, here.y, x, y)
        if blocker == NOBODY:
            extend(route, x, y)
        else:
            step = NOBODY if blocker == quarry else _go_round(fight, fighter, step)
            if step == NOBODY:
                extend(route, here.x + (x - here.x) * share, here.y + (y - here.y) * share)
                return blocker
        step += 1
    return NOBODY


@cold
def _go_round(fight: Fight, fighter: Fighter, step: int) -> int:
    """Add the shorter detour, to the left or the right. Return the step at which it rejoins the way, or NOBODY."""
    route, hand = fight.ground.route, _favoured_hand(fighter)
    count = route.count
    first = route_length(route) if _skirt(fight, fighter, step, -hand) != NOBODY else FAR
    route.count = count
    rejoined = _skirt(fight, fighter, step, hand)
    if rejoined != NOBODY and route_length(route) <= first + SLACK:
        return rejoined
    route.count = count
    return _skirt(fight, fighter, step, -hand) if first < FAR else NOBODY


@inlined
def _favoured_hand(fighter: Fighter) -> int:
    """1 for its left and -1 for its right, by a lot that lasts the fight."""
    return 2 * (mix(fighter.key, 0) % 2) - 1


@noinline
def _skirt(fight: Fight, fighter: Fighter, step: int, hand: int) -> int:
    """Keep turning to one hand round whoever is in the way, until one of the way's next points is in the clear."""
    way, route = fight.ground.way, fight.ground.route
    for _ in range(_DETOUR_LEGS):
        here = route.points[route.count - 1]
        x, y = _end_of_leg(way, step, here.x, here.y)
        blocker, turns = first_in_way(fight, fighter, here.x, here.y, x, y)[0], 0
        while blocker != NOBODY and turns < _MOST_SKIRTED:
            x, y = _past(fight.fighters[blocker], hand, here.x, here.y)
            blocker, turns = first_in_way(fight, fighter, here.x, here.y, x, y)[0], turns + 1
        if blocker != NOBODY or not _is_open(fight, here.x, here.y, x, y):
            return NOBODY
        extend(route, x, y)
        for later in range(min(step + 2, way.count - 1), step - 1, -1):
            to_x, to_y = _end_of_leg(way, later, x, y)
            unopposed = first_in_way(fight, fighter, x, y, to_x, to_y)[0] == NOBODY
            if unopposed and is_clear(fight, Passage.PATH, x, y, way.points[later].x, way.points[later].y):
                extend(route, to_x, to_y)
                return later
    return NOBODY


@rule
def _is_open(fight: Fight, x: float, y: float, to_x: float, to_y: float) -> bool:
    """A step that meets no wall, and stays on the field."""
    setup = fight.setup
    inside = length_of(to_x - setup.centre_x, to_y - setup.centre_y) < setup.radius
    return inside and is_clear(fight, Passage.STEP, x, y, to_x, to_y)


@rule
def _past(other: Fighter, hand: int, x: float, y: float) -> tuple[float, float]:
    """The end of a leg that just misses a fighter."""
    gap = max(SLACK, length_of(other.x - x, other.y - y))
    across, along, sine = (other.x - x) / gap, (other.y - y) / gap, min(1.0, _BERTH / gap)
    cosine = math.sqrt(1 - sine * sine)
    metres = gap * cosine + _OVERSHOOT
    sine *= hand
    return x + (across * cosine - along * sine) * metres, y + (along * cosine + across * sine) * metres


@cold
def find_room(fight: Fight, fighter: Fighter, x: float, y: float) -> None:
    """Lead the route on to the nearest free spot beside a point, if it can get to one."""
    way, route, hand = fight.ground.way, fight.ground.route, _favoured_hand(fighter)
    count, end = route.count, route.points[route.count - 1]
    start = route.points[max(0, count - 2)]
    heading = math.atan2(end.y - y, end.x - x) if length_of(end.x - x, end.y - y) > SLACK else 0.0
    for attempt in range(_TWELFTHS):
        angle = heading + hand * (1 - 2 * (attempt % 2)) * ((attempt + 1) // 2) * 2 * math.pi / _TWELFTHS
        to_x, to_y = x + 1.01 * WIDTH * math.cos(angle), y + 1.01 * WIDTH * math.sin(angle)
        if not (has_room(fight, fighter, to_x, to_y) and _is_open(fight, x, y, to_x, to_y)):
            continue
        unopposed = first_in_way(fight, fighter, start.x, start.y, to_x, to_y)[0] == NOBODY
        if unopposed and is_clear(fight, Passage.PATH, start.x, start.y, to_x, to_y):
            route.count = max(1, count - 1)
            extend(route, to_x, to_y)
            return
        start_route(way, end.x, end.y)
        extend(way, to_x, to_y)
        if way.count > 1 and _skirt(fight, fighter, 1, hand * (1 - 2 * (attempt % 2))) != NOBODY:
            return
        route.count = count
