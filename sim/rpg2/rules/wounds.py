"""Wounds, coma and death (2.5.1, 4.8), and first aid (6.2)."""

from ...core.decisions import option
from ...core.dice import roll
from ...core.events import emit, modifier
from ...core.rule import clear, cold, inlined, rule
from ...core.state import NOBODY, Move, Status
from ...mechanics.casualties import hurt, put_out
from ..events import Event, Reason
from ..questions import Action
from ..rulings import DeathTest, Threshold
from ..state import Purpose, Rpg2Fight, Rpg2Fighter
from . import body
from .d20 import halved, roll_under
from .tables import ARMS, FAILED, Part


@rule
def fall(fight: Rpg2Fight, fighter: Rpg2Fighter, status: int) -> None:
    """Go down or die."""
    body.end_turn(fight, fighter)
    fighter.footwork = Move.STAY
    fighter.in_melee = False
    if status == Status.DEAD:
        clear(fighter.ailments)
        stop_bleeding(fight, fighter)
    put_out(fight, fighter, status)
    if fighter.ailments.burning:
        update_dying(fight, fighter)


@rule
def collapse(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """Go down until someone tends it (2.5.1, 4.8.2)."""
    fighter.needs_care = not fight.rules.rises_untended
    fall(fight, fighter, Status.DOWN)


@rule
def update_dying(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """Note whether the rules will kill it unless someone helps."""
    ailments = fighter.ailments
    fighter.dying = fighter.status != Status.DEAD and (
        fighter.doomed
        or (fighter.bleeding > 0 and fight.rules.bleeding_kills)
        or ailments.arrest > 0
        or (ailments.burning and fighter.status == Status.DOWN)
    )


@inlined
def lose_points(fight: Rpg2Fight, victim: Rpg2Fighter, points: int, by: int) -> None:
    hurt(fight, victim, points, by)
    emit(fight, Event.WOUNDED, victim.index, by, points=points, left=victim.hp, full=fight.sheets[victim.index].max_hp)


@inlined
def wound(fight: Rpg2Fight, victim: Rpg2Fighter, part: int, points: int, by: int) -> None:
    """A wound comes off the global gauge and the local one, in full."""
    lose_points(fight, victim, points, by)
    if points > 0:
        victim.tallies[part] += points
        if fight.rules.local_hp:
            left = drain_gauge(fight, victim, part, points)
            if gives_way(fight, part, left):
                suffer(fight, victim, part)
        if victim.hp <= 0:
            cling_to_life(fight, victim)


@rule
def drain_gauge(fight: Rpg2Fight, victim: Rpg2Fighter, part: int, points: int) -> int:
    victim.gauges[part] -= points
    full = fight.sheets[victim.index].gauges[part]
    emit(fight, Event.GAUGE, victim.index, part=part, left=victim.gauges[part], full=full)
    return victim.gauges[part]


@rule
def gives_way(fight: Rpg2Fight, part: int, left: int) -> bool:
    at_zero = fight.rules.location_threshold == Threshold.ZERO or option(part) & ARMS != 0
    return left < 0 or (left == 0 and at_zero)


@rule
def death_test_value(fight: Rpg2Fight, victim: Rpg2Fighter) -> int:
    sheet = fight.sheets[victim.index]
    return sheet.cor + (sheet.endurance if fight.rules.death_test == DeathTest.COR_AND_ENDURANCE else 0)


@cold
def cling_to_life(fight: Rpg2Fight, victim: Rpg2Fighter) -> None:
    """Out of hit points: coma on a success, death on a failure (2.5.1, 4.8.0)."""
    if victim.status == Status.DEAD:
        return
    value = death_test_value(fight, victim)
    if roll_under(fight, Event.DEATH_TEST, victim, NOBODY, Purpose.RESIST, value) == FAILED:
        fall(fight, victim, Status.DEAD)
    else:
        collapse(fight, victim)


@cold
def suffer(fight: Rpg2Fight, victim: Rpg2Fighter, part: int) -> None:
    """A part has given way: read its table."""
    victim.spent |= option(part)
    if part == Part.HEAD:
        emit(fight, Event.HEAD_RESULT, victim.index)
        fall(fight, victim, Status.DEAD)
        return
    die = roll(fight, victim, Purpose.WOUND, 10)
    is_arm = option(part) & ARMS != 0
    event = Event.TORSO_RESULT if part == Part.TORSO else Event.ARM_RESULT if is_arm else Event.LEG_RESULT
    emit(fight, event, victim.index, result=die, part=part)
    victim.severed |= option(part, die == 9 and part != Part.TORSO)
    if die == 10:
        fall(fight, victim, Status.DEAD)
    elif part == Part.TORSO:
        _torso_result(fight, victim, die)
    elif is_arm:
        _arm_result(fight, victim, part, die)
    else:
        _leg_result(fight, victim, part, die)


@rule
def _torso_result(fight: Rpg2Fight, victim: Rpg2Fighter, die: int) -> None:
    """4.8.2"""
    if 5 <= die <= 7:
        _start_bleeding(fight, victim)
    if die >= 8:
        victim.doomed = True
        victim.failing |= die == 9
        victim.dying = True
    if 3 <= die <= 4 or die >= 7:
        collapse(fight, victim)


@rule
def _arm_result(fight: Rpg2Fight, victim: Rpg2Fighter, part: int, die: int) -> None:
    """4.8.3. The arm lets go of what it held."""
    sheet = fight.sheets[victim.index]
    holds_weapon = (part == sheet.weapon_arm) != (victim.broken & option(sheet.weapon_arm) != 0)
    if victim.active and (holds_weapon or body.weapon_of(fight, victim).hands == 2):
        body.drop_weapon(fight, victim)
    if part == sheet.shield_arm and victim.shield_hp > 0:
        victim.shield_fallen = victim.shield_hp
        victim.shield_hp = 0
        emit(fight, Event.DROPS_SHIELD, victim.index)
    if die >= 7:
        body.break_arm(fight, victim, part)
    if die == 9:
        _start_bleeding(fight, victim)


@rule
def _leg_result(fight: Rpg2Fight, victim: Rpg2Fighter, part: int, die: int) -> None:
    """4.8.4"""
    victim.prone |= die >= 4
    victim.broken |= option(part, die >= 7)
    if die == 9:
        _start_bleeding(fight, victim)
    if victim.action == Action.CHARGE or (victim.action == Action.STAND_UP and die >= 7):
        body.lose_action(fight, victim)


@rule
def _start_bleeding(fight: Rpg2Fight, victim: Rpg2Fighter) -> None:
    fight.bleeders += int(victim.bleeding == 0)
    victim.bleeding = min(victim.bleeding + 1, 100)
    victim.dying |= fight.rules.bleeding_kills


@rule
def stop_bleeding(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    fight.bleeders -= int(fighter.bleeding > 0)
    fighter.bleeding = 0
    update_dying(fight, fighter)


@cold
def bleed(fight: Rpg2Fight) -> None:
    """At the end of the round, each open wound costs everyone on the field a point, all at once."""
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.bleeding > 0 and body.is_on_field(fighter):
            had_points = fighter.hp > 0
            hurt(fight, fighter, fighter.bleeding, NOBODY)
            emit(fight, Event.BLEEDS, index, points=fighter.bleeding, left=fighter.hp)
            if fighter.hp <= 0 and (had_points or fight.rules.bleeding_kills):
                cling_to_life(fight, fighter)


@rule
def needs_aid(fighter: Rpg2Fighter, other: Rpg2Fighter) -> bool:
    """An ally on the field who bleeds or whose heart has stopped, or the fighter itself."""
    return (other.bleeding > 0 or other.ailments.arrest > 0) and is_in_care(fighter, other)


@inlined
def is_in_care(fighter: Rpg2Fighter, other: Rpg2Fighter) -> bool:
    return other.team == fighter.team and body.is_on_field(other)


@rule
def first_aid_value(fight: Rpg2Fight, healer: Rpg2Fighter) -> int:
    value = modifier(fight, Reason.BASE, fight.sheets[healer.index].medicine)
    value += modifier(fight, Reason.ARM, body.limb_handicap(fight, healer, ARMS))
    return value + body.distraction(fight, healer)


@rule
def give_first_aid(fight: Rpg2Fight, healer: Rpg2Fighter, patient: Rpg2Fighter) -> None:
    """It restarts a heart (5.5), or else stops the bleeding, and gives nothing back (6.2)."""
    value = first_aid_value(fight, healer)
    if body.is_moving(healer):
        value = halved(fight, Reason.ON_THE_MOVE, value)
    event = Event.RESTARTS_HEART if patient.ailments.arrest > 0 else Event.FIRST_AID
    if roll_under(fight, event, healer, patient.index, Purpose.CARE, value) != FAILED:
        stabilise(fight, patient)


@rule
def stabilise(fight: Rpg2Fight, patient: Rpg2Fighter) -> None:
    if patient.ailments.arrest > 0:
        patient.ailments.arrest = 0
        update_dying(fight, patient)
    else:
        patient.needs_care = False
        stop_bleeding(fight, patient)
