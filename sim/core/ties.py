"""Breaking ties by lot, so that the order of a file never changes the odds.

A lot comes from the dice keys of the chooser and the candidate, and from the round. It uses up no die, so a measure and
the choice that follows it agree, however often either is worked out.
"""

from .dice import mix
from .rule import inlined, noinline
from .state import NOBODY, Fight, Fighter, Place

_EQUAL_WITHIN = 1e-6


@inlined
def lot_of(fight: Fight, chooser: Fighter, index: int) -> int:
    """Among equals, the chooser prefers the fighter with the highest."""
    return mix(mix(chooser.key, fight.round_number), fight.fighters[index].key)


@noinline
def wins_tie(fight: Fight, chooser: Fighter, index: int, best: int) -> bool:
    """Whether the chooser prefers the fighter `index` to its equal `best`. Anyone is preferred to NOBODY."""
    return best == NOBODY or lot_of(fight, chooser, index) > lot_of(fight, chooser, best)


@inlined
def is_better(fight: Fight, chooser: Fighter, index: int, score: float, best: int, least: float) -> bool:
    """Whether `index` replaces `best` in a search for the lowest score. `least` is the score of `best`.

    With NOBODY as `best`, only a score below `least` will do.
    """
    if score < least - _EQUAL_WITHIN:
        return True
    return score <= least + _EQUAL_WITHIN and best != NOBODY and wins_tie(fight, chooser, index, best)


@inlined
def is_better_place(fight: Fight, chooser: Fighter, index: int, score: float, best: int, least: float) -> bool:
    """`is_better` for places. Their lots last the whole fight, so that nobody wavers between two."""
    if score < least - _EQUAL_WITHIN:
        return True
    if score > least + _EQUAL_WITHIN or best == NOBODY:
        return False
    return _lot_of_place(chooser, fight.setup.places[index]) > _lot_of_place(chooser, fight.setup.places[best])


@noinline
def _lot_of_place(chooser: Fighter, place: Place) -> int:
    return mix(mix(mix(chooser.key, int(place.x * 100)), int(place.y * 100)), place.cover)
