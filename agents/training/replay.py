"""The latest lessons, kept to be studied several times and in no order."""

from collections.abc import Iterator

import numpy as np
import torch

from .classroom import Lessons

_SIZES_MIXED = 3  # a minibatch holds fights whose numbers of fighters differ by about this much


class ReplayBuffer:
    """Observations are kept as float16, and minibatches are cut down to the rows in use."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._added = capacity, 0
        self._columns: list[torch.Tensor] = []

    def add(self, lessons: Lessons) -> None:
        given = [torch.from_numpy(array) for array in lessons]
        given[:2] = (seen.half() for seen in given[:2])
        if not self._columns:
            self._columns = [array.new_empty((self._capacity, *array.shape[1:])) for array in given]
        places = (self._added + torch.arange(len(lessons.chance))) % self._capacity
        for column, array in zip(self._columns, given, strict=True):
            column.index_copy_(0, places, array)
        self._added += len(places)

    def minibatches(self, count: int, size: int, rng: np.random.Generator) -> Iterator[Lessons]:
        if not self._added:
            return
        fight, fighters, present, *rest = self._columns
        drawn = rng.integers(min(self._added, self._capacity), size=count * size)
        by_size = drawn[np.argsort(present.numpy()[drawn] + _SIZES_MIXED * rng.random(len(drawn)))]
        for chosen in torch.from_numpy(rng.permutation(by_size.reshape(count, size))):
            rows = fighters[:, : int(present[chosen].max())]
            seen = (array.index_select(0, chosen).float() for array in (fight, rows))
            yield Lessons(*(array.numpy() for array in (*seen, *(column[chosen] for column in (present, *rest)))))
