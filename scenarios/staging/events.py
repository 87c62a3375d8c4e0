"""A fight's events, by name and in the book's units."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, EnumType
from typing import Any

from ...sim.core.declared import declarations
from ...sim.core.events import Common, LoggedEvent, Wording
from ...sim.core.state import NOBODY, Ending, Move
from ...sim.interface.narration import Narrator, spoken
from ..scenario import Scenario


@dataclass(frozen=True)
class Event:
    round: int
    kind: str
    actor: str | None  # an id
    target: str | None
    fields: dict[str, Any]
    dice: tuple[tuple[int, int], ...]  # the sides and the face of each
    text: str = field(compare=False)
    section: str = field(compare=False)  # of the book

    @property
    def line(self) -> str:
        """As a replay prints it."""
        if self.kind in ("round", "ends"):
            return f"\n{self.text}"
        return f"  {self.text} [§{self.section}]" if self.section else f"  {self.text}"


def named_events(scenario: Scenario, log: Iterable[LoggedEvent], round_number: int) -> Iterator[Event]:
    """`round_number` is the round in which the log starts."""
    lines = {**scenario.mode.lines, **declarations(Common)}  # a mode may reword a common event, but not its fields
    kinds, ids = {int(kind): spoken(kind) for kind in lines}, dict(enumerate(one.id for one in scenario.fighters))
    narrator, dice = Narrator(scenario.mode.lines, scenario.mode.reasons, scenario.cast), []
    for logged in log:
        if logged.kind == Common.DIE:
            dice.append(logged.values[:2])
        elif logged.kind == Common.ROUND:
            round_number = logged.values[0]
        for sentence in narrator.tell([logged]):
            fields = _fields(scenario, logged, lines[logged.kind].wordings)
            actor, target = ids.get(logged.actor), ids.get(logged.target)
            yield Event(
                round_number, kinds[logged.kind], actor, target, fields, tuple(dice), sentence.text, sentence.section
            )
            dice = []


def _fields(scenario: Scenario, event: LoggedEvent, wordings: Mapping[str, Wording]) -> dict[str, Any]:
    numbers = dict(zip(wordings, event.values, strict=False))
    if event.kind == Common.MOVES:
        return {"move": spoken(Move(numbers.pop("move")))} | {name: cm / 100 for name, cm in numbers.items()}
    if "ability" in numbers:
        name = scenario.abilities.entries[numbers.pop("ability")].spec.name
        return {"ability": name} | {key: _value(wordings[key], number) for key, number in numbers.items()}
    if event.kind == Common.ENDS:
        winner = None if numbers["winner"] == NOBODY else scenario.sides[numbers["winner"]].name
        return {"ending": Ending(numbers["ending"]).name.lower(), "winner": winner}
    return {name: _value(wordings[name], number) for name, number in numbers.items()}


def _value(wording: Wording, number: int) -> int | str:
    """The name of an enum's member, or else the number."""
    members = wording if isinstance(wording, EnumType | Mapping) else ()
    return next((spoken(member) for member in members if isinstance(member, Enum) and member == number), number)
