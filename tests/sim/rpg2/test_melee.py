"""Postures, defences and the special attacks (4.4)."""

import pytest

from rixe.sim.core.state import Move, Status
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Chain, Defence, Posture, Question, WeaponSlot
from rixe.sim.rpg2.rules.tables import Part, Spot
from support.rpg2 import A_FIRST, B_FIRST, CHEST, MISS, acts_at, dealing, drill, fight, fighter, offered, values, who

TAP = dealing(1)
HIT = (2, CHEST)


@pytest.mark.parametrize(("domain", "malus"), list(enumerate([0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5])))
def test_the_defenders_domain(domain, malus):
    table = fight(fighter("A"), fighter("B", "mace", melee=domain, unarmed=10)).round(*A_FIRST, MISS, MISS)
    assert values(table, Event.STRIKES, "A") == [6 - malus]


def test_a_shooter_has_no_domain_and_no_defence_in_melee():
    table = fight(fighter("A", TAP), fighter("B", "pistol", melee=8)).round(*B_FIRST, MISS, *HIT)
    assert (values(table, Event.STRIKES), offered(table, "B", Question.DEFENCE)) == ([6], None)


def test_a_gun_held_as_a_club_counts_as_a_melee_weapon():
    table = fight(fighter("A"), fighter("B", "pistol", melee=8)).plan("B", Action.STRIKE, WeaponSlot.FIRST)
    assert values(table.round(*A_FIRST, MISS, MISS), Event.STRIKES) == [2, 14]


@pytest.mark.parametrize(
    ("target", "top", "value"),
    [({}, {"light": "dim"}, 6), ({}, {"light": "dark"}, 5), ({"size": "tiny"}, {}, 4), ({"size": "huge"}, {}, 8)],
)
def test_conditions_of_a_blow(target, top, value):
    assert values(drill(fighter("A"), fighter("B", **target), **top).round(*A_FIRST, MISS), Event.STRIKES) == [value]


@pytest.mark.parametrize(("posture", "blows", "defences"), [("NORMAL", 1, 1), ("OFFENSIVE", 2, 0), ("DEFENSIVE", 0, 2)])
def test_postures(posture, blows, defences):
    table = fight(fighter("A", TAP, count=3), fighter("B")).plan("B", Posture[posture])
    table.round(6, 6, 6, 1, *(2, 1) * defences, *HIT * (3 - defences), *[MISS] * blows)
    assert (table["B"].attacks, table["B"].damage_taken) == (blows, 3 - defences)


def test_the_offensive_posture_may_split_its_blows():
    table = drill(fighter("A", TAP), [fighter("B"), fighter("C")]).plan("A", Posture.OFFENSIVE, Chain.STOP)
    table.answers("A", Question.TARGET, "B", "C").round(6, 1, 1, *HIT, *HIT)
    assert table["B"].damage_taken == table["C"].damage_taken == 1


def test_a_miss_spends_no_defence():
    table = fight(fighter("A", TAP), fighter("B")).plan("A", Posture.OFFENSIVE).round(*A_FIRST, MISS, 2, 1, MISS)
    assert table["B"].damage_taken == 0


@pytest.mark.parametrize(
    ("keys", "top", "value"),
    [
        ({}, {}, 11),
        ({"encumbered": True}, {}, 9),
        ({"armour": ["full plate", "chain shirt"]}, {}, 8),
        ({}, {"light": "dim"}, 10),
        ({}, {"light": "dark"}, 11),  # -1, and a margin that is 1 lower
        ({}, {"confined": True}, 9),
    ],
)
def test_dodging_a_blow(keys, top, value):
    table = fight(fighter("A"), fighter("B", movement=8, **keys), **top).plan("B", Posture.DEFENSIVE, Defence.DODGE)
    assert values(table.round(*A_FIRST, 3, 1), Event.DODGES) == [value]


def test_bare_hands_parry_a_blade_and_a_one_always_does():
    table = fight(fighter("A", "mace", HAB=18), fighter("B")).plan("B", Posture.DEFENSIVE, Defence.PARRY)
    table.round(*A_FIRST, 2, 1)
    assert (values(table, Event.PARRIES), table["B"].damage_taken) == ([6 - 16 - 1], 0)


def test_many_attackers_halve_each_further_defence():
    table = fight(fighter("A", count=3), fighter("B", HAB=17), rules={"many_attackers": True})
    table.plan("B", Defence.DODGE).round(1, 1, 1, 1, MISS, *(6, 1) * 3)
    assert values(table, Event.DODGES) == [17, 8, 4]


def test_many_attackers_give_the_offensive_posture_nothing():
    table = fight(fighter("A", TAP), fighter("B"), rules={"many_attackers": True}).plan("B", Posture.OFFENSIVE)
    assert table.round(*A_FIRST, *HIT, MISS, MISS)["B"].damage_taken == 1


