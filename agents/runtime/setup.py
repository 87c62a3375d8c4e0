"""A scenario and its agents, written into the records that a kernel reads."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from ...scenarios import InputError, Scenario
from ...scenarios.errors import Origin, Source
from ...scenarios.staging.stage import stage
from ...sim.core import records
from ...sim.core.events import Common, LoggedEvent
from ...sim.core.state import MAX_FIGHTERS
from ...sim.interface.narration import Narrator, Sentence, drain
from ...sim.language.translation import tr
from ..learned.policies import Learned
from ..registry import Agent, PythonPolicy, Searching, agent_of, agents_of, stored
from .assignment import assign_controllers, forbid_for
from .jobs import MOST_FIGHT_ROWS, MOST_FIGHTER_ROWS, Job
from .kernel import STEPS_A_CALL

Columns = dict[str, np.ndarray]

_SILENT = frozenset({Common.DIE, Common.MODIFIER, Common.CHOICE, Common.TURNS})


class FightSetup:
    """It belongs to one thread. When `logged`, `history` gathers the events of the fight under way."""

    _REBUILT = ("fight", "controllers", "policies")  # they hold addresses, so a copy builds its own

    def __init__(
        self,
        scenario: Scenario,
        external: Collection[int] = (),
        logged: bool = False,
        advised: bool = False,
        version: int | None = None,
    ) -> None:
        """Python answers for the sides in `external`. If `advised`, their agents say what they would do.

        It answers with the actions of that `version` of the spaces, or with None by name.
        """
        self.scenario, self.agents = scenario, agents_of(scenario)
        self.external = [index for side in external for index in scenario.members(side)]
        self._logged, self._advised, self._answers_in = logged, advised, version
        self.clear_history()
        self._build()

    def _build(self) -> None:
        self.fight = stage(self.scenario)
        self.set_agents(self.agents)
        self.fight.log.on = self._logged

    def set_agents(self, agents: Sequence[Agent]) -> None:
        self.agents = list(agents)
        forbid_for(self.scenario, self.fight, agents, self.external, self._answers_in)
        self.controllers = assign_controllers(self.scenario, self.fight, agents, self.external, self._advised)
        self.policies = {index: agent for index, agent in enumerate(agents) if isinstance(agent, PythonPolicy)}
        self.version = max([self._answers_in or 0, *(policy.version for policy in self.policies.values())])
        for policy in self.policies.values():
            if (policy.max_fighters or MAX_FIGHTERS) < len(agents):
                template = "{policy} sees up to {most} fighters, and {name} has {count}. Give it a smaller fight."
                facts = {"policy": policy.name, "most": policy.max_fighters, "name": self.scenario.name}
                raise InputError(tr(template, count=len(agents), **facts))

    def state(self) -> np.ndarray:
        """The bytes of the fight's state, shared and writable."""
        return records.raw(self.fight)[: self.fight.setup.state_bytes]

    def __getstate__(self) -> dict[str, Any]:
        """Tactics go as documents, so that a copy needs none of their files."""
        self.read_log()
        portable = {id(agent): stored(agent) or agent for agent in self.agents}
        kept = {name: value for name, value in vars(self).items() if name not in self._REBUILT}
        return kept | {"agents": [portable[id(agent)] for agent in self.agents], "state": self.state().tobytes()}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        state = kept.pop("state")
        vars(self).update(kept)
        distinct = {id(given): given for given in self.agents}
        read = {key: agent_of(given, Origin(Source("copy")), self.scenario) for key, given in distinct.items()}
        self.agents = [read[id(given)] for given in self.agents]
        self._build()
        self.state().data[:] = state

    def clear_history(self) -> None:
        self.history: list[LoggedEvent] = []
        self._narrated = 0

    def read_log(self) -> None:
        if self.fight.log.count:
            self.history += drain(self.fight)

    def new_sentences(self) -> list[Sentence]:
        """What has happened since this was last called, in words."""
        mode, events = self.scenario.mode, self.history[self._narrated :]
        self._narrated += narrated_count(events)
        return list(Narrator(mode.lines, mode.reasons, self.scenario.cast).tell(events))


def narrated_count(events: Sequence[LoggedEvent]) -> int:
    """How many events there are up to the last one that has a sentence. Those after it belong to the next sentence."""
    return next((count for count in range(len(events), 0, -1) if events[count - 1].kind not in _SILENT), 0)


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
