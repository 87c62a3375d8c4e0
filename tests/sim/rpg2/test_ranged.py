"""Shots, throws and explosives (4.3, 4.6.1, 4.6.3)."""

import pytest

from rixe.sim.core.state import Ending, Move, Status
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Defence, FireMode, Question, Spray, WeaponSlot
from rixe.sim.rpg2.rules.ranged import bullets_for, range_difficulty
from rixe.sim.rpg2.rules.tables import Part, column
from support.rpg2 import A_FIRST, CHEST, LEFT_LEG, MISS, RIGHT_ARM, dealing, drill, fight, fighter, offered, values, who

GUN = dealing(1, range=500, burst=True)


def at_range(a=None, b=None, **top):
    """At 10 m, where PER 5 shoots under HAB + ranged, at targets that do not duck."""
    table = drill(a or fighter("A", GUN), b, **{"distance": 10} | top)
    for member in table.scenario.members(1):
        table.plan(table.scenario.fighters[member].name, Action.WAIT, Defence.TAKE_IT)
    return table


@pytest.mark.parametrize(
    ("metres", "row"),
    [
        ((0, 5), [-2, 0, 2, 5, 10]),
        ((6, 15), [-5, -2, 0, 2, 5]),
        ((16, 30), [-10, -5, -2, 0, 2]),
        ((31, 60), [-15, -10, -5, -2, 0]),
        ((61, 120), [-20, -15, -10, -5, -2]),
        ((121, 240), [-25, -20, -15, -10, -7]),
        ((241, 480), [-30, -25, -20, -15, -12]),
    ],
)
def test_range_bands(metres, row):
    by_perception = [difficulty for difficulty in row for _ in range(2)] + row[-1:]
    for distance in metres:
        assert [range_difficulty(column(per), distance) for per in range(1, 12)] == by_perception


def test_no_shot_goes_past_the_weapons_range():
    table = at_range(fighter("A", "blowgun"), distance=31).plan("A", Action.SHOOT).round(*A_FIRST)
    assert who(table, Event.NO_TARGET) == ["A"]


@pytest.mark.parametrize(
    ("target", "top", "value"),
    [
        ({}, {}, 6),
        ({}, {"rules": {"shooting_attribute": "PER"}}, 5),
        ({}, {"light": "dim"}, 5),
        ({}, {"light": "dark"}, 4),
        ({}, {"place": {"name": "wall", "at": [5, 0], "cover": 3}}, 4),
        ({}, {"place": {"name": "wood", "at": [0, 0], "radius": 9, "cover": 3}}, 6),
        ({"size": "tiny"}, {}, 4),
        ({"size": "huge"}, {}, 8),
    ],
)
def test_conditions_of_a_shot(target, top, value):
    assert values(at_range(None, fighter("B", **target), **top).round(*A_FIRST, MISS), Event.SHOOTS) == [value]


@pytest.mark.parametrize(
    ("plan", "dice", "value"),
    [((Action.MOVE, Move.BACK_AWAY), [], 5), ((Action.MOVE, Move.FLEE), [], 4), ((Action.CHARGE,), [MISS], 4)],
)
def test_a_moving_target(plan, dice, value):
    assert values(at_range().plan("B", *plan).round(*A_FIRST, MISS, *dice), Event.SHOOTS) == [value]


@pytest.mark.parametrize(("metres", "dice", "lost"), [(1, [MISS, CHEST], 1), (1.5, [MISS], 0)])
def test_only_a_point_blank_shot_cannot_miss_the_helpless(metres, dice, lost):
    table = at_range(None, fighter("B", helpless=True), distance=metres).round(3, *dice)
    assert table["B"].damage_taken == lost
    assert values(table, Event.STRIKES_HELPLESS if lost else Event.SHOOTS) == [6 + 2 + 2]


def test_quick_fire_is_sooner_and_worse():
    table = fight(fighter("A", GUN), fighter("B", GUN), distance=10).plan("A", FireMode.QUICK).round(3, 3, MISS, MISS)
    assert (who(table, Event.SHOOTS), values(table, Event.SHOOTS)) == (["A", "B"], [5, 6])


def test_precision_fire_comes_last():
    table = fight(fighter("A", GUN, HAB=10), fighter("B", GUN, HAB=1), distance=10).plan("A", FireMode.PRECISION)
    table.round(*A_FIRST, MISS, MISS)
    assert (who(table, Event.SHOOTS), values(table, Event.SHOOTS)) == (["B", "A"], [1, 13])


