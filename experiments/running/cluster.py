"""Work on a Dask cluster. Workers need rixe and none of the user's files, and the scheduler needs neither."""

import itertools
import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from ...agents.learned.policies import Learned, policy_from
from ...agents.registry import agents_of
from ...scenarios import InputError, Scenario, load
from ...sim.core.version import ENGINE_VERSION, package_version
from ...sim.language.translation import tr
from ..storage.atomic_write import WriteError
from .batches import job_count
from .progress import stop_if_cancelled

R = TypeVar("R")

_AHEAD = 4  # tasks handed out for each thread of the cluster
_PATIENCE = 30  # seconds for the scheduler to answer


class _Policy(NamedTuple):
    """A trained policy on its way: its network holds addresses, which mean nothing in another process."""

    content: bytes
    name: str


class Packed:
    """A scenario with nothing left to look up, which can be pickled."""

    def __init__(self, scenario: Scenario) -> None:
        agents = agents_of(scenario)
        portable = {id(a): _Policy(a.content, a.name) if isinstance(a, Learned) else a for a in agents}
        self._agents = {one.id: portable[id(agent)] for one, agent in zip(scenario.fighters, agents, strict=True)}
        self._document = scenario.document()

    def unpacked(self) -> Scenario:
        scenario = load(self._document)
        policies = {agent for agent in self._agents.values() if isinstance(agent, _Policy)}
        read = {policy: policy_from(*policy, scenario.system, scenario.spec.mode) for policy in policies}
        agents = {key: read[agent] if isinstance(agent, _Policy) else agent for key, agent in self._agents.items()}
        return scenario.cast_with(agents, scenario.fighters[0].agent_origin)


def _errand() -> Callable[[bytes, tuple[int, str]], tuple[str, Any]]:
    """A local function travels as its code, so it runs where rixe is absent. It returns what went wrong, unraised."""

    def rixe(task: bytes, version: tuple[int, str]) -> tuple[str, Any]:
        import importlib
        import pickle

        import cloudpickle
        from distributed import get_worker

        try:
            theirs = importlib.import_module("rixe.sim.core.version")
            if (theirs.ENGINE_VERSION, theirs.package_version()) != version:
                return "no rixe", get_worker().address
        except (ImportError, AttributeError):
            return "no rixe", get_worker().address
        try:
            work = pickle.loads(task)
        except (ImportError, AttributeError) as error:
            return "no code", str(error)
        try:
            return "done", cloudpickle.dumps(work())
        except Exception as error:
            return "failed", cloudpickle.dumps(error)

    return rixe


def _lost(error: BaseException) -> WriteError:
    from distributed import KilledWorker

    reason = tr("its workers keep dying") if isinstance(error, KilledWorker) else tr("its scheduler no longer answers")
    return WriteError(
        tr("the cluster gave up ({reason}). With --out, the same command goes on from here.", reason=reason)
    )


@contextmanager
def connected(scheduler: Any, jobs: int | None) -> Iterator[Any]:
    """`scheduler` is an address, "local", or the caller's own client or cluster, which is left open."""
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        raise InputError(tr("--scheduler needs Dask. Install rixe with its extra: rixe[cluster].")) from None
    if isinstance(scheduler, Client):
        yield scheduler
        return
    address = getattr(scheduler, "scheduler_address", scheduler)
    if not isinstance(address, str):
        raise InputError(tr('scheduler is an address, "local", or a Dask Client.'))
    with ExitStack() as stack:
        for logger in map(logging.getLogger, ("distributed.client", "distributed.batched", "distributed.core")):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)  # they tell a lost scheduler in tracebacks
        if address == "local":
            options = {
                "threads_per_worker": 1,
                "host": "127.0.0.1",
                "dashboard_address": "127.0.0.1:0",  # or it takes a fixed port, even with no dashboard
                "scheduler_kwargs": {"dashboard": False},
                "silence_logs": logging.ERROR,
            }
            cluster = LocalCluster(n_workers=job_count(jobs), **options)
            stack.enter_context(cluster)
            address = cluster.scheduler_address
        try:
            client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            template = "--scheduler {address}: no scheduler answers ({reason}). Check the address, or give `local`."
            raise InputError(tr(template, address=address, reason=error)) from None
        try:
            yield client
        finally:
            with suppress(OSError, CancelledError):
                client.close(timeout=2)


@contextmanager
def _speaking_to(client: Any) -> Iterator[None]:
    from distributed import KilledWorker

    if client.status != "running":
        raise _lost(OSError())
    try:
        yield
    except (KilledWorker, CancelledError, OSError) as error:
        raise _lost(error) from error
    except Exception as error:  # a client that has lost its scheduler fails in many ways
        if client.status != "running":
            raise _lost(error) from error
        raise


def on_cluster(client: Any, tasks: Iterable[Callable[[], R]]) -> Generator[R, None, None]:
    """Their results, in order. Dask does again whatever a lost worker held."""
    import cloudpickle

    waiting, handed, errand = iter(tasks), deque[Any](), _errand()
    version, warned = (ENGINE_VERSION, package_version()), False
    try:
        while True:
            stop_if_cancelled()
            with _speaking_to(client):
                threads = sum(client.nthreads(callback_timeout=_PATIENCE).values())  # workers come and go
            for task in itertools.islice(waiting, max(0, _AHEAD * max(2, threads) - len(handed))):
                packed = cloudpickle.dumps(task)
                with _speaking_to(client):
                    handed.append(client.submit(errand, packed, version, pure=False))
            if not handed:
                return
            if not threads and not warned:
                logging.getLogger("rixe").warning(tr("The scheduler has no worker. Waiting for one to join."))
            warned = not threads
            with _speaking_to(client):
                if not _is_ready(handed[0]):
                    continue
                outcome, content = handed.popleft().result(timeout=_PATIENCE)
            yield _opened(outcome, content)
    finally:
        for future in handed:
            future.release()


def _is_ready(future: Any) -> bool:
    with suppress(TimeoutError):
        future.exception(timeout=0.5)
    return future.done()


def _opened(outcome: str, content: Any) -> Any:
    if outcome == "no rixe":
        template = "the worker {address} has no rixe, or another version. Install the same one on every worker."
        raise InputError(tr(template, address=content))
    if outcome == "no code":
        template = "a worker lacks some of this work's code ({reason}). Install the same rixe and policies everywhere."
        raise InputError(tr(template, reason=content))
    if outcome == "failed":
        raise pickle.loads(content)
    return pickle.loads(content)
