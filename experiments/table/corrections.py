"""What a game master may do over the head of the rules. A correction is a table of JSON values with a `kind`."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ...agents.registry import agent_of
from ...scenarios import InputError, Scenario
from ...scenarios.errors import Origin, Source
from ...sim.core.dice import mix
from ...sim.core.machine import settle
from ...sim.core.state import NOBODY, Ending, Fight, Fighter, Status
from ...sim.interface.spec import MOST_HP, MOST_ROUNDS
from ...sim.language.translation import figure, tr
from ...sim.mechanics.casualties import put_out, revive, set_active
from ..running.batches import whole
from . import ground, restaging
from .rolls import Act
from .stage import Stage, with_fighters

Correction = Mapping[str, Any]
Prepared = tuple[Stage, bytes, Act]

TURN_ENDERS = ("hit", "skip")


def prepared(stage: Stage, state: bytes, correction: Correction) -> Prepared:
    """The stage and the state on which a correction is made, and what makes it."""
    if correction["kind"] != "set" and stage.load(state).ending != Ending.UNDER_WAY:
        raise InputError(tr("the fight is over. Undo its end first."))
    stage, state, act = _KINDS[correction["kind"]](stage, state, correction)

    def whole_act(fight: Fight) -> None:
        act(fight)
        _recount(fight)
        ground.resurvey(fight)
        if fight.ending == Ending.UNDER_WAY:
            stage.rules.refresh(fight)
            settle(fight)

    return stage, state, whole_act


def _recount(fight: Fight) -> None:
    fighters = list(fight.fighters)[: fight.setup.fighter_count]
    standing = [one.side for one in fighters if one.status == Status.STANDING and not one.captive]
    for side in range(fight.setup.side_count):
        fight.unsettled |= fight.standing[side] != standing.count(side)
        fight.standing[side] = standing.count(side)


def cancels_turn(stage: Stage, correction: Correction, fighter: int) -> bool:
    return correction["kind"] in TURN_ENDERS and correction["fighter"] == stage.scenario.fighters[fighter].id


def _present(stage: Stage, state: bytes, name: str, standing: bool) -> int:
    index = stage.scenario.fighter_index(name)
    fight, label = stage.load(state), stage.scenario.fighters[index].label
    fighter = fight.fighters[index]
    if not fighter.active and (standing or not _is_helpless(fighter)):
        raise InputError(tr("{name} is out of the fight, or has yet to arrive. Name another.", name=label))
    return index


def _is_helpless(fighter: Fighter) -> bool:
    return fighter.status == Status.DOWN or (fighter.status == Status.STANDING and fighter.in_reserve)


def _gone(stage: Stage, fight: Fight, fighter: Fighter) -> None:
    """Nothing waits for a fighter that a correction has put out, and nobody is offered it as a target."""
    stage.rules.end_turn(fight, fighter, True)
    if fight.choices > 0 and fight.asks_target:
        left = [index for index in list(fight.targets)[: fight.choices] if index != fighter.index]
        if left:
            for position, index in enumerate(left):
                fight.targets[position] = index
            fight.choices = len(left)
        else:
            stage.rules.end_turn(fight, fight.fighters[fight.decider], False)
            fight.choices = 0


def _hit(stage: Stage, state: bytes, given: Correction) -> Prepared:
    rules, points = stage.rules, whole("points", given["points"], 0, MOST_HP)
    source = _present(stage, state, given["fighter"], True)
    if given["target"] is None:
        return stage, state, lambda fight: rules.end_turn(fight, fight.fighters[source], False)
    target = _present(stage, state, given["target"], False)
    part = NOBODY
    if given.get("part"):
        if rules.parts is None:
            raise InputError(tr("wounds have no location in this system. Leave it out."))
        if rules.parts.find(given["part"]) is None:
            raise InputError(rules.parts.complaint(given["part"]))
        part = rules.parts.entries[rules.parts.name(given["part"])]
    elif points and rules.parts and rules.needs_part(stage.load(state)):
        parts = ", ".join(map(rules.parts.shown, rules.parts.entries))
        raise InputError(tr("say where the blow lands. Choose from: {names}.", names=parts))

    def act(fight: Fight) -> None:
        attacker, victim = fight.fighters[source], fight.fighters[target]
        standing = [index for index in range(fight.setup.fighter_count) if fight.fighters[index].active]
        rules.end_turn(fight, attacker, False)
        attacker.target = target if victim.team != attacker.team else attacker.target
        asked = fight.options, fight.question, fight.decider, fight.choices, fight.asks_target
        fight.choices = 0
        if points:
            rules.wound(fight, attacker, victim, points, part)
        fight.options, fight.question, fight.decider, fight.choices, fight.asks_target = asked
        for fighter in (fight.fighters[index] for index in standing):
            if not fighter.active:
                _gone(stage, fight, fighter)

    return stage, state, act


def _skip(stage: Stage, state: bytes, given: Correction) -> Prepared:
    index = _present(stage, state, given["fighter"], True)
    return stage, state, lambda fight: stage.rules.end_turn(fight, fight.fighters[index], True)


def _remove(stage: Stage, state: bytes, given: Correction) -> Prepared:
    index = stage.scenario.fighter_index(given["fighter"])
    if stage.load(state).fighters[index].status != Status.STANDING:
        raise InputError(tr("{name} is already out of the fight.", name=stage.scenario.fighters[index].label))

    def act(fight: Fight) -> None:
        put_out(fight, fight.fighters[index], Status.FLED)
        _gone(stage, fight, fight.fighters[index])

    return stage, state, act


def _set(stage: Stage, state: bytes, given: Correction) -> Prepared:
    index, values = stage.scenario.fighter_index(given["fighter"]), dict(given["values"])
    if not values:
        raise InputError(tr("say what to change, as in hp=5."))
    point = ground.point_of(stage, state, index, values.pop("at")) if "at" in values else None
    if "arrives" in values:
        stage = _arriving(stage, state, index, values.pop("arrives"))
    before, after = restaging.restated(stage, state, index, values) if values else (None, None)
    if after is not None and after.setup.has_abilities and not stage.has_abilities:
        stage = Stage(stage.scenario, stage.by_hand, stage)
        stage.has_abilities = True

    def act(fight: Fight) -> None:
        fighter = fight.fighters[index]
        if point:
            fighter.x, fighter.y = point
        if before is None or after is None:
            return
        restaging.carry_change(fight, before, after, stage.rules.totals)
        status, arrived = after.fighters[index].status, fight.sheets[index].arrives <= fight.round_number
        if status != fighter.status:
            if fighter.status != Status.STANDING:
                if not arrived:
                    raise InputError(tr("one who never arrived cannot come back. Undo, or add a fighter."))
                logged = fight.log.count
                revive(fight, fighter)
                fight.log.count = fight.log.count if status == Status.STANDING else logged
            if status != Status.STANDING:
                put_out(fight, fighter, status)
                _gone(stage, fight, fighter)
        if fighter.active != (present := status == Status.STANDING and arrived and not fighter.in_reserve):
            set_active(fight, fighter, present)
            if not present:
                _gone(stage, fight, fighter)

    return stage, state, act


def _door(stage: Stage, state: bytes, given: Correction) -> Prepared:
    number = ground.door_number(stage.scenario, given["door"])

    def act(fight: Fight) -> None:
        fight.opened[number] = bool(given["open"])

    return stage, state, act


def _arriving(stage: Stage, state: bytes, index: int, number: Any) -> Stage:
    fight, fighters = stage.load(state), list(stage.scenario.fighters)
    if fight.sheets[index].arrives <= fight.round_number:
        raise InputError(tr("{name} has already arrived.", name=fighters[index].label))
    arrives = whole("arrives", number, fight.round_number + 1, MOST_ROUNDS)
    fighters[index] = replace(fighters[index], spec=fighters[index].spec.model_copy(update={"arrives": arrives}))
    return Stage(with_fighters(stage.scenario, fighters), stage.by_hand, stage)


def _add(stage: Stage, state: bytes, given: Correction) -> Prepared:
    scenario, count = stage.scenario, len(stage.scenario.fighters)
    side = scenario.side_index(given["side"])
    newcomers = restaging.newcomers(scenario, side, given["fighters"])
    larger = Stage(with_fighters(scenario, (*scenario.fighters, *newcomers)), stage.by_hand, stage)
    before, after = restaging.opening_of(stage), restaging.opening_of(larger)

    def act(fight: Fight) -> None:
        restaging.carry_change(fight, before, after, stage.rules.totals, fighters=False)
        for index in range(count, count + len(newcomers)):
            fight.fighters[index].key = mix(fight.agent_key, fight.sheets[index].id_hash)

    return larger, state + larger.opening[len(state) :], act


def _agent(stage: Stage, state: bytes, given: Correction) -> Prepared:
    scenario, origin = stage.scenario, Origin(Source(tr("Agent")))
    agent, side = agent_of(given["agent"], origin, scenario), scenario.side_index(given["side"])
    cast = {scenario.fighters[index].id: agent for index in scenario.members(side)}
    return Stage(scenario.cast_with(cast, origin), stage.by_hand, stage), state, lambda fight: None


def _by_hand(stage: Stage, state: bytes, given: Correction) -> Prepared:
    side = {stage.scenario.side_index(given["side"])}
    sides = stage.by_hand | side if given["by_hand"] else stage.by_hand - side
    return Stage(stage.scenario, sides, stage), state, lambda fight: None


_KINDS: dict[str, Callable[[Stage, bytes, Correction], Prepared]] = {
    "hit": _hit,
    "skip": _skip,
    "remove": _remove,
    "set": _set,
    "door": _door,
    "add": _add,
    "agent": _agent,
    "by hand": _by_hand,
}


def in_words(stage: Stage, given: Correction) -> str:
    scenario, kind = stage.scenario, given["kind"]
    if kind == "agent":
        agent = given["agent"] if isinstance(given["agent"], str) else given["agent"].get("title")
        return tr("From now on, {agent} plays {side}.", agent=agent, side=scenario.shown(given["side"]))
    if kind == "by hand":
        template = "From now on, you play {side}." if given["by_hand"] else "From now on, rixe plays {side}."
        return tr(template, side=scenario.shown(given["side"]))
    if kind == "door":
        door = scenario.doors[ground.door_number(scenario, given["door"])]
        template = "The game master opens {door}." if given["open"] else "The game master closes {door}."
        return tr(template, door=ground.door_name(scenario, door))
    if kind == "add":
        names = ", ".join(_label(scenario, table["id"]) for table in given["fighters"])
        return tr("Arriving in round {number}: {names}.", names=names, number=given["fighters"][0]["arrives"])
    name = _label(scenario, given["fighter"])
    if kind == "set":
        values = ", ".join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in given["values"].items())
        return tr("Correction for {name}: {values}.", name=name, values=values)
    if kind == "hit" and given["target"] is None:
        return tr("{name} misses.", name=name)
    if kind == "hit":
        target, points = _label(scenario, given["target"]), figure(given["points"])
        if not given["points"]:
            return tr("{name} does no harm to {target}.", name=name, target=target)
        return tr("{name} hits {target} for {points}.", name=name, target=target, points=points)
    return tr("{name} loses the turn." if kind == "skip" else "{name} is taken out of the fight.", name=name)


def _label(scenario: Scenario, fighter: str) -> str:
    return scenario.fighters[scenario.fighter_index(fighter)].label
