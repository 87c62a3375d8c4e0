"""The map: a window on the field, with tokens to drag."""

import base64
import math
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from ....scenarios import Scenario
from ....sim.language.translation import tr
from ...reports.charts import plain, round_step
from ...reports.maps import CROWD, tags
from ..state import Tab
from .controls import OUTLINES, button, sign
from .forms import short
from .nodes import Content, Handler, Node, h

Point = tuple[float, float]

WIDTH, HEIGHT = 640, 440
_MARGIN = 50
_LEAST_METRES = 14.0
_NEAR = 30.0  # metres from a fighter within which a wall is worth framing
_SNAP = 0.5  # metres
_STILL = 5  # a stroke shorter than this is a tap


class Window(NamedTuple):
    x: float  # the middle, in metres
    y: float
    zoom: float

    def drawn(self, point: Sequence[float]) -> Point:
        return round(WIDTH / 2 + (point[0] - self.x) * self.zoom, 1), round(
            HEIGHT / 2 - (point[1] - self.y) * self.zoom, 1
        )

    def metres(self, spot: Sequence[float]) -> list[float]:
        return snapped((self.x + (spot[0] - WIDTH / 2) / self.zoom, self.y - (spot[1] - HEIGHT / 2) / self.zoom))

    def line(self, points: Sequence[Sequence[float]]) -> str:
        return " ".join("{},{}".format(*self.drawn(point)) for point in points)


class Token(NamedTuple):
    at: Point
    status: str = "standing"
    health: float | None = None  # the share of its hit points, to draw as a bar
    marked: bool = False


def snapped(point: Sequence[float]) -> list[float]:
    return [short(round(value / _SNAP) * _SNAP) for value in point]


def is_tap(stroke: dict[str, Any]) -> bool:
    return math.dist(stroke["from"], stroke["to"]) < _STILL


def window_on(tab: Tab, scenario: Scenario, tokens: Sequence[Token]) -> Window:
    """It holds still while the game master works, and is fitted anew only if a fighter comes to stand outside it."""
    window, points = tab.choices.get("window"), [token.at for token in tokens if token.status != "fled"]
    moved = set(points) - tab.choices.get("points", set())
    if not window or not all(0 < x < WIDTH and 0 < y < HEIGHT for x, y in map(window.drawn, moved)):
        window = _fitted(scenario, points or [(0, 0)])
    tab.choose(window=window, points=set(points))
    return window


