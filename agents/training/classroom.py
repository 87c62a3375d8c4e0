"""Gathers lessons: the policy plays many scenarios, and rollouts judge its answers."""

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

_LEAST_FIGHTS = 3  # that a scenario's lessons are drawn from
_IDLE_FIGHTS = 32  # in a row without a lesson, after which a scenario is given up


class Lessons(NamedTuple):
    fight: np.ndarray
    fighters: np.ndarray
    present: np.ndarray  # the number of rows in use
    actions: np.ndarray  # those that were tried, `veteran`'s first
    tried: np.ndarray  # false where `actions` is only padded
    values: np.ndarray  # for each action, as a share of a win
    chance: np.ndarray  # of a win, if veterans play on


def gather(
    scenarios: Sequence[Scenario], layout: Layout, policy: Learned, count: int, trace: float, seed: int
) -> Lessons:
    """From the fighters whose agent is the policy, evenly over the scenarios.

    `trace` is the weight of full rollouts: at 0 only the policy's own evaluation counts.
    """
    if layout.briefed != policy.network.advised:
        raise ValueError("the layout is not that of the policy's inputs")
    fields, written = len(layout.fight_fields), 0
    seen = np.zeros((count, fields + layout.max_fighters * len(layout.fighter_fields)), np.float32)
    lessons, present = np.zeros(count, records.dtype(Lesson)), np.zeros(count, np.int16)
    for number, scenario in enumerate(scenarios):
        simulator, end = _with_students(scenario, policy), count * (number + 1) // len(scenarios)
        notebook = simulator.controllers.notebook
        notebook.network, notebook.count = records.address(policy.network), written
        notebook.lessons, notebook.observations = lessons.ctypes.data, seen.ctypes.data
        notebook.observation_bytes, fight, idle = seen.strides[0], number << 32, 0
        while (before := notebook.count) < end and idle < _IDLE_FIGHTS:
            notebook.room = min(end, before + 1 + (end - written) // _LEAST_FIGHTS)
            simulator.batch(seed, fight := fight + 1, 1, Event())
            idle = 0 if notebook.count > before else idle + 1
        present[written:], written = len(scenario.fighters), notebook.count
    seen, lessons = seen[:written], lessons[:written]
    return Lessons(
        seen[:, :fields],
        seen[:, fields:].reshape(written, layout.max_fighters, len(layout.fighter_fields)),
        present[:written],
        np.array(layout.offsets)[lessons["question"], None] + lessons["answers"],
        np.arange(MAX_ANSWERS) < lessons["count"][:, None],
        lessons["values"] + trace * lessons["corrections"],
        lessons["chance"] + (1 + trace) / 2 * lessons["chance_correction"],
    )


def _with_students(scenario: Scenario, policy: Learned) -> Simulator:
    simulator = Simulator(scenario)
    for number, agent in enumerate(simulator.agents):
        if agent is policy:
            simulator.controllers.fighters[number].kind = Kind.STUDENT
            simulator.controllers.active_scripts[number] = PAUSE
    return simulator
