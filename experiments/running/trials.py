"""Variants played on the same dice, kept fight by fight so that they can be compared in pairs."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from ...agents.registry import DEFAULT_AGENT, PythonPolicy, Searching, agents_of
from ...agents.runtime.setup import batch_limit
from ...agents.runtime.simulator import MOST_SEED, Simulator
from ...scenarios import Scenario
from ...sim.core.dice import mix
from ...sim.core.state import NOBODY, Status
from ..statistics.intervals import Estimate, average, share
from . import outcomes
from .batches import Chunk, fight_count, in_order
from .battles import tolls
from .progress import Cancelled

Meter = Callable[[int], Any]  # called with the number of fights just played

_PILOT_FIGHTS = 64
_SHORT_FIGHT = 500  # steps
_LEAST_SHARE = 0.2


@dataclass(frozen=True)
class Trial:
    """What each fight meant for one side."""

    win: np.ndarray
    draw: np.ndarray
    death: np.ndarray  # one of the side is dead or dying; for an army, it is routed
    wipe: np.ndarray
    rounds: np.ndarray

    def __len__(self) -> int:
        return len(self.win)

    def estimate(self, name: str) -> Estimate:
        values = getattr(self, name)
        return share(int(np.count_nonzero(values)), len(values)) if values.dtype == np.bool_ else average(values)

    def first(self, count: int) -> "Trial":
        return Trial(*(getattr(self, field.name)[:count] for field in fields(self)))


def joined(parts: Sequence[Trial]) -> Trial:
    return Trial(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Trial)))


def trial_of(scenario: Scenario, chunk: Chunk, side: int) -> Trial:
    safe = sum(outcomes.with_status(scenario, chunk, side, status) for status in (Status.STANDING, Status.FLED))
    deaths = outcomes.deaths(scenario, chunk, side)
    if scenario.mode.whole_armies:  # what an army risks is a rout
        deaths = list(tolls(scenario, chunk))[side].routed
    drawn = chunk.fights["winner"] == NOBODY
    return Trial(outcomes.wins(scenario, chunk, side), drawn, deaths > 0, np.asarray(safe == 0), chunk.fights["rounds"])


def fresh_seed(seed: int, purpose: int = 1) -> int:
    """A seed independent of `seed`, to confirm a choice that was made on its dice. It stays below 2⁵³."""
    return mix(seed & MOST_SEED, purpose) >> 33


def is_slow(scenario: Scenario) -> bool:
    return any(isinstance(agent, Searching) for agent in agents_of(scenario))


def usual_fights(scenarios: Iterable[Scenario], fights: int | None, quick: int, slow: int) -> int:
    """The number given, or else a default. A fight with `search` costs as much as many thousands without."""
    return fight_count(fights, slow if fights is None and any(map(is_slow, scenarios)) else quick)


def searched_fights(scenario: Scenario, fights: int) -> int:
    """Fewer when the fight is long, since search then has more decisions to make and each takes longer."""
    pilot = Simulator(scenario.with_agents({side.name: DEFAULT_AGENT for side in scenario.sides}))
    pilot.batch(0, 0, _PILOT_FIGHTS, threading.Event())
    length = max(_SHORT_FIGHT, pilot.steps_taken / _PILOT_FIGHTS)
    return max(1, round(fights * max(_LEAST_SHARE, (_SHORT_FIGHT / length) ** 2)))


def with_agents_read(scenario: Scenario) -> Scenario:
    """The same scenario, whose tactics and policy files need not be read again."""
    fighters = zip(scenario.fighters, agents_of(scenario), strict=True)
    return replace(scenario, fighters=tuple(replace(fighter, agent=agent) for fighter, agent in fighters))


def in_python(scenarios: Iterable[Scenario]) -> bool:
    """Whether a policy in Python plays, which may not be safe to call from several threads."""
    return any(isinstance(agent, PythonPolicy) for scenario in scenarios for agent in agents_of(scenario))


def played(simulator: Simulator, seed: int, numbers: range, stop: threading.Event) -> Iterator[Chunk]:
    size = batch_limit(simulator.scenario)
    for first in range(numbers.start, numbers.stop, size):
        chunk = Chunk(first, *simulator.batch(seed, first, min(size, numbers.stop - first), stop))
        if stop.is_set():  # the batch was cut short
            raise Cancelled
        yield chunk


def trials(
    scenarios: Sequence[Scenario],
    seed: int,
    numbers: range,
    jobs: int | None = None,
    meter: Meter = lambda count: None,
    side: int | None = None,
) -> list[Trial]:
    """Play these fights of each scenario, as its players saw them unless a `side` is given."""
    scenarios = [with_agents_read(scenario) for scenario in scenarios]
    pieces = [
        (index, range(first, min(first + size, numbers.stop)))
        for index, scenario in enumerate(scenarios)
        for size in [batch_limit(scenario) * (4 if len(scenarios) > 4 else 1)]
        for first in range(numbers.start, numbers.stop, size)
    ]

    def play(piece: tuple[int, range], stop: threading.Event) -> Trial:
        scenario = scenarios[piece[0]]
        chunks = played(Simulator(scenario), seed, piece[1], stop)
        return joined([trial_of(scenario, chunk, scenario.players if side is None else side) for chunk in chunks])

    for scenario in scenarios[:1]:
        Simulator(scenario)  # compile in this thread, where Ctrl-C is heard
    parts: list[list[Trial]] = [[] for _ in scenarios]
    with closing(in_order(play, pieces, 1 if in_python(scenarios) else jobs)) as results:
        for (index, _), part in zip(pieces, results, strict=True):
            parts[index].append(part)
            meter(len(part))
    return [joined(found) for found in parts]
