"""A run's scenarios, batch after batch, on threads or on a cluster."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...agents.runtime.setup import batch_limit
from ...scenarios import Scenario
from ..statistics.summary import Summary
from .batches import Simulators, in_order, job_count
from .cluster import Packed, connected, on_cluster
from .entries import Entry
from .parts import Shelf
from .recording import Played, Wanted, play_batch
from .tables import Rows
from .tally import Tally
from .trials import Meter, in_python

_LEAST_BATCH = 250
_FIGHTS_WATCHED = 256  # whose decisions are recorded side by side
_RECORDING_THREADS = 4  # each holds tens of megabytes, and more would only wait for Python's lock


@dataclass(frozen=True)
class Plan:
    fights: int  # of each scenario; with a precision, the most
    precision: float | None
    wanted: Wanted
    keeps_rows: bool

    def batch_size(self, scenario: Scenario, threads: int) -> int:
        """A short run is cut finer, to keep every thread busy, unless its rows or its end depend on the cuts."""
        if self.wanted.decisions:
            return min(_FIGHTS_WATCHED, batch_limit(scenario))
        if self.precision or threads < 2:
            return batch_limit(scenario)
        return min(batch_limit(scenario), max(_LEAST_BATCH, self.fights // (4 * threads)))

    def tables(self, entries: Sequence[Entry]) -> list[str]:
        armies = any(entry.scenario.army_sizes for entry in entries)
        extras = {"armies": armies, "events": self.wanted.events, "decisions": self.wanted.decisions}
        return ["fights", "fighters", *(table for table, kept in extras.items() if kept)]


def _play_afar(scenario: Packed, seed: int, numbers: range, wanted: Wanted) -> Played:
    return play_batch(Simulators(scenario.unpacked()), seed, numbers, wanted, Shelf(), threading.Event())


def play_entries(
    entries: Sequence[Entry], plan: Plan, shelf: Shelf, jobs: int | None, scheduler: Any, meter: Meter
) -> Generator[tuple[Summary, Rows], None, None]:
    """Each as soon as it is finished, in order."""
    current, owners = 0, deque[int]()
    threads = 1 if in_python(entry.scenario for entry in entries) else job_count(jobs)
    threads = min(threads, _RECORDING_THREADS) if plan.wanted.events or plan.wanted.decisions else threads

    def batches() -> Iterator[Callable[..., Played]]:
        for index, (_, scenario, seed) in enumerate(entries):
            size = plan.batch_size(scenario, threads // len(entries))
            if scheduler is None:
                play = partial(play_batch, Simulators(scenario), seed, wanted=plan.wanted, shelf=shelf)
            else:
                play = partial(_play_afar, Packed(scenario), seed, wanted=plan.wanted)
            for first in range(0, plan.fights, size):
                if index < current:  # it has reached its precision
                    break
                owners.append(index)
                yield partial(play, range(first, min(first + size, plan.fights)))

    with ExitStack() as stack:
        if scheduler is None:
            stream = in_order(lambda play, stop: play(stop=stop), batches(), threads)
        else:
            stream = on_cluster(stack.enter_context(connected(scheduler, jobs)), batches())
        stack.enter_context(closing(stream))
        for current, (_, scenario, seed) in enumerate(entries):
            tally, rows = Tally(scenario, seed), Rows(scenario)
            for played in (played for played in stream if owners.popleft() == current):
                tally.add(played.chunk)
                meter(played.chunk.size)
                if plan.keeps_rows:
                    rows.add(played, shelf)
                if tally.fights == plan.fights or (plan.precision and tally.widest_interval() <= plan.precision):
                    break
            rows.flush(shelf)
            yield tally.summary(), rows
