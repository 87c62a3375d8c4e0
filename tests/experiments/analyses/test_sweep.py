"""`sweep`: its rows, its files, and taking up where it stopped."""

import csv
import json
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest

from rixe.agents.runtime import kernel
from rixe.experiments import Estimate, report, simulate, sweep
from rixe.experiments.analyses.sweep.experiment_files import read_experiment, studies
from rixe.experiments.analyses.sweep.grids import cell_of, new_warnings, probes, values_of
from rixe.experiments.analyses.sweep.journal import Journal
from rixe.scenarios import InputError, load
from rixe.scenarios.files.writing import to_toml
from support.archery import FOES, HERO_ATT, HERO_HP, agrees, match, odds
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("systmj")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("match.toml").write_text(to_toml(match()), encoding="utf-8")


def estimate(row, name):
    return Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..3", [1, 2, 3]),
        ("-10..10:10", [-10, 0, 10]),
        ("0.1..0.4", [0.1, 0.2, 0.3, 0.4]),
        ("0..1:0.5", [0.0, 0.5, 1.0]),
        ("true,false", [True, False]),
        ("1d6, 2d6", ["1d6", "2d6"]),
        ('[], ["aim", "charge"]', [[], ["aim", "charge"]]),
    ],
)
def test_values(text, values):
    assert repr(values_of("path", text)) == repr(values)


def test_rows_are_those_of_simulate():
    found = sweep("match.toml", {FOES: "1..2", "agent.foes": "basic,random"}, 5000, 7, jobs=2)
    assert [(row[FOES], row["agent.foes"]) for row in found.rows] == [
        (n, a) for n in (1, 2) for a in ("basic", "random")
    ]
    for row in found.rows:
        summary = simulate(load("match.toml", {FOES: row[FOES]}), 5000, 7, agents={"foes": row["agent.foes"]}).summary
        party = summary.sides["party"]
        expected = [party.win, party.any_dead, party.wiped_out, summary.draw, summary.rounds]
        assert [estimate(row, name) for name in ("win", "any_dead", "wiped_out", "draw", "rounds")] == expected
    assert agrees(estimate(found.rows[2], "win_change"), odds({FOES: 2}).win - odds().win)
    assert found.table.shape == (4, 21)


def test_it_never_recompiles(monkeypatch):
    simulate("match.toml", 1)
    monkeypatch.setattr(kernel, "build", lambda *arguments: pytest.fail("an engine was built"))
    vary = {FOES: [1, 20], "rules.parry_missiles": "true,false", "agent.party": "veteran,random"}
    assert len(sweep("match.toml", vary, 2, 1, jobs=1).rows) == 8


def test_killed_half_way_it_resumes_to_the_same_table():
    arguments = ["sweep", "match.toml", "--vary", f"{HERO_ATT}=-30..49", "-n", "3000", "--jobs", "1", "--out"]
    simulate("match.toml", 1)
    journal = Path(".killed.csv.unfinished")
    with subprocess.Popen([sys.executable, "-m", "rixe.experiments.cli", *arguments, "killed.csv"]) as process:
        while process.poll() is None and not (journal.exists() and journal.read_bytes().count(b"\n") > 10):
            time.sleep(0.002)
        process.kill()
    assert not Path("killed.csv").exists()
    with journal.open("ab") as file:
        file.write(b'[79, {"fights": 1')  # as if it had died while writing
    resumed = rixe(*arguments, "killed.csv", "--json")
    assert "are done already" in resumed.err
    assert rixe(*arguments, "whole.csv", "--seed", resumed.json["seed"]).status == 0
    assert Path("killed.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert not journal.exists()


def interrupt(monkeypatch, vary):
    add = Journal.add

    def add_then_stop(journal, number, row):
        add(journal, number, row)
        if number == 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "add", add_then_stop)
        with pytest.raises(KeyboardInterrupt):
            sweep("match.toml", vary, 100, 1, jobs=1, out="out")


