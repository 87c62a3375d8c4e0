"""What walls and doors stop."""

from enum import IntEnum

from ..core.ground import KEPT_CROSSINGS, SLABS, WORD, Ground, Wall
from ..core.rule import cold, inlined, lowest_bit, noinline, rule
from ..core.state import NOBODY, Fight

CLEARANCE = 0.195  # metres that a fighter's centre keeps from any wall
_HAIRLINE = 0.005  # nobody sees through a narrower crack
_PRECISION = 0.01


class Passage(IntEnum):
    SIGHT = 0  # and blows, shots, spells and blasts
    STEP = 1
    PATH = 2  # a walk that opens the doors on its way


@inlined
def _slab(ground: Ground, metres: float) -> int:
    return max(0, min(SLABS - 1, int(metres * ground.slabs_a_metre)))


@noinline
def wall_between(fight: Fight, passage: int, x: float, y: float, to_x: float, to_y: float) -> int:
    """One of the walls that stop this kind of passage along a straight line, or NOBODY."""
    fight.ground.looks += 1
    scrambled = int(x * 506_827.3 + y * 670_267.1 + to_x * 83_181.7 + to_y * 991_093.9) + 1361 * passage
    known = fight.ground.crossings[scrambled & (KEPT_CROSSINGS - 1)]
    same = (known.start.x == x) & (known.start.y == y) & (known.end.x == to_x) & (known.end.y == to_y)
    if same & (known.passage == passage + 1):
        return known.wall
    wall, lasting = _first_wall(fight, passage, x, y, to_x, to_y)
    if lasting:
        known.start.x, known.start.y, known.end.x, known.end.y = x, y, to_x, to_y
        known.passage, known.wall = passage + 1, wall
    return wall


@inlined
def _first_wall(fight: Fight, passage: int, x: float, y: float, to_x: float, to_y: float) -> tuple[int, bool]:
    """And whether the answer holds however the doors stand."""
    ground, margin, lasting = fight.ground, _HAIRLINE if passage == Passage.SIGHT else CLEARANCE, True
    left, right = _slab(ground, min(x, to_x) - ground.left), _slab(ground, max(x, to_x) - ground.left)
    bottom, top = _slab(ground, min(y, to_y) - ground.bottom), _slab(ground, max(y, to_y) - ground.bottom)
    for word in range(ground.words):
        nearby = ground.slabs[right].start_x[word] & ground.slabs[left].end_x[word]
        nearby &= ground.slabs[top].start_y[word] & ground.slabs[bottom].end_y[word]
        while nearby != 0:
            index = word * WORD + lowest_bit(nearby)
            nearby &= nearby - 1
            wall = ground.walls[index]
            if _comes_within(wall, margin, x, y, to_x, to_y):
                lasting &= wall.door == NOBODY or passage == Passage.PATH
                if _stops(fight, wall, passage):
                    return index, lasting
    return NOBODY, lasting


@inlined
def _stops(fight: Fight, wall: Wall, passage: int) -> bool:
    if wall.door != NOBODY:
        return passage != Passage.PATH and not fight.opened[wall.door]
    return wall.opaque or passage != Passage.SIGHT


@inlined
def _comes_within(wall: Wall, margin: float, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Each end of the line is measured ahead of the wall's first end, and aside from the wall."""
    ahead = (x - wall.x) * wall.across + (y - wall.y) * wall.along
    aside = (y - wall.y) * wall.across - (x - wall.x) * wall.along
    to_ahead = (to_x - wall.x) * wall.across + (to_y - wall.y) * wall.along
    to_aside = (to_y - wall.y) * wall.across - (to_x - wall.x) * wall.along
    if (min(aside, to_aside) > margin) | (max(aside, to_aside) < -margin):
        return False
    # Each end of the wall is then measured aside from the line, times the line's length.
    run, rise = to_ahead - ahead, to_aside - aside
    first = ahead * rise - aside * run
    last = first - wall.length * rise
    if (aside * to_aside < 0) & (first * last < 0):
        return True
    if (first * last > 0) & (min(first * first, last * last) > margin * margin * (run * run + rise * rise)):
        return False
    return _grazes(wall.length, margin, ahead, aside, to_ahead, to_aside)


@noinline
def _grazes(length: float, margin: float, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Two lines that do not cross are nearest at an end of one. The wall runs from the origin along the x axis."""
    least = min(_squared_gap(x, y, 0.0, 0.0, length, 0.0), _squared_gap(to_x, to_y, 0.0, 0.0, length, 0.0))
    least = min(least, _squared_gap(0.0, 0.0, x, y, to_x, to_y), _squared_gap(length, 0.0, x, y, to_x, to_y))
    return least < margin * margin


@rule
def _squared_gap(point_x: float, point_y: float, x: float, y: float, to_x: float, to_y: float) -> float:
    across, along = to_x - x, to_y - y
    share = ((point_x - x) * across + (point_y - y) * along) / max(1e-12, across * across + along * along)
    share = max(0.0, min(1.0, share))
    across, along = x + share * across - point_x, y + share * along - point_y
    return across * across + along * along


@inlined
def is_clear(fight: Fight, passage: int, x: float, y: float, to_x: float, to_y: float) -> bool:
    return wall_between(fight, passage, x, y, to_x, to_y) == NOBODY


@cold
def clear_share(fight: Fight, passage: int, x: float, y: float, across: float, along: float) -> float:
    """How much of a straight move can be made before a wall stops it, from 0 to 1."""
    if is_clear(fight, passage, x, y, x + across, y + along):
        return 1.0
    clear, stopped, size = 0.0, 1.0, abs(across) + abs(along)
    while (stopped - clear) * size > _PRECISION:
        middle = (clear + stopped) / 2
        if is_clear(fight, passage, x, y, x + across * middle, y + along * middle):
            clear = middle
        else:
            stopped = middle
    return clear if clear * size > 4 * _PRECISION else 0.0
