"""Plays drafts of a card on shared dice."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from ....agents.registry import agents_of
from ....agents.runtime.setup import most_rows
from ....agents.tactics.rules import Rule, Tactics
from ....scenarios import Scenario
from ...running.batches import Chunk, Simulators, in_order
from ...running.trials import fresh_seed
from .aims import Aim

_SETUP_STEPS = 40_000  # what setting up a draft costs, in steps

Draft = tuple[Rule, ...]


class Scores(NamedTuple):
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


class Evaluator:
    """It counts its work in steps of the rules, never in seconds, so that a seed always gives the same card."""

    def __init__(
        self, scenario: Scenario, side: int, aim: Aim, seed: int, jobs: int | None, meter: Callable[[int], object]
    ) -> None:
        self.scenario, self.side, self.work = scenario, side, 0
        self._aim, self._seed, self._jobs, self._meter = aim, seed, jobs, meter
        self._agents, self._members = agents_of(scenario), scenario.members(side)
        self._simulators = Simulators(scenario)
        self._seeds_used = 1

    def new_seed(self) -> int:
        self._seeds_used += 1
        return fresh_seed(self._seed, self._seeds_used)

    def scores(self, drafts: Sequence[Draft], dice: int, fights: int) -> list[Scores]:
        def play(draft: Draft, stop: threading.Event) -> tuple[Scores, int]:
            card, size = Tactics("card", draft), most_rows(self.scenario)
            agents = [card if index in self._members else agent for index, agent in enumerate(self._agents)]
            with self._simulators.borrowed() as simulator:
                simulator.set_agents(agents)
                simulator.steps_taken = _SETUP_STEPS
                starts = range(0, fights, size)
                chunks = [Chunk(n, *simulator.batch(dice, n, min(size, fights - n), stop)) for n in starts]
                work = simulator.steps_taken
            score, guide = (
                np.concatenate([mark(self.scenario, c, self.side) for c in chunks]).astype(float)
                for mark in (self._aim.score, self._aim.guide)
            )
            return Scores(score, score + guide), work

        found = []
        with closing(in_order(play, drafts, self._jobs)) as results:
            for scores, work in results:
                self.work += work
                self._meter(work)
                found.append(scores)
        return found

    def gains(self, base: Draft, drafts: Sequence[Draft], fights: int, guided: bool = True) -> list[Gain]:
        """Of each draft over the base, on dice not used before."""
        before, *after = self.scores([base, *drafts], self.new_seed(), fights)
        return [gain(scores[guided], before[guided]) for scores in after]
