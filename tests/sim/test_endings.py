"""Goals of a side that is out, the aftermath, and ties."""

from collections import Counter

import pytest

from rixe.experiments import simulate
from rixe.scenarios import load
from rixe.sim.core import ending
from rixe.sim.core.dice import deal_keys
from rixe.sim.core.events import Common, emit
from rixe.sim.core.rounds import close_round, open_round
from rixe.sim.core.state import NOBODY, Ending, Status
from rixe.sim.mechanics import field
from rixe.sim.mechanics.casualties import put_out
from support import DATA
from support.table import Table

CASES = DATA / "cases" / "core"


def three_sides(goal, **third):
    sides = [
        {"name": "a", "goal": goal, "fighter": [{"name": "Ann"}]},
        {"name": "b", "fighter": [{"name": "Bob"}, {"name": "Bea"}]},
        {"name": "c", "fighter": [{"name": "Cat"}], **third},
    ]
    table = Table(load({"system": "systmj", "max_rounds": 1, "side": sides}))
    open_round(table.fight)
    return table


def fell(table, *names, status=Status.DOWN):
    for name in names:
        put_out(table.fight, table[name], status)
    ending.look_for_end(table.fight, False)
    return table.fight.ending, table.fight.winner


@pytest.mark.parametrize("status", [Status.DOWN, Status.DEAD, Status.FLED, Status.SURRENDERED])
def test_a_side_that_is_already_out_defeats_nobody(status):
    table = three_sides({"defeat": "Bob"})
    fell(table, "Ann", status=status)
    assert fell(table, "Bob")[0] == Ending.UNDER_WAY


def test_it_still_wins_if_it_falls_at_the_same_moment_or_an_ally_stands():
    assert fell(three_sides({"defeat": "Bob"}), "Ann", "Bob") == (Ending.GOAL, 0)
    table = three_sides({"defeat": "Bob"}, team="a")
    fell(table, "Ann")
    assert fell(table, "Bob") == (Ending.GOAL, 0)


@pytest.mark.xdist_group("rpg2")
def test_the_party_wins_only_while_its_page_stands():
    summary = simulate(CASES / "dead-side-wins.toml", 500, seed=1, rows=False).summary
    assert summary.sides["party"].win.mean <= summary.fighters["page"].standing.mean < 0.5


@pytest.mark.xdist_group("rpg2")
def test_the_first_of_two_twins_dies_no_more_often():
    fighters = list(simulate(CASES / "twins.toml", 6000, seed=1, rows=False).summary.fighters.values())
    for one, other in (fighters[:2], fighters[2:]):
        assert one.dead_or_dying.mean == pytest.approx(other.dead_or_dying.mean, abs=0.025)


@pytest.mark.parametrize(
    ("fallen", "expected"),
    [
        (["Bob"], (Ending.GOAL, 0)),
        (["Ann", "Cat"], (Ending.LAST_STANDING, 1)),
        (["Ann", "Bea"], (Ending.TIMEOUT, NOBODY)),
    ],
)
def test_the_aftermath_comes_once_and_leaves_the_winner(monkeypatch, fallen, expected):
    def all_bleed_out(fight):
        emit(fight, Common.ROUTED, 0, NOBODY)
        for index in range(fight.setup.fighter_count):
            put_out(fight, fight.fighters[index], Status.DEAD)

    monkeypatch.setattr(ending, "aftermath", all_bleed_out)
    table = three_sides({"defeat": "Bob"})
    if fell(table, *fallen)[0] == Ending.UNDER_WAY:
        close_round(table.fight)
    kinds = [event.kind for event in table.fight.log.events[: table.fight.log.count]]
    assert (table.fight.ending, table.fight.winner) == expected
    assert (kinds.count(Common.ROUTED), kinds.count(Common.ENDS), kinds[-1]) == (1, 1, Common.ENDS)


def test_equal_foes_and_equal_places_are_chosen_equally():
    spots = {"east": [5, 0], "north": [0, 5], "west": [-5, 0]}
    sides = [
        {"name": "a", "fighter": [{"name": "Ann", "at": [0, 0]}]},
        {"name": "b", "fighter": [{"name": name, "at": at} for name, at in spots.items()]},
    ]
    places = [{"name": name, "at": at, "radius": 1, "cover": 1} for name, at in spots.items()]
    fight = Table(load({"system": "rpg2", "side": sides, "place": places})).fight
    open_round(fight)
    chosen = Counter()
    for key in range(1500):
        deal_keys(fight, key)
        chosen.update((choose, choose(fight, fight.fighters[0])) for choose in (field.nearest_foe, field.better_cover))
    assert list(chosen.values()) == pytest.approx([500] * 6, abs=75)
