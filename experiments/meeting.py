"""`arena`: agents meet over a set of scenarios, from both sides and on shared dice."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ..agents.roles import agent_of
from ..scenarios import InputError, Scenario, load
from ..scenarios.errors import Origin, Source
from ..sim.language import tr
from .batches import MOST_FIGHTS, chosen_seed, whole
from .progress import bar
from .results import ScenarioLike
from .statistics import Estimate, from_moments
from .trials import trials, usual_fights

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 2000, 25

_ELO = 400 / math.log(10)
_RESAMPLES = 400
_SCORES = np.arange(5) / 4  # of one throw of the dice, played from both sides

Table = dict[str, dict[str, Estimate]]  # what each agent scores against each other


@dataclass(frozen=True)
class Arena:
    agents: list[str]
    seed: int
    fights: int  # for each pair, scenario and seating
    table: Table  # a win counts 1 and a draw a half
    by_scenario: dict[str, Table]
    ratings: dict[str, Estimate]  # Elo points above the first agent

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def arena(
    scenarios: Sequence[ScenarioLike],
    agents: Sequence[Any],
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    progress: bool = False,
) -> Arena:
    """One agent takes the players' team and the other everyone else, and then they swap."""
    fields, seed = [load(scenario) for scenario in scenarios], chosen_seed(seed)
    if not fields:
        raise InputError(tr("an arena needs a scenario. Name one, or a system for its mirror fights."))
    origin = Origin(Source("--agent"))
    names = [agent_of(agent, origin, field).name for field in fields for agent in agents][: len(agents)]
    if len(set(names)) < max(2, len(names)):
        raise InputError(tr("an arena needs two agents or more, each named once. Add or remove an --agent."))
    pairs = list(combinations(range(len(agents)), 2))
    matches = [
        [_seated(field, agents[a], agents[b]), _seated(field, agents[b], agents[a])]
        for a, b in pairs
        for field in fields
    ]
    fights = min(usual_fights(match[0], fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS) for match in matches)
    whole("fights", fights, 1, MOST_FIGHTS)
    counts = np.zeros((len(pairs), len(fields), len(_SCORES)), np.int64)
    with bar(2 * len(matches) * fights, tr("fights"), progress) as meter:
        for position, match in enumerate(matches):
            home, away = trials(match, seed, range(fights), jobs, meter.update)
            quarters = 2 * home.win + home.draw + 2 * ~(away.win | away.draw) + away.draw
            counts[divmod(position, len(fields))] = np.bincount(quarters, minlength=len(_SCORES))
    labels = _labels(fields)
    by_scenario = {label: _table(names, pairs, counts[:, [index]]) for index, label in enumerate(labels)}
    return Arena(names, seed, fights, _table(names, pairs, counts), by_scenario, _ratings(names, pairs, counts, seed))


def _labels(fields: Sequence[Scenario]) -> list[str]:
    labels = [f"{field.system}/{field.name}" for field in fields]
    return [label if labels.count(label) == 1 else f"{label} ({index + 1})" for index, label in enumerate(labels)]


def _seated(scenario: Scenario, players: Any, others: Any) -> Scenario:
    ours = scenario.teams[scenario.players]
    given = [players if team == ours else others for team in scenario.teams]
    return scenario.with_agents({side.name: agent for side, agent in zip(scenario.sides, given, strict=True)})


def _table(names: Sequence[str], pairs: Sequence[tuple[int, int]], counts: np.ndarray) -> Table:
    table: Table = {name: {} for name in names}
    for (one, other), seen in zip(pairs, counts.sum(axis=1), strict=True):
        mean = float(seen @ _SCORES / seen.sum())
        padded = seen + np.array([1, 0, 0, 0, 1])  # so that a clean sweep still gets an interval
        spread = from_moments(padded @ _SCORES, padded @ _SCORES**2, int(padded.sum()))
        low, high = max(0.0, min(mean, spread.low)), min(1.0, max(mean, spread.high))
        table[names[one]][names[other]] = Estimate(mean, low, high)
        table[names[other]][names[one]] = Estimate(1 - mean, 1 - high, 1 - low)
    return table


def _ratings(
    names: Sequence[str], pairs: Sequence[tuple[int, int]], counts: np.ndarray, seed: int
) -> dict[str, Estimate]:
    """Bradley-Terry strengths, with intervals from resampling each match's dice."""
    games, rng = int(counts[0, 0].sum()), np.random.default_rng(seed)
    padded = counts + np.array([0.5, 0, 0, 0, 0.5]) / counts.shape[1]
    shares = padded / padded.sum(axis=2, keepdims=True)
    resampled = rng.multinomial(games, shares, size=(_RESAMPLES, *counts.shape[:2]))
    points = 2 * np.concatenate([counts[None], resampled]).sum(axis=2) @ _SCORES
    wins = np.zeros((len(points), len(names), len(names)))
    for position, (one, other) in enumerate(pairs):  # half a game each way keeps a clean sweep finite
        wins[:, one, other] = points[:, position] + 0.5
        wins[:, other, one] = 2 * games * counts.shape[1] - points[:, position] + 0.5
    elo = _ELO * _bradley_terry(wins)
    low, high = np.percentile(elo[1:], [2.5, 97.5], axis=0)
    return {
        name: Estimate(
            float(elo[0, index]), float(min(low[index], elo[0, index])), float(max(high[index], elo[0, index]))
        )
        for index, name in enumerate(names)
    }


def _bradley_terry(wins: np.ndarray) -> np.ndarray:
    """Log strengths above the first, for a stack of win matrices, by Newman's (2023) iteration."""
    strength = np.ones(wins.shape[:2])
    for _ in range(100):
        for one in range(wins.shape[1]):
            both = strength + strength[:, [one]]
            strength[:, one] = (wins[:, one] * strength / both).sum(axis=1) / (wins[:, :, one] / both).sum(axis=1)
        strength /= strength[:, :1]
    return np.log(strength)
