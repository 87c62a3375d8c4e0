"""Moves among walls and bodies. The books say nothing of these: the rules are ours."""

import math

from ..core.events import Common, emit
from ..core.machine import spend_action
from ..core.rule import cold, inlined, noinline, rule
from ..core.state import NOBODY, Fight, Fighter
from .bodies import WIDTH, first_in_way, has_room, is_screened, is_seen_from
from .field import CONTACT, FAR, REACH, SLACK, distance_to, in_reach, straight_distance, within
from .paths import edge_beyond, extend, find_way, next_way_out, point_along, rank_ways_out, route_length, start_route
from .routes import find_room, follow_way
from .sight import open_door
from .steps import step_to
from .walls import Passage, clear_share, is_clear, wall_between

_SHUFFLE = 0.25  # metres by which a fighter gives way until it has room
_FORESIGHT = 3.0  # metres of route that are planned beyond the move
_PEEK = 0.5  # metres between the looks of one who seeks a line of sight


@inlined
def can_get_to(fight: Fight, fighter: Fighter, other: Fighter, metres: float) -> bool:
    """Whether one straight move of so many metres brings another within its reach."""
    near = within(fighter, other, metres + REACH)
    if near and fight.setup.has_ground:
        return in_reach(fighter, other) or has_clear_run(fight, fighter, other, metres)
    return near


@noinline
def has_clear_run(fight: Fight, fighter: Fighter, other: Fighter, metres: float) -> bool:
    """Whether it can run straight at another, stop with room to stand, and have nobody in between."""
    x, y = _end_of_run(fighter, other, metres)
    if first_in_way(fight, fighter, fighter.x, fighter.y, x, y)[0] != NOBODY or not has_room(fight, fighter, x, y):
        return False
    if distance_to(other, x, y) <= REACH + SLACK and is_screened(fight, fighter, x, y, other):
        return False
    return is_clear(fight, Passage.STEP, fighter.x, fighter.y, other.x, other.y)


@rule
def _end_of_run(fighter: Fighter, other: Fighter, metres: float) -> tuple[float, float]:
    gap = straight_distance(fighter, other)
    share = min(metres, gap - CONTACT) / gap if gap > CONTACT + SLACK else 0.0
    return fighter.x + (other.x - fighter.x) * share, fighter.y + (other.y - fighter.y) * share


@noinline
def plan_to_fighter(fight: Fight, fighter: Fighter, other: Fighter, metres: float) -> int:
    """Write `ground.route`. Return the enemy who bars the way, at whom it then ends, or NOBODY."""
    if has_clear_run(fight, fighter, other, metres):
        x, y = _end_of_run(fighter, other, metres)
        start_route(fight.ground.route, fighter.x, fighter.y)
        extend(fight.ground.route, x, y)
        return NOBODY
    connected = fight.sheets[fighter.index].region == fight.sheets[other.index].region
    return plan_to_point(fight, fighter, other.x, other.y, CONTACT, metres, other.index, connected)


@noinline
def plan_to_point(
    fight: Fight, fighter: Fighter, x: float, y: float, stop: float, metres: float, quarry: int, connected: bool
) -> int:
    """Like `plan_to_fighter`. With no way there, it goes straight up to the wall."""
    way, route = fight.ground.way, fight.ground.route
    if connected and find_way(fight, fighter.x, fighter.y, x, y):
        way.stop = stop
    else:
        share = clear_share(fight, Passage.PATH, fighter.x, fighter.y, x - fighter.x, y - fighter.y)
        start_route(way, fighter.x, fighter.y)
        extend(way, fighter.x + (x - fighter.x) * share, fighter.y + (y - fighter.y) * share)
    blocker = follow_way(fight, fighter, metres + _FORESIGHT, quarry)
    if blocker != NOBODY:
        x, y = fight.fighters[blocker].x, fight.fighters[blocker].y
    end = route.points[route.count - 1]
    route.stops_at_someone, route.someone.x, route.someone.y = max(blocker, quarry) != NOBODY, x, y
    if fight.setup.bodies and route_length(route) < metres + _FORESIGHT and (connected or blocker != NOBODY):
        unseen = blocker != NOBODY and not is_seen_from(fight, fight.fighters[blocker], end.x, end.y)
        if unseen or not has_room(fight, fighter, end.x, end.y):
            find_room(fight, fighter, x, y)
    return NOBODY if blocker == quarry else blocker


