"""Fluid, as the rest of rixe sees it."""

from ..interface.gear import listing
from ..interface.system import System
from .chase.mode import CHASE
from .chase.spec import VEHICLES, VehicleSpec
from .debate.mode import DEBATE
from .format.gear import ARMOURS, SHIELDS, WEAPONS
from .format.spec import WeaponSpec
from .format.spell_spec import SpellSpec
from .mass.mode import MASS
from .rules.spells import SPELLS
from .skirmish import SKIRMISH

SYSTEM = System(
    title="Fluid",
    credit="Fluid, by Alexis Flamand, under CC BY-NC-SA 3.0 FR",
    modes={"skirmish": SKIRMISH, "mass": MASS, "chase": CHASE, "debate": DEBATE},
    example="hero-against-minions",
    gear=lambda: {
        "weapons": listing(WEAPONS, WeaponSpec),
        "armour": listing(ARMOURS),
        "shields": listing(SHIELDS),
        "spells": listing(SPELLS, SpellSpec),
        "vehicles": listing(VEHICLES, VehicleSpec),
    },
)
