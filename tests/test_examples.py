"""The scripts in examples/, at a tiny size."""

import csv
import io
import re
import runpy
import sys

import pytest

from rixe.experiments import simulate
from rixe.scenarios import load
from support import ROOT
from support.commands import rixe
from support.files import write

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


def test_maskable_ppo_trains_a_model_that_plays_on_the_command_line(example, tmp_path, monkeypatch):
    pytest.importorskip("sb3_contrib")
    monkeypatch.chdir(tmp_path)
    printed = example("maskable_ppo.py", "--steps", 16_384, "--points", 1, "--fights", 200, "--out", "duel.zip")
    before, after = csv.DictReader(io.StringIO(printed))
    assert (before["steps"], after["steps"]) == ("0", "16384")
    assert float(after["win"]) > float(before["win"]) + 0.1
    text = (ROOT / "examples/maskable_ppo.py").read_text(encoding="utf-8")
    write(tmp_path, "mine.py", "\n".join(re.findall(r"^    (.*)", text.split('"""')[1], re.MULTILINE)))
    agents = ("--agent", "challenger=mine.py:duellist", "--agent", f"{load('duel-at-dawn').sides[1].name}=veteran")
    shown = rixe("run", "duel-at-dawn", "-n", 200, "--seed", 1_000_000, *agents, "--json").json
    assert shown["sides"]["challenger"]["win"]["mean"] == pytest.approx(float(after["win"]))


def test_the_study_answers_its_three_questions(example, tmp_path):
    pytest.importorskip("matplotlib")
    printed = example("weapon_study.py", "--duels", 30, "--out", tmp_path)
    assert printed.count("?") == 3 and (tmp_path / "charts.png").stat().st_size > 10_000
    dagger, halberd = (re.search(rf"│ {name} +┆ ([\d.]+)", printed)[1] for name in ("dagger", "halberd"))
    assert float(dagger) < 6 < float(halberd)  # 1d6 against 3d6, on the head
