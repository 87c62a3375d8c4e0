"""The round (3.2, 3.3.1): cards, then actions by falling RAP, attacks in force by initiative, and moves."""

from ...core.events import emit
from ...core.machine import advance, start
from ...core.rounds import close_round, line_up, open_round, resume_order
from ...core.rule import implements, inlined, rule, unlikely
from ...core.state import NOBODY
from ..events import Event
from ..rulings import MoveOrder
from ..state import MOST_WAITED, NO_CARD, Action, Card, Phase, SystmjFight
from . import actions, movement
from .abilities import acts_again
from .cards import ask_next_card, surrender_if_rooted
from .equipment import equip
from .melee import roll_initiative
from .powers import expire
from .ranged import catch_next, recharge


@implements(start)
def _start(fight: SystmjFight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.card = NO_CARD
        fighter.shown = NO_CARD
        fighter.unaware = fight.sheets[index].unaware
        equip(fight, fighter)


@implements(advance)
def _advance(fight: SystmjFight) -> None:
    if fight.simultaneous:
        catch_next(fight)
    elif fight.turn.targets_left > 0:
        actions.ask_to_spread(fight)
    elif fight.phase == Phase.OPEN:
        _open(fight)
    elif fight.phase == Phase.CARDS:
        ask_next_card(fight)
    elif unlikely(fight.setup.has_abilities) and acts_again(fight):
        actions.perform(fight, fight.fighters[fight.turn.actor])
    elif fight.cursor < fight.order_count:
        _next_turn(fight)
    elif fight.phase == Phase.ACTIONS:
        order_blows(fight)
    elif fight.phase == Phase.BLOWS and fight.movers > 0:
        order_moves(fight)
    else:
        if fight.unaware_left:
            end_surprise(fight)
        close_round(fight)


@rule
def _open(fight: SystmjFight) -> None:
    open_round(fight)
    fight.unaware_left = False
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.card = NO_CARD
        fighter.action = Action.WAIT
        fighter.initiative = 0
        fighter.waited = min(MOST_WAITED, fighter.waited + int(fighter.waiting))
        fighter.waiting = False
        fighter.has_defended &= fight.round_number == fight.setup.first_round  # kept from a saved state
        fighter.unaware = fighter.surprised or (fighter.unaware and not fighter.routed)
        fight.unaware_left |= fighter.unaware
        surrender_if_rooted(fight, fighter)
        if fighter.recharging != 0:
            recharge(fight, fighter)
        expire(fight, fighter)
    fight.cursor = 0
    fight.movers = 0
    fight.turn.actor = NOBODY
    fight.turn.target = NOBODY
    fight.phase = Phase.CARDS


@inlined
def _next_turn(fight: SystmjFight) -> None:
    fighter = fight.fighters[fight.order[fight.cursor]]
    fight.cursor += 1
    if not fighter.pending:  # it has fallen since
        return
    if fight.phase == Phase.ACTIONS:
        actions.ask_action(fight, fighter)
    elif fight.phase == Phase.BLOWS:
        actions.perform(fight, fighter)
    else:
        movement.ask_move(fight, fighter)


@rule
def order_blows(fight: SystmjFight) -> None:
    """Only attacks in force roll for initiative, anew each round, and the highest goes first (3.3.1)."""
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.pending and fighter.card == Card.ACTION:
            fighter.initiative = roll_initiative(fight, fighter)
            line_up(fight, fighter, fighter.initiative)
    resume_order(fight)
    fight.cursor = 0
    fight.phase = Phase.BLOWS


@rule
def order_moves(fight: SystmjFight) -> None:
    sign = 1 if fight.rules.move_order == MoveOrder.FASTEST_FIRST else -1
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        if fight.fighters[index].pending:
            line_up(fight, fight.fighters[index], sign * fight.sheets[index].rap)
    resume_order(fight)
    fight.cursor = 0
    fight.phase = Phase.MOVES


@rule
def end_surprise(fight: SystmjFight) -> None:
    """Surprise lasts a round. A fighter written `unaware` stays so to the end of a round of open fighting."""
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.unaware and (fight.alarm or not fight.sheets[index].unaware):
            fighter.unaware = False
            if fighter.active:
                emit(fight, Event.ALERTED, index)
