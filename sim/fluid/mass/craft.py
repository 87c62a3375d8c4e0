"""A battle's words for tactics files, and its questions as a person reads them."""

from ...craft import Craft, Order, Wish, danger, health, knack_choice
from ...rule import implements
from ...state import NOBODY
from ..state import Split
from . import state
from .clash import standing_advantages
from .state import Army, Battle, Fury, Question

BEST_SPLIT = 0  # the only knack


@implements(health)
def _health(fight: Battle, army: Army) -> float:
    """An army is out when it breaks, not when its last soldier falls."""
    sheet = fight.sheets[army.index]
    return max(0, army.hp - sheet.flees_at) / max(1, sheet.max_hp - sheet.flees_at)


@implements(danger)
def _danger(fight: Battle, army: Army) -> float:
    return max(0.0, 5.5 + fight.sheets[army.index].stat + standing_advantages(fight, army, NOBODY, False))


@implements(knack_choice)
def _best_split(fight: Battle, knack: int) -> int:
    """The first die moves the mean by 1.2 and the second by 0.7, so two disadvantages cost less as dice."""
    net = fight.fighters[fight.decider].net
    if net > 1:
        return Split.ONE_DIE
    return Split.ALL_POINTS if net == -1 else Split.ALL_DICE


CRAFT = Craft(
    orders={
        "attack all out": Order("attack furiously, at -3 to the score", Wish(Question.FURY, Fury.THREE)),
        "defend": Order("keep to a full defence", Wish(Question.ORDER, state.Order.FULL_DEFENCE)),
        "flee": Order("break off the battle", Wish(Question.ORDER, state.Order.DISENGAGE)),
        "best split": Order(
            "take one advantage as a die and the rest as points, and a lone disadvantage as a point",
            Wish(Question.SPLIT, knack=BEST_SPLIT),
        ),
    },
    prompts={
        Question.ORDER: "What are the orders for {fighter}?",
        Question.TARGET: "Which army is the target of {fighter}?",
        Question.FURY: "How many points of fury for {fighter}? Twice as many come back if its score is the higher.",
        Question.SPLIT: "How many of the advantages or disadvantages of {fighter} are dice?",
        Question.PRESS: "Another assault by {fighter}?",
    },
)
