"""Advantages, Traits and reserves (3.2, 3.3)."""

import pytest

from rixe.sim.core.state import Ending, Status
from rixe.sim.fluid.events import Event
from rixe.sim.fluid.questions import Action, After, Gift, Prepare, Question, Split
from rixe.sim.fluid.state import Stat
from support.fluid import fighter, nets, offered, prepare, scores, table, wounds


def test_advantages_can_be_a_mix_of_dice_and_points():
    """The juggler: AGI 4, two dice and a point."""
    made = table(fighter("A", 4, skills={"sword": 3})).answers("A", Question.SPLIT, Split.TWO_DICE).round(3, 8, 5, 2)
    assert scores(made, "A") == [13]
    assert offered(made, "A", Question.SPLIT) == [[Split.ALL_DICE, Split.ALL_POINTS, Split.ONE_DIE, Split.TWO_DICE]]


def test_disadvantages_cancel_advantages_and_can_be_mixed_too():
    clumsy = fighter("A", skills={"sword": 2, "one-eyed": -3}, uses={"one-eyed": "melee"}, edge=-2)
    made = table(clumsy).answers("A", Question.SPLIT, Split.ONE_DIE).round(9, 6, 4)
    assert (nets(made, "A"), scores(made, "A")) == ([-3], [5 + 6 - 2])


def test_points_add_to_an_explosion_and_to_an_implosion():
    made = table(fighter("A", skills={"sword": 2}, max_hp=50), fighter("B", skills={"sword": 3}, max_hp=50))
    made.round(10, 4, 1, 3)
    assert (scores(made, "A"), scores(made, "B")) == ([5 + 14 + 2], [5 - 4 + 3])
    assert (made["A"].criticals, made["B"].fumbles) == (1, 0)


@pytest.mark.parametrize(("first", "second", "total"), [(2, 3, 4), (3, 2, 4)], ids=["ditch", "balcony"])
def test_a_second_trait_is_worth_one_less_and_costs_one_res(first, second, total):
    made = table(fighter("A", skills={"sword": first, "acrobatics": second}))
    prepare(made, "A", Prepare.ADD_TRAIT).round(5, 5)
    assert (nets(made, "A"), made["A"].hp) == ([total], 9)


def test_a_trait_that_would_add_nothing_is_not_offered():
    """The sledge: 3 + 2, and a third Trait of 2 is worthless."""
    made = table(fighter("A", skills={"sword": 3, "acrobatics": 3, "berserk": 2}))
    prepare(made, "A", Prepare.ADD_TRAIT).round(5, 5)
    assert nets(made, "A") == [5]
    assert Prepare.ADD_TRAIT not in offered(made, "A", Question.PREPARE)[-1]


def lifter(after):
    """The book's heavy load, as a test to break off: a stat of 2, 1 RES spent, and a 9."""
    made = table(b=fighter("B", 2, max_hp=20)).answers("B", Question.ACTION, Action.DISENGAGE, Action.STRIKE)
    prepare(made, "B", Prepare.SPEND_RES, amounts=[1]).answers("B", Question.AFTER, after, After.ACCEPT)
    return made


def test_spending_after_the_roll_costs_double():
    made = lifter(After.SPEND_RES).until(Event.HELD, 6)
    assert scores(made, "B") == [9]
    assert made.events(Event.SPENDS_AFTER)[0][:3] == (2, -1, 10)
    assert made["B"].hp == 20 - 1 - 2


def test_a_negative_trait_buys_a_success():
    made = lifter(After.BUY_SUCCESS).until(Event.WOUNDED, 6)
    assert made.events(Event.BREAKS_OFF, "B")
    assert wounds(made, "B") == [2]


def test_a_negative_trait_can_buy_more_than_the_least_success():
    made = lifter(After.BUY_SUCCESS).answers("B", Question.AMOUNT, 1, 2).until(Event.WOUNDED, 6)
    assert (made.events(Event.BUYS)[0][:2], wounds(made, "B")) == ((3, 12), [3])
    assert offered(made, "B", Question.AMOUNT)[-1] == [1, 2]


