"""Attacks at range, ammunition, explosives and wear (3.3.2, 3.4.1, 4)."""

import pytest

from rixe.sim.core.state import Ending, Status
from rixe.sim.systmj.events import Event
from rixe.sim.systmj.state import Action, Card, Defence, Question, WeaponSlot
from support.systmj import BLADE, BOW, FIRST, UNEVEN, needed, offered, one_sided

BOMB = {"name": "bomb", "kind": "explosive", "damage": [4, 8, 30], "range": 20, "blast": 3}


def archer(b=None, bow=None, **top):
    return one_sided({"weapons": [BOW | (bow or {}), BLADE]}, b, **{"distance": 20} | top)


@pytest.mark.parametrize(
    ("kind", "score"),
    [
        ("object", (71 * 2 + 58 * 2) // 5),
        ("thrown", (71 * 2 + 58 * 2) // 5 + 11),
        ("explosive", (71 * 2 + 58 * 2) // 5 + 11),
        ("bow", (71 + 58 * 2 + 37) // 5 + 11),
        ("handgun", (58 * 3 + 37) // 5 + 11),
        ("shoulder", (58 * 2 + 71 + 37) // 5 + 11),
    ],
)
def test_each_kind_of_ranged_weapon_has_its_formula(kind, score):
    played = one_sided({"stats": UNEVEN, "weapons": [BOW | {"kind": kind, "att": 11}]}, distance=20).round(99)
    assert needed(played, Event.SHOOTS) + needed(played, Event.THROWS) == [score]


@pytest.mark.parametrize(("distance", "shoots"), [(30, True), (30.5, False)])
def test_the_target_must_be_within_range(distance, shoots):
    played = archer(distance=distance).plan("A", Card.ACTION).until_asked(Question.ACTION)
    while played.fight.decider != played["A"].index:
        played.until_asked(Question.ACTION)
    assert (Action.SHOOT in played.legal()) == shoots


def test_a_shot_takes_no_initiative_and_is_never_countered():
    played = archer(distance=0).round(99)
    assert played.events(Event.INITIATIVE) == played.events(Event.COUNTERS) == []


@pytest.mark.parametrize("parries", [True, False])
def test_one_who_is_aware_may_defend_against_a_shot(parries):
    played = archer({"shield": "buckler"}, rules={"parry_missiles": parries}).round(5, 5)
    assert (Defence.PARRY in offered(played, "B", Question.DEFENCE)[0], played["B"].hp) == (parries, 20)


def test_the_unaware_have_no_defence_against_a_shot():
    assert archer({"unaware": True}).round(5, 6)["B"].hp == 14


@pytest.mark.parametrize(("hides", "hp"), [(False, 20), (True, 14)])
def test_whether_a_melee_hides_a_shot(hides, hp):
    a = [{"name": "A", "weapons": [BOW], "at": [20, 0]}, {"name": "Decoy"}]
    played = one_sided(a, rules={"melee_hides_shots": hides}).plan("Decoy", Action.WAIT)
    assert played.round(5, 6)["B"].hp == hp


@pytest.mark.parametrize(
    ("top", "score"),
    [
        ({"place": [{"name": "wall", "at": [10, 0], "cover": 2}]}, 20),
        ({"light": "dim"}, 30),
        ({"light": "dark"}, 10),
        ({"rules": {"long_range_malus": 20}}, 20),
        ({"rules": {"long_range_malus": 20}, "distance": 15}, 40),
    ],
)
def test_cover_light_and_distance_are_maluses(top, score):
    assert needed(archer(**top).round(99), Event.SHOOTS) == [score]


def test_ammunition_runs_out_and_a_magazine_takes_an_action_to_fill():
    played = archer(bow={"ammo": 3, "magazine": 2}).round(99).round(99).round().round(99).round()
    assert played.events(Event.RELOADS)[0][:2] == (WeaponSlot.FIRST, 1)
    assert played["A"].x == 0  # it has drawn its blade, and closes in


def test_a_charging_time_keeps_a_weapon_idle():
    played = archer(bow={"recharge": 2}).plan("A", Card.ACTION).round(99).round().round().round(99)
    assert len(played.events(Event.SHOOTS)) == 2


def test_what_is_thrown_is_gone():
    played = one_sided({"weapons": ["javelin"]}, distance=0).round(99)
    played.plan("B", Action.STRIKE).plan("A", Action.WAIT).until_asked(Question.DEFENCE, FIRST, 5)
    assert played.legal() == [Defence.TAKE_IT, Defence.DODGE]


def test_a_blast_catches_everyone_near_and_each_may_dodge_or_block():
    a = [{"name": "A", "weapons": [BOMB], "at": [-10, 0]}, {"name": "Friend", "at": [0, 3]}]
    b = [{"name": "B", "armour": 3}, {"name": "Lucky", "at": [1, 0]}, {"name": "Clear", "at": [3.5, 0]}]
    played = one_sided(a, b).plan("Friend", Card.ACTION, Action.WAIT).round(5, 3, 99, 99, 5)
    assert [played[name].hp for name in ("A", "Friend", "B", "Lucky", "Clear")] == [20, 12, 15, 20, 20]
    assert offered(played, "B", Question.DEFENCE) == [[Defence.TAKE_IT, Defence.DODGE]]
    assert played["A"].damage_dealt == 5


def test_a_blast_lands_on_all_before_the_fight_ends_and_a_miss_is_harmless():
    assert one_sided({"weapons": [BOMB]}).round(99).events(Event.EXPLODES) == []
    played = one_sided({"weapons": [BOMB]}).round(5, 6, 99, 99)
    assert (played.fight.ending, played["A"].status, played["B"].status) == (Ending.MUTUAL, Status.DEAD, Status.DEAD)


@pytest.mark.parametrize(
    ("wear", "malus"), [(1, 20), (10, 20), (11, 15), (25, 15), (26, 10), (45, 10), (46, 5), (65, 5), (66, 0), (99, 0)]
)
def test_the_wear_scale_comes_off_blows_shots_parries_and_blocks(wear, malus):
    worn = {"weapons": [BLADE | {"wear": wear}], "shield": {"def": 0, "wear": wear}}
    played = one_sided(worn, worn).plan("B", Action.WAIT, Defence.PARRY).round(FIRST, 5, 5)
    played.plan("B", Action.WAIT, Defence.BLOCK).until(Event.BLOCKS, FIRST, 5, 5)
    shot = archer(bow={"wear": wear}).round(99)
    scores = [needed(played, event)[0] for event in (Event.STRIKES, Event.PARRIES, Event.BLOCKS)]
    assert scores + needed(shot, Event.SHOOTS) == [40 - malus] * 4


def test_gear_at_wear_zero_is_unusable():
    ruined = {"weapons": [BLADE | {"wear": 0}], "shield": {"def": 9, "wear": 0}, "armour": {"points": 5, "wear": 0}}
    played = one_sided(ruined, ruined).round(FIRST, 5, 99, 6)
    assert (played["B"].hp, offered(played, "B", Question.DEFENCE)) == (17, [[Defence.TAKE_IT, Defence.DODGE]])


def test_a_wreck_may_break_at_each_use():
    played = one_sided({"weapons": [BLADE | {"wear": 10}]}, rules={"wreck_breaks": 25})
    played.round(FIRST, 5, 26, 99, 6).round(FIRST, 5, 25, 99, 6).round(FIRST, 5, 99, 6)
    assert played["B"].hp == 20 - 7 - 7 - 3
