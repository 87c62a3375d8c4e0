"""Train sb3-contrib's MaskablePPO from nothing against `veteran`, and print its learning curve as CSV.

With `--out duel.zip`, the model can play in any command. Save this as mine.py, and add `--agent SIDE=mine:duellist`:

    from rixe.sim.envs.sb3 import policy_of
    from sb3_contrib import MaskablePPO

    duellist = policy_of(MaskablePPO.load("duel.zip"))
"""

import argparse
import time

import torch
from sb3_contrib import MaskablePPO

from rixe.experiments import simulate
from rixe.scenarios import load
from rixe.sim.envs.sb3 import CombatVecEnv, policy_of

DUEL = load("duel-at-dawn")
LEARNER = DUEL.sides[DUEL.players].name


def win_rate(agent: object, fights: int) -> float:
    """On dice that training never uses."""
    agents = {side.name: "veteran" for side in DUEL.sides} | {LEARNER: agent}
    return simulate(DUEL, fights, seed=1_000_000, agents=agents, rows=False).summary.sides[LEARNER].win.mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--points", type=int, default=10, help="on the curve")
    parser.add_argument("--fights", type=int, default=2000, help="for each point")
    parser.add_argument("--out", help="where to save the model")
    given = parser.parse_args()

    torch.set_num_threads(1)
    envs = CombatVecEnv(32, DUEL, opponent="veteran", max_fighters=2, shaping=0.5)
    settings = {"n_steps": 64, "batch_size": 512, "n_epochs": 4, "learning_rate": 1e-3, "ent_coef": 0.01}
    model = MaskablePPO("MultiInputPolicy", envs, gamma=1.0, gae_lambda=0.9, seed=1, **settings)

    print("steps,cpu_seconds,win,veteran_win")
    veteran, started = win_rate("veteran", given.fights), time.process_time()
    for point in range(given.points + 1):
        if point:
            model.learn(given.steps // given.points, reset_num_timesteps=False)
        wins = win_rate(policy_of(model), given.fights)
        print(f"{model.num_timesteps},{time.process_time() - started:.0f},{wins:.3f},{veteran:.3f}", flush=True)
    if given.out:
        model.save(given.out)


if __name__ == "__main__":
    main()
