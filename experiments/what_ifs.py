"""The changes that `stress` tries."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..agents.roles import agents_of
from ..agents.tactics.rules import Tactics
from ..agents.tactics.words import orders_of
from ..scenarios import Scenario
from ..scenarios.paths import path_of
from ..sim.language import figure, tr
from .knobs import abilities, army_sizes, groups

STRONGER = "search:quick"
_STYLES = ("random", "basic", "veteran", "berserker", "cautious", STRONGER)


@dataclass(frozen=True)
class WhatIf:
    kind: str  # play, start, fighter, stat, ruling or manoeuvre
    text: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    agents: Mapping[str, Any] = field(default_factory=dict)
    subject: str = ""  # the ruling, the lone fighter or the unbalanced manoeuvre that it is about

    def applied_to(self, scenario: Scenario) -> Scenario:
        return (scenario.changed(self.changes) if self.changes else scenario).with_agents(self.agents)


def what_ifs(scenario: Scenario) -> Iterator[WhatIf]:
    for source in (_play, _start, _fighters, _stats, _rulings, _manoeuvres):
        yield from source(scenario)


def _play(scenario: Scenario) -> Iterator[WhatIf]:
    agents = agents_of(scenario)
    for index, side in enumerate(scenario.sides):
        for style in _STYLES:
            if any(agents[member].name != style for member in scenario.members(index)):
                yield WhatIf(
                    "play", tr("{side} played by {agent}", side=side.name, agent=style), agents={side.name: style}
                )


def _start(scenario: Scenario) -> Iterator[WhatIf]:
    if scenario.spec.now is None:
        for side in scenario.sides:
            for value, template in ((True, "{side} taken by surprise"), (False, "{side} not surprised")):
                if side.surprised != value:
                    yield WhatIf(
                        "start", tr(template, side=side.name), {path_of("sides", side.name, "surprised"): value}
                    )
    if scenario.mode.whole_armies:
        return
    if any(fighter.spec.at is None for fighter in scenario.fighters):
        distance = scenario.spec.distance
        for metres in sorted(({1.0, distance / 2, distance * 2} if distance > 2 else {10.0, 30.0}) - {distance}):
            yield WhatIf("start", tr("starting {metres} m apart", metres=figure(metres, "g")), {"distance": metres})
    for share in (0.75, 0.5):
        party = [group for group in groups(scenario) if group.side == scenario.players]
        wounds = {
            group.path("hp"): max(1, min(group.spec.hp or 10**9, int(group.spec.full_hp * share))) for group in party
        }
        text = tr(
            "{side} at {share}% of their hit points",
            side=scenario.sides[scenario.players].name,
            share=f"{100 * share:g}",
        )
        yield WhatIf("start", text, wounds)


def _fighters(scenario: Scenario) -> Iterator[WhatIf]:
    for _, knob in army_sizes(scenario):
        for size in (knob.value - knob.notch, knob.value + knob.notch):
            yield WhatIf("fighter", f"{knob.name} {figure(knob.value)} → {figure(size)}", {knob.path: size})
    for group in () if scenario.mode.whole_armies else groups(scenario):
        count, path = len(group.members), group.path("count")
        if len(scenario.members(group.side)) > 1:
            text = tr("one {name} fewer" if count > 1 else "without {name}", name=group.name)
            yield WhatIf("fighter", text, {path: count - 1}, subject=group.name)
        if scenario.teams[group.side] != scenario.teams[scenario.players]:
            yield WhatIf("fighter", tr("one more {name}", name=group.name), {path: count + 1})


def _stats(scenario: Scenario) -> Iterator[WhatIf]:
    for knob in (knob for group in groups(scenario) for knob in abilities(scenario, group)):
        for value in (knob.value - knob.notch, knob.value + knob.notch):
            yield WhatIf("stat", f"{knob.name} {knob.value} → {value}", {knob.path: value})


def _rulings(scenario: Scenario) -> Iterator[WhatIf]:
    for key, ruling in scenario.mode.rulings.items():
        for value in (ruling.default, *ruling.others):
            if value != scenario.rules[key]:
                yield WhatIf("ruling", f"rules.{key} = {json.dumps(value)}", {f"rules.{key}": value}, subject=key)


def _manoeuvres(scenario: Scenario) -> Iterator[WhatIf]:
    agents, orders = agents_of(scenario), orders_of(scenario.mode)
    for index, side in enumerate(scenario.sides):
        for name in (name for name in scenario.mode.manoeuvres if name not in side.forbid):
            subject = name if name in scenario.mode.craft.unbalanced else ""
            text = tr("{side} may not use {manoeuvre}", side=side.name, manoeuvre=name)
            yield WhatIf(
                "manoeuvre", text, {path_of("sides", side.name, "forbid"): [*side.forbid, name]}, subject=subject
            )
            if subject and scenario.members(index):
                usual = agents[scenario.members(index)[0]]
                rules = usual.document()["rule"] if isinstance(usual, Tactics) else [{"use": "veteran"}]
                text = tr("{side} use {manoeuvre} whenever they can", side=side.name, manoeuvre=name)
                always = {"title": f"always {name}", "rule": [{"then": orders.name(name)}, *rules]}
                yield WhatIf("manoeuvre", text, agents={side.name: always}, subject=subject)
