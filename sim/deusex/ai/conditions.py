"""How a DeusEx fighter sizes things up, for tactics files."""

from enum import IntEnum, auto

from ...core.decisions import has
from ...core.rule import count_bits, implements, inlined, rule
from ...core.state import NOBODY
from ...core.ties import is_better
from ...interface.vocabulary import FIRST_SYSTEM_MEASURE, ammunition, danger, health, own_measure, shooting_range
from ...mechanics.field import FAR, REACH, distance_to, in_reach, is_foe, is_friend, within
from ..rules.care import needs, rounds_reach
from ..rules.d10 import dice_lost
from ..rules.melee import best_guard
from ..rules.tables import GRAVE
from ..state import Action, DeusExFight, DeusExFighter
from .basic import first_weapon
from .estimates import mean_margin


class Sign(IntEnum):
    POINTS = FIRST_SYSTEM_MEASURE
    ATTACK_DICE = auto()
    GUARD_DICE = auto()
    HOLD_DICE = auto()
    DICE_LOST = auto()
    MULTIPLIER = auto()
    STRESS = auto()
    TASK_DICE = auto()
    EDGE_DISTANCE = auto()
    # Flags.
    HELD = auto()
    HOLDING = auto()
    HOLDS_SUBDUE = auto()
    SEVERAL_WEAPONS = auto()
    STRUCK_AT = auto()
    THREATENED = auto()
    CAN_SAVE = auto()


@inlined
def is_ranged(fight: DeusExFight, fighter: DeusExFighter, slot: int) -> bool:
    return not has(fight.sheets[fighter.index].melee_weapons, slot)


@inlined
def free_move(fight: DeusExFight, fighter: DeusExFighter) -> float:
    """How far it can go and still act."""
    return fight.sheets[fighter.index].speed if fight.rules.move_and_act else 0.0


@inlined
def edge_distance(fight: DeusExFight, fighter: DeusExFighter) -> float:
    return fight.setup.radius - distance_to(fighter, fight.setup.centre_x, fight.setup.centre_y)


@rule
def mean_harm(fight: DeusExFight, fighter: DeusExFighter, slot: int, ranged: bool, difficulty: int) -> float:
    weapon, lost = fight.sheets[fighter.index].weapons[slot], dice_lost(fighter)
    if ranged:
        return weapon.multiplier * mean_margin(weapon.shot, lost, difficulty)
    return weapon.multiplier * mean_margin(weapon.blow, lost, difficulty)


@inlined
def usual_harm(fight: DeusExFight, fighter: DeusExFighter) -> float:
    slot = first_weapon(fight, fighter)
    return mean_harm(fight, fighter, slot, is_ranged(fight, fighter, slot), fight.rules.melee_difficulty)


@implements(health)
def _health(fight: DeusExFight, fighter: DeusExFighter) -> float:
    """A fighter stands until -4."""
    return max(0, fighter.hp - GRAVE) / (fight.sheets[fighter.index].max_hp - GRAVE)


@implements(danger)
def _danger(fight: DeusExFight, fighter: DeusExFighter) -> float:
    return 0.0 if fighter.holders > 0 else usual_harm(fight, fighter)


@implements(shooting_range)
def _shooting_range(fight: DeusExFight, fighter: DeusExFighter) -> float:
    slot = first_weapon(fight, fighter)
    return fight.sheets[fighter.index].weapons[slot].range if is_ranged(fight, fighter, slot) else 0.0


@implements(ammunition)
def _ammunition(fight: DeusExFight, fighter: DeusExFighter) -> int:
    slot = first_weapon(fight, fighter)
    return fighter.loaded[slot] if is_ranged(fight, fighter, slot) else 0


@implements(own_measure)
def _measure(fight: DeusExFight, fighter: DeusExFighter, code: int) -> float:
    if code >= Sign.HELD:
        return 1.0 * _flag(fight, fighter, code)
    if code == Sign.EDGE_DISTANCE:
        return edge_distance(fight, fighter)
    if code == Sign.MULTIPLIER:
        return fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)].multiplier
    return 1.0 * _count(fight, fighter, code)


@rule
def _count(fight: DeusExFight, fighter: DeusExFighter, code: int) -> int:
    sheet, lost = fight.sheets[fighter.index], dice_lost(fighter)
    if code == Sign.POINTS or code == Sign.STRESS:
        return fighter.points if code == Sign.POINTS else fighter.stress
    if code == Sign.DICE_LOST:
        return lost
    dice = sheet.task.dice if code == Sign.TASK_DICE else sheet.grip.dice
    if code == Sign.GUARD_DICE:
        dice = sheet.weapons[best_guard(fight, fighter)].blow.dice
    elif code == Sign.ATTACK_DICE:
        slot = first_weapon(fight, fighter)
        dice = sheet.weapons[slot].shot.dice if is_ranged(fight, fighter, slot) else sheet.weapons[slot].blow.dice
    return max(0, dice - lost)


@rule
def _flag(fight: DeusExFight, fighter: DeusExFighter, code: int) -> bool:
    if code == Sign.HELD or code == Sign.HOLDING:
        return fighter.holders > 0 if code == Sign.HELD else fighter.holding != NOBODY
    if code == Sign.HOLDS_SUBDUE:
        return fight.rules.submits_after > 0
    if code == Sign.SEVERAL_WEAPONS:
        return count_bits(fighter.usable) > 2  # bare hands are one
    if code == Sign.CAN_SAVE:
        return dying_friend(fight, fighter) != NOBODY
    return is_struck_at(fight, fighter) if code == Sign.STRUCK_AT else is_threatened(fight, fighter)


@rule
def is_struck_at(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """By someone who has declared it this round, and can get there."""
    for index in range(fight.setup.fighter_count):
        foe = fight.fighters[index]
        strikes = foe.target == fighter.index and Action.STRIKE <= foe.action <= Action.HOLD
        if strikes and is_foe(fighter, foe) and within(fighter, foe, REACH + free_move(fight, foe)):
            return True
    return False


@rule
def is_threatened(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """An enemy with dice left has it within reach, or within range."""
    for index in range(fight.setup.fighter_count):
        foe = fight.fighters[index]
        if is_foe(fighter, foe) and foe.holders == 0 and usual_harm(fight, foe) > 0:
            reach = fight.sheets[index].weapons[first_weapon(fight, foe)].range
            if in_reach(fighter, foe) or (
                is_ranged(fight, foe, first_weapon(fight, foe)) and within(fighter, foe, reach)
            ):
                return True
    return False


@rule
def dying_friend(fight: DeusExFight, carer: DeusExFighter) -> int:
    """The ally with the least time left whom it could treat this round, or NOBODY."""
    found, least = NOBODY, FAR
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if (
            other.dies_in > 0
            and is_friend(carer, other)
            and is_better(fight, carer, index, other.dies_in, found, least)
        ):
            treatable = needs(fight, carer, other, Action.FIRST_AID)
            if treatable and within(carer, other, rounds_reach(fight, carer)):
                found, least = index, other.dies_in
    return found
