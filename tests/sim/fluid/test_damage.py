"""Damage turned into manoeuvres, wounds, survival and recovery (4.4.1 to 4.7)."""

import pytest

from rixe.sim.core.state import Status
from rixe.sim.fluid.events import Event
from rixe.sim.fluid.questions import Action, After, Arm, Effect, Part, Prepare, Question, Zone
from rixe.sim.fluid.rules import engagement, healing
from rixe.sim.fluid.state import Stat, Tally
from rixe.sim.mechanics.field import distance
from support.fluid import fighter, nets, offered, prepare, table, wounds


def converting(effect, *amounts, zone=None, b=None, **top):
    """A deals 5 after armour, and turns some of it into a manoeuvre."""
    b = b or fighter("B")
    made = table(fighter("A", 5 + b.get("armour", 0) + 2 * (zone is not None)), b, **top)
    if zone is not None:
        prepare(made, "A", Prepare.AIM).answers("A", Question.ZONE, zone)
    made.answers("A", Question.EFFECT, effect, Effect.WOUND).answers("A", Question.AMOUNT, *amounts or [1])
    return made.round(8, 5)


def test_damage_can_disarm():
    """The book's 5 points: 2 of damage, and a weapon 3 m away."""
    made = converting(Effect.DISARM, 3, zone=Zone.HAND)
    assert (made["B"].hp, made["B"].weapon, made["B"].fallen[0].x) == (8, Arm.BARE_HANDS, 3)
    assert Action.PICK_UP not in offered(made.until_asked(Question.SPLIT), "B", Question.ACTION)[-1]


def test_picking_up_a_weapon_is_an_action():
    made = converting(Effect.DISARM, 1, zone=Zone.HAND).round(3, 6)
    assert (made["B"].weapon, nets(made, "B")) == (Arm.WEAPON_1, [0, -1])


@pytest.mark.parametrize(("strength", "penalties"), [(1, [-1, -1, -1, 0]), (3, [-3, 0, 0, 0])])
@pytest.mark.parametrize("effect", [Effect.STUN, Effect.BLIND])
def test_damage_can_stun_or_blind_hard_or_long(effect, strength, penalties):
    made = converting(effect, 3, strength, zone=Zone.HEAD)
    for penalty in penalties:
        made.round(3, 5 - penalty)
    assert (made["B"].hp, nets(made, "B")[1:]) == (8, penalties)


def test_stunning_blinding_and_disarming_need_an_aim():
    legal = offered(converting(Effect.WOUND), "A", Question.EFFECT)[0]
    assert legal == [Effect.WOUND, Effect.PUSH, Effect.TRIP, Effect.HARM_WEAPON]


def test_damage_can_push_and_trip():
    made = converting(Effect.PUSH, 4)
    assert (made["B"].hp, distance(made["A"], made["B"])) == (9, 4)
    made = converting(Effect.TRIP)
    assert (made["B"].hp, made["B"].prone) == (7, True)
    assert nets(made.round(4, 5), "B") == [0, -1]


def test_twice_its_score_damages_equipment():
    made = converting(Effect.HARM_ARMOUR, b=fighter("B", armour=2))
    assert (made["B"].armour, made["B"].hp) == (1, 9)
    made = converting(Effect.HARM_WEAPON, b=fighter("B", weapon=1))
    assert (made["B"].weapon, made["B"].hp) == (Arm.BARE_HANDS, 7)
    made = converting(Effect.HARM_SHIELD, b=fighter("B", weapon=3, shield=2))
    assert made["B"].scores[Arm.SHIELD] == 1
    assert Effect.HARM_WEAPON not in offered(made, "A", Question.EFFECT)[0]


def test_a_shield_is_a_weapon_and_armour_only_by_ruling():
    made = table(fighter("A", shield=3, stats={"FOR": 5}), fighter("D", shield=2)).answers(
        "A", Question.WEAPON, Arm.SHIELD
    )
    assert made.round(7, 5)["D"].hp == 10 - (2 + 3)
    assert table(b=fighter("B", shield=2), rules={"shield_is_armour": True}).round(7, 5)["B"].hp == 10 - (2 + 2 - 2)


def battered(hp=1, **top):
    """B has RES 7, and a latecomer keeps the fight going once it is out."""
    b = fighter("B", hp=hp, max_hp=7, **top.pop("keys", {}))
    return table(fighter("A", weapon=0, max_hp=99), [b, fighter("D", arrives=50)], **top)


def blow(made, damage, *more):
    """A round in which A wins by so much. The dice given are those that follow the blow."""
    made.until_asked(Question.AFTER, 5, 5)
    made["A"].attempt.scores[0] = made["B"].attempt.scores[0] + damage
    engagement.compare(made.fight)
    return made.round(*more)


def test_damage_beyond_res_is_one_wound():
    assert wounds(blow(battered(hp=3), 3), "B") == []
    made = blow(battered(hp=3), 7)
    assert (made["B"].hp, wounds(made, "B"), made["B"].damage_taken) == (0, [4], 7)


