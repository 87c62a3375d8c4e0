"""Train sb3-contrib's MaskablePPO from nothing against `veteran`, and print its learning curve as CSV."""

import argparse
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

COMBAT = "rixe.sim:rixe/Combat-v0"
DUEL = {"scenario": "duel-at-dawn", "max_fighters": 2}


def win_rate(model: MaskablePPO | None, fights: int) -> float:
    """Of a model, or else of `veteran`, on seeds that training never uses. Each environment plays one fight."""
    envs = gymnasium.make_vec(COMBAT, num_envs=fights, teacher="veteran", **DUEL)
    (seen, info), outcomes = envs.reset(seed=1_000_000), np.full(fights, np.nan)
    while (playing := np.isnan(outcomes)).any():
        actions = info["teacher_action"]
        if model:
            batch = {name: array[playing] for name, array in seen.items()}
            actions[playing] = model.predict(batch, action_masks=batch["action_mask"] == 1, deterministic=True)[0]
        seen, rewards, terminated, _, info = envs.step(actions)
        outcomes[playing & terminated] = rewards[playing & terminated]
    return float(np.mean(outcomes > 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--points", type=int, default=10, help="on the curve")
    parser.add_argument("--fights", type=int, default=2000, help="for each point")
    given = parser.parse_args()

    torch.set_num_threads(1)
    # Stable-Baselines3 has its own kind of vector environment, which it builds from single ones.
    envs = make_vec_env(lambda: gymnasium.make(COMBAT, shaping=0.5, **DUEL), n_envs=32, seed=1)
    settings = {"n_steps": 64, "batch_size": 512, "n_epochs": 4, "learning_rate": 1e-3, "ent_coef": 0.01}
    model = MaskablePPO("MultiInputPolicy", envs, gamma=1.0, gae_lambda=0.9, seed=1, **settings)

    print("steps,cpu_seconds,win,veteran_win")
    veteran, started = win_rate(None, given.fights), time.process_time()
    for point in range(given.points + 1):
        if point:
            model.learn(given.steps // given.points, reset_num_timesteps=False)
        wins = win_rate(model, given.fights)
        print(f"{model.num_timesteps},{time.process_time() - started:.0f},{wins:.3f},{veteran:.3f}", flush=True)


if __name__ == "__main__":
    main()
