"""The d10 (3.1 to 3.3), against the book's examples and exact distributions."""

import itertools
from collections import Counter
from fractions import Fraction
from types import SimpleNamespace

import icepool
import pytest

from rixe.sim.fluid.rules import d10
from rixe.sim.fluid.rules.d10 import Rank, rank_of, roll_d10
from support.fluid import table

DEPTH = 3  # rerolls followed exactly


def rolled(dice, *faces, **rules):
    made = table(rules=rules)
    log = made.fight.log
    log.scripted, log.faces_given = True, len(faces)
    log.faces[: len(faces)] = faces
    total = roll_d10(made.fight, made["A"], 2, dice, made.fight.rules)
    assert log.faces_used == len(faces)
    return total


@pytest.mark.parametrize(
    ("stat", "dice", "faces", "score", "rank"),
    [
        (4, 0, (2,), 6, Rank.FAILURE),
        (4, 0, (10, 2), 16, Rank.MAJOR_SUCCESS),
        (6, 0, (1, 7), -2, Rank.CRITICAL_FAILURE),
        (6, 2, (3, 10, 10, 8), 24, Rank.CRITICAL_SUCCESS),
        (3, 3, (2, 8, 5, 1), 11, Rank.MARGINAL_SUCCESS),
        (0, -2, (7, 2, 9), 2, Rank.MAJOR_FAILURE),
        (4, -2, (6, 1, 1, 2), 1, Rank.MAJOR_FAILURE),
    ],
    ids=["ditch", "lock", "roof", "bullseye", "athlete", "lowest-kept", "drunken-dart"],
)
def test_the_books_examples_of_rolls(stat, dice, faces, score, rank):
    assert stat + rolled(dice, *faces) == score
    assert rank_of(score) == rank


def test_the_eight_ranks():
    assert [rank_of(score) for score in range(-1, 23)] == [0] * 2 + [1] * 5 + [2] * 4 + [3, 4] + [5] * 4 + [6] * 5 + [
        7
    ] * 2


def test_the_base_die_is_read_first():
    assert rolled(2, 1, 10, 10, 4) == -5
    assert rolled(-2, 10, 1, 1, 4) == 14


def test_a_chain_goes_on_with_the_same_face_only():
    assert rolled(0, 10, 10, 10, 1) == 31
    assert rolled(0, 1, 1, 1, 10) == -13


def test_a_chain_is_bounded():
    assert rolled(0, *[10] * (d10.LONGEST_CHAIN + 1)) == 10 * (d10.LONGEST_CHAIN + 1)


def exact(dice, base_explodes, doubles_explode):
    """From icepool's pools and exploding dice."""
    up = 10 + icepool.d10.explode([10], depth=DEPTH - 1)
    down = -1 - icepool.d10.explode([1], depth=DEPTH - 1)

    def outcome(base, others):
        faces = (base, *others)
        if base_explodes and base in (1, 10):
            return up if base == 10 else down
        if doubles_explode and dice and faces.count(10 if dice > 0 else 1) > 1:
            return up if dice > 0 else down
        return max(faces) if dice > 0 else min(faces)

    others = icepool.d10.pool(abs(dice)).expand() if dice else icepool.Die([()])
    die = icepool.map(outcome, icepool.d10, others, star=False)
    return {total: die.probability(total) for total in die.outcomes()}


def enumerated(monkeypatch, dice, base_explodes, doubles_explode):
    """Run the rule on every base die, every set of other dice, and every chain that it asks for."""
    monkeypatch.setattr(d10, "LONGEST_CHAIN", DEPTH)
    rules = SimpleNamespace(base_die_explodes=base_explodes, doubles_explode=doubles_explode)
    sets = Counter(map(tuple, map(sorted, itertools.product(range(1, 11), repeat=abs(dice)))))
    todo = [((base, *others), ways) for base in range(1, 11) for others, ways in sets.items()]
    script, longest, weights = [], abs(dice) + 1 + DEPTH, Counter()
    monkeypatch.setattr(d10, "roll", lambda *_: script.pop())
    while todo:
        faces, ways = todo.pop()
        script[:] = reversed(faces)
        try:
            weights[roll_d10(None, None, 0, dice, rules)] += ways * 10 ** (longest - len(faces))
        except IndexError:
            todo += [((*faces, face), ways) for face in range(1, 11)]
    return {total: Fraction(weight, 10**longest) for total, weight in weights.items()}


@pytest.mark.parametrize("dice", range(-5, 6))
def test_the_dice_match_an_exact_calculation(monkeypatch, dice):
    assert enumerated(monkeypatch, dice, True, True) == exact(dice, True, True)


@pytest.mark.parametrize("dice", [-3, -1, 0, 1, 3])
@pytest.mark.parametrize("options", [(False, True), (True, False)])
def test_both_options_match_an_exact_calculation(monkeypatch, dice, options):
    assert enumerated(monkeypatch, dice, *options) == exact(dice, *options)


@pytest.mark.parametrize(("dice", "mean"), list(enumerate([5.5, 7.1, 8, 8.5, 8.8, 9])))
def test_plain_dice_have_the_books_means(monkeypatch, dice, mean):
    chances = enumerated(monkeypatch, dice, False, False)
    assert float(sum(total * chance for total, chance in chances.items())) == pytest.approx(mean, abs=0.051)
