"""Melee, holds, shots, moves and surprise."""

import pytest

from rixe.sim.core.state import Ending, Move, Status
from rixe.sim.deusex.events import Event
from rixe.sim.deusex.state import Action, Grip, Question, Resistance
from support.deusex import Scene, fencer, gunman, person
from support.table import two_sides

LOW = (1, 2, 3)


def losses(scene, names="AB"):
    return [scene[name].damage_taken for name in names]


@pytest.mark.parametrize(
    ("a", "b", "lost"),
    [
        ((7, 7, 7), (6, 6, 6), [0, 6]),
        ((6, 6, 6), (6, 6, 6), [0, 0]),
        (LOW, (6, 6, 7), [4, 0]),
        ((4, 5, 5), LOW, [0, 0]),
    ],
)
def test_the_four_outcomes_of_an_opposed_test(a, b, lost):
    assert losses(Scene(fencer("A"), fencer("B")).rolls(A=a, B=b)) == lost


def test_damage_may_come_from_the_difference_of_totals():
    assert losses(Scene(fencer("A"), fencer("B"), damage_margin="difference").rolls(A=(7, 7, 7), B=(6, 6, 7))) == [0, 2]


def test_the_lower_of_two_failures_may_suffer_for_trying_again():
    scene = Scene(fencer("A"), fencer("B"), retry_malus=3).rolls(A=LOW, B=(4, 4, 4))
    scene.rolls(A=(6, 6, 6), B=(5, 5, 6)).rolls(A=(6, 6, 6), B=(5, 5, 6))
    assert [values[0] for values in scene.events(Event.STRIKES, "A")] == [6, 15, 18]
    assert losses(scene) == [1, 3]


def test_one_roll_opposes_every_attacker_and_harms_only_its_target():
    scene = Scene(fencer("A"), [fencer(name) for name in "BCD"]).answers("A", Question.TARGET, "B")
    assert losses(scene.rolls(A=(6, 6, 6), B=(5, 5, 6), C=LOW, D=(7, 7, 6)), "ABCD") == [5, 3, 0, 0]


def test_one_who_does_not_attack_opposes_with_its_best_weapon_and_harms_nobody():
    scene = Scene(fencer("A"), person("B", ["baton", "sword"], {"blades": 2})).idle("B")
    assert losses(scene.rolls(A=(6, 6, 6), B=(5, 5, 5, 5))) == [0, 0]


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        (None, 2),
        ("bouteille", 2),
        ("couteau", 5),
        ("batte de base-ball", 5),
        ("machette", 5),
        ("javelot", 5),
        ("pistolet", 10),
        ("pistolet de gros calibre", 10),
        ("fusil de chasse", 10),
        ("Uzi", 15),
        ("M16", 15),
        ("grenade", 25),
        ("lance-roquette", 25),
        ("obus", 25),
    ],
)
def test_the_damage_table_for_a_margin_of_5(weapon, damage):
    scene = Scene(person("A", [weapon] if weapon else []), person("B", max_hp=99), 12, move_metres=20).idle("B")
    in_melee = weapon in (None, "bouteille", "couteau", "batte de base-ball", "machette")
    assert losses(scene.rolls(A=(10, 10), B=(1, 2) if in_melee else ())) == [0, damage]


def test_the_pistol_may_be_read_with_the_row_above():
    for weapon, damage in (("pistol", 3), ("heavy pistol", 6)):
        scene = Scene(gunman("A", weapon), person("B"), 10, pistol_multiplier=1).idle("B").rolls(A=(6, 6, 6))
        assert losses(scene) == [0, damage]


def test_armour_is_taken_off_the_damage():
    scene = Scene(fencer("A"), fencer("B", armour=["leather jacket", 2]))
    assert losses(scene.rolls(A=(6, 6, 5), B=LOW)) == [0, 0]
    assert losses(scene.rolls(A=(7, 7, 6), B=LOW)) == [0, 2]


def test_shots_of_one_round_land_together():
    scene = Scene(gunman("A"), gunman("B"), 10).rolls(A=(9, 9, 9), B=(9, 9, 9))
    assert scene.fight.ending == Ending.MUTUAL


def test_by_agility_the_quicker_shoots_first_and_its_wound_counts_at_once():
    def duel():
        return Scene(gunman("A"), gunman("B", stats={"AGI": 1}), 10, turn_order="agility")

    assert duel().rolls(B=(9, 9, 9)).fight.winner == 1
    assert duel().rolls(B=(7, 7, 8), A=(9,))["A"].hp == -2


