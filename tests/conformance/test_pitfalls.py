"""Faults that other combat simulators have had, looked for in every system."""

import math
from threading import Event

import polars as pl
import pytest
import tomlkit

from rixe.agents.runtime.setup import batch_limit
from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import simulate
from rixe.experiments.analyses.replays import replay
from rixe.experiments.running import outcomes
from rixe.experiments.running.batches import chunks
from rixe.experiments.statistics.intervals import paired
from rixe.scenarios import InputError, load
from support.commands import rixe
from support.modes import every_mode, every_system, mirror_document, played_by, scenarios_of


@every_mode
def test_a_fight_is_the_same_in_a_batch_and_replayed_alone(system, mode):
    for scenario in scenarios_of(system, mode):
        scenario = played_by(scenario, "random", "basic")
        result = simulate(scenario, 40, seed=5)
        for number in (39, 17):
            alone = replay(scenario, 5, number).as_dict()
            row = result.fights.row(number, named=True)
            assert [alone[key] for key in ("winner", "ending", "rounds")] == [
                row[key] for key in ("winner", "ending", "rounds")
            ]
            rows = result.fighters.filter(fight=number).select("status", "dying", "hp")
            assert list(alone["fighters"].values()) == rows.to_dicts()


@every_system
def test_what_is_kept_from_earlier_fights_changes_no_later_one(system):
    """Lines of sight and the odds of attacks outlast a fight."""
    for scenario in scenarios_of(system, "skirmish"):
        used, fresh = (Simulator(played_by(scenario, "veteran")) for _ in range(2))
        used.batch(1, 0, 60, Event())
        assert (used.batch(2, 0, 20, Event())[1]["hp"] == fresh.batch(2, 0, 20, Event())[1]["hp"]).all()


@every_system
def test_a_batch_that_threads_share_comes_back_as_one_chunk(system):
    scenario = played_by(scenarios_of(system, "skirmish")[0].changed({"max_rounds": 2}), "basic")
    (whole,), (shared,) = (chunks(scenario, 1700, 3, jobs) for jobs in (1, 3))
    assert all((whole.fighters[name] == shared.fighters[name]).all() for name in whole.fighters)
    assert (whole.fights["winner"] == shared.fights["winner"]).all()


@every_mode
def test_threads_change_no_row(system, mode):
    scenario = played_by(scenarios_of(system, mode)[0], "basic", "random")
    one, three = (simulate(scenario, 2 * batch_limit(scenario) + 5, seed=6, jobs=jobs) for jobs in (1, 3))
    assert one.fights.equals(three.fights)
    assert one.fighters.equals(three.fighters)
    assert one.summary == three.summary


@every_mode
@pytest.mark.parametrize("agent", ["basic", "random"])
def test_mirror_matches_are_even(system, mode, agent):
    for scenario in scenarios_of(system, mode)[:4]:
        summary = simulate(played_by(load(mirror_document(scenario)), agent), 6000, seed=7, rows=False).summary
        a, b = (side.win.mean for side in summary.sides.values())
        if any(side.flees for side in scenario.sides):  # a chase is not even, but either side flees as well
            swapped = played_by(load(mirror_document(scenario, flees="b")), agent)
            b = simulate(swapped, 6000, seed=7, rows=False).summary.sides["b"].win.mean
        assert abs(a - b) <= 4 * math.sqrt((a + b) / summary.fights), scenario.name


@every_mode
def test_reordering_a_file_moves_nothing_beyond_noise(system, mode):
    for scenario in scenarios_of(system, mode)[:4]:
        fight, document = Simulator(scenario).fight, scenario.document()
        fighters = [fighter for side in document["side"] for fighter in side.get("fighter", ())]
        if mode == "skirmish":  # ranks are filled in the file's order, so everyone is held to its spot
            for fighter, sheet in zip(fighters, fight.sheets, strict=False):
                fighter["at"] = [sheet.x, sheet.y]
        document["side"][scenario.players]["players"] = True
        sides = [side | {"fighter": side.get("fighter", [])[::-1]} for side in document["side"][::-1]]
        one, other = (
            simulate(played_by(load(version), "basic"), 4000, seed=8, rows=False).summary
            for version in (document, document | {"side": sides})
        )
        for name, side in one.sides.items():
            assert abs(side.win.mean - other.sides[name].win.mean) <= 3 * side.win.half_width, scenario.name


