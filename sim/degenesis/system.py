"""Degenesis, as the rest of rixe sees it."""

from ..core.state import Move
from ..interface.gear import listing
from ..interface.system import Mode, System
from . import narration, observation  # noqa: F401 (importing registers hooks)
from .ai import basic  # noqa: F401 (importing registers hooks)
from .ai.vocabulary import VOCABULARY
from .format import saved_state, sheet
from .format.gear import ARMOURS, SHIELDS, WEAPONS
from .format.gear_spec import ArmourSpec, ShieldSpec, WeaponSpec
from .format.spec import DegenesisSpec
from .rules import recovery, sequence  # noqa: F401 (importing registers hooks)
from .state import Action, Bid, Counter, Defence, DegenesisFight, FollowUp, Question, Salvo, Stride, Tally, WeaponSlot

_NAMED_ACTIONS = (
    Action.STEALTH_ATTACK,
    Action.SURPRISE_ATTACK,
    Action.QUICK_DRAW,
    Action.PRECISE_THROW,
    Action.AIM,
    Action.SNIPE,
    Action.DISARM,
    Action.ASSIST,
    Action.ENCOURAGE,
    Action.IGNORE_PAIN,
)

SKIRMISH = Mode(
    fight=DegenesisFight,
    fighter=DegenesisSpec,
    write_sheet=sheet.write_sheet,
    questions={
        Question.BID: Bid,
        Question.MOVE: Move,
        Question.APPROACH: None,
        Question.STRIDE: Stride,
        Question.ACTION: Action,
        Question.WEAPON: WeaponSlot,
        Question.TARGET: None,
        Question.ALLY: None,
        Question.SALVO: Salvo,
        Question.DEFENCE: Defence,
        Question.PARRY_WITH: WeaponSlot,
        Question.COUNTER: Counter,
        Question.FOLLOW_UP: FollowUp,
    },
    manoeuvres={
        "bid": tuple((Question.BID, bid) for bid in Bid if bid),
        **{action.name.lower(): ((Question.ACTION, action),) for action in _NAMED_ACTIONS},
        "salvo": tuple((Question.SALVO, salvo) for salvo in Salvo if salvo),
        "follow_up": ((Question.FOLLOW_UP, FollowUp.GO_ON),),
        "dodge": ((Question.DEFENCE, Defence.DODGE),),
        "parry": ((Question.DEFENCE, Defence.PARRY),),
        "counter": ((Question.COUNTER, Counter.STRIKE_BACK),),
        "back_away": ((Question.MOVE, Move.BACK_AWAY),),
        "take_cover": ((Question.MOVE, Move.TAKE_COVER),),
        "flee": ((Question.MOVE, Move.FLEE),),
    },
    lines=narration.LINES,
    describe=sheet.describe,
    condition=narration.condition,
    reasons=narration.REASONS,
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    vocabulary=VOCABULARY,
    write_state=saved_state.write_state,
    read_state=saved_state.read_state,
    reads=frozenset({"cover", "surprise_roll"}),
)

SYSTEM = System(
    title="Degenesis",
    credit="Degenesis, a game by SIXMOREVODKA (all rights reserved), read through a French summary of its rules",
    modes={"skirmish": SKIRMISH},
    example="salvage-dispute",
    gear=lambda: {
        "weapons": listing(WEAPONS, WeaponSpec),
        "armour": listing(ARMOURS, ArmourSpec),
        "shields": listing(SHIELDS, ShieldSpec),
    },
)
