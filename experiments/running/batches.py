"""Fights by the thousand, over threads. A fight's dice come from the seed and its number: threads change nothing."""

import math
import secrets
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...agents.runtime.setup import Columns, batch_limit
from ...agents.runtime.simulator import MOST_SEED, Simulator
from ...agents.runtime.vector_pool import usable_cores
from ...scenarios import InputError, Scenario
from ...sim.language.translation import in_this_language, tr
from .progress import stop_if_cancelled

MOST_FIGHTS = 10**12
MOST_JOBS = 1024

_LEAST_SHARE = 800  # fights that are worth a thread

T = TypeVar("T")
R = TypeVar("R")


class Chunk(NamedTuple):
    """The rows of consecutive fights, as numbers."""

    first: int
    fights: Columns
    fighters: Columns  # each is fights × fighters

    @property
    def size(self) -> int:
        return len(self.fights["rounds"])


def whole(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        template = "{name} cannot be {value}. Give a whole number from {low} to {high}."
        raise InputError(tr(template, name=name, value=repr(value), low=low, high=f"{high:,}"))
    return int(value)


def fight_count(fights: int | None, default: int | None = None) -> int:
    return whole("fights", default if fights is None else fights, 1, MOST_FIGHTS)


def chosen_seed(seed: int | None) -> int:
    """A drawn seed is small enough to survive JSON readers and to be typed again."""
    return secrets.randbelow(10**9) if seed is None else whole("seed", seed, 0, MOST_SEED)


def job_count(jobs: int | None) -> int:
    if jobs is not None:
        return whole("jobs", jobs, 1, MOST_JOBS)
    return usable_cores()


def in_order(work: Callable[[T, threading.Event], R], items: Iterable[T], jobs: int | None) -> Generator[R, None, None]:
    """Map over threads, a few items ahead of the reader. The event is set once the reader has left."""
    threads, stop = job_count(jobs), threading.Event()
    waiting: deque[Future[R]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for item in items:
            waiting.append(pool.submit(in_this_language(work), item, stop))
            if len(waiting) > 2 * threads:
                yield _awaited(waiting.popleft())
        while waiting:
            yield _awaited(waiting.popleft())
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _awaited(future: Future[R]) -> R:
    """In short waits, so as to notice a cancellation. Windows also delivers no Ctrl-C during one."""
    while True:
        stop_if_cancelled()
        if wait([future], timeout=0.2).done:
            return future.result()


class Simulators:
    """Lends simulators of one scenario to threads, since each takes time to set up."""

    def __init__(self, scenario: Scenario) -> None:
        """The first is made now, so that a bad agent is refused and the engine compiled in the caller's thread."""
        self.scenario, self._idle = scenario, [Simulator(scenario)]
        self.in_python = bool(self._idle[0].policies)

    @contextmanager
    def borrowed(self) -> Iterator[Simulator]:
        try:
            simulator = self._idle.pop()
        except IndexError:
            simulator = Simulator(self.scenario)
        yield simulator
        self._idle.append(simulator)


def chunks(scenario: Scenario, fights: int, seed: int, jobs: int | None = None) -> Generator[Chunk, None, None]:
    """Fights 0 to `fights` - 1, in order."""
    fights, size, simulators = fight_count(fights), batch_limit(scenario), Simulators(scenario)

    def play(numbers: range, stop: threading.Event) -> Chunk:
        with simulators.borrowed() as simulator:
            return Chunk(numbers.start, *simulator.batch(seed, numbers.start, len(numbers), stop))

    # A policy in Python may not be safe to call from several threads.
    threads = 1 if simulators.in_python else job_count(jobs)
    shared = threads > 1 and 2 * _LEAST_SHARE <= fights <= size
    size = max(_LEAST_SHARE, math.ceil(fights / threads)) if shared else size
    played = in_order(play, (range(first, min(fights, first + size)) for first in range(0, fights, size)), threads)
    return _as_one(played) if shared else played


def _as_one(parts: Generator[Chunk, None, None]) -> Generator[Chunk, None, None]:
    """So that a reader gets the same chunks whatever the threads."""
    _, *tables = zip(*parts, strict=True)
    yield Chunk(0, *({name: np.concatenate([part[name] for part in table]) for name in table[0]} for table in tables))
