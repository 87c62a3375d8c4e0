"""Moves as intents: a fighter says what it makes for, and this works out where it ends."""

import math

from ..core.decisions import option
from ..core.events import Common, emit
from ..core.rule import cold, inlined, noinline, rule, unlikely
from ..core.state import NOBODY, Fight, Fighter, Move, Status
from ..core.ties import is_better
from ..interface.vocabulary import shooting_range
from .captives import lay_hands_on, nearest_captive
from .casualties import put_out
from .doorways import change_places, door_held_by, nearest_door, neighbour_of, post_at
from .field import (
    CONTACT,
    FAR,
    REACH,
    SLACK,
    better_cover,
    distance,
    distance_to,
    foes_of,
    goal_place,
    in_reach,
    nearest_foe,
    sees,
)
from .paths import extend, route_length, start_route
from .steps import step_to
from .walking import (
    free_share,
    metres_to_sight,
    plan_flight,
    plan_retreat,
    plan_to_fighter,
    plan_to_point,
    walk_route,
)


@inlined
def open_moves(fight: Fight, fighter: Fighter) -> int:
    """A mask of the moves that mean something now, STAY apart. A routed fighter can only flee."""
    if fighter.routed:
        return option(Move.FLEE)
    moves = option(Move.CLOSE) | option(Move.BACK_AWAY) | option(Move.FLEE)
    moves |= option(Move.REACH_ALLY, fight.setup.sides[fighter.side].headcount > 1 or fight.setup.side_count > 2)
    if fight.setup.place_count > 0:
        moves |= option(Move.TAKE_COVER, better_cover(fight, fighter) != NOBODY)
        moves |= option(Move.TO_GOAL, goal_place(fight, fighter) != NOBODY)
    return _moves_indoors(fight, fighter, moves) if unlikely(fight.setup.has_ground_or_captives) else moves


@cold
def _moves_indoors(fight: Fight, fighter: Fighter, moves: int) -> int:
    sheet = fight.sheets[fighter.index]
    moves &= ~option(Move.FLEE, sheet.walled_in)
    if fight.ground.door_count > 0 and door_held_by(fight, fighter) == NOBODY:
        moves |= option(Move.TO_DOOR, nearest_door(fight, fighter) != NOBODY)
    moves |= option(Move.CHANGE_PLACES, fight.setup.bodies and neighbour_of(fight, fighter) != NOBODY)
    moves |= option(Move.FREE_CAPTIVE, nearest_captive(fight, fighter, True) != NOBODY)
    return moves | option(Move.KILL_CAPTIVE, sheet.ruthless and nearest_captive(fight, fighter, False) != NOBODY)


@rule
def go(fight: Fight, fighter: Fighter, move: int, metres: float, target: int = NOBODY) -> float:
    """Carry out a move of at most `metres`, and return how far it went. CLOSE and REACH_ALLY need a target."""
    if move == Move.STAY:
        return 0.0
    if unlikely(move > Move.TO_GOAL):
        return _run_errand(fight, fighter, move, metres)
    return _travel(fight, fighter, move, metres, target)


@noinline
def _travel(fight: Fight, fighter: Fighter, move: int, metres: float, target: int) -> float:
    if unlikely(fight.setup.has_ground):
        return _walk(fight, fighter, move, metres, target)
    if target != NOBODY:
        other = fight.fighters[target]
        return _approach(fight, fighter, move, metres, other.x, other.y, CONTACT, target)
    if move == Move.TAKE_COVER or move == Move.TO_GOAL:
        index = _place_sought(fight, fighter, move)
        if index == NOBODY:
            return 0.0
        place = fight.setup.places[index]
        return _approach(fight, fighter, move, metres, place.x, place.y, min(CONTACT, place.radius / 2), NOBODY)
    across, along = _way_out(fight, fighter, move)
    return _shift(fight, fighter, move, across * metres, along * metres, NOBODY)


@inlined
def _place_sought(fight: Fight, fighter: Fighter, move: int) -> int:
    return better_cover(fight, fighter) if move == Move.TAKE_COVER else goal_place(fight, fighter)


@rule
def _approach(
    fight: Fight, fighter: Fighter, move: int, metres: float, x: float, y: float, stop: float, target: int
) -> float:
    gap = distance_to(fighter, x, y)
    share = min(metres, gap - stop) / gap if gap > stop + SLACK else 0.0
    return _shift(fight, fighter, move, (x - fighter.x) * share, (y - fighter.y) * share, target)


@rule
def _way_out(fight: Fight, fighter: Fighter, move: int) -> tuple[float, float]:
    """A unit vector: away from the nearest foe to back away, to the nearest edge to flee, or else to the rear."""
    x, y = fight.setup.centre_x, fight.setup.centre_y
    if move == Move.BACK_AWAY:
        foe = nearest_foe(fight, fighter)
        if foe != NOBODY:
            x, y = fight.fighters[foe].x, fight.fighters[foe].y
    gap = distance_to(fighter, x, y)
    if gap < SLACK:
        side = fight.setup.sides[fighter.side]
        return side.home_x, side.home_y
    return (fighter.x - x) / gap, (fighter.y - y) / gap


@rule
def _shift(fight: Fight, fighter: Fighter, move: int, across: float, along: float, target: int) -> float:
    metres = math.sqrt(across * across + along * along)
    step_to(fight, fighter, move, fighter.x + across, fighter.y + along, metres, target)
    return metres


