"""Choosing among the fighters offered."""

from enum import IntEnum, auto

from ...sim.core.rule import inlined, noinline
from ...sim.core.state import NO_ANSWER, NOBODY, Fight, Fighter
from ...sim.core.ties import is_better
from ...sim.interface.observation import is_prize
from ...sim.interface.vocabulary import danger, health, shooting_range
from ...sim.mechanics.field import FAR, SLACK, distance, foes_of, goal_place, is_foe, squared_distance
from .conditions import gap_to_place, ward_of

_UNFIT = 2 * FAR


class Pick(IntEnum):
    NONE = 0
    NAMED = auto()  # a run of fighters, friend or foe
    # Allies.
    HELP_WEAKEST = auto()
    HELP_WARD = auto()
    # Enemies.
    NEAREST = auto()
    WEAKEST = auto()
    MOST_DANGEROUS = auto()
    ALLYS = auto()
    UNTAKEN = auto()
    ATTACKER = auto()
    WARDS_ATTACKER = auto()
    SHOOTER = auto()
    PRIZE = auto()
    NEAR_OBJECTIVE = auto()


@noinline
def pick_target(fight: Fight, pick: int, first: int, last: int) -> int:
    """The best by the pick's own scale, or NO_ANSWER. Ties go to its present target, the nearest, then by lot."""
    fighter = fight.fighters[fight.decider]
    ward = ward_of(fight, fighter) if pick == Pick.HELP_WARD or pick == Pick.WARDS_ATTACKER else NOBODY
    best, least, nearest = NOBODY, FAR, 0.0
    for position in range(fight.choices):
        other = fight.fighters[fight.targets[position]]
        if pick == Pick.NAMED:
            score = 0.0 if first <= other.index <= last else _UNFIT
        elif pick <= Pick.HELP_WARD:
            fit = other.team == fighter.team and (pick == Pick.HELP_WEAKEST or other.index == ward)
            score = health(fight, other) if fit else _UNFIT
        else:
            score = _score(fight, fighter, other, pick, ward) if is_foe(fighter, other) else _UNFIT
        gap = -1.0 if other.index == fighter.target else squared_distance(fighter, other)
        equal = score <= least + SLACK and best != NOBODY
        if score < least - SLACK or (equal and is_better(fight, fighter, other.index, gap, best, nearest)):
            best, least, nearest = other.index, score, gap
    return NO_ANSWER if best == NOBODY else best


@inlined
def _score(fight: Fight, fighter: Fighter, foe: Fighter, pick: int, ward: int) -> float:
    """The lower the better."""
    if pick == Pick.WEAKEST:
        return health(fight, foe) * fight.sheets[foe.index].max_hp
    if pick == Pick.MOST_DANGEROUS:
        return -danger(fight, foe)
    if pick == Pick.NEAREST:
        return distance(fighter, foe)
    if pick == Pick.ALLYS or pick == Pick.UNTAKEN:
        takers, others = 0, foes_of(fight, foe)
        for position in range(others.count):
            ally = fight.fighters[others.indexes[position]]
            takers += int((ally.team == fighter.team) & (ally.target == foe.index) & (ally.index != fighter.index))
        return -1.0 * takers if (takers > 0) == (pick == Pick.ALLYS) else _UNFIT
    if pick == Pick.NEAR_OBJECTIVE:
        return 2 * gap_to_place(fight, foe, goal_place(fight, fighter))
    if pick == Pick.ATTACKER or pick == Pick.WARDS_ATTACKER:
        victim = fighter.index if pick == Pick.ATTACKER else ward
        return 0.0 if victim != NOBODY and foe.target == victim else _UNFIT
    fit = shooting_range(fight, foe) > 0 if pick == Pick.SHOOTER else fight.setup.has_goals and is_prize(fight, foe)
    return 0.0 if fit else _UNFIT
