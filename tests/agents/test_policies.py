"""Policies in Python, and the record of decisions."""

import json

import numpy as np
import polars as pl
import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError
from support import DATA
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("rpg2")

DUEL = DATA / "rpg2-duel.toml"


def first_legal(observations):
    return observations["action_mask"].argmax(axis=1)


def test_a_policy_is_called_on_batches_and_its_choices_are_played():
    sizes = []

    def waiting(observations):
        sizes.append(len(observations["fight"]))
        return first_legal(observations)

    result = simulate(DUEL, 300, seed=1, agents={"a": waiting})
    assert max(sizes) == 300
    assert result.fighters.filter(side="a")["attacks"].sum() == 0
    assert result.summary.sides["a"].agent == "python:waiting"


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (lambda seen: seen["action_mask"].argmin(axis=1), "illegal action"),
        (lambda seen: np.full(len(seen["fight"]), -1), "illegal action -1"),
        (lambda seen: 0, "one for each observation"),
        (lambda seen: np.zeros(len(seen["fight"])), "whole numbers"),
    ],
)
def test_a_policy_that_breaks_the_rules_is_refused(policy, words):
    with pytest.raises(InputError, match=words):
        simulate(DUEL, 5, seed=1, agents={"a": policy})


@pytest.mark.parametrize("agent", ["random", "veteran", "search:16", "master:16", first_legal])
def test_recording_decisions_changes_no_fight(agent, tmp_path):
    recorded = simulate("tavern-brawl", 6, seed=1, agents={"sailors": agent}, out=tmp_path, decisions=True)
    assert recorded.fighters.equals(simulate("tavern-brawl", 6, seed=1, agents={"sailors": agent}).fighters)


def test_each_decision_has_its_observation_a_legal_action_and_its_outcome(tmp_path):
    assert rixe("run", DUEL, "-n", 300, "--decisions", "--out", tmp_path, "--agent", "a=random").status == 0
    layout = json.loads((tmp_path / "manifest.json").read_text())["layout"]
    rows = pl.read_parquet(tmp_path / "decisions.parquet").join(pl.read_parquet(tmp_path / "fights.parquet"), "fight")
    masks = rows["mask"].to_numpy()
    assert rows["fight"].n_unique() == 300
    assert masks.shape[1] == len(layout["actions"])
    assert masks[np.arange(len(rows)), rows["action"].to_numpy()].all()
    fighters = rows["observation_fighters"].to_numpy().reshape(len(rows), -1, len(layout["fighter"]))
    assert (fighters[:, 0, layout["fighter"].index("is_self")] == 1).all()
    expected = (
        pl.when(pl.col("winner").is_null()).then(0).when(pl.col("winner") == pl.col("side")).then(1).otherwise(-1)
    )
    assert rows.select((pl.col("outcome") == expected).all()).item()
    assert "--out" in refusal("run", DUEL, "--decisions")
