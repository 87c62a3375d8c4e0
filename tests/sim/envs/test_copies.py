"""A copy of an environment goes on exactly as the original does, here or in another process."""

import copy
import gc
import pickle
import subprocess
import sys

import gymnasium
import pytest

from rixe.scenarios import load
from rixe.sim.envs.sampler import FairScenarios
from rixe.sim.interface import catalogue
from support import ROOT
from support.envs import first_legal, transcript

pytestmark = pytest.mark.xdist_group("systmj")

COMBAT, SCENARIO = "rixe.sim:rixe/Combat-v0", load(catalogue.system("systmj").example, {"max_rounds": 5})


def self_play():
    pytest.importorskip("pettingzoo")
    from rixe.sim.envs.multi import CombatAECEnv

    return CombatAECEnv(SCENARIO, teacher="veteran", render_mode="ansi")


MAKERS = {
    "single": lambda: gymnasium.make(COMBAT, scenario=SCENARIO, teacher="veteran", render_mode="ansi"),
    "learned": lambda: gymnasium.make(COMBAT, scenario=SCENARIO, opponent="learned", shaping=0.5),
    "python": lambda: gymnasium.make(COMBAT, scenario=SCENARIO, opponent=first_legal),
    "vector": lambda: gymnasium.make_vec(COMBAT, num_envs=3, scenario=FairScenarios("systmj", 3, max_fighters=4)),
    "pettingzoo": self_play,
}


def under_way(kind):
    env = MAKERS[kind]()
    env.reset(seed=1)
    transcript(env, 5)
    return env


@pytest.mark.parametrize("kind", MAKERS)
def test_a_copy_goes_on_as_the_original_and_outlives_it(kind):
    env = under_way(kind)
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    steps, episodes = transcript(env, 150)
    del env
    gc.collect()
    assert episodes > 0
    assert [transcript(one, 150) for one in copies] == [(steps, episodes)] * 2


def test_copies_go_on_in_another_process():
    envs = [under_way(kind) for kind in MAKERS]
    script = (
        "import pickle, sys; from support.envs import transcript;"
        "print([transcript(env, 60) for env in pickle.load(sys.stdin.buffer)])"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(envs), cwd=ROOT / "tests", capture_output=True, check=True
    )
    assert run.stdout.decode().strip() == str([transcript(env, 60) for env in envs])


def test_a_copy_does_not_need_its_opponents_file(tmp_path):
    tactics = tmp_path / "coward.toml"
    tactics.write_text('[[rule]]\nthen = "flee"\n')
    env = gymnasium.make(COMBAT, scenario=SCENARIO, opponent=str(tactics))
    env.reset(seed=1)
    stored = pickle.dumps(env)
    tactics.unlink()
    assert transcript(pickle.loads(stored), 40) == transcript(env, 40)
