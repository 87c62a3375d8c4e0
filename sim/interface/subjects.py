"""Whom a condition is about: the fighter itself, its target, the ally that it guards, or someone by name."""

from enum import IntEnum

from ..core.rule import inlined, noinline, rule
from ..core.state import NOBODY, Fight, Fighter
from ..core.ties import is_better
from ..mechanics.field import FAR, distance, is_foe, nearest_foe
from .vocabulary import health


class Subject(IntEnum):
    SELF = 0
    TARGET = 1  # the enemy that it last went for, or else the nearest
    WARD = 2  # whom its team must protect, or else its most hurt ally


FIRST_NAMED = len(Subject)  # from here on, a subject is one fighter, by its index


@inlined
def subject_of(fight: Fight, fighter: Fighter, subject: int) -> int:
    if subject == Subject.SELF:
        return fighter.index
    if subject >= Subject.WARD:
        return ward_of(fight, fighter) if subject == Subject.WARD else subject - FIRST_NAMED
    stands = fighter.target != NOBODY and is_foe(fighter, fight.fighters[fighter.target])
    return fighter.target if stands else nearest_foe(fight, fighter)


@rule
def is_protected(fight: Fight, fighter: Fighter, team: int) -> bool:
    """Whether a goal of the team is to protect this fighter."""
    named = False
    for index in range(fight.setup.side_count):
        side = fight.setup.sides[index]
        named |= side.team == team and side.goal.protect == fighter.index
    return named


@rule
def has_ward(fight: Fight, team: int) -> bool:
    found = False
    for index in range(fight.setup.side_count):
        found |= fight.setup.sides[index].team == team and fight.setup.sides[index].goal.protect != NOBODY
    return found


@noinline
def ward_of(fight: Fight, fighter: Fighter) -> int:
    """The most hurt, then the nearest, of those that its team must protect, or else of its allies."""
    ward, least, named = NOBODY, FAR, has_ward(fight, fighter.team)
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        fits = is_protected(fight, other, fighter.team) if named else other.team == fighter.team
        if fits and other.active and index != fighter.index:
            need = 1e8 * health(fight, other) + 10 * other.hp + distance(fighter, other) / 100
            if is_better(fight, fighter, index, need, ward, least):
                ward, least = index, need
    return ward
