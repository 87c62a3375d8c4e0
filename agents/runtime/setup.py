"""A scenario and its agents, written into the records that a kernel reads."""

from collections.abc import Collection
from typing import Any

import numpy as np

from ...scenarios import Scenario
from ...scenarios.staging.stage import stage
from ...sim.core import records
from ...sim.core.events import LoggedEvent
from ...sim.interface.narration import Narrator, Sentence, drain
from ..learned.policies import Learned
from ..registry import PythonPolicy, Searching, agents_of
from .assignment import assign_controllers
from .jobs import MOST_FIGHT_ROWS, MOST_FIGHTER_ROWS, Job
from .kernel import STEPS_A_CALL

Columns = dict[str, np.ndarray]


class FightSetup:
    """It belongs to one thread. When `logged`, `history` gathers the events of the fight under way."""

    def __init__(
        self, scenario: Scenario, external: Collection[int] = (), logged: bool = False, advised: bool = False
    ) -> None:
        """Python answers for the sides in `external`. If `advised`, their agents say what they would do."""
        self.scenario, self.agents = scenario, agents_of(scenario)
        self.external = [index for side in external for index in scenario.members(side)]
        self.fight = stage(scenario)
        self.controllers = assign_controllers(scenario, self.fight, self.agents, self.external, advised)
        self.fight.log.on = logged
        self.policies = {index: agent for index, agent in enumerate(self.agents) if isinstance(agent, PythonPolicy)}
        self.history: list[LoggedEvent] = []
        self._narrator: Narrator | None = None
        self._told = 0

    def clear_history(self) -> None:
        self.history, self._narrator, self._told = [], None, 0

    def read_log(self) -> None:
        if self.fight.log.count:
            self.history += drain(self.fight)

    def new_sentences(self) -> list[Sentence]:
        """What has happened since this was last called, in words."""
        mode = self.scenario.mode
        self._narrator = self._narrator or Narrator(mode.lines, mode.reasons, self.scenario.cast)
        untold, self._told = self.history[self._told :], len(self.history)
        return list(self._narrator.tell(untold))


def new_job(fighters: int) -> Job:
    """A step takes longer the more fighters there are."""
    job = records.new(Job)
    job.steps = STEPS_A_CALL * 16 // max(16, fighters)
    return job


def most_rows(scenario: Scenario) -> int:
    """The fights that a job has room for."""
    return min(MOST_FIGHT_ROWS, MOST_FIGHTER_ROWS // len(scenario.fighters))


def batch_limit(scenario: Scenario) -> int:
    """The most fights in one batch: few enough, when agents are slow, for threads to share them and a bar to move."""
    agents, most = agents_of(scenario), most_rows(scenario)
    rollouts = sum(agent.rollouts for agent in agents if isinstance(agent, Searching))
    if any(isinstance(agent, PythonPolicy) for agent in agents):
        most = min(most, 1024)
    if any(isinstance(agent, Learned) for agent in agents):
        most = min(most, 256)
    return max(1, most // (1 + rollouts))


def kept_rows(job: Job, scenario: Scenario, count: int) -> tuple[Columns, Columns]:
    """Copies of a job's columns for the fights, and for the fighters as fights × fighters."""
    size, fighters = len(scenario.fighters), _columns(job.fighters)
    fighters.update(zip(scenario.mode.tallies, fighters.pop("tallies"), strict=False))
    return (
        {name: column[:count].copy() for name, column in _columns(job.fights).items()},
        {name: column[: count * size].reshape(count, size).copy() for name, column in fighters.items()},
    )


def _columns(rows: Any) -> Columns:
    table = records.raw(rows).view(records.dtype(rows.declared))[0]
    return {name: table[name] for name in table.dtype.names}
