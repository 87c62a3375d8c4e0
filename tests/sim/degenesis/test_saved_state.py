"""A fighter's `state`, and a round resumed midway."""

import pytest

from rixe.scenarios import InputError
from rixe.sim.core.state import Move, Status
from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import Action, Defence, Question
from support.degenesis import A_FIRST, GUN, STICK, duel, offered, pools

ARMS = {"weapons": [GUN | {"magazine": 6, "ammo": 10, "reload": 2}, STICK]}


@pytest.mark.parametrize(
    ("state", "flesh", "trauma"),
    [
        ({"flesh_wounds": 5}, 15, 0),
        ({"traumatismes": 1}, 0, 1),
        ({"hp": 1}, 0, 2),
        ({"flesh_wounds": 0, "trauma": 2}, 20, 2),
        ({"hp": 20, "trauma": 1}, 18, 1),
    ],
)
def test_wounds_that_are_not_given_follow_the_usual_course(state, flesh, trauma):
    fighter = duel({"state": state})["A"]
    assert (fighter.flesh, fighter.trauma, fighter.hp) == (flesh, trauma, flesh + 3 - trauma)


def test_a_known_initiative_is_neither_bid_for_nor_rolled():
    a = {"state": {"initiative": 2, "actions": 2, "ego_dice": 2, "moved": 2.5}, "speed": 5}
    table = duel(a, {"state": {"initiative": 1}}).round(1, 1, 1, 1)
    assert pools(table, Event.ATTACKS) == [3 + 2 - 2, 3 - 2]
    assert not offered(table, "A", Question.BID)
    table.until(Event.INITIATIVE, *A_FIRST)
    assert offered(table, "A", Question.BID)


def test_whoever_has_acted_takes_its_other_actions_in_the_next_pass():
    a, b = {"state": {"initiative": 3, "actions": 1}}, {"state": {"initiative": 1}}
    table = duel(a, b, now={"turn": "B"}).plan("B", Action.ATTACK).round(*[1] * 6)
    assert [event.actor for event in table.history if event.kind == Event.ATTACKS] == [1, 0]


def test_a_move_that_a_defence_left_is_still_made():
    table = duel({"state": {"initiative": 1, "actions": 0, "move_due": True}}, {"state": {"initiative": 0}}, distance=9)
    assert table.plan("B", Action.GUARD, Move.STAY).round()["A"].moved == pytest.approx(2)


def test_an_action_held_back_still_defends():
    b = {"state": {"initiative": 3, "acted": True, "held_actions": 1}}
    table = duel({"state": {"initiative": 1}}, b).plan("B", Defence.DODGE).round(4, 4, 1, 4, 4)
    assert table.events(Event.STOPPED)


def test_a_collapsed_fighter_makes_its_last_effort_in_the_round_given():
    table = duel({"state": {"ego": 0, "last_effort": 4}}, now={"round": 3}).round(1)
    assert table["A"].status == Status.STANDING
    assert table.round(1, 1)["A"].status == Status.DOWN


def test_a_reload_under_way_is_finished():
    table = duel(ARMS | {"state": {"ammo": {"gun": 0}, "spare": {"gun": 2}, "progress": {"gun": 1}}}).round(*A_FIRST)
    assert (table["A"].carried[0].loaded, table["A"].carried[0].spare) == (2, 0)


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"flesh_wounds": 21}, "it can take 20"),
        ({"trauma": 3}, "3 trauma kills it"),
        ({"hp": 22, "trauma": 2}, "do not leave 22"),
        ({"dying": True}, "nobody lingers"),
        ({"ego": 5}, "maximum of 4"),
        ({"ego": 0, "effort_spent": True}, "it is out"),
        ({"last_effort": 1}, "only the collapsed"),
        ({"painless_until": 5}, "Write 1 or 2"),
        ({"help": {"successes": 2}}, "help is dice"),
        ({"ammo": {"gun": 7}}, "holds 6"),
        ({"ammo": {"stick": 1}}, "no ammunition"),
        ({"progress": {"gun": 2}}, "by action 2"),
        ({"unready": "gun"}, "neither jamming nor impact"),
        ({"weapon": "gun", "dropped": {"gun": [0, 0]}}, "not in hand"),
        ({"weapon": "stick", "aims_at": "B"}, "loaded weapon in hand"),
        ({"actions": 2}, "Add its score"),
        ({"initiative": 1, "ego_dice": 4}, "bids 3 at most"),
        ({"armour_lost": 1}, "its armour is 0"),
        ({"weapon": "gun", "broken": "gun"}, "not in hand"),
        ({"move_due": True}, "needs actions = 0"),
        ({"moved": 9}, "moves 2 m"),
    ],
)
def test_a_state_that_the_sheet_rules_out_is_refused(state, words):
    with pytest.raises(InputError, match=words):
        duel(ARMS | {"state": state})