@pytest.mark.parametrize(("rule", "net"), [("worst", -4), ("sum", -6)])
def test_wounds_hamper(rule, net):
    made = blow(blow(blow(battered(rules={"wound_penalty": rule}), 3), 4), 0)
    assert nets(made, "B") == [0, -2, net]


def test_located_wounds_hamper_what_uses_the_part():
    made = blow(blow(battered(rules={"wound_penalty": "located"}), 3, 1), 4, 3)  # a leg for 2, an arm for 4
    made.answers("B", Question.ACTION, Action.DISENGAGE, Action.STRIKE).until(Event.HELD, 2)
    assert nets(blow(made, 0), "B") == [0, 0, -2, -4 - 1]


def test_wounds_beyond_res_together_call_for_a_survival_test():
    """Ilya, with RES 7: wounds of 2, 4 and 3."""
    made = blow(blow(blow(battered(), 3), 4), 3, 9)
    assert (nets(made, "B")[-1], made["B"].tallies[Tally.SURVIVAL_TESTS]) == (-2, 1)


def test_a_wound_above_five_calls_for_a_survival_test():
    """Roos: a wound of 6."""
    assert blow(battered(), 6)["B"].tallies[Tally.SURVIVAL_TESTS] == 0
    made = blow(battered(), 7, 9)
    assert nets(made, "B")[-1] == -1
    assert After.BUY_SUCCESS not in offered(blow(battered(), 7, 3), "B", Question.AFTER)[-1]


def test_a_wound_above_ten_destroys_an_organ():
    assert not blow(battered(), 11, 10, 5).events(Event.MAIMED)
    made = blow(battered(), 12, 10, 5)
    assert (len(made.events(Event.MAIMED)), made["B"].status, nets(made, "B")[-1]) == (1, Status.STANDING, -6)
    assert healing.mend(made["B"], 4) == 0


@pytest.mark.parametrize(
    ("faces", "status", "dying", "senseless"),
    [
        ((1, 3), Status.DEAD, False, False),
        ((1, 2, 7), Status.STANDING, True, False),
        ((1, 2, 6), Status.DOWN, True, False),
        ((5,), Status.DOWN, False, False),
        ((6,), Status.DOWN, False, True),
        ((7, 6), Status.DOWN, False, True),
        ((7, 7), Status.STANDING, False, False),
        ((8,), Status.STANDING, False, False),
        ((10, 2), Status.STANDING, False, False),
    ],
)
def test_every_result_of_a_survival_test(faces, status, dying, senseless):
    victim = blow(battered(), 7, *faces)["B"]  # CON and VOL 5, less 1
    assert (victim.status, victim.dying, victim.unconscious, victim.adrenaline) == (status, dying, senseless, False)


def test_adrenaline_skips_the_next_test_only():
    made = blow(blow(battered(), 7, 10, 7), 2)
    assert made.events(Event.SHRUGS_OFF)
    assert blow(made, 1, 9)["B"].tallies[Tally.SURVIVAL_TESTS] == 2


@pytest.mark.parametrize(("rule", "dying"), [("until_passed", False), ("until_treated", True)])
def test_a_haemorrhage_brings_a_harder_test_each_round(rule, dying):
    made = blow(battered(rules={"haemorrhage": rule}), 7, 1, 2, 6)
    made.round(3, 4, 5).round(9, 9, 9, 9)  # down, it rolls its disadvantages as dice
    assert (nets(made, "B")[-2:], made["B"].dying, made["B"].status) == ([-2, -3], dying, Status.DOWN)


def test_simple_wounds_count_negative_res():
    """RES 5 and 7 damage make -2."""
    made = table(fighter("A", weapon=0), fighter("B", max_hp=5), rules={"simple_wounds": True})
    assert (blow(made, 7)["B"].hp, wounds(made, "B")) == (-2, [2])
    assert blow(made, 2)["B"].status == Status.STANDING
    assert blow(made, 1)["B"].status == Status.DEAD


def test_simple_wounds_kill_by_negative_res_and_not_by_old_wounds():
    rested = fighter("B", max_hp=5, state={"wounds": [4]})
    made = table(fighter("A", weapon=0), rested, rules={"simple_wounds": True}, now={"round": 2})
    assert (blow(made, 9)["B"].hp, made["B"].status) == (-4, Status.STANDING)
    assert blow(made, 1)["B"].status == Status.DEAD


def test_simple_wounds_bound_the_buying_of_success():
    made = table(fighter("A", max_hp=5), rules={"simple_wounds": True}).answers("A", Question.AFTER, After.BUY_SUCCESS)
    assert made.round(2, 6)["A"].status == Status.DEAD


