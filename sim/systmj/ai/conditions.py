"""How a SYSTMJ fighter sizes things up, for tactics files."""

from enum import IntEnum, auto

from ...core.decisions import has
from ...core.rule import implements, inlined, rule
from ...core.state import NOBODY
from ...interface.vocabulary import FIRST_SYSTEM_MEASURE, ammunition, danger, own_measure, shooting_range
from ...mechanics.field import in_reach, is_foe
from ..rules.equipment import missiles
from ..state import MAX_ASSETS, MAX_POWERS, SHIELD, Card, Phase, SystmjFight, SystmjFighter
from .estimates import blade, blow_chance, exchange, guard, harm, usual_missile


class Sign(IntEnum):
    ARMOUR = FIRST_SYSTEM_MEASURE
    WAITED = auto()
    ATTACK = auto()
    DEFENCE = auto()
    SPEED = auto()
    CONSUMABLES = auto()
    BLOW_PAYS = auto()
    POWERS = auto()
    SHIELD = auto()
    MISSILE = auto()
    UNAWARE = auto()
    MOVING = auto()
    BOOSTED = auto()
    FRIGHTENED = auto()


@implements(shooting_range)
def _shooting_range(fight: SystmjFight, fighter: SystmjFighter) -> float:
    slot = usual_missile(fight, fighter)
    return 0.0 if slot == NOBODY else fight.sheets[fighter.index].gear[slot].range


@implements(ammunition)
def _ammunition(fight: SystmjFight, fighter: SystmjFighter) -> int:
    slot = usual_missile(fight, fighter)
    return 0 if slot == NOBODY else fighter.loaded[slot]


@implements(danger)
def _danger(fight: SystmjFight, fighter: SystmjFighter) -> float:
    return harm(fight, fighter)


@implements(own_measure)
def _measure(fight: SystmjFight, fighter: SystmjFighter, code: int) -> float:
    if code == Sign.WAITED:
        return fighter.waited
    if code >= Sign.BLOW_PAYS:
        return 1.0 * _flag(fight, fighter, code)
    if code == Sign.ARMOUR:
        return fighter.armour
    if code == Sign.ATTACK:
        return 100 * blow_chance(fight, fighter, blade(fight, fighter))
    if code == Sign.DEFENCE:
        return 100 * guard(fight, fighter)
    sheet, left = fight.sheets[fighter.index], 0
    if code == Sign.SPEED:
        return sheet.speed
    for slot in range(MAX_POWERS, MAX_ASSETS):
        left += sheet.assets[slot].uses - fighter.assets_used[slot]
    return left


@inlined
def _flag(fight: SystmjFight, fighter: SystmjFighter, code: int) -> bool:
    if code == Sign.BLOW_PAYS:
        return blow_pays(fight, fighter)
    if code == Sign.POWERS:
        return fight.sheets[fighter.index].has_assets != 0
    if code == Sign.SHIELD:
        return has(fighter.held, SHIELD)
    if code == Sign.MISSILE:
        return missiles(fight, fighter) != 0
    if code == Sign.UNAWARE:
        return fighter.unaware
    if code == Sign.MOVING:
        return fight.phase != Phase.CARDS and fighter.card == Card.MOVEMENT
    return fighter.boost > 0 if code == Sign.BOOSTED else fighter.fear > 0


@rule
def blow_pays(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if is_foe(fighter, other) and in_reach(fighter, other) and exchange(fight, fighter, other) > 0:
            return True
    return False
