"""The race of `master`, on contenders whose worth is known, and its plans."""

from collections import defaultdict

import numpy as np
import pytest

from rixe.agents.search.plans import toggle
from rixe.agents.search.race import ALONE, DEFAULT, MAX_CONTENDERS, Race, enter, report, start_race, winner
from rixe.sim.core import records
from rixe.sim.core.state import MAX_DIRECTIVES, Plan

DEFAULT_CHOICE = 1000


def new_race():
    race = records.new(Race)
    race.bias, race.surprise, race.caution, race.default_choice = 0.05, 0.11, 0.15, DEFAULT_CHOICE
    return race


def raced(contenders, rollouts, seed=1, noise=0.3, expected=0.0):
    """Each contender is its gain by the early evaluation, and its true one. Return the winner and the rollouts used."""
    race, rng = new_race(), np.random.default_rng(seed)
    for choice in range(len(contenders)):
        enter(race, choice, 0.0, rng.random(), expected)
    start_race(race, rollouts, len(contenders))
    while not race.over:
        seen, true = (0, 0) if race.cursor == DEFAULT else contenders[race.contenders[race.cursor].choice]
        report(race, seen + rng.normal(0, noise / 4), true - seen + rng.normal(0, noise), True, 1.0)
    return (None if winner(race) == DEFAULT else race.contenders[winner(race)].choice), race.rollouts


def test_it_finds_the_one_good_contender_among_many_within_its_budget():
    results = [raced([(-0.05, -0.05)] * 11 + [(0.08, 0.08)], 600, seed) for seed in range(20)]
    assert sum(choice == 11 for choice, _ in results) >= 18
    assert max(used for _, used in results) <= 600


def test_full_rollouts_overrule_an_evaluation_that_is_wrong():
    choices = [raced([(0.03, -0.2), (0.0, 0.15)], 1500, seed)[0] for seed in range(20)]
    assert choices.count(1) >= 16
    assert 0 not in choices


def test_what_is_expected_decides_a_short_race_and_not_a_long_one():
    def wins(gain, rollouts, expected):
        return [raced([(gain, gain)], rollouts, seed, expected=expected)[0] for seed in range(20)].count(0)

    assert wins(0.0, 8, 0.04) >= wins(0.0, 8, -0.04) + 10
    assert wins(-0.04, 2000, 0.04) <= 2
    assert wins(0.04, 2000, -0.04) >= 16


def test_with_nothing_at_stake_the_default_stands_and_little_is_spent():
    choice, used = raced([(0, 0)] * 3, 10_000, noise=0)
    assert choice is None
    assert used < 50


def turns_raced(gains, rollouts, seed):
    """`gains` is by choice and follow-up. A follow-up has the same luck whatever the choice before it."""
    race, rng = new_race(), np.random.default_rng(seed)
    for choice, follow_up in gains:
        enter(race, choice, 0.0, rng.random(), rng.normal(0, 0.01), follow_up)
    start_race(race, rollouts, len(gains))
    luck = defaultdict(lambda: rng.normal(0, 0.2))
    while not race.over:
        one = race.contenders[max(0, race.cursor)]
        gain = gains[one.choice, one.follow_up] + luck[race.samples, one.follow_up]
        report(race, 0.0 if race.cursor == DEFAULT else gain, 0.0, True, 1.0)
    return DEFAULT_CHOICE if winner(race) == DEFAULT else race.contenders[winner(race)].choice, race.rollouts


@pytest.mark.parametrize("cost", [0.0, 0.001])
def test_an_idle_choice_takes_no_credit_for_a_follow_up_that_the_default_has_too(cost):
    gains = {(choice, later): 0.1 * (later == 3) - cost for choice in range(4) for later in range(6)}
    gains |= {(DEFAULT_CHOICE, later): 0.1 * (later == 3) for later in range(6)}
    choices = [turns_raced(gains, 400, seed)[0] for seed in range(20)]
    assert choices.count(DEFAULT_CHOICE) >= (10 if cost else 20)


def test_a_race_ends_once_the_choice_is_clear_though_its_follow_up_is_not():
    choice, used = turns_raced({(1, ALONE): -0.2, (2, ALONE): -0.1, (1, 5): 0.3, (1, 6): 0.3}, 10_000, seed=1)
    assert choice == 1
    assert used < 500


def test_a_full_race_keeps_the_highest_lots_whatever_the_order_of_entry():
    race, lots = new_race(), np.random.default_rng(1).permutation(MAX_CONTENDERS + 50)
    for lot in lots.tolist():
        enter(race, lot, 0.0, lot)
    assert {one.choice for one in race.contenders} == set(range(50, len(lots)))


@pytest.mark.parametrize(
    ("toggled", "kept"),
    [([5, 7, 9, 7], [5, 9]), ([5, 5], []), (range(MAX_DIRECTIVES + 2), list(range(2, MAX_DIRECTIVES + 2)))],
)
def test_a_directive_goes_on_top_or_leaves_and_the_oldest_makes_room(toggled, kept):
    plan = records.new(Plan)
    for directive in toggled:
        toggle(plan, directive)
    assert list(plan.directives)[: plan.count] == kept
