"""The book's tables of gear under their French names (4.6, 4.7), and mistakes in a fighter's table."""

import re

import pytest

from rixe.scenarios import load, shipped
from rixe.scenarios.errors import InputError
from rixe.scenarios.files.reading import read_toml
from rixe.sim.rpg2.format.gear import ARMOURS, MATERIALS, SHIELDS, WEAPONS
from support.rpg2 import drill, fighter
from support.table import two_sides

MELEE = """bâton HAB 1d6 1; massue primitive HAB 1d6 1; masse d'armes HAB 1d8 1; marteau de guerre HAB 1d8 1;
fléau HAB 2d6 1; fouet HAB 1d6 1; hache de bataille COR 1d8 1; hache à deux mains COR 2d6 2; dague HAB 1d6 1;
hallebarde COR 3d6 2; javelot HAB 1d8 1; lance d'infanterie HAB 3d6 2; lance de cavalerie HAB 3d6 1; sabre HAB 1d8+2 1;
Epée courte HAB 1d8+2 1; Epée longue HAB 2d6 1; claymore COR 3d6 2"""
RANGED = """arc court 1d6 100; arc long 1d8 100; fronde 1d4 100; bâton à fronde 1d6 120; sarbacane 1d6/2 30;
arbalète légère 1d8 225; arbalète standard 1d8 275; arbalète lourde 3d6 330; pistolet léger 1d6 60;
pistolet standard 1d8 60; pistolet lourd 1d10+2 45; fusil léger 1d6 80; fusil standard 2d6+3 120;
fusil lourd 2d10+2 120; fusil d'assaut 2d6+1 90; pistolet mitrailleur 1d10 40; pistolet laser 2d6 30;
fusil laser 3d6 60"""
EXPLOSIVES = """bâton de dynamite 2d6 3; grenade 3d6 6; cocktail Molotov 1d6+1 3; bombe artisanale 4d6 8;
bombe lourde militaire 10d6 15; plastic 8d6 10"""
MATERIAL = """cuir souple 1d4-2; cuir rigide 1d4-1; cuir clouté 1d4; mailles cousues 1d6-1; mailles enchaînées 1d6;
brigandine 1d6+1; plaques métalliques cousues 1d6+2; plaques métalliques superposées 1d8+1; métal plein 1d10+1;
Kevlar 1d6; plastection 1d20"""
SUITS = """veste de cuir 1d4-2 0; manteau de cuir 1d4-2 0; cagoule de cuir 1d4-1 0; tunique de cuir 1d4-1 0;
chemise de mailles 1d6 -1; cotte de mailles 1d6 -1; armure complète 1d10+1 -2; gilet pare-balles 1d6 0;
armure spatiale 1d20 -1"""
SHIELD = """Ecu de bois 1d4 30 1; Ecu de métal 1d6 60 1; rondache de bois 1d4 50 1; rondache de métal 1d6 100 1;
targe de bois 1d4 70 2; targe de métal 1d8 150 2; pavois de bois 1d4 70 3; pavois de métal 1d8 160 3"""


@pytest.mark.parametrize(
    ("catalogue", "keys", "rows"),
    [
        (WEAPONS, ["attribute", "damage", "hands"], MELEE),
        (WEAPONS, ["damage", "range"], RANGED),
        (WEAPONS, ["damage", "zone"], EXPLOSIVES),
        (MATERIALS, ["protection"], MATERIAL),
        (ARMOURS, ["protection", "penalty"], SUITS),
        (SHIELDS, ["protection", "hp", "zones"], SHIELD),
    ],
    ids=["melee", "ranged", "explosives", "materials", "armour", "shields"],
)
def test_the_tables_of_gear(catalogue, keys, rows):
    for row in rows.split(";"):
        name, *figures = row.strip().rsplit(" ", len(keys))
        assert [str(catalogue[name][key]) for key in keys] == figures, name


def test_what_each_suit_covers():
    hands, wings, arms, trunk = {5, 8}, {3, 6}, {4, 7}, set(range(9, 14))
    expected = {
        "leather jacket": set(range(3, 14)) - hands,
        "leather coat": set(range(3, 19)) - hands - {17},
        "leather hood": {1, 2},
        "leather tunic": trunk,
        "chain shirt": trunk | arms,
        "chain mail": trunk | arms | {15, 18},
        "full plate": set(range(1, 21)) - wings,
        "bulletproof vest": set(range(9, 13)),
        "space armour": set(range(1, 21)) - wings,
    }
    assert {name: set(ARMOURS[name]["covers"]) for name in expected} == expected


