"""Running totals over chunks, and the estimates that they give. Memory does not grow with the number of fights."""

from collections import Counter
from typing import Any

import numpy as np

from ...agents.registry import agents_of
from ...scenarios import Scenario
from ...sim.core.state import NOBODY, Ending, Status
from ..statistics.intervals import Estimate, from_moments, share
from ..statistics.summary import ArmySummary, FighterSummary, SideSummary, Summary
from . import outcomes
from .batches import Chunk
from .battles import tolls

_AVERAGED = ("hp", "damage_dealt", "damage_taken")
_LOSS_GRADES = 20  # in choosing the typical and the worst fight, an army's losses are rounded to 1/20


class Tally:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario, self.seed, self.fights = scenario, seed, 0
        self._agents = agents_of(scenario)
        self._sums: dict[Any, Any] = {}
        # Fights alike in winner, players dead, players out and length: how many, and the first one's number.
        self._kinds: Counter[tuple[int, ...]] = Counter()
        self._firsts: dict[tuple[int, ...], int] = {}

    def _add(self, key: Any, amount: Any) -> None:
        self._sums[key] = self._sums.get(key, 0) + amount

    def add(self, chunk: Chunk) -> None:
        scenario, rows = self.scenario, chunk.fighters
        self.fights += chunk.size
        self._add("timeout", np.count_nonzero(chunk.fights["ending"] == Ending.TIMEOUT.value))
        self._add("draw", np.count_nonzero(chunk.fights["winner"] == NOBODY))
        armies = list(tolls(scenario, chunk))
        for side in range(len(scenario.sides)):
            dead = outcomes.deaths(scenario, chunk, side)
            standing = outcomes.with_status(scenario, chunk, side, Status.STANDING)
            safe = standing + outcomes.with_status(scenario, chunk, side, Status.FLED)
            flags = (
                outcomes.wins(scenario, chunk, side),
                dead > 0,
                standing == 0,
                safe == 0,
                outcomes.all_dead(scenario, chunk, side),
            )
            self._add(("side", side), np.array([np.count_nonzero(flag) for flag in flags]))
            if side == scenario.players and armies:
                self._classify(chunk, dead, _LOSS_GRADES * armies[side].casualties // scenario.army_sizes[side])
            elif side == scenario.players:
                self._classify(chunk, dead, len(scenario.members(side)) - safe)
        for side, toll in enumerate(armies):
            values = np.array(toll, np.float64)
            self._add(("army", side), np.array([values.sum(axis=1), np.square(values).sum(axis=1)]).T)
        statuses = np.ascontiguousarray(rows["status"].T)
        for status in Status:
            self._add(status, (statuses == status.value).sum(axis=1))
        self._add("dying", np.ascontiguousarray(rows["dying"].T).sum(axis=1))
        for name in (*_AVERAGED, *scenario.mode.tallies):
            values = np.ascontiguousarray(rows[name].T, np.float64)
            self._add(name, np.array([values.sum(axis=1), np.einsum("ij,ij->i", values, values)]))

    def _classify(self, chunk: Chunk, dead: np.ndarray, out: np.ndarray) -> None:
        parts = (outcomes.winning_teams(self.scenario, chunk) + 1, dead, out, chunk.fights["rounds"])
        shape = [int(part.max()) + 1 for part in parts]
        codes, firsts, counts = np.unique(np.ravel_multi_index(parts, shape), return_index=True, return_counts=True)
        kinds = zip(*(part.tolist() for part in np.unravel_index(codes, shape)), strict=True)
        for kind, first, count in zip(kinds, firsts.tolist(), counts.tolist(), strict=True):
            self._kinds[kind] += count
            self._firsts.setdefault(kind, chunk.first + first)

    def widest_interval(self) -> float:
        """The half-width of the least certain win chance."""
        return max(
            share(self._sums["side", side][0], self.fights).half_width for side in range(len(self.scenario.sides))
        )

    def summary(self) -> Summary:
        scenario, total = self.scenario, self.fights
        lengths = self._lengths(self._kinds)
        return Summary(
            scenario=scenario.name,
            system=scenario.system,
            mode=scenario.spec.mode,
            fights=total,
            seed=self.seed,
            players=scenario.sides[scenario.players].name,
            draw=share(self._sums["draw"], total),
            timeout=share(self._sums["timeout"], total),
            rounds=from_moments(*(sum(n * r**power for r, n in lengths.items()) for power in (1, 2)), count=total),
            rounds_quantiles={f"p{percent}": _quantile(lengths, percent / 100) for percent in (10, 50, 90)},
            typical_fight=self._typical(),
            worst_fight=self._worst(),
            sides={side.name: self._side(index) for index, side in enumerate(scenario.sides)},
            fighters={fighter.id: self._fighter(index) for index, fighter in enumerate(scenario.fighters)},
            fights_by_rounds=lengths,
        )

    def _side(self, side: int) -> SideSummary:
        agents = dict.fromkeys(self._agents[index].name for index in self.scenario.members(side))
        summary = SideSummary(", ".join(agents), *(share(count, self.fights) for count in self._sums["side", side]))
        if not self.scenario.army_sizes:
            return summary
        lost, left, routed = self._sums["army", side]
        return ArmySummary(
            **vars(summary),
            size=self.scenario.army_sizes[side],
            casualties=from_moments(lost[0], lost[1], self.fights),
            survivors=from_moments(left[0], left[1], self.fights),
            routed=share(routed[0], self.fights),
        )

    def _fighter(self, index: int) -> FighterSummary:
        fighter, sums, total = self.scenario.fighters[index], self._sums, self.fights

        def mean(name: str) -> Estimate:
            return from_moments(sums[name][0, index], sums[name][1, index], total)

        return FighterSummary(
            name=fighter.name,
            side=self.scenario.sides[fighter.side].name,
            dying=share(sums["dying"][index], total),
            dead_or_dying=share(sums[Status.DEAD][index] + sums["dying"][index], total),
            tallies={name: mean(name) for name in self.scenario.mode.tallies},
            **{status.name.lower(): share(sums[status][index], total) for status in Status},
            **{name: mean(name) for name in _AVERAGED},
        )

    def _lengths(self, kinds: Any) -> dict[int, int]:
        lengths: Counter[int] = Counter()
        for kind in kinds:
            lengths[kind[-1]] += self._kinds[kind]
        return dict(sorted(lengths.items()))

    def _typical(self) -> int:
        """The usual winner, and a death among the players if most fights have one, or else none.

        Among such fights it has the usual number of dead, then the usual number out, then the median length.
        """
        kinds = self._commonest(sorted(self._kinds), 0)
        deadly = 2 * sum(count for kind, count in self._kinds.items() if kind[1] > 0) > self.fights
        kinds = [kind for kind in kinds if (kind[1] > 0) == deadly] or kinds
        kinds = self._commonest(self._commonest(kinds, 1), 2)
        return self._firsts[(*kinds[0][:-1], _quantile(self._lengths(kinds), 0.5))]

    def _commonest(self, kinds: list[tuple[int, ...]], part: int) -> list[tuple[int, ...]]:
        counts: Counter[int] = Counter()
        for kind in kinds:
            counts[kind[part]] += self._kinds[kind]
        usual = counts.most_common(1)[0][0]
        return [kind for kind in kinds if kind[part] == usual]

    def _worst(self) -> int:
        """For the players: the most dead, then a defeat, then the most out, then the quickest."""
        ours = self.scenario.teams[self.scenario.players] + 1
        return self._firsts[max(sorted(self._kinds), key=lambda kind: (kind[1], kind[0] != ours, kind[2], -kind[3]))]


def _quantile(lengths: dict[int, int], level: float) -> int:
    reached = np.cumsum(list(lengths.values()))
    return list(lengths)[int(np.searchsorted(reached, level * reached[-1]))]
