"""The questions of chases and debates, and their options."""

from enum import IntEnum, auto
from typing import Any

from ...core.declared import Declared
from ...core.questions import Ask
from ..questions import Split


class Effort(IntEnum):
    READY = 0
    ADD_TRAIT = auto()
    SPEND_RES = auto()
    SPEND_STAT = auto()


class After(IntEnum):
    ACCEPT = 0
    SPEND_RES = auto()
    SPEND_STAT = auto()
    BUY_SUCCESS = auto()


Points: Any = IntEnum("Points", "ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN")


class Stance(IntEnum):
    ARGUE = 0
    FULL_DEFENCE = auto()
    FEINT = auto()
    FURIOUS = auto()


class Argument(IntEnum):
    FIRST = 0
    SECOND = auto()
    THIRD = auto()
    FOURTH = auto()


class Press(IntEnum):
    STOP = 0
    EXTRA_ACTION = auto()


class Portion(IntEnum):
    """Of the damage still to share out."""

    ALL = 0
    HALF = auto()
    ONE_POINT = auto()


_BEFORE = {"add_trait": [Effort.ADD_TRAIT], "spend_res": [Effort.SPEND_RES], "spend_stat": [Effort.SPEND_STAT]}
_AFTER = {"spend_res": [After.SPEND_RES], "spend_stat": [After.SPEND_STAT], "buy_success": [After.BUY_SUCCESS]}
_STANCES = {"full_defence": [Stance.FULL_DEFENCE], "feint": [Stance.FEINT], "furious": [Stance.FURIOUS]}


class Question(Declared):
    EFFORT = Ask(Effort, "Does {fighter} put anything more into the roll?", manoeuvres=_BEFORE)
    RES_BEFORE = Ask(Points, "How much RES does {fighter} spend? Each point is an advantage.")
    STAT_BEFORE = Ask(Points, "How many points of the stat does {fighter} spend? Each is an advantage.")
    SPLIT = Ask(Split, "How many of the advantages or disadvantages of {fighter} are dice?")
    AFTER = Ask(After, "Does {fighter} mend the roll?", reaction=True, manoeuvres=_AFTER)
    RES_AFTER = Ask(Points, "How many points does {fighter} add, at 2 RES each?", reaction=True)
    STAT_AFTER = Ask(Points, "How many points does {fighter} add, at 2 of the stat each?", reaction=True)
    # In a debate only.
    STANCE = Ask(Stance, "How does {fighter} speak?", manoeuvres=_STANCES)
    ARGUMENT = Ask(Argument, "Which argument does {fighter} use?")
    TARGET = Ask(None, "Whom does {fighter} take on?")
    FEINT = Ask(Points, "How large is the feint of {fighter}? It adds to the score and comes off the damage.")
    FURY = Ask(Points, "How many points of fury for {fighter}? Twice as many add to the damage.")
    VICTIM = Ask(None, "Which of the beaten does {fighter} turn on?", reaction=True)
    PORTION = Ask(Portion, "How much of the damage does {fighter} deal to that one?", reaction=True)
    PRESS = Ask(Press, "Does {fighter} press again?", manoeuvres={"extra_action": [Press.EXTRA_ACTION]})


ROLL_QUESTIONS = tuple(Question)[: Question.STANCE]
