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


def deaths(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    """How many of the side are dead or dying."""
    dead = _columns(scenario, chunk, side, "status") == Status.DEAD.value
    return (dead | _columns(scenario, chunk, side, "dying")).sum(axis=0)


def with_status(scenario: Scenario, chunk: Chunk, side: int, status: Status) -> np.ndarray:
    """How many of the side, its captives apart, end with this status."""
    fighting = [not scenario.fighters[member].spec.captive for member in scenario.members(side)]
    return (_columns(scenario, chunk, side, "status")[fighting] == status.value).sum(axis=0)
