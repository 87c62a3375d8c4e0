"""Scenarios that once gave wrong figures."""

import tomllib

import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import simulate
from rixe.scenarios import load
from rixe.scenarios.files.writing import to_toml
from rixe.scenarios.staging.saved_state import snapshot
from rixe.sim.deusex.state import Question
from support import DATA
from support.deusex import Scene, fencer, gunman, person
from support.table import two_sides

pytestmark = pytest.mark.xdist_group("deusex")

CASES = DATA / "cases" / "deusex"


def test_a_critical_hits_beyond_100_metres():
    fighters = simulate(load(CASES / "deusex-critical-misses.toml"), 20_000, seed=1, jobs=1).fighters
    assert fighters["hits"].sum() / 20_000 == pytest.approx(3 * 0.1**2 * 0.9 + 0.1**3, abs=0.004)


def test_a_critical_shot_out_of_a_melee_reaches_any_range():
    foes = [fencer("Near", at=[1, 0]), person("Far", at=[120, 0], speed=0)]
    scene = Scene(gunman("A", "sniper rifle", at=[0, 0]), foes).answers("A", Question.TARGET, "Far").idle("Far")
    assert scene.rolls(A=(10, 10, 1), Near=(1, 2, 3))["A"].hits == 1


def test_the_veteran_stays_out_of_its_own_blast():
    fighters = simulate(load(CASES / "deusex-own-grenade.toml"), 500, seed=1, jobs=1).fighters
    assert fighters.filter(side="a")["damage_taken"].sum() == 0


@pytest.mark.parametrize("weapons", [["assault rifle", "grenade"], ["grenade", "pistol"], ["rocket launcher", "knife"]])
def test_veterans_never_catch_their_own_side(weapons):
    squad = {"like": "soldier", "count": 4, "weapons": weapons}
    harmless = {"name": "Dummy", "count": 4, "speed": 0, "agent": "basic", "weapons": [{"multiplier": 0}]}
    scenario = two_sides("deusex", squad, harmless, distance=18, now={"round": 8})
    result = simulate(scenario, 200, seed=1, jobs=1)
    assert result.summary.sides["a"].win.mean > 0.95
    assert result.fighters.filter(side="a")["damage_taken"].mean() < 0.2


@pytest.mark.parametrize("number", range(4))
def test_every_saved_round_goes_on_as_the_fight_did(number):
    scenario = load(CASES / "saved-round-drifts.toml")
    simulator, saves = Simulator(scenario, logged=True), []
    simulator.before_round = lambda: saves.append(to_toml(snapshot(scenario, simulator.fight)))
    simulator.begin(1, number)
    told = [line.text for line in simulator.new_sentences()]
    for save in saves[:4]:
        resumed = Simulator(load(tomllib.loads(save)), logged=True)
        resumed.begin(1, number)
        rest = [line.text for line in resumed.new_sentences()]
        assert rest == told[told.index(rest[0]) :]
