"""Rough odds of an attack, by which an agent chooses how to strike and whom. No rule reads them.

A worth is how far an attack goes towards felling its target, from 0 to 1.
"""

from ...core.decisions import has, option
from ...core.dice import average
from ...core.rule import inlined, lowest_bit, noinline, rule, unlikely
from ...core.state import NO_ANSWER, NOBODY, Gain
from ...core.ties import is_better
from ...mechanics.abilities import bonus_of
from ...mechanics.field import REACH, distance, distance_to, foes_of, goal_place, in_reach, is_in_blast, whole_metres
from ...mechanics.targeting import quarry_of
from ..questions import ATTACKS, Action, WeaponSlot
from ..rules.armour import mean_protection
from ..rules.body import at_hand, can_react, pace, weapon_of
from ..rules.d20 import chance
from ..rules.declarations import charging_weapons
from ..rules.hazards import is_rolled
from ..rules.melee import defenders_malus
from ..rules.ranged import is_missile, range_difficulty
from ..rules.tables import Part, Spot
from ..state import Peril, Rpg2Fight, Rpg2Fighter, Spell
from .basic import first_weapon
from .magic import attack_spell

D4 = 2.5
# For each part: its share of the location die, times the odds that its loss ends the fight for the victim.
HEAD_SHARE, TORSO_SHARE, LIMB_SHARE = 0.1 * 1.0, 0.3 * 0.7, 0.6 * 0.25
ENCHANTMENT_WORTH = (0, 100, 50, 20)  # in hundredths
HEALER_THREAT = 0.3
FEAR_SHARE = 0.6  # sanity that is lost does not add up with the wounds that allies deal


@rule
def _mean_margin(value: int) -> float:
    return max(0.0, value - (min(19, max(1, value)) + 1) / 2)


@rule
def mean_damage(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int, missile: bool) -> float:
    """Bare hands do their margin (4.6.4), against a target who is taken to fight back (4.4.3)."""
    sheet = fight.sheets[fighter.index]
    weapon = sheet.weapons[slot]
    if slot == WeaponSlot.BARE_HANDS:
        quarry = quarry_of(fight, fighter)
        return _mean_margin(weapon.melee_value + (0 if quarry == NOBODY else _malus(fight, fight.fighters[quarry])))
    damage = average(weapon.damage) if missile else average(weapon.blow)
    if has(sheet.with_effect, slot) and (missile or has(sheet.made_for_melee, slot)):
        damage += max(1.0, average(sheet.effects[slot].damage)) * max(1, sheet.effects[slot].rounds)
    return damage


@rule
def mean_harm(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int, missile: bool) -> float:
    weapon = fight.sheets[fighter.index].weapons[slot]
    return chance(weapon.missile_value if missile else weapon.melee_value) * mean_damage(fight, fighter, slot, missile)


@noinline
def best_weapon(fight: Rpg2Fight, fighter: Rpg2Fighter, slots: int, missile: bool, stuns: bool) -> int:
    """Nobody punches who has claws, or a surer weapon. Damage is nothing to a knock-out."""
    best, most, sheet = NO_ANSWER, -1.0, fight.sheets[fighter.index]
    fists = sheet.weapons[WeaponSlot.BARE_HANDS].melee_value
    while slots != 0:
        slot = lowest_bit(slots)
        weapon = sheet.weapons[slot]
        slots &= (slots - 1) & ~option(WeaponSlot.BARE_HANDS, weapon.hands == 0 or weapon.melee_value > fists)
        if slots == 0 and best == NO_ANSWER:
            return slot
        harm = 1.0 * weapon.melee_value if stuns else mean_harm(fight, fighter, slot, missile)
        if harm > most:
            best, most = slot, harm
    return best


