"""Sweeps and datasets on a real Dask cluster, on this machine."""

import logging
import os
import signal
import subprocess
import sys

import pytest

from rixe.experiments import simulate, sweep
from rixe.experiments.analyses.sweep.journal import Journal
from rixe.experiments.running import cluster
from rixe.scenarios import load
from support import DATA
from support.archery import FOES, HERO_ATT, match
from support.commands import refusal, rixe
from support.policies import random_policy

distributed = pytest.importorskip("distributed")

pytestmark = pytest.mark.xdist_group("systmj")


def test_a_worker_is_lost_and_the_rows_are_the_same(monkeypatch):
    vary = {HERO_ATT: "-20..20:2", FOES: "1..2"}
    expected, add = sweep(match(), vary, 2000, 1, jobs=1).rows, Journal.add
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=logging.CRITICAL, **options) as local,
        distributed.Client(local) as client,
    ):
        pids, killed = client.run(os.getpid), []

        def add_and_kill(journal, number, row):
            add(journal, number, row)
            if len(journal.rows) > 3 and not killed:
                killed.extend([address for address, tasks in client.processing().items() if tasks][:1])
                for address in killed:
                    os.kill(pids[address], getattr(signal, "SIGKILL", signal.SIGTERM))

        monkeypatch.setattr(Journal, "add", add_and_kill)
        assert sweep(match(), vary, 2000, 1, scheduler=local.scheduler_address).rows == expected
        assert killed
        assert killed[0] not in client.nthreads()


def test_local_workers_play_every_kind_of_agent(tmp_path):
    (tmp_path / "mine.toml").write_text('[[rule]]\nthen = "target Hero"\n', encoding="utf-8")
    (tmp_path / "policy.npz").write_bytes(random_policy("systmj"))
    vary = {
        "agent.foes": ["basic", "veteran", "search:quick", str(tmp_path / "mine.toml"), str(tmp_path / "policy.npz")]
    }
    assert sweep(match(), vary, 8, 1, scheduler="local", jobs=1).rows == sweep(match(), vary, 8, 1).rows


@pytest.fixture
def client():
    """Its scheduler and its worker run in this process."""
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    options |= {"protocol": "tcp://", "processes": False, "silence_logs": logging.CRITICAL}
    local = distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options)
    with local, distributed.Client(local, set_as_default=False) as client:
        yield client


def test_a_client_plays_a_dataset_and_is_left_open(client, tmp_path):
    scenarios, options = [match(), load(match(), {FOES: 2})], {"events": True, "decisions": True}
    here = simulate(scenarios, 300, 1, **options)
    there = simulate(scenarios, 300, 1, scheduler=client, out=tmp_path, **options)
    for table in ("scenarios", "fights", "fighters", "events", "decisions"):
        assert getattr(there, table).equals(getattr(here, table))
    assert sweep(match(), {FOES: "1..3"}, 9, 1, scheduler=client).rows == sweep(match(), {FOES: "1..3"}, 9, 1).rows
    assert client.submit(abs, -1).result() == 1


WITHOUT_RIXE = """
import asyncio, sys
sys.modules["rixe"] = None
from distributed import Scheduler, Worker

async def main():
    options = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with Scheduler(port=0, **options) as scheduler, Worker(scheduler.address, nthreads=1, **options):
        print(scheduler.address, flush=True)
        await scheduler.finished()

asyncio.run(main())
"""


def test_a_cluster_without_rixe_and_a_lost_scheduler_each_give_one_message(monkeypatch):
    command = [sys.executable, "-c", WITHOUT_RIXE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            run = ("run", DATA / "systmj-duel.toml", "-n", 5, "--scheduler", process.stdout.readline().strip())
            assert "has no rixe" in refusal(*run)
            monkeypatch.setattr(cluster, "_is_ready", lambda future: process.kill())
            outcome = rixe(*run)
        finally:
            process.kill()
    assert (outcome.status, outcome.err.count("\n")) == (1, 1) and "no longer answers" in outcome.err