def test_both_stats_of_a_blow_can_be_spent():
    made = table(b=fighter("B", max_hp=50)).answers("A", Question.AFTER, After.SPEND_OTHER_STAT)
    prepare(made, "A", Prepare.SPEND_STAT, Prepare.SPEND_OTHER_STAT, amounts=[1, 3, 2]).round(5, 5)
    assert (nets(made, "A"), made["A"].stats[Stat.AGI], made["A"].stats[Stat.FOR]) == ([4], 4, 20 - 3 - 4)
    assert made["B"].hp == 50 - (4 + 2 + 2)
    made = table(rules={"spend_other_stat": False}).round(5, 5)
    assert Prepare.SPEND_OTHER_STAT not in offered(made, "A", Question.PREPARE)[0]


def test_each_failed_try_to_break_off_makes_the_next_harder():
    made = table(b=fighter("B", max_hp=50))
    made.answers("B", Question.ACTION, *[Action.DISENGAGE, Action.STRIKE] * 3)
    made.round(2, 5, 5).round(2, 5, 5).until(Event.BREAKS_OFF, 9)
    assert (nets(made, "B")[::2], made["B"].retries) == ([0, -1, -2], 0)


def test_a_bought_victory_is_paid_for_before_the_fight_ends():
    made = table(b=fighter("B", 9, minion=True, max_hp=1)).answers("A", Question.AFTER, After.BUY_SUCCESS, After.ACCEPT)
    made.round(2, 9, 2)  # 7 against 18: a wound of 12, then a survival test of 5 + 2 - 7
    assert wounds(made, "A") == [12]
    assert (made["A"].status, made["B"].status, made.fight.ending) == (Status.DEAD, Status.DOWN, Ending.MUTUAL)


def test_a_stat_spent_counts_from_the_next_roll_and_stays_above_zero():
    made = prepare(table(b=fighter("B", max_hp=50)), "A", Prepare.SPEND_STAT, amounts=[4]).round(5, 5).round(9, 5)
    assert offered(made, "A", Question.AMOUNT) == [[1, 2, 3, 4]]
    assert (scores(made, "A"), made["A"].stats[Stat.AGI]) == ([14, 10], 1)
    assert Prepare.SPEND_STAT not in offered(made, "A", Question.PREPARE)[-1]


def test_a_minion_keeps_its_last_res():
    made = prepare(table(fighter("A", minion=True, max_hp=3)), "A", Prepare.SPEND_RES, amounts=[2]).round(5, 5)
    assert offered(made, "A", Question.AMOUNT) == [[1, 2]]


@pytest.mark.parametrize(("light", "net"), [("dim", -1), ("dark", -2)])
def test_poor_light_hampers(light, net):
    assert nets(table(light=light).round(5, 5), "A") == [net]


def helped(gift):
    made = table([fighter("A", skills={"athletics": 3}), fighter("B", skills={"sword": 1})], fighter("C", max_hp=50))
    made.answers("A", Question.ACTION, Action.ASSIST, Action.STRIKE).answers("A", Question.GIFT, gift)
    return made.answers("A", Question.AMOUNT, 3).round(5, 5, 2)


def test_a_lent_trait_counts_as_a_second_one():
    """The golem: Athletics 3 is worth 2. The other advantages are the sword's and that of numbers."""
    made = helped(Gift.TRAIT)
    assert (nets(made, "B"), nets(made, "A")) == ([2 + 1 + 1], [1])


def test_a_lent_trait_is_lost_for_the_round():
    made = table([fighter("A", skills={"sword": 3}), fighter("B")], fighter("C", max_hp=50))
    made.answers("A", Question.ACTION, Action.ASSIST, Action.STRIKE).round(5, 5, 2).round(5, 5, 2)
    assert (nets(made, "A"), nets(made, "B")) == ([1, 4], [4, 1])


def test_res_and_stat_points_can_be_given():
    made = helped(Gift.RES)
    assert (nets(made, "B"), made["A"].hp) == ([5], 7)
    made = helped(Gift.STAT)
    assert (nets(made, "B"), made["A"].stats[Stat.AGI]) == ([5], 2)
