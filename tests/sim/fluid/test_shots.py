"""Shots and volleys (4.4)."""

import pytest

from rixe.sim.fluid.questions import Action, Arm, Defence, Next, Prepare, Question
from support.fluid import archer, fighter, nets, offered, prepare, scores, table


def range_of(metres, a=None, b=None, **top):
    made = table(a or archer("A"), b or fighter("B"), distance=metres, **top)
    return made.answers("B", Question.ACTION, Action.WAIT)


@pytest.mark.parametrize(
    ("metres", "net"), [(10, 0), (11, -1), (20, -1), (21, -2), (50, -2), (100, -3), (200, -4), (201, -5), (500, -5)]
)
def test_the_six_range_bands(metres, net):
    assert nets(range_of(metres).round(5, 5), "A") == [net]


def test_nothing_is_shot_beyond_its_range():
    assert Action.SHOOT not in offered(range_of(600).round(), "A", Question.ACTION)[0]


def test_cover_and_a_moving_target_hamper_a_shot():
    made = range_of(10, place=[{"name": "wall", "at": [5, 0], "radius": 1, "cover": 2}]).round(5, 5)
    assert nets(made, "A") == [-2]
    assert nets(table(archer("A"), distance=100).round(5, 5).round(5, 5), "A") == [-3, -4]


@pytest.mark.parametrize(("dodge", "left"), [(2, 10 - (4 + 2)), (7, 10 - (2 + 2)), (9, 10)])
def test_a_dodge_never_does_worse_than_being_defenceless(dodge, left):
    made = range_of(10).round(9, dodge)
    assert (made["B"].hp, made["A"].hp) == (left, 10)


def test_dodging_a_shot_costs_no_action():
    made = table(archer("A"), fighter("B", skills={"dodge": 2}), distance=10)
    prepare(made, "B", Prepare.FIRST_TRAIT).round(5, 5, 5, 5)
    assert (nets(made, "B"), made["B"].actions) == ([2, 0], 1)


def test_basic_dodges_a_shot_with_no_trait():
    made = range_of(10, b=fighter("B", skills={"dodge": 2})).round(5, 5)
    assert nets(made, "B") == [0]


def test_a_shot_can_be_parried_but_not_bare_handed():
    made = range_of(10, b=fighter("B", shield=2, skills={"shield": 1}, stats={"FOR": 6}))
    made.answers("B", Question.DEFENCE, Defence.PARRY).answers("B", Question.PARRY_WITH, Arm.SHIELD).round(9, 5)
    assert offered(made, "B", Question.PARRY_WITH) == [[Arm.WEAPON_1, Arm.SHIELD]]
    assert scores(made, "B") == [6 + 5 + 1]


def test_one_who_cannot_see_a_shot_is_defenceless():
    assert range_of(10, b=fighter("B", helpless=True)).round(9)["B"].hp == 4
    melee = [archer("A", at=[-9, 0]), fighter("C", at=[0, 0])]
    made = table(melee, fighter("B", at=[1, 0]), rules={"engaged_see_shots": False}).round(9, 5, 5)
    assert made["B"].hp == 4


def test_a_volley_shares_agi_and_traits_among_its_targets():
    made = range_of(8, archer("A", agility=6, skills={"bow": 3}), [fighter("B"), fighter("C")])
    made.answers("C", Question.ACTION, Action.WAIT).answers("A", Question.ACTION, Action.VOLLEY)
    made.answers("A", Question.TARGET, "B").answers("A", Question.AMOUNT, 6).round(8, 2, 8, 2)
    assert (scores(made, "A"), made["B"].hp, made["C"].hp) == ([14, 11], 4, 7)


@pytest.mark.parametrize(("metres", "offers"), [(40, [Next.STOP, Next.MOVE]), (10, list(Next))])
def test_one_who_has_shot_can_only_go_on_to_close_combat(metres, offers):
    made = (
        range_of(metres)
        .answers("A", Question.NEXT, offers[-2], Next.STOP)
        .answers("A", Question.ACTION, Action.SHOOT, Action.WAIT)
        .round(5, 5)
    )
    assert offered(made, "A", Question.NEXT) == [offers]
    assert all(Action.SHOOT not in legal for legal in offered(made, "A", Question.ACTION)[1:])


@pytest.mark.parametrize(("extra", "arms"), [(False, [Arm.BARE_HANDS]), (True, [Arm.WEAPON_1, Arm.BARE_HANDS])])
def test_a_bow_shoots_once_a_round_in_an_engagement_too(extra, arms):
    made = table(archer("A"), fighter("B", max_hp=50), rules={"extra_shots": extra}).answers(
        "A", Question.NEXT, Next.EXTRA_ACTION, Next.STOP
    )
    assert offered(made.round(5, 5, 7, 6), "A", Question.WEAPON)[1] == arms


def test_a_second_shot_is_an_extra_action_by_ruling():
    made = (
        range_of(10, rules={"extra_shots": True})
        .answers("A", Question.NEXT, Next.EXTRA_ACTION, Next.STOP)
        .round(5, 5, 5, 5)
    )
    assert (nets(made, "A"), nets(made, "B")) == ([0, -2], [0, 0])


@pytest.mark.parametrize(("allowed", "arms"), [(True, [Arm.WEAPON_1, Arm.BARE_HANDS]), (False, [Arm.BARE_HANDS])])
def test_a_ranged_weapon_in_an_engagement(allowed, arms):
    made = table(archer("A"), fighter("B", max_hp=50), rules={"shots_in_melee": allowed}).round(5, 5)
    assert offered(made, "A", Question.WEAPON) == [arms]