@every_system
def test_fighters_who_cannot_meet_time_out(system):
    document = mirror_document(scenarios_of(system, "skirmish")[0]) | {"distance": 90_000, "max_rounds": 20}
    result = simulate(played_by(load(document), "basic"), 50, seed=1)
    assert result.fights.select("winner", "ending", "rounds").unique().rows() == [(None, "timeout", 20)]
    assert result.summary.timeout.mean == result.summary.draw.mean == 1


@every_mode
@pytest.mark.parametrize("position", [0, 1, -1])
def test_no_stubborn_choice_makes_a_round_endless(system, mode, position):
    for scenario in scenarios_of(system, mode):
        simulator = Simulator(scenario.changed({"max_rounds": 3}), external=range(len(scenario.sides)))
        simulator.begin(9, 0)
        for _ in range(2000 * len(scenario.fighters)):
            if simulator.over:
                break
            simulator.answer(simulator.legal_answers()[position])
        assert simulator.over


def _with_names(system, *names):
    document = mirror_document(scenarios_of(system, "skirmish")[0])
    model = document["side"][0]["fighter"][0]
    for side in document["side"]:
        side["fighter"] = [model | {"name": name} for name in names]
    return document


@every_system
def test_fighters_of_one_name_stay_apart(system):
    result = simulate(_with_names(system, "Guard", "Guard"), 200, seed=1)
    assert len(result.summary.fighters) == result.fighters["fighter_id"].n_unique() == 4
    fates = result.fighters.group_by("fighter_id").agg("damage_taken")["damage_taken"].to_list()
    assert len({tuple(fate) for fate in fates}) == 4
    assert len(set(result.scenario.cast.names)) == 4


@every_system
def test_any_name_survives_the_terminal_and_the_files(system, tmp_path):
    names = ["Éloïse l'Œil", "李 [bold]{x}[/]", "=1+1"]
    path = tmp_path / "été.toml"
    path.write_text(tomlkit.dumps(_with_names(system, *names)), encoding="utf-8")
    for command in (["check"], ["replay"], ["run", "-n", 20, "--out", tmp_path / "p"]):
        printed = rixe(*command, path).out
        assert all(name in printed for name in names)
    assert set(pl.read_parquet(tmp_path / "p" / "fighters.parquet")["name"]) == set(names)
    rixe("run", path, "-n", 20, "--out", tmp_path / "c", "--format", "csv")
    assert set(pl.read_csv(tmp_path / "c" / "fighters.csv")["name"]) == {*names[:2], "'=1+1"}


@every_system
def test_a_count_of_zero_is_shown_with_its_upper_bound(system, tmp_path):
    path = tmp_path / "apart.toml"
    path.write_text(tomlkit.dumps(_with_names(system, "Guard") | {"distance": 90_000, "max_rounds": 2}))
    assert "dead or dying in none of the fights played (< 3.7%)" in rixe("run", path, "-n", 100).out
    risk = rixe("run", path, "-n", 100, "--json").json["sides"]["a"]["any_dead"]
    assert risk == {"mean": 0, "low": 0, "high": pytest.approx(0.0370, abs=1e-4)}


@every_system
def test_variants_share_their_dice(system):
    base = played_by(load(_with_names(system, "Guard")), "basic")
    tougher = base.changed({"sides.a.guard.max_hp": base.fighters[0].spec.full_hp + 1})
    won = [outcomes.wins(base, next(chunks(s, 4000, seed)), 0) for s, seed in ((base, 1), (tougher, 1), (tougher, 2))]
    assert paired(won[1], won[0]).half_width < 0.7 * paired(won[2], won[0]).half_width


def _tables(table):
    """Every table of a document, at any depth."""
    if isinstance(table, dict):
        yield table
    for value in table.values() if isinstance(table, dict) else table if isinstance(table, list) else ():
        yield from _tables(value)


@every_mode
def test_an_unknown_key_is_refused_in_every_table(system, mode):
    document = scenarios_of(system, mode)[0].document()
    for table in list(_tables(document))[:25]:
        table["zzzz"] = "bonus"
        with pytest.raises(InputError, match="zzzz"):
            load(document)
        del table["zzzz"]


@every_mode
def test_the_resolved_scenario_plays_the_same_fights(system, mode):
    for scenario in scenarios_of(system, mode):
        one, other = (simulate(played_by(s, "random"), 20, seed=1) for s in (scenario, load(scenario.document())))
        assert one.fighters.equals(other.fighters)
