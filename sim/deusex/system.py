"""DeusEx, as the rest of rixe sees it."""

from ..core.declared import declarations
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import observation  # noqa: F401 (importing a hook's version registers it)
from .ai import basic  # noqa: F401 (importing a hook's version registers it)
from .ai.vocabulary import VOCABULARY
from .events import Event, Reason
from .format import saved_state, sheet
from .format.gear import ARMOURS, WEAPONS
from .format.spec import ArmourSpec, DeusExSpec, WeaponSpec
from .rules import recovery, sequence  # noqa: F401 (importing a hook's version registers it)
from .rulings import idle_rulings
from .state import DeusExFight, Question, Tally

SKIRMISH = Mode(
    fight=DeusExFight,
    fighter=DeusExSpec,
    write_sheet=sheet.write_sheet,
    asks=tuple(Question),
    lines=declarations(Event),
    describe=sheet.describe,
    condition=sheet.condition,
    reasons=declarations(Reason),
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    side_warnings=sheet.side_warnings,
    idle_rulings=idle_rulings,
    vocabulary=VOCABULARY,
    write_state=saved_state.write_state,
    read_state=saved_state.read_state,
    reads=frozenset({"light", "cover", "ground", "surprise_roll"}),
)

SYSTEM = System(
    title="DeusEx",
    credit="DeusEx 001.1, by Stéphane Sokol, published by Black Dog Runs At Night under CC BY-NC-SA 4.0",
    modes={"skirmish": SKIRMISH},
    example="dockside-shootout",
    gear=lambda: {"weapons": listing(WEAPONS, WeaponSpec), "armour": listing(ARMOURS, ArmourSpec)},
)
