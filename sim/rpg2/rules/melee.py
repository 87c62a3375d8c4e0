"""Blows: their value, their damage, and the special attacks (4.4)."""

from ...core.decisions import has
from ...core.dice import highest, roll, roll_dice
from ...core.events import modifier
from ...core.rule import inlined, rule
from ...core.state import NOBODY, Gain, Status
from ...mechanics.abilities import bonus_of
from ...mechanics.field import REACH, SLACK, distance, is_foe
from ...mechanics.walking import has_clear_run
from ..events import Event, Reason
from ..questions import WeaponSlot
from ..rulings import ChainPenalty
from ..state import Purpose, Rpg2Fight, Rpg2Fighter, Weapon
from . import body
from .d20 import halved, roll_under
from .tables import BLOW_IN_LIGHT, FAILED, HOUR
from .wounds import cling_to_life, fall, lose_points

OFFENSIVE_ATTACKS = 2


@inlined
def weapon_value(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """Attribute + domain for the weapon in hand, less what its body no longer allows."""
    value = modifier(fight, Reason.BASE, body.weapon_of(fight, fighter).melee_value)
    value += body.arm_handicap(fight, fighter) + body.hindrance(fight, fighter)
    return value + modifier(fight, Reason.PRONE, -fight.rules.prone_penalty * int(fighter.prone))


@inlined
def defenders_malus(weapon: Weapon) -> int:
    """Half the domain, rounded up, of a defender who has itself chosen melee (4.4.3)."""
    return -((weapon.melee_domain + 1) >> 1)


@inlined
def blow_value(fight: Rpg2Fight, attacker: Rpg2Fighter, target: Rpg2Fighter, aim: int) -> int:
    """4.4.2 to 4.4.4"""
    attack = fight.attack
    value = weapon_value(fight, attacker)
    value += modifier(fight, Reason.DEFENDER, defenders_malus(body.weapon_of(fight, target)) * int(target.in_melee))
    value += modifier(fight, Reason.TARGET_MOVES, -int(body.is_moving_target(fight, target)))
    value += modifier(fight, Reason.TARGET_STILL, 2 * int(body.is_helpless(fight, target)))
    value += modifier(fight, Reason.SIZE, fight.sheets[target.index].bulk)
    value += modifier(fight, Reason.LIGHT, BLOW_IN_LIGHT[fight.setup.light])
    value += modifier(fight, Reason.CHARGE, int(attack.charging))
    value += modifier(fight, Reason.ABILITY, bonus_of(attacker, Gain.ATTACK))
    if aim != 0:
        value += modifier(fight, Reason.AIM, aim) + body.distraction(fight, attacker)
    if attack.number > OFFENSIVE_ATTACKS:
        tired = 1 if fight.rules.chain_penalty == ChainPenalty.FLAT else attack.number - OFFENSIVE_ATTACKS
        value += modifier(fight, Reason.CHAIN, -tired)
    if body.is_moving(attacker) and not attack.charging:
        value = halved(fight, Reason.ON_THE_MOVE, value)
    return value


@inlined
def blow_damage(fight: Rpg2Fight, attacker: Rpg2Fighter) -> int:
    """The weapon's dice, or the margin for bare hands (4.6.4), plus the bonus (2.5.4); doubled by a charge."""
    sheet = fight.sheets[attacker.index]
    damage = roll_dice(fight, attacker, Purpose.DAMAGE, body.weapon_of(fight, attacker).blow) + sheet.bonus_points
    if attacker.weapon == WeaponSlot.BARE_HANDS:
        damage += fight.attack.margin
    if sheet.bonus_dice != 0:
        damage += sheet.bonus_dice * roll(fight, attacker, Purpose.DAMAGE, 4)
    return max(0, damage) * (2 if fight.attack.charging else 1)


@rule
def highest_damage(fight: Rpg2Fight, attacker: Rpg2Fighter, shot: bool) -> int:
    """What a botched finishing blow does (4.4.4). For bare hands, that is with the margin of a 1."""
    sheet, weapon = fight.sheets[attacker.index], body.weapon_of(fight, attacker)
    if shot:
        return highest(weapon.damage)
    dice = weapon.melee_value - 1 if attacker.weapon == WeaponSlot.BARE_HANDS else highest(weapon.blow)
    return max(0, dice + sheet.bonus_points + (4 if sheet.bonus_dice > 0 else sheet.bonus_dice))


@inlined
def can_run(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return not (fighter.prone or body.is_lame(fight, fighter) or is_held_in_melee(fight, fighter))


@inlined
def is_held_in_melee(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """Nobody charges out of a melee (4.4.4)."""
    return not fight.rules.charge_when_engaged and body.is_engaged(fight, fighter)


@rule
def can_charge(fight: Rpg2Fight, fighter: Rpg2Fighter, other: Rpg2Fighter, run_up: float) -> bool:
    """There is room for the run, and it ends within reach (4.4.4)."""
    return (
        is_foe(fighter, other)
        and run_up - SLACK <= distance(fighter, other) <= body.pace(fight, fighter) + REACH + SLACK
        and (not fight.setup.has_ground or has_clear_run(fight, fighter, other, body.pace(fight, fighter)))
    )


@rule
def knock_out(fight: Rpg2Fight, attacker: Rpg2Fighter, victim: Rpg2Fighter) -> None:
    """One point whatever the weapon, then COR on a d20, or it is out for an hour a point of margin (4.4.4)."""
    lose_points(fight, victim, 1, attacker.index)
    sheet = fight.sheets[victim.index]
    if victim.hp <= 0:
        cling_to_life(fight, victim)
    elif roll_under(fight, Event.RESISTS_KNOCK_OUT, victim, NOBODY, Purpose.RESIST, sheet.cor) == FAILED:
        victim.minutes_to_wake = fight.attack.margin * HOUR
        fall(fight, victim, Status.DOWN)


@rule
def disarm(fight: Rpg2Fight, victim: Rpg2Fighter) -> None:
    """The victim keeps its weapon with an attack test, less the attacker's margin (4.4.4)."""
    weapon = body.weapon_of(fight, victim)
    value = modifier(fight, Reason.BASE, weapon.melee_value if is_swinging(fight, victim) else weapon.missile_value)
    value += body.arm_handicap(fight, victim) + modifier(fight, Reason.MARGIN, -fight.attack.margin)
    if roll_under(fight, Event.KEEPS_GRIP, victim, NOBODY, Purpose.RESIST, value) == FAILED:
        body.drop_weapon(fight, victim)


@rule
def is_swinging(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """Whether it holds its weapon to strike, rather than to shoot or throw."""
    return fighter.in_melee or has(fight.sheets[fighter.index].made_for_melee, fighter.weapon)
