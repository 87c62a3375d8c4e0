"""Offering targets, and whom a beginner goes for, in any system."""

from ..core.decisions import offer_target
from ..core.rule import inlined, rule
from ..core.state import NO_WAY, NOBODY, Fight, Fighter
from .field import FAR, distance, foes_of, is_friend, nearer, nearest_foe, within


@inlined
def offer_foes(fight: Fight, fighter: Fighter, metres: float) -> None:
    """Offer every standing enemy within a distance."""
    count, foes = fight.choices, foes_of(fight, fighter)
    for position in range(foes.count):
        index = foes.indexes[position]
        if within(fighter, fight.fighters[index], metres):
            fight.targets[count] = index
            count += 1
    fight.choices = count


@rule
def offer_friends(fight: Fight, fighter: Fighter) -> None:
    """Offer every ally on the field, standing or down."""
    for index in range(fight.setup.fighter_count):
        offer_target(fight, index, is_friend(fighter, fight.fighters[index]))


@inlined
def quarry_of(fight: Fight, fighter: Fighter) -> int:
    """Its target while that one stands, or else the nearest enemy, or else NOBODY."""
    index = fighter.target
    stands = index != NOBODY and fight.fighters[index].active
    if stands and fighter.obstacles[index] == 0:
        return index
    return _unless_hindered(fighter, index if stands else NOBODY, nearest_foe(fight, fighter))


@inlined
def _unless_hindered(fighter: Fighter, target: int, nearest: int) -> int:
    """A target behind a wall or a body is given up for an enemy who is not, or for one that it can walk to."""
    if target == NOBODY or nearest == NOBODY or fighter.obstacles[nearest] == 0 or fighter.obstacles[target] == NO_WAY:
        return nearest
    return target


@inlined
def quarry_distance(fight: Fight, fighter: Fighter) -> float:
    """FAR when there is no enemy."""
    index = quarry_of(fight, fighter)
    return FAR if index == NOBODY else distance(fighter, fight.fighters[index])


@inlined
def usual_target(fight: Fight) -> int:
    """Among the fighters offered, the decider's last target, or else the nearest, ties by lot."""
    fighter = fight.fighters[fight.decider]
    kept = False
    for position in range(fight.choices):
        kept |= fight.targets[position] == fighter.target
    if kept and fighter.obstacles[fighter.target] == 0:
        return fighter.target
    return _unless_hindered(fighter, fighter.target if kept else NOBODY, nearest_offered(fight))


@rule
def nearest_offered(fight: Fight) -> int:
    fighter = fight.fighters[fight.decider]
    nearest, least, highest = NOBODY, FAR * FAR, 0
    for position in range(fight.choices):
        nearest, least, highest = nearer(fight, fighter, fight.targets[position], nearest, least, highest)
    return nearest
