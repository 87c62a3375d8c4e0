"""Shots and throws: their value, fire modes and ammunition (4.2, 4.3)."""

from ...core.decisions import has, option
from ...core.events import emit, modifier
from ...core.rule import inlined, rule
from ...core.state import Gain, Move
from ...mechanics.abilities import bonus_of
from ...mechanics.field import cover_against, whole_metres
from ..events import Event, Reason
from ..questions import MISSILES, Action, FireMode
from ..state import LONG_BURST_ROUNDS, MAX_WEAPONS, SHORT_BURST_ROUNDS, Carried, Rpg2Fight, Rpg2Fighter, Weapon
from .body import arm_handicap, distraction, hindrance, is_helpless, is_moving, is_moving_target, weapon_of
from .d20 import halved
from .tables import BAND_ENDS, EACH_DOUBLING, RANGE_DIFFICULTY, SHOT_IN_LIGHT

# By fire mode.
ROUNDS_FIRED = (1, 1, SHORT_BURST_ROUNDS, LONG_BURST_ROUNDS, 1)
_TO_HIT = (0, -1, 0, 0, 3)
TO_DODGE = (0, 0, -3, -3, -2)


@inlined
def is_missile(action: int) -> bool:
    return has(MISSILES, action)


@rule
def range_difficulty(per_column: int, metres: int) -> int:
    """4.3.1. Past the table's last band, each doubling of the distance costs more."""
    band = 0
    while band < 4 and metres > BAND_ENDS[band]:
        band += 1
    difficulty, end = RANGE_DIFFICULTY[band][per_column], BAND_ENDS[4]
    while metres > end:
        difficulty += EACH_DOUBLING
        end *= 2
    return difficulty


@rule
def missile_value(fight: Rpg2Fight, attacker: Rpg2Fighter, target: Rpg2Fighter, aim: int) -> int:
    """4.3.1 to 4.3.5"""
    weapon, metres = weapon_of(fight, attacker), whole_metres(attacker, target)
    value = modifier(fight, Reason.BASE, weapon.missile_value) + arm_handicap(fight, attacker)
    if attacker.action == Action.THROW:
        value += modifier(fight, Reason.RANGE, min(0, weapon.free_throw - metres))
    else:
        value += modifier(fight, Reason.RANGE, range_difficulty(fight.sheets[attacker.index].range_column, metres))
        value += modifier(fight, Reason.FIRE_MODE, _TO_HIT[attacker.fire_mode] - (fight.attack.number - 1))
    value += modifier(fight, Reason.COVER, -2 if cover_against(fight, target, attacker) > 0 else 0)
    if is_moving_target(fight, target):
        runs = target.footwork == Move.FLEE or target.action == Action.CHARGE
        value += modifier(fight, Reason.TARGET_MOVES, -2 if runs and not target.prone else -1)
    value += modifier(fight, Reason.TARGET_STILL, 2 * int(is_helpless(fight, target)))
    value += modifier(fight, Reason.SIZE, fight.sheets[target.index].bulk)
    value += modifier(fight, Reason.LIGHT, SHOT_IN_LIGHT[fight.setup.light])
    value += modifier(fight, Reason.AIM, aim) + hindrance(fight, attacker)
    value += modifier(fight, Reason.ABILITY, bonus_of(attacker, Gain.ATTACK))
    if aim != 0 or attacker.fire_mode == FireMode.PRECISION:
        value += distraction(fight, attacker)
    return halved(fight, Reason.ON_THE_MOVE, value) if is_moving(attacker) else value


@rule
def fire_modes(fight: Rpg2Fight, shooter: Rpg2Fighter) -> int:
    """Aiming allows only single and precision fire (4.4.4)."""
    modes = option(FireMode.SINGLE) | option(FireMode.PRECISION)
    if shooter.action == Action.SHOOT:
        for_bursts = shooter.carried[shooter.weapon].loaded if weapon_of(fight, shooter).burst else 0
        modes |= option(FireMode.QUICK) | option(FireMode.SHORT_BURST, for_bursts >= SHORT_BURST_ROUNDS)
        modes |= option(FireMode.LONG_BURST, for_bursts >= LONG_BURST_ROUNDS)
    return modes


@rule
def spend_ammunition(fighter: Rpg2Fighter, rounds: int) -> None:
    """What is thrown is gone for the fight."""
    carried = fighter.carried[fighter.weapon]
    carried.loaded -= rounds
    fighter.empty |= option(fighter.weapon, carried.loaded == 0)
    fighter.usable &= ~option(fighter.weapon, carried.loaded == 0 and fighter.action == Action.THROW)


@rule
def reloadable(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """A mask of the weapons with room for rounds that it still has."""
    slots = 0
    for slot in range(MAX_WEAPONS):
        carried = fighter.carried[slot]
        slots |= option(slot, carried.spare > 0 and carried.loaded < fight.sheets[fighter.index].weapons[slot].magazine)
    return slots


def load(weapon: Weapon, carried: Carried) -> None:
    """As the fight starts."""
    carried.loaded = min(weapon.magazine, weapon.ammo) if weapon.starts_loaded else 0
    carried.spare = weapon.ammo - carried.loaded


@rule
def refill(weapon: Weapon, carried: Carried) -> None:
    rounds = min(carried.spare, weapon.magazine - carried.loaded)
    carried.loaded += rounds
    carried.spare -= rounds
    carried.reloading = 0


@rule
def reload(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """One round of the weapon's reloading time (4.2)."""
    weapon, carried = weapon_of(fight, fighter), fighter.carried[fighter.weapon]
    carried.reloading += 1
    emit(fight, Event.RELOADS, fighter.index, weapon=fighter.weapon, done=carried.reloading, needed=weapon.reload)
    if carried.reloading >= weapon.reload:
        refill(weapon, carried)
        fighter.empty &= ~option(fighter.weapon)


@rule
def bullets_for(position: int, victims: int, bullets: int) -> int:
    """A long burst is shared evenly. The one or two in the middle, named first, take the rest if it divides (4.3.3)."""
    if bullets < victims:
        return int(position < bullets)
    middle = 2 - victims % 2
    return bullets // victims + int(position < middle <= bullets % victims)
