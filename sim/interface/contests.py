"""Contests: modes played off the field, such as a chase or a debate."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.state import Status
from ..language.translation import tr
from .spec import FighterSpec


class Fate(NamedTuple):
    """What a status means, for those who flee, for those who pursue, or for anyone."""

    label: str
    status: Status
    flees: bool | None = None


class Entered(NamedTuple):
    spec: Any
    side: int
    flees: bool


# A fighter's index, or None for the top of the file; a key; and what is wrong with it.
Mistake = tuple[int | None, str, str]


@dataclass(frozen=True)
class Contest:
    points: str  # what hit points stand for
    fates: tuple[Fate, ...]
    chase: bool = False  # one team `flees` from the other, which starts `distance` behind
    # Checks that span several fighters, given them all, the distance and the rulings.
    mistakes: Callable[[Sequence[Entered], float, Mapping[str, Any]], Iterable[Mistake]] = lambda *given: ()

    def fate(self, status: int, flees: bool) -> str | None:
        return next((fate.label for fate in self.fates if fate.status == status and fate.flees in (None, flees)), None)


def idle_keys(spec: FighterSpec, read: Iterable[str], contest: str) -> Iterator[tuple[str, str]]:
    """A warning for each of the system's own keys that is set and not `read`, as in a fighter made for skirmishes."""
    known = {*FighterSpec.model_fields, *read}
    for key, field in type(spec).model_fields.items():
        if key not in known and getattr(spec, key) != field.default:
            yield key, tr("it does nothing in {contest}.", contest=tr(contest))
