"""The chase as a mode: its questions, its manoeuvres and its words."""

from collections.abc import Iterator

from ...core.events import Cast, Line, LoggedEvent
from ...core.state import Status
from ...interface.contests import Contest, Fate
from ...interface.narration import counted, spoken
from ...interface.system import Mode
from ...language.translation import tr
from ...mechanics import pursuit
from ..rules.d20 import FAILED
from . import sequence, spec  # noqa: F401 (importing a hook's version registers it)
from .state import TALLIES, Action, Chase, Course, Event, Follow, Gun, Question, Reason, Rider
from .vocabulary import VOCABULARY

_ACTIONS = {
    Action.CONTACT: "contact",
    Action.RAM: "a ram",
    Action.SHOOT: "a shot with {gun}",
    Action.RELOAD: "reloading {gun}",
}


def _gun(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return cast.specs[event.actor].guns[slot].name


def _declaration(action: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(_ACTIONS[Action(action)], gun=_gun(event.values[3], event, cast) if action >= Action.SHOOT else "")


def _measures(count: int, event: LoggedEvent, cast: Cast) -> str:
    return counted(count, "{count} measure", "{count} measures")


def _test(section: str, attempt: str, success: str = "a margin of {margin}", failure: str = "a failure") -> Line:
    return Line(
        section,
        "{actor} " + attempt + ": {dice} under {value}{modifiers}, {outcome}{critical}.",
        value=int,
        outcome=lambda margin, event, cast: tr(failure if margin == FAILED else success, margin=margin),
        critical={0: "", 1: " (critical)"},
        **({"gun": _gun} if "{gun}" in attempt else {}),
    )


LINES = pursuit.LINES | {
    Event.INITIATIVE: Line("3.5", "{actor} has an initiative of {score}.", score=int),
    Event.DRIVES: _test("7.2.1", "drives"),
    Event.GAP: Line(
        "7.2.1",
        "{actor} leads by {gap} ({metres} m).",
        gap=_measures,
        metres=lambda each, event, cast: str(each * event.values[0]),
    ),
    Event.TURNS: _test("7.2.3", "takes a tight turn", "a success"),
    Event.STUNT: _test("7.2.4", "tries the stunt", "a success", "a crash"),
    Event.LOSES_GROUND: Line("7.2", "{actor} loses {gap}.", gap=_measures),
    Event.DECLARES: Line("3.5", "{actor} declares {action} (acts at {score}).", action=_declaration, score=int),
    Event.SHOVES: _test("7.2.2", "drives into {target}"),
    Event.RESISTS: _test("7.2.2", "holds the road"),
    Event.FORCED_OFF: Line("7.2.2", "{actor} forces {target} off the road."),
    Event.SHOOTS: _test("7.3", "fires {gun} at the vehicle of {target}", "a hit", "a miss"),
    Event.DAMAGE: Line("7.3", "{actor} does {points} damage.", points=int),
    Event.STRUCTURE: Line(
        "7.1",
        "The vehicle of {actor} loses {lost} structure{stopped}, and has {left} left.",
        lost=int,
        left=int,
        stopped=lambda points, event, cast: tr(" (after {points} for armour)", points=points) * (points > 0),
    ),
    Event.RELOADS: Line("4.2", "{actor} reloads {gun} (round {done} of {needed}).", gun=_gun, done=int, needed=int),
}


def _condition(fight: Chase, rider: Rider, given: spec.RiderSpec) -> Iterator[str]:
    yield given.vehicle.name if given.vehicle else tr("passenger (own hit points)")
    yield from pursuit.gap_words(fight, rider)


CHASE = Mode(
    fight=Chase,
    fighter=spec.RiderSpec,
    write_sheet=spec.write_sheet,
    questions={
        Question.COURSE: Course,
        Question.FOLLOW: Follow,
        Question.ACTION: Action,
        Question.WEAPON: Gun,
        Question.TARGET: None,
    },
    manoeuvres={
        "tight_turn": ((Question.COURSE, Course.TIGHT_TURN),),
        "stunt": ((Question.COURSE, Course.STUNT),),
        "contact": ((Question.ACTION, Action.CONTACT),),
        "ram": ((Question.ACTION, Action.RAM),),
        "shoot": ((Question.ACTION, Action.SHOOT),),
    },
    lines=LINES,
    describe=spec.describe,
    condition=_condition,
    reasons={reason: spoken(reason) for reason in Reason} | {Reason.AT_THE_WHEEL: "halved at the wheel"},
    tallies=TALLIES,
    warnings=spec.warnings,
    reads=frozenset({"light"}),
    contest=Contest(
        "Structure", (*pursuit.FATES, Fate("stopped", Status.DOWN)), chase=True, mistakes=spec.chase_mistakes
    ),
    vocabulary=VOCABULARY,
    write_state=spec.write_state,
    read_state=spec.read_state,
)
