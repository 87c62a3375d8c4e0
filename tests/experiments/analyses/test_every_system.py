"""One light pass of the four commands over every mode."""

import pickle

import pytest

from rixe.agents.runtime import kernel, simulator
from rixe.experiments import balance, day, simulate, stress, sweep
from rixe.experiments.analyses.stress.variants import variants_of
from rixe.experiments.analyses.sweep.cells import task_of
from rixe.scenarios import InputError, load, shipped
from support import DATA
from support.commands import rixe
from support.modes import every_mode, every_system, scenarios_of


def smallest(system, mode):
    return min(
        (s for s in scenarios_of(system, mode) if s.name in shipped.encounters()),
        key=lambda scenario: len(scenario.fighters),
    )


@every_mode
def test_stress_can_make_nearly_every_change(system, mode):
    scenario = smallest(system, mode)
    found = stress(scenario, 16, 1, jobs=1)
    assert len(found.effects) + len(found.skipped) == len({variant.text for variant in variants_of(scenario)})
    assert len(found.skipped) < len(found.effects) / 4, found.skipped
    assert any(effect.win_change.mean for effect in found.effects)


@every_mode
def test_balance_proposes_something_closer(system, mode):
    scenario = smallest(system, mode)
    before = simulate(scenario, 1000, 1, jobs=1).summary.sides[scenario.sides[scenario.players].name].win.mean
    target = before + (0.25 if before < 0.5 else -0.25)
    found = balance(scenario, f"win={target:.2f}", fights=1600, seed=1, jobs=1)
    assert abs(found.best.reached["win"].mean - target) < 0.15


@every_mode
def test_a_cell_is_the_same_in_simulate_in_a_sweep_and_on_a_worker(system, mode):
    scenario = smallest(system, mode)
    (row,) = sweep(scenario, {"max_rounds": [scenario.spec.max_rounds]}, 200, 1, jobs=1).rows
    summary = simulate(scenario, 200, 1, jobs=1).summary
    assert (row["win"], row["rounds"]) == (summary.sides[summary.players].win.mean, summary.rounds.mean)
    assert ("casualties" in row) == bool(scenario.army_sizes)
    assert pickle.loads(pickle.dumps(task_of(scenario, 1, 200, None)))().items() < row.items()


@every_mode
def test_a_day_is_the_same_compiled_or_not(system, mode, monkeypatch):
    scenario = smallest(system, mode)
    if scenario.mode.whole_armies or scenario.mode.contest:
        with pytest.raises(InputError, match=r"armies|chase or a debate"):
            day([scenario] * 2)
        return
    compiled = day([scenario] * 4, ["none", "1h", "3d"], 8, 1, jobs=1)
    monkeypatch.setattr(simulator, "kernel_for", lambda system, mode: kernel.serve)
    assert day([scenario] * 4, ["none", "1h", "3d"], 8, 1, jobs=1) == compiled


@every_system
def test_wounds_tell_and_rest_helps(system):
    duel = load(DATA / f"{system}-duel.toml", {"sides.a.A.minion": False} if system == "fluid" else {})
    tired, rested = (day([duel] * 2, rest, 8000, 1, jobs=1).fights[1] for rest in ("none", "300d"))
    assert tired.win.high < tired.fresh_win.low
    assert tired.win.high < rested.win.low
    assert rested.win.low < rested.fresh_win.high + 0.01


@every_mode
def test_the_commands_print(system, mode):
    name = smallest(system, mode).name
    assert rixe("sweep", name, "--vary", "max_rounds=50,60", "-n", 4, "--jobs", 1).out.count("\n") == 6
    assert "On target" in rixe("balance", name, "--vary", "max_rounds=50,60", "-n", 4, "--jobs", 1).out
