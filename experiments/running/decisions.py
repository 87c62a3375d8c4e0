"""Every decision of a run, with what was seen and what came of it, for offline learning."""

from collections.abc import Callable, Generator

import numpy as np
import polars as pl

from ...agents.runtime.setup import FightSetup, batch_limit
from ...agents.runtime.spaces import room_for
from ...agents.runtime.vector_pool import VectorPool
from ...scenarios import Scenario
from ...sim.core.state import NOBODY
from . import frames, outcomes
from .batches import Chunk, fight_count
from .progress import cancel_event, stop_if_cancelled

_FIGHTS_AT_ONCE = 256
_ROWS_A_PART = 8192


def recorded_chunks(
    scenario: Scenario, fights: int, seed: int, keep: Callable[[pl.DataFrame], None]
) -> Generator[Chunk, None, None]:
    """The same chunks as `batches.chunks`, on one thread. Their decisions go to `keep`, a fight's in their order."""
    setup = FightSetup(scenario, external=range(len(scenario.sides)), advised=True)
    fights, size = fight_count(fights), min(_FIGHTS_AT_ONCE, batch_limit(scenario))
    pool, stop = VectorPool(setup, size, room_for(scenario)), cancel_event()
    for first in range(0, fights, size):
        count = min(size, fights - first)
        recorder = _Recorder(first, keep)
        chunk = Chunk(first, *pool.batch(seed, first, count, stop, recorder.watch))
        stop_if_cancelled()
        recorder.flush()
        yield chunk


class _Recorder:
    def __init__(self, first: int, keep: Callable[[pl.DataFrame], None]) -> None:
        self._first, self._keep = first, keep
        self._held: list[dict[str, np.ndarray]] = []
        self._step = self._rows = 0

    def watch(self, pool: VectorPool, due: np.ndarray) -> None:
        envs = pool.envs[due]
        self._held.append(
            {
                "fight": self._first + due,
                "step": np.full(len(due), self._step, np.int32),
                "round": envs["rounds"],
                "index": envs["decider"],
                "observation_fight": pool.observations["fight"][due],
                "observation_fighters": pool.observations["fighters"][due].reshape(len(due), -1),
                "present": pool.observations["present"][due],
                "mask": pool.observations["action_mask"][due],
                "action": envs["action"].astype(np.int16),
            }
        )
        self._step, self._rows = self._step + 1, self._rows + len(due)
        if self._rows >= _ROWS_A_PART:
            self.flush()

    def flush(self) -> None:
        if self._held:
            self._keep(
                pl.DataFrame({name: np.concatenate([part[name] for part in self._held]) for name in self._held[0]})
            )
        self._held, self._rows = [], 0


def named_decisions(scenario: Scenario, bare: pl.LazyFrame) -> pl.LazyFrame:
    who = (expression.alias(name) for name, expression in frames.who(scenario).items())
    return bare.select("fight", "step", "round", *who, pl.exclude("fight", "step", "round", "index"))


def with_outcomes(scenario: Scenario, rows: pl.DataFrame, chunk: Chunk) -> pl.DataFrame:
    """Add +1, -1 or 0 for the decider's team, once the fights of these rows are over."""
    winners = outcomes.winning_teams(scenario, chunk)[rows["fight"].to_numpy() - chunk.first]
    teams = np.array([scenario.teams[fighter.side] for fighter in scenario.fighters])[rows["index"].to_numpy()]
    return rows.with_columns(outcome=np.where(winners == NOBODY, 0, np.where(winners == teams, 1, -1)).astype(np.int8))
