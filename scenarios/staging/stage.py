"""Writes a scenario into a fight's record."""

import hashlib
import math
from collections.abc import Iterable

from ...sim.core import records
from ...sim.core.ending import activity_in
from ...sim.core.machine import keep_opening, prepare
from ...sim.core.rule import clear
from ...sim.core.state import NOBODY, Fight, Light, Mind, Sheet, Surprise
from ...sim.interface.rulings import write_rules
from ...sim.interface.system import Mode
from ...sim.mechanics.field import CONTACT, SLACK
from ...sim.mechanics.sight import survey
from ..scenario import Entrant, Scenario
from .abilities import write_abilities
from .ground import open_doors, spread_out, write_paths, write_regions, write_walls
from .layout import HOMES, field_of, place_index, positions
from .saved_state import resume


def stage(scenario: Scenario) -> Fight:
    """A new record that holds the scenario. `machine.begin` starts each fight in it."""
    fight = records.new(scenario.mode.fight)
    setup, spec = fight.setup, scenario.spec
    write_rules(fight.rules, scenario.rules)
    setup.fighter_count, setup.side_count, setup.place_count = (
        len(scenario.fighters),
        len(scenario.sides),
        len(spec.place),
    )
    fighter_bytes = records.raw(fight.fighters[0]).size
    setup.state_bytes = records.layout(scenario.mode.fight).fighters.offset + len(scenario.fighters) * fighter_bytes
    setup.centre_x, setup.centre_y, setup.radius = field_of(scenario)
    setup.max_rounds, setup.light, setup.confined = spec.max_rounds, Light[spec.light.upper()], spec.confined
    setup.distance = spec.distance
    setup.has_goals = any(side.goal for side in scenario.sides)
    for place, given in zip(setup.places, spec.place, strict=False):
        place.x, place.y = place.entry_x, place.entry_y = given.at
        place.entry_gap = min(CONTACT, given.radius / 2)
        place.radius, place.cover = given.radius, given.cover
    for index, given in enumerate(spec.place):
        if given.hazard is not None and scenario.mode.hazard:
            scenario.mode.write_hazard(fight, index, scenario.mode.hazard.model_validate(given.hazard))
    for index in range(len(scenario.sides)):
        _write_side(fight, scenario, index)
    for sheet, fighter, point in zip(fight.sheets, scenario.fighters, positions(scenario), strict=False):
        sheet.x, sheet.y = point
        _write_sheet(sheet, scenario, fighter)
        scenario.mode.write_sheet(fight, sheet, fighter.spec)
    write_abilities(fight, scenario)
    _write_ground(fight, scenario)
    prepare(fight)
    resume(scenario, fight)
    if setup.has_ground:
        setup.bodies = scenario.bodies
        open_doors(fight, scenario)
        survey(fight)
        fight.activity = activity_in(fight)
    keep_opening(fight)
    return fight


def _write_ground(fight: Fight, scenario: Scenario) -> None:
    setup = fight.setup
    setup.has_ground = scenario.has_walls or scenario.bodies
    setup.has_captives = any(fighter.spec.captive for fighter in scenario.fighters)
    setup.has_ground_or_captives = setup.has_ground or setup.has_captives
    if scenario.has_walls:
        write_walls(fight, scenario)
        write_paths(fight, scenario)
        open_doors(fight, scenario)
    if setup.has_ground:
        spread_out(fight, scenario)
    if scenario.has_walls:
        write_regions(fight, scenario)


def _write_side(fight: Fight, scenario: Scenario, index: int) -> None:
    side, spec = fight.setup.sides[index], scenario.sides[index]
    side.home_x, side.home_y = HOMES[len(scenario.sides)][0][index]
    side.team = scenario.teams[index]
    side.players, side.flees = spec.players, bool(spec.flees)
    side.headcount = sum(not scenario.fighters[member].spec.captive for member in scenario.members(index))
    side.breaks_at = math.ceil(spec.morale * side.headcount - SLACK) if spec.morale else 0
    side.surprise = Surprise.ROLL if spec.surprised == "roll" else Surprise(spec.surprised)
    goal = side.goal
    goal.hold = goal.escape = goal.defeat = goal.protect = goal.rescue = NOBODY
    for key, value in spec.goal or ():
        if value is None:
            continue
        if key in ("survive", "rounds"):
            goal.rounds = value
        else:
            setattr(
                goal, key, place_index(scenario, value) if key in ("hold", "escape") else scenario.fighter_index(value)
            )


def _write_sheet(sheet: Sheet, scenario: Scenario, fighter: Entrant) -> None:
    spec = fighter.spec
    sheet.id_hash = int.from_bytes(hashlib.sha256(fighter.id.encode()).digest()[:8]) >> 1
    sheet.side, sheet.arrives = fighter.side, spec.arrives
    sheet.max_hp = spec.full_hp
    sheet.start_hp = spec.full_hp if spec.hp is None else spec.hp
    sheet.may_flee = spec.flee_at is not None
    sheet.flees_at = math.floor((spec.flee_at or 0) * spec.full_hp + SLACK)
    sheet.captive = spec.captive
    sheet.mind = Mind[spec.mind.upper()]
    write_forbidden(sheet, scenario.mode, fighter.forbid)


def write_forbidden(sheet: Sheet, mode: Mode, manoeuvres: Iterable[str]) -> None:
    clear(sheet.forbidden)
    for name in manoeuvres:
        for question, option in mode.manoeuvres[name]:
            sheet.forbidden[question] |= 1 << option
