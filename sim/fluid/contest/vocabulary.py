"""The conditions and orders that chases and debates share."""

from ...core.decisions import has
from ...core.rule import implements, rule
from ...core.state import NO_ANSWER
from ...interface.vocabulary import Order, Preference, condition, danger
from ..ai.vocabulary import BEST_SPLIT
from ..rules.rolling import COST_AFTER, best_split
from .effort import advantages, next_trait, res_left, spare_res, stat_of
from .questions import After, Effort, Points, Question
from .state import Contestant, ContestFight


@implements(danger)
def _danger(fight: ContestFight, fighter: Contestant) -> float:
    return max(0.0, 5.5 + stat_of(fight, fighter) + advantages(fight, fighter))


@condition("res", "{who} has {amount} RES", steps=(2, 5, 8))
def _res(fight: ContestFight, fighter: Contestant) -> int:
    return res_left(fight, fighter)


@condition("next trait", "one more Trait would give {who} {amount} advantages", steps=(1, 2))
def _next_trait(fight: ContestFight, fighter: Contestant) -> int:
    return next_trait(fight, fighter)


@condition("shortfall", "{who} is {amount} points short of winning the roll", steps=(1, 2, 4))
def _shortfall(fight: ContestFight, fighter: Contestant) -> int:
    return fighter.shortfall


@condition("about to lose", "the roll would put {who} out", "the roll would not put {who} out")
def _is_about_to_lose(fight: ContestFight, fighter: Contestant) -> bool:
    return fighter.rescue > 0


@rule
def _best_split(fight: ContestFight, fighter: Contestant) -> int:
    return best_split(fighter.net)


@rule
def _rescue_points(fight: ContestFight, fighter: Contestant) -> int:
    return fighter.rescue if fighter.rescue > 0 else NO_ANSWER


@rule
def cheapest_rescue(fight: ContestFight, fighter: Contestant) -> int:
    """RES comes back overnight, so it goes first."""
    if fighter.rescue == 0:
        return NO_ANSWER
    cost = COST_AFTER * fighter.rescue
    counted = fighter.rescue <= Points.TEN
    if counted and cost <= spare_res(fight, fighter) and has(fight.options, After.SPEND_RES):
        return After.SPEND_RES
    if fighter.rescue <= fighter.shortfall and has(fight.options, After.BUY_SUCCESS):
        return After.BUY_SUCCESS
    return After.SPEND_STAT if counted and cost < stat_of(fight, fighter) else NO_ANSWER


ORDERS = {
    "add trait": Order("bring in one more Trait, for 1 RES", Preference(Question.EFFORT, Effort.ADD_TRAIT)),
    "spend res": Order("spend 1 RES before the roll", Preference(Question.EFFORT, Effort.SPEND_RES)),
    "spend 3 res": Order(
        "spend 3 RES before the roll",
        Preference(Question.EFFORT, Effort.SPEND_RES),
        Preference(Question.RES_BEFORE, Points.THREE),
    ),
    "spend stat": Order("spend a point of the stat before the roll", Preference(Question.EFFORT, Effort.SPEND_STAT)),
    "spend after": Order("spend 2 RES after the roll, for 1 point", Preference(Question.AFTER, After.SPEND_RES)),
    "buy success": Order("take a negative Trait to win the roll", Preference(Question.AFTER, After.BUY_SUCCESS)),
    "hang on": Order(
        "when the roll would put it out, pay just enough to stay in: RES, or else a negative Trait, or else the stat",
        Preference(Question.AFTER, heuristic=cheapest_rescue),
        Preference(Question.RES_AFTER, heuristic=_rescue_points),
        Preference(Question.STAT_AFTER, heuristic=_rescue_points),
    ),
    "best split": Order(BEST_SPLIT, Preference(Question.SPLIT, heuristic=_best_split)),
}
