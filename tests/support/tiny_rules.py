"""A kernel of a few lines, for testing the compiler and its cache without compiling a system."""

import importlib
import os
import sys
import uuid
from typing import Annotated

from rixe.sim.core import records
from rixe.sim.core.records import Int8, Record, Slots
from rixe.sim.jit.cache import imported_by
from rixe.sim.jit.kernel import build


class Box(Record):
    number: int
    small: Int8
    row: Annotated[Slots[Int8], 3]


_MODULE = """
from rixe.sim.core.rule import rule
from support.tiny_rules import Box

from .tables import BONUS


@rule
def main(box: Box, second: Box, third: Box) -> int:
    {body}
"""


def write_old(path, text):
    """As if installed long before this process started."""
    path.write_text(text, encoding="utf-8")
    os.utime(path, (1e9, 1e9))


def write_rules(folder, body="return box.number + BONUS"):
    package = folder / f"tiny_{uuid.uuid4().hex}"
    package.mkdir()
    write_old(package / "__init__.py", "")
    write_old(package / "tables.py", "BONUS = 1\n")
    write_old(package / "rules.py", _MODULE.format(body=body))
    return package


def answer(package, number=41):
    """Import the rules afresh, build them, and call them."""
    for name in [name for name in sys.modules if name.startswith(package.name)]:
        del sys.modules[name]
    importlib.invalidate_caches()
    sys.path.insert(0, str(package.parent))
    wrote, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        rules = importlib.import_module(f"{package.name}.rules")
    finally:
        sys.path.pop(0)
        sys.dont_write_bytecode = wrote
    box = records.new(Box)
    box.number = number
    return build("tiny", rules.main, [Box] * 3, sorted(imported_by([package / "rules.py"])))(box, box, box)
