"""A round's moves. Going to someone comes before the blows, and any other move after them."""

from ...core.decisions import has
from ...core.machine import spend_action
from ...core.rule import implements, inlined, rule
from ...core.state import NOBODY, Move
from ...mechanics.field import SLACK, in_reach
from ...mechanics.moves import go
from ...mechanics.walking import can_get_to
from ..state import CHORES, Action, DeusExFight, DeusExFighter


@inlined
def free_move(fight: DeusExFight, fighter: DeusExFighter) -> float:
    """How far it can go and still act."""
    return fight.sheets[fighter.index].speed if fight.rules.move_and_act else 0.0


@inlined
def can_reach(fight: DeusExFight, fighter: DeusExFighter, other: DeusExFighter) -> bool:
    """Whether it can get within reach of another this round, and still act."""
    return can_get_to(fight, fighter, other, free_move(fight, fighter))


@inlined
def goes_to_someone(fighter: DeusExFighter) -> bool:
    return fighter.footwork == Move.CLOSE or fighter.footwork == Move.REACH_ALLY


@implements(spend_action)
def _spend_action(fight: DeusExFight, fighter: DeusExFighter, walked: float) -> bool:
    """It gives up whatever it declared and has not done, and the rest of its move."""
    if not goes_to_someone(fighter) and (fighter.attacking or has(CHORES, fighter.action)):
        return False
    fighter.action, fighter.stride = Action.MOVE, 0.0
    return True


@rule
def close_in(fight: DeusExFight) -> None:
    """Everyone moves at once, so whoever has some of its move left then follows a quarry that has moved on."""
    for _ in range(2):
        for position in range(fight.order_count):
            fighter = fight.fighters[fight.order[position]]
            able = fighter.active and fighter.stride > SLACK
            if able and goes_to_someone(fighter) and not in_reach(fighter, fight.fighters[fighter.toward]):
                gone = go(fight, fighter, fighter.footwork, fighter.stride, fighter.toward)
                arrived = in_reach(fighter, fight.fighters[fighter.toward])
                fighter.stride = fighter.stride - gone if arrived else 0.0


@rule
def withdraw(fight: DeusExFight) -> None:
    """Nobody leaves who has just been seized, or has just taken hold."""
    for position in range(fight.order_count):
        fighter = fight.fighters[fight.order[position]]
        free = fighter.active and fighter.holders == 0 and fighter.holding == NOBODY
        if free and fighter.footwork != Move.STAY and not goes_to_someone(fighter):
            go(fight, fighter, fighter.footwork, fighter.stride)
