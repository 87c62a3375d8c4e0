"""Dodging and parrying (4.3.6, 4.4.3)."""

from ...core.decisions import has, option
from ...core.dice import roll
from ...core.events import modifier
from ...core.rule import cold, inlined, rule
from ...core.state import Gain
from ...mechanics.abilities import bonus_of, granted
from ...mechanics.field import in_reach, is_foe
from ..events import Event, Reason
from ..questions import Action, Defence, Posture
from ..state import Purpose, Rpg2Fight, Rpg2Fighter
from .body import can_react, hindrance, is_moving_target, limb_handicap, lose_action, weapon_of
from .d20 import halved, judge
from .melee import weapon_value
from .ranged import TO_DODGE, is_missile
from .tables import BLOW_DODGE_IN_LIGHT, FAILED, LEGS, SHOT_DODGE_IN_LIGHT

# By posture (4.4.1).
DEFENCES = (1, 0, 2)


@inlined
def open_defences(fight: Rpg2Fight, attacker: Rpg2Fighter, defender: Rpg2Fighter) -> int:
    """A mask of the ways to stop the attack that has just hit."""
    if is_missile(attacker.action):
        if not can_react(fight, defender):
            return 0
        solid = attacker.action == Action.THROW and weapon_of(fight, attacker).blast == 0
        armed = weapon_of(fight, defender).hands > 0 and has(
            fight.sheets[defender.index].made_for_melee, defender.weapon
        )
        return option(Defence.DODGE) | option(Defence.PARRY, solid and armed)
    on_guard = defender.defences_made < defender.defences or (
        fight.rules.many_attackers and defender.defences > 0 and _is_beset(fight, defender)
    )
    return option(Defence.DODGE) | option(Defence.PARRY, not fight.attack.charging) if on_guard else 0


@cold
def _is_beset(fight: Rpg2Fight, defender: Rpg2Fighter) -> bool:
    """Its attackers are the enemies within reach who have declared a blow, and have it as their target (4.4.4)."""
    attackers = 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        strikes = other.in_melee and other.posture != Posture.DEFENSIVE and other.target == defender.index
        attackers += int(strikes and is_foe(defender, other) and in_reach(defender, other))
    return attackers >= fight.rules.many_attackers_from


@rule
def defence_value(fight: Rpg2Fight, defender: Rpg2Fighter, defence: int) -> int:
    attacker = fight.fighters[fight.actor]
    value = weapon_value(fight, defender) if defence == Defence.PARRY else _dodge_value(fight, defender)
    value += modifier(fight, Reason.ABILITY, bonus_of(defender, Gain.DEFENCE))
    if is_missile(attacker.action):
        return value + _against_missile(fight, attacker, defender)
    if defence == Defence.PARRY:  # it needs a margin strictly above the attacker's
        value += modifier(fight, Reason.MARGIN, -fight.attack.margin - 1)
    else:
        value += modifier(fight, Reason.ENCUMBERED, -2 * int(fight.sheets[defender.index].encumbered))
        value += modifier(fight, Reason.LIGHT, BLOW_DODGE_IN_LIGHT[fight.setup.light])
        value += modifier(fight, Reason.CONFINED, -2 * int(fight.setup.confined))
        value += modifier(fight, Reason.MARGIN, -fight.attack.margin)
    if is_moving_target(fight, defender) and fight.rules.moving_halves_defence:
        value = halved(fight, Reason.ON_THE_MOVE, value)
    for _ in range(min(8, defender.defences_made - defender.defences + 1)):
        value = halved(fight, Reason.MANY_ATTACKERS, value)
    return value


@inlined
def _dodge_value(fight: Rpg2Fight, defender: Rpg2Fighter) -> int:
    sheet = fight.sheets[defender.index]
    value = modifier(fight, Reason.BASE, sheet.dodge) + modifier(fight, Reason.ARMOUR, sheet.armour_penalty)
    value += modifier(fight, Reason.LEG, limb_handicap(fight, defender, LEGS))
    return value + hindrance(fight, defender)


@rule
def spell_dodge_value(fight: Rpg2Fight, defender: Rpg2Fighter) -> int:
    """A physical spell is dodged as a single shot is (8.3.3)."""
    value = _dodge_value(fight, defender) + modifier(fight, Reason.ABILITY, bonus_of(defender, Gain.DEFENCE))
    return value + _against_missile(fight, fight.fighters[fight.actor], defender)


@rule
def _against_missile(fight: Rpg2Fight, attacker: Rpg2Fighter, defender: Rpg2Fighter) -> int:
    """The same table serves the dodge and the parry (4.3.6)."""
    total = modifier(fight, Reason.ENCUMBERED, -5 * int(fight.sheets[defender.index].encumbered))
    total += modifier(fight, Reason.LIGHT, SHOT_DODGE_IN_LIGHT[fight.setup.light])
    total += modifier(fight, Reason.FIRE_MODE, TO_DODGE[attacker.fire_mode])
    total += modifier(fight, Reason.CONFINED, -5 * int(fight.setup.confined))
    return total + modifier(fight, Reason.MARGIN, -fight.attack.margin)


@inlined
def defends(fight: Rpg2Fight, attacker: Rpg2Fighter, defender: Rpg2Fighter, defence: int) -> bool:
    """Roll a parry or a dodge (4.3.6, 4.4.3)."""
    missile = is_missile(attacker.action)
    granted(fight, defender, attacker.index, Gain.DEFENCE)
    value = defence_value(fight, defender, defence)
    if defence == Defence.PARRY:
        event = Event.PARRIES_MISSILE if missile else Event.PARRIES
    else:
        event = Event.DODGES_MISSILE if missile else Event.DODGES
    stopped = judge(fight, event, defender, attacker.index, roll(fight, defender, Purpose.DEFENCE, 20), value) != FAILED
    if not missile:
        defender.defences_made += 1
    elif defence == Defence.DODGE:  # it gives up an action not yet taken
        lose_action(fight, defender)
    return stopped
