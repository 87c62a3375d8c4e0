"""Search and cards against the best possible play, and search's levels."""

import importlib

import pytest

from rixe.experiments import make_card, simulate
from support import DATA, ROOT
from support.commands import refusal
from support.solved_duels import BASIC, DUELS, EVERY_PLAN
from support.table import two_sides

pytestmark = pytest.mark.xdist_group("rpg2")
each_duel = pytest.mark.parametrize("duel", DUELS.values(), ids=list(DUELS))


def wins(duel, agent, fights):
    return simulate(duel.scenario(), fights, seed=1, agents={"a": agent}, rows=False).summary.sides["a"].win.mean


@each_duel
def test_the_solver_and_the_engine_agree_on_fixed_plans(duel):
    all_out = {"rule": [{"then": "attack all out and knock out"}]}
    assert wins(duel, "basic", 40_000) == pytest.approx(duel.win_chance(BASIC), abs=0.01)
    assert wins(duel, all_out, 40_000) == pytest.approx(duel.win_chance([("offensive", True)]), abs=0.01)


@each_duel
@pytest.mark.parametrize("agent", ["search", "master"])
def test_looking_ahead_comes_within_three_points_of_the_best_possible(duel, agent, monkeypatch):
    """The solver's cost of each choice is summed, which needs far fewer fights than counting wins."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    solved = importlib.import_module("solved")
    lost = solved.score_of(solved.losses(duel, agent, 60)[0])
    assert lost.mean - lost.margin < 0.03


@each_duel
def test_a_card_keeps_four_fifths_of_the_best_possible_gain(duel):
    card = make_card(duel.scenario(), "a", seed=1, fights=20_000, effort=0.03, searcher="basic")
    plain, best = duel.win_chance(BASIC), duel.win_chance(EVERY_PLAN)
    assert card.own.win.high - plain >= 0.8 * (best - plain)


def test_search_keeps_its_own_alive_when_the_outcome_is_equal():
    """The side wins by lasting three rounds whatever the squire does, since the hermit is far out of reach."""
    squire = {"name": "Squire", "at": [0, 0], "stats": {"HAB": 12}, "weapons": ["dagger"]}
    brute = {
        "name": "Brute",
        "at": [9, 0],
        "speed": 0,
        "max_hp": 500,
        "stats": {"COR": 30},
        "skills": {"melee": 10},
        "weapons": ["claymore"],
    }
    scenario = two_sides("rpg2", [squire, {"name": "Hermit", "at": [-900, 0]}], brute | {"forbid": ["knock_out"]})
    scenario = scenario.changed({"sides.a.goal.survive": 3})
    rash, careful = (
        simulate(scenario, 60, seed=1, agents={"a": agent}).summary for agent in ("berserker", "search:quick")
    )
    assert rash.sides["a"].win.mean == careful.sides["a"].win.mean == 1
    assert careful.fighters["squire"].dead.high < rash.fighters["squire"].dead.low


def test_a_search_with_fewer_rollouts_than_answers_still_decides():
    assert simulate("tavern-brawl", 2, seed=1, agents={"sailors": "search:1"}).summary.fights == 2


def test_an_unknown_level_is_refused():
    assert "quick, deep" in refusal("run", DATA / "rpg2-duel.toml", "--agent", "a=search:fast")
