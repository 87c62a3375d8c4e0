"""The arena's 95% intervals hold the truth about 95% of the time, though every match has the same dice."""

from itertools import combinations

import numpy as np
import pytest

from rixe.experiments.analyses.arena import ratings_of, scores_of, table_of
from rixe.experiments.running.trials import trials
from rixe.scenarios import load, shipped
from support.modes import played_by

pytestmark = pytest.mark.xdist_group("rpg2")

AGENTS = ["basic", "veteran", "berserker", "cautious", "skirmisher", "protector", "random"]
REPEATS, FIGHTS = 200, 100


@pytest.fixture(scope="module")
def scores():
    """Of one long arena, which stands for the truth. Its slices are the short arenas."""
    duel = load(next(path for path in shipped.mirrors("rpg2") if path.stem == "duel"))
    matches = ([played_by(duel, *pair), played_by(duel, *pair[::-1])] for pair in combinations(AGENTS, 2))
    return np.array([[scores_of(*trials(match, 1, range(REPEATS * FIGHTS), jobs=1))] for match in matches])


def coverage(estimates, truth):
    return np.mean([estimate.low <= truth.mean <= estimate.high for estimate in estimates])


def test_ratings_of_seven_agents(scores):
    truth = ratings_of(AGENTS, scores, 1)
    found = [ratings_of(AGENTS, part, seed) for seed, part in enumerate(np.split(scores, REPEATS, axis=2))]
    covered = [coverage((ratings[name] for ratings in found), truth[name]) for name in AGENTS[1:]]
    assert min(covered) > 0.9
    assert np.mean(covered) < 0.985


def test_scenarios_that_share_their_dice_are_not_counted_as_more_fights(scores):
    thrice = np.repeat(scores, 3, axis=1)
    found = [table_of(AGENTS, part)["basic"]["berserker"] for part in np.split(thrice, REPEATS, axis=2)]
    assert 0.9 < coverage(found, table_of(AGENTS, thrice)["basic"]["berserker"]) < 0.99


def test_a_clean_sweep_gets_an_interval():
    sweep = np.ones((1, 1, 25))
    score, rating = table_of("ab", sweep)["a"]["b"], ratings_of("ab", sweep, 1)["b"]
    assert 0.85 < score.low < 0.95 < score.mean == score.high == 1
    assert -1000 < rating.low <= rating.mean < rating.high < 0
