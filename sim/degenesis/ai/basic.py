"""How the `basic` agent plays Degenesis: no Ego, an attack with every action, and no active defence."""

from ...core.decisions import has, preferred
from ...core.machine import beginner_choice
from ...core.rule import implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Move
from ...mechanics.field import REACH, SLACK, cover_against, distance, in_reach
from ...mechanics.targeting import quarry_of, usual_target
from ..rules.attacks import range_penalty
from ..rules.defence import parrying_weapons
from ..rules.movement import free_metres
from ..rules.pools import MOVING, reflex_dice, size
from ..rules.weapons import change_penalty, usable
from ..state import MAX_WEAPONS, Action, DegenesisFight, DegenesisFighter, Question, Stride


@implements(beginner_choice)
def _choose(fight: DegenesisFight, fighter: DegenesisFighter, question: int) -> int:
    if fight.asks_target:
        return usual_target(fight)
    if question == Question.MOVE:
        return preferred(fight, Move.CLOSE if _must_close(fight, fighter) else Move.STAY)
    if question == Question.ACTION:
        return _action(fight, fighter)
    if question == Question.WEAPON:
        return preferred(fight, first_weapon(fight, fighter))
    if question == Question.STRIDE:
        return preferred(fight, _stride(fight, fighter))
    if question == Question.PARRY_WITH:
        return best_parry(fight, fighter)[0]
    # The first option is the plain one: no bid, a single shot, passive defence, and any blow that comes free.
    return lowest_bit(fight.options)


@inlined
def first_weapon(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return lowest_bit(usable(fight, fighter))


@inlined
def _must_close(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    """When its target is out of reach, or a shot from here has too few dice to hit."""
    index = quarry_of(fight, fighter)
    if index == NOBODY or in_reach(fighter, fight.fighters[index]):
        return False
    sheet, slot, target = fight.sheets[fighter.index], first_weapon(fight, fighter), fight.fighters[index]
    if distance(fighter, target) > sheet.weapons[slot].reach + SLACK:
        return True
    needed = fight.sheets[index].defence + cover_against(fight, target, fighter)
    return has(sheet.projectiles, slot) and _shot_dice(fight, fighter, slot, target) < needed


@rule
def _shot_dice(fight: DegenesisFight, fighter: DegenesisFighter, slot: int, target: DegenesisFighter) -> int:
    weapon = fight.sheets[fighter.index].weapons[slot]
    return reflex_dice(fight, fighter, weapon.attack) + range_penalty(fight, weapon, distance(fighter, target))


@rule
def next_action(fighter: DegenesisFighter, slot: int) -> int:
    """An attack with this weapon, or whatever it needs first."""
    if has(fighter.packed | fighter.stuck, slot):
        return Action.UNPACK if has(fighter.packed, slot) else Action.READY
    return Action.RELOAD if has(fighter.empty, slot) else Action.ATTACK


@inlined
def _action(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    slot = first_weapon(fight, fighter)
    if next_action(fighter, slot) != Action.ATTACK:
        return preferred(fight, next_action(fighter, slot))
    if not has(fight.turn.reaching, slot):
        return Action.GUARD
    if has(fight.sheets[fighter.index].projectiles, slot):
        dice = _shot_dice(fight, fighter, slot, fight.fighters[quarry_of(fight, fighter)])
        if dice + MOVING * int(fighter.on_the_move) + fighter.ego_dice + fighter.lent.dice <= 0:
            return Action.GUARD
    return Action.ATTACK


@rule
def _stride(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """A short step, when that brings its target within reach."""
    if fight.turn.move != Move.CLOSE:
        return Stride.FULL
    gap = distance(fighter, fight.fighters[fight.turn.towards])
    return Stride.SHORT if gap <= free_metres(fighter) + REACH else Stride.FULL


@rule
def best_parry(fight: DegenesisFight, fighter: DegenesisFighter) -> tuple[int, int]:
    """The weapon with the most dice to parry, and those dice."""
    slots, best, most = parrying_weapons(fight, fighter), NOBODY, 0
    for slot in range(MAX_WEAPONS + 1):
        dice = size(fight.sheets[fighter.index].weapons[slot].parry) + change_penalty(fight, fighter, slot)
        if has(slots, slot) and (best == NOBODY or dice > most):
            best, most = slot, dice
    return best, max(0, most)
