"""The conditions that Fluid's tactics files may use."""

from ...core.rule import implements, lowest_bit, rule
from ...core.state import NOBODY
from ...interface.briefing import metres_a_round, wear
from ...interface.vocabulary import condition, danger, health, shooting_range
from ...mechanics.targeting import quarry_of
from ..questions import Arm
from ..rules.body import arm_score, can_defend, condition_penalty, suffers
from ..rules.sanity import full_san
from ..state import Condition, FluidFight, FluidFighter, Stat, Use
from .estimates import best_trait_score, life_of, mastery, mean_harm


@implements(health)
def _health(fight: FluidFight, fighter: FluidFighter) -> float:
    """A full character can bear as much again in wounds as it has RES."""
    sheet = fight.sheets[fighter.index]
    if sheet.minion:
        return max(0, fighter.hp) / sheet.max_hp
    return (max(0, fighter.hp) + max(0, sheet.max_hp - fighter.wound_total)) / (2 * sheet.max_hp)


@implements(metres_a_round)
def _metres_a_round(fight: FluidFight, fighter: FluidFighter) -> float:
    return fighter.pace


@implements(wear)
def _wear(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter) -> float:
    return 0.0 if fight.sheets[attacker.index].helpless else mean_harm(fight, attacker, victim) / life_of(fight, victim)


@implements(danger)
def _danger(fight: FluidFight, fighter: FluidFighter) -> float:
    arm = lowest_bit(fighter.usable)
    total = mastery(fight, fighter, arm) + arm_score(fighter, arm)
    return 0.0 if fight.sheets[fighter.index].helpless else 1.0 * max(0, total)


@implements(shooting_range)
def _shooting_range(fight: FluidFight, fighter: FluidFighter) -> float:
    return fight.sheets[fighter.index].weapons[lowest_bit(fighter.usable)].range


@rule
def _skill_difference(fight: FluidFight, fighter: FluidFighter) -> int:
    index = quarry_of(fight, fighter)
    return 0 if index == NOBODY else _skill(fight, fighter) - _skill(fight, fight.fighters[index])


@condition("skill", "{who} has {amount} in its weapon's stat and Trait together", steps=(6, 8, 10))
def _skill(fight: FluidFight, fighter: FluidFighter) -> int:
    return mastery(fight, fighter, lowest_bit(fighter.usable))


@condition("lead", "{who} leads its target by {amount} in stat and Trait", steps=(1, 3, 5))
def _lead(fight: FluidFight, fighter: FluidFighter) -> int:
    return max(0, _skill_difference(fight, fighter))


@condition("lag", "{who} trails its target by {amount} in stat and Trait", steps=(1, 3, 5))
def _lag(fight: FluidFight, fighter: FluidFighter) -> int:
    return max(0, -_skill_difference(fight, fighter))


@condition("AGI", "{who} has an AGI of {amount}", steps=(4, 6))
def _agility(fight: FluidFight, fighter: FluidFighter) -> int:
    return fighter.stats[Stat.AGI]


@condition("armour", "{who} has {amount} of armour", steps=(1, 2, 3))
def _armour(fight: FluidFight, fighter: FluidFighter) -> int:
    return fighter.armour


@condition("wounds", "{who} has wounds totalling {amount}", steps=(1, 3, 6))
def _wounds(fight: FluidFight, fighter: FluidFighter) -> int:
    return fighter.wound_total


@condition("actions", "{who} has taken {amount} actions this round", steps=(1, 2, 3))
def _actions(fight: FluidFight, fighter: FluidFighter) -> int:
    return fighter.actions


@condition("medicine", "{who} has {amount} in a Trait for medicine", steps=(1, 3))
def _medicine(fight: FluidFight, fighter: FluidFighter) -> int:
    return best_trait_score(fight, fighter, Use.MEDICINE)


@condition("minion", "{who} is a minion", "{who} is no minion")
def _is_minion(fight: FluidFight, fighter: FluidFighter) -> bool:
    return fight.sheets[fighter.index].minion


@condition("armed", "{who} holds a weapon", "{who} holds no weapon")
def _is_armed(fight: FluidFight, fighter: FluidFighter) -> bool:
    return lowest_bit(fighter.usable) < Arm.SHIELD


@condition("prone", "{who} is on the ground", "{who} is on its feet")
def _is_prone(fight: FluidFight, fighter: FluidFighter) -> bool:
    return fighter.prone


@condition("hampered", "{who} is stunned, blinded or entangled", "{who} is not stunned, blinded or entangled")
def _is_hampered(fight: FluidFight, fighter: FluidFighter) -> bool:
    return condition_penalty(fight, fighter) > 0


@condition("defenceless", "{who} cannot defend itself", "{who} can defend itself")
def _is_defenceless(fight: FluidFight, fighter: FluidFighter) -> bool:
    return not can_defend(fight, fighter)


@condition("defending", "{who} is in full defence", "{who} is not in full defence")
def _is_defending(fight: FluidFight, fighter: FluidFighter) -> bool:
    return fighter.guarding


@condition("faster", "{who} has a higher INI than its target", "{who} has no higher INI than its target")
def _is_faster(fight: FluidFight, fighter: FluidFighter) -> bool:
    index = quarry_of(fight, fighter)
    return index != NOBODY and fighter.initiative > fight.fighters[index].initiative


@condition("bleeding", "{who} is bleeding", "{who} is not bleeding")
def _is_bleeding(fight: FluidFight, fighter: FluidFighter) -> bool:
    return fighter.dying


@condition("SAN", "{who} has {amount} SAN", steps=(3, 6))
def _san(fight: FluidFight, fighter: FluidFighter) -> int:
    return full_san(fight, fighter) - fighter.mind.san_lost


@condition("trauma", "{who} has traumas totalling {amount}", steps=(1, 3))
def _trauma(fight: FluidFight, fighter: FluidFighter) -> int:
    return fighter.mind.trauma


@condition("prepared spells", "{who} has {amount} spells prepared", steps=(1, 3))
def _prepared_spells(fight: FluidFight, fighter: FluidFighter) -> int:
    sheet, left = fight.sheets[fighter.index], 0
    for slot in range(sheet.spell_count):
        left += sheet.spells[slot].prepared - fighter.used[slot]
    return left


@condition("caster", "{who} knows spells", "{who} knows no spell")
def _is_caster(fight: FluidFight, fighter: FluidFighter) -> bool:
    return fight.sheets[fighter.index].spell_count > 0


@condition("incanting", "{who} is part-way through a spell", "{who} has no spell under way")
def _is_incanting(fight: FluidFight, fighter: FluidFighter) -> bool:
    return fighter.casting.left > 0


@condition("warded", "{who} is under a ward", "{who} is under no ward")
def _is_warded(fight: FluidFight, fighter: FluidFighter) -> bool:
    return suffers(fight, fighter, Condition.WARDED) > 0


@condition("horror", "{who} is a horror", "{who} is no horror")
def _is_horror(fight: FluidFight, fighter: FluidFighter) -> bool:
    return fight.sheets[fighter.index].horror > 0
