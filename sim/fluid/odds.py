"""How a seasoned fighter weighs an exchange of blows, for the orders of tactics files."""

from ..decisions import has
from ..field import in_reach
from ..rule import inlined, rule
from ..state import NOBODY
from .body import arm_score, can_defend, condition_penalty, protection, wound_penalty
from .judgement import mastery
from .state import FluidFight, FluidFighter, Stat, Use

LARGEST_MATCHED_FEINT = 7  # the AGI of the nimblest new character (2.1)
WORTH_PRESSING = 3


@inlined
def measured_feint(fighter: FluidFighter, target: FluidFighter) -> int:
    """Two huge feints cancel in the scores and leave no damage, so both drop what they have in common past a point."""
    agility = fighter.stats[Stat.AGI]
    return agility - max(0, min(agility, target.stats[Stat.AGI]) - LARGEST_MATCHED_FEINT)


@rule
def _worth(fight: FluidFight, fighter: FluidFighter) -> int:
    """In half points of score. A point of score adds to its damage and takes from the enemy's; the rest do only one."""
    score = mastery(fight, fighter, fighter.weapon) - wound_penalty(fight, fighter, Use.MELEE)
    score -= condition_penalty(fight, fighter)
    return 2 * score + fighter.stats[Stat.AGI] + arm_score(fighter, fighter.weapon) + protection(fight, fighter)


@inlined
def _has_struck(fight: FluidFight, fighter: FluidFighter) -> bool:
    by_hand = not has(fight.sheets[fighter.index].shooters, fighter.weapon) or fight.rules.extra_shots
    return fighter.active and fighter.last_weapon != NOBODY and fighter.last_use == Use.MELEE and by_hand


@rule
def pressing_pays(fight: FluidFight, fighter: FluidFighter) -> bool:
    """Whether it keeps a clear lead in one more exchange. Only allies as able as itself can be counted on to join."""
    if fighter.target == NOBODY or not _has_struck(fight, fighter):
        return False
    target = fight.fighters[fighter.target]
    if not target.active or not in_reach(fighter, target):
        return False
    if not can_defend(fight, target) or target.guarding:
        return True
    worth, allies = _worth(fight, fighter), 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        beside = other.team == fighter.team and other.target == target.index and in_reach(other, target)
        if beside and index != fighter.index and _has_struck(fight, other):
            allies += int(_worth(fight, other) >= worth)
    return worth + 2 * (allies - fighter.actions) - _worth(fight, target) >= 2 * WORTH_PRESSING
