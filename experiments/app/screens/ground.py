"""The map of a fight in preparation: where everyone starts, and the walls, doors and places."""

import math
from functools import partial
from typing import Any

from ....scenarios import InputError, Scenario
from ....scenarios.files.editing import path_from
from ....scenarios.files.universal_vtt import read_map
from ....scenarios.model.ground_spec import DoorSpec
from ....scenarios.staging.layout import positions
from ....sim.interface.spec import shown_word
from ....sim.language.names import fold
from ....sim.language.translation import tr
from ..files.entries import Files
from ..files.folder import Upload
from ..state import Tab
from ..widgets.board import Token, Window, board, handle, is_tap, snapped
from ..widgets.controls import actions, button, file_button, fold_out
from ..widgets.forms import form
from ..widgets.nodes import Content, h
from ..widgets.slots import Slot
from .line_up import show

GROUND = ("place", "wall", "door", "map", "bodies", "field_radius", "field_centre")
_REACH = 14  # of a finger, in the drawing's units
_SQUARE = 1.5  # metres: the five feet of most battle maps


def ground(tab: Tab, slot: Slot) -> Content:
    tool = tab.choices.get("tool", "")
    tools = {
        "": (
            tr("Move"),
            tr("Drag a fighter, or tap it to open its sheet. Arrow keys move it too. Tap a door to open or lock it."),
        ),
        "wall": (tr("Wall"), tr("Drag from one end of the wall to the other.")),
        "door": (tr("Door"), tr("Drag across a gap, or along a wall to cut a door in it.")),
        "place": (tr("Cover"), tr("Drag from the middle of the place to its edge.")),
        "erase": (tr("Erase"), tr("Tap a wall, a door or a place.")),
    }
    buttons = [
        button(text, partial(tab.choose, tool=name), aria_pressed=str(name == tool).lower())
        for name, (text, _) in tools.items()
    ]
    placed = [entry for entries in tab.fight.entries for entry in entries if "at" in entry.data or len(entry.own) > 1]
    in_ranks = "distance" in slot.table or not tab.sound or any(one.spec.at is None for one in tab.sound.fighters)
    wrong = any((slot / key).mistakes for key in GROUND)
    return [
        tab.sound and h("div.segments", buttons, role="group", aria_label=tr("Tools")),
        [_board(tab, tab.sound, slot, tool), " ", h("small", tools[tool][1])]
        if tab.sound
        else h("p.blank", tr("The map appears once every side has sound fighters.")),
        h(
            "div.inline",
            form(slot / "map", ["metres_per_square"])
            if (slot / "map").table
            else in_ranks and form(slot, ["distance"]),
            actions(
                bool(placed)
                and "map" not in slot.table
                and button(tr("Back into ranks"), lambda: tab.edit(partial(_into_ranks, tab))),
                file_button(tr("Use a map file"), ".dd2vtt,.df2vtt,.uvtt", partial(_use_map, tab, slot)),
            ),
        ),
        fold_out(tr("Places, walls and doors"), form(slot, GROUND), opened=wrong),
    ]


