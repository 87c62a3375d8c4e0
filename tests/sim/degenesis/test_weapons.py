"""Reloading, changing weapons, and qualities."""

import pytest

from rixe.sim.core.state import Status
from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import FollowUp, Question, Salvo, WeaponSlot
from support.degenesis import A_FIRST, GUN, STICK, armed, duel, pools

HIT, MISS = (4, 4, 2), (2, 2, 2)


@pytest.mark.parametrize(("qualities", "actions"), [((), 1), (("muzzle loader",), 2)])
def test_reloading_takes_an_action_or_two_for_a_muzzle_loader(qualities, actions):
    table = duel(armed(GUN, *qualities, magazine=1)).round(*A_FIRST, *MISS)
    for _ in range(actions):
        table.round(*A_FIRST)
    assert table.round(*A_FIRST, *MISS)["A"].attacks == 2


def test_changing_weapon_costs_two_dice_on_that_action_alone():
    table = (
        duel({"weapons": [GUN | {"ammo": 1}, STICK]}).round(*A_FIRST, *MISS).round(*A_FIRST, 2).round(*A_FIRST, *MISS)
    )
    assert [(values[0], values[4]) for values in table.events(Event.ATTACKS)] == [(3, 0), (1, 1), (3, 1)]


def test_a_weapon_in_the_pack_costs_actions_to_find():
    table = duel(armed(STICK, carried="pack")).round(*A_FIRST).round(*A_FIRST).round(*A_FIRST, *MISS)
    assert (len(table.events(Event.UNPACKS)), pools(table, Event.ATTACKS)) == (2, [3])


def test_thrown_weapons_run_out():
    table = duel(armed(GUN, thrown=True, ammo=2)).round(*A_FIRST, *MISS).round(*A_FIRST, *MISS).round(*A_FIRST, 2, 2)
    assert [values[4] for values in table.events(Event.ATTACKS)] == [0, 0, WeaponSlot.BARE_HANDS]


def test_smooth_running_gives_further_attacks_at_two_dice_fewer_each():
    a = armed(STICK, "smooth running (2)", damage=1) | {"skills": {"melee": 4}}
    table = duel(a).round(*A_FIRST, 6, 6, 2, 2, 2, 2, 6, 6, 2, 2, 6, 4)
    assert pools(table, Event.ATTACKS) == [6, 4, 2]
    assert duel(a).plan("A", FollowUp.STOP).round(*A_FIRST, *[6] * 6)["A"].attacks == 1


def test_the_longest_chain_of_attacks_ends():
    table = duel(armed(STICK, "smooth running (1)", damage=0, handling=9), {"armour": 99}).round(*A_FIRST, *[6] * 42)
    assert pools(table, Event.ATTACKS) == [12, 10, 8, 6, 4, 2, 0]


@pytest.mark.parametrize(("faces", "stuck"), [((6, 6, 2), False), ((6, 4, 2), True)])
def test_impact_costs_an_action_without_enough_triggers(faces, stuck):
    table = duel(armed(STICK, "impact (2)")).round(*A_FIRST, *faces).round(*A_FIRST, *(() if stuck else MISS))
    assert len(table.events(Event.READIES)) == stuck


@pytest.mark.parametrize(("faces", "jams"), [((1, 4, 4), True), ((1, 6, 4), False)])
def test_more_ones_than_sixes_jam_a_weapon_for_an_action(faces, jams):
    table = duel(armed(GUN, "jamming")).round(*A_FIRST, *faces).round(*A_FIRST, *(() if jams else MISS))
    assert (table["A"].hits, len(table.events(Event.READIES))) == (1, jams)


@pytest.mark.parametrize(("first", "bonus"), [(True, 3), (False, 2)])
def test_each_round_of_a_salvo_adds_a_die_and_a_point(first, bonus):
    table = duel(armed(GUN, "salvoes (3)", magazine=5), rules={"salvo_counts_first_round": first})
    table.plan("A", Salvo.THREE_ROUNDS).round(*A_FIRST, *[4] * (3 + bonus))
    assert table["B"].damage_taken == 5 + bonus
    assert table.until_asked(Question.SALVO, *A_FIRST).legal() == [Salvo.SINGLE_SHOT, Salvo.TWO_ROUNDS]