def test_by_agility_a_melee_still_takes_one_roll_each():
    scene = Scene(fencer("A"), fencer("B", stats={"AGI": 1}), turn_order="agility")
    assert losses(scene.rolls(A=(7, 7, 7), B=(6, 6, 6))) == [0, 6]


def held(others=(), **rules):
    scene = Scene([person("A", skills={"martial_arts": 1}), *others], fencer("B"), **rules).plan("A", Action.HOLD)
    scene.idle(*(other["name"] for other in others)).answers("B", Question.TARGET, "A")
    return scene.rolls(A=(6, 6, 6), B=LOW)


@pytest.mark.parametrize(
    ("a", "b", "holders"), [((6, 6, 6), (8, 8), 1), (LOW, (2, 2), 1), ((5, 5, 6), (8, 8), 1), (LOW, (8, 8), 0)]
)
def test_a_hold_lasts_until_its_victim_wins_a_test(a, b, holders):
    scene = held().rolls(A=a, B=b)
    assert (scene["B"].holders, scene["B"].status, losses(scene)) == (holders, Status.STANDING, [0, 0])
    assert sum(question == Question.ACTION for _, question, _ in scene.asked) == 2


def test_a_victim_let_go_acts_in_the_same_round():
    assert losses(held().plan("A", Grip.RELEASE, Action.STRIKE).rolls(A=LOW, B=(6, 6, 6))) == [3, 0]


def test_a_victim_may_give_in_or_be_made_to():
    assert held().plan("B", Resistance.SURRENDER).rolls()["B"].status == Status.SURRENDERED
    assert held(submits_after=1).fight.winner == 0
    scene = held(submits_after=2).rolls(A=LOW, B=(2, 2))
    assert scene["B"].status == Status.STANDING
    assert scene.rolls(A=(6, 6, 6), B=(2, 2))["B"].status == Status.SURRENDERED


@pytest.mark.parametrize(("opposes", "lost"), [(True, 0), (False, 2)])
def test_a_struggle_opposes_other_attackers(opposes, lost):
    scene = held([fencer("C")], held_opposes=opposes).plan("C").rolls(A=(7, 7, 7), B=(9, 9), C=(6, 6, 5))
    assert scene["B"].damage_taken == lost


def test_a_hold_ends_when_the_holder_falls():
    scene = Scene(person("A", skills={"brawl": 1}), [fencer("B"), gunman("C")]).plan("A", Action.HOLD)
    scene.answers("A", Question.TARGET, "B").rolls(A=(6, 6, 6), B=LOW, C=(9, 9, 9))
    assert (len(scene.events(Event.HOLDS)), scene["B"].holders, scene.fight.hold_count) == (1, 0, 0)


@pytest.mark.parametrize(
    ("metres", "difficulty"), [(0, 10), (5, 10), (5.5, 15), (15, 15), (16, 20), (50, 20), (100, 25), (101, 30)]
)
def test_the_difficulty_of_a_shot_grows_with_range(metres, difficulty):
    scene = Scene(gunman("A", "M16"), person("B"), metres).idle("B").rolls(A=LOW)
    assert scene.events(Event.SHOOTS)[0][1] == difficulty


@pytest.mark.parametrize(
    ("light", "cover", "difficulty"), [("dark", 0, 20), ("dim", 0, 17), ("clear", 1, 20), ("dark", 3, 25)]
)
def test_cover_and_darkness_make_a_shot_harder(light, cover, difficulty):
    top = {"light": light, "place": {"name": "car", "at": [5, 0], "cover": cover}}
    assert Scene(gunman("A"), person("B"), 10, top).idle("B").rolls(A=LOW).events(Event.SHOOTS)[0][1] == difficulty


@pytest.mark.parametrize(
    ("a", "b", "lost"), [((6, 6, 6), (5, 5, 6), [0, 6]), ((6, 6, 6), (7, 7, 7), [6, 0]), ((4, 4, 4), LOW, [0, 0])]
)
def test_a_shot_in_melee_is_an_opposed_roll(a, b, lost):
    assert losses(Scene(gunman("A"), fencer("B"), 10).rolls(A=a, B=b)) == lost


@pytest.mark.parametrize("order", ["simultaneous", "agility"])
@pytest.mark.parametrize(("a", "b", "lost"), [((7, 7, 8), LOW, 4), ((7, 7, 8), (7, 8, 8), 0), ((6, 6, 6), LOW, 0)])
def test_a_shot_out_of_a_melee_must_beat_the_assailant_and_the_range(order, a, b, lost):
    scene = Scene(gunman("A"), [fencer("B"), person("C", at=[30, 0])], turn_order=order).idle("C")
    assert scene.answers("A", Question.TARGET, "C").rolls(A=a, B=b)["C"].damage_taken == lost


