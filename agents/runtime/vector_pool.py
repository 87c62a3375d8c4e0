"""Many fights under way at once, stepped from Python: for environments, its own policies and recorded decisions."""

import copy
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event
from typing import Any

import numpy as np

from ...scenarios import InputError
from ...sim.core import records
from ...sim.core.state import NOBODY
from ...sim.language.translation import tr
from ..registry import PythonPolicy
from .consulting import actions_of
from .jobs import Command, Job, Strided, SubEnv
from .kernel import kernel_for
from .setup import Columns, FightSetup, kept_rows, new_job
from .spaces import Layout


def _point(strided: Strided, array: np.ndarray) -> None:
    strided.address, strided.stride = array.ctypes.data, array.strides[0]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """A process that was forked has none of its parent's threads."""
    return ThreadPoolExecutor(usable_cores(), "rixe-environments")


class VectorPool:
    """Set a sub-environment's `action`, or make it `fresh`, mark it `due`, and call `step`."""

    def __init__(
        self,
        model: FightSetup,
        size: int,
        max_fighters: int,
        threads: int = 1,
        copies: bool = False,
        briefed: bool = False,
    ) -> None:
        """Every sub-environment starts with the model's scenario, and may be given another of the same mode.

        A setup serves one thread. So either each thread has `copies` of them all, or they are shared out.
        """
        scenario = model.scenario
        self.layout, self.size = Layout(scenario.mode, max_fighters, model.version, briefed), size
        self.envs = np.zeros(size, records.dtype(SubEnv))
        self.setups = [model] * size
        self._model, self._has_policies, self._threads = model, False, threads
        self._copies: dict[FightSetup, list[FightSetup]] | None = {} if copies else None
        fighter_bytes = records.raw(model.fight.fighters[0]).size
        state_bytes = model.fight.setup.state_bytes + (max_fighters - len(scenario.fighters)) * fighter_bytes
        self._states = np.zeros((size, state_bytes), np.uint8)
        self._questions = np.array([*self.layout.question_names, None], object)
        self._scenarios = np.full(size, None)
        self._sides, self._ids = np.full((2, size, max_fighters + 1), None)  # the last is NOBODY's
        self._build()
        self.assign(slice(None), model, 0)

    def _build(self) -> None:
        scenario = self._model.scenario
        self._kernel = kernel_for(scenario.system, scenario.spec.mode)
        self._jobs = [self._new_job(lane) for lane in range(self._threads)]
        self.renew()

    def _new_job(self, lane: int) -> Job:
        job, layout, fight = new_job(self.layout.max_fighters), self.layout, self._model.fight
        job.command, job.version, vector = Command.VECTOR_STEP, layout.version, job.vector
        vector.count, vector.lane, vector.row_bytes = self.size, lane, records.raw(fight.rows[0]).size
        vector.extra_row_bytes, vector.briefed = 4 * len(layout.fighter_fields) - vector.row_bytes, layout.briefed
        vector.fight_bytes, vector.question_bytes = records.raw(fight.observation).size, 4 * len(layout.question_names)
        vector.observation_offset = records.address(fight.observation) - records.address(fight)
        for question, offset in enumerate(layout.offsets):
            vector.offsets[question] = offset
        _point(vector.envs, self.envs)
        _point(vector.states, self._states)
        return job

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_kernel", "_jobs")}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        """Every address is taken again. Arrays are copied, since some ways of unpickling share them read-only."""
        vars(self).update(kept, envs=kept["envs"].copy(), _states=kept["_states"].copy())
        self._build()
        for name, array in self.observations.items():
            array[:] = kept["observations"][name]
        for index, setup in enumerate(self.setups):
            self._link(index, setup)

    def _link(self, envs: int | slice, setup: FightSetup) -> None:
        if self._copies is None:
            lanes, setups = hash((id(setup),)) % self._threads, [setup] * self._threads
        else:
            if setup not in self._copies:
                self._copies[setup] = [setup, *(copy.copy(setup) for _ in range(self._threads - 1))]
            indexes = np.arange(self.size)[envs] if isinstance(envs, slice) else envs
            lanes, setups = indexes * self._threads // self.size, self._copies[setup]
        self.envs["lane"][envs] = lanes
        self.envs["fight"][envs] = np.take([records.address(one.fight) for one in setups], lanes)
        self.envs["controllers"][envs] = np.take([records.address(one.controllers) for one in setups], lanes)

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
        self._link(envs, setup)
        self.envs["viewer"][envs] = viewer
        self._scenarios[envs], count = scenario.name, len(scenario.fighters)
        self._sides[envs, :count] = [scenario.sides[fighter.side].name for fighter in scenario.fighters]
        self._ids[envs, :count] = [fighter.id for fighter in scenario.fighters]
        self._has_policies |= bool(setup.policies.keys() - setup.external)

    def renew(self) -> None:
        """Write the next observations into new arrays. A sub-environment's rows mean nothing until it takes a step."""
        self.observations = self.layout.empty(self.size)
        for vector in (job.vector for job in self._jobs):
            outputs = (vector.observations, vector.rows, vector.present, vector.masks)
            for strided, array in zip(outputs, self.observations.values(), strict=True):
                _point(strided, array)

    def step(self) -> None:
        """Play each sub-environment that is due up to its next question for Python, or to its end."""
        jobs = self._jobs
        for job in jobs:
            job.vector.cursor, job.vector.interrupted = 0, False
        if self._threads == 1:
            while not self._call(jobs[0]):
                self.setups[jobs[0].vector.cursor].read_log()
            return
        while jobs:
            others = [_helpers(os.getpid()).submit(self._call, job) for job in jobs[1:]]
            try:
                first = self._call(jobs[0])
            finally:
                others = [other.result() for other in others]  # they write to our arrays
            jobs = [job for job, done in zip(jobs, (first, *others), strict=True) if not done]

    def _call(self, job: Job) -> bool:
        return self._kernel(self._model.fight, self._model.controllers, job) > 0

    def shown(self, index: int) -> FightSetup:
        """A setup that holds this sub-environment's fight, until the next step."""
        setup = self.setups[index]
        setup.state()[:] = self._states[index, : setup.fight.setup.state_bytes]
        return setup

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
            self.envs["action"][group] = actions_of(agent, self._model.scenario, self.layout, seen, info)
        return np.array([index for group in groups.values() for index in group], np.intp)

    def dice(self, envs: Any) -> dict[str, np.ndarray]:
        return {"seed": self.envs["seed"][envs].copy(), "fight": self.envs["number"][envs].copy()}

    def deciders(self, envs: Any) -> dict[str, np.ndarray]:
        """Who is asked what in these sub-environments, by name. Where the fight is over, nobody is: None."""
        rows, deciders = np.arange(self.size)[envs], self.envs["decider"][envs]
        return {
            "scenario": self._scenarios[rows],
            "side": self._sides[rows, deciders],
            "fighter": self._ids[rows, deciders],
            "question": self._questions[np.where(deciders == NOBODY, -1, self.envs["question"][envs])],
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
        """On one thread, play fights as `Simulator.batch` does. `watch` is shown those that are about to act."""
        envs = self.envs
        self._jobs[0].vector.keeps_rows = True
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
        return kept_rows(self._jobs[0], self._model.scenario, count)
