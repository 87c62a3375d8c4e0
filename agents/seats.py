"""Which agent plays which fighter."""

from collections.abc import Collection
from enum import IntEnum
from typing import Annotated

from ..scenarios import Scenario
from ..scenarios.scenario import Entrant
from ..sim import records
from ..sim.names import words
from ..sim.records import Int8, Int16, Record, Slots
from ..sim.state import MAX_FIGHTERS

DEFAULT_AGENT = "basic"
NO_ANSWER = -1


class Kind(IntEnum):
    OUTSIDE = 0  # the loop stops, and Python answers
    RANDOM = 1
    BASIC = 2


AGENTS = {
    "random": "Any legal action.",
    "basic": "A beginner: plain attacks on the nearest enemy. The fixed yardstick.",
}
_NAMES = words("agent", AGENTS, {"aléatoire": "random", "basique": "basic"})


class Seats(Record):
    given: Int16  # an answer from outside that the loop has yet to play, or NO_ANSWER
    kinds: Annotated[Slots[Int8], MAX_FIGHTERS]


def agent_name(fighter: Entrant) -> str:
    try:
        return _NAMES.name(DEFAULT_AGENT if fighter.agent is None else str(fighter.agent))
    except ValueError as error:
        raise fighter.agent_origin.error("", str(error)) from None


def seat(scenario: Scenario, outside: Collection[int] = ()) -> Seats:
    """Each fighter gets its scenario's agent, but for the sides that are played from `outside`."""
    seats = records.new(Seats)
    seats.given = NO_ANSWER
    for index, fighter in enumerate(scenario.fighters):
        seats.kinds[index] = Kind.OUTSIDE if fighter.side in outside else Kind[agent_name(fighter).upper()]
    return seats
