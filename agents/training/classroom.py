"""Gathers lessons: the policy plays both sides of many scenarios, and rollouts judge its answers."""

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

import numpy as np

from ...scenarios import Scenario
from ...sim.core import records
from ..learned.policies import Learned
from ..runtime.controllers import PAUSE, Kind
from ..runtime.simulator import Simulator
from ..runtime.spaces import Layout
from ..search.notebook import MAX_ANSWERS, Lesson

_MOST_A_VISIT = 96  # lessons from one scenario, before the next is drawn
_MOST_FIGHTS_A_VISIT = 4
_SAMPLES, _FULL_SAMPLES = 3, 1  # rollouts of each answer, and how many of them go on to the end


class Lessons(NamedTuple):
    fight: np.ndarray
    fighters: np.ndarray
    actions: np.ndarray  # those that were tried, `veteran`'s first
    tried: np.ndarray  # false where `actions` is only padded
    values: np.ndarray  # for each action, as a share of a win
    chance: np.ndarray  # of a win, if veterans play on


class Classroom:
    def __init__(self, scenarios: Sequence[Scenario], layout: Layout, seed: int) -> None:
        self._scenarios, self._layout, self._seed = scenarios, layout, seed
        self._rng, self._simulators = np.random.default_rng(seed), dict[int, Simulator]()

    def gather(self, policy: Learned, count: int, trace: float) -> Lessons:
        """`trace` is the weight of full rollouts: at 0 only the policy's own evaluation counts."""
        layout, written = self._layout, 0
        fields = len(layout.fight_fields)
        seen = np.zeros((count, fields + layout.max_fighters * len(layout.fighter_fields)), np.float32)
        lessons = np.zeros(count, records.dtype(Lesson))
        for _ in range(count):  # a bound, in case nobody ever has a choice
            if written == count:
                break
            simulator = self._simulator(int(self._rng.integers(len(self._scenarios))), policy)
            notebook = simulator.controllers.notebook
            notebook.network, notebook.count = records.address(policy.network), written
            notebook.lessons, notebook.observations = lessons.ctypes.data, seen.ctypes.data
            notebook.observation_bytes, notebook.room = seen.strides[0], min(count, written + _MOST_A_VISIT)
            for _ in range(_MOST_FIGHTS_A_VISIT):
                if notebook.count - written < min(_MOST_A_VISIT // 3, count - written):
                    simulator.batch(self._seed, int(self._rng.integers(1 << 40)), 1, Event())
            written = notebook.count
        seen, lessons = seen[:written], lessons[:written]
        return Lessons(
            seen[:, :fields],
            seen[:, fields:].reshape(written, layout.max_fighters, len(layout.fighter_fields)),
            np.array(layout.offsets)[lessons["question"], None] + lessons["answers"],
            np.arange(MAX_ANSWERS) < lessons["count"][:, None],
            lessons["values"] + trace * lessons["corrections"],
            lessons["chance"] + trace * lessons["chance_correction"],
        )

    def _simulator(self, index: int, policy: Learned) -> Simulator:
        if index not in self._simulators:
            scenario = self._scenarios[index]
            simulator = Simulator(scenario.with_agents({side.name: policy for side in scenario.sides}))
            controllers = simulator.controllers
            for number, agent in enumerate(simulator.agents):
                if agent is policy:
                    controllers.fighters[number].kind, controllers.active_scripts[number] = Kind.STUDENT, PAUSE
            controllers.notebook.samples, controllers.notebook.full_samples = _SAMPLES, _FULL_SAMPLES
            self._simulators[index] = simulator
        return self._simulators[index]
