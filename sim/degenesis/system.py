"""Degenesis, as the rest of rixe sees it."""

from ..core.declared import declarations
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import observation  # noqa: F401 (importing registers hooks)
from .ai import basic  # noqa: F401 (importing registers hooks)
from .ai.vocabulary import VOCABULARY
from .events import Event, Reason
from .format import description, saved_state, sheet
from .format.gear import ARMOURS, SHIELDS, WEAPONS
from .format.gear_spec import ArmourSpec, ShieldSpec, WeaponSpec
from .format.spec import DegenesisSpec
from .rules import recovery, sequence  # noqa: F401 (importing registers hooks)
from .state import DegenesisFight, Question, Tally

_GEAR = {"weapons": (WEAPONS, WeaponSpec), "armour": (ARMOURS, ArmourSpec), "shields": (SHIELDS, ShieldSpec)}

SKIRMISH = Mode(
    fight=DegenesisFight,
    fighter=DegenesisSpec,
    write_sheet=sheet.write_sheet,
    asks=tuple(Question),
    lines=declarations(Event),
    describe=description.describe,
    condition=description.condition,
    reasons=declarations(Reason),
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=description.warnings,
    vocabulary=VOCABULARY,
    write_state=saved_state.write_state,
    read_state=saved_state.read_state,
    reads=frozenset({"cover", "ground", "surprise_roll"}),
)

SYSTEM = System(
    title="Degenesis",
    credit="Degenesis, a game by SIXMOREVODKA (all rights reserved), read through a French summary of its rules",
    modes={"skirmish": SKIRMISH},
    example="salvage-dispute",
    gear=lambda: {kind: listing(*entry) for kind, entry in _GEAR.items()},
)
