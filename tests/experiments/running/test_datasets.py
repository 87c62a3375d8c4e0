"""Results folders."""

import json

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from rixe.experiments import simulate
from rixe.experiments.storage import atomic_write
from rixe.scenarios import InputError, load
from support.commands import refusal, rixe
from support.files import FORMAT_1, fight, write

pytestmark = pytest.mark.xdist_group("rpg2")

RUN = ("run", FORMAT_1 / "rpg2.toml", "-n", 20, "--seed", 3)


@pytest.mark.parametrize("kind", ["parquet", "csv"])
def test_the_tables_agree_with_the_summary(tmp_path, kind):
    summary = rixe(*RUN, "--json", "--out", tmp_path, "--format", kind).json
    assert {path.name for path in tmp_path.iterdir()} == {f"fights.{kind}", f"fighters.{kind}", "manifest.json"}
    fights, fighters = (getattr(pl, f"read_{kind}")(tmp_path / f"{name}.{kind}") for name in ("fights", "fighters"))
    assert fights["fight"].to_list() == list(range(20)) and fights["ending"].null_count() == 0
    assert fights["winner"].to_list().count("party") / 20 == summary["sides"]["party"]["win"]["mean"]
    assert fights["rounds"].mean() == pytest.approx(summary["rounds"]["mean"])
    columns = {"fight", "side", "fighter_id", "name", "status", "dying", "hp", "damage_dealt", "damage_taken"}
    assert fighters.height == 100 and columns <= set(fighters.columns)
    assert (
        json.loads((tmp_path / "manifest.json").read_bytes())["summary"] | {"if_played": summary["if_played"]}
        == summary
    )


def test_a_folder_replays_its_fights_without_the_original_files(tmp_path):
    rixe(*RUN, "--out", tmp_path)
    again = rixe("replay", RUN[1], "--seed", 3, "--fight", 7)
    assert again.status == 0 and rixe("replay", tmp_path, "--fight", 7).out == again.out
    assert "holds fights 0 to 19" in refusal("replay", tmp_path, "--fight", 20)
    write(tmp_path, "manifest.json", '{"format": 1')
    assert "is damaged" in refusal("replay", tmp_path)


def test_a_folder_is_replaced_only_when_asked_and_keeps_other_files(tmp_path):
    write(tmp_path, "notes.txt", "mine")
    assert "--overwrite" in refusal(*RUN, "--out", tmp_path)
    rixe(*RUN, "--out", tmp_path, "--overwrite", "--format", "csv")
    rixe(*RUN, "--out", tmp_path, "--overwrite")
    assert {p.name for p in tmp_path.iterdir()} == {"notes.txt", "fights.parquet", "fighters.parquet", "manifest.json"}


def test_a_result_that_appears_during_the_run_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic_write, "flush", lambda draft: write(tmp_path, "manifest.json", "theirs"))
    with pytest.raises(InputError, match="would be lost"):
        simulate(fight(), 5, out=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


def test_a_spreadsheet_runs_no_name_as_a_formula(tmp_path):
    simulate(fight([{"name": "=1+1"}]), 1, out=tmp_path, file_format="csv")
    assert pl.read_csv(tmp_path / "fighters.csv")["name"].to_list() == ["'=1+1", "Bob"]


def test_asking_for_csv_does_not_change_the_frames(tmp_path):
    scenario = fight([{"name": "-A", "id": "007"}, {"name": "'=B"}, {"name": "1e3"}], side_a={"name": "12"})
    kept = simulate(scenario, 5, 1, events=True)
    saved = simulate(scenario, 5, 1, events=True, out=tmp_path, file_format="csv")
    for table in ("fights", "fighters", "events"):
        assert_frame_equal(getattr(saved, table), getattr(kept, table))


@pytest.mark.parametrize("to_disk", [False, True])
def test_a_result_has_its_decisions(tmp_path, to_disk):
    result = simulate("duel-at-dawn", 5, 1, decisions=True, out=tmp_path if to_disk else None)
    assert set(result.decisions["fight"]) == set(range(5))
    with pytest.raises(ValueError, match="events=True"):
        _ = result.events


def test_a_short_run_is_the_same_on_any_number_of_threads():
    one, three = (simulate("duel-at-dawn", 1100, 1, jobs=jobs, events=True) for jobs in (1, 3))
    assert one.summary == three.summary
    assert one.fighters.equals(three.fighters) and one.events.equals(three.events)


def test_a_scenario_built_in_code_takes_numpy_values_and_tuples():
    ann = {"name": "Ann", "stats": {"COR": 7}, "at": [1, 2], "weapons": ["dagger"], "flee_at": 0.1, "count": 2}
    coded = {"name": np.str_("Ann"), "stats": {"COR": np.int64(7)}, "at": np.array([1, 2]), "weapons": ("dagger",)}
    coded |= {"flee_at": np.float32(0.1), "count": np.array(2)}
    expected = load(fight([ann], confined=True), {"distance": 7, "sides.b.Bob.at": [3, 4]}).document()
    changes = {"distance": np.uint8(7), "sides.b.Bob.at": (3, np.float64(4))}
    assert load(fight((coded,), confined=np.True_), changes).document() == expected
    (circle := []).append((circle,))
    with pytest.raises(InputError, match="nested"):
        load(fight(circle))
