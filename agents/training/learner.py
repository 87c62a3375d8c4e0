"""Imitation, then masked PPO (arXiv 1707.06347), over one of our vector environments."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..runtime.spaces import Layout
from .model import Model, ObservationBatch
from .recipe import Recipe


class _Step(NamedTuple):
    batch: ObservationBatch
    action: Tensor
    taught: Tensor | None
    log_prob: Tensor
    value: np.ndarray
    reward: np.ndarray
    ended: np.ndarray
    real: np.ndarray  # false where the step only starts the next episode


class Learner:
    """A draw counts as a loss, or a policy that is behind would learn to stall."""

    def __init__(self, layout: Layout, recipe: Recipe, seed: int) -> None:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            self.model = Model(layout, recipe.embedded, recipe.hidden)
        self._optimiser = torch.optim.AdamW(
            self.model.parameters(), betas=(0.9, 0.99), eps=1e-6, weight_decay=recipe.decay, fused=True
        )
        self._recipe = recipe
        self._episodes = self._wins = 0

    def enter(self, envs: Any, seed: int) -> None:
        self._envs, self._rng = envs, np.random.default_rng(seed)
        self._observations, self._info = envs.reset(seed=seed)
        self._ended = np.zeros(envs.num_envs, bool)

    def calibrate(self) -> None:
        """Watch the teacher, with a few random actions, to learn the usual range of each field."""
        kept, count = [], self._envs.num_envs
        for step in range(2 * self._recipe.horizon):
            masks = self._info["action_mask"]
            any_legal = (self._rng.random(masks.shape) * masks).argmax(axis=1)
            self._act(np.where(self._rng.random(count) < 0.1, any_legal, self._info["teacher_action"]))
            if step % 5 == 0:
                kept.append(self.model.batch_of(self._observations))
        self.model.calibrate(ObservationBatch(*map(torch.cat, zip(*kept, strict=True))))
        self.recent_wins()

    def recent_wins(self) -> float | None:
        """The share of wins in the episodes that have ended since this was last called."""
        wins, episodes, self._wins, self._episodes = self._wins, self._episodes, 0, 0
        return wins / episodes if episodes else None

    def _act(self, actions: np.ndarray) -> np.ndarray:
        self._observations, rewards, self._ended, _, self._info = self._envs.step(actions)
        outcomes = self._info["outcome"]
        self._episodes += int(self._ended.sum())
        self._wins += int((outcomes > 0).sum())
        return (rewards - (self._ended & (outcomes == 0)) - self._recipe.step_cost).astype(np.float32)

    @torch.no_grad()
    def _play(self, dagger_beta: float | None) -> tuple[list[_Step], np.ndarray]:
        """Return the steps, and the value of where they lead. `dagger_beta` is the teacher's share of actions."""
        steps, count = [], self._envs.num_envs
        for _ in range(self._recipe.horizon):
            batch, real = self.model.batch_of(self._observations), ~self._ended
            scores, value = self.model(batch)
            probs = scores.softmax(1)
            totals = probs.cumsum(1)
            draws = torch.from_numpy(1 - self._rng.random((count, 1), np.float32)) * totals[:, -1:]
            action, taught = torch.searchsorted(totals, draws)[:, 0], None
            if dagger_beta is not None:
                taught = torch.from_numpy(self._info["teacher_action"])
                action = torch.where(torch.from_numpy(self._rng.random(count) < dagger_beta), taught, action)
            log_prob, reward = probs.gather(1, action[:, None])[:, 0].log(), self._act(action.numpy())
            steps.append(_Step(batch, action, taught, log_prob, value.numpy(), reward, self._ended, real))
        return steps, self.model(self.model.batch_of(self._observations))[1].numpy()

    def _advantages(self, steps: list[_Step], value: np.ndarray) -> np.ndarray:
        advantages, running = np.empty((len(steps), len(value)), np.float32), np.zeros_like(value)
        gae_lambda = self._recipe.trace
        for index, step in reversed(list(enumerate(steps))):
            running = step.reward - step.value + ~step.ended * (value + gae_lambda * running)
            advantages[index], value = running, step.value
        return advantages

    def imitate(self, progress: float) -> None:
        """One update. The learner takes over as `progress` goes from 0 to 1, and so is taught to mend its mistakes."""
        self._update(*self._play(1 - progress), self._recipe.imitation_rate * (1 - 0.7 * progress), 0.0)

    def improve(self, progress: float) -> None:
        left = 1 - progress
        self._update(*self._play(None), self._recipe.rate * left, self._recipe.entropy * left)

    def _update(self, steps: list[_Step], last_value: np.ndarray, rate: float, entropy: float) -> None:
        """Each step is used once: new ones cost less than a second pass."""
        recipe, advantages = self._recipe, self._advantages(steps, last_value)
        real = advantages[np.stack([step.real for step in steps])]
        mean, spread = float(real.mean()), float(real.std()) + 1e-3
        self._optimiser.param_groups[0]["lr"] = rate
        for index in self._rng.permutation(len(steps)):
            step, advantage = steps[index], torch.from_numpy(advantages[index])
            scores, value = self.model(step.batch)
            logs = scores.log_softmax(1)
            loss = recipe.value_weight * (value - advantage - torch.from_numpy(step.value)).square()
            if step.taught is not None:
                legal, label_smoothing = ~step.batch.illegal, recipe.doubt
                loss = loss - label_smoothing * (logs * legal).sum(1) / legal.sum(1)
                loss = loss - (1 - label_smoothing) * logs.gather(1, step.taught[:, None])[:, 0]
            else:
                ratio = (logs.gather(1, step.action[:, None])[:, 0] - step.log_prob).exp()
                gain = (advantage - mean) / spread
                loss = loss - torch.minimum(ratio * gain, ratio.clamp(1 - recipe.clip, 1 + recipe.clip) * gain)
                loss = loss + entropy * (scores.softmax(1) * logs).sum(1)
            self._optimiser.zero_grad()
            (loss * torch.from_numpy(step.real)).mean().backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
            self._optimiser.step()

    def state(self) -> dict[str, np.ndarray]:
        """All that a checkpoint needs, once there has been an update."""
        tensors = dict(self.model.state_dict())
        for name, parameter in self.model.named_parameters():
            tensors |= {f"{name}.{key}": moment for key, moment in self._optimiser.state[parameter].items()}
        return {name: tensor.numpy() for name, tensor in tensors.items()}

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        """Raises KeyError or ValueError if the arrays are not those of this network."""

        def like(name: str, model: Tensor) -> Tensor:
            return torch.from_numpy(state[name].reshape(model.shape).copy())

        self.model.load_state_dict({name: like(name, tensor) for name, tensor in self.model.state_dict().items()})
        for name, parameter in self.model.named_parameters():
            shapes = {"step": torch.zeros(()), "exp_avg": parameter, "exp_avg_sq": parameter}
            self._optimiser.state[parameter] = {key: like(f"{name}.{key}", shape) for key, shape in shapes.items()}