def test_gun_butts():
    weapons = drill(fighter("A", "pistol", "rifle")).sheet("A").weapons
    assert [(weapon.blow.count, weapon.blow.sides) for weapon in weapons[:2]] == [(1, 4), (1, 6)]


def test_a_fighter_in_french_is_the_same_fighter():
    french = {
        "nom": "A",
        "attributs": {"Corps": 8, "habilete": 6},
        "domaines": {"armes blanches": 5},
        "armes": ["épée longue", {"nom": "arc court", "portée": 50}],
        "armure": [{"matériau": "cuir clouté", "régions": [9, 10]}, "écu de bois"],
    }
    armour = [{"material": "studded leather", "covers": [9, 10]}]
    english = fighter(
        "A", "long sword", {"name": "short bow", "range": 50}, COR=8, melee=5, armour=armour, shield="wooden heater"
    )
    assert bytes(drill(french).sheet("A")) == bytes(drill(english).sheet("A"))


def test_magic_and_sanity_points_are_shown():
    table = drill(fighter("A", POU=4, ESP=7))
    lines = dict(table.scenario.mode.describe(table.fight, table.sheet("A"), table.scenario.fighters[0].spec))
    assert "magic points 12, sanity points 21" in lines["derived"]


def test_every_creature_of_the_bestiary_loads_under_both_names():
    bestiary, _ = read_toml(shipped.bestiary("rpg2"), "bestiary")
    in_french = {english: french for french, english in bestiary["also_called"].items()}
    french = [{"like": in_french[entry["name"].lower()]} for entry in bestiary["fighter"]]
    scenario = load(
        {"system": "rpg2", "side": [{"name": "a", "fighter": french}, {"name": "b", "fighter": fighter("B")}]}
    )
    assert [one.name for one in scenario.fighters[:-1]] == [entry["name"] for entry in bestiary["fighter"]]
    assert not scenario.warnings


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"weapons": ["long swrod"]}, "long sword"),
        ({"weapons": [{"name": "pike"}]}, "damage"),
        ({"weapons": [{"damage": "2x6"}]}, "2x6"),
        ({"weapons": [{"name": "mace", "magazine": 3}]}, "has no"),
        ({"weapons": [{"name": "long sword", "range": 5}]}, "Give it a weight"),
        ({"weapons": [{"name": "mace", "ammo": 3}]}, "Give it a weight"),
        ({"weapons": [{"damage": "1d6", "magazine": 3}]}, "needs a range"),
        ({"weapons": [{"damage": "1d6", "kind": "explosive"}]}, "needs a zone"),
        ({"weapons": [{"damage": "1d6", "attribute": "CHA"}]}, "HAB"),
        ({"weapons": ["mace"] * 7}, "6"),
        ({"armour": ["chain shirt", "leather tunic", "full plate"]}, "two layers"),
        ({"armour": [{"protection": "1d6", "penalty": 2}]}, "Write -2"),
        ({"armour": [{"protection": "1d6", "covers": [21]}]}, "20"),
        ({"armour": [{"material": "mithril"}]}, "mithril"),
        ({"shield": {"protection": "1d6"}}, "hp"),
        ({"stats": {"COR": 0}}, "COR"),
        ({"stats": {"STR": 5}}, "STR"),
        ({"skills": {"mele": 5}}, "melee"),
        ({"skills": {"melee": 11}}, "10"),
        ({"size": "big"}, "huge"),
        ({"forbid": ["knockout"]}, 'Did you mean "knock_out"?'),
    ],
)
def test_mistakes(keys, message):
    with pytest.raises(InputError, match=re.escape(message)):
        two_sides("rpg2", {"name": "A", **keys}, fighter("B"))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (fighter("A", "claymore", shield="wooden heater"), "two-handed claymore"),
        (fighter("A", {"damage": "2d6", "weight": "very heavy"}, COR=2), "too heavy"),
        (fighter("A", {"name": "crossbow", "burst": True}), "too few rounds"),
        (fighter("A", left_handed=True), "local_hp"),
        (fighter("A", armour=[{"protection": "1d6", "covers": [3, 6]}]), "wings"),
    ],
)
def test_warnings(given, message):
    (warning,) = two_sides("rpg2", given, fighter("B"), rules={"local_hp": False}).warnings
    assert message in warning
