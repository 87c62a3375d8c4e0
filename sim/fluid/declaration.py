"""Fluid, as the rest of rixe sees it."""

from ..gear import listing
from ..system import System
from .chase.mode import CHASE
from .chase.spec import VEHICLES
from .debate.mode import DEBATE
from .gear import ARMOURS, SHIELDS, WEAPONS
from .mass.mode import MASS
from .skirmish import SKIRMISH
from .spellbook import SPELLS

SYSTEM = System(
    title="Fluid",
    credit="Fluid, by Alexis Flamand, under CC BY-NC-SA 3.0 FR",
    modes={"skirmish": SKIRMISH, "mass": MASS, "chase": CHASE, "debate": DEBATE},
    example="hero-against-minions",
    gear=lambda: {
        "weapons": listing(WEAPONS),
        "armour": listing(ARMOURS),
        "shields": listing(SHIELDS),
        "spells": listing(SPELLS),
        "vehicles": listing(VEHICLES),
    },
)
