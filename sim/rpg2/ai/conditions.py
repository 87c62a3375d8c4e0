"""The conditions that RPG 2.0 adds to tactics files, and its part in the shared ones."""

from ...core.dice import average
from ...core.rule import implements
from ...core.state import NOBODY
from ...interface.briefing import metres_a_round, wear
from ...interface.vocabulary import ammunition, condition, danger, shooting_range
from ...mechanics.targeting import quarry_of
from ..questions import Posture
from ..rules.armour import bears_shield, mean_protection
from ..rules.body import pace, weapon_of
from ..rules.d20 import chance
from ..rules.hazards import threat_to
from ..rules.healing import doses_left
from ..rules.magic import can_cast
from ..rules.tables import Spot
from ..state import SHORT_BURST_ROUNDS, Rpg2Fight, Rpg2Fighter
from . import estimates
from .basic import first_weapon
from .estimates import fights_close, mean_damage, mean_harm

STATE_WORTH = (0, 15, 8, 3)  # each `Enchantment`, in points of damage


@implements(shooting_range)
def _shooting_range(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    weapon = fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)]
    return 0.0 if fights_close(fight, fighter) else weapon.range


@implements(ammunition)
def _ammunition(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    return 0 if fights_close(fight, fighter) else fighter.carried[first_weapon(fight, fighter)].loaded


@implements(metres_a_round)
def _metres_a_round(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    return pace(fight, fighter)


@implements(wear)
def _wear(fight: Rpg2Fight, attacker: Rpg2Fighter, victim: Rpg2Fighter) -> float:
    return estimates.threat_of(fight, attacker, victim)


@implements(danger)
def _danger(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    slot = first_weapon(fight, fighter)
    sheet, harm = fight.sheets[fighter.index], mean_harm(fight, fighter, slot, not fights_close(fight, fighter))
    for index in range(sheet.spell_count):
        spell = sheet.spells[index]
        if spell.cost <= fighter.magic:
            size = average(spell.damage) + average(spell.effect.damage) + STATE_WORTH[spell.state]
            harm = max(harm, chance(sheet.casting + spell.difficulty) * size)
    return 0.0 if fighter.helpless else harm


@condition("attack value", "{who} attacks under {amount}", steps=(8, 11, 14))
def _attack_value(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    weapon = fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)]
    return weapon.melee_value if fights_close(fight, fighter) else weapon.missile_value


@condition("COR", "{who} has a COR of {amount}", steps=(5, 7, 10))
def _cor(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    return fight.sheets[fighter.index].cor


@condition("head armour", "{who} wears head armour that stops {amount} on average", steps=(1, 3))
def _head_armour(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    sheet = fight.sheets[fighter.index]
    return min(mean_protection(sheet, Spot.HEAD), mean_protection(sheet, Spot.NECK))


@condition("damage", "{who} has a weapon that does {amount} on average", steps=(4, 6, 9))
def _damage(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    return mean_damage(fight, fighter, first_weapon(fight, fighter), not fights_close(fight, fighter))


@condition("armour", "{who} wears chest armour that stops {amount} on average", steps=(1, 3, 6))
def _armour(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    return mean_protection(fight.sheets[fighter.index], Spot.CHEST)


@condition("dodge value", "{who} dodges under {amount}", steps=(8, 11, 14))
def _dodge(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    return fight.sheets[fighter.index].dodge + fight.sheets[fighter.index].armour_penalty


@condition("speed", "{who} can move {amount} metres a round", steps=(5, 10))
def _speed(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    return pace(fight, fighter)


@condition("bursts", "{who} can fire a burst", "{who} cannot fire a burst")
def _bursts(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    slot = first_weapon(fight, fighter)
    return fight.sheets[fighter.index].weapons[slot].burst and fighter.carried[slot].loaded >= SHORT_BURST_ROUNDS


@condition(
    "knock out pays",
    "{who} would fell its target sooner by a knock-out",
    "{who} would fell its target sooner by wounds",
)
def _knock_out_pays(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    quarry = quarry_of(fight, fighter)
    return quarry != NOBODY and estimates.knock_out_pays(fight, fighter, fight.fighters[quarry])


@condition(
    "charge pays",
    "{who} would do better to charge than to walk up and strike twice",
    "{who} would gain nothing by a charge",
)
def _charge_pays(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    quarry = quarry_of(fight, fighter)
    return quarry != NOBODY and estimates.charge_pays(fight, fighter, fight.fighters[quarry])


@condition(
    "spell pays",
    "{who} would do more with a spell than with its weapon",
    "{who} would do more with its weapon than with a spell",
)
def _spell_pays(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    quarry = quarry_of(fight, fighter)
    return quarry != NOBODY and estimates.spell_pays(fight, fighter, fight.fighters[quarry])


@condition(
    "clearing pays",
    "{who} has weaker enemies between it and the objective",
    "{who} has a free way to the objective, or stronger enemies",
)
def _clearing_pays(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return estimates.should_clear_the_way(fight, fighter)


@condition("all out", "{who} is in the offensive posture", "{who} is not in the offensive posture")
def _all_out(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.posture == Posture.OFFENSIVE


@condition("shield", "{who} bears a shield", "{who} bears no shield")
def _shield(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return bears_shield(fight, fighter)


@condition("armed", "{who} holds a weapon", "{who} holds no weapon")
def _armed(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return weapon_of(fight, fighter).hands > 0


@condition("in melee", "{who} has declared melee", "{who} has not declared melee")
def _in_melee(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.in_melee


@condition("on guard", "{who} has a defence left this round", "{who} has no defence left this round")
def _on_guard(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.defences_made < fighter.defences


@condition("prone", "{who} is on the ground", "{who} is on its feet")
def _prone(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.prone


@condition("bleeding", "{who} is bleeding", "{who} is not bleeding")
def _bleeding(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.bleeding > 0


@condition("helpless", "{who} is bound or paralysed", "{who} is neither bound nor paralysed")
def _helpless(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.helpless


@condition("burning", "{who} is on fire", "{who} is not on fire")
def _burning(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.ailments.burning


@condition("poisoned", "{who} is poisoned", "{who} is not poisoned")
def _poisoned(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return fighter.ailments.poisoned > 0


@condition("in danger", "{who} is in a place that harms it", "{who} is in a safe place")
def _in_hazard(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return threat_to(fight, fighter) != NOBODY


@condition("caster", "{who} can cast a spell", "{who} cannot cast a spell")
def _caster(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return can_cast(fight, fighter)


@condition("magic", "{who} has {amount} magic points", steps=(3, 8, 15))
def _magic(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    return fighter.magic


@condition("casting value", "{who} casts under {amount}", steps=(10, 14))
def _casting(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    return fight.sheets[fighter.index].casting if fight.sheets[fighter.index].magic > 0 else 0


@condition("sanity", "{who} has {amount} sanity points", steps=(5, 10))
def _sanity(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    return fighter.sanity


@condition("doses", "{who} has {amount} doses of potion", steps=(1, 3))
def _doses(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    return doses_left(fighter)
