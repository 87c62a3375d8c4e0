"""Which cells of a grid enter the race, for a `balance` that was told what to vary."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..sweep.grids import Axes, cell_of
from .racing import FIRST_FIGHTS, Candidate, Race

_WHOLE_GRID = 200  # cells; a larger grid is sampled, and then searched around its best cells
_CLIMBS = 6


def over_grid(race: Race, as_written: Candidate, axes: Axes, seed: int) -> tuple[list[Candidate], list[Candidate]]:
    """The best cell, and all that were tried."""
    shape = [len(values) for values in axes.values()]
    candidates: dict[tuple[int, ...], Candidate] = {}

    def enter(cells: Any) -> list[Candidate]:
        fresh = [cell for cell in dict.fromkeys(cells) if cell not in candidates]
        for cell in fresh:
            values = {path: axis[position] for (path, axis), position in zip(axes.items(), cell, strict=True)}
            candidates[cell] = Candidate(values, cell_of(as_written.scenario, values))
        race.play_up_to([candidates[cell] for cell in fresh], FIRST_FIGHTS)
        for cell in fresh:
            candidates[cell].change_size = _change_size(candidates[cell], as_written)
        return [candidates[cell] for cell in fresh]

    if math.prod(shape) <= _WHOLE_GRID:
        enter(itertools.product(*map(range, shape)))
    else:
        rng, count = np.random.default_rng(seed), _WHOLE_GRID // 2
        spread = [rng.permutation(np.linspace(0, size - 1, count).round().astype(int)).tolist() for size in shape]
        enter(zip(*spread, strict=True))
        for climb in range(_CLIMBS):
            race.play_up_to(sorted(candidates.values(), key=race.rank)[:8], 8 * FIRST_FIGHTS)
            leaders = sorted(candidates, key=lambda cell: (-candidates[cell].fights, race.rank(candidates[cell])))[:3]
            enter(near for cell in leaders for near in _around(cell, shape, 8 << climb))
    return [race.winner(list(candidates.values()))], [candidates[cell] for cell in sorted(candidates)]


def _change_size(candidate: Candidate, as_written: Candidate) -> float:
    """How differently it plays on the same dice. A cell that changes nothing gets 0."""
    assert candidate.sample
    assert as_written.sample
    one, other = candidate.sample.trial, as_written.sample.trial.first(candidate.fights)
    lengths = float(one.rounds.mean()), float(other.rounds.mean())
    chances = abs(one.win.mean() - other.win.mean()) + abs(one.death.mean() - other.death.mean())
    return float(chances) + 0.1 * abs(lengths[0] - lengths[1]) / max(1.0, *lengths)


def _around(cell: tuple[int, ...], shape: Sequence[int], fraction: int) -> Iterator[tuple[int, ...]]:
    """Its neighbours along each axis: the next ones, and those a fraction of the axis away."""
    for axis, size in enumerate(shape):
        for step in {1, -1, size // fraction, -(size // fraction)}:
            if 0 <= cell[axis] + step < size:
                yield (*cell[:axis], cell[axis] + step, *cell[axis + 1 :])
