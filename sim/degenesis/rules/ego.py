"""Ego: the bids before initiative, the collapse at 0, and the last effort (Initiative, Zéro absolu)."""

from ...core.decisions import allowed, ask, option
from ...core.dice import draw
from ...core.events import emit
from ...core.machine import redraw_secrets
from ...core.questions import answers
from ...core.rounds import line_up
from ...core.rule import cold, count_bits, implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Status
from ...mechanics.casualties import put_out
from ..events import Event
from ..rulings import Bids
from ..state import Bid, DegenesisFight, DegenesisFighter, Phase, Purpose, Question, Tally
from .pools import attempt, reflex_dice

LAST_EFFORT_DIFFICULTY = 2


@inlined
def can_act(fighter: DegenesisFighter) -> bool:
    return fighter.active and not fighter.collapsed


@inlined
def open_bids(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """A mask of what it may bid, whatever others bid. The surprised may spend no Ego (Initiative)."""
    if fighter.surprised or fighter.routed or fighter.has_rolled or not can_act(fighter):
        return option(Bid.NOTHING)
    most = min(fight.sheets[fighter.index].most_bid, fighter.ego - int(not fight.rules.may_bid_last_ego))
    return allowed(fight, fighter, Question.BID, option(most + 1) - 1)


@rule
def start_bidding(fight: DegenesisFight) -> None:
    fight.sealed = fight.rules.bids == Bids.SECRET
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if open_bids(fight, fighter) == option(Bid.NOTHING):
            continue
        if fight.sealed:
            fight.order[fight.order_count] = index
            fight.order_count += 1
        else:
            line_up(fight, fighter, 0)
    fight.cursor = 0
    fight.phase = Phase.BID


@inlined
def next_bid(fight: DegenesisFight) -> None:
    """Ask the next bidder. After the last, all bids are shown together."""
    if fight.cursor < fight.order_count:
        fighter = fight.fighters[fight.order[fight.cursor]]
        fight.cursor += 1
        ask(fight, fighter, Question.BID, open_bids(fight, fighter))
        return
    if fight.sealed:
        for position in range(fight.order_count):
            reveal_bid(fight, fight.fighters[fight.order[position]])
    fight.sealed = False
    fight.order_count = fight.cursor = 0
    fight.phase = Phase.INITIATIVE


@answers(Question.BID)
def place_bid(fight: DegenesisFight, fighter: DegenesisFighter, points: int) -> None:
    """A sealed bid changes nothing but `bid`."""
    fighter.bid = points
    fighter.has_bid = True
    if not fight.sealed:
        reveal_bid(fight, fighter)


@inlined
def reveal_bid(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    if fighter.bid > 0:
        fighter.ego -= fighter.bid
        fighter.ego_dice = fighter.bid
        fighter.tallies[Tally.EGO_SPENT] += fighter.bid
        emit(fight, Event.REVEALS_BID, fighter.index, bid=fighter.bid, left=fighter.ego)
        if fighter.ego == 0:
            collapse(fight, fighter)


@implements(redraw_secrets)
def _redraw_bids(fight: DegenesisFight, team: int) -> None:
    """Each sealed bid of a rival becomes one of those that it could have made, all equally likely."""
    if not fight.sealed:
        return
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.team != team and fighter.has_bid:
            bids = open_bids(fight, fighter)
            for _ in range(draw(fight, fighter, Purpose.GUESS, count_bits(bids))):
                bids &= bids - 1
            fighter.bid = lowest_bit(bids)


@rule
def lose_ego(fight: DegenesisFight, fighter: DegenesisFighter, points: int) -> None:
    lost = min(points, fighter.ego)
    if lost > 0:
        fighter.ego -= lost
        fighter.tallies[Tally.EGO_LOST] += lost
        emit(fight, Event.SHAKEN, fighter.index, lost=lost, left=fighter.ego)
        if fighter.ego == 0 and fighter.active:
            collapse(fight, fighter)


@cold
def collapse(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """It does nothing until its last effort, at the end of the next round. There is no second one (Zéro absolu)."""
    fighter.collapsed = True
    fighter.actions = fighter.guards = fighter.ego_dice = 0
    fighter.aims_at = NOBODY
    fighter.effort_round = fight.round_number + 1
    fighter.tallies[Tally.COLLAPSES] += 1
    emit(fight, Event.COLLAPSES, fighter.index, hope=fighter.effort_spent)
    if fighter.effort_spent:
        put_out(fight, fighter, Status.DOWN)


@cold
def last_effort(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """PSY + faith or willpower, at difficulty 2, brings back 1 Ego (Zéro absolu)."""
    fighter.effort_spent = True
    dice = reflex_dice(fight, fighter, fight.sheets[fighter.index].last_effort)
    if attempt(fight, Event.LAST_EFFORT, fighter, NOBODY, Purpose.LAST_EFFORT, dice, LAST_EFFORT_DIFFICULTY)[0]:
        fighter.ego = 1
        fighter.collapsed = False
        emit(fight, Event.RALLIES, fighter.index)
    else:
        put_out(fight, fighter, Status.DOWN)
