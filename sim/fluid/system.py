"""Fluid, as the rest of rixe sees it."""

from ..core.declared import declarations
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import narration, observation  # noqa: F401 (importing a hook's version registers it)
from .ai import basic  # noqa: F401
from .ai.vocabulary import VOCABULARY
from .chase.mode import CHASE
from .chase.spec import VEHICLES, VehicleSpec
from .debate.mode import DEBATE
from .events import Event, Reason
from .format import sheet
from .format.gear import ARMOURS, SHIELDS, WEAPONS
from .format.saved_state import read_state, write_state
from .format.spec import FluidSpec, WeaponSpec
from .format.spell_spec import SpellSpec
from .mass.mode import MASS
from .questions import Question
from .rules import recovery, sequence  # noqa: F401
from .rules.spells import SPELLS
from .rulings import idle_rulings
from .state import FluidFight, Tally

SKIRMISH = Mode(
    fight=FluidFight,
    fighter=FluidSpec,
    write_sheet=sheet.write_sheet,
    asks=tuple(Question),
    lines=declarations(Event),
    describe=sheet.describe,
    condition=narration.condition,
    reasons=declarations(Reason),
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    idle_rulings=idle_rulings,
    vocabulary=VOCABULARY,
    write_state=write_state,
    read_state=read_state,
    reads=frozenset({"light", "cover", "ground", "surprise_roll"}),
)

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
