"""How an RPG 2.0 fighter sizes things up, for tactics files."""

from enum import IntEnum, auto

from ...core.decisions import has
from ...core.dice import average
from ...core.rule import implements, rule
from ...core.state import NO_ANSWER, NOBODY, Fighter
from ...core.ties import is_better
from ...interface.spec import MOST_HP
from ...interface.vocabulary import (
    FIRST_SYSTEM_MEASURE,
    ammunition,
    danger,
    heuristic_choice,
    own_measure,
    shooting_range,
)
from ...mechanics.field import FAR, REACH, distance, is_foe, within
from ...mechanics.targeting import quarry_of
from ..rules.armour import bears_shield, mean_protection
from ..rules.body import at_hand, pace, weapon_of
from ..rules.d20 import chance
from ..rules.defence import defence_value
from ..rules.hazards import threat_to
from ..rules.healing import doses_left
from ..rules.magic import can_cast
from ..rules.ranged import is_missile
from ..rules.tables import Spot
from ..state import MAX_WEAPONS, SHORT_BURST_ROUNDS, Action, Defence, Posture, Rpg2Fight, Rpg2Fighter
from .basic import first_weapon
from .estimates import (
    best_target,
    best_weapon,
    charge_pays,
    knock_out_pays,
    mean_damage,
    mean_harm,
    should_clear_the_way,
    spell_pays,
)
from .magic import FAIR_CHANCE, FIRST_LORE, Lore, lore_choice

STATE_WORTH = (0, 15, 8, 3)  # each `Enchantment`, in points of damage


class Sign(IntEnum):
    ATTACK_VALUE = FIRST_SYSTEM_MEASURE
    COR = auto()
    HEAD_ARMOUR = auto()
    SHIELD = auto()
    ARMED = auto()
    IN_MELEE = auto()
    ON_GUARD = auto()
    PRONE = auto()
    BLEEDING = auto()
    ALL_OUT = auto()
    DAMAGE = auto()
    ARMOUR = auto()
    DODGE = auto()
    SPEED = auto()
    BURSTS = auto()
    KNOCK_OUT_PAYS = auto()
    CHARGE_PAYS = auto()
    SPELL_PAYS = auto()
    CLEARING_PAYS = auto()
    CASTER = auto()
    BURNING = auto()
    POISONED = auto()
    IN_HAZARD = auto()
    HELPLESS = auto()
    MAGIC = auto()
    CASTING = auto()
    SANITY = auto()
    DOSES = auto()


class Heuristic(IntEnum):
    BEST_WEAPON = 0
    BARE_SPOT = auto()
    THROW = auto()
    THROWN_WEAPON = auto()
    THROW_TARGET = auto()
    UNGUARDED = auto()
    LIKELY_DODGE = auto()
    BEST_TARGET = auto()


@rule
def _is_ranged(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int) -> bool:
    return not has(fight.sheets[fighter.index].true_blades, slot)


