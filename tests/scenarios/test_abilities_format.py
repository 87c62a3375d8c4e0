"""Abilities as files write them, and as `check`, cards and `stress` show them."""

import re
import tomllib

import pytest

from rixe.experiments.analyses.cards.wording import Wording
from rixe.experiments.analyses.stress.variants import variants_of
from rixe.scenarios import InputError, load, shipped
from rixe.scenarios.files.reading import read_toml
from rixe.scenarios.files.starters import starter
from rixe.scenarios.model.ability_text import ability_lines
from rixe.scenarios.staging.stage import stage
from rixe.sim.core import records
from rixe.sim.language.translation import speaking
from support import DATA
from support.abilities import duel, gifted
from support.cards import card_of
from support.commands import rixe
from support.modes import MODES, scenarios_of

PLAY = DATA / "cases" / "play"


@pytest.mark.parametrize(
    ("abilities", "words"),
    [
        ([{}], r"abilities\[1\]: this ability does nothing"),
        ([{"atack": 1}], 'Did you mean "attack"'),
        ([{"attack": "1"}], "a whole number"),
        ([{"attack": 1, "on": "hit"}], "attack: this cannot wait for a hit"),
        ([{"attack": 1, "per": "day"}], "Add a limit"),
        ([{"attack": 1, "if": "helth below 3"}], r'abilities\[1\].if: unknown condition "helth"'),
        ([{"attack": 1, "if": " and ".join(["engaged"] * 7)}], "at most 6 conditions"),
        ([{"attack": 1, "aura": {}}], "say whom it reaches"),
        ([{"damage": "99d6"}], "at most 20 dice"),
        ([{"damage": 1.5}], "a whole number"),
        ([{"actions": 6}], "5 or less"),
        ([{"damage": 1, "on": "miss"}], "unknown trigger"),
        ([{"name": "Twin", "attack": 1}, {"name": "twin", "armour": 1}], "has this name"),
        ([{"attack": 1}] * 17, "at most 16 items"),
    ],
)
def test_a_mistake_gets_its_place_and_its_cure(abilities, words):
    with pytest.raises(InputError, match=words):
        load(gifted("fluid", abilities))


def test_a_name_alone_is_refused_and_so_are_too_many_from_all_sources():
    with pytest.raises(InputError, match="a name alone does nothing"):
        load(duel("deusex") | {"abilities": ["Rage"]})
    with pytest.raises(InputError, match="it has over 16 abilities"):
        load(gifted("deusex", [{"attack": 1}] * 16, abilities=[{"name": "Rule", "damage": 1}]))


@pytest.mark.parametrize(
    ("system", "mode"), [case for case in MODES if case[1] != "skirmish" and case != ("rpg2", "mass")]
)
def test_a_mode_that_plays_no_abilities_refuses_them(system, mode):
    with pytest.raises(InputError, match="not in this mode"):
        scenarios_of(system, mode)[0].changed({"abilities": [{"name": "Rule", "attack": 1}]})


def test_a_bane_that_nobody_carries_gets_a_warning():
    warnings = load(gifted("systmj", [{"regenerates": 1, "stopped_by": "blaide"}])).warnings
    assert ['no weapon in this fight is called "blaide"' in str(warning) for warning in warnings] == [True]


@pytest.mark.parametrize(
    ("state", "words"), [({"Gift 1": 3}, "has 2 uses to spend"), ({"Gift 9": 1}, 'ability_uses: "Gift 9"')]
)
def test_a_state_cannot_spend_what_the_fighter_lacks(state, words):
    with pytest.raises(InputError, match=words):
        stage(load(gifted("rpg2", [{"attack": 1, "limit": 2}]), {"sides.a.A.state.ability_uses": state}))


def test_keys_that_a_game_master_invents_are_answered_with_the_abilities_that_play_them():
    messages = rixe("check", PLAY / "troll.toml", "--lang", "fr").err.replace("\u00a0", " ")
    lines = re.findall(r"capacites = .*", messages)
    offered = [tomllib.loads(line)["capacites"][0] for line in lines]
    corrected = read_toml(PLAY / "troll-with-abilities.toml", "troll")[0]
    assert offered == [*corrected["capacites"], *corrected["camp"][1]["combattant"][0]["capacites"]]
    assert len(load(PLAY / "troll-with-abilities.toml").abilities.entries) == 4


def test_a_french_starter_has_the_same_abilities():
    with speaking("fr"):
        text = starter(shipped.encounters()["troll-cave"])
    assert 'si = "pv moins de 50%"' in text
    french, english = stage(load(tomllib.loads(text))), stage(load("troll-cave"))
    assert records.raw(french.abilities).tobytes() == records.raw(english.abilities).tobytes()


def test_check_and_cards_put_abilities_in_words():
    scenario = load("troll-cave")
    lines = ability_lines(scenario, scenario.fighter_index("Troll"))
    assert lines == [
        "Troll blood: regains 3 hit points each round, unless hurt this round by flames.",
        "Thick hide: +2 to armour.",
        "Frenzy: 1 extra action each round, if it has less than 50% of its hit points, for 2 rounds a fight.",
    ]
    checked, card = " ".join(rixe("check", "troll-cave").out.split()), Wording(card_of(scenario)).markdown()
    assert all(line in checked and line in card for line in lines)


def test_stress_takes_each_ability_away_wherever_it_is_written():
    scenario = load(DATA / "systmj" / "abilities.toml")
    names = {grant.name for grant in scenario.abilities.entries}
    variants = [variant for variant in variants_of(scenario) if variant.kind == "ability"]
    missing = [names - {grant.name for grant in variant.applied_to(scenario).abilities.entries} for variant in variants]
    assert sorted(name for (name,) in missing) == sorted(names)
    assert all(name in variant.text for (name,), variant in zip(missing, variants, strict=True))


@pytest.mark.xdist_group("rpg2")
def test_each_ability_of_the_shipped_troll_costs_the_party_wins():
    found = rixe("stress", "troll-cave", "--only", "ability", "-n", 3000, "--seed", 1, "--jobs", 1, "--json").json
    assert [effect["win_change"]["low"] > 0 for effect in found["effects"]] == [True] * 3
