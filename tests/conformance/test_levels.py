"""The scale from `basic` to `veteran`."""

from itertools import pairwise

import pytest

from rixe.agents import Match
from rixe.agents.registry import agents_of
from rixe.experiments import arena, replay, simulate
from rixe.experiments.analyses.sweep.grids import values_of
from rixe.scenarios import InputError, load, shipped
from support.files import fight
from support.modes import every_mode, every_system, played_by, scenarios_of


def rows(scenario):
    return simulate(scenario, 100, 1, jobs=1).fighters


@every_mode
def test_the_ends_of_the_scale(system, mode):
    scenario = scenarios_of(system, mode)[0].changed({"forbid": []})
    assert rows(played_by(scenario, "level:0")).equals(rows(played_by(scenario, "basic")))
    fair = played_by(scenario.changed({"forbid": "unbalanced"}), "veteran")
    assert rows(played_by(scenario, "level:100")).equals(rows(fair))
    assert rows(played_by(scenario, "regular")).equals(rows(played_by(scenario, "niveau:50")))


@every_system
def test_each_step_up_the_scale_wins_more_on_the_mirrors(system):
    mirrors, levels = [load(path) for path in shipped.mirrors(system)], [f"level:{n}" for n in (25, 50, 75, 100)]
    scores = [arena(mirrors, [level, "basic"], 500, seed=1, jobs=1).table[level]["basic"].mean for level in levels]
    assert all(higher > lower + 0.01 for lower, higher in pairwise([0.5, *scores])), scores


@every_system
def test_the_lowest_level_above_0_makes_for_its_goal(system):
    gate = {"name": "gate", "at": [-25, 0]}
    runner = {"goal": {"escape": "gate"}, "agent": "level:1"}
    scenario = load(fight(system=system, side_a=runner, side_b={"agent": "basic"}, place=[gate], distance=30))
    assert simulate(scenario, 50, 1, jobs=1).summary.fighters["ann"].fled.mean > 0.9


@every_system
def test_a_choice_of_ground_is_never_drawn_each_round(system):
    scenario = played_by(load(fight(system=system)), "regular")
    each_round = [rule for rule in agents_of(scenario)[0].rules if "d100" in (c.name for c in rule.conditions)]
    assert each_round
    assert [name for rule in each_round for name, order in rule.orders if order.move is not None] == []


@every_system
def test_nobody_above_level_0_chases_a_runner_while_another_enemy_fights_on(system):
    coward = {"name": "Coward", "hp": 1, "flee_at": 0.9, "at": [0.5, 0]}
    foes = [coward, {"name": "Brute", "at": [0, 1]}]
    scenario = load(fight([{"name": "Ann", "at": [0, 0]}], foes, system=system, max_rounds=1))

    def harm(level):
        return simulate(played_by(scenario, level), 200, 1, jobs=1).fighters.filter(name="Coward")["damage_taken"].sum()

    assert harm("level:1") < harm("level:0") / 10


@every_system
def test_a_side_that_wins_by_lasting_lets_the_enemy_come(system):
    waiting = {"goal": {"survive": 2}, "agent": "level:1"}
    match = Match(fight(system=system, side_a=waiting, distance=60), seed=1, sides=[])
    assert match.over
    assert match.fighters["ann"].at == (-30, 0)


def test_a_mage_above_level_0_does_not_walk_into_a_fist_fight():
    def blows(level):
        lines = replay(played_by(load("wizards-quarrel"), level), 1, 0).lines()
        return sum("bare hands" in line for line in lines)

    assert blows("level:0") > blows("level:1") == 0


@every_system
def test_each_shipped_skirmish_is_worth_playing(system):
    for name in shipped.encounters():
        if (scenario := load(name)).system == system and scenario.spec.mode == "skirmish":
            summary = simulate(scenario, 400, 1, jobs=1, rows=False).summary
            assert 0.4 < summary.sides[summary.players].win.mean < 0.96, name
            assert summary.timeout.mean < 0.02, name


def test_a_level_binds_its_own_fighters_and_not_a_person_who_plays_them():
    scenario = load(fight([{"name": "Ann", "weapons": "club", "agent": "regular"}], distance=1))
    assert "knock out" in [
        action.name.replace("_", " ") for action in Match(scenario, seed=1, sides=["a"]).legal_actions()
    ]
    assert [agent.name for agent in agents_of(scenario)] == ["regular", "veteran"]


def test_levels_can_be_varied_and_are_checked():
    assert values_of("sides.a.agent", "level:0..100:50") == ["level:0", "level:50", "level:100"]
    with pytest.raises(InputError, match="from 0 to 100"):
        agents_of(played_by(load(fight()), "level:120"))


def test_unbalanced_is_forbidden_to_the_fight_a_side_or_a_fighter():
    ann = {"name": "Ann", "interdit": "déséquilibré"}
    for document, bound in (
        (fight(forbid=["unbalanced"]), 2),
        (fight(side_a={"forbid": "unbalanced"}), 1),
        (fight([ann]), 1),
    ):
        assert [one.forbid for one in load(document).fighters].count(("aim", "knock_out")) == bound
