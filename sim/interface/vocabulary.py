"""A system's part in tactics: the conditions and orders that a tactics file may name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar

from ..core.rule import RULES, hook, implement_by_cases, rule
from ..core.state import NO_ANSWER, Fight, Fighter, Move

# The core numbers its measures below this, and a system its own from it.
FIRST_SYSTEM_MEASURE = 64
NO_HEURISTIC = -1

F = TypeVar("F", bound=Callable[..., Any])
# A rule that weighs the options of the question at hand, given the fight and the decider. It may give NO_ANSWER.
Heuristic = Callable[..., int]

# Every skirmish gives these a meaning, so that one tactics file can serve all systems.
COMMON_ORDERS = (
    "attack all out",
    "defend",
    "close in",
    "hold ground",
    "back away",
    "take cover",
    "flee",
    "go to an ally",
    "go to the objective",
    "hold the door",
    "change places",
    "free the captive",
    "kill the captive",
)


class Preference:
    """How an order answers one question: with the first of its options that is legal, or through a `heuristic`.

    With `instead_of`, it speaks only when `basic` would have given one of those answers. With `among`, the heuristic is
    worked out only when one of those options is legal, which saves time. It takes `given` as its last arguments.
    """

    def __init__(
        self,
        question: int,
        *options: int,
        instead_of: tuple[int, ...] = (),
        heuristic: Heuristic | None = None,
        given: tuple[int, ...] = (),
        among: tuple[int, ...] = (),
    ) -> None:
        self.question, self.options, self.instead_of, self.heuristic = question, options, instead_of, heuristic
        self.given, self.among = given, among


class Order:
    """What follows `then`. The text is an instruction to a game master, such as "take the defensive posture".

    An order with a `move` is passed over whole when that move means nothing, or is forbidden: a fighter then does not
    give up its attack to take cover that is not there. One with `needs` is only for fighters whose sheet passes it.
    A fighter who stands in a doorway follows `in_doorway` instead, if there is one.
    """

    def __init__(
        self,
        text: str,
        *preferences: Preference,
        move: Move | None = None,
        needs: Callable[[Any], bool] | None = None,
        in_doorway: "Order | None" = None,
    ) -> None:
        self.text, self.preferences, self.move, self.needs, self.in_doorway = text, preferences, move, needs, in_doorway


@dataclass(frozen=True)
class Measure:
    """What follows `if`: something that a game master can see or count, and never a secret.

    A flag has no `steps`, and texts for "{who}" when it holds and when it does not. A number has one text, with a place
    for its "{amount}", and `steps`: some values worth comparing it with.
    """

    code: int
    text: str
    negated: str = ""
    steps: tuple[float, ...] = ()
    name: str = ""
    rule: Any = None
    # These spare the interpreter a condition whose value is known before the fight.
    fixed: bool = False  # it never changes
    # It never changes in a fight with no "places", "goals", "doors", "bodies" or "captives", or but for "shooters".
    needs: str = ""


_DECLARED: list[Measure] = []


def condition(
    name: str, text: str, negated: str = "", *, steps: tuple[float, ...] = (), fixed: bool = False, needs: str = ""
) -> Callable[[F], F]:
    """Declare a `Measure`. Its rule takes the fight and the fighter in question, and gives a number or a flag."""

    def register(function: F) -> F:
        _DECLARED.append(Measure(0, text, negated, steps, name, function, fixed, needs))
        return function if function in RULES else rule(function)

    return register


def conditions_in(*modules: ModuleType) -> list[Measure]:
    return [known for module in modules for known in _DECLARED if known.rule.__module__ == module.__name__]


@dataclass(frozen=True)
class TacticsVocabulary:
    orders: Mapping[str, Order] = field(default_factory=dict)
    conditions: Sequence[Measure] = ()
    # An option in words, given its enum member and the decider's spec. None leaves it to the member's name.
    label: Callable[[Any, Any], str | None] = lambda option, spec: None
    # Whether a fighter with this sheet can ever have a `shooting_range`. Rules about shooters are dropped if not.
    shoots: Callable[[Any], bool] = lambda sheet: True
    # Manoeuvres that win far more than their share as the book has them.
    unbalanced: tuple[str, ...] = ()
    # Manoeuvres that take a person's mind, such as aiming or first aid.
    techniques: tuple[str, ...] = ()
    # What `basic` does, as the last line of a tactics card.
    habit: str = (
        "keep its target, or take the nearest; close in, attack plainly, spend nothing, and defend as is usual."
    )

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        """Its conditions by name, each with its code."""
        return {
            known.name: replace(known, code=code) for code, known in enumerate(self.conditions, FIRST_SYSTEM_MEASURE)
        }

    @cached_property
    def heuristics(self) -> list[tuple[Any, ...]]:
        """Those that its orders use, each with what it is given. A heuristic's code is its place here."""
        preferences = (preference for order in self.orders.values() for preference in order.preferences)
        return list(dict.fromkeys((each.heuristic, *each.given) for each in preferences if each.heuristic))

    def implement_hooks(self, record: type[Fight]) -> None:
        measures = {known.code: (known.rule,) for known in self.measures.values()}
        implement_by_cases(own_measure, record, "code", measures)
        implement_by_cases(heuristic_choice, record, "code", dict(enumerate(self.heuristics)))


@hook
def health(fight: Fight, fighter: Fighter) -> float:
    """From 1, unhurt, to 0, about to go out."""
    return max(0, fighter.hp) / fight.sheets[fighter.index].max_hp


@hook
def danger(fight: Fight, fighter: Fighter) -> float:
    """About how much harm it does in a round, on any scale."""
    return 0.0


@hook
def shooting_range(fight: Fight, fighter: Fighter) -> float:
    """How far the weapon that `basic` would use can hit, if it is a ranged one. Otherwise 0."""
    return 0.0


@hook
def ammunition(fight: Fight, fighter: Fighter) -> int:
    """The shots in that weapon, which are 0 when it is not a ranged one."""
    return 0


@hook
def own_measure(fight: Fight, fighter: Fighter, code: int) -> float:
    """One of `TacticsVocabulary.measures`. A flag is 1 or 0."""
    return 0.0


@hook
def heuristic_choice(fight: Fight, fighter: Fighter, code: int) -> int:
    """The answer of one of `TacticsVocabulary.heuristics`. It is dropped unless legal."""
    return NO_ANSWER
