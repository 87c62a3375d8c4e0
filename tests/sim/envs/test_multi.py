"""The PettingZoo environment."""

import numpy as np
import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError
from rixe.sim.envs.sampler import FairScenarios
from support.envs import NO_DECISION
from support.modes import every_mode, every_system, played_by, scenarios_of

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, seed_test

from rixe.sim.envs.multi import CombatAECEnv

rpg2 = pytest.mark.xdist_group("rpg2")


@every_system
@pytest.mark.parametrize("agent_for", ["side", "fighter"])
def test_pettingzoo_accepts_it(system, agent_for):
    api_test(CombatAECEnv(system=system, agent_for=agent_for, render_mode="ansi", strict=True), num_cycles=300)
    seed_test(lambda: CombatAECEnv(system=system, agent_for=agent_for), num_cycles=100)


@rpg2
@pytest.mark.parametrize("agent_for", ["side", "fighter"])
def test_it_takes_a_sampler(agent_for):
    api_test(CombatAECEnv(FairScenarios("rpg2", 4), agent_for), num_cycles=300)


def played(env):
    """Each agent's last reward and info, when all follow the teacher."""
    last = {}
    for agent in env.agent_iter():
        _, reward, over, _, info = env.last()
        last[agent] = (reward, info)
        env.step(None if over else info["teacher_action"])
    return last


@every_mode
def test_following_an_agent_gives_that_agents_fights_and_rewards_the_winning_team(system, mode):
    scenario = scenarios_of(system, mode)[0]
    env = CombatAECEnv(scenario, "fighter", teacher="basic", strict=True)
    rows = simulate(played_by(scenario, "basic"), 3, seed=5).fights.select("winner", "ending", "rounds").rows()
    for number, row in enumerate(rows):
        env.reset(seed=None if number else 5)
        last = played(env)
        for index, fighter in enumerate(scenario.fighters):
            reward, info = last[f"fighter_{index}"]
            assert (info["name"], info["winner"], info["ending"], info["rounds"]) == (fighter.id, *row)
            won = row[0] and scenario.teams[scenario.side_index(row[0])] == scenario.teams[fighter.side]
            assert reward == (0 if row[0] is None else 1 if won else -1)


@rpg2
def test_an_agent_that_is_not_deciding_sees_itself_first_and_no_question():
    env = CombatAECEnv("duel-at-dawn")
    env.reset(seed=1)
    (waiting,) = set(env.agents) - {env.agent_selection}
    ours, theirs = env.observe(env.agent_selection), env.observe(waiting)
    asked, skill = env.layout.fight_fields.index("question[0]"), env.layout.fighter_fields.index("attack_value")
    assert (ours["fight"][asked], theirs["fight"][asked]) == (1, 0)
    assert np.array_equal(ours["fighters"][:2, skill], theirs["fighters"][1::-1, skill])
    assert np.flatnonzero(theirs["action_mask"]).tolist() == [0]


@rpg2
def test_an_illegal_action_is_replaced_unless_strict():
    lenient, strict = CombatAECEnv("duel-at-dawn"), CombatAECEnv("duel-at-dawn", strict=True)
    for env in (lenient, strict):
        env.reset(seed=1)
    agent = lenient.agent_selection
    lenient.step(999)
    assert lenient.infos[agent]["illegal_action"]
    with pytest.raises(ValueError, match="action 999 is illegal"):
        strict.step(999)


@rpg2
def test_a_fight_without_a_decision_is_one_forced_step():
    env = CombatAECEnv(NO_DECISION, strict=True)
    env.reset(seed=1)
    assert not any(env.terminations.values())
    env.step(0)
    assert all(env.terminations.values())
    assert env.rewards == {"side_0": 1, "side_1": -1}


def test_an_unknown_kind_of_agent_is_refused():
    with pytest.raises(InputError, match='agent_for is "side" or "fighter"'):
        CombatAECEnv(agent_for="team")
