"""How an agent does on some sides of some scenarios, beside `veteran` on the same sides and dice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...scenarios import Scenario
from ..running.trials import Meter, trials
from ..statistics.intervals import Estimate, average, paired, share

BASELINE = "veteran"


@dataclass(frozen=True)
class Marks:
    fights: int
    win: Estimate
    draw: Estimate
    veteran_win: Estimate
    gain: Estimate  # `win` less `veteran_win`


@dataclass(frozen=True)
class Evaluation:
    """The agent takes each of `sides` in turn, in every scenario. Allied sides keep their own agents."""

    scenarios: Sequence[Scenario]
    sides: Sequence[int]
    seed: int
    fights: int  # in all, rounded up to the same number for each side and scenario
    jobs: int | None = None

    @property
    def each(self) -> int:
        return math.ceil(self.fights / (len(self.scenarios) * len(self.sides)))

    def outcomes(self, agent: Any, rival: Any, meter: Meter = lambda count: None) -> tuple[np.ndarray, np.ndarray]:
        """Wins and draws, as scenarios × fights. Each side has its own fights, so that none share dice."""
        wins, draws = [], []
        for turn, side in enumerate(self.sides):
            cast = [_played_by(scenario, side, agent, rival) for scenario in self.scenarios]
            played = trials(cast, self.seed, range(turn * self.each, (turn + 1) * self.each), self.jobs, meter, side)
            wins.append([trial.win for trial in played])
            draws.append([trial.draw for trial in played])
        return np.hstack(wins), np.hstack(draws)

    def marks(self, agent: Any, rival: Any, meter: Meter = lambda count: None) -> Marks:
        """Over several scenarios, the intervals allow for the luck of having drawn these ones."""
        (wins, draws), (usual, _) = self.outcomes(agent, rival, meter), self.outcomes(BASELINE, rival, meter)
        gain = paired(wins[0], usual[0]) if len(wins) == 1 else average(wins.mean(axis=1) - usual.mean(axis=1))
        return Marks(wins.size, rate(wins), rate(draws), rate(usual), gain)


def rate(outcomes: np.ndarray) -> Estimate:
    """The wider of the intervals over fights and over scenarios."""
    plain, spread = share(int(outcomes.sum()), outcomes.size), average(outcomes.mean(axis=1))
    return Estimate(plain.mean, max(0.0, min(plain.low, spread.low)), min(1.0, max(plain.high, spread.high)))


def _played_by(scenario: Scenario, side: int, agent: Any, rival: Any) -> Scenario:
    rivals = {scenario.sides[enemy].name: rival for enemy in scenario.enemy_sides(side)}
    return scenario.with_agents(rivals | {scenario.sides[side].name: agent})
