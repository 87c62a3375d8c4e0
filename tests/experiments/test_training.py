"""`rixe train`."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from rixe.agents.learned.policies import read_policy, shipped_policy
from rixe.agents.runtime.spaces import Layout
from rixe.agents.training.classroom import Lessons
from rixe.agents.training.recipe import Recipe
from rixe.experiments import simulate, training
from rixe.experiments.curriculum.fights import VariedFights
from rixe.experiments.training import train
from rixe.scenarios import InputError, load
from support.commands import refusal, rixe
from support.solved_duels import DUELS

pytestmark = pytest.mark.xdist_group("rpg2")

DUEL = "duel-at-dawn"
SMALL = Recipe(environments=32, horizon=8)
BATCH = 256


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def test_without_pytorch_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert 'pip install ".[train]"' in refusal("train", DUEL, "--out", tmp_path / "p.npz")


def test_nothing_else_imports_pytorch():
    modules = "rixe.experiments.cli, rixe.experiments.training, rixe.sim.envs.single"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; sys.exit('torch' in sys.modules)"], check=True)


def test_it_learns_what_its_teacher_does_not_know_and_the_file_plays_as_tested(torch, tmp_path):
    out = tmp_path / "p.npz"
    arguments = ("--teacher", "random", "--steps", 300_000, "--seed", 1, "-n", 2000, "--jobs", 1)
    result = rixe("train", DUEL, "--out", out, *arguments, "--json").json
    wins = result["test"]["veteran"]["win"]
    assert wins["low"] > simulate(DUEL, 2000, 1, agents={"challenger": "random"}).summary.sides["challenger"].win.high
    assert result["curve"][-1]["training_win"] > result["curve"][1]["training_win"] + 0.05
    agents = ("--agent", f"challenger={out}", "--agent", "champion=veteran")
    played = rixe("run", DUEL, *agents, "--seed", 1, "-n", 2000, "--json").json
    assert played["sides"]["challenger"]["win"] == pytest.approx(wins)
    assert pl.read_csv(tmp_path / "p.curve.csv")["steps"].to_list() == [point["steps"] for point in result["curve"]]


def test_a_system_is_tested_on_other_scenarios_and_its_policy_plays_any(torch, tmp_path):
    out = tmp_path / "p.npz"
    outcome = rixe("train", "rpg2", "--out", out, "--steps", 1, "--scenarios", 8, "-n", 40, "--seed", 1)
    assert "Final test, on 2 scenarios kept out of training" in outcome.out
    assert rixe("run", "wyvern-hunt", "--agent", f"hunters={out}", "-n", 5).status == 0


def test_a_policy_that_is_taken_over_plays_as_it_did(torch, tmp_path):
    still = replace(SMALL, rate=0.0)
    first = train(DUEL, tmp_path / "first.npz", 4 * BATCH, 1, fights=1, recipe=SMALL).policy
    second = train("bridge-ambush", tmp_path / "second.npz", BATCH, 2, fights=1, recipe=still, start=first).policy
    fights = [simulate(DUEL, 50, 1, agents={"challenger": str(policy)}).fighters for policy in (first, second)]
    assert fights[0].equals(fights[1])


def test_lessons_alone_teach_a_better_play_than_veterans(torch, tmp_path):
    duel, recipe = DUELS["a guard worth keeping"], Recipe(environments=128, horizon=16)
    result = train(duel.scenario(), tmp_path / "p.npz", 0, 1, lessons=30_000, fights=10_000, recipe=recipe)
    assert {point.phase for point in result.curve} == {"lessons"}
    assert result.test["veteran"].gain.low > 0  # the best possible play gains 8 points


def test_varied_training_goes_on_from_the_shipped_policy_and_keeps_a_win_chance(torch, tmp_path):
    fights, recipe = VariedFights("rpg2", 8), replace(SMALL, embedded=64, hidden=128, advised=True)
    result = train(fights, tmp_path / "p.npz", 2 * BATCH, 1, fights=8, recipe=recipe, start="learned", lessons=BATCH)
    network = read_policy(result.policy, fights[0]).network
    assert [point.phase for point in result.curve] == ["ppo", "lessons"]
    assert network.judges
    assert network.advised


def test_it_takes_the_shape_of_the_policy_that_it_starts_from(torch, tmp_path):
    result = train(DUEL, tmp_path / "p.npz", 1, 1, fights=8, start="learned")
    network, shipped = read_policy(result.policy, load(DUEL)).network, shipped_policy(load(DUEL)).network
    assert (network.advised, network.second.width) == (True, shipped.second.width)


def test_caution_is_highest_for_a_question_whose_leads_prove_false(torch):
    from rixe.agents.training.learner import Learner

    layout, rng = Layout(load(DUEL).mode, 2, briefed=True), np.random.default_rng(1)
    learner = Learner(layout, replace(SMALL, advised=True), 1)
    sound, false = (layout.action_names.index(name) for name in ("posture: normal", "defence: parry"))
    with torch.no_grad():
        learner.model.heads.bias[[sound + 1, false + 1]] = 3  # a lead of 2 over the advice, whose bonus is 1
    advice, seen = np.repeat([sound, false], 500), {name: np.zeros_like(a) for name, a in layout.empty(1000).items()}
    values = np.column_stack([np.zeros(1000), np.repeat([0.02, -0.02], 500) + rng.normal(0, 0.1, 1000)])
    tried = np.column_stack([advice, advice + 1]), np.ones((1000, 2), bool)
    learner.fit_caution([Lessons(seen["fight"], seen["fighters"], np.full(1000, 2), *tried, values, np.zeros(1000))])
    assert learner.model.caution[sound] < 2 < learner.model.caution[false]


def test_the_same_seed_gives_the_same_policy(torch, tmp_path):
    files = [
        train(DUEL, tmp_path / f"{n}.npz", 3 * BATCH, seed, fights=1, recipe=SMALL).policy.read_bytes()
        for n, seed in enumerate((1, 1, 2))
    ]
    assert files[0] == files[1] != files[2]


def test_an_interrupted_run_goes_on_from_its_checkpoint(torch, tmp_path, monkeypatch):
    """Fights start afresh where imitation ends, so a run cut there must end exactly as a whole one does."""
    from rixe.agents.training.learner import Learner

    def interrupt(*_):
        raise KeyboardInterrupt

    settings = {"fights": 1, "recipe": SMALL}
    whole = train(DUEL, tmp_path / "whole.npz", 5 * BATCH, 1, imitation=2 * BATCH, **settings)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Learner, "improve", interrupt)
        train(DUEL, tmp_path / "cut.npz", 5 * BATCH, 1, imitation=2 * BATCH, **settings)
    resumed = train(DUEL, tmp_path / "cut.npz", resume=True, **settings)
    assert resumed.policy.read_bytes() == whole.policy.read_bytes()
    longer = train(DUEL, tmp_path / "cut.npz", 6 * BATCH, resume=True, **settings)
    assert [point.steps for point in longer.curve] == [2 * BATCH, 5 * BATCH, 6 * BATCH]


def test_a_checkpoint_of_anything_else_is_refused(torch, tmp_path):
    out, settings = tmp_path / "p.npz", {"subject": DUEL, "fights": 1, "recipe": SMALL}
    train(out=out, steps=BATCH, seed=1, **settings)
    for change in (
        {"subject": "bridge-ambush"},
        {"seed": 2},
        {"opponent": "basic"},
        {"recipe": replace(SMALL, hidden=8)},
    ):
        with pytest.raises(InputError, match=r"p.checkpoint: comes from other settings"):
            train(out=out, resume=True, **settings | change)
    for content in (b"junk", out.read_bytes()):
        (tmp_path / "p.checkpoint").write_bytes(content)
        with pytest.raises(InputError, match=r"p.checkpoint: is damaged"):
            train(out=out, resume=True, **settings)


def test_training_dice_are_not_those_of_the_test(torch, tmp_path, monkeypatch):
    seeds, reset = [], training.CombatVectorEnv.reset
    monkeypatch.setattr(
        training.CombatVectorEnv, "reset", lambda envs, seed: seeds.append(seed) or reset(envs, seed=seed)
    )
    train(DUEL, tmp_path / "p.npz", 2 * BATCH, 1, fights=1, recipe=SMALL)
    assert len(set(seeds)) == 3
    assert min(seeds) > 2**53


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((DUEL, "--resume"), "to go on from"),
        ((DUEL, "--resume", "--overwrite"), "Keep one"),
        ((DUEL, "--side", "nobody"), 'there is no side "nobody"'),
        ((DUEL, "--teacher", "vetran"), 'unknown agent "vetran"'),
        ((DUEL, "--opponent", "vetran"), 'unknown agent "vetran"'),
        ((DUEL, "--steps", 10, "--imitation", 11), "imitation cannot be 11"),
        ((DUEL, "--scenarios", 5), "is for a whole system"),
        ((DUEL, "--varied"), "--varied is for a whole system"),
        ((DUEL, "--from", "veteran"), "veteran is not a policy"),
        ((DUEL, "--steps", 0), "steps cannot be 0"),
        (("rpg2", "--varied", "--teacher", "basic"), "the teacher is veteran"),
        (("rpg2", "--side", "a"), "learns every side"),
        (("rpg2", "--set", "distance=3"), "--set changes one scenario"),
        (("rpg3",), "there is no such file"),
    ],
)
def test_bad_flags_are_refused_and_leave_nothing(torch, arguments, message, tmp_path):
    assert message in refusal("train", *arguments, "--out", tmp_path / "p.npz")
    assert not any(tmp_path.iterdir())


def test_it_overwrites_nothing_unasked(tmp_path):
    (tmp_path / "p.curve.csv").write_text("mine")
    assert "p.curve.csv already exists" in refusal("train", DUEL, "--out", tmp_path / "p.npz")
