"""What can happen in a chase, and how a replay words it."""

from ...core.decisions import has
from ...core.declared import Declared
from ...core.events import Cast, Events, Line, LoggedEvent
from ...interface.narration import counted
from ...language.translation import tr
from ..events import CRITICAL
from ..rules.tables import FAILED
from .state import WITH_GUN, Action

_ACTIONS = {
    Action.CONTACT: "contact",
    Action.RAM: "a ram",
    Action.SHOOT: "a shot with {gun}",
    Action.RELOAD: "reloading {gun}",
}


def _gun(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return cast.specs[event.actor].guns[slot].name


def _declaration(action: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(_ACTIONS[Action(action)], gun=_gun(event.fields["gun"], event, cast) if has(WITH_GUN, action) else "")


def _measures(count: int, event: LoggedEvent, cast: Cast) -> str:
    return counted(count, "{count} measure", "{count} measures")


def _test(section: str, attempt: str, success: str = "a margin of {margin}", failure: str = "a failure") -> Line:
    return Line(
        section,
        "{actor} " + attempt + ": {dice} under {value}{modifiers}, {outcome}{critical}.",
        value=int,
        outcome=lambda margin, event, cast: tr(failure if margin == FAILED else success, margin=margin),
        critical=CRITICAL,
        gun=_gun if "{gun}" in attempt else int,
    )


class Event(Events):
    INITIATIVE = Line("3.5", "{actor} has an initiative of {score}.", score=int)
    DRIVES = _test("7.2.1", "drives")
    GAP = Line(
        "7.2.1",
        "{actor} leads by {gap} ({metres} m).",
        gap=_measures,
        metres=lambda each, event, cast: str(each * event.fields["gap"]),
    )
    TURNS = _test("7.2.3", "takes a tight turn", "a success")
    STUNT = _test("7.2.4", "tries the stunt", "a success", "a crash")
    LOSES_GROUND = Line("7.2", "{actor} loses {gap}.", gap=_measures)
    DECLARES = Line("3.5", "{actor} declares {action} (acts at {score}).", action=_declaration, score=int, gun=int)
    SHOVES = _test("7.2.2", "drives into {target}")
    RESISTS = _test("7.2.2", "holds the road")
    FORCED_OFF = Line("7.2.2", "{actor} forces {target} off the road.")
    SHOOTS = _test("7.3", "fires {gun} at the vehicle of {target}", "a hit", "a miss")
    DAMAGE = Line("7.3", "{actor} does {points} damage.", points=int)
    STRUCTURE = Line(
        "7.1",
        "The vehicle of {actor} loses {lost} structure{stopped}, and has {left} left.",
        lost=int,
        left=int,
        stopped=lambda points, event, cast: tr(" (after {points} for armour)", points=points) * (points > 0),
    )
    RELOADS = Line("4.2", "{actor} reloads {gun} (round {done} of {needed}).", gun=_gun, done=int, needed=int)


class Reason(Declared):
    BASE = "base"
    HANDLING = "handling"
    DIFFICULTY = "difficulty"
    RANGE = "range"
    MOVING_TARGET = "moving target"
    SLOWER_TARGET = "slower target"
    SIZE = "size"
    LIGHT = "light"
    AT_THE_WHEEL = "halved at the wheel"
