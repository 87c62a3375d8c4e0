"""The odds of a test, for those who weigh one choice against another. Open rolls are left out."""

from itertools import accumulate

from ...core.rule import inlined
from ..state import Pool

_MOST_DICE = 5
_NEVER = 10 * _MOST_DICE + 1
_SCALE = 10**_MOST_DICE


def _at_least(dice: int) -> tuple[int, ...]:
    ways = [_SCALE // 10**dice] + [0] * _NEVER
    for _ in range(dice):
        ways = [sum(ways[max(0, total - 10) : total]) for total in range(_NEVER + 1)]
    return tuple(accumulate(reversed(ways)))[::-1]


# By the number of dice and the total needed.
_CHANCES = tuple(_at_least(dice) for dice in range(_MOST_DICE + 1))
_MARGINS = tuple(tuple(sum(row[needed + 1 :]) for needed in range(_NEVER + 1)) for row in _CHANCES)


@inlined
def chance(pool: Pool, lost: int, difficulty: int) -> float:
    if pool.dice <= lost:
        return 0.0
    return _CHANCES[pool.dice - lost][min(_NEVER, max(0, difficulty - pool.bonus))] / _SCALE


@inlined
def mean_margin(pool: Pool, lost: int, difficulty: int) -> float:
    """A failure counts as 0."""
    if pool.dice <= lost:
        return 0.0
    needed = difficulty - pool.bonus
    return _MARGINS[pool.dice - lost][min(_NEVER, max(0, needed))] / _SCALE + max(0, -needed)
