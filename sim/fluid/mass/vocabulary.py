"""A battle's words for tactics files, and its questions as a person reads them."""

from enum import IntEnum, auto

from ...core.rule import implements
from ...core.state import NOBODY, Fighter
from ...interface.vocabulary import (
    FIRST_SYSTEM_MEASURE,
    Measure,
    Order,
    Preference,
    TacticsVocabulary,
    danger,
    health,
    heuristic_choice,
    own_measure,
)
from ...mechanics.field import nearest_foe
from ..ai.vocabulary import BEST_SPLIT
from ..rules.rolling import best_split
from ..state import Split
from . import state
from .clash import standing_advantages
from .state import Army, Battle, Fury, Phase, Press, Question


class Sign(IntEnum):
    ADVANTAGES = FIRST_SYSTEM_MEASURE
    LEAD = auto()
    LAG = auto()
    ASSAULTS = auto()
    TO_ROUT = auto()
    DEFENDING = auto()
    FURIOUS = auto()
    SURPRISED = auto()


@implements(health)
def _health(fight: Battle, army: Army) -> float:
    """An army is out when it breaks, not when its last soldier falls."""
    sheet = fight.sheets[army.index]
    return max(0, army.hp - sheet.flees_at) / max(1, sheet.max_hp - sheet.flees_at)


@implements(danger)
def _danger(fight: Battle, army: Army) -> float:
    return max(0.0, 5.5 + fight.sheets[army.index].stat + standing_advantages(fight, army, NOBODY, False))


@implements(heuristic_choice)
def _best_split(fight: Battle, decider: Fighter, heuristic: int) -> int:
    return best_split(fight.fighters[fight.decider].net)


@implements(own_measure)
def _measure(fight: Battle, army: Army, code: int) -> float:
    if code == Sign.ADVANTAGES:
        return standing_advantages(fight, army, NOBODY, False)
    if code == Sign.ASSAULTS:
        return fight.exchange + int(fight.phase == Phase.PRESS)
    if code == Sign.TO_ROUT:
        return max(0, army.hp - fight.sheets[army.index].flees_at) / fight.rules.scale
    if code == Sign.DEFENDING:
        return 1.0 * (army.order == state.Order.FULL_DEFENCE)
    if code == Sign.FURIOUS:
        return 1.0 * (army.fury > 0)
    if code == Sign.SURPRISED:
        return 1.0 * army.surprised
    index = army.target if army.target != NOBODY and fight.fighters[army.target].active else nearest_foe(fight, army)
    lead = 0.0 if index == NOBODY else _danger(fight, army) - _danger(fight, fight.fighters[index])
    return max(0.0, lead if code == Sign.LEAD else -lead)


def _fury(fury: Fury) -> Order:
    return Order(f"attack furiously, at -{fury} to the score", Preference(Question.FURY, fury))


VOCABULARY = TacticsVocabulary(
    orders={
        "fight normally": Order(
            "attack plainly",
            Preference(Question.ORDER, state.Order.ATTACK),
            Preference(Question.FURY, Fury.NONE),
        ),
        "charge": Order("charge, if it has yet to fight", Preference(Question.ORDER, state.Order.CHARGE)),
        "furious": _fury(Fury.ONE),
        "attack all out": _fury(Fury.THREE),
        "attack wildly": _fury(Fury.SIX),
        "press": Order("call for another assault in the round", Preference(Question.PRESS, Press.EXTRA_ACTION)),
        "pause": Order("call for no further assault this round", Preference(Question.PRESS, Press.STOP)),
        "defend": Order("keep to a full defence", Preference(Question.ORDER, state.Order.FULL_DEFENCE)),
        "flee": Order("break off the battle", Preference(Question.ORDER, state.Order.DISENGAGE)),
        "best split": Order(BEST_SPLIT, Preference(Question.SPLIT, heuristic=0)),
        "points": Order(
            "take all advantages and disadvantages as points", Preference(Question.SPLIT, Split.ALL_POINTS)
        ),
    },
    measures={
        "advantages": Measure(Sign.ADVANTAGES, "{who} has {amount} advantages", steps=(1, 3, 5)),
        "lead": Measure(Sign.LEAD, "{who} leads its target by {amount} in stat and advantages", steps=(1, 3, 6)),
        "lag": Measure(Sign.LAG, "{who} trails its target by {amount} in stat and advantages", steps=(1, 3, 6)),
        "assaults": Measure(Sign.ASSAULTS, "{who} has seen {amount} exchanges this round", steps=(1, 2, 3)),
        "points to rout": Measure(
            Sign.TO_ROUT, "{who} will break after {amount} points of enemy scores", steps=(10, 20, 50)
        ),
        "defending": Measure(Sign.DEFENDING, "{who} has ordered a full defence", "{who} has ordered no full defence"),
        "in a fury": Measure(Sign.FURIOUS, "{who} is attacking furiously", "{who} is not attacking furiously"),
        "surprised": Measure(Sign.SURPRISED, "{who} is surprised", "{who} is not surprised"),
    },
    prompts={
        Question.ORDER: "What are the orders for {fighter}?",
        Question.TARGET: "Which army is the target of {fighter}?",
        Question.FURY: "How many points of fury for {fighter}? Twice as many come back if its score is the higher.",
        Question.SPLIT: "How many of the advantages or disadvantages of {fighter} are dice?",
        Question.PRESS: "Another assault by {fighter}?",
    },
    habit="make one plain attack a round on the same army, with every advantage as a die.",
)
