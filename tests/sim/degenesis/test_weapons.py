"""Reloading, changing weapons, and qualities."""

import pytest

from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import FollowUp, Question, Salvo, WeaponSlot
from rixe.sim.state import Status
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
