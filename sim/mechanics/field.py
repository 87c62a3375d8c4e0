"""The field as rules read it: distances, sight, enemies and cover."""

import math

from ..core.decisions import has, option
from ..core.rule import cold, inlined, noinline, rule, select, unlikely
from ..core.state import NOBODY, Fight, Fighter, Place, Roster, Status
from ..core.ties import is_better_place, lot_of

REACH = 2.0  # metres within which a blow can land
CONTACT = 1.0  # where a fighter stops when it closes on another
SLACK = 1e-6  # so that a move of exactly the right length arrives
FAR = 1e9
OUT_OF_SIGHT = 200_000.0  # metres, beyond any range
_JUST_OUT_OF_REACH = REACH + 0.1


@inlined
def squared_distance(one: Fighter, other: Fighter) -> float:
    """Every reach and range is measured by this, so walls and bodies count here and nowhere in a system's rules.

    Someone out of sight is further than anyone in sight, and someone behind a third fighter is out of reach.
    """
    obstacle = one.obstacles[other.index]
    if unlikely(obstacle != 0):
        metres = OUT_OF_SIGHT + obstacle if obstacle > 0 else _JUST_OUT_OF_REACH
        return metres * metres
    across, along = one.x - other.x, one.y - other.y
    return across * across + along * along


@inlined
def straight_distance(one: Fighter, other: Fighter) -> float:
    """Whatever lies between."""
    return distance_to(one, other.x, other.y)


@inlined
def sees(one: Fighter, other: Fighter) -> bool:
    return one.obstacles[other.index] <= 0


@inlined
def is_in_blast(centre: Fighter, other: Fighter, radius: float) -> bool:
    """Walls stop a blast, and bodies do not."""
    across, along = centre.x - other.x, centre.y - other.y
    return across * across + along * along <= radius * radius + SLACK and sees(centre, other)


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
    nearest, least, highest, foes = NOBODY, FAR * FAR, 0, foes_of(fight, fighter)
    for position in range(foes.count):
        nearest, least, highest = nearer(fight, fighter, foes.indexes[position], nearest, least, highest)
    return nearest


@inlined
def nearer(
    fight: Fight, fighter: Fighter, index: int, nearest: int, least: float, highest: int
) -> tuple[int, float, int]:
    """One step of a search for the nearest, which keeps that fighter, its squared distance and its lot.

    It has no branch, since the processor cannot foresee a lot.
    """
    gap, lot = squared_distance(fighter, fight.fighters[index]), lot_of(fight, fighter, index)
    better = (gap < least - SLACK) | ((gap <= least + SLACK) & (lot > highest))
    return select(better, index, nearest), min(gap, least), select(better, lot, highest)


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
        better = place.cover > cover and place.region == fight.sheets[fighter.index].region
        if better and is_better_place(fight, fighter, index, gap, nearest, least):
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
