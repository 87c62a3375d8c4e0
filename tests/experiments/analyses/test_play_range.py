"""A verdict leads with what a game master fears, and gives its range over levels of play."""

import pytest

from rixe.experiments import if_played, simulate
from rixe.experiments.statistics.intervals import share
from rixe.experiments.statistics.verdict import difficulty, rounded, verdict, with_interval
from rixe.scenarios import load
from support.commands import rixe
from support.files import fight

pytestmark = pytest.mark.xdist_group("rpg2")


@pytest.mark.parametrize(
    ("win", "death", "name"),
    [(0.999, 0, "Trivial"), (0.999, 0.05, "Easy"), (0.95, 0.2, "Fair"), (0.95, 0.88, "Bloody"), (0.3, 0.9, "Deadly")],
)
def test_a_likely_death_is_never_called_easy(win, death, name):
    assert difficulty(win, death) == name


def test_digits_that_mean_nothing_are_dropped():
    counts = [(56_123, 100_000), (0, 100_000), (30, 100_000), (0, 10), (100_000, 100_000)]
    assert [rounded(share(*count)) for count in counts] == ["56%", "< 1%", "< 1%", "< 27.8%", "> 99%"]
    assert with_interval(share(113, 200)) == "56% (50% to 63%)"


def test_each_pairing_is_the_fight_played_at_those_levels():
    scenario = load(fight([{"like": "warrior"}], [{"like": "bandit", "count": 2}], side_b={"players": True}))
    pairings = if_played(scenario, 300, 1, jobs=1)
    assert len({(each.players, each.foes) for each in pairings}) == 9
    for each in pairings[1:3]:
        side = simulate(scenario, 300, 1, jobs=1, agents={"b": each.players, "a": each.foes}).summary.sides["b"]
        assert (each.win, each.any_dead) == (side.win, side.any_dead)
    assert pairings[6].win.low > pairings[2].win.high


def test_run_gives_the_range_everywhere(tmp_path):
    flags = ("run", "bridge-ambush", "-n", 200, "--seed", 1)
    rows = rixe(*flags, "--json").json["if_played"]
    assert rows == [each.as_dict() for each in if_played("bridge-ambush", 200, 1)]
    cell = " / ".join(rounded(share(round(200 * rows[4][key]["mean"]), 200)) for key in ("win", "any_dead"))
    assert cell in rixe(*flags, "--report", tmp_path / "page.html").out
    assert cell.replace("<", "&lt;").replace(">", "&gt;") in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("captives", [[], [{"name": "Miller", "captive": True}]])
def test_all_knocked_out_is_told_from_all_dead(captives):
    pair = [{"name": "Ann", "count": 2}, *captives]
    scenario = load(fight(pair, [{"like": "knight", "count": 2}], side_a={"agent": "basic"}))
    result = simulate(scenario, 400, 1, jobs=1)
    ours = result.fighters.filter(side="a")
    lost = ours.select("fight", lost=(ours["status"] == "dead") | ours["dying"])
    all_dead = lost.group_by("fight").sum()["lost"] == 2
    side = result.summary.sides["a"]
    assert side.all_dead.mean == pytest.approx(all_dead.mean())
    assert side.all_dead.mean > 0
    assert side.all_dead.high < side.wiped_out.low
    assert "all down or taken" in verdict(scenario, result.summary)[2]


def test_a_verdict_says_when_it_assumes_experts():
    for agent, said in ((None, True), ("regular", False), ("veteran", False)):
        scenario = load(fight(side_a={"agent": "basic"}, side_b={"agent": agent}))
        lines = verdict(scenario, simulate(scenario, 10, 1, jobs=1).summary)
        assert any("assumes expert play (b)" in line for line in lines) == said
