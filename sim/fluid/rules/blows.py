"""Damage, and what it can be turned into (4.4.1); secret thrusts (4.3.2)."""

from ...core.decisions import ask, has, option
from ...core.events import emit, modifier
from ...core.questions import answers
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import NOBODY, Gain, Move
from ...mechanics.abilities import granted
from ...mechanics.ability_effects import after_hit, boosted
from ...mechanics.field import SLACK, straight_distance
from ...mechanics.moves import displace
from ...mechanics.walls import Passage, clear_share
from ..events import Event, Reason
from ..questions import Arm, Effect, Measure, Part, Question
from ..state import CONDITION_NAMED, Condition, FluidFight, FluidFighter, ThrustEffect
from .body import arm_score, hamper, protection
from .d10 import Rank, rank_of
from .preparing import ask_amount
from .wounds import TWO_PARTS, deal, just_drops, locates, roll_location

ZONE_PARTS = (Part.CHEST, Part.RIGHT_LEG, Part.RIGHT_ARM, Part.HEAD)
MOST_CONVERTED = 1000  # points in one manoeuvre

_HARMS_EQUIPMENT = 1 << Effect.HARM_WEAPON | 1 << Effect.HARM_ARMOUR | 1 << Effect.HARM_SHIELD
_THRUST_CONDITIONS = tuple(CONDITION_NAMED.get(effect.name, NOBODY) for effect in ThrustEffect)


@inlined
def damage_of(fight: FluidFight, fighter: FluidFighter, margin: int) -> int:
    """The difference of the scores and the weapon, before armour."""
    attempt = fighter.attempt
    points = modifier(fight, Reason.MARGIN, margin)
    points += modifier(fight, Reason.WEAPON, arm_score(fighter, attempt.weapon) + arm_score(fighter, attempt.second))
    points += modifier(fight, Reason.FURY, 2 * attempt.fury) + modifier(fight, Reason.FEINT, -attempt.feint)
    return max(0, points)


@inlined
def with_abilities(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter, points: int, score: int) -> int:
    """A critical is a score that ranks as a critical success (3.1)."""
    if unlikely(fight.setup.has_abilities):
        return boosted(fight, attacker, victim, points, rank_of(score) == Rank.CRITICAL_SUCCESS)
    return points


@rule
def hit(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter, points: int) -> None:
    """Armour comes off first. Under hit locations, an aimed blow finds its part at once."""
    granted(fight, victim, attacker.index, Gain.ARMOUR)
    blow, attempt, armour = fight.blow, attacker.attempt, protection(fight, victim)
    blow.attacker = attacker.index
    blow.victim = victim.index
    blow.damage = max(0, points - armour)
    blow.part = NOBODY if attempt.zone == NOBODY else ZONE_PARTS[attempt.zone]
    blow.effects = 0
    blow.placed = False
    emit(fight, Event.HITS, attacker.index, victim.index, points=points, armour=armour, left=blow.damage)
    if unlikely(fight.setup.has_abilities):
        after_hit(fight, attacker, victim, attempt.weapon, blow.damage > 0)
    if blow.damage > 0 and attempt.aim > 0 and attempt.zone == NOBODY:
        ask(fight, attacker, Question.PART, roll_location(fight, attacker, attempt.aim))
    else:
        ask_effect(fight, attacker)


@rule
def ask_effect(fight: FluidFight, attacker: FluidFighter) -> None:
    """Stunning and blinding need the head, and disarming the hand. Each manoeuvre can be chosen once a blow."""
    blow = fight.blow
    victim, points = fight.fighters[blow.victim], blow.damage
    if points == 0:
        return
    effects = 0
    if victim.active:
        held, shield = _held_score(fight, victim), arm_score(victim, Arm.SHIELD)
        in_hand = held != NOBODY and (blow.part == Part.LEFT_ARM or blow.part == Part.RIGHT_ARM)
        effects = option(Effect.PUSH) | option(Effect.TRIP, not victim.prone and points >= fight.rules.trip_cost)
        effects |= option(Effect.STUN, blow.part == Part.HEAD) | option(Effect.BLIND, blow.part == Part.HEAD)
        effects |= option(Effect.DISARM, in_hand) | option(Effect.SNATCH_SHIELD, shield > 0)
        effects |= option(Effect.HARM_WEAPON, 0 < 2 * held <= points)
        effects |= option(Effect.HARM_ARMOUR, 0 < 2 * victim.armour <= points)
        effects |= option(Effect.HARM_SHIELD, 0 < 2 * shield <= points)
    ask(fight, attacker, Question.EFFECT, option(Effect.WOUND) | effects & ~blow.effects)


@inlined
def _held_score(fight: FluidFight, fighter: FluidFighter) -> int:
    """The score of the weapon in hand, or NOBODY when there is none to take or break."""
    is_held = fighter.weapon < Arm.SHIELD and fight.sheets[fighter.index].weapons[fighter.weapon].hands > 0
    return fighter.scores[fighter.weapon] if is_held else NOBODY


@rule
def wound(fight: FluidFight, attacker: FluidFighter) -> None:
    """Deal what is left of the damage. A part is rolled for only when it goes beyond RES (4.4.2)."""
    blow = fight.blow
    victim = fight.fighters[blow.victim]
    if blow.part == NOBODY and locates(fight) and blow.damage > victim.hp and not just_drops(fight, victim):
        parts = roll_location(fight, attacker, 0)
        if parts != 0:
            blow.placed = True
            ask(fight, attacker, Question.PART, parts)
            return
        blow.part = TWO_PARTS
    deal(fight, attacker, victim, blow.damage, blow.part)


