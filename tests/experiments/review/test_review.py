"""Records, and what a review reads in them."""

import io
import json
from pathlib import Path

import pytest

from rixe.experiments import replay
from rixe.experiments.review import review
from rixe.experiments.review.levels import levels_of
from rixe.experiments.review.replaying import replayed
from rixe.experiments.review.weighing import Evaluator
from rixe.experiments.table import Table
from rixe.experiments.table.records import played_record, read_record
from rixe.scenarios import load
from rixe.sim.interface import catalogue
from support.at_table import played_to_the_end
from support.commands import refusal, rixe
from support.files import fight
from support.modes import every_mode, every_system, played_by, scenarios_of

in_rpg2 = pytest.mark.xdist_group("rpg2")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read_levels(scenario, count=5):
    fights = [replayed(played_record(scenario, 1, number), "x").steps for number in range(count)]
    return list(levels_of(fights, Evaluator(1, 400, 1, lambda count: None)).values())


def edit(path, change):
    record = json.loads(Path(path).read_bytes())
    change(record)
    Path(path).write_text(json.dumps(record))


@every_mode
def test_a_record_holds_its_replay(system, mode):
    scenario = scenarios_of(system, mode)[0]
    record, played = played_record(scenario, 4, 2), replay(scenario, 4, 2)
    assert (record.winner, record.ending) == (played.winner, played.ending)
    assert record.fighters == {key: {"status": one.status, "hp": one.hp} for key, one in played.fighters.items()}
    assert [tuple(die[1:]) for fact in record.steps for die in fact.dice] == [d for e in played.events for d in e.dice]
    assert replayed(record, "x").exact
    record.fighters = {}
    assert len(replayed(record, "x").courses) == played.rounds


@every_system
def test_known_levels_are_read(system):
    scenario = played_by(load(catalogue.system(system).example), "level:15", "level:85")
    low, high = (one for one in read_levels(scenario, 3))
    assert (low.strays, high.strays) == (0, 0)
    assert low.level.high < high.level.mean and low.level.mean < high.level.low
    assert low.level.low - 5 <= 15 <= low.level.high + 5 and high.level.low - 5 <= 85 <= high.level.high + 5


@in_rpg2
def test_play_at_random_is_low_and_expert_play_is_high():
    wild, expert = read_levels(played_by(load("bridge-ambush"), "random", "veteran"), 3)
    assert wild.strays > 10 and wild.level.mean < 30
    assert expert.level.high == 100 and expert.level.mean > 80


@in_rpg2
def test_a_blunder_is_found_and_is_not_blamed_on_the_dice():
    hero = {"name": "Hero", "stats": {"HAB": 10}, "skills": {"melee": 8}, "weapons": ["sabre"], "max_hp": 4}
    killer = {"name": "Killer", "hp": 1, "stats": {"HAB": 4}, "skills": {"melee": 10}, "weapons": ["claymore"]}
    table = Table(fight([hero], [killer], distance=0), 1, record="x.json")
    table.play("wait")
    played_to_the_end(table)
    (found,) = review("x.json", 200, 1).records
    worst, causes = found.mistakes[0], found.causes
    assert (worst.round, worst.fighter, worst.chosen) == (1, "hero", "wait") and worst.cost.low > 0.3
    assert causes.choices["a"].high < -0.3 and causes.choices["b"].mean == 0
    total = causes.dice.mean + causes.choices["a"].mean
    assert total == pytest.approx(found.curve[-1].win.mean - found.curve[0].win.mean)
    assert found.curve[-1].win.mean == (table.winner == "a")


@in_rpg2
def test_a_correction_is_neither_luck_nor_skill():
    table = Table(fight(distance=0), 1, ["a", "b"], record="x.json")
    table.remove("Bob")
    (found,) = review("x.json", 200, 1).records
    assert found.causes.corrections.mean == pytest.approx(0.5, abs=0.2)
    assert found.turning_points[-1].text.startswith("Bob is taken out")


@in_rpg2
def test_a_record_stays_readable_when_the_rules_have_changed():
    rixe("replay", "duel-at-dawn", "--seed", 1, "--record", "x.json")
    before = rixe("review", "x.json", "-n", 20, "--json").json["records"][0]

    def stronger(record):
        record["engine_version"] = 1
        for fact in record["steps"]:
            fact["dice"] = [[fighter, sides + 2, face] for fighter, sides, face in fact.get("dice", ())]

    edit("x.json", stronger)
    after = rixe("review", "x.json", "-n", 20, "--json").json["records"][0]
    assert (before["exact"], after["exact"]) == (True, False)
    assert after["curve"][-1]["win"] == before["curve"][-1]["win"]
    assert {one["round"] for one in after["curve"]} == {one["round"] for one in before["curve"]}
    assert "round by round" in rixe("review", "x.json", "-n", 20).out


@in_rpg2
def test_play_keeps_the_players_own_choices(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" + "\n" * 200))
    out = rixe("play", "duel-at-dawn", "--seed", 1, "--record", "x.json").out
    record = read_record("x.json")
    assert next(fact.answer for fact in record.steps if fact.by == "player") == "wait"
    assert record.ending and record.story[-1][1] in out
    assert "already exists" in refusal("play", "duel-at-dawn", "--record", "x.json")


@in_rpg2
@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_command_gives_text_a_page_and_json(code):
    name = "sides.party.Aldric.name=<b>Al</b>"
    for seed in (1, 2):
        rixe("replay", "bridge-ambush", "--seed", seed, "--set", name, "--record", f"{seed}.json")
    records = ("1.json", "2.json")[: 1 + (code == "fr")]
    outcome = rixe("review", *records, "-n", 16, "--seed", 1, "--report", "x.html", "--lang", code)
    page = Path("x.html").read_text(encoding="utf-8")
    assert "--agent bandits=level:" in outcome.out and "--agent bandits=level:" in page
    assert "<polyline" in page and "<b>Al" not in page
    assert ("Levels of play" in outcome.out) == (code == "en")


@in_rpg2
def test_threads_change_nothing():
    rixe("replay", "duel-at-dawn", "--seed", 1, "--record", "x.json")
    one, two = (rixe("review", "x.json", "-n", 40, "--seed", 1, "--json", "--jobs", jobs).json for jobs in (1, 2))
    assert one == two
    assert all(side["level"].keys() == {"mean", "low", "high"} for side in one["sides"].values())


@in_rpg2
def test_bad_records_get_one_message():
    rixe("replay", "duel-at-dawn", "--seed", 1, "--record", "x.json")
    text = Path("x.json").read_text(encoding="utf-8")
    Path("copy.json").write_text(text, encoding="utf-8")
    assert "the same fight" in refusal("review", "x.json", "copy.json")
    assert "cannot be read" in refusal("review", "none.json")
    assert "end the name with .json" in refusal("replay", "duel-at-dawn", "--record", "x.toml")
    for damaged in (text[:500], "[]", "{}"):
        Path("x.json").write_text(damaged, encoding="utf-8")
        assert "is damaged" in refusal("review", "x.json")
    edit("copy.json", lambda record: record.update(format=99))
    assert "99" in refusal("review", "copy.json")
