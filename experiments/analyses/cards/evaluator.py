"""Plays drafts of a card on shared dice."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from ....agents.registry import agents_of
from ....agents.runtime.setup import most_rows
from ....agents.tactics.rules import Tactics
from ....scenarios import Scenario
from ...running.batches import Chunk, Simulators, in_order
from ...running.trials import fresh_seed
from .aims import Aim
from .arrangement import Draft
from .vocabulary import CardVocabulary

_SETUP_STEPS = 40_000  # what setting up a draft costs, in steps
_ENGAGED = 0.3  # a kind that attacks in fewer fights than this is no fighter, and may hang back
_SHIRKING = 0.5  # of the fights in which it would usually attack


class Scores(NamedTuple):
    score: np.ndarray  # for each fight
    guided: np.ndarray
    attacking: dict[str, float]  # by kind, the share of its fights in which one of them attacks

    def shirkers(self, usual: dict[str, float]) -> set[str]:
        """The kinds that attack in far fewer fights than is usual for them."""
        return {kind for kind, share in usual.items() if share > _ENGAGED and self.attacking[kind] < _SHIRKING * share}


class Gain(NamedTuple):
    mean: float
    error: float  # its standard error, which is 0 if no fight differed
    changed: float  # the share of fights that did
    shirks: bool  # it makes a kind hang back that should fight

    @property
    def assured(self) -> float:
        return self.mean - 2 * self.error


class Evaluator:
    """It counts its work in steps of the rules, never in seconds, so that a seed always gives the same card."""

    def __init__(
        self,
        scenario: Scenario,
        side: int,
        vocabulary: CardVocabulary,
        aim: Aim,
        seed: int,
        jobs: int | None,
        meter: Callable[[int], object],
    ) -> None:
        self.scenario, self.side, self.work = scenario, side, 0
        self._aim, self._seed, self._jobs, self._meter = aim, seed, jobs, meter
        self._agents, self._vocabulary = agents_of(scenario), vocabulary
        self._members = [index for members in vocabulary.kinds.values() for index in members]
        self.must_attack: dict[str, float] = {}  # by kind, the share of fights that `Gain.shirks` is judged against
        self._simulators = Simulators(scenario)
        self._seeds_used = 1

    def new_seed(self) -> int:
        self._seeds_used += 1
        return fresh_seed(self._seed, self._seeds_used)

    def scores(self, drafts: Sequence[Draft], dice: int, fights: int) -> list[Scores]:
        def play(draft: Draft, stop: threading.Event) -> tuple[Scores, int]:
            card, size = Tactics("card", self._vocabulary.arrangement.arranged(draft)), most_rows(self.scenario)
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
            return Scores(score, score + guide, self._attacking(chunks)), work

        found = []
        with closing(in_order(play, drafts, self._jobs)) as results:
            for scores, work in results:
                self.work += work
                self._meter(work)
                found.append(scores)
        return found

    def _attacking(self, chunks: Sequence[Chunk]) -> dict[str, float]:
        """A fight that ends before a kind arrives is not counted for it."""
        attacked = np.concatenate([chunk.fighters["attacks"] > 0 for chunk in chunks])
        rounds, shares = np.concatenate([chunk.fights["rounds"] for chunk in chunks]), {}
        for kind, members in self._vocabulary.kinds.items():
            present = rounds >= self.scenario.fighters[members[0]].spec.arrives
            shares[kind] = float(attacked[present][:, members].any(axis=1).mean()) if present.any() else 1.0
        return shares

    def gains(self, base: Draft, drafts: Sequence[Draft], fights: int, guided: bool = True) -> list[Gain]:
        """Of each draft over the base, on dice not used before."""
        before, *after = self.scores([base, *drafts], self.new_seed(), fights)

        def gain(scores: Scores) -> Gain:
            gaps = scores.guided - before.guided if guided else scores.score - before.score
            shirks = bool(scores.shirkers(self.must_attack) - before.shirkers(self.must_attack))
            error = float(np.sqrt(np.square(gaps).sum())) / fights
            return Gain(float(gaps.mean()), error, np.count_nonzero(gaps) / fights, shirks)

        return list(map(gain, after))
