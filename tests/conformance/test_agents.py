"""Every agent, in every mode."""

import random

import numpy as np
import pytest

from rixe.agents.registry import AGENTS
from rixe.agents.runtime.simulator import Simulator
from rixe.agents.tactics.words import measures_of, orders_of
from rixe.experiments import simulate
from rixe.experiments.analyses.replays import replay
from rixe.scenarios import shipped
from rixe.sim.core import machine, records
from rixe.sim.core.dice import deal_keys
from rixe.sim.interface import catalogue
from rixe.sim.interface.vocabulary import COMMON_ORDERS
from support.modes import every_mode, every_system, played_by, scenarios_of

SCRIPTED = [name for name in AGENTS if name not in ("search", "learned", "master")]
looking_ahead = pytest.mark.parametrize("agent", ["search:40", "master:16"])


@every_system
def test_a_skirmish_has_the_common_orders_and_a_prompt_for_each_question(system):
    mode = catalogue.system(system).modes["skirmish"]
    assert set(COMMON_ORDERS) <= set(mode.vocabulary.orders)
    assert all(question.declaration.prompt for question in mode.questions)
    assert set(mode.vocabulary.unbalanced) <= set(mode.manoeuvres)


@every_mode
def test_every_scripted_agent_plays_every_scenario(system, mode):
    for scenario in scenarios_of(system, mode):
        for agent in SCRIPTED:
            assert simulate(played_by(scenario, agent, "random"), 30, seed=1, rows=False).summary.fights == 30


@every_mode
def test_any_order_under_any_condition_is_played_legally(system, mode):
    rng = random.Random(1)
    for scenario in scenarios_of(system, mode):
        measures, orders = measures_of(scenario.mode).entries, list(orders_of(scenario.mode).entries)
        facts = [
            f"{subject} {name}" + (f" above {measure.steps[0]:g}" if measure.steps else "")
            for name, measure in measures.items()
            for subject in ("", "not", "target", "ward")
            if name != "health"
        ]
        for number in range(4):
            rules = [{"if": rng.choice(facts), "then": order} for order in rng.sample(orders, len(orders))]
            agent = played_by(scenario, {"rule": rules})
            simulator = Simulator(agent, external=range(len(scenario.sides)), advised=True)
            simulator.begin(1, number)
            for _ in range(400):
                if not simulator.over:
                    simulator.answer(simulator.controllers.suggested)  # which raises if it is illegal
            assert simulate(agent, 10, seed=number, rows=False).summary.fights == 10


@every_mode
@looking_ahead
def test_search_chooses_the_same_whatever_the_dice_to_come_and_the_secrets(system, mode, agent):
    scenario = min(scenarios_of(system, mode), key=lambda scenario: len(scenario.fighters))
    simulator = Simulator(played_by(scenario, agent), external=range(len(scenario.sides)), advised=True)
    fight, rng, decisions = simulator.fight, random.Random(1), 0
    state = records.raw(fight)[: fight.setup.state_bytes]
    for number in range(4):
        simulator.begin(1, number)
        while not simulator.over and decisions < 25 * (number + 1):
            before, suggestions = state.copy(), set()
            for key in (1, 2, 3):
                deal_keys(fight, key)
                machine.redraw_secrets(fight, fight.fighters[fight.decider].team)
                for index in range(len(scenario.fighters)):  # whatever redrawing drew is put back
                    fight.fighters[index].draws[0] = 0
                simulator.play_on()
                suggestions.add(simulator.controllers.suggested)
                state[:] = before
            assert len(suggestions) == 1
            decisions += 1
            simulator.answer(rng.choice([*suggestions, *simulator.legal_answers()]))


@every_mode
@looking_ahead
def test_search_leaves_the_fight_as_it_found_it(system, mode, agent):
    scenario = min(scenarios_of(system, mode), key=lambda scenario: len(scenario.fighters)).changed({"max_rounds": 8})
    searched = played_by(scenario, agent, "basic")
    rows = simulate(searched, 3, seed=2).fighters.filter(fight=2).select("status", "dying", "hp")
    assert list(replay(searched, 2, 2).as_dict()["fighters"].values()) == rows.to_dicts()


@every_mode
def test_a_python_policy_plays_the_same_in_a_batch_and_in_a_replay(system, mode):
    def policy(observations):
        scores = np.sin(
            np.arange(observations["action_mask"].shape[1])
            + observations["fighters"][:, :2].sum((1, 2))[:, None].round(2)
        )
        return np.where(observations["action_mask"], scores, -2).argmax(axis=1)

    scenario = played_by(scenarios_of(system, mode)[0].changed({"max_rounds": 8}), policy, "basic")
    rows = simulate(scenario, 6, seed=2).fighters.filter(fight=4).select("status", "dying", "hp")
    assert list(replay(scenario, 2, 4).as_dict()["fighters"].values()) == rows.to_dicts()


@every_mode
def test_shipped_fights_seldom_time_out(system, mode):
    for scenario in scenarios_of(system, mode):
        if scenario.name in shipped.encounters():
            assert simulate(scenario, 1000, seed=1, rows=False).summary.timeout.mean < 0.02, scenario.name
