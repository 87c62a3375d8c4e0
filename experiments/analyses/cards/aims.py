"""What a card is for, as a score for each fight."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....scenarios import Scenario
from ....sim.core.state import Status
from ....sim.language.names import Vocabulary
from ...running import outcomes
from ...running.batches import Chunk

_HARD = 0.5  # the share of its strength that a party loses in a fight that is as hard as need be
_LEAD, _A_ROUND = 0.15, 0.001

Score = Callable[[Scenario, Chunk, int], np.ndarray]


@dataclass(frozen=True)
class Aim:
    text: str
    unit: str  # what its score is called
    score: Score  # from 0 to 1
    guide: Score  # a little added in the search, to tell apart fights that score the same


def _strength(scenario: Scenario, chunk: Chunk, members: list[int]) -> np.ndarray:
    """From 0 to 1: half for standing, and half for hit points."""
    full = np.array([scenario.fighters[index].spec.full_hp for index in members])
    standing = chunk.fighters["status"][:, members] == Status.STANDING.value
    return (standing * (0.5 + 0.5 * np.clip(chunk.fighters["hp"][:, members] / full, 0, 1))).sum(axis=1) / max(
        1, len(members)
    )


def _lead(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    foes = [i for i, fighter in enumerate(scenario.fighters) if scenario.teams[fighter.side] != scenario.teams[side]]
    edge = _strength(scenario, chunk, scenario.members(side)) - _strength(scenario, chunk, foes)
    return _LEAD * edge - _A_ROUND * chunk.fights["rounds"]


def _survival(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    """Two thirds for the share who live, and a third for winning. A beaten side's downed count as lost."""
    members, won = scenario.members(side), outcomes.wins(scenario, chunk, side)
    status = chunk.fighters["status"][:, members]
    alive = (status != Status.DEAD.value) & ~chunk.fighters["dying"][:, members]
    alive &= (status != Status.DOWN.value) | won[:, None]
    if scenario.mode.whole_armies:
        alive = chunk.fighters["hp"][:, members] / scenario.army_sizes[side]
    return (2 * alive.mean(axis=1) + won) / 3


def _closeness(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    """Nothing unless the players win with no death. Then more, the more it cost them."""
    players = scenario.players
    safe = outcomes.wins(scenario, chunk, players) & (outcomes.deaths(scenario, chunk, players) == 0)
    cost = 1 - _strength(scenario, chunk, scenario.members(players))
    return safe * (0.4 + 0.6 * np.minimum(1, cost / _HARD))


def _brevity(scenario: Scenario, chunk: Chunk, side: int) -> np.ndarray:
    return -_A_ROUND * chunk.fights["rounds"]


AIMS = Vocabulary(
    "aim",
    {
        "win": Aim("to win", "win chance", outcomes.wins, _lead),
        "survive": Aim("to stay alive, and to win if they can", "survival score", _survival, _lead),
        "close": Aim(
            "to give a hard fight that the players win without a death", "closeness score", _closeness, _brevity
        ),
    },
    {"gagner": "win", "survivre": "survive", "serré": "close"},
)