@rule
def best_blade(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    return best_weapon(fight, fighter, at_hand(fighter) & fight.sheets[fighter.index].melee_weapons, False, False)


@rule
def fights_close(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return has(fight.sheets[fighter.index].made_for_melee, first_weapon(fight, fighter))


@rule
def _malus(fight: Rpg2Fight, target: Rpg2Fighter) -> int:
    """What it would take off blows, had it chosen melee as its weapon suggests."""
    sheet, slot = fight.sheets[target.index], first_weapon(fight, target)
    return defenders_malus(sheet.weapons[slot]) if has(sheet.made_for_melee, slot) else 0


@inlined
def _chance_above(damage: float, points: float) -> float:
    """The odds that a roll with this mean exceeds the points, were it spread evenly."""
    return min(1.0, max(0.0, 0.5 + (damage - points - 0.5) * (1 / (2.0 + damage))))


@rule
def _share_lost(damage: float, points: int) -> float:
    """The share of so many points that a hit takes, given that about half of the last hit is wasted."""
    return min(1.0, damage / (max(1, points) + damage / 2))


@rule
def _wound_worth(fight: Rpg2Fight, target: Rpg2Fighter, damage: float, at_head: bool) -> float:
    sheet = fight.sheets[target.index]
    head, chest = mean_protection(sheet, Spot.HEAD), mean_protection(sheet, Spot.CHEST)
    if unlikely(fight.setup.has_abilities):
        hide = bonus_of(target, Gain.ARMOUR)
        head, chest = max(0.0, head + hide), max(0.0, chest + hide)
    armour = head if at_head else chest
    past = max(damage - armour, _chance_above(damage, armour) * damage / 3)  # high rolls get through thick armour
    if not fight.rules.local_hp:
        return _share_lost(past, target.hp)
    maimed = _chance_above(damage, head + target.gauges[Part.HEAD])
    if not at_head:
        maimed = HEAD_SHARE * maimed + TORSO_SHARE * _chance_above(damage, chest + target.gauges[Part.TORSO])
        maimed += LIMB_SHARE * _chance_above(damage, chest + sheet.gauges[Part.RIGHT_ARM])
    return 1 - (1 - _share_lost(past, target.hp)) * (1 - maimed)


@rule
def _blow_damage(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int) -> float:
    """A weapon's effect is slow, and breaks no limb."""
    sheet, damage = fight.sheets[fighter.index], mean_damage(fight, fighter, slot, False)
    if has(sheet.with_effect, slot):
        damage -= 0.8 * (damage - average(sheet.weapons[slot].blow))
    return max(0.0, damage + sheet.bonus_points + D4 * sheet.bonus_dice + bonus_of(fighter, Gain.DAMAGE))


@rule
def _knock_out_worth(fight: Rpg2Fight, target: Rpg2Fighter) -> float:
    return 1 - (1 - 1 / max(1, target.hp)) * chance(fight.sheets[target.index].cor)


@rule
def _blow_worth(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int, target: Rpg2Fighter) -> float:
    """The worth of a hit, as a knock-out or a wound, whichever is better."""
    return max(_knock_out_worth(fight, target), _wound_worth(fight, target, _blow_damage(fight, fighter, slot), False))


@rule
def _blow_value(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int, target: Rpg2Fighter) -> int:
    value = fight.sheets[fighter.index].weapons[slot].melee_value + bonus_of(fighter, Gain.ATTACK)
    return value + fight.sheets[target.index].bulk


@rule
def _twice(worth: float) -> float:
    return 1 - (1 - worth) * (1 - worth)


@noinline
def knock_out_pays(fight: Rpg2Fight, fighter: Rpg2Fighter, target: Rpg2Fighter) -> bool:
    damage = _blow_damage(fight, fighter, best_blade(fight, fighter))
    return _knock_out_worth(fight, target) > _wound_worth(fight, target, damage, False)


@noinline
def charge_pays(fight: Rpg2Fight, fighter: Rpg2Fighter, target: Rpg2Fighter) -> bool:
    """Whether a charge with its best weapon beats two blows on the move.

    If an enemy gets to it first, the charge is one plain blow, where it could have struck twice at full value.
    """
    slot = best_blade(fight, fighter)
    if not has(charging_weapons(fight, fighter), slot) or _will_be_met(fight, fighter):
        return False
    value = _blow_value(fight, fighter, slot, target) + _malus(fight, target)
    charge = chance(value + 1) * _wound_worth(fight, target, 2 * _blow_damage(fight, fighter, slot), False)
    surest = best_weapon(fight, fighter, at_hand(fighter) & fight.sheets[fighter.index].melee_weapons, False, True)
    value = _blow_value(fight, fighter, surest, target) + _malus(fight, target)
    blow = chance(value // 2) * _blow_worth(fight, fighter, surest, target)
    return charge > (2 * blow if foes_of(fight, fighter).count > 1 else _twice(blow))


@rule
def _will_be_met(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """Whether an enemy who fights hand to hand is as quick as it, and near enough to arrive."""
    met, foes = False, foes_of(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        if foe.initiative >= fighter.initiative and distance(fighter, foe) <= pace(fight, foe) + REACH:
            met |= can_react(fight, foe) and fights_close(fight, foe)
    return met


@rule
def _shot_worth(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int, target: Rpg2Fighter) -> float:
    """The worth of a round's fire: a short burst if it can, and otherwise one shot at the head."""
    sheet = fight.sheets[fighter.index]
    weapon, damage = sheet.weapons[slot], mean_damage(fight, fighter, slot, True)
    damage = max(0.0, damage + bonus_of(fighter, Gain.DAMAGE))
    value = weapon.missile_value + range_difficulty(sheet.range_column, whole_metres(fighter, target))
    value += fight.sheets[target.index].bulk + bonus_of(fighter, Gain.ATTACK)
    if weapon.burst:
        return 1 - (1 - chance(value - 1) * _wound_worth(fight, target, damage, False)) ** 3
    return chance(value - 2) * _wound_worth(fight, target, damage, True)


@noinline
def _spell_worth(fight: Rpg2Fight, mage: Rpg2Fighter, spell: Spell, target: Rpg2Fighter) -> float:
    """An area adds the other enemies in it, less the allies."""
    worth = _worth_on_one(fight, mage, spell, target)
    for index in range(fight.setup.fighter_count if spell.radius > 0 else 0):
        other = fight.fighters[index]
        if other.active and index != target.index and index != mage.index and is_in_blast(target, other, spell.radius):
            worth += _worth_on_one(fight, mage, spell, other) * (1 if other.team != mage.team else -1)
    return max(0.0, worth)


@noinline
def _worth_on_one(fight: Rpg2Fight, mage: Rpg2Fighter, spell: Spell, target: Rpg2Fighter) -> float:
    sheet, value = fight.sheets[target.index], fight.sheets[mage.index].casting + spell.difficulty
    damage, effect = average(spell.damage), spell.effect
    harm = 0.0 if has(sheet.immune, effect.kind) else average(effect.damage) * max(1, effect.rounds)
    if effect.kind == Peril.FEAR:
        brave = chance(sheet.nerve + effect.difficulty)
        harm = 0.0 if harm == 0 else FEAR_SHARE * ((1 - brave) * harm + brave * average(effect.least))
    worth = _share_lost(damage, target.hp) if spell.mental else _wound_worth(fight, target, damage, False)
    worth += _share_lost(harm, target.sanity if effect.kind == Peril.FEAR else target.hp)
    worth = min(1.0, max(worth, ENCHANTMENT_WORTH[spell.state] / 100))
    if spell.mental and spell.resistible:
        worth *= 1 - chance(sheet.will - int(2 * _mean_margin(value)))
    return chance(value) * worth


@noinline
def _weapon_worth(fight: Rpg2Fight, fighter: Rpg2Fighter, target: Rpg2Fighter) -> float:
    """The worth of a round with its first weapon, less for each move that it takes to get there."""
    slot = first_weapon(fight, fighter)
    if not fights_close(fight, fighter):
        return _shot_worth(fight, fighter, slot, target)
    value = _blow_value(fight, fighter, slot, target) + _malus(fight, target)
    moves = max(0.0, distance(fighter, target) - REACH) / max(1.0, pace(fight, fighter))
    return _twice(chance(value) * _blow_worth(fight, fighter, slot, target)) / (1 + moves / 2)


@noinline
def spell_pays(fight: Rpg2Fight, mage: Rpg2Fighter, target: Rpg2Fighter) -> bool:
    """Whether the spell that it would cast beats its weapon. One who can reach nobody this round loses little by it."""
    slot = attack_spell(fight, mage, False)
    slot = attack_spell(fight, mage, True) if slot == NO_ANSWER else slot
    if slot == NO_ANSWER:
        return False
    weapon = _weapon_worth(fight, mage, target)
    if fights_close(fight, mage) and distance(mage, target) > pace(fight, mage) + REACH:
        weapon /= 3
    return _spell_worth(fight, mage, fight.sheets[mage.index].spells[slot], target) > weapon


@noinline
def threat_of(fight: Rpg2Fight, foe: Rpg2Fighter, victim: Rpg2Fighter) -> float:
    """The worth of its round, were it to go for this victim."""
    sheet, threat = fight.sheets[foe.index], _weapon_worth(fight, foe, victim)
    healer = 0.0
    for index in range(sheet.spell_count):
        spell = sheet.spells[index]
        if spell.cost <= foe.magic and spell.helpful:
            healer = max(healer, HEALER_THREAT * int(is_rolled(spell.remedy.healing)))
        elif spell.cost <= foe.magic:
            threat = max(threat, _spell_worth(fight, foe, spell, victim))
    return 0.01 if sheet.helpless or foe.routed else 0.01 + threat + healer


@noinline
def should_clear_the_way(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """Whether an enemy is nearer the objective than it is, and its team is the stronger by Lanchester's square law."""
    index, quarry = goal_place(fight, fighter), quarry_of(fight, fighter)
    if index == NOBODY or quarry == NOBODY:
        return False
    place, barred = fight.setup.places[index], False
    friends, foes, ours, theirs = 0, 0, 0.0, 0.0
    for position in range(fight.setup.fighter_count):
        other = fight.fighters[position]
        if other.active and other.team == fighter.team:
            friends, ours = friends + 1, ours + threat_of(fight, other, fight.fighters[quarry])
        elif other.active:
            foes, theirs = foes + 1, theirs + threat_of(fight, other, fighter)
            barred |= distance_to(other, place.x, place.y) < distance_to(fighter, place.x, place.y)
    return barred and friends * ours > foes * theirs


@noinline
def _attack_worth(fight: Rpg2Fight, fighter: Rpg2Fighter, target: Rpg2Fighter) -> float:
    """The worth of the attack that it has declared."""
    sheet, slot = fight.sheets[fighter.index], fighter.weapon
    if fighter.action == Action.CAST:
        return _spell_worth(fight, fighter, sheet.spells[fighter.reaches_for], target)
    if is_missile(fighter.action):
        return _shot_worth(fight, fighter, slot, target)
    value = _blow_value(fight, fighter, slot, target) + defenders_malus(weapon_of(fight, target)) * int(target.in_melee)
    if fighter.action == Action.KNOCK_OUT:
        worth = _knock_out_worth(fight, target)
    else:
        damage = _blow_damage(fight, fighter, slot) * (2 if fight.attack.charging else 1)
        worth = _wound_worth(fight, target, damage, fighter.action == Action.AIMED_STRIKE)
    if not (fight.attack.charging or in_reach(fighter, target)):
        value //= 2
        if distance(fighter, target) > pace(fight, fighter) + REACH:
            worth /= 10 * distance(fighter, target)
    if target.defences_made < target.defences:
        worth *= 1 - chance(fight.sheets[target.index].dodge - int(_mean_margin(value)))
    return worth if target.helpless and in_reach(fighter, target) else chance(value) * worth


@noinline
def best_target(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """Among those offered, the enemy by whose fall it gains most, for its odds of felling it."""
    if not has(ATTACKS, fighter.action) and fighter.action != Action.CAST:
        return NO_ANSWER
    best, least = NOBODY, 0.0
    for position in range(fight.choices):
        other = fight.fighters[fight.targets[position]]
        if other.active and other.team != fighter.team:
            gain = _attack_worth(fight, fighter, other) * threat_of(fight, other, fighter)
            gain *= 1.5 if other.pending else 1.0
            if is_better(fight, fighter, other.index, -1000 * gain, best, least):
                best, least = other.index, -1000 * gain
    return best
