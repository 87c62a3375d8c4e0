"""What `-v1` adds, and policies that come from one version and play in another."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rixe.agents import Match, as_policy
from rixe.agents.runtime.spaces import Layout
from rixe.experiments import replay, simulate
from rixe.scenarios import InputError, load
from rixe.sim.envs.single import CombatEnv
from rixe.sim.envs.vector import CombatVectorEnv
from support.envs import first_legal
from support.files import fight
from support.modes import every_mode, scenarios_of

rpg2 = pytest.mark.xdist_group("rpg2")

CELLAR = "the-millers-cellar"


def named(env, observation, row):
    return dict(zip(env.layout.fighter_fields, observation["fighters"][row].tolist(), strict=True))


def last_legal(seen):
    return seen["action_mask"].shape[1] - 1 - seen["action_mask"][:, ::-1].argmax(axis=1)


@every_mode
def test_it_holds_all_that_v0_sees_under_readable_names(system, mode):
    """Both play the same fights, with the actions of `-v0`."""
    scenarios = scenarios_of(system, mode)
    check_env(gymnasium.make("rixe.sim:rixe/Combat-v1", scenario=scenarios[0]).unwrapped, skip_render_check=True)
    plain = [one for one in scenarios if not one.has_errands]
    old, new = (gymnasium.make_vec(f"rixe.sim:rixe/Combat-v{n}", 16, scenario=plain) for n in (0, 1))
    rng, theirs, (ours, info) = np.random.default_rng(1), old.reset(seed=1)[0], new.reset(seed=1)
    for _ in range(100):
        assert new.observation_space.contains(ours)
        assert all(np.array_equal(array, theirs[key]) for key, array in new.layout.converted(ours, old.layout).items())
        for asked, seen in zip(info["question"], ours["fight"], strict=True):
            assert not asked or new.layout.fight_fields[(seen == 1).argmax()] == f"question.{asked.replace(' ', '_')}"
        actions = (rng.random(theirs["action_mask"].shape) * theirs["action_mask"]).argmax(axis=1)
        theirs, (ours, *_, info) = old.step(actions)[0], new.step(new.layout.actions_from(old.layout, actions))
    for names in (new.layout.fight_fields, new.layout.fighter_fields):
        assert len(set(names)) == len(names)


@rpg2
def test_arrays_are_named_after_what_they_hold():
    layout = Layout(load("duel-at-dawn").mode, 2, 1)
    assert {"question.defence", "weapons[0].range", "door_distance"} <= set(layout.fight_fields)
    assert {"action.charge", "gauges.left_leg", "ability.armour"} <= set(layout.fighter_fields)


@rpg2
def test_distances_go_on_past_fifty_metres():
    def seen(version, metres):
        env = CombatEnv(fight(distance=metres), version=version, opponent=first_legal)
        return named(env, env.reset(seed=1)[0], 1)["distance"]

    assert [seen(0, metres) for metres in (25, 50, 400)] == [0.5, 1, 1]
    assert [seen(1, metres) for metres in (25, 50, 400)] == pytest.approx([0.5, 1, 1 + np.log(8)])


@rpg2
def test_it_sees_walls_doors_and_captives():
    ann, bob = {"name": "Ann", "at": [-3, 0]}, {"name": "Bob", "at": [3, 0], "mind": "beast"}
    ground = {"wall": [{"points": [[0, -9], [0, 4]]}], "door": [{"points": [[0, 4], [0, 5]]}]}
    captive = {"name": "Cal", "at": [-3, 5], "captive": True}
    env = CombatEnv(
        fight([ann, captive], [bob], side_a={"goal": {"rescue": "Cal"}}, **ground), version=1, opponent=first_legal
    )
    observation = env.reset(seed=1)[0]
    own, cal, foe = (
        dict(zip(env.layout.fight_fields, observation["fight"], strict=True)),
        *(named(env, observation, n) for n in (1, 2)),
    )
    assert (own["has_walls"], own["must_rescue"], own["foes_must_rescue"]) == (1, 1, 0)
    assert 50 * own["door_distance"] == pytest.approx(np.hypot(3, 4.5))
    assert (cal["captive"], cal["in_sight"], cal["to_the_left"], foe["in_sight"], foe["beast"], foe["behind"]) == (
        1,
        1,
        1,
        0,
        1,
        -1,
    )
    assert 50 * foe["distance"] == pytest.approx(6) and 50 * foe["walk_distance"] > 9


@rpg2
def test_a_learner_can_make_the_new_moves_and_so_play_the_veterans_own_fights():
    env, names, rows = CombatEnv(CELLAR, teacher="veteran", strict=True, version=1), set(), []
    for number in range(6):
        (_, info), over = env.reset(seed=None if number else 1), False
        while not over:
            names.add(env.layout.action_names[info["teacher_action"]].partition(": ")[2])
            *_, over, _, info = env.step(info["teacher_action"])
        rows.append((info["winner"], info["rounds"]))
    scenario = load(CELLAR)
    played = simulate(scenario, 6, 1, agents={scenario.sides[scenario.players].name: "veteran"})
    assert "free captive" in names and rows == played.fights.select("winner", "rounds").rows()
    assert not any("captive" in name for name in CombatEnv(CELLAR).layout.action_names)


@rpg2
def test_info_says_who_is_asked_what():
    env, match, over = CombatEnv("bridge-ambush", version=1), Match("bridge-ambush", 3), False
    _, info = env.reset(seed=3)
    while not over:
        asked = match.question
        assert (info["fighter"], info["side"], info["question"]) == (asked.fighter, asked.side, asked.name)
        assert info["scenario"] == "bridge-ambush"
        match.apply(match.legal_actions()[0])
        *_, over, _, info = env.step(-1)  # which stands for the first legal answer
    assert match.over and (info["fighter"], info["question"], info["round"]) == (None, None, info["rounds"])


@rpg2
def test_a_policy_sees_its_own_version_wherever_it_plays():
    def noting(version):
        def policy(seen):
            shapes.add((version, seen["fighters"].shape[2], seen["action_mask"].shape[1]))
            return last_legal(seen)

        return as_policy(policy, version=version)

    shapes, scenario = set(), load(CELLAR, {"max_rounds": 8})
    first, second = (side.name for side in scenario.sides)
    mixed = scenario.with_agents({first: noting(1), second: noting(0)})
    result = simulate(mixed, 5, 1, decisions=True)
    layouts = [Layout(scenario.mode, 16, version) for version in (0, 1)]
    assert shapes == {(one.version, len(one.fighter_fields), len(one.action_names)) for one in layouts}
    assert result.fighters.equals(simulate(mixed, 5, 1).fighters)
    alone = replay(mixed, 1, 4).fighters  # where each is observed apart, in its own version
    assert [one.hp for one in alone.values()] == result.fighters.filter(fight=4)["hp"].to_list()
    CombatVectorEnv(2, scenario, opponent=noting(0), version=1).reset(seed=1)
    with pytest.raises(InputError, match="-v1"):
        CombatEnv(scenario, opponent=noting(1))
