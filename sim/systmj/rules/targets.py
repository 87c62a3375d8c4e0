"""Whom each action can be used on."""

from ...core.decisions import offer_target
from ...core.rule import inlined, rule
from ...core.state import Status
from ...mechanics.field import REACH, is_foe, within
from ..state import Action, SystmjFight, SystmjFighter


@inlined
def is_helpful(action: int) -> bool:
    return action == Action.FIRST_AID or action >= Action.HEAL


@inlined
def _suits(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter, action: int) -> bool:
    """A stealth attack needs an unaware enemy, and care a hurt ally or oneself."""
    if not is_helpful(action):
        return is_foe(fighter, other) and (other.unaware or (action != Action.SNEAK and action != Action.AMBUSH))
    if other.team != fighter.team:
        return False
    if action == Action.WARD or action == Action.BOOST:
        return other.active
    hurt = (other.active or other.status == Status.DOWN) and other.hp < fight.sheets[other.index].max_hp
    return hurt and (action == Action.HEAL or not other.tended)


@rule
def has_target(fight: SystmjFight, fighter: SystmjFighter, action: int, metres: float) -> bool:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if _suits(fight, fighter, other, action) and within(fighter, other, metres):
            return True
    return False


@rule
def offer_targets(fight: SystmjFight, fighter: SystmjFighter) -> None:
    """Those that the action under way can reach, and has not yet been used on."""
    sheet, deed, metres = fight.sheets[fighter.index], fight.deed, REACH
    if fighter.action == Action.SHOOT or fighter.action == Action.THROW:
        metres = sheet.gear[deed.weapon].range
    elif fighter.action >= Action.SWEEP:
        metres = sheet.assets[fighter.asset].range
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        fit = _suits(fight, fighter, other, fighter.action) and within(fighter, other, metres)
        for position in range(deed.chosen_count):
            fit &= deed.chosen[position] != index
        offer_target(fight, index, fit)
