"""`arena`: agents meet over a set of scenarios, from both sides and on shared dice."""

import math
import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import combinations
from typing import Any

import numpy as np

from ...agents.outside import imported, told_apart
from ...agents.registry import agent_of
from ...scenarios import InputError, Scenario, load
from ...scenarios.errors import Origin, Source
from ...sim.language.translation import tr
from ..notebook import card
from ..running.batches import chosen_seed
from ..running.progress import OnProgress, per_call, tracked
from ..running.results import ScenarioLike
from ..running.trials import Trial, trials, usual_fights
from ..statistics.intervals import Estimate, Z, average
from ..statistics.verdict import with_interval

DEFAULT_FIGHTS, SEARCHED_FIGHTS = 2000, 25

_ELO = 400 / math.log(10)
_RESAMPLES = 1000

Table = dict[str, dict[str, Estimate]]  # what each agent scores against each other


@dataclass(frozen=True)
class Arena:
    agents: list[str]
    seed: int
    fights: int  # for each pair, scenario and side
    table: Table  # a win counts 1 and a draw a half
    by_scenario: dict[str, Table]
    ratings: dict[str, Estimate]  # Elo points above the first agent
    scenarios: Sequence[Scenario] = field(default=(), compare=False)

    def as_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(replace(self, scenarios=())).items() if key != "scenarios"}

    def __repr__(self) -> str:
        ratings = ", ".join(f"{name} {rating.mean:+.0f}" for name, rating in self.ratings.items())
        return f"<Arena of {self.fights:,} fights a match, seed {self.seed}: {ratings}>"

    def _repr_html_(self) -> str:
        rows = [
            (
                one,
                f"{rating.mean:+.0f}",
                *(with_interval(s) if (s := self.table[one].get(a)) else "" for a in self.agents),
            )
            for one, rating in self.ratings.items()
        ]
        headers = (tr("Agent"), tr("Elo above {agent}", agent=self.agents[0]), *self.agents)
        return card(", ".join(self.by_scenario), (), headers, rows, len(rows))


@per_call
def arena(
    scenarios: Sequence[ScenarioLike],
    agents: Sequence[Any],
    fights: int | None = None,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    progress: OnProgress = False,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Arena:
    """One agent takes the players' team and the other everyone else, and then they swap."""
    fields, seed = [load(scenario) for scenario in scenarios], chosen_seed(seed)
    if not fields:
        raise InputError(tr("an arena needs a scenario. Name one, or a system for its mirror fights."))
    origin, agents = Origin(Source("--agent")), told_apart(list(map(imported, agents)))
    names = [agent_of(agent, origin, one).name for one in fields for agent in agents][: len(agents)]
    if len(set(names)) < max(2, len(names)):
        raise InputError(tr("an arena needs two agents or more, each named once. Add or remove an --agent."))
    pairs = list(combinations(range(len(agents)), 2))
    matches = [
        [_played_by(one, agents[a], agents[b]), _played_by(one, agents[b], agents[a])]
        for a, b in pairs
        for one in fields
    ]
    fights = usual_fights((match[0] for match in matches), fights, DEFAULT_FIGHTS, SEARCHED_FIGHTS)
    scores = np.zeros((len(pairs), len(fields), fights), np.float32)
    with tracked(progress, 2 * len(matches) * fights, tr("fights")) as meter:
        for position, match in enumerate(matches):
            scores[divmod(position, len(fields))] = scores_of(*trials(match, seed, range(fights), jobs, meter.update))
    by_scenario = {label: table_of(names, scores[:, [index]]) for index, label in enumerate(_labels(fields))}
    return Arena(names, seed, fights, table_of(names, scores), by_scenario, ratings_of(names, scores, seed), fields)


def scores_of(home: Trial, away: Trial) -> np.ndarray:
    """From 0 to 1 for each throw of the dice, played from both sides. The agent has the players' side at home."""
    return (2 * home.win + home.draw + 2 * ~(away.win | away.draw) + away.draw) / 4


def _labels(fields: Sequence[Scenario]) -> list[str]:
    labels = [f"{one.system}/{one.name}" for one in fields]
    return [label if labels.count(label) == 1 else f"{label} ({index + 1})" for index, label in enumerate(labels)]


def _played_by(scenario: Scenario, players: Any, others: Any) -> Scenario:
    ours = scenario.teams[scenario.players]
    given = [players if team == ours else others for team in scenario.teams]
    return scenario.with_agents({side.name: agent for side, agent in zip(scenario.sides, given, strict=True)})


def table_of(names: Sequence[str], scores: np.ndarray) -> Table:
    """`scores` is pairs × scenarios × throws. Every match has the same dice, so only throws are independent."""
    table: Table = {name: {} for name in names}
    for (one, other), seen in zip(combinations(names, 2), scores.mean(axis=1, dtype=np.float64), strict=True):
        found = average(seen)
        spread = math.hypot(found.half_width, Z * _least_error(scores))
        low, high = max(0.0, found.mean - spread), min(1.0, found.mean + spread)
        table[one][other] = Estimate(found.mean, low, high)
        table[other][one] = Estimate(1 - found.mean, 1 - high, 1 - low)
    return table


def _least_error(scores: np.ndarray) -> float:
    """What one throw in one scenario is worth. It is added to each error, so that a clean sweep gets an interval."""
    return 1 / scores[0].size


def ratings_of(names: Sequence[str], scores: np.ndarray, seed: int) -> dict[str, Estimate]:
    """Bradley-Terry strengths. Their intervals come from redrawing all the pairs' scores together, as they covary."""
    seen, games = scores.mean(axis=1, dtype=np.float64), 2 * scores[0].size
    means, throws = seen.mean(axis=1), seen.shape[1]
    centred = seen - means[:, None]
    covariance = centred @ centred.T / (throws * max(1, throws - 1)) + _least_error(scores) ** 2 * np.eye(len(seen))
    redrawn = np.random.default_rng(seed).multivariate_normal(means, covariance, _RESAMPLES, method="cholesky")
    points = games * np.vstack([means, redrawn.clip(0, 1)])
    wins = np.zeros((len(points), len(names), len(names)))
    for position, (one, other) in enumerate(combinations(range(len(names)), 2)):
        wins[:, one, other] = points[:, position] + 0.5  # half a game each way keeps a clean sweep finite
        wins[:, other, one] = games - points[:, position] + 0.5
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
        before = strength.copy()
        for one in range(wins.shape[1]):
            both = strength + strength[:, [one]]
            strength[:, one] = (wins[:, one] * strength / both).sum(axis=1) / (wins[:, :, one] / both).sum(axis=1)
        strength /= strength[:, :1]
        if np.allclose(strength, before, rtol=1e-7, atol=0):
            break
    return np.log(strength)
