"""Mistakes and warnings about walls, doors and captives."""

from collections.abc import Iterator, Sequence

from ...sim.core.ground import MAX_CORNERS, MAX_DOORS, MAX_WALLS
from ...sim.core.state import Fight
from ...sim.language.names import fold
from ...sim.language.translation import figure, tr
from ...sim.mechanics.walls import Passage, is_clear
from ..scenario import Scenario
from ..staging.ground import is_in_wall, plan_of, stretches
from ..staging.layout import Point, place_index
from .merging import Draft
from .rosters import FighterDraft
from .schema import ScenarioSpec, SideSpec

Top = Draft[ScenarioSpec]
Sides = Sequence[Draft[SideSpec]]
Fighters = Sequence[FighterDraft]


def ground_mistakes(scenario: Scenario, top: Top, fighters: Fighters) -> Iterator[str]:
    """Those that show before the fight is staged."""
    spec = scenario.spec
    captives = [draft for one, draft in zip(scenario.fighters, fighters, strict=True) if one.spec.captive]
    if "ground" not in scenario.mode.reads:
        text = tr("only a skirmish has walls, doors, bodies and captives. Remove it.")
        yield from (top.says((key,), text) for key in ("wall", "door", "map", "bodies") if top.data.get(key))
        yield from (draft.says(("captive",), text) for draft in captives)
        return
    names = [fold(door.name or "") for door in spec.door]
    for index, door in enumerate(spec.door):
        if not door.points:
            text = tr("a door needs its two ends, as in points = [[0, -0.5], [0, 0.5]], or the name of a map's door.")
            yield top.says(("door", index), text)
        elif door.points[0] == door.points[1]:
            yield top.says(("door", index, "points"), tr("its ends are one point. Move one."))
        if names[index] in names[:index]:
            yield top.says(("door", index, "name"), tr('another door is called "{name}". Rename one.', name=door.name))
    for index, wall in enumerate(spec.wall):
        if all(point == wall.points[0] for point in wall.points):
            yield top.says(("wall", index, "points"), tr("its ends are one point. Move one."))
    for entrant, draft in zip(scenario.fighters, fighters, strict=True):
        if entrant.spec.captive and entrant.spec.arrives > 1:
            yield draft.says(("arrives",), tr("a captive is there from the start. Remove it."))
        if entrant.spec.state and entrant.spec.state.freed and not entrant.spec.captive:
            yield draft.says(("state", "freed"), tr("only a captive can be freed. Remove it."))
        if scenario.backdrop and entrant.spec.at is None:
            template = "on a map it needs a position. Add at = [x, y], in metres from the bottom left corner."
            yield draft.says(("at",), tr(template))


def size_mistakes(scenario: Scenario, top: Top) -> Iterator[str]:
    key = ("map",) if scenario.backdrop else ("wall",)
    counts = sum(1 for _ in stretches(scenario)), len(scenario.doors)
    if counts[0] > MAX_WALLS or counts[1] > MAX_DOORS or len(plan_of(scenario).corners) > MAX_CORNERS:
        template = (
            "a fight holds {walls} straight pieces of wall, {corners} corners and {doors} doors at most. "
            "Keep only the rooms of this fight."
        )
        yield top.says(key, tr(template, walls=figure(MAX_WALLS), corners=figure(MAX_CORNERS), doors=MAX_DOORS))


def standing_mistakes(scenario: Scenario, fight: Fight, sides: Sides, fighters: Fighters) -> Iterator[str]:
    """Fighters in walls, and goals beyond them."""
    for entrant, draft, sheet in zip(scenario.fighters, fighters, fight.sheets, strict=False):
        present = not entrant.spec.state or entrant.spec.state.status in ("standing", "down")
        if present and is_in_wall(fight, (sheet.x, sheet.y)):
            template = "at {position} it starts in a wall or a shut door. Give it a position 0.2 m or more from them."
            yield draft.says(("at",), tr(template, position=f"[{sheet.x + 0:g}, {sheet.y + 0:g}]"))
    for index, (side, draft) in enumerate(zip(scenario.sides, sides, strict=True)):
        regions = {fight.sheets[member].region for member in _free_members(scenario, scenario.teams[index])}
        for key, name in side.goal or ():
            if (
                regions
                and name
                and key in ("hold", "escape", "rescue")
                and _region(scenario, fight, key, name) not in regions
            ):
                template = "nobody of this side can get to {name}. Leave a gap in the walls, or unlock a door."
                yield draft.says(("goal", key), tr(template, name=name))


def _free_members(scenario: Scenario, team: int) -> list[int]:
    return [i for i, one in enumerate(scenario.fighters) if scenario.teams[one.side] == team and not one.spec.captive]


def _region(scenario: Scenario, fight: Fight, goal: str, name: str) -> int:
    if goal == "rescue":
        return fight.sheets[scenario.fighter_index(name)].region
    return fight.setup.places[place_index(scenario, name) or 0].region


def ground_warnings(scenario: Scenario, fight: Fight, top: Top, fighters: Fighters) -> Iterator[str]:
    points: list[Point] = [(sheet.x, sheet.y) for _, sheet in zip(scenario.fighters, fight.sheets, strict=False)]
    if backdrop := scenario.backdrop:
        yield from backdrop.warnings
        for (x, y), draft in zip(points, fighters, strict=True):
            if not (-2 <= x <= backdrop.width + 2 and -2 <= y <= backdrop.height + 2):
                template = "it starts off the map, which runs from [0, 0] to [{width}, {height}]."
                yield draft.says(("at",), tr(template, width=f"{backdrop.width:g}", height=f"{backdrop.height:g}"))
    team = scenario.teams[scenario.players]
    ours = _free_members(scenario, team)
    theirs = [index for other in set(scenario.teams) - {team} for index in _free_members(scenario, other)]
    cut_off = [
        foe
        for foe in theirs
        if all(fight.sheets[foe].region != fight.sheets[one].region for one in ours)
        and not any(is_clear(fight, Passage.SIGHT, *points[one], *points[foe]) for one in ours)
    ]
    if ours and cut_off:
        names = ", ".join(scenario.fighters[index].label for index in cut_off)
        template = (
            "no way leads from the players to {names}, so the fight may end in a draw. "
            "Leave a gap in the walls, unlock a door, or widen field_radius."
        )
        yield top.says(("map",) if scenario.backdrop else ("wall",), tr(template, names=names))
