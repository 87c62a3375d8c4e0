"""Cards, the order of a round, and movement (3.2, 3.3.1)."""

import pytest

from rixe.sim.core.events import Common
from rixe.sim.core.state import Move, Status
from rixe.sim.systmj.events import Event
from rixe.sim.systmj.state import Action, Card, Question
from support.systmj import BOW, FIRST, actors, offered, one_sided, table


def test_an_action_card_roots_and_a_movement_card_only_moves():
    played = table(distance=5).plan("A", Card.ACTION).plan("B", Card.MOVEMENT).round()
    assert offered(played, "A", Question.ACTION) == [[Action.WAIT]]
    assert (offered(played, "A", Question.MOVE), offered(played, "B", Question.ACTION)) == ([], [])
    assert (played["A"].x, played["B"].x) == (-2.5, -1.5)


def test_shots_go_by_falling_rap_then_blows_then_moves():
    a = [
        {"name": "Runner", "stats": {"RAP": 99}},
        {"name": "Blade", "stats": {"RAP": 90}},
        {"name": "Slow", "weapons": [BOW], "stats": {"RAP": 10}},
        {"name": "Quick", "weapons": [BOW], "stats": {"RAP": 20}},
    ]
    played = one_sided(a).plan("Runner", Card.MOVEMENT, Move.BACK_AWAY).round(99, 99, FIRST, 99, 99)
    assert actors(played, Event.SHOOTS, Event.STRIKES, Common.MOVES) == ["Quick", "Slow", "Blade", "Runner"]
    assert actors(played, Event.INITIATIVE) == ["Blade"]


@pytest.mark.parametrize(("rolls", "first"), [((30, 31), "B"), ((50, 49), "A"), ((51, 1), "B"), ((1, 100), "A")])
def test_the_highest_successful_initiative_roll_strikes_first(rolls, first):
    assert actors(table().round(*rolls, 99, 99, 99, 99), Event.STRIKES)[0] == first


def test_initiative_is_rolled_again_each_round():
    played = table().round(20, 10, 99, 99, 99, 99).round(10, 20, 99, 99, 99, 99)
    assert actors(played, Event.STRIKES) == ["A", "B", "B", "A"]


def test_one_who_falls_loses_its_card():
    played = table(b={"hp": 1}, a=[{"name": "A"}]).plan("B", Card.MOVEMENT, Move.FLEE).round(FIRST, 5, 99, 1)
    assert (played["B"].status, played.events(Common.MOVES)) == (Status.DOWN, [])


def test_a_blow_whose_only_target_has_fallen_is_lost():
    b = [{"name": "B", "hp": 1}, {"name": "Far", "at": [20, 0]}]
    played = one_sided([{"name": "A"}, {"name": "Late"}], b).round(20, 10, 5, 99, 1)
    assert actors(played, Event.NO_TARGET) == ["Late"]


@pytest.mark.parametrize(
    ("fighter", "rules", "metres"),
    [({"stats": {"RAP": 79}}, {}, 12), ({}, {"move_metres": 6}, 6), ({"move_metres": 16}, {"move_metres": 6}, 16)],
)
def test_the_length_of_a_movement(fighter, rules, metres):
    assert one_sided(fighter, distance=40, rules=rules).round()["A"].x == metres - 20


@pytest.mark.parametrize(("order", "gap"), [("slowest_first", 1), ("fastest_first", 7)])
def test_a_faster_pursuer_catches_up_when_the_slowest_moves_first(order, gap):
    played = table({"stats": {"RAP": 90}}, {"stats": {"RAP": 10}}, distance=4, rules={"move_order": order})
    played.plan("B", Card.MOVEMENT, Move.BACK_AWAY).round()
    assert played["B"].x - played["A"].x == pytest.approx(gap)


def test_the_routed_run_without_countering_even_when_flight_is_forbidden():
    played = table(b={"hp": 5, "flee_at": 0.5, "forbid": ["flee", "movement"]}).round(FIRST, 99)
    assert played.events(Common.MOVES, "B")[0][0] == Move.FLEE


def test_the_routed_who_cannot_move_give_in():
    assert table(b={"hp": 5, "flee_at": 0.5, "move_metres": 0}).round()["B"].status == Status.SURRENDERED


def test_forbidding_wait_leaves_only_the_attack():
    played = table({"forbid": ["wait"]}).until_asked(Question.TARGET, 20, 10)
    assert offered(played, "A", Question.ACTION) == [[Action.STRIKE]]


def test_basic_closes_in_and_then_strikes_with_bare_hands():
    played = one_sided({"weapons": []}, distance=8).round().round(FIRST, 5, 99, 6)
    assert played["B"].hp == 17


def test_a_full_field_plays_a_round_within_the_log():
    crowd = {"name": "Crowd", "count": 64, "bonus": {"initiative": 5}, "max_hp": 500}
    played = table([crowd], [crowd | {"name": "Bombers", "count": 1, "weapons": ["grenade"]}, crowd | {"count": 63}])
    played.play(None, lambda news: played.fight.between_rounds)
    assert (len(played.events(Event.REVEALS)), len(played.events(Event.INITIATIVE))) == (128, 127)
