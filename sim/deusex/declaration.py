"""DeusEx, as the rest of rixe sees it."""

from ..field import Move
from ..gear import listing
from ..system import Mode, System
from . import basic, recovery, sequence, sheet, sight, telling, under_way  # noqa: F401 (importing a hook's version registers it)
from .craft import CRAFT
from .gear import ARMOURS, WEAPONS
from .rulings import idle_rulings
from .spec import ArmourSpec, DeusExSpec, WeaponSpec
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
    lines=telling.LINES,
    describe=sheet.describe,
    condition=telling.condition,
    reasons=telling.REASONS,
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    side_warnings=sheet.side_warnings,
    idle_rulings=idle_rulings,
    craft=CRAFT,
    write_state=under_way.write_state,
    read_state=under_way.read_state,
    reads=frozenset({"light", "cover", "surprise_roll"}),
)

SYSTEM = System(
    title="DeusEx",
    credit="DeusEx 001.1, by Stéphane Sokol, published by Black Dog Runs At Night under CC BY-NC-SA 4.0",
    modes={"skirmish": SKIRMISH},
    example="dockside-shootout",
    gear=lambda: {"weapons": listing(WEAPONS, WeaponSpec), "armour": listing(ARMOURS, ArmourSpec)},
)