@rule
def displace(fight: Fight, fighter: Fighter, move: int, across: float, along: float, target: int) -> float:
    """Shift a fighter in a straight line, willing or not, as far as walls and bodies let it. Return how far."""
    if not fight.setup.has_ground:
        return _shift(fight, fighter, move, across, along, target)
    share = free_share(fight, fighter, across, along)
    start_route(fight.ground.route, fighter.x, fighter.y)
    extend(fight.ground.route, fighter.x + across * share, fighter.y + along * share)
    return walk_route(fight, fighter, move, FAR, target)


@noinline
def _walk(fight: Fight, fighter: Fighter, move: int, metres: float, target: int) -> float:
    """An enemy who bars the way becomes its target. One who is routed and cornered gives in."""
    if move == Move.FLEE and not plan_flight(fight, fighter):
        emit(fight, Common.CORNERED, fighter.index)
        if fighter.routed:
            put_out(fight, fighter, Status.SURRENDERED)
        return 0.0
    if move == Move.CLOSE:
        target = _within_its_means(fight, fighter, target)
    blocker = NOBODY if move == Move.FLEE else _plan(fight, fighter, move, metres, target)
    far_off = route_length(fight.ground.route) > metres + REACH
    if blocker != NOBODY and (far_off or not sees(fighter, fight.fighters[blocker])):
        blocker = NOBODY
    if blocker != NOBODY and fighter.target != blocker:
        emit(fight, Common.BARRED, fighter.index, blocker)
        fighter.target = blocker
    if move == Move.CLOSE:
        target = target if blocker == NOBODY else blocker
        if not sees(fighter, fight.fighters[target]) and shooting_range(fight, fighter) > 0:
            metres = metres_to_sight(fight, fighter, fight.fighters[target], metres, shooting_range(fight, fighter))
    if blocker != NOBODY and in_reach(fighter, fight.fighters[blocker]):
        return 0.0
    return walk_route(fight, fighter, move, metres, target)


@rule
def _within_its_means(fight: Fight, fighter: Fighter, target: int) -> int:
    """The target, unless it can neither walk to it nor shoot at it, and could walk to another enemy."""
    region, other = fight.sheets[fighter.index].region, fight.fighters[target]
    if fight.sheets[target].region == region or (sees(fighter, other) and shooting_range(fight, fighter) > 0):
        return target
    nearest, least, foes = NOBODY, FAR, foes_of(fight, fighter)
    for position in range(foes.count):
        index = foes.indexes[position]
        gap = distance(fighter, fight.fighters[index])
        if fight.sheets[index].region == region and is_better(fight, fighter, index, gap, nearest, least):
            nearest, least = index, gap
    if nearest == NOBODY:
        return target
    fighter.target = nearest
    return nearest


@noinline
def _plan(fight: Fight, fighter: Fighter, move: int, metres: float, target: int) -> int:
    """Write `ground.route` for any move but flight. Return the enemy who bars the way, or NOBODY."""
    start_route(fight.ground.route, fighter.x, fighter.y)
    if target != NOBODY:
        return plan_to_fighter(fight, fighter, fight.fighters[target], metres)
    if move == Move.BACK_AWAY:
        across, along = _way_out(fight, fighter, move)
        plan_retreat(fight, fighter, across, along, metres)
    elif move == Move.TO_DOOR and nearest_door(fight, fighter) != NOBODY:
        x, y = post_at(fight, fighter, nearest_door(fight, fighter), True)
        return plan_to_point(fight, fighter, x, y, 0.0, metres, NOBODY, True)
    elif (move == Move.TAKE_COVER or move == Move.TO_GOAL) and _place_sought(fight, fighter, move) != NOBODY:
        place = fight.setup.places[_place_sought(fight, fighter, move)]
        connected = place.region == fight.sheets[fighter.index].region
        return plan_to_point(fight, fighter, place.entry_x, place.entry_y, place.entry_gap, metres, NOBODY, connected)
    return NOBODY


@inlined
def _captive_sought(fight: Fight, fighter: Fighter, move: int) -> int:
    if move != Move.FREE_CAPTIVE and move != Move.KILL_CAPTIVE:
        return NOBODY
    return nearest_captive(fight, fighter, move == Move.FREE_CAPTIVE)


@cold
def _run_errand(fight: Fight, fighter: Fighter, move: int, metres: float) -> float:
    if move == Move.CHANGE_PLACES:
        return change_places(fight, fighter, metres)
    if move == Move.TO_DOOR:
        return _walk(fight, fighter, move, metres, NOBODY)
    index, gone = _captive_sought(fight, fighter, move), 0.0
    if index != NOBODY:
        if not in_reach(fighter, fight.fighters[index]):
            gone = _travel(fight, fighter, move, metres, index)
        lay_hands_on(fight, fighter, fight.fighters[index], gone)
    return gone


@cold
def is_barred(fight: Fight, fighter: Fighter, move: int, target: int = NOBODY) -> bool:
    """Whether enemies leave it no way to flee, or stop this move within a few steps."""
    if not fight.setup.bodies or move == Move.CHANGE_PLACES or move == Move.BACK_AWAY:
        return False
    if move == Move.FLEE:
        return not plan_flight(fight, fighter)
    target = max(target, _captive_sought(fight, fighter, move))
    if target != NOBODY and in_reach(fighter, fight.fighters[target]):
        return False
    return _plan(fight, fighter, move, REACH, target) != NOBODY and route_length(fight.ground.route) <= 2 * REACH
