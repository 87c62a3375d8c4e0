"""A system's part in tactics: the orders and measures that a tactics file may name, and the words for its questions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..core.rule import hook
from ..core.state import NO_ANSWER, Fight, Fighter
from ..mechanics.field import Move

# The core numbers its measures below this, and a system its own from it.
FIRST_SYSTEM_MEASURE = 64
NO_HEURISTIC = -1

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
)


class Preference:
    """How an order answers one question: with the first of its options that is legal, or through a `heuristic`.

    With `instead_of`, it speaks only when `basic` would have given one of those answers. With `among`, the knack is
    worked out only when one of those options is legal, which saves time.
    """

    def __init__(
        self,
        question: int,
        *options: int,
        instead_of: tuple[int, ...] = (),
        heuristic: int = NO_HEURISTIC,
        among: tuple[int, ...] = (),
    ) -> None:
        self.question, self.options, self.instead_of, self.heuristic = question, options, instead_of, heuristic
        self.among = among


class Order:
    """What follows `then`. The text is an instruction to a game master, such as "take the defensive posture".

    An order with a `move` is passed over whole when that move means nothing, or is forbidden: a fighter then does not
    give up its attack to take cover that is not there. One with `needs` is only for fighters whose sheet passes it.
    """

    def __init__(
        self, text: str, *preferences: Preference, move: Move | None = None, needs: Callable[[Any], bool] | None = None
    ) -> None:
        self.text, self.preferences, self.move, self.needs = text, preferences, move, needs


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


@dataclass(frozen=True)
class TacticsVocabulary:
    orders: Mapping[str, Order] = field(default_factory=dict)
    measures: Mapping[str, Measure] = field(default_factory=dict)
    # Each question as it is put to a person, with a place for the {fighter}.
    prompts: Mapping[Any, str] = field(default_factory=dict)
    # An option in words, given its enum member and the decider's spec. None leaves it to the member's name.
    label: Callable[[Any, Any], str | None] = lambda option, spec: None
    # Questions that answer another's move or a roll, and so are no part of a turn that one plans.
    reactions: frozenset[Any] = frozenset()
    # Whether a fighter with this sheet can ever have a `shooting_range`. Rules about shooters are dropped if not.
    shoots: Callable[[Any], bool] = lambda sheet: True
    # Manoeuvres that win far more than their share as the book has them.
    unbalanced: tuple[str, ...] = ()
    # What `basic` does, as the last line of a tactics card.
    habit: str = (
        "keep its target, or take the nearest; close in, attack plainly, spend nothing, and defend as is usual."
    )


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
def heuristic_choice(fight: Fight, heuristic: int) -> int:
    """The answer of a wish that takes some reckoning, such as the likelier defence. It is dropped unless legal."""
    return NO_ANSWER
