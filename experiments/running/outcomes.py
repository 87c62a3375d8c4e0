"""What each fight of a chunk meant for a side."""

import numpy as np

from ...scenarios import Scenario
from ...sim.core.state import NOBODY, Status
from .batches import Chunk


def winning_teams(scenario: Scenario, chunk: Chunk) -> np.ndarray:
    return np.array([*scenario.teams, NOBODY])[chunk.fights["winner"]]


def wins(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    """Allies win together."""
    return winning_teams(scenario, chunk) == scenario.teams[side]


def _columns(scenario: Scenario, chunk: Chunk, side: int, name: str) -> np.ndarray:
    """Members × fights, which NumPy reduces far faster than the other way round."""
    return np.ascontiguousarray(chunk.fighters[name].T[scenario.members(side)])


def _fighting(scenario: Scenario, side: int) -> list[bool]:
    return [not scenario.fighters[member].spec.captive for member in scenario.members(side)]


def _dead_or_dying(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    return (_columns(scenario, chunk, side, "status") == Status.DEAD.value) | _columns(scenario, chunk, side, "dying")


def deaths(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    """How many of the side are dead or dying."""
    return _dead_or_dying(scenario, chunk, side).sum(axis=0)


def all_dead(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    """Whether the whole side, its captives apart, is dead or dying."""
    lost = _dead_or_dying(scenario, chunk, side)[_fighting(scenario, side)]
    return lost.sum(axis=0) == max(1, len(lost))


def with_status(scenario: Scenario, chunk: Chunk, side: int, status: Status) -> np.ndarray:
    """How many of the side, its captives apart, end with this status."""
    return (_columns(scenario, chunk, side, "status")[_fighting(scenario, side)] == status.value).sum(axis=0)
