"""Bids, initiative, extra actions, ties and ambushes."""

import pytest

from rixe.scenarios import load
from rixe.sim.core.state import Ending
from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import Action, Bid, Defence, Question
from support.degenesis import A_FIRST, B_FIRST, GUN, armed, duel, fighter, offered, pools
from support.table import Table, two_sides

MISS = (2, 2, 2)


def test_ego_adds_dice_to_initiative_and_to_the_first_action_only():
    table = duel().plan("A", Bid.TWO).round(6, 6, 2, 1, *[2] * 5, *MISS)
    assert pools(table, Event.INITIATIVE, "A") == [3]
    assert pools(table, Event.ATTACKS) == [5, 3]
    assert table["A"].ego == 2


def test_ego_dice_go_to_a_defence_that_comes_first():
    table = duel().plan("B", Bid.ONE, Defence.DODGE).round(4, 1, 1, *MISS, 2, 2, 2)
    assert pools(table, Event.DODGES) == [3]


def test_ego_dice_wait_while_an_action_is_held_back():
    table = duel().plan("A", Bid.TWO).answers("A", Question.ACTION, Action.GUARD, Action.ATTACK)
    assert pools(table.round(6, 6, 2, 1, *[2] * 5), Event.ATTACKS) == [5]


def test_ego_dice_are_lost_on_a_first_action_with_no_roll():
    table = duel(armed(GUN, loaded=False)).plan("A", Bid.ONE).round(6, 6, 1, *MISS)
    assert pools(table, Event.ATTACKS) == [3]


@pytest.mark.parametrize(
    ("keys", "rules", "most"),
    [
        ({"max_ego": 10}, {}, 3),
        ({"max_ego": 10, "potentials": [{"bid": 2}]}, {}, 5),
        ({"ego": 2}, {}, 1),
        ({"ego": 2}, {"may_bid_last_ego": True}, 2),
    ],
)
def test_a_bid_is_at_most_three_unless_a_potential_raises_it(keys, rules, most):
    assert duel(keys, rules=rules).until_asked(Question.BID).legal() == list(range(most + 1))


def test_bidding_the_last_point_is_a_collapse():
    table = duel({"ego": 1}, rules={"may_bid_last_ego": True}).plan("A", Bid.ONE).round(1)
    assert table["A"].collapsed


def test_the_highest_initiative_acts_first_and_no_success_still_acts():
    table = duel().plan("B").round(*B_FIRST, *MISS, *MISS)
    assert [event.actor for event in table.history if event.kind == Event.ATTACKS] == [1, 0]


def test_every_two_triggers_give_an_action_in_a_later_pass():
    table = duel({"skills": {"reaction": 4}}).plan("B").round(6, 6, 6, 6, 6, 1, *MISS * 4)
    assert [event.actor for event in table.history if event.kind == Event.ATTACKS] == [0, 1, 0, 0]


def test_tied_fighters_roll_before_either_is_hurt():
    frail = {"max_flesh_wounds": 0}
    table = duel(frail, frail).plan("B").round(4, 4, *[4] * 6)
    assert pools(table, Event.ATTACKS) == [3, 3]
    assert table.fight.ending == Ending.MUTUAL


def test_a_tie_ends_before_the_next_pass():
    a, b = {"skills": {"reaction": 1}, "max_flesh_wounds": 4}, {"skills": {"reaction": 1}}
    table = duel(a, b).plan("B").round(6, 6, 4, 4, *[4] * 6, 2, 2)
    assert pools(table, Event.ATTACKS, "A") == [3, 2]


def test_every_blow_of_the_largest_tie_lands():
    crowd = [fighter(name, count=64, max_flesh_wounds=1000) for name in "AB"]
    table = Table(two_sides("degenesis", *crowd))
    table.play(None, lambda news: table.fight.between_rounds)
    fighters = table.fight.fighters[:128]
    dealt = sum(values[0] for values in table.events(Event.HITS))
    assert dealt == sum(1000 - one.flesh for one in fighters) > 0


def ambush(surprised, **rules):
    sides = [{"name": "a", "fighter": fighter("A")}, {"name": "b", "surprised": surprised, "fighter": fighter("B")}]
    return Table(load({"system": "degenesis", "distance": 0, "side": sides, "rules": rules})).plan("B", Action.GUARD)


@pytest.mark.parametrize(("lowered", "needed"), [(True, 1), (False, 2)])
def test_the_surprised_spend_no_ego_and_are_unaware_in_the_first_round(lowered, needed):
    table = ambush(True, surprise_lowers_defence=lowered).round(*A_FIRST, *MISS)
    assert offered(table, "B", Question.BID) == []
    table.round(*A_FIRST, *MISS)
    assert offered(table, "B", Question.BID) == [[0, 1, 2, 3]]
    assert [values[3] for values in table.events(Event.ATTACKS)] == [needed, 2]


@pytest.mark.parametrize(("watch", "surprised"), [((4, 2), False), ((2, 2), True)])
def test_an_ambusher_must_beat_perception_with_stealth(watch, surprised):
    table = ambush("roll").until_asked(Question.BID, 4, 2, *watch)
    assert table["B"].surprised == table["B"].unaware == surprised
