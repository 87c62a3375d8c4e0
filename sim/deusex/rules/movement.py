"""A round's moves. Going to someone comes before the blows, and any other move after them."""

from ...core.rule import inlined, rule
from ...core.state import NOBODY, Move
from ...mechanics.field import SLACK, go, in_reach
from ..state import DeusExFight, DeusExFighter


@inlined
def _goes_to_someone(fighter: DeusExFighter) -> bool:
    return fighter.footwork == Move.CLOSE or fighter.footwork == Move.REACH_ALLY


@rule
def close_in(fight: DeusExFight) -> None:
    """Everyone moves at once, so whoever has some of its move left then follows a quarry that has moved on."""
    for _ in range(2):
        for position in range(fight.order_count):
            fighter = fight.fighters[fight.order[position]]
            able = fighter.active and fighter.stride > SLACK
            if able and _goes_to_someone(fighter) and not in_reach(fighter, fight.fighters[fighter.toward]):
                fighter.stride -= go(fight, fighter, fighter.footwork, fighter.stride, fighter.toward)


@rule
def withdraw(fight: DeusExFight) -> None:
    """Nobody leaves who has just been seized, or has just taken hold."""
    for position in range(fight.order_count):
        fighter = fight.fighters[fight.order[position]]
        free = fighter.active and fighter.holders == 0 and fighter.holding == NOBODY
        if free and fighter.footwork != Move.STAY and not _goes_to_someone(fighter):
            go(fight, fighter, fighter.footwork, fighter.stride)
