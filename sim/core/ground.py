"""The records of a field's walls, and of the paths round them. Staging writes them once."""

from typing import Annotated

from .records import Float32, Int16, Record, Slots

MAX_WALLS = 2040  # straight stretches, doors included
MAX_DOORS = 120
MAX_CORNERS = 1200
MAX_ROUTE = 96  # points
KEPT_CROSSINGS = 4096

# The walls are indexed by the slabs of each axis that they touch, as masks of `WORD` walls each.
SLABS = 32
WORD = 60
MAX_WORDS = MAX_WALLS // WORD


class Point(Record):
    x: float
    y: float


class Wall(Record):
    """One straight stretch."""

    x: float  # of its first end
    y: float
    across: float  # a unit vector towards its other end
    along: float
    length: float
    door: Int16  # its number among the doors that are not locked, or NOBODY
    opaque: bool


class SlabMasks(Record):
    """For one slab of each axis, the walls that start in it or before, and those that end in it or after."""

    start_x: Annotated[Slots[int], MAX_WORDS]
    end_x: Annotated[Slots[int], MAX_WORDS]
    start_y: Annotated[Slots[int], MAX_WORDS]
    end_y: Annotated[Slots[int], MAX_WORDS]


class Route(Record):
    count: int
    stop: float  # how far short of its last point it ends
    stops_at_someone: bool
    someone: Point  # where that one stands
    points: Annotated[Slots[Point], MAX_ROUTE]
    lengths: Annotated[Slots[float], MAX_ROUTE]  # from its start to each point


class Corners(Record):
    count: int
    indexes: Annotated[Slots[Int16], MAX_CORNERS]


class Crossing(Record):
    """A straight line that has been looked at, and what stops it."""

    start: Point
    end: Point
    passage: Int16  # plus 1, so that an empty record matches nothing
    wall: Int16


class Ground(Record):
    words: int
    left: float  # where the first slabs start
    bottom: float
    slabs_a_metre: float
    door_count: int
    corner_count: int
    looks: int  # for a wall or a body along a line, so far: a measure of work
    # Working memory, of which nothing lasts beyond one move.
    way: Route  # round the walls
    route: Route  # the same, round the enemies too
    near_start: Corners
    near_goal: Corners
    bounds: Annotated[Slots[float], MAX_CORNERS]

    crossings: Annotated[Slots[Crossing], KEPT_CROSSINGS]  # by a hash. Fight after fight, the same lines come up
    doors: Annotated[Slots[Int16], MAX_DOORS]  # the wall of each
    slabs: Annotated[Slots[SlabMasks], SLABS]
    walls: Annotated[Slots[Wall], MAX_WALLS]
    corner_x: Annotated[Slots[float], MAX_CORNERS]  # where a path can turn, just clear of a wall's end or angle
    corner_y: Annotated[Slots[float], MAX_CORNERS]
    exits: Annotated[Slots[Int16], MAX_CORNERS]  # the corner from which each leaves the field, or NOBODY
    exit_lengths: Annotated[Slots[float], MAX_CORNERS]
    # From one corner to another, in rows of `corner_count`: the shortest path's length, and its next corner.
    lengths: Annotated[Slots[Float32], MAX_CORNERS * MAX_CORNERS]
    next_corners: Annotated[Slots[Int16], MAX_CORNERS * MAX_CORNERS]
