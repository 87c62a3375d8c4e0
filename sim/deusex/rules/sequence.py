"""The round of 6 seconds (Affrontement): stress tests, declarations, attacks, then other actions and moves."""

from ...core.decisions import has, option
from ...core.events import emit
from ...core.machine import advance, start
from ...core.rounds import close_round, line_up, open_round, resume_order
from ...core.rule import clear, cold, implements, inlined, lowest_bit, rule, unlikely
from ...core.state import NOBODY, Gain, Move
from ...mechanics.abilities import granted
from ..events import Event
from ..rulings import Miracle, TurnOrder
from ..state import CHORES, MAX_WEAPONS, Action, Check, DeusExFight, DeusExFighter, Phase, Tally
from . import (
    abilities,
    ambush,
    care,
    d10,
    declarations,
    exchange,
    health,
    holds,
    incidents,
    luck,
    movement,
    ranged,
    stress,
    task,
)


@implements(start)
def _start(fight: DeusExFight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        fighter.holding = NOBODY
        fighter.points = sheet.points
        fight.points_left += sheet.points
        fighter.stress = sheet.start_stress
        fighter.tallies[Tally.TROUBLE_PHASE] = stress.trouble_phase(fighter.stress) if sheet.troubled else 0
        fighter.wounds = int(fighter.hp < sheet.max_hp)
        fighter.shocks = int(fighter.stress < sheet.max_stress)
        fight.hurt_teams |= option(fighter.team, fighter.wounds + fighter.shocks > 0)
        fighter.usable = sheet.melee_weapons
        for slot in range(MAX_WEAPONS):
            if has(sheet.shooters | sheet.throwables, slot):
                ranged.load(fight, fighter, slot, sheet.weapons[slot].ammo)
        fighter.weapon = lowest_bit(fighter.usable)


@implements(advance)
def _advance(fight: DeusExFight) -> None:
    if fight.phase == Phase.OPEN or fight.cursor == fight.order_count:
        fight.cursor = 0
        while not _next_phase(fight):
            pass
    elif fight.phase == Phase.DECLARE:  # the slowest first
        fight.cursor += 1
        declarations.ask_action(fight, fight.fighters[fight.order[fight.order_count - fight.cursor]])
    elif _play_phase(fight, fight.fighters[fight.order[fight.cursor]]):
        fight.cursor += 1


@rule
def _next_phase(fight: DeusExFight) -> bool:
    """End this phase and enter the next. False if that one is to be passed over."""
    phase, rules = fight.phase, fight.rules
    if phase == Phase.OPEN:
        _open(fight)
        fight.phase = Phase.AMBUSH
        return fight.round_number == 1 and ambush.is_ambush(fight)
    if phase == Phase.AMBUSH:
        fight.phase, fight.simultaneous = Phase.STRESS, rules.stress
        return rules.stress
    if phase == Phase.STRESS:
        fight.phase, fight.simultaneous = Phase.MIRACLE, False
        return rules.deusex_effect != Miracle.NONE and fight.points_left > 0
    if phase == Phase.MIRACLE:
        fight.phase = Phase.GRIPS
        return holds.loosen(fight)
    if phase == Phase.GRIPS:
        if fight.miracles_called != 0 and rules.deusex_effect == Miracle.SECOND_WIND:
            _line_up(fight)  # with those whom it has raised
        declarations.count_present(fight)
        fight.phase = Phase.DECLARE
    elif phase == Phase.DECLARE:
        if fight.mover_count > 0:
            movement.close_in(fight)
        for position in range(fight.order_count):
            exchange.engage(fight, fight.fighters[fight.order[position]])
        fight.phase = Phase.SPEND
        return fight.points_left > 0
    elif phase == Phase.SPEND:
        fight.phase, fight.simultaneous = Phase.ROLL, rules.turn_order == TurnOrder.SIMULTANEOUS
        return fight.simultaneous
    elif phase == Phase.ROLL:
        fight.phase = Phase.LAND
    elif phase == Phase.LAND and unlikely(fight.setup.has_abilities) and abilities.renew_attacks(fight):
        fight.phase = Phase.ROLL if fight.simultaneous else Phase.LAND
    elif phase == Phase.LAND:
        fight.phase, fight.simultaneous = Phase.CHORES, False
        holds.loosen(fight)
        fight.cursor = 0 if fight.chore_count > 0 else fight.order_count
    else:
        if fight.mover_count > 0:
            movement.withdraw(fight)
        health.count_down(fight)
        close_round(fight)
    return True


@inlined
def _play_phase(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """Play a fighter's part in the phase. False if it has more to do."""
    phase = fight.phase
    if phase == Phase.AMBUSH:
        return ambush.keep_watch(fight, fighter)
    if phase == Phase.STRESS:
        return stress.face_next_incident(fight, fighter)
    if phase == Phase.MIRACLE:
        luck.offer_deusex_test(fight, fighter)
    elif phase == Phase.GRIPS:
        holds.ask_about_hold(fight, fighter)
    elif phase == Phase.SPEND:
        return not exchange.offer_dice(fight, fighter)
    elif phase == Phase.ROLL:
        exchange.roll_together(fight, fighter)
    elif phase == Phase.LAND and fight.simultaneous:
        exchange.land(fight, fighter)
    elif phase == Phase.LAND:
        return exchange.take_turn(fight, fighter)
    else:
        return _do_chore(fight, fighter)
    return True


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
            incidents.notice_creatures(fight, fighter)
    _line_up(fight)


@rule
def _line_up(fight: DeusExFight) -> None:
    """In a simultaneous round the order is drawn by lot, and only says who declares and moves first."""
    by_agility = fight.rules.turn_order == TurnOrder.AGILITY
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        if fight.fighters[index].active:
            bonus = granted(fight, fight.fighters[index], NOBODY, Gain.INITIATIVE)
            line_up(fight, fight.fighters[index], bonus + (fight.sheets[index].agility if by_agility else 0))
    resume_order(fight)


@cold
def _do_chore(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """It takes the whole round. One who had to defend itself has made its roll already, and cannot treat or work."""
    action = fighter.action
    if not has(CHORES, action) or not fighter.active:
        return True
    if fighter.holders > 0 or (fighter.in_melee and action != Action.RELOAD):
        emit(fight, Event.INTERRUPTED, fighter.index)
    elif action == Action.RELOAD:
        ranged.load(fight, fighter, fighter.weapon, fighter.spare[fighter.weapon])
        emit(fight, Event.RELOADS, fighter.index, weapon=fighter.weapon, shots=fighter.loaded[fighter.weapon])
    elif (action == Action.WORK or care.can_treat(fight, fighter)) and d10.offer_points(fight, fighter, Check.CHORE):
        return False
    elif action == Action.WORK:
        task.work(fight, fighter)
    else:
        care.treat(fight, fighter)
    return True
