"""A battle's conditions and orders, for tactics files."""

import sys

from ...core.rule import implements, rule
from ...core.state import NOBODY
from ...interface.vocabulary import Order, Preference, TacticsVocabulary, condition, conditions_in, danger, health
from ...mechanics.targeting import quarry_of
from ..ai.vocabulary import BEST_SPLIT
from ..contest.questions import Press
from ..questions import Split
from ..rules.rolling import best_split
from .clash import standing_advantages
from .state import Army, Battle, Fury, Phase, Question
from .state import Order as Command


@implements(health)
def _health(fight: Battle, army: Army) -> float:
    """An army is out when it breaks, not when its last soldier falls."""
    sheet = fight.sheets[army.index]
    return max(0, army.hp - sheet.flees_at) / max(1, sheet.max_hp - sheet.flees_at)


@implements(danger)
def _danger(fight: Battle, army: Army) -> float:
    return max(0.0, 5.5 + fight.sheets[army.index].stat + standing_advantages(fight, army, NOBODY))


@rule
def _best_split(fight: Battle, army: Army) -> int:
    return best_split(army.net)


@rule
def _difference(fight: Battle, army: Army) -> float:
    index = quarry_of(fight, army)
    return 0.0 if index == NOBODY else _danger(fight, army) - _danger(fight, fight.fighters[index])


@condition("advantages", "{who} has {amount} advantages", steps=(1, 3, 5))
def _advantages(fight: Battle, army: Army) -> int:
    return standing_advantages(fight, army, NOBODY)


@condition("lead", "{who} leads its target by {amount} in stat and advantages", steps=(1, 3, 6))
def _lead(fight: Battle, army: Army) -> float:
    return max(0.0, _difference(fight, army))


@condition("lag", "{who} trails its target by {amount} in stat and advantages", steps=(1, 3, 6))
def _lag(fight: Battle, army: Army) -> float:
    return max(0.0, -_difference(fight, army))


@condition("assaults", "{who} has seen {amount} exchanges this round", steps=(1, 2, 3))
def _assaults(fight: Battle, army: Army) -> int:
    return fight.exchange + int(fight.phase == Phase.PRESS)


@condition("points to rout", "{who} will break after {amount} points of enemy scores", steps=(10, 20, 50))
def _points_to_rout(fight: Battle, army: Army) -> float:
    return max(0, army.hp - fight.sheets[army.index].flees_at) / fight.rules.scale


@condition("defending", "{who} has ordered a full defence", "{who} has ordered no full defence")
def _is_defending(fight: Battle, army: Army) -> bool:
    return army.order == Command.FULL_DEFENCE


@condition("in a fury", "{who} is attacking furiously", "{who} is not attacking furiously")
def _is_furious(fight: Battle, army: Army) -> bool:
    return army.fury > 0


@condition("surprised", "{who} is surprised", "{who} is not surprised")
def _is_surprised(fight: Battle, army: Army) -> bool:
    return army.surprised


def _fury(fury: int) -> Order:
    return Order(f"attack furiously, at -{fury} to the score", Preference(Question.FURY, fury))


VOCABULARY = TacticsVocabulary(
    orders={
        "fight normally": Order(
            "attack plainly",
            Preference(Question.ORDER, Command.ATTACK),
            Preference(Question.FURY, Fury.NONE),
        ),
        "charge": Order("charge, if it has yet to fight", Preference(Question.ORDER, Command.CHARGE)),
        "furious": _fury(Fury.ONE),
        "attack all out": _fury(Fury.THREE),
        "attack wildly": _fury(Fury.SIX),
        "press": Order("call for another assault in the round", Preference(Question.PRESS, Press.EXTRA_ACTION)),
        "pause": Order("call for no further assault this round", Preference(Question.PRESS, Press.STOP)),
        "defend": Order("keep to a full defence", Preference(Question.ORDER, Command.FULL_DEFENCE)),
        "flee": Order("break off the battle", Preference(Question.ORDER, Command.DISENGAGE)),
        "best split": Order(BEST_SPLIT, Preference(Question.SPLIT, heuristic=_best_split)),
        "points": Order(
            "take all advantages and disadvantages as points", Preference(Question.SPLIT, Split.ALL_POINTS)
        ),
    },
    conditions=conditions_in(sys.modules[__name__]),
    habit="make one plain attack a round on the same army, with every advantage as a die.",
)
