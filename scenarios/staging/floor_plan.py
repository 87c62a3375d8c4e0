"""A field's geometry: where one can stand, what is connected, and the shortest paths between the corners of walls."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from ...sim.core.state import NOBODY
from ...sim.mechanics.field import FAR
from ...sim.mechanics.paths import BEYOND_THE_EDGE
from ...sim.mechanics.walls import CLEARANCE
from .layout import Point

Line = tuple[Point, ...]

# Each is a little more than the last, so that the engine finds clear whatever is planned here.
_PATH_CLEARANCE = CLEARANCE + 0.005
_CORNER_CLEARANCE = CLEARANCE + 0.025


class Paths(NamedTuple):
    """Between corners, and from each corner off the field."""

    lengths: np.ndarray
    next_corners: np.ndarray
    exits: np.ndarray
    exit_lengths: np.ndarray


class FloorPlan:
    """`lines` stop every walk. A door that can be opened is not among them."""

    def __init__(self, lines: tuple[Line, ...], centre: Point, radius: float) -> None:
        self._centre, self._radius = np.array(centre), radius
        self._field = shapely.Point(centre).buffer(radius, quad_segs=64)
        self._lines = shapely.MultiLineString(lines).intersection(self._field.buffer(1))
        self._solid = self._lines.buffer(_PATH_CLEARANCE)
        shapely.prepare(self._solid)
        self._regions = shapely.get_parts(self._field.difference(self._solid))
        shapely.prepare(self._regions)
        self.walled_in = [region.distance(self._field.exterior) > 1e-6 for region in self._regions]

    def region_at(self, point: Point) -> int:
        """The nearest, for a point in a wall or off the field. Fighters can walk to each other within one region."""
        return int(shapely.distance(self._regions, shapely.Point(point)).argmin()) if len(self._regions) else 0

    def entries(self, middle: Point, radius: float) -> list[tuple[int, Point]]:
        """For each region that a place overlaps, the point nearest to its middle. The nearest comes first."""
        centre, inner = shapely.Point(middle), shapely.buffer(self._regions, _PATH_CLEARANCE - _CORNER_CLEARANCE)
        gaps = shapely.distance(inner, centre)
        near = [int(region) for region in np.argsort(gaps, kind="stable") if gaps[region] < radius]
        return [(region, shapely.shortest_line(inner[region], centre).coords[0]) for region in near]  # pyright: ignore[reportReturnType]

    @cached_property
    def corners(self) -> np.ndarray:
        """Where a shortest path may turn, and one point inside each stretch of the field's edge."""
        grown = self._lines.buffer(_CORNER_CLEARANCE, cap_style="square", join_style="mitre", mitre_limit=1.5)
        found = [np.zeros((0, 2)), self._by_the_edge()]
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(grown.simplify(1e-6)))):
            points = shapely.get_coordinates(ring)[:-1]
            before, after = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
            found.append(points[before[:, 0] * after[:, 1] > before[:, 1] * after[:, 0]])
        corners = np.vstack(found)
        return corners[shapely.contains_xy(self._field, corners) & ~shapely.intersects_xy(self._solid, corners)]

    def _by_the_edge(self) -> np.ndarray:
        inside = shapely.Point(self._centre).buffer(max(self._radius - 0.5, 0.01), quad_segs=64).exterior
        if not inside.intersects(self._solid):
            return np.zeros((0, 2))
        stretches = shapely.get_parts(inside.difference(self._solid))
        return shapely.get_coordinates(shapely.line_interpolate_point(stretches, 0.5, normalized=True))

    def _are_clear(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return ~np.asarray(shapely.intersects(self._solid, shapely.linestrings(np.stack([starts, ends], axis=1))))

    @cached_property
    def paths(self) -> Paths:
        """By Floyd and Warshall, over the corners that see each other."""
        corners, count = self.corners, len(self.corners)
        lengths, following = np.full((count, count), FAR), np.tile(np.arange(count, dtype=np.int16), (count, 1))
        first, second = np.triu_indices(count, 1)
        clear = self._are_clear(corners[first], corners[second])
        first, second = first[clear], second[clear]
        lengths[first, second] = lengths[second, first] = np.hypot(*(corners[first] - corners[second]).T)
        np.fill_diagonal(lengths, 0.0)
        for corner in range(count):
            through = lengths[:, corner, None] + lengths[corner]
            shorter = through < lengths - 1e-9
            np.copyto(lengths, through, where=shorter)
            np.copyto(following, following[:, corner, None].copy(), where=shorter)
        outwards = corners - self._centre
        gaps = np.maximum(np.hypot(*outwards.T), 1e-9)
        edges = self._centre + outwards * ((self._radius + BEYOND_THE_EDGE) / gaps)[:, None]
        ways_out = lengths + np.where(self._are_clear(corners, edges), self._radius - gaps, math.inf)
        exit_lengths = ways_out.min(axis=1, initial=FAR)
        exits = np.where(exit_lengths < FAR, ways_out.argmin(axis=1) if count else NOBODY, NOBODY)
        return Paths(lengths.astype(np.float32), following, exits, exit_lengths)


# Variants of a scenario seldom move its walls, so they share one plan.
floor_plan = lru_cache(maxsize=8)(FloorPlan)
