"""Rulings, each declared once as a field of a system's `Rules` record.

Validation, `rixe rules`, the docs and the engine all read that declaration.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, cast

from ..core.records import Record
from ..language.names import fold
from ..language.translation import tr
from .spec import written


@dataclass(frozen=True)
class Ruling:
    default: Any  # as a scenario file writes it
    others: tuple[Any, ...]  # its other values; for a number, some worth trying
    section: str
    reason: str
    stored: Mapping[Any, int] | None = None  # for a choice, the number that the record holds for each value
    bounds: tuple[float, float] | None = None  # for a number, or for each number of a list

    @property
    def allowed(self) -> str:
        if self.bounds is None:
            return f" {tr('or')} ".join(written(value) for value in (self.default, *self.others))
        low, high = (f"{bound:g}" for bound in self.bounds)
        if isinstance(self.default, list):
            return tr(
                "a list of {count} whole numbers from {low} to {high}", count=len(self.default), low=low, high=high
            )
        if isinstance(self.default, int):
            return tr("a whole number from {low} to {high}", low=low, high=high)
        return tr("a number from {low} to {high}", low=low, high=high)

    def checked(self, value: Any) -> Any:
        """The value in its usual spelling."""
        if self.bounds is None:
            for known in (self.default, *self.others):
                if type(known) is type(value) and _tight(known) == _tight(value):
                    return known
        elif isinstance(self.default, list):
            if isinstance(value, list) and len(value) == len(self.default) and all(map(self._in_bounds, value)):
                return value
        elif self._in_bounds(value):
            return value
        raise ValueError(tr("{value} will not do here. Write {expected}.", value=written(value), expected=self.allowed))

    def _in_bounds(self, value: Any) -> bool:
        low, high = self.bounds or (0, 0)
        return type(value) in ((int, float) if isinstance(self.default, float) else (int,)) and low <= value <= high


def _tight(value: Any) -> str:
    return fold(str(value)).replace(" ", "")


def switch(default: bool, section: str, reason: str) -> bool:
    return cast(bool, Ruling(default, (not default,), section, reason))


def choice(values: type[IntEnum], section: str, reason: str, spelled: Sequence[str | int] = ()) -> int:
    """The enum's first member is the default. Files write members in lower case, unless `spelled` otherwise."""
    names = list(spelled) or [member.name.lower() for member in values]
    return cast(int, Ruling(names[0], tuple(names[1:]), section, reason, dict(zip(names, values, strict=True))))


def number(default: Any, low: float, high: float, others: tuple[Any, ...], section: str, reason: str) -> Any:
    """An int, a float or a list of ints, as the default is."""
    return Ruling(default, others, section, reason, bounds=(low, high))


def rulings_of(rules: type[Record]) -> dict[str, Ruling]:
    return {key: v for base in reversed(rules.__mro__) for key, v in vars(base).items() if isinstance(v, Ruling)}


def write_rules(rules: Record, values: Mapping[str, Any]) -> None:
    for key, ruling in rulings_of(rules.declared).items():
        value = values[key]
        if isinstance(value, list):
            getattr(rules, key)[:] = value
        else:
            setattr(rules, key, ruling.stored[value] if ruling.stored else value)
