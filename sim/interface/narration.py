"""Events as sentences."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import EnumType
from typing import Any, NamedTuple

from ..core.events import Common
from ..core.state import MAX_EVENTS, NOBODY, Ending, Fight, Status
from ..language.translation import figure, named, tr
from ..mechanics.field import Move


class LoggedEvent(NamedTuple):
    """An event, copied out of the log."""

    kind: int
    actor: int
    target: int
    values: tuple[int, ...]


class Cast(NamedTuple):
    """Who is in the fight."""

    names: Sequence[str]
    specs: Sequence[Any]
    teams: Sequence[str]  # for each side, its name with its allies'
    system: str = ""  # the sense in which its lines are translated


Wording = type | Mapping[Any, str] | Callable[[int, LoggedEvent, Cast], str]


class Line:
    """How an event is told: its section of the book, a template, and the wording of each of its values, in order.

    A wording is `int`, an enum, a mapping, or a function of the value, the event and the cast. The template may also
    use {actor}, {target}, {dice} (the faces rolled since the last line), {modifiers} (a sum's terms, when it has
    several) and {reasons} (the same, even when there is only one). The template and a mapping's texts are translated
    when they are told. A function translates its own.
    """

    def __init__(self, section: str, template: str, /, **wordings: Wording) -> None:
        self.section = section
        self.template = template
        self.wordings = wordings


class Sentence(NamedTuple):
    logged_event: LoggedEvent
    text: str
    section: str


def spoken(member: Any) -> str:
    return member.name.lower().replace("_", " ")


def senses_of(member: Any) -> tuple[str, str]:
    """Those in which an enum's member is translated: the enum's own, then its system's."""
    return type(member).__name__, type(member).__module__.split(".")[2]


def said(member: Any) -> str:
    """A member's name in the user's language."""
    return tr(spoken(member), *senses_of(member))


def counted(count: int, one: str, many: str) -> str:
    """As in "1 round" and "3 rounds", given "{count} round" and "{count} rounds"."""
    return tr(one if count == 1 else many, count=count)


def drain(fight: Fight) -> list[LoggedEvent]:
    """Take the events out of the log."""
    log = fight.log
    if log.count > MAX_EVENTS:
        raise OverflowError(f"one step emitted too many events for the log ({log.count})")
    events = [log.events[index] for index in range(log.count)]
    log.count = 0
    return [LoggedEvent(event.kind, event.actor, event.target, tuple(event.values)) for event in events]


_MOVES = {
    Move.STAY: "is shifted",
    Move.CLOSE: "closes on {target}",
    Move.REACH_ALLY: "goes to {target}",
    Move.BACK_AWAY: "backs away",
    Move.TAKE_COVER: "makes for cover",
    Move.FLEE: "runs",
    Move.TO_GOAL: "makes for the objective",
}
_STATUSES = {
    Status.STANDING: "is back in the fight",
    Status.DOWN: "is down",
    Status.DEAD: "is dead",
    Status.FLED: "has left the field",
    Status.SURRENDERED: "surrenders",
}
_ENDINGS = {
    Ending.LAST_STANDING: "Victory for {side}: no enemy is left standing.",
    Ending.GOAL: "Victory for {side}: a goal has decided the fight.",
    Ending.MUTUAL: "A draw: no side comes out ahead.",
    Ending.TIMEOUT: "A draw: time has run out.",
}

_COMMON_LINES: dict[int, Line] = {
    Common.ROUND: Line("", "Round {number}", number=int),
    Common.ARRIVES: Line("", "{actor} arrives."),
    Common.SURPRISED: Line("", "{actor} is taken by surprise."),
    Common.MOVES: Line(
        "",
        "{actor} {move}: {metres} m.",
        move=lambda move, event, cast: tr(_MOVES[Move(move)], target=cast.names[event.target]),
        metres=lambda centimetres, event, cast: figure(round(centimetres / 100, 1), "g"),
    ),
    Common.ROUTED: Line("", "{actor} has had enough, and will run."),
    Common.STATUS: Line("", "{actor} {status}.", status=_STATUSES),
    Common.ESCAPES: Line("", "{actor} gets through."),
    Common.ENDS: Line(
        "",
        "{ending}",
        ending=lambda ending, event, cast: tr(_ENDINGS[Ending(ending)], side=cast.teams[event.values[1]]),
    ),
}


class Narrator:
    """Tells a fight piece by piece. Dice and modifiers wait for the line that they belong to, so none goes untold."""

    def __init__(self, lines: Mapping[Any, Line], reasons: Mapping[Any, str], cast: Cast) -> None:
        self._lines = {**_COMMON_LINES, **lines}
        self._reasons = reasons
        self._cast = cast
        self._dice: list[tuple[int, int]] = []
        self._modifiers: list[str] = []

    def tell(self, history: Iterable[LoggedEvent]) -> Iterator[Sentence]:
        for logged_event in history:
            first, second = logged_event.values[:2]
            if logged_event.kind == Common.DIE:
                self._dice.append((first, second))
            elif logged_event.kind == Common.MODIFIER:
                amount = f"{second:+}" if self._modifiers else f"{second}"
                self._modifiers.append(f"{amount} {tr(self._reasons[first], 'Reason', self._cast.system)}")
            elif logged_event.kind != Common.CHOICE:
                line = self._lines[logged_event.kind]
                yield Sentence(logged_event, self._sentence(line, logged_event), named(line.section, "section"))

    def _sentence(self, line: Line, logged_event: LoggedEvent) -> str:
        names = self._cast.names
        parts = {
            "actor": "" if logged_event.actor == NOBODY else names[logged_event.actor],
            "target": "" if logged_event.target == NOBODY else names[logged_event.target],
            "dice": self._faces(),
            "reasons": f" ({', '.join(self._modifiers)})" if self._modifiers else "",
            "modifiers": f" ({', '.join(self._modifiers)})" if len(self._modifiers) > 1 else "",
        }
        for (name, wording), value in zip(line.wordings.items(), logged_event.values, strict=False):
            parts[name] = self._word(wording, value, logged_event)
        text = tr(line.template, self._cast.system, **parts)
        if self._dice and "{dice}" not in line.template:
            text += f" [{parts['dice']}]"
        self._dice, self._modifiers = [], []
        return text

    def _word(self, wording: Any, value: int, logged_event: LoggedEvent) -> str:
        if wording is int:
            return str(value)
        if isinstance(wording, EnumType):
            return said(wording(value))
        if isinstance(wording, Mapping):
            return tr(wording[value], self._cast.system)
        return wording(value, logged_event, self._cast)

    def _faces(self) -> str:
        """As in "d6: 3 5, d4: 2"."""
        text, last = "", None
        for sides, face in self._dice:
            text += f" {face}" if sides == last else ", " + tr("d{sides}: {face}", sides=sides, face=face)
            last = sides
        return text.removeprefix(", ") or tr("no dice")
