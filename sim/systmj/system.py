"""SYSTMJ, as the rest of rixe sees it."""

from ..core.declared import declarations
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import narration, observation  # noqa: F401 (importing registers the hooks)
from .ai.vocabulary import VOCABULARY
from .events import Event, Reason
from .format import saved_state, sheet
from .format.gear import ARMOURS, CONSUMABLES, POWERS, SHIELDS, WEAPONS
from .format.spec import ArmourSpec, ConsumableSpec, PowerSpec, ShieldSpec, SystmjSpec, WeaponSpec
from .rules import recovery, sequence  # noqa: F401 (importing registers the hooks)
from .state import Question, SystmjFight, Tally

SKIRMISH = Mode(
    fight=SystmjFight,
    fighter=SystmjSpec,
    write_sheet=sheet.write_sheet,
    asks=tuple(Question),
    lines=declarations(Event),
    describe=sheet.describe,
    condition=narration.condition,
    reasons=declarations(Reason),
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    idle_with=sheet.idle_with,
    vocabulary=VOCABULARY,
    write_state=saved_state.write_state,
    read_state=saved_state.read_state,
    reads=frozenset({"light", "cover", "ground"}),
)

SYSTEM = System(
    title="SYSTMJ",
    credit="SYSTMJ, by François and Marceau Dubos, under CC BY-SA",
    modes={"skirmish": SKIRMISH},
    example="toll-gate",
    gear=lambda: {
        "weapons": listing(WEAPONS, WeaponSpec),
        "armour": listing(ARMOURS, ArmourSpec),
        "shields": listing(SHIELDS, ShieldSpec),
        "powers": listing(POWERS, PowerSpec),
        "consumables": listing(CONSUMABLES, ConsumableSpec),
    },
)
