"""The odds of a test and the mean harm of an attack. Open rolls are left out."""

from itertools import accumulate

from ...core.decisions import has
from ...core.rule import inlined, rule
from ..rules.d10 import dice_lost
from ..state import DeusExFight, DeusExFighter, Pool
from .basic import first_weapon

_MOST_BOUGHT = 2  # the DeusEx dice that an estimate counts
_MOST_DICE = 5 + _MOST_BOUGHT
_NEVER = 10 * _MOST_DICE + 1
_SCALE = 10**_MOST_DICE
_UNIT = 1 / _SCALE


def _at_least(dice: int) -> tuple[int, ...]:
    ways = [_SCALE // 10**dice] + [0] * _NEVER
    for _ in range(dice):
        ways = [sum(ways[max(0, total - 10) : total]) for total in range(_NEVER + 1)]
    return tuple(accumulate(reversed(ways)))[::-1]


# By the number of dice and the total needed.
_CHANCES = tuple(_at_least(dice) for dice in range(_MOST_DICE + 1))
_MARGINS = tuple(tuple(sum(row[needed + 1 :]) for needed in range(_NEVER + 1)) for row in _CHANCES)


@inlined
def chance(pool: Pool, lost: int, difficulty: int) -> float:
    return chance_of(pool.dice - lost, difficulty - pool.bonus)


@inlined
def chance_of(dice: int, total: int) -> float:
    """That so many dice come to at least a total. With none, a test fails."""
    return _CHANCES[dice][min(_NEVER, max(0, total))] * _UNIT if dice > 0 else 0.0


@inlined
def mean_margin(pool: Pool, lost: int, difficulty: int) -> float:
    """A failure counts as 0."""
    if pool.dice <= lost:
        return 0.0
    needed = difficulty - pool.bonus
    return _MARGINS[pool.dice - lost][min(_NEVER, max(0, needed))] * _UNIT + max(0, -needed)


@inlined
def net_dice_lost(fighter: DeusExFighter) -> int:
    """The dice that it has lost, less those that its DeusEx points can buy for the next roll."""
    return dice_lost(fighter) - min(fighter.points, _MOST_BOUGHT)


@inlined
def is_ranged(fight: DeusExFight, fighter: DeusExFighter, slot: int) -> bool:
    return not has(fight.sheets[fighter.index].melee_weapons, slot)


@inlined
def uses_missile(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    return is_ranged(fight, fighter, first_weapon(fight, fighter))


@inlined
def attack_pool(fight: DeusExFight, fighter: DeusExFighter, slot: int) -> Pool:
    weapon = fight.sheets[fighter.index].weapons[slot]
    return weapon.shot if is_ranged(fight, fighter, slot) else weapon.blow


@rule
def mean_harm(fight: DeusExFight, fighter: DeusExFighter, slot: int, difficulty: int) -> float:
    multiplier = fight.sheets[fighter.index].weapons[slot].multiplier
    return multiplier * mean_margin(attack_pool(fight, fighter, slot), dice_lost(fighter), difficulty)


@inlined
def usual_harm(fight: DeusExFight, fighter: DeusExFighter) -> float:
    return mean_harm(fight, fighter, first_weapon(fight, fighter), fight.rules.melee_difficulty)
