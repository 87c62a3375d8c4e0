"""Moving, range and cover."""

import pytest

from rixe.sim.core.state import Move
from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import Action, Defence, Question, Stride
from support.degenesis import A_FIRST, GUN, armed, duel, offered, pools

QUICK = {"skills": {"reaction": 1, "athletics": 4}}


@pytest.mark.parametrize(("distance", "dice", "needed"), [(4, 3, 2), (4.1, 1, 3)])
def test_moving_over_two_metres_costs_two_dice_and_adds_one_to_defence(distance, dice, needed):
    table = duel({"skills": {"athletics": 2}}, distance=distance).plan("B").round(*A_FIRST, *[2] * dice, 2, 2, 2)
    assert [(values[0], values[3]) for values in table.events(Event.ATTACKS)] == [(dice, 2), (3, needed)]


def test_the_penalty_spares_a_first_action_and_falls_on_the_next():
    """The summary's case of a move shared between two actions."""
    table = duel(QUICK | armed(GUN)).plan("A", Move.BACK_AWAY)
    table.answers("A", Question.STRIDE, Stride.SHORT, Stride.FULL).round(6, 6, 1, 2, 2, 2, 2)
    assert pools(table, Event.ATTACKS) == [3, 1]
    assert table["A"].moved == pytest.approx(6)


def test_a_round_holds_phy_plus_athletics_metres_and_the_next_starts_afresh():
    table = duel(QUICK, distance=20).plan("B", Action.GUARD, Move.STAY).round(6, 6, 1)
    assert table["A"].x == pytest.approx(-4)
    assert len(offered(table, "A", Question.MOVE)) == 1
    table.plan("A", Move.STAY).round(2, 2, 4)
    assert not table["A"].on_the_move


def test_a_fighter_with_no_action_left_does_not_move():
    table = duel(rules={"move_after_defence": False}).plan("B", Defence.DODGE).round(*A_FIRST, 2, 2, 2, 2, 2)
    assert offered(table, "B", Question.MOVE) == []


def test_a_defence_may_leave_the_move_of_the_action_that_it_took():
    table = duel(armed(GUN), {"skills": {"athletics": 3}}, distance=10)
    table.plan("B", Defence.DODGE, Move.CLOSE).round(*A_FIRST, 2, 2, 2, 2, 2)
    assert table["B"].moved == pytest.approx(5)
    assert offered(table, "B", Question.ACTION) == []


def test_that_move_comes_once_and_in_the_pass_of_the_action():
    """A shoots three times. B aims with its first action, and dodges the second shot with its other."""
    a, b = armed(GUN) | {"skills": {"reaction": 4}}, armed(GUN) | {"skills": {"reaction": 1}}
    table = duel(a, b, distance=10).plan("B", Action.AIM, Move.STAY)
    table.answers("B", Question.DEFENCE, Defence.PASSIVE, Defence.DODGE, Defence.PASSIVE)
    table.round(6, 6, 6, 6, 1, 6, 6, *[2] * 11)
    assert len(offered(table, "B", Question.MOVE)) == 2
    assert len(offered(table, "B", Question.ACTION)) == 1


def test_the_routed_only_run():
    table = duel(b={"hp": 5, "flee_at": 0.5}).round(*A_FIRST, 2, 2, 2)
    assert [who for who, _, _ in table.asked if who == "B"] == []
    assert table["B"].moved == pytest.approx(2)


@pytest.mark.parametrize(("distance", "dice"), [(10, 12), (10.5, 8), (40, 8), (41, 4), (160, 4)])
def test_range_takes_four_dice_and_then_eight(distance, dice):
    table = duel({"stats": {"AGI": 6}, "skills": {"projectiles": 6}} | armed(GUN), distance=distance)
    assert pools(table.until(Event.ATTACKS, *A_FIRST, *[2] * dice), Event.ATTACKS) == [dice]


def test_nothing_can_be_attacked_beyond_a_weapons_limit():
    table = duel(armed(GUN), distance=170).round(*A_FIRST)
    assert offered(table, "A", Question.ACTION) == [[Action.GUARD]]


def test_cover_a_shield_and_potentials_add_to_passive_defence():
    b = {"shield": 1, "potentials": [{"defence": 1}], "at": "wall"}
    table = duel(armed(GUN), b, distance=8, place=[{"name": "wall", "at": [4, 0], "radius": 1, "cover": 3}])
    table.plan("A", Move.STAY).until(Event.ATTACKS, *A_FIRST, 2, 2, 2)
    assert table.events(Event.ATTACKS)[0][3] == 7


def test_basic_closes_in_when_its_shot_cannot_hit():
    table = duel(armed(GUN), distance=30).plan("B", Action.GUARD, Move.STAY).round(*A_FIRST)
    assert (table["A"].moved, table["A"].attacks) == (pytest.approx(2), 0)
