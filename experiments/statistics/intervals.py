"""Estimates with 95% intervals."""

import math
from dataclasses import asdict, dataclass

import numpy as np

Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def beyond_noise(self) -> bool:
        """For a difference: whether its interval leaves out 0."""
        return self.low > 0 or self.high < 0

    def as_dict(self) -> dict[str, float]:
        return asdict(self)


def share(count: float, total: int) -> Estimate:
    """Wilson's interval, which gives a count of zero an upper bound."""
    mean, weight = float(count) / total, Z * Z / total
    middle = (mean + weight / 2) / (1 + weight)
    spread = math.sqrt(weight * (mean * (1 - mean) + weight / 4)) / (1 + weight)
    return Estimate(mean, 0.0 if count == 0 else middle - spread, 1.0 if count == total else middle + spread)


def from_moments(total: float, squares: float, count: int) -> Estimate:
    """The mean of `count` values, from their sum and the sum of their squares."""
    mean = float(total) / count
    spread = Z * math.sqrt(max(0.0, float(squares) / count - mean * mean) / max(1, count - 1))
    return Estimate(mean, mean - spread, mean + spread)


def average(values: np.ndarray) -> Estimate:
    values = values.astype(np.float64)
    return from_moments(values.sum(), np.square(values).sum(), len(values))


def paired(after: np.ndarray, before: np.ndarray) -> Estimate:
    """The mean difference between two variants that played the same dice, fight by fight.

    For yes-or-no outcomes half a fight is added to each cell (Agresti and Min 2005), so that variants which never
    differed still get an interval.
    """
    if after.dtype != np.bool_:
        return average(after.astype(np.float64) - before)
    gained, lost = np.count_nonzero(after & ~before), np.count_nonzero(before & ~after)
    count = len(after) + 2
    middle = (gained - lost) / count
    spread = Z * math.sqrt((gained + lost + 1) - (gained - lost) ** 2 / count) / count
    mean = float(gained - lost) / len(after)
    return Estimate(mean, float(min(mean, middle - spread)), float(max(mean, middle + spread)))
