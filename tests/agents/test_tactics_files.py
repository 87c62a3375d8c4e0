"""Reading tactics files."""

import re

import pytest

from rixe.agents.tactics.reading import condition_of, read_tactics
from rixe.scenarios import InputError, load
from support.files import fight, write

SCENARIO = load(fight())


def read(folder, text):
    return read_tactics(write(folder, "t.toml", text), SCENARIO)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HP < 50 %", "hp below 50%"),
        ("my hp ≤ 3", "hp at most 3"),
        ("target's distance plus de 2,5 m", "target distance above 2.5"),
        ("pas engaged", "not engaged"),
    ],
)
def test_conditions_as_people_type_them(typed, meant):
    assert str(condition_of(typed, SCENARIO)) == meant


def test_french_keys_and_rules_of_other_systems(tmp_path):
    text = '[[règle]]\nsi = "engaged et hp<3"\nalors = "Flee"\n[[règle]]\nsystème = "fluid"\nalors = "whatever"'
    assert read(tmp_path, text).document()["rule"] == [{"if": "engaged and hp below 3", "then": "flee"}]


def test_use_brings_in_rules_under_its_own_condition(tmp_path):
    write(tmp_path, "more/u.toml", '[[rule]]\nif = "engaged"\nthen = "flee"')
    rules = read(tmp_path, "[[rule]]\nif = 'round > 2'\nuse = 'more\\u.toml'\n[[rule]]\nuse = 'Veteran'").rules
    assert rules[0].document() == {"if": "round above 2 and engaged", "then": "flee"}
    assert len(rules) == 1 + len(read_tactics("veteran", SCENARIO).rules)


def test_a_rule_for_nobody_gets_a_warning(tmp_path):
    (warning,) = read(tmp_path, '[[rule]]\nfor = "Anne"\nthen = "flee"').warnings
    assert 'line 2: rule[1].for: nobody in this fight is called "Anne"' in warning


def test_all_mistakes_are_reported_at_once(tmp_path):
    text = 'titel = "x"\n[[rule]]\nthen = 3\n[[rule]]\nsi = "hp"\nthen = "fle"\n[[rule]]\nuse = "nowhere.toml"'
    with pytest.raises(InputError) as caught:
        read(tmp_path, text)
    assert sorted(re.findall(r", line (\d)", str(caught.value))) == ["1", "3", "5", "6", "8"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[[rule]]\nuse = "t.toml"', "in a circle"),
        ('system = "fluid"\n[[rule]]\nthen = "flee"', "these tactics are for fluid"),
        ('[[rule]]\nif = "engaged"', "needs either `then`"),
        ('[[rule]]\nif = "distance below 50%"\nthen = "flee"', "only hp takes a share"),
        ('[[rule]]\nthen = "flee"\n' * 501, "at most 500 items"),
    ],
    ids=range(5),
)
def test_refusals(tmp_path, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(tmp_path, text)


def test_a_file_is_read_once_however_many_rules_use_it(tmp_path):
    write(tmp_path, "0.toml", "rule = []")
    for level in range(1, 9):
        write(tmp_path, f"{level}.toml", f'[[rule]]\nuse = "{level - 1}.toml"\n' * 20)
    assert read(tmp_path, '[[rule]]\nuse = "8.toml"').rules == ()
