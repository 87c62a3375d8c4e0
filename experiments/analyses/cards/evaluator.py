"""Plays drafts of a card on shared dice."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from ....agents.registry import agents_of
from ....agents.runtime.setup import most_rows
from ....agents.runtime.simulator import Simulator
from ....agents.tactics.rules import Rule, Tactics
from ....scenarios import Scenario
from ...running.batches import Chunk, in_order
from ...running.trials import fresh_seed
from .aims import Aim

_SEATING = 40_000  # what setting up a draft costs, in steps

Draft = tuple[Rule, ...]


class Marks(NamedTuple):
    """For each fight."""

    score: np.ndarray
    guided: np.ndarray


class Gain(NamedTuple):
    mean: float
    error: float  # its standard error, which is 0 if no fight differed

    @property
    def assured(self) -> float:
        return self.mean - 2 * self.error


def gain(after: np.ndarray, before: np.ndarray) -> Gain:
    gaps = after - before
    return Gain(float(gaps.mean()), float(np.sqrt(np.square(gaps).sum())) / len(gaps))


class Judge:
    """It counts its work in steps of the rules, never in seconds, so that a seed always gives the same card."""

    def __init__(
        self, scenario: Scenario, side: int, aim: Aim, seed: int, jobs: int | None, meter: Callable[[int], object]
    ) -> None:
        self.scenario, self.side, self.work = scenario, side, 0
        self._aim, self._seed, self._jobs, self._meter = aim, seed, jobs, meter
        self._agents, self._members = agents_of(scenario), scenario.members(side)
        self._idle = [Simulator(scenario)]
        self._throws = 1

    def new_dice(self) -> int:
        self._throws += 1
        return fresh_seed(self._seed, self._throws)

    def marks(self, drafts: Sequence[Draft], dice: int, fights: int) -> list[Marks]:
        def play(draft: Draft, stop: threading.Event) -> tuple[Marks, int]:
            try:
                simulator = self._idle.pop()
            except IndexError:
                simulator = Simulator(self.scenario)
            card, size = Tactics("card", draft), most_rows(self.scenario)
            simulator.set_agents(
                [card if index in self._members else agent for index, agent in enumerate(self._agents)]
            )
            simulator.steps_taken = _SEATING
            chunks = [Chunk(n, *simulator.batch(dice, n, min(size, fights - n), stop)) for n in range(0, fights, size)]
            work = simulator.steps_taken
            self._idle.append(simulator)
            score, guide = (
                np.concatenate([mark(self.scenario, c, self.side) for c in chunks]).astype(float)
                for mark in (self._aim.score, self._aim.guide)
            )
            return Marks(score, score + guide), work

        found = []
        with closing(in_order(play, drafts, self._jobs)) as results:
            for marks, work in results:
                self.work += work
                self._meter(work)
                found.append(marks)
        return found

    def gains(self, base: Draft, drafts: Sequence[Draft], fights: int, guided: bool = True) -> list[Gain]:
        """Of each draft over the base, on dice not used before."""
        before, *after = self.marks([base, *drafts], self.new_dice(), fights)
        return [gain(marks[guided], before[guided]) for marks in after]
