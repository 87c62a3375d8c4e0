"""`master`, and the network's evaluation of a position."""

from collections import Counter
from threading import Event

import pytest

from rixe.agents import Match
from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import simulate
from rixe.scenarios import InputError, load, shipped
from support import DATA
from support.commands import refusal
from support.modes import every_system, played_by
from support.solved_duels import DUELS, EVERY_PLAN
from support.table import two_sides

in_rpg2 = pytest.mark.xdist_group("rpg2")


def mirror_duel(system):
    return load(next(path for path in shipped.mirrors(system) if path.stem == "duel"))


@in_rpg2
def test_it_drops_a_habit_of_veterans_that_loses_the_duel():
    duel, lost = DUELS["a guard worth keeping"], Counter()
    (values, worth), start = duel.solve(EVERY_PLAN), (duel.a.hp, duel.b.hp)
    match = Match(duel.scenario(), sides="a")
    for seed in range(8):
        match.restart(seed)
        match.apply("strike")
        while match.question.name != "posture":
            match.apply(match.suggest())
        for agent in ("veteran", "master"):
            lost[agent] += values[start] - worth(*start, match.suggest(agent).name, False)
    assert lost["master"] < lost["veteran"] / 2


@in_rpg2
def test_it_finds_a_turn_that_pays_only_as_a_whole():
    """The archer has one round to last. To be safe, it must give an answer that only a later one makes good."""
    archer = {"name": "Archer", "max_hp": 1, "stats": {"HAB": 14}, "weapons": ["short bow"]}
    ogre = {"name": "Ogre", "max_hp": 200, "stats": {"HAB": 10}, "skills": {"melee": 9}, "weapons": ["claymore"]}
    scenario = two_sides("rpg2", archer, ogre, distance=8, forbid=["flee", "delay", "disarm", "knock_out"])
    losses = {}
    for agent in ("search", "master"):
        simulator = Simulator(played_by(scenario.changed({"sides.a.goal.survive": 1}), agent, "veteran"))
        simulator.controllers.portfolio.count = 0  # or a plan could find it
        losses[agent] = (simulator.batch(1, 0, 100, Event())[0]["winner"] != 0).sum()
    assert losses["master"] <= 1
    assert losses["search"] >= 6


@in_rpg2
def test_when_nothing_is_at_stake_it_does_what_veteran_does():
    hero = {"name": "Hero", "stats": {"HAB": 12}, "skills": {"melee": 10}, "weapons": ["claymore"]}
    match = Match(two_sides("rpg2", hero, {"name": "Sleeper", "max_hp": 1, "helpless": True}), seed=1, sides="a")
    while not match.over:
        match.apply(match.suggest("master:quick"))
    assert (match.winner, match.round) == ("a", 1)


@in_rpg2
def test_its_plans_keep_to_what_is_forbidden_and_to_its_own_side():
    scenario = load("tavern-brawl", {"forbid": ["knock_out", "offensive"], "max_rounds": 8})
    simulator, plans = Simulator(played_by(scenario, "master:256", "veteran"), external=[0], advised=True), 0
    for number in range(4):
        simulator.begin(1, number)
        while not simulator.over:
            simulator.answer(simulator.controllers.suggested)  # which raises if it is illegal
        plans += simulator.fight.plans[0].count
        assert simulator.fight.plans[1].next_round == 0
    assert plans > 0


@pytest.mark.xdist_group("degenesis")
def test_its_sealed_bid_varies_in_one_and_the_same_position():
    """At this distance it is a close thing whether a bid can serve in the first round."""
    match, bids = Match(mirror_duel("degenesis").changed({"distance": 8})), Counter()
    for seed in range(12):
        match.restart(seed)
        assert match.question.name == "bid"
        bids[match.suggest("master:48").name] += 1
    assert len(bids) > 1


@in_rpg2
def test_its_levels_have_french_names_and_an_unknown_one_is_refused():
    result = simulate(DATA / "rpg2-duel.toml", 1, seed=1, agents={"a": "maître:rapide"})
    assert result.summary.sides["a"].agent == "master:quick"
    assert "as in master:500" in refusal("run", DATA / "rpg2-duel.toml", "--agent", "a=master:fast")


@every_system
def test_the_win_chance_falls_with_wounds_and_rises_with_the_enemys(system):
    duel = mirror_duel(system)
    chances = []
    for wounded in (0, None, 1):
        document = duel.document(brief=True)
        if wounded is not None:
            duel.fighter_tables(document)[wounded]["hp"] = max(1, duel.fighters[wounded].spec.full_hp // 4)
        match, seen = Match(document, seed=1), []
        for seed in range(20):
            match.restart(seed)
            seen.append(0.0 if match.over else match.evaluate().win_chance)
        chances.append(sum(seen))
    assert chances == sorted(chances)


@in_rpg2
def test_an_evaluation_covers_the_legal_actions_and_changes_nothing():
    match = Match("bridge-ambush", seed=1)
    prior, twin = match.evaluate().prior, match.clone()
    assert list(prior) == match.legal_actions()
    assert sum(prior.values()) == pytest.approx(1)
    assert max(prior, key=prior.get) == match.suggest("learned")
    assert match.evaluate() == twin.evaluate()
    with pytest.raises(InputError, match="no network judges rpg2 in mode chase"):
        Match("coast-road-pursuit", seed=1).evaluate()
