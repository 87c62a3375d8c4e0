"""The records of a Fluid battle, its rulings, and the questions that it asks."""

from enum import IntEnum, auto
from typing import Annotated, Any

from ...core.declared import Declared
from ...core.dice import FIRST_SYSTEM_PURPOSE
from ...core.questions import Ask
from ...core.records import Float32, Int8, Int16, Int32, Placed, Slots
from ...core.state import MAX_FIGHTERS, MAX_SIDES, Fight, Fighter, FighterObservation, FightObservation, Sheet
from ...interface.rulings import choice, number
from ..contest.questions import Points, Press
from ..questions import AS_POINTS, Split
from ..rules.d10 import DiceRules

COMMAND = FIRST_SYSTEM_PURPOSE  # the purpose of every die
ROUTED = 0  # in the tallies
SOURCE_COUNT = 7  # of lasting advantages, which `events.SOURCES` lists


class Scale(IntEnum):
    ONES = 1
    TENS = 10
    HUNDREDS = 100


class BattleRules(DiceRules):
    scale: int = choice(Scale, "4.6", "Casualties for each point of a score, which the book leaves open.", (1, 10, 100))
    rout_at: float = number(
        0.5, 0.01, 1, (0.25, 1.0), "4.6", "An army breaks on losing this share. The book does not say when one does."
    )
    max_actions: int = number(5, 1, 10, (1, 2), "4.3.2", "Exchanges in a round, to which the book sets no limit.")


class Phase(IntEnum):
    OPEN = 0
    ORDERS = auto()
    PRESS = auto()
    CLOSE = auto()


class Order(IntEnum):
    ATTACK = 0
    CHARGE = auto()
    FULL_DEFENCE = auto()
    DISENGAGE = auto()


Fury: Any = IntEnum("Fury", ["NONE", *Points.__members__], start=0)  # points taken off the score


_MANOEUVRES = {"charge": [Order.CHARGE], "full_defence": [Order.FULL_DEFENCE], "disengage": [Order.DISENGAGE]}


class Question(Declared):
    ORDER = Ask(Order, "What are the orders for {fighter}?", manoeuvres=_MANOEUVRES)
    TARGET = Ask(None, "Which army is the target of {fighter}?")
    FURY = Ask(
        Fury,
        "How many points of fury for {fighter}? Twice as many come back if its score is the higher.",
        manoeuvres={"furious": [fury for fury in Fury if fury]},
    )
    SPLIT = Ask(Split, "How many of the advantages or disadvantages of {fighter} are dice?", manoeuvres=AS_POINTS)
    PRESS = Ask(Press, "Another assault by {fighter}?", manoeuvres={"extra_action": [Press.EXTRA_ACTION]})


class ArmySheet(Sheet):
    stat: Int16
    initiative: Int16
    counts_numbers: bool  # or else the scenario has fixed that advantage
    advantages: Annotated[Slots[Int16], SOURCE_COUNT]


class Army(Fighter):
    engaged: bool  # has fought, and so can no longer charge
    # In the current exchange.
    rolls: bool
    presses: bool
    order: Int8
    fury: Int8
    net: Int16  # advantages less disadvantages
    dice: Int16  # those of them that it rolls
    score: Int32


class BattleObservation(FightObservation):
    exchange: Float32
    exchanges_left: Float32


class ArmyObservation(FighterObservation):
    soldiers: Float32  # as a share of the largest army
    points_to_rout: Float32  # of enemy scores
    stat: Float32
    advantages: Float32  # those that it has against the viewer, or the viewer against its own target
    may_charge: Float32
    has_ordered: Float32
    order: Annotated[Slots[Float32], len(Order), Order]
    fury: Float32
    net: Float32
    presses: Float32


class Battle(Fight):
    cursor: Int16  # in `order`
    exchange: Int16  # of this round, from 0
    strength: Annotated[Slots[Int32], MAX_SIDES]  # by team, the soldiers on the field as the round opened

    fighters: Annotated[Slots[Army], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[BattleRules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[ArmySheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    observation: Annotated[BattleObservation, Placed.NOT_COPIED]
    rows: Annotated[Slots[ArmyObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
