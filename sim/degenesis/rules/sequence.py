"""A round: bids, initiative, passes of actions, and last efforts (Combat)."""

from ...core.machine import advance, start
from ...core.rounds import close_round, open_round, resume_order
from ...core.rule import clear, implements, inlined, rule
from ...core.state import NOBODY, Surprise
from ..state import ROLLS_A_STEP, DegenesisFight, Phase
from . import (
    abilities,  # noqa: F401 (importing a hook's version registers it)
    actions,
    attacks,
    ego,
    movement,
)
from .initiative import close_tie, keep_initiative, next_actor, roll_initiative, tie_is_over
from .surprise import watch_for_ambush
from .weapons import arm


@implements(start)
def _start(fight: DegenesisFight) -> None:
    """A fighter that starts wounded has lost its flesh wounds first."""
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        fighter.flesh = max(0, fighter.hp - sheet.max_trauma)
        fighter.trauma = max(0, sheet.max_trauma - fighter.hp)
        fighter.ego = sheet.start_ego
        fighter.aims_at = fighter.faces = NOBODY
        fighter.painless_until = -1
        arm(fight, fighter)


@implements(advance)
def _advance(fight: DegenesisFight) -> None:
    phase = fight.phase
    if phase == Phase.OPEN:
        _open(fight)
    elif phase == Phase.AMBUSH:
        watch_for_ambush(fight, fight.fighters[fight.cursor])
        fight.cursor += 1
        if fight.cursor == fight.setup.fighter_count:
            ego.start_bidding(fight)
    elif phase == Phase.BID:
        ego.next_bid(fight)
    elif phase == Phase.INITIATIVE:
        _roll_initiatives(fight)
    elif phase == Phase.NEXT_ACTOR:
        _next_turn(fight)
    elif phase == Phase.ACT:
        fight.phase = Phase.NEXT_ACTOR
        if fight.fighters[fight.actor].active:
            actions.ask_action(fight, fight.fighters[fight.actor])
    elif phase == Phase.ATTACK:
        attacks.roll_attack(fight, fight.fighters[fight.actor])
    else:
        _close(fight)


@rule
def _open(fight: DegenesisFight) -> None:
    open_round(fight)
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fight.round_number > fight.setup.first_round:  # the first may be under way already
            fighter.bid = fighter.ego_dice = fighter.initiative = fighter.actions = fighter.guards = 0
            fighter.has_bid = fighter.has_rolled = fighter.move_due = fighter.on_the_move = False
            fighter.moved = 0.0
        fighter.unaware = fighter.surprised and fight.rules.surprise_lowers_defence and not fighter.acted
        if fighter.lent.until < fight.round_number:
            clear(fighter.lent)
    awaits_ambush = False
    for side in range(fight.setup.side_count):
        awaits_ambush |= fight.setup.sides[side].surprise == Surprise.ROLL
    if fight.round_number == 1 and awaits_ambush:
        fight.cursor = 0
        fight.phase = Phase.AMBUSH
    else:
        ego.start_bidding(fight)


@rule
def _roll_initiatives(fight: DegenesisFight) -> None:
    last = min(fight.setup.fighter_count, fight.cursor + ROLLS_A_STEP)
    for index in range(fight.cursor, last):
        fighter = fight.fighters[index]
        if ego.can_act(fighter):
            if fighter.has_rolled:
                keep_initiative(fight, fighter)
            else:
                roll_initiative(fight, fighter)
    fight.cursor = last
    if last == fight.setup.fighter_count:
        resume_order(fight)
        fight.cursor = fight.tie_end = 0
        fight.phase = Phase.NEXT_ACTOR


@inlined
def _next_turn(fight: DegenesisFight) -> None:
    """A turn is a move, if the fighter wants one, and then an action."""
    if tie_is_over(fight):
        close_tie(fight)
        return
    index = next_actor(fight)
    if index == NOBODY:
        if not fight.simultaneous:
            fight.cursor = 0
            fight.phase = Phase.CLOSE
        return
    fighter = fight.fighters[index]
    fight.actor = index
    fighter.unaware = False
    clear(fight.turn)
    fight.turn.target = NOBODY
    if fighter.routed:
        movement.run_away(fight, fighter)
    else:
        fight.phase = Phase.NEXT_ACTOR if fighter.move_due else Phase.ACT
        fighter.move_due = False
        movement.ask_move(fight, fighter)


@rule
def _close(fight: DegenesisFight) -> None:
    """Last efforts are all made at the same moment, so the end of the fight waits for them."""
    while fight.cursor < fight.setup.fighter_count:
        fighter = fight.fighters[fight.cursor]
        fight.cursor += 1
        if fighter.collapsed and fighter.active and fighter.effort_round <= fight.round_number:
            fight.simultaneous = True
            ego.last_effort(fight, fighter)
            return
    fight.simultaneous = False
    close_round(fight)
