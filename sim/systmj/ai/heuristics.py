"""The answers of orders that take some reckoning.

A knack for an action answers two questions: it lays Action if the action is worth taking, and then takes it.
"""

from enum import IntEnum, auto

from ...core.decisions import allowed, has, option
from ...core.rule import implements, inlined, rule
from ...core.state import NO_ANSWER, NOBODY, Fighter, Status
from ...core.ties import is_better
from ...interface.vocabulary import heuristic_choice
from ...mechanics.field import FAR, REACH, SLACK, cover_against, in_reach, is_foe, within
from ...mechanics.targeting import quarry_distance
from ..rules.awareness import has_foe_within
from ..rules.d100 import skill_score
from ..rules.equipment import missiles
from ..rules.powers import can_afford
from ..rules.ranged import reloadable
from ..state import MAX_ASSETS, MAX_WEAPONS, Action, Asset, Card, Question, Skill, SystmjFight, SystmjFighter
from .appraisal import best_attack
from .estimates import best_catch, blade, blow_harm, caught, counters_when_idle, exchange, guard, harm, share, shot_harm


class Heuristic(IntEnum):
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


@implements(heuristic_choice)
def _heuristic(fight: SystmjFight, decider: Fighter, heuristic: int) -> int:
    fighter = fight.fighters[fight.decider]
    if heuristic >= Heuristic.NEEDIEST:
        return _pick(fight, fighter, heuristic)
    if heuristic == Heuristic.BEST_WEAPON:
        return _best_weapon(fight, fighter)
    if heuristic == Heuristic.CLOSE_IN:
        return Card.MOVEMENT if REACH + SLACK < quarry_distance(fight, fighter) < FAR else NO_ANSWER
    action = _action(fight, fighter, heuristic)
    if action == NO_ANSWER or allowed(fight, fighter, Question.ACTION, option(action)) == 0:
        return NO_ANSWER
    return Card.ACTION if fight.question == Question.CARD else action


@inlined
def _action(fight: SystmjFight, fighter: SystmjFighter, heuristic: int) -> int:
    sheet = fight.sheets[fighter.index]
    if heuristic == Heuristic.MISSILE or heuristic == Action.SHOOT or heuristic == Action.THROW:
        return NO_ANSWER if missiles(fight, fighter) == 0 else _missile_action(fight, fighter, heuristic)
    if heuristic == Heuristic.WEIGH_UP:
        return best_attack(fight, fighter)
    if heuristic == Heuristic.RAISE:
        return Action.HEAL if has(sheet.effects, Action.HEAL) and _asset_fits(fight, fighter, heuristic) else NO_ANSWER
    if heuristic >= Action.SWEEP:
        fits = has(sheet.effects, heuristic) and _asset_fits(fight, fighter, heuristic)
    elif heuristic == Action.WAIT:
        fits = counters_when_idle(fight, fighter) and has_foe_within(fight, fighter, REACH)
    elif heuristic == Action.STRIKE:
        fits = has_foe_within(fight, fighter, REACH)
    elif heuristic == Action.RELOAD:
        fits = reloadable(fight, fighter) != 0
    elif heuristic == Action.SNEAK:
        fits = fight.unaware_left and _is_stealthy(fight, fighter) and _count(fight, fighter, heuristic, REACH) > 0
    else:
        fits = sheet.skills[Skill.FIRST_AID] > 0 and _count(fight, fighter, heuristic, REACH) > 0
    return heuristic if fits else NO_ANSWER