def test_finished_cells_are_not_played_again(monkeypatch):
    interrupt(monkeypatch, {FOES: "1..4"})
    added, add = [], Journal.add
    monkeypatch.setattr(Journal, "add", lambda journal, number, row: (added.append(number), add(journal, number, row)))
    found = sweep("match.toml", {FOES: "1..4"}, 100, out="out")
    assert added == [0, 2, 3]  # the first is the reference of the paired differences
    assert pl.read_parquet("out/sweep.parquet").equals(found.table)
    assert json.loads(Path("out/manifest.json").read_text(encoding="utf-8"))["seed"] == 1


@pytest.mark.parametrize("edited", ["match.toml", "npcs.toml"])
def test_it_does_not_resume_once_a_file_has_changed(monkeypatch, edited):
    Path("npcs.toml").write_text('[[fighter]]\nname = "Orc"\nmax_hp = 3\n', encoding="utf-8")
    vary = {"sides.foes.Foe.like": ["npcs.toml#Orc"], FOES: "1..4"}
    interrupt(monkeypatch, vary)
    Path(edited).write_text(Path(edited).read_text(encoding="utf-8").replace("= 3", "= 4"), encoding="utf-8")
    with pytest.raises(InputError, match="holds another sweep"):
        sweep("match.toml", vary, 100, 1, out="out")


def nested_files():
    """An axis names a roster that includes another, and tactics that use others."""
    Path("inner.toml").write_text('[[fighter]]\nname = "Orc"\nmax_hp = 3\n', encoding="utf-8")
    Path("outer.toml").write_text('[[fighter]]\nname = "Boss"\nlike = "inner.toml#Orc"\n', encoding="utf-8")
    Path("used.toml").write_text('[[rule]]\nif = "round above 3"\nthen = "flee"\n', encoding="utf-8")
    Path("mine.toml").write_text('[[rule]]\nuse = "used.toml"\n', encoding="utf-8")
    return {"sides.foes.Foe.like": ["outer.toml#Boss"], "agent.foes": ["basic", "mine.toml"], FOES: "1..2"}


def edit(name):
    Path(name).write_text(Path(name).read_text(encoding="utf-8").replace(" 3", " 4"), encoding="utf-8")


@pytest.mark.parametrize("edited", ["inner.toml", "used.toml"])
def test_it_does_not_resume_once_a_file_named_by_another_has_changed(monkeypatch, edited):
    vary = nested_files()
    interrupt(monkeypatch, vary)
    edit(edited)
    with pytest.raises(InputError, match="holds another sweep"):
        sweep("match.toml", vary, 100, 1, out="out")
    assert sweep("match.toml", vary, 100, 1, out="out", overwrite=True).rows == sweep("match.toml", vary, 100, 1).rows


def during(monkeypatch, deed):
    """Do this once, when the first cell is in."""
    add = Journal.add

    def add_then_do(journal, number, row):
        add(journal, number, row)
        monkeypatch.setattr(Journal, "add", add)
        deed()

    monkeypatch.setattr(Journal, "add", add_then_do)


def test_it_stops_when_a_roster_changes_under_it(monkeypatch):
    during(monkeypatch, lambda: edit("inner.toml"))
    with pytest.raises(InputError, match=r"inner\.toml changed during"):
        sweep("match.toml", nested_files(), 10, 1, jobs=1)


def test_the_scenario_itself_may_be_edited_meanwhile(monkeypatch):
    expected = sweep("match.toml", {FOES: "1..3"}, 50, 1).rows
    during(monkeypatch, lambda: edit("match.toml"))
    assert sweep("match.toml", {FOES: "1..3"}, 50, 1, jobs=1).rows == expected


@pytest.mark.parametrize("out", ["out", "out.csv"])
def test_a_second_sweep_to_the_same_place_is_refused(monkeypatch, out):
    refused, second = [], ("sweep", "match.toml", "--vary", "distance=5,9", "-n", 5, "--out", out, "--overwrite")
    during(monkeypatch, lambda: refused.append(rixe(*second)))
    first = sweep("match.toml", {FOES: "1..3"}, 10, 1, jobs=1, out=out)
    assert refused[0].status == 2 and "another rixe command is writing" in refused[0].err
    saved = pl.read_csv(out) if out.endswith(".csv") else pl.read_parquet("out/sweep.parquet")
    assert saved[FOES].to_list() == first.table[FOES].to_list()
    assert list(Path().rglob(".*")) == []


