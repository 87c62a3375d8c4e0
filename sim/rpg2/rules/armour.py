"""Hit locations, armour and shields (4.5, 4.7)."""

from ...core.decisions import ask, has, option
from ...core.dice import roll, roll_dice
from ...core.events import emit
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import Gain
from ...mechanics.abilities import granted
from ..events import Event
from ..questions import Question, ShieldZone
from ..state import Purpose, Rpg2Fight, Rpg2Fighter, Rpg2Sheet
from .body import can_react, weapon_of
from .tables import LEFT_ARM_AND_HAND, RIGHT_ARM_AND_HAND, SHIELD_ZONES, TAIL, WINGS, Part, Spot


@inlined
def roll_location(fight: Rpg2Fight, attacker: Rpg2Fighter, victim: Rpg2Fighter) -> int:
    """A wing that the body lacks becomes the arm, and a tail the pelvis."""
    spot = roll(fight, attacker, Purpose.LOCATION, 20)
    lacking = (WINGS | TAIL) & ~fight.sheets[victim.index].spots
    spot += int(has(lacking, spot)) * (-1 if spot == Spot.TAIL else 1)
    emit(fight, Event.LOCATION, attacker.index, victim.index, spot=spot)
    return spot


@inlined
def armour_stops(fight: Rpg2Fight, victim: Rpg2Fighter, by: int, spot: int, projectile: bool) -> int:
    """Each layer over the spot rolls its protection (4.7.2)."""
    sheet, stopped = fight.sheets[victim.index], granted(fight, victim, by, Gain.ARMOUR)
    if unlikely(victim.ailments.warded > 0):
        stopped += _ward_stops(fight, victim)
    for index in range(sheet.piece_count):
        piece = sheet.pieces[index]
        if has(piece.covers, spot) and (projectile or not piece.projectiles_only):
            points = roll_dice(fight, victim, Purpose.ARMOUR, piece.protection)
            emit(fight, Event.ARMOUR, victim.index, piece=index, points=points)
            stopped += points
    return max(0, stopped)


@cold
def _ward_stops(fight: Rpg2Fight, victim: Rpg2Fighter) -> int:
    """A spell's protection is one more layer, over the whole body."""
    points = roll_dice(fight, victim, Purpose.ARMOUR, victim.ailments.ward)
    emit(fight, Event.WARD_STOPS, victim.index, points=points)
    return points


@inlined
def bears_shield(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """A shield needs its arm, which a two-handed weapon takes, as does any weapon once the other arm is lost."""
    if fighter.shield_hp <= 0 or not fighter.active:
        return False
    free_arms = 1 if has(fighter.broken, fight.sheets[fighter.index].weapon_arm) else 2
    return weapon_of(fight, fighter).hands < free_arms


@inlined
def ask_shield(fight: Rpg2Fight, defender: Rpg2Fighter) -> bool:
    """Let the bearer say what its shield covers (4.7.3). False when there is nothing to ask."""
    if not bears_shield(fight, defender) or not can_react(fight, defender):
        return False
    zones = fight.sheets[defender.index].shield_zones
    if zones < 3:
        ends = option(ShieldZone.TOP) | option(ShieldZone.BOTTOM)
        ask(fight, defender, Question.SHIELD, ends | option(ShieldZone.MIDDLE, zones == 1))
    return zones < 3


@rule
def shield_stops(fight: Rpg2Fight, victim: Rpg2Fighter, spot: int) -> int:
    """The shield's die comes off the blow and off the shield, which breaks at 0 but still stops this one (4.7.3)."""
    sheet = fight.sheets[victim.index]
    covered = LEFT_ARM_AND_HAND if sheet.shield_arm == Part.LEFT_ARM else RIGHT_ARM_AND_HAND
    if can_react(fight, victim):
        covered |= SHIELD_ZONES[victim.shield_zone]
        if sheet.shield_zones > 1:
            covered |= SHIELD_ZONES[ShieldZone.MIDDLE]
        if sheet.shield_zones > 2:
            covered |= SHIELD_ZONES[ShieldZone.TOP] | SHIELD_ZONES[ShieldZone.BOTTOM]
    if not has(covered, spot):
        return 0
    points = roll_dice(fight, victim, Purpose.ARMOUR, sheet.shield)
    victim.shield_hp -= points
    emit(fight, Event.SHIELD, victim.index, points=points, left=max(0, victim.shield_hp))
    if victim.shield_hp <= 0:
        emit(fight, Event.SHIELD_BREAKS, victim.index)
    return points


@inlined
def past_armour(fight: Rpg2Fight, victim: Rpg2Fighter, by: int, spot: int, damage: int, projectile: bool) -> int:
    if damage > 0:
        damage -= armour_stops(fight, victim, by, spot, projectile)
        damage -= shield_stops(fight, victim, spot) if bears_shield(fight, victim) else 0
    return max(0, damage)


@inlined
def mean_protection(sheet: Rpg2Sheet, spot: int) -> float:
    return sheet.mean_protections[spot]