@cold
def plan_flight(fight: Fight, fighter: Fighter) -> bool:
    """Write into `ground.route` the shortest way off the field that no enemy bars. False if it is cornered."""
    if fight.sheets[fighter.index].walled_in:
        return False
    ground = fight.ground
    x, y = edge_beyond(fight, fighter.x, fighter.y)
    start_route(ground.way, fighter.x, fighter.y)
    extend(ground.way, x, y)
    if is_clear(fight, Passage.PATH, fighter.x, fighter.y, x, y) and follow_way(fight, fighter, FAR, NOBODY) == NOBODY:
        return True
    rank_ways_out(ground, fighter.x, fighter.y)
    while next_way_out(fight, fighter.x, fighter.y):
        if follow_way(fight, fighter, FAR, NOBODY) == NOBODY:
            return True
    return False


@cold
def plan_retreat(fight: Fight, fighter: Fighter, across: float, along: float, metres: float) -> None:
    """Write into `ground.route` the straight move that gains most ground in a direction, along a wall if need be."""
    heading, most, to_x, to_y = math.atan2(along, across), _SHUFFLE, fighter.x, fighter.y
    for attempt in range(5):
        turn = (1 - 2 * ((attempt + fighter.key) % 2)) * ((attempt + 1) // 2) * 0.65
        across, along = metres * math.cos(heading + turn), metres * math.sin(heading + turn)
        share = free_share(fight, fighter, across, along)
        if share * metres * math.cos(turn) > most + SLACK:
            most, to_x, to_y = share * metres * math.cos(turn), fighter.x + across * share, fighter.y + along * share
    start_route(fight.ground.route, fighter.x, fighter.y)
    extend(fight.ground.route, to_x, to_y)


@cold
def free_share(fight: Fight, fighter: Fighter, across: float, along: float) -> float:
    """How much of a straight move it can make before a wall, a shut door or an enemy, from 0 to 1."""
    share = first_in_way(fight, fighter, fighter.x, fighter.y, fighter.x + across, fighter.y + along)[1]
    return share * clear_share(fight, Passage.STEP, fighter.x, fighter.y, across * share, along * share)


@cold
def metres_to_sight(fight: Fight, fighter: Fighter, other: Fighter, metres: float, shooting_range: float) -> float:
    """How far along its route it first has another in sight and in range, or else the whole move."""
    gone = _PEEK
    while gone < min(metres, route_length(fight.ground.route)):
        x, y = point_along(fight.ground.route, gone)
        in_range = distance_to(other, x, y) <= shooting_range
        if in_range and is_seen_from(fight, other, x, y) and has_room(fight, fighter, x, y):
            return gone
        gone += _PEEK
    return metres


@noinline
def walk_route(fight: Fight, fighter: Fighter, move: int, metres: float, target: int) -> float:
    """Follow `ground.route`, and return how far it went. It passes allies, but does not stop on one.

    A shut door ends the move. The fighter opens it if it has its action left.
    """
    route = fight.ground.route
    door, planned = _first_shut_door(fight, min(metres, route_length(route)))
    gone = planned
    x, y = point_along(route, gone)
    while gone > 0 and not has_room(fight, fighter, x, y):
        gone = gone - _SHUFFLE if gone > 2 * _SHUFFLE else 0.0
        x, y = point_along(route, gone)
    for step in range(1, route.count if fight.log.on else 0):
        if route.lengths[step] < gone:
            turn = route.points[step]
            emit(fight, Common.TURNS, fighter.index, x=int(turn.x * 100), y=int(turn.y * 100))
    if gone > 0:
        step_to(fight, fighter, move, x, y, gone, target)
    if door == NOBODY and route.stops_at_someone and distance_to(fighter, route.someone.x, route.someone.y) <= REACH:
        wall = wall_between(fight, Passage.SIGHT, fighter.x, fighter.y, route.someone.x, route.someone.y)
        door = NOBODY if wall == NOBODY else fight.ground.walls[wall].door
    at_hand = door != NOBODY and planned - gone < WIDTH + 2 * _SHUFFLE
    if at_hand and fighter.active and spend_action(fight, fighter, gone):
        open_door(fight, fighter, door)
    return gone


@rule
def _first_shut_door(fight: Fight, metres: float) -> tuple[int, float]:
    """The first within so many metres of the route, or NOBODY, and how far one gets."""
    ground, route = fight.ground, fight.ground.route
    for step in range(1, route.count if ground.door_count > 0 else 0):
        if route.lengths[step - 1] >= metres:
            break
        start, leg = route.points[step - 1], min(metres, route.lengths[step]) - route.lengths[step - 1]
        x, y = point_along(route, route.lengths[step - 1] + leg)
        across, along = x - start.x, y - start.y
        share = clear_share(fight, Passage.STEP, start.x, start.y, across, along)
        if share < 1:
            beyond = min(1.0, share + 0.1 / leg)
            wall = wall_between(
                fight, Passage.STEP, start.x, start.y, start.x + across * beyond, start.y + along * beyond
            )
            return NOBODY if wall == NOBODY else ground.walls[wall].door, route.lengths[step - 1] + share * leg
    return NOBODY, metres
