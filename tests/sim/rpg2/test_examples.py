"""The book's worked examples, die by die."""

import pytest

from rixe.scenarios import load
from rixe.sim.core.state import Move, Status
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Defence, FireMode, Posture, Question, ShieldZone, Spray
from rixe.sim.rpg2.rules.d20 import margin_of
from rixe.sim.rpg2.rules.tables import FAILED, Part, Spot
from support.rpg2 import (
    A_FIRST,
    CHEST,
    HEAD,
    LEFT_LEG,
    MISS,
    RIGHT_ARM,
    acts_at,
    drill,
    fight,
    fighter,
    margins,
    offered,
    values,
    who,
)
from support.table import Table


def test_roland_mends_a_radio():
    assert margin_of(4, 8 + 5 - 2) == 7


def test_matthias_leaps_for_the_ladder():
    assert margin_of(2, 7 - 5) == 0
    assert margin_of(3, 7 - 5) == FAILED


def test_hide_and_seek():
    hider, seeker = fighter("Hider", PER=7, stealth=7), fighter("Seeker", PER=7, investigation=6)
    sides = [{"name": "a", "fighter": hider}, {"name": "b", "fighter": seeker, "surprised": "roll"}]
    table = Table(load({"system": "rpg2", "side": sides})).plan("Hider", Action.WAIT).round(5, 9, 3)
    assert margins(table, Event.SNEAKS) == [9]
    assert margins(table, Event.WATCHES) == [4]
    assert table["Seeker"].surprised


def test_the_bear_strikes_before_heinrich():
    bear = fighter("Bear", {"name": "claws", "kind": "natural", "damage": "1d8"}, HAB=8)
    table = fight(fighter("Heinrich", HAB=7), bear).plan("Heinrich", Action.MOVE, Move.BACK_AWAY).round(5, 3, MISS)
    assert who(table, Event.DECLARES) == ["Bear", "Heinrich"]
    assert (acts_at(table, "Bear"), acts_at(table, "Heinrich")) == (12, 10)
    assert who(table, Event.STRIKES) == ["Bear"]


def test_ygwal_fires_on_the_move():
    table = drill(fighter("Ygwal", "pistol", ranged=8), distance=10).plan("Ygwal", Move.BACK_AWAY)
    table.round(3, 1, MISS)
    assert acts_at(table, "Ygwal") == 6 + 3
    assert values(table, Event.SHOOTS) == [7]


def test_the_crossbowman_spends_a_round_reloading():
    table = drill(fighter("A", "crossbow"), distance=10).round(*A_FIRST, MISS).round().round(MISS)
    assert values(table, Event.DECLARES, "A") == [Action.SHOOT, Action.RELOAD, Action.SHOOT]


def test_jado_shoots_a_bottle_at_minus_two():
    table = drill(fighter("Jado", "pistol", PER=7, ranged=4), distance=40).round(*A_FIRST, MISS)
    assert values(table, Event.SHOOTS) == [10 - 2]


def test_riik_throws_his_glass():
    glass = {"name": "glass", "kind": "thrown", "damage": "1d4", "weight": "light"}
    table = drill(fighter("Riik", glass, COR=4, thrown=6), distance=10).round(*A_FIRST, MISS)
    assert values(table, Event.THROWS) == [10 - 3]


def test_the_guard_fires_a_short_burst():
    table = drill(fighter("A", "Uzi", ranged=6), distance=10).plan("A", FireMode.SHORT_BURST)
    table.round(*A_FIRST, MISS, MISS, MISS)
    assert values(table, Event.SHOOTS) == [12, 11, 10]
    assert table["A"].carried[0].loaded == 32 - 3


def test_a_long_burst_sweeps_the_bar():
    table = drill(fighter("A", "Uzi", ranged=6), fighter("B", count=4), distance=10)
    table.plan("A", FireMode.LONG_BURST, Spray.WIDEN).answers("A", Question.TARGET, "B 2")
    table.answers("A", Question.NEXT_IN_SPRAY, "B 3", "B 1")
    for number in range(1, 5):
        table.plan(f"B {number}", Action.WAIT, Defence.TAKE_IT)
    table.round(6, 1, 1, 1, 1, 5, 7, *(CHEST, 1) * 6)
    assert [table[f"B {number}"].damage_taken for number in range(1, 5)] == [1, 2, 2, 1]
    assert table["A"].carried[0].loaded == 32 - 10


