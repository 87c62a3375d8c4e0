"""Turns, engagements and manoeuvres (4.1 to 4.3)."""

import pytest

from rixe.sim.core.events import Common
from rixe.sim.core.state import Move, Status
from rixe.sim.fluid.events import Event
from rixe.sim.fluid.questions import Action, Arm, Defence, Next, Pace, Prepare, Question, Zone
from rixe.sim.mechanics.field import distance
from support.fluid import archer, fighter, nets, offered, prepare, scores, table


def test_initiative_is_lessened_by_equipment():
    laden = fighter("A", stats={"FOR": 7}, armour=3, shield=2)
    made = table(laden, fighter("B", stats={"FOR": 3}), distance=60).round()
    assert (made["A"].initiative, made["B"].initiative) == (12 - 7, 8 - 2)
    assert [(e.actor, e.values[1]) for e in made.history if e.kind == Common.MOVES] == [(1, 600), (0, 500)]


def test_a_double_move_costs_a_disadvantage_on_the_next_action_only():
    made = table(distance=40).answers("A", Question.PACE, Pace.DOUBLE).round(6, 5).round(5, 5)
    assert nets(made, "A") == [-1, 0]


def test_a_move_can_be_split_around_an_action():
    made = table(archer("A"), distance=100).answers("B", Question.ACTION, Action.WAIT)
    made.answers("A", Question.ACTION, Action.MOVE, Action.SHOOT).answers("A", Question.NEXT, Next.MOVE, Next.STOP)
    made.answers("A", Question.PACE, Pace.HALF, Pace.FULL).answers("A", Question.FOOTWORK, Move.CLOSE, Move.BACK_AWAY)
    made.round(2, 2)
    assert [values[:2] for values in made.events(Common.MOVES)] == [(Move.CLOSE, 1150), (Move.BACK_AWAY, 1150)]


def test_the_higher_score_deals_the_difference_and_the_weapon_less_armour():
    made = table(b=fighter("B", armour=1, weapon=3)).round(9, 6)
    assert (made["A"].hp, made["B"].hp) == (10, 10 - (3 + 2 - 1))
    assert made.round(3, 4)["A"].hp == 10 - (1 + 3)


def test_a_tie_does_nothing():
    made = table().round(6, 6)
    assert (made["A"].hp, made["B"].hp) == (10, 10)


@pytest.mark.parametrize(("force", "score"), [(7, 12), (3, 10)])
def test_a_weapon_with_no_attribute_uses_the_better_of_for_and_agi(force, score):
    made = table(b=fighter("B", weapons=["sword"], stats={"FOR": force})).round(5, 5)
    assert scores(made, "B") == [score]


def test_position_gives_one_advantage():
    assert nets(table(fighter("A", high_ground=True)).round(5, 5), "A") == [1]
    assert nets(table(fighter("A", high_ground=True), fighter("B", high_ground=True)).round(5, 5), "A") == [0]
    made = table(fighter("A", high_ground=True)).answers("B", Question.ACTION, Action.STRIKE)
    made["B"].prone = True
    assert nets(made.round(5, 5), "A") == [1]


def against_three(**keys):
    return table(fighter("A", **keys), [fighter("B"), fighter("C", armour=1), fighter("D")])


def test_each_of_several_attackers_has_an_advantage_for_each_ally():
    made = against_three().round(7, 5, 5, 5)
    assert [nets(made, name) for name in "ABCD"] == [[0], [2], [2], [2]]


def test_one_who_beats_several_shares_out_its_lowest_margin():
    made = against_three().answers("A", Question.VICTIM, "B").answers("A", Question.AMOUNT, 2)
    made.round(9, 2, 4, 7)  # 14 against 9, 11 and 14
    assert [made[name].hp for name in "ABCD"] == [10, 10 - 2, 10 - (3 + 2 - 2 - 1), 10]


def test_the_highest_score_lands_first():
    made = against_three(minion=True, max_hp=3).round(7, 2, 9, 2)  # 12 beats B and D, but C has 16
    assert made["A"].status == Status.DOWN
    assert made["A"].damage_dealt == 0


@pytest.mark.parametrize(("score", "left"), [(10, 30 - (2 + 2 - 1)), (0, 30 - (12 + 2 - 1))])
def test_the_defenceless_roll_nothing_and_keep_their_armour(score, left):
    made = table(b=fighter("B", helpless=True, armour=1, max_hp=30), rules={"defenceless_score": score}).round(7)
    assert made["B"].hp == left


def test_the_surprised_are_defenceless_for_a_round():
    made = table()
    made = type(made)(made.scenario.changed({"sides.b.surprised": "roll"})).round(5, 7).round(5, 5)
    assert (made["B"].hp, len(scores(made, "B"))) == (6, 1)


