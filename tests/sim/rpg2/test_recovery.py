"""A fighter's `state`, and what rest does to it."""

import pytest

from rixe.scenarios import InputError
from rixe.sim.core.state import Status
from rixe.sim.mechanics.recovery import bring_over, recover
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.questions import Action, Question
from rixe.sim.rpg2.rules.tables import Part
from support.rpg2 import A_FIRST, CHEST, MISS, drill, fighter, offered, values

HOUR, NIGHT, DAY = 60, 480, 1440
DOWN = {"status": "down"}
SURGEON = fighter("C", ESP=8, medicine=4)


def rested(state, minutes, *dice, friend=None, rules=None, **keys):
    """A, from this state, after a rest that uses exactly these dice."""
    friends = [friend] if friend else []
    before = drill([fighter("A", state=state, **keys), *friends], rules=rules or {})
    table = drill([fighter("A", **keys), *friends], rules=rules or {})
    log = table.fight.log
    log.scripted, log.faces[: len(dice)], log.faces_given = True, dice, len(dice)
    bring_over(table.fight, table["A"], before["A"])
    recover(table.fight, table["A"], minutes)
    assert log.faces_used == len(dice)
    return table["A"]


def test_wounds_in_a_state_come_off_both_gauges_and_spend_the_part():
    table = drill(fighter("A", "mace", état={"blessures": {"bras droit": 4, "torse": 3}, "initiative": 9}))
    assert (table["A"].hp, table["A"].gauges[Part.TORSO]) == (11, 7)
    assert values(table.round(1, MISS), Event.STRIKES) == [6 - 5]


def test_a_posture_in_a_state_stands_for_the_round_with_the_defences_left():
    state = {"posture": "defensive", "defences_made": 1, "acted": True}
    table = drill(fighter("A", state=state), [fighter("B"), fighter("C")])
    table.plan("B", Action.STRIKE).plan("C", Action.STRIKE).round(3, 6, 5, 6, 1, 6, CHEST)
    assert len(table.events(Event.DODGES) + table.events(Event.PARRIES)) == 1


def test_ammunition_and_dropped_weapons_in_a_state():
    state = {"ammo": {"pistol": 0}, "spare": {"pistol": 3}, "dropped": {"mace": [0, 0]}}
    table = drill(fighter("A", "pistol", "mace", state=state)).round(*A_FIRST)
    assert (Action.PICK_UP in offered(table, "A", Question.ACTION), table["A"].carried[0].loaded) == (True, 3)


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"wounds": {"head": 5}}, "kills"),
        ({"wounds": {"torso": 18}}, "all its hit points"),
        ({"broken": "torso"}, "only arms and legs"),
        ({"ammo": {"pistol": 9}}, "holds 8"),
        ({"ammo": {"bite": 1}}, "neither shoots"),
        ({"dropped": {"bite": [0, 0]}}, "part of its body"),
        ({"weapon": "pistol", "dropped": {"pistol": [0, 0]}}, "Name another"),
        ({"defences_made": 1}, "come with a posture"),
        ({"shield_hp": 3}, "no shield"),
        ({"magic": 1}, "0 magic points at most"),
        ({"sanity": -11}, "mind is gone"),
        ({"heart_stopped": 2}, "nobody stands"),
    ],
)
def test_a_state_that_the_sheet_rules_out(state, words):
    with pytest.raises(InputError, match=words):
        drill(fighter("A", "pistol", {"name": "bite", "kind": "natural", "damage": "1"}, state=state))


def test_with_no_rest_everything_that_lasts_is_carried_over():
    state = {"wounds": {"torso": 5}, "bleeding": 1, "ammo": {"pistol": 2, "dagger": 0, "grenade": 0}, "magic": 4}
    after = rested(state | {"sanity": 0, "paralysed": 3}, 0, weapons=["pistol", "dagger", "grenade"], magic=1)
    assert (after.hp, after.gauges[Part.TORSO], after.bleeding, after.magic, after.routed) == (13, 5, 1, 4, True)
    assert ([held.loaded for held in after.carried[:3]], after.helpless) == ([2, 1, 0], False)


def test_first_aid_is_tried_each_round_until_it_works():
    after = rested({"hp": 9, "bleeding": 2}, 1, 11, 11, 10, friend=SURGEON)
    assert (after.hp, after.bleeding, after.dying) == (5, 0, False)


def test_the_untended_bleed_to_death():
    assert rested(DOWN | {"hp": 2, "bleeding": 1}, 5, 6, 7).status == Status.DEAD


@pytest.mark.parametrize("state", [{"hp": 0}, {"wounds": {"torso": 11}}])
@pytest.mark.parametrize(("rules", "status"), [({}, Status.DOWN), ({"rises_untended": True}, Status.STANDING)])
def test_a_coma_and_a_paralysing_wound_outlast_any_rest_without_care(state, rules, status):
    assert rested(DOWN | state, 30 * DAY, rules=rules).status == status


