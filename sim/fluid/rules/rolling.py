"""Making a roll with its advantages as dice or points, and raising its score afterwards (3.1, 3.2)."""

from ...core.decisions import ask, has, option
from ...core.events import emit, modifier
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import NOBODY
from ...mechanics.abilities import face_off
from ..events import Event, Reason
from ..questions import After, Measure, Question, Split
from ..state import Attempt, FluidFight, FluidFighter, Purpose, Stat, Use
from .advantages import advantages, is_action
from .body import arm_score
from .d10 import SUCCESS, Rank, as_dice, rank_of, roll_d10
from .preparing import ask_amount, spend
from .traits import current_attempt, is_attack, is_for_life, other_stat, spare, spare_other, spare_res

COST_AFTER = 2  # points spent for each one gained once the dice are down
MOST_MIXED = Split.TEN_DICE - Split.ALL_POINTS
_OPPOSED_USES = 1 << Use.MELEE | 1 << Use.SHOT | 1 << Use.PARRY | 1 << Use.DODGE


@inlined
def result_of(fight: FluidFight, score: int) -> int:
    """The rank of a score, or under the option a plain success or failure (3.1)."""
    if fight.rules.plain_ranks:
        return Rank.SUCCESS if score >= SUCCESS else Rank.FAILURE
    return rank_of(score)


@inlined
def current_part(fight: FluidFight) -> int:
    return 0 if fight.testing else fight.part


@rule
def count_advantages(fight: FluidFight, fighter: FluidFighter, attempt: Attempt) -> None:
    part = current_part(fight)
    if unlikely(fight.setup.has_abilities) and is_attack(attempt):
        face_off(fight, fighter, fight.fighters[attempt.targets[part]], True)
    fight.net = net = advantages(fight, fighter, attempt, part)
    emit(fight, Event.WEIGHS, fighter.index, attempt.targets[part], purpose=attempt.use, net=net, arm=attempt.weapon)


@inlined
def ask_split(fight: FluidFight, fighter: FluidFighter) -> None:
    count_advantages(fight, fighter, current_attempt(fight, fighter))
    ask(fight, fighter, Question.SPLIT, splits(fight.net))


@inlined
def splits(net: int) -> int:
    """A mask of the ways to take so many advantages, or disadvantages when negative (3.2)."""
    return 1 if net == 0 else (2 << min(abs(net), MOST_MIXED + 1)) - 1


@inlined
def best_split(net: int) -> int:
    """The first die moves the mean by 1.2 and the second by 0.7, so two disadvantages cost less as dice."""
    if net > 1:
        return Split.ONE_DIE
    return Split.ALL_POINTS if net == -1 else Split.ALL_DICE


@inlined
def dice_among(net: int, split: int) -> int:
    return as_dice(net) if split == Split.ALL_DICE else (split - Split.ALL_POINTS) * (1 if net > 0 else -1)


@rule
def roll_attempt(fight: FluidFight, fighter: FluidFighter, attempt: Attempt, split: int) -> None:
    """Roll the current part of an attempt."""
    part, net = current_part(fight), fight.net
    dice = dice_among(net, split)
    if attempt.count == 1:
        score = modifier(fight, Reason.STAT, attempt.value)
    else:
        score = modifier(fight, Reason.SHARE, attempt.shares[part])
    purpose = Purpose.SURVIVAL if is_for_life(attempt) else Purpose.TEST if fight.testing else Purpose.ACTION
    score += modifier(fight, Reason.DICE, roll_d10(fight, fighter, purpose, dice, fight.rules))
    score += modifier(fight, Reason.POINTS, net - dice)
    score += modifier(fight, Reason.FEINT, attempt.feint) + modifier(fight, Reason.FURY, -attempt.fury)
    if fighter.guarding:
        score += modifier(fight, Reason.FULL_DEFENCE, guard_bonus(fighter, attempt.use, attempt.weapon))
    attempt.scores[part] = score
    rank = result_of(fight, score)
    fighter.criticals += int(rank == Rank.CRITICAL_SUCCESS)
    fighter.fumbles += int(rank == Rank.CRITICAL_FAILURE)
    fighter.attacks += int(is_attack(attempt))
    if has(_OPPOSED_USES, attempt.use):
        emit(fight, Event.ROLLS, fighter.index, score=score, critical=rank, stat=attempt.stat)
    else:
        emit(fight, Event.TESTS, fighter.index, score=score, rank=rank, stat=attempt.stat)
    if is_action(fight, attempt):
        fighter.gift_points = fighter.gift_trait = 0
        if part == attempt.count - 1:
            remember(fighter, attempt)