def _fitted(scenario: Scenario, points: Sequence[Point]) -> Window:
    corners = [(p.at[0] + way * p.radius, p.at[1] + way * p.radius) for p in scenario.spec.place for way in (-1, 1)]
    ends = (end for line in (*scenario.spec.wall, *scenario.spec.door) for end in line.points or ())
    near = [(x, y) for x, y in ends if any(math.dist((x, y), point) <= _NEAR for point in set(points))]
    if picture := scenario.backdrop:
        near = [(0, 0), (picture.width, picture.height)]
    xs, ys = zip(*points, *corners, *near, strict=True)
    across, along = max(_LEAST_METRES, max(xs) - min(xs)), max(1, max(ys) - min(ys))
    zoom = min((WIDTH - 2 * _MARGIN) / across, (HEIGHT - _MARGIN) / along)
    return Window((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, zoom)


def _zoom_buttons(tab: Tab) -> Content:
    def zoom(factor: float) -> None:
        window = tab.choices["window"]
        tab.choose(window=window._replace(zoom=min(200, max(0.002, window.zoom * factor))))

    return h(
        "span.zoom",
        sign("−", tr("Zoom out"), lambda: zoom(1 / 1.5)),
        sign("+", tr("Zoom in"), lambda: zoom(1.5)),
        button(tr("Show everything"), lambda: tab.choose(window=None), "quiet"),
    )


def board(
    tab: Tab,
    scenario: Scenario,
    tokens: Sequence[Token],
    move: Callable[[int, list[float]], object],
    pick: Callable[[int], object],
    *,
    tool: str = "",
    draw: Handler | None = None,
    doors_open: Collection[str] | None = None,
    extra: Callable[[Window], Content] = lambda window: None,
) -> Content:
    """`draw` takes a stroke made with the `tool`. With no tool, a stroke slides the window."""
    window = window_on(tab, scenario, tokens)

    def slide(stroke: dict[str, Any]) -> None:
        across, along = ((start - end) / window.zoom for start, end in zip(stroke["from"], stroke["to"], strict=True))
        tab.choose(window=window._replace(x=window.x + across, y=window.y - along))

    size, taken = max(12 if len(tokens) <= CROWD else 8, min(15, 0.45 * window.zoom)), list[Point]()
    figures = []
    for index, (entrant, token, tag) in enumerate(zip(scenario.fighters, tokens, tags(scenario), strict=True)):
        taken.append(spot := _free(window.drawn(token.at), taken, size))
        on = None if tool else handle(window, token.at, spot, partial(move, index), partial(pick, index))
        figures.append(_token(entrant.side, entrant.label, tag, token, spot, size, on, entrant.id))
    square = round_step(WIDTH / window.zoom, 24)
    field = h(
        "svg.map",
        _picture(tab, scenario, window),
        _squares(window, square),
        _ground(scenario, window, doors_open),
        None if tool else extra(window),
        figures,
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        role="group",
        aria_label=tr("Map"),
        data_tool=tool or None,
        on=(draw and partial(draw, window)) if tool else slide,
    )
    return [
        h("div.field-map", field, _zoom_buttons(tab)),
        h("small", tr("A square is {metres} m.", metres=plain(square))),
    ]


def handle(
    window: Window, at: Sequence[float], spot: Point, move: Callable[[list[float]], object], pick: Handler
) -> Handler:
    """What dragging, tapping, an arrow key and Enter do to something that is drawn at `spot`."""

    def act(stroke: dict[str, Any]) -> None:
        if "step" in stroke and any(stroke["step"]):
            move(snapped([value + step for value, step in zip(at, stroke["step"], strict=True)]))
        elif "step" in stroke or is_tap(stroke):
            pick()
        else:
            move(
                window.metres(
                    [v + end - start for v, start, end in zip(spot, stroke["from"], stroke["to"], strict=True)]
                )
            )

    return act


def _free(spot: Point, taken: Sequence[Point], size: float) -> Point:
    """The nearest spot that hides no other token."""
    turns = ((0.5 * size * math.sqrt(turn), 2.4 * turn) for turn in range(1200))
    spiral = ((round(spot[0] + r * math.cos(a), 1), round(spot[1] + r * math.sin(a), 1)) for r, a in turns)
    return next((one for one in spiral if all(math.dist(one, other) >= 2.1 * size for other in taken)), spot)


def _token(
    side: int, name: str, tag: str, token: Token, spot: Point, size: float, on: Handler | None, key: str
) -> Node:
    health = token.health is not None and [
        h("path.gauge", d="M-14 18h28"),
        h("path.left", d="M-14 18h28", pathLength=1, stroke_dasharray=f"{max(0, token.health):.3f} 1"),
    ]
    figure = h(
        "g",
        h("circle.halo", r=21),
        h("path.shape", d=OUTLINES[side], transform="scale(15)"),
        h("text", tag),
        h("path.cross", d="M-14 14L14-14"),
        h("path.cross.twice", d="M-14-14L14 14"),
        health,
        transform=f"translate({spot[0]} {spot[1]}) scale({size / 15:.2f})",
    )
    selector = f"g.token.side{side}.{'actor' * token.marked}"
    return h(
        selector,
        h("title", name),
        figure,
        on=on,
        key=key,
        data_status=token.status,
        tabindex=0,
        role="button",
        aria_label=name,
    )


def _squares(window: Window, metres: float) -> Node:
    step, (x, y) = metres * window.zoom, window.drawn((0, 0))
    lines = [
        f"M{x % step + n * step:.1f} 0V{HEIGHT}M0 {y % step + n * step:.1f}H{WIDTH}"
        for n in range(int(WIDTH / step) + 1)
    ]
    return h("path.gridline", d="".join(lines))


def _picture(tab: Tab, scenario: Scenario, window: Window) -> Node | None:
    if not (picture := scenario.backdrop) or not picture.image:
        return None
    if tab.choices.get("picture", (None,))[0] is not picture.image:
        kind, _, content = picture.image.removeprefix("data:").partition(";base64,")
        tab.choose(picture=(picture.image, tab.shared.keep(base64.b64decode(content), kind)))
    x, y = window.drawn((0, picture.height))
    size: dict[str, Any] = {"width": picture.width * window.zoom, "height": picture.height * window.zoom}
    return h("image", href=tab.choices["picture"][1], x=x, y=y, opacity=0.7, preserveAspectRatio="none", **size)


def _ground(scenario: Scenario, window: Window, doors_open: Collection[str] | None) -> Content:
    places, names = [], []
    for place in scenario.spec.place:
        (x, y), radius = window.drawn(place.at), round(place.radius * window.zoom, 1)
        places.append(h("circle.place.cover" if place.cover else "circle.place", cx=x, cy=y, r=radius))
        names.append(h("text.name", place.name, x=x, y=y - max(radius, 12) - 6))
    walls = [
        h("polyline.wall" if w.blocks == "all" else "polyline.low", points=window.line(w.points))
        for w in scenario.spec.wall
    ]
    doors = [
        h(
            f"polyline.door.{'open' if door.name in (doors_open or ()) else door.state}",
            h("title", door.name),
            points=window.line(door.points or ()),
        )
        for door in scenario.spec.door
    ]
    return [places, walls, doors, names]
