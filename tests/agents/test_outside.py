"""Policies from elsewhere, named as `module:function`."""

import json
import pickle
import sys

import numpy as np
import pytest

from rixe.agents import as_policy
from rixe.agents.outside import imported
from rixe.experiments import arena, day, replay, simulate, sweep
from rixe.scenarios import InputError, load
from support import DATA
from support.commands import refusal, rixe
from support.envs import first_legal
from support.files import fight, write

pytestmark = pytest.mark.xdist_group("rpg2")

DUEL = DATA / "rpg2-duel.toml"
MODULE = """
from pathlib import Path
from rixe.agents import as_policy

Path("imported").touch()
calls = []

def act(observations):
    calls.append(len(observations["fight"]))
    return observations["action_mask"].argmax(axis=1)

def broken(observations):
    return observations["nothing"]

named = as_policy(act, name="veteran", max_fighters=2)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    write(tmp_path, "mine.py", MODULE)
    write(tmp_path, "duel.toml", DUEL.read_bytes())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    sys.modules.pop("mine", None)


@pytest.mark.parametrize(
    "line",
    [
        "run duel.toml -n 4 --agent a=mine:act --report a.html",
        "run duel.toml duel.toml -n 4 --agent a=mine:act",
        "replay duel.toml --agent a=mine:act",
        "stress duel.toml -n 2 --only start --agent a=mine:act",
        "balance duel.toml -n 2 --vary distance=1,2 --agent a=mine:act",
        "sweep duel.toml -n 2 --vary agent.a=basic,mine:act --json --out swept",
        "day duel.toml duel.toml -n 4 --agent b=mine:act",
        "arena duel.toml -n 2 --agents basic,mine:act --json",
    ],
)
def test_every_command_that_plays_takes_it(folder, line):
    outcome = rixe(*line.split())
    assert outcome.status == 0, outcome.err
    assert sys.modules["mine"].calls


def test_it_plays_as_the_function_itself_does(folder):
    expected = simulate(DUEL, 20, 1, agents={"a": first_legal}).fighters
    for name in ("mine:act", "mine.py:act", f"{folder}/mine.py:named"):
        for agent in (name, pickle.loads(pickle.dumps(imported(name)))):
            assert simulate(DUEL, 20, 1, agents={"a": agent}).fighters.equals(expected)


def test_no_file_can_name_code(folder):
    write(folder, "side.toml", DUEL.read_text().replace('agent = "basic"', 'agent = "mine:act"'))
    write(folder, "varied.toml", 'scenario = "duel.toml"\n[vary]\nagent.a = ["basic", "mine.py:act"]\n')
    write(folder, "set.toml", 'scenario = "duel.toml"\n[set]\nagent.a = "mine:act"\n[vary]\ndistance = [1]\n')
    write(folder, "party.csv", "name,agent\nAnn,mine:act\n")
    write(folder, "tactics.toml", '[[rule]]\nuse = "mine:act"\n')
    simulate(DUEL, 1, out="run")
    manifest = json.loads((folder / "run/manifest.json").read_text())
    write(folder, "run/manifest.json", json.dumps(manifest | {"agents": dict.fromkeys(manifest["agents"], "mine:act")}))
    for line in ("run side.toml", "sweep varied.toml", "sweep set.toml", "run duel.toml --party party.csv", "run run"):
        assert "no file may" in refusal(*line.split())
    assert "there is no file" in refusal("run", DUEL, "--agent", "a=tactics.toml")
    assert not (folder / "imported").exists()


def test_a_folder_never_mistakes_it_for_an_agent_of_the_same_name(folder):
    shown = rixe("run", DUEL, "-n", 3, "--seed", 1, "--agent", "a=mine:named", "--out", "run").out
    assert "--agent" in refusal("run", "run")
    hint = next(line for line in shown.splitlines() if line.startswith("A typical fight:"))
    assert "a=mine:named" in hint
    assert rixe("replay", "run", "--seed", 1, "--agent", "a=mine:named").status == 0


def test_a_saved_scenario_says_that_it_lacks_the_policy(folder):
    outcome = rixe(
        *["balance", "duel.toml", "-n", "2", "--vary", "distance=1,2", "--agent", "a=mine:act", "--out", "new.toml"]
    )
    assert "mine:act" in outcome.err and "mine:act" not in (folder / "new.toml").read_text()
    assert rixe("run", "new.toml", "-n", 1).status == 0


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nowhere:act", 'no module "nowhere"'),
        ("nowhere.py:act", "no file nowhere.py"),
        ("mine:akt", "act, broken"),
        ("mine:calls", "not a function"),
        ("mine:broken", "KeyError: 'nothing'"),
        ("mine:broken", "mine.py, line 13"),
        ("faulty:act", "No module named 'absent'"),
        ("search:fast", "quick, deep"),
    ],
)
def test_a_mistake_gets_one_message(folder, name, words):
    write(folder, "faulty.py", "import absent\n")
    assert words in refusal("run", DUEL, "-n", 2, "--agent", f"a={name}")


@pytest.mark.parametrize("rows", [2, 40])
def test_it_sees_the_rows_that_it_was_trained_on(rows):
    def last_legal(seen):
        shapes.add(seen["fighters"].shape[1:2] + seen["present"].shape[1:])
        return seen["action_mask"].shape[1] - 1 - seen["action_mask"][:, ::-1].argmax(axis=1)

    shapes, scenario = set(), DUEL if rows == 2 else fight([{"name": "Ann"}], [{"name": "Bob", "count": 3}])
    own = simulate(scenario, 10, 1, agents={"a": as_policy(last_legal, max_fighters=rows)})
    assert shapes == {(rows, rows)}
    assert own.fighters.equals(simulate(scenario, 10, 1, agents={"a": last_legal}).fighters)
    with pytest.raises(InputError, match="sees up to 2 fighters, and bridge-ambush has"):
        simulate("bridge-ambush", 1, agents={"party": as_policy(last_legal, max_fighters=2)})


def test_it_can_learn_which_fight_each_row_belongs_to():
    def noting(seen, info):
        asked.extend(zip(*(info[key].tolist() for key in ("fight", "round", "fighter", "side")), strict=True))
        assert set(info["seed"]) == {5} and set(info["scenario"]) == {"tavern-brawl"}
        questions.update(info["question"])
        return first_legal(seen)

    asked, questions, scenario = [], set(), load("tavern-brawl").with_agents({"sailors": noting})
    decisions = simulate(scenario, 4, 5, decisions=True).decisions.filter(side="sailors")
    assert asked == decisions.select("fight", "round", "fighter_id", "side").rows() and "action" in questions
    expected, asked = [row for row in asked if row[0] == 3], []
    replay(scenario, 5, 3)
    assert asked == expected


def test_two_lambdas_meet():
    pair = [lambda seen: first_legal(seen), lambda seen: np.argmax(seen["action_mask"], 1)]
    names = ["python:<lambda> (1)", "python:<lambda> (2)"]
    assert arena([DUEL], [*pair, as_policy(first_legal, name="mine")], 2, 1).agents == [*names, "mine"]
    assert sweep(DUEL, {"agent.a": pair}, 2, 1).table["agent.a"].to_list() == names
    with pytest.raises(InputError, match="each named once"):
        arena([DUEL], pair[:1] * 2, 2, 1)


def test_a_day_carries_a_party_over_under_a_policy():
    victim = {"name": "Ann", "max_hp": 20, "forbid": ["parry", "dodge"]}
    scenario = load(
        fight([victim], [{"like": "bandit", "agent": "basic"}], side_a={"goal": {"survive": 3}}, distance=0),
        {"rules.local_hp": False},
    )
    found = day([scenario.with_agents({"a": first_legal})] * 3, "none", 100, 1)
    assert found.fights[0].win == simulate(scenario, 100, 1, agents={"a": first_legal}).summary.sides["a"].win
    assert found.fights[2].win.high < found.fights[2].fresh_win.mean
