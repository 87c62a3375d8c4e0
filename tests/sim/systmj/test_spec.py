"""Fighters as a scenario writes them."""

import pytest

from rixe.scenarios import InputError, load
from rixe.scenarios.model.sheets import left_out, set_aside
from rixe.sim.systmj.format import gear
from support import DATA
from support.systmj import BLADE, BOW, table


@pytest.mark.parametrize(("stats", "points"), [({}, 20), ({"FOR": 74, "END": 32}, 21), ({"FOR": 0, "RES": 0}, 1)])
def test_hit_points_default_to_a_fifth_of_for_and_res(stats, points):
    assert table({"stats": stats})["A"].hp == points


def test_french_names_give_the_same_sheet():
    french = {
        "attributs": {"Force": 60, "Endurance": 40, "Chance": 70, "Personnalité": 10},
        "compétences": {"Discrétion": 30, "Détection": 20, "Sang-froid": 10},
        "weapons": [
            {"nom": "weapon", "type": "arme d'épaule", "dégâts": [1, 2, 3], "portée": 9, "DEF": 5, "usure": 50}
        ],
        "PA": 3,
        "bouclier": {"défense": 15},
    }
    english = {
        "stats": {"FOR": 60, "RES": 40, "CHA": 70, "PER": 10},
        "skills": {"stealth": 30, "detection": 20, "composure": 10},
        "weapons": [{"kind": "shoulder", "damage": [1, 2, 3], "range": 9, "def": 5, "wear": 50}],
        "armour": 3,
        "shield": {"def": 15},
    }
    assert table(french).scenario.document() == table(english).scenario.document()


def test_pieces_of_armour_add_up():
    assert table({"armour": ["chain mail", "casque", 1]})["A"].armour == 11


@pytest.mark.parametrize(
    ("key", "catalogue"),
    [
        ("weapons", gear.WEAPONS),
        ("shield", gear.SHIELDS),
        ("armour", gear.ARMOURS),
        ("powers", gear.POWERS),
        ("consumables", gear.CONSUMABLES),
    ],
)
def test_every_ready_made_card_loads_without_a_warning(key, catalogue):
    for name in (*catalogue.entries, *catalogue.aliases):
        assert table({key: {"name": name, "score": 50} if key == "powers" else name}).scenario.warnings == ()


@pytest.mark.parametrize(
    ("fighter", "message"),
    [
        ({"stats": {"FOR": 100}}, "99 or less"),
        ({"skills": {"detection": "100%"}}, "99 or less"),
        ({"skills": {"Nage": "bonne"}}, "a whole number"),
        ({"powers": ["fire blot"]}, 'Did you mean "fire bolt"'),
        ({"skills": {"stealh": 30}}, 'Did you mean "stealth"'),
        ({"weapons": [{"damage": "2d6"}]}, r"such as \[2, 4, 6\]"),
        ({"weapons": [{"damage": [1, 2]}]}, "three cells"),
        ({"weapons": [{"kind": "bow", "damage": [1, 2, 3]}]}, "needs a range"),
        ({"weapons": ["long sord"]}, 'Did you mean "long sword"'),
        ({"armour": -1}, "0 or more"),
        ({"powers": ["fire bolt"]}, "no score"),
        ({"powers": [{"name": "x", "score": 5, "effect": "bolt", "range": 5}]}, "needs points"),
        ({"powers": [{"name": "whirlwind", "score": 5, "range": 5}]}, "has no range"),
        ({"consumables": [{"name": "x", "effect": "sweep"}]}, "unknown effect of a consumable"),
    ],
)
def test_mistakes_are_refused_with_the_cure(fighter, message):
    with pytest.raises(InputError, match=message):
        table(fighter)


@pytest.mark.parametrize(
    ("fighter", "message"),
    [
        ({"weapons": [BLADE | {"range": 5}]}, "its range does nothing"),
        ({"weapons": [BLADE | {"wear": 0}]}, "unusable"),
        ({"weapons": [BOW | {"def": 5}]}, "its DEF does nothing"),
        ({"weapons": [BOW | {"blast": 5}]}, "its blast does nothing"),
        ({"weapons": [{"name": "javelin", "magazine": 2}]}, "its magazine does nothing"),
        ({"weapons": [{"name": "stool", "att": 5}]}, "neither ATT nor DEF"),
        ({"bonus": {"stealth": 20}}, "fails whatever the bonus"),
        ({"powers": [{"name": "fire bolt", "score": 50, "cost": 20}]}, "can never be used"),
    ],
)
def test_a_key_that_does_nothing_gets_a_warning(fighter, message):
    (warning,) = table(fighter).scenario.warnings
    assert message in warning


def test_a_whole_sheet_loads_in_the_books_words():
    scenario = load(DATA / "cases" / "systmj" / "brutor.toml")
    brutor = scenario.fighters[0].spec
    assert (brutor.stats.FOR, brutor.skills.detection, brutor.skills.stealth, brutor.full_hp) == (70, 35, 20, 26)
    assert (brutor.weapons[0].damage, brutor.weapons[0].wear, brutor.armour[0].points) == ([3, 6, 9], 60, 4)
    assert {"Nage 45", "Lire / écrire 20", "Cuir bouilli (Emplacement)"} <= set(set_aside(brutor))
    assert (left_out(brutor), scenario.warnings) == (["Lancer de troncs", "Combat à l'épée"], ())
    assert load(scenario.document()).document() == scenario.document()


def test_a_printed_formula_is_checked():
    (warning,) = table({"Encaissement": 45}).scenario.warnings
    assert "45" in warning
    assert "40" in warning


@pytest.mark.parametrize(("weapon", "warned"), [(BLADE, True), (BOW | {"att": 5}, True), (BLADE | {"att": 5}, False)])
def test_melee_adds_att_needs_a_melee_weapon_with_att(weapon, warned):
    warnings = table(b={"weapons": [weapon]}, rules={"melee_adds_att": True}).scenario.warnings
    assert ["no melee weapon here has an ATT" in warning for warning in warnings] == [True] * warned


def test_gear_of_ones_own_takes_nothing_from_a_card_shipped_later_under_its_name():
    own, shipped = (
        table({"weapons": [{"name": "Rapière", "damage": [1, 2, 3]}, "rapière"]}).scenario.fighters[0].spec.weapons
    )
    assert (own.defence, shipped.defence) == (0, 10)
