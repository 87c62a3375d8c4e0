"""Every battle reports the same toll on the screen, in JSON, in its dataset and in its replay."""

import polars as pl
import pytest

from rixe.experiments import simulate
from rixe.experiments.analyses.replays import replay
from rixe.scenarios import shipped
from support.commands import rixe
from support.modes import every_battle, played_by, scenarios_of


@every_battle
def test_tolls_agree_between_the_summary_the_dataset_and_the_replay(system, mode, tmp_path):
    for scenario in scenarios_of(system, mode):
        scenario = played_by(scenario, "basic", "random")
        result = simulate(scenario, 200, seed=1)
        armies = result.armies
        assert armies.equals(simulate(scenario, 200, seed=1, out=tmp_path / scenario.name).armies)
        assert armies.select((pl.col("casualties") + pl.col("survivors") <= pl.col("size")).all()).item()
        assert armies.join(result.fights, on="fight").filter("routed", pl.col("winner") == pl.col("side")).is_empty()
        for name, side in result.summary.as_dict()["sides"].items():
            for column in ("casualties", "survivors", "routed"):
                assert side[column]["mean"] == pytest.approx(armies.filter(side=name)[column].mean())
        rows = armies.filter(fight=7).drop("fight", "size").rows_by_key("side", named=True, unique=True)
        assert replay(scenario, 1, 7).as_dict()["sides"] == rows


@every_battle
def test_the_worst_battle_is_the_bloodiest_of_its_kind(system, mode):
    for scenario in scenarios_of(system, mode):
        result = simulate(played_by(scenario, "basic", "basic"), 300, seed=1)
        name, size = result.summary.players, scenario.army_sizes[scenario.players]
        lost = (pl.col("status") == "dead") | pl.col("dying")
        deaths = result.fighters.filter(side=name).group_by("fight").agg(deaths=lost.sum())
        rows = result.armies.filter(side=name).join(deaths, on="fight").join(result.fights, on="fight")
        worst = rows.filter(fight=result.summary.worst_fight).row(0, named=True)
        alike = rows.filter(pl.col("winner").eq_missing(worst["winner"]), deaths=worst["deaths"])
        assert alike["casualties"].max() - worst["casualties"] < size / 20


@every_battle
def test_the_commands_show_the_armies(system, mode):
    scenario = next(scenario for scenario in scenarios_of(system, mode) if scenario.name in shipped.encounters())
    name, side = scenario.name, scenario.sides[0].name
    bigger = ("--set", f"sides.{side}.army.size=321")
    assert "size 321" in rixe("check", name, *bigger).out
    assert "Casualties" in rixe("replay", name, "--seed", 1).out
    army = rixe("run", name, *bigger, "-n", 50, "--seed", 1, "--json").json["sides"][side]
    assert army["casualties"]["mean"] + army["survivors"]["mean"] == pytest.approx(321)
    printed = rixe("run", name, *bigger, "-n", 50, "--seed", 1).out
    assert f"loses {army['casualties']['mean']:.0f} of 321" in printed
