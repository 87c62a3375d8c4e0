"""Initiative, extra actions, and the passes in which they are taken (Initiative)."""

from ...core.events import emit, modifier
from ...core.rounds import line_up
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import NOBODY, Gain
from ...mechanics.abilities import granted
from ..events import Event, Reason
from ..state import DegenesisFight, DegenesisFighter, Purpose
from .ego import can_act
from .pools import reflex_dice, roll_pool
from .wounds import add_actions, land_blows

TRIGGERS_AN_ACTION = 2


@inlined
def roll_initiative(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """The successes of PSY + reaction are the score, and every 2 triggers give one more action."""
    granted(fight, fighter, NOBODY, Gain.INITIATIVE)
    dice = reflex_dice(fight, fighter, fight.sheets[fighter.index].initiative)
    dice += modifier(fight, Reason.EGO, fighter.bid)
    successes, triggers, _ = roll_pool(fight, fighter, Purpose.INITIATIVE, dice)
    actions = 1 + triggers // TRIGGERS_AN_ACTION
    fighter.initiative, fighter.actions = successes, actions
    emit(fight, Event.INITIATIVE, fighter.index, pool=dice, successes=successes, triggers=triggers, actions=actions)
    if unlikely(fight.setup.has_abilities):
        add_actions(fight, fighter)
    line_up(fight, fighter, successes)


@cold
def keep_initiative(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """In a round resumed midway. Whoever has acted and has actions left takes them from the next pass."""
    line_up(fight, fighter, fighter.initiative)
    if fighter.acted and fighter.actions > 0:
        fight.pass_resumed = True
        fight.another_pass = True


@inlined
def has_turn(fighter: DegenesisFighter) -> bool:
    return (fighter.actions > 0 or fighter.move_due) and can_act(fighter) and not fighter.acted


@inlined
def next_actor(fight: DegenesisFight) -> int:
    """Everyone takes a first action, then those who have one a second, and so on. NOBODY when none is left."""
    while fight.cursor < fight.order_count or fight.another_pass:
        if fight.cursor == fight.order_count:
            fight.another_pass = False
            fight.cursor = fight.tie_end = 0
            if fight.pass_resumed:
                fight.pass_resumed = False
                for index in range(fight.setup.fighter_count):
                    fight.fighters[index].acted &= fight.fighters[index].actions == 0
        if fight.cursor == fight.tie_end:
            _open_tie(fight)
        fighter = fight.fighters[fight.order[fight.cursor]]
        fight.cursor += 1
        if has_turn(fighter):
            fight.another_pass |= fighter.actions > 1
            return fighter.index
        if tie_is_over(fight):
            break
    return NOBODY


@inlined
def _open_tie(fight: DegenesisFight) -> None:
    """Those with the same score act at the same moment: no harm is felt until the last of them has rolled."""
    score, acting = fight.fighters[fight.order[fight.cursor]].initiative, 0
    while fight.tie_end < fight.order_count and fight.fighters[fight.order[fight.tie_end]].initiative == score:
        acting += int(has_turn(fight.fighters[fight.order[fight.tie_end]]))
        fight.tie_end += 1
    fight.simultaneous = acting > 1
    if fight.simultaneous:
        emit(fight, Event.TIE, NOBODY, count=acting, score=score)


@inlined
def tie_is_over(fight: DegenesisFight) -> bool:
    return fight.simultaneous and fight.cursor == fight.tie_end


@rule
def close_tie(fight: DegenesisFight) -> None:
    fight.simultaneous = False
    emit(fight, Event.TIE_ENDS, NOBODY)
    land_blows(fight)
