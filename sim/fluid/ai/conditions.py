"""How a Fluid fighter sizes things up, for the conditions of tactics files."""

from enum import IntEnum, auto

from ...core.rule import implements, inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...interface.vocabulary import FIRST_SYSTEM_MEASURE, danger, health, own_measure, shooting_range
from ...mechanics.field import nearest_foe
from ..rules.body import arm_score, can_defend, condition_penalty, suffers, weapon_stat
from ..rules.sanity import full_san
from ..rules.traits import best_trait, weapon_skill
from ..state import Arm, Condition, FluidFight, FluidFighter, Stat, Use


class Sign(IntEnum):
    SKILL = FIRST_SYSTEM_MEASURE
    AGI = auto()
    ARMOUR = auto()
    WOUNDS = auto()
    ACTIONS = auto()
    MEDICINE = auto()
    SAN = auto()
    TRAUMA = auto()
    PREPARED = auto()
    # Against its target.
    LEAD = auto()
    LAG = auto()
    FASTER = auto()
    # Flags.
    MINION = auto()
    ARMED = auto()
    PRONE = auto()
    HAMPERED = auto()
    DEFENCELESS = auto()
    DEFENDING = auto()
    BLEEDING = auto()
    CASTER = auto()
    INCANTING = auto()
    WARDED = auto()
    HORROR = auto()


@inlined
def mastery(fight: FluidFight, fighter: FluidFighter, arm: int) -> int:
    return fighter.stats[weapon_stat(fight, fighter, arm)] + weapon_skill(fight, fighter, arm)


@implements(health)
def _health(fight: FluidFight, fighter: FluidFighter) -> float:
    """A full character can bear as much again in wounds as it has RES."""
    sheet = fight.sheets[fighter.index]
    if sheet.minion:
        return max(0, fighter.hp) / sheet.max_hp
    return (max(0, fighter.hp) + max(0, sheet.max_hp - fighter.wound_total)) / (2 * sheet.max_hp)


@implements(danger)
def _danger(fight: FluidFight, fighter: FluidFighter) -> float:
    arm = lowest_bit(fighter.usable)
    total = mastery(fight, fighter, arm) + arm_score(fighter, arm)
    return 0.0 if fight.sheets[fighter.index].helpless else 1.0 * max(0, total)


@implements(shooting_range)
def _shooting_range(fight: FluidFight, fighter: FluidFighter) -> float:
    return fight.sheets[fighter.index].weapons[lowest_bit(fighter.usable)].range


@implements(own_measure)
def _measure(fight: FluidFight, fighter: FluidFighter, code: int) -> float:
    if code >= Sign.MINION:
        return 1.0 * _flag(fight, fighter, code)
    return 1.0 * (_against_target(fight, fighter, code) if code >= Sign.LEAD else _figure(fight, fighter, code))


@rule
def _figure(fight: FluidFight, fighter: FluidFighter, code: int) -> int:
    if code == Sign.SKILL:
        return mastery(fight, fighter, lowest_bit(fighter.usable))
    if code == Sign.MEDICINE:
        sheet = fight.sheets[fighter.index]
        trait = best_trait(fight, fighter, sheet.suited[Use.MEDICINE] & sheet.strengths)
        return 0 if trait == NOBODY else sheet.traits[trait].score
    if code == Sign.SAN:
        return full_san(fight, fighter) - fighter.mind.san_lost
    if code == Sign.TRAUMA:
        return fighter.mind.trauma
    if code == Sign.PREPARED:
        left = 0
        for slot in range(fight.sheets[fighter.index].spell_count):
            left += fight.sheets[fighter.index].spells[slot].prepared - fighter.used[slot]
        return left
    if code == Sign.AGI:
        return fighter.stats[Stat.AGI]
    if code == Sign.ARMOUR:
        return fighter.armour
    return fighter.wound_total if code == Sign.WOUNDS else fighter.actions


@rule
def _against_target(fight: FluidFight, fighter: FluidFighter, code: int) -> int:
    index = fighter.target
    if index == NOBODY or not fight.fighters[index].active:
        index = nearest_foe(fight, fighter)
    if index == NOBODY:
        return 0
    target = fight.fighters[index]
    if code == Sign.FASTER:
        return int(fighter.initiative > target.initiative)
    lead = mastery(fight, fighter, lowest_bit(fighter.usable)) - mastery(fight, target, lowest_bit(target.usable))
    return max(0, lead if code == Sign.LEAD else -lead)


@rule
def _flag(fight: FluidFight, fighter: FluidFighter, code: int) -> bool:
    if code == Sign.MINION:
        return fight.sheets[fighter.index].minion
    if code == Sign.CASTER:
        return fight.sheets[fighter.index].spell_count > 0
    if code == Sign.INCANTING:
        return fighter.casting.left > 0
    if code == Sign.WARDED:
        return suffers(fight, fighter, Condition.WARDED) > 0
    if code == Sign.HORROR:
        return fight.sheets[fighter.index].horror > 0
    if code == Sign.ARMED:
        return lowest_bit(fighter.usable) < Arm.SHIELD
    if code == Sign.HAMPERED:
        return condition_penalty(fight, fighter) > 0
    if code == Sign.DEFENCELESS:
        return not can_defend(fight, fighter)
    if code == Sign.DEFENDING:
        return fighter.guarding
    return fighter.prone if code == Sign.PRONE else fighter.dying