@pytest.mark.parametrize(
    ("weapon", "action", "modes"),
    [
        ("pistol", Action.SHOOT, "SINGLE QUICK PRECISION"),
        ("Uzi", Action.SHOOT, "SINGLE QUICK SHORT_BURST LONG_BURST PRECISION"),
        ({"name": "Uzi", "ammo": 9}, Action.SHOOT, "SINGLE QUICK SHORT_BURST PRECISION"),
        ("Uzi", Action.AIMED_SHOT, "SINGLE PRECISION"),
    ],
)
def test_fire_modes_on_offer(weapon, action, modes):
    table = at_range(fighter("A", weapon)).plan("A", action).round(*A_FIRST, MISS)
    assert offered(table, "A", Question.FIRE_MODE) == [FireMode[mode] for mode in modes.split()]


def test_a_short_burst_stops_when_its_target_is_out():
    table = at_range(fighter("A", "Uzi"), [fighter("B", hp=1), fighter("C")]).plan("A", FireMode.SHORT_BURST)
    table.answers("A", Question.TARGET, "B").round(6, 1, 1, 2, CHEST, 1, 2)
    assert (table["A"].attacks, table["A"].carried[0].loaded) == (1, 29)


@pytest.mark.parametrize(
    ("bullets", "shares"),
    [(10, [10]), (7, [3, 3]), (8, [3, 2, 2]), (5, [1, 1, 1, 1]), (6, [2, 2, 1, 1]), (2, [1, 1, 0, 0])],
)
def test_a_long_burst_is_shared(bullets, shares):
    assert [bullets_for(position, len(shares), bullets) for position in range(len(shares))] == shares


@pytest.mark.parametrize(("rules", "widens"), [({}, False), ({"spray_metres": 6}, True)])
def test_a_long_burst_reaches_only_those_near_its_target(rules, widens):
    table = at_range(None, [fighter("B", at=[5, 0]), fighter("C", at=[5, 4])], rules=rules)
    table.plan("A", FireMode.LONG_BURST).round(6, 1, 1, MISS)
    assert (Spray.WIDEN in offered(table, "A", Question.SPRAY)) == widens


def test_one_dodge_avoids_all_of_a_long_burst():
    table = drill(fighter("A", GUN), distance=10).plan("A", FireMode.LONG_BURST).round(*A_FIRST, 6, 9, 3)
    assert (values(table, Event.DODGES_MISSILE), table["B"].hp) == ([6 - 3], 18)


@pytest.mark.parametrize(
    ("keys", "top", "mode", "value"),
    [
        ({}, {}, FireMode.SINGLE, 14 - 4),
        ({"encumbered": True}, {}, FireMode.SINGLE, 14 - 4 - 5),
        ({"armour": ["full plate"]}, {}, FireMode.SINGLE, 14 - 4 - 2),
        ({}, {"light": "dim"}, FireMode.SINGLE, 14 - 3 - 2),
        ({}, {"light": "dark"}, FireMode.SINGLE, 14 - 2 - 5),
        ({}, {"confined": True}, FireMode.SINGLE, 14 - 4 - 5),
        ({}, {}, FireMode.PRECISION, 14 - 7 - 2),
        ({}, {}, FireMode.SHORT_BURST, 14 - 4 - 3),
    ],
)
def test_dodging_a_shot(keys, top, mode, value):
    table = drill(fighter("A", GUN), fighter("B", "mace", movement=8, **keys), distance=10, **top).plan("A", mode)
    table.round(*A_FIRST, 2, 1, *[MISS, MISS] * (mode == FireMode.SHORT_BURST))
    assert values(table, Event.DODGES_MISSILE) == [value]
    assert offered(table, "B", Question.DEFENCE) == [Defence.TAKE_IT, Defence.DODGE]


def test_a_dodge_costs_an_action_not_yet_taken():
    table = fight(fighter("A", GUN), fighter("B", GUN), distance=10).plan("B", Defence.DODGE)
    assert who(table.round(*A_FIRST, 2, MISS, CHEST), Event.SHOOTS) == ["A"]


def test_basic_dodges_a_shot_only_for_free():
    table = fight(fighter("A", GUN), fighter("B", GUN), distance=10).round(*A_FIRST, 2, CHEST, 2, 1)
    assert who(table, Event.DODGES_MISSILE) == ["A"]


