"""What a training is to learn, and the environments in which it does."""

import hashlib
import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

import numpy as np

from ...agents.learned.policies import Learned, names_of
from ...agents.registry import DEFAULT_AGENT, Random, agent_of, agents_of
from ...agents.tactics.rules import Tactics
from ...agents.training.recipe import NEWER, Recipe
from ...scenarios import InputError, Scenario, load
from ...scenarios.errors import Origin, Source
from ...sim.envs.sampler import SIDES, FairScenarios
from ...sim.envs.vector import BriefedVectorEnv, CombatVectorEnv
from ...sim.language.translation import tr
from ..running.results import ScenarioLike
from .fights import VariedFights

SCENARIO_STEPS, SYSTEM_STEPS = 3_000_000, 10_000_000

_CURVE_SCENARIOS = 32
_FIGHTS_A_SEASON, _MOST_TO_VALIDATE = 256, 1024
_FIGHTS_A_BATCH = (32, 256)  # the fewest and the most that a batch of lessons comes from
# Each opponent's share of a season's fights. Its past selves have the rest, and the latest of them half of that.
_POOL = {"veteran": 0.5, "regular": 0.06, "basic": 0.03, "berserker": 0.03, "cautious": 0.03, "skirmisher": 0.03}


def _kind(recipe: Recipe) -> type[CombatVectorEnv]:
    return BriefedVectorEnv if recipe.advised else CombatVectorEnv


class Task:
    """One side of a scenario, or either side of a system's fair scenarios."""

    seasons = 1  # each has its own fights and opponents
    usual_recipe = Recipe()

    def __init__(self, subject: ScenarioLike | FairScenarios, side: str | None, opponent: Any, teacher: Any) -> None:
        self.opponent, self.teacher = opponent, teacher
        if isinstance(subject, FairScenarios):
            if side is not None:
                raise InputError(tr("a system's policy learns every side. Remove --side, or name a scenario."))
            self.source, self.model, self.max_fighters = subject, subject[0], subject.max_fighters
            self.sides, self.usual_steps, self._identity = [0, 1], SYSTEM_STEPS, repr(subject)
        else:
            self.source = self.model = load(subject)
            self.max_fighters = max(2, len(self.model.fighters))
            self.sides = [self.model.players if side is None else self.model.side_index(side)]
            self.usual_steps, self._identity = SCENARIO_STEPS, self.model.document()
        # A script's advice costs less than staging the scenarios again without it.
        self.has_slow_teacher = not isinstance(self.agent(teacher, "--teacher"), Tactics | Random)

    def agent(self, given: Any, flag: str) -> Any:
        return agent_of(given, Origin(Source(flag)), self.model)

    def environments(self, recipe: Recipe, taught: bool, season: int, selves: Sequence[Learned]) -> CombatVectorEnv:
        if recipe.advised and self.teacher != DEFAULT_AGENT:
            raise InputError(tr("with --varied, the teacher is veteran. Remove --teacher."))
        arguments, teacher = (*self._cast(season, selves), self.max_fighters), self.teacher if taught else None
        return _kind(recipe)(recipe.environments, *arguments, shaping=recipe.shaping, teacher=teacher)

    def for_lessons(self, batch: int, batches: int, selves: Sequence[Learned]) -> list[Scenario]:
        """The fights of one batch, with the latest of its selves on every side. A list is gone through in order."""
        fights = [self.source] if isinstance(self.source, Scenario) else self.source
        count = min(len(fights), max(_FIGHTS_A_BATCH[0], min(_FIGHTS_A_BATCH[1], math.ceil(len(fights) / batches))))
        chosen = (fights[index % len(fights)] for index in range(batch * count, (batch + 1) * count))
        return [fight.with_agents({side.name: selves[-1] for side in fight.sides}) for fight in chosen]

    def _cast(self, season: int, selves: Sequence[Learned]) -> tuple[Any, list[str], Any]:
        return self.source, [self.model.sides[side].name for side in self.sides], self.opponent

    def seen(self) -> list[Scenario]:
        return [self.source] if isinstance(self.source, Scenario) else self.source[:_CURVE_SCENARIOS]

    def unseen(self) -> list[Scenario]:
        return [self.source] if isinstance(self.source, Scenario) else list(self.source.held_back())

    def fingerprint(self, recipe: Recipe) -> str:
        """A hash of the settings that must not change when training resumes."""
        given = [str(getattr(agent, "__name__", agent)) for agent in (self.opponent, self.teacher)]
        own = [agent.name for agent in agents_of(self.model)]
        settings = {
            key: value for key, value in asdict(recipe).items() if key not in NEWER or value != getattr(Recipe, key)
        }
        facts = [self._identity, self.sides, given, own, settings, names_of(self.model.mode, recipe.advised)]
        return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()


class League(Task):
    """Varied fights, a few hundred at a time, each against one of a pool. Side a is as good as any."""

    usual_recipe = Recipe(rate=1e-3, entropy=0.025, decay=0.08, embedded=64, hidden=128, advised=True)

    def __init__(self, subject: VariedFights, side: str | None, opponent: Any, teacher: Any) -> None:
        super().__init__(subject, side, opponent, teacher)
        self._fights, self.seasons = subject, math.ceil(len(subject) / _FIGHTS_A_SEASON)

    def _cast(self, season: int, selves: Sequence[Learned]) -> tuple[Any, list[str], Any]:
        fights = self._fights[season * _FIGHTS_A_SEASON : (season + 1) * _FIGHTS_A_SEASON]
        return _against_the_pool(fights, season, selves), [SIDES[0]], self.opponent

    def for_lessons(self, batch: int, batches: int, selves: Sequence[Learned]) -> list[Scenario]:
        fights = super().for_lessons(batch, batches, selves)
        if self.opponent is None:
            return _against_the_pool(fights, batch, selves)
        return [fight.with_agents({SIDES[1]: self.opponent}) for fight in fights]

    @cached_property
    def validation(self) -> list[Scenario]:
        """Fights that it has not met, and which are not those of its test."""
        test = len(self._fights.held_back())
        return self._fights.held_back(test + min(max(test, len(self._fights) // 4), _MOST_TO_VALIDATE))[test:]


def _against_the_pool(fights: Sequence[Scenario], seed: int, selves: Sequence[Learned]) -> list[Scenario]:
    pool, rest = [*_POOL, selves[-1], *selves], (1 - sum(_POOL.values())) / 2
    shares = [*_POOL.values(), rest, *[rest / len(selves)] * len(selves)]
    drawn = np.random.default_rng(seed).choice(len(pool), len(fights), p=shares)
    return [fight.with_agents({SIDES[1]: pool[index]}) for fight, index in zip(fights, drawn, strict=True)]
