"""What the conditions of a tactics file measure in every system."""

from enum import IntEnum, auto

from ...sim.craft import FIRST_SYSTEM_MEASURE, ammunition, health, own_measure, shooting_range
from ...sim.dice import mix
from ...sim.field import (
    FAR,
    REACH,
    SLACK,
    better_cover,
    cover_of,
    distance,
    distance_to,
    goal_place,
    in_reach,
    is_foe,
    nearest_foe,
)
from ...sim.rule import inlined, rule
from ...sim.state import NOBODY, Fight, Fighter, Status
from ...sim.targeting import quarry_distance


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
def protected_by(fight: Fight, team: int) -> int:
    ward = NOBODY
    for side in range(fight.setup.side_count):
        if fight.setup.sides[side].team == team:
            ward = max(ward, fight.setup.sides[side].goal.protect)
    return ward


@rule
def ward_of(fight: Fight, fighter: Fighter) -> int:
    ward, least = protected_by(fight, fighter.team), FAR
    if ward != NOBODY:
        return ward if ward != fighter.index and fight.fighters[ward].active else NOBODY
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if other.active and other.team == fighter.team and index != fighter.index:
            need = health(fight, other) + other.hp / 1e7 + distance(fighter, other) / 1e10
            if need < least:
                ward, least = index, need
    return ward


@inlined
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


@inlined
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


@rule
def _head_count(fight: Fight, fighter: Fighter, code: int) -> int:
    count = 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        foe, ally = is_foe(fighter, other), other.team == fighter.team and index != fighter.index
        if code <= Gauge.FOES_IN_REACH:
            count += int(foe & in_reach(fighter, other))
        elif code <= Gauge.FOES:
            count += int(foe and (code == Gauge.FOES or other.target == fighter.index))
        elif code <= Gauge.OUTNUMBERING:
            count += int(ally and other.active) - int(foe and code != Gauge.ALLIES)
        elif code == Gauge.ALLY_DOWN:
            count += int(ally and (other.status == Status.DOWN or other.status == Status.DEAD))
        else:
            count += int(ally and other.dying and (other.active or other.status == Status.DOWN))
    if code == Gauge.OUTNUMBERED or code == Gauge.OUTNUMBERING:
        return int(count + 1 < 0 if code == Gauge.OUTNUMBERED else count + 1 > 0)
    return count


@rule
def _goal(fight: Fight, fighter: Fighter, code: int) -> bool:
    if code == Gauge.AT_OBJECTIVE:
        return gap_to_place(fight, fighter, goal_place(fight, fighter)) <= SLACK
    if code == Gauge.PROTECTED or code == Gauge.MUST_PROTECT:
        ward = protected_by(fight, fighter.team)
        return ward != NOBODY and (ward == fighter.index) == (code == Gauge.PROTECTED)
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
