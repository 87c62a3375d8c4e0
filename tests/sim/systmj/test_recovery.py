"""What lasts from one fight to the next, and what rest gives back."""

import pytest

from rixe.sim.core.state import Status
from rixe.sim.mechanics.recovery import bring_over, recover
from rixe.sim.systmj.events import Event
from rixe.sim.systmj.state import MAX_POWERS, SHIELD
from support.systmj import BLADE, BOW, FIRST, actors, needed, one_sided

DAY = 1440
TOUCH = {"name": "touch", "effect": "heal", "points": [1, 2, 3], "score": 60}


def next_fight(before, minutes, *faces, side=0, **top):
    """The same fighters, fresh but for those of one side, after a rest that uses exactly these dice."""
    document = before.scenario.document()
    sides = [[{k: v for k, v in f.items() if k not in ("state", "hp")} for f in s["fighter"]] for s in document["side"]]
    after = one_sided(*sides, **{"rules": document["rules"]} | top)
    log, party = after.fight.log, after.scenario.members(side)
    log.scripted, log.faces_given = True, len(faces)
    log.faces[: len(faces)] = faces
    for index in party:
        bring_over(after.fight, after.fight.fighters[index], before.fight.fighters[index])
    for index in party:
        if after.fight.fighters[index].status <= Status.DOWN:
            recover(after.fight, after.fight.fighters[index], minutes)
    assert log.faces_used == len(faces)
    return after


@pytest.mark.parametrize(("rounds", "sides"), [(1, 4), (2, 4), (3, 6), (6, 8), (11, 10)])
def test_used_gear_loses_a_die_of_wear_after_the_fight(rounds, sides):
    played = one_sided(b={"shield": {"def": 20, "wear": 66}})
    for _ in range(rounds):
        played.round(FIRST, 5, 5)
    assert actors(played, Event.BLOCKS) == ["B"] * rounds
    after = next_fight(played, 0, 3, side=1).round(FIRST, 5, 5)
    assert (after.history[0].values[0], after["B"].wear[SHIELD], after["B"].wear[0]) == (sides, 63, 99)
    assert needed(after, Event.BLOCKS) == [40 + 20 - 5]


def test_wear_adds_up_over_fights_until_the_gear_is_destroyed():
    first = one_sided({"weapons": [BLADE | {"wear": 5}]}).round(FIRST, 5, 5)
    second = next_fight(first, 0, 3).round(FIRST, 5, 5)
    third = next_fight(second, 0, 4).round(FIRST, 5, 99, 6)
    assert (second["A"].wear[0], third["A"].wear[0], third["B"].hp) == (2, 0, 20 - 3)


def test_what_broke_stays_broken_even_when_gear_does_not_wear():
    broken = {"weapons": [BLADE, BLADE | {"name": "spare"}], "state": {"broken": "blade"}}
    played = one_sided(broken, rules={"wear_between_fights": False}).round(FIRST, 5, 5)
    assert list(next_fight(played, DAY)["A"].wear[:2]) == [0, 99]


@pytest.mark.parametrize(("minutes", "loaded", "spare"), [(0, 1, 4), (1, 3, 2)])
def test_ammunition_stays_spent_and_magazines_are_filled(minutes, loaded, spare):
    played = one_sided({"weapons": [BOW | {"ammo": 7, "magazine": 3}]}).round(99).round(99)
    archer = next_fight(played, minutes, 1)["A"]
    assert (archer.loaded[0], archer.spare[0]) == (loaded, spare)


@pytest.mark.parametrize(("recovered", "left"), [(True, [1, 0]), (False, [0, 0])])
def test_what_was_thrown_is_picked_up_unless_it_exploded(recovered, left):
    thrower = {"weapons": ["javelin", "grenade"], "state": {"ammo": {"javelin": 0, "grenade": 0}}}
    after = next_fight(one_sided(thrower, rules={"thrown_recovered": recovered}), 10)["A"]
    assert [after.held >> slot & 1 for slot in (0, 1)] == left


@pytest.mark.parametrize(("minutes", "armour", "used"), [(479, 2, [2, 1]), (480, 8, [0, 1])])
def test_a_long_rest_restores_armour_and_powers_but_no_consumable(minutes, armour, used):
    fighter = {"armour": 8, "powers": [TOUCH | {"uses": 3}], "consumables": ["healing potion"]}
    state = {"armour": 2, "uses": {"touch": 1, "healing potion": 0}}
    after = next_fight(one_sided(fighter | {"state": state}), minutes)["A"]
    assert (after.armour, [after.assets_used[0], after.assets_used[MAX_POWERS]]) == (armour, used)


def test_wards_boosts_and_frights_end_with_the_fight():
    spell = {"amount": 10, "rounds": 9}
    after = next_fight(one_sided({"armour": 3, "state": {"armour": 9, "boost": spell, "fear": spell}}), 0)["A"]
    assert (after.armour, after.boost, after.fear) == (3, 0, 0)


@pytest.mark.parametrize(
    ("minutes", "tended", "dice", "hp"),
    [(5, False, (60, 6), 2), (5, False, (61,), -1), (5, True, (), -1), (0, False, (), -1)],
)
def test_the_best_hand_still_standing_gives_first_aid_once_after_a_fight(minutes, tended, dice, hp):
    party = [
        {"name": "A", "skills": {"first_aid": 90}, "state": {"status": "down", "hp": -1, "tended": tended}},
        {"name": "Novice", "skills": {"first_aid": 20}},
        {"name": "Medic", "skills": {"first_aid": 60}},
    ]
    patient = next_fight(one_sided(party), minutes, *dice)["A"]
    assert (patient.hp, patient.status == Status.STANDING, patient.tended) == (hp, hp > 0, False)


@pytest.mark.parametrize(
    ("power", "minutes", "dice", "hp"),
    [({}, 2, (61, 60, 6), 18), ({}, 9, (1, 6, 1, 6), 20), ({"uses": 3}, 9, (), 15), ({"cost": 1}, 9, (), 15)],
)
def test_only_a_free_healing_power_is_used_between_fights(power, minutes, dice, hp):
    played = one_sided({"powers": [TOUCH | power], "hp": 15})
    assert next_fight(played, minutes, *dice)["A"].hp == hp


def test_rests_add_up_to_days_of_healing_and_the_fallen_get_up():
    played = one_sided([{"name": "A", "state": {"status": "down", "hp": -1}}, {"name": "C"}])
    noon = next_fight(played, DAY - 1)
    assert (noon["A"].hp, noon["A"].status) == (-1, Status.DOWN)
    night = next_fight(noon, 1)
    assert (night["A"].hp, night["A"].status) == (1, Status.STANDING)
    assert next_fight(played, 365 * DAY)["A"].hp == 20
