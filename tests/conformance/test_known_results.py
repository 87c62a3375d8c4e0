"""Exact odds, golden replays, and the shipped content."""

import math
import re

import pytest

from rixe.experiments import simulate
from rixe.experiments.analyses.replays import replay
from rixe.scenarios import load, shipped
from rixe.scenarios.files.reading import read_toml
from rixe.sim.interface import catalogue
from support import DATA
from support.golden import assert_golden
from support.modes import every_mode, every_system, played_by, scenarios_of
from support.table import two_sides


@every_system
def test_the_duel_gives_its_exact_odds(system):
    path = DATA / f"{system}-duel.toml"
    exact = re.search(r"a wins (\S+), b wins (\S+), draw (\S+), (\S+) rounds", path.read_text(encoding="utf-8"))
    *shares, rounds = map(float, exact.groups())
    summary = simulate(path, 200_000, seed=1, rows=False).summary
    for estimate, truth in zip((summary.sides["a"].win, summary.sides["b"].win, summary.draw), shares, strict=True):
        assert estimate.mean == pytest.approx(truth, abs=1e-4 + 4 * math.sqrt(truth * (1 - truth) / summary.fights))
    assert summary.rounds.mean == pytest.approx(rounds, abs=1e-3 + 2 * summary.rounds.half_width)


@every_mode
def test_golden_replay(system, mode):
    scenario = load(catalogue.system(system).example) if mode == "skirmish" else scenarios_of(system, mode)[0]
    text = "\n".join(replay(played_by(scenario, "basic"), 1, 0).lines())
    assert_golden(f"tests/data/golden/{system}-{mode}.txt", f"{scenario.name}\n{text}\n")


@every_system
def test_every_foe_of_the_bestiary_fights_under_both_its_names(system):
    bestiary = read_toml(shipped.bestiary(system), "bestiary")[0]
    names = [foe["name"] for foe in bestiary["fighter"]] + list(bestiary["also_called"])
    for name in names:
        scenario = two_sides(system, {"like": name}, {"like": name}).changed({"sides.a.players": True})
        assert scenario.warnings == ()
        assert replay(scenario, 1, 0).ending != "under_way"


@every_system
def test_shipped_scenarios_are_titled_and_raise_no_warning(system):
    names = [name for name, path in shipped.encounters().items() if path.parent.name == system]
    assert len(names) >= 4
    for scenario in map(load, names):
        assert (scenario.system, scenario.warnings) == (system, ())
        assert scenario.spec.title
