"""Where lessons are written for Python to read."""

from typing import Annotated

from ...sim.core.records import Float32, Int16, Record, Slots

MAX_ANSWERS = 4


class Lesson(Record):
    """What rollouts made of some answers to one question. The first is `veteran`'s."""

    values: Annotated[Slots[Float32], MAX_ANSWERS]  # by the early evaluation
    corrections: Annotated[Slots[Float32], MAX_ANSWERS]  # what going on to the end added to it
    chance: Float32  # of a win after the first answer, and its own correction
    chance_correction: Float32
    answers: Annotated[Slots[Int16], MAX_ANSWERS]  # options, or rows of fighters
    question: Int16
    count: Int16


class Notebook(Record):
    network: int  # addresses
    lessons: int
    observations: int  # each is the fight's fields, then the rows of fighters
    observation_bytes: int
    count: int
    room: int
    like_lesson: Lesson
