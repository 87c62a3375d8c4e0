"""What the events' columns hold, against the book's odds and the replay."""

import polars as pl
import pytest

from rixe.experiments import replay, simulate
from rixe.experiments.running import events as recording
from support.commands import refusal, rixe
from support.envs import first_legal
from support.files import fight

pytestmark = pytest.mark.xdist_group("rpg2")


def test_a_blow_has_its_die_its_weapon_and_where_it_lands():
    ann = {"name": "Ann", "stats": {"COR": 5}, "skills": {"melee": 3}, "weapons": [{"name": "pin", "damage": "1d4"}]}
    scenario = fight([ann], [{"name": "Bob", "max_hp": 90, "forbid": ["parry", "dodge"]}], distance=0, max_rounds=3)
    events = simulate(scenario, 1000, 1, agents={"a": "basic", "b": first_legal}, events=True).events
    blows, wounds = (events.filter(kind=kind, actor="ann") for kind in ("attack", "damage"))
    assert (
        set(blows.select("target", "weapon").rows())
        == set(wounds.select("target", "weapon").rows())
        == {("bob", "pin")}
    )
    assert set(blows["roll"]) == set(range(1, 21))
    assert blows.filter("success")["roll"].max() < blows.filter(~pl.col("success"))["roll"].min()  # it rolls under
    assert {"head", "torso"} <= set(wounds["location"]) and wounds["location"].null_count() == 0


def test_rows_follow_the_replay_of_their_fight(tmp_path):
    rixe("run", "bridge-ambush", "-n", 8, "--seed", 4, "--events", "--out", tmp_path, "--lang", "fr")
    events = pl.read_parquet(tmp_path / "events.parquet")
    assert events.equals(simulate("bridge-ambush", 8, 4, events=True).events)  # in any language
    told = [(one.round, one.actor) for one in replay(tmp_path, fight=7).events if one.text.endswith(" m.")]
    assert events.filter(fight=7, kind="move").select("round", "actor").rows() == told != []
    assert "--out" in refusal("run", "bridge-ambush", "--events")


@pytest.mark.parametrize("agent", ["veteran", "search:4", first_legal])
def test_rows_do_not_depend_on_how_they_are_gathered(agent, monkeypatch):
    def events(**more):
        return simulate("duel-at-dawn", 60, 1, agents={"challenger": agent}, events=True, **more).events

    expected = events()
    monkeypatch.setattr(recording, "_EVENTS_A_PART", 100)
    assert events().equals(expected) and events(decisions=True).equals(expected)
