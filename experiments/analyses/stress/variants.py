"""The changes that `stress` tries."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ....agents.registry import agents_of
from ....agents.tactics.rules import Rule, Tactics
from ....agents.tactics.words import orders_of
from ....scenarios import Scenario
from ....scenarios.model.naming import manoeuvre_name
from ....scenarios.model.overrides import path_of
from ....sim.language.translation import figure, tr
from ..parameters import Group, abilities, army_sizes, groups
from .without_abilities import without_each_ability

STRONGER = "search:quick"
_STYLES = ("basic", "veteran", "berserker", "cautious", STRONGER)
_MOST_DOORS = 8


@dataclass(frozen=True)
class Variant:
    kind: str  # play, start, fighter, stat, ability, ruling or manoeuvre
    text: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    agents: Mapping[str, Any] = field(default_factory=dict)
    subject: str = ""  # the ruling, lone fighter, unbalanced manoeuvre or side that a finding would name
    expected: int = 0  # 1 or -1: which way the players' wins go if the subject is an asset to its side
    absence: bool = False
    cast: Mapping[str, Tactics] = field(default_factory=dict)  # by fighter id
    step: int = 0  # what a stat or a skill gains

    def applied_to(self, scenario: Scenario) -> Scenario:
        changed = (scenario.changed(self.changes) if self.changes else scenario).with_agents(self.agents)
        return changed.cast_with(self.cast, scenario.fighters[0].agent_origin)


def _sign(scenario: Scenario, side: int) -> int:
    return 1 if scenario.teams[side] == scenario.teams[scenario.players] else -1


def variants_of(scenario: Scenario) -> Iterator[Variant]:
    for source in (_play, _start, _ground, _fighters, _stats, _rulings, _manoeuvres):
        yield from source(scenario)
    yield from (Variant("ability", text, changes) for text, changes in without_each_ability(scenario))


def _play(scenario: Scenario) -> Iterator[Variant]:
    agents = agents_of(scenario)
    for index, side in enumerate(scenario.sides):
        names = {agents[member].name for member in scenario.members(index)}
        for style in (("random",) if names == {"basic"} else ()) + _STYLES:  # random play is only a step below basic
            if names - {style}:
                text = tr("{side} played by {agent}", side=scenario.shown(side.name), agent=style)
                yield Variant("play", text, agents={side.name: style}, subject=side.name * (style != "random"))


def _start(scenario: Scenario) -> Iterator[Variant]:
    if scenario.spec.now is None:
        for side in scenario.sides:
            path = path_of("sides", side.name, "surprised")
            if side.surprised is not True:
                yield Variant("start", tr("{side} taken by surprise", side=scenario.shown(side.name)), {path: True})
            if side.surprised is not False:
                yield Variant("start", tr("{side} not surprised", side=scenario.shown(side.name)), {path: False})
    if scenario.mode.whole_armies:
        return
    contest = scenario.mode.contest
    if (not contest or contest.chase) and any(fighter.spec.at is None for fighter in scenario.fighters):
        distance = scenario.spec.distance
        for metres in sorted(({1.0, distance / 2, distance * 2} if distance > 2 else {10.0, 30.0}) - {distance}):
            yield Variant("start", tr("starting {metres} m apart", metres=figure(metres, "g")), {"distance": metres})
    for share in () if contest else (0.75, 0.5):
        party = [group for group in groups(scenario) if group.side == scenario.players]
        wounds = {path: hp for group in party for path, hp in _wounded(group, share)}
        text = tr(
            "{side} at {share}% of their hit points",
            side=scenario.shown(scenario.sides[scenario.players].name),
            share=f"{100 * share:g}",
        )
        yield Variant("start", text, wounds)


def _ground(scenario: Scenario) -> Iterator[Variant]:
    spec = scenario.spec
    doors = [door.model_dump(exclude_none=True) for door in spec.door]
    for index, door in enumerate(spec.door[:_MOST_DOORS]):
        name = scenario.shown(door.name or "", "door")
        texts = {
            "open": tr("with a door open ({name})", name=name),
            "closed": tr("with a door shut ({name})", name=name),
            "locked": tr("with a door locked ({name})", name=name),
        }
        for state in (state for state in texts if state != door.state):
            changed = [*doors[:index], doors[index] | {"state": state}, *doors[index + 1 :]]
            yield Variant("start", texts[state], {"door": changed})
    if scenario.bodies:
        yield Variant("start", tr("if fighters could pass through enemies"), {"bodies": False})
    if spec.wall and not spec.map:
        yield Variant("start", tr("without the walls"), {"wall": [], "door": [], "bodies": scenario.bodies})
    for index, side in enumerate(scenario.sides if scenario.doors else ()):
        if cast := _always(scenario, scenario.members(index), "hold the door"):
            yield Variant("play", tr("{side} hold the doors", side=scenario.shown(side.name)), cast=cast)


def _always(scenario: Scenario, members: Sequence[int], order: str) -> dict[str, Tactics]:
    """Each keeps its own tactics under a new first rule, or the change of agent would be measured too."""
    agents, orders = agents_of(scenario), orders_of(scenario.mode)
    always = Rule((), ((orders.name(order), orders[order]),))
    scripted = {scenario.fighters[m].id: agent for m in members if isinstance(agent := agents[m], Tactics)}
    return {key: replace(agent, rules=(always, *agent.rules)) for key, agent in scripted.items()}


def _wounded(group: Group, share: float) -> Iterator[tuple[str, int]]:
    """Whoever is hurt more than that already stays as it is."""
    state, hp = group.spec.state, max(1, int(group.spec.full_hp * share))
    keys, now = (("state", "hp"), state.hp) if state and state.hp is not None else (("hp",), group.spec.hp)
    if now is None or hp < now:
        yield group.path(*keys), hp


def _fighters(scenario: Scenario) -> Iterator[Variant]:
    for _, parameter in army_sizes(scenario):
        for size in (parameter.value - parameter.step_size, parameter.value + parameter.step_size):
            yield Variant(
                "fighter", f"{parameter.name} {figure(parameter.value)} → {figure(size)}", {parameter.path: size}
            )
    for group in () if scenario.mode.whole_armies else groups(scenario):
        count, path = len(group.members), group.path("count")
        if len(scenario.members(group.side)) > 1:
            text = tr("one {name} fewer", name=group.name) if count > 1 else tr("without {name}", name=group.name)
            sign, subject = _sign(scenario, group.side), group.name * (count == 1)
            yield Variant("fighter", text, {path: count - 1}, subject=subject, expected=-sign, absence=True)
        if scenario.teams[group.side] != scenario.teams[scenario.players]:
            yield Variant("fighter", tr("one more {name}", name=group.name), {path: count + 1})


def _stats(scenario: Scenario) -> Iterator[Variant]:
    for parameter in (parameter for group in groups(scenario) for parameter in abilities(scenario, group)):
        for step in (-parameter.step_size, parameter.step_size):
            value = parameter.value + step
            yield Variant("stat", f"{parameter.name} {parameter.value} → {value}", {parameter.path: value}, step=step)


def _rulings(scenario: Scenario) -> Iterator[Variant]:
    for key, ruling in scenario.mode.rulings.items():
        for value in (ruling.default, *ruling.others):
            if value != scenario.rules[key]:
                yield Variant("ruling", f"rules.{key} = {json.dumps(value)}", {f"rules.{key}": value}, subject=key)


def _manoeuvres(scenario: Scenario) -> Iterator[Variant]:
    for index, side in enumerate(scenario.sides):
        sign, members = _sign(scenario, index), scenario.members(index)
        for name in scenario.mode.manoeuvres:
            if not (able := [member for member in members if name not in scenario.fighters[member].forbid]):
                continue
            subject = name if name in scenario.mode.vocabulary.unbalanced else ""
            text = tr("{side} may not use {manoeuvre}", side=scenario.shown(side.name), manoeuvre=manoeuvre_name(name))
            forbidden = {path_of("sides", side.name, "forbid"): [*side.forbid, name]}
            yield Variant("manoeuvre", text, forbidden, subject=subject, expected=-sign)
            if subject and (cast := _always(scenario, able, name)):
                text = tr(
                    "{side} use {manoeuvre} whenever they can",
                    side=scenario.shown(side.name),
                    manoeuvre=manoeuvre_name(name),
                )
                yield Variant("manoeuvre", text, subject=subject, expected=sign, cast=cast)
