"""Holding a doorway, and relieving whoever holds it."""

from ..core.rule import cold, inlined, rule
from ..core.state import NOBODY, Fight, Fighter, Move
from ..core.ties import is_better
from .bodies import first_in_way
from .field import FAR, SLACK, distance_to, in_reach, nearest_foe, straight_distance
from .steps import step_to
from .walls import Passage, is_clear

_THRESHOLD = 0.3  # metres behind the middle of a doorway at which its holder stands
_IN_DOORWAY = 0.6


@inlined
def middle_of(fight: Fight, door: int) -> tuple[float, float]:
    wall = fight.ground.walls[fight.ground.doors[door]]
    return wall.x + wall.across * wall.length / 2, wall.y + wall.along * wall.length / 2


@rule
def door_held_by(fight: Fight, fighter: Fighter) -> int:
    """The door in whose middle it stands, or NOBODY."""
    for door in range(fight.ground.door_count):
        x, y = middle_of(fight, door)
        if distance_to(fighter, x, y) <= _IN_DOORWAY:
            return door
    return NOBODY


@cold
def nearest_door(fight: Fight, fighter: Fighter) -> int:
    """The nearest that it has in sight and can walk to, or else NOBODY. A door that an ally holds is left to it."""
    nearest, least = NOBODY, FAR
    for door in range(fight.ground.door_count):
        x, y = post_at(fight, fighter, door, False)
        gap = distance_to(fighter, x, y)
        if (
            gap < least
            and is_clear(fight, Passage.STEP, fighter.x, fighter.y, x, y)
            and not _is_held(fight, fighter, door)
        ):
            nearest, least = door, gap
    return nearest


@rule
def _is_held(fight: Fight, fighter: Fighter, door: int) -> bool:
    x, y = middle_of(fight, door)
    held = False
    for index in range(fight.setup.fighter_count):
        ally = fight.fighters[index]
        held |= ally.active and ally.team == fighter.team and distance_to(ally, x, y) <= _IN_DOORWAY
    return held


@rule
def post_at(fight: Fight, fighter: Fighter, door: int, facing_foe: bool) -> tuple[float, float]:
    """Where it stands to hold a door: on its own side, or, if `facing_foe`, with the open doorway before its enemy."""
    wall, foe = fight.ground.walls[fight.ground.doors[door]], nearest_foe(fight, fighter)
    x, y = middle_of(fight, door)
    aside = (fighter.y - y) * wall.across - (fighter.x - x) * wall.along
    if facing_foe and fight.opened[door] and foe != NOBODY and fighter.obstacles[foe] <= 0:
        aside = (fight.fighters[foe].x - x) * wall.along - (fight.fighters[foe].y - y) * wall.across
    back = _THRESHOLD if aside >= 0 else -_THRESHOLD
    return x - wall.along * back, y + wall.across * back


@cold
def neighbour_of(fight: Fight, fighter: Fighter) -> int:
    """The nearest ally with whom it could change places, or NOBODY."""
    nearest, least = NOBODY, FAR
    for index in range(fight.setup.fighter_count):
        ally, gap = fight.fighters[index], straight_distance(fighter, fight.fighters[index])
        beside = ally.active and ally.team == fighter.team and gap > SLACK and in_reach(fighter, ally)
        if not (beside and is_better(fight, fighter, index, gap, nearest, least)):
            continue
        unopposed = first_in_way(fight, fighter, fighter.x, fighter.y, ally.x, ally.y)[0] == NOBODY
        if unopposed and is_clear(fight, Passage.STEP, fighter.x, fighter.y, ally.x, ally.y):
            nearest, least = index, gap
    return nearest


@cold
def change_places(fight: Fight, fighter: Fighter, metres: float) -> float:
    """It costs the ally nothing."""
    index = neighbour_of(fight, fighter)
    if index == NOBODY or straight_distance(fighter, fight.fighters[index]) > metres + SLACK:
        return 0.0
    ally, x, y = fight.fighters[index], fighter.x, fighter.y
    gap = straight_distance(fighter, ally)
    step_to(fight, fighter, Move.CHANGE_PLACES, ally.x, ally.y, gap, index)
    step_to(fight, ally, Move.STAY, x, y, gap, NOBODY)
    return gap
