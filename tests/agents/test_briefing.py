"""The inputs of an advised network: each value stands under its own name, and none tells a secret."""

import numpy as np
import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.agents.runtime.spaces import Layout
from rixe.agents.search.rollouts import determinize
from rixe.sim.envs.vector import BriefedVectorEnv, CombatVectorEnv
from support.modes import every_system, played_by, scenarios_of
from support.table import two_sides


def first_question(distance):
    """The slow one declares first."""
    slow = {
        "name": "Slow",
        "stats": {"HAB": 2},
        "speed": 4,
        "weapons": ["sword"],
        "max_hp": 20,
        "hp": 5,
    }
    fast = {"name": "Fast", "stats": {"HAB": 18}, "speed": 8, "weapons": ["sword"]}
    envs = BriefedVectorEnv(1, two_sides("rpg2", slow, fast, distance=distance), "a", teacher="veteran")
    (seen, info), layout = envs.reset(seed=1), envs.layout
    rows = [dict(zip(layout.fighter_fields, row, strict=True)) for row in seen["fighters"][0, :2]]
    advice = layout.action_names[info["teacher_action"][0]]
    return dict(zip(layout.fight_fields, seen["fight"][0], strict=True)), *rows, advice


@pytest.mark.xdist_group("rpg2")
@pytest.mark.parametrize(("distance", "reaches", "is_reached"), [(6, True, True), (7, False, True), (11, False, False)])
def test_it_is_told_who_can_reach_whom_in_one_move(distance, reaches, is_reached):
    _, own, foe, _ = first_question(distance)
    assert (own["briefing: reaches_rival"] > 0) == (foe["briefing: reached_by_rival"] > 0) == reaches
    assert (own["briefing: reached_by_rival"] > 0) == (foe["briefing: reaches_rival"] > 0) == is_reached


@pytest.mark.xdist_group("rpg2")
def test_it_is_told_the_conditions_the_odds_and_the_advice():
    fight, own, _, advice = first_question(6)
    assert own["briefing: health"] == 0.25
    assert fight["condition: hp"] == pytest.approx(5 / (5 + 6))
    assert fight["briefing: odds"] < -0.5
    assert [name for name, value in fight.items() if value and name.startswith("advice")] == [f"advice: {advice}"]


@every_system
def test_its_inputs_start_with_the_observation_and_stay_in_range(system):
    for scenario in scenarios_of(system, "skirmish"):
        plain, briefed = (kind(4, scenario, teacher="veteran") for kind in (CombatVectorEnv, BriefedVectorEnv))
        (expected, info), (seen, _) = plain.reset(seed=1), briefed.reset(seed=1)
        for _ in range(60):
            cut = briefed.layout.converted(seen, plain.layout)
            assert all(np.array_equal(cut[name], expected[name]) for name in expected)
            assert max(np.abs(seen["fight"]).max(), np.abs(seen["fighters"]).max()) <= 1
            actions = info["teacher_action"]
            (expected, *_, info), (seen, *_) = plain.step(actions), briefed.step(actions)


@every_system
def test_other_secrets_give_it_the_same_inputs(system):
    scenario = played_by(scenarios_of(system, "skirmish")[0], "learned")
    simulator, layout = Simulator(scenario, [0, 1], advised=True), Layout(scenario.mode, 0, briefed=True)
    fight, count = simulator.fight, len(layout.fight_fields) + len(scenario.fighters) * len(layout.fighter_fields)

    def inputs():
        simulator.play_on()
        return list(simulator.controllers.workspace.inputs[:count])

    for number in range(6):
        simulator.begin(1, number)
        for step in range(40):
            if simulator.over:
                break
            state, keys, real = simulator.state().tobytes(), [one.key for one in fight.fighters], inputs()
            determinize(fight, step, fight.fighters[fight.decider].team)
            for fighter, key in zip(fight.fighters, keys, strict=True):
                fighter.key = key  # ties go by lots that are drawn from it
            assert inputs() == real
            simulator.restore(state)
            simulator.answer(simulator.legal_answers()[step % fight.choices])
