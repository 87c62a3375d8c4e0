"""Scenario files for tests of the loader."""

import pytest

from rixe.scenarios import InputError, load

from . import DATA

FORMAT_1 = DATA / "format-1"


def fight(a=None, b=None, system="rpg2", side_a=None, side_b=None, **top):
    """A document with Ann on side "a" and Bob on side "b", unless told."""
    sides = [
        {"name": "a", "fighter": a or [{"name": "Ann"}], **(side_a or {})},
        {"name": "b", "fighter": b or [{"name": "Bob"}], **(side_b or {})},
    ]
    return {"system": system, "side": sides, **top}


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def mistakes(*arguments, **options):
    with pytest.raises(InputError) as caught:
        load(*arguments, **options)
    return caught.value.mistakes


def mistake(*arguments, **options):
    (only,) = mistakes(*arguments, **options)
    return only
