"""The orders that choose among the fighters offered, in every system."""

from collections.abc import Callable
from typing import Any, TypeVar

from ...sim.core.decisions import has
from ...sim.core.rule import by_cases, noinline, rule
from ...sim.core.state import NO_ANSWER, NOBODY, Fight, Fighter
from ...sim.core.ties import is_better
from ...sim.interface.conditions import gap_to_place
from ...sim.interface.ground_words import captive_distance
from ...sim.interface.observation import is_prize
from ...sim.interface.subjects import ward_of
from ...sim.interface.vocabulary import Order, danger, health, shooting_range
from ...sim.mechanics.field import FAR, SLACK, distance, foes_of, goal_place, is_foe, squared_distance

F = TypeVar("F", bound=Callable[..., Any])

# Codes of a `Targeting`. Those of the scores below follow.
NO_PICK = 0
NAMED = 1  # a run of fighters, friend or foe

_UNFIT = 2 * FAR


class Targeting(Order):
    """An order that answers any question about a fighter. `named` is the first and last of a run of fighters."""

    def __init__(self, text: str, pick: int = NAMED, named: tuple[int, int] = (0, 0), who: str = "") -> None:
        super().__init__(text)
        self.pick, self.named, self.who = pick, named, who


TARGETING: dict[str, Targeting] = {}
_SCORES: dict[int, tuple[Any, ...]] = {}


def _targeting(name: str, text: str) -> Callable[[F], F]:
    """Declare an order by its score for a candidate, given the chooser and its ward. The lowest score wins.

    One whose name starts with "help" chooses among allies, and any other among enemies.
    """

    def register(score: F) -> F:
        pick = NAMED + 1 + len(_SCORES)
        TARGETING[name], _SCORES[pick] = Targeting(text, pick), (score,)
        return rule(score)

    return register


@_targeting("target nearest", "go for the nearest enemy")
def _nearest(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return distance(fighter, foe)


@_targeting("target weakest", "go for the enemy with the fewest hit points")
def _weakest(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return health(fight, foe) * fight.sheets[foe.index].max_hp


@_targeting("target most dangerous", "go for the enemy who hits hardest")
def _most_dangerous(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return -danger(fight, foe)


@_targeting("target ally's", "go for the enemy that most allies are on")
def _allys(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    """Minus the number of its allies who go for this enemy."""
    takers, others = 0, foes_of(fight, foe)
    for position in range(others.count):
        ally = fight.fighters[others.indexes[position]]
        takers += int((ally.team == fighter.team) & (ally.target == foe.index) & (ally.index != fighter.index))
    return -1.0 * takers if takers > 0 else _UNFIT


@_targeting("target untaken", "go for an enemy that no ally is on")
def _untaken(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return 0.0 if _allys(fight, fighter, foe, ward) == _UNFIT else _UNFIT


@_targeting("target attacker", "go for an enemy who is going for it")
def _attacker(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return 0.0 if foe.target == fighter.index else _UNFIT


@_targeting("target ward's attacker", "go for whoever attacks the ally it guards")
def _wards_attacker(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return 0.0 if ward != NOBODY and foe.target == ward else _UNFIT


@_targeting("target nearest the ward", "go for the enemy nearest the ally it guards")
def _nearest_the_ward(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return _UNFIT if ward == NOBODY or foe.routed else distance(foe, fight.fighters[ward])


@_targeting("target still fighting", "go for an enemy who is not running away")
def _still_fighting(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return _UNFIT if foe.routed else 0.0


@_targeting("target shooter", "go for an enemy with a ranged weapon")
def _shooter(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return 0.0 if shooting_range(fight, foe) > 0 else _UNFIT


@_targeting("target prize", "go for the enemy whose fall wins the fight")
def _prize(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return 0.0 if fight.setup.has_goals and is_prize(fight, foe) else _UNFIT


@_targeting("target nearest the objective", "go for the enemy nearest the objective")
def _nearest_the_objective(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return 2 * gap_to_place(fight, foe, goal_place(fight, fighter))


@_targeting("target nearest the captive", "go for the enemy nearest the captive")
def _nearest_the_captive(fight: Fight, fighter: Fighter, foe: Fighter, ward: int) -> float:
    return 2 * captive_distance(fight, foe)


@_targeting("help weakest", "when it helps an ally, choose the most hurt")
def _weakest_ally(fight: Fight, fighter: Fighter, ally: Fighter, ward: int) -> float:
    return health(fight, ally)


@_targeting("help ward", "when it helps an ally, choose the one it guards")
def _ward(fight: Fight, fighter: Fighter, ally: Fighter, ward: int) -> float:
    return health(fight, ally) if ally.index == ward else _UNFIT


def _any_score(fight: Fight, fighter: Fighter, other: Fighter, ward: int, pick: int) -> float:
    raise NotImplementedError


_score = by_cases(_any_score, "pick", _SCORES)
# Masks of picks.
_AMONG_ALLIES = sum(1 << order.pick for name, order in TARGETING.items() if name.startswith("help"))
_ABOUT_THE_WARD = sum(1 << order.pick for name, order in TARGETING.items() if "ward" in name)


@noinline
def pick_target(fight: Fight, pick: int, first: int, last: int) -> int:
    """The best by the pick's own score, or NO_ANSWER. Ties go to its present target, the nearest, then by lot."""
    fighter = fight.fighters[fight.decider]
    ward = ward_of(fight, fighter) if has(_ABOUT_THE_WARD, pick) else NOBODY
    best, least, nearest = NOBODY, FAR, 0.0
    for position in range(fight.choices):
        other = fight.fighters[fight.targets[position]]
        if pick == NAMED:
            score = 0.0 if first <= other.index <= last else _UNFIT
        else:
            fit = other.team == fighter.team if has(_AMONG_ALLIES, pick) else is_foe(fighter, other)
            score = _score(fight, fighter, other, ward, pick) if fit else _UNFIT
        gap = -1.0 if other.index == fighter.target else squared_distance(fighter, other)
        equal = score <= least + SLACK and best != NOBODY
        if score < least - SLACK or (equal and is_better(fight, fighter, other.index, gap, best, nearest)):
            best, least, nearest = other.index, score, gap
    return NO_ANSWER if best == NOBODY else best
