"""The search for blunders finds a planted one, and lists no noise."""

import importlib

import numpy as np
import pytest

from rixe.agents.tactics.reading import read_tactics
from support import ROOT
from support.table import two_sides


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module("blunders")


@pytest.mark.parametrize(("gain", "least", "most"), [(0.0, 0, 1), (0.02, 0, 4), (0.1, 185, 200)])
def test_a_race_lists_a_real_loss_and_not_noise(tool, gain, least, most):
    throws = np.random.default_rng(1).choice([-1, 0, 1], (200, 2048), p=[0.2 - gain / 2, 0.6, 0.2 + gain / 2])
    listed = sum(tool.excess(lambda count, row=row: row[:count], 0.05, 2048) is not None for row in throws)
    assert least <= listed <= most


@pytest.mark.xdist_group("rpg2")
@pytest.mark.parametrize(("order", "fault"), [("flee", "better without rule 2"), ("defend", "stalls")])
def test_a_planted_blunder_is_found(tool, tmp_path, order, fault):
    path = tmp_path / "planted.toml"
    path.write_text(f'[[rule]]\nthen = "target nearest"\n[[rule]]\nthen = "{order}"\n')
    scenario = two_sides("rpg2", {"like": "bandit"}, {"like": "bandit"}, distance=1, max_rounds=30)
    faults = [found.fault for found in tool.blunders(scenario, read_tactics(path, scenario), 1, 512)]
    assert any(text.startswith(fault) for text in faults)
    assert not any("rule 1" in text for text in faults)


@pytest.mark.xdist_group("rpg2")
def test_a_number_always_gives_the_same_odd_fight(tool):
    one, other = (tool.OddFights("rpg2", 1) for _ in range(2))
    assert one.scenario(3).document() == other.scenario(3).document() != one.scenario(4).document()
