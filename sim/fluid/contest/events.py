"""The events of an opposed roll, and how a replay words them."""

from collections.abc import Iterator

from ...core.declared import Declared
from ...core.events import Events, Line
from ...language.translation import tr
from ..events import RESERVES
from ..rules.d10 import advantages_text
from ..state import Stat
from .state import Contestant


class Event(Events):
    ADDS_TRAIT = Line(
        "3.2",
        "{actor} also uses {trait}, for +{gain} and 1 RES.",
        trait=lambda slot, event, cast: list(cast.specs[event.actor].skills)[slot],
        gain=int,
    )
    SPENDS = Line("3.2", "{actor} spends {points} {reserve}.", points=int, reserve=RESERVES)
    WEIGHS = Line("3.2", "{actor} has {net}{reasons}.", net=advantages_text)
    ROLLS = Line("3.4", "{actor} rolls {stat}: {dice}, for a score of {score}{modifiers}.", score=int, stat=RESERVES)
    SPENDS_AFTER = Line(
        "3.2", "{actor} spends {points} {reserve} to reach {score}.", points=int, reserve=RESERVES, score=int
    )
    BUYS = Line("3.2", "{actor} takes a negative Trait of {points} to reach {score}.", points=int, score=int)


class Reason(Declared):
    TRAITS = "Traits"
    FLAWS = "negative Traits"
    EDGE = "edge"
    SPENT = "spent"
    STRAIN = "negative Traits taken"
    EQUIPMENT = "equipment"
    VEHICLE = "vehicle"
    DIFFICULTY = "difficulty"
    NUMBERS = "numbers"
    EXTRA_ACTION = "extra action"
    REPEAT = "repeat"
    STAT = "stat"
    DICE = "dice"
    POINTS = "points"
    FEINT = "feint"
    FURY = "fury"
    FULL_DEFENCE = "full defence"
    MARGIN = "margin"
    ARGUMENT = "argument"


def spent_words(fighter: Contestant) -> Iterator[str]:
    for stat in Stat:
        if fighter.drained[stat]:
            yield tr("{drained} {name} spent", drained=fighter.drained[stat], name=stat.name)
    if fighter.strain:
        yield tr("negative Traits {strain}", strain=fighter.strain)