def test_parrying_a_thrown_weapon_costs_no_action():
    table = fight(fighter("A", "dagger"), fighter("B", "mace", melee=6)).plan("A", Action.THROW)
    table.plan("B", Defence.PARRY).round(*A_FIRST, 2, 8, MISS)
    assert (values(table, Event.PARRIES_MISSILE), table["B"].hp, table["B"].attacks) == ([12 - 4], 18, 1)


def test_bare_hands_parry_nothing_thrown():
    table = drill(fighter("A", "dagger")).plan("A", Action.THROW).round(*A_FIRST, 2, 1)
    assert Defence.PARRY not in offered(table, "B", Question.DEFENCE)


@pytest.mark.parametrize(
    ("weight", "row"),
    [
        ("light", [5, 7, 10, 15, 20]),
        ("medium", [3, 5, 7, 10, 15]),
        ("heavy", [1, 3, 5, 7, 10]),
        ("very_heavy", [0, 1, 3, 5, 7]),
    ],
)
def test_throws_by_weight_and_strength(weight, row):
    throwers = [fighter(f"A{cor}", dealing(1, weight=weight), COR=cor) for cor in (2, 3, 6, 7, 10)]
    assert [sheet.weapons[0].free_throw for sheet in drill(throwers).fight.sheets[:5]] == row


@pytest.mark.parametrize(("rules", "dice", "thrown"), [({}, [], []), ({"throw_limit": 3}, [MISS], [6 - 11])])
def test_the_longest_throw(rules, dice, thrown):
    table = at_range(fighter("A", "dagger"), distance=21, rules=rules).plan("A", Action.THROW).round(*A_FIRST, *dice)
    assert values(table, Event.THROWS) == thrown


def test_what_is_thrown_is_gone_and_has_no_damage_bonus():
    table = at_range(fighter("A", "javelin", COR=8)).plan("A", Action.THROW).round(*A_FIRST, 8, CHEST, 4)
    assert (table["B"].damage_taken, table["A"].weapon) == (4, WeaponSlot.BARE_HANDS)
    assert Action.THROW not in offered(table.plan("A", Action.WAIT).round(), "A", Question.ACTION)


def grenade(dice, defence=Defence.TAKE_IT, target=None, **rules):
    """Thrown 10 m at B, with no local gauges. C stands 3 m from B, and D 6 m."""
    foes = [fighter("B", at=[5, 0], **target or {}), fighter("D", at=[5, 6])]
    table = at_range(
        [fighter("A", "grenade", at=[-5, 0]), fighter("C", at=[5, -3])], foes, rules={"local_hp": False} | rules
    )
    table.plan("C", Action.WAIT).plan("B", Action.WAIT, defence).round(6, 1, 1, 1, *dice)
    return [table[name].damage_taken for name in "ABCD"]


def test_a_blast_catches_friend_and_foe_within_its_radius():
    assert grenade(dice=[2, 1, 2, 3]) == [0, 6, 6, 0]
    assert grenade(dice=[2, 1, 2, 3], blast_radius="zone") == [0, 6, 6, 6]


def test_who_dodges_a_grenade_is_spared():
    assert grenade(dice=[6, 2, 1, 2, 3], defence=Defence.DODGE) == [0, 0, 6, 0]


def test_a_missed_grenade():
    assert grenade(dice=[10]) == [0, 0, 0, 0]
    assert grenade(dice=[10, 1, 1, 2, 3], missed_explosive="scatters") == [0, 0, 0, 6]


def test_armour_against_blasts():
    target = {"armour": ["chain shirt"], "shield": "metal pavise"}
    assert grenade(dice=[2, 1, 2, 3], target=target) == [0, 6, 6, 0]
    assert grenade(dice=[2, 1, 2, 3, 4], target=target, armour_against_blasts=True) == [0, 2, 6, 0]


def test_a_blast_empties_one_location_after_another():
    table = at_range(fighter("A", "grenade")).round(*A_FIRST, 2, 3, 3, 4, RIGHT_ARM, 1, LEFT_LEG, 1, CHEST)
    assert [table["B"].gauges[part] for part in (Part.RIGHT_ARM, Part.LEFT_LEG, Part.TORSO)] == [0, 0, 8]
    assert (table["B"].hp, table["B"].status) == (8, Status.STANDING)


def test_a_blast_that_fells_both_sides_is_a_draw():
    table = at_range(fighter("A", "grenade", hp=3), fighter("B", hp=3), distance=1)
    assert table.round(*A_FIRST, 2, 1, 1, 1, 19, 19).fight.ending == Ending.MUTUAL
