"""`check`: how a scenario was understood. In its texts, a * marks a value that was assumed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from ...agents.registry import agent_warnings, agents_of
from ...scenarios import Scenario, load
from ...scenarios.errors import located
from ...scenarios.model.ability_text import ability_lines
from ...scenarios.model.naming import agent_name, manoeuvre_name, mode_name, ruling_name
from ...scenarios.model.sheets import left_out, set_aside
from ...scenarios.staging.stage import stage
from ...sim.core.state import Fight
from ...sim.interface.gear import GearSpec, figures_text
from ...sim.interface.spec import Spec, written
from ...sim.language.translation import tr
from ..running.progress import per_call
from ..running.results import ScenarioLike

# Keys that are left out of a table's line of values: those of the scenario, and those of a fighter.
_OWN_SECTIONS = {"format", "system", "title", "description", "rules", "place", "side", "field_radius", "now"}
_OWN_SECTIONS |= {"wall", "door", "map", "bodies"}
_OWN_LINES = {"name", "id", "like", "description", "count", "agent", "at", "forbid", "hp", "max_hp"}
_OWN_LINES |= {"set_aside", "left_out"}


@dataclass(frozen=True)
class CheckedGroup:
    """Fighters in a row that have the same sheet and agent."""

    fighters: dict[str, str]  # by id: its name and where it starts
    sheet: list[str]


@dataclass(frozen=True)
class CheckedSide:
    name: str
    title: str
    settings: str
    groups: list[CheckedGroup]


@dataclass(frozen=True)
class Check:
    scenario: Scenario = field(repr=False)
    agents: dict[str, str]  # by fighter id
    warnings: tuple[str, ...]
    agent_warnings: tuple[str, ...]  # about its tactics files
    settings: list[str] = field(repr=False)
    sides: list[CheckedSide] = field(repr=False)

    def as_dict(self) -> dict[str, Any]:
        return {"scenario": self.scenario.document(), "agents": self.agents, "warnings": list(self.warnings)}


@per_call
def check(scenario: ScenarioLike, *, lang: str | None = None) -> Check:
    """Read a scenario and its agents, and play nothing. Raises `InputError`."""
    scenario = load(scenario)
    fight = stage(scenario)
    agents = {fighter.id: agent.name for fighter, agent in zip(scenario.fighters, agents_of(scenario), strict=True)}
    sides = [_side(scenario, fight, index, agents) for index in range(len(scenario.sides))]
    settings = list(_settings(scenario, fight))
    return Check(scenario, agents, scenario.warnings, tuple(agent_warnings(scenario)), settings, sides)


def _settings(scenario: Scenario, fight: Fight) -> Iterator[str]:
    spec = scenario.spec
    unused = {"distance"} if all(fighter.spec.at is not None for fighter in scenario.fighters) else set()
    mode = f"mode {mode_name(spec.mode)}{'*' * ('mode' not in spec.model_fields_set)}"
    yield f"{mode}, {_values(spec, _OWN_SECTIONS | unused | {'mode'})}"
    if _has_field(scenario):
        radius = f"{fight.setup.radius:.0f}{'*' * (spec.field_radius is None)}"
        yield tr("The field is a circle of {metres} m in radius.", metres=radius)
    for place in spec.place:
        name = _both(scenario.shown(place.name, "place"), place.name)
        yield tr("place {name}: {values}", name=name, values=_values(place, {"name"}))
    yield from _ground(scenario, fight)
    if spec.now:
        yield located(spec.keys().shown("now"), _values(spec.now, set()))
    for key, value in scenario.rules.items():
        if value != scenario.mode.rulings[key].default:
            yield f"{spec.keys().shown('rules')}.{ruling_name(key)} = {written(value)}"
    yield tr("Other rulings keep their defaults*: see `rixe rules {system}`.", system=scenario.system)


def _ground(scenario: Scenario, fight: Fight) -> Iterator[str]:
    spec = scenario.spec
    if spec.map and scenario.backdrop:
        template = "The map runs from [0, 0], at its bottom left, to [{width}, {height}]: {values}."
        width, height = f"{scenario.backdrop.width:g}", f"{scenario.backdrop.height:g}"
        yield tr(template, width=width, height=height, values=_values(spec.map, set()))
    if spec.wall:
        pieces, low = sum(len(wall.points) - 1 for wall in spec.wall), [w for w in spec.wall if w.blocks != "all"]
        template = "Straight pieces of wall: {count}, of which {low} stop only movement."
        yield tr(template, count=pieces, low=sum(len(wall.points) - 1 for wall in low))
    for door in spec.door:
        start, end = (f"[{x:g}, {y:g}]" for x, y in door.points or ())
        name, state = _both(scenario.shown(door.name or "", "door"), door.name or ""), _values(door, {"name", "points"})
        yield tr("door {name}: from {start} to {end}, {values}", name=name, start=start, end=end, values=state)
    if scenario.bodies:
        yield tr("Nobody passes through a standing enemy") + "*" * (spec.bodies is None) + "."


def _side(scenario: Scenario, fight: Fight, index: int, agents: Mapping[str, str]) -> CheckedSide:
    side, groups = scenario.sides[index], []
    players = f" ({tr('the players')}{'' if side.players else '*'})" if index == scenario.players else ""
    facts = [_values(side, {"name", "players", "agent", "roster", "fighter", *["army"] * scenario.mode.whole_armies})]
    facts += [tr("wins as the last standing") + "*"] * (side.goal is None and not scenario.mode.contest)
    for _, (first, *others) in groupby(scenario.members(index), lambda member: _likeness(scenario, member)):
        names = {scenario.fighters[member].id: _introduced(scenario, fight, member) for member in (first, *others)}
        groups.append(CheckedGroup(names, list(_sheet(scenario, fight, first, agents[scenario.fighters[first].id]))))
    title = _both(scenario.shown(side.name), side.name) + players
    return CheckedSide(side.name, title, ", ".join(filter(None, facts)), groups)


def _both(shown: str, written: str) -> str:
    return shown if shown == written else f"{shown} [{written}]"


def _has_field(scenario: Scenario) -> bool:
    return not (scenario.mode.contest or scenario.mode.whole_armies)


def _likeness(scenario: Scenario, index: int) -> object:
    fighter = scenario.fighters[index]
    return fighter.spec, fighter.forbid, fighter.agent


def _values(spec: Spec, left_out: set[str]) -> str:
    """Each key with its value. Switches that are off, and keys with nothing in them, are shown only when given."""
    parts = []
    for key, value in spec.model_dump(exclude=left_out | {"abilities"}, exclude_none=True).items():
        given = key in spec.model_fields_set
        if isinstance(inner := getattr(spec, key), Spec) and given:
            parts.append(f"{spec.keys().shown(key)} ({_values(inner, set())})")
        elif value is False or value == [] or value == {}:
            parts += [f"{spec.keys().shown(key)} {str(value).lower()}"] * given
        else:
            parts.append(figures_text({key: value}, type(spec)) + "*" * (not given))
    return ", ".join(parts)


def _introduced(scenario: Scenario, fight: Fight, index: int) -> str:
    fighter, at = scenario.fighters[index], fight.sheets[index]
    position = f"[{round(at.x, 1) + 0:g}, {round(at.y, 1) + 0:g}]{'*' * (fighter.spec.at is None)}"
    where = tr(", at {position}", position=position) if _has_field(scenario) else ""
    return f"{fighter.label.removesuffix(f' ({fighter.id})')} (id {fighter.id}{where})"


def _sheet(scenario: Scenario, fight: Fight, index: int, agent: str) -> Iterator[str]:
    first, sheet = scenario.fighters[index], fight.sheets[index]
    spec, shown = first.shown, first.spec.keys().shown
    fighter, assumed = fight.fighters[index], spec.hp is None and (spec.state is None or spec.state.hp is None)
    points = f"{shown('hp')} {fighter.hp}{'*' * assumed}, {shown('max_hp')} {sheet.max_hp}{'*' * (spec.max_hp is None)}"
    yield f"agent {agent_name(agent)}{'*' * (first.agent is None)}, {points}"
    groups = {key: value for key, value in spec if isinstance(value, Spec) and not isinstance(value, GearSpec)}
    gear = {
        key for key, value in spec if isinstance(value[0] if isinstance(value, list) and value else value, GearSpec)
    }
    yield _values(spec, _OWN_LINES | gear | set(groups))
    for key, group in groups.items():
        yield located(shown(key), _values(group, set()))
    if spec.state and spec.state.acted is None and fighter.acted:
        yield f"{tr('has acted this round, going by its initiative')}*"
    if first.forbid:
        yield located(shown("forbid"), ", ".join(map(manoeuvre_name, first.forbid)))
    for label, text in scenario.mode.describe(fight, sheet, first.shown):
        yield located(tr(label, "label"), text)
    yield from ability_lines(scenario, index)
    if idle := set_aside(spec):
        yield tr("set aside, with no part in a fight: {things}", things=", ".join(idle))
    if unplayed := left_out(spec):
        yield tr("left out, since rixe does not play it: {things}", things=", ".join(unplayed))
