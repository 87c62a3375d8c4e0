"""The heuristics of Fluid's orders, in set positions."""

import pytest

from rixe.sim.core.state import NO_ANSWER
from rixe.sim.fluid.ai.heuristics import save_roll
from rixe.sim.fluid.ai.magic import ATTACK, HEALING, spell_choice
from rixe.sim.fluid.questions import Action, After, Area, Question
from support.fluid import fighter, table


def mage(*spells):
    return fighter("A", stats={"INT": 7}, skills={"sorcery": 5}, spells=list(spells), at=[0, 0])


def test_a_mage_casts_no_area_on_an_ally():
    storm, foe = {"name": "hailstorm", "prepared": 1}, fighter("B", at=[15, 0])
    for ally_at, answer in ((5, Action.CAST), (13, NO_ANSWER)):
        made = table([mage(storm), fighter("C", at=[ally_at, 0])], foe).until_asked(Question.ACTION)
        assert spell_choice(made.fight, made["A"], ATTACK) == answer


@pytest.mark.parametrize(("apart", "area"), [(3, Area.ROOM), (6, Area.ONE)])
def test_a_mage_widens_a_spell_only_to_catch_more(apart, area):
    made = table(mage("hailstorm"), [fighter("B", at=[8, 0]), fighter("C", at=[8, apart])])
    made.answers("A", Question.ACTION, Action.CAST).until_asked(Question.AREA)
    assert spell_choice(made.fight, made["A"], ATTACK) == area


@pytest.mark.parametrize(("res", "answer"), [(6, NO_ANSWER), (5, Action.CAST)])
def test_a_healer_waits_until_it_is_needed(res, answer):
    made = table([mage("mend flesh"), fighter("C", hp=res, at=[3, 0])], fighter("B", at=[30, 0]))
    assert spell_choice(made.until_asked(Question.ACTION).fight, made["A"], HEALING) == answer


@pytest.mark.parametrize(("roll", "res", "answer"), [(4, 4, After.SPEND_RES), (4, 3, NO_ANSWER), (3, 10, NO_ANSWER)])
def test_spending_after_only_when_it_turns_the_roll(roll, res, answer):
    made = table(fighter("A", hp=res)).until_asked(Question.AFTER, roll, 5)
    assert save_roll(made.fight, made["A"], 2, After.SPEND_RES) == answer