@pytest.mark.parametrize(("dodge", "lost"), [((6, 6, 6), 0), ((6, 6, 5), 6), (LOW, 6)])
def test_a_dodge_must_match_the_margin_of_the_shot(dodge, lost):
    scene = Scene(gunman("A"), person("B", skills={"athletics": 1}), 10, dodge_shots=True).idle("B")
    assert losses(scene.rolls(A=(6, 6, 6), B=dodge)) == [0, lost]


def test_a_blast_catches_everyone_in_its_radius():
    friends = [gunman("A", "grenade", at=[0, 0]), person("C", at=[6, 0])]
    scene = Scene(friends, [person("B", at=[10, 0]), person("D", at=[16, 0])]).idle(*"BCD").rolls(A=(5, 5, 6))
    assert (losses(scene, "ABCD"), scene["A"].damage_dealt) == ([0, 5, 5, 0], 5)
    scene.rolls(A=(1, 2), B=(1, 2))
    assert Action.THROW not in scene.options("A", Question.ACTION)


def test_an_empty_gun_takes_a_round_to_reload_while_there_is_ammunition():
    scene = Scene(gunman("A", {"name": "shotgun", "ammo": 3}), person("B"), 30).idle("B")
    scene.rolls(A=LOW).rolls(A=LOW).rolls().rolls(A=LOW).rolls()
    declared = [values[0] for values in scene.events(Event.DECLARES, "A")]
    assert declared == [Action.SHOOT, Action.SHOOT, Action.RELOAD, Action.SHOOT, Action.STRIKE]


def test_a_knife_is_thrown_once():
    scene = Scene(person("A", ["knife"], {"blades": 1}), person("B"), 8).idle("B").plan("A", Action.THROW)
    assert losses(scene.rolls(A=(6, 6, 6))) == [0, 3]
    scene.plan("A").rolls(A=(1, 2), B=(1, 2))


def test_two_who_close_in_meet_and_strike_in_the_same_round():
    assert losses(Scene(fencer("A"), fencer("B"), 22).rolls(A=(6, 6, 6), B=LOW)) == [0, 3]
    assert len(Scene(fencer("A"), fencer("B"), 23).rolls().events(Event.NO_TARGET)) == 2


def test_a_move_may_be_made_to_take_the_round():
    Scene(fencer("A"), fencer("B"), 10, move_and_act=False).rolls().rolls(A=LOW, B=LOW)


def test_whoever_runs_is_struck_at_first():
    scene = Scene(fencer("A"), fencer("B")).plan("B", Action.MOVE, Move.FLEE).rolls(A=(6, 6, 6), B=LOW)
    assert (scene["B"].hp, scene["B"].x) == (9, 10)


def test_the_routed_flee_whatever_is_forbidden_or_give_in():
    broken = {"hp": 1, "flee_at": 0.5}
    assert Scene(person("A"), fencer("B", forbid="flee", **broken), 10).idle("A").rolls()["B"].x == 15
    assert Scene(person("A"), fencer("B", speed=0, **broken), 10).idle("A").rolls()["B"].status == Status.SURRENDERED


def ambush(a, b, surprised, **rules):
    return Scene.of(two_sides("deusex", a, b, rules=rules).changed({"sides.b.surprised": surprised}))


def test_the_surprised_neither_act_nor_oppose():
    assert losses(ambush(fencer("A"), fencer("B"), True).rolls(A=(6, 6, 6)).rolls(A=LOW, B=(6, 6, 5))) == [2, 3]
    assert losses(ambush(fencer("A"), fencer("B"), True, surprised_opposes=True).rolls(A=(6, 6, 6), B=(9, 9, 9))) == [
        0,
        0,
    ]


def test_the_clumsiest_ambusher_rolls_against_each_watcher():
    lurkers = [person("A", skills={"stealth": 1}), person("D", skills={"stealth": 3})]
    watchers = [person("B", skills={"sixth_sense": 1}), person("C")]
    scene = ambush(lurkers, watchers, "roll").idle(*"ABCD").rolls(A=(6, 6, 6), B=(6, 6, 6), C=(8, 8))
    assert [scene[name].surprised for name in "BC"] == [False, True]
    assert not ambush(lurkers, watchers, "roll").idle(*"ABCD").rolls(A=LOW)["C"].surprised