def _board(tab: Tab, scenario: Scenario, slot: Slot, tool: str) -> Content:
    """Beside a mistake it may show the fight as it last was, and can still be used if the fighters are the same."""
    fight = tab.fight
    owners = [
        (side, position, number)
        for side, entries in enumerate(fight.entries)
        for position, entry in enumerate(entries)
        for number in range(entry.count)
    ]

    def owner(index: int) -> tuple[int, int, int]:
        if [side for side, *_ in owners] != [fighter.side for fighter in scenario.fighters]:
            raise InputError(tr("Mend the fight's mistakes first."))
        return owners[index]

    def move(index: int, at: list[float]) -> None:
        side, position, number = owner(index)
        tab.edit(lambda files: fight.entries[side][position].place(files, number, at))

    def grips(window: Window) -> Content:
        """A place is dragged by its name, and a door is tapped."""
        for index, place in enumerate(
            scenario.spec.place if len(scenario.spec.place) == len((slot / "place").items) else ()
        ):
            x, y = spot = window.drawn(place.at)
            grip = h("rect", x=x - 40, y=y - max(place.radius * window.zoom, 12) - 24, width=80, height=24)
            on = handle(window, place.at, spot, (slot / "place" / index / "at").put, lambda: None)
            yield h(
                "g.grip",
                grip,
                h("circle", cx=x, cy=y, r=place.radius * window.zoom),
                on=on,
                tabindex=0,
                role="button",
                aria_label=place.name,
            )

        for index, door in enumerate(scenario.spec.door):
            turn = partial(_turn, slot / "door", index, door)
            line = h("polyline", points=window.line(door.points or ()))
            label = tr("Open, shut or lock {name}", name=door.name)
            yield h("g.grip", line, on=lambda stroke, turn=turn: turn(), tabindex=0, role="button", aria_label=label)

    tokens = [Token(point) for point in positions(scenario)]
    for rank, index in enumerate(index for index in fight.unplaced if index < len(tokens)):  # beside the picture
        tokens[index] = Token((-2 - 1.5 * (rank // 10), 1 + 1.5 * (rank % 10)))
    return board(
        tab,
        scenario,
        tokens,
        move,
        lambda index: show(tab, editing=owner(index)[:2]),
        tool=tool,
        draw=partial(_draw, slot, tool),
        extra=grips,
    )


def _turn(doors: Slot, index: int, door: DoorSpec) -> None:
    """To its next state. The file's own doors come first, and one of a map is changed by naming it."""
    state = {"closed": "open", "open": "locked", "locked": "closed"}[door.state]
    word = doors.worded(shown_word, DoorSpec, "state", state)
    if index < len(doors.items):
        (doors / index / "state").put(word)
    else:
        doors.append({"name": door.name, "state": word})


def _draw(slot: Slot, tool: str, window: Window, stroke: dict[str, Any]) -> None:
    start, end = window.metres(stroke["from"]), window.metres(stroke["to"])
    if tool == "erase":
        _erase(slot, window, stroke["to"])
    elif tool == "place":
        names = {fold(str(place.get("name"))) for place in (slot / "place").items}
        numbered = (tr("cover {number}", number=number) for number in range(1, len(names) + 2))
        radius = 2 if is_tap(stroke) else max(0.5, *snapped([math.dist(start, end)]))
        cover = {"cover": 1} if "cover" in slot.shape.mode.reads else {}
        (slot / "place").append(
            {"name": next(n for n in numbered if fold(n) not in names), "at": start, "radius": radius} | cover
        )
    elif start != end and tool == "wall":
        (slot / "wall").append({"points": [start, end]})
    elif start != end:
        walls = [piece for wall in (slot / "wall").items for piece in _cut(wall, start, end)]
        slot.put(
            slot.table
            | {"door": [*(slot / "door").items, {"points": [start, end]}]}
            | ({"wall": walls} if walls else {})
        )


def _gap(point: Any, start: Any, end: Any) -> float:
    """From a point to a segment."""
    across, along = end[0] - start[0], end[1] - start[1]
    share = ((point[0] - start[0]) * across + (point[1] - start[1]) * along) / (across**2 + along**2 or 1)
    share = min(1, max(0, share))
    return math.dist(point, (start[0] + share * across, start[1] + share * along))


def _points(line: Any) -> list[list[float]]:
    """None of them, if they are mistyped."""
    points = line.get("points") if isinstance(line, dict) else None
    sound = isinstance(points, list) and all(
        isinstance(p, list) and [type(v) in (int, float) for v in p] == [True] * 2 for p in points
    )
    return points if sound and points else []


def _cut(wall: dict[str, Any], *door: list[float]) -> list[dict[str, Any]]:
    """What is left of a wall once a door that lies along it has been opened in it."""
    points = _points(wall)
    for index in range(1, len(points)):
        if all(_gap(end, points[index - 1], points[index]) < 0.4 for end in door):
            near, far = sorted(door, key=lambda end: math.dist(end, points[index - 1]))
            pieces = [*points[:index], near], [far, *points[index:]]
            distinct = ([point for at, point in enumerate(piece) if piece[at - 1 : at] != [point]] for piece in pieces)
            return [wall | {"points": piece} for piece in distinct if len(piece) > 1]
    return [wall]


def _erase(slot: Slot, window: Window, spot: list[float]) -> None:
    """The nearest line within a finger's reach, or else the place under it."""
    lines = [(slot / key).tidy() / index for key in ("door", "wall") for index in range(len((slot / key).items))]
    drawn = [(line, [window.drawn(point) for point in _points(line.value)]) for line in lines]
    gaps = [(_gap(spot, *points[at - 1 : at + 1]), line) for line, points in drawn for at in range(1, len(points))]
    places = [(slot / "place").tidy() / index for index in range(len((slot / "place").items))]
    for place in (place for place in places if not place.mistakes):
        if math.dist(spot, window.drawn(place.table["at"])) <= place.table.get("radius", 2) * window.zoom:
            gaps.append((_REACH, place))
    if (nearest := min(gaps, key=lambda gap: gap[0], default=None)) and nearest[0] <= _REACH:
        nearest[1].put(None)


def _into_ranks(tab: Tab, files: Files) -> None:
    for side, entries in zip(files[tab.fight.path]["side"], tab.fight.entries, strict=True):
        for entry in reversed([entry for entry in entries if entry.own and not entry.member]):
            if entry.own[1:]:
                side["fighter"][entry.own[0] : entry.own[-1] + 1] = [
                    side["fighter"][entry.own[0]] | {"count": entry.count}
                ]
        for table in side.get("fighter", ()):
            table.pop("at", None)


def _use_map(tab: Tab, slot: Slot, upload: Upload) -> None:
    with tab.folder.borrowed(upload) as path:
        try:
            read_map(path)
        except ValueError as error:
            raise InputError(str(error)) from None
    file = path_from(tab.fight.path.parent, tab.folder.receive(upload))
    (slot / "map").put({"file": file, "metres_per_square": _SQUARE})
    tab.choose(window=None)
