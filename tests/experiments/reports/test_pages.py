"""--report, short of a browser: the flag, the recorded fights and the scales."""

import re
import subprocess
import sys

import pytest

from rixe.experiments.analyses.replays import replay
from rixe.experiments.reports import charts, page, playback
from rixe.experiments.reports.playback import Playback
from rixe.experiments.storage.scenario_output import round_of
from rixe.scenarios import load
from rixe.sim.core.events import Common
from support.commands import refusal, rixe
from support.modes import every_mode, scenarios_of

on_rpg2 = pytest.mark.xdist_group("rpg2")
RUN = ("run", "bridge-ambush", "-n", 50, "--seed", 1)


def texts(playback):
    return [line.sentence.text for line in playback.lines]


@pytest.mark.parametrize("command", ["run", "stress", "balance", "sweep", "day", "arena"])
def test_an_existing_file_is_refused_before_anything_else(command, tmp_path):
    (file := tmp_path / "report.html").write_text("mine")
    assert "already exists" in refusal(command, "no-such-scenario", "--report", file)
    assert file.read_text() == "mine"


def test_a_report_needs_a_name_of_its_own(tmp_path):
    assert ".html" in refusal(*RUN, "--report", tmp_path / "fight.toml", "--overwrite")
    assert "both name" in refusal(*RUN, "--report", tmp_path / "a.html", "--out", tmp_path / "a.html")
    assert not list(tmp_path.iterdir())


@on_rpg2
@pytest.mark.parametrize("command", [RUN, ("sweep", *RUN[1:], "--vary", "distance=5,10")])
def test_a_report_goes_with_json_and_out(command, tmp_path):
    file, alone = tmp_path / "results" / "report.html", rixe(*command, "--json").json
    assert rixe(*command, "--json", "--out", file.parent, "--report", file).json == alone
    assert list(file.parent.glob("*.parquet"))
    first = file.read_bytes()
    file.write_text("old")
    assert rixe(*command, "--report", file, "--overwrite").status == 0
    assert file.read_bytes() == first


@on_rpg2
def test_only_a_report_imports_jinja():
    calls = "; ".join(f"main({[*map(str, words)]})" for words in (["--help"], ["check", "bridge-ambush"], RUN))
    code = f"import sys; from rixe.experiments.cli import main; {calls}; sys.exit('jinja2' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, "A typical fight" in done.stdout) == (0, True), done.stderr


def test_templates_have_no_words_outside_tr():
    for path in page.TEMPLATES.glob("*.html"):
        text = re.sub(r"\{% block style %\}.*?\{% endblock %\}", "", path.read_text(encoding="utf-8"), flags=re.S)
        bare = re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|&\w+;", "", text, flags=re.S)
        labels = re.findall(r'(?:title|aria-label)="([^"]*)"', bare)
        assert not re.findall(r"[A-Za-z]+", " ".join([re.sub(r"<[^>]*>", "", bare), *labels])), path.name


@every_mode
def test_a_recorded_fight_is_the_replayed_one(system, mode):
    for scenario in scenarios_of(system, mode):
        recorded, played = Playback(scenario, 3, 1), replay(scenario, 3, 1)
        assert recorded.skipped or texts(recorded) == [event.text for event in played.events]
        poses = recorded.after(played.rounds)
        ends = [(f"{pose.hp}/{most}", pose.condition) for pose, most in zip(poses, recorded.max_hp, strict=True)]
        assert ends == [(f"{one.hp}/{one.max_hp}", one.condition) for one in played.fighters.values()]
        assert (recorded.map is None) == bool(scenario.mode.whole_armies or scenario.mode.contest)


@on_rpg2
def test_each_change_shows_on_the_line_that_tells_of_it():
    scenario, seen = load("bridge-ambush"), set()
    for line in (line for number in range(10) for line in Playback(scenario, 1, number).lines):
        event = line.sentence.event
        if found := re.search(r"loses [1-9]\d*: (-?\d+) of", line.sentence.text):
            assert line.changes[event.actor].hp == int(found[1])
            seen.add("wound")
        elif event.kind == Common.MOVES:
            assert line.changes[event.actor].point == pytest.approx([cm / 100 for cm in event.values[2:4]], abs=0.011)
            seen.add("move")
        elif line.sentence.text.endswith("is dead."):
            assert line.changes[event.actor].status == "dead"
            seen.add("death")
    assert seen == {"wound", "move", "death"}


@on_rpg2
def test_a_fight_under_way_and_one_with_search_are_recorded():
    resumed = load(round_of(load("bridge-ambush"), 1, 1, 3))
    assert Playback(resumed, 1, 0).lines[0].round_number == 3
    searched = load("bridge-ambush", {"max_rounds": 2}).with_agents({"party": "search:quick"})
    assert texts(Playback(searched, 1, 0)) == [event.text for event in replay(searched, 1, 0).events]


@on_rpg2
def test_a_long_fight_skips_to_its_end(monkeypatch):
    scenario = load("bridge-ambush")
    whole = Playback(scenario, 1, 1)
    monkeypatch.setattr(playback, "MOST_LINES", 20)
    cut = Playback(scenario, 1, 1)
    assert len(cut.lines) < 40 < len(cut.lines) + cut.skipped == len(whole.lines)
    assert cut.lines[-1].sentence == whole.lines[-1].sentence
    assert [pose[2:] for pose in cut.after(999)] == [pose[2:] for pose in whole.after(999)]


def test_a_histogram_of_many_lengths_is_binned_and_loses_no_fight():
    columns = charts.histogram("", {1: 1, 50: 2, 100: 1}).columns
    assert len(columns) <= 30
    assert {label: share.mean for label, share in columns.items() if share.mean} == {
        "1–4": 0.25,
        "49–52": 0.5,
        "97–100": 0.25,
    }


@pytest.mark.parametrize("tone", ["good", "bad"])
def test_heat_only_darkens_so_that_it_survives_greyscale(tone):
    colours = [bytes.fromhex(charts.chances("", tone).paint(step / 20)[0][1:]) for step in range(21)]
    greys = [0.299 * red + 0.587 * green + 0.114 * blue for red, green, blue in colours]
    assert greys == sorted(set(greys), reverse=True)
