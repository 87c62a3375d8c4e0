"""Steps a second of our environments, as multiples of CartPole's in the same run."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

COMBAT = "rixe.sim:rixe/Combat-v1"
LINE = str(Path(__file__).with_name("rpg2-line.toml"))
ENVIRONMENTS = 1024
TURNS = 5  # they take turns, so that a busy moment slows them alike


def _single(env: gymnasium.Env, steps: int) -> float:
    """Steps a second, resets included. Ours follows `basic`, and CartPole pushes left and right in turn."""
    _, info = env.reset()
    started = time.process_time()
    for step in range(steps):
        _, _, terminated, truncated, info = env.step(info.get("teacher_action", step & 1))
        if terminated or truncated:
            _, info = env.reset()
    return steps / (time.process_time() - started)


def _vector(envs: Any, steps: int, clock: Callable[[], float] = time.process_time) -> float:
    """A step that only starts the next episode is timed, and not counted."""
    _, info = envs.reset()
    started, restarts = clock(), 0
    for _ in range(steps):
        _, _, terminated, _, info = envs.step(info["teacher_action"])
        restarts += np.count_nonzero(terminated)
    return (steps * envs.num_envs - restarts) / (clock() - started)


def measure() -> dict[str, float]:
    cartpole, single = gymnasium.make("CartPole-v1"), gymnasium.make(COMBAT, scenario=LINE, teacher="basic")
    vector, threaded = (
        gymnasium.make_vec(COMBAT, num_envs=ENVIRONMENTS, scenario=LINE, teacher="basic", jobs=jobs) for jobs in (1, 2)
    )
    for env in (cartpole, single, vector, threaded):
        env.reset(seed=1)
    rates = [
        (
            _single(cartpole, 15_000),
            _single(single, 15_000),
            _vector(vector, 300),
            _vector(threaded, 300, time.thread_time),
        )
        for _ in range(TURNS)
    ]
    theirs, one, many, both = np.median(rates, axis=0).tolist()
    return {
        "CartPole, steps a second": theirs,
        "one environment, times CartPole": one / theirs,
        "1,024 environments, times CartPole": many / theirs,
        "the same on two threads, by the time of the caller's": both / theirs,
    }
