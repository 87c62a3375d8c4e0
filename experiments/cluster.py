"""A sweep's cells on a Dask cluster. Workers need rixe installed, and none of the user's files."""

import functools
import itertools
import logging
import threading
from collections.abc import Generator, Iterable
from contextlib import ExitStack
from typing import Any

import numpy as np

from ..agents.roles import agents_of
from ..scenarios import InputError, Scenario, load
from ..sim.language import tr
from ..sim.version import ENGINE_VERSION
from .batches import job_count
from .grids import cell_of
from .sweeping import Row, play_cell

_AHEAD = 4  # cells handed out for each thread of the cluster


def _play(document: Any, agents: dict[str, Any], version: int, seed: int, fights: int, reference: np.ndarray) -> Row:
    if version != ENGINE_VERSION:
        raise InputError(tr("a worker has another version of rixe. Install the same one everywhere."))
    scenario = load(document)
    scenario = scenario.cast_with(agents, scenario.fighters[0].agent_origin)
    return play_cell(scenario, seed, fights, reference, threading.Event())[0]


def _client(stack: ExitStack, scheduler: str, jobs: int | None) -> Any:
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        raise InputError(tr("--scheduler needs Dask. Install rixe with its extra: rixe[cluster].")) from None
    if scheduler == "local":
        options = {
            "threads_per_worker": 1,
            "host": "127.0.0.1",
            "dashboard_address": None,
            "silence_logs": logging.ERROR,
        }
        return stack.enter_context(Client(stack.enter_context(LocalCluster(n_workers=job_count(jobs), **options))))
    try:
        return stack.enter_context(Client(scheduler, timeout=10))
    except (OSError, ValueError) as error:
        template = "--scheduler {address}: no scheduler answers ({reason}). Check the address, or give `local`."
        raise InputError(tr(template, address=scheduler, reason=error)) from None


def on_cluster(
    base: Scenario,
    cells: Iterable[tuple[int, Row]],
    seed: int,
    fights: int,
    reference: np.ndarray,
    scheduler: str,
    jobs: int | None,
) -> Generator[tuple[int, Row], None, None]:
    """Dask plays again whatever a lost worker held, and a cell's dice depend only on the seed."""
    with ExitStack() as stack:
        client, waiting = _client(stack, scheduler, jobs), iter(cells)
        from distributed import as_completed

        running, handed = as_completed(with_results=True), {}

        def hand_out(count: int) -> None:
            for number, values in itertools.islice(waiting, count):
                cell = cell_of(base, values)
                agents = {fighter.id: agent for fighter, agent in zip(cell.fighters, agents_of(cell), strict=True)}
                task = functools.partial(_play, cell.document(), agents, ENGINE_VERSION, seed, fights, reference)
                future = client.submit(task, pure=False)
                handed[future.key] = (number, values)
                running.add(future)

        hand_out(_AHEAD * max(2, sum(client.nthreads().values())))
        for future, row in running:
            number, values = handed.pop(future.key)
            hand_out(1)
            yield number, values | row