def test_two_weapons_at_once():
    """Roos: 3 + 1 + 1, less 2, with 3 for the weapons. By the text, two extra Traits cost 2 RES."""
    roos = fighter("A", weapons=["dagger", "sword"], skills={"dague": 3, "épée": 2, "combat à deux mains": 3})
    made = table(roos | {"stats": {"FOR": 5, "AGI": 5}}, fighter("D", max_hp=30))
    prepare(made, "A", Prepare.TWO_WEAPONS, Prepare.ADD_TRAIT).round(5, 5)
    assert (nets(made, "A"), made["A"].hp, made["D"].hp) == ([3], 8, 30 - (3 + 3))


def test_a_two_handed_weapon_leaves_no_hand_for_another():
    made = table(fighter("D", weapons=["halberd", "dagger"]), fighter("A")).round(5, 5)
    assert Prepare.TWO_WEAPONS not in offered(made, "D", Question.PREPARE)[0]


def test_a_charge_gives_an_advantage_and_takes_the_whole_move():
    made = table(distance=20).answers("A", Question.ACTION, Action.CHARGE).round(5, 6)
    assert (nets(made, "A"), made["A"].walked) == ([1], 23)
    assert Action.CHARGE not in offered(table(distance=10).round(5, 5), "A", Question.ACTION)[0]
    assert Action.CHARGE in offered(table(distance=10, rules={"charge_run": 0}).round(5, 5), "A", Question.ACTION)[0]


@pytest.mark.parametrize(("zone", "net"), [(Zone.LEGS, -1), (Zone.TORSO, -1), (Zone.HAND, -2), (Zone.HEAD, -2)])
def test_aiming_costs_one_or_two_disadvantages(zone, net):
    made = prepare(table(), "A", Prepare.AIM).answers("A", Question.ZONE, zone).round(5, 5)
    assert nets(made, "A") == [net]


def test_a_sweep_shares_out_stat_and_traits():
    """Gyr and three gloubys. Their edge cancels the outnumbering that the example forgets; his axe counts."""
    gyr = fighter("A", 6, skills={"sword": 3}, armour=1)
    first = fighter("B", 4, 1, skills={"sword": 2, "dodge": 3}, edge=-1)
    second = fighter("C", 4, skills={"dodge": 2})
    third = fighter("D", 4, skills={"sword": 2}, edge=-1, minion=True, max_hp=5)
    made = table(gyr, [first, second, third]).answers("A", Question.ACTION, Action.SWEEP)
    made.answers("A", Question.TARGET, "B", "C", "D").answers("A", Question.SPREAD, 1)
    made.answers("C", Question.ACTION, Action.DEFEND).answers("C", Question.DEFENCE, Defence.DODGE)
    prepare(made, "B", Prepare.ADD_TRAIT).round(5, 10, 1, 9, 4, 8, 2)
    assert [scores(made, name) for name in "ABCD"] == [[8, 14, 12], [12], [16], [8]]
    assert (made["A"].hp, made["B"].hp, made["C"].hp, made["D"].status) == (10 - 4, 9, 10, Status.DOWN)


def test_a_furious_attack_trades_score_for_double_damage():
    made = prepare(table(), "A", Prepare.FURIOUS, amounts=[3]).round(9, 5)
    assert (scores(made, "A"), made["B"].hp) == ([11], 10 - (1 + 2 + 6))


def test_a_feint_trades_damage_for_score_up_to_agi():
    made = prepare(table(), "A", Prepare.FEINT, amounts=[5]).round(5, 6)
    assert offered(made, "A", Question.AMOUNT) == [[1, 2, 3, 4, 5]]
    assert (scores(made, "A"), made["B"].hp) == ([15], 10 - (4 + 2 - 5))


@pytest.mark.parametrize("together", [False, True])
def test_a_feint_excludes_a_furious_attack_unless_ruled_otherwise(together):
    made = prepare(table(rules={"feint_with_furious": together}), "A", Prepare.FEINT, amounts=[1]).round(5, 6)
    assert (Prepare.FURIOUS in offered(made, "A", Question.PREPARE)[1]) == together


def thrust(**effect):
    fencer = fighter("A", skills={"sword": 1, "trick": 3}, thrusts=[{"trait": "trick", **effect}])
    return prepare(table(fencer), "A", Prepare.THRUST).round(9, 2)


def test_a_thrust_has_its_effect_and_no_damage():
    made = thrust(effect="blind", rounds=3)
    assert (nets(made, "A"), made["B"].hp) == ([3], 10)
    for _ in range(4):
        made.round(4, 5)
    assert nets(made, "B") == [0, -1, -1, -1, 0]


def test_thrusts_that_disarm_slow_and_cut():
    made = thrust(effect="disarm", rounds=2).answers("B", Question.ACTION, Action.DEFEND)
    made.round(2, 9).round(2, 9).round(2, 9)
    assert [Action.PICK_UP in legal for legal in offered(made, "B", Question.ACTION)] == [False, False, False, True]
    assert thrust(effect="slow", strength=3).round(4, 5)["B"].pace == 17 - 3
    assert thrust(effect="none", damage=4)["B"].hp == 6


