"""Fighters as files write them (2), and the mistakes that they can hold."""

import pytest

from rixe.scenarios.errors import InputError
from rixe.sim.fluid.state import Stat
from support.fluid import nets, table


def test_derived_attributes():
    stats = {"FOR": 6, "CON": 4, "AGI": 3, "PER": 2, "INT": 7, "VOL": 3, "CHA": 1, "CONN": 5}
    made = table({"name": "A", "stats": stats, "weapons": ["sword"], "armour": "leather"})
    facts = dict(made.scenario.mode.describe(made.fight, made.sheet("A"), made.scenario.fighters[0].spec))
    assert facts["derived"] == "RES 7, AUR 6, SAN 9, INI 9, or 6 with its equipment"


def test_french_names_are_equal_to_english_ones():
    french = {
        "nom": "A",
        "caractéristiques": {"agilité": 6},
        "traits": {"Épée": 2},
        "armes": ["épée à deux mains"],
        "armure": "cotte de mailles",
        "bouclier": "targe",
        "sbire": True,
    }
    made = table(french)
    sheet = made.sheet("A")
    assert (sheet.stats[Stat.AGI], sheet.armour, sheet.minion, sheet.weapons[0].score) == (6, 2, True, 3)
    assert nets(made.round(5, 5), "A") == [2]


def test_a_trait_named_after_the_weapon_comes_before_its_familys():
    made = table({"name": "A", "skills": {"sword": 1, "rapière": 3}, "weapons": ["rapier"]})
    assert nets(made.round(5, 5), "A") == [3]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"armour": 4}, "3 or less"),
        ({"armour": "lether"}, 'Did you mean "leather"'),
        ({"stats": {"COR": 5}}, 'unknown stat "COR"'),
        ({"weapons": ["sord"]}, 'Did you mean "sword"'),
        ({"weapons": [{"name": "sword", "range": 20}]}, "only a ranged weapon"),
        ({"weapons": [{"name": "claws", "hands": 1}]}, "takes no hands"),
        ({"skills": {"sword": 1, "épée": 2}}, 'repeats "sword"'),
        ({"skills": {"sword": 11}}, "10 or less"),
        ({"skills": {"rage": 2}, "uses": {"rag": "melee"}}, 'Did you mean "rage"'),
        ({"skills": {"rage": 2}, "uses": {"rage": "mele"}}, 'Did you mean "melee"'),
        ({"thrusts": [{"trait": "trick", "effect": "blind"}]}, "a thrust is a Trait"),
        ({"skills": {"trick": 2}, "thrusts": [{"trait": "trick", "effect": "none"}]}, "does nothing"),
        ({"skills": {"trick": 2}, "thrusts": [{"trait": "trick", "effect": "trip", "rounds": 2}]}, "has no rounds"),
        ({"skills": {"trick": 2}, "thrusts": [{"trait": "trick", "effect": "trip"}] * 2}, "another thrust"),
    ],
)
def test_a_mistake_is_refused_with_its_cure(keys, message):
    with pytest.raises(InputError, match=message):
        table({"name": "A", **keys})


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"skills": {"esquve": 2}}, 'Did you mean "esquive"'),
        ({"skills": {"axe": 2, "astronomy": 1}, "weapons": ["sword", "bow"]}, "no Trait serves its sword, bow,"),
        ({"skills": {"unarmed": 1}, "weapons": [{"name": "blade", "trait": "fencing"}]}, "counts as 0"),
        ({"skills": {"frail": -2}, "uses": {"frail": "survival"}}, "no disadvantages but"),
        ({"skills": {"trick": 2}, "thrusts": [{"trait": "trick", "effect": "trip"}]}, "needs a melee weapon"),
    ],
)
def test_what_does_nothing_is_warned_of(keys, message):
    (warning,) = table({"name": "A", **keys}).scenario.warnings
    assert message in str(warning)


@pytest.mark.parametrize("rules", [{"notable_difference": 3}, {"simple_wounds": True, "minion_survival": True}])
def test_a_ruling_that_does_nothing_is_warned_of(rules):
    (warning,) = table(rules=rules).scenario.warnings
    assert "does nothing" in str(warning)


def test_a_state_brings_its_wounds_conditions_and_losses():
    state = {
        "hp": 0,
        "wounds": [2, 1],
        "conditions": {"kind": "étourdi"},
        "spent": {"FOR": 2},
        "damaged": {"armour": 1},
    }
    made = table({"name": "A", "armour": 2, "stats": {"FOR": 9}, "state": state}, {"name": "D", "max_hp": 50})
    made.round(9, 2).round(9, 2)
    assert (nets(made, "A"), made["A"].armour, made["A"].stats[Stat.FOR]) == ([-3, -2], 1, 7)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"hp": -1}, "RES stops at 0"),
        ({"unconscious": True}, "is down"),
        ({"spent": {"AGI": 5}}, "cannot go below 1"),
        ({"spent": {"HAB": 1}}, "unknown stat"),
        ({"damaged": {"sword": 3}}, "cannot lose more"),
        ({"damaged": {"sword": 2}, "weapon": "sword"}, "dropped or ruined"),
    ],
)
def test_a_state_that_the_sheet_rules_out_is_refused(state, message):
    with pytest.raises(InputError, match=message):
        table({"name": "A", "weapons": ["sword"], "state": state})
