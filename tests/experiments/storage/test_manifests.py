"""A results folder stands for its scenario, even one from the released engine."""

import json
import shlex
from pathlib import Path

import pytest

from rixe.agents.registry import agents_of
from rixe.experiments import simulate
from rixe.experiments.storage.manifests import read_run
from rixe.scenarios import load
from rixe.scenarios.files.writing import to_toml
from support.commands import refusal, rixe
from support.files import FORMAT_1, fight, write

pytestmark = pytest.mark.xdist_group("rpg2")

OLD = FORMAT_1 / "results"
SAME_DICE = ("-n", 60, "--seed", 4, "--json")


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Its tactics name fighters by their `count`."""
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "mine.toml", '[[rule]]\nfor = "Bandit"\nif = "round above 1"\nthen = "flee"\n')
    foes = [{"name": "Bandit", "like": "bandit", "count": 2}]
    write(tmp_path, "x.toml", to_toml(fight([{"name": "Ann", "like": "bandit"}], foes, side_b={"agent": "mine.toml"})))
    assert rixe("run", "x.toml", "-n", 20, "--seed", 1, "--out", "out").status == 0


@pytest.mark.parametrize(
    "flags",
    [
        "run",
        "run --set sides.b.Bandit.count=3",
        "run --set sides.b.agent=basic",
        "run --agent b=berserker --forbid unbalanced",
        "sweep --vary sides.b.Bandit.count=1,3",
    ],
)
def test_a_folder_gives_what_its_scenario_gives(stored, flags):
    expected = rixe(*flags.split(), "x.toml", *SAME_DICE).json
    Path("mine.toml").unlink()
    assert rixe(*flags.split(), "out", *SAME_DICE).json == expected


@pytest.mark.parametrize("command", ["replay --round 1", "balance --vary distance=5,9 -n 20"])
def test_a_scenario_saved_from_a_folder_brings_its_tactics(stored, command):
    rules = agents_of(load("x.toml"))[1].rules
    Path("mine.toml").unlink()
    assert rixe(*command.split(), "out", "--out", "saves/new.toml").status == 0
    assert agents_of(load("saves/new.toml"))[1].rules == rules


def test_counts_come_back_with_the_same_names_and_ids(tmp_path):
    a = [{"name": "Orc", "count": 1}, {"name": "Orc", "count": 2, "max_hp": 3}, {"name": "Elf 2"}]
    b = [{"name": "Orc", "count": 2}, {"name": "Elf", "id": "e", "count": 2}]
    original = simulate(fight(a, b), 1, out=tmp_path).scenario
    again = read_run(tmp_path).scenario
    assert again.document() == original.document()
    assert [f.spec.name for f in again.fighters] == [f.spec.name for f in original.fighters]


def test_the_hint_after_running_a_folder_replays_that_run(stored):
    hint = rixe("run", "out", "-n", 60, "--seed", 2).out.splitlines()[-1].partition("rixe ")[2]
    told = rixe(*shlex.split(hint))
    assert told.status == 0 and told.out == rixe(*shlex.split(hint.replace("out", "x.toml"))).out


def test_the_folder_of_a_sweep_runs_too(stored):
    rixe("sweep", "x.toml", "--vary", "distance=1,2", "-n", 2, "--out", "grid")
    assert rixe("run", "grid", *SAME_DICE).json["sides"] == rixe("run", "x.toml", *SAME_DICE).json["sides"]
    assert "keeps no fights" in refusal("replay", "grid")


def test_a_policy_in_python_must_be_replaced(tmp_path):
    simulate(fight(), 1, agents={"a": lambda seen: seen["action_mask"].argmax(axis=1)}, out=tmp_path)
    assert "Give it an --agent" in refusal("run", tmp_path)
    assert "Replay it from Python" in refusal("replay", tmp_path)
    assert rixe("run", tmp_path, "-n", 1, "--agent", "a=basic").status == 0


@pytest.mark.parametrize(
    "command",
    [
        ("run", "-n", 20),
        ("check",),
        ("replay", "--seed", 5),
        ("sweep", "--vary", "distance=5,9", "-n", 5),
        ("balance", "--vary", "distance=5,9", "-n", 20),
        ("advise", "--for", "aldric", "-n", 5),
        ("arena", "--agents", "basic,veteran", "-n", 5),
    ],
    ids=lambda command: command[0],
)
def test_an_old_folder_runs_and_says_once_what_differs(command):
    outcome = rixe(*command, OLD)
    assert (outcome.status, outcome.err.count("engine version 1")) == (0, 1), outcome.err


def test_an_old_folder_keeps_the_users_tactics_and_takes_todays_veteran():
    old, original = agents_of(read_run(OLD).scenario), agents_of(load(FORMAT_1 / "rpg2.toml"))
    assert old[0].rules == original[0].rules
    assert old[-1].document() == json.loads((OLD / "manifest.json").read_bytes())["tactics"]["tactics.toml"]


def test_the_notice_names_new_rulings_and_those_that_are_not_the_default(stored):
    manifest = json.loads(Path("out/manifest.json").read_bytes())
    rules = manifest["scenario"]["rules"]
    new, kept = [key for key, value in rules.items() if value is False][:2]
    del rules[new]
    rules[kept] = True
    write(Path("out"), "manifest.json", json.dumps(manifest | {"engine_version": 1}))
    notice = read_run("out").scenario.warnings[0]
    assert f"what it played: {new}." in notice and f"defaults: {kept} = true." in notice


def test_an_old_folders_fights_are_not_replayed_with_other_dice():
    message = refusal("replay", OLD, "--fight", 3)
    assert "dice differ" in message and f"rixe run {OLD}" in message
