"""Steps a second of our environments, as multiples of CartPole's in the same run."""

import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

COMBAT = "rixe.sim:rixe/Combat-v0"
LINE = str(Path(__file__).with_name("rpg2-line.toml"))
ENVIRONMENTS = 1024
TURNS = 5  # the three take turns, so that a busy moment slows them alike


def _single(env: gymnasium.Env, steps: int) -> float:
    """Steps a second, resets included. Ours follows `basic`, and CartPole pushes left and right in turn."""
    _, info = env.reset()
    started = time.process_time()
    for step in range(steps):
        _, _, terminated, truncated, info = env.step(info.get("teacher_action", step & 1))
        if terminated or truncated:
            _, info = env.reset()
    return steps / (time.process_time() - started)


def _vector(envs: Any, steps: int) -> float:
    """A step that only starts the next episode is timed, and not counted."""
    _, info = envs.reset()
    started, restarts = time.process_time(), 0
    for _ in range(steps):
        _, _, terminated, _, info = envs.step(info["teacher_action"])
        restarts += np.count_nonzero(terminated)
    return (steps * envs.num_envs - restarts) / (time.process_time() - started)


def measure() -> dict[str, float]:
    cartpole, single = gymnasium.make("CartPole-v1"), gymnasium.make(COMBAT, scenario=LINE, teacher="basic")
    vector = gymnasium.make_vec(COMBAT, num_envs=ENVIRONMENTS, scenario=LINE, teacher="basic")
    for env in (cartpole, single, vector):
        env.reset(seed=1)
    rates = [(_single(cartpole, 15_000), _single(single, 15_000), _vector(vector, 300)) for _ in range(TURNS)]
    theirs, one, many = np.median(rates, axis=0).tolist()
    return {
        "CartPole, steps a second": theirs,
        "one environment, times CartPole": one / theirs,
        "1,024 environments, times CartPole": many / theirs,
    }
