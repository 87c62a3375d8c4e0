"""Universal VTT maps (.dd2vtt, .uvtt), which map makers export."""

import base64
import binascii
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated, NamedTuple

import filetype
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ...sim.language.translation import figure, tr
from .reading import read_text

MOST_BYTES = 100_000_000

Point = tuple[float, float]
_Squares = Annotated[float, Field(ge=-10_000, le=10_000)]


class _Point(BaseModel):
    x: _Squares
    y: _Squares


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(BaseModel):
    model_config = ConfigDict(defer_build=True)

    resolution: _Resolution
    line_of_sight: list[list[_Point]] = []
    objects_line_of_sight: list[list[_Point]] = []
    portals: list[_Portal] = []
    image: str | None = None


class Portal(NamedTuple):
    ends: tuple[Point, Point]
    closed: bool


@dataclass(frozen=True)
class VttMap:
    """In squares, from the bottom left corner of its image, with y upwards."""

    size: Point
    walls: tuple[tuple[Point, ...], ...]
    portals: tuple[Portal, ...]
    image: str | None = field(repr=False)  # a data URI


def read_map(path: Path) -> VttMap:
    """Raises ValueError. A file is read again only once it has changed."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        raise ValueError(tr("there is no file {path}. Check the path.", path=path)) from None
    if status.st_size > MOST_BYTES:
        template = "{path} is over {most} MB. Export the map with fewer pixels a square."
        raise ValueError(tr(template, path=path, most=figure(MOST_BYTES // 1_000_000)))
    return _read(path, (path.resolve(), status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=4)
def _read(path: Path, version: object) -> VttMap:
    try:
        file = _File.model_validate_json(read_text(path, str(path), MOST_BYTES))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "JSON"
        template = "{path} is not a Universal VTT map (see its {place}). Export it again as .dd2vtt or .uvtt."
        raise ValueError(tr(template, path=path, place=place)) from None
    origin, size = file.resolution.map_origin, file.resolution.map_size

    def placed(point: _Point) -> Point:
        return point.x - origin.x, size.y - (point.y - origin.y)

    lines = (*file.line_of_sight, *file.objects_line_of_sight)
    return VttMap(
        (size.x, size.y),
        tuple(tuple(map(placed, line)) for line in lines if len(line) > 1),
        tuple(Portal((placed(portal.bounds[0]), placed(portal.bounds[1])), portal.closed) for portal in file.portals),
        _data_uri(file.image or ""),
    )


def _data_uri(text: str) -> str | None:
    """None for anything but a picture that browsers show, such as the path that some converters write."""
    try:
        content = base64.b64decode(text)
    except (binascii.Error, ValueError):
        return None
    kind = filetype.guess_mime(content) if content else None
    is_shown = kind in ("image/png", "image/jpeg", "image/webp")
    return f"data:{kind};base64,{base64.b64encode(content).decode()}" if is_shown else None
