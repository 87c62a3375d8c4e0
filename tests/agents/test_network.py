"""The compiled network, against PyTorch and in crowds."""

import numpy as np
import pytest

from rixe.agents.learned.policies import policy_bytes, policy_from
from rixe.agents.registry import agents_of
from rixe.agents.runtime.kernel import serve
from rixe.agents.runtime.simulator import Simulator
from rixe.agents.runtime.spaces import Layout
from rixe.experiments import simulate
from rixe.experiments.analyses.replays import replay
from rixe.scenarios import load
from rixe.sim.core import records
from support.modes import every_mode, every_system, played_by, scenarios_of
from support.policies import random_policy


def random_decisions(scenario, agent, count):
    """A simulator at each decision of random play, with the agent's scores in its workspace."""
    simulator, rng = (
        Simulator(played_by(scenario, agent), range(len(scenario.sides)), advised=True),
        np.random.default_rng(1),
    )
    simulator.begin(1, 0)
    for number in range(count):
        if simulator.over:
            simulator.begin(1, number)
        else:
            yield simulator
            simulator.answer(int(rng.choice(simulator.legal_answers())))


@every_system
def test_the_compiled_scores_are_those_of_pytorch(system):
    torch = pytest.importorskip("torch")
    from rixe.agents.training.model import Model

    torch.manual_seed(1)
    torch.set_num_threads(1)  # its threads would only wait for the other tests' cores
    layout = Layout(scenarios_of(system, "skirmish")[0].mode, 40, briefed=True)
    model, targets = Model(layout, embedded=21, hidden=75, advised=True), 0
    with torch.no_grad():
        for tensor in model.state_dict().values():
            tensor.normal_(std=0.3)
        for unused in (index for index, name in enumerate(layout.action_names) if name.endswith(": unused")):
            model.heads.weight[unused] = model.heads.bias[unused] = 0
    model.trust[layout.first_target :], model.caution[:] = 0.7, 0
    agent = policy_from(policy_bytes(system, "skirmish", model.arrays(), {}), "test", system, "skirmish")
    for scenario in scenarios_of(system, "skirmish"):
        veterans = agents_of(played_by(scenario, "veteran"))
        for simulator in random_decisions(scenario, agent, 150):
            fight, count, answers = simulator.fight, len(scenario.fighters), simulator.legal_answers()
            if scenario.fighters[fight.decider].spec.mind == "mindless" or scenario.has_errands:
                continue
            seen = {name: np.zeros_like(array) for name, array in layout.empty(1).items()}
            inputs = records.raw(simulator.controllers.workspace.inputs).view(np.float32)
            seen["fight"][0], rest = np.split(inputs, [len(layout.fight_fields)])
            seen["fighters"][0, :count] = rest[: count * len(layout.fighter_fields)].reshape(count, -1)
            rows = [list(fight.row_fighters).index(a) for a in answers] if fight.asks_target else answers
            actions = [layout.offsets[fight.question] + row for row in rows]
            seen["action_mask"][0, actions] = 1
            workspace, advice = simulator.controllers.workspace, simulator.suggestion(veterans)
            outputs = model(model.batch_of(seen, np.array([actions[answers.index(advice)]])))
            scores = list(workspace.scores)[: len(answers)]
            assert scores == pytest.approx(outputs.scores[0, actions].tolist(), rel=1e-3, abs=1e-3)
            assert workspace.win_chance == pytest.approx(outputs.win.sigmoid().item(), abs=1e-3)
            assert scores[answers.index(simulator.controllers.suggested)] == max(scores)
            targets += fight.asks_target
    assert targets


@every_mode
def test_a_policy_plays_the_same_in_a_batch_and_in_a_replay(system, mode):
    agent = policy_from(random_policy(system, mode), "test", system, mode)
    scenario = played_by(scenarios_of(system, mode)[0].changed({"max_rounds": 8}), agent, "basic")
    rows = simulate(scenario, 6, seed=2).fighters.filter(fight=4).select("status", "dying", "hp")
    assert list(replay(scenario, 2, 4).as_dict()["fighters"].values()) == rows.to_dicts()


@every_system
def test_plain_python_gives_the_very_same_scores(system):
    scenario = played_by(scenarios_of(system, "skirmish")[0], "learned")
    compiled, plain = (Simulator(scenario, [0, 1], advised=True) for _ in range(2))
    plain.kernel = serve
    for simulator in (compiled, plain):
        simulator.begin(1, 0)
        for _ in range(3):
            simulator.answer(simulator.controllers.suggested)
    ours, theirs = (list(simulator.controllers.workspace.scores) for simulator in (compiled, plain))
    assert any(ours) and ours == theirs


@pytest.mark.xdist_group("rpg2")
def test_a_policy_plays_the_largest_fight_legally():
    sides = [{"name": name, "fighter": [{"like": "bandit", "count": 64}]} for name in "ab"]
    agent = policy_from(random_policy("rpg2", embedded=256, hidden=256), "test", "rpg2", "skirmish")
    for simulator in random_decisions(load({"system": "rpg2", "distance": 0, "side": sides}), agent, 400):
        assert simulator.controllers.suggested in simulator.legal_answers()
