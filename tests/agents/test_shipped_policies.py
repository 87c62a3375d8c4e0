"""The `learned` policies that come with rixe."""

import pytest

from rixe.agents.learned.policies import shipped_policy
from rixe.experiments import simulate
from rixe.experiments.analyses.evaluation import Evaluation
from rixe.scenarios import InputError
from rixe.sim.envs.sampler import FairScenarios
from rixe.sim.interface import catalogue
from support.modes import every_mode, every_system, played_by, scenarios_of


@every_system
def test_it_beats_basic_on_scenarios_kept_out_of_training(system):
    evaluation = Evaluation(FairScenarios(system, 60, seed=3, held_out=True), [0, 1], seed=3, fights=1200)
    assert evaluation.marks("learned", "basic").win.low > 0.5


@every_mode
def test_it_plays_every_skirmish_and_says_where_it_cannot(system, mode):
    rules = catalogue.system(system).modes[mode]
    for scenario in scenarios_of(system, mode):
        if mode == "skirmish" or (rules.army and not rules.whole_armies):
            assert len(shipped_policy(scenario).content) < 1_000_000
            assert simulate(played_by(scenario, "learned", "basic"), 4, seed=1).summary.fights == 4
        else:
            with pytest.raises(InputError, match=f"no learned policy is shipped for {system} in mode {mode}"):
                shipped_policy(scenario)