@rule
def _is_stealthy(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    score, change = skill_score(fight, fighter, Skill.STEALTH, False)
    return score + change >= 50


@rule
def _missile_harm(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    weapon = fight.sheets[fighter.index].gear[slot]
    return shot_harm(fight, fighter, slot) * (best_catch(fight, fighter, slot) if weapon.explodes else 1)


@rule
def _missile_action(fight: SystmjFight, fighter: SystmjFighter, heuristic: int) -> int:
    """MISSILE keeps a melee weapon in hand, and gives way to a blow or a reload that is worth twice as much."""
    sheet, slots = fight.sheets[fighter.index], missiles(fight, fighter)
    slots &= (
        ~sheet.melee
        if heuristic == Heuristic.MISSILE
        else sheet.shooters
        if heuristic == Action.SHOOT
        else sheet.throwables
    )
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
    if heuristic == Heuristic.MISSILE:
        if idle > 2 * most:
            return Action.RELOAD
        if blow_harm(fight, fighter, blade(fight, fighter)) > 2 * most and has_foe_within(fight, fighter, REACH):
            return NO_ANSWER
    return Action.SHOOT if has(sheet.shooters, best) else Action.THROW


@rule
def _asset_fits(fight: SystmjFight, fighter: SystmjFighter, heuristic: int) -> bool:
    sheet, effect = fight.sheets[fighter.index], Action.HEAL if heuristic == Heuristic.RAISE else heuristic
    owned = allowed(fight, fighter, Question.ASSET, sheet.has_assets)
    for slot in range(MAX_ASSETS):
        asset = sheet.assets[slot]
        if has(owned, slot) and asset.effect == effect and can_afford(fight, fighter, slot):
            count = _count(fight, fighter, heuristic, asset.range)
            if count > int(heuristic == Action.SWEEP) and (
                heuristic != Action.BOLT or _bolt_pays(fight, fighter, asset, count)
            ):
                return True
    return False


@inlined
def _bolt_pays(fight: SystmjFight, fighter: SystmjFighter, bolt: Asset, foes: int) -> bool:
    points = (bolt.points[0] + bolt.points[1] + bolt.points[2]) / 3
    return share(bolt.score, 0) * points * min(foes, bolt.targets) - bolt.cost > harm(fight, fighter)


@rule
def _count(fight: SystmjFight, fighter: SystmjFighter, heuristic: int, metres: float) -> int:
    """Those within a distance on whom the action would not be wasted."""
    count = 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if within(fighter, other, metres):
            count += int(_calls_for(fight, fighter, other, heuristic))
    return count


@inlined
def _calls_for(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter, heuristic: int) -> bool:
    if Action.SWEEP <= heuristic <= Action.FRIGHTEN or heuristic == Action.SNEAK:
        fit = other.fear == 0 if heuristic == Action.FRIGHTEN else other.unaware or heuristic == Action.SWEEP
        return is_foe(fighter, other) and (fit or heuristic == Action.BOLT)
    if other.team != fighter.team:
        return False
    sheet, down = fight.sheets[other.index], other.status == Status.DOWN
    if heuristic == Action.FIRST_AID:
        return down and not other.tended and other.hp + fight.rules.first_aid_hp[2] > 0
    if heuristic == Action.WARD:
        return other.active and other.armour <= sheet.armour
    if heuristic == Action.BOOST:
        return other.active and other.boost == 0
    return down or (heuristic == Action.HEAL and other.active and 2 * other.hp <= sheet.max_hp)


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
def _pick(fight: SystmjFight, fighter: SystmjFighter, heuristic: int) -> int:
    """Ties go to its present target, and then by lot. It walks to none but an enemy that one move can reach."""
    sheet = fight.sheets[fighter.index]
    if heuristic == Heuristic.CROWD and not (fighter.action == Action.THROW and sheet.gear[fight.deed.weapon].explodes):
        return NO_ANSWER
    if heuristic == Heuristic.SAFEST and fighter.action != Action.STRIKE and fighter.action != Action.SWEEP:
        return NO_ANSWER
    best, most = NOBODY, -FAR
    for position in range(fight.choices):
        other = fight.fighters[fight.targets[position]]
        near = fight.question != Question.APPROACH or within(fighter, other, sheet.speed + REACH)
        if near and is_foe(fighter, other) != (heuristic == Heuristic.NEEDIEST):
            worth = _worth(fight, fighter, other, heuristic) + 10 * SLACK * int(other.index == fighter.target)
            if is_better(fight, fighter, other.index, -worth, best, -most):
                best, most = other.index, worth
    return NO_ANSWER if best == NOBODY else best


@inlined
def _worth(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter, heuristic: int) -> float:
    points = other.hp + other.armour
    if heuristic == Heuristic.THREAT:
        exposure = 1 - guard(fight, other)
        if fight.setup.place_count > 0 and not in_reach(fighter, other):
            exposure *= 1 - 0.2 * min(3, cover_against(fight, other, fighter))
        return harm(fight, other) * exposure / max(1, points)
    if heuristic == Heuristic.NEEDIEST:
        if fighter.action == Action.BOOST:
            return harm(fight, other) - 1e6 * other.boost
        if other.status == Status.DOWN:  # the nearest to getting up
            return 1e7 + other.hp
        return -1.0 * points
    if heuristic == Heuristic.CROWD:
        return caught(fight, fighter, other, fight.deed.weapon)
    if heuristic == Heuristic.FRAILEST:
        return -1.0 * points
    return -guard(fight, other) if heuristic == Heuristic.SOFTEST else exchange(fight, fighter, other)
