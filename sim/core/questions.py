"""How a system declares what it asks, and the rule that carries out each answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, TypeVar, get_type_hints

from .declared import Declared
from .machine import apply
from .rule import RULES, implement_by_cases, rule
from .state import Fight

F = TypeVar("F", bound=Callable[..., Any])

# By question, which is its enum and its name, then by the record of the mode.
_ANSWERS: dict[tuple[type, str], dict[type, Callable[..., Any]]] = {}


@dataclass(frozen=True)
class Ask:
    """A member of a system's `Question` enum. Its number is part of the environments' action numbers."""

    options: type[IntEnum] | None  # at most 62, from 0; None when it asks for a fighter
    prompt: str  # as it is put to a person, with a place for the {fighter}
    reaction: bool = False  # it answers another's move or a roll, and so is no part of a planned turn
    manoeuvres: Mapping[str, Iterable[int]] = field(default_factory=dict)  # the options that `forbid` takes, by name
    secret: bool = False  # other teams answer it without knowing this answer


def answers(*questions: Declared) -> Callable[[F], F]:
    """Mark the rule that carries out an answer, given the fight, the decider and its choice."""

    def register(function: F) -> F:
        record = next(iter(get_type_hints(function).values()))
        for question in questions:
            _ANSWERS.setdefault((type(question), question.name), {})[record] = function
        return function if function in RULES else rule(function)

    return register


def implement_apply(record: type[Fight], questions: Iterable[Declared]) -> None:
    """Give a mode its `apply`. A rule written for its own record comes before one for a record that it extends."""
    cases = {}
    for question in questions:
        written = _ANSWERS.get((type(question), question.name), {})
        if not (found := [written[base] for base in record.__mro__ if base in written]):
            raise LookupError(f"no rule answers {question!r} in {record.__name__}: mark one with @answers")
        cases[int(question)] = (found[0],)
    implement_by_cases(apply, record, "question", cases)
