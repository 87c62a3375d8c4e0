"""Stable-Baselines3 on the native vector environment, and its models as agents. It needs the extra `train`."""

import inspect
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode

from ...agents.outside import PythonPolicy, as_policy
from ...agents.runtime.spaces import VERSIONS, Layout, Observations
from ...scenarios import InputError
from ..interface import catalogue
from .vector import CombatVectorEnv

try:
    from stable_baselines3.common.vec_env import VecEnv
except ImportError:
    raise ImportError('this needs Stable-Baselines3. In the folder of rixe, run: pip install ".[train]"') from None


class CombatVecEnv(VecEnv):
    """It takes the arguments of `CombatVectorEnv`. Its infos are those of a fight's end, and a teacher's actions."""

    def __init__(self, num_envs: int = 1, scenario: Any = None, *, version: int = VERSIONS[-1], **options: Any) -> None:
        self.envs = envs = CombatVectorEnv(
            num_envs, scenario, version=version, autoreset_mode=AutoresetMode.SAME_STEP, **options
        )
        super().__init__(num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Any:
        observations, info = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        self.reset_infos = self._infos(info)
        return observations

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> Any:
        observations, rewards, ended, _, info = self.envs.step(self._actions)
        infos = self._infos(info)
        for index in np.flatnonzero(ended).tolist():
            outcome = float(info["final_info"]["outcome"][index])
            infos[index] |= {"outcome": outcome, "is_success": outcome > 0, "TimeLimit.truncated": False}
            infos[index]["terminal_observation"] = info["final_obs"][index]
        return observations, rewards.astype(np.float32), ended, infos

    def _infos(self, info: dict[str, Any]) -> list[dict[str, Any]]:
        if "teacher_action" in info:
            return [{"teacher_action": action} for action in info["teacher_action"].tolist()]
        return [{} for _ in range(self.num_envs)]

    def env_method(self, method_name: str, *method_args: Any, indices: Any = None, **method_kwargs: Any) -> list[Any]:
        """Only for a method that gives an item for each environment, as `action_masks` does."""
        items = getattr(self.envs, method_name)(*method_args, **method_kwargs)
        return [items[index] for index in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        if indices is not None:
            raise ValueError("these environments share their attributes. Give no indices.")
        setattr(self.envs, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> Any:
        return self.envs.render() or [None] * self.num_envs

    def close(self) -> None:
        self.envs.close()


def policy_of(model: Any, name: str | None = None, deterministic: bool = True) -> PythonPolicy:
    """A model that takes action masks, such as MaskablePPO, as an agent that sees what it was trained on."""
    if "action_masks" not in inspect.signature(model.predict).parameters:
        raise InputError(
            f"{type(model).__name__} takes no action masks, and would play illegal actions. Use MaskablePPO."
        )
    shapes = {key: space.shape for key, space in getattr(model.observation_space, "spaces", {}).items()}
    rows = shapes.get("present", (0,))[0]
    modes = [mode for system in catalogue.SYSTEMS for mode in catalogue.system(system).modes.values()]
    for mode, version in ((mode, version) for mode in modes for version in VERSIONS):
        if shapes == {key: array.shape[1:] for key, array in Layout(mode, rows, version).empty(0).items()}:
            break
    else:
        raise InputError("this model was not trained on rixe's observations as they come. Wrap it with as_policy.")

    def act(observations: Observations) -> np.ndarray:
        if any(array.shape[1:] != shapes[key] for key, array in observations.items()):
            raise InputError("this model was trained on another system or mode. Give it a fight of that one.")
        masks = observations["action_mask"] == 1
        return model.predict(observations, action_masks=masks, deterministic=deterministic)[0]

    return as_policy(act, name=name or f"python:{type(model).__name__}", max_fighters=rows, version=version)
