"""What the conditions of a tactics file measure in every system."""

from enum import IntEnum, auto

from ...sim.core.dice import mix
from ...sim.core.rule import inlined, noinline, rule
from ...sim.core.state import NOBODY, Fight, Fighter, Status
from ...sim.core.ties import is_better
from ...sim.interface.vocabulary import FIRST_SYSTEM_MEASURE, ammunition, health, own_measure, shooting_range
from ...sim.mechanics.field import (
    FAR,
    REACH,
    SLACK,
    better_cover,
    cover_of,
    distance,
    distance_to,
    foes_of,
    goal_place,
    in_reach,
    is_foe,
    nearest_foe,
)
from ...sim.mechanics.targeting import quarry_distance


class Gauge(IntEnum):
    HP = 0
    HEALTH = auto()
    ROUND = auto()
    DIE = auto()
    AMMUNITION = auto()
    SHOOTER = auto()
    IN_COVER = auto()
    # Distances.
    DISTANCE = auto()
    IN_REACH = auto()
    IN_RANGE = auto()
    NEAREST_FOE = auto()
    COVER_DISTANCE = auto()
    WARD_DISTANCE = auto()
    # Head counts.
    ENGAGED = auto()
    FOES_IN_REACH = auto()
    ATTACKERS = auto()
    FOES = auto()
    ALLIES = auto()
    OUTNUMBERED = auto()
    OUTNUMBERING = auto()
    ALLY_DOWN = auto()
    ALLY_DYING = auto()
    # Goals.
    MUST_HOLD = auto()
    MUST_ESCAPE = auto()
    MUST_SURVIVE = auto()
    MUST_PROTECT = auto()
    MUST_DEFEAT = auto()
    MUST_CONTEST = auto()
    MUST_INTERCEPT = auto()
    PROTECTED = auto()
    AT_OBJECTIVE = auto()


class Subject(IntEnum):
    SELF = 0
    TARGET = 1  # the enemy that it last went for, or else the nearest
    WARD = 2  # whom its team must protect, or else its most hurt ally


@inlined
def subject_of(fight: Fight, fighter: Fighter, subject: int) -> int:
    if subject == Subject.SELF:
        return fighter.index
    if subject == Subject.WARD:
        return ward_of(fight, fighter)
    stands = fighter.target != NOBODY and is_foe(fighter, fight.fighters[fighter.target])
    return fighter.target if stands else nearest_foe(fight, fighter)


@rule
def _is_protected(fight: Fight, fighter: Fighter, team: int) -> bool:
    named = False
    for index in range(fight.setup.side_count):
        side = fight.setup.sides[index]
        named |= side.team == team and side.goal.protect == fighter.index
    return named


@rule
def _has_ward(fight: Fight, team: int) -> bool:
    found = False
    for index in range(fight.setup.side_count):
        found |= fight.setup.sides[index].team == team and fight.setup.sides[index].goal.protect != NOBODY
    return found


@noinline
def ward_of(fight: Fight, fighter: Fighter) -> int:
    """The most hurt, then the nearest, of those that its team must protect, or else of its allies."""
    ward, least, named = NOBODY, FAR, _has_ward(fight, fighter.team)
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        fits = _is_protected(fight, other, fighter.team) if named else other.team == fighter.team
        if fits and other.active and index != fighter.index:
            need = 1e8 * health(fight, other) + 10 * other.hp + distance(fighter, other) / 100
            if is_better(fight, fighter, index, need, ward, least):
                ward, least = index, need
    return ward


@noinline
def measure(fight: Fight, fighter: Fighter, code: int) -> float:
    if code >= FIRST_SYSTEM_MEASURE:
        return own_measure(fight, fighter, code)
    if code >= Gauge.MUST_HOLD:
        return 1.0 * (fight.setup.has_goals and _goal(fight, fighter, code))
    if code >= Gauge.ENGAGED:
        return 1.0 * _head_count(fight, fighter, code)
    if code >= Gauge.DISTANCE:
        return _distance(fight, fighter, code)
    return health(fight, fighter) if code == Gauge.HEALTH else 1.0 * _own(fight, fighter, code)


