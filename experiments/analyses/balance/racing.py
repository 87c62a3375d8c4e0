"""Finding the variant closest to some targets, with few fights.

Candidates play the same dice in doubling numbers, and one drops out when even its best case is behind another's worst
(Hoeffding races; Maron and Moore 1993). Nothing assumes that an effect is smooth or runs one way.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ....scenarios import Scenario
from ...running.trials import Meter
from ...statistics.intervals import Estimate
from .levers import Setting
from .measures import Sample, samples, together
from .targets import Target

FIRST_FIGHTS = 250
_WIDENED = 1.5  # intervals are stretched to about 99.7%, since they are looked at many times
_FINALISTS = 4  # candidates that may play the full number of fights


@dataclass(eq=False)
class Candidate:
    values: Mapping[str, Any]
    scenario: Scenario
    change_size: float = 0.0  # it settles ties
    sample: Sample | None = field(default=None, repr=False)
    settings: Sequence[Setting] = ()  # those of the levers that made it

    @property
    def fights(self) -> int:
        return len(self.sample) if self.sample else 0

    def estimate(self, measure: str) -> Estimate:
        assert self.sample
        return self.sample.estimate(measure)

    def words(self, base: Scenario) -> list[str]:
        """A phrase for each change from `base`."""
        return [phrase for setting in self.settings or [Setting(self.values, 0)] for phrase in setting.phrases(base)]


class Race:
    def __init__(self, targets: Sequence[Target], seed: int, most: int, jobs: int | None, meter: Meter) -> None:
        self.targets, self.most = targets, most
        self._seed, self._jobs, self._meter = seed, jobs, meter

    def also(self, targets: Sequence[Target]) -> "Race":
        """The same race, with more to meet."""
        return Race([*self.targets, *targets], self._seed, self.most, self._jobs, self._meter)

    def play_up_to(self, candidates: Sequence[Candidate], fights: int) -> None:
        fights = min(fights, self.most)
        for done in sorted({candidate.fights for candidate in candidates if candidate.fights < fights}):
            behind = [candidate for candidate in candidates if candidate.fights == done]
            more = samples(
                [candidate.scenario for candidate in behind], self._seed, range(done, fights), self._jobs, self._meter
            )
            for candidate, sample in zip(behind, more, strict=True):
                candidate.sample = together([candidate.sample, sample]) if candidate.sample else sample

    def loss(self, candidate: Candidate) -> float:
        """The root of the summed squares of its misses, in tolerances."""
        return math.hypot(*(t.miss(candidate.estimate(t.measure).mean) for t in self.targets))

    def meets(self, candidate: Candidate) -> bool:
        return all(t.is_met(candidate.estimate(t.measure).mean) for t in self.targets)

    def meets_surely(self, candidate: Candidate) -> bool:
        """At both ends of each interval, so that fresh dice are likely to agree."""
        estimates = [(t, candidate.estimate(t.measure)) for t in self.targets]
        return all(t.is_met(e.low) and t.is_met(e.high) for t, e in estimates)

    def rank(self, candidate: Candidate) -> tuple[bool, float, float]:
        """One that meets every target comes before one that only comes near."""
        return not self.meets(candidate), self.loss(candidate), candidate.change_size

    def _bounds(self, candidate: Candidate) -> tuple[float, float, bool]:
        """Bounds on its loss, and whether it may yet meet every target."""
        misses = [target.miss_bounds(candidate.estimate(target.measure), _WIDENED) for target in self.targets]
        may_meet = all(least <= (target.sign == "=") for target, (least, _) in zip(self.targets, misses, strict=True))
        return math.hypot(*(least for least, _ in misses)), math.hypot(*(most for _, most in misses)), may_meet

    def winner(self, candidates: Sequence[Candidate]) -> Candidate:
        alive, fights = list(candidates), FIRST_FIGHTS
        while True:
            self.play_up_to(alive, fights)
            alive.sort(key=self.rank)
            if fights >= self.most:
                return alive[0]
            alive = self._contenders(alive)[: max(_FINALISTS, _FINALISTS * self.most // (4 * fights))]
            if len(alive) == 1:
                return alive[0]
            fights *= 2

    def _contenders(self, ranked: Sequence[Candidate]) -> list[Candidate]:
        """Those that may yet come first."""
        bounds = [(candidate, *self._bounds(candidate)) for candidate in ranked]
        if perfect := [candidate for candidate, _, most, _ in bounds if most == 0]:
            # It is surely within every limit, so only a smaller change that may be so too can beat it.
            rivals = (
                candidate
                for candidate, least, _, _ in bounds
                if least == 0 and candidate.change_size < perfect[0].change_size
            )
            return [perfect[0], *rivals]
        bar, met = bounds[0][2], self.meets(ranked[0])
        return [candidate for candidate, least, _, may_meet in bounds if least <= bar or (may_meet and not met)]
