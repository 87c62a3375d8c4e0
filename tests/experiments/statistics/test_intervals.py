"""95% intervals hold the exact answer about 95% of the time."""

import numpy as np
import pytest

from rixe.experiments.running.trials import trials
from rixe.experiments.statistics.intervals import Estimate, average, paired, share
from rixe.experiments.statistics.verdict import with_interval
from rixe.scenarios import load
from support.archery import FOE_ATT, HERO_ATT, HERO_HP, match, odds

pytestmark = pytest.mark.xdist_group("systmj")

REPEATS, FIGHTS = 1000, 200  # a coverage of 95% is then measured to within 0.7 points


def repeats(changes):
    (trial,) = trials([load(match(), changes)], 1, range(REPEATS * FIGHTS), jobs=1)
    return trial.win.reshape(REPEATS, FIGHTS), trial.rounds.reshape(REPEATS, FIGHTS)


def assert_covers(estimates, truth):
    assert 0.925 < np.mean([estimate.low <= truth <= estimate.high for estimate in estimates]) < 0.975


@pytest.mark.parametrize("changes", [{}, {HERO_HP: 7}])
def test_shares_and_means(changes):
    (wins, rounds), exact = repeats(changes), odds(changes)
    assert_covers([share(row.sum(), FIGHTS) for row in wins], exact.win)
    assert_covers(map(average, rounds), exact.rounds)


@pytest.mark.parametrize("changes", [{HERO_ATT: 10}, {HERO_ATT: 10, FOE_ATT: 10}])
def test_paired_differences(changes):
    (wins, rounds), (old_wins, old_rounds) = repeats(changes), repeats({})
    differences = list(map(paired, wins, old_wins))
    assert_covers(differences, odds(changes).win - odds().win)
    assert_covers(map(paired, rounds, old_rounds), odds(changes).rounds - odds().rounds)
    apart = np.hypot(share(wins[0].sum(), FIGHTS).half_width, share(old_wins[0].sum(), FIGHTS).half_width)
    assert np.mean([difference.half_width for difference in differences]) < 0.8 * apart


def test_variants_that_never_differed_still_get_an_interval():
    same = paired(np.ones(100, bool), np.ones(100, bool))
    assert same.low < same.mean == 0 < same.high


def test_a_certainty_is_written_without_a_bound():
    assert [with_interval(Estimate(value, value, value)) for value in (0, 1)] == ["0%", "100%"]
