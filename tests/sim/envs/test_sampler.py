"""Random fair scenarios."""

import numpy as np
import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError
from rixe.sim.envs.sampler import FairScenarios
from rixe.sim.envs.vector import CombatVectorEnv
from support.modes import every_system

rpg2 = pytest.mark.xdist_group("rpg2")


def match(scenario):
    """The kinds of fighter on each side."""
    kinds = [(fighter.side, fighter.spec.description) for fighter in scenario.fighters]
    return frozenset(frozenset(kind for own, kind in kinds if own == side) for side in (0, 1))


@every_system
def test_they_are_fair_on_other_dice_and_varied(system):
    scenarios = FairScenarios(system, 16)
    wins = [simulate(scenario, 200, seed=99, rows=False).summary.sides["a"].win.mean for scenario in scenarios]
    assert min(wins) > 0.1
    assert max(wins) < 0.9
    assert len({len(scenario.fighters) for scenario in scenarios}) > 3
    assert len({scenario.spec.distance for scenario in scenarios}) > 3
    assert max(len(scenario.fighters) for scenario in scenarios) <= scenarios.max_fighters


@rpg2
def test_a_scenario_depends_only_on_the_seed_and_its_position():
    one, other = FairScenarios("rpg2", 3, seed=4), FairScenarios("RPG 2.0", 50, seed=4)
    assert one[-1].document() == other[2].document() != FairScenarios("rpg2", 3, seed=5)[2].document()
    assert one[2] is one[2]


@rpg2
def test_held_out_matches_are_never_trained_on():
    """Duels are few, so that lists which were merely drawn apart would share some."""
    seen, other_seed, unseen = (
        set(map(match, FairScenarios("rpg2", 40, seed, held_out=held_out, max_fighters=2)))
        for seed, held_out in ((1, False), (2, False), (3, True))
    )
    assert seen & other_seed
    assert not (seen | other_seed) & unseen


@rpg2
def test_an_environment_draws_from_it():
    envs = CombatVectorEnv(32, FairScenarios("rpg2", 6))
    sizes = envs.reset(seed=1)[0]["present"].sum(axis=1)
    assert len(set(sizes)) > 1
    assert np.array_equal(sizes, envs.reset(seed=1)[0]["present"].sum(axis=1))
    assert CombatVectorEnv(1, FairScenarios("rpg2", 1, max_fighters=24)).layout.max_fighters == 24


@pytest.mark.parametrize("arguments", [{"system": "chess"}, {"size": 0}, {"seed": -1}, {"max_fighters": 1}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError, match=next(iter(arguments))):
        FairScenarios(**{"system": "rpg2"} | arguments)
