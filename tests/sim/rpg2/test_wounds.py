"""Locations, armour, shields, wounds and first aid (2.5.1, 4.5, 4.7, 4.8, 6.2)."""

import pytest

from rixe.sim.core.state import Move, Status
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Defence, Posture, Question, ShieldZone, WeaponSlot
from rixe.sim.rpg2.rules.tables import Part, Spot
from support.rpg2 import (
    A_FIRST,
    CHEST,
    HEAD,
    LEFT_ARM,
    LEFT_LEG,
    MISS,
    RIGHT_ARM,
    RIGHT_LEG,
    dealing,
    drill,
    fight,
    fighter,
    offered,
    values,
    who,
)

FACES = range(1, 21)


def struck(points, *dice, victim=None, plan=(), **rules):
    """A hits B once and then stands by. C, far off, keeps the fight going."""
    foes = [victim or fighter("B"), fighter("C", at=[0, 15], medicine=4)]
    table = drill(fighter("A", dealing(points)), foes, rules=rules).plan("B", Action.WAIT, *plan)
    return table.round(6, 1, 1, 2, *dice).plan("A", Action.WAIT)


@pytest.mark.parametrize(
    ("cor", "limb", "torso"),
    [
        (1, 1, 2),
        (2, 1, 2),
        (3, 2, 4),
        (4, 3, 8),
        (5, 4, 10),
        (6, 4, 10),
        (7, 5, 12),
        (8, 5, 12),
        (9, 6, 14),
        (10, 7, 16),
        (20, 7, 16),
    ],
)
def test_hit_points_and_gauges(cor, limb, torso):
    state = drill(fighter("A", COR=cor))["A"]
    assert (state.hp, list(state.gauges)) == (3 * cor, [limb, torso, limb, limb, limb, limb])


def test_the_location_table():
    sizes = {"HEAD": 2, "RIGHT_ARM": 3, "LEFT_ARM": 3, "TORSO": 6, "RIGHT_LEG": 3, "LEFT_LEG": 3}
    parts = [Part[name] for name, size in sizes.items() for _ in range(size)]
    assert [list(struck(1, face)["B"].tallies).index(1) for face in FACES] == parts


@pytest.mark.parametrize(("body", "spots"), [({}, [4, 7, 13]), ({"wings": True, "tail": True}, [3, 6, 14])])
def test_missing_wings_and_tail(body, spots):
    assert [values(struck(1, face, victim=fighter("B", **body)), Event.LOCATION)[0] for face in (3, 6, 14)] == spots


def test_two_layers_add_up_where_they_cover():
    victim = fighter("B", armour=["chain shirt", "leather tunic"])
    lost = [struck(4, *dice, victim=victim)["B"].damage_taken for dice in ([CHEST, 1, 3], [3, 2], [HEAD], [14, 6, 4])]
    assert lost == [1, 2, 4, 0]


def test_poor_armour_never_adds_damage():
    assert struck(3, CHEST, 1, victim=fighter("B", armour=["leather jacket"]))["B"].damage_taken == 3


def test_kevlar_stops_projectiles_only():
    victim = fighter("B", armour=["bulletproof vest"])
    assert struck(5, CHEST, victim=victim)["B"].damage_taken == 5
    table = drill(fighter("A", dealing(5, range=9)), victim).round(*A_FIRST, 2, MISS, CHEST, 4)
    assert table["B"].damage_taken == 1


TOP, MIDDLE, BOTTOM = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, {*range(3, 16), 18}, {*range(13, 21)}


@pytest.mark.parametrize(
    ("zones", "choice", "left_handed", "covered"),
    [
        (1, ShieldZone.TOP, False, TOP),
        (1, ShieldZone.MIDDLE, False, MIDDLE),
        (1, ShieldZone.BOTTOM, False, BOTTOM | {6, 7, 8}),
        (1, ShieldZone.BOTTOM, True, BOTTOM | {3, 4, 5}),
        (2, ShieldZone.TOP, False, TOP | MIDDLE),
        (2, ShieldZone.BOTTOM, False, MIDDLE | BOTTOM),
        (3, ShieldZone.TOP, False, set(FACES)),
    ],
)
def test_what_a_shield_covers(zones, choice, left_handed, covered):
    victim = fighter("B", shield={"protection": "1", "hp": 99, "zones": zones}, left_handed=left_handed)
    table, stopped = struck(1, CHEST, victim=victim, plan=[choice], local_hp=False).plan("A"), set()
    for face in FACES:
        before = table["B"].damage_taken
        stopped |= {face} if table.round(2, face)["B"].damage_taken == before else set()
    assert stopped == covered


