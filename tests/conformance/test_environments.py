"""What Gymnasium and its users count on, in every mode."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rixe.experiments import simulate
from rixe.sim.interface import catalogue
from support.modes import every_mode, every_system, scenarios_of

COMBAT = "rixe.sim:rixe/Combat-v0"


def any_legal(rng, masks):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


@every_system
def test_each_system_has_an_environment_that_passes_check_env(system):
    env = gymnasium.make(f"rixe.sim:rixe/{catalogue.SYSTEMS[system]}-v0", render_mode="ansi")
    check_env(env.unwrapped)
    env.reset(seed=1)
    assert "Round 1" in env.render()


@every_mode
def test_every_observation_of_random_play_is_in_its_space(system, mode):
    envs = gymnasium.make_vec(COMBAT, num_envs=16, scenario=scenarios_of(system, mode), opponent="random")
    check_env(gymnasium.make(COMBAT, scenario=scenarios_of(system, mode)).unwrapped)
    rng, (observations, info), ended = np.random.default_rng(1), envs.reset(seed=1), 0
    for _ in range(1000):
        assert envs.observation_space.contains(observations)
        assert info["action_mask"].any(axis=1).all()
        observations, rewards, terminated, truncated, info = envs.step(any_legal(rng, info["action_mask"]))
        assert not (info["illegal_action"].any() or truncated.any() or rewards[~terminated].any())
        ended += terminated.sum()
    assert ended


@every_mode
def test_the_vector_environment_plays_the_episodes_of_single_ones(system, mode):
    arguments = {"num_envs": 3, "scenario": scenarios_of(system, mode), "shaping": 0.5}
    native, singles = (
        gymnasium.make_vec(COMBAT, vectorization_mode=way, **arguments) for way in ("vector_entry_point", "sync")
    )
    rng, ours, theirs = np.random.default_rng(1), native.reset(seed=3), singles.reset(seed=3)
    for _ in range(600):
        assert all(np.array_equal(ours[0][name], theirs[0][name]) for name in ours[0])
        actions = any_legal(rng, ours[-1]["action_mask"])
        ours, theirs = native.step(actions), singles.step(actions)
        assert ours[1] == pytest.approx(theirs[1])
        assert np.array_equal(ours[2], theirs[2])


@every_mode
def test_following_an_agent_in_the_environment_gives_that_agents_fights(system, mode):
    scenario = scenarios_of(system, mode)[0]
    env, rows = gymnasium.make(COMBAT, scenario=scenario, teacher="veteran", strict=True), []
    for number in range(8):
        (_, info), over = env.reset(seed=None if number else 11), False
        while not over:
            _, reward, over, _, info = env.step(info["teacher_action"])
        rows.append((info["winner"], info["ending"], info["rounds"]))
        ours = (
            info["winner"] and scenario.teams[scenario.side_index(info["winner"])] == scenario.teams[scenario.players]
        )
        assert reward == (0 if info["winner"] is None else 1 if ours else -1)
    played = simulate(scenario, 8, seed=11, agents={scenario.sides[scenario.players].name: "veteran"})
    assert rows == played.fights.select("winner", "ending", "rounds").rows()
