"""Fighters as files write them, and the mistakes that they hold."""

import re

import pytest

from rixe.scenarios import load
from rixe.scenarios.errors import InputError
from rixe.sim.degenesis.format.gear import ARMOURS, SHIELDS, WEAPONS
from support.degenesis import GUN, STICK, armed
from support.table import Table, two_sides


def scenario_of(keys, **top):
    return two_sides("degenesis", {"name": "A", **keys}, {"name": "B"}, **top)


def sheet_of(keys, **top):
    return Table(scenario_of(keys, **top)).sheet("A")


def test_flesh_trauma_ego_and_speed_come_from_the_sheet():
    stats, skills = {"PHY": 3, "PSY": 4, "INT": 2, "INS": 3}, {"toughness": 2, "focus": 2, "primal": 3, "athletics": 1}
    sheet = sheet_of({"stats": stats, "skills": skills})
    assert (sheet.max_flesh, sheet.max_trauma, sheet.max_hp, sheet.max_ego, sheet.speed) == (10, 7, 17, 12, 4)


@pytest.mark.parametrize(
    ("keys", "flesh", "trauma"),
    [({"max_hp": 30}, 26, 4), ({"max_hp": 3}, 0, 3), ({"max_flesh_wounds": 1, "max_trauma": 9}, 1, 9)],
)
def test_a_scenario_overrides_them(keys, flesh, trauma):
    sheet = sheet_of(keys)
    assert (sheet.max_flesh, sheet.max_trauma) == (flesh, trauma)


@pytest.mark.parametrize(
    ("damage", "up", "points"),
    [("6+F/3", True, 8), ("6+F/3", False, 7), ("f / 2 + 1", True, 4), ("F", True, 5), (9, True, 9), ("0", True, 0)],
)
def test_damage_formulas_round_up(damage, up, points):
    keys = {"skills": {"force": 3}, "weapons": [{"damage": damage}]}
    assert sheet_of(keys, rules={"force_rounds_up": up}).weapons[0].damage == points


def test_french_and_english_give_the_same_fighter():
    french = {
        "attributs": {"Physique": 3},
        "compétences": {"Corps à corps": 2, "réactivité": 1},
        "armes": [{"nom": "x", "dégâts": "2+F/3", "portée": [5, 9], "propriétés": "Salves (3), enrayement"}],
        "armure": [{"valeur": 2, "propriétés": {"pare-balles": 5}}],
        "potentiels": {"sur": "esquive", "dés": 1},
    }
    english = {
        "stats": {"PHY": 3},
        "skills": {"melee": 2, "reaction": 1},
        "weapons": [{"name": "x", "damage": "2+F/3", "range": [5, 9], "qualities": ["salvoes 3", "jamming"]}],
        "armour": {"rating": 2, "qualities": ["bulletproof (5)"]},
        "potentials": [{"on": ["dodge"], "dice": 1}],
    }
    assert scenario_of(french).document() == scenario_of(english).document()


def test_all_shipped_gear_loads_without_warning_and_survives_a_round_trip():
    for key, gear in (("weapons", WEAPONS), ("armour", ARMOURS), ("shield", SHIELDS)):
        for name in [*gear.entries, *gear.aliases]:
            scenario = scenario_of({key: name})
            assert scenario.warnings == ()
            assert load(scenario.document()).document() == scenario.document()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stats": {"PHY": 7}}, "Write 6 or less"),
        ({"skills": {"mele": 1}}, 'Did you mean "melee"'),
        ({"weapons": ["swrod"]}, 'Did you mean "sword"'),
        ({"weapons": [{"damage": "2d6"}]}, "is not a damage formula"),
        ({"weapons": [{"damage": "1+2"}]}, "is not a damage formula"),
        ({"weapons": [{"name": "prod", "qualities": ["blunt"]}]}, '"damage" is missing'),
        ({"skills": {"melee": 7}}, 'as in "7D"'),
        (armed(STICK, handling="two"), "not a number of dice"),
        ({"weapons": [{"damage": "F/0"}]}, "out of range"),
        (armed(GUN, range=[40, 10]), "the nearer first"),
        (armed(STICK, ammo=3), "ammo needs a magazine"),
        (armed(STICK, skill="projectiles"), "needs a range"),
        (armed(GUN, skill="melee"), "a melee weapon has no range"),
        (armed(GUN, skill="faith"), "Write one number"),
        (armed(GUN, thrown=True, magazine=2), "a thrown weapon has no magazine"),
        (armed(STICK, "impact"), "impact needs a rating from 1 to 12"),
        (armed(STICK, "fatal (2)"), "fatal has no rating"),
        (armed(STICK, "peircing (2)"), 'Did you mean "piercing"'),
        (armed(STICK, "salvoes (3)"), "for weapons that shoot"),
        (armed(STICK, "fatal", "mortel"), "fatal is given twice"),
        (armed(STICK, "fatal", "dazed"), "Keep one"),
        ({"armour": ["mail", "lether"]}, 'Did you mean "leather"'),
        ({"passive": 1, "passive_defence": 3}, "Keep one"),
        ({"armour": True}, "Write a whole number"),
        ({"ego": 5, "max_ego": 4}, "above its maximum of 4"),
        ({"potentials": [{"name": "Fury", "on": "melee"}]}, "only dice and damage go to a kind of roll"),
        ({"potentials": [{"dice": 1}]}, "say which rolls"),
        ({"potentials": [{"on": "dodge", "damage": 1}]}, "only attacks deal damage"),
        ({"potentials": [{"bid": 2}, {"bid": 2}]}, "raise its bid to 7"),
    ],
)
def test_a_mistake_is_refused_with_its_cure(keys, message):
    with pytest.raises(InputError, match=re.escape(message)):
        scenario_of(keys)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"skills": {"stamina": 2}}, "stamina does nothing in a fight"),
        ({"ego": 18}, "its pools give 4 Ego"),
        ({"initiative": "9D"}, "the sheet gives 9D"),
        ({"max_hp": 20, "max_flesh_wounds": 3}, "max_hp overrides it"),
        ({"potentials": [{"on": "projectiles", "dice": 1}]}, "does nothing without a projectiles weapon"),
        (armed(GUN, "salvoes (3)", magazine=2), "too few rounds"),
    ],
)
def test_a_key_that_does_nothing_gets_a_warning(keys, message):
    [warning] = scenario_of(keys).warnings
    assert message in warning
