"""The systems. Each is a folder of `sim`, imported only when it is needed."""

import importlib
from functools import cache
from typing import TYPE_CHECKING

from ..language.names import words

if TYPE_CHECKING:
    from .system import System

# A system's folder, and its name in environment ids.
SYSTEMS = {
    "rpg2": "RPG2",
    "fluid": "Fluid",
    "degenesis": "Degenesis",
    "deusex": "DeusEx",
    "systmj": "SYSTMJ",
}

SYSTEM_NAMES = words("system", SYSTEMS)


def system_id(name: str) -> str:
    """The id of a system however it is typed: "RPG 2.0" and "Deus Ex" will do."""
    return SYSTEM_NAMES.find(name.replace(" ", "").removesuffix(".0")) or SYSTEM_NAMES.name(name)


@cache
def system(name: str) -> "System":
    return importlib.import_module(f"..{system_id(name)}.system", __package__).SYSTEM
