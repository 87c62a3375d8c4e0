"""Fluid, as the rest of rixe sees it."""

from ..gear import listing
from ..system import System
from .chase.mode import CHASE
from .chase.spec import VEHICLES, VehicleSpec
from .debate.mode import DEBATE
from .gear import ARMOURS, SHIELDS, WEAPONS
from .mass.mode import MASS
from .skirmish import SKIRMISH
from .spec import WeaponSpec
from .spell_spec import SpellSpec
from .spellbook import SPELLS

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