@pytest.mark.parametrize(
    ("rules", "last", "chained"),
    [
        ({}, [*HIT, MISS], [5, 4, 3]),
        ({"chain_penalty": "flat"}, [*HIT, MISS], [5, 5, 5]),
        ({"max_attacks": 3}, [], [5]),
    ],
)
def test_a_chain_goes_on_while_blows_land(rules, last, chained):
    table = drill(fighter("A", TAP), rules=rules).plan("A", Posture.OFFENSIVE).round(*A_FIRST, *HIT * 3, *last)
    assert values(table, Event.CHAINS) == chained


def test_a_chain_needs_both_first_blows():
    table = drill(fighter("A", TAP)).plan("A", Posture.OFFENSIVE).round(*A_FIRST, MISS, *HIT)
    assert offered(table, "A", Question.CHAIN) is None


@pytest.mark.parametrize(("die", "status"), [(6, Status.STANDING), (7, Status.DOWN)])
def test_knock_out(die, status):
    table = drill(fighter("A", "claymore"), fighter("B", endurance=9, armour=["full plate"], shield="metal heater"))
    table.plan("A", Action.KNOCK_OUT).round(*A_FIRST, 2, die)
    assert (table["B"].hp, table["B"].status, table["B"].dying) == (17, status, False)


def test_a_knock_out_lasts_an_hour_for_each_point_of_margin():
    table = drill(fighter("A")).plan("A", Action.KNOCK_OUT).round(*A_FIRST, 2, 7)
    assert table["B"].minutes_to_wake == (6 - 2) * 60


def test_a_knock_out_that_takes_the_last_point_can_kill():
    table = drill(fighter("A"), fighter("B", hp=1)).plan("A", Action.KNOCK_OUT).round(*A_FIRST, 2, 7)
    assert table["B"].status == Status.DEAD


def disarming(*dice):
    table = fight(fighter("A", HAB=12), fighter("B", "mace", melee=4)).plan("A", Action.DISARM)
    return table.plan("B", Defence.TAKE_IT).round(*A_FIRST, 7, *dice)


def test_a_disarm_is_resisted_at_the_attack_value_less_the_margin():
    table = disarming(7, MISS)
    assert (values(table, Event.KEEPS_GRIP), table["B"].dropped, table["B"].damage_taken) == ([10 - 3], 0, 0)


def test_the_disarmed_lose_their_blow_and_a_round_to_pick_up():
    table = disarming(8).plan("A", Action.WAIT).round().round(MISS)
    assert who(table, Event.LOSES_ACTION) == ["B"]
    assert values(table, Event.DECLARES, "B") == [Action.STRIKE, Action.PICK_UP, Action.STRIKE]
    assert values(table, Event.STRIKES, "B") == [10]


def test_a_weapon_left_behind_cannot_be_picked_up():
    table = disarming(8).plan("A", Action.WAIT).plan("B", Action.MOVE, Move.BACK_AWAY).round().round()
    assert Action.PICK_UP not in offered(table, "B", Question.ACTION)


def test_claws_cannot_be_disarmed():
    table = fight(fighter("A"), fighter("B", dealing(1, kind="natural"))).plan("A", Action.DISARM)
    assert who(table.round(*A_FIRST, MISS), Event.NO_TARGET) == ["A"]


def test_the_helpless_cannot_be_missed():
    table = fight(fighter("A", TAP), fighter("B", helpless=True)).round(3, MISS, CHEST)
    assert (values(table, Event.STRIKES_HELPLESS), table["B"].damage_taken) == ([8], 1)


@pytest.mark.parametrize(("ruling", "dice"), [("test", [8]), ("certain", [])])
def test_a_finishing_blow_kills(ruling, dice):
    table = fight(fighter("A", TAP), fighter("B", helpless=True), rules={"finishing_blow": ruling})
    assert table.plan("A", Action.FINISH).round(3, *dice)["B"].status == Status.DEAD


def test_the_fallen_can_be_finished_with_a_shot():
    table = drill(fighter("A", "pistol"), [fighter("B"), fighter("C")]).plan("A", Action.KNOCK_OUT)
    table.answers("A", Question.TARGET, "B").round(6, 1, 1, 2, 19)
    assert Action.FINISH not in offered(table, "A", Question.ACTION)
    table.plan("A", Action.FINISH).round(10)
    assert (values(table, Event.FINISHES), table["B"].status) == ([6 + 2 + 2], Status.DEAD)
    assert table["A"].carried[0].loaded == 7


