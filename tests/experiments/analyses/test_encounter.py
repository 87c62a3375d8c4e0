"""`encounter`: fights from the bestiary."""

from pathlib import Path

import pytest

from rixe.experiments import encounter, simulate
from rixe.scenarios import load
from rixe.sim.language import translation
from support.commands import refusal, rixe

pytestmark = pytest.mark.xdist_group("systmj")

ROSTER = '[[fighter]]\nlike = "shieldmaiden"\n\n[[fighter]]\nlike = "scout"\n'


@pytest.fixture(autouse=True)
def party(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("party.toml").write_text(ROSTER, encoding="utf-8")


def test_three_kinds_of_fight_are_saved_as_they_were_measured():
    found = encounter("party.toml", "fair", ["warlord", "outlaw"], 1000, 1, system="systmj", jobs=1)
    assert sorted(each.kind for each in found.encounters) == ["chief", "horde", "lone"]
    assert found.encounters[0].met
    Path("fights").mkdir()
    for each in found.encounters:
        each.save(path := f"fights/{each.kind}.toml")
        saved = load(path)
        foes = [saved.fighters[member].spec.name for member in saved.members(1)]
        assert (foes.count("Warlord"), len(foes) > 2) == (each.kind != "horde", each.kind != "lone")
        assert 'roster = "../party.toml"' in Path(path).read_text(encoding="utf-8")
        win = simulate(saved, 1000, each.result.seed, jobs=1).summary.sides["party"].win
        assert win == each.reached["win"]
        assert each.met == (abs(win.mean - 0.82) <= 0.05)


def test_the_command_writes_french_files_from_a_scenarios_players():
    translation.misses.clear()
    flags = ("--foes", "loup", "-n", 200, "--seed", 1, "--jobs", 1, "--out", "loups.toml", "--lang", "fr")
    outcome = rixe("encounter", "--party", "toll-gate", *flags)
    assert "Une horde" in outcome.out, outcome.err
    assert "[[camp.combattant]]" in Path("loups-1.toml").read_text(encoding="utf-8")
    saved = load("loups-1.toml")
    assert [fighter.label for fighter in saved.fighters[:3]] == ["Ysolde", "Perrin", "Wolf 1"]
    assert saved.rules == load("toll-gate").rules
    assert translation.misses == set()
    assert "--overwrite" in refusal("encounter", "--party", "toll-gate", *flags)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["party.toml"], "Add --system"),
        (["prty.toml"], "there is no file"),
        (["party.toml", "--system", "systmj", "--foes", "wlof"], 'Did you mean "wolf"'),
        (["toll-gate", "--system", "fluid"], "a skirmish of that system"),
        (["toll-gate", "--out", "fights"], "end the name with .toml"),
        (["toll-gate", "--difficulty", "tens"], "tense"),
    ],
)
def test_mistakes(arguments, words):
    assert words in refusal("encounter", "--party", *arguments)