@pytest.mark.parametrize(("stops", "ego"), [(True, 6), (False, 4)])
def test_a_dazing_weapon_harms_ego(stops, ego):
    table = duel(armed(STICK, "dazed"), {"armour": 2, "max_ego": 9}, rules={"armour_stops_dazing": stops})
    assert (table.round(*A_FIRST, *HIT)["B"].ego, table["B"].hp) == (ego, 23)


@pytest.mark.parametrize(("stops", "damage"), [(False, 2), (True, 5)])
def test_a_fatal_weapon_deals_trauma_directly(stops, damage):
    table = duel(armed(STICK, "fatal", damage=damage), {"armour": 3}, rules={"armour_stops_fatal": stops})
    table.round(*A_FIRST, *HIT)
    assert (table["B"].flesh, table["B"].trauma) == (20, 2)
    assert table.round(4, *HIT)["B"].status == Status.DEAD


@pytest.mark.parametrize(
    ("ruling", "armour", "damage"), [("threshold", 3, 5), ("threshold", 4, 1), ("subtracts", 4, 4)]
)
def test_piercing_ignores_armour_up_to_its_rating(ruling, armour, damage):
    table = duel(armed(STICK, "piercing (3)"), {"armour": armour}, rules={"piercing": ruling})
    assert table.round(*A_FIRST, *HIT)["B"].damage_taken == damage


@pytest.mark.parametrize(("weapon", "damage"), [(GUN, 2), (GUN | {"firearm": False}, 5), (STICK, 5)])
def test_bulletproof_counts_against_bullets_alone(weapon, damage):
    assert duel(armed(weapon, damage=9), {"armour": "kevlar"}).round(*A_FIRST, *HIT)["B"].damage_taken == damage


@pytest.mark.parametrize(("distance", "damage"), [(10, 5), (11, 1)])
def test_scatter_loses_damage_with_distance_and_no_dice(distance, damage):
    assert duel(armed(GUN, "scatter"), distance=distance).round(*A_FIRST, *HIT)["B"].damage_taken == damage


PLATE = {"rating": 3, "qualities": ["massive (6)", "bulletproof (7)"]}


@pytest.mark.parametrize(
    ("weapon", "qualities", "flesh", "trauma"),
    [
        (STICK, (), 10 - 6, 0),
        (STICK, ("blunt",), 10 - 3, 2),
        (STICK, ("armour piercing",), 10 - 3, 0),
        (GUN, (), 10 - 7, 0),
        (GUN, ("armour piercing",), 10 - 3, 0),
    ],
)
def test_massive_turns_edges_and_blunt_adds_its_triggers_as_trauma(weapon, qualities, flesh, trauma):
    b = duel(armed(weapon, *qualities, damage=8), {"armour": PLATE}).round(*A_FIRST, 6, 6, 2)["B"]
    assert (20 - b.flesh, b.trauma, b.damage_taken) == (flesh, trauma, flesh + trauma)


@pytest.mark.parametrize(("armour", "damage"), [(PLATE, 0), (1, 2)])
def test_blunt_deals_no_trauma_unless_it_gets_through_a_massive_armour(armour, damage):
    b = duel(armed(STICK, "blunt", damage=1), {"armour": armour}).round(*A_FIRST, 6, 6, 2)["B"]
    assert (b.damage_taken, b.trauma) == (damage, 0)


@pytest.mark.parametrize(("stops", "damage"), [(False, 6), (True, 3)])
def test_massive_stops_bullets_only_by_a_ruling(stops, damage):
    b = {"armour": PLATE | {"qualities": ["massive (6)"]}}
    table = duel(armed(GUN, damage=9), b, rules={"massive_stops_bullets": stops})
    assert table.round(*A_FIRST, *HIT)["B"].damage_taken == damage


