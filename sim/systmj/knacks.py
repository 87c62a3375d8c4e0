"""The answers of orders that take some reckoning.

A knack for an action answers two questions: it lays Action if the action is worth taking, and then takes it.
"""

from enum import IntEnum, auto

from ..craft import knack_choice
from ..decisions import allowed, has, option
from ..field import FAR, REACH, SLACK, cover_against, in_reach, is_foe, within
from ..rule import implements, inlined, rule
from ..state import NO_ANSWER, NOBODY, Status
from ..targeting import quarry_distance
from ..ties import is_better
from .appraisal import best_attack
from .awareness import has_foe_within
from .d100 import skill_score
from .equipment import missiles
from .powers import can_afford
from .ranged import reloadable
from .reckoning import (
    best_catch,
    blade,
    blow_harm,
    caught,
    counters_when_idle,
    exchange,
    guard,
    harm,
    share,
    shot_harm,
)
from .state import MAX_ASSETS, MAX_WEAPONS, Action, Asset, Card, Question, Skill, SystmjFight, SystmjFighter


class Knack(IntEnum):
    # Below these, each Action is the knack of taking it.
    MISSILE = len(Action)
    RAISE = auto()
    WEIGH_UP = auto()
    CLOSE_IN = auto()
    BEST_WEAPON = auto()
    NEEDIEST = auto()
    # Enemies.
    CROWD = auto()
    FRAILEST = auto()
    SOFTEST = auto()
    SAFEST = auto()
    THREAT = auto()


@implements(knack_choice)
def _knack(fight: SystmjFight, knack: int) -> int:
    fighter = fight.fighters[fight.decider]
    if knack >= Knack.NEEDIEST:
        return _pick(fight, fighter, knack)
    if knack == Knack.BEST_WEAPON:
        return _best_weapon(fight, fighter)
    if knack == Knack.CLOSE_IN:
        return Card.MOVEMENT if REACH + SLACK < quarry_distance(fight, fighter) < FAR else NO_ANSWER
    action = _action(fight, fighter, knack)
    if action == NO_ANSWER or allowed(fight, fighter, Question.ACTION, option(action)) == 0:
        return NO_ANSWER
    return Card.ACTION if fight.question == Question.CARD else action


@inlined
def _action(fight: SystmjFight, fighter: SystmjFighter, knack: int) -> int:
    sheet = fight.sheets[fighter.index]
    if knack == Knack.MISSILE or knack == Action.SHOOT or knack == Action.THROW:
        return NO_ANSWER if missiles(fight, fighter) == 0 else _missile_action(fight, fighter, knack)
    if knack == Knack.WEIGH_UP:
        return best_attack(fight, fighter)
    if knack == Knack.RAISE:
        return Action.HEAL if has(sheet.effects, Action.HEAL) and _asset_fits(fight, fighter, knack) else NO_ANSWER
    if knack >= Action.SWEEP:
        fits = has(sheet.effects, knack) and _asset_fits(fight, fighter, knack)
    elif knack == Action.WAIT:
        fits = counters_when_idle(fight, fighter) and has_foe_within(fight, fighter, REACH)
    elif knack == Action.STRIKE:
        fits = has_foe_within(fight, fighter, REACH)
    elif knack == Action.RELOAD:
        fits = reloadable(fight, fighter) != 0
    elif knack == Action.SNEAK:
        fits = fight.unaware_left and _is_stealthy(fight, fighter) and _count(fight, fighter, knack, REACH) > 0
    else:
        fits = sheet.skills[Skill.FIRST_AID] > 0 and _count(fight, fighter, knack, REACH) > 0
    return knack if fits else NO_ANSWER


