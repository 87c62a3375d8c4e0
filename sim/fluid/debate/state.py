"""The records of a Fluid debate, and its rulings."""

from typing import Annotated

from ...core.records import Float32, Int8, Int16, Int32, Placed, Slots
from ...core.state import MAX_FIGHTERS, FightObservation
from ...interface.rulings import number
from ..contest.questions import Stance
from ..contest.state import MAX_WAYS, Contestant, ContestantObservation, ContestFight, ContestSheet
from ..rules.d10 import DiceRules
from ..rulings import defenceless_ruling


class DebateRules(DiceRules):
    max_actions: int = number(5, 1, 10, (1, 2), "4.3.2", "Exchanges in a round, to which the book sets no limit.")
    defenceless_score: int = defenceless_ruling("An argument needs a score to beat when its target rolls nothing.")


class SpeakerSheet(ContestSheet):
    composure: Int8
    weights: Annotated[Slots[Int8], MAX_WAYS]  # of its arguments, as a weapon has a score


class Speaker(Contestant):
    res: Int32
    # In the current round.
    actions: Int8  # rolls made so far
    last_way: Int8
    last_traits: Int32  # a mask of its skills
    # In the current exchange.
    announced: bool
    presses: bool
    stance: Int8
    shift: Int8  # the size of its feint or of its fury
    landed: bool
    beaten: bool  # by the one who is sharing out its damage


class DebateObservation(FightObservation):
    exchange: Float32
    exchanges_left: Float32
    to_share: Float32


class SpeakerObservation(ContestantObservation):
    composure: Float32
    announced: Float32
    stance: Annotated[Slots[Float32], len(Stance), Stance]
    shift: Float32
    presses: Float32
    argument: Annotated[Slots[Float32], MAX_WAYS]  # the one that it is making
    strengths: Annotated[Slots[Float32], MAX_WAYS]  # of each: stat, best Trait and score together


class Debate(ContestFight):
    exchange: Int16  # of this round, from 0
    victim: Int16
    to_share: Int32

    fighters: Annotated[Slots[Speaker], MAX_FIGHTERS, Placed.LAST]

    rules: Annotated[DebateRules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[SpeakerSheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    observation: Annotated[DebateObservation, Placed.NOT_COPIED]
    rows: Annotated[Slots[SpeakerObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
