"""DeusEx, as the rest of rixe sees it."""

from ..core.state import Move
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import narration, observation  # noqa: F401 (importing a hook's version registers it)
from .ai import basic  # noqa: F401 (importing a hook's version registers it)
from .ai.vocabulary import VOCABULARY
from .format import saved_state, sheet
from .format.gear import ARMOURS, WEAPONS
from .format.spec import ArmourSpec, DeusExSpec, WeaponSpec
from .rules import recovery, sequence  # noqa: F401 (importing a hook's version registers it)
from .rulings import idle_rulings
from .state import Action, Call, DeusExFight, Grip, Question, Resistance, Spend, Tally, WeaponSlot

_ACTIONS = (Action.HOLD, Action.THROW, Action.FIRST_AID, Action.MEDICINE, Action.PSYCHOLOGY, Action.WORK)
_MOVES = (Move.BACK_AWAY, Move.TAKE_COVER, Move.FLEE)

SKIRMISH = Mode(
    fight=DeusExFight,
    fighter=DeusExSpec,
    write_sheet=sheet.write_sheet,
    questions={
        Question.ACTION: Action,
        Question.WEAPON: WeaponSlot,
        Question.TARGET: None,
        Question.FOOTWORK: Move,
        Question.APPROACH: None,
        Question.PATIENT: None,
        Question.GRIP: Grip,
        Question.RESISTANCE: Resistance,
        Question.SPEND: Spend,
        Question.DEUSEX_TEST: Call,
    },
    manoeuvres={
        **{action.name.lower(): ((Question.ACTION, action),) for action in _ACTIONS},
        "release": ((Question.GRIP, Grip.RELEASE),),
        "surrender": ((Question.RESISTANCE, Resistance.SURRENDER),),
        "extra_die": ((Question.SPEND, Spend.ADD_A_DIE),),
        "deusex_test": ((Question.DEUSEX_TEST, Call.CALL),),
        **{move.name.lower(): ((Question.FOOTWORK, move),) for move in _MOVES},
    },
    lines=narration.LINES,
    describe=sheet.describe,
    condition=narration.condition,
    reasons=narration.REASONS,
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    side_warnings=sheet.side_warnings,
    idle_rulings=idle_rulings,
    vocabulary=VOCABULARY,
    write_state=saved_state.write_state,
    read_state=saved_state.read_state,
    reads=frozenset({"light", "cover", "surprise_roll"}),
)

SYSTEM = System(
    title="DeusEx",
    credit="DeusEx 001.1, by Stéphane Sokol, published by Black Dog Runs At Night under CC BY-NC-SA 4.0",
    modes={"skirmish": SKIRMISH},
    example="dockside-shootout",
    gear=lambda: {"weapons": listing(WEAPONS, WeaponSpec), "armour": listing(ARMOURS, ArmourSpec)},
)