@rule
def _is_stealthy(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    score, change = skill_score(fight, fighter, Skill.STEALTH, False)
    return score + change >= 50


@rule
def _missile_harm(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    weapon = fight.sheets[fighter.index].gear[slot]
    return shot_harm(fight, fighter, slot) * (best_catch(fight, fighter, slot) if weapon.explodes else 1)


@rule
def _missile_action(fight: SystmjFight, fighter: SystmjFighter, knack: int) -> int:
    """MISSILE keeps a melee weapon in hand, and gives way to a blow or a reload that is worth twice as much."""
    sheet, slots = fight.sheets[fighter.index], missiles(fight, fighter)
    slots &= ~sheet.melee if knack == Knack.MISSILE else sheet.shooters if knack == Action.SHOOT else sheet.throwables
    best, most, idle = NOBODY, 0.0, 0.0
    for slot in range(MAX_WEAPONS):
        if has(slots, slot) and has_foe_within(fight, fighter, sheet.gear[slot].range):
            worth = _missile_harm(fight, fighter, slot)
            if worth > most:
                best, most = slot, worth
        elif has(fighter.empty & fighter.held, slot) and fighter.spare[slot] > 0:
            idle = max(idle, shot_harm(fight, fighter, slot))
    if best == NOBODY:
        return NO_ANSWER
    if knack == Knack.MISSILE:
        if idle > 2 * most:
            return Action.RELOAD
        if blow_harm(fight, fighter, blade(fight, fighter)) > 2 * most and has_foe_within(fight, fighter, REACH):
            return NO_ANSWER
    return Action.SHOOT if has(sheet.shooters, best) else Action.THROW


@rule
def _asset_fits(fight: SystmjFight, fighter: SystmjFighter, knack: int) -> bool:
    sheet, effect = fight.sheets[fighter.index], Action.HEAL if knack == Knack.RAISE else knack
    owned = allowed(fight, fighter, Question.ASSET, sheet.has_assets)
    for slot in range(MAX_ASSETS):
        asset = sheet.assets[slot]
        if has(owned, slot) and asset.effect == effect and can_afford(fight, fighter, slot):
            count = _count(fight, fighter, knack, asset.range)
            if count > int(knack == Action.SWEEP) and (
                knack != Action.BOLT or _bolt_pays(fight, fighter, asset, count)
            ):
                return True
    return False


@inlined
def _bolt_pays(fight: SystmjFight, fighter: SystmjFighter, bolt: Asset, foes: int) -> bool:
    points = (bolt.points[0] + bolt.points[1] + bolt.points[2]) / 3
    return share(bolt.score, 0) * points * min(foes, bolt.targets) - bolt.cost > harm(fight, fighter)


@rule
def _count(fight: SystmjFight, fighter: SystmjFighter, knack: int, metres: float) -> int:
    """Those within a distance on whom the action would not be wasted."""
    count = 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if within(fighter, other, metres):
            count += int(_calls_for(fight, fighter, other, knack))
    return count


@inlined
def _calls_for(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter, knack: int) -> bool:
    if Action.SWEEP <= knack <= Action.FRIGHTEN or knack == Action.SNEAK:
        fit = other.fear == 0 if knack == Action.FRIGHTEN else other.unaware or knack == Action.SWEEP
        return is_foe(fighter, other) and (fit or knack == Action.BOLT)
    if other.team != fighter.team:
        return False
    sheet, down = fight.sheets[other.index], other.status == Status.DOWN
    if knack == Action.FIRST_AID:
        return down and not other.tended and other.hp + fight.rules.first_aid_hp[2] > 0
    if knack == Action.WARD:
        return other.active and other.armour <= sheet.armour
    if knack == Action.BOOST:
        return other.active and other.boost == 0
    return down or (knack == Action.HEAL and other.active and 2 * other.hp <= sheet.max_hp)


@rule
def _best_weapon(fight: SystmjFight, fighter: SystmjFighter) -> int:
    at_range = Action.SHOOT <= fighter.action <= Action.RELOAD and fighter.action != Action.WAIT
    at_range &= not fight.deed.countering
    best, most = NO_ANSWER, -1.0
    for slot in range(MAX_WEAPONS + 1):
        if has(fight.options, slot):
            worth = _missile_harm(fight, fighter, slot) if at_range else blow_harm(fight, fighter, slot)
            if worth > most:
                best, most = slot, worth
    return best


@rule
def _pick(fight: SystmjFight, fighter: SystmjFighter, knack: int) -> int:
    """Ties go to its present target, and then by lot. It walks to none but an enemy that one move can reach."""
    sheet = fight.sheets[fighter.index]
    if knack == Knack.CROWD and not (fighter.action == Action.THROW and sheet.gear[fight.deed.weapon].explodes):
        return NO_ANSWER
    if knack == Knack.SAFEST and fighter.action != Action.STRIKE and fighter.action != Action.SWEEP:
        return NO_ANSWER
    best, most = NOBODY, -FAR
    for position in range(fight.choices):
        other = fight.fighters[fight.targets[position]]
        near = fight.question != Question.APPROACH or within(fighter, other, sheet.speed + REACH)
        if near and is_foe(fighter, other) != (knack == Knack.NEEDIEST):
            worth = _worth(fight, fighter, other, knack) + 10 * SLACK * int(other.index == fighter.target)
            if is_better(fight, fighter, other.index, -worth, best, -most):
                best, most = other.index, worth
    return NO_ANSWER if best == NOBODY else best


@inlined
def _worth(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter, knack: int) -> float:
    points = other.hp + other.armour
    if knack == Knack.THREAT:
        exposure = 1 - guard(fight, other)
        if fight.setup.place_count > 0 and not in_reach(fighter, other):
            exposure *= 1 - 0.2 * min(3, cover_against(fight, other, fighter))
        return harm(fight, other) * exposure / max(1, points)
    if knack == Knack.NEEDIEST:
        if fighter.action == Action.BOOST:
            return harm(fight, other) - 1e6 * other.boost
        if other.status == Status.DOWN:  # the nearest to getting up
            return 1e7 + other.hp
        return -1.0 * points
    if knack == Knack.CROWD:
        return caught(fight, fighter, other, fight.deed.weapon)
    if knack == Knack.FRAILEST:
        return -1.0 * points
    return -guard(fight, other) if knack == Knack.SOFTEST else exchange(fight, fighter, other)
