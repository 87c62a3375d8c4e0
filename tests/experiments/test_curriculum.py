"""The fights that policies are trained on, and the lessons that rollouts give."""

import numpy as np
import pytest

from rixe.agents.learned.policies import shipped_policy
from rixe.agents.runtime.spaces import Layout
from rixe.agents.training.classroom import gather
from rixe.experiments.curriculum.fights import VariedFights
from support.solved_duels import DUELS

pytestmark = pytest.mark.xdist_group("rpg2")


def matchup(scenario):
    return frozenset(frozenset(scenario.fighters[i].spec.name for i in scenario.members(side)) for side in (0, 1))


def test_they_are_varied_the_same_each_time_and_share_no_matchup_with_their_test():
    fights = VariedFights("rpg2", 30, seed=1)
    documents = [fight.document(brief=True) for fight in fights]
    assert documents[7] == VariedFights("rpg2", 30, seed=1)[7].document(brief=True)
    assert any(document["rules"] for document in documents)
    for key in ("goal", "forbid", "abilities"):
        assert 0 < sum(f"'{key}'" in repr(document) for document in documents) < len(documents), key
    assert any(len(fight.members(0)) != len(fight.members(1)) for fight in fights)
    assert not set(map(matchup, fights)) & set(map(matchup, fights.held_back()))


def test_lessons_average_to_what_the_solver_says_a_guard_gains():
    """`veteran` goes back to the offensive posture in the next round."""
    duel = DUELS["a guard worth keeping"]
    scenario, habit = duel.scenario(), ("offensive", False)
    layout, policy = Layout(scenario.mode, 2, briefed=True), shipped_policy(scenario)
    lessons = gather([scenario.changed({"max_rounds": 30}).with_agents({"a": policy})], layout, policy, 30_000, 1.0, 1)
    guard, all_out = (layout.action_names.index(f"posture: {name}") for name in ("normal", "offensive"))
    unhurt = (lessons.fighters[:, :, layout.fighter_fields.index("hp_share")] == 1).all(axis=1)
    tried = (lessons.actions == guard) & lessons.tried & (unhurt & (lessons.actions[:, 0] == all_out))[:, None]
    gains = (lessons.values - lessons.values[:, :1])[tried]
    values, worth = duel.solve([habit])
    start = duel.a.hp, duel.b.hp
    assert len(gains) > 300
    expected = worth(*start, "normal", False) - values[start]
    assert gains.mean() == pytest.approx(expected, abs=0.01 + 3 * gains.std() / np.sqrt(len(gains)))