@inlined
def _own(fight: Fight, fighter: Fighter, code: int) -> int:
    if code == Gauge.HP:
        return fighter.hp
    if code == Gauge.ROUND:
        return fight.round_number
    if code == Gauge.DIE:  # one die a round, however many rules read it
        return mix(fighter.key, fight.round_number) % 6 + 1
    if code == Gauge.AMMUNITION:
        return ammunition(fight, fighter)
    return int(shooting_range(fight, fighter) > 0 if code == Gauge.SHOOTER else cover_of(fight, fighter) > 0)


@noinline
def _distance(fight: Fight, fighter: Fighter, code: int) -> float:
    if code <= Gauge.IN_RANGE:
        gap = quarry_distance(fight, fighter)
        limit = REACH if code != Gauge.IN_RANGE else shooting_range(fight, fighter)
        return gap if code == Gauge.DISTANCE else 1.0 * (limit > 0 and gap <= limit + SLACK)
    if code == Gauge.COVER_DISTANCE:
        return gap_to_place(fight, fighter, better_cover(fight, fighter))
    other = nearest_foe(fight, fighter) if code == Gauge.NEAREST_FOE else ward_of(fight, fighter)
    return FAR if other == NOBODY else distance(fighter, fight.fighters[other])


@rule
def gap_to_place(fight: Fight, fighter: Fighter, index: int) -> float:
    if index == NOBODY:
        return FAR
    place = fight.setup.places[index]
    return max(0.0, distance_to(fighter, place.x, place.y) - place.radius)


@noinline
def _head_count(fight: Fight, fighter: Fighter, code: int) -> int:
    count, foes = 0, foes_of(fight, fighter)
    if code <= Gauge.ATTACKERS:
        for position in range(foes.count):
            foe = fight.fighters[foes.indexes[position]]
            if in_reach(fighter, foe):
                count += int(
                    code != Gauge.ATTACKERS or (foe.target == fighter.index and shooting_range(fight, foe) == 0)
                )
        return count
    if code == Gauge.FOES:
        return foes.count
    count = _allies(fight, fighter, code)
    if code == Gauge.OUTNUMBERED or code == Gauge.OUTNUMBERING:
        return int(count + 1 < foes.count if code == Gauge.OUTNUMBERED else count + 1 > foes.count)
    return count


@inlined
def _allies(fight: Fight, fighter: Fighter, code: int) -> int:
    count = 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if code <= Gauge.OUTNUMBERING:
            counts = other.active
        elif code == Gauge.ALLY_DOWN:
            counts = other.status == Status.DOWN or other.status == Status.DEAD
        else:
            counts = other.dying and (other.active or other.status == Status.DOWN)
        count += int(counts & (other.team == fighter.team) & (index != fighter.index))
    return count


@noinline
def _goal(fight: Fight, fighter: Fighter, code: int) -> bool:
    if code == Gauge.AT_OBJECTIVE:
        return gap_to_place(fight, fighter, goal_place(fight, fighter)) <= SLACK
    if code == Gauge.PROTECTED or code == Gauge.MUST_PROTECT:
        is_ward = _is_protected(fight, fighter, fighter.team)
        return is_ward if code == Gauge.PROTECTED else not is_ward and _has_ward(fight, fighter.team)
    found = False
    for index in range(fight.setup.side_count):
        side = fight.setup.sides[index]
        if side.team == fighter.team:
            found |= code == Gauge.MUST_HOLD and side.goal.hold != NOBODY
            found |= code == Gauge.MUST_ESCAPE and side.goal.escape != NOBODY and index == fighter.side
            found |= code == Gauge.MUST_SURVIVE and side.goal.rounds > 0 and side.goal.hold == NOBODY
            found |= code == Gauge.MUST_DEFEAT and side.goal.defeat != NOBODY
        else:
            found |= code == Gauge.MUST_DEFEAT and side.goal.protect != NOBODY
            found |= code == Gauge.MUST_CONTEST and side.goal.hold != NOBODY
            found |= code == Gauge.MUST_INTERCEPT and side.goal.escape != NOBODY
    return found
