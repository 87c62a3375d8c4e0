"""What can happen in a DeusEx fight. `narration` gives each event's values and words."""

from enum import IntEnum, auto

from ..core.events import FIRST_SYSTEM_EVENT


class Event(IntEnum):
    SNEAKS = FIRST_SYSTEM_EVENT
    WATCHES = auto()
    DECLARES = auto()
    NO_TARGET = auto()
    SPENDS = auto()
    STRIKES = auto()
    DEFENDS = auto()
    PARRIED = auto()
    OFF_BALANCE = auto()
    GRAPPLES = auto()
    KEEPS_HOLD = auto()
    STRUGGLES = auto()
    HOLDS = auto()
    STILL_HELD = auto()
    BREAKS_FREE = auto()
    RELEASES = auto()
    SHOOTS = auto()
    THROWS = auto()
    SHOOTS_FROM_MELEE = auto()
    DODGES = auto()
    DODGED = auto()
    EXPLODES = auto()
    RELOADS = auto()
    DAMAGE = auto()
    WOUNDED = auto()
    DYING = auto()
    SUCCUMBS = auto()
    INTERRUPTED = auto()
    NO_PATIENT = auto()
    FIRST_AID = auto()
    MEDICINE = auto()
    PSYCHOLOGY = auto()
    HEALED = auto()
    CALMED = auto()
    STABILISED = auto()
    WORKS = auto()
    PROGRESS = auto()
    STRESS_TEST = auto()
    SHOCKED = auto()
    TROUBLE = auto()
    DESPAIRS = auto()
    ENDS_IT = auto()
    DEUSEX_TEST = auto()
    MIRACLE = auto()
    BACKLASH = auto()


class Reason(IntEnum):
    """Why a difficulty is what it is."""

    RANGE = 0
    COVER = auto()
    LIGHT = auto()
