"""How a seasoned fighter weighs an exchange of blows, for the orders of tactics files."""

import math

from ...core.decisions import has
from ...core.rule import inlined, rule
from ...core.state import NOBODY
from ...core.ties import is_better
from ...mechanics.field import FAR, SLACK, distance, in_reach
from ..rules.advantages import range_band
from ..rules.body import arm_score, can_defend, condition_penalty, protection, wound_penalty
from ..rules.d10 import SUCCESS
from ..rules.wounds import GRAVE
from ..state import FluidFight, FluidFighter, Stat, Use
from .conditions import mastery

LARGEST_MATCHED_FEINT = 7  # the AGI of the nimblest new character (2.1)
WORTH_PRESSING = 3

_MEAN_DIE = 5.5
_SPELL_DAMAGE = 3.0  # what a caster is taken to be worth a round
_SPREAD = 5.0  # about the standard deviation of an opposed roll


@inlined
def measured_feint(fighter: FluidFighter, target: FluidFighter) -> int:
    """Two huge feints cancel in the scores and leave no damage, so both drop what they have in common past a point."""
    agility = fighter.stats[Stat.AGI]
    return agility - max(0, min(agility, target.stats[Stat.AGI]) - LARGEST_MATCHED_FEINT)


@rule
def _skill(fight: FluidFight, fighter: FluidFighter) -> int:
    hampered = wound_penalty(fight, fighter, Use.MELEE) + condition_penalty(fight, fighter)
    return mastery(fight, fighter, fighter.weapon) - hampered


@rule
def _worth(fight: FluidFight, fighter: FluidFighter) -> int:
    """In half points of score. A point of score adds to its damage and takes from the enemy's; the rest do only one."""
    return (
        2 * _skill(fight, fighter)
        + fighter.stats[Stat.AGI]
        + arm_score(fighter, fighter.weapon)
        + protection(fight, fighter)
    )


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


@rule
def _mean_damage(fight: FluidFight, attacker: FluidFighter, target: FluidFighter, allies: int) -> float:
    """Roughly, against a target that feints or dodges. Luck leaves some damage even to a negative margin."""
    margin = 1.0 * (_skill(fight, attacker) + arm_score(attacker, attacker.weapon) - protection(fight, target))
    if has(fight.sheets[attacker.index].shooters, attacker.weapon) and not in_reach(attacker, target):
        margin -= range_band(distance(attacker, target)) + max(SUCCESS - _MEAN_DIE, 1.0 * target.stats[Stat.AGI])
    elif can_defend(fight, target):
        margin += allies - _skill(fight, target) - target.stats[Stat.AGI]
    else:
        margin -= SUCCESS - _MEAN_DIE
    return (margin + math.sqrt(margin * margin + _SPREAD * _SPREAD)) / 2


@rule
def best_prey(fight: FluidFight, fighter: FluidFighter) -> int:
    """Of those offered, the one whose fall spares most damage for the time that it takes."""
    best, least = NOBODY, FAR * FAR
    for position in range(fight.choices):
        foe, allies = fight.fighters[fight.targets[position]], 0
        sheet = fight.sheets[foe.index]
        for index in range(fight.setup.fighter_count):
            other = fight.fighters[index]
            on_it = other.active and other.team == fighter.team and other.target == foe.index and in_reach(other, foe)
            allies += int(on_it and index != fighter.index)
        life = max(1, foe.hp) + (0 if sheet.minion else max(2, min(2 * GRAVE, sheet.max_hp - foe.wound_total)))
        rounds = 1 + life / (_mean_damage(fight, fighter, foe, allies) * (1 + allies))
        harm = _mean_damage(fight, foe, fighter, 0) + _SPELL_DAMAGE * int(sheet.spell_count > 0)
        cost = rounds / (SLACK if sheet.helpless else harm)
        if is_better(fight, fighter, foe.index, cost, best, least):
            best, least = foe.index, cost
    return best
