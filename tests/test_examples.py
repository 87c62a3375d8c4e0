"""The scripts in examples/, at a tiny size."""

import csv
import io
import re
import runpy
import sys

import pytest

from rixe.experiments import simulate
from support import ROOT

pytestmark = pytest.mark.xdist_group("rpg2")


@pytest.fixture
def example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_the_analysis_counts_the_wins_of_the_run(example, tmp_path):
    summary = simulate("bridge-ambush", 200, seed=1, out=tmp_path).summary
    lines = example("analyse_results.py", tmp_path).splitlines()
    for name, side in summary.sides.items():
        assert str(round(200 * side.win.mean)) in next(line for line in lines if name in line).split()


def test_maskable_ppo_trains(example):
    pytest.importorskip("sb3_contrib")
    printed = example("maskable_ppo.py", "--steps", 16_384, "--points", 1, "--fights", 200)
    before, after = csv.DictReader(io.StringIO(printed))
    assert (before["steps"], after["steps"]) == ("0", "16384")
    assert float(after["win"]) > float(before["win"]) + 0.1


def test_the_study_answers_its_three_questions(example, tmp_path):
    pytest.importorskip("matplotlib")
    printed = example("weapon_study.py", "--duels", 30, "--out", tmp_path)
    assert printed.count("?") == 3 and (tmp_path / "charts.png").stat().st_size > 10_000
    dagger, halberd = (re.search(rf"│ {name} +┆ ([\d.]+)", printed)[1] for name in ("dagger", "halberd"))
    assert float(dagger) < 6 < float(halberd)  # 1d6 against 3d6, on the head
