"""The records that chases and debates extend."""

from enum import IntEnum, auto
from itertools import pairwise
from typing import Annotated

from ...core.dice import FIRST_SYSTEM_PURPOSE
from ...core.records import Float32, Int8, Int16, Int32, Placed, Record, Slots
from ...core.state import MAX_FIGHTERS, Fight, Fighter, FighterObservation, Sheet
from ..questions import MAX_TRAITS
from ..rules.d10 import DiceRules
from ..state import STATS

OPPOSED = FIRST_SYSTEM_PURPOSE  # the purpose of every die
MAX_WAYS = 4
TALLIES = ("res_spent", "stat_spent", "negative_traits")
RES_SPENT, STAT_SPENT, NEGATIVE_TRAITS = range(len(TALLIES))


class Phase(IntEnum):
    OPEN = 0
    ANNOUNCE = auto()
    WEIGH = auto()
    THROW = auto()
    MEND = auto()
    RESOLVE = auto()
    PRESS = auto()
    RENEW = auto()


_ROUND = (Phase.OPEN, Phase.ANNOUNCE, Phase.WEIGH, Phase.THROW, Phase.MEND, Phase.RESOLVE, Phase.PRESS, Phase.RENEW)
NEXT_PHASE = tuple(dict(pairwise(_ROUND)).get(phase, Phase.OPEN) for phase in Phase)


class Way(Record):
    """One way of making the roll: a stat, and the Traits that suit it."""

    stat: Int8
    flaws: Int16  # its negative Traits together
    trait_count: Int8
    scores: Annotated[Slots[Int8], MAX_TRAITS]  # of its positive Traits, best first
    slots: Annotated[Slots[Int8], MAX_TRAITS]  # their places in the character's skills


class ContestSheet(Sheet):
    initiative: Int16
    edge: Int16
    minion: bool
    full_res: Int32
    stats: Annotated[Slots[Int16], STATS]
    way_count: Int8
    ways: Annotated[Slots[Way], MAX_WAYS]


class Contestant(Fighter):
    drained: Annotated[Slots[Int16], STATS]  # points spent from each stat
    strain: Int32  # the negative Traits that it has taken, together
    # In the current roll.
    rolls: bool
    way: Int8
    traits_used: Int8
    tried: Int8  # a mask of the efforts already made
    spent: Int16
    pledged: Int16  # of those, the points that come from the stat
    net: Int32  # advantages less disadvantages
    dice: Int16  # those of them that it rolls
    score: Int32
    shortfall: Int32  # points that it lacks to beat its opponent
    rescue: Int32  # points that it lacks to stay in the contest


class ContestantObservation(FighterObservation):
    stat: Float32
    advantages: Float32  # as the roll stands
    next_trait: Float32  # what one more would add
    res: Float32
    strain: Float32
    spent: Float32
    has_rolled: Float32
    score: Float32
    shortfall: Float32
    rescue: Float32


class ContestFight(Fight):
    cursor: Int16  # in `order`

    fighters: Annotated[Slots[Contestant], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[DiceRules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[ContestSheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    rows: Annotated[Slots[ContestantObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
