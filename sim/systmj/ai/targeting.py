"""The rules behind the orders that choose a fighter. Each gives a candidate a score, and the highest wins."""

from ...core.decisions import has
from ...core.rule import by_cases, noinline, rule
from ...core.state import NO_ANSWER, NOBODY, Status
from ...core.ties import is_better
from ...mechanics.field import FAR, REACH, SLACK, distance, foes_of, is_foe, within
from ..rules.powers import is_ready
from ..rules.ranged import cover_modifier, shot_score
from ..rules.targets import has_foe_within
from ..rules.wounds import armour_points
from ..state import MAX_POWERS, MAX_WEAPONS, Action, Question, SystmjFight, SystmjFighter
from . import estimates
from .estimates import (
    blow_chance,
    blow_harm,
    defence_chance,
    first_melee,
    mean_damage,
    rough_chance,
    shot_harm,
)

_UNFIT = -2 * FAR
# For `threat`.
_ENGAGED, _APART = 0.7, 0.35  # the weight of an enemy's blows, which give counters and need someone in reach
_ANY_FALL, _TOWARDS_ROUT = 0.3, 10.0  # added to its harm, when its side fights to the last and when it can break
_RUNS = 0.01  # the share of its worth that is left to an enemy who flees
_KEEPS_TARGET = 1.1


@rule
def frailest(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter) -> float:
    return -1.0 * (other.hp + armour_points(fight, other))


@rule
def neediest(fight: SystmjFight, fighter: SystmjFighter, ally: SystmjFighter) -> float:
    """For a boost, the hardest hitter who has none. Otherwise the fallen nearest to getting up, or the frailest."""
    if fighter.action == Action.BOOST:
        return estimates.harm(fight, ally) - 1e6 * ally.boost
    return 1e7 + ally.hp if ally.status == Status.DOWN else frailest(fight, fighter, ally)


@rule
def crowd(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    explodes = fighter.action == Action.THROW and fight.sheets[fighter.index].gear[fight.turn.weapon].explodes
    return 1.0 * estimates.blast_victims(fight, fighter, foe, fight.turn.weapon) if explodes else _UNFIT


@rule
def softest(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    return -defence_chance(fight, foe)


@rule
def safest(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    return (
        estimates.exchange(fight, fighter, foe)
        if fighter.action == Action.STRIKE or fighter.action == Action.SWEEP
        else _UNFIT
    )


@rule
def threat(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    """The harm that an enemy does in a round, over the rounds that it would take to reach and fell it."""
    sheet, slot, walk = fight.sheets[fighter.index], first_melee(fight, fighter), 0.0
    chance = blow_chance(fight, fighter, slot)
    if fight.question == Question.APPROACH:
        walk = max(1.0, (distance(fighter, foe) - REACH) / max(SLACK, sheet.speed))
    elif fighter.action == Action.SHOOT or fighter.action == Action.THROW:
        slot = fight.turn.weapon
        score, change = shot_score(fight, fighter, slot)
        chance = rough_chance(score, change + cover_modifier(fight, fighter, foe))
    damage = max(1.0, mean_damage(sheet.gear[slot]))
    needed = foe.hp + armour_points(fight, foe) + damage / 2  # the last hit is half wasted
    dealt = damage * max(0.01, chance * (1 - defence_chance(fight, foe)))
    worth = _harm_a_round(fight, foe) + (_TOWARDS_ROUT if fight.setup.sides[foe.side].breaks_at > 0 else _ANY_FALL)
    worth *= _RUNS if foe.routed else 1.0
    return worth * (_KEEPS_TARGET if foe.index == fighter.target else 1.0) * dealt / (needed + walk * dealt)


@rule
def _harm_a_round(fight: SystmjFight, foe: SystmjFighter) -> float:
    """By its best means, with the rounds lost to reloading and recharging."""
    sheet = fight.sheets[foe.index]
    most = blow_harm(fight, foe, first_melee(fight, foe)) * (_ENGAGED if has_foe_within(fight, foe, REACH) else _APART)
    for slot in range(MAX_WEAPONS if foe.held & sheet.shooters != 0 else 0):
        weapon = sheet.gear[slot]
        if has(foe.held & sheet.shooters, slot) and foe.loaded[slot] + foe.spare[slot] > 0:
            most = max(most, shot_harm(fight, foe, slot) / (1 + weapon.recharge + 1 / weapon.magazine))
    for slot in range(MAX_POWERS if has(sheet.effects, Action.BOLT) else 0):
        power = sheet.assets[slot]
        if power.effect == Action.BOLT and is_ready(fight, foe, slot):
            targets = min(power.targets, foes_of(fight, foe).count)
            most = max(most, rough_chance(power.score, 0) * power.points[1] * targets)
    return most


def _any_score(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter, code: int) -> float:
    raise NotImplementedError


SCORES = (frailest, neediest, crowd, softest, safest, threat)
_score = by_cases(_any_score, "code", {code: (score,) for code, score in enumerate(SCORES)})
_COUNTS_THE_WALK = SCORES.index(threat)


@noinline
def highest(fight: SystmjFight, fighter: SystmjFighter, code: int) -> int:
    """By one of `SCORES`. Ties go to its present target, then by lot. Only `threat` walks further than one move."""
    best, most, stride = NOBODY, -FAR, fight.sheets[fighter.index].speed + REACH
    for position in range(fight.choices):
        other = fight.fighters[fight.targets[position]]
        near = fight.question != Question.APPROACH or code == _COUNTS_THE_WALK or within(fighter, other, stride)
        if near and is_foe(fighter, other) != (fight.question == Question.ALLY):
            worth = _score(fight, fighter, other, code) + 10 * SLACK * int(other.index == fighter.target)
            if is_better(fight, fighter, other.index, -worth, best, -most):
                best, most = other.index, worth
    return NO_ANSWER if best == NOBODY else best
