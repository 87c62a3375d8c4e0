"""The fit of a policy's win chance to its own fights."""

import numpy as np
import pytest

from rixe.agents.learned.policies import shipped_policy
from rixe.experiments.curriculum.calibration import forecasts, platt_scaling
from support.table import two_sides


def test_platt_scaling_finds_the_factor_and_the_offset_that_made_the_wins():
    rng = np.random.default_rng(1)
    logits = rng.normal(0, 1.5, 100_000)
    wins = rng.random(len(logits)) < 1 / (1 + np.exp(0.2 - 0.6 * logits))
    assert platt_scaling(1 / (1 + np.exp(-logits)), wins) == pytest.approx((0.6, -0.2), abs=0.02)


@pytest.mark.xdist_group("rpg2")
def test_each_side_gives_one_forecast_a_round_and_a_draw_is_no_win():
    tireless = {"max_hp": 5000, "weapons": ["dagger"], "forbid": ["knock_out", "flee", "aim"]}
    scenario = two_sides("rpg2", tireless | {"name": "A"}, tireless | {"name": "B"}, max_rounds=4)
    chances, wins = forecasts([scenario], shipped_policy(scenario), seed=1)
    assert len(chances) == 3 * 4 * 2  # fights, rounds and sides
    assert not wins.any()
