"""The heuristics behind Fluid's orders. Each does no more than its order's text asks of a game master."""

from ...core.decisions import has, option
from ...core.rule import inlined, lowest_bit, rule
from ...core.state import NO_ANSWER, NOBODY
from ...core.ties import is_better, wins_tie
from ...mechanics.field import FAR, REACH, SLACK, foes_of, in_reach
from ...mechanics.targeting import quarry_distance
from ..questions import ARMS, Action, After, Effect, Measure, Next, Prepare, Prolong, Question
from ..rules.body import arm_score, can_defend, melee_arms, protection
from ..rules.healing import can_treat
from ..rules.rolling import COST_AFTER, best_split, reserve_of, shortfall
from ..rules.traits import best_trait, current_attempt, further_traits, is_for_life, spare, spare_res, trait_score
from ..state import FluidFight, FluidFighter, Stat, Use
from .basic import nearest_amount
from .estimates import fighting_value, life_of, mastery, mean_damage, mean_harm

ALL = 1 << 30  # as a number of points or of actions: as many as it may
LARGEST_MATCHED_FEINT = 7  # the AGI of the nimblest new character (2.1)
WORTH_LENDING = 3  # a lesser Trait gives the ally no more than the RES that it costs
WORTH_PROLONGING = 2
WORTH_PRESSING = 3


@rule
def split(fight: FluidFight, fighter: FluidFighter) -> int:
    return best_split(fight.net)


@rule
def prepare(fight: FluidFight, fighter: FluidFighter, uses: int, preparation: int) -> int:
    """The preparation, if the roll is in this mask of `Use`."""
    return preparation if has(uses, current_attempt(fight, fighter).use) else NO_ANSWER


@rule
def points(fight: FluidFight, fighter: FluidFighter, measure: int, wanted: int) -> int:
    return nearest_amount(fight, wanted) if fight.measure == measure else NO_ANSWER


@rule
def save_roll(fight: FluidFight, fighter: FluidFighter, widest_gap: int, after: int) -> int:
    """This way of paying, if it can turn a failure into a success."""
    gap = shortfall(fight, current_attempt(fight, fighter))
    if not 0 < gap <= widest_gap or not has(fight.options, after):
        return NO_ANSWER
    affordable = (
        after == After.BUY_SUCCESS or spare(fight, fighter, reserve_of(fight, fighter, after)) >= COST_AFTER * gap
    )
    return after if affordable else NO_ANSWER


@rule
def survive(fight: FluidFight, fighter: FluidFighter) -> int:
    at_stake = is_for_life(current_attempt(fight, fighter))
    return save_roll(fight, fighter, ALL, After.SPEND_STAT) if at_stake else NO_ANSWER


@rule
def strong_trait(fight: FluidFight, fighter: FluidFighter, least_gain: int) -> int:
    attempt = current_attempt(fight, fighter)
    slot = best_trait(fight, fighter, further_traits(fight, fighter, attempt))
    gain = trait_score(fight.sheets[fighter.index], slot) - attempt.trait_count
    return Prepare.ADD_TRAIT if gain >= least_gain else NO_ANSWER


@rule
def act_again(fight: FluidFight, fighter: FluidFighter, use: int, most_actions: int) -> int:
    sheet = fight.sheets[fighter.index]
    if fighter.actions >= most_actions or fighter.last_weapon == NOBODY or fighter.last_use != use:
        return NO_ANSWER
    if has(sheet.shooters, fighter.last_weapon) and not fight.rules.extra_shots:
        return NO_ANSWER
    metres = REACH if use == Use.MELEE else sheet.weapons[fighter.last_weapon].range
    return Next.EXTRA_ACTION if quarry_distance(fight, fighter) <= metres + SLACK else NO_ANSWER


@inlined
def _has_struck(fight: FluidFight, fighter: FluidFighter) -> bool:
    by_hand = not has(fight.sheets[fighter.index].shooters, fighter.weapon) or fight.rules.extra_shots
    return fighter.active and fighter.last_weapon != NOBODY and fighter.last_use == Use.MELEE and by_hand


@rule
def press_a_lead(fight: FluidFight, fighter: FluidFighter) -> int:
    """Strike again if it would keep a clear lead. Only allies as able as itself are counted on to join in."""
    if fighter.target == NOBODY or not _has_struck(fight, fighter):
        return NO_ANSWER
    target = fight.fighters[fighter.target]
    if not target.active or not in_reach(fighter, target):
        return NO_ANSWER
    if not can_defend(fight, target) or target.guarding:
        return Next.EXTRA_ACTION
    worth, allies = fighting_value(fight, fighter), 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        beside = other.team == fighter.team and other.target == target.index and in_reach(other, target)
        if beside and index != fighter.index and _has_struck(fight, other):
            allies += int(fighting_value(fight, other) >= worth)
    lead = worth + 2 * (allies - fighter.actions) - fighting_value(fight, target)
    return Next.EXTRA_ACTION if lead >= 2 * WORTH_PRESSING else NO_ANSWER


