"""Freely named Traits (2.3), and whole sheets in the book's words."""

from pathlib import Path

import pytest

from rixe.scenarios import load
from rixe.sim.fluid.format.spec import FluidSpec
from rixe.sim.fluid.questions import Action, Prepare, Question
from support.fluid import fighter, nets, prepare, table

BOOK_SHEET = Path(__file__).parents[2] / "data/cases/fluid/fluid-book-sheet.toml"


def links(**keys):
    made = table({"name": "A", **keys})
    facts = made.scenario.mode.describe(made.fight, made.sheet("A"), made.scenario.fighters[0].spec)
    return [text.partition(": ")[2] for label, text in facts if label == "trait"]


@pytest.mark.parametrize(
    ("trait", "served"),
    [
        ("Escrime", "rapière"),
        ("Épéiste brutal", "rapière"),
        ("L'épée de mon père", "rapière"),
        ("Master swordsman", "rapière"),
        ("Épée à deux mains", None),
        ("Tir à l'arc", "arc"),
        ("Tireur d'élite", "arc, couteaux de lancer"),
        ("Lancer de couteaux", "couteaux de lancer"),
        ("Combat au couteau", "dague"),
        ("Combat à l'arme blanche", "rapière, dague"),
        ("Guerrier à la hache", None),
        ("Arts martiaux", "bare hands"),
        ("Premiers soins", "medicine"),
        ("Attaque à deux armes", "two_weapons"),
        ("Athlétique", "disengage, assist"),
        ("Grand sorcier", "spell"),
        ("Lanceur de sorts", "spell"),
        ("Collectionneur d'épées", None),
        ("Chasseur d'arc-en-ciel", None),
        ("Architecte", None),
        ("Tanneur", None),
    ],
)
def test_a_trait_finds_its_use_from_its_words(trait, served):
    weapons = ["rapière", "dague", "arc", "couteaux de lancer"]
    assert links(skills={trait: 2}, weapons=weapons) == [served] * (served is not None)


def test_a_weapon_of_ones_own_is_known_by_its_words():
    weapons = [{"name": "Vieille hache naine", "score": 3}, {"name": "hache", "ranged": True}]
    assert links(skills={"Maître de la hache": 2, "Lanceur": 1}, weapons=weapons) == ["Vieille hache naine", "hache"]


def test_a_domain_of_magic_serves_its_own_spells():
    skills = {"Magie du feu": 3, "Magie de guérison": 2, "Magie des ombres": 1}
    spells = ["fire dart", "mend flesh", "daze", {"name": "Voile d'ombre", "effect": "blind"}]
    assert links(skills=skills, spells=spells) == ["fire dart", "mend flesh", "Voile d'ombre"]


def test_the_file_overrides_a_link():
    skills = {"Escrime": 3, "Tanneur": 1}
    assert links(skills=skills, weapons=["épée"], uses={"Escrime": []}) == []
    assert links(skills=skills, weapons=["épée"], uses={"Escrime": "parry"}) == ["parry"]
    made = table({"name": "A", "skills": skills, "weapons": [{"name": "épée", "trait": "Tanneur"}]})
    assert nets(made.round(5, 5), "A") == [1]


def test_the_best_trait_of_a_weapon_leads_and_the_others_can_be_added():
    gyr = {"name": "A", "skills": {"L'épée de mon père": 2, "Épéiste brutal": 3}, "weapons": ["épée"]}
    assert nets(table(gyr).round(5, 5), "A") == [3]
    assert nets(prepare(table(gyr), "A", Prepare.ADD_TRAIT).round(5, 5), "A") == [3 + 1]


def test_a_spell_rolls_the_trait_of_its_domain():
    spell = {"name": "fire dart", "range": 10, "prepared": 1}
    made = table(fighter("A", skills={"Magie du feu": 3}, spells=[spell]), distance=10)
    made.answers("A", Question.ACTION, Action.CAST).answers("B", Question.ACTION, Action.WAIT)
    assert nets(made.round(2), "A") == [3 - 2 - 1]


def test_a_party_in_the_books_words():
    scenario = load(BOOK_SHEET)
    gyr, roos, tonki, climo = (entrant.spec for entrant in scenario.fighters[:4])
    assert [spec.weapon_traits(spec.weapons[0]) for spec in (gyr, roos, tonki, climo)] == [[0, 2], [0], [0], []]
    assert (climo.unplayed(), climo.inert()) == (["Magie du feu", "Magie de guérison"], ["Astrologue"])
    (warning,) = scenario.warnings
    assert '"Climo", weapons: no Trait serves its bâton' in str(warning)


def test_a_trait_at_zero_says_that_a_weapon_has_none():
    assert not table({"name": "A", "skills": {"Astrologue": 3, "bâton": 0}, "weapons": ["bâton"]}).scenario.warnings


@pytest.mark.parametrize("place", ["attributs", "caractéristiques", None])
def test_a_sheet_may_print_its_derived_values(place):
    sheet = {"nom": "Gyr", "joueur": "Léa", "caractéristiques": {"Force": 6, "Adresse": 4}, "armes": ["hache d'arme"]}
    printed = {"Résistance": 12, "Aura": 10, "Santé mentale": 10, "INI": 11}
    sheet |= {place: sheet.get(place, {}) | printed} if place else printed
    spec = FluidSpec.model_validate(sheet)
    assert (spec.full_hp, spec.stats.AGI, list(spec.misprints())) == (12, 4, [("INI", 11, 10)])
