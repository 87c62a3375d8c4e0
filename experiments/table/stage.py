"""The cast of a fight at the table, and the engines that play it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any

import numpy as np

from ...agents.runtime.assignment import forbid_for
from ...agents.runtime.jobs import Command
from ...agents.runtime.simulator import Simulator
from ...scenarios import Scenario
from ...scenarios.scenario import Entrant
from ...scenarios.staging.saved_state import snapshot
from ...sim.core import records
from ...sim.core.state import NO_ANSWER, Fight
from ...sim.interface.at_table import TableRules, table_rules
from ..analyses.advice import scripted
from ..running.batches import Simulators
from ..running.trials import with_agents_read


class _InArrivalOrder(Scenario):
    """Fighters who join a fight come last whatever their side, so that nobody's index changes."""

    def fighter_tables(self, document: Mapping[str, Any]) -> list[dict[str, Any]]:
        tables = super().fighter_tables(document)
        by_id = {table.get("id"): table for table in tables}
        return tables if self.mode.whole_armies else [by_id[fighter.id] for fighter in self.fighters]


def with_fighters(scenario: Scenario, fighters: Sequence[Entrant]) -> Scenario:
    kept = {field.name: getattr(scenario, field.name) for field in fields(scenario)}
    kept["fighters"] = tuple(fighters)
    return _InArrivalOrder(**kept)


class Stage:
    """`by_hand` are the sides that people play. The field is that of the `earlier` stage, if there is one."""

    def __init__(self, scenario: Scenario, by_hand: Collection[int], earlier: "Stage | None" = None) -> None:
        self.scenario, self.by_hand = scenario, frozenset(by_hand)
        self.players = [index for index, fighter in enumerate(scenario.fighters) if fighter.side in by_hand]
        self.engine = Simulator(scenario, logged=True)
        forbid_for(scenario, self.engine.fight, self.engine.agents, self.players, None)
        self.engine.external = list(range(len(scenario.fighters)))
        setup = self.engine.fight.setup
        self.opening, self.first_round = self.engine.state().tobytes(), setup.first_round
        self._field: tuple[float, ...] = earlier._field if earlier else (setup.centre_x, setup.centre_y, setup.radius)
        # Poison that a correction brings in needs the rules of abilities.
        self.has_abilities: bool = setup.has_abilities or bool(earlier and earlier.has_abilities)
        self._fighter = records.dtype(self.engine.fight.fighters[0].declared)

    @cached_property
    def rules(self) -> TableRules:
        return table_rules(self.scenario.system)

    @cached_property
    def asks(self) -> dict[int, Any]:
        """Each question's declaration."""
        return {int(question): question.declaration for question in self.scenario.mode.questions}

    @cached_property
    def _scripted(self) -> Scenario:
        return with_agents_read(scripted(self.scenario))

    @cached_property
    def rollouts(self) -> Simulators:
        return Simulators(self._scripted)

    @cached_property
    def scout(self) -> Simulator:
        """For looking ahead through a round."""
        scout = Simulator(self._scripted)
        forbid_for(self.scenario, scout.fight, scout.agents, self.players, None)
        return scout

    def load(self, state: bytes, engine: Simulator | None = None) -> Fight:
        """The round counts as a resumed one, whose end gives their turns back to those marked as having `acted`."""
        engine = engine or self.engine
        engine.restore(state)
        engine.clear_history()
        fight = engine.fight
        fight.setup.first_round = max(self.first_round, fight.round_number)
        fight.setup.centre_x, fight.setup.centre_y, fight.setup.radius = self._field
        fight.setup.has_abilities = self.has_abilities
        return fight

    def rows(self, state: bytes) -> np.ndarray:
        """The fighters of a state, with a column for each of their fields."""
        count = len(self.scenario.fighters)
        return np.frombuffer(state, self._fighter, count, len(state) - count * self._fighter.itemsize)

    def saved(self, state: bytes) -> dict[str, Any]:
        """The scenario that starts with the coming round or, part-way through one, that starts this round again."""
        fight = self.load(state)
        fight.round_number -= not fight.between_rounds
        fight.between_rounds, fight.setup.first_round = True, 0
        return snapshot(self.scenario, fight)


def step(engine: Simulator, answer: int = NO_ANSWER) -> None:
    """One step of the state machine: an answer, or a little of the current phase."""
    engine.controllers.given = answer
    engine.job.command, engine.job.fresh, engine.job.steps = Command.PLAY, False, 1
    engine.kernel(engine.fight, engine.controllers, engine.job)
