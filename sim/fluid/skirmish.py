"""Fluid's skirmish mode, as the rest of rixe sees it."""

from ..core.state import Move
from ..interface.system import Mode
from . import narration, observation, state  # noqa: F401 (importing a hook's version registers it)
from .ai import basic, conditions  # noqa: F401 (importing a hook's version registers it)
from .ai.vocabulary import VOCABULARY
from .format import sheet
from .format.saved_state import read_state, write_state
from .format.spec import FluidSpec
from .rules import recovery, sequence  # noqa: F401 (importing a hook's version registers it)
from .rulings import idle_rulings
from .state import Action, After, Arm, Effect, Next, Prepare, Question, TraitSlot

SKIRMISH = Mode(
    fight=state.FluidFight,
    fighter=FluidSpec,
    write_sheet=sheet.write_sheet,
    questions={
        Question.ACTION: Action,
        Question.NEXT: Next,
        Question.WEAPON: Arm,
        Question.TARGET: None,
        Question.SPREAD: state.Spread,
        Question.PREPARE: Prepare,
        Question.TRAIT: TraitSlot,
        Question.SECOND_WEAPON: state.OffHand,
        Question.THRUST: TraitSlot,
        Question.ZONE: state.Zone,
        Question.AMOUNT: state.Amount,
        Question.SPLIT: state.Split,
        Question.AFTER: After,
        Question.FOOTWORK: Move,
        Question.PACE: state.Pace,
        Question.APPROACH: None,
        Question.DEFENCE: state.Defence,
        Question.PARRY_WITH: Arm,
        Question.VICTIM: None,
        Question.EFFECT: Effect,
        Question.PART: state.Part,
        Question.ALLY: None,
        Question.GIFT: state.Gift,
        Question.LENT_TRAIT: TraitSlot,
        Question.SPELL: state.SpellSlot,
        Question.CASTING_TIME: state.CastingTime,
        Question.SPELL_TARGET: None,
        Question.AREA: state.Area,
        Question.PROLONG: state.Prolong,
    },
    manoeuvres={
        "charge": ((Question.ACTION, Action.CHARGE),),
        "sweep": ((Question.ACTION, Action.SWEEP),),
        "volley": ((Question.ACTION, Action.VOLLEY),),
        "finish": ((Question.ACTION, Action.FINISH),),
        "full_defence": ((Question.ACTION, Action.DEFEND),),
        "disengage": ((Question.ACTION, Action.DISENGAGE),),
        "assist": ((Question.ACTION, Action.ASSIST),),
        "first_aid": ((Question.ACTION, Action.HEAL),),
        "cast": ((Question.ACTION, Action.CAST),),
        "prolong": ((Question.PROLONG, state.Prolong.SPEND_RES), (Question.PROLONG, state.Prolong.SPEND_STAT)),
        "extra_action": ((Question.NEXT, Next.EXTRA_ACTION),),
        "multiple_traits": ((Question.PREPARE, Prepare.ADD_TRAIT),),
        "spend": (
            (Question.PREPARE, Prepare.SPEND_RES),
            (Question.PREPARE, Prepare.SPEND_STAT),
            (Question.PREPARE, Prepare.SPEND_OTHER_STAT),
        ),
        "spend_after": (
            (Question.AFTER, After.SPEND_RES),
            (Question.AFTER, After.SPEND_STAT),
            (Question.AFTER, After.SPEND_OTHER_STAT),
        ),
        "buy_success": ((Question.AFTER, After.BUY_SUCCESS),),
        "points": tuple((Question.SPLIT, split) for split in state.Split if split != state.Split.ALL_DICE),
        "two_weapons": ((Question.PREPARE, Prepare.TWO_WEAPONS),),
        "aim": ((Question.PREPARE, Prepare.AIM),),
        "furious": ((Question.PREPARE, Prepare.FURIOUS),),
        "feint": ((Question.PREPARE, Prepare.FEINT),),
        "thrust": ((Question.PREPARE, Prepare.THRUST),),
        "parry": ((Question.DEFENCE, state.Defence.PARRY),),
        "push": ((Question.EFFECT, Effect.PUSH),),
        "trip": ((Question.EFFECT, Effect.TRIP),),
        "stun": ((Question.EFFECT, Effect.STUN),),
        "blind": ((Question.EFFECT, Effect.BLIND),),
        "disarm": ((Question.EFFECT, Effect.DISARM), (Question.EFFECT, Effect.SNATCH_SHIELD)),
        "harm_equipment": tuple((Question.EFFECT, effect) for effect in Effect if effect >= Effect.HARM_WEAPON),
        "double_move": ((Question.PACE, state.Pace.DOUBLE),),
        "back_away": ((Question.FOOTWORK, Move.BACK_AWAY),),
        "take_cover": ((Question.FOOTWORK, Move.TAKE_COVER),),
        "flee": ((Question.FOOTWORK, Move.FLEE),),
    },
    lines=narration.LINES,
    describe=sheet.describe,
    condition=narration.condition,
    reasons=narration.REASONS,
    tallies=tuple(tally.name.lower() for tally in state.Tally),
    warnings=sheet.warnings,
    idle_rulings=idle_rulings,
    vocabulary=VOCABULARY,
    write_state=write_state,
    read_state=read_state,
    reads=frozenset({"light", "cover", "surprise_roll"}),
)
