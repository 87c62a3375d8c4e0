"""What a scenario's keys mean, and how paths change them."""

import pytest

from rixe.agents.registry import agents_of
from rixe.scenarios import load
from rixe.sim.interface import catalogue
from support.files import FORMAT_1, fight, mistake, write

BANDITS = fight([{"name": "Dr. No", "weapons": ["dagger"]}], [{"like": "bandit", "count": 3}])


def ids(scenario):
    return [fighter.id for fighter in scenario.fighters]


def test_defaults():
    scenario = load(fight())
    ann = scenario.fighters[0].spec
    assert (ann.stats.COR, ann.skills.melee, ann.arrives) == (5, 0, 1)
    assert (scenario.players, scenario.spec.mode, scenario.spec.max_rounds) == (0, "skirmish", 100)
    assert [agent.name for agent in agents_of(scenario)] == ["veteran"] * 2


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_counts_number_their_fighters_and_ids_are_unique(system):
    foes = [{"name": "Rat", "count": 2}, {"name": "Ghost", "count": 0}, {"name": "Rat", "count": 1}, {"name": "Ann"}]
    scenario = load(fight(b=foes, system=system))
    assert [fighter.name for fighter in scenario.fighters] == ["Ann", "Rat 1", "Rat 2", "Rat 3", "Ann"]
    assert ids(scenario) == ["ann", "rat-1", "rat-2", "rat-3", "ann-2"]
    assert load(scenario.document()).document() == scenario.document()


def test_like_merges_tables_and_replaces_lists_from_the_folder_of_each_file(tmp_path):
    base = '[[fighter]]\nname = "Guard"\nid = "g"\nstats = { COR = 8, HAB = 7 }\nweapons = ["mace", "dagger"]'
    write(tmp_path, "npcs/base.toml", base)
    boss = '[[fighter]]\nname = "Captain"\nlike = "base.toml#guard"\nstats = { hab = 9 }\nweapons = "sabre"'
    path = write(tmp_path, "npcs/bosses.toml", boss)
    captain = load(fight(b=[{"like": f"{path}#captain", "stats": {"PER": 2}}])).fighters[1]
    stats = captain.spec.stats
    assert (captain.id, stats.COR, stats.HAB, stats.PER) == ("captain", 8, 9, 2)
    assert [weapon.name for weapon in captain.spec.weapons] == ["sabre"]


def test_a_party_replaces_the_players_and_a_roster_adds_to_a_side():
    party = FORMAT_1 / "party.toml"
    assert ids(load(fight(side_b={"players": True}), party=party)) == ["ann", "aldric", "maelle"]
    assert ids(load(fight(side_b={"roster": str(party)}))) == ["ann", "aldric", "maelle", "bob"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('roster = "r.toml"', "in a circle"),
        ('[[fighter]]\nname = "X"\nlike = "r.toml#x"', "in a circle"),
        ('system = "fluid"\n[[fighter]]\nname = "X"', "are for fluid"),
        ("", "holds no fighter"),
    ],
)
def test_bad_rosters(tmp_path, text, complaint):
    assert complaint in mistake(fight(), party=write(tmp_path, "r.toml", text))


@pytest.mark.parametrize(
    ("document", "complaint"),
    [
        (fight(system="rpg3"), 'Did you mean "rpg2"?'),
        (fight(mode="massive"), 'unknown mode "massive"'),
        (fight(format=2, side_a={"novelty": 1}), "Upgrade rixe"),
        (fight(rules={"many_atackers": True}), 'Did you mean "many_attackers"?'),
        (fight(b=[{"like": "bandti"}]), 'Did you mean "bandit"?'),
        (fight(b=[{"name": "B", "hp": 999}]), "above its maximum"),
        (fight([{"name": "A", "id": "x"}], [{"name": "B", "id": "X"}]), "another fighter has the id"),
        (fight(side_a={"goal": {"hold": "ford", "rounds": 2}}), 'there is no place "ford"'),
        (fight(side_a={"goal": {"hold": "ford"}}), "needs a number of rounds"),
        (fight(side_a={"goal": {"defeat": "Ann"}}), "is an ally"),
        (fight(side_a={"goal": {"protect": "Bob"}}), "is an enemy"),
        (fight(side_a={"team": "b"}), "nobody fights"),
        (fight(side_a={"forbid": "nock_out"}), 'Did you mean "knock_out"?'),
        (fight(now={"round": 101}), "Raise max_rounds"),
        (fight(now={"turn": "Anne"}), 'Did you mean "Ann"?'),
        (fight([{"name": "A", "state": {"weapon": "axe"}}]), "state.weapon"),
        (fight(distance=100, field_radius=5), "outside the field"),
        ({"system": "rpg2"}, "2 to 4 sides, not 0"),
        ({"fighter": [{"name": "A"}]}, "this is a roster"),
        ({"rule": []}, "this is a tactics file"),
    ],
)
def test_one_mistake_gets_one_message(document, complaint):
    assert complaint in mistake(document)


def test_a_key_that_does_nothing_gets_a_warning():
    (warning,) = load(fight(b=[{"name": "Bob", "arrives": 9}], max_rounds=5)).warnings
    assert 'fighter "Bob", arrives: max_rounds (5)' in warning


@pytest.mark.parametrize(
    ("path", "value", "read"),
    [
        ("distance", 33, lambda s: s.spec.distance),
        ("rules.many_attackers", False, lambda s: s.rules["many_attackers"]),
        ("sides.b.morale", 0.25, lambda s: s.sides[1].morale),
        ("sides.b.goal.survive", 4, lambda s: s.sides[1].goal.survive),
        ("sides.b.Bandit.count", 5, lambda s: len(s.members(1))),
        ("CAMPS.B.bandit.nombre", 0, lambda s: len(s.members(1))),
        ('sides.a."Dr. No".stats.COR', 9, lambda s: s.fighters[0].spec.stats.COR),
        ("sides.a.dr-no.weapons.dagger.damage", "3d4", lambda s: s.fighters[0].spec.weapons[0].damage),
        ("sides.b.bandit-2.hp", 3, lambda s: sum(f.spec.hp or 0 for f in s.fighters)),
    ],
)
def test_paths(path, value, read):
    assert read(load(BANDITS, {path: value})) == read(load(BANDITS).changed({path: value})) == value


def test_changing_like_drops_the_old_model_in_either_order():
    changes = {"sides.b.Bandit.count": 2, "sides.b.Bandit.like": "warrior"}
    expected = load(fight(BANDITS["side"][0]["fighter"], [{"like": "warrior", "count": 2}])).document()
    assert load(BANDITS, changes).document() == load(BANDITS, dict(reversed(changes.items()))).document() == expected


@pytest.mark.parametrize(
    ("path", "complaint"),
    [
        ("distnce", 'Did you mean "distance"?'),
        ("sides.c.morale", 'there is no side "c"'),
        ("sides.b.Bandti.count", 'Did you mean "Bandit"?'),
        ("sides.b.bandit-2.count", "one of a group"),
        ("a..b", "this is not a path"),
    ],
)
def test_bad_paths(path, complaint):
    text = mistake(BANDITS, {path: 1})
    assert text.startswith(f"--set {path}: ")
    assert complaint in text


def test_a_path_that_fits_two_fighters_lists_their_ids():
    assert "ids: rat, rat-2" in mistake(fight(b=[{"name": "Rat"}] * 2), {"sides.b.Rat.hp": 1})
