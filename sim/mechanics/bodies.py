"""The room that standing fighters take, when the scenario has `bodies`."""

import math

from ..core.rule import inlined, noinline, rule
from ..core.state import NOBODY, SCREENED, Fight, Fighter
from ..core.ties import is_better
from .field import FAR, REACH, SLACK, distance_to, foes_of, straight_distance
from .walls import Passage, is_clear

WIDTH = 1.0  # metres: a body is a disc, and two that touch have their centres this far apart
_GIVE = 1e-3


@inlined
def is_seen_from(fight: Fight, fighter: Fighter, x: float, y: float) -> bool:
    return is_clear(fight, Passage.SIGHT, x, y, fighter.x, fighter.y)


@noinline
def first_in_way(fight: Fight, fighter: Fighter, x: float, y: float, to_x: float, to_y: float) -> tuple[int, float]:
    """The first standing enemy that it would walk into along a line, or NOBODY, and the share of the line before that.

    A body behind a wall is in nobody's way, and one that it overlaps already only keeps it from coming nearer.
    """
    length = math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
    if not fight.setup.bodies or length < _GIVE:
        return NOBODY, 1.0
    across, along, found, least = (to_x - x) / length, (to_y - y) / length, NOBODY, FAR
    foes = foes_of(fight, fighter)
    fight.ground.looks += 1
    for position in range(foes.count):
        index = foes.indexes[position]
        other = fight.fighters[index]
        ahead = (other.x - x) * across + (other.y - y) * along
        aside = (other.y - y) * across - (other.x - x) * along
        if (ahead > SLACK) & (ahead < length + WIDTH) & (abs(aside) < WIDTH - _GIVE):
            contact, nearest = max(0.0, ahead - math.sqrt(WIDTH * WIDTH - aside * aside)), min(ahead, length)
            meets = contact < length - _GIVE and is_better(fight, fighter, index, contact, found, least)
            if meets and is_seen_from(fight, other, x + across * nearest, y + along * nearest):
                found, least = index, contact
    return found, min(1.0, least / length)


@noinline
def has_room(fight: Fight, fighter: Fighter, x: float, y: float) -> bool:
    """Whether it could stop at a point without standing on anyone."""
    for index in range(fight.setup.fighter_count if fight.setup.bodies else 0):
        other = fight.fighters[index]
        across, along = other.x - x, other.y - y
        overlaps = other.active & (index != fighter.index) & (across * across + along * along < WIDTH - 4 * _GIVE)
        if overlaps and is_seen_from(fight, other, x, y):
            return False
    return True


@noinline
def is_screened(fight: Fight, fighter: Fighter, x: float, y: float, target: Fighter) -> bool:
    """Whether a blow that it struck from a point would have to go through a third fighter."""
    screened = False
    for index in range(fight.setup.fighter_count if fight.setup.bodies else 0):
        other = fight.fighters[index]
        between = _is_between(other.x, other.y, x, y, target)
        screened |= other.active & between & (index != fighter.index) & (index != target.index)
    return screened


@inlined
def _is_between(body_x: float, body_y: float, x: float, y: float, target: Fighter) -> bool:
    across, along = target.x - x, target.y - y
    squared = across * across + along * along
    ahead = (body_x - x) * across + (body_y - y) * along
    aside = (body_y - y) * across - (body_x - x) * along
    return (ahead > _GIVE) & (ahead < squared - _GIVE) & (4 * aside * aside < (WIDTH - _GIVE) * squared)


@rule
def note_screen(fight: Fight, one: Fighter, other: Fighter) -> None:
    """For two fighters who see each other."""
    near = straight_distance(one, other) <= REACH + SLACK
    between = SCREENED if near and is_screened(fight, one, one.x, one.y, other) else 0
    one.obstacles[other.index] = other.obstacles[one.index] = between


@noinline
def note_screens_around(fight: Fight, x: float, y: float) -> None:
    """A body has come to a point, or left it."""
    for first in range(fight.setup.fighter_count):
        one = fight.fighters[first]
        if distance_to(one, x, y) <= REACH + WIDTH / 2:
            for second in range(first):
                other = fight.fighters[second]
                if (one.obstacles[second] <= 0) & _is_between(x, y, one.x, one.y, other):
                    note_screen(fight, one, other)
