"""Checks that span several tables, and warnings about keys that will change nothing."""

import math
from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from ...sim.interface.spec import explain
from ...sim.language.names import fold, suggestion
from ...sim.language.translation import tr
from ..errors import InputError, KeyPath, Mistakes
from ..scenario import Scenario
from ..staging.layout import field_of, place_index, positions
from ..staging.saved_state import now_mistakes, state_mistakes
from ..staging.stage import stage
from .abilities import ability_mistakes, ability_warnings
from .armies import army_mistakes, army_warnings
from .contests import contest_mistakes, contest_warnings
from .ground_checks import ground_mistakes, ground_warnings, size_mistakes, standing_mistakes
from .merging import Draft
from .minds import mind_warnings
from .rosters import FighterDraft
from .schema import ScenarioSpec, SideSpec
from .sheets import sheet_warnings

Top = Draft[ScenarioSpec]
Sides = Sequence[Draft[SideSpec]]
Fighters = Sequence[FighterDraft]


# Without one of these keys, the checks below would complain of what is not wrong.
RELIED_ON = {
    *("side", "place", "wall", "door", "map", "max_rounds", "team", "players", "flees", "roster", "army"),
    *("fighter", "name", "id", "like", "count", "captive"),
}


def validate(scenario: Scenario, top: Top, sides: Sides, fighters: Fighters, mistakes: Mistakes) -> None:
    sound = not mistakes
    places = [place.name for place in scenario.spec.place]
    for index in _repeats(places):
        mistakes.add(
            top.says(("place", index, "name"), tr('another place is called "{name}". Rename one.', name=places[index]))
        )
    for index in _repeats([side.name for side in scenario.sides]):
        mistakes.add(sides[index].says(("name",), tr("another side has this name. Rename one.")))
    for index in [index for index, side in enumerate(scenario.sides) if side.players][1:]:
        template = "only one side can be the players. Keep it on one, and give allies the same team."
        mistakes.add(sides[index].says(("players",), tr(template)))
    if len(set(scenario.teams)) == 1 and not _repeats([side.name for side in scenario.sides]):
        mistakes.add(sides[-1].says(("team",), tr("every side is on one team, so nobody fights. Change a team.")))
    for index, (side, draft) in enumerate(zip(scenario.sides, sides, strict=True)):
        if not scenario.members(index) and not (side.fighter or side.roster):
            mistakes.add(draft.says((), tr("it has no fighter. Add a [[side.fighter]] table, or a roster.")))
        if side.surprised == "roll" and "surprise_roll" not in scenario.mode.reads:
            template = "{system} has no test for surprise. Write true or false."
            mistakes.add(draft.says(("surprised",), tr(template, system=scenario.system)))
        for key, message in _goal_mistakes(scenario, index):
            mistakes.add(draft.says(("goal", key), message))
    for message in (
        *army_mistakes(scenario, sides),
        *(ground_mistakes(scenario, top, fighters) if "at" not in mistakes.lost else ()),
        *(contest_mistakes(scenario, top, sides, fighters) if sound else ()),
    ):
        mistakes.add(message)
    if not scenario.fighters:
        mistakes.add(top.says(("side",), tr("nobody is left to fight. Raise a count.")))
    for fighter, draft in zip(scenario.fighters, fighters, strict=True):
        if isinstance(at := fighter.spec.at, str) and place_index(scenario, at) is None:
            mistakes.add(draft.says(("at",), _no_place(at, places)))
        for path, message in state_mistakes(scenario, fighter):
            mistakes.add(draft.says(path, message))
    for path, message in (*now_mistakes(scenario), *_hazard_mistakes(scenario)):
        mistakes.add(top.says(path, message))
    for message in ability_mistakes(scenario, top, sides):
        mistakes.add(message)
    mistakes.raise_any()

    x, y, radius = field_of(scenario)
    present = [not f.spec.state or f.spec.state.status == "standing" for f in scenario.fighters]
    furthest = max(math.dist((x, y), point) * here for point, here in zip(positions(scenario), present, strict=True))
    if furthest > radius:
        template = "a fighter would start outside the field. Write {metres} or more."
        raise top.error(("field_radius",), tr(template, metres=math.ceil(furthest)))


def check_staged(scenario: Scenario, top: Top, sides: Sides, fighters: Fighters) -> list[str]:
    """A state is checked against its sheet as it is written, and positions against the walls. Return the warnings."""
    if scenario.has_walls and (found := list(size_mistakes(scenario, top))):
        raise InputError(*found)
    if not (scenario.has_walls or scenario.backdrop or any(entrant.spec.state for entrant in scenario.fighters)):
        return []
    fight = stage(scenario)
    if scenario.has_walls and (found := list(standing_mistakes(scenario, fight, sides, fighters))):
        raise InputError(*found)
    return list(ground_warnings(scenario, fight, top, fighters))