def test_a_charge_doubles_damage_before_armour():
    table = drill(fighter("A", "mace", COR=7), fighter("B", armour=["chain shirt"]), distance=5)
    table.plan("A", Action.CHARGE).round(*A_FIRST, 7, CHEST, 3, 2)
    assert (acts_at(table, "A"), table["B"].damage_taken) == (12 - 2 - 1, (3 + 1) * 2 - 2)


@pytest.mark.parametrize(
    ("weapon", "metres", "legal"),
    [("mace", 2.9, False), ("mace", 3, True), ("mace", 12, True), ("mace", 12.5, False), ("cavalry lance", 5, False)],
)
def test_a_charge_needs_room(weapon, metres, legal):
    table = drill(fighter("A", weapon), distance=metres).until_asked(Question.ACTION, *B_FIRST)
    if Action.CHARGE in table.legal():
        table.plan("A", Action.CHARGE).until_asked(Question.WEAPON)
    assert (table.fight.question == Question.WEAPON and WeaponSlot.FIRST in table.legal()) == legal


def test_nobody_charges_from_the_ground():
    table = drill(fighter("A", "mace", state={"prone": True}), distance=3.5).until_asked(Question.ACTION, *B_FIRST)
    assert Action.STAND_UP in table.legal()
    assert Action.CHARGE not in table.legal()


def test_a_blocked_charge_is_one_plain_blow_with_no_defence():
    table = fight(fighter("A", dealing(3)), fighter("B", TAP), distance=5).plan("A", Action.CHARGE)
    table.plan("B", Defence.TAKE_IT).round(*B_FIRST, *HIT, *HIT)
    assert (offered(table, "A", Question.DEFENCE), who(table, Event.CHARGES)) == (None, [])
    assert table["B"].damage_taken == 3


@pytest.mark.parametrize(
    ("dice", "head", "torso"), [((3,), 1, 0), ((4,), 0, 0), ((5, CHEST), 0, 1), ((6, CHEST), 0, 1), ((7,), 0, 0)]
)
def test_an_aimed_blow_and_its_fall_back(dice, head, torso):
    """Bare hands do the margin, which the aim lowers too."""
    weapons = [TAP] if dice[0] > 4 else []
    table = drill(fighter("A", *weapons)).plan("A", Action.AIMED_STRIKE, Spot.HEAD).round(*A_FIRST, *dice)
    assert (table["B"].tallies[Part.HEAD], table["B"].tallies[Part.TORSO]) == (head, torso)
    assert offered(table, "A", Question.POSTURE) == [Posture.NORMAL]
    assert Spot.TAIL not in offered(table, "A", Question.SPOT)


@pytest.mark.parametrize(
    ("cor", "die", "damage"), [(1, [3], 2), (2, [4], 1), (3, [], 4), (6, [], 5), (8, [], 6), (9, [3], 8), (15, [3], 8)]
)
def test_the_damage_bonus(cor, die, damage):
    assert drill(fighter("A", dealing(5), COR=cor)).round(*A_FIRST, *HIT, *die)["B"].damage_taken == damage


def test_damage_is_never_below_zero():
    assert drill(fighter("A", TAP, COR=1)).round(*A_FIRST, *HIT, 4)["B"].hp == 18


@pytest.mark.parametrize(("attribute", "value"), [("HAB", 9), ("COR", 11)])
def test_bare_hands_do_the_margin_and_the_bonus(attribute, value):
    table = drill(fighter("A", COR=8, unarmed=3), rules={"unarmed_attribute": attribute}).round(*A_FIRST, 5, CHEST)
    assert table["B"].damage_taken == value - 5 + 1


def test_a_natural_weapon_rolls_dice_under_the_unarmed_domain():
    table = drill(fighter("A", {"kind": "natural", "damage": "1d8"}, COR=8, unarmed=3)).round(*A_FIRST, *HIT, 4)
    assert (values(table, Event.STRIKES), table["B"].damage_taken) == ([9], 5)


@pytest.mark.parametrize(
    ("weapons", "plan", "dice", "told"),
    [
        (["sabre"], [Action.CHARGE], [2, CHEST, 1], "1d8+2, +1 for COR, doubled: 8"),
        (["rifle"], [Action.STRIKE, WeaponSlot.FIRST], [2, CHEST, 1], "1d6, +1 for COR: 2"),
        (["rifle"], [], [2, MISS, CHEST, 1, 1], "2d6+3: 5"),
        ([], [], [2, CHEST], "the margin, +1 for COR: 2"),
    ],
)
def test_a_replay_says_what_damage_is_made_of(weapons, plan, dice, told):
    table = drill(fighter("A", *weapons, COR=7), distance=5).plan("A", *plan).round(*A_FIRST, *dice)
    assert f"Damage of {told}." in table.text
