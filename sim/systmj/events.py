"""What can happen in a SYSTMJ fight. `narration` gives each event's values and words."""

from enum import IntEnum, auto

from ..core.events import FIRST_SYSTEM_EVENT


class Event(IntEnum):
    REVEALS = FIRST_SYSTEM_EVENT
    WAITS = auto()
    NO_TARGET = auto()
    INITIATIVE = auto()
    STRIKES = auto()
    COUNTERS = auto()
    SNEAKS = auto()
    DETECTS = auto()
    STABS = auto()
    SHOOTS = auto()
    THROWS = auto()
    RELOADS = auto()
    EXPLODES = auto()
    CAUGHT = auto()
    OFF_GUARD = auto()
    GUARD_SPENT = auto()
    TAKES_IT = auto()
    DODGES = auto()
    PARRIES = auto()
    BLOCKS = auto()
    DAMAGE = auto()
    ARMOUR = auto()
    WOUNDED = auto()
    BREAKS = auto()
    ALERTED = auto()
    FIRST_AID = auto()
    PAYS = auto()
    INVOKES = auto()
    CONSUMES = auto()
    AIMS_POWER = auto()
    KEEPS_NERVE = auto()
    FRIGHTENED = auto()
    HEALED = auto()
    WARDED = auto()
    BOOSTED = auto()


class Reason(IntEnum):
    """Why a roll's target is what it is."""

    BASE = 0
    ATT = auto()
    DEF = auto()
    WEAR = auto()
    BONUS = auto()
    BOOST = auto()
    FEAR = auto()
    COVER = auto()
    LIGHT = auto()
    RANGE = auto()
    UNTRAINED = auto()
