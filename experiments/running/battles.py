"""What a battle cost each army."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...agents.runtime.simulator import Columns
from ...scenarios import Scenario
from ...sim.core.state import NOBODY, Fight, Status
from ...sim.mechanics.field import SLACK
from . import outcomes
from .batches import Chunk

if TYPE_CHECKING:
    import polars as pl


class Toll(NamedTuple):
    """For one army, a value for each fight."""

    casualties: np.ndarray
    survivors: np.ndarray
    routed: np.ndarray


def tolls(scenario: Scenario, chunk: Chunk) -> Iterator[Toll]:
    """One for each side, and none outside a battle."""
    for side, size in enumerate(scenario.army_sizes):
        yield (
            _of_whole(scenario, chunk, side) if scenario.mode.whole_armies else _of_sample(scenario, chunk, side, size)
        )


def _of_whole(scenario: Scenario, chunk: Chunk, side: int) -> Toll:
    index = scenario.members(side)[0]
    lost, left, routed = (chunk.fighters[name][:, index].astype(np.int64) for name in ("damage_taken", "hp", "routed"))
    return Toll(lost, left, routed > 0)


def _of_sample(scenario: Scenario, chunk: Chunk, side: int, size: int) -> Toll:
    """An army's losses follow those of its played fighters, up to `rout_at`. It is routed when they are beaten."""
    out = sum(outcomes.with_status(scenario, chunk, side, s) for s in (Status.DOWN, Status.DEAD, Status.SURRENDERED))
    most = math.ceil(scenario.rules["rout_at"] * size - SLACK)
    lost = np.asarray(out, np.int64) * most // max(1, len(scenario.members(side)))
    beaten = (chunk.fights["winner"] != NOBODY) & ~outcomes.wins(scenario, chunk, side)
    return Toll(lost, size - lost, beaten & (lost < size))


def final_tolls(scenario: Scenario, fight: Fight) -> dict[str, dict[str, int | bool]]:
    """By side, for one fight that is over."""
    fighters = [fight.fighters[index] for index in range(len(scenario.fighters))]
    rows: Columns = {
        name: np.array([[getattr(f, name) for f in fighters]]) for name in ("status", "hp", "damage_taken")
    }
    rows |= {name: np.array([[f.tallies[slot] for f in fighters]]) for slot, name in enumerate(scenario.mode.tallies)}
    chunk = Chunk(0, {"winner": np.array([fight.winner])}, rows)
    return {
        side.name: {name: column.item() for name, column in toll._asdict().items()}
        for side, toll in zip(scenario.sides, tolls(scenario, chunk), strict=False)
    }


def army_rows(scenario: Scenario, chunks: Sequence[Chunk]) -> "pl.DataFrame":
    """A row for each army in each fight."""
    import polars as pl

    frames = [
        pl.DataFrame(
            {"fight": np.arange(chunk.first, chunk.first + chunk.size), "side": side.name, "size": size}
            | toll._asdict()
        )
        for chunk in chunks
        for side, size, toll in zip(scenario.sides, scenario.army_sizes, tolls(scenario, chunk), strict=True)
    ]
    return pl.concat(frames).sort("fight", maintain_order=True)
