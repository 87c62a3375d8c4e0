"""Imitation, then masked PPO (arXiv 1707.06347), over one of our vector environments."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ..runtime.spaces import Layout
from .classroom import Lessons
from .model import ILLEGAL, Model, ObservationBatch, Outputs
from .recipe import Recipe
from .replay import ReplayBuffer

_WIN_TRACE = 0.95  # the lambda of the win chance's targets
_WARM_UP = 0.02  # the share of PPO over which its rate rises
_GAIN_A_POINT = 0.01  # what lessons teach that a point of score is worth, as a share of a win
_CLOSE, _LEAST_WEIGHT = 5.0, 0.1  # an answer this many points behind the best weighs half as much
_LESSON_WEIGHT = 0.012  # of the scores in the loss, beside the win chance
_LASSO = 0.12  # it takes the weights off fields that tell fights apart and say nothing else
_USUAL_CAUTION, _CAUTIONS = 1.0, (0.3, 0.6, 1.0, 1.5, 2.5, 4.0, 7.0)  # points of score
_DOUBT = 1.0  # the standard errors that are taken off what each of them gains
_KEPT_BATCHES = 16  # of lessons
_NEWER = ("win.", "trust", "confidence", "caution")


class _Step(NamedTuple):
    batch: ObservationBatch
    action: Tensor
    taught: Tensor | None
    log_prob: Tensor
    value: np.ndarray
    chance: np.ndarray  # of a win
    reward: np.ndarray
    won: np.ndarray
    ended: np.ndarray
    real: np.ndarray  # false where the step only starts the next episode


class Learner:
    """A draw counts as a loss, or a policy that is behind would learn to stall."""

    def __init__(self, layout: Layout, recipe: Recipe, seed: int) -> None:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            self.model = Model(layout, recipe.embedded, recipe.hidden, recipe.advised)
        self._optimiser = torch.optim.AdamW(
            self.model.parameters(), betas=(0.9, 0.99), eps=1e-6, weight_decay=recipe.decay, fused=True
        )
        self._recipe, self._options, self._rng = recipe, layout.first_target, np.random.default_rng(seed)
        self._question_starts = sorted({*layout.offsets, layout.first_target})
        self._kept = ReplayBuffer(_KEPT_BATCHES * recipe.environments * recipe.horizon)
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
                kept.append(self._batch())
        self.model.calibrate(ObservationBatch(*map(torch.cat, zip(*kept, strict=True))))
        self.recent_wins()

    def _batch(self) -> ObservationBatch:
        return self.model.batch_of(self._observations, self._info.get("teacher_action"))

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
    def _play(self, dagger_beta: float | None) -> tuple[list[_Step], Outputs]:
        """Return the steps, and what it makes of where they lead. `dagger_beta` is the teacher's share of actions."""
        steps, count = [], self._envs.num_envs
        for _ in range(self._recipe.horizon):
            batch, real = self._batch(), ~self._ended
            scores, value, win = self.model(batch)
            probs = scores.softmax(1)
            totals = probs.cumsum(1)
            draws = torch.from_numpy(1 - self._rng.random((count, 1), np.float32)) * totals[:, -1:]
            action, taught = torch.searchsorted(totals, draws)[:, 0], None
            if dagger_beta is not None:
                taught = torch.from_numpy(self._info["teacher_action"])
                action = torch.where(torch.from_numpy(self._rng.random(count) < dagger_beta), taught, action)
            log_prob, reward = probs.gather(1, action[:, None])[:, 0].log(), self._act(action.numpy())
            estimates, won = (value.numpy(), win.sigmoid().numpy()), self._info["outcome"] > 0
            steps.append(_Step(batch, action, taught, log_prob, *estimates, reward, won, self._ended, real))
        return steps, self.model(self._batch())

    def imitate(self, progress: float) -> None:
        """One update. The learner takes over as `progress` goes from 0 to 1, and so is taught to mend its mistakes."""
        self._update(*self._play(1 - progress), self._recipe.imitation_rate * (1 - 0.7 * progress), 0.0)

    def improve(self, progress: float) -> None:
        left = 1 - progress
        rate = self._recipe.rate * min(left, 0.2 + progress / _WARM_UP)
        self._update(*self._play(None), rate, self._recipe.entropy * left)

    def study(self, lessons: Lessons, progress: float) -> None:
        """Fit the scores to what the answers gain, most closely for those that it thinks good, and the win chance."""
        recipe = self._recipe
        rate = self._optimiser.param_groups[0]["lr"] = recipe.lesson_rate * min(1 - progress, 0.3 + progress / _WARM_UP)
        self.model.caution.fill_(_USUAL_CAUTION)
        self._kept.add(lessons)
        for some in self._kept.minibatches(recipe.passes * recipe.horizon, recipe.environments, self._rng):
            scores, win = self._scores(some)
            tried = torch.from_numpy(some.tried)
            gaps = scores.detach().masked_fill(~tried, ILLEGAL).amax(1, keepdim=True) - scores.detach()
            weights = tried * (_LEAST_WEIGHT + 1 / (1 + (gaps / _CLOSE).square()))
            errors = scores - torch.from_numpy(some.values) / _GAIN_A_POINT
            errors = errors - (weights * errors).sum(1, keepdim=True) / weights.sum(1, keepdim=True)
            loss = _LESSON_WEIGHT * (weights * errors.square()).sum(1).mean()
            self._descend(loss + binary_cross_entropy_with_logits(win, torch.from_numpy(some.chance)))
            self.model.shrink_inputs(_LASSO * rate)

    def _scores(self, lessons: Lessons) -> tuple[Tensor, Tensor]:
        """Of the answers that were tried, and the logit of a win."""
        legal = np.ones((len(lessons.chance), self._options + lessons.fighters.shape[1]), np.int8)
        seen = {"fight": lessons.fight, "fighters": lessons.fighters, "action_mask": legal}
        outputs = self.model(self.model.batch_of(seen, lessons.actions[:, 0]))
        return outputs.scores.gather(1, torch.from_numpy(lessons.actions)), outputs.win

    @torch.no_grad()
    def fit_caution(self, batches: Iterable[Lessons]) -> None:
        """On lessons that it has not studied, find for each question the lead over `veteran` worth following."""
        found = []
        for lessons in batches:
            scores = np.where(lessons.tried, self._scores(lessons)[0].numpy(), ILLEGAL)
            best = lessons.values[np.arange(len(scores)), scores.argmax(1)]
            found.append((lessons.actions[:, 0], scores.max(1) - scores[:, 0], best - lessons.values[:, 0]))
        advice, leads, gains = map(np.concatenate, zip(*found, strict=True))
        for first, end in pairwise([*self._question_starts, len(self.model.caution)]):
            asked = (first <= advice) & (advice < end)
            taken = (gains[asked & (leads > caution)] for caution in _CAUTIONS)
            worths = [float(some.sum() - _DOUBT * np.linalg.norm(some)) for some in taken]
            self.model.caution[first:end] = _CAUTIONS[int(np.argmax(worths))]

    def _descend(self, loss: Tensor) -> None:
        self._optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
        self._optimiser.step()

    def _update(self, steps: list[_Step], last: Outputs, rate: float, entropy: float) -> None:
        """Each step is used once: new ones cost less than a second pass."""
        recipe = self._recipe
        advantages = _advantages([(s.reward, s.value, s.ended) for s in steps], last.value.numpy(), recipe.trace)
        surprises = _advantages([(s.won, s.chance, s.ended) for s in steps], last.win.sigmoid().numpy(), _WIN_TRACE)
        real = advantages[np.stack([step.real for step in steps])]
        mean, spread = float(real.mean()), float(real.std()) + 1e-3
        self._optimiser.param_groups[0]["lr"] = rate
        for index in self._rng.permutation(len(steps)):
            step, advantage = steps[index], torch.from_numpy(advantages[index])
            scores, value, win = self.model(step.batch)
            logs = scores.log_softmax(1)
            loss = recipe.value_weight * (value - advantage - torch.from_numpy(step.value)).square()
            chance = torch.from_numpy(step.chance + surprises[index])
            loss = loss + binary_cross_entropy_with_logits(win, chance, reduction="none")
            if step.taught is not None:
                legal, label_smoothing = ~step.batch.illegal, recipe.doubt
                loss = loss - label_smoothing * (logs * legal).sum(1) / legal.sum(1)
                loss = loss - (1 - label_smoothing) * logs.gather(1, step.taught[:, None])[:, 0]
            else:
                ratio = (logs.gather(1, step.action[:, None])[:, 0] - step.log_prob).exp()
                gain = (advantage - mean) / spread
                loss = loss - torch.minimum(ratio * gain, ratio.clamp(1 - recipe.clip, 1 + recipe.clip) * gain)
                loss = loss + entropy * (scores.softmax(1) * logs).sum(1)
            self._descend((loss * torch.from_numpy(step.real)).mean())

    def state(self) -> dict[str, np.ndarray]:
        """All that a checkpoint needs, once there has been an update."""
        tensors = dict(self.model.state_dict())
        for name, parameter in self.model.named_parameters():
            tensors |= {f"{name}.{key}": moment for key, moment in self._optimiser.state[parameter].items()}
        return {name: tensor.numpy() for name, tensor in tensors.items()}

    def restore(self, state: Mapping[str, np.ndarray]) -> None:
        """Raises KeyError or ValueError if the arrays are not those of this network."""

        # A checkpoint of the first release has no win chance.
        fresh = {name: tensor.numpy() for name, tensor in self.model.state_dict().items() if name.startswith(_NEWER)}
        state = {**fresh, **state}

        def like(name: str, model: Tensor) -> Tensor:
            return torch.from_numpy(state[name].reshape(model.shape).copy())

        self.model.load_state_dict({name: like(name, tensor) for name, tensor in self.model.state_dict().items()})
        for name, parameter in self.model.named_parameters():
            if name.startswith(_NEWER) and f"{name}.step" not in state:
                continue
            shapes = {"step": torch.zeros(()), "exp_avg": parameter, "exp_avg_sq": parameter}
            self._optimiser.state[parameter] = {key: like(f"{name}.{key}", shape) for key, shape in shapes.items()}


def _advantages(steps: list[tuple[np.ndarray, np.ndarray, np.ndarray]], last: np.ndarray, trace: float) -> np.ndarray:
    """GAE, from each step's reward, its estimate and whether it ended the episode."""
    advantages, running, following = np.empty((len(steps), len(last)), np.float32), np.zeros_like(last), last
    for index, (reward, estimate, ended) in reversed(list(enumerate(steps))):
        running = reward - estimate + ~ended * (following + trace * running)
        advantages[index], following = running, estimate
    return advantages
