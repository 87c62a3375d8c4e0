"""Mistakes and warnings give their file, line and path of keys as data."""

import json
import pickle

import pytest

from rixe.experiments import check, sweep
from rixe.scenarios import InputError, load

DUEL = """system = "rpg2"
{top}
[[side]]
name = "party"
[[side.fighter]]
like = "bandit"
[[side]]
name = "foes"
{side}
[[side.fighter]]
like = "bandit"
{fighter}
"""


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files=None, top="", side="", fighter=""):
        for name, text in {"duel.toml": DUEL.format(top=top, side=side, fighter=fighter), **(files or {})}.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return "duel.toml"

    return write


def places(call, *arguments):
    with pytest.raises(InputError) as caught:
        call(*arguments)
    error = pickle.loads(pickle.dumps(caught.value))
    assert [json.loads(json.dumps(one.as_dict()))["text"] for one in error.mistakes] == list(caught.value.mistakes)
    return [(mistake.file, mistake.line, mistake.path) for mistake in error.mistakes]


def test_each_mistake_has_its_own_place_under_the_keys_as_typed(duel):
    assert places(load, duel(top="distance = -1", fighter='nombre = "x"')) == [
        ("duel.toml", 2, ("distance",)),
        ("duel.toml", 12, ("side", 1, "fighter", 0, "nombre")),
    ]


def test_a_line_that_does_not_parse_and_a_file_that_is_not_text(duel):
    assert places(load, duel(top="title = Duel")) == [("duel.toml", 2, ())]
    assert places(load, duel(top="\0")) == [("duel.toml", None, ())]


def test_a_mistake_in_a_roster_or_in_tactics_names_that_file(duel):
    roster = {"foes.csv": "name,like,count\nAda,bandit,1\nBob,bandit,x\n"}
    assert places(load, duel(roster, side='roster = "foes.csv"')) == [("foes.csv", 3, ("count",))]
    tactics = {"foes.toml": '[[rule]]\nthen = "juggle"\n'}
    assert places(check, duel(tactics, side='agent = "foes.toml"')) == [("foes.toml", 2, ("rule", 0, "then"))]


def test_a_change_or_a_dictionary_has_a_path_and_no_file(duel):
    assert places(load, duel(), {"sides.foes.morale": 7}) == [(None, None, ("sides", "foes", "morale"))]
    assert places(sweep, duel(), {"distance": [-1]}) == [(None, None, ("distance",))]
    assert places(load, load(duel()).document() | {"distance": -1}) == [(None, None, ("distance",))]


def test_a_warning_has_a_place_too(duel):
    (warning,) = load(duel(fighter="arrives = 9000")).warnings
    assert (warning.file, warning.line, warning.path) == ("duel.toml", 12, ("side", 1, "fighter", 0, "arrives"))
