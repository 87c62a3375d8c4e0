"""Rough figures for an exchange of blows, which the heuristics compare."""

import math

from ...core.decisions import has
from ...core.rule import inlined, rule
from ...mechanics.field import distance, in_reach
from ..rules.advantages import range_band
from ..rules.body import arm_score, can_defend, condition_penalty, protection, weapon_stat, wound_penalty
from ..rules.d10 import SUCCESS
from ..rules.traits import best_trait, trait_score, weapon_skill
from ..state import FluidFight, FluidFighter, Stat, Use

_MEAN_DIE = 5.5
_SPREAD = 5.0  # about the standard deviation of an opposed roll


@inlined
def mastery(fight: FluidFight, fighter: FluidFighter, arm: int) -> int:
    return fighter.stats[weapon_stat(fight, fighter, arm)] + weapon_skill(fight, fighter, arm)


@rule
def best_trait_score(fight: FluidFight, fighter: FluidFighter, use: int) -> int:
    sheet = fight.sheets[fighter.index]
    return trait_score(sheet, best_trait(fight, fighter, sheet.suited[use] & sheet.strengths))


@rule
def _skill(fight: FluidFight, fighter: FluidFighter) -> int:
    hampered = wound_penalty(fight, fighter, Use.MELEE) + condition_penalty(fight, fighter)
    return mastery(fight, fighter, fighter.weapon) - hampered


@rule
def fighting_value(fight: FluidFight, fighter: FluidFighter) -> int:
    """Skill counts double, since it both adds to its damage and takes from the enemy's."""
    equipment = arm_score(fighter, fighter.weapon) + protection(fight, fighter)
    return 2 * _skill(fight, fighter) + fighter.stats[Stat.AGI] + equipment


@rule
def mean_damage(fight: FluidFight, attacker: FluidFighter, target: FluidFighter, allies: int) -> float:
    """Roughly, against a target that feints or dodges. Luck leaves some damage even to a negative margin."""
    margin = 1.0 * (_skill(fight, attacker) + arm_score(attacker, attacker.weapon) - protection(fight, target))
    if has(fight.sheets[attacker.index].shooters, attacker.weapon) and not in_reach(attacker, target):
        margin -= range_band(distance(attacker, target)) + max(SUCCESS - _MEAN_DIE, 1.0 * target.stats[Stat.AGI])
    elif can_defend(fight, target):
        margin += allies - _skill(fight, target) - target.stats[Stat.AGI]
    else:
        margin -= SUCCESS - _MEAN_DIE
    return (margin + math.sqrt(margin * margin + _SPREAD * _SPREAD)) / 2
