"""Moves (4.2), charges, and breaking off an engagement (4.3.2)."""

from ...core.decisions import ask, ask_target, has, option
from ...core.events import emit
from ...core.machine import spend_action
from ...core.questions import answers
from ...core.rule import cold, implements, inlined, rule
from ...core.state import NOBODY, Move
from ...mechanics.field import CONTACT, FAR, REACH, SLACK, distance, distance_to, in_reach
from ...mechanics.moves import displace, go, open_moves
from ...mechanics.targeting import offer_foes, offer_friends
from ...mechanics.walking import can_get_to
from ..events import Event
from ..questions import ARMS, Pace, Question
from ..state import Condition, FluidFight, FluidFighter, Stat, Use
from .body import holds, metres_left, suffers
from .preparing import begin_test
from .traits import attempt_on

MOST_MOVES = 3  # parts that a round's move can be split into
MOST_RETRIES = 100


@inlined
def can_move(fighter: FluidFighter) -> bool:
    return not fighter.prone and fighter.moves < MOST_MOVES and fighter.walked < 2 * fighter.pace - SLACK


@rule
def ask_footwork(fight: FluidFight, fighter: FluidFighter) -> None:
    fighter.moves += 1
    ask(fight, fighter, Question.FOOTWORK, option(Move.STAY) | open_moves(fight, fighter))


@answers(Question.FOOTWORK)
def choose_footwork(fight: FluidFight, fighter: FluidFighter, move: int) -> None:
    fight.footwork = move
    if move == Move.CLOSE:
        offer_foes(fight, fighter, FAR)
        ask_target(fight, fighter, Question.APPROACH)
    elif move == Move.REACH_ALLY:
        offer_friends(fight, fighter)
        ask_target(fight, fighter, Question.APPROACH)
    elif move != Move.STAY:
        ask_pace(fight, fighter, NOBODY)


@answers(Question.APPROACH)
def ask_pace(fight: FluidFight, fighter: FluidFighter, heading: int) -> None:
    fight.heading = heading
    if fight.footwork == Move.CLOSE:
        fighter.target = heading
    paces = option(Pace.FULL) | option(Pace.DOUBLE, not fighter.doubled)
    ask(fight, fighter, Question.PACE, paces | option(Pace.HALF, metres_left(fighter) > SLACK))


@answers(Question.PACE)
def _choose_pace(fight: FluidFight, fighter: FluidFighter, pace: int) -> None:
    move(fight, fighter, fight.footwork, pace, fight.heading)


@rule
def move(fight: FluidFight, fighter: FluidFighter, footwork: int, pace: int, heading: int) -> None:
    """INI in metres, or twice as far for a disadvantage on the next action."""
    metres = 2 * fighter.pace - fighter.walked if pace == Pace.DOUBLE else metres_left(fighter)
    gone = go(fight, fighter, footwork, metres / 2 if pace == Pace.HALF else metres, heading)
    _walk(fighter, gone)
    if gone == 0 and fight.setup.has_ground:  # a way that is barred is not tried again this round
        fighter.moves = MOST_MOVES
    fighter.loose &= footwork != Move.CLOSE
    if fighter.walked > fighter.pace + SLACK and not fighter.doubled and fighter.active:
        fighter.doubled = fighter.winded = True
        emit(fight, Event.DOUBLES, fighter.index)


@implements(spend_action)
def _spend_action(fight: FluidFight, fighter: FluidFighter, walked: float) -> bool:
    """It can be an extra action, and makes those that follow harder as any other does."""
    if fighter.actions >= fight.rules.max_actions or fighter.attacked:
        return False
    fighter.actions += 1
    return True


@inlined
def _walk(fighter: FluidFighter, metres: float) -> None:
    fighter.walked += metres
    fighter.moved |= metres > 0


@inlined
def step_up(fight: FluidFight, fighter: FluidFighter, other: FluidFighter) -> None:
    """The move that an action on someone includes."""
    if not in_reach(fighter, other):
        move(fight, fighter, Move.REACH_ALLY if other.team == fighter.team else Move.CLOSE, Pace.FULL, other.index)


@inlined
def can_charge(fight: FluidFight, fighter: FluidFighter, other: FluidFighter) -> bool:
    """A charge is one straight run that takes the round's whole move."""
    if fighter.walked > 0 or fighter.prone:
        return False
    gap = distance(fighter, other)
    far_enough = gap > REACH + SLACK and gap - CONTACT >= fight.rules.charge_run * fighter.pace - SLACK
    return far_enough and gap <= fighter.pace + REACH and can_get_to(fight, fighter, other, fighter.pace)


@cold
def within_grasp(fight: FluidFight, fighter: FluidFighter) -> int:
    """A mask of the dropped arms that it can get to. A numbed hand picks nothing up."""
    arms, metres = 0, REACH + (0.0 if fight.engaged else metres_left(fighter))
    for arm in range(ARMS):
        if has(fighter.dropped, arm):
            arms |= option(arm, distance_to(fighter, fighter.fallen[arm].x, fighter.fallen[arm].y) <= metres + 1e-3)
    return 0 if suffers(fight, fighter, Condition.NUMBED) > 0 else arms


@cold
def pick_up(fight: FluidFight, fighter: FluidFighter, arm: int) -> None:
    x, y = fighter.fallen[arm].x, fighter.fallen[arm].y
    gap = distance_to(fighter, x, y)
    if gap > REACH + 1e-3:
        share = (gap - REACH) / gap
        _walk(fighter, displace(fight, fighter, Move.STAY, (x - fighter.x) * share, (y - fighter.y) * share, NOBODY))
    fighter.dropped &= ~option(arm)
    fighter.usable |= option(arm)
    fighter.weapon = arm
    fighter.actions += 1
    emit(fight, Event.PICKS_UP, fighter.index, arm=arm)


@rule
def stand_up(fight: FluidFight, fighter: FluidFighter) -> None:
    fighter.prone = False
    fighter.actions += 1
    emit(fight, Event.STANDS_UP, fighter.index)


@rule
def disengage(fight: FluidFight, fighter: FluidFighter) -> None:
    """The highest INI leaves at will. Anyone else needs a test of AGI, which is an action."""
    fighter.tried_to_leave = True
    fastest = True
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        fastest &= not holds(fight, other, fighter) or other.initiative < fighter.initiative
    if fastest:
        break_off(fight, fighter, True)
        return
    attempt_on(fight, fighter, fight.test, Use.DISENGAGE, Stat.AGI)
    fight.test.earlier = fighter.actions
    fighter.actions += 1
    begin_test(fight, fighter)


@rule
def break_off(fight: FluidFight, fighter: FluidFighter, succeeds: bool) -> None:
    """Each failure makes the next try harder (3.3)."""
    fighter.loose = succeeds
    fighter.retries = 0 if succeeds else min(MOST_RETRIES, fighter.retries + 1)
    emit(fight, Event.BREAKS_OFF if succeeds else Event.HELD, fighter.index)
