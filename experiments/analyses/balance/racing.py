"""Finding the variant closest to some targets, with few fights.

Entrants play the same dice in doubling numbers, and one drops out when even its best case is behind another's worst
(Hoeffding races; Maron and Moore 1993). Nothing assumes that an effect is smooth or runs one way.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ....scenarios import Scenario
from ...running.trials import Meter, Trial, joined, trials
from .targets import Target

FIRST_FIGHTS = 250
_WIDENED = 1.5  # intervals are stretched to about 99.7%, since they are looked at many times
_NARROWING = 4  # entrants that can still be afforded the full number of fights


@dataclass(eq=False)
class Runner:
    values: Mapping[str, Any]
    scenario: Scenario
    upheaval: float = 0.0  # how large a change it is; it settles ties
    trial: Trial | None = field(default=None, repr=False)

    @property
    def fights(self) -> int:
        return len(self.trial) if self.trial else 0


class Race:
    def __init__(self, targets: Sequence[Target], seed: int, most: int, jobs: int | None, meter: Meter) -> None:
        self.targets, self.most = targets, most
        self._seed, self._jobs, self._meter = seed, jobs, meter

    def bring_to(self, runners: Sequence[Runner], fights: int) -> None:
        fights = min(fights, self.most)
        for done in sorted({runner.fights for runner in runners if runner.fights < fights}):
            behind = [runner for runner in runners if runner.fights == done]
            more = trials(
                [runner.scenario for runner in behind], self._seed, range(done, fights), self._jobs, self._meter
            )
            for runner, trial in zip(behind, more, strict=True):
                runner.trial = joined([runner.trial, trial]) if runner.trial else trial

    def loss(self, runner: Runner) -> float:
        """The root of the summed squares of its misses, in tolerances."""
        trial = runner.trial
        return math.hypot(*(t.miss(trial.estimate(t.measure).mean) for t in self.targets)) if trial else math.inf

    def meets(self, runner: Runner) -> bool:
        return bool(trial := runner.trial) and all(t.is_met(trial.estimate(t.measure).mean) for t in self.targets)

    def rank(self, runner: Runner) -> tuple[bool, float, float]:
        """One that meets every target comes before one that only comes near."""
        return not self.meets(runner), self.loss(runner), runner.upheaval

    def _bounds(self, runner: Runner) -> tuple[float, float, bool]:
        """Its least and greatest loss, and whether it may yet meet every target."""
        assert runner.trial
        misses = [target.miss_bounds(runner.trial.estimate(target.measure), _WIDENED) for target in self.targets]
        hopeful = all(least <= (target.sign == "=") for target, (least, _) in zip(self.targets, misses, strict=True))
        return math.hypot(*(least for least, _ in misses)), math.hypot(*(most for _, most in misses)), hopeful

    def winner(self, runners: Sequence[Runner]) -> Runner:
        alive, fights = list(runners), FIRST_FIGHTS
        while True:
            self.bring_to(alive, fights)
            alive.sort(key=self.rank)
            if fights >= self.most:
                return alive[0]
            alive = self._contenders(alive)[: max(_NARROWING, _NARROWING * self.most // (4 * fights))]
            if len(alive) == 1:
                return alive[0]
            fights *= 2

    def _contenders(self, ranked: Sequence[Runner]) -> list[Runner]:
        """Those that may yet come first."""
        bounds = [(runner, *self._bounds(runner)) for runner in ranked]
        if perfect := [runner for runner, _, most, _ in bounds if most == 0]:
            # It is surely within every limit, so only a smaller change that may be so too can beat it.
            rivals = (runner for runner, least, _, _ in bounds if least == 0 and runner.upheaval < perfect[0].upheaval)
            return [perfect[0], *rivals]
        bar, met = bounds[0][2], self.meets(ranked[0])
        return [runner for runner, least, _, hopeful in bounds if least <= bar or (hopeful and not met)]