@pytest.mark.parametrize(("will", "senseless"), [((9, 9), True), ((9, 3), False)])
def test_a_haemorrhage_threatens_the_unconscious_with_a_coma(will, senseless):
    down = {"hp": 0, "status": "down", "unconscious": True, "out_for": 60, "bleeding": 1}
    made = table(b=[fighter("B", state=down), fighter("D", arrives=50)], now={"round": 2})
    made["B"].bleeds_from = 0
    made.until(Event.BLEEDS, 1, 5, 2, *will)  # 5 - 1 - 2 is a major failure
    assert (made["B"].unconscious, made["B"].dying) == (senseless, True)


@pytest.mark.parametrize(("faces", "status"), [((1, 9), Status.DOWN), ((6,), Status.DOWN), ((7,), Status.STANDING)])
def test_with_plain_ranks_a_survival_test_is_a_coma_or_nothing(faces, status):
    victim = blow(battered(rules={"plain_ranks": True}), 7, *faces)["B"]
    assert (victim.status, victim.unconscious, victim.dying) == (status, False, False)


@pytest.mark.parametrize(
    ("face", "part"),
    list(enumerate(["LEFT_LEG", "RIGHT_LEG", "LEFT_ARM", "RIGHT_ARM", "ABDOMEN", "ABDOMEN", "CHEST", "HEAD"], 1)),
)
def test_the_location_die(face, part):
    assert blow(battered(rules={"hit_locations": True}), 3, face)["B"].wounds[0].part == Part[part]


def test_a_nine_is_any_part_and_a_ten_two():
    made = blow(battered(rules={"hit_locations": True}), 3, 9)
    assert offered(made, "A", Question.PART) == [list(Part)]
    made = blow(battered(rules={"hit_locations": True}), 6, 10, 1, 10, 8)
    assert (wounds(made, "B"), made["B"].wounds[1].part) == ([3, 2], Part.HEAD)


def test_an_aim_shifts_the_location_die():
    made = blow(prepare(battered(rules={"hit_locations": True}), "A", Prepare.AIM, amounts=[2]), 3, 4)
    assert nets(made, "A") == [-2]
    assert set(offered(made, "A", Question.PART)[0]) == {Part.RIGHT_LEG, Part.LEFT_ARM, Part.RIGHT_ARM, Part.ABDOMEN}


def test_a_minion_is_down_at_zero_unless_it_gets_a_survival_test():
    assert blow(battered(keys={"minion": True}), 1)["B"].status == Status.DOWN
    made = blow(battered(keys={"minion": True}, rules={"minion_survival": True}), 1, 7)
    assert (made["B"].status, nets(made, "B")[-1]) == (Status.STANDING, 0)


def test_a_minions_edge_adds_to_its_traits():
    assert nets(table(fighter("A", minion=True, edge=3, skills={"sword": 1})).round(2, 6), "A") == [4]


def test_one_who_is_down_can_be_finished():
    made = blow(battered(), 7, 5).answers("A", Question.ACTION, Action.FINISH)
    assert made.round(8, 1, 5, 5, 9, 8)["B"].status == Status.DEAD  # 14 against 10: wounds of 6 and 4


def ward(rules=None, **keys):
    """A stands off, and B lies unconscious with a wound of 6 beside C."""
    healer = fighter("C", arrives=2, skills={"medicine": 3}, **keys)
    made = table(fighter("A", weapon=0), [fighter("B", hp=1), healer], rules=rules or {})
    blow(made, 7, 6)["A"].x = 25
    return made.answers("A", Question.ACTION, Action.WAIT).answers("C", Question.ACTION, Action.HEAL, Action.WAIT)


@pytest.mark.parametrize(("faces", "left"), [((5,), 6), ((6,), 5), ((7,), 4), ((10, 1), 3), ((10, 6), 2)])
def test_medicine_mends_by_rank_and_wakes_once_a_day(faces, left):
    made = ward({"wound_hampers_care": False}).round(*faces)
    assert (wounds(made, "B"), made["B"].status) == ([left], Status.DOWN if left == 6 else Status.STANDING)
    assert not healing.needs_care(made["C"], made["B"])


def test_waking_someone_has_the_disadvantages_of_its_survival_test():
    assert nets(ward(weapon=0).round(5), "C") == [3 - 1 - 1]


@pytest.mark.parametrize("faces", [(5,), (10, 9)])
def test_with_plain_ranks_medicine_mends_two(faces):
    made = ward({"plain_ranks": True}, weapon=0).round(*faces)
    assert wounds(made, "B") == [4]


def test_equipment_hampers_what_is_not_combat():
    """A dagger and chain mail make 2, beside the stress of the fight."""
    assert nets(ward({"wound_hampers_care": False}, weapon=1, armour=2).round(5), "C") == [3 - 2 - 1]


def test_a_night_restores_res_and_one_point():
    made = blow(battered(), 2)
    made["B"].stats[Stat.FOR] -= 1
    healing.sleep(made.fight, made["B"])
    assert (made["B"].hp, made["B"].wound_total, made["B"].stats[Stat.FOR]) == (7, 0, 13)
    healing.sleep(made.fight, made["B"])
    assert made["B"].stats[Stat.FOR] == 14
