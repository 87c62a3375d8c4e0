"""The test, the order of a round, moving, reloading and surprise (3.5, 3.9, 4.2, 4.4.4)."""

import pytest

from rixe.scenarios import load
from rixe.sim.core.state import Move, Status
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Defence, FireMode, Posture, Question, Timing, WeaponSlot
from rixe.sim.rpg2.rules.d20 import margin_of
from rixe.sim.rpg2.rules.tables import FAILED
from support.rpg2 import (
    A_FIRST,
    B_FIRST,
    CHEST,
    MISS,
    RIGHT_LEG,
    acts_at,
    dealing,
    drill,
    fight,
    fighter,
    margins,
    offered,
    values,
    who,
)
from support.table import Table, two_sides


@pytest.mark.parametrize(
    ("die", "value", "margin"), [(7, 12, 5), (12, 12, 0), (13, 12, FAILED), (1, -4, 0), (20, 30, FAILED), (19, 30, 11)]
)
def test_a_d20_under_the_value(die, value, margin):
    assert margin_of(die, value) == margin


@pytest.mark.parametrize(
    ("value", "dice", "counts"),
    [(2, (1, CHEST), (1, 0)), (1, (1, CHEST), (0, 0)), (18, (20,), (0, 1)), (19, (20,), (0, 0))],
)
def test_criticals_and_their_exception(value, dice, counts):
    table = drill(fighter("A", dealing(2), HAB=value)).round(*A_FIRST, *dice)
    assert (table["A"].criticals, table["A"].fumbles) == counts
    assert table["B"].damage_taken == (2 if dice[0] == 1 else 0)


def test_the_slowest_declares_first_and_the_fastest_acts_first():
    table = fight(fighter("A"), fighter("B")).round(*B_FIRST, MISS, MISS)
    assert who(table, Event.DECLARES) == ["A", "B"]
    assert who(table, Event.STRIKES) == ["B", "A"]


def test_initiative_is_rolled_once_a_fight():
    table = fight(fighter("A"), fighter("B")).round(*B_FIRST, MISS, MISS).round(MISS, MISS)
    assert who(table, Event.STRIKES) == ["B", "A"] * 2


def test_ties_are_drawn_anew_each_round():
    table = fight(fighter("A"), fighter("B")).round(3, 3, MISS, MISS)
    for _ in range(20):
        table.round(MISS, MISS)
    assert set(who(table, Event.STRIKES)[::2]) == {"A", "B"}


@pytest.mark.parametrize(
    ("weapons", "plan", "change"),
    [
        ([], [], 1),
        (["mace"], [], -1),
        (["pistol"], [], 2),
        (["pistol"], [FireMode.QUICK], 3),
        (["pistol"], [Action.STRIKE, WeaponSlot.FIRST], -1),
        (["dagger"], [Action.THROW], 0),
        (["mace"], [Move.BACK_AWAY], -3),
        ([{"name": "halberd", "initiative": -4}], [], -4),
        ([{"name": "pistol", "initiative": 5}], [], 5),
    ],
)
def test_the_action_modifies_initiative(weapons, plan, change):
    assert acts_at(drill(fighter("A", *weapons)).plan("A", *plan).round(*A_FIRST, MISS), "A") == 12 + change


def test_one_who_delays_is_asked_again_after_each_action():
    table = fight(fighter("A"), [fighter("B"), fighter("C")]).answers("A", Question.TIMING, Timing.DELAY, Timing.ACT)
    table.round(6, 4, 2, MISS, MISS, MISS)
    assert who(table, Event.STRIKES) == ["B", "A", "C"]


def test_the_last_to_act_cannot_delay_but_can_give_up():
    table = fight(fighter("A"), fighter("B")).answers("A", Question.TIMING, Timing.DELAY, Timing.GIVE_UP)
    table.round(*A_FIRST, MISS)
    assert offered(table, "A", Question.TIMING) == [Timing.ACT, Timing.GIVE_UP]
    assert who(table, Event.STRIKES) == ["B"]


@pytest.mark.parametrize(
    ("rules", "keys", "metres"), [({}, {}, 10), ({"move_metres": 6}, {}, 6), ({}, {"speed": 15}, 15)]
)
def test_a_move(rules, keys, metres):
    table = drill(fighter("A", **keys), distance=40, rules=rules).round(*A_FIRST)
    assert table["A"].x == pytest.approx(-20 + metres)


def test_closing_in_halves_the_blow():
    assert values(drill(fighter("A", unarmed=7), distance=8).round(*A_FIRST, MISS), Event.STRIKES) == [6]


