"""The field, fitted to a drawing."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...scenarios import Scenario
from .charts import plain, round_step

Point = tuple[float, float]

WIDTH = 560
_LEAST_METRES = 14.0
_MARGIN = 44
_NEAR = 10.0  # metres
CROWD = 20  # fighters, beyond which tokens are numbered and shrink


class Spot(NamedTuple):
    name: str
    x: float
    y: float
    radius: float
    cover: int


class Stroke(NamedTuple):
    kind: str  # "wall", "low" for one that stops only movement, or a door's state
    points: str
    name: str = ""


class FieldMap:
    """It frames the places, the given points and the walls near them. Whoever goes further is drawn at the edge."""

    def __init__(self, scenario: Scenario, points: Sequence[Point]) -> None:
        places, count = scenario.spec.place, len(scenario.fighters)
        corners = [(p.at[0] + way * p.radius, p.at[1] + way * p.radius) for p in places for way in (-1, 1)]
        xs, ys = zip(*points, *corners, *_surroundings(scenario, [*points, *corners]), strict=True)
        across, along = max(xs) - min(xs), max(ys) - min(ys)
        self._middle = (min(xs) + across / 2, min(ys) + along / 2)
        self._zoom = (WIDTH - 2 * _MARGIN) / max(_LEAST_METRES, across, along)
        self.width, self.height = WIDTH, round(max(320 if count <= CROWD else 480, along * self._zoom + 2 * _MARGIN))
        self.token = 15 if count <= CROWD else 11 if count <= 60 else 8  # its radius
        if scenario.has_walls or scenario.bodies:  # tokens are as wide as bodies, and stay on their side of a wall
            self.token = min(self.token, max(7, math.floor(0.45 * self._zoom)))
        self._gap = (1.5 if scenario.has_walls or scenario.bodies else 2.45) * self.token
        kinds = {"all": "wall", "movement": "low"}
        self.walls = [Stroke(kinds[wall.blocks], self._line(wall.points)) for wall in scenario.spec.wall]
        self.doors = [
            Stroke(door.state, self._line(door.points or ()), scenario.shown(door.name or "", "door"))
            for door in (*scenario.doors, *(door for door in scenario.spec.door if door.state == "locked"))
        ]
        self.backdrop = None  # the transform that lays the map's picture under it
        if scenario.backdrop and scenario.backdrop.image:
            left, top = self._scaled(0, scenario.backdrop.height)
            self.backdrop = f"translate({left:.1f} {top:.1f}) scale({self._zoom:.3f})"
        self.places = [
            Spot(scenario.shown(p.name, "place"), *self._drawn(*p.at), round(p.radius * self._zoom, 1), p.cover)
            for p in places
        ]
        metres = round_step(WIDTH / self._zoom, 14)
        self.square, self.square_metres = round(metres * self._zoom, 2), plain(metres)
        self._taken: dict[int, Point] = {}

    def _scaled(self, x: float, y: float) -> Point:
        return self.width / 2 + (x - self._middle[0]) * self._zoom, self.height / 2 - (y - self._middle[1]) * self._zoom

    def _line(self, points: Sequence[Sequence[float]]) -> str:
        return " ".join("{:.1f},{:.1f}".format(*self._scaled(x, y)) for x, y in points)

    def _drawn(self, x: float, y: float) -> Point:
        return self._inside(*self._scaled(x, y))

    def _inside(self, x: float, y: float) -> Point:
        edge = 1.6 * self.token
        return round(min(self.width - edge, max(edge, x))), round(min(self.height - edge, max(edge, y)))

    def put(self, fighter: int, point: Point) -> Point:
        """Where its token goes: at that point, or as near as it can without hiding another."""
        self._taken.pop(fighter, None)
        x, y = spot = self._drawn(*point)
        for turn in range(1, 1200):  # along a sunflower's spiral
            if all(math.dist(spot, other) >= self._gap for other in self._taken.values()):
                break
            reach = 0.5 * self.token * math.sqrt(turn)
            spot = self._inside(x + reach * math.cos(2.4 * turn), y + reach * math.sin(2.4 * turn))
        self._taken[fighter] = spot
        return spot


def _surroundings(scenario: Scenario, points: Sequence[Point]) -> list[Point]:
    """The ends and angles of the walls near the fight."""
    lines = (line.points or () for line in (*scenario.spec.wall, *scenario.spec.door))
    return [(x, y) for line in lines for x, y in line if any(math.dist((x, y), at) <= _NEAR for at in set(points))]


def tags(scenario: Scenario) -> list[str]:
    """What is written on each token: initials, or numbers when those would not tell them apart."""
    initials = [
        _initials(fighter.name.replace(fighter.spec.name, fighter.shown.name, 1)) for fighter in scenario.fighters
    ]
    if len(initials) <= CROWD and all(initials) and len(set(initials)) == len(initials):
        return initials
    return [str(index + 1) for index in range(len(initials))]


def _initials(name: str) -> str:
    first, *others = re.findall(r"\w+", name) or [""]
    if not others:
        return first[:2].capitalize()
    return first[0].upper() + (others[-1][-2:] if others[-1].isdigit() else others[-1][0].upper())