def test_a_broken_shield_stops_nothing_more():
    table = struck(3, CHEST, 2, victim=fighter("B", shield={"protection": "1d4", "hp": 2}))
    assert table.plan("A").round(2, CHEST)["B"].damage_taken == 1 + 3


def test_a_shield_is_useless_with_a_two_handed_weapon():
    assert struck(3, CHEST, victim=fighter("B", "claymore", shield="metal pavise"))["B"].damage_taken == 3


def test_a_shield_is_placed_before_the_aim():
    table = drill(fighter("A", dealing(3)), fighter("B", shield="wooden heater"))
    table.plan("A", Action.AIMED_STRIKE, Spot.LEFT_FOOT).round(*A_FIRST, 2)
    assert [kind for _, kind, _ in table.asked][-2:] == [Question.SHIELD, Question.SPOT]


@pytest.mark.parametrize(
    ("ruling", "die", "status"),
    [
        ("cor+endurance", 9, Status.DOWN),
        ("cor+endurance", 10, Status.DEAD),
        ("cor", 6, Status.DOWN),
        ("cor", 7, Status.DEAD),
    ],
)
def test_coma_or_death_at_zero(ruling, die, status):
    state = struck(2, CHEST, die, victim=fighter("B", hp=2, endurance=3), death_test=ruling)["B"]
    assert (state.status, state.dying) == (status, False)


@pytest.mark.parametrize(
    ("points", "rules", "status"),
    [
        (4, {}, Status.STANDING),
        (5, {}, Status.DEAD),
        (4, {"location_threshold": "zero"}, Status.DEAD),
        (17, {"local_hp": False}, Status.STANDING),
    ],
)
def test_the_head(points, rules, status):
    state = struck(points, HEAD, **rules)["B"]
    assert (state.status, state.hp) == (status, 18 - points)


def test_only_arms_give_way_at_zero():
    assert struck(10, CHEST)["B"].spent == struck(4, RIGHT_LEG)["B"].spent == 0
    assert struck(4, LEFT_ARM, 1)["B"].spent == 1 << Part.LEFT_ARM


@pytest.mark.parametrize("die", range(1, 11))
def test_the_torso_table(die):
    state = struck(11, CHEST, die)["B"]
    assert state.status == (Status.STANDING if die in (1, 2, 5, 6) else Status.DEAD if die == 10 else Status.DOWN)
    assert (state.hp, state.dying) == (6 if die in (5, 6, 7) else 7, 5 <= die <= 9)


@pytest.mark.parametrize("die", range(1, 11))
def test_the_arm_table(die):
    state = struck(4, RIGHT_ARM, die, victim=fighter("B", "mace"))["B"]
    if die == 10:
        assert state.status == Status.DEAD
    else:
        assert (state.status, state.dropped, bool(state.broken), state.bleeding) == (
            Status.STANDING,
            1,
            die >= 7,
            die == 9,
        )


@pytest.mark.parametrize("die", range(1, 11))
def test_the_leg_table(die):
    table = struck(5, LEFT_LEG, die)
    if die == 10:
        assert table["B"].status == Status.DEAD
    else:
        assert (table["B"].prone, table["B"].bleeding) == (die >= 4, die == 9)
        assert (Action.STAND_UP in offered(table.round(), "B", Question.ACTION)) == (4 <= die <= 6)


def test_each_further_wound_rolls_again():
    table = struck(4, LEFT_ARM, 1).plan("A").round(2, LEFT_ARM, 10)
    assert table["B"].status == Status.DEAD


