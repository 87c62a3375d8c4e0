"""Several scenarios in one dataset."""

import threading

import polars as pl
import pytest

from rixe.experiments import Cancelled, replay, simulate
from rixe.experiments.running import playing
from rixe.scenarios import InputError
from support.commands import refusal, rixe
from support.files import fight, write

pytestmark = pytest.mark.xdist_group("rpg2")

THREE = ["duel-at-dawn", "tavern-brawl", "bridge-ambush"]


def sampler(rng):
    return fight([{"name": "Ann", "count": rng.integers(1, 4)}], distance=rng.integers(30))


def test_each_scenario_has_the_rows_of_its_own_run(tmp_path):
    told = rixe(
        "run", *THREE, "-n", 20, "--seed", 1, "--events", "--out", tmp_path, "--agent", "bandits=basic", "--json"
    )
    for name, agents in zip(THREE, ({}, {}, {"bandits": "basic"}), strict=True):
        alone = simulate(name, 20, 1, agents=agents, events=True)
        for table in ("fights", "fighters", "events"):
            rows = pl.read_parquet(tmp_path / f"{table}.parquet").filter(scenario=name)
            assert rows.drop("scenario").equals(getattr(alone, table))
        assert told.json["scenarios"][name]["rounds"] == alone.summary.rounds.as_dict()
        assert replay(f"{tmp_path}#{name}", fight=3).rounds == alone.fights["rounds"][3]
    listed = pl.read_parquet(tmp_path / "scenarios.parquet")
    assert listed["scenario"].to_list() == THREE
    assert listed.select("foes_agent", "win").row(2) == ("basic", alone.summary.sides["party"].win.mean)
    assert f"{tmp_path}#duel-at-dawn" in refusal("replay", tmp_path)


def test_modes_with_other_columns_share_a_table():
    result = simulate(["duel-at-dawn", "battle-of-the-ford"], 2, 1)
    assert set(result.armies["scenario"]) == {"battle-of-the-ford"}
    assert result.fighters["scenario"].n_unique() == 2


def test_a_sampler_is_drawn_by_the_seed_and_its_table_says_what_each_was():
    result, again, other = (simulate(sampler, 4, seed, draws=8) for seed in (1, 1, 2))
    assert result.scenarios.equals(again.scenarios) and not result.scenarios["distance"].equals(
        other.scenarios["distance"]
    )
    sizes = result.fighters.filter(side="a", fight=0).group_by("scenario", maintain_order=True).len()
    assert sizes.rows() == result.scenarios.select("scenario", "party_size").rows()
    label, seed = result.scenarios.select("scenario", "seed").row(5)
    assert simulate(result.played[label], 4, seed).summary == result.summaries[label]
    assert result.scenarios["seed"].n_unique() == 8


def test_the_command_draws_from_a_system_or_a_function(tmp_path):
    source = write(
        tmp_path, "mine.py", f"def draw(rng):\n    return {fight()} | {{'max_rounds': rng.integers(1, 99)}}\n"
    )
    for index, name in enumerate(("rpg2", f"{source}:draw")):
        shown = rixe(
            "run", "--sampler", name, "--draws", 3, "-n", 2, "--set", "distance=7", "--out", tmp_path / f"{index}"
        )
        assert "Scenarios: 3 (6 fights in all" in shown.out
        assert pl.read_parquet(tmp_path / f"{index}/scenarios.parquet")["distance"].to_list() == [7] * 3
        assert rixe("replay", f"{tmp_path}/{index}#scenario-2").status == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "either scenarios or --sampler"),
        (("duel-at-dawn", "--sampler", "rpg2"), "either scenarios or --sampler"),
        (("duel-at-dawn", "--draws", 3), "give a sampler"),
        (("--sampler", "rpg3"), "rpg2"),
        (("--sampler", "builtins:id"), "must return a scenario"),
        ((*THREE, "--report", "a.html"), "one scenario"),
        ((*THREE, "--agent", "nobody=basic"), 'no side "nobody"'),
    ],
)
def test_bad_flags_get_one_message(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert words in refusal("run", *arguments)


@pytest.mark.parametrize(
    ("given", "words"),
    [([], "no scenario"), ([fight(), 3], "item 1"), ([fight(), fight(distance=-1)], "item 1"), (sampler, "draws")],
)
def test_a_bad_list_is_refused(given, words):
    with pytest.raises(InputError, match=words):
        simulate(given, 1)


def test_a_run_goes_on_from_the_scenarios_that_it_had_finished(tmp_path, monkeypatch):
    stop, played, play_batch = threading.Event(), [], playing.play_batch
    options = {"out": tmp_path, "events": True, "jobs": 1}
    with pytest.raises(Cancelled):
        simulate(THREE, 20, **options, cancel=stop, progress=lambda now: now.done == 60 and stop.set())
    assert [path.name for path in tmp_path.iterdir()] == [".rixe-resume"]
    with pytest.raises(InputError, match="another run, unfinished"):
        simulate(THREE, 21, **options)

    def noted(simulators, *arguments, **keywords):
        played.append(simulators.scenario.name)
        return play_batch(simulators, *arguments, **keywords)

    monkeypatch.setattr(playing, "play_batch", noted)
    resumed = simulate(THREE, 20, **options)
    assert played == THREE[2:] and not list(tmp_path.glob(".*"))
    whole = simulate(THREE, 20, resumed.seed, events=True)
    assert resumed.summaries == whole.summaries
    assert resumed.events.equals(whole.events) and resumed.fighters.equals(whole.fighters)
