"""A fight under way: from `[now]` and `state` into the record, and from the record back into a scenario."""

from collections.abc import Iterator
from typing import Any

from ...sim.core.state import NOBODY, Fight, Status
from ...sim.interface.spec import StateError
from ...sim.language.translation import tr
from ...sim.mechanics.casualties import put_out, set_active
from ..errors import InputError, KeyPath, Mistakes
from ..model.schema import NowSpec
from ..scenario import Entrant, Scenario
from .abilities import read_ability_state, write_ability_state


def resume(scenario: Scenario, fight: Fight) -> None:
    """Bring a record from its start to the moment that the scenario describes."""
    now = scenario.spec.now or NowSpec()
    fight.setup.first_round, fight.round_number = now.round, now.round - 1
    if now.turn:
        fight.first_to_act = scenario.fighter_index(now.turn)
    for name, rounds in now.held.items():
        fight.held[scenario.side_index(name)] = rounds
    fight.quiet_rounds = now.quiet or 0
    for entrant, fighter in zip(scenario.fighters, fight.fighters, strict=False):
        if fighter.captive and entrant.spec.state and entrant.spec.state.freed:
            fighter.captive = fighter.in_reserve = False
            fight.standing[fighter.side] += 1
        set_active(fight, fighter, entrant.spec.arrives < now.round and not fighter.in_reserve)
        if state := entrant.spec.state:
            fighter.hp = fighter.hp if state.hp is None else state.hp
            fighter.target = scenario.fighter_index(state.target) if state.target else NOBODY
            fighter.acted, fighter.routed = has_acted(scenario, entrant), state.routed
            fighter.escaped, fighter.dying = state.status == "escaped", state.dying
            if state.status != "standing":
                put_out(fight, fighter, Status.FLED if fighter.escaped else Status[state.status.upper()])
    mistakes = Mistakes()
    for entrant, fighter in zip(scenario.fighters, fight.fighters, strict=False):
        if entrant.spec.state:
            try:
                write_ability_state(fight, fighter, scenario)
                scenario.mode.write_state(fight, fighter, entrant.spec, scenario.fighter_index)
            except StateError as error:
                mistakes.add(entrant.says(("state", error.key), str(error)))
    mistakes.raise_any()


def has_acted(scenario: Scenario, entrant: Entrant) -> bool:
    """As its state says, or else if its initiative is given, and is above that of the fighter whose turn it is."""
    state, now = entrant.spec.state, scenario.spec.now
    if state is None or state.acted is not None or now is None or now.turn is None:
        return bool(state and state.acted)
    next_up = scenario.fighters[scenario.fighter_index(now.turn)].spec.state
    own, theirs = getattr(state, "initiative", None), getattr(next_up, "initiative", None)
    return own is not None and theirs is not None and own > theirs


def now_mistakes(scenario: Scenario) -> Iterator[tuple[KeyPath, str]]:
    now = scenario.spec.now or NowSpec()
    if now.round > scenario.spec.max_rounds:
        template = "the fight ends after round {last}. Raise max_rounds."
        yield ("now", "round"), tr(template, last=scenario.spec.max_rounds)
    try:
        spec = scenario.fighters[scenario.fighter_index(now.turn)].spec if now.turn else None
        if spec and (
            spec.arrives > now.round or (spec.state and (spec.state.acted or spec.state.status != "standing"))
        ):
            yield ("now", "turn"), tr("{name} is out, has acted, or has yet to arrive. Name another.", name=now.turn)
    except InputError as error:
        yield ("now", "turn"), str(error)
    for name in now.held:
        try:
            goal = scenario.sides[scenario.side_index(name)].goal
            if not (goal and goal.hold):
                yield ("now", "held", name), tr("this side has no place to hold. Remove it.")
        except InputError as error:
            yield ("now", "held", name), str(error)


def state_mistakes(scenario: Scenario, entrant: Entrant) -> Iterator[tuple[KeyPath, str]]:
    state = entrant.spec.state
    if state is None:
        return
    for key, name in state.others():
        try:
            other = scenario.fighters[scenario.fighter_index(name)]
            if key == "target" and scenario.teams[other.side] == scenario.teams[entrant.side]:
                yield ("state", key), tr("{name} is an ally. Name an enemy.", name=other.name)
        except InputError as error:
            yield ("state", key), str(error)
    if state.status == "standing" and state.hp is not None and state.hp <= 0 and not state.stands_without_hp:
        yield ("state", "hp"), tr('nobody stands with no hit points. Add status = "down" or "dead".')


def snapshot(scenario: Scenario, fight: Fight) -> dict[str, Any]:
    """The scenario that starts with the round to come. The fight must be between two rounds."""
    if not fight.between_rounds:
        raise ValueError("a fight is saved between two rounds")
    document, setup = scenario.document(brief=True), fight.setup
    if fight.round_number < setup.first_round:
        return document
    held = {side.name: rounds for side, rounds in zip(scenario.sides, fight.held, strict=False) if rounds}
    document["now"] = {"round": fight.round_number + 1} | ({"held": held} if held else {})
    document["now"] |= {"quiet": fight.quiet_rounds} if fight.quiet_rounds else {}
    unlocked = (door for door in document.get("door", ()) if door.get("state") != "locked")
    for door, opened in zip(unlocked, fight.opened, strict=False):
        door["state"] = "open" if opened else "closed"
    if not scenario.mode.contest:
        document.pop("distance", None)
        document["field_centre"], document["field_radius"] = [setup.centre_x, setup.centre_y], setup.radius
    ids = [entrant.id for entrant in scenario.fighters]
    for table, entrant, fighter in zip(
        scenario.fighter_tables(document), scenario.fighters, fight.fighters, strict=False
    ):
        table.pop("hp", None)
        if not scenario.mode.contest:
            table["at"] = [fighter.x + 0.0, fighter.y + 0.0]  # unrounded: a hair's breadth can change a range band
        state = {
            "status": fighter.status != Status.STANDING
            and ("escaped" if fighter.escaped else Status(fighter.status).name.lower()),
            "target": fighter.target != NOBODY
            and fight.fighters[fighter.target].team != fighter.team
            and ids[fighter.target],
            "routed": fighter.routed,
            "dying": fighter.dying,
            "freed": entrant.spec.captive and not fighter.captive,
        }
        state = {"hp": fighter.hp} | {key: value for key, value in state.items() if value}
        state |= read_ability_state(fight, fighter, scenario)
        table["state"] = state | scenario.mode.read_state(fight, fighter, entrant.spec, ids)
    return document