def test_vince_strikes_at_ernst():
    vince = fighter("Vince", {"name": "iron bar", "damage": "1d6"}, HAB=7, melee=6)
    table = fight(vince, fighter("Ernst", "battle axe", melee=8)).round(*A_FIRST, MISS, MISS)
    assert values(table, Event.STRIKES, "Vince") == [9]


@pytest.mark.parametrize(("dice", "lost"), [((10,), 0), ((11, CHEST, 1, 1, 1), 3)])
def test_dieter_parries_on_ten_or_less(dice, lost):
    table = fight(fighter("Orc", "claymore", melee=7), fighter("Dieter", "claymore", COR=8, melee=6))
    table.plan("Orc", Posture.OFFENSIVE).round(*A_FIRST, MISS, 7, *dice, MISS)
    assert margins(table, Event.STRIKES, "Orc") == [FAILED, 3]
    assert values(table, Event.PARRIES) == [10]
    assert table["Dieter"].damage_taken == lost


@pytest.mark.parametrize(("weapon", "lost"), [({"damage": "1d4"}, 4), ("dagger", 6)])
def test_the_killer_botches_the_finishing_blow(weapon, lost):
    table = fight(fighter("Killer", weapon), fighter("Detective", helpless=True)).plan("Killer", Action.FINISH)
    table.round(3, 19, CHEST)
    assert table["Detective"].damage_taken == lost


def test_einok_charges_the_thief():
    table = fight(fighter("Einok", "halberd", melee=6), fighter("Thief", movement=5), distance=4)
    table.plan("Einok", Action.CHARGE).plan("Thief", Posture.DEFENSIVE, Move.STAY).round(*A_FIRST, 13, 11)
    assert table.events(Event.CHARGES)[0][:2] == (13, 0)
    assert offered(table, "Thief", Question.DEFENCE) == [Defence.TAKE_IT, Defence.DODGE]
    assert table["Thief"].damage_taken == 0


def test_eolm_chains_a_third_blow():
    table = fight(fighter("Eolm", "mace", melee=9), fighter("Chief", "sabre", melee=6)).plan("Eolm", Posture.OFFENSIVE)
    table.answers("Chief", Question.DEFENCE, Defence.TAKE_IT, Defence.TAKE_IT, Defence.PARRY)
    table.round(*A_FIRST, 10, RIGHT_ARM, 2, 10, LEFT_LEG, 2, 10, 5, MISS)
    assert values(table, Event.STRIKES, "Eolm") + values(table, Event.CHAINS) == [12, 12, 11]
    assert who(table, Event.PARRIES) == ["Chief"]
    assert who(table, Event.STRIKES)[-1] == "Chief"


@pytest.mark.parametrize(("dice", "part"), [((17,), Part.LEFT_LEG), ((18, CHEST), Part.TORSO)])
def test_lars_aims_at_the_knee(dice, part):
    """The book has 17 miss the knee, against its own sum of 16 + 3 - 2."""
    lars = fighter("Lars", "light rifle", PER=8, ranged=8)
    table = drill(lars, distance=20, rules={"shooting_attribute": "PER"}).plan("B", Action.WAIT, Defence.TAKE_IT)
    table.plan("Lars", Action.AIMED_SHOT, FireMode.PRECISION, Spot.LEFT_LEG).round(*A_FIRST, *dice, 3)
    assert values(table, Event.SHOOTS) == [17]
    assert table["B"].tallies[part] == 3


def test_terrence_throws_a_grenade():
    table = drill(fighter("Terrence", "grenade", thrown=6), fighter("Alien", max_hp=30, hp=29), distance=10)
    table.plan("Alien", Action.WAIT, Defence.TAKE_IT).round(*A_FIRST, 5, 3, 3, 3, HEAD)
    assert (table["Alien"].hp, table["Alien"].gauges[Part.HEAD], table["Alien"].status) == (20, 0, Status.DEAD)


def test_rodrigue_loses_his_shield():
    shield = {"name": "metal round shield", "hp": 3}
    table = drill(fighter("A", "long sword", COR=9), fighter("Rodrigue", armour=["leather hood"], shield=shield))
    table.plan("Rodrigue", Action.WAIT, ShieldZone.TOP).round(*A_FIRST, 2, HEAD, 4, 5, 2, 3, 5)
    assert values(table, Event.DAMAGE) == [11]
    assert (table["Rodrigue"].damage_taken, table["Rodrigue"].status) == (4, Status.STANDING)
    assert who(table, Event.SHIELD_BREAKS) == ["Rodrigue"]
