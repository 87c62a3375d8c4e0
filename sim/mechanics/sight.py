"""Keeps `Fighter.obstacles` true as fighters move and doors open. It owes nothing to how they came to be there."""

from ..core.events import Common, emit
from ..core.rule import cold, noinline, rule
from ..core.state import NO_WAY, NOBODY, UNKNOWN_CORNER, Fight, Fighter, Status
from .bodies import note_screen, note_screens_around
from .field import straight_distance
from .paths import gap_to_corner, nearest_corner
from .walls import Passage, is_clear


@noinline
def note_obstacle(fight: Fight, one: Fighter, other: Fighter) -> None:
    if one.status > Status.DOWN or other.status > Status.DOWN:
        return
    if is_clear(fight, Passage.SIGHT, one.x, one.y, other.x, other.y):
        note_screen(fight, one, other)
    else:
        one.obstacles[other.index] = other.obstacles[one.index] = _rough_walk(fight, one, other)


@rule
def _rough_walk(fight: Fight, one: Fighter, other: Fighter) -> int:
    """In whole metres, by way of the corner nearest to each. It only ranks enemies who are out of sight."""
    if fight.sheets[one.index].region != fight.sheets[other.index].region:
        return NO_WAY
    ground, first, last = fight.ground, _corner_of(fight, one), _corner_of(fight, other)
    metres = straight_distance(one, other)
    if first != NOBODY and last != NOBODY:
        metres = gap_to_corner(ground, first, one.x, one.y) + gap_to_corner(ground, last, other.x, other.y)
        metres += ground.lengths[min(first, last) * ground.corner_count + max(first, last)]
    return 1 + int(min(NO_WAY - 2.0, metres))


@rule
def _corner_of(fight: Fight, fighter: Fighter) -> int:
    if fighter.corner == UNKNOWN_CORNER:
        fighter.corner = nearest_corner(fight, fighter.x, fighter.y)
    return fighter.corner


@noinline
def note_move(fight: Fight, fighter: Fighter, from_x: float, from_y: float) -> None:
    fighter.corner = UNKNOWN_CORNER
    for index in range(fight.setup.fighter_count):
        if index != fighter.index:
            note_obstacle(fight, fighter, fight.fighters[index])
    if fight.setup.bodies:
        note_screens_around(fight, from_x, from_y)
        note_screens_around(fight, fighter.x, fighter.y)


@cold
def survey(fight: Fight) -> None:
    for first in range(fight.setup.fighter_count):
        for second in range(first):
            note_obstacle(fight, fight.fighters[first], fight.fighters[second])


@cold
def open_door(fight: Fight, fighter: Fighter, door: int) -> None:
    fight.opened[door] = True
    emit(fight, Common.OPENS, fighter.index, door=door)
    survey(fight)
