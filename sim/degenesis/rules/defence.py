"""Passive defence, and the dodge, parry and counter of an active one (Défense active)."""

from ...core.decisions import ask, option
from ...core.events import emit, modifier
from ...core.questions import answers
from ...core.rule import inlined, rule
from ...core.state import NOBODY, Gain
from ...mechanics.abilities import bonus_of
from ...mechanics.field import cover_against
from ..events import Event, Reason
from ..rulings import DefenceTies
from ..state import Counter, Defence, DegenesisFight, DegenesisFighter, Purpose, Question, Tally
from .ego import can_act
from .pools import action_dice, beats, note_failure, roll_openly
from .weapons import CHANGE, ready, take_up
from .wounds import strike

COUNTER_TRIGGERS = 3


@inlined
def passive_defence(
    fight: DegenesisFight, target: DegenesisFighter, attacker: DegenesisFighter, unnoticed: bool = False
) -> int:
    """The successes that an attack needs."""
    defence = fight.sheets[target.index].defence + bonus_of(target, Gain.DEFENCE)
    defence -= int(target.unaware or target.collapsed or unnoticed)
    defence = max(1, defence) + int(target.on_the_move and not target.collapsed)
    return defence + cover_against(fight, target, attacker) if fight.setup.place_count > 0 else defence


@inlined
def parrying_weapons(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    sheet = fight.sheets[fighter.index]
    return ready(fight, fighter) & (sheet.melee | sheet.brawling)


@inlined
def ask_defence(fight: DegenesisFight, target: DegenesisFighter, is_shot: bool) -> None:
    """It takes an action that has not been spent. A shot can only be dodged."""
    if target.actions + target.guards > 0 and can_act(target) and not target.routed and not fight.turn.unnoticed:
        options = option(Defence.PASSIVE) | option(Defence.DODGE) | option(Defence.PARRY, not is_shot)
        ask(fight, target, Question.DEFENCE, options)


@answers(Question.DEFENCE)
def choose_defence(fight: DegenesisFight, defender: DegenesisFighter, defence: int) -> None:
    """An active defence spends an action that was held back, or else one that is still to come."""
    if defence == Defence.PASSIVE:
        return
    fight.turn.defence = defence
    if defender.guards > 0:
        defender.guards -= 1
    else:
        defender.actions -= 1
        defender.move_due = fight.rules.move_after_defence and defender.actions == 0
    defender.aims_at = NOBODY
    defender.unaware = False
    defender.faces = fight.actor
    defender.tallies[Tally.ACTIVE_DEFENCES] += 1
    if defence == Defence.PARRY:
        ask(fight, defender, Question.PARRY_WITH, parrying_weapons(fight, defender))


@answers(Question.PARRY_WITH)
def choose_parry(fight: DegenesisFight, defender: DegenesisFighter, slot: int) -> None:
    fight.turn.parry_weapon = slot
    fight.turn.parry_changed = take_up(fight, defender, slot)


@rule
def defend(fight: DegenesisFight, defender: DegenesisFighter, successes: int, triggers: int) -> bool:
    """Whether the active defence stops this attack. A parry that wins with 3 triggers may counter."""
    turn, sheet = fight.turn, fight.sheets[defender.index]
    parries = turn.defence == Defence.PARRY
    pool = sheet.weapons[turn.parry_weapon].parry if parries else sheet.dodge
    dice = action_dice(fight, defender, pool, defender.ego_dice)
    dice += modifier(fight, Reason.CHANGE, CHANGE * int(parries and turn.parry_changed))
    defender.ego_dice = 0
    event = Event.PARRIES if parries else Event.DODGES
    mine, my_triggers, ones = roll_openly(fight, event, defender, fight.actor, Purpose.DEFENCE, dice, turn.parry_weapon)
    if fight.rules.defence_ties == DefenceTies.DEFENDER:
        stops = mine >= successes
    else:
        stops = not beats(successes, triggers, mine, my_triggers)
    if not stops:
        note_failure(fight, defender, mine, ones)
    elif parries and my_triggers >= COUNTER_TRIGGERS and beats(mine, my_triggers, successes, triggers):
        turn.parry_triggers = my_triggers
        ask(fight, defender, Question.COUNTER, option(Counter.STRIKE_BACK) | option(Counter.HOLD_BACK))
    return stops


@answers(Question.COUNTER)
def counter(fight: DegenesisFight, defender: DegenesisFighter, choice: int) -> None:
    """The parry itself wounds the attacker. Nothing is rolled, so nothing can answer it."""
    if choice == Counter.STRIKE_BACK:
        defender.tallies[Tally.COUNTERS] += 1
        emit(fight, Event.COUNTERS, defender.index, fight.actor, weapon=fight.turn.parry_weapon)
        strike(fight, defender, fight.fighters[fight.actor], fight.turn.parry_weapon, fight.turn.parry_triggers, 0)
