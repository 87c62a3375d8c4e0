"""Vehicles (7)."""

import itertools

import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError, load
from rixe.sim.core.state import Status
from rixe.sim.rpg2.chase.events import Event
from rixe.sim.rpg2.chase.gear import VEHICLES
from rixe.sim.rpg2.chase.state import Action, Course, Follow, Gun
from support.chains import absorbed, assert_odds
from support.table import Table

DICE = (6, 1)  # of initiative, which put Q first
EVEN = (10, 10)  # tests of the pursuit that leave the gap as it is


def driver(name, **vehicle):
    """It drives and makes contact under 12."""
    car = {"name": "banger", "top_speed": 150, "structure": 30} | vehicle
    return {"name": name, "stats": {"HAB": 6, "COR": 6}, "skills": {"driving": 6}, "vehicle": car}


def gunner(name, weapon="pistol"):
    return {"name": name, "stats": {"HAB": 6}, "skills": {"ranged": 8}, "weapons": weapon}


def chase(quarry=None, pursuers=None, **top):
    sides = [
        {"name": "q", "fuit": True, "fighter": quarry or driver("Q")},
        {"name": "p", "fighter": pursuers or driver("P")},
    ]
    return load({"system": "rpg2", "mode": "poursuite", "distance": 15, "side": sides, **top})


def table(*sides, **top):
    return Table(chase(*sides, **top))


def gap(made):
    return (made["Q"].x - made["P"].x) / 5


def test_the_table_of_vehicles():
    rows = {
        "voiture familiale": (180, 10, 2, 50),
        "voiture de sport": (250, 6.5, -1, 45),
        "camion": (140, 15, 0, 80),
        "avion de ligne": (900, 3, -2, 200),
        "hélicoptère de combat": (190, 4, -1, 150),
        "vedette maritime": (15, 30, 0, 95),
        "chasseur spatial": (4500, 1, -1, 140),
    }
    assert {name: tuple(VEHICLES[name].values())[:4] for name in rows} == rows


def test_james_pulls_away_from_the_police():
    made = table().round(*DICE, 12 - 5, 12 - 2)
    assert "Q leads by 6 measures (30 m)." in made.text


def test_the_quarry_rolls_first_with_handling_and_difficulty():
    made = table(driver("Q", handling=2), rules={"difficulty": -3}).round(1, 6, 8, 8)
    assert [values[:2] for values in made.events(Event.DRIVES)] == [(11, 3), (9, 1)]
    assert gap(made) == 5


def test_the_quarry_is_gone_beyond_ten_measures():
    made = table().round(*DICE, 5, 12)
    assert (gap(made), made["Q"].status) == (10, Status.STANDING)
    made.round(11, 12)
    assert (made["Q"].escaped, made.fight.winner) == (True, 0)


def test_a_failed_test_gains_nothing_or_crashes():
    assert gap(table().round(*DICE, 19, 11)) == 2
    made = table(rules={"failed_test": "crash"}).round(*DICE, 19, 11)
    assert (made["Q"].status, made.fight.winner) == (Status.DOWN, 1)


@pytest.mark.parametrize(
    ("ours", "theirs", "out"),
    [(13, 5, False), (13, 13, False), (12, 13, True), (5, 6, True), (6, 5, False), (5, 5, False)],
)
def test_contact_at_one_measure(ours, theirs, out):
    made = table().plan("Q", Action.NOTHING).round(*DICE, 12, 2, ours, theirs)
    assert (gap(made), made["Q"].status == Status.DOWN) == (1, out)


def test_handling_settles_who_makes_contact_first():
    made = table(None, driver("P", handling=3), distance=5).round(4, 2, *EVEN, 5, 5)
    assert [values[1] for values in made.events(Event.DECLARES)] == [11, 10]
    assert made["Q"].status == Status.DOWN


def test_a_ram_goes_first_by_its_speed_and_hurts_both():
    made = table(driver("Q", armour="1d4"), distance=5).plan("P", Action.RAM)
    made.round(*DICE, *EVEN, 2, 9, 6, 5, 4, 3, 20, 20)
    assert made.events(Event.DECLARES, "P")[0][1] == 7 + 15
    assert (made["Q"].hp, made["P"].hp) == (30 - (15 - 3), 30 - 7)


def test_a_tight_turn_costs_whoever_fails_it():
    made = table(distance=25).plan("Q", Course.TIGHT_TURN)
    assert gap(made.round(*DICE, 9, 10, *EVEN)) == 8
    assert gap(made.round(10, *EVEN)) == 5


