"""Rough figures for an exchange of blows, which the heuristics compare."""

import math

from ...core.decisions import has
from ...core.rule import inlined, rule
from ...mechanics.field import distance, in_reach
from ..rules.advantages import range_band
from ..rules.body import arm_score, can_defend, condition_penalty, protection, weapon_stat, wound_penalty
from ..rules.d10 import SUCCESS
from ..rules.spells import spell_band
from ..rules.traits import best_trait, trait_score, weapon_skill
from ..rules.wounds import GRAVE
from ..state import FluidFight, FluidFighter, Stat, Use
from .magic import ATTACK, quickest, spell_total

_MEAN_DIE = 5.5
_SPREAD = 5.0  # about the standard deviation of an opposed roll


@inlined
def mastery(fight: FluidFight, fighter: FluidFighter, arm: int) -> int:
    return fighter.stats[weapon_stat(fight, fighter, arm)] + weapon_skill(fight, fighter, arm)


@rule
def best_trait_score(fight: FluidFight, fighter: FluidFighter, use: int) -> int:
    sheet = fight.sheets[fighter.index]
    return trait_score(sheet, best_trait(fight, fighter, sheet.suited[use] & sheet.strengths))


@inlined
def fighting_skill(fight: FluidFight, fighter: FluidFighter) -> int:
    hampered = wound_penalty(fight, fighter, Use.MELEE) + condition_penalty(fight, fighter)
    return mastery(fight, fighter, fighter.weapon) - hampered


@rule
def fighting_value(fight: FluidFight, fighter: FluidFighter) -> int:
    """Skill counts double, since it both adds to its damage and takes from the enemy's."""
    equipment = arm_score(fighter, fighter.weapon) + protection(fight, fighter)
    return 2 * fighting_skill(fight, fighter) + fighter.stats[Stat.AGI] + equipment


@inlined
def mean_damage(fight: FluidFight, attacker: FluidFighter, target: FluidFighter, allies: int) -> float:
    """Roughly, against a target that feints or dodges."""
    margin = 1.0 * (fighting_skill(fight, attacker) + arm_score(attacker, attacker.weapon) - protection(fight, target))
    if has(fight.sheets[attacker.index].shooters, attacker.weapon) and not in_reach(attacker, target):
        margin -= range_band(distance(attacker, target)) + max(SUCCESS - _MEAN_DIE, 1.0 * target.stats[Stat.AGI])
    elif can_defend(fight, target):
        margin += allies - fighting_skill(fight, target) - target.stats[Stat.AGI]
    else:
        margin -= SUCCESS - _MEAN_DIE
    return _mean_excess(margin)


@rule
def mean_spell_damage(fight: FluidFight, caster: FluidFighter, target: FluidFighter) -> float:
    """That of its best damaging spell, cast at full range against a dodge. 0 if it has none."""
    sheet, most = fight.sheets[caster.index], 0.0
    for slot in range(sheet.spell_count):
        spell = sheet.spells[slot]
        if has(ATTACK, spell.effect):
            total = spell_total(fight, caster, slot, spell_band(spell.range), 0, quickest(fight, caster, slot))
            armour = 0 if spell.ignores_armour else protection(fight, target)
            most = max(most, _mean_excess(1.0 * (total - target.stats[Stat.AGI] - armour)))
    return most


@inlined
def mean_harm(fight: FluidFight, attacker: FluidFighter, target: FluidFighter) -> float:
    """By its weapon or its best spell."""
    harm, casts = mean_damage(fight, attacker, target, 0), fight.sheets[attacker.index].spell_count > 0
    return max(harm, mean_spell_damage(fight, attacker, target)) if casts else harm


@inlined
def life_of(fight: FluidFight, fighter: FluidFighter) -> int:
    """About the damage that it would take to put it out."""
    sheet = fight.sheets[fighter.index]
    return max(1, fighter.hp) + (0 if sheet.minion else max(2, min(2 * GRAVE, sheet.max_hp - fighter.wound_total)))


@inlined
def _mean_excess(margin: float) -> float:
    """By how much an opposed roll is won on average, counting a loss as 0."""
    return (margin + math.sqrt(margin * margin + _SPREAD * _SPREAD)) / 2
