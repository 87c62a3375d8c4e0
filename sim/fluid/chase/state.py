"""The records of a Fluid chase, and its rulings."""

from typing import Annotated

from ...core.records import Float32, Int8, Placed, Slots
from ...core.state import MAX_FIGHTERS, FightObservation
from ...interface.rulings import number, switch
from ..contest.state import ContestantObservation, ContestFight, ContestSheet
from ..rules.d10 import DiceRules

BY_VEHICLE = 10  # metres for each point of the margin (4.8)


class ChaseRules(DiceRules):
    escape_at: int = number(
        0, 0, 100_000, (), "4.8", "The gap in metres at which the quarry gets away. 0 is twice the starting distance."
    )
    difficulty: int = number(0, -5, 5, (2,), "3.3", "Disadvantages that the course gives everyone.")
    equipment_handicap: bool = switch(
        True, "4.4.1", "Running is taken as an action other than combat, which the heaviest equipment hampers."
    )


class RunnerSheet(ContestSheet):
    handicap: Int8
    vehicle: Int8  # its advantages
    stride: Int8  # metres for each point of its score


class ChaseObservation(FightObservation):
    escape_at: Float32  # in points of score


class RunnerObservation(ContestantObservation):
    flees: Float32
    gap: Float32  # as a share of the gap that ends the chase


class Chase(ContestFight):
    rules: Annotated[ChaseRules, Placed.NOT_COPIED]
    sheets: Annotated[Slots[RunnerSheet], MAX_FIGHTERS, Placed.NOT_COPIED]
    observation: Annotated[ChaseObservation, Placed.NOT_COPIED]
    rows: Annotated[Slots[RunnerObservation], MAX_FIGHTERS, Placed.NOT_COPIED]
