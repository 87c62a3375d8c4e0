"""run, replay, check, new, list and rules."""

import re
import subprocess
import sys

import pytest

from rixe.scenarios import load
from rixe.scenarios.files.writing import to_toml
from rixe.sim.interface import catalogue
from support.commands import refusal, rixe
from support.files import FORMAT_1, write
from support.modes import MODES, scenarios_of

pytestmark = pytest.mark.xdist_group("rpg2")

RUN = ("run", "duel-at-dawn", "-n", 40)


def test_run_gives_every_estimate_and_the_seed_that_repeats_it():
    result = rixe(*RUN, "--json").json
    assert (result["fights"], result["system"]) == (40, "rpg2") and 0 <= result["seed"] < 2**53
    estimates = [result[key] for key in ("draw", "timeout", "rounds")]
    estimates += [side[key] for side in result["sides"].values() for key in ("win", "any_dead", "all_out")]
    estimates += [fighter[key] for fighter in result["fighters"].values() for key in ("dead", "down", "fled")]
    assert all(each["low"] <= each["mean"] <= each["high"] for each in estimates)
    assert sum(side["win"]["mean"] for side in result["sides"].values()) + result["draw"]["mean"] == pytest.approx(1)
    assert rixe(*RUN, "--json", "--seed", result["seed"], "--jobs", 1).json == result


def test_precision_stops_early_or_warns():
    result = rixe("run", "duel-at-dawn", "--precision", 0.02, "--seed", 1, "--json").json
    assert result["fights"] < 100_000
    assert all(side["win"]["high"] - side["win"]["low"] <= 0.04 for side in result["sides"].values())
    assert "too few for that precision" in rixe(*RUN, "--precision", 0.001).err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("run", "bridge-ambsh"), 'Did you mean "bridge-ambush"?'),
        ((*RUN, "-n", 0), "Give a whole number from 1"),
        ((*RUN, "--set", "distance"), "a name and a value are needed"),
        ((*RUN, "--precision", "nan"), "precision is a share"),
        ((*RUN, "--format", "csv"), "Add --out DIR"),
        (("run", "bridge-ambush", "--agent", "bandits=vetran"), 'Did you mean "veteran"?'),
        (("check", FORMAT_1 / "party.csv"), "this is a roster"),
        (("check", FORMAT_1 / "experiment.toml"), "this is an experiment"),
        (("replay", FORMAT_1), "not a finished run"),
        (("rules", "fluide2"), 'Did you mean "fluid"?'),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, complaint):
    assert complaint in refusal(*arguments)


def test_a_mistake_gives_file_line_place_and_suggestion(tmp_path):
    path = write(tmp_path, "f.toml", (FORMAT_1 / "fluid.toml").read_bytes().replace(b"morale", b"moralle"))
    assert (
        refusal("run", path)
        == f'{path}, line 19: side "foes", moralle: unknown key "moralle". Did you mean "morale"?\n'
    )


@pytest.mark.parametrize(("system", "mode"), MODES)
def test_check_shows_every_fighter_and_what_was_assumed(tmp_path, system, mode):
    scenario = scenarios_of(system, mode)[0]
    document = {key: value for key, value in scenario.document(brief=True).items() if key != "max_rounds"}
    path = write(tmp_path, "f.toml", to_toml(document))
    out = rixe("check", path).out
    assert all(f"(id {fighter.id}" in out for fighter in scenario.fighters)
    assert "max_rounds 100*" in out and "agent veteran*" in out
    assert load(rixe("check", path, "--json").json["scenario"]).document() == load(path).document()


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_check_shows_a_fight_under_way(system):
    path = FORMAT_1 / f"{system}-under-way.toml"
    out, scenario = rixe("check", path).out, load(path)
    assert f"now: round {scenario.spec.now.round}" in out
    assert re.findall(r"state: status \S+, hp (-?\d+)", out) == [str(f.spec.state.hp) for f in scenario.fighters]


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_new_list_and_rules(tmp_path, system):
    path = tmp_path / "friday.toml"
    assert rixe("new", system, path).status == 0
    assert load(path).system == system
    assert "--overwrite" in refusal("new", system, path)
    listed = rixe("list", system, "--json").json["scenarios"]
    assert listed and all(row["system"] == system and row["mode"] == load(row["name"]).spec.mode for row in listed)
    out = rixe("rules", system).out
    assert all(f"{key} = " in out for mode in catalogue.system(system).modes.values() for key in mode.rulings)


def test_commands_that_play_nothing_never_import_numba():
    script = """
import sys
from rixe.experiments.cli import main
for words in ("--help", "run --help", "check bridge-ambush", "list", "list fluid", "rules deusex", "new", "schema"):
    assert main(words.split()) == 0, words
sys.exit("numba" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], stdout=subprocess.DEVNULL).returncode == 0
