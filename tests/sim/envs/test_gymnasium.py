"""The Gymnasium environments' own behaviour. What every mode must do is in tests/conformance."""

import gymnasium
import numpy as np
import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError
from rixe.sim.envs.single import CombatEnv
from rixe.sim.envs.vector import CombatVectorEnv
from support.envs import NO_DECISION

pytestmark = pytest.mark.xdist_group("rpg2")

DUEL = "duel-at-dawn"


def same(one, other):
    return all(np.array_equal(one[name], other[name]) for name in one)


def episode(env, seed=None):
    """The first info, every reward and the last info, following the teacher."""
    (_, first), rewards, over = env.reset(seed=seed), [], False
    info = first
    while not over:
        _, reward, over, _, info = env.step(info["teacher_action"])
        rewards.append(reward)
    return first, rewards, info


def last_legal(observations):
    return (observations["action_mask"] * np.arange(1, observations["action_mask"].shape[1] + 1)).argmax(axis=1)


@pytest.mark.parametrize("action", [-1, 30, 10_000])
def test_an_illegal_action_becomes_the_first_legal_one_and_is_reported(action):
    wrong, right = CombatEnv(DUEL), CombatEnv(DUEL)
    wrong.reset(seed=1)
    first = right.reset(seed=1)[1]["action_mask"].argmax()
    replaced, played = wrong.step(action), right.step(first)
    assert same(replaced[0], played[0])
    assert (replaced[4]["illegal_action"], played[4]["illegal_action"]) == (True, False)


def test_a_vector_reports_which_actions_were_illegal():
    envs = CombatVectorEnv(3, DUEL)
    legal = envs.reset(seed=1)[1]["action_mask"].argmax(axis=1)
    assert envs.step([legal[0], -5, legal[2]])[4]["illegal_action"].tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("make", "action"), [(CombatEnv, 30), (lambda **keys: CombatVectorEnv(2, **keys), np.array([30, 30]))]
)
def test_strict_mode_raises_and_leaves_the_fight_as_it_was(make, action):
    strict, other = make(scenario=DUEL, strict=True), make(scenario=DUEL)
    legal = strict.reset(seed=1)[1]["action_mask"].argmax(axis=-1)
    other.reset(seed=1)
    with pytest.raises(ValueError, match=r"action 30 is illegal. The legal ones are: 0 \(action: wait\)"):
        strict.step(action)
    assert same(strict.step(legal)[0], other.step(legal)[0])


def test_a_fight_that_ends_before_any_decision_is_one_forced_step():
    env = CombatEnv(NO_DECISION, side="later", strict=True)
    assert np.flatnonzero(env.reset(seed=1)[1]["action_mask"]).tolist() == [0]
    _, reward, terminated, truncated, info = env.step(0)
    assert (reward, terminated, truncated, info["winner"], info["outcome"]) == (-1, True, False, "late", -1)
    assert env.step(0)[1] == 0

    envs = CombatVectorEnv(2, NO_DECISION)
    envs.reset(seed=1)
    assert [envs.step([0, 0])[1].tolist() for _ in range(3)] == [[1, 1], [0, 0], [1, 1]]


def test_reset_without_a_seed_goes_on_to_the_next_fight():
    env = CombatEnv(DUEL, teacher="basic")
    played = [episode(env, seed) for seed in (7, None, None, 7)]
    assert [(first["seed"], first["fight"]) for first, _, _ in played] == [(7, 0), (7, 1), (7, 2), (7, 0)]
    assert played[0][1] == played[3][1]
    assert CombatEnv(DUEL).reset()[1]["seed"] != CombatEnv(DUEL).reset()[1]["seed"]


def test_a_reset_mask_restarts_only_those_environments():
    envs = CombatVectorEnv(2, DUEL, teacher="basic")
    start, info = envs.reset(seed=1)
    for _ in range(2):
        later, *_, info = envs.step(info["teacher_action"])
    mixed, _ = envs.reset(seed=1, options={"reset_mask": np.array([True, False])})
    assert not np.array_equal(start["fighters"][0], later["fighters"][0])
    assert all(np.array_equal(mixed[name], [start[name][0], later[name][1]]) for name in mixed)


@pytest.mark.parametrize("scenario", [NO_DECISION, lambda rng: NO_DECISION])
def test_a_list_of_sides_gives_each_episode_one_of_them(scenario):
    envs = CombatVectorEnv(64, scenario, side=["late", "later"])
    envs.reset(seed=1)
    assert 16 < np.count_nonzero(envs.step(np.zeros(64, int))[1] > 0) < 48


