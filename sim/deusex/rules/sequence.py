"""The round of 6 seconds (Affrontement): nerves and luck, declarations, blows, then all that is not a blow."""

from ...core.decisions import has, option
from ...core.events import emit
from ...core.machine import advance, apply, start
from ...core.rounds import close_round, line_up, open_round, resume_order
from ...core.rule import clear, cold, implements, inlined, lowest_bit, rule
from ...core.state import NOBODY, Move
from ..events import Event
from ..rulings import Miracle, TurnOrder
from ..state import (
    MAX_WEAPONS,
    Action,
    Call,
    Check,
    DeusExFight,
    DeusExFighter,
    Grip,
    Phase,
    Question,
    Resistance,
    Tally,
)
from . import declarations, exchange, holds
from .ambush import is_ambush, keep_watch
from .care import can_treat, treat
from .d10 import choose_spending, offer_points
from .health import count_down
from .incidents import notice_creatures
from .miracle import call_deusex_test, offer_deusex_test
from .movement import close_in, withdraw
from .ranged import note_if_empty, reload
from .stress import face_next_incident, trouble_phase
from .task import work


@implements(start)
def _start(fight: DeusExFight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        fighter.holding = NOBODY
        fighter.points = sheet.points
        fight.points_left += sheet.points
        fighter.stress = sheet.start_stress
        fighter.tallies[Tally.TROUBLE_PHASE] = trouble_phase(fighter.stress) if sheet.troubled else 0
        fighter.wounds = int(fighter.hp < sheet.max_hp)
        fighter.shocks = int(fighter.stress < sheet.max_stress)
        fight.hurt_teams |= option(fighter.team, fighter.wounds + fighter.shocks > 0)
        fighter.usable = sheet.melee_weapons | sheet.shooters | sheet.throwables
        for slot in range(MAX_WEAPONS):
            if has(sheet.shooters | sheet.throwables, slot):
                fighter.loaded[slot] = min(sheet.weapons[slot].magazine, sheet.weapons[slot].ammo)
                fighter.spare[slot] = sheet.weapons[slot].ammo - fighter.loaded[slot]
                note_if_empty(fighter, slot)
        fighter.weapon = lowest_bit(fighter.usable)


@implements(advance)
def _advance(fight: DeusExFight) -> None:
    phase = fight.phase
    if phase == Phase.OPEN:
        _open(fight)
    elif fight.cursor == fight.order_count:
        _end_phase(fight)
    elif phase == Phase.DECLARE:  # the slowest first
        fight.cursor += 1
        declarations.ask_action(fight, fight.fighters[fight.order[fight.order_count - fight.cursor]])
    elif _attend(fight, fight.fighters[fight.order[fight.cursor]]):
        fight.cursor += 1


@inlined
def _attend(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """Play a fighter's part in the phase. False if it must be come back to."""
    phase = fight.phase
    if phase == Phase.ROLL:
        exchange.roll_together(fight, fighter)
    elif phase == Phase.LAND:
        if not fight.simultaneous:
            return exchange.take_turn(fight, fighter)
        exchange.land(fight, fighter)
    elif phase == Phase.SPEND:
        return not exchange.offer_dice(fight, fighter)
    elif phase == Phase.CHORES:
        return _do_chore(fight, fighter)
    elif phase == Phase.AMBUSH:
        return keep_watch(fight, fighter)
    elif phase == Phase.STRESS:
        return face_next_incident(fight, fighter)
    elif phase == Phase.MIRACLE:
        offer_deusex_test(fight, fighter)
    else:
        holds.ask_about_hold(fight, fighter)
    return True


@implements(apply)
def _apply(fight: DeusExFight, fighter: DeusExFighter, question: int, choice: int) -> None:
    if question == Question.ACTION:
        declarations.choose_action(fight, fighter, choice)
    elif question == Question.WEAPON:
        declarations.choose_weapon(fight, fighter, choice)
    elif question == Question.TARGET:
        fighter.target = choice
        declarations.ask_footwork(fight, fighter)
    elif question == Question.FOOTWORK:
        declarations.choose_footwork(fight, fighter, choice)
    elif question == Question.APPROACH or question == Question.PATIENT:
        declarations.choose_whom(fight, fighter, choice)
    elif question == Question.SPEND:
        choose_spending(fight, fighter, choice)
    elif question == Question.GRIP and choice == Grip.RELEASE:
        holds.let_go(fight, fighter, Event.RELEASES)
    elif question == Question.RESISTANCE and choice == Resistance.SURRENDER:
        holds.give_in(fight, fighter)
    elif question == Question.DEUSEX_TEST and choice == Call.CALL:
        call_deusex_test(fight, fighter)


@rule
def _open(fight: DeusExFight) -> None:
    open_round(fight)
    fight.chore_count = 0
    fight.mover_count = 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.action = Action.WAIT
        fighter.footwork = Move.STAY
        fighter.toward = NOBODY
        fighter.stride = fight.sheets[index].speed
        fighter.attacking = False
        fighter.in_melee = False
        fighter.shot_at = False
        fighter.pinned = False
        clear(fighter.rolls)
        if fight.rules.stress and fighter.active:
            notice_creatures(fight, fighter)
    _line_up(fight)
    _next_preliminary(fight)


@rule
def _line_up(fight: DeusExFight) -> None:
    """In a simultaneous round the order is drawn by lot, and only says who declares and moves first."""
    by_agility = fight.rules.turn_order == TurnOrder.AGILITY
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        if fight.fighters[index].active:
            line_up(fight, fight.fighters[index], fight.sheets[index].agility if by_agility else 0)
    resume_order(fight)


@rule
def _next_preliminary(fight: DeusExFight) -> None:
    """Go to the next phase before the declarations that has anything to do."""
    done = fight.phase
    fight.cursor = 0
    fight.simultaneous = False
    if done < Phase.AMBUSH and fight.round_number == 1 and is_ambush(fight):
        fight.phase = Phase.AMBUSH
    elif done < Phase.STRESS and fight.rules.stress:
        fight.phase = Phase.STRESS
        fight.simultaneous = True
    elif done < Phase.MIRACLE and fight.rules.deusex_effect != Miracle.NONE and fight.points_left > 0:
        fight.phase = Phase.MIRACLE
    elif done < Phase.GRIPS and fight.hold_count > 0:
        holds.loosen(fight)
        fight.phase = Phase.GRIPS
    else:
        if fight.miracles_called != 0 and fight.rules.deusex_effect == Miracle.SECOND_WIND:
            _line_up(fight)  # with those whom it has raised
        declarations.count_present(fight)
        fight.phase = Phase.DECLARE


@rule
def _end_phase(fight: DeusExFight) -> None:
    phase = fight.phase
    fight.cursor = 0
    if phase < Phase.DECLARE:
        _next_preliminary(fight)
    elif phase == Phase.DECLARE:
        if fight.mover_count > 0:
            close_in(fight)
        for position in range(fight.order_count):
            exchange.engage(fight, fight.fighters[fight.order[position]])
        fight.phase = Phase.SPEND
        if fight.points_left == 0:
            _start_blows(fight)
    elif phase == Phase.SPEND:
        _start_blows(fight)
    elif phase == Phase.ROLL:
        fight.phase = Phase.LAND
    elif phase == Phase.LAND:
        fight.simultaneous = False
        if fight.hold_count > 0:
            holds.loosen(fight)
        fight.phase = Phase.CHORES
        fight.cursor = 0 if fight.chore_count > 0 else fight.order_count
    else:
        if fight.mover_count > 0:
            withdraw(fight)
        count_down(fight)
        close_round(fight)


@inlined
def _start_blows(fight: DeusExFight) -> None:
    fight.simultaneous = fight.rules.turn_order == TurnOrder.SIMULTANEOUS
    fight.phase = Phase.ROLL if fight.simultaneous else Phase.LAND


@cold
def _do_chore(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """It takes the whole round. One who had to defend itself has made its roll already, and cannot treat or work."""
    action = fighter.action
    if action < Action.RELOAD or not fighter.active:
        return True
    if fighter.holders > 0 or (fighter.in_melee and action != Action.RELOAD):
        emit(fight, Event.INTERRUPTED, fighter.index)
    elif action == Action.RELOAD:
        reload(fight, fighter)
    elif (action == Action.WORK or can_treat(fight, fighter)) and offer_points(fight, fighter, Check.CHORE):
        return False
    elif action == Action.WORK:
        work(fight, fighter)
    else:
        treat(fight, fighter)
    return True
