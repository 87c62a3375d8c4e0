"""Events as sentences."""

from collections.abc import Iterable, Iterator, Mapping
from enum import EnumType
from typing import Any, NamedTuple

from ..core.declared import declarations
from ..core.events import Cast, Common, Line, LoggedEvent
from ..core.state import MAX_EVENTS, NOBODY, Fight
from ..language.translation import named, tr


class Sentence(NamedTuple):
    event: LoggedEvent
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


class Narrator:
    """Tells a fight piece by piece. Dice and modifiers wait for the line that they belong to, so none goes untold."""

    def __init__(self, lines: Mapping[Any, Line], reasons: Mapping[Any, str], cast: Cast) -> None:
        self._lines = {**declarations(Common), **lines}
        self._reasons = reasons
        self._cast = cast
        self._dice: list[tuple[int, int]] = []
        self._modifiers: list[tuple[int, int]] = []  # each reason, with its amount

    def tell(self, history: Iterable[LoggedEvent]) -> Iterator[Sentence]:
        for event in history:
            first, second = event.values[:2]
            if event.kind == Common.DIE:
                self._dice.append((first, second))
            elif event.kind == Common.MODIFIER:
                repeated = self._modifiers and self._modifiers[-1][0] == first
                self._modifiers.append((first, second + (self._modifiers.pop()[1] if repeated else 0)))
            elif event.kind not in (Common.CHOICE, Common.TURNS):
                line = self._lines[event.kind]
                yield Sentence(event, self._sentence(line, event), named(line.section, "section"))

    def _sentence(self, line: Line, event: LoggedEvent) -> str:
        names = self._cast.names
        event = event._replace(fields=dict(zip(line.wordings, event.values, strict=False)))
        reasons = ", ".join(
            f"{amount:{'+' if position else ''}} {tr(self._reasons[reason], 'Reason', self._cast.system)}"
            for position, (reason, amount) in enumerate(self._modifiers)
        )
        parts = {
            "actor": "" if event.actor == NOBODY else names[event.actor],
            "target": "" if event.target == NOBODY else names[event.target],
            "dice": self._faces(),
            "reasons": f" ({reasons})" if self._modifiers else "",
            "modifiers": f" ({reasons})" if len(self._modifiers) > 1 else "",
        }
        for name, wording in line.wordings.items():
            parts[name] = self._word(wording, event.fields[name], event)
        text = tr(line.template, self._cast.system, **parts)
        if self._dice and "{dice}" not in line.template:
            text += f" [{parts['dice']}]"
        self._dice, self._modifiers = [], []
        return text

    def _word(self, wording: Any, value: int, event: LoggedEvent) -> str:
        if wording is int:
            return str(value)
        if isinstance(wording, EnumType):
            return said(wording(value))
        if isinstance(wording, Mapping):
            return tr(wording[value], self._cast.system)
        return wording(value, event, self._cast)

    def _faces(self) -> str:
        """As in "d6: 3 5, d4: 2"."""
        text, last = "", None
        for sides, face in self._dice:
            text += f" {face}" if sides == last else ", " + tr("d{sides}: {face}", sides=sides, face=face)
            last = sides
        return text.removeprefix(", ") or tr("no dice")
