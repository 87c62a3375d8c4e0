"""Unfolds a scenario's map into walls and doors like those that a file can write."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ...sim.interface.spec import same
from ...sim.language.translation import tr
from ..errors import Mistakes
from ..files.universal_vtt import Point, VttMap, read_map
from .ground_spec import DoorSpec, WallSpec
from .merging import Draft
from .schema import ScenarioSpec

_DETAIL = 0.08  # metres: smaller bends of a map's walls are straightened
_ONWARDS = 2000.0  # metres by which a wall that reaches the map's border goes on


@dataclass(frozen=True)
class Backdrop:
    """A map's picture. It lies from the origin to these figures, in metres."""

    width: float
    height: float
    file: Path
    image: str | None = field(repr=False)  # a data URI
    warnings: tuple[str, ...] = ()


def unfolded(top: Draft[ScenarioSpec], spec: ScenarioSpec, mistakes: Mistakes) -> tuple[ScenarioSpec, Backdrop | None]:
    """The map's walls and doors follow the file's own. Every door then has a name."""
    walls, doors, backdrop = [], [], None
    if spec.map:
        path = top.origin("map", "file").source.folder / spec.map.file.replace("\\", "/")
        try:
            found = read_map(path)
        except ValueError as error:
            mistakes.add(top.says(("map", "file"), str(error)))
            mistakes.lost.add("map")
            return spec, None
        scale, windows = spec.map.metres_per_square, spec.map.open_portals == "windows"
        walls = list(_walls(found.walls, found.size, scale))
        for number, (ends, closed) in enumerate(found.portals, 1):
            if windows and not closed:
                walls.append(WallSpec(points=_metres(ends, scale), blocks="movement"))
            else:
                state = "closed" if closed else "open"
                doors.append(DoorSpec(name=f"D{number}", points=_metres(ends, scale), state=state))
        warnings = tuple(_warnings(top, found, "open_portals" in spec.map.model_fields_set))
        backdrop = Backdrop(found.size[0] * scale, found.size[1] * scale, path, found.image, warnings)
    if not (walls or doors or spec.door):
        return spec, backdrop
    return spec.model_copy(update={"wall": [*spec.wall, *walls], "door": _joined(spec.door, doors)}), backdrop


def _joined(own: Sequence[DoorSpec], mapped: Sequence[DoorSpec]) -> list[DoorSpec]:
    """A door of the file replaces the map's door of the same name, and takes its points unless it has some."""
    joined, rest = [], list(mapped)
    for number, door in enumerate(own, len(mapped) + 1):
        twin = next((other for other in rest if door.name and same(door.name, other.name or "")), None)
        rest = [other for other in rest if other is not twin]
        points = door.points or (twin and twin.points)
        joined.append(door.model_copy(update={"name": door.name or f"D{number}", "points": points}))
    return joined + rest


def _metres(points: Sequence[Point], scale: float) -> list[list[float]]:
    return [[round(x * scale, 3), round(y * scale, 3)] for x, y in points]


@lru_cache(maxsize=4)
def _walls(lines: tuple[tuple[Point, ...], ...], size: Point, scale: float) -> tuple[WallSpec, ...]:
    import shapely

    walls = []
    for line in lines:
        points = [(x, y) for x, y in shapely.LineString(line).simplify(_DETAIL / scale).coords]
        if points[0] != points[-1]:
            points = [*_onwards(points[0], size, scale), *points, *_onwards(points[-1], size, scale)]
        if len(set(points)) > 1:
            walls.append(WallSpec(points=_metres(points, scale)))
    return tuple(walls)


def _onwards(end: Point, size: Point, scale: float) -> list[Point]:
    """A wall that the picture cuts off goes on, away from the middle, so that nobody walks round its end."""
    across, along, near = end[0] - size[0] / 2, end[1] - size[1] / 2, _DETAIL / scale
    if abs(across) < size[0] / 2 - near and abs(along) < size[1] / 2 - near:
        return []
    stretch = _ONWARDS / scale / max(near, math.hypot(across, along))
    return [(end[0] + across * stretch, end[1] + along * stretch)]


def _warnings(top: Draft[ScenarioSpec], found: VttMap, portals_settled: bool) -> Iterator[str]:
    if not portals_settled and not all(portal.closed for portal in found.portals):
        template = (
            "the file does not tell an open door from a window, so they are all played as open doors. "
            'Add open_portals = "doors" or "windows".'
        )
        yield top.says(("map",), tr(template))
    if found.image is None:
        yield top.says(("map",), tr("the file holds no PNG, JPEG or WebP picture, so reports draw its walls alone."))
