"""Many fights in one compiled call, opponents included, as a Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ...agents.runtime.simulator import whole_argument
from ...agents.runtime.spaces import Observations
from ..core.state import NOBODY
from .episodes import Episodes, first_seed, illegal, observation_space, shaping_weight


class CombatVectorEnv(VectorEnv):
    """It plays the episodes that as many `CombatEnv`s would, given the seeds s, s + 1, and so on."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        scenario: Any = None,
        side: str | Sequence[str] | None = None,
        opponent: Any = None,
        max_fighters: int | None = None,
        strict: bool = False,
        shaping: float = 0.0,
        teacher: Any = None,
        render_mode: None = None,
        system: str | None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError("a vector environment does not render. Use gymnasium.make for that.")
        self.num_envs = num_envs = whole_argument("num_envs", num_envs, 1, 10**6)
        self._strict, self._shaping, self._taught = strict, shaping_weight(shaping), teacher is not None
        self._episodes = Episodes(scenario, side, opponent, max_fighters, system, teacher=teacher)
        self._pool = self._episodes.pool(num_envs)
        self._rewards = np.tile(self._episodes.settings[0].rewards, (num_envs, 1))
        self._ended = np.zeros(num_envs, bool)
        self._masks: np.ndarray | None = None
        self.layout = self._pool.layout
        self.single_observation_space = observation_space(self.layout)
        self.single_action_space = gymnasium.spaces.Discrete(len(self.layout.action_names))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        envs = self._pool.envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else list(seed)
        if len(seeds) != self.num_envs:
            raise ValueError(f"give one seed, or {self.num_envs}, not {len(seeds)}")
        chosen = np.ones(self.num_envs, bool) if self._masks is None else (options or {}).get("reset_mask", True)
        chosen = np.broadcast_to(chosen, self.num_envs)
        envs["number"] += chosen
        for index in np.flatnonzero(chosen):
            if seeds[index] is not None or self._masks is None:
                envs["seed"][index], envs["number"][index] = first_seed(seeds[index], self.np_random), 0
        self._ended &= ~chosen
        return self._play(chosen, chosen)

    def step(self, actions: Any) -> tuple[Observations, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        envs, restarting, actions = self._pool.envs, self._ended, np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(f"give {self.num_envs} whole numbers, not {actions.shape} of {actions.dtype}")
        if self._strict:
            legal = (self._masks.astype(bool) & (np.arange(self._masks.shape[1]) == actions[:, None])).any(axis=1)
            for index in np.flatnonzero(~legal & ~restarting):
                raise illegal(self.layout, actions[index], self._masks[index])
        envs["action"], lead = actions, envs["lead"].astype(np.float64)
        envs["number"] += restarting
        observations, info = self._play(restarting, None)
        self._ended = ended = (envs["decider"] == NOBODY) & ~restarting
        rewards = np.zeros(self.num_envs)
        over = np.flatnonzero(ended)
        rewards[over] = self._rewards[over, envs["winner"][over]]
        info |= {"outcome": rewards.copy(), "_outcome": ended.copy()}
        if self._shaping:
            rewards += self._shaping * np.where(restarting, 0, np.where(ended, 0, envs["lead"]) - lead)
        info |= {"illegal_action": envs["replaced"].copy(), "_illegal_action": ~restarting}
        return observations, rewards, ended.copy(), np.zeros(self.num_envs, bool), info

    def _play(self, fresh: np.ndarray, due: np.ndarray | None) -> tuple[Observations, dict[str, Any]]:
        pool, envs = self._pool, self._pool.envs
        for index in np.flatnonzero(fresh).tolist() if self._episodes.varies else ():
            setting = self._episodes.setting(int(envs["seed"][index]), int(envs["number"][index]))
            pool.assign(index, setting.setup, setting.viewer)
            self._rewards[index] = setting.rewards
        before = pool.observations
        pool.renew()
        if due is not None and not due.all():
            for name, array in pool.observations.items():
                array[:] = before[name]
        envs["fresh"], envs["due"] = fresh, True if due is None else due
        pool.step_past_policies()
        self._masks = pool.observations["action_mask"].copy()
        everywhere = np.ones(self.num_envs, bool)
        info = {"action_mask": self._masks.copy(), "_action_mask": everywhere}
        if self._taught:
            info |= {
                "teacher_action": np.maximum(0, envs["suggested"]).astype(np.int64),
                "_teacher_action": everywhere,
            }
        return dict(pool.observations), info

    def action_masks(self) -> np.ndarray:
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("call reset() before action_masks()")
        return self._masks.astype(bool)