def test_a_spent_weapon_arm_costs_five():
    table = struck(4, RIGHT_ARM, 1, victim=fighter("B", "mace", melee=6)).plan("B").round().round(MISS)
    assert values(table, Event.STRIKES, "B") == [12 - 5]


def test_an_arm_wound_loses_the_declared_blow():
    table = fight(fighter("A", dealing(4)), fighter("B", "mace")).plan("B", Defence.TAKE_IT)
    assert table.round(*A_FIRST, 2, RIGHT_ARM, 1)["B"].attacks == 0


@pytest.mark.parametrize(("left_handed", "arm"), [(False, LEFT_ARM), (True, RIGHT_ARM)])
def test_the_shield_falls_with_its_arm(left_handed, arm):
    victim = fighter("B", "mace", shield="wooden heater", left_handed=left_handed)
    state = struck(5, arm, 1, 1, victim=victim)["B"]
    assert (state.shield_hp, state.dropped) == (0, 0)


def test_a_broken_arm_rules_out_bows_and_great_weapons_but_not_rifles():
    table = struck(4, LEFT_ARM, 7, victim=fighter("B", "claymore", "long bow", "rifle", "mace"))
    assert table["B"].usable == 0b1100 | 1 << WeaponSlot.BARE_HANDS
    assert values(table.plan("B").round(MISS), Event.SHOOTS) == [6 + 2 - 5]


def test_a_spent_leg_halves_the_move_and_hampers_dodges():
    table = struck(5, LEFT_LEG, 1, victim=fighter("B", movement=6)).plan("A")
    table.plan("B", Posture.DEFENSIVE, Defence.DODGE).round(6, 1)
    assert values(table, Event.DODGES) == [12 - 5]
    table.plan("A", Action.WAIT).plan("B", Action.MOVE, Move.BACK_AWAY).round().round()
    assert table["B"].x == pytest.approx(10)
    assert Action.CHARGE not in offered(table, "B", Question.ACTION)


@pytest.mark.parametrize(("rules", "value", "metres"), [({}, 1, 2), ({"prone_penalty": 2, "crawl_metres": 1}, 4, 1)])
def test_fighting_and_crawling_on_the_ground(rules, value, metres):
    table = struck(5, LEFT_LEG, 7, **rules).plan("B").round(MISS).plan("B", Action.MOVE, Move.BACK_AWAY).round()
    assert (values(table, Event.STRIKES, "B"), table["B"].x) == ([value], pytest.approx(metres))


def test_standing_up_takes_the_round():
    table = struck(5, LEFT_LEG, 4).plan("B").round()
    assert (table["B"].prone, table["B"].attacks) == (False, 0)


@pytest.mark.parametrize(("kills", "dice", "status"), [(True, [19], Status.DEAD), (False, [], Status.DOWN)])
def test_bleeding_to_a_coma_and_beyond(kills, dice, status):
    table = struck(11, CHEST, 5, victim=fighter("B", hp=13), bleeding_kills=kills).round(2)
    assert (table["B"].hp, table["B"].status, table["B"].dying) == (0, Status.DOWN, kills)
    assert table.round(*dice)["B"].status == status


@pytest.mark.parametrize(("die", "hp"), [(6, 6), (7, 5)])
def test_first_aid_stops_bleeding_and_heals_nothing(die, hp):
    state = struck(11, CHEST, 5).plan("B", Action.FIRST_AID).round(die)["B"]
    assert (state.hp, state.dying) == (hp, die == 7)


def test_first_aid_goes_to_the_bleeder_at_half_value_and_does_not_revive():
    allies = [fighter("B", at=[1, 0]), fighter("C", at=[1, 8], medicine=4), fighter("D", at=[1, 9])]
    table = drill(fighter("A", dealing(11), at=[0, 0]), allies).round(6, 1, 1, 1, 2, CHEST, 7)
    table.plan("A", Action.WAIT).plan("C", Action.FIRST_AID).round(5)
    assert (values(table, Event.FIRST_AID), who(table, Event.BLEEDS)) == ([5], ["B"])
    assert (table["B"].status, table["B"].dying) == (Status.DOWN, False)
