"""Files of format 1 open in every later release. What they say is promised; their dice are not."""

import json
import tomllib

import polars as pl
import pytest

from rixe.agents.learned.policies import Learned
from rixe.agents.registry import agents_of
from rixe.experiments.analyses.sweep.experiment_files import read_experiment
from rixe.experiments.analyses.sweep.grids import cell_of
from rixe.experiments.storage import manifests
from rixe.scenarios import load
from rixe.scenarios.staging.stage import stage
from support.files import FORMAT_1, fight

SYSTEMS = ["rpg2", "fluid", "degenesis", "deusex", "systmj"]


def assert_holds(read, written):
    """Every value of a file is in what was read from it."""
    if isinstance(written, dict):
        for key in written.keys() - {"agent", "count"}:
            assert_holds(read[key], written[key])
    elif isinstance(written, list):
        for pair in zip(read, written, strict=True):
            assert_holds(*pair)
    else:
        assert (read["name"] if isinstance(read, dict) else read) == written


def written_in(name):
    return tomllib.loads((FORMAT_1 / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize("system", SYSTEMS[1:])
def test_scenarios(system):
    scenario, written = load(FORMAT_1 / f"{system}.toml"), written_in(f"{system}.toml")
    assert [fighter.id for fighter in scenario.fighters] == ["ines", "thug-1", "thug-2"]
    read, written = scenario.document()["side"][0], written["side"][0]
    armour = written["fighter"][0].pop("armour", None)  # each system reads it into a form of its own
    assert bool(read["fighter"][0].get("armour")) == bool(armour)
    assert_holds(read, written)
    assert (scenario.warnings, stage(scenario).setup.sides[1].breaks_at) == ((), 1)


def test_a_scenario_with_its_roster_and_tactics():
    scenario = load(FORMAT_1 / "rpg2.toml")
    assert_holds(scenario.document()["side"][0]["fighter"], written_in("party.toml")["fighter"])
    deserter = scenario.fighters[4]
    assert (deserter.id, deserter.spec.stats.COR, deserter.spec.stats.HAB, deserter.spec.hp) == ("deserteur", 4, 6, 9)
    assert (deserter.forbid, scenario.sides[0].goal.rounds, scenario.warnings) == (("knock_out",), 6, ())
    assert agents_of(scenario)[4].document()["rule"][:2] == [
        {"if": "hp below 30% and outnumbered", "then": "flee"},
        {"for": "Déserteur", "if": "not engaged and target distance above 2.5", "then": "target weakest"},
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_fights_under_way(system):
    scenario, written = load(FORMAT_1 / f"{system}-under-way.toml"), written_in(f"{system}-under-way.toml")
    assert_holds(scenario.document(), written)
    staged, hp = stage(scenario), [table["state"]["hp"] for table in scenario.fighter_tables(written)]
    assert [staged.fighters[index].hp for index in range(len(hp))] == hp
    assert staged.setup.first_round == written["now"]["round"]


def test_a_spreadsheet():
    party = [fighter.spec for fighter in load(fight(), party=FORMAT_1 / "party.csv").fighters[:-1]]
    assert [(f.name, f.stats.PER, f.skills.ranged, len(f.weapons), f.flee_at, f.left_handed) for f in party] == [
        ("Aldric", 5, 0, 1, 0.1, False),
        ("Maëlle", 8, 6, 2, 0.25, True),
        ("Brother Osk", 4, 1, 1, 0.5, False),
    ]


def test_an_experiment():
    read = read_experiment(str(FORMAT_1 / "experiment.toml"))
    axes = {"distance": [10, 20, 30], "sides.bandits.Bandit.count": [1, 3], "agent.party": ["basic", "veteran"]}
    assert (read.vary, read.spec.fights, read.spec.seed) == (axes, 500, 7)
    cell = cell_of(load(read.scenario), read.settings | {path: values[0] for path, values in axes.items()})
    assert (cell.spec.max_rounds, len(cell.fighters), cell.fighters[0].agent) == (20, 4, "basic")


def test_a_results_folder():
    folder = FORMAT_1 / "results"
    manifest = json.loads((folder / "manifest.json").read_bytes())
    run = manifests.read_run(folder)
    assert (run.seed, run.fights) == (5, 10)
    assert_holds(run.scenario.document(), manifest["scenario"])
    assert [agent.name for agent in agents_of(run.scenario)] == ["veteran"] * 2 + ["tactics.toml"] * 3
    assert pl.read_parquet(folder / "fights.parquet")["fight"].to_list() == list(range(10))
    assert pl.read_parquet(folder / "fighters.parquet").height == 50


def test_a_policy():
    scenario = load(FORMAT_1 / "deusex.toml").with_agents({"party": FORMAT_1 / "policy.npz"})
    assert isinstance(agents_of(scenario)[0], Learned)
