"""Damage, trauma, mental attacks and collapse."""

import pytest

from rixe.sim.core.state import Ending, Status
from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import Action, Question, WeaponSlot
from support.degenesis import A_FIRST, duel, offered, pools

HIT = (4, 4, 2)
GLARE = {"weapons": [{"name": "glare", "skill": "domination", "damage": 3, "range": 10}], "skills": {"domination": 1}}


@pytest.mark.parametrize(("adds", "armour", "damage"), [(True, 2, 5), (False, 2, 3), (True, 9, 0)])
def test_damage_is_weapon_plus_triggers_less_armour(adds, armour, damage):
    table = duel(b={"armour": armour}, rules={"triggers_add_damage": adds}).round(*A_FIRST, 6, 6, 2)
    assert table["B"].damage_taken == table["A"].damage_dealt == 23 - table["B"].hp == damage


@pytest.mark.parametrize(("faces", "damage"), [((6, 4, 2, 2), 5 + 1 + 1), ((6, 6, 2, 2), 5 + 2 + 1 + 3)])
def test_potentials_add_dice_and_damage_and_may_need_triggers(faces, damage):
    potentials = [{"on": "melee", "dice": 1, "damage": 1}, {"damage": 3, "triggers": 2}, {"on": "brawl", "damage": 9}]
    assert duel({"potentials": potentials}).round(*A_FIRST, *faces)["B"].damage_taken == damage


def test_wounds_beyond_the_flesh_are_trauma_which_takes_dice_at_once():
    table = duel(b={"max_flesh_wounds": 3, "skills": {"reaction": 2}}).plan("B").round(4, 1, 1, 1, *HIT, 2)
    assert (table["B"].flesh, table["B"].trauma, table["B"].hp) == (0, 2, 1)
    assert pools(table, Event.ATTACKS, "B") == [1]
    assert pools(table.round(4, 1, 2, 2, 2, 2), Event.INITIATIVE, "B") == [3, 1]


def test_reaching_the_maximum_of_trauma_is_death():
    table = duel(b={"max_flesh_wounds": 2}).round(*A_FIRST, *HIT)
    assert (table["B"].status, table["B"].hp, table.fight.winner) == (Status.DEAD, 0, 0)


def test_a_fighter_that_starts_wounded_has_lost_its_flesh_first():
    table = duel({"hp": 2}, {"hp": 7})
    assert [(table[name].flesh, table[name].trauma) for name in "AB"] == [(0, 1), (4, 0)]


@pytest.mark.parametrize(("resist", "ego"), [((4, 2, 2), 5), ((4, 4, 2), 5), ((6, 4, 2), 9), ((4, 4, 4), 9)])
def test_a_mental_attack_is_resisted_for_no_action_and_comes_off_ego(resist, ego):
    b = {"max_ego": 9, "armour": 5, "skills": {"faith": 2, "willpower": 1}}
    table = duel(GLARE, b).plan("B").round(*A_FIRST, 6, 4, *resist, 2, 2, 2)
    assert (table["B"].ego, table["B"].damage_taken, table["B"].attacks) == (ego, 0, 1)


def collapsed():
    table = duel(GLARE, {"ego": 3, "skills": {"willpower": 1}}).plan("B").round(*A_FIRST, 4, 4, 2, 2)
    assert (table["B"].collapsed, table["B"].status, table["B"].attacks) == (True, Status.STANDING, 0)
    return table.plan("A", Action.GUARD)


def test_a_last_effort_at_the_end_of_the_next_round_brings_back_one_ego_once():
    table = collapsed().round(4, 4, 4)
    assert (table["B"].collapsed, table["B"].ego) == (False, 1)
    table.plan("A").round(*A_FIRST, 4, 4, 2, 2)
    assert (table["B"].status, table.fight.winner) == (Status.DOWN, 0)


def test_a_failed_last_effort_puts_a_fighter_down():
    assert collapsed().round(4, 4, 2)["B"].status == Status.DOWN


def test_the_collapsed_are_easier_to_hit_and_cannot_defend():
    table = collapsed().plan("A", WeaponSlot.BARE_HANDS).round(4, 4, 2, 4, 4)
    assert (table["A"].hits, offered(table, "B", Question.DEFENCE)) == (2, [])


def test_last_efforts_that_fail_together_are_a_draw():
    both = GLARE | {"ego": 3}
    table = duel(both, both).plan("B").round(4, 4, *(4, 4, 2) * 2).round(2, 2)
    assert table.fight.ending == Ending.MUTUAL
