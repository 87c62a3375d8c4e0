"""Whom each action can be used on."""

from ...core.decisions import has, offer_target
from ...core.rule import inlined, rule
from ...core.state import Status
from ...mechanics.field import REACH, foes_of, is_foe, within
from ..state import EFFECTS, HELPFUL, Action, SystmjFight, SystmjFighter


@rule
def has_foe_within(fight: SystmjFight, fighter: SystmjFighter, metres: float) -> bool:
    foes = foes_of(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        if within(fighter, foe, metres):
            return True
    return False


@inlined
def is_target(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter, action: int) -> bool:
    """A stealth attack needs an unaware enemy, and care a hurt ally or oneself."""
    if not has(HELPFUL, action):
        return is_foe(fighter, other) and (other.unaware or (action != Action.SNEAK and action != Action.AMBUSH))
    if other.team != fighter.team:
        return False
    if action == Action.WARD or action == Action.BOOST:
        return other.active
    hurt = (other.active or other.status == Status.DOWN) and other.hp < fight.sheets[other.index].max_hp
    return hurt and (action == Action.HEAL or not other.tended)


@rule
def count_targets(fight: SystmjFight, fighter: SystmjFighter, action: int, metres: float) -> int:
    count = 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        count += int(is_target(fight, fighter, other, action) and within(fighter, other, metres))
    return count


@rule
def offer_targets(fight: SystmjFight, fighter: SystmjFighter) -> None:
    """Those that the action under way can reach, and has not yet been used on."""
    sheet, turn, metres = fight.sheets[fighter.index], fight.turn, REACH
    if fighter.action == Action.SHOOT or fighter.action == Action.THROW:
        metres = sheet.gear[turn.weapon].range
    elif has(EFFECTS, fighter.action):
        metres = sheet.assets[fighter.asset].range
    foes, helps = foes_of(fight, fighter), has(HELPFUL, fighter.action)
    for place in range(fight.setup.fighter_count if helps else foes.count):
        index = place if helps else foes.indexes[place]
        other = fight.fighters[index]
        fit = is_target(fight, fighter, other, fighter.action) and within(fighter, other, metres)
        for position in range(turn.chosen_count):
            fit &= turn.chosen[position] != index
        offer_target(fight, index, fit)
