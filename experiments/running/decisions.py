"""Every decision of a run, with what was seen and what came of it, for offline learning."""

from collections.abc import Callable

import numpy as np
import polars as pl

from ...agents.runtime.vector_pool import VectorPool
from ...scenarios import Scenario
from ...sim.core.state import NOBODY
from . import frames

BYTES_A_PART = 8_000_000  # a decision takes 4 kB in a small fight, and 40 kB in the largest


class DecisionRecorder:
    """It watches a batch, and gives `keep` its decisions, a fight's in their order."""

    def __init__(self, first: int, keep: Callable[[pl.DataFrame], None]) -> None:
        self._first, self._keep = first, keep
        self._held: list[dict[str, np.ndarray]] = []
        self._step = self._bytes = 0

    def watch(self, pool: VectorPool, due: np.ndarray) -> None:
        envs = pool.envs[due]
        self._held.append(
            {
                "fight": self._first + due,
                "step": np.full(len(due), self._step, np.int32),
                "round": envs["rounds"],
                "index": envs["decider"],
                "observation_fight": pool.observations["fight"][due],
                "observation_fighters": pool.observations["fighters"].reshape(pool.size, -1)[due],
                "present": pool.observations["present"][due],
                "mask": pool.observations["action_mask"][due],
                "action": envs["action"].astype(np.int16),
            }
        )
        self._step += 1
        self._bytes += sum(column.nbytes for column in self._held[-1].values())
        if self._bytes >= BYTES_A_PART:
            self.flush()

    def flush(self) -> None:
        if self._held:
            self._keep(
                pl.DataFrame({name: np.concatenate([part[name] for part in self._held]) for name in self._held[0]})
            )
        self._held, self._bytes = [], 0


def named_decisions(scenario: Scenario, bare: pl.DataFrame, winners: np.ndarray) -> pl.DataFrame:
    """`winners` has the winning side of every fight. The outcome is +1, -1 or 0 for the decider's team."""
    won = np.array([*scenario.teams, NOBODY])[winners[bare["fight"].to_numpy()]]
    teams = np.array([scenario.teams[fighter.side] for fighter in scenario.fighters])[bare["index"].to_numpy()]
    outcome = pl.Series("outcome", np.where(won == NOBODY, 0, np.where(won == teams, 1, -1)), pl.Int8)
    who = (expression.alias(name) for name, expression in frames.who(scenario).items())
    return bare.select("fight", "step", "round", *who, pl.exclude("fight", "step", "round", "index"), outcome)
