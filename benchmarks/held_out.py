"""Fights that no shipped policy was trained on, and matches between two agents over them."""

import math
import time
from collections.abc import Sequence
from functools import cache
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from rixe.agents.registry import agents_of
from rixe.agents.runtime.simulator import Simulator
from rixe.experiments.curriculum.fights import VariedFights
from rixe.experiments.statistics.intervals import Z
from rixe.scenarios import Scenario, load, shipped
from rixe.sim.core.state import NOBODY

SEED = 2


class Score(NamedTuple):
    """A win counts 1 and a draw a half."""

    mean: float
    margin: float  # 95%

    def __str__(self) -> str:
        return f"{self.mean:.1%} ± {100 * self.margin:.1f}"


def score_of(samples: Any) -> Score:
    """Of independent samples."""
    return Score(float(np.mean(samples)), Z * float(np.std(samples, ddof=1)) / math.sqrt(len(samples)))


def mean_of(scores: Sequence[Score]) -> Score:
    return Score(
        sum(one.mean for one in scores) / len(scores), math.hypot(*(one.margin for one in scores)) / len(scores)
    )


@cache
def held_out(system: str, max_fighters: int = 10) -> VariedFights:
    return VariedFights(system, 10**6, SEED, held_out=True, max_fighters=max_fighters)


def encounters(system: str) -> list[Scenario]:
    found = (load(path) for path in shipped.encounters().values() if path.parent.name == system)
    return [one for one in found if one.spec.mode == "skirmish" and len(one.sides) == 2]


def seated(scenario: Scenario, agents: Sequence[Any]) -> Scenario:
    return scenario.with_agents({side.name: agent for side, agent in zip(scenario.sides, agents, strict=True)})


def side_scores(simulator: Simulator, agents: Sequence[Any], side: int, fights: int, first: int = 0) -> np.ndarray:
    simulator.set_agents(agents_of(seated(simulator.scenario, agents)))
    winners = simulator.batch(SEED, first, fights, Event())[0]["winner"]
    return (winners == side) + (winners == NOBODY) / 2


def scores(scenarios: Sequence[Scenario], agent: Any, rival: Any, fights: int) -> np.ndarray:
    """As scenarios × throws of the dice. Each throw is played from both sides, and no two scenarios share one."""
    rows = []
    for number, simulator in enumerate(map(Simulator, scenarios)):
        home = side_scores(simulator, (agent, rival), 0, fights, number * fights)
        rows.append((home + side_scores(simulator, (rival, agent), 1, fights, number * fights)) / 2)
    return np.array(rows)


class Timed(NamedTuple):
    """One fight, with a figure for each side."""

    scores: np.ndarray
    seconds: np.ndarray  # of the processor
    decisions: np.ndarray


def timed_fight(scenario: Scenario, agents: Sequence[Any], number: int) -> Timed:
    simulator = Simulator(seated(scenario, agents), external=[0, 1], advised=True)
    seconds, decisions, clock = np.zeros(2), np.zeros(2), time.process_time()
    simulator.begin(SEED, number)
    while not simulator.over:
        side = scenario.fighters[simulator.fight.decider].side
        seconds[side] -= clock - (clock := time.process_time())
        decisions[side] += 1
        simulator.answer(simulator.controllers.suggested)
    winner = simulator.fight.winner
    return Timed((np.arange(2) == winner) + (winner == NOBODY) / 2, seconds, decisions)
