"""The rules behind the orders that choose a fighter. Each gives a candidate a score, and the highest wins."""

from ...core.rule import by_cases, noinline, rule
from ...core.state import NO_ANSWER, NOBODY, Status
from ...core.ties import is_better
from ...mechanics.field import FAR, REACH, SLACK, cover_against, in_reach, is_foe, within
from ..state import Action, Question, SystmjFight, SystmjFighter
from .estimates import blast_victims, defence_chance, exchange, harm

_UNFIT = -2 * FAR


@rule
def frailest(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter) -> float:
    return -1.0 * (other.hp + other.armour)


@rule
def neediest(fight: SystmjFight, fighter: SystmjFighter, ally: SystmjFighter) -> float:
    """For a boost, the hardest hitter who has none. Otherwise the fallen nearest to getting up, or the frailest."""
    if fighter.action == Action.BOOST:
        return harm(fight, ally) - 1e6 * ally.boost
    return 1e7 + ally.hp if ally.status == Status.DOWN else frailest(fight, fighter, ally)


@rule
def crowd(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    explodes = fighter.action == Action.THROW and fight.sheets[fighter.index].gear[fight.turn.weapon].explodes
    return 1.0 * blast_victims(fight, fighter, foe, fight.turn.weapon) if explodes else _UNFIT


@rule
def softest(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    return -defence_chance(fight, foe)


@rule
def safest(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    return (
        exchange(fight, fighter, foe) if fighter.action == Action.STRIKE or fighter.action == Action.SWEEP else _UNFIT
    )


@rule
def threat(fight: SystmjFight, fighter: SystmjFighter, foe: SystmjFighter) -> float:
    exposure = 1 - defence_chance(fight, foe)
    if not in_reach(fighter, foe):
        exposure *= 1 - 0.2 * min(3, cover_against(fight, foe, fighter))
    return harm(fight, foe) * exposure / max(1, foe.hp + foe.armour)


def _any_score(fight: SystmjFight, fighter: SystmjFighter, other: SystmjFighter, code: int) -> float:
    raise NotImplementedError


SCORES = (frailest, neediest, crowd, softest, safest, threat)
_score = by_cases(_any_score, "code", {code: (score,) for code, score in enumerate(SCORES)})


@noinline
def highest(fight: SystmjFight, fighter: SystmjFighter, code: int) -> int:
    """By one of `SCORES`. Ties go to its present target, then by lot. It walks only to one that a move can reach."""
    best, most, stride = NOBODY, -FAR, fight.sheets[fighter.index].speed + REACH
    for position in range(fight.choices):
        other = fight.fighters[fight.targets[position]]
        near = fight.question != Question.APPROACH or within(fighter, other, stride)
        if near and is_foe(fighter, other) != (fight.question == Question.ALLY):
            worth = _score(fight, fighter, other, code) + 10 * SLACK * int(other.index == fighter.target)
            if is_better(fight, fighter, other.index, -worth, best, -most):
                best, most = other.index, worth
    return NO_ANSWER if best == NOBODY else best
