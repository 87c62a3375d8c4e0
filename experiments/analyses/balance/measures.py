"""What `balance` measures in each fight: a `Trial`, and what the fight cost the players."""

import threading
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from ....agents.runtime.setup import batch_limit
from ....agents.runtime.simulator import Simulator
from ....scenarios import Scenario
from ....sim.core.state import Status
from ....sim.interface.spec import FighterSpec
from ...running.batches import Chunk, in_order
from ...running.trials import Meter, Trial, in_python, joined, played, trial_of, with_agents_read
from ...statistics.intervals import Estimate, average

MEASURES = ("win", "death", "wipe", "rounds", "cost")


@dataclass(frozen=True)
class Sample:
    trial: Trial
    cost: np.ndarray

    def __len__(self) -> int:
        return len(self.cost)

    def estimate(self, measure: str) -> Estimate:
        return average(self.cost) if measure == "cost" else self.trial.estimate(measure)

    def first(self, count: int) -> "Sample":
        return Sample(self.trial.first(count), self.cost[:count])


def together(parts: Sequence[Sample]) -> Sample:
    return Sample(joined([part.trial for part in parts]), np.concatenate([part.cost for part in parts]))


def _starting_hp(spec: FighterSpec) -> int:
    state = spec.state
    if state and state.status != "standing":
        return 0
    return max(0, state.hp) if state and state.hp is not None else spec.hp or spec.full_hp


def costs(scenario: Scenario, chunk: Chunk) -> np.ndarray:
    """The share of their starting hit points that the players lost. One who is down, dead or taken has lost all."""
    members = scenario.members(scenario.players)
    start = np.array([_starting_hp(scenario.fighters[member].spec) for member in members])
    end = {name: chunk.fighters[name][:, members] for name in ("status", "dying", "hp")}
    on_foot = np.isin(end["status"], (Status.STANDING.value, Status.FLED.value)) & (end["dying"] == 0)
    return (start - np.clip(end["hp"], 0, start) * on_foot).sum(axis=1) / max(1, start.sum())


def samples(scenarios: Sequence[Scenario], seed: int, numbers: range, jobs: int | None, meter: Meter) -> list[Sample]:
    """Play these fights of each scenario."""
    scenarios = [with_agents_read(scenario) for scenario in scenarios]
    sizes = [batch_limit(scenario) * (4 if len(scenarios) > 4 else 1) for scenario in scenarios]
    pieces = [
        (index, numbers[at : at + size]) for index, size in enumerate(sizes) for at in range(0, len(numbers), size)
    ]

    def play(piece: tuple[int, range], stop: threading.Event) -> Sample:
        scenario = scenarios[piece[0]]
        chunks = played(Simulator(scenario), seed, piece[1], stop)
        return together([Sample(trial_of(scenario, c, scenario.players), costs(scenario, c)) for c in chunks])

    if scenarios and numbers.start == 0:
        Simulator(scenarios[0])  # compile in this thread, where Ctrl-C is heard
    parts: list[list[Sample]] = [[] for _ in scenarios]
    with closing(in_order(play, pieces, 1 if in_python(scenarios) else jobs)) as results:
        for (index, _), part in zip(pieces, results, strict=True):
            parts[index].append(part)
            meter(len(part))
    return list(map(together, parts))
