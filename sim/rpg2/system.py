"""RPG 2.0, as the rest of rixe sees it."""

from ..core.declared import declarations
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import narration, observation  # noqa: F401 (importing a hook's version registers it)
from .ai import basic  # noqa: F401 (importing a hook's version registers it)
from .ai.vocabulary import VOCABULARY
from .chase.gear import VEHICLES
from .chase.mode import CHASE
from .chase.spec import VehicleSpec
from .events import Event, Reason
from .format import saved_state, sheet
from .format.gear import ARMOURS, MATERIALS, SHIELDS, WEAPONS
from .format.hazard_spec import HazardSpec, write_hazard
from .format.magic_spec import PotionSpec, SpellSpec
from .format.spec import ArmourSpec, Rpg2Spec, ShieldSpec, WeaponSpec
from .format.spells import POTIONS, SPELLS
from .mass import battle
from .questions import Question
from .rules import aftermath, recovery, sequence  # noqa: F401 (importing a hook's version registers it)
from .rules.tables import Part
from .state import Rpg2Fight, Tally

SKIRMISH = Mode(
    fight=Rpg2Fight,
    fighter=Rpg2Spec,
    write_sheet=sheet.write_sheet,
    asks=tuple(Question),
    lines=declarations(Event),
    describe=sheet.describe,
    condition=narration.condition,
    reasons=declarations(Reason),
    tallies=tuple(f"damage_{part.name.lower()}" for part in Part) + tuple(tally.name.lower() for tally in Tally),
    hazard=HazardSpec,
    write_hazard=write_hazard,
    warnings=sheet.warnings,
    vocabulary=VOCABULARY,
    write_state=saved_state.write_state,
    read_state=saved_state.read_state,
    reads=frozenset({"light", "confined", "cover", "ground", "surprise_roll"}),
)

SYSTEM = System(
    title="RPG 2.0",
    credit="Rapide Petit et Générique 2.0, whose text names no author and is declared free of rights",
    modes={"skirmish": SKIRMISH, "mass": battle(SKIRMISH), "chase": CHASE},
    example="bridge-ambush",
    gear=lambda: {
        "weapons": listing(WEAPONS, WeaponSpec),
        "armour": listing(ARMOURS, ArmourSpec),
        "materials": listing(MATERIALS),
        "shields": listing(SHIELDS, ShieldSpec),
        "spells": listing(SPELLS, SpellSpec),
        "potions": listing(POTIONS, PotionSpec),
        "vehicles": listing(VEHICLES, VehicleSpec),
    },
)