@inlined
def guard_bonus(fighter: FluidFighter, use: int, arm: int) -> int:
    """Full defence adds the weapon's or the shield's score to a parry, and half of AGI to a dodge (4.3.2)."""
    if use == Use.PARRY:
        return arm_score(fighter, arm)
    return fighter.stats[Stat.AGI] // 2 if use == Use.DODGE else 0


@inlined
def remember(fighter: FluidFighter, attempt: Attempt) -> None:
    """The action is over: the next one may repeat it."""
    fighter.winded = False
    fighter.last_use = attempt.use
    fighter.last_weapon = attempt.weapon
    fighter.last_spell = fighter.casting.spell
    fighter.last_traits = attempt.traits


@rule
def ask_after(fight: FluidFight, fighter: FluidFighter) -> None:
    """Success is never for sale on a survival test."""
    attempt = current_attempt(fight, fighter)
    options = option(After.ACCEPT) | option(After.SPEND_RES, spare_res(fight, fighter) >= COST_AFTER)
    options |= option(After.SPEND_STAT, fighter.stats[attempt.stat] > COST_AFTER)
    options |= option(After.SPEND_OTHER_STAT, spare_other(fight, fighter, attempt) >= COST_AFTER)
    options |= option(After.BUY_SUCCESS, not is_for_life(attempt) and shortfall(fight, attempt) > 0)
    ask(fight, fighter, Question.AFTER, options)


@inlined
def shortfall(fight: FluidFight, attempt: Attempt) -> int:
    return attempt.needed - attempt.scores[current_part(fight)]


@cold
def reserve_of(fight: FluidFight, fighter: FluidFighter, after: int) -> int:
    """The stat that a way of spending draws on, or NOBODY for RES."""
    attempt = current_attempt(fight, fighter)
    if after == After.SPEND_RES:
        return NOBODY
    return attempt.stat if after == After.SPEND_STAT else other_stat(fight, fighter, attempt)


@cold
def ask_raise(fight: FluidFight, fighter: FluidFighter, after: int) -> None:
    """The amount is of points gained by spending, or the margin of a bought success."""
    if after == After.BUY_SUCCESS:
        ask_amount(fight, fighter, Measure.BOUGHT, 1 + fight.rules.bought_margin)
        return
    fight.spent_from = reserve_of(fight, fighter, after)
    measure = Measure.RES_AFTER if after == After.SPEND_RES else Measure.STAT_AFTER
    ask_amount(fight, fighter, measure, spare(fight, fighter, fight.spent_from) // COST_AFTER)


@cold
def spend_after(fight: FluidFight, fighter: FluidFighter, gain: int) -> None:
    attempt, part, cost = current_attempt(fight, fighter), current_part(fight), COST_AFTER * gain
    spend(fighter, fight.spent_from, cost)
    attempt.scores[part] += gain
    emit(fight, Event.SPENDS_AFTER, fighter.index, points=cost, reserve=fight.spent_from, score=attempt.scores[part])


@rule
def buy_success(fight: FluidFight, fighter: FluidFighter, margin: int) -> None:
    """The negative Trait is as large as the gap. It hurts once the action is over, and the fight's end waits for it."""
    attempt = current_attempt(fight, fighter)
    gap = shortfall(fight, attempt) + margin - 1
    attempt.scores[current_part(fight)] += gap
    fighter.strain += gap
    fight.strained = fight.simultaneous = True
    emit(fight, Event.BUYS, fighter.index, size=gap, score=attempt.scores[current_part(fight)])
