"""Typed events. Rules emit numbers; `narration` makes the text."""

from enum import IntEnum

from .rule import cold, inlined, unlikely
from .state import MAX_EVENTS, NOBODY, Fight

FIRST_SYSTEM_EVENT = 16


class Common(IntEnum):
    """The events of the core. A system numbers its own from FIRST_SYSTEM_EVENT."""

    DIE = 0  # sides, face
    ROUND = 1  # number
    CHOICE = 2  # question, answer, how many were legal
    ARRIVES = 3
    SURPRISED = 4
    MOVES = 5  # move, centimetres, x and y in centimetres
    ROUTED = 6
    STATUS = 7  # status
    ESCAPES = 8
    ENDS = 9  # ending, winning side
    MODIFIER = 10  # reason, amount


@inlined
def emit(
    fight: Fight, kind: int, actor: int, target: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0
) -> None:
    if fight.log.on:
        _write(fight, kind, actor, target, a, b, c, d, e)


@inlined
def modifier(fight: Fight, reason: int, amount: int, told: bool = True) -> int:
    """Return a term of the roll being worked out, and note it for the replay unless the roll is only being weighed."""
    if told and unlikely(fight.log.on) and amount != 0:
        _write(fight, Common.MODIFIER, NOBODY, NOBODY, reason, amount, 0, 0, 0)
    return amount


@cold
def _write(fight: Fight, kind: int, actor: int, target: int, a: int, b: int, c: int, d: int, e: int) -> None:
    log = fight.log
    log.count += 1
    if log.count > MAX_EVENTS:  # whoever reads the log sees the count, and raises
        return
    event = log.events[log.count - 1]
    event.kind = kind
    event.actor = actor
    event.target = target
    event.values[0] = a
    event.values[1] = b
    event.values[2] = c
    event.values[3] = d
    event.values[4] = e
