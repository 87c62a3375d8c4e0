"""The choices behind the orders of a Degenesis tactics file that take more than naming an option."""

from ...core.decisions import has
from ...core.rule import count_bits, rule
from ...core.state import NO_ANSWER, NOBODY, Move
from ...core.ties import is_better
from ...mechanics.field import FAR, REACH, SLACK, cover_of, distance, foes_of, in_reach
from ...mechanics.targeting import quarry_distance, quarry_of
from ..rules.attacks import range_penalty
from ..rules.defence import passive_defence
from ..rules.movement import free_metres
from ..rules.pools import MOVING, reflex_dice, size
from ..rules.weapons import change_penalty, ready, usable
from ..rules.wounds import armour_against
from ..state import MAX_WEAPONS, PREPARATIONS, Action, Defence, DegenesisFight, DegenesisFighter, Question, Stride
from . import estimates
from .basic import best_parry, first_weapon, next_action
from .conditions import can_strike

_SCALE = 1000.0  # so that small worths are not taken for equal


@rule
def best_move(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    there, foes = 0.0, foes_of(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        if distance(fighter, foe) > REACH + SLACK:
            there = max(there, estimates.worth_of_closing(fight, fighter, foe))
    if there == 0:
        return Move.STAY if estimates.can_harm_from_here(fight, fighter) else NO_ANSWER
    here = estimates.best_from_here(fight, fighter, usable(fight, fighter))[0]
    dice = reflex_dice(fight, fighter, fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)].attack)
    if here > 0 and dice + fighter.ego_dice + MOVING <= 0:  # a run would leave it no die to attack with
        return Move.STAY
    return Move.CLOSE if there > here * (1.15 + 0.5 * cover_of(fight, fighter)) else Move.STAY


@rule
def best_action(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """An attack, or whatever its best weapon needs first."""
    if usable(fight, fighter) & (fighter.packed | fighter.stuck | fighter.empty) == 0:
        return Action.ATTACK if estimates.can_harm_from_here(fight, fighter) else NO_ANSWER
    slot = estimates.best_weapon_from_here(fight, fighter, usable(fight, fighter))
    return NO_ANSWER if slot == NO_ANSWER else next_action(fighter, slot)


@rule
def best_weapon(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return estimates.best_weapon_from_here(fight, fighter, fight.options)


@rule
def best_target(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """Whom to attack, or to close on."""
    closes = fight.question == Question.APPROACH
    if closes and fight.turn.move != Move.CLOSE:
        return NO_ANSWER
    best, least, bonus = NOBODY, 0.0, estimates.bonus_dice(fight, fighter)
    for position in range(fight.choices):
        foe = fight.fighters[fight.targets[position]]
        gap = distance(fighter, foe)
        if closes:
            worth = estimates.worth_of_closing(fight, fighter, foe) / (1 + gap / 100) if gap > REACH + SLACK else 0.0
        else:
            worth = estimates.attack_worth(fight, fighter, fight.turn.weapon, foe, gap, bonus) * estimates.priority(
                fight, fighter, foe
            )
        if is_better(fight, fighter, foe.index, -_SCALE * worth, best, least):
            best, least = foe.index, -_SCALE * worth
    return NO_ANSWER if best == NOBODY else best


@rule
def safe_bid(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """Its highest bid, unless half its enemies harm Ego: then only what leaves it as many blows from collapse."""
    most, foes, dazers, blow = count_bits(fight.options) - 1, foes_of(fight, fighter), 0, 0
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        slot = first_weapon(fight, foe)
        weapon = fight.sheets[foe.index].weapons[slot]
        if weapon.dazed and not foe.collapsed:
            dazers += 1
            blow = max(blow, estimates.usual_damage(weapon) + 1 - armour_against(fight, fighter, foe, slot))
    if 2 * dazers < foes.count or blow <= 0:
        return most
    blows = (fighter.ego - 1) // blow  # that it can stand; a second trigger may add a point to each
    return min(most, max(0, fighter.ego - 1 - blows * (blow + 1)))


@rule
def bid_to_strike(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return count_bits(fight.options) - 1 if can_strike(fight, fighter) else NO_ANSWER


@rule
def best_defence(fight: DegenesisFight, fighter: DegenesisFighter, held_actions: int) -> int:
    """If it has dice, and so many actions held back. A parry when the dice are equal, since it may counter."""
    if fighter.guards < held_actions or estimates.defence_dice(fight, fighter) <= 0:
        return NO_ANSWER
    parries = best_parry(fight, fighter)[1] >= size(fight.sheets[fighter.index].dodge)
    if has(fight.options, Defence.PARRY) and (parries or not has(fight.options, Defence.DODGE)):
        return Defence.PARRY
    return Defence.DODGE


@rule
def keep_aim(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return Move.STAY if fighter.aims_at != NOBODY else NO_ANSWER


@rule
def short_step(fight: DegenesisFight, fighter: DegenesisFighter, move: int) -> int:
    return Stride.SHORT if fight.turn.move == move else NO_ANSWER


@rule
def stay_to_shoot(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    shot = _strongest(fight, fighter, ready(fight, fighter) & fight.sheets[fighter.index].projectiles)
    far = quarry_distance(fight, fighter) > REACH + free_metres(fighter)
    return Move.STAY if shot != NO_ANSWER and far else NO_ANSWER


@rule
def close_to_range(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    near = fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)].near
    return Move.CLOSE if near + SLACK < quarry_distance(fight, fighter) < FAR else NO_ANSWER


@rule
def strongest_weapon(fight: DegenesisFight, fighter: DegenesisFighter, hand_to_hand: int) -> int:
    if has(PREPARATIONS, fight.turn.action):
        return NO_ANSWER
    return _strongest(fight, fighter, fight.options, hand_to_hand)


@rule
def attack_if_able(fight: DegenesisFight, fighter: DegenesisFighter, hand_to_hand: int) -> int:
    return NO_ANSWER if _strongest(fight, fighter, fight.turn.reaching, hand_to_hand) == NO_ANSWER else Action.ATTACK


@rule
def _strongest(fight: DegenesisFight, fighter: DegenesisFighter, slots: int, hand_to_hand: int = 0) -> int:
    """The highest product of dice and of damage past armour, a trigger included. Too few dice to hit count as none."""
    sheet, index, best, most = fight.sheets[fighter.index], quarry_of(fight, fighter), NO_ANSWER, 0
    if index == NOBODY:
        return NO_ANSWER
    target = fight.fighters[index]
    if hand_to_hand:
        slots &= sheet.melee | sheet.brawling if in_reach(fighter, target) else 0
    gap, bonus = distance(fighter, target), estimates.bonus_dice(fight, fighter)
    for slot in range(MAX_WEAPONS + 1):
        weapon = sheet.weapons[slot]
        if has(slots, slot) and gap <= weapon.reach + SLACK:
            dice = reflex_dice(fight, fighter, weapon.attack) + bonus
            dice += change_penalty(fight, fighter, slot) + range_penalty(fight, weapon, gap)
            damage = estimates.usual_damage(weapon) + estimates.scatter(fight, weapon, gap)
            worth = dice * max(0, damage + 1 - armour_against(fight, target, fighter, slot))
            if worth > most and dice >= passive_defence(fight, target, fighter):
                best, most = slot, worth
    return best
