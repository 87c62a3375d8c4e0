"""How agents play a chase: `basic`, and the words of tactics files."""

import sys
from typing import Any

from ...core.decisions import has, preferred
from ...core.machine import beginner_choice
from ...core.rule import implements, lowest_bit
from ...interface.vocabulary import (
    Order,
    Preference,
    TacticsVocabulary,
    ammunition,
    condition,
    conditions_in,
    danger,
    shooting_range,
)
from ...mechanics.field import is_foe
from ...mechanics.pursuit import flees, gap_of
from ...mechanics.targeting import usual_target
from .driving import drives, in_measures, steering_value
from .spec import RiderSpec
from .state import Action, Chase, Course, Follow, Gun, Question, Rider


@implements(beginner_choice)
def _choose(fight: Chase, fighter: Rider, question: int) -> int:
    """It drives straight on, follows any stunt, makes contact when it can, and otherwise shoots."""
    if fight.asks_target:
        return usual_target(fight)
    if question != Question.ACTION:
        return lowest_bit(fight.options)
    if has(fight.options, Action.CONTACT):
        return Action.CONTACT
    return Action.SHOOT if has(fight.options, Action.SHOOT) else preferred(fight, Action.RELOAD)


@implements(danger)
def _danger(fight: Chase, rider: Rider) -> float:
    return 1.0 * max(0, fight.sheets[rider.index].shoving + fight.sheets[rider.index].handling)


@implements(shooting_range)
def _range(fight: Chase, rider: Rider) -> float:
    return fight.sheets[rider.index].guns[0].range


@implements(ammunition)
def _ammunition(fight: Chase, rider: Rider) -> int:
    return rider.carried[0].loaded


@condition("gap", "{who} is {amount} measures from the other side", steps=(1, 3, 6, 8))
def _gap(fight: Chase, rider: Rider) -> int:
    return in_measures(fight, max(0.0, gap_of(fight, rider)))


@condition("fleeing", "{who} is being chased", "{who} is pursuing")
def _fleeing(fight: Chase, rider: Rider) -> bool:
    return flees(fight, rider)


@condition("driving", "{who} drives under {amount}", steps=(10, 14, 18))
def _driving(fight: Chase, rider: Rider) -> int:
    return steering_value(fight, rider)


@condition("driving lead", "{who} outdrives the best enemy by {amount}", steps=(0, 2, 4))
def _driving_lead(fight: Chase, rider: Rider) -> int:
    best = -100
    for index in range(fight.setup.fighter_count):
        if is_foe(rider, fight.fighters[index]) and drives(fight, fight.fighters[index]):
            best = max(best, steering_value(fight, fight.fighters[index]))
    return steering_value(fight, rider) - best


def _label(option: Any, spec: RiderSpec) -> str | None:
    return spec.guns[option].name if isinstance(option, Gun) and option < len(spec.guns) else None


VOCABULARY = TacticsVocabulary(
    orders={
        "tight turn": Order("take a tight turn", Preference(Question.COURSE, Course.TIGHT_TURN)),
        "stunt": Order("try a stunt", Preference(Question.COURSE, Course.STUNT)),
        "go round": Order(
            "go the long way round rather than follow a stunt", Preference(Question.FOLLOW, Follow.GO_ROUND)
        ),
        "contact": Order("try to force a vehicle off the road", Preference(Question.ACTION, Action.CONTACT)),
        "ram": Order("ram a vehicle", Preference(Question.ACTION, Action.RAM)),
        "shoot": Order("shoot, even when close enough for contact", Preference(Question.ACTION, Action.SHOOT)),
    },
    conditions=conditions_in(sys.modules[__name__]),
    label=_label,
    habit="drive straight on, follow any stunt, make contact when it can, and otherwise shoot or reload.",
)
