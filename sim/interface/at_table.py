"""What a system tells the table, where a game master outranks its rules. No kernel imports this."""

import importlib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from ..language.names import Vocabulary
from .catalogue import system_id


@dataclass(frozen=True)
class TableRules:
    """Its functions are plain Python, and are called on a skirmish's record at any moment of a round."""

    # The questions that open a turn or an action. Any other settles a detail of one.
    openers: Collection[int]
    # The reactions that a player is asked unless told otherwise. The rest are answered as `basic` would.
    main_reactions: Collection[int]
    # Events that the one line of a turn leaves out.
    asides: Collection[int]
    # Deals a wound, given the fight, the attacker, the victim, the points past armour and the part, or NOBODY.
    wound: Callable[[Any, Any, Any, int, int], None]
    # Cancels what a fighter is doing, given the fight, the fighter, and whether the rest of its round goes too.
    # If the fighter is out, it also cancels whatever waits for that fighter.
    end_turn: Callable[[Any, Any, bool], None]
    # Works out again what the rules keep about the round, once a correction is made.
    refresh: Callable[[Any], None] = lambda fight: None
    parts: Vocabulary[Any] | None = None  # of a body
    needs_part: Callable[[Any], bool] = lambda fight: False
    # Fields of the fight that add something up over its fighters.
    totals: Collection[str] = ()
    # Keys of a fighter's `state` that end with the fight.
    passing: Collection[str] = ()


def table_rules(system: str) -> TableRules:
    return importlib.import_module(f"..{system_id(system)}.at_table", __package__).TABLE
