"""The network of `learned.network` in PyTorch, with an estimate of the reward to come beside its outputs."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ...sim.interface.observation import METRES_SCALE
from ..learned.network import FULL_AT, NEAR_METRES, NEAR_WEIGHT, ROLES
from ..runtime.spaces import Layout

ILLEGAL = -1e4  # a score whose probability is exactly 0
# The bonus of `veteran`'s answer is the first, plus the second times its surprisal. An answer that it seldom gives
# speaks of something that the network may not see, such as a ruling. It is not learned, or exploration would die out.
_LEAST_TRUST, _TRUST_A_NAT = 1.0, 0.8


class ObservationBatch(NamedTuple):
    fight: Tensor
    fighters: Tensor
    shares: Tensor  # of each row in each pool
    illegal: Tensor
    advised: Tensor  # 1 for `veteran`'s action, if the model is told it


class Outputs(NamedTuple):
    scores: Tensor  # one for each action
    value: Tensor  # the reward still to come
    win: Tensor  # a logit


class _InputLayer(nn.Module):
    """A layer over observed fields. It learns as if they were standardised, and folds that into its weights."""

    centre: Tensor
    scale: Tensor

    def __init__(self, fields: int, width: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(fields, width) / fields**0.5)
        self.biases = nn.Parameter(torch.zeros(width))
        self.register_buffer("centre", torch.zeros(fields))
        self.register_buffer("scale", torch.ones(fields))

    @torch.no_grad()
    def calibrate(self, samples: Tensor) -> None:
        """A field that has never varied gets no weights, so that it does no harm on the day when it does."""
        largest = samples.abs().amax(0)
        self.centre.copy_(samples.mean(0))
        spread = torch.maximum(samples.std(0, correction=0), 0.35 * largest).clamp(min=0.05)
        self.scale.copy_(torch.where(largest > 0, 1 / spread, 2.0))
        self.weights[samples.amin(0) == samples.amax(0)] = 0

    @torch.no_grad()
    def unfold(self, weights: Tensor, biases: Tensor) -> None:
        self.weights.copy_(torch.where(self.scale[:, None] > 0, weights / self.scale[:, None], 0))
        self.biases.copy_(biases + self.centre @ weights)

    def folded(self) -> tuple[Tensor, Tensor]:
        weights = self.weights * self.scale[:, None]
        return weights, self.biases - self.centre @ weights


class Model(nn.Module):
    trust: Tensor  # for each action, the bonus that it gets as the advice
    caution: Tensor  # what a policy file adds to that, since a lead that is learned from noise is smaller than it looks

    def __init__(self, layout: Layout, embedded: int, hidden: int, advised: bool = False) -> None:
        super().__init__()
        self._advised = advised
        self.register_buffer("trust", torch.full((len(layout.action_names),), _LEAST_TRUST))
        self.register_buffer("caution", torch.zeros(len(layout.action_names)))
        self._columns = [
            layout.fighter_fields.index(name) for name in ("active", "is_enemy", "distance", "targets_me", "my_target")
        ]
        # Twins stand left and right in the order of their file, which must never change their odds.
        self._unread = [column for column, name in enumerate(layout.fighter_fields) if name == "to_the_left"]
        self._outputs = (layout.first_target, embedded, 1)
        self.embedding = _InputLayer(len(layout.fighter_fields), embedded)
        self.fight = _InputLayer(len(layout.fight_fields), hidden)
        self.own = _InputLayer(len(layout.fighter_fields), hidden)
        self.pools = nn.Parameter(torch.randn(ROLES * embedded, hidden) / (ROLES * embedded) ** 0.5)
        self.second = nn.Linear(hidden, hidden)
        self.heads = nn.Linear(hidden, sum(self._outputs))  # the options, the query and the outcome
        nn.init.kaiming_normal_(self.second.weight)
        self.win = nn.Linear(hidden, 1)
        self.confidence = nn.Parameter(torch.zeros(hidden))  # what a position adds to `trust`
        for parameter in (*self.heads.parameters(), *self.win.parameters()):
            nn.init.zeros_(parameter)

    def batch_of(self, observations: Mapping[str, np.ndarray], advice: np.ndarray | None = None) -> ObservationBatch:
        fighters = observations["fighters"]
        active, enemy, distance, targets_me, my_target = (fighters[:, :, column].copy() for column in self._columns)
        active[:, 0] = 0
        near = NEAR_WEIGHT / np.square(1 + distance * (METRES_SCALE / NEAR_METRES))
        foes = active * enemy
        weights = np.stack([active - foes, foes, foes * near, foes * targets_me, active * my_target], axis=1)
        totals = weights.reshape(-1, weights.shape[2]) @ np.ones(weights.shape[2], np.float32)
        weights /= np.maximum(totals.reshape(-1, ROLES), np.array(FULL_AT, np.float32))[:, :, None]
        illegal = observations["action_mask"] == 0
        advised = np.zeros(illegal.shape, np.float32)
        if self._advised and advice is not None:
            advised[np.arange(len(advised)), advice] = 1
        return ObservationBatch(*map(torch.from_numpy, (observations["fight"], fighters, weights, illegal, advised)))

    def calibrate(self, batch: ObservationBatch) -> None:
        rows = batch.fighters.flatten(0, 1)
        self.embedding.calibrate(rows[rows.any(1)])
        self.fight.calibrate(batch.fight)
        self.own.calibrate(batch.fighters[:, 0])
        self.embedding.scale[self._unread] = self.own.scale[self._unread] = 0
        shares = (batch.advised.sum(0) + 1) / ((~batch.illegal).sum(0) + 2)
        self.trust[: self._outputs[0]] = _LEAST_TRUST - _TRUST_A_NAT * shares[: self._outputs[0]].log()

    def forward(self, batch: ObservationBatch) -> Outputs:
        (rows, row_biases), (fight, fight_biases), (own, own_biases) = self._folded()
        embedded = (
            torch.addmm(row_biases, batch.fighters.flatten(0, 1), rows).relu_().view(*batch.fighters.shape[:2], -1)
        )
        first = torch.addmm(fight_biases + own_biases, batch.fight, fight).addmm_(batch.fighters[:, 0], own)
        first = first.addmm_(torch.bmm(batch.shares, embedded).flatten(1), self.pools).relu_()
        second = self.second(first).relu_()
        options, query, outcome = self.heads(second).split(self._outputs, dim=1)
        scores = torch.cat([options, (embedded * query[:, None]).sum(2)], dim=1)
        if self._advised:
            scores = scores + (self.trust[: scores.shape[1]] + (second @ self.confidence)[:, None]) * batch.advised
        return Outputs(scores.masked_fill_(batch.illegal, ILLEGAL), outcome[:, 0], self.win(second)[:, 0])

    @torch.no_grad()
    def shrink_inputs(self, length: float) -> None:
        """Shorten each field's weights by so much (a group lasso)."""
        for layer in (self.embedding, self.fight, self.own):
            layer.weights.mul_((1 - length / layer.weights.norm(dim=1, keepdim=True).clamp(min=1e-9)).clamp(min=0))

    @torch.no_grad()
    def rescale_win(self, factor: float, offset: float) -> None:
        self.win.weight.mul_(factor)
        self.win.bias.mul_(factor).add_(offset)

    def _folded(self) -> list[tuple[Tensor, Tensor]]:
        return [reader.folded() for reader in (self.embedding, self.fight, self.own)]

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as a policy file holds them."""
        (rows, row_biases), (fight, fight_biases), (own, own_biases) = self._folded()
        options, query, _ = self.heads.weight.split(self._outputs)
        option_biases, query_biases, _ = self.heads.bias.split(self._outputs)
        tensors = {
            "embedding": rows,
            "embedding_bias": row_biases,
            "fight": fight,
            "own": own,
            "pools": self.pools,
            "first_bias": fight_biases + own_biases,
            "second": self.second.weight.T,
            "second_bias": self.second.bias,
            "options": options,
            "options_bias": option_biases,
            "query": query.T,
            "query_bias": query_biases,
            "win": self.win.weight[0],
            "win_bias": self.win.bias,
        }
        if self._advised:
            trust = self.trust + self.caution
            tensors |= {"trust": trust[: self._outputs[0]], "target_trust": trust[-1:]}
            tensors["confidence"] = self.confidence
        return {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}

    @torch.no_grad()
    def take_over(self, arrays: Mapping[str, np.ndarray]) -> None:
        """Start from a policy's weights, once calibrated. Scores that knew no advice are softened."""
        given = {name: torch.tensor(array) for name, array in arrays.items()}
        self.embedding.unfold(given["embedding"], given["embedding_bias"])
        self.fight.unfold(given["fight"], given["first_bias"])
        self.own.unfold(given["own"], torch.zeros_like(given["first_bias"]))
        self.pools.copy_(given["pools"])
        self.second.weight.copy_(given["second"].T)
        self.second.bias.copy_(given["second_bias"])
        share = 0.6 if self._advised and "trust" not in given else 1.0
        self.heads.weight[:-1] = share * torch.cat([given["options"], given["query"].T])
        self.heads.bias[:-1] = share * torch.cat([given["options_bias"], given["query_bias"]])
        if "confidence" in given:
            self.confidence.copy_(given["confidence"])
        if "win" in given:
            self.win.weight[0], self.win.bias[0] = given["win"], given["win_bias"][0]
            # A first guess at the reward to come, which grows with the logit of the win chance.
            self.heads.weight[-1], self.heads.bias[-1] = 0.3 * given["win"], 0.3 * given["win_bias"][0]
