"""How an RPG 2.0 fighter sizes things up, for tactics files."""

from enum import IntEnum, auto

from ..craft import FIRST_SYSTEM_MEASURE, ammunition, danger, knack_choice, own_measure, shooting_range
from ..decisions import has
from ..dice import average
from ..field import REACH
from ..rule import implements, rule
from ..state import NO_ANSWER
from ..targeting import quarry_distance
from .armour import bears_shield, mean_protection
from .basic import first_weapon
from .body import at_hand, weapon_of
from .d20 import chance
from .ranged import is_missile
from .state import MAX_WEAPONS, Action, Rpg2Fight, Rpg2Fighter, WeaponSlot
from .tables import Spot


class Sign(IntEnum):
    ATTACK_VALUE = FIRST_SYSTEM_MEASURE
    COR = auto()
    HEAD_ARMOUR = auto()
    SHIELD = auto()
    ARMED = auto()
    IN_MELEE = auto()
    ON_GUARD = auto()
    PRONE = auto()
    BLEEDING = auto()


class Knack(IntEnum):
    BEST_WEAPON = 0
    BARE_SPOT = auto()
    THROW = auto()


@rule
def _is_ranged(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int) -> bool:
    return not has(fight.sheets[fighter.index].true_blades, slot)


@implements(shooting_range)
def _shooting_range(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    slot = first_weapon(fight, fighter)
    return fight.sheets[fighter.index].weapons[slot].range if _is_ranged(fight, fighter, slot) else 0.0


@implements(ammunition)
def _ammunition(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    slot = first_weapon(fight, fighter)
    return fighter.carried[slot].loaded if _is_ranged(fight, fighter, slot) else 0


@rule
def _mean_harm(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int, missile: bool) -> float:
    weapon = fight.sheets[fighter.index].weapons[slot]
    if missile:
        return chance(weapon.missile_value) * average(weapon.damage)
    damage = weapon.melee_value / 2 if slot == WeaponSlot.BARE_HANDS else average(weapon.blow)
    return chance(weapon.melee_value) * damage


@implements(danger)
def _danger(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    slot = first_weapon(fight, fighter)
    return (
        0.0
        if fight.sheets[fighter.index].helpless
        else _mean_harm(fight, fighter, slot, _is_ranged(fight, fighter, slot))
    )


@implements(own_measure)
def _measure(fight: Rpg2Fight, fighter: Rpg2Fighter, code: int) -> float:
    sheet = fight.sheets[fighter.index]
    if code == Sign.ATTACK_VALUE:
        slot = first_weapon(fight, fighter)
        return (
            sheet.weapons[slot].missile_value if _is_ranged(fight, fighter, slot) else sheet.weapons[slot].melee_value
        )
    if code == Sign.COR:
        return sheet.cor
    if code == Sign.HEAD_ARMOUR:
        return min(mean_protection(sheet, Spot.HEAD), mean_protection(sheet, Spot.NECK))
    return 1.0 * _flag(fight, fighter, code)


@rule
def _flag(fight: Rpg2Fight, fighter: Rpg2Fighter, code: int) -> bool:
    if code == Sign.SHIELD:
        return bears_shield(fight, fighter)
    if code == Sign.ARMED:
        return weapon_of(fight, fighter).hands > 0
    if code == Sign.IN_MELEE:
        return fighter.in_melee
    if code == Sign.ON_GUARD:
        return fighter.defences_made < fighter.defences
    return fighter.prone if code == Sign.PRONE else fighter.bleeding > 0


@implements(knack_choice)
def _knack(fight: Rpg2Fight, knack: int) -> int:
    fighter = fight.fighters[fight.decider]
    if knack == Knack.BARE_SPOT:
        sheet = fight.sheets[fight.attack.target]
        return Spot.NECK if mean_protection(sheet, Spot.NECK) < mean_protection(sheet, Spot.HEAD) else Spot.HEAD
    if knack == Knack.THROW:
        return Action.THROW if _has_good_throw(fight, fighter) else NO_ANSWER
    return _best_weapon(fight, fighter) if Action.STRIKE <= fighter.action <= Action.THROW else NO_ANSWER


@rule
def _has_good_throw(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """The target is out of reach, within an easy throw, and far enough for a blast to spare the thrower."""
    sheet, gap, found = fight.sheets[fighter.index], quarry_distance(fight, fighter), False
    for slot in range(MAX_WEAPONS):
        weapon = sheet.weapons[slot]
        found |= (
            has(at_hand(fighter) & sheet.throwables, slot) and max(REACH, weapon.blast) < gap <= weapon.free_throw + 2
        )
    return found


@rule
def _best_weapon(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    best, most = NO_ANSWER, -1.0
    for slot in range(MAX_WEAPONS + 1):
        if has(fight.options, slot) and _mean_harm(fight, fighter, slot, is_missile(fighter.action)) > most:
            best, most = slot, _mean_harm(fight, fighter, slot, is_missile(fighter.action))
    return best
