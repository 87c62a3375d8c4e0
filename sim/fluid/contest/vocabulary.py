"""The words for tactics files and the questions that chases and debates share."""

from ...core.decisions import has
from ...core.rule import hook, implements, rule
from ...core.state import NO_ANSWER, Fighter
from ...interface.vocabulary import (
    FIRST_SYSTEM_MEASURE,
    Measure,
    Order,
    Preference,
    danger,
    heuristic_choice,
    own_measure,
)
from ..ai.vocabulary import BEST_SPLIT as BEST_SPLIT_TEXT
from ..rules.rolling import COST_AFTER, best_split
from ..state import Split
from .effort import advantages, next_trait, res_left, spare_res, stat_of
from .state import After, Contestant, ContestFight, Effort, Points, Question

BEST_SPLIT, RESCUE, RESCUE_POINTS = range(3)  # the knacks
RES, NEXT_TRAIT, SHORTFALL, ABOUT_TO_LOSE, FIRST_MODE_MEASURE = range(FIRST_SYSTEM_MEASURE, FIRST_SYSTEM_MEASURE + 5)


@hook
def mode_measure(fight: ContestFight, fighter: Contestant, code: int) -> float:
    return 0.0


@implements(danger)
def _danger(fight: ContestFight, fighter: Contestant) -> float:
    return max(0.0, 5.5 + stat_of(fight, fighter) + advantages(fight, fighter, False))


@implements(own_measure)
def _measure(fight: ContestFight, fighter: Contestant, code: int) -> float:
    if code == RES:
        return 1.0 * res_left(fight, fighter)
    if code == NEXT_TRAIT:
        return 1.0 * next_trait(fight, fighter)
    if code == SHORTFALL:
        return 1.0 * fighter.shortfall
    if code == ABOUT_TO_LOSE:
        return 1.0 * (fighter.rescue > 0)
    return mode_measure(fight, fighter, code)


@implements(heuristic_choice)
def _heuristic(fight: ContestFight, decider: Fighter, heuristic: int) -> int:
    fighter = fight.fighters[fight.decider]
    if heuristic == BEST_SPLIT:
        return best_split(fighter.net)
    if fighter.rescue == 0:
        return NO_ANSWER
    return _cheapest_rescue(fight, fighter) if heuristic == RESCUE else fighter.rescue


@rule
def _cheapest_rescue(fight: ContestFight, fighter: Contestant) -> int:
    """RES comes back overnight, so it goes first."""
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
        Preference(Question.AFTER, heuristic=RESCUE),
        Preference(Question.RES_AFTER, heuristic=RESCUE_POINTS),
        Preference(Question.STAT_AFTER, heuristic=RESCUE_POINTS),
    ),
    "best split": Order(BEST_SPLIT_TEXT, Preference(Question.SPLIT, heuristic=BEST_SPLIT)),
}
MEASURES = {
    "res": Measure(RES, "{who} has {amount} RES", steps=(2, 5, 8)),
    "next trait": Measure(NEXT_TRAIT, "one more Trait would give {who} {amount} advantages", steps=(1, 2)),
    "shortfall": Measure(SHORTFALL, "{who} is {amount} points short of winning the roll", steps=(1, 2, 4)),
    "about to lose": Measure(ABOUT_TO_LOSE, "the roll would put {who} out", "the roll would not put {who} out"),
}
PROMPTS = {
    Question.EFFORT: "Does {fighter} put anything more into the roll?",
    Question.RES_BEFORE: "How much RES does {fighter} spend? Each point is an advantage.",
    Question.STAT_BEFORE: "How many points of the stat does {fighter} spend? Each is an advantage.",
    Question.SPLIT: "How many of the advantages or disadvantages of {fighter} are dice?",
    Question.AFTER: "Does {fighter} mend the roll?",
    Question.RES_AFTER: "How many points does {fighter} add, at 2 RES each?",
    Question.STAT_AFTER: "How many points does {fighter} add, at 2 of the stat each?",
}
REACTIONS = frozenset({Question.AFTER, Question.RES_AFTER, Question.STAT_AFTER})
QUESTIONS = {
    Question.EFFORT: Effort,
    Question.RES_BEFORE: Points,
    Question.STAT_BEFORE: Points,
    Question.SPLIT: Split,
    Question.AFTER: After,
    Question.RES_AFTER: Points,
    Question.STAT_AFTER: Points,
}
MANOEUVRES = {
    "add_trait": ((Question.EFFORT, Effort.ADD_TRAIT),),
    "spend_res": ((Question.EFFORT, Effort.SPEND_RES), (Question.AFTER, After.SPEND_RES)),
    "spend_stat": ((Question.EFFORT, Effort.SPEND_STAT), (Question.AFTER, After.SPEND_STAT)),
    "buy_success": ((Question.AFTER, After.BUY_SUCCESS),),
}
