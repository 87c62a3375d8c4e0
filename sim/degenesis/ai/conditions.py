"""What a Degenesis tactics file can test, after `if`."""

from ...core.decisions import has
from ...core.rule import implements, inlined
from ...core.state import NOBODY
from ...interface.briefing import metres_a_round, wear
from ...interface.vocabulary import ammunition, condition, danger, shooting_range
from ...mechanics.field import REACH, SLACK, better_cover, distance, distance_to, foes_of, is_foe, nearest_foe
from ...mechanics.targeting import quarry_of
from ..rules.attacks import attack_dice, range_penalty, salvo_damage
from ..rules.defence import passive_defence
from ..rules.movement import metres_left
from ..rules.pools import MOVING, pain, reflex_dice, size
from ..rules.weapons import ready, usable
from ..rules.wounds import armour_against, armour_left
from ..state import MAX_WEAPONS, DegenesisFight, DegenesisFighter, Phase, Question, WeaponSlot
from . import estimates
from .basic import best_parry, first_weapon

MOST_PAYOFF = 10.0
_POOLS = (4, 6, 8)


@implements(shooting_range)
def _shooting_range(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    """The second distance, since few shots hit at −8D. A mental attack counts as a ranged weapon."""
    sheet, slot = fight.sheets[fighter.index], first_weapon(fight, fighter)
    return sheet.weapons[slot].far if has(sheet.projectiles | sheet.mental, slot) else 0.0


@implements(ammunition)
def _ammunition(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    slot = first_weapon(fight, fighter)
    return fighter.carried[slot].loaded if has(fight.sheets[fighter.index].loadable, slot) else 0


@implements(metres_a_round)
def _metres_a_round(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    return fight.sheets[fighter.index].speed


@implements(wear)
def _wear(fight: DegenesisFight, attacker: DegenesisFighter, victim: DegenesisFighter) -> float:
    if attacker.collapsed:
        return 0.0
    return estimates.best_attack(fight, attacker, victim, usable(fight, attacker), 0.0, 0)[0]


@implements(danger)
def _danger(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    weapon = fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)]
    dice = 0 if fighter.collapsed else reflex_dice(fight, fighter, weapon.attack)
    return 1.0 * max(0, dice) * estimates.usual_damage(weapon)


@condition("ego", "{who} has {amount} Ego", steps=(2, 4, 7))
def _ego(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return fighter.ego


@condition("ego dice", "{who} has {amount} dice from Ego still to use", steps=(1, 3))
def _ego_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return fighter.ego_dice


@condition("trauma", "{who} has {amount} trauma", steps=(1, 2, 4))
def _trauma(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return fighter.trauma


@condition("actions", "{who} has {amount} actions left this round", steps=(1, 2))
def _actions(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return fighter.actions + fighter.guards


@condition("armour", "{who} has an armour of {amount}", steps=(2, 4))
def _armour(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return armour_left(fight, fighter)


@condition("range penalty", "{who} loses {amount} dice to range", steps=(4, 8))
def _range_penalty(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    sheet, slot, index = fight.sheets[fighter.index], first_weapon(fight, fighter), quarry_of(fight, fighter)
    if index == NOBODY or not has(sheet.projectiles, slot):
        return 0
    return -range_penalty(fight, sheet.weapons[slot], distance(fighter, fight.fighters[index]))


@condition("attacks to win", "{who} would need {amount} attacks from here to fell every enemy", steps=(3, 6, 12))
def _attacks_to_win(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    attacks, foes, slots = 0.0, foes_of(fight, fighter), usable(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        worth = estimates.best_attack(
            fight, fighter, foe, slots, distance(fighter, foe), estimates.bonus_dice(fight, fighter)
        )[0]
        attacks += 1 / max(worth, 0.01)
    return attacks


@condition("attack dice", "{who} has {amount} dice with its usual weapon", steps=_POOLS)
def _attack_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return reflex_dice(fight, fighter, fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)].attack)


@condition("defence dice", "{who} has {amount} dice for its better active defence", steps=_POOLS)
def _defence_pool(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return max(size(fight.sheets[fighter.index].dodge), best_parry(fight, fighter)[1]) - pain(fight, fighter)


@condition("reaction dice", "{who} has {amount} dice in PSY + reaction", steps=_POOLS)
def _reaction_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return reflex_dice(fight, fighter, fight.sheets[fighter.index].reaction)


@condition("stealth dice", "{who} has {amount} dice in AGI + stealth", steps=_POOLS)
def _stealth_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return reflex_dice(fight, fighter, fight.sheets[fighter.index].stealth)


@condition("focus dice", "{who} has {amount} dice in INT + focus", steps=_POOLS)
def _focus_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return reflex_dice(fight, fighter, fight.sheets[fighter.index].focus)


@condition("leadership dice", "{who} has {amount} dice in CHA + leadership", steps=_POOLS)
def _leadership_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return reflex_dice(fight, fighter, fight.sheets[fighter.index].leadership)


@inlined
def _is_defending(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    """The four conditions that follow are 0 unless it is choosing its defence."""
    return fight.phase == Phase.ATTACK and fight.question == Question.DEFENCE and fight.decider == fighter.index


@condition("threat", "{who} faces an attack of {amount} damage past armour", steps=(3, 6, 9))
def _threat(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    if not _is_defending(fight, fighter):
        return 0
    damage = estimates.usual_damage(fight.sheets[fight.actor].weapons[fight.turn.weapon]) + salvo_damage(fight)
    return max(0, damage - armour_against(fight, fighter, fight.fighters[fight.actor], fight.turn.weapon))


@condition("defence edge", "{who} would defend with {amount} dice more than its attacker has", steps=(0, 2, 4))
def _defence_edge(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    if not _is_defending(fight, fighter):
        return 0
    return estimates.defence_dice(fight, fighter) - attack_dice(fight, fight.fighters[fight.actor])


@condition("attacker's edge", "{who} would defend with {amount} dice fewer than its attacker has", steps=(1, 3))
def _attackers_edge(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return -_defence_edge(fight, fighter)


@condition(
    "defence payoff", "{who} would save, by defending, {amount} times the harm of its own attack", steps=(0.5, 1, 2)
)
def _defence_payoff(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    """The share of itself that a defence would save, over the share of an enemy that the action would take."""
    if not _is_defending(fight, fighter):
        return 0.0
    attacker = fight.fighters[fight.actor]
    dice, needed = attack_dice(fight, attacker), passive_defence(fight, fighter, attacker)
    stake = estimates.share_taken(fight, attacker, fight.turn.weapon, fighter, dice, salvo_damage(fight))
    saved = estimates.chance_to_stop(dice, needed, estimates.defence_dice(fight, fighter)) * stake
    cost, foes, slots = 0.0, foes_of(fight, fighter), usable(fight, fighter)
    for position in range(foes.count if fighter.guards == 0 else 0):
        foe = fight.fighters[foes.indexes[position]]
        gap, bonus = distance(fighter, foe), estimates.bonus_dice(fight, fighter)
        cost = max(cost, estimates.best_attack(fight, fighter, foe, slots, gap, bonus)[0])
        if gap > REACH + SLACK:
            gap = max(0.0, gap - metres_left(fight, fighter))
            cost = max(cost, estimates.best_attack(fight, fighter, foe, slots, gap, bonus + MOVING)[0])
    if not fight.simultaneous:  # the blow may fell it before it acts
        cost *= 1 - 0.7 * stake * stake
    return MOST_PAYOFF if saved > MOST_PAYOFF * cost else saved / max(cost, SLACK)


@condition("cover pays", "{who} is under fire, and can shoot back from cover nearby", "{who} gains nothing from cover")
def _cover_pays(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    """Most enemies shoot and none is upon it, and it can shoot about as well from cover that is a move away."""
    index, nearest = better_cover(fight, fighter), nearest_foe(fight, fighter)
    if index == NOBODY or nearest == NOBODY or not estimates.shoots(fight, fighter):
        return False
    place, foe = fight.setup.places[index], fight.fighters[nearest]
    gap, walk = distance(fighter, foe), distance_to(fighter, place.x, place.y) - place.radius
    if gap <= REACH + SLACK or walk > metres_left(fight, fighter):
        return False
    shooters, foes = 0, foes_of(fight, fighter)
    for position in range(foes.count):
        other = fight.fighters[foes.indexes[position]]
        shooters += int(has(fight.sheets[other.index].projectiles, first_weapon(fight, other)))
    slot, from_cover = first_weapon(fight, fighter), distance_to(foe, place.x, place.y) + place.radius / 2
    worth = estimates.attack_worth(fight, fighter, slot, foe, from_cover, 0)
    return 2 * shooters > foes.count and worth > 0.6 * estimates.attack_worth(fight, fighter, slot, foe, 0.0, 0)


@condition("can strike", "{who} can attack this round", "{who} cannot attack this round")
def can_strike(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    """Its target is within the second distance of a weapon that it has ready, or within a move of a blow."""
    sheet, index = fight.sheets[fighter.index], quarry_of(fight, fighter)
    if index == NOBODY:
        return False
    gap, run = distance(fighter, fight.fighters[index]) - SLACK, metres_left(fight, fighter)
    found = gap <= REACH + run
    if not found:
        slots = ready(fight, fighter)
        for slot in range(MAX_WEAPONS):
            found |= has(slots, slot) and gap <= sheet.weapons[slot].far + run * int(has(sheet.mental, slot))
    return found


@condition("ego at risk", "{who} faces an enemy who can harm Ego", "{who} faces no enemy who can harm Ego")
def _ego_at_risk(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    found = False
    for index in range(fight.setup.fighter_count):
        found |= is_foe(fighter, fight.fighters[index]) & fight.sheets[index].harms_ego
    return found


@condition("on the move", "{who} has moved over 2 m this round", "{who} has moved 2 m at most")
def _on_the_move(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    return fighter.on_the_move


@condition("collapsed", "{who} has collapsed", "{who} has not collapsed")
def _collapsed(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    return fighter.collapsed


@condition("aiming", "{who} has taken aim", "{who} has not taken aim")
def _aiming(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    return fighter.aims_at != NOBODY


@condition("armed", "{who} holds a weapon", "{who} holds no weapon")
def _armed(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    return fighter.weapon != WeaponSlot.BARE_HANDS
