"""Chunks as polars frames: first as bare numbers, which are small, and then with their names."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ...scenarios import Scenario
from ...sim.core.state import Ending, Status
from .batches import Chunk


def _numbers(chunks: Sequence[Chunk]) -> np.ndarray:
    return np.arange(chunks[0].first, chunks[-1].first + chunks[-1].size)


def bare_fights(chunks: Sequence[Chunk]) -> pl.DataFrame:
    columns = {name: np.concatenate([chunk.fights[name] for chunk in chunks]) for name in chunks[0].fights}
    return pl.DataFrame({"fight": _numbers(chunks)} | columns)


def bare_fighters(chunks: Sequence[Chunk]) -> pl.DataFrame:
    """The frame shares the chunks' memory: a copy would add a tenth to the time of a run."""
    return pl.concat([_bare_fighters(chunk) for chunk in chunks], rechunk=False)


def _bare_fighters(chunk: Chunk) -> pl.DataFrame:
    size = chunk.fighters["hp"].shape[1]
    keys = {"fight": np.repeat(_numbers([chunk]), size), "index": np.tile(np.arange(size, dtype=np.int16), chunk.size)}
    return pl.DataFrame(keys | {name: column.ravel() for name, column in chunk.fighters.items()})


def named(column: str, names: Sequence[str | None]) -> pl.Expr:
    """The name at each index. An index of -1 takes the last."""
    indexes = pl.col(column).cast(pl.Int32)
    return indexes.map_batches(pl.Series(names, dtype=pl.String).gather, pl.String, is_elementwise=True)


def named_fights(scenario: Scenario, bare: pl.LazyFrame) -> pl.LazyFrame:
    return bare.select(
        "fight",
        winner=named("winner", [*(side.name for side in scenario.sides), None]),
        winning_team=named("winner", [*(side.team or side.name for side in scenario.sides), None]),
        ending=named("ending", [ending.name.lower() for ending in Ending]),
        rounds=pl.col("rounds").cast(pl.Int32),
    )


def who(scenario: Scenario) -> dict[str, pl.Expr]:
    """The columns that say who the fighter at `index` is."""
    return {
        "side": named("index", [scenario.sides[fighter.side].name for fighter in scenario.fighters]),
        "fighter_id": named("index", [fighter.id for fighter in scenario.fighters]),
        "name": named("index", [fighter.name for fighter in scenario.fighters]),
    }


def kept_fighters(scenario: Scenario, chunks: Sequence[Chunk]) -> pl.DataFrame:
    """Every chunk lists the same fighters, so they all share the names of the first, which is the largest."""
    first = _bare_fighters(chunks[0]).select(**who(scenario))
    names = pl.concat([first.head(chunk.fighters["hp"].size) for chunk in chunks], rechunk=False)
    return bare_fighters(chunks).select(_fighter_columns(names.get_columns()))


def named_fighters(scenario: Scenario, bare: pl.LazyFrame) -> pl.LazyFrame:
    return bare.select(_fighter_columns([expression.alias(name) for name, expression in who(scenario).items()]))


def _fighter_columns(names: Sequence[pl.Expr | pl.Series]) -> list[pl.Expr | pl.Series]:
    return [
        pl.col("fight"),
        *names,
        named("status", [status.name.lower() for status in Status]).alias("status"),
        pl.exclude("fight", "index", "status", "out_round"),
        pl.when(pl.col("status") != Status.STANDING.value).then(pl.col("out_round").cast(pl.Int32)).alias("out_round"),
    ]
