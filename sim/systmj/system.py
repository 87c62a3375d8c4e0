"""SYSTMJ, as the rest of rixe sees it."""

from ..core.state import Move
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import narration, observation  # noqa: F401 (importing registers the hooks)
from .ai.vocabulary import VOCABULARY
from .format import saved_state, sheet
from .format.gear import ARMOURS, CONSUMABLES, POWERS, SHIELDS, WEAPONS
from .format.spec import ArmourSpec, ConsumableSpec, PowerSpec, ShieldSpec, SystmjSpec, WeaponSpec
from .rules import recovery, sequence  # noqa: F401 (importing registers the hooks)
from .state import (
    MAX_POWERS,
    Action,
    AssetSlot,
    Card,
    Counter,
    Defence,
    Question,
    Spread,
    SystmjFight,
    Tally,
    WeaponSlot,
)

_ACTIONS = {action.name.lower(): ((Question.ACTION, action),) for action in Action if action != Action.WAIT}
_DEFENCES = {defence.name.lower(): ((Question.DEFENCE, defence),) for defence in Defence if defence != Defence.TAKE_IT}
_MOVES = {move.name.lower(): ((Question.MOVE, move),) for move in (Move.BACK_AWAY, Move.TAKE_COVER, Move.FLEE)}

SKIRMISH = Mode(
    fight=SystmjFight,
    fighter=SystmjSpec,
    write_sheet=sheet.write_sheet,
    questions={
        Question.CARD: Card,
        Question.ACTION: Action,
        Question.ASSET: AssetSlot,
        Question.WEAPON: WeaponSlot,
        Question.TARGET: None,
        Question.ALLY: None,
        Question.SPREAD: Spread,
        Question.DEFENCE: Defence,
        Question.COUNTER: Counter,
        Question.MOVE: Move,
        Question.APPROACH: None,
        Question.IDLE_COUNTER: Counter,
    },
    manoeuvres={
        **_ACTIONS,
        "wait": ((Question.ACTION, Action.WAIT), (Question.MOVE, Move.STAY)),
        "power": tuple((Question.ASSET, slot) for slot in AssetSlot if slot < MAX_POWERS),
        "consumable": tuple((Question.ASSET, slot) for slot in AssetSlot if slot >= MAX_POWERS),
        "counter": ((Question.COUNTER, Counter.COUNTER), (Question.IDLE_COUNTER, Counter.COUNTER)),
        "idle_counter": ((Question.IDLE_COUNTER, Counter.COUNTER),),
        **_DEFENCES,
        "movement": ((Question.CARD, Card.MOVEMENT),),
        **_MOVES,
    },
    lines=narration.LINES,
    describe=sheet.describe,
    condition=narration.condition,
    reasons=narration.REASONS,
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    idle_with=sheet.idle_with,
    vocabulary=VOCABULARY,
    write_state=saved_state.write_state,
    read_state=saved_state.read_state,
    reads=frozenset({"light", "cover"}),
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
