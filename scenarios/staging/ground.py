"""Writes walls, doors and the paths round them into a fight's record, and gives each fighter room to stand."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...sim.core import records
from ...sim.core.ground import SLABS, WORD, Ground
from ...sim.core.state import NOBODY, Fight
from ...sim.mechanics.bodies import WIDTH
from ...sim.mechanics.field import CONTACT
from ...sim.mechanics.walls import CLEARANCE, Passage, is_clear
from ..scenario import Scenario
from .layout import Point, field_of, middle_of_rank

if TYPE_CHECKING:
    from .floor_plan import FloorPlan

_RINGS = 14  # round a crowded point, in which room is sought


class Stretch(NamedTuple):
    start: Point
    end: Point
    door: int
    opaque: bool


def stretches(scenario: Scenario) -> Iterator[Stretch]:
    """Each straight piece of wall or door. A locked door is a wall."""
    lines = [(door.points, number, True) for number, door in enumerate(scenario.doors)]
    lines += [(door.points, NOBODY, True) for door in scenario.spec.door if door.state == "locked"]
    lines += [(wall.points, NOBODY, wall.blocks == "all") for wall in scenario.spec.wall]
    for points, door, opaque in lines:
        for start, end in pairwise((x, y) for x, y in points or ()):
            if start != end:
                yield Stretch(start, end, door, opaque)


def plan_of(scenario: Scenario) -> "FloorPlan":
    from .floor_plan import floor_plan  # Shapely loads only for fights that have walls

    x, y, radius = field_of(scenario)
    return floor_plan(tuple(one[:2] for one in stretches(scenario) if one.door == NOBODY), (x, y), radius)


def write_walls(fight: Fight, scenario: Scenario) -> None:
    ground = fight.ground
    table = records.raw(ground).view(records.dtype(Ground))[0]
    walls, slabs, ground.left, ground.bottom, ground.slabs_a_metre = _indexed(
        tuple(stretches(scenario)), field_of(scenario)
    )
    table["walls"][: len(walls)], table["slabs"] = walls, slabs
    ground.words, ground.door_count = math.ceil(len(walls) / WORD), len(scenario.doors)
    table["doors"][: ground.door_count] = np.arange(ground.door_count)


def write_paths(fight: Fight, scenario: Scenario) -> None:
    plan, table = plan_of(scenario), records.raw(fight.ground).view(records.dtype(Ground))[0]
    fight.ground.corner_count = count = len(plan.corners)
    table["corner_x"][:count], table["corner_y"][:count] = plan.corners.T
    for name, values in plan.paths._asdict().items():
        table[name][: values.size] = values.ravel()


@lru_cache(maxsize=8)
def _indexed(
    pieces: tuple[Stretch, ...], field: tuple[float, float, float]
) -> tuple[np.ndarray, np.ndarray, float, float, float]:
    """The walls' records and their slabs, where the slabs start, and how many there are to a metre."""
    kinds = records.dtype(Ground)
    walls, slabs = np.zeros(len(pieces), kinds["walls"].base), np.zeros(SLABS, kinds["slabs"].base)
    starts, ends, walls["door"], walls["opaque"] = map(np.array, zip(*pieces, strict=True))
    walls["x"], walls["y"] = starts.T
    walls["length"] = np.hypot(*(ends - starts).T)
    walls["across"], walls["along"] = (ends - starts).T / walls["length"]
    points = np.vstack([starts, ends])
    inside = points[np.hypot(*(points - field[:2]).T) <= field[2]]
    origin, extent = (inside.min(axis=0), np.ptp(inside, axis=0).max()) if len(inside) else (np.array(field[:2]), 0)
    density = SLABS / max(1.0, extent)
    low, high = np.minimum(starts, ends) - 2 * CLEARANCE, np.maximum(starts, ends) + 2 * CLEARANCE
    first, last = (np.clip((bound - origin) * density, 0, SLABS - 1).astype(int) for bound in (low, high))
    for index in range(len(pieces)):
        word, bit = divmod(index, WORD)
        for axis, name in enumerate("xy"):
            slabs[f"start_{name}"][first[index, axis] :, word] |= 1 << bit
            slabs[f"end_{name}"][: last[index, axis] + 1, word] |= 1 << bit
    return walls, slabs, float(origin[0]), float(origin[1]), float(density)


def open_doors(fight: Fight, scenario: Scenario) -> None:
    for number, door in enumerate(scenario.doors):
        fight.opened[number] = door.state == "open"


def is_in_wall(fight: Fight, point: Point) -> bool:
    return not is_clear(fight, Passage.STEP, *point, *point)


def spread_out(fight: Fight, scenario: Scenario) -> None:
    """Move aside whoever shares a point with another, or has a place in the ranks beyond a wall.

    They go in the order of their ids' hashes, so the order of the file changes nothing. A saved fight is left as it is.
    """
    sheets, entrants = fight.sheets, scenario.fighters
    taken = [(sheets[index].x, sheets[index].y) for index, one in enumerate(entrants) if one.spec.state]
    crowded = []
    for index in sorted(range(len(entrants)), key=lambda index: sheets[index].id_hash):
        spec, point = entrants[index].spec, (sheets[index].x, sheets[index].y)
        if spec.state:
            continue
        anchor = point if spec.at is not None else middle_of_rank(scenario, entrants[index].side)
        if is_clear(fight, Passage.STEP, *anchor, *point) and not (scenario.bodies and point in taken):
            taken.append(point)
        else:
            crowded.append((index, anchor))
    for index, anchor in crowded:
        free = (spot for spot in spots_round(fight, anchor) if all(math.dist(spot, other) >= WIDTH for other in taken))
        taken.append(next(free, anchor))
        sheets[index].x, sheets[index].y = taken[-1]


def spots_round(fight: Fight, anchor: Point) -> Iterator[Point]:
    setup = fight.setup
    for ring in range(_RINGS):
        for step in range(max(1, 6 * ring)):
            angle, metres = 2 * math.pi * step / max(1, 6 * ring), 1.01 * WIDTH * ring
            spot = round(anchor[0] + metres * math.sin(angle), 3), round(anchor[1] + metres * math.cos(angle), 3)
            on_field = math.dist(spot, (setup.centre_x, setup.centre_y)) < setup.radius
            if on_field and is_clear(fight, Passage.STEP, *anchor, *spot):
                yield spot


def write_regions(fight: Fight, scenario: Scenario) -> None:
    """A place that a wall divides is entered from the side where fighters are."""
    plan, peopled = plan_of(scenario), set()
    for _, sheet in zip(scenario.fighters, fight.sheets, strict=False):
        sheet.region = plan.region_at((sheet.x, sheet.y))
        sheet.walled_in = plan.walled_in[sheet.region]
        peopled.add(sheet.region)
    for _, place in zip(scenario.spec.place, fight.setup.places, strict=False):
        entries = [entry for entry in plan.entries((place.x, place.y), place.radius) if entry[0] in peopled]
        place.region, (place.entry_x, place.entry_y) = entries[0] if entries else (NOBODY, (place.x, place.y))
        depth = place.radius - math.dist((place.x, place.y), (place.entry_x, place.entry_y))
        place.entry_gap = min(CONTACT, depth / 2)
