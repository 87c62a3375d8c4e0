"""Long work reports its progress, can be cancelled, and speaks the language of its call."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rixe.agents.training.recipe import Recipe
from rixe.experiments import Cancelled, arena, balance, day, make_card, simulate, stress, sweep
from rixe.experiments.running.batches import in_order
from rixe.experiments.training import train
from rixe.scenarios import InputError
from rixe.sim.language.translation import language, speaking

pytestmark = pytest.mark.xdist_group("rpg2")

ENDLESS = 10**11
BANDITS = {"sides.bandits.Bandit.count": [2, 3, 4]}
WORK = {
    "simulate": lambda **more: simulate("bridge-ambush", 40, 1, **more),
    "stress": lambda **more: stress("duel-at-dawn", 8, 1, **more),
    "balance": lambda **more: balance("bridge-ambush", "fair", BANDITS, 20, 1, **more),
    "sweep": lambda **more: sweep("bridge-ambush", BANDITS, 20, 1, **more),
    "day": lambda **more: day(["bridge-ambush"] * 2, fights=20, seed=1, **more),
    "arena": lambda **more: arena(["duel-at-dawn"], ["basic", "veteran"], 20, 1, **more),
    "make_card": lambda **more: make_card("duel-at-dawn", seed=1, **more),
}


def cancelling():
    """Keywords that cancel a call as soon as it has done something."""
    cancel = threading.Event()
    return {"cancel": cancel, "progress": lambda now: now.done and cancel.set()}


@pytest.mark.parametrize("name", WORK)
def test_work_reports_progress_and_stops_there_in_silence(name, capfd):
    with pytest.raises(Cancelled):
        WORK[name](**cancelling())
    assert capfd.readouterr() == ("", "")


def test_progress_counts_up_to_its_total_in_the_calls_language():
    seen = []
    simulate("bridge-ambush", 40, 1, progress=seen.append, lang="fr")
    assert [(now.done, now.total, now.unit) for now in seen] == [(0, 40, "combats"), (40, 40, "combats")]
    assert language() == "en"


@pytest.mark.parametrize("more", [{}, {"decisions": True}, {"agents": {"party": "search:deep"}}], ids=str)
def test_another_thread_cancels_and_the_earlier_result_stays(tmp_path, more):
    simulate("bridge-ambush", 5, 1, out=tmp_path)
    earlier = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    started, cancel = threading.Event(), threading.Event()
    keywords = {"out": tmp_path, "overwrite": True, "progress": lambda now: started.set(), "cancel": cancel}
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(simulate, "bridge-ambush", ENDLESS, jobs=1, **keywords, **more)
        call.add_done_callback(lambda _: started.set())
        started.wait()
        cancel.set()
    assert isinstance(call.exception(), Cancelled)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == earlier


def test_a_cancelled_sweep_writes_no_table_and_resumes_to_the_same_rows(tmp_path):
    with pytest.raises(Cancelled):
        WORK["sweep"](out=tmp_path / "grid.csv", **cancelling())
    assert not (tmp_path / "grid.csv").exists()
    assert WORK["sweep"](out=tmp_path / "grid.csv").rows == WORK["sweep"]().rows


def test_training_that_is_cancelled_before_its_first_checkpoint_leaves_nothing(tmp_path):
    pytest.importorskip("torch")
    with pytest.raises(Cancelled):
        train("duel-at-dawn", tmp_path / "mine.npz", seed=1, recipe=Recipe(environments=4, horizon=4), **cancelling())
    assert list(tmp_path.iterdir()) == []


def test_worker_threads_speak_the_callers_language():
    with speaking("fr"):
        assert set(in_order(lambda item, stop: language(), range(4), 2)) == {"fr"}


def test_a_refusal_is_in_the_calls_language():
    with pytest.raises(InputError, match="Vérifiez le chemin"):
        simulate("xyzzy", lang="fr")
