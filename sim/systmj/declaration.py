"""SYSTMJ, as the rest of rixe sees it."""

from ..field import Move
from ..gear import listing
from ..system import Mode, System
from . import sequence, sheet, sight, telling  # noqa: F401 (importing a hook's version registers it)
from .gear import ARMOURS, CONSUMABLES, POWERS, SHIELDS, WEAPONS
from .spec import SystmjSpec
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
    },
    manoeuvres={
        **_ACTIONS,
        "wait": ((Question.ACTION, Action.WAIT), (Question.MOVE, Move.STAY)),
        "power": tuple((Question.ASSET, slot) for slot in AssetSlot if slot < MAX_POWERS),
        "consumable": tuple((Question.ASSET, slot) for slot in AssetSlot if slot >= MAX_POWERS),
        "counter": ((Question.COUNTER, Counter.COUNTER),),
        **_DEFENCES,
        "movement": ((Question.CARD, Card.MOVEMENT),),
        **_MOVES,
    },
    lines=telling.LINES,
    describe=sheet.describe,
    condition=telling.condition,
    reasons=telling.REASONS,
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    reads=frozenset({"light", "cover"}),
)

SYSTEM = System(
    title="SYSTMJ",
    credit="SYSTMJ, by François and Marceau Dubos, under CC BY-SA",
    modes={"skirmish": SKIRMISH},
    example="toll-gate",
    gear=lambda: {
        "weapons": listing(WEAPONS),
        "armour": listing(ARMOURS),
        "shields": listing(SHIELDS),
        "powers": listing(POWERS),
        "consumables": listing(CONSUMABLES),
    },
)
