"""What can happen in a Degenesis fight. `narration` gives each event's values and words."""

from enum import IntEnum, auto

from ..core.events import FIRST_SYSTEM_EVENT


class Event(IntEnum):
    # Rolls. Their values are the dice, the successes, the triggers, the difficulty and a weapon.
    INITIATIVE = FIRST_SYSTEM_EVENT
    SNEAKS = auto()
    WATCHES = auto()
    ATTACKS = auto()
    DODGES = auto()
    PARRIES = auto()
    ATTACKS_MIND = auto()
    RESISTS = auto()
    SPRINGS = auto()
    DRAWS_FAST = auto()
    FOCUSES = auto()
    FOLLOWS_THROUGH = auto()
    GRABS = auto()
    WRENCHES = auto()
    HOLDS_ON = auto()
    STEELS = auto()
    ENDURES = auto()
    ASSISTS = auto()
    ENCOURAGES = auto()
    LAST_EFFORT = auto()
    # What comes of them.
    BOTCHES = auto()
    REVEALS_BID = auto()
    TIE = auto()
    TIE_ENDS = auto()
    ON_THE_MOVE = auto()
    GUARDS = auto()
    AIMS = auto()
    TAKES_WEAPON = auto()
    UNPACKS = auto()
    RELOADS = auto()
    READIES = auto()
    JAMS = auto()
    OVERSWINGS = auto()
    FIRES_SALVO = auto()
    FOLLOWS_UP = auto()
    CARRIES = auto()
    NOTICED = auto()
    MISSES = auto()
    STOPPED = auto()
    COUNTERS = auto()
    HITS = auto()
    HITS_EGO = auto()
    WOUNDED = auto()
    SHAKEN = auto()
    COLLAPSES = auto()
    RALLIES = auto()
    KEEPS_GRIP = auto()
    DROPS = auto()
    IGNORES_PAIN = auto()
    LENDS_DICE = auto()
    LENDS_SUCCESSES = auto()
    ADDS_HELP = auto()
    FIRES_BOTH = auto()
    THUNDERS = auto()
    BREAKS = auto()
    CRUSHES = auto()
    ARMOUR_WEARS = auto()


class Reason(IntEnum):
    """Why a pool, or a blow's damage, is what it is."""

    BASE = 0
    HANDLING = auto()
    POTENTIALS = auto()
    EGO = auto()
    TRAUMA = auto()
    MOVING = auto()
    CHANGE = auto()
    RANGE = auto()
    SALVO = auto()
    FOLLOW_UP = auto()
    HELP = auto()
    WEAPON = auto()
    TRIGGERS = auto()
    SCATTER = auto()
    ARMOUR = auto()
    DICE = auto()
    SECOND_BARREL = auto()
