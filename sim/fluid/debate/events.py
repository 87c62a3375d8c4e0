"""The events of a debate, and how a replay words them."""

from ...core.declared import declarations
from ...core.events import Cast, Common, Events, Line, LoggedEvent
from ...core.state import Ending, Status
from ...language.translation import tr
from ..contest.events import Event
from ..contest.questions import Stance

_STANCES = {
    Stance.ARGUE: "takes on {target} with {argument}",
    Stance.FULL_DEFENCE: "only defends, with {argument}",
    Stance.FEINT: "takes on {target} with {argument}, feinting (+{shift} to the score, -{shift} to damage)",
    Stance.FURIOUS: "takes on {target} with {argument}, furiously (-{shift} to the score, +{double} to damage)",
}
_ENDINGS = {Ending.MUTUAL: "A draw: no side comes out ahead.", Ending.TIMEOUT: "A draw: time has run out."}


def _announcement(stance: int, event: LoggedEvent, cast: Cast) -> str:
    argument, shift = cast.specs[event.actor].case[event.fields["way"]].name, event.fields["shift"]
    target = cast.names[event.target]
    return tr(_STANCES[Stance(stance)], target=target, argument=argument, shift=shift, double=2 * shift)


def _ending(ending: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(_ENDINGS.get(Ending(ending), "The debate goes to {side}."), side=cast.teams[event.fields["winner"]])


class DebateEvent(Events):
    ANNOUNCES = Line("4.9", "{actor} {announcement}.", announcement=_announcement, way=int, shift=int), max(Event) + 1
    BEATS = Line(
        "4.9",
        "{actor} beats {target}, {ours} to {theirs}: {points} damage{modifiers}.",
        ours=int,
        theirs=int,
        points=int,
    )
    SHAKES = Line(
        "4.9",
        "{target} loses {lost} AUR{composure}, and has {left} left.",
        lost=int,
        left=int,
        composure=lambda points, event, cast: tr(" (after {points} for composure)", points=points) * (points > 0),
    )
    PRESSES = Line("4.3.2", "{actor} presses {target} again.")


LINES = declarations(Event, DebateEvent) | {
    Common.ROUTED: Line("", "{actor} has had enough."),
    Common.STATUS: Line(
        "", "{actor} {status}.", status={Status.SURRENDERED: "is beaten, or won over", Status.FLED: "walks out"}
    ),
    Common.ENDS: Line("", "{ending}", ending=_ending, winner=int),
}