def test_shaping_adds_the_same_to_every_return():
    env = CombatEnv("bridge-ambush", teacher="veteran", shaping=0.5)
    played = [episode(env, seed) for seed in range(6)]
    assert all(any(rewards[:-1]) for _, rewards, _ in played)
    env = CombatEnv(DUEL, teacher="veteran", shaping=0.5)  # whose first decision comes before any blow
    for _, rewards, last in (episode(env, seed) for seed in range(6)):
        assert sum(rewards) == pytest.approx(last["outcome"], abs=1e-6)


def test_what_a_step_returns_is_not_changed_by_the_next():
    for env in (CombatEnv(DUEL, teacher="basic"), CombatVectorEnv(2, DUEL, teacher="basic")):
        observation, info = env.reset(seed=1)
        kept, mask, later = {k: v.copy() for k, v in observation.items()}, info["action_mask"].copy(), info
        for _ in range(3):
            later = env.step(later["teacher_action"])[4]
        assert same(observation, kept)
        assert np.array_equal(info["action_mask"], mask)


def test_a_python_opponent_plays_as_it_does_in_a_batch():
    env = CombatEnv(DUEL, opponent=last_legal, teacher="basic")
    ours, theirs = (side.name for side in env._setting.setup.scenario.sides)
    rows = [(info["winner"], info["rounds"]) for _, _, info in (episode(env, seed) for seed in (3, None, None, None))]
    batch = simulate(DUEL, 4, seed=3, agents={ours: "basic", theirs: last_legal})
    assert rows == batch.fights.select("winner", "rounds").rows()


def test_a_python_opponent_is_asked_about_many_fights_at_once():
    sizes = []

    def opponent(observations):
        sizes.append(len(observations["fight"]))
        return last_legal(observations)

    envs = CombatVectorEnv(8, DUEL, opponent=opponent, teacher="basic")
    _, info = envs.reset(seed=1)
    for _ in range(5):
        info = envs.step(info["teacher_action"])[4]
    assert 1 < max(sizes) <= 8


def test_a_python_opponent_that_cheats_is_refused():
    env = CombatEnv(DUEL, opponent=lambda observations: np.full(len(observations["fight"]), -1), teacher="basic")
    with pytest.raises(InputError, match="chose the illegal action -1"):
        episode(env, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scenario": "no-such-fight"}, "no shipped scenario of that name"),
        ({"scenario": []}, "empty list"),
        ({"scenario": [DUEL, "battle-of-the-ford"], "max_fighters": 128}, "differ in system or mode"),
        ({"scenario": DUEL, "system": "fluid"}, "is a rpg2 scenario"),
        ({"side": "nobody"}, 'there is no side "nobody"'),
        ({"side": []}, "side is an empty list"),
        ({"opponent": "vetran"}, 'unknown agent "vetran"'),
        ({"teacher": last_legal}, "a teacher cannot be a Python function"),
        ({"teacher": 3}, "an agent is a name"),
        ({"max_fighters": 3}, "Raise max_fighters"),
        ({"max_fighters": 129}, "max_fighters cannot be 129"),
        ({"max_fighters": 8.5}, "max_fighters cannot be 8.5"),
        ({"shaping": float("nan")}, "shaping cannot be nan"),
        ({"shaping": "yes"}, "shaping cannot be 'yes'"),
        ({"render_mode": "film"}, "render"),
        ({"version": 2}, "version cannot be 2"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, message):
    for make in (CombatEnv, CombatVectorEnv):
        with pytest.raises(ValueError, match=message):
            make(**arguments)


def test_a_vector_refuses_a_wrong_count_of_anything():
    with pytest.raises(InputError, match="num_envs cannot be 0"):
        CombatVectorEnv(0)
    envs = CombatVectorEnv(2)
    with pytest.raises(ValueError, match="give one seed, or 2"):
        envs.reset(seed=[1, 2, 3])
    envs.reset(seed=1)
    for actions in ([0], [0.0, 1.0]):
        with pytest.raises(ValueError, match="give 2 whole numbers"):
            envs.step(actions)


def test_a_step_needs_a_reset_first():
    for env, action in ((CombatEnv(), 0), (CombatVectorEnv(1), [0])):
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(action)
