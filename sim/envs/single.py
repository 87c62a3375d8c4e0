"""One fight at a time, as a Gymnasium environment."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import gymnasium
import numpy as np

from ...agents.runtime.consulting import decider_of
from ...agents.runtime.jobs import SubEnv
from ...agents.runtime.spaces import Observations
from ..core import records
from ..core.state import NOBODY
from .episodes import (
    Episodes,
    ending_info,
    first_seed,
    illegal,
    observation_space,
    shaping_weight,
)
from .rendering import AVAILABLE_MODES, FPS, Renderer


class CombatEnv(gymnasium.Env[Observations, Any]):
    """A step is one decision of the learner's side. docs/environments.md describes the arguments."""

    metadata = {"render_modes": list(AVAILABLE_MODES), "render_fps": FPS}

    def __init__(
        self,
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
    ) -> None:
        self.render_mode, self._renderer = render_mode, Renderer(render_mode)
        self._strict, self._shaping, self._taught = strict, shaping_weight(shaping), teacher is not None
        self._episodes = Episodes(
            scenario,
            side,
            opponent,
            max_fighters,
            system,
            teacher=teacher,
            logged=render_mode == "ansi",
            version=version,
        )
        self._pool = self._episodes.pool(1)
        self._setting = self._episodes.settings[0]
        self._started = self._ended = False
        self.layout = self._pool.layout
        self.observation_space = observation_space(self.layout)
        self.action_space = gymnasium.spaces.Discrete(len(self.layout.action_names))

    @cached_property
    def _env(self) -> Any:
        return records.layout(SubEnv).from_buffer(self._pool.envs)

    @cached_property
    def _seen(self) -> Observations:
        return {name: array[0] for name, array in self._pool.observations.items()}

    def __getstate__(self) -> dict[str, Any]:
        """A copy takes its own views of its own pool."""
        return {name: value for name, value in vars(self).items() if name not in ("_env", "_seen")}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        env = self._env
        if seed is None and self._started:
            env.number += 1
        else:
            env.seed, env.number = first_seed(seed, self.np_random), 0
        if self._episodes.varies:
            self._setting = self._episodes.setting(env.seed, env.number)
            self._pool.assign(0, self._setting.setup, self._setting.viewer)
        self._setting.setup.clear_history()
        self._started, self._ended, env.fresh = True, False, True
        observation, info = self._play()
        return observation, info | {"seed": env.seed, "fight": env.number}

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        env, mask = self._env, self._seen["action_mask"]
        if self._strict and not (0 <= action < len(mask) and mask[action]):
            raise illegal(self.layout, action, mask)
        env.action, lead = int(action), env.lead
        observation, info = self._play()
        over = env.decider == NOBODY
        info["illegal_action"] = env.replaced
        reward = self._shaping * ((0.0 if over else env.lead) - lead)
        if over:
            info["outcome"] = float(self._setting.rewards[env.winner])
            reward = 0.0 if self._ended else reward + info["outcome"]
            info |= ending_info(self._setting.setup.scenario, env.winner, env.ending, env.rounds)
        self._ended = over
        return observation, reward, over, False, info

    def _play(self) -> tuple[Observations, dict[str, Any]]:
        self._env.due = True
        self._pool.step_past_policies()
        if self.render_mode == "ansi":
            self._setting.setup.read_log()
        elif self.render_mode == "human":
            self.render()
        info: dict[str, Any] = {"action_mask": self._seen["action_mask"].copy()}
        if self.layout.version:
            env = self._env
            info |= decider_of(self._setting.setup.scenario, self.layout, env.decider, env.question, env.rounds)
        if self._taught:
            info["teacher_action"] = max(0, self._env.suggested)
        return {name: array.copy() for name, array in self._seen.items()}, info

    def action_masks(self) -> np.ndarray:
        return self._seen["action_mask"].astype(bool)

    def render(self) -> Any:
        return self._renderer.render(self._setting.setup) if self._started else None

    def close(self) -> None:
        self._renderer.close()