def test_formulas_stay_text():
    sweep("match.toml", {"title": ["=1+1", "@cmd", "plain"], HERO_ATT: [-5]}, 10, 1, out="table.csv")
    with Path("table.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["title"], row[HERO_ATT]) for row in csv.DictReader(file)]
    assert rows == [("'=1+1", "-5"), ("'@cmd", "-5"), ("plain", "-5")]


def test_paths_and_policies_in_python_can_be_saved():
    def first_legal(seen):
        return seen["action_mask"].argmax(axis=1)

    Path("mine.toml").write_text('[[rule]]\nthen = "target weakest"\n', encoding="utf-8")
    sweep("match.toml", {"agent.foes": ["basic", Path("mine.toml"), first_legal]}, 4, 1, out="out")
    assert pl.read_parquet("out/sweep.parquet")["agent.foes"].to_list() == ["basic", "mine.toml", "first_legal"]


def test_an_estimate_plays_next_to_nothing_and_writes_nothing():
    cost = rixe(
        "sweep", "match.toml", "--vary", "distance=1..50", "-n", "1e9", "--estimate", "--json", "--out", "a.csv"
    )
    assert (cost.json["cells"], cost.json["fights"]) == (50, 10**9)
    assert [path.name for path in Path().iterdir()] == ["match.toml"]


def test_an_axis_that_does_nothing_gets_a_warning():
    assert "Warning: --vary confined" in rixe("sweep", "match.toml", "--vary", "confined=false,true", "-n", 1).err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "say what to vary"),
        (["--vary", "agent.foes=basic,nobody"], 'unknown agent "nobody"'),
        (["--vary", f"{FOES}=1..200"], "128"),
        (["--vary", f"{HERO_HP}=2,5", "--vary", "sides.party.Hero.hp=1,4"], f"with {HERO_HP} = 2, sides"),
        (["--vary", "distance=1,1"], "each once"),
        (["--vary", "distance=1..2000", "--vary", "max_rounds=1..2000"], "4,000,000 cells"),
        (["--vary", "distance=1,2", "--out", "table.xlsx"], ".csv or .parquet"),
    ],
)
def test_mistakes_are_found_before_the_work(flags, words):
    assert words in refusal("sweep", "match.toml", "-n", 10, *flags)


def test_an_experiment_file_is_the_same_sweep_as_its_flags():
    Path("lab").mkdir()
    Path("lab/mine.toml").write_text('[[rule]]\nthen = "wait"\n', encoding="utf-8")
    text = f'scenario = "../match.toml"\nfights = 50\nseed = 3\nset.{HERO_HP} = 5\n[vary]\n{FOES} = "1..2"\n'
    Path("lab/study.toml").write_text(text + 'agent.foes = ["basic", "mine.toml"]\n', encoding="utf-8")
    flags = ("--set", f"{HERO_HP}=5", "--vary", f"{FOES}=1..2", "--vary", f"agent.foes=basic,{Path('lab/mine.toml')}")
    rows = rixe("sweep", "match.toml", *flags, "-n", 50, "--seed", 3, "--json").json["rows"]
    assert rixe("sweep", "lab/study.toml", "--json").json["rows"] == rows


@pytest.mark.parametrize("name", studies())
def test_shipped_studies_are_listed_and_sound(name):
    study = read_experiment(name)
    assert rixe("list", "--json").json["studies"][name] == study.spec.title
    base = cell_of(load(study.scenario), study.settings)
    assert [*base.warnings, *new_warnings(base, probes(base, study.vary), study.vary)] == []


def test_a_sample_of_a_grid_too_large_to_play():
    vary = {HERO_ATT: "-40..40", "distance": "1..200", "max_rounds": "1..900"}
    found = sweep(match(), vary, 20, 1, sample=30)
    assert found.sampled and found.table.select(*vary).n_unique() == 30 and found.table["distance"].max() > 150
    assert found.rows == sweep(match(), vary, 20, 1, sample=30, jobs=1).rows
    values = {path: [found.rows[7][path]] for path in vary}
    assert sweep(match(), values, 20, 1).rows[0]["rounds"] == found.rows[7]["rounds"]
    assert "distance = 1 to 25" in report(found)
    assert not sweep(match(), {"distance": "1..3"}, 2, 1, sample=30).sampled