def test_first_aid_gets_the_paralysed_up_and_lets_a_night_end_a_coma():
    friend = fighter("C")
    assert rested(DOWN | {"wounds": {"torso": 11}}, 1, *[7] * 10, friend=friend).status == Status.DOWN
    assert rested(DOWN | {"wounds": {"torso": 11}}, 1, 7, 6, friend=friend).status == Status.STANDING
    assert [rested(DOWN | {"hp": 0}, rest, 6, friend=friend).status for rest in (1, NIGHT)] == [
        Status.DOWN,
        Status.STANDING,
    ]


def test_the_knocked_out_get_up_and_guns_are_reloaded():
    after = rested(DOWN | {"hp": 17, "ammo": {"pistol": 0}}, 1, weapons=["pistol"])
    assert (after.status, after.prone, after.carried[0].loaded, after.empty) == (Status.STANDING, False, 8, 0)


@pytest.mark.parametrize(("minutes", "hp"), [(NIGHT - 1, 12), (NIGHT, 14), (DAY + NIGHT, 15), (366 * DAY, 18)])
def test_a_night_heals_a_point_in_each_wounded_part(minutes, hp):
    assert rested({"wounds": {"torso": 5, "left_leg": 1}}, minutes).hp == hp


def test_an_empty_gauge_needs_an_operation():
    state = {"wounds": {"left_leg": 6}, "broken": "left_leg"}
    assert rested(state, 9 * DAY).hp == 12
    assert [rested(state, HOUR, die, friend=SURGEON).hp for die in (2, 11, 13)] == [15, 13, 11]
    healed = rested(state, DAY + NIGHT, 2, 1, 2, friend=SURGEON)
    assert (healed.hp, healed.broken, healed.spent, healed.prone) == (18, 0, 0, False)
    assert rested(state | {"severed": "left_leg"}, NIGHT, 2, 4, friend=SURGEON).prone


def test_a_vital_organ_kills_in_a_d6_of_days_or_hours_unless_operated():
    state = DOWN | {"wounds": {"torso": 11}, "doomed": True}
    assert [rested(state, days * DAY, 2).status for days in (1, 2)] == [Status.DOWN, Status.DEAD]
    assert rested(state | {"failing": True}, 2 * HOUR, 2).status == Status.DEAD
    assert rested(state | {"failing": True}, 2 * HOUR, 2, 1, 9, friend=SURGEON).status == Status.STANDING


def test_potions_and_spells_mend_those_below_half():
    after = rested({"hp": 4}, 1, 3, 2, potions="healing potion")
    assert (after.hp, after.doses[0]) == (9, 1)
    after = rested({"hp": 4}, 1, MISS, 2, 5, spells="mend", potions="healing potion")
    assert (after.hp, after.magic, after.doses[0]) == (10, 9, 3)
    assert rested({"hp": 4}, 1, potions="healing potion", rules={"mend_below": 0}).hp == 4


def test_magic_comes_back_in_a_night_and_sanity_by_a_point_a_day():
    state = {"magic": 1, "sanity": -1}
    after = rested(state, 2 * DAY, magic=3)
    assert (after.magic, after.sanity, after.routed) == (15, 1, False)
    assert rested(state, NIGHT, 7, magic=3, rules={"poor_rest": True}).magic == 8
    assert rested(DOWN | {"sanity": -11}, 30 * DAY).status == Status.DOWN


def test_the_coma_of_overspending_lasts_a_d6_of_hours():
    state = DOWN | {"hp": -4, "drained": True}
    assert [rested(state, 3 * HOUR, die).status for die in (3, 4)] == [Status.STANDING, Status.DOWN]


@pytest.mark.parametrize(("minutes", "status", "left"), [(119, Status.DOWN, 1), (2 * HOUR, Status.STANDING, 0)])
def test_the_knocked_out_wake_in_their_time(minutes, status, left):
    sleeper = rested(DOWN | {"hp": 17, "out_for": 2 * HOUR}, minutes, friend=SURGEON)
    assert (sleeper.status, sleeper.minutes_to_wake) == (status, left)


@pytest.mark.parametrize(
    ("minutes", "dice", "revives", "status"),
    [(5, [3], True, Status.STANDING), (5, [], False, Status.DOWN), (HOUR, [], True, Status.STANDING)],
)
def test_a_potion_wakes_one_whom_the_rest_would_not(minutes, dice, revives, status):
    state, rules = DOWN | {"hp": 17, "out_for": HOUR}, {"healing_revives": revives}
    sleeper = rested(state, minutes, *dice, friend=SURGEON, rules=rules, potions="healing potion")
    assert (sleeper.status, sleeper.doses[0]) == (status, 3 - len(dice))


def test_only_one_who_is_down_has_a_time_to_wake():
    with pytest.raises(InputError, match="it is for one who is down"):
        drill(fighter("A", state={"out_for": HOUR}))
