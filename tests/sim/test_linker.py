"""What compiled rules and records refuse, where silence would give wrong numbers."""

import os
from typing import Annotated

import pytest

from rixe.sim.core import records
from rixe.sim.core.records import Int8, Placed, Record
from support.tiny_rules import answer, write_rules

compiled = pytest.mark.skipif(os.environ.get("NUMBA_DISABLE_JIT", "0") != "0", reason="nothing is compiled")
checked = pytest.mark.skipif(os.environ["NUMBA_BOUNDSCHECK"] != "1", reason="checks are off")


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RIXE_CACHE", str(tmp_path / "cache"))


@compiled
@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("return int(box.number is BONUS)", "compares with `is`"),
        ("return main(box, second, third) if box.number else 0", "calls itself"),
        ("return main(box.number, second, third)", "wants Box for box"),
    ],
)
def test_the_linker_refuses(tmp_path, body, complaint):
    with pytest.raises(Exception, match=complaint):
        answer(write_rules(tmp_path, body))


@compiled
@checked
@pytest.mark.parametrize(
    ("body", "good", "bad", "error"),
    [
        ("box.small = box.number; return box.small", (-128, 127), (-129, 128), OverflowError),
        ("box.row[0] = box.number; return box.row[0]", (127,), (128,), OverflowError),
        ("return box.row[box.number] + box.number", (0, 2), (-1, 3), IndexError),
    ],
)
def test_checks_catch_what_does_not_fit(tmp_path, body, good, bad, error):
    rules = write_rules(tmp_path, body)
    assert tuple(answer(rules, number) for number in good) == good
    for number in bad:
        with pytest.raises(error):
            answer(rules, number)


class Pouch(Record):
    notes: Annotated[int, Placed.NOT_COPIED]
    coins: Int8


def test_a_record_refuses_an_unknown_field_and_a_number_that_would_wrap():
    pouch = records.new(Pouch)
    with pytest.raises(AttributeError, match="no field 'coin'"):
        pouch.coin = 1
    with pytest.raises(OverflowError, match=r"128 does not fit Pouch\.coins"):
        pouch.coins = 128


def test_fields_set_apart_come_after_the_state():
    assert records.dtype(Pouch).names == ("coins", "notes")


def test_a_field_cannot_take_a_name_that_numpy_hides():
    class Ogre(Record):
        size: int

    with pytest.raises(TypeError, match="hide fields named size"):
        records.layout(Ogre)
