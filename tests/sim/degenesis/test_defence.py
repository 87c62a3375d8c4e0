"""Passive and active defence, and the counter."""

import pytest

from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import Action, Counter, Defence, Question, WeaponSlot
from support.degenesis import A_FIRST, B_FIRST, GUN, STICK, armed, duel, offered, pools


@pytest.mark.parametrize(("faces", "hits"), [((4, 5, 3), 1), ((4, 3, 3), 0)])
def test_an_attack_hits_when_it_reaches_the_passive_defence(faces, hits):
    assert duel().round(*A_FIRST, *faces)["A"].hits == hits


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [(STICK, 3 + 1), (STICK | {"skill": "brawl"}, 3 + 2), (GUN, 4 + 3), (STICK | {"handling": -2}, 2)],
)
def test_each_kind_of_weapon_has_its_skill(weapon, dice):
    a = {"stats": {"PHY": 3, "AGI": 4}, "skills": {"melee": 1, "brawl": 2, "projectiles": 3}, "weapons": [weapon]}
    assert pools(duel(a).round(*A_FIRST, *[2] * dice), Event.ATTACKS) == [dice]


@pytest.mark.parametrize(
    ("ties", "dodge", "hits"),
    [("defender", (4, 4), 0), ("defender", (6, 2), 1), ("triggers", (4, 4), 1), ("triggers", (6, 4), 0)],
)
def test_an_active_defence_stops_an_attack_with_as_many_successes(ties, dodge, hits):
    table = duel(rules={"defence_ties": ties}).plan("B", Defence.DODGE).round(*A_FIRST, 6, 4, 2, *dodge)
    assert table["A"].hits == hits


def test_the_passive_defence_still_counts_when_the_active_one_fails():
    assert duel().plan("B", Defence.DODGE).round(*A_FIRST, 4, 2, 2, 2, 2)["A"].hits == 0


def test_defending_costs_an_action_and_needs_one():
    table = duel({"skills": {"reaction": 1}}).plan("B", Defence.PARRY).round(6, 6, 1, *[2] * 9)
    assert (len(offered(table, "B", Question.DEFENCE)), table["A"].attacks, table["B"].attacks) == (1, 2, 0)


def test_a_fighter_who_has_acted_cannot_defend_unless_it_held_the_action_back():
    assert offered(duel().plan("B").round(*B_FIRST, *[2] * 6), "B", Question.DEFENCE) == []
    table = duel().plan("B", Action.GUARD, Defence.DODGE).round(*B_FIRST, 4, 4, 2, 4, 4)
    assert (table["A"].hits, table["B"].guards) == (0, 0)


def test_a_shot_can_only_be_dodged():
    table = duel(armed(GUN)).until_asked(Question.DEFENCE, *A_FIRST)
    assert table.legal() == [Defence.PASSIVE, Defence.DODGE]


@pytest.mark.parametrize(("slot", "dice"), [(WeaponSlot.FIRST, 5), (WeaponSlot.SECOND, 1), (WeaponSlot.BARE_HANDS, 2)])
def test_a_parry_rolls_the_weapons_skill_and_handling(slot, dice):
    table = duel(b={"weapons": [STICK | {"handling": 2}, STICK]}).plan("B", Defence.PARRY, slot)
    assert pools(table.round(*A_FIRST, 2, 2, 2, *[2] * dice), Event.PARRIES) == [dice]


@pytest.mark.parametrize(("stamina", "dice"), [(False, 3), (True, 5)])
def test_a_dodge_rolls_mobility(stamina, dice):
    table = duel(b={"skills": {"mobility": 1, "stamina": 3}}, rules={"dodge_with_stamina": stamina})
    assert pools(table.plan("B", Defence.DODGE).round(*A_FIRST, 2, 2, 2, *[2] * dice), Event.DODGES) == [dice]


@pytest.mark.parametrize(
    ("plan", "attack", "defence", "damage"),
    [
        ((Defence.PARRY,), (4, 4, 2), (6, 6, 6), 5 + 3 - 1),
        ((Defence.PARRY,), (6, 4, 4), (6, 6, 6), 5 + 3 - 1),
        ((Defence.PARRY,), (6, 6, 6), (6, 6, 6), 0),
        ((Defence.PARRY,), (4, 4, 2), (6, 6, 5), 0),
        ((Defence.DODGE,), (4, 4, 2), (6, 6, 6), 0),
        ((Defence.PARRY, Counter.HOLD_BACK), (4, 4, 2), (6, 6, 6), 0),
    ],
)
def test_a_parry_that_wins_with_three_triggers_counters(plan, attack, defence, damage):
    table = duel({"armour": 1}, {"skills": {"mobility": 1}}).plan("B", *plan).round(*A_FIRST, *attack, *defence)
    assert (table["A"].damage_taken, table["B"].damage_taken) == (damage, 0)
    assert len(offered(table, "A", Question.DEFENCE)) == 0
