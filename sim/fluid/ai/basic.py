"""How the `basic` agent plays Fluid."""

from ...core.decisions import has, preferred
from ...core.machine import beginner_choice
from ...core.rule import cold, implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Move
from ...core.ties import is_better
from ...mechanics.field import FAR, REACH, SLACK
from ...mechanics.targeting import quarry_distance, usual_target
from ..questions import (
    ARMS,
    MOST_COUNTED,
    Action,
    Arm,
    CastingTime,
    Defence,
    Effect,
    Measure,
    Next,
    Part,
    Question,
    Spread,
    Zone,
)
from ..rules.body import metres_left
from ..rules.moving import within_grasp
from ..rules.ranged import parrying_arms
from ..rules.rolling import guard_bonus, shortfall
from ..rules.traits import best_trait, current_attempt
from ..state import FluidFight, FluidFighter, Stat, Use
from .estimates import best_trait_score, mastery

# Questions whose first option is the plain one: the first weapon listed, nothing added, dice, damage as damage.
_PLAIN = 1 << Question.WEAPON | 1 << Question.PREPARE | 1 << Question.SPLIT | 1 << Question.AFTER
_PLAIN |= 1 << Question.EFFECT | 1 << Question.PACE | 1 << Question.GIFT | 1 << Question.SECOND_WEAPON
MILD_FURY = 2


@implements(beginner_choice)
@inlined
def _choose(fight: FluidFight, fighter: FluidFighter, question: int) -> int:
    if has(_PLAIN, question):
        return lowest_bit(fight.options)
    if fight.asks_target:
        for_ally = question == Question.SPELL_TARGET and fight.fighters[fight.targets[0]].team == fighter.team
        return _frailest_ally(fight, fighter) if for_ally else usual_target(fight)
    if question == Question.ACTION:
        return _action(fight, fighter)
    if question == Question.NEXT:
        return preferred(fight, Next.MOVE) if _has_just_broken_off(fighter) else Next.STOP
    return _detail(fight, fighter, question)


@cold
def _frailest_ally(fight: FluidFight, fighter: FluidFighter) -> int:
    best, least = NOBODY, 1.0
    for position in range(fight.choices):
        ally = fight.fighters[fight.targets[position]]
        harm = fight.sheets[ally.index].max_hp - ally.hp + ally.wound_total
        if is_better(fight, fighter, ally.index, -1.0 * harm, best, least):
            best, least = ally.index, -1.0 * harm
    return best


@inlined
def _has_just_broken_off(fighter: FluidFighter) -> bool:
    """`basic` never breaks off, but it moves away when another agent has done so for it."""
    return fighter.loose and fighter.moves == 0


@inlined
def _action(fight: FluidFight, fighter: FluidFighter) -> int:
    sheet, arm = fight.sheets[fighter.index], lowest_bit(fighter.usable)
    if fighter.routed:
        return preferred(fight, Action.DEFEND)
    if has(fight.options, Action.STAND_UP):
        return Action.STAND_UP
    if has(fight.options, Action.PICK_UP) and lowest_bit(within_grasp(fight, fighter)) < min(Arm.SHIELD, arm):
        return Action.PICK_UP  # a weapon listed before any that it still holds
    if fighter.casting.left > 0 and has(fight.options, Action.CAST):
        return Action.CAST
    if fight.engaged:
        return Action.STRIKE
    if _has_just_broken_off(fighter) and has(fight.options, Action.MOVE):
        return Action.MOVE
    gap, attack, metres = quarry_distance(fight, fighter), Action.STRIKE, metres_left(fighter) + REACH
    if has(sheet.shooters, arm):
        attack, metres = Action.SHOOT, sheet.weapons[arm].range
    if gap <= metres + SLACK and has(fight.options, attack):
        return attack
    may_close = has(fight.options, Action.MOVE) and gap < FAR and metres_left(fighter) > SLACK
    return Action.MOVE if may_close else Action.WAIT


@rule
def _detail(fight: FluidFight, fighter: FluidFighter, question: int) -> int:
    """Most of these follow only from a choice that another agent made for it."""
    if question == Question.FOOTWORK:
        return preferred(fight, Move.BACK_AWAY if fighter.loose else Move.CLOSE)
    if question == Question.AMOUNT:
        return nearest_amount(fight, _amount(fight, fighter))
    if question == Question.DEFENCE:
        return Defence.DODGE if fight.testing else better_defence(fight, fighter)
    if question == Question.PARRY_WITH:
        return _best_parry(fight, fighter)
    if question == Question.TRAIT or question == Question.LENT_TRAIT or question == Question.THRUST:
        return best_trait(fight, fighter, fight.options)
    if question == Question.CASTING_TIME:
        return preferred(fight, CastingTime.PREPARED)
    if question == Question.ZONE:
        return Zone.HEAD
    if question == Question.PART:
        return preferred(fight, Part.HEAD)
    return preferred(fight, Spread.ENOUGH)


@rule
def nearest_amount(fight: FluidFight, wanted: int) -> int:
    """The legal answer to AMOUNT that comes closest."""
    points = max(1, min(fight.limit, wanted))
    return points if points <= MOST_COUNTED else 0 if points == fight.limit else MOST_COUNTED


@rule
def _amount(fight: FluidFight, fighter: FluidFighter) -> int:
    measure = fight.measure
    if measure == Measure.FEINT or measure == Measure.PORTION or measure == Measure.STRENGTH:
        return fight.limit
    if measure == Measure.SHARE:
        targets_left = fighter.attempt.count - fight.part
        return (fight.limit + targets_left - 1) // targets_left
    if measure == Measure.RES_AFTER or measure == Measure.STAT_AFTER:
        return shortfall(fight, current_attempt(fight, fighter))
    if measure == Measure.INTENSITY:  # five rounds if that leaves a strength of 2, or else one
        return fight.limit - (2 if fight.limit >= 4 else 1)
    if measure == Measure.EFFECT:
        return fight.limit if fight.blow.effect == Effect.STUN or fight.blow.effect == Effect.BLIND else int(REACH) + 1
    return MILD_FURY if measure == Measure.FURY or measure == Measure.AIM else 1


@rule
def better_defence(fight: FluidFight, fighter: FluidFighter) -> int:
    dodge = fighter.stats[Stat.AGI] + fight.sheets[fighter.index].edge + best_trait_score(fight, fighter, Use.DODGE)
    dodge += guard_bonus(fighter, Use.DODGE, NOBODY) * int(fighter.guarding)
    return Defence.PARRY if _parry_value(fight, fighter, _best_parry(fight, fighter)) > dodge else Defence.DODGE


@rule
def _parry_value(fight: FluidFight, fighter: FluidFighter, arm: int) -> int:
    return mastery(fight, fighter, arm) + guard_bonus(fighter, Use.PARRY, arm) * int(fighter.guarding)


@rule
def _best_parry(fight: FluidFight, fighter: FluidFighter) -> int:
    arms = parrying_arms(fight, fighter)
    best = lowest_bit(arms)
    for arm in range(best + 1, ARMS):
        if has(arms, arm) and _parry_value(fight, fighter, arm) > _parry_value(fight, fighter, best):
            best = arm
    return best