@rule
def best_target(fight: FluidFight, fighter: FluidFighter) -> int:
    """Of those offered, the one whose fall spares most damage for the time that it takes."""
    best, least = NOBODY, FAR * FAR
    for position in range(fight.choices):
        foe, allies = fight.fighters[fight.targets[position]], 0
        sheet, others = fight.sheets[foe.index], foes_of(fight, foe)
        for place in range(others.count):  # no branch: the processor cannot foresee who is on whom
            other = fight.fighters[others.indexes[place]]
            is_ally = (other.team == fighter.team) & (other.index != fighter.index)
            allies += int(is_ally & (other.target == foe.index) & in_reach(other, foe))
        rounds = 1 + life_of(fight, foe) / (mean_damage(fight, fighter, foe, allies) * (1 + allies))
        cost = rounds / (SLACK if sheet.helpless or foe.routed else mean_harm(fight, foe, fighter))
        if is_better(fight, fighter, foe.index, cost, best, least):
            best, least = foe.index, cost
    return best


@rule
def best_weapon(fight: FluidFight, fighter: FluidFighter, melee_only: int) -> int:
    arms, best, most = fight.options & (melee_arms(fight, fighter) if melee_only else -1), NO_ANSWER, -1000
    for arm in range(ARMS):
        worth = mastery(fight, fighter, arm) + arm_score(fighter, arm) if has(arms, arm) else most
        if worth > most:
            best, most = arm, worth
    return best


@rule
def measured_feint(fight: FluidFight, fighter: FluidFighter) -> int:
    """Two huge feints cancel in the scores and leave no damage, so both drop what they share past a limit."""
    if fight.measure != Measure.FEINT:
        return NO_ANSWER
    ours, theirs = fighter.stats[Stat.AGI], fight.fighters[fighter.attempt.targets[0]].stats[Stat.AGI]
    return nearest_amount(fight, ours - max(0, min(ours, theirs) - LARGEST_MATCHED_FEINT))


@rule
def enough_to_drop(fight: FluidFight, fighter: FluidFighter) -> int:
    victim = fight.fighters[fight.blow.victim]
    if fight.measure != Measure.PORTION or not fight.sheets[victim.index].minion:
        return NO_ANSWER
    return nearest_amount(fight, victim.hp + protection(fight, victim))


@rule
def half_as_condition(fight: FluidFight, fighter: FluidFighter) -> int:
    hampers = fight.blow.effect == Effect.STUN or fight.blow.effect == Effect.BLIND
    return points(fight, fighter, Measure.EFFECT, fight.limit // 2) if hampers else NO_ANSWER


@rule
def hold_ground(fight: FluidFight, fighter: FluidFighter) -> int:
    return Action.WAIT if quarry_distance(fight, fighter) > REACH + SLACK else NO_ANSWER


@rule
def one_round(fight: FluidFight, fighter: FluidFighter) -> int:
    """All of a spell's margin as intensity, but for the point that makes it last a round."""
    return points(fight, fighter, Measure.INTENSITY, fight.limit - 1)


@rule
def prolong(fight: FluidFight, fighter: FluidFighter) -> int:
    strength = fight.fighters[fight.heading].strengths[fight.release.condition]
    return Prolong.SPEND_RES if strength >= WORTH_PROLONGING else NO_ANSWER


@rule
def first_aid(fight: FluidFight, healer: FluidFighter) -> int:
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if (other.dying or other.unconscious) and can_treat(fight, healer, other):
            return Action.HEAL
    return NO_ANSWER


@rule
def neediest(fight: FluidFight, healer: FluidFighter) -> int:
    """The bleeding first, then the unconscious, then whoever has most wounds."""
    best, most = NO_ANSWER, -1
    for position in range(fight.choices if fight.action == Action.HEAL else 0):
        patient = fight.fighters[fight.targets[position]]
        need = option(32, patient.dying) + option(31, patient.unconscious) + patient.wound_total
        if need > most or (need == most and wins_tie(fight, healer, patient.index, best)):
            best, most = patient.index, need
    return best


@rule
def lend_spare_trait(fight: FluidFight, fighter: FluidFighter) -> int:
    """Whether to assist, and then with which Trait."""
    sheet = fight.sheets[fighter.index]
    own = sheet.weapons[lowest_bit(fighter.usable)].trait
    slot = best_trait(fight, fighter, sheet.lendable & ~fighter.last_traits & ~(0 if own == NOBODY else option(own)))
    if trait_score(sheet, slot) < WORTH_LENDING or spare_res(fight, fighter) == 0:
        return NO_ANSWER
    return Action.ASSIST if fight.question == Question.ACTION else slot
