"""One batch of a run, with its events and decisions if they are wanted. Recording changes no fight."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...agents.registry import PythonPolicy, agents_of
from ...agents.runtime.setup import Columns
from ...agents.runtime.simulator import Simulator
from ...agents.runtime.spaces import room_for
from ...agents.runtime.vector_pool import VectorPool
from ...scenarios import Scenario
from .batches import Chunk, Simulators
from .parts import Parts, Shelf
from .progress import Cancelled

if TYPE_CHECKING:
    import polars as pl


class Wanted(NamedTuple):
    events: bool
    decisions: bool
    max_fighters: int  # the rows of a decision's observation
    version: int  # of their spaces


def least_version(scenario: Scenario) -> int:
    """Of the spaces that can hold all its decisions."""
    versions = (agent.version for agent in agents_of(scenario) if isinstance(agent, PythonPolicy))
    return max([int(scenario.has_errands), *versions])


class Played(NamedTuple):
    chunk: Chunk
    parts: Parts


def play_batch(
    simulators: Simulators, seed: int, numbers: range, wanted: Wanted, shelf: Shelf, stop: threading.Event
) -> Played:
    first, count, parts = numbers.start, len(numbers), Parts()

    def keep(table: str, rows: "pl.DataFrame") -> None:
        if stop.is_set():
            raise Cancelled
        parts.setdefault(table, []).append(shelf.put(rows))

    if wanted.decisions or (wanted.events and simulators.in_python):
        columns = _side_by_side(simulators.scenario, seed, numbers, wanted, keep, stop)
    elif wanted.events:
        from .events import EventRecorder, listen

        simulator = Simulator(simulators.scenario, logged=True)
        events = EventRecorder(simulator, first, partial(keep, "events"))
        listen(simulator, events.add)
        columns = simulator.batch(seed, first, count, stop)
        events.flush()
    else:
        with simulators.borrowed() as simulator:
            columns = simulator.batch(seed, first, count, stop)
    return Played(Chunk(first, *columns), parts)


def _side_by_side(
    scenario: Scenario,
    seed: int,
    numbers: range,
    wanted: Wanted,
    keep: Callable[[str, "pl.DataFrame"], None],
    stop: threading.Event,
) -> tuple[Columns, Columns]:
    """Python sees decisions, and answers for its own policies, a step of every fight at a time."""
    from .decisions import DecisionRecorder
    from .events import EventRecorder, LoggedPool, LoggedSetup

    first, count, watched = numbers.start, len(numbers), range(len(scenario.sides) * wanted.decisions)
    setup = LoggedSetup(
        scenario,
        external=watched,
        logged=wanted.events,
        advised=wanted.decisions,
        version=wanted.version if wanted.decisions else None,
    )
    rows = wanted.max_fighters if wanted.decisions else room_for(scenario)
    pool = (LoggedPool if wanted.events else VectorPool)(setup, count, rows)
    decisions = DecisionRecorder(first, partial(keep, "decisions"))
    columns = pool.batch(seed, first, count, stop, decisions.watch if wanted.decisions else None)
    if wanted.decisions:
        decisions.watch(pool, np.arange(0))  # the table then has its columns, even if nobody has had a choice
        decisions.flush()
    if isinstance(pool, LoggedPool):
        events = EventRecorder(setup, first, partial(keep, "events"))
        while pool.logs:
            events.add(bytes(pool.logs.pop(0)))
        events.flush()
    return columns
