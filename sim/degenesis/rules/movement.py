"""Moving, which costs no action (Déplacement)."""

from ...core.decisions import ask, ask_target, option
from ...core.events import emit
from ...core.machine import spend_action
from ...core.questions import answers
from ...core.rule import cold, implements, inlined, rule
from ...core.state import NOBODY, Move, Status
from ...mechanics.casualties import put_out
from ...mechanics.field import FAR, SLACK
from ...mechanics.moves import go, open_moves
from ...mechanics.targeting import offer_foes, offer_friends
from ..events import Event
from ..state import DegenesisFight, DegenesisFighter, Phase, Question, Stride

FREE_METRES = 2.0


@inlined
def metres_left(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    """PHY + athletics metres a round, shared among its actions."""
    return max(0.0, fight.sheets[fighter.index].speed - fighter.moved)


@inlined
def free_metres(fighter: DegenesisFighter) -> float:
    return max(0.0, FREE_METRES - fighter.moved)


@inlined
def ask_move(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    if metres_left(fight, fighter) > SLACK:
        ask(fight, fighter, Question.MOVE, option(Move.STAY) | open_moves(fight, fighter))


@answers(Question.MOVE)
def choose_move(fight: DegenesisFight, fighter: DegenesisFighter, move: int) -> None:
    fight.turn.move = move
    if move == Move.CLOSE:
        offer_foes(fight, fighter, FAR)
        ask_target(fight, fighter, Question.APPROACH)
    elif move == Move.REACH_ALLY:
        offer_friends(fight, fighter)
        ask_target(fight, fighter, Question.APPROACH)
    elif move == Move.FLEE:
        walk(fight, fighter, move, metres_left(fight, fighter), NOBODY)
    elif move != Move.STAY:
        ask_stride(fight, fighter, NOBODY)


@answers(Question.APPROACH)
def ask_stride(fight: DegenesisFight, fighter: DegenesisFighter, towards: int) -> None:
    fight.turn.towards = towards
    if fight.turn.move == Move.CLOSE:
        fighter.target = towards
    left, free = metres_left(fight, fighter), free_metres(fighter)
    strides = option(Stride.FULL) | option(Stride.SHORT, SLACK < free < left - SLACK)
    ask(fight, fighter, Question.STRIDE, strides | option(Stride.HALF, left / 2 > free + SLACK))


@answers(Question.STRIDE)
def choose_stride(fight: DegenesisFight, fighter: DegenesisFighter, stride: int) -> None:
    metres = metres_left(fight, fighter)
    if stride != Stride.FULL:
        metres = free_metres(fighter) if stride == Stride.SHORT else metres / 2
    walk(fight, fighter, fight.turn.move, metres, fight.turn.towards)


@rule
def walk(fight: DegenesisFight, fighter: DegenesisFighter, move: int, metres: float, towards: int) -> None:
    """Past 2 m in a round come −2D on its actions and +1 passive defence, until the round ends."""
    gone = go(fight, fighter, move, metres, towards)
    fighter.moved += gone
    if gone > 0:
        fighter.aims_at = NOBODY
    if fighter.moved > FREE_METRES + SLACK and fighter.active and not fighter.on_the_move:
        fighter.on_the_move = True
        emit(fight, Event.ON_THE_MOVE, fighter.index)


@implements(spend_action)
def _spend_action(fight: DegenesisFight, fighter: DegenesisFighter, walked: float) -> bool:
    """The action that would have followed the move. The routed have given theirs to running."""
    if fighter.actions == 0:
        return fighter.routed
    fighter.actions -= 1
    fighter.ego_dice = 0
    fight.phase = Phase.NEXT_ACTOR
    return True


@cold
def run_away(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """The routed do nothing else. One that cannot move gives in."""
    fighter.actions = 0
    if fight.sheets[fighter.index].speed == 0:
        put_out(fight, fighter, Status.SURRENDERED)
    else:
        walk(fight, fighter, Move.FLEE, metres_left(fight, fighter), NOBODY)
