"""What a system tells the rest of rixe about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, get_type_hints

from ..core.events import Line
from ..core.questions import implement_apply
from ..core.state import Fight
from .armies import ArmySpec
from .contests import Contest
from .rulings import Ruling, rulings_of
from .spec import FighterSpec, Spec
from .vocabulary import TacticsVocabulary

Rules = Mapping[str, Any]
Choice = tuple[int, int]  # a question, and one of its options


@dataclass(frozen=True)
class Mode:
    """One way of playing a system, with its own `Fight` record, whose hooks (see `machine`) are its rules."""

    fight: type[Fight]
    fighter: type[FighterSpec]
    # Fills the system's part of a sheet, given the fight (its rules are set), the sheet and the fighter's spec.
    write_sheet: Callable[[Any, Any, Any], None]
    # How each of its events is told.
    lines: Mapping[Any, Line]
    # For `rixe check`: labelled facts about a fighter, given the fight, its sheet and its spec.
    describe: Callable[[Any, Any, Any], Iterable[tuple[str, str]]]
    # A few words on how a fighter is doing now, given the fight, the fighter and its spec.
    condition: Callable[[Any, Any, Any], Iterable[str]]
    # Its questions: members of a `Declared` enum, each an `Ask`.
    asks: Sequence[Any]
    # The reasons of `events.modifier`.
    reasons: Mapping[Any, str] = field(default_factory=dict)
    # Result columns of its own, by their slot in `Fighter.tallies`.
    tallies: tuple[str, ...] = ()
    # Keys of a fighter that do nothing under these rules, each with the reason.
    warnings: Callable[[Any, Rules], Iterable[tuple[str, str]]] = lambda spec, rules: ()
    # A place's `hazard` table, and what records it, given the fight, the place's index and that table's spec.
    hazard: type[Spec] | None = None
    write_hazard: Callable[[Any, int, Any], None] = lambda fight, index, spec: None
    # In a battle, each side's `army` table. When it is also the mode's `fighter`, the tallies include "routed".
    army: type[ArmySpec] | None = None
    # For a chase or a debate: how it is checked and shown.
    contest: Contest | None = None
    # Rulings that do nothing, given the others and the kinds of goal in the scenario, each with the reason.
    idle_rulings: Callable[[Rules, set[str]], Iterable[tuple[str, str]]] = lambda rules, goals: ()
    # Warnings about the players' side, given the rules, whether the file marks one as theirs, and its fighters' specs.
    side_warnings: Callable[[Rules, bool, Sequence[Any]], Iterable[str]] = lambda rules, marked, specs: ()
    # Rulings that do nothing, given every fighter's spec, each with the reason.
    idle_with: Callable[[Sequence[Any]], Iterable[tuple[str, str]]] = lambda specs: ()
    # Which of "light", "confined", "cover", "ground" (walls, bodies and captives) and "surprise_roll" its rules read.
    reads: frozenset[str] = frozenset()

    vocabulary: TacticsVocabulary = field(default_factory=TacticsVocabulary)
    # For a fight under way, given the fight, the fighter and its spec: set the system's own fields from `spec.state`,
    # and give them back as the keys of a state. `index_of` and `ids` turn fighters' ids into indexes and back.
    write_state: Callable[[Any, Any, Any, Callable[[str], int]], None] = lambda fight, fighter, spec, index_of: None
    read_state: Callable[[Any, Any, Any, Sequence[str]], dict[str, Any]] = lambda fight, fighter, spec, ids: {}

    def __post_init__(self) -> None:
        self.vocabulary.implement_hooks(self.fight)
        implement_apply(self.fight, self.asks)

    @cached_property
    def questions(self) -> Mapping[Any, type[IntEnum] | None]:
        """Each with the enum of its options, or None when it asks for a fighter."""
        return {question: question.declaration.options for question in self.asks}

    @cached_property
    def manoeuvres(self) -> Mapping[str, tuple[Choice, ...]]:
        """What `forbid` can remove, by name."""
        found: dict[str, tuple[Choice, ...]] = {}
        for question in self.asks:
            for name, options in question.declaration.manoeuvres.items():
                found[name] = (*found.get(name, ()), *((question, option) for option in options))
        return found

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        return rulings_of(get_type_hints(self.fight)["rules"])

    @property
    def whole_armies(self) -> bool:
        """Whether each side is one army, with its soldiers for hit points."""
        return issubclass(self.fighter, ArmySpec)


@dataclass(frozen=True)
class System:
    title: str
    credit: str
    modes: Mapping[str, Mode]  # "skirmish" first
    example: str  # a shipped scenario: the default of its environment, and the model for `rixe new`
    # Shipped gear for `rixe list`: by kind, each name with its figures.
    gear: Callable[[], Mapping[str, Mapping[str, str]]]
