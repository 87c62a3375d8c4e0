"""The events of a battle. An army's name may be singular or plural, so no line makes it the subject of a verb."""

from ...core.declared import Declared, declarations
from ...core.events import Cast, Common, Events, Line, LoggedEvent
from ...core.state import Status
from ...language.translation import figure, tr
from ..rules.d10 import advantages_text
from .state import Order

_ORDERS = {
    Order.ATTACK: "attack on {target}",
    Order.CHARGE: "charge on {target}",
    Order.FULL_DEFENCE: "full defence",
    Order.DISENGAGE: "break off",
}


def _count(soldiers: int, event: LoggedEvent, cast: Cast) -> str:
    return figure(soldiers)


class Event(Events):
    ORDERS = Line(
        "4.3.2",
        "{actor}: {order}{fury}.",
        order=lambda order, event, cast: tr(_ORDERS[Order(order)], target=cast.names[event.target]),
        fury=lambda fury, event, cast: (
            tr(", furiously (-{fury} to the score, +{double} if it wins)", fury=fury, double=2 * fury) * (fury > 0)
        ),
    )
    WEIGHS = Line("4.6", "{actor}: {net}{reasons}.", net=advantages_text)
    ROLLS = Line("4.6", "{actor}: {dice}, for a score of {score}{modifiers}.", score=int)
    HELD = Line("4.3.2", "{actor}: the attempt to break off fails.")
    WITHDRAWS = Line("4.3.2", "{actor}: {left} withdraw in good order.", left=_count)
    STRIKES = Line("4.6", "{target}: {lost} lost to {actor}{modifiers}, {left} left.", lost=_count, left=_count)
    BREAKS = Line("4.6", "{actor}: routed, with {left} left of {size}.", left=_count, size=_count)
    PRESSES = Line("4.3.2", "{actor}: another assault on {target}.")


LINES = declarations(Event) | {
    Common.ARRIVES: Line("", "{actor}: now on the field."),
    Common.SURPRISED: Line("", "{actor}: taken by surprise."),
    Common.STATUS: Line(
        "", "{actor}: {status}.", status={Status.DEAD: "wiped out", Status.FLED: "gone from the field"}
    ),
}


class Reason(Declared):
    """The terms of a count of advantages, of a score, and of casualties."""

    TRAIT = "commander's Trait"
    NUMBERS = "numbers"
    ARMS = "arms"
    MORALE = "morale"
    POSITION = "position"
    OFFICERS = "officers"
    OTHER = "other"
    CHARGE = "charge"
    EXTRA_ACTION = "extra action"
    REPEAT = "repeat"
    STAT = "stat"
    DICE = "dice"
    POINTS = "points"
    FURY = "fury"
    FULL_DEFENCE = "full defence"
    SCORE = "score"


SOURCES = (Reason.TRAIT, Reason.NUMBERS, Reason.ARMS, Reason.MORALE, Reason.POSITION, Reason.OFFICERS, Reason.OTHER)