def test_a_declared_move_that_proves_needless_neither_protects_nor_costs():
    table = fight(fighter("A", HAB=10), fighter("B", HAB=8), distance=8).round(*A_FIRST, MISS, MISS)
    assert values(table, Event.STRIKES) == [10 // 2, 8 - 1]
    assert table["B"].x == 4


@pytest.mark.parametrize(("halves", "parry"), [(True, 5), (False, 11)])
def test_moving_halves_defence(halves, parry):
    table = fight(fighter("A"), fighter("B", HAB=12), rules={"moving_halves_defence": halves})
    table.plan("B", Posture.DEFENSIVE, Move.BACK_AWAY, Defence.PARRY).round(*A_FIRST, 5, 1)
    assert values(table, Event.PARRIES) == [parry]


def test_changing_weapons_is_free():
    table = drill(fighter("A", "mace", "pistol")).round(*A_FIRST, MISS).plan("A", Action.SHOOT).round(MISS)
    assert who(table, Event.STRIKES) == who(table, Event.SHOOTS) == ["A"]


def test_a_slow_reload_and_the_last_bolt():
    table = drill(fighter("A", {"name": "heavy crossbow", "ammo": 2}, "dagger")).round(*A_FIRST, MISS)
    table.round().round().round(MISS).round(MISS)
    declared = [Action.SHOOT, Action.RELOAD, Action.RELOAD, Action.SHOOT, Action.STRIKE]
    assert values(table, Event.DECLARES, "A") == declared
    assert table["A"].weapon == WeaponSlot.SECOND


def test_a_weapon_may_start_unloaded():
    table = drill(fighter("A", {"name": "pistol", "loaded": False, "ammo": 11})).round(*A_FIRST)
    assert (table["A"].carried[0].loaded, table["A"].carried[0].spare) == (8, 3)


def ambush(ambushers, target, surprised="roll", **top):
    sides = [{"name": "a", "fighter": ambushers}, {"name": "b", "fighter": target, "surprised": surprised}]
    return Table(load({"system": "rpg2", "distance": 0, "side": sides, **top}))


def test_the_surprised_neither_act_nor_defend_for_a_round():
    table = ambush(fighter("A", dealing(1, range=10)), fighter("B", melee=10), True).round(3, 2, CHEST)
    assert (who(table, Event.DECLARES), offered(table, "B", Question.DEFENCE)) == (["A"], None)
    assert who(table.round(1, MISS, MISS), Event.STRIKES) == ["B"]


@pytest.mark.parametrize(
    ("dice", "surprised"), [((6,), False), ((3, 3), False), ((3, 2), False), ((3, 4), True), ((5, 6), True)]
)
def test_an_ambush_must_beat_the_watch(dice, surprised):
    table = ambush(fighter("A"), fighter("B")).round(*dice, *((3, MISS) if surprised else (*A_FIRST, MISS, MISS)))
    assert table["B"].surprised == surprised


def test_the_inattentive_keep_no_watch():
    assert ambush(fighter("A"), fighter("B", attentive=False)).round(5, 3, MISS)["B"].surprised


@pytest.mark.parametrize(("roller", "value"), [("worst", 6), ("best", 13)])
def test_one_ambusher_sneaks_for_all(roller, value):
    band = [fighter("A", stealth=8), fighter("C", stealth=1)]
    table = ambush(band, fighter("B", attentive=False), rules={"surprise_roller": roller}).round(2, 3, 4, MISS, MISS)
    assert table.events(Event.SNEAKS)[0][:2] == (value, value - 2)


def test_the_routed_run_with_no_defence():
    table = fight(fighter("A", dealing(1)), fighter("B", hp=3, flee_at=0.5), distance=1).round(*A_FIRST, 2, CHEST)
    assert offered(table, "B", Question.DEFENCE) is None
    assert table["B"].x == pytest.approx(10.5)


def test_the_routed_who_cannot_stand_surrender():
    table = drill(fighter("A", dealing(9)), fighter("B", flee_at=0.5)).round(*A_FIRST, 2, RIGHT_LEG, 7).round()
    assert table["B"].status == Status.SURRENDERED


def test_basic_keeps_its_guard_when_it_cannot_move():
    table = fight(fighter("A", HAB=10, speed=20), fighter("B", speed=0), distance=10).round(*A_FIRST, 5, 1, MISS)
    assert margins(table, Event.DODGES) == [5]


def test_basic_takes_the_likelier_defence():
    for movement, event in ((4, Event.PARRIES), (6, Event.DODGES)):
        table = Table(two_sides("rpg2", fighter("A"), fighter("B", unarmed=6, movement=movement)))
        assert who(table.round(*A_FIRST, 2, 1, MISS), event) == ["B"]
