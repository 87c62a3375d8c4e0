"""Attacks in force and by stealth, counters, defences and damage (3.3.2, 3.3.3, 4.1)."""

import pytest

from rixe.sim.core.state import Move, Status
from rixe.sim.systmj.events import Event
from rixe.sim.systmj.state import Action, Card, Counter, Defence, Question, Tally, WeaponSlot
from support.systmj import BLADE, FIRST, UNEVEN, actors, needed, offered, one_sided, table
from support.table import Table

SNEAK = {"skills": {"stealth": 70}}
SENTRY = {"unaware": True, "skills": {"detection": 30}}


def test_the_attack_in_force_formula():
    played = one_sided({"stats": UNEVEN}).round(FIRST, 99, 99)
    assert needed(played, Event.STRIKES) == [(71 * 2 + 23 + 37) // 5]


@pytest.mark.parametrize(("adds", "score"), [(False, 40), (True, 55)])
def test_att_counts_in_melee_only_by_the_ruling(adds, score):
    armed = {"weapons": [BLADE | {"att": 15}]}
    played = one_sided(armed, armed, rules={"melee_adds_att": adds}).round(FIRST, 99, 99)
    assert needed(played, Event.STRIKES) == needed(played, Event.COUNTERS) == [score]
    assert any("melee_adds_att" in warning for warning in played.scenario.warnings) != adds


def test_a_miss_opens_a_counter_that_allows_no_defence_and_costs_no_action():
    played = table().round(20, 10, 41, 40, 6, 40, 1)
    assert (played["A"].hp, played["B"].tallies[Tally.COUNTERS]) == (13, 1)
    assert actors(played, Event.STRIKES, Event.COUNTERS, Event.DODGES) == ["A", "B", "B", "A"]


def test_a_missed_counter_brings_no_counter():
    assert actors(one_sided().round(FIRST, 99, 99), Event.COUNTERS) == ["B"]


def test_a_counter_may_be_declined_or_made_with_any_melee_weapon():
    assert one_sided().plan("B", Action.WAIT, Counter.HOLD_BACK).round(FIRST, 99).events(Event.COUNTERS) == []
    played = one_sided(b={"weapons": [BLADE, {"damage": [9, 9, 9]}]}).plan("B", Action.WAIT, WeaponSlot.SECOND)
    assert played.round(FIRST, 99, 5, 1)["A"].hp == 11


@pytest.mark.parametrize(("allowed", "dice"), [(True, (99,)), (False, ())])
def test_whether_one_who_laid_movement_counters(allowed, dice):
    played = table(rules={"movers_counter": allowed}).plan("B", Card.MOVEMENT, Move.BACK_AWAY).round(FIRST, 99, *dice)
    assert len(played.events(Event.COUNTERS)) == allowed


@pytest.mark.parametrize(
    ("plan", "dice", "counters"),
    [
        ((Card.MOVEMENT, Move.CLOSE), (FIRST, 99), 0),
        ((Card.ACTION, Action.WAIT), (FIRST, 99), 0),
        ((Card.ACTION, Action.STRIKE), (FIRST, 1, 99, 99, 5, 5), 1),
    ],
)
def test_without_idle_counters_only_one_who_attacks_may_counter(plan, dice, counters):
    played = table(b={"forbid": ["idle_counter"]}).plan("B", *plan).round(*dice)
    assert len(played.events(Event.COUNTERS, "B")) == counters


def test_one_attack_has_one_target():
    played = one_sided(b=[{"name": "B"}, {"name": "C"}]).round(FIRST, 5, 99, 1)
    assert (offered(played, "A", Question.TARGET), played["A"].attacks) == ([[1, 2]], 1)


@pytest.mark.parametrize(
    ("defence", "event", "score"),
    [
        (Defence.DODGE, Event.DODGES, (37 + 58 * 2 + 86) // 5),
        (Defence.PARRY, Event.PARRIES, (71 * 2 + 23 + 58) // 5 + 7),
        (Defence.BLOCK, Event.BLOCKS, (71 * 2 + 23 * 2) // 5 + 12),
    ],
)
def test_each_defence_has_its_formula_and_cancels_the_hit(defence, event, score):
    defender = {"stats": UNEVEN, "max_hp": 20, "weapons": [BLADE | {"def": 7}], "shield": {"def": 12}}
    played = one_sided(b=defender).plan("B", Action.WAIT, defence).round(FIRST, 5, score)
    assert (needed(played, event), played["B"].hp) == ([score], 20)
    assert played.round(FIRST, 5, score + 1, 1)["B"].hp == 17


@pytest.mark.parametrize(
    ("gear", "defences"),
    [
        ({"weapons": []}, []),
        ({"weapons": ["claws", "grenade"]}, []),
        ({"weapons": ["stool"]}, [Defence.PARRY]),
        ({"weapons": [], "shield": "makeshift shield"}, [Defence.BLOCK]),
    ],
)
def test_a_parry_takes_a_weapon_and_a_block_a_shield(gear, defences):
    assert one_sided(b=gear).until_asked(Question.DEFENCE, FIRST, 5).legal() == [
        Defence.TAKE_IT,
        Defence.DODGE,
        *defences,
    ]


def test_an_object_parries_without_def():
    played = one_sided(b={"weapons": [{"name": "stool", "def": 20}]}).plan("B", Action.WAIT, Defence.PARRY)
    assert needed(played.round(FIRST, 5, 5), Event.PARRIES) == [40]


@pytest.mark.parametrize(
    ("gear", "event", "score"),
    [
        ({"stats": {"CHA": 99}, "shield": {"def": 5}}, Event.DODGES, 49),
        ({"weapons": [BLADE, BLADE | {"def": 10}], "shield": {"def": 20, "wear": 20}}, Event.PARRIES, 50),
        ({"shield": {"def": 5}}, Event.BLOCKS, 45),
    ],
)
def test_basic_defends_with_its_highest_score(gear, event, score):
    assert needed(one_sided(b=gear).round(FIRST, 5, 5), event) == [score]


@pytest.mark.parametrize(("limit", "dice", "hp"), [("unlimited", 5, 20), (1, 1, 17)])
def test_defences_per_round(limit, dice, hp):
    played = one_sided([{"name": "A"}, {"name": "C"}], rules={"defences_per_round": limit})
    assert played.round(20, 10, 5, 5, 5, dice)["B"].hp == hp
    assert ("B has already defended" in played.text) == (limit == 1)
    assert played.round(20, 10, 5, 5, 99, 99)["B"].hp == hp


@pytest.mark.parametrize(("face", "points"), [(1, 3), (2, 3), (3, 5), (4, 5), (5, 7), (6, 7)])
def test_a_d6_reads_the_damage_table(face, points):
    assert one_sided().round(FIRST, 5, 99, face)["B"].hp == 20 - points


def test_armour_points_go_first_and_the_rest_carries_over():
    played = one_sided(b={"armour": 4}).round(FIRST, 5, 99, 1)
    assert (played["B"].armour, played["B"].hp) == (1, 20)
    played.round(FIRST, 5, 99, 6)
    assert (played["B"].armour, played["B"].hp, played["B"].tallies[Tally.ARMOUR_LOST]) == (0, 14, 4)


@pytest.mark.parametrize(
    ("points", "status"), [(18, Status.STANDING), (19, Status.DOWN), (28, Status.DOWN), (29, Status.DEAD)]
)
def test_down_at_zero_and_dead_at_minus_half(points, status):
    played = one_sided({"weapons": [{"damage": [points] * 3}]}, {"max_hp": 19}).round(FIRST, 5, 99, 1)
    assert played["B"].status == status


def sneaking(a=SNEAK, b=SENTRY, **top):
    return table(a, b, **top).plan("A", Action.SNEAK)


def test_a_stealth_attack_has_its_formula_and_allows_no_defence():
    played = sneaking(SNEAK | {"stats": UNEVEN}).round(70, 31, 5, 6)
    assert (needed(played, Event.STABS), played["B"].hp) == ([(71 + 58 * 2 + 37) // 5], 13)
    assert played.events(Event.INITIATIVE) == []


def test_failed_stealth_loses_the_attack_and_opens_a_counter():
    played = sneaking().round(71, 5, 6)
    assert (played["A"].hp, played["A"].attacks, played["B"].unaware) == (13, 0, False)


def test_detection_turns_it_into_an_attack_in_force():
    assert actors(sneaking().round(70, 30, 5, 5), Event.STRIKES, Event.DODGES) == ["A", "B"]
    assert actors(sneaking().round(70, 30, 99, 99), Event.STRIKES, Event.COUNTERS) == ["A", "B"]


@pytest.mark.parametrize(("opens", "dice"), [(False, ()), (True, (99,))])
def test_whether_a_missed_stealth_attack_opens_a_counter(opens, dice):
    played = sneaking(rules={"counter_after_stealth": opens}).round(70, 31, 99, *dice)
    assert len(played.events(Event.COUNTERS)) == opens


@pytest.mark.parametrize(
    ("ruling", "rolls", "defence"),
    [
        ("stealth_roll", (70, 31), ()),
        ("stealth_roll", (71,), (99,)),
        ("stealth_roll", (70, 30), (99,)),
        ("always", (), ()),
        ("never", (), (99,)),
    ],
)
def test_a_blow_in_force_surprises_only_on_a_stealth_roll(ruling, rolls, defence):
    played = table(SNEAK, SENTRY, rules={"blow_unseen": ruling}).round(FIRST, *rolls, 5, *defence, 1)
    assert (played["B"].hp, len(played.events(Event.DODGES))) == (17, len(defence))


def test_a_stealth_attack_needs_an_unaware_target():
    played = table(SNEAK, [{"name": "B"} | SENTRY, {"name": "Awake"}]).plan("Awake", Action.WAIT)
    assert played.plan("A", Action.SNEAK).until_asked(Question.TARGET).legal() == [1]
    assert Action.SNEAK not in table(SNEAK).until_asked(Question.ACTION).legal()


def test_the_surprised_lay_no_card_and_have_no_defence_for_a_round():
    played = Table(table(SNEAK).scenario.changed({"sides.b.surprised": True})).round(FIRST, 70, 99, 5, 1)
    assert (played["B"].hp, actors(played, Event.REVEALS)) == (17, ["A"])
    assert actors(played.round(20, 10, 5, 5, 5, 5), Event.DODGES) == ["B", "A"]


def test_sentries_stay_unaware_until_a_round_of_open_fighting():
    sentries = [{"name": "B", "hp": 1} | SENTRY, {"name": "C", "at": [9, 0]} | SENTRY]
    played = sneaking(b=sentries).round(70, 31, 5, 1).round()
    assert (played["B"].status, played["C"].unaware) == (Status.DOWN, True)
    assert not played.round(70, 31, 5, 1)["C"].unaware
    assert actors(played, Event.REVEALS) == ["A"] * 3
