"""Fighters as files write them."""

import pytest

from rixe.scenarios import InputError, load
from rixe.scenarios.model.sheets import left_out, set_aside
from support import DATA
from support.deusex import Scene
from support.table import two_sides


def alone(rules=None, **keys):
    return two_sides("deusex", {"name": "A", "deusex": 0, **keys}, {"name": "B"}, rules=rules or {})


def test_points_stop_at_the_human_maximum_unless_told():
    stats = dict.fromkeys(("FOR", "SAN", "AGI", "INT", "STA", "PRE"), 3)
    human, more = (Scene.of(alone(stats=stats, **keys))["A"] for keys in ({}, {"max_hp": 40, "max_stress": 30}))
    assert (human.hp, human.stress, more.hp, more.stress) == (17, 17, 40, 30)


def test_only_declared_players_have_a_deusex_point_by_default():
    unmarked = load(DATA / "cases" / "deusex" / "deusex-players-point.toml")
    marked = unmarked.changed({"sides.a.players": True})
    assert [[Scene.of(one).fight.fighters[index].points for index in (0, 1)] for one in (unmarked, marked)] == [
        [0, 0],
        [1, 0],
    ]
    assert "players = true" in unmarked.warnings[0]
    assert marked.warnings == alone().warnings == ()


def test_the_books_own_character_loads_as_his_sheet_has_him():
    scenario = load(DATA / "cases" / "deusex" / "jerry.toml")
    jerry, sheet = scenario.fighters[0].spec, Scene.of(scenario).sheet("Cornelius")
    assert (sheet.max_hp, sheet.max_stress, sheet.points, sheet.weapons[0].shot.dice, sheet.seize.dice) == (
        12,
        8,
        1,
        4,
        3,
    )
    assert {"Prénom Jerry", "Langue (Espagnol) 1", "Jargon/Argot de la rue 1"} <= set(set_aside(jerry))
    assert (left_out(jerry), scenario.warnings) == (["Ex-agent de la CIA"], ())


def test_every_aptitude_of_the_book_is_known():
    names = """Arme à feu, Armes blanches, Athlétisme, Bagarre, Conduite, Infiltration, Pickpocket, Premiers soins,
    Sixième sens, Art martial, Artisanat, Chimie, Hacking, Investigation, Mécanique, Photographie, Pilotage, Survie,
    Bureaucratie, Milieu, Bullshit detector, Flatterie, Imitation, Intimidation, Jargon/Argot, Négociation, Séduction,
    Art, Comptabilité, Histoire, Langue, Loi, Médecine, Physique, Psychologie, Science, Tir à l'arc"""
    for form in ("{}", "{} (au choix)"):
        spec = alone(skills={form.format(name.strip()): 1 for name in names.split(",")}).fighters[0].spec
        assert (left_out(spec), len(set_aside(spec))) == ([], 26)


@pytest.mark.parametrize(
    ("skills", "dice"),
    [
        ({"Armes à feu (de poing)": 2}, [4, 4, 4]),
        ({"Armes de poing": 1, "Armes de guerre": 3}, [3, 5, 3]),
        ({"Armes à feu": 0, "Armes à feu (de guerre)": 2}, [2, 4, 2]),
        ({"firearms": 1, "firearms (shotgun)": 3}, [3, 3, 5]),
    ],
)
def test_a_weapon_takes_the_level_of_its_speciality(skills, dice):
    scenario = alone(skills=skills, weapons=["pistol", "M16", "shotgun"])
    for one in (scenario, load(scenario.document())):
        assert [weapon.shot.dice for weapon in Scene.of(one).sheet("A").weapons[:3]] == dice


def test_french_names_give_the_same_fighter():
    french = alone(
        talents={"Agilité": 3},
        aptitudes={"armes a feu": 2},
        armes=[{"nom": "x", "multiplicateur": 2, "portée": 20, "chargeur": 3}],
        armure="gilet pare-balles",
    )
    sheet = Scene.of(french).sheet("A")
    weapon = sheet.weapons[0]
    assert (sheet.agility, sheet.armour, weapon.shot.dice, weapon.range, weapon.magazine) == (3, 3, 4, 20, 3)


def test_a_weapon_may_have_a_level_of_its_own():
    sheet = Scene.of(alone(skills={"firearms": 3}, weapons=["M16", {"name": "pistol", "level": 1}])).sheet("A")
    assert [weapon.shot.dice for weapon in sheet.weapons[:2]] == [5, 3]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stats": {"FOR": 6}}, "5 or less"),
        ({"skills": {"blades": 4}}, "3 or less"),
        ({"skills": {"firarms": 1}}, 'Did you mean "firearms"'),
        ({"skills": {"Art marcial": 1}}, 'Did you mean "art martial"'),
        ({"skills": {"Armes blanche (épée)": 1}}, "unknown skill"),
        ({"weapons": ["pistl"]}, 'Did you mean "pistol"'),
        ({"weapons": [{"multiplier": "x2"}]}, "Write a number from 0 to 100"),
        ({"weapons": [{"multiplier": 1, "skill": "medicine"}]}, "unknown weapon skill"),
        ({"weapons": [{"name": "machete", "ammo": 2}]}, "Give it a range too"),
        ({"weapons": [{"name": "machete", "melee": False}]}, "neither strike nor be thrown"),
        ({"weapons": [{"name": "pistol", "melee": True}]}, "cannot strike"),
        ({"armour": -1}, "0 or more"),
        ({"armour": 1.5}, "a whole number"),
        ({"hp": -4}, "more than -4"),
        ({"stress": 7}, "above its maximum of 6"),
        ({"trouble": "panik"}, 'Did you mean "panic"'),
    ],
)
def test_a_mistake_is_explained(keys, message):
    with pytest.raises(InputError, match=message):
        alone(**keys)


@pytest.mark.parametrize(
    ("keys", "cure"),
    [
        ({"stress": 0}, {"stress": True}),
        ({"trouble": "panic"}, {"stress": True}),
        ({"supernatural": True}, {"stress": True}),
        ({"bond": "kin"}, {"stress": True}),
    ],
)
def test_a_key_that_does_nothing_under_the_rules_gets_a_warning(keys, cure):
    assert (len(alone(**keys).warnings), alone(cure, **keys).warnings) == (1, ())


def test_talents_that_give_no_hit_point_get_a_warning():
    assert "so it has 1" in alone(stats={"FOR": 0, "SAN": 0, "AGI": 0}).warnings[0]


@pytest.mark.parametrize(
    ("rules", "cure"),
    [
        ({"deusex_difficulty": 10}, {"deusex_effect": "rout"}),
        ({"deusex_healing": 3, "deusex_effect": "rout"}, {"deusex_effect": "second_wind"}),
        ({"dodge_difficulty": 10}, {"dodge_shots": True}),
        ({"stress_test": "plain"}, {"stress": True}),
    ],
)
def test_a_figure_for_an_option_that_is_off_gets_a_warning(rules, cure):
    assert (len(alone(rules).warnings), alone(rules | cure).warnings) == (1, ())


def test_a_task_needs_a_total_and_a_place():
    assert "task_total" in alone(skills={"task": 1}).warnings[0]
    assert "hold goal" in alone({"task_total": 50}).warnings[0]
