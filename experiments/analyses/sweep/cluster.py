"""A sweep's cells on a Dask cluster. Workers need rixe installed, and none of the user's files."""

import functools
import itertools
import logging
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import numpy as np

from ....agents.learned.policies import Learned, policy_from
from ....agents.registry import agents_of
from ....scenarios import InputError, Scenario, load
from ....sim.core.version import ENGINE_VERSION
from ....sim.language.translation import tr
from ...running.batches import job_count
from ...storage.atomic_write import WriteError
from .cells import Row, play_cell
from .grids import cell_of

_AHEAD = 4  # cells handed out for each thread of the cluster


class _Packed(NamedTuple):
    """A trained policy on its way: its network holds addresses, which mean nothing in another process."""

    content: bytes
    name: str


def _play(
    document: Any, agents: dict[str, Any], version: int, seed: int, fights: int, reference: np.ndarray | None
) -> Row:
    if version != ENGINE_VERSION:
        raise InputError(tr("a worker has another version of rixe. Install the same one everywhere."))
    scenario = load(document)
    agents = {
        key: policy_from(*agent, scenario.system, scenario.spec.mode) if isinstance(agent, _Packed) else agent
        for key, agent in agents.items()
    }
    scenario = scenario.cast_with(agents, scenario.fighters[0].agent_origin)
    return play_cell(scenario, seed, fights, reference, threading.Event())[0]


def task_of(cell: Scenario, seed: int, fights: int, reference: np.ndarray | None) -> Callable[[], Row]:
    """A cell with nothing left to look up, which can be pickled."""
    agents = {
        fighter.id: _Packed(agent.content, agent.name) if isinstance(agent, Learned) else agent
        for fighter, agent in zip(cell.fighters, agents_of(cell), strict=True)
    }
    return functools.partial(_play, cell.document(), agents, ENGINE_VERSION, seed, fights, reference)


@contextmanager
def connected(scheduler: str, jobs: int | None) -> Iterator[Any]:
    with ExitStack() as stack:
        client = _client(stack, scheduler, jobs)
        from distributed import KilledWorker

        try:
            yield client
        except (KilledWorker, CancelledError) as error:
            template = "the cluster gave up ({reason}). With --out, the same command goes on from here."
            raise WriteError(tr(template, reason=error)) from error


def _client(stack: ExitStack, scheduler: str, jobs: int | None) -> Any:
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        raise InputError(tr("--scheduler needs Dask. Install rixe with its extra: rixe[cluster].")) from None
    if scheduler == "local":
        options = {
            "threads_per_worker": 1,
            "host": "127.0.0.1",
            "dashboard_address": "127.0.0.1:0",  # or it takes a fixed port, even with no dashboard
            "scheduler_kwargs": {"dashboard": False},
            "silence_logs": logging.ERROR,
        }
        return stack.enter_context(Client(stack.enter_context(LocalCluster(n_workers=job_count(jobs), **options))))
    try:
        return stack.enter_context(Client(scheduler, timeout=10))
    except (OSError, ValueError) as error:
        template = "--scheduler {address}: no scheduler answers ({reason}). Check the address, or give `local`."
        raise InputError(tr(template, address=scheduler, reason=error)) from None


def on_cluster(
    client: Any, base: Scenario, cells: Iterable[tuple[int, Row]], seed: int, fights: int, reference: np.ndarray
) -> Generator[tuple[int, Row], None, None]:
    """Dask plays again whatever a lost worker held, and a cell's dice depend only on the seed."""
    from distributed import as_completed

    waiting, running, handed = iter(cells), as_completed(), {}

    def hand_out() -> None:
        """Workers may have joined since the last time."""
        room = _AHEAD * max(2, sum(client.nthreads().values())) - len(handed)
        for number, values in itertools.islice(waiting, max(0, room)):
            future = client.submit(task_of(cell_of(base, values), seed, fights, reference), pure=False)
            handed[future.key] = number
            running.add(future)

    hand_out()
    for future in running:
        number, row = handed.pop(future.key), future.result()
        hand_out()
        yield number, row