def test_a_stunt_is_followed_or_gone_round():
    assert table().plan("Q", Course.STUNT).round(*DICE, 8).fight.winner == 1
    assert table().plan("Q", Course.STUNT).round(*DICE, 7, 8)["Q"].escaped
    made = table().plan("Q", Course.STUNT).plan("P", Follow.GO_ROUND).round(*DICE, 7, *EVEN)
    assert gap(made) == 8
    assert Course.STUNT not in made.plan("Q").round(*EVEN).asked[-3][2]


def test_a_passenger_shoots_at_a_slower_vehicle_until_it_is_a_wreck():
    made = table([driver("Q", top_speed=100, structure=6, size="huge"), gunner("R", [])], [driver("P"), gunner("G")])
    made.round(6, 5, 2, 1, *EVEN, 12, 6)
    assert made.events(Event.SHOOTS)[0][0] == 14 + 0 - 2 + 2 - 2
    assert (made["Q"].status, made["R"].status, made.fight.winner) == (Status.DOWN, Status.DOWN, 1)


def test_only_a_drivers_own_gun_is_halved_and_guns_reload():
    armed = driver("P", weapons=[{"name": "harpoon", "damage": "1d6", "range": 50, "magazine": 1}])
    armed |= {"weapons": "pistol", "skills": {"driving": 6, "ranged": 8}}
    made = table(None, armed).round(*DICE, *EVEN, 19).round(*EVEN, 19)
    assert [(values[0], values[3]) for values in made.events(Event.SHOOTS)] == [(12, Gun.FIRST), (6, Gun.SECOND)]
    assert [gun.loaded for gun in made.plan("P", Action.RELOAD).round(*EVEN)["P"].carried][:2] == [1, 7]


def test_a_small_pursuit_gives_its_exact_odds():
    def margins(value):
        return [-1 if die > value else value - die for die in range(1, 21)]

    def wins_contact(ours, theirs):
        return sum(a > b for a, b in itertools.product(margins(ours), margins(theirs))) / 400

    first, second = wins_contact(15, 9), wins_contact(9, 15)  # a handling of +3 against -3 always goes first

    def step(lead):
        for ours, theirs in itertools.product(margins(12), margins(15)):
            after = max(1, lead + max(0, ours) - max(0, theirs))
            if after == 1:
                yield "lose", first / 400
                yield "win", (1 - first) * second / 400
                yield 1, (1 - first) * (1 - second) / 400
            else:
                yield "win" if after > 10 else after, 1 / 400

    quarry = driver("Q", handling=-3) | {"attribute": "PER", "stats": {"HAB": 6, "COR": 6, "PER": 9}}
    scenario = chase(quarry, driver("P", handling=3), distance=30)
    summary = simulate(scenario, 100_000, seed=1, rows=False, agents={"q": "basic", "p": "basic"}).summary
    assert_odds(summary, "q", absorbed(6, step))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"distance": 12}, "multiple of 5"),
        ({"distance": 55}, "1 to 10 measures"),
        ({"quarry": driver("Q", top_speed=900)}, "there is no chase"),
        ({"quarry": gunner("G")}, "nobody on its side has a vehicle"),
        ({"quarry": [driver("Q"), driver("R"), gunner("G")]}, "any of 2 vehicles"),
        ({"quarry": [driver("Q"), gunner("G") | {"aboard": "P"}]}, "no driver of its side"),
        ({"quarry": driver("Q", weapons="dagger")}, "one that shoots"),
        ({"quarry": [driver("Q"), gunner("G") | {"state": {"ammo": [9]}}]}, "Write 8 or less"),
    ],
)
def test_mistakes_about_vehicles(keys, message):
    with pytest.raises(InputError, match=message):
        chase(**keys)


def test_keys_that_do_nothing_on_the_road():
    warnings = "\n".join(chase(driver("Q", acceleration=5) | {"armour": "kevlar", "weapons": "dagger"}).warnings)
    assert all(word in warnings for word in ("acceleration", "armour", "dagger"))


@pytest.mark.parametrize(
    ("keys", "word"),
    [
        ({"spells": "sleep"}, "spells"),
        ({"potions": "antidote"}, "potions"),
        ({"fear": "1d6"}, "fear"),
        ({"immune": "fire"}, "immune"),
        ({"hp": 3}, "hp"),
        ({"max_hp": 30}, "max_hp"),
        ({"weapons": {"name": "pistol", "effect": "fire"}}, "effect"),
        ({"weapons": {"name": "pistol", "hands": 2}}, "hands"),
        ({"weapons": {"name": "rifle", "one_armed": False}}, "one_armed"),
    ],
)
def test_a_passengers_key_that_a_chase_does_not_play_is_warned_of(keys, word):
    (warning,) = chase([driver("Q"), gunner("G") | keys]).warnings
    assert word in warning


def test_the_effect_of_a_mounted_gun_is_warned_of():
    (warning,) = chase(driver("Q", weapons={"name": "rifle", "effect": "fire"})).warnings
    assert "rifle has effect" in warning
