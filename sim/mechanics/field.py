"""The open plane: distances, cover, and moves as intents."""

import math

from ..core.decisions import has, option
from ..core.events import Common, emit
from ..core.rule import cold, inlined, noinline, rule
from ..core.state import NOBODY, Fight, Fighter, Move, Place, Roster, Status
from ..core.ties import is_better, is_better_place
from .casualties import put_out

REACH = 2.0  # metres within which a blow can land
CONTACT = 1.0  # where a fighter stops when it closes on another
SLACK = 1e-6  # so that a move of exactly the right length arrives
FAR = 1e9


@inlined
def squared_distance(one: Fighter, other: Fighter) -> float:
    across, along = one.x - other.x, one.y - other.y
    return across * across + along * along


@inlined
def distance(one: Fighter, other: Fighter) -> float:
    return math.sqrt(squared_distance(one, other))


@inlined
def whole_metres(one: Fighter, other: Fighter) -> int:
    """The distance rounded down, as range tables read it."""
    return int(distance(one, other) + SLACK)


@inlined
def within(one: Fighter, other: Fighter, metres: float) -> bool:
    return squared_distance(one, other) <= metres * metres + SLACK


@inlined
def in_reach(one: Fighter, other: Fighter) -> bool:
    return within(one, other, REACH)


@inlined
def distance_to(fighter: Fighter, x: float, y: float) -> float:
    across, along = fighter.x - x, fighter.y - y
    return math.sqrt(across * across + along * along)


@inlined
def is_foe(fighter: Fighter, other: Fighter) -> bool:
    """Whether the other is an enemy that stands on the field."""
    return other.active & (other.team != fighter.team)


@inlined
def is_friend(fighter: Fighter, other: Fighter) -> bool:
    """Whether the other is an ally on the field, standing or down."""
    return other.team == fighter.team and other.index != fighter.index and (other.active or other.status == Status.DOWN)


@inlined
def foes_of(fight: Fight, fighter: Fighter) -> Roster:
    """Those of whom `is_foe` holds."""
    if not has(fight.listed, fighter.team):
        _list_foes(fight, fighter)
    return fight.foes[fighter.team]


@cold
def _list_foes(fight: Fight, fighter: Fighter) -> None:
    foes, count = fight.foes[fighter.team], 0
    for index in range(fight.setup.fighter_count):
        foes.indexes[count] = index
        count += int(is_foe(fighter, fight.fighters[index]))
    foes.count = count
    fight.listed |= option(fighter.team)


@noinline
def nearest_foe(fight: Fight, fighter: Fighter) -> int:
    """Ties go by lot. NOBODY when there is none."""
    nearest, least, foes = NOBODY, FAR * FAR, foes_of(fight, fighter)
    for position in range(foes.count):
        gap = squared_distance(fighter, fight.fighters[foes.indexes[position]])
        if is_better(fight, fighter, foes.indexes[position], gap, nearest, least):
            nearest, least = foes.indexes[position], gap
    return nearest


@inlined
def is_in(fighter: Fighter, place: Place) -> bool:
    return distance_to(fighter, place.x, place.y) <= place.radius + SLACK


@rule
def cover_of(fight: Fight, fighter: Fighter) -> int:
    """The best cover of the places where it stands."""
    return cover_against(fight, fighter, fighter)


@rule
def cover_against(fight: Fight, target: Fighter, attacker: Fighter) -> int:
    """A place gives no cover against someone who stands in it too."""
    cover = 0
    for index in range(fight.setup.place_count):
        place = fight.setup.places[index]
        if is_in(target, place) and (attacker.index == target.index or not is_in(attacker, place)):
            cover = max(cover, place.cover)
    return cover


@rule
def better_cover(fight: Fight, fighter: Fighter) -> int:
    """The nearest place with more cover than the fighter has, or NOBODY."""
    nearest, least, cover = NOBODY, FAR, cover_of(fight, fighter)
    for index in range(fight.setup.place_count):
        place = fight.setup.places[index]
        gap = distance_to(fighter, place.x, place.y) - place.radius
        if place.cover > cover and is_better_place(fight, fighter, index, gap, nearest, least):
            nearest, least = index, gap
    return nearest


@rule
def goal_place(fight: Fight, fighter: Fighter) -> int:
    """The place that its side's goal names, or else the nearest that any goal names, or NOBODY."""
    own = fight.setup.sides[fighter.side].goal
    nearest, least = max(own.hold, own.escape), FAR
    if nearest != NOBODY:
        return nearest
    for side in range(fight.setup.side_count):
        goal = fight.setup.sides[side].goal
        index = max(goal.hold, goal.escape)
        if index != NOBODY:
            place = fight.setup.places[index]
            gap = distance_to(fighter, place.x, place.y) - place.radius
            if is_better_place(fight, fighter, index, gap, nearest, least):
                nearest, least = index, gap
    return nearest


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
    return moves


@rule
def go(fight: Fight, fighter: Fighter, move: int, metres: float, target: int = NOBODY) -> float:
    """Carry out a move of at most `metres`, and return how far it went. CLOSE and REACH_ALLY need a target."""
    if move == Move.CLOSE or move == Move.REACH_ALLY:
        other = fight.fighters[target]
        return _approach(fight, fighter, move, metres, other.x, other.y, CONTACT, target)
    if move == Move.TAKE_COVER or move == Move.TO_GOAL:
        index = better_cover(fight, fighter) if move == Move.TAKE_COVER else goal_place(fight, fighter)
        if index == NOBODY:
            return 0.0
        place = fight.setup.places[index]
        return _approach(fight, fighter, move, metres, place.x, place.y, min(CONTACT, place.radius / 2), NOBODY)
    if move == Move.STAY:
        return 0.0
    across, along = _way_out(fight, fighter, move)
    return displace(fight, fighter, move, across * metres, along * metres, NOBODY)


@rule
def _approach(
    fight: Fight, fighter: Fighter, move: int, metres: float, x: float, y: float, stop: float, target: int
) -> float:
    gap = distance_to(fighter, x, y)
    share = min(metres, gap - stop) / gap if gap > stop + SLACK else 0.0
    return displace(fight, fighter, move, (x - fighter.x) * share, (y - fighter.y) * share, target)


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
def displace(fight: Fight, fighter: Fighter, move: int, across: float, along: float, target: int) -> float:
    """Shift a fighter, willing or not. Crossing the edge, or reaching its side's way out, takes it off the field."""
    metres = math.sqrt(across * across + along * along)
    if metres > 0:
        fighter.x += across
        fighter.y += along
        emit(
            fight,
            Common.MOVES,
            fighter.index,
            target,
            move=move,
            metres=int(metres * 100 + 0.5),
            x=int(fighter.x * 100),
            y=int(fighter.y * 100),
        )
    if not fighter.active:
        return metres
    way_out = fight.setup.sides[fighter.side].goal.escape
    if way_out != NOBODY and is_in(fighter, fight.setup.places[way_out]):
        fighter.escaped = True
        emit(fight, Common.ESCAPES, fighter.index)
        put_out(fight, fighter, Status.FLED)
    elif distance_to(fighter, fight.setup.centre_x, fight.setup.centre_y) > fight.setup.radius:
        put_out(fight, fighter, Status.FLED)
    return metres
