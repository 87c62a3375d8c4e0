"""RPG 2.0's mass combat (4.9)."""

from collections import Counter

import pytest

from rixe.experiments import simulate
from rixe.experiments.running.battles import final_tolls
from rixe.scenarios import InputError, load
from rixe.sim.core.events import Common
from rixe.sim.core.state import Ending, Status
from rixe.sim.mechanics.casualties import put_out
from rixe.sim.rpg2.mass import BattleEvent
from rixe.sim.rpg2.questions import Action
from support import DATA
from support.table import Table

pytestmark = pytest.mark.xdist_group("rpg2")

ORC = {"name": "Orc", "weapons": ["dagger"]}


def battle(heroes, ours, theirs, hero=None, foes=None, **top):
    sides = [
        {"name": "a", "army": {"size": ours}, "fighter": [{"name": "Hero", "count": heroes} | (hero or {})]},
        {"name": "b", "army": {"size": theirs, "soldier": ORC}} | (foes or {}),
    ]
    return load({"system": "rpg2", "mode": "mass", "distance": 0, "side": sides, **top})


def idle(scenario, key=1):
    """Nobody strikes, so that the test says who falls."""
    table = Table(scenario, key)
    for fighter in scenario.fighters:
        table.plan(fighter.name, Action.WAIT)
    return table


def play(table):
    return table.play(None, lambda news: table.fight.between_rounds)


def on_field(table):
    fighters = (table.fight.fighters[index] for index in table.scenario.members(1))
    return [fighter for fighter in fighters if fighter.active]


def test_one_against_three_puts_three_foes_on_each_hero():
    table = play(idle(battle(4, 100, 300, rules={"foes_at_once": 3})))
    assert Counter(foe.target for foe in on_field(table)) == dict.fromkeys(range(4), 3)


@pytest.mark.parametrize(("heroes", "ours", "theirs", "foes"), [(3, 300, 500, 5), (4, 300, 500, 6), (2, 900, 100, 1)])
def test_other_odds_round_down_to_one_foe_at_least(heroes, ours, theirs, foes):
    assert len(battle(heroes, ours, theirs).members(1)) == foes


def test_the_count_of_foes_follows_changes_and_includes_those_listed():
    scenario = battle(2, 100, 200, foes={"fighter": [{"name": "Chief"}]})
    assert [fighter.name for fighter in scenario.fighters[2:]] == ["Chief", "Orc 1", "Orc 2", "Orc 3"]
    changed = scenario.changed({"sides.b.army.size": 300, "sides.a.Hero.count": 3, "sides.b.Orc 8.max_hp": 40})
    assert (len(changed.members(1)), changed.fighters[-1].spec.max_hp) == (9, 40)


def test_a_heros_next_foe_comes_in_the_round_after_the_last_one_falls():
    table = play(play(idle(battle(2, 100, 200))))
    beaten, other = on_field(table)
    hero = beaten.target
    for expected in (sorted([hero, other.target]), [other.target]):  # the other hero's second foe keeps waiting
        put_out(table.fight, next(foe for foe in on_field(table) if foe.target == hero), Status.DEAD)
        assert sorted(foe.target for foe in on_field(play(table))) == expected
    assert (len(table.events(BattleEvent.COMES_AT)), table.fight.ending) == (3, Ending.UNDER_WAY)


def test_the_foes_of_a_fallen_hero_go_to_the_others():
    table = play(idle(battle(3, 100, 200)))
    put_out(table.fight, table["Hero 1"], Status.DOWN)
    play(table)
    assert [table[name].foes_left for name in ("Hero 2", "Hero 3")] == [3, 3]


def test_foes_are_dealt_by_lot():
    scenario = battle(2, 100, 200, foes={"fighter": [{"name": "Chief"}]})
    chiefs = (play(idle(scenario, key))["Chief"] for key in range(30))
    assert {(chief.hero, chief.active) for chief in chiefs} == {(0, False), (0, True), (1, False), (1, True)}


def test_a_foe_comes_no_sooner_than_it_arrives():
    chief = {"fighter": [{"name": "Chief", "arrives": 3}]}
    table = idle(battle(1, 100, 200, foes=chief, rules={"foes_at_once": 2}))
    assert [len(on_field(play(table))) for _ in range(3)] == [1, 1, 2]


def test_surprise_catches_the_first_wave_alone():
    table = play(idle(battle(2, 100, 300, foes={"surprised": True})))
    assert len(table.events(Common.SURPRISED)) == 2


def test_in_a_battle_under_way_only_the_foes_with_a_state_are_on_the_field():
    chief = {"fighter": [{"name": "Chief", "state": {"hp": 3, "hero": "Hero 1"}}]}
    table = play(idle(battle(1, 100, 300, foes=chief, now={"round": 4})))
    assert [foe.hp for foe in on_field(table)] == [3]
    with pytest.raises(InputError, match="only the heroes' foes"):
        Table(battle(1, 100, 100, hero={"state": {"in_reserve": True}}))


def test_the_heroes_result_carries_the_battle():
    table = play(idle(battle(2, 100, 400, foes={"morale": 0.25})))
    for foe in on_field(table):
        put_out(table.fight, foe, Status.DEAD)
    put_out(table.fight, table["Hero 1"], Status.DOWN)
    play(table)
    assert (table.fight.winner, len(table.events(BattleEvent.COMES_AT))) == (0, 2), (
        "a broken side's reserves never come"
    )
    assert final_tolls(table.scenario, table.fight) == {
        "a": {"casualties": 25, "survivors": 75, "routed": False},
        "b": {"casualties": 50, "survivors": 350, "routed": True},
    }


def test_a_battle_at_even_odds_gives_the_exact_odds_of_its_duel():
    path = DATA / "rpg2-duel.toml"
    exact = [float(word.rstrip(",")) for word in path.read_text(encoding="utf-8").split("a wins ")[1].split()[:4:3]]
    even = {"mode": "mass", "sides.a.army.size": 500, "sides.b.army.size": 500}
    a, b = simulate(load(path, even), 100_000, seed=1, rows=False).summary.sides.values()
    assert [a.win.mean, b.win.mean] == pytest.approx(exact, abs=2 * a.win.half_width)
    assert b.routed == a.win


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sides.b.army.size": 10_000}, "200 foes, and a fight holds 128"),
        ({"sides.b.army.soldier": None}, "Add a soldier"),
        ({"sides.b.army.soldier.count": 3}, "give this count"),
        ({"sides.b.army.soldier": "goblim"}, 'Did you mean "goblin"'),
        ({"sides.a.army.soldier": "guard"}, "only the heroes are played"),
        ({"sides.a.army": None}, "every side has an army"),
        ({"mode": "skirmish"}, "only a battle has armies"),
    ],
)
def test_a_mistake_in_a_battle_is_explained(changes, message):
    with pytest.raises(InputError, match=message):
        battle(2, 100, 200).changed(changes)


def test_more_foes_than_the_odds_give_get_a_warning():
    (warning,) = battle(1, 100, 100, foes={"fighter": [{"name": "Chief", "count": 2}]}).warnings
    assert "all 2 listed will fight" in warning
