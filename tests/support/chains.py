"""Exact odds of small contests."""

import math
from collections import Counter

import numpy as np


def absorbed(start, step):
    """The chance of reaching "win", and the mean number of steps. `step` yields each next state with its chance."""
    states, moves = [start], []
    for state in states:
        moves.append(list(step(state)))
        states += dict.fromkeys(to for to, _ in moves[-1] if to not in ("win", "lose", *states))
    matrix, wins = np.eye(len(states)), np.zeros(len(states))
    for row, outcomes in enumerate(moves):
        assert math.isclose(sum(chance for _, chance in outcomes), 1, abs_tol=1e-6)
        for to, chance in outcomes:
            if to == "win":
                wins[row] += chance
            elif to != "lose":
                matrix[row, states.index(to)] -= chance
    return np.linalg.solve(matrix, wins)[0], np.linalg.solve(matrix, np.ones(len(states)))[0]


def fluid_margins():
    """The difference between two plain d10s that explode and implode."""
    die = Counter(dict.fromkeys(range(2, 10), 0.1))
    for more in range(8):
        for face in range(1, 11):
            die[10 * (more + 1) + face] += 0.1 ** (more + 2) * (face != 10)
            die[-(more + 1) - face] += 0.1 ** (more + 2) * (face != 1)
    margins = Counter()
    for one, p in die.items():
        for other, q in die.items():
            margins[one - other] += p * q
    return margins


def assert_odds(summary, side, exact):
    win, rounds = exact
    assert abs(summary.sides[side].win.mean - win) <= 4 * math.sqrt(win * (1 - win) / summary.fights)
    assert abs(summary.rounds.mean - rounds) <= 2 * summary.rounds.half_width
