"""The reckoning of Fluid's orders, in set positions."""

import pytest

from rixe.sim.craft import knack_choice
from rixe.sim.fluid.knacks import Knack, coded
from rixe.sim.fluid.spellcraft import School
from rixe.sim.fluid.state import Action, After, Area, Question
from rixe.sim.state import NO_ANSWER
from support.fluid import fighter, table

ATTACK, HEAL = coded(Knack.SPELL, School.ATTACK), coded(Knack.SPELL, School.HEALING)


def mage(*spells):
    return fighter("A", stats={"INT": 7}, skills={"sorcery": 5}, spells=list(spells), at=[0, 0])


def test_a_mage_casts_no_area_on_an_ally():
    storm, foe = {"name": "hailstorm", "prepared": 1}, fighter("B", at=[15, 0])
    for ally_at, answer in ((5, Action.CAST), (13, NO_ANSWER)):
        made = table([mage(storm), fighter("C", at=[ally_at, 0])], foe).until_asked(Question.ACTION)
        assert knack_choice(made.fight, ATTACK) == answer


@pytest.mark.parametrize(("apart", "area"), [(3, Area.ROOM), (6, Area.ONE)])
def test_a_mage_widens_a_spell_only_to_catch_more(apart, area):
    made = table(mage("hailstorm"), [fighter("B", at=[8, 0]), fighter("C", at=[8, apart])])
    made.answers("A", Question.ACTION, Action.CAST).until_asked(Question.AREA)
    assert knack_choice(made.fight, ATTACK) == area


@pytest.mark.parametrize(("res", "answer"), [(6, NO_ANSWER), (5, Action.CAST)])
def test_a_healer_waits_until_it_is_needed(res, answer):
    made = table([mage("mend flesh"), fighter("C", hp=res, at=[3, 0])], fighter("B", at=[30, 0]))
    assert knack_choice(made.until_asked(Question.ACTION).fight, HEAL) == answer


@pytest.mark.parametrize(("roll", "res", "answer"), [(4, 4, After.SPEND_RES), (4, 3, NO_ANSWER), (3, 10, NO_ANSWER)])
def test_spending_after_only_when_it_turns_the_roll(roll, res, answer):
    made = table(fighter("A", hp=res)).until_asked(Question.AFTER, roll, 5)
    assert knack_choice(made.fight, coded(Knack.TURN_ROLL, 2, After.SPEND_RES)) == answer
