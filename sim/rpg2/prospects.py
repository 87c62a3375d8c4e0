"""Rough odds of a blow, by which an agent chooses between ways of striking. No rule reads them."""

from ..rule import rule
from ..state import NOBODY
from .armour import mean_protection
from .d20 import chance
from .state import Rpg2Fight, Rpg2Fighter, WeaponSlot
from .tables import Part, Spot

D4 = 2.5
# The faces of the location die that strike each, times how far a part that gives way goes to ending the fight.
HEAD_SHARE, TORSO_SHARE, LIMB_SHARE = 0.1 * 1.0, 0.3 * 0.7, 0.6 * 0.35


@rule
def mean_margin(fight: Rpg2Fight, fighter: Rpg2Fighter, target: int) -> float:
    """What bare hands do (4.6.4), against a target who is taken to fight back with its first weapon (4.4.3)."""
    value = fight.sheets[fighter.index].weapons[WeaponSlot.BARE_HANDS].melee_value
    if target != NOBODY:
        value -= (fight.sheets[target].weapons[fight.fighters[target].weapon].melee_domain + 1) // 2
    return max(0.0, value - (min(19, max(1, value)) + 1) / 2)


@rule
def _chance_above(damage: float, points: float) -> float:
    """As if the dice were spread evenly about their mean."""
    return min(1.0, max(0.0, 0.5 + (damage - points - 0.5) / (2.0 + damage)))


@rule
def _mean_past(damage: float, armour: float) -> float:
    """Armour as thick as the mean damage still lets the high rolls through."""
    return max(damage - armour, _chance_above(damage, armour) * damage / 3)


@rule
def knock_out_pays(fight: Rpg2Fight, fighter: Rpg2Fighter, target: Rpg2Fighter, dice: float) -> bool:
    """Whether a blow to knock out goes further towards felling the target than a wound from dice of this mean."""
    own, sheet = fight.sheets[fighter.index], fight.sheets[target.index]
    damage, chest = max(0.0, dice + own.bonus_points + D4 * own.bonus_dice), mean_protection(sheet, Spot.CHEST)
    worn = min(1.0, _mean_past(damage, chest) / max(1, target.hp))
    maimed = 0.0
    if fight.rules.local_hp:
        maimed += HEAD_SHARE * _chance_above(damage, mean_protection(sheet, Spot.HEAD) + target.gauges[Part.HEAD])
        maimed += TORSO_SHARE * _chance_above(damage, chest + target.gauges[Part.TORSO])
        maimed += LIMB_SHARE * _chance_above(damage, chest + sheet.gauges[Part.RIGHT_ARM])
    return (1 - 1 / max(1, target.hp)) * chance(sheet.cor) < (1 - worn) * (1 - maimed)
