"""Many fights under way at once, stepped from Python: for environments, its own policies and recorded decisions."""

from collections.abc import Callable
from threading import Event
from typing import Any

import numpy as np

from ...scenarios import InputError
from ...sim.core import records
from ...sim.core.state import NOBODY
from ...sim.language.translation import tr
from ..registry import PythonPolicy
from .assignment import forbid_errands
from .jobs import Command, Strided, SubEnv
from .kernel import kernel_for
from .setup import Columns, FightSetup, kept_rows, new_job
from .spaces import Layout, Observations


def _point(strided: Strided, array: np.ndarray) -> None:
    strided.address, strided.stride = array.ctypes.data, array.strides[0]


class VectorPool:
    """Set a sub-environment's `action`, or make it `fresh`, mark it `due`, and call `step`."""

    def __init__(self, model: FightSetup, size: int, max_fighters: int, errands: bool = False) -> None:
        """Every sub-environment starts with the model's scenario, and may be given another of the same mode."""
        scenario = model.scenario
        self.layout, self.size = Layout(scenario.mode, max_fighters, errands), size
        self.envs = np.zeros(size, records.dtype(SubEnv))
        self.setups = [model] * size
        self._model, self._has_policies, self._errands = model, False, errands
        fighter_bytes = records.raw(model.fight.fighters[0]).size
        state_bytes = model.fight.setup.state_bytes + (max_fighters - len(scenario.fighters)) * fighter_bytes
        self._states = np.zeros((size, state_bytes), np.uint8)
        self._question_at = records.layout(scenario.mode.fight).question.offset
        self._questions = np.array([*self.layout.question_names, None], object)
        self._scenarios = np.full(size, None)
        self._sides, self._ids = np.full((2, size, max_fighters + 1), None)  # the last is NOBODY's
        self._build()
        self.assign(slice(None), model, 0)

    def _build(self) -> None:
        scenario = self._model.scenario
        self._kernel, self._job = kernel_for(scenario.system, scenario.spec.mode), new_job(self.layout.max_fighters)
        self._job.command = Command.VECTOR_STEP
        self._vector = vector = self._job.vector
        vector.count, vector.row_bytes = self.size, 4 * len(self.layout.fighter_fields)
        for question, offset in enumerate(self.layout.offsets):
            vector.offsets[question] = offset
        _point(vector.envs, self.envs)
        _point(vector.states, self._states)
        self.renew()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_kernel", "_job", "_vector")}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        """Every address is taken again. Arrays are copied, since some ways of unpickling share them read-only."""
        vars(self).update(kept, envs=kept["envs"].copy(), _states=kept["_states"].copy())
        self._build()
        for name, array in self.observations.items():
            array[:] = kept["observations"][name]
        for index, setup in enumerate(self.setups):
            self._link(index, setup)

    def _link(self, envs: int | slice, setup: FightSetup) -> None:
        self.envs["fight"][envs] = records.address(setup.fight)
        self.envs["controllers"][envs] = records.address(setup.controllers)

    def assign(self, envs: int | slice, setup: FightSetup, viewer: int) -> None:
        """Give sub-environments a scenario. Each must then start a fresh fight."""
        scenario, model = setup.scenario, self._model.scenario
        if (scenario.system, scenario.spec.mode) != (model.system, model.spec.mode):
            template = "{one} and {other} differ in system or mode. An environment plays one."
            raise InputError(tr(template, one=scenario.name, other=model.name))
        if len(scenario.fighters) > self.layout.max_fighters:
            template = "{name} has {count} fighters. Raise max_fighters to that or more."
            raise InputError(tr(template, name=scenario.name, count=len(scenario.fighters)))
        for index in range(self.size)[envs] if isinstance(envs, slice) else (envs,):
            self.setups[index] = setup
        for index in () if self._errands else setup.external:
            forbid_errands(scenario, setup.fight, index)
        self._link(envs, setup)
        self.envs["viewer"][envs] = viewer
        self._scenarios[envs], count = scenario.name, len(scenario.fighters)
        self._sides[envs, :count] = [scenario.sides[fighter.side].name for fighter in scenario.fighters]
        self._ids[envs, :count] = [fighter.id for fighter in scenario.fighters]
        self._has_policies |= bool(setup.policies.keys() - setup.external)

    def renew(self) -> None:
        """Write the next observations into new arrays. A sub-environment's rows mean nothing until it takes a step."""
        self.observations, vector = self.layout.empty(self.size), self._vector
        outputs = (vector.observations, vector.rows, vector.present, vector.masks)
        for strided, array in zip(outputs, self.observations.values(), strict=True):
            _point(strided, array)

    def step(self) -> None:
        """Play each sub-environment that is due up to its next question for Python, or to its end."""
        self._vector.cursor, self._vector.interrupted = 0, False
        while self._kernel(self._model.fight, self._model.controllers, self._job) == 0:
            self.setups[self._vector.cursor].read_log()

    def step_past_policies(self) -> None:
        """As `step`, but Python's own policies answer for their fighters. This may change which envs are due."""
        self.step()
        if not self._has_policies:
            return
        envs, replaced = self.envs, self.envs["replaced"].copy()
        while len(asked := self._consult(np.flatnonzero(envs["due"]), lambda setup: setup.external)):
            envs["due"] = False
            envs["due"][asked] = True
            self.step()
        envs["replaced"] = replaced

    def _consult(self, indexes: np.ndarray, spared: Callable[[FightSetup], list[int]]) -> np.ndarray:
        """Set the actions of those sub-environments where a policy must answer, and return them."""
        groups: dict[PythonPolicy, list[int]] = {}
        for index, decider in zip(indexes.tolist(), self.envs["decider"][indexes].tolist(), strict=True):
            setup = self.setups[index]
            if decider in setup.policies and decider not in spared(setup):
                groups.setdefault(setup.policies[decider], []).append(index)
        for agent, group in groups.items():
            seen = {name: array[group] for name, array in self.observations.items()}
            info = self.deciders(group) | self.dice(group) if agent.wants_info else {}
            self.envs["action"][group] = actions_of(agent, self.layout, seen, info)
        return np.array([index for group in groups.values() for index in group], np.intp)

    def dice(self, envs: Any) -> dict[str, np.ndarray]:
        return {"seed": self.envs["seed"][envs].copy(), "fight": self.envs["number"][envs].copy()}

    def deciders(self, envs: Any) -> dict[str, np.ndarray]:
        """Who is asked what in these sub-environments, by name. Where the fight is over, nobody is: None."""
        rows, deciders = np.arange(self.size)[envs], self.envs["decider"][envs]
        questions = self._states[:, self._question_at : self._question_at + 2].view(np.int16)[envs, 0]
        return {
            "scenario": self._scenarios[rows],
            "side": self._sides[rows, deciders],
            "fighter": self._ids[rows, deciders],
            "question": self._questions[np.where(deciders == NOBODY, -1, questions)],
            "round": self.envs["rounds"][envs].astype(np.int64),
        }

    def batch(
        self,
        seed: int,
        first: int,
        count: int,
        stop: Event,
        watch: Callable[["VectorPool", np.ndarray], None] | None = None,
    ) -> tuple[Columns, Columns]:
        """Play fights to their ends, as `Simulator.batch` does. `watch` is shown those that are about to act."""
        envs = self.envs
        self._vector.keeps_rows = True
        envs["seed"], envs["number"] = seed, np.arange(first, first + self.size)
        envs["fresh"] = envs["due"] = np.arange(self.size) < count
        while not stop.is_set():
            self.step()
            envs["due"] &= envs["decider"] != NOBODY
            if not len(due := np.flatnonzero(envs["due"])):
                break
            envs["action"] = envs["suggested"]
            if self._model.policies:
                self._consult(due, lambda setup: [])
            if watch:
                watch(self, due)
        return kept_rows(self._job, self._model.scenario, count)


def actions_of(agent: PythonPolicy, layout: Layout, observations: Observations, info: dict[str, Any]) -> np.ndarray:
    """A policy that breaks the rules is refused, since results that it only half played would mislead."""
    if agent.max_fighters:
        observations = layout.resized(observations, agent.max_fighters)
    masks = observations["action_mask"].copy()
    actions = np.asarray(agent(observations, info=info) if agent.wants_info else agent(observations))
    if actions.shape != (len(masks),) or actions.dtype.kind not in "iu":
        template = "{name} must return {count} whole numbers, one for each observation, not {shape} of {kind}."
        raise InputError(tr(template, name=agent.name, count=len(masks), shape=actions.shape, kind=actions.dtype))
    legal = (actions >= 0) & (actions < masks.shape[1])
    legal &= masks[np.arange(len(masks)), np.where(legal, actions, 0)] == 1
    if not legal.all():
        template = '{name} chose the illegal action {action}. Choose where observations["action_mask"] is 1.'
        raise InputError(tr(template, name=agent.name, action=actions[~legal][0]))
    return actions
