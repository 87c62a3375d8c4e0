"""The mindless know no fear, and a file that overlooks a mind gets a warning."""

import pytest

from rixe.agents.registry import agent_warnings
from rixe.experiments import replay
from rixe.scenarios import load
from support.files import fight
from support.modes import every_system

# By system: what frightens, the rulings that it needs, and words that tell of its effect on Ann.
FRIGHTS = {
    "rpg2": ({"like": "wraith"}, {}, "sanity"),
    "fluid": ({"like": "thing in the well"}, {}, " SAN"),
    "degenesis": ({"like": "doomsayer"}, {}, "the Ego of Ann"),
    "deusex": ({"like": "ghoul", "supernatural": True}, {"stress": True}, "stress"),
    "systmj": ({"like": "hierophant", "powers": [{"name": "dread", "score": 90}]}, {}, "composure"),
}
BEASTS = {"rpg2": "wolf", "fluid": "wolf", "degenesis": "boar", "deusex": "attack dog", "systmj": "wolf"}


def story(document):
    return "\n".join(line for seed in range(4) for line in replay(load(document), seed).lines())


@every_system
@pytest.mark.parametrize("mind", ["person", "mindless"])
def test_only_the_mindless_know_no_fear(system, mind):
    horror, rules, words = FRIGHTS[system]
    document = fight([{"name": "Ann", "mind": mind}], [horror], system, rules=rules, distance=4, max_rounds=3)
    assert (words in story(document)) == (mind == "person")


@pytest.mark.xdist_group("deusex")
@pytest.mark.parametrize("mind", ["person", "mindless"])
def test_no_hold_makes_the_mindless_give_in(mind):
    document = fight([{"name": "Ann", "mind": mind}], [{"like": "martial artist"}], "deusex", max_rounds=6)
    scenario = load(document | {"rules": {"submits_after": 2}}).with_agents({"b": {"rule": [{"then": "hold"}]}})
    fates = {replay(scenario, seed).fighters["ann"].status for seed in range(4)}
    assert ("surrendered" in fates) == (mind == "person")


@every_system
def test_a_beast_with_a_made_weapon_gets_a_warning(system):
    def warnings(**keys):
        return load(fight([{"like": BEASTS[system], **keys}], system=system, side_a={"players": True})).warnings

    weapon = "long sword" if system in ("rpg2", "systmj") else "sword"
    assert warnings() == warnings(weapons=[weapon], mind="person") == ()
    assert [f'"{weapon}" is not one' in text for text in warnings(weapons=[weapon])] == [True]


@every_system
def test_a_beast_with_orders_beyond_it_gets_a_warning(system):
    order = "aim" if system == "degenesis" else "first aid"
    scenario = load(fight([{"like": BEASTS[system]}], system=system))
    tactics = {"rule": [{"if": "engaged", "then": order}, {"then": "flee"}, {"use": "veteran"}]}
    assert agent_warnings(scenario.with_agents({"b": tactics})) == []
    (warning,) = agent_warnings(scenario.with_agents({"a": tactics}))
    assert f'does not follow the order "{order}"' in warning


def test_what_the_mindless_ignore_gets_a_warning():
    scenario = load(fight([{"like": "skeleton", "flee_at": 0.5}], side_a={"morale": 0.5, "agent": "cautious"}))
    assert ["never run" in text for text in scenario.warnings] == [True, True]
    assert ["whatever cautious would do" in text for text in agent_warnings(scenario)] == [True]
    inherited = load(fight([{"like": "wolf", "mind": "mindless"}], side_a={"agent": "regular"}))
    assert (inherited.warnings, agent_warnings(inherited)) == ((), [])


def test_never_undoes_the_flee_at_of_a_model():
    wolves = [{"like": "wolf"}, {"like": "wolf", "flee_at": "never"}, {"like": "loup", "fuit à": "jamais"}]
    assert [one.spec.flee_at for one in load(fight(wolves)).fighters[:3]] == [0.3, None, None]