@implements(shooting_range)
def _shooting_range(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    slot = first_weapon(fight, fighter)
    return fight.sheets[fighter.index].weapons[slot].range if _is_ranged(fight, fighter, slot) else 0.0


@implements(ammunition)
def _ammunition(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    slot = first_weapon(fight, fighter)
    return fighter.carried[slot].loaded if _is_ranged(fight, fighter, slot) else 0


@implements(danger)
def _danger(fight: Rpg2Fight, fighter: Rpg2Fighter) -> float:
    slot = first_weapon(fight, fighter)
    sheet, harm = fight.sheets[fighter.index], mean_harm(fight, fighter, slot, _is_ranged(fight, fighter, slot))
    for index in range(sheet.spell_count):
        spell = sheet.spells[index]
        if spell.cost <= fighter.magic:
            size = average(spell.damage) + average(spell.effect.damage) + STATE_WORTH[spell.state]
            harm = max(harm, chance(sheet.casting + spell.difficulty) * size)
    return 0.0 if fighter.helpless else harm


@implements(own_measure)
def _measure(fight: Rpg2Fight, fighter: Rpg2Fighter, code: int) -> float:
    sheet = fight.sheets[fighter.index]
    if code >= Sign.CASTER:
        return _rare_measure(fight, fighter, code)
    if code == Sign.ATTACK_VALUE:
        slot = first_weapon(fight, fighter)
        return (
            sheet.weapons[slot].missile_value if _is_ranged(fight, fighter, slot) else sheet.weapons[slot].melee_value
        )
    if code == Sign.DAMAGE:
        slot = first_weapon(fight, fighter)
        return mean_damage(fight, fighter, slot, _is_ranged(fight, fighter, slot))
    if code == Sign.ARMOUR:
        return mean_protection(sheet, Spot.CHEST)
    if code == Sign.DODGE:
        return sheet.dodge + sheet.armour_penalty
    if code == Sign.SPEED:
        return pace(fight, fighter)
    if code == Sign.COR:
        return sheet.cor
    if code == Sign.HEAD_ARMOUR:
        return min(mean_protection(sheet, Spot.HEAD), mean_protection(sheet, Spot.NECK))
    return 1.0 * _flag(fight, fighter, code)


@rule
def _rare_measure(fight: Rpg2Fight, fighter: Rpg2Fighter, code: int) -> int:
    if code == Sign.CASTER:
        return int(can_cast(fight, fighter))
    if code == Sign.BURNING:
        return int(fighter.ailments.burning)
    if code == Sign.POISONED:
        return int(fighter.ailments.poisoned > 0)
    if code == Sign.IN_HAZARD:
        return int(threat_to(fight, fighter) != NOBODY)
    if code == Sign.HELPLESS:
        return int(fighter.helpless)
    if code == Sign.MAGIC:
        return fighter.magic
    if code == Sign.CASTING:
        return fight.sheets[fighter.index].casting * int(fight.sheets[fighter.index].magic > 0)
    return fighter.sanity if code == Sign.SANITY else doses_left(fighter)


@rule
def _flag(fight: Rpg2Fight, fighter: Rpg2Fighter, code: int) -> bool:
    if code == Sign.SHIELD:
        return bears_shield(fight, fighter)
    if code == Sign.ARMED:
        return weapon_of(fight, fighter).hands > 0
    if code == Sign.BURSTS:
        slot = first_weapon(fight, fighter)
        return fight.sheets[fighter.index].weapons[slot].burst and fighter.carried[slot].loaded >= SHORT_BURST_ROUNDS
    if code >= Sign.KNOCK_OUT_PAYS:
        return _pays(fight, fighter, code)
    if code == Sign.ALL_OUT:
        return fighter.posture == Posture.OFFENSIVE
    if code == Sign.IN_MELEE:
        return fighter.in_melee
    if code == Sign.ON_GUARD:
        return fighter.defences_made < fighter.defences
    return fighter.prone if code == Sign.PRONE else fighter.bleeding > 0


@rule
def _pays(fight: Rpg2Fight, fighter: Rpg2Fighter, code: int) -> bool:
    quarry = quarry_of(fight, fighter)
    if quarry == NOBODY:
        return False
    target = fight.fighters[quarry]
    if code == Sign.CLEARING_PAYS:
        return should_clear_the_way(fight, fighter)
    if code == Sign.SPELL_PAYS:
        return spell_pays(fight, fighter, target)
    return charge_pays(fight, fighter, target) if code == Sign.CHARGE_PAYS else knock_out_pays(fight, fighter, target)


@implements(heuristic_choice)
def _heuristic(fight: Rpg2Fight, decider: Fighter, heuristic: int) -> int:
    fighter = fight.fighters[fight.decider]
    if heuristic >= FIRST_LORE:
        answers = fight.sheets[fighter.index].resourceful or heuristic == Lore.DUCK
        return lore_choice(fight, fighter, heuristic) if answers else NO_ANSWER
    if heuristic == Heuristic.BARE_SPOT:
        sheet = fight.sheets[fight.attack.target]
        return Spot.NECK if mean_protection(sheet, Spot.NECK) < mean_protection(sheet, Spot.HEAD) else Spot.HEAD
    if heuristic == Heuristic.THROW:
        return Action.THROW if _best_throw(fight, fighter) != NO_ANSWER else NO_ANSWER
    if heuristic == Heuristic.THROWN_WEAPON:
        return _best_throw(fight, fighter) if fighter.action == Action.THROW else NO_ANSWER
    if heuristic == Heuristic.THROW_TARGET:
        return _thickest(fight, fighter) if fighter.action == Action.THROW else NO_ANSWER
    if heuristic == Heuristic.UNGUARDED:
        return NO_ANSWER if fighter.action >= Action.SHOOT else _unguarded(fight, fighter)
    if heuristic == Heuristic.BEST_TARGET:
        return (
            best_target(fight, fighter)
            if fighter.action <= Action.THROW or fighter.action == Action.CAST
            else NO_ANSWER
        )
    if heuristic == Heuristic.LIKELY_DODGE:
        shot = is_missile(fight.fighters[fight.actor].action) and not has(fight.options, Defence.PARRY)
        return (
            Defence.DODGE if shot and defence_value(fight, fighter, Defence.DODGE, False) >= FAIR_CHANCE else NO_ANSWER
        )
    if not Action.STRIKE <= fighter.action < Action.THROW:
        return NO_ANSWER
    return best_weapon(fight, fighter, fight.options, is_missile(fighter.action), fighter.action == Action.KNOCK_OUT)


@rule
def _caught(fight: Rpg2Fight, thrower: Rpg2Fighter, target: Rpg2Fighter, blast: float) -> int:
    """How many enemies a blast would catch, or 0 if it would catch the thrower or an ally."""
    foes, friends = 0, 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if other.active and within(target, other, blast):
            foes += int(is_foe(thrower, other))
            friends += int(not is_foe(thrower, other))
    return foes if friends == 0 else 0


@rule
def _best_throw(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """What does most harm to a target out of reach and within an easy throw. It keeps its favourite blade."""
    sheet, best, most = fight.sheets[fighter.index], NO_ANSWER, 0.0
    quarry = quarry_of(fight, fighter)
    if quarry == NOBODY:
        return NO_ANSWER
    target, favourite = fight.fighters[quarry], first_weapon(fight, fighter)
    for slot in range(MAX_WEAPONS):
        weapon = sheet.weapons[slot]
        kept = slot == favourite and has(sheet.true_blades, slot) and fighter.carried[slot].loaded == 1
        if has(at_hand(fighter) & sheet.throwables, slot) and not kept:
            easy = REACH < distance(fighter, target) <= min(weapon.range, weapon.free_throw + 2.0)
            harm = average(weapon.damage) * (_caught(fight, fighter, target, weapon.blast) if weapon.blast > 0 else 1)
            if easy and harm > most:
                best, most = slot, harm
    return best


@rule
def _thickest(fight: Rpg2Fight, thrower: Rpg2Fighter) -> int:
    """For an explosive, the target within an easy throw that has most enemies around it, and no ally."""
    weapon, best, most = weapon_of(fight, thrower), NO_ANSWER, 0
    for position in range(fight.choices if weapon.blast > 0 else 0):
        target = fight.fighters[fight.targets[position]]
        count = _caught(fight, thrower, target, weapon.blast)
        easy = within(thrower, target, weapon.free_throw + 2.0)
        if easy and is_better(fight, thrower, target.index, -1.0 * count, best, -1.0 * most):
            best, most = target.index, count
    return best


@rule
def _unguarded(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """Among those with no defence left, one who has yet to act, and then the one with the fewest hit points."""
    best, least = NOBODY, FAR
    for position in range(fight.choices):
        other = fight.fighters[fight.targets[position]]
        score = other.hp + (0.0 if other.pending else 2.0 * MOST_HP)
        if other.defences_made >= other.defences and is_better(fight, fighter, other.index, score, best, least):
            best, least = other.index, score
    return best
