"""Sweeps on a real Dask cluster, on this machine."""

import logging
import os
import signal

import pytest

from rixe.experiments import sweep
from rixe.experiments.analyses.sweep.journal import Journal
from support.archery import FOES, HERO_ATT, match
from support.policies import random_policy

distributed = pytest.importorskip("distributed")

pytestmark = pytest.mark.xdist_group("systmj")


def test_a_worker_is_lost_and_the_rows_are_the_same(monkeypatch):
    vary = {HERO_ATT: "-20..20:2", FOES: "1..2"}
    expected, add = sweep(match(), vary, 2000, 1, jobs=1).rows, Journal.add
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, silence_logs=logging.CRITICAL, **options
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        pids, killed = client.run(os.getpid), []

        def add_and_kill(journal, number, row):
            add(journal, number, row)
            if len(journal.rows) > 3 and not killed:
                killed.extend([address for address, tasks in client.processing().items() if tasks][:1])
                for address in killed:
                    os.kill(pids[address], getattr(signal, "SIGKILL", signal.SIGTERM))

        monkeypatch.setattr(Journal, "add", add_and_kill)
        assert sweep(match(), vary, 2000, 1, scheduler=cluster.scheduler_address).rows == expected
        assert killed
        assert killed[0] not in client.nthreads()


def test_local_workers_play_every_kind_of_agent(tmp_path):
    (tmp_path / "mine.toml").write_text('[[rule]]\nthen = "target Hero"\n', encoding="utf-8")
    (tmp_path / "policy.npz").write_bytes(random_policy("systmj"))
    vary = {
        "agent.foes": ["basic", "veteran", "search:quick", str(tmp_path / "mine.toml"), str(tmp_path / "policy.npz")]
    }
    assert sweep(match(), vary, 8, 1, scheduler="local", jobs=1).rows == sweep(match(), vary, 8, 1).rows