@pytest.mark.parametrize(("quality", "ego"), [("Dazed (7)", 7), ("dazed (1+F/2)", 2), ("Étourdissement (F2)", 1)])
def test_dazed_with_a_rating_does_that_damage_to_ego(quality, ego):
    b = duel({"weapons": [{"qualities": [quality]}]}, {"max_ego": 9}).round(*A_FIRST, *HIT)["B"]
    assert (9 - b.ego, b.damage_taken) == (ego, 0)


@pytest.mark.parametrize(("rating", "wounds", "ego"), [(3, 5 + 1 - 1, 3 - 1), (5, 0, 5 + 1 - 1)])
def test_dazed_beside_another_damage_deals_both(rating, wounds, ego):
    b = duel(armed(STICK, f"dazed ({rating})"), {"max_ego": 9, "armour": 1}).round(*A_FIRST, 6, 4, 2)["B"]
    assert (b.damage_taken, 9 - b.ego) == (wounds, ego)


def test_two_barrels_double_the_damage_for_one_roll():
    table = duel(armed(GUN, "double barreled"), {"armour": 1}).plan("A", Salvo.TWO_ROUNDS).round(*A_FIRST, 6, 4, 2)
    assert (table["B"].damage_taken, table["A"].carried[0].loaded, table["A"].attacks) == (2 * 5 + 1 - 1, 0, 1)


@pytest.mark.parametrize(("faces", "slot"), [((4, 4, 1), WeaponSlot.BARE_HANDS), (HIT, WeaponSlot.FIRST)])
def test_any_one_breaks_a_fragile_weapon_after_its_blow(faces, slot):
    table = duel(armed(STICK, "fragile")).round(*A_FIRST, *faces)
    assert table["B"].damage_taken == 5
    assert table.round(*A_FIRST, *MISS[: 2 if slot else 3]).events(Event.ATTACKS)[1][4] == slot


@pytest.mark.parametrize(("quality", "second"), [("unstable (5)", 3), ("brittle (5)", 3), ("unstable (6)", 2)])
def test_a_hard_blow_takes_a_point_from_an_unstable_armour(quality, second):
    table = duel(b={"armour": {"rating": 3, "qualities": [quality]}}).round(*A_FIRST, *HIT).round(*A_FIRST, *HIT)
    assert [values[0] for values in table.events(Event.HITS)] == [2, second]


def test_a_single_loader_takes_in_a_few_rounds_an_action():
    table = duel(armed(GUN, "single loader (2)", magazine=6, loaded=False)).round(*A_FIRST)
    assert table["A"].carried[0].loaded == 2


def test_a_talisman_adds_dice_to_the_mental_defence():
    assert duel(armed(STICK, "Talisman (+2D)")).sheet("A").resist.skill == 1 + 2


@pytest.mark.parametrize(
    ("damage", "add", "dice", "points"),
    [
        ("1+T", True, (), 3),
        ("1+T", False, (), 3),
        (1, False, (), 1),
        ("1+2D", True, (3, 5), 11),
        ("1D/2", False, (5,), 3),
    ],
)
def test_a_formula_may_hold_triggers_and_dice(damage, add, dice, points):
    table = duel(armed(STICK, damage=damage), rules={"triggers_add_damage": add})
    assert table.round(*A_FIRST, 6, 6, 2, *dice)["B"].damage_taken == points


def test_a_melee_weapon_with_a_magazine_spends_a_charge_on_each_attack():
    table = duel(armed(STICK, magazine=2)).round(*A_FIRST, *MISS).round(*A_FIRST, *HIT).round(*A_FIRST)
    assert (table["A"].attacks, len(table.events(Event.RELOADS))) == (2, 1)


def test_an_engineering_weapon_is_resisted_by_the_mind_and_spends_its_charges():
    horn = {"name": "horn", "skill": "Engineering 4D", "damage": "1+T", "range": "5/15", "magazine": 3}
    table = duel({"weapons": [horn]}, {"armour": 5}, distance=12).round(*A_FIRST, 6, 4, 2, 2, 2)
    assert (table["B"].ego, table["A"].carried[0].loaded) == (4 - 2, 2)
