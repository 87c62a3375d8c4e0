"""Many fights in one compiled call, opponents included, as a Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ...agents.runtime.simulator import whole_argument
from ...agents.runtime.spaces import Observations
from ...agents.runtime.vector_pool import usable_cores
from ...scenarios import InputError
from ..core.state import NOBODY
from .episodes import Episodes, first_seed, illegal, observation_space, shaping_weight
from .rendering import FPS, Renderer

_LEAST_SHARE = 256  # environments that are worth a thread


class CombatVectorEnv(VectorEnv):
    """It plays the episodes that as many `CombatEnv`s would, given the seeds s, s + 1, and so on."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": FPS, "autoreset_mode": AutoresetMode.NEXT_STEP}
    _briefed = False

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
        render_mode: str | None = None,
        system: str | None = None,
        version: int = 0,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        jobs: int | None = None,
    ) -> None:
        self.render_mode, self._renderer = render_mode, Renderer(render_mode, ("rgb_array",))
        if autoreset_mode not in (*AutoresetMode, *(names := [mode.value for mode in AutoresetMode])):
            raise InputError(f"autoreset_mode is one of {', '.join(names)}, not {autoreset_mode!r}.")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.num_envs = num_envs = whole_argument("num_envs", num_envs, 1, 10**6)
        self._strict, self._shaping, self._taught = strict, shaping_weight(shaping), teacher is not None
        self._episodes = Episodes(scenario, side, opponent, max_fighters, system, teacher=teacher, version=version)
        threads = (
            min(usable_cores(), num_envs // _LEAST_SHARE) if jobs is None else whole_argument("jobs", jobs, 1, 1024)
        )
        self._pool = self._episodes.pool(num_envs, max(1, threads), self._briefed)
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
        if self.autoreset_mode == AutoresetMode.DISABLED and restarting.any():
            raise gymnasium.error.ResetNeeded('reset those that have ended, with options={"reset_mask": ...}')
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
        if self.autoreset_mode == AutoresetMode.SAME_STEP and len(over):
            observations, info = self._restart(observations, info)
        return observations, rewards, ended.copy(), np.zeros(self.num_envs, bool), info

    def _restart(self, last: Observations, info: dict[str, Any]) -> tuple[Observations, dict[str, Any]]:
        """Those that have just ended begin again at once, and what they last gave goes under `final_`."""
        ended, self._ended = self._ended, np.zeros(self.num_envs, bool)
        final = np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            final[index] = {name: array[index].copy() for name, array in last.items()}
        self._pool.envs["number"] += ended
        observations, fresh = self._play(ended, ended, renew=False)
        fresh |= {"illegal_action": info["illegal_action"] & ~ended, "_illegal_action": ~ended}
        final_info = {key: ended.copy() if key[0] == "_" else array for key, array in info.items()}
        return observations, fresh | {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": final_info,
            "_final_info": ended,
        }

    def _play(
        self, fresh: np.ndarray, due: np.ndarray | None, renew: bool = True
    ) -> tuple[Observations, dict[str, Any]]:
        pool, envs = self._pool, self._pool.envs
        for index in np.flatnonzero(fresh).tolist() if self._episodes.varies else ():
            setting = self._episodes.setting(int(envs["seed"][index]), int(envs["number"][index]))
            pool.assign(index, setting.setup, setting.viewer)
            self._rewards[index] = setting.rewards
        before = pool.observations
        if renew:
            pool.renew()
        if renew and due is not None and not due.all():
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
        for key, values in pool.deciders(slice(None)).items() if self.layout.version else ():
            info |= {key: values, f"_{key}": everywhere}
        return dict(pool.observations), info

    def render(self) -> Any:
        """A picture of each fight."""
        if not self.render_mode or self._masks is None:
            return None
        return tuple(self._renderer.render(self._pool.shown(index)) for index in range(self.num_envs))

    def action_masks(self) -> np.ndarray:
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("call reset() before action_masks()")
        return self._masks.astype(bool)


class BriefedVectorEnv(CombatVectorEnv):
    """For `rixe train`: it gives the inputs of an advised network, which a release may add to."""

    _briefed = True
