"""The reckoning behind Fluid's orders. Each knack is no more than its order's text asks of a game master."""

from enum import IntEnum, auto

from ...core.decisions import has, option
from ...core.rule import implements, inlined, lowest_bit, rule
from ...core.state import NO_ANSWER, NOBODY
from ...core.ties import wins_tie
from ...interface.vocabulary import heuristic_choice
from ...mechanics.field import REACH, SLACK, within
from ...mechanics.targeting import quarry_distance
from ..rules.body import arm_score, blades, metres_left, protection
from ..rules.healing import needs_care
from ..rules.rolling import COST_AFTER, best_split, reserve_of, shortfall
from ..rules.traits import attempt_at_hand, best_trait, further_traits, is_for_life, spare, spare_res
from ..state import Action, After, Effect, FluidFight, FluidFighter, Measure, Next, Prepare, Prolong, Use
from .basic import better_defence, nearest_amount
from .conditions import mastery
from .estimates import best_prey, measured_feint, pressing_pays
from .magic import spell_choice

ALL = 31  # as a knack's number: as many as it may
WORTH_LENDING = 3  # a lesser Trait gives the ally no more than the RES that it costs
WORTH_PROLONGING = 2


class Heuristic(IntEnum):
    """Each is followed by the two numbers that it takes, if any."""

    BEST_SPLIT = 0
    PREPARE = auto()  # a `Rolls`, and the option of `Prepare` to take in them
    POINTS = auto()  # a `Measure`, and how many
    TURN_ROLL = auto()  # the widest gap to close, and the option of `After` to do it with
    SURVIVE = auto()
    STRONG_TRAIT = auto()  # the fewest advantages that it must add
    ACT_AGAIN = auto()  # the `Use` of the action just made, and the actions a round
    BEST_WEAPON = auto()
    BEST_BLADE = auto()
    BEST_DEFENCE = auto()
    PORTION = auto()
    HALF = auto()
    STAY = auto()
    RESCUE = auto()
    NEEDIEST = auto()
    LEND = auto()
    SPARE_TRAIT = auto()
    SPELL = auto()  # a `School`
    INTENSITY = auto()  # the points of the margin to keep for duration
    PROLONG = auto()
    MEASURED_FEINT = auto()
    PRESS = auto()
    PREY = auto()


class Rolls(IntEnum):
    ATTACKS = 0
    DEFENCES = auto()
    SPELLS = auto()


_USES = (1 << Use.MELEE | 1 << Use.SHOT, 1 << Use.PARRY | 1 << Use.DODGE, 1 << Use.SPELL)  # by `Rolls`


def coded(heuristic: Heuristic, first: int = 0, second: int = 0) -> int:
    return heuristic << 10 | first << 5 | second


@implements(heuristic_choice)
def _choose(fight: FluidFight, code: int) -> int:
    fighter, heuristic, first, second = fight.fighters[fight.decider], code >> 10, code >> 5 & 31, code & 31
    attempt = attempt_at_hand(fight, fighter)
    if heuristic == Heuristic.BEST_SPLIT:
        return best_split(fight.net)
    if heuristic == Heuristic.PREPARE:
        return second if has(_USES[first], attempt.use) else NO_ANSWER
    if heuristic == Heuristic.POINTS:
        return nearest_amount(fight, fight.limit if second == ALL else second) if fight.measure == first else NO_ANSWER
    if heuristic == Heuristic.TURN_ROLL:
        return second if 0 < shortfall(fight, attempt) <= first and _can_turn(fight, fighter, second) else NO_ANSWER
    if heuristic == Heuristic.SURVIVE:
        at_stake = is_for_life(attempt) and shortfall(fight, attempt) > 0
        return After.SPEND_STAT if at_stake and _can_turn(fight, fighter, After.SPEND_STAT) else NO_ANSWER
    if heuristic == Heuristic.STRONG_TRAIT:
        slot = best_trait(fight, fighter, further_traits(fight, fighter, attempt))
        strong = slot != NOBODY and fight.sheets[fighter.index].traits[slot].score - attempt.trait_count >= first
        return Prepare.ADD_TRAIT if strong else NO_ANSWER
    if heuristic == Heuristic.ACT_AGAIN:
        return Next.EXTRA_ACTION if fighter.actions < second and _can_repeat(fight, fighter, first) else NO_ANSWER
    if heuristic == Heuristic.SPELL:
        return spell_choice(fight, fighter, first)
    if heuristic == Heuristic.INTENSITY:
        return nearest_amount(fight, fight.limit - first) if fight.measure == Measure.INTENSITY else NO_ANSWER
    if heuristic == Heuristic.PROLONG:
        strength = fight.fighters[fight.heading].strengths[fight.release.condition]
        return Prolong.SPEND_RES if strength >= WORTH_PROLONGING else NO_ANSWER
    return _less_common(fight, fighter, heuristic)


