"""What a fighter may do with an action, and with which weapon."""

from ...core.decisions import ask, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import inlined, lowest_bit, rule
from ...core.state import NOBODY
from ...mechanics.field import FAR, REACH, SLACK, in_reach, is_foe, squared_distance, within
from ..events import Event
from ..state import MAX_WEAPONS, PREPARATIONS, Action, DegenesisFight, DegenesisFighter, Question, WeaponSlot
from .attacks import ask_whom, choose_target
from .combinations import can_be_disarmed, ignore_pain, is_off_guard
from .cooperation import ask_ally, can_be_helped
from .weapons import ready, reload, reloadable, take_up, to_hand, unpack

# Actions that need a weapon that shoots, or one that is stuck or packed.
_WEAPON_ACTIONS = option(Action.QUICK_DRAW) | option(Action.PRECISE_THROW) | option(Action.AIM) | PREPARATIONS


@inlined
def ask_action(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """Only what can be carried out is offered."""
    least, off_guard, armed, allies = FAR * FAR, False, False, False
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        foe = is_foe(fighter, other)
        near = foe & in_reach(fighter, other)
        least = min(least, squared_distance(fighter, other) if foe else least)
        off_guard |= near and is_off_guard(fight, other, fighter)
        armed |= near & can_be_disarmed(other)
        allies |= can_be_helped(fighter, other)
    sheet = fight.sheets[fighter.index]
    reaching = _weapons_that_reach(fight, fighter, least)
    fight.turn.reaching = reaching
    actions = option(Action.GUARD) | option(Action.ATTACK, reaching != 0) | option(Action.DISARM, armed)
    actions |= option(Action.STEALTH_ATTACK, off_guard & (reaching & sheet.brawling != 0))
    actions |= option(Action.SURPRISE_ATTACK, off_guard & (reaching & sheet.melee != 0))
    actions |= option(Action.ASSIST, allies & (reaching & ~sheet.mental != 0)) | option(Action.ENCOURAGE, allies)
    actions |= option(Action.IGNORE_PAIN, (fighter.trauma > 0) & (fighter.painless_until <= fight.round_number))
    if sheet.loadable | fighter.stuck | fighter.packed != 0:
        actions |= _weapon_actions(fight, fighter)
    ask(fight, fighter, Question.ACTION, actions)


@inlined
def _weapons_that_reach(fight: DegenesisFight, fighter: DegenesisFighter, squared_gap: float) -> int:
    sheet = fight.sheets[fighter.index]
    slots = sheet.melee | sheet.brawling if squared_gap <= REACH * REACH + SLACK else 0
    if sheet.projectiles | sheet.mental != 0:
        for slot in range(MAX_WEAPONS):
            reach = sheet.weapons[slot].reach
            slots |= option(slot, squared_gap <= reach * reach + SLACK)
    return slots & ready(fight, fighter)


@rule
def _weapon_actions(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    actions, untried = option(Action.SNIPE, _has_taken_aim(fight, fighter)), _WEAPON_ACTIONS
    while untried != 0:
        action = lowest_bit(untried)
        actions |= option(action, weapons_for(fight, fighter, action) != 0)
        untried &= ~option(action)
    return actions


@rule
def _has_taken_aim(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    """Moving, defending, a wound or any other action spoils an aim."""
    if fighter.aims_at == NOBODY:
        return False
    target = fight.fighters[fighter.aims_at]
    return target.active and within(fighter, target, fight.sheets[fighter.index].weapons[fighter.aims_with].reach)


@inlined
def weapons_for(fight: DegenesisFight, fighter: DegenesisFighter, action: int) -> int:
    sheet, reaching = fight.sheets[fighter.index], fight.turn.reaching
    if action == Action.ATTACK:
        return reaching
    if action == Action.STEALTH_ATTACK:
        return reaching & sheet.brawling
    if action == Action.SURPRISE_ATTACK:
        return reaching & sheet.melee
    if action == Action.QUICK_DRAW:
        return reaching & sheet.firearms & ~option(fighter.weapon) & ~fighter.dropped & ~sheet.innate
    if action == Action.PRECISE_THROW:
        return reaching & sheet.thrown
    if action == Action.AIM:
        return reaching & sheet.projectiles & ~sheet.thrown
    if action == Action.ASSIST:
        return reaching & ~sheet.mental
    if action == Action.RELOAD:
        return to_hand(fight, fighter) & reloadable(fight, fighter)
    return to_hand(fight, fighter) & fighter.stuck if action == Action.READY else fighter.packed


@answers(Question.ACTION)
@inlined
def choose_action(fight: DegenesisFight, fighter: DegenesisFighter, action: int) -> None:
    """The dice bought with Ego go to the first action that is spent, whatever it is (Initiative).

    An action that is held back stays ready for a defence until the round ends (Défense active).
    """
    turn, aimed_at = fight.turn, fighter.aims_at
    turn.action = action
    fighter.actions -= 1
    if action == Action.GUARD:
        fighter.guards += 1
        emit(fight, Event.GUARDS, fighter.index)
        return
    turn.ego_dice = fighter.ego_dice
    fighter.ego_dice = 0
    fighter.aims_at = NOBODY
    if action == Action.SNIPE:
        turn.weapon = fighter.aims_with
        choose_target(fight, fighter, aimed_at)
    elif action == Action.DISARM:
        turn.weapon = WeaponSlot.BARE_HANDS
        ask_whom(fight, fighter)
    elif action == Action.ENCOURAGE:
        ask_ally(fight, fighter)
    elif action == Action.IGNORE_PAIN:
        ignore_pain(fight, fighter)
    else:
        ask(fight, fighter, Question.WEAPON, weapons_for(fight, fighter, action))


@answers(Question.WEAPON)
@inlined
def choose_weapon(fight: DegenesisFight, fighter: DegenesisFighter, slot: int) -> None:
    turn = fight.turn
    turn.weapon = slot
    if turn.action == Action.UNPACK:
        unpack(fight, fighter, slot)
        return
    turn.changed = take_up(fight, fighter, slot)
    if turn.action == Action.RELOAD:
        reload(fight, fighter, slot)
    elif turn.action == Action.READY:
        fighter.stuck &= ~option(slot)
        emit(fight, Event.READIES, fighter.index, weapon=slot)
    else:
        ask_whom(fight, fighter)
