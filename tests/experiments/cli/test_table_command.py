"""`rixe table`, as it is typed."""

import io
import re
from pathlib import Path

import pytest

from rixe.experiments.cli.table_words import COMMANDS, outcome_in, settings_in
from rixe.experiments.storage.atomic_write import claimed
from rixe.experiments.table import Table, table
from rixe.scenarios.files.writing import to_toml
from rixe.sim.language import translation
from support.commands import refusal, rixe
from support.files import fight

pytestmark = pytest.mark.xdist_group("rpg2")

FIRST = "x-table-1.json"


@pytest.fixture(autouse=True)
def typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(table, "DEFAULT_FIGHTS", 40)
    durin = {"name": "Durin", "max_hp": 30, "weapons": ["long sword", "short bow"]}
    foes = [{"name": "Bandit", "count": 2, "max_hp": 30}]
    door = {"name": "gate", "points": [[9, 0], [9, 1]]}
    Path("x.toml").write_text(to_toml(fight([durin], foes, side_b={"agent": "basic"}, distance=0, door=[door])))

    def run(lines, *flags, source="x.toml"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        outcome = rixe("table", source, *flags)
        assert outcome.status == 0, outcome.err
        return outcome

    return run


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Durin hits Bandit 2 for 7, in the head", ("Durin", "Bandit 2", 7, "head")),
        ("hits bandit 2 for 7 damage", (None, "bandit 2", 7, None)),
        ("Durin touche Bandit 2 pour 7, à la tête", ("Durin", "Bandit 2", 7, "tête")),
        ("touche Orc pour 3 au bras droit", (None, "Orc", 3, "bras droit")),
        ("Brother Osk misses", ("Brother Osk", None, 0, None)),
        ("strike bandit 2", None),
    ],
)
def test_outcomes_are_read(text, expected):
    assert outcome_in(text) == expected


def test_settings_are_read():
    found = settings_in('Bandit 2 hp -= 3, at=[2, -1] ammo."short bow"=4 status = hors de combat prone=oui')
    assert found[0] == "Bandit 2"
    assert found[1] == [
        ("hp", "-=", 3),
        ("at", "=", [2, -1]),
        ('ammo."short bow"', "=", 4),
        ("status", "=", "hors de combat"),
        ("prone", "=", True),
    ]


def test_the_same_command_goes_on_from_the_last_entry(typed):
    typed(["set durin hp-=4", 'durin ammo."short bow"=0', "set durin hp=1", "undo"])
    assert f"Going on with {FIRST}" in typed([]).out
    resumed = Table.resume(FIRST)
    assert (resumed.fighters["durin"].hp, resumed.value_of("durin", 'ammo."short bow"')) == (26, 0)
    typed(["redo"], source=FIRST)
    assert Table.resume(FIRST).fighters["durin"].hp == 1


def test_no_fight_replaces_another(typed):
    typed(["set durin hp=9"])
    kept = Path(FIRST).read_bytes()
    assert "unfinished" in typed([], "--set", "distance=1").err
    typed(["remove bandit 1", "remove bandit 2"], "--new")
    assert "x-table-4.json" in typed([]).out
    assert "holds another fight" in refusal("table", "x.toml", "--record", FIRST, "--set", "distance=1", "--overwrite")
    assert "already exists" in refusal("table", "x.toml", "--record", FIRST, "--new")
    with claimed(FIRST):
        assert "another rixe command" in refusal("table", FIRST)
    assert "is an input" in typed(["roster x.toml"], "--record", FIRST, "--overwrite").err
    assert Path(FIRST).read_bytes() == kept


def test_a_whole_fight_takes_only_enter(typed):
    outcome = typed([""] * 300, "--seed", 1, "--dice", "a")
    assert Table.resume(FIRST).over and outcome.err == ""
    assert re.search(r"Durin (strikes|shoots) at Bandit \d: d20 against \d+.*\nType the faces", outcome.out)
    assert f"rixe review {FIRST}" in outcome.out


def test_a_bad_entry_gets_one_line_and_changes_nothing(typed):
    bad = ["99", "juggle", "1!", "set durin hp=999", "set durin speed=1", "set", "hits nobody for 3", "add b", "add"]
    bad += ["Durin hits Bandit 1 for 2, in the tail", "hits bandit for 2", "dice c", "dice a loaded", "agent b", "redo"]
    bad += ["agent b nobody", "ask some", "undo 3", "roster x", "set durin at=[1e99,0]", "set durin hp=nan", "²", "="]
    bad += ["set durin weapon+=1", "add b dragonn", "add b bandit count=500", "add b bandit id=durin hp=x", "skip x"]
    bad += ["door", "door hatch open", "set durin at=[9,0.5]"]
    errors = typed(bad, "--seed", 1).err.splitlines()
    assert len(errors) == len(bad), errors
    assert not Table.resume(FIRST).can_undo


def test_every_command_works_in_french(typed):
    lines = ["aide", "voir", "voir durin", "plus", "1", "annuler", "rétablir", "journal", "pourquoi", "reprendre", ""]
    lines += ["Durin touche Bandit 2 pour 2, à la tête", "corriger durin pv=5", "ajouter b bandit nombre=2", "auto"]
    lines += ["demander tout", "dés a réels", "dés a rixe", "agent b niveau:20", "passer bandit 1", "retirer bandit 1"]
    lines += ["chances", "secours", "porte gate ouverte", "effectif suite.toml", "quitter"]
    translation.misses.clear()
    outcome = typed(lines, "--seed", 1, "--lang", "fr")
    assert (outcome.err, translation.misses) == ("", set())
    assert {COMMANDS.find(line.partition(" ")[0]) for line in lines} >= set(COMMANDS.entries)
    assert not re.search(r"\b(the|with|hits|NAME)\b", outcome.out)
