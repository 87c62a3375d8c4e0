"""Whole files, each with its right result."""

from pathlib import Path

import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import day, simulate
from rixe.scenarios import InputError, load
from rixe.scenarios.model.sheets import left_out, set_aside
from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.format.spec import Rpg2Spec
from rixe.sim.rpg2.questions import WeaponSlot
from support.rpg2 import fighter
from support.table import two_sides

CASES = Path(__file__).parents[2] / "data" / "cases" / "rpg2"

pytestmark = pytest.mark.xdist_group("rpg2")


def case(name, changes=None, **more):
    return load(CASES / f"{name}.toml", changes or {}, **more)


def rows(scenario, fights=2000, **agents):
    return simulate(scenario, fights, seed=1, jobs=1, agents=agents).fighters


def test_a_grenade_kills_as_often_as_an_exact_count_says():
    dead = (rows(case("grenade"), 400_000).filter(name="b1")["status"] == "dead").mean()
    assert dead == pytest.approx(0.0888, abs=0.0015)


def test_many_attackers_changes_nothing_in_a_duel():
    duel = case("many-attackers-duel")
    assert rows(duel).equals(rows(duel.changed({"rules.many_attackers": False})))
    assert not rows(duel).equals(rows(duel.changed({"rules.many_attackers_from": 1})))


def test_closing_from_within_reach_changes_nothing():
    """B is made quick enough that the initiative of the declared move never changes who goes first."""
    duel = case("phantom-move", {"sides.b.B.stats.HAB": 12})
    assert rows(duel).equals(rows(duel, a=str(CASES / "tactics" / "all-out.toml")))


def test_nobody_has_more_hits_than_attacks():
    found = rows(case("more-hits-than-attacks"), s0="random", s1="random")
    assert found["hits"].sum() > 0
    assert (found["hits"] <= found["attacks"]).all()


def test_twins_run_the_same_risk():
    found = rows(case("twins"), 6000)
    first, second = ((found.filter(name=name)["status"] == "standing").mean() for name in ("First", "Second"))
    assert first == pytest.approx(second, abs=0.025)


@pytest.mark.parametrize("rest", ["1m", "3d"])
def test_the_untended_are_still_down_in_the_next_fight(rest):
    found = day([case("untended"), case("after")], rest, 50, 1, jobs=1)
    assert [stage.standing.mean for stage in found.fights] == [1, 1]


@pytest.mark.parametrize("foe", [{"COR": 20}, {"COR": 30, "max_hp": 20}])
def test_veteran_wounds_a_foe_who_cannot_be_knocked_out(foe):
    scenario = two_sides("rpg2", {"like": "warrior", "name": "A"}, fighter("B", "staff", melee=3, **foe))
    wins = [
        (rows(scenario, a=agent, b="basic").filter(name="B")["status"] != "standing").mean()
        for agent in ("veteran", "basic")
    ]
    assert wins[0] >= wins[1] - 0.02


@pytest.mark.parametrize(
    "attacker", [{"like": "wyvern"}, {"like": "bear"}, {"like": "knight", "weapons": "cavalry lance"}]
)
def test_veteran_does_not_charge_with_bare_hands(attacker):
    scenario = two_sides("rpg2", attacker | {"name": "A"}, fighter("B", "pistol", COR=20), distance=5, max_rounds=1)
    simulator = Simulator(scenario, logged=True)
    simulator.begin(1, 0)
    declared = [event.values for event in simulator.history if (event.kind, event.actor) == (Event.DECLARES, 0)]
    assert [values[1] for values in declared] == [WeaponSlot.FIRST]


def test_two_characters_in_the_books_words():
    durin, ysolde = (member.spec for member in case("book-sheet").fighters[:2])
    assert (durin.skills.melee, durin.skills.unarmed, durin.skills.ranged, durin.skills.thrown) == (6, 4, 2, 2)
    assert (durin.size, durin.full_hp, durin.armour[1].covers, durin.weapons[1].damage) == ("normal", 24, [1], "1d6")
    assert {"stature 1.35", "Minéral 6", "joueur Paul"} <= set(set_aside(durin))
    assert (ysolde.skills.melee, ysolde.skills.thrown, ysolde.skills.magic, left_out(ysolde)) == (3, 3, 6, [])


def test_a_whole_sheet_in_a_spreadsheet(tmp_path):
    durin = load("bridge-ambush", party=CASES / "whole-sheet.csv").fighters[0].spec
    assert (durin.stats.COR, durin.skills.melee, "Minéral 6" in set_aside(durin)) == (8, 6, True)
    (tmp_path / "party.csv").write_text("Nom;Taille;Combat\nA;1,35;5\nB;1m80;2\nC;minuscule;1\n", encoding="utf-8")
    party = [member.spec for member in load("bridge-ambush", party=tmp_path / "party.csv").fighters[:3]]
    assert [(spec.size, spec.skills.unarmed) for spec in party] == [("normal", 5), ("normal", 2), ("tiny", 1)]


def test_every_domain_of_the_book_is_known():
    domains = (
        "Animal, Aquatique, Artistique, Combat, Combat à mains nues, Combat à l'arme blanche, Combat à distance, "
        "Destruction, Endurance, Financier, Furtif, Historique, Investigation, Langues mortes, Langues vivantes, "
        "Magique, Mécanique, Médecine, Minéral, Mouvements, Relationnel, Restauration, Sciences exactes, "
        "Sciences humaines, Survie, Végétal, Electronique, Nouvelles technologies, Véhicules, Astronavigation, "
        "Biomécanique"
    )
    spec = Rpg2Spec.model_validate({"nom": "A", "domaines": dict.fromkeys([*domains.split(", "), "Jonglerie"], 3)})
    assert (set(spec.skills.model_dump().values()), left_out(spec)) == ({3}, ["Jonglerie"])


def test_a_near_miss_of_a_combat_domain_is_refused():
    with pytest.raises(InputError, match="arme blanche"):
        two_sides("rpg2", {"name": "A", "domaines": {"Combat à l'arme blance": 3}}, fighter("B"))


def test_printed_values_are_checked_against_the_book():
    sheet = {
        "nom": "A",
        "attributs": {"Corps": 8},
        "points de magie": 15,
        "Tête": 5,
        "Torse": 10,
        "bonus aux dégâts": "+1",
    }
    assert list(Rpg2Spec.model_validate(sheet).misprints()) == [("Torse", 10, 12)]


def test_a_height_leaves_the_size_of_a_model_alone():
    assert two_sides("rpg2", {"like": "wyvern", "taille": "6 m"}, fighter("B")).fighters[0].spec.size == "huge"


def test_a_broad_domain_that_a_models_own_score_hides_is_warned_of():
    scenario = two_sides("rpg2", {"like": "goblin", "skills": {"Combat": 8}}, fighter("B"))
    assert any("keeps its own score of 3" in str(warning) for warning in scenario.warnings)


def test_a_weapon_of_ones_own_takes_nothing_from_an_everyday_name():
    own, ours = Rpg2Spec.model_validate({"name": "A", "weapons": [{"name": "axe", "damage": "1d6"}, "axe"]}).weapons
    assert (own.attribute, own.weight, ours.attribute, ours.damage) == (None, None, "COR", "1d8")