@rule
def _can_turn(fight: FluidFight, fighter: FluidFighter, after: int) -> bool:
    if after == After.BUY_SUCCESS or not has(fight.options, after):
        return has(fight.options, after)
    cost = COST_AFTER * shortfall(fight, attempt_at_hand(fight, fighter))
    return spare(fight, fighter, reserve_of(fight, fighter, after)) >= cost


@inlined
def _can_repeat(fight: FluidFight, fighter: FluidFighter, use: int) -> bool:
    if fighter.last_weapon == NOBODY or fighter.last_use != use:
        return False
    if has(fight.sheets[fighter.index].shooters, fighter.last_weapon) and not fight.rules.extra_shots:
        return False
    metres = REACH if use == Use.MELEE else fight.sheets[fighter.index].weapons[fighter.last_weapon].range
    return quarry_distance(fight, fighter) <= metres + SLACK


@rule
def _less_common(fight: FluidFight, fighter: FluidFighter, heuristic: int) -> int:
    if heuristic == Heuristic.BEST_WEAPON or heuristic == Heuristic.BEST_BLADE:
        return _best_weapon(
            fight, fighter, fight.options & (blades(fight, fighter) if heuristic == Heuristic.BEST_BLADE else -1)
        )
    if heuristic == Heuristic.MEASURED_FEINT:
        if fight.measure != Measure.FEINT:
            return NO_ANSWER
        return nearest_amount(fight, measured_feint(fighter, fight.fighters[fighter.attempt.targets[0]]))
    if heuristic == Heuristic.PREY:
        return best_prey(fight, fighter)
    if heuristic == Heuristic.PRESS:
        return Next.EXTRA_ACTION if pressing_pays(fight, fighter) else NO_ANSWER
    if heuristic == Heuristic.BEST_DEFENCE:
        return better_defence(fight, fighter)
    if heuristic == Heuristic.PORTION:
        if fight.measure != Measure.PORTION or not fight.sheets[fight.blow.victim].minion:
            return NO_ANSWER
        victim = fight.fighters[fight.blow.victim]
        return nearest_amount(fight, victim.hp + protection(fight, victim))
    if heuristic == Heuristic.HALF:
        hampers = fight.measure == Measure.EFFECT and (
            fight.blow.effect == Effect.STUN or fight.blow.effect == Effect.BLIND
        )
        return nearest_amount(fight, fight.limit // 2) if hampers else NO_ANSWER
    if heuristic == Heuristic.STAY:
        return Action.WAIT if quarry_distance(fight, fighter) > REACH + SLACK else NO_ANSWER
    if heuristic == Heuristic.RESCUE:
        return Action.HEAL if _is_needed(fight, fighter) else NO_ANSWER
    if heuristic == Heuristic.NEEDIEST:
        return _neediest(fight, fighter) if fight.action == Action.HEAL else NO_ANSWER
    slot = _spare_trait(fight, fighter)
    if slot == NOBODY or spare_res(fight, fighter) == 0:
        return NO_ANSWER
    return Action.ASSIST if heuristic == Heuristic.LEND else slot


@rule
def _best_weapon(fight: FluidFight, fighter: FluidFighter, arms: int) -> int:
    best, most = NO_ANSWER, -1000
    while arms != 0:
        arm = lowest_bit(arms)
        arms &= arms - 1
        worth = mastery(fight, fighter, arm) + arm_score(fighter, arm)
        if worth > most:
            best, most = arm, worth
    return best


@rule
def _is_needed(fight: FluidFight, healer: FluidFighter) -> bool:
    needed = False
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if other.dying or other.senseless:
            needed |= needs_care(healer, other) and within(healer, other, metres_left(healer) + REACH)
    return needed


@rule
def _neediest(fight: FluidFight, healer: FluidFighter) -> int:
    """The bleeding first, then the unconscious, then whoever has most wounds."""
    best, most = NO_ANSWER, -1
    for position in range(fight.choices):
        patient = fight.fighters[fight.targets[position]]
        need = option(32, patient.dying) + option(31, patient.senseless) + patient.wound_total
        if need > most or (need == most and wins_tie(fight, healer, patient.index, best)):
            best, most = patient.index, need
    return best


@rule
def _spare_trait(fight: FluidFight, fighter: FluidFighter) -> int:
    sheet = fight.sheets[fighter.index]
    own = sheet.weapons[lowest_bit(fighter.usable)].trait
    slot = best_trait(fight, fighter, sheet.lendable & ~fighter.last_traits & ~(0 if own == NOBODY else option(own)))
    return slot if slot != NOBODY and sheet.traits[slot].score >= WORTH_LENDING else NOBODY