def test_a_second_action_is_a_new_opposed_roll():
    """Ripois and the demon. The example leaves out both weapons, so they score 0 here."""
    mace = {"name": "mace", "score": 0, "attribute": "AGI"}
    ripois = fighter("A", weapons=[mace], skills={"mace": 3, "unarmed": 2}, armour=2, stats={"FOR": 6})
    jaws, claws = ({"name": name, "score": 0, "attribute": "AGI"} for name in ("jaws", "claws"))
    demon = fighter("D", 4, weapons=[jaws, claws], skills={"jaws": 2, "claws": 3, "quick": 2}, armour=1)
    made = table(ripois, demon | {"uses": {"quick": "melee"}}).answers("A", Question.NEXT, Next.EXTRA_ACTION, Next.STOP)
    made.answers("A", Question.WEAPON, Arm.WEAPON_1, Arm.BARE_HANDS).answers("D", Question.WEAPON, 0, 1)
    prepare(made, "D", Prepare.READY, Prepare.ADD_TRAIT).answers("D", Question.SPLIT, 1, 3).round(4, 4, 3, 2, 9, 6)
    assert (nets(made, "A"), nets(made, "D")) == ([3, 1], [2, 4])
    assert (scores(made, "A"), scores(made, "D")) == ([12, 10], [10, 15])
    assert (made["A"].hp, made["D"].hp) == (10 - 3, 10 - 1 - 1)


def test_extra_actions_grow_harder_and_are_bounded():
    made = table(fighter("A", max_hp=99)).answers("A", Question.NEXT, Next.EXTRA_ACTION).round(*[5] * 10)
    assert (nets(made, "A"), nets(made, "B")) == ([0, -2, -3, -4, -5], [0, -1, -1, -1, -1])
    made = table(rules={"max_actions": 1}).answers("A", Question.NEXT, Next.EXTRA_ACTION).round(5, 5)
    assert nets(made, "A") == [0]


def test_another_weapon_of_the_same_trait_is_still_a_repeat():
    made = table(fighter("D", weapons=["sword", "sabre"], skills={"sword": 1}), fighter("A"))
    made.answers("D", Question.NEXT, Next.EXTRA_ACTION, Next.STOP).answers("D", Question.WEAPON, 0, 1).round(5, 5, 5, 5)
    assert nets(made, "D") == [1, -1]


@pytest.mark.parametrize(
    ("defence", "arm", "score"),
    [(Defence.DODGE, 0, 7 + 9 + 3), (Defence.PARRY, Arm.WEAPON_1, 7 + 9 + 2), (Defence.PARRY, Arm.SHIELD, 14 + 9 + 3)],
)
def test_full_defence_adds_to_the_score_and_deals_nothing(defence, arm, score):
    made = table(b=fighter("B", 7, shield=3)).answers("B", Question.ACTION, Action.DEFEND)
    made.answers("B", Question.DEFENCE, defence).answers("B", Question.PARRY_WITH, arm).round(2, 9)
    assert (scores(made, "B"), made["A"].hp) == ([score], 10)


def test_one_who_has_attacked_cannot_go_into_full_defence():
    made = table().answers("A", Question.NEXT, Next.EXTRA_ACTION, Next.STOP).round(5, 5, 6, 5)
    assert [Action.DEFEND in legal for legal in offered(made, "B", Question.ACTION)] == [True, False]


def test_a_shared_pause_gives_back_res_up_to_con():
    made = table(fighter("A", hp=1, stats={"CON": 2}))
    for name in "AB":
        made.answers(name, Question.ACTION, Action.DEFEND)
    assert [made.round()["A"].hp for _ in range(3)] == [2, 3, 3]
    assert made["B"].hp == 10


def test_there_is_no_pause_while_anyone_in_the_engagement_attacks():
    made = table([fighter("A", hp=1), fighter("C")], fighter("B", hp=5))
    for name in "AB":
        made.answers(name, Question.ACTION, Action.DEFEND)
    made.round(9, 2)
    assert not made.events(Event.PAUSES)


def leaving(name):
    return table().answers(name, Question.ACTION, Action.DISENGAGE, Action.MOVE, Action.WAIT)


def test_the_highest_initiative_breaks_off_with_no_test():
    made = leaving("A").round()
    assert distance(made["A"], made["B"]) == pytest.approx(23 - 17)


def test_a_lower_initiative_needs_a_test_of_agi():
    made = leaving("B").round(6)
    assert made.events(Event.LOSES_TARGET, "A")
    made = table().answers("B", Question.ACTION, Action.DISENGAGE, Action.STRIKE).round(5, 5, 5)
    assert nets(made, "B") == [0, -1]


def test_the_routed_break_off_and_run():
    made = table(fighter("A", hp=1, flee_at=0.5)).round()
    assert made["A"].status == Status.FLED


@pytest.mark.parametrize(("armour", "net"), [(1, 0), (2, 1)])
def test_much_lighter_equipment_gives_an_advantage_under_the_option(armour, net):
    made = table(b=fighter("B", armour=armour), rules={"equipment_difference": True}).round(5, 5)
    assert (nets(made, "A"), nets(made, "B")) == ([net], [0])
