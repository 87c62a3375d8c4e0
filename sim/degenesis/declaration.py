"""Degenesis, as the rest of rixe sees it."""

from ..field import Move
from ..gear import listing
from ..system import Mode, System
from . import basic, recovery, sequence, sheet, sight, telling, under_way  # noqa: F401 (importing registers hooks)
from .craft import CRAFT
from .gear import ARMOURS, SHIELDS, WEAPONS
from .gear_spec import ArmourSpec, ShieldSpec, WeaponSpec
from .spec import DegenesisSpec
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
    lines=telling.LINES,
    describe=sheet.describe,
    condition=telling.condition,
    reasons=telling.REASONS,
    tallies=tuple(tally.name.lower() for tally in Tally),
    warnings=sheet.warnings,
    craft=CRAFT,
    write_state=under_way.write_state,
    read_state=under_way.read_state,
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
