"""The battle as a mode: its questions, its manoeuvres and its words."""

from collections.abc import Iterator

from ...core.events import Cast, Common, Line, LoggedEvent
from ...core.state import Status
from ...interface.narration import spoken
from ...interface.system import Mode
from ...language.translation import figure, tr
from ..rules.d10 import advantages_text
from ..state import Split
from . import observation, sequence, spec  # noqa: F401 (importing a hook's version registers it)
from .state import Army, Battle, Event, Fury, Order, Press, Question, Reason
from .vocabulary import VOCABULARY

_ORDERS = {
    Order.ATTACK: "attack on {target}",
    Order.CHARGE: "charge on {target}",
    Order.FULL_DEFENCE: "full defence",
    Order.DISENGAGE: "break off",
}


def _count(soldiers: int, event: LoggedEvent, cast: Cast) -> str:
    return figure(soldiers)


# An army's name may be singular or plural, so it is the subject of no verb.
LINES = {
    Event.ORDERS: Line(
        "4.3.2",
        "{actor}: {order}{fury}.",
        order=lambda order, event, cast: tr(_ORDERS[Order(order)], target=cast.names[event.target]),
        fury=lambda fury, event, cast: (
            tr(", furiously (-{fury} to the score, +{double} if it wins)", fury=fury, double=2 * fury) * (fury > 0)
        ),
    ),
    Event.WEIGHS: Line("4.6", "{actor}: {net}{reasons}.", net=advantages_text),
    Event.ROLLS: Line("4.6", "{actor}: {dice}, for a score of {score}{modifiers}.", score=int),
    Event.HELD: Line("4.3.2", "{actor}: the attempt to break off fails."),
    Event.WITHDRAWS: Line("4.3.2", "{actor}: {left} withdraw in good order.", left=_count),
    Event.STRIKES: Line("4.6", "{target}: {lost} lost to {actor}{modifiers}, {left} left.", lost=_count, left=_count),
    Event.BREAKS: Line("4.6", "{actor}: routed, with {left} left of {size}.", left=_count, size=_count),
    Event.PRESSES: Line("4.3.2", "{actor}: another assault on {target}."),
    Common.ARRIVES: Line("", "{actor}: now on the field."),
    Common.SURPRISED: Line("", "{actor}: taken by surprise."),
    Common.STATUS: Line(
        "", "{actor}: {status}.", status={Status.DEAD: "wiped out", Status.FLED: "gone from the field"}
    ),
}


def _condition(fight: Battle, army: Army, given: spec.FluidArmy) -> Iterator[str]:
    if army.routed:
        yield tr("routed")


MASS = Mode(
    fight=Battle,
    fighter=spec.FluidArmy,
    army=spec.FluidArmy,
    write_sheet=spec.write_sheet,
    questions={
        Question.ORDER: Order,
        Question.TARGET: None,
        Question.FURY: Fury,
        Question.SPLIT: Split,
        Question.PRESS: Press,
    },
    manoeuvres={
        "charge": ((Question.ORDER, Order.CHARGE),),
        "full_defence": ((Question.ORDER, Order.FULL_DEFENCE),),
        "disengage": ((Question.ORDER, Order.DISENGAGE),),
        "furious": tuple((Question.FURY, fury) for fury in Fury if fury),
        "points": tuple((Question.SPLIT, split) for split in Split if split != Split.ALL_DICE),
        "extra_action": ((Question.PRESS, Press.EXTRA_ACTION),),
    },
    lines=LINES,
    describe=spec.describe,
    condition=_condition,
    reasons={reason: spoken(reason) for reason in Reason} | {Reason.TRAIT: "commander's Trait"},
    tallies=("routed",),
    warnings=spec.warnings,
    vocabulary=VOCABULARY,
    write_state=spec.write_state,
    read_state=spec.read_state,
)