def _hazard_mistakes(scenario: Scenario) -> Iterator[tuple[KeyPath, str]]:
    for index, place in enumerate(scenario.spec.place):
        if place.hazard is None:
            continue
        if scenario.mode.hazard is None:
            template = "these {system} rules have no hazards. Remove it."
            yield ("place", index, "hazard"), tr(template, system=scenario.system)
            continue
        try:
            scenario.mode.hazard.model_validate(place.hazard)
        except ValidationError as error:
            yield from ((("place", index, "hazard", *found["loc"]), explain(found)) for found in error.errors())


def _repeats(names: Sequence[str]) -> list[int]:
    folded = [fold(name) for name in names]
    return [index for index, name in enumerate(folded) if name in folded[:index]]


def _no_place(name: str, places: Sequence[str]) -> str:
    hint = suggestion(name, places) if places else tr("Add a [[place]] table of that name.")
    return tr('there is no place "{name}". {hint}', name=name, hint=hint)


def _goal_mistakes(scenario: Scenario, side: int) -> Iterator[tuple[str, str]]:
    goal = scenario.sides[side].goal
    for key, name in goal or ():
        if key in ("hold", "escape") and name and place_index(scenario, name) is None:
            yield key, _no_place(name, [place.name for place in scenario.spec.place])
        if key in ("defeat", "protect", "rescue") and name:
            try:
                fighter = scenario.fighters[scenario.fighter_index(name)]
            except InputError as error:
                yield key, str(error)
                continue
            if (scenario.teams[fighter.side] == scenario.teams[side]) == (key == "defeat"):
                if key == "defeat":
                    yield key, tr("{name} is an ally. Name an enemy.", name=fighter.name)
                else:
                    yield key, tr("{name} is an enemy. Name an ally.", name=fighter.name)
            elif key == "rescue" and not fighter.spec.captive:
                yield key, tr("{name} is not a captive. Give it captive = true.", name=fighter.name)
            elif key == "protect" and goal and goal.escape and fighter.side != side:
                yield key, tr("only this side can leave by its way out. Move {name} to it.", name=fighter.name)


def warnings(scenario: Scenario, top: Top, sides: Sides, fighters: Fighters) -> Iterator[str]:
    spec, mode = scenario.spec, scenario.mode
    yield from army_warnings(scenario, top, sides)
    yield from contest_warnings(scenario, top)
    yield from ability_warnings(scenario, top, sides)
    yield from mind_warnings(scenario, sides, fighters)
    unread = tr("these {system} rules take no account of it.", system=scenario.system)
    for key, given in (("light", spec.light != "clear"), ("confined", spec.confined)):
        if given and key not in mode.reads:
            yield top.says((key,), unread)
    for index, place in enumerate(spec.place):
        if place.cover and "cover" not in mode.reads:
            yield top.says(("place", index, "cover"), unread)
    specs = [fighter.spec for fighter in scenario.fighters]
    players = [specs[index] for index in scenario.members(scenario.players)]
    for message in mode.side_warnings(scenario.rules, any(side.players for side in scenario.sides), players):
        yield sides[scenario.players].says((), message)
    goals = {key for side in scenario.sides for key, value in side.goal or () if value is not None}
    for key, message in (*mode.idle_rulings(scenario.rules, goals), *mode.idle_with(specs)):
        if scenario.rules[key] != mode.rulings[key].default:
            yield top.says(("rules", key), message)
    if "distance" in spec.model_fields_set and spec.distance and all(f.spec.at is not None for f in scenario.fighters):
        yield top.says(("distance",), tr("every fighter has its own position, so it is not used."))
    for side, draft in zip(scenario.sides, sides, strict=True):
        if side.goal and (side.goal.survive or side.goal.rounds or 0) > spec.max_rounds:
            yield draft.says(
                ("goal",), tr("it cannot be met before max_rounds ({last}) ends the fight.", last=spec.max_rounds)
            )
    for fighter, draft in zip(scenario.fighters, fighters, strict=True):
        if fighter.spec.arrives > spec.max_rounds:
            yield draft.says(("arrives",), tr("max_rounds ({last}) ends the fight before then.", last=spec.max_rounds))
        for key, message in mode.warnings(fighter.spec, scenario.rules):
            yield draft.says((key,), message)
        for key, message in sheet_warnings(fighter.spec):
            yield draft.says((key,), message)