@answers(Question.PART)
@cold
def choose_part(fight: FluidFight, attacker: FluidFighter, part: int) -> None:
    fight.blow.part = part
    if fight.blow.placed:
        wound(fight, attacker)
    else:
        ask_effect(fight, attacker)


@answers(Question.EFFECT)
def _choose_effect(fight: FluidFight, attacker: FluidFighter, effect: int) -> None:
    if effect == Effect.WOUND:
        wound(fight, attacker)
    else:
        choose_manoeuvre(fight, attacker, effect)


@cold
def choose_manoeuvre(fight: FluidFight, attacker: FluidFighter, effect: int) -> None:
    blow = fight.blow
    victim = fight.fighters[blow.victim]
    blow.effect = effect
    blow.effects |= option(effect)
    if effect == Effect.TRIP:
        blow.damage -= fight.rules.trip_cost
        _trip(fight, victim)
    elif has(_HARMS_EQUIPMENT, effect):
        blow.damage -= _harm(fight, victim, effect)
    else:
        ask_amount(fight, attacker, Measure.EFFECT, min(blow.damage, MOST_CONVERTED))
        return
    ask_effect(fight, attacker)


@cold
def measure_manoeuvre(fight: FluidFight, attacker: FluidFighter, points: int) -> None:
    """A point is a metre for a push or a weapon sent flying, and a disadvantage for a round for a condition."""
    blow = fight.blow
    victim = fight.fighters[blow.victim]
    if fight.measure == Measure.STRENGTH:
        condition = Condition.STUNNED if blow.effect == Effect.STUN else Condition.BLINDED
        hamper(fight, victim, condition, points, blow.converted // points)
    else:
        blow.damage -= points
        blow.converted = points
        if blow.effect == Effect.STUN or blow.effect == Effect.BLIND:
            ask_amount(fight, attacker, Measure.STRENGTH, points)
            return
        if blow.effect == Effect.PUSH:
            emit(fight, Event.PUSHES, attacker.index, victim.index, points=points)
            across, along = _away(fight, attacker, victim)
            displace(fight, victim, Move.STAY, across * points, along * points, NOBODY)
        else:
            _drop(fight, attacker, victim, victim.weapon if blow.effect == Effect.DISARM else Arm.SHIELD, points)
    if victim.active:
        ask_effect(fight, attacker)


@rule
def _away(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter) -> tuple[float, float]:
    gap = straight_distance(attacker, victim)
    if gap < SLACK:
        return fight.setup.sides[victim.side].home_x, fight.setup.sides[victim.side].home_y
    return (victim.x - attacker.x) / gap, (victim.y - attacker.y) / gap


@rule
def _trip(fight: FluidFight, victim: FluidFighter) -> None:
    victim.prone = True
    emit(fight, Event.FALLS, victim.index)


@rule
def _let_go(fighter: FluidFighter, arm: int) -> None:
    fighter.usable &= ~option(arm)
    if fighter.weapon == arm:
        fighter.weapon = Arm.BARE_HANDS


@rule
def _drop(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter, arm: int, metres: int) -> None:
    across, along = _away(fight, attacker, victim)
    flight = metres * clear_share(fight, Passage.STEP, victim.x, victim.y, across * metres, along * metres)
    victim.fallen[arm].x = victim.x + across * flight
    victim.fallen[arm].y = victim.y + along * flight
    victim.dropped |= option(arm)
    _let_go(victim, arm)
    emit(fight, Event.DROPS, victim.index, arm=arm, metres=metres)


@rule
def _harm(fight: FluidFight, victim: FluidFighter, effect: int) -> int:
    """Twice a piece's score, in one blow, takes 1 off it. Return the damage that this used."""
    if effect == Effect.HARM_ARMOUR:
        victim.armour -= 1
        emit(fight, Event.HARMS, victim.index, arm=NOBODY, score=victim.armour)
        return 2 * (victim.armour + 1)
    arm = victim.weapon if effect == Effect.HARM_WEAPON else Arm.SHIELD
    victim.scores[arm] -= 1
    emit(fight, Event.HARMS, victim.index, arm=arm, score=victim.scores[arm])
    if victim.scores[arm] == 0:
        _let_go(victim, arm)
    return 2 * (victim.scores[arm] + 1)


@cold
def land_thrust(fight: FluidFight, attacker: FluidFighter, victim: FluidFighter) -> None:
    """Only the thrust's own effects apply, whatever the margin."""
    slot = attacker.attempt.thrust
    thrust = fight.sheets[attacker.index].traits[slot]
    emit(fight, Event.THRUST_LANDS, attacker.index, victim.index, trait=slot)
    if thrust.thrust == ThrustEffect.TRIP:
        _trip(fight, victim)
    elif thrust.thrust == ThrustEffect.DISARM:
        if _held_score(fight, victim) != NOBODY:
            _drop(fight, attacker, victim, victim.weapon, 0)
        hamper(fight, victim, Condition.NUMBED, 1, thrust.rounds)
    elif thrust.thrust != ThrustEffect.NONE:
        hamper(fight, victim, _THRUST_CONDITIONS[thrust.thrust], thrust.strength, thrust.rounds)
    if thrust.damage > 0:
        attacker.abilities.working = 0
        hit(fight, attacker, victim, thrust.damage)
