"""The environments in the tools that researchers use them with."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from rixe.experiments import simulate
from rixe.scenarios import InputError, load
from rixe.scenarios.files.writing import to_toml
from rixe.sim.envs import rendering
from rixe.sim.envs.single import CombatEnv
from rixe.sim.envs.vector import CombatVectorEnv
from support.envs import first_legal, transcript
from support.files import fight, write

pytestmark = pytest.mark.xdist_group("rpg2")

COMBAT, DUEL = "rixe.sim:rixe/Combat-v1", "duel-at-dawn"


def assert_same(ours, theirs):
    """Wherever `theirs` has a value."""
    for key in (key for key in ours if key in theirs and key[0] != "_"):
        where = theirs.get(f"_{key}", slice(None))
        assert np.array_equal(ours.get(f"_{key}", where), where), key
        if isinstance(ours[key], dict):
            assert_same(ours[key], theirs[key])
        elif key == "final_obs":
            for one, other in zip(ours[key][where], theirs[key][where], strict=True):
                assert_same(one, other)
        else:
            assert np.array_equal(ours[key][where], theirs[key][where]), key


@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_behaves_as_gymnasiums_own(mode):
    options = {"scenario": [DUEL, "tavern-brawl"], "teacher": "veteran", "shaping": 0.5}
    native = gymnasium.make_vec(COMBAT, 3, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(COMBAT, 3, "sync", {"autoreset_mode": mode}, **options)
    assert native.metadata["autoreset_mode"] == mode
    ours, theirs, episodes = native.reset(seed=1), singles.reset(seed=1), 0
    for _ in range(150):
        ours, theirs = (envs.step(theirs[-1]["teacher_action"]) for envs in (native, singles))
        assert ours[1] == pytest.approx(theirs[1]) and np.array_equal(ours[2], theirs[2])
        assert ("final_obs" in ours[-1]) == ("final_obs" in theirs[-1])
        episodes += ours[2].sum()
        if mode == AutoresetMode.DISABLED and (ended := ours[2]).any():
            with pytest.raises(gymnasium.error.ResetNeeded):
                native.step([0, 0, 0])
            ours, theirs = (envs.reset(options={"reset_mask": ended}) for envs in (native, singles))
        else:
            assert_same(ours[-1], theirs[-1])
        assert_same(ours[0], theirs[0])
        theirs = ours
    assert episodes > 3


@pytest.mark.parametrize("scenario", [DUEL, [DUEL, "tavern-brawl"] * 9], ids=["copied", "shared out"])
def test_threads_change_no_episode(scenario):
    one, three = (CombatVectorEnv(7, scenario, opponent="search:2", jobs=jobs) for jobs in (1, 3))
    for envs in (one, three):
        envs.reset(seed=1)
    assert transcript(one, 20) == transcript(three, 20)
    assert transcript(one, 20) == transcript(copy.deepcopy(three), 20)


def test_a_sampler_may_rewrite_one_file(tmp_path):
    def sampler(rng):
        return str(write(tmp_path, "next.toml", to_toml(fight([{"name": "Ann", "count": next(counts)}]))))

    counts = iter([1, 1, 2, 3, 3, 1])
    env = CombatEnv(sampler)
    assert [env.reset()[0]["present"].sum() for _ in range(5)] == [2, 3, 4, 4, 2]


@pytest.fixture
def screen(monkeypatch):
    pygame = pytest.importorskip("pygame")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(rendering, "FPS", 1000)
    return pygame


@pytest.mark.filterwarnings("ignore:unclosed file:ResourceWarning")  # moviepy leaves a finished ffmpeg's pipes open
def test_a_video_is_recorded(screen, tmp_path):
    moviepy = pytest.importorskip("moviepy")
    env = gymnasium.make(COMBAT, scenario=DUEL, teacher="veteran", render_mode="rgb_array")
    env = gymnasium.wrappers.RecordVideo(env, tmp_path / "videos")
    (_, info), over, steps = env.reset(seed=1), False, 0
    while not over:
        *_, over, _, info = env.step(info["teacher_action"])
        steps += 1
    env.close()
    with moviepy.VideoFileClip(next((tmp_path / "videos").glob("*.mp4"))) as clip:
        frames = list(clip.iter_frames())
    assert len(frames) == steps + 1 and not np.array_equal(frames[0], frames[-1])


def test_a_window_and_a_vector_show_the_same_picture(screen):
    shown, drawn = (CombatEnv("the-millers-cellar", render_mode=mode) for mode in ("human", "rgb_array"))
    envs = CombatVectorEnv(2, "the-millers-cellar", render_mode="rgb_array")
    for env in (shown, drawn, envs):
        env.reset(seed=1)
    assert np.array_equal(screen.surfarray.array3d(screen.display.get_surface()).swapaxes(0, 1), drawn.render())
    assert np.array_equal(envs.render()[0], drawn.render())
    shown.close()
    assert not screen.display.get_init()


@pytest.mark.parametrize("scenario", ["the-millers-cellar", "coast-road-pursuit"])
def test_pettingzoo_renders_it_and_reads_its_state(screen, scenario):
    checks = pytest.importorskip("pettingzoo.test")
    from pettingzoo.test.state_test import test_state, test_state_space

    from rixe.sim.envs.multi import CombatAECEnv

    checks.render_test(lambda render_mode: CombatAECEnv(scenario, render_mode=render_mode, version=1))
    env = CombatAECEnv(scenario, "fighter", version=1)
    checks.api_test(env, num_cycles=50)
    test_state_space(env)
    test_state(env, 20)
    env.reset(seed=1)
    assert env.infos[env.agent_selection]["fighter"] == env.infos[env.agent_selection]["name"]
    rows = env.state()[len(env.layout.fight_fields) :].reshape(env.layout.max_fighters, -1)
    sides = [fighter.side for fighter in load(scenario).fighters]
    assert rows[: len(sides), -6:-2].argmax(axis=1).tolist() == sides and not rows[len(sides) :].any()
    own = env.observe("fighter_1")["fighters"][0]
    assert np.array_equal(rows[1, : len(own)], own)


def test_stable_baselines_steps_the_native_vector_as_it_would_single_ones():
    vec_env = pytest.importorskip("stable_baselines3.common.vec_env")
    from rixe.sim.envs.sb3 import CombatVecEnv

    pair = CombatVecEnv(3, DUEL), vec_env.DummyVecEnv([lambda: CombatEnv(DUEL, version=1)] * 3)
    for envs in pair:
        envs.seed(5)
    seen, ends = [envs.reset() for envs in pair], 0
    for _ in range(40):
        assert_same(*seen)
        assert np.array_equal(*(envs.env_method("action_masks") for envs in pair))
        seen, rewards, ended, infos = zip(*(envs.step(first_legal(seen[0])) for envs in pair), strict=True)
        assert np.array_equal(*rewards) and np.array_equal(*ended)
        for index in np.flatnonzero(ended[0]):
            assert_same(*(info[index]["terminal_observation"] for info in infos))
            ends += 1
    assert ends


@pytest.mark.parametrize("version", [0, 1])
def test_a_model_comes_back_as_an_agent(version):
    contrib = pytest.importorskip("sb3_contrib")
    from stable_baselines3 import PPO

    from rixe.sim.envs.sb3 import CombatVecEnv, policy_of

    envs, env = CombatVecEnv(2, DUEL, max_fighters=2, version=version), CombatEnv(DUEL, max_fighters=2, version=version)
    model, rows = contrib.MaskablePPO("MultiInputPolicy", envs, seed=1), []
    for number in range(3):
        (seen, _), over = env.reset(seed=None if number else 1), False
        while not over:
            seen, _, over, _, info = env.step(
                model.predict(seen, action_masks=env.action_masks(), deterministic=True)[0]
            )
        rows.append((info["winner"], info["rounds"]))
    result = simulate(DUEL, 3, 1, agents={load(DUEL).sides[0].name: policy_of(model)})
    assert result.fights.select("winner", "rounds").rows() == rows
    with pytest.raises(InputError, match="takes no action masks"):
        policy_of(PPO("MultiInputPolicy", envs))
