"""Playing a Movement card (3.2)."""

from ...core.decisions import allowed, ask, ask_target, option
from ...core.events import emit
from ...core.machine import spend_action
from ...core.questions import answers
from ...core.rule import implements, rule
from ...core.state import NOBODY, Move
from ...mechanics.field import CONTACT, FAR
from ...mechanics.moves import go, open_moves
from ...mechanics.targeting import offer_foes, offer_friends
from ..events import Event
from ..state import Question, SystmjFight, SystmjFighter


@rule
def ask_move(fight: SystmjFight, fighter: SystmjFighter) -> None:
    fighter.pending = False
    fight.turn.actor = fighter.index
    fight.turn.target = NOBODY
    moves = option(Move.STAY) | open_moves(fight, fighter)
    if fighter.routed:  # it runs even when `flee` is forbidden
        choose_move(fight, fighter, Move.FLEE)
    elif allowed(fight, fighter, Question.MOVE, moves) != 0:
        ask(fight, fighter, Question.MOVE, moves)


@answers(Question.MOVE)
def choose_move(fight: SystmjFight, fighter: SystmjFighter, move: int) -> None:
    fight.turn.move = move
    if move == Move.CLOSE:
        offer_foes(fight, fighter, FAR)
    elif move == Move.REACH_ALLY:
        offer_friends(fight, fighter)
    if move != Move.CLOSE and move != Move.REACH_ALLY:
        travel(fight, fighter, NOBODY)
    elif not ask_target(fight, fighter, Question.APPROACH):
        emit(fight, Event.WAITS, fighter.index)


@answers(Question.APPROACH)
def travel(fight: SystmjFight, fighter: SystmjFighter, towards: int) -> None:
    if fight.turn.move == Move.CLOSE:
        fighter.target = towards
    told = fight.log.count
    go(fight, fighter, fight.turn.move, fight.sheets[fighter.index].speed, towards)
    if fight.log.count == told:
        emit(fight, Event.WAITS, fighter.index)


@implements(spend_action)
def _spend_action(fight: SystmjFight, fighter: SystmjFighter, walked: float) -> bool:
    """A card takes the whole round, so it must have started this one within a step of the door or the captive."""
    return walked <= CONTACT
