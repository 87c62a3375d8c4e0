"""Shots and volleys, and evading them (4.4). A blow at someone who is down goes the same way."""

from ...core.decisions import ask, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import is_foe, within
from ..events import Event
from ..questions import Arm, Defence, Question
from ..state import NO_NEED, Condition, FluidFight, FluidFighter, Phase, Stat, Use
from .blows import damage_of, hit, with_abilities
from .body import can_defend, defenceless_score, is_engaged, melee_arms, suffers
from .preparing import ask_preparation
from .rolling import ask_after, ask_split, remember
from .traits import attempt_on, attempt_with, bare_attempt, current_attempt


@rule
def shooters_reaching(fight: FluidFight, fighter: FluidFighter, wanted: int) -> int:
    """A mask of its ranged weapons that have so many enemies in range."""
    sheet = fight.sheets[fighter.index]
    arms, reaching = fighter.usable & sheet.shooters, 0
    while arms != 0:
        arm, count = lowest_bit(arms), 0
        arms &= arms - 1
        for index in range(fight.setup.fighter_count):
            other = fight.fighters[index]
            count += int(is_foe(fighter, other) and within(fighter, other, sheet.weapons[arm].range))
        reaching |= option(arm, count >= wanted)
    return reaching


@inlined
def _target(fight: FluidFight, shooter: FluidFighter) -> FluidFighter:
    return fight.fighters[shooter.attempt.targets[fight.part]]


@rule
def next_shot(fight: FluidFight, shooter: FluidFighter) -> None:
    if fight.part < shooter.attempt.count and shooter.active:
        fight.phase = Phase.EVADE
        ask_split(fight, shooter)
    else:
        remember(shooter, shooter.attempt)
        fight.phase = Phase.TURN


@rule
def sees_it_coming(fight: FluidFight, target: FluidFighter) -> bool:
    if not can_defend(fight, target) or suffers(fight, target, Condition.BLINDED) > 0:
        return False
    return fight.rules.engaged_see_shots or not is_engaged(fight, target)


@rule
def evade(fight: FluidFight, shooter: FluidFighter) -> None:
    """This costs no action, and never does worse than being defenceless."""
    target = _target(fight, shooter)
    fight.blow.defence = defenceless_score(fight, target, Stat.AGI)
    fight.phase = Phase.REVIEW_SHOT
    if sees_it_coming(fight, target):
        fight.testing = True
        ask_defence(fight, target)


@inlined
def parrying_arms(fight: FluidFight, fighter: FluidFighter) -> int:
    """Bare hands can turn a blow, but not a projectile."""
    return melee_arms(fight, fighter) & ~option(Arm.BARE_HANDS, fight.testing)


@rule
def ask_defence(fight: FluidFight, fighter: FluidFighter) -> None:
    can_parry = parrying_arms(fight, fighter) != 0
    ask(fight, fighter, Question.DEFENCE, option(Defence.DODGE) | option(Defence.PARRY, can_parry))


@answers(Question.DEFENCE)
def _choose_defence(fight: FluidFight, fighter: FluidFighter, defence: int) -> None:
    if defence == Defence.DODGE:
        defend_with(fight, fighter, NOBODY)
    else:
        ask(fight, fighter, Question.PARRY_WITH, parrying_arms(fight, fighter))


@answers(Question.PARRY_WITH)
def defend_with(fight: FluidFight, fighter: FluidFighter, arm: int) -> None:
    """Parry with an arm, or dodge for NOBODY. Dodging a shot starts with no Trait, and one may then be added."""
    attempt = current_attempt(fight, fighter)
    if arm == NOBODY and fight.testing:
        bare_attempt(fight, fighter, attempt, Use.DODGE, Stat.AGI)
    elif arm == NOBODY:
        attempt_on(fight, fighter, attempt, Use.DODGE, Stat.AGI)
    else:
        attempt_with(fight, fighter, attempt, Use.PARRY, arm)
    if fight.testing:
        shot = fight.fighters[fight.actor].attempt.scores[fight.part]
        attempt.needed = shot if shot > fight.blow.defence else NO_NEED
    ask_preparation(fight, fighter)


@rule
def review_shot(fight: FluidFight, shooter: FluidFighter) -> None:
    shooter.attempt.needed = fight.blow.defence + 1
    fight.phase = Phase.LAND_SHOT
    ask_after(fight, shooter)


@rule
def land_shot(fight: FluidFight, shooter: FluidFighter) -> None:
    target, score = _target(fight, shooter), shooter.attempt.scores[fight.part]
    fight.part += 1
    fight.phase = Phase.SHOOT
    if score <= fight.blow.defence:
        emit(fight, Event.MISSES, shooter.index, target.index, score=score, defence=fight.blow.defence)
        return
    shooter.hits += 1
    points = damage_of(fight, shooter, score - fight.blow.defence)
    emit(fight, Event.BEATS, shooter.index, target.index, score=score, defence=fight.blow.defence, points=points)
    hit(fight, shooter, target, with_abilities(fight, shooter, target, points, score))
