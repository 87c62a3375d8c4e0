"""The combat sequence (3.5, 4.2): the slowest declares first, and the fastest acts first."""

from ...core.decisions import ask, ask_target, has, offer_target, option
from ...core.dice import roll
from ...core.events import emit
from ...core.machine import advance, apply, start
from ...core.rounds import close_round, line_up, open_round, resume_order, sort_order
from ...core.rule import clear, cold, implements, inlined, lowest_bit, rule
from ...core.shortcuts import goes_on, is_habit, reply, skip
from ...core.state import Move
from ...mechanics.field import FAR, REACH, go, in_reach, is_foe
from ...mechanics.targeting import keeps_target, offer_friends
from ..ai.basic import would_strike_plainly
from ..events import Event
from ..state import (
    MAX_POTIONS,
    MAX_WEAPONS,
    Action,
    Chain,
    FireMode,
    Peril,
    Phase,
    Posture,
    Purpose,
    Question,
    Rpg2Fight,
    Rpg2Fighter,
    Spray,
    Timing,
    WeaponSlot,
)
from . import attacks, declarations
from .body import can_react, drop_move, end_turn, is_helpless, is_moving, pace
from .explosives import catch_next
from .hazards import endure, hazards_around
from .magic import choose_counter, choose_resistance
from .ranged import reload
from .sanity import face_horrors
from .special_actions import choose_subject, is_kindly, offer_subjects, perform_resort
from .surprise import roll_surprise
from .wounds import bleed

_A_BLOW = 1 << Question.ACTION | 1 << Question.WEAPON | 1 << Question.POSTURE | 1 << Question.FOOTWORK


@implements(start)
def _start(fight: Rpg2Fight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        for part in range(6):
            fighter.gauges[part] = sheet.gauges[part]
        fighter.shield_hp, fighter.helpless = sheet.shield_hp, sheet.helpless
        fighter.magic, fighter.sanity = sheet.magic, sheet.sanity
        for slot in range(MAX_POTIONS):
            fighter.doses[slot] = sheet.potions[slot].doses
        fighter.inside = hazards_around(fight, fighter)
        fight.fearsome |= sheet.fear.kind != Peril.NONE
        fighter.usable = sheet.melee_weapons | sheet.throwables
        for slot in range(MAX_WEAPONS):
            if has(sheet.shooters | sheet.throwables, slot):
                _load(fight, fighter, slot)
        fighter.weapon = WeaponSlot.BARE_HANDS if sheet.helpless else lowest_bit(fighter.usable)
    for index in range(fight.setup.place_count):
        fight.perilous |= fight.hazards[index].kind != Peril.NONE


@rule
def _load(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int) -> None:
    sheet = fight.sheets[fighter.index]
    weapon, carried = sheet.weapons[slot], fighter.carried[slot]
    carried.loaded = min(weapon.magazine, weapon.ammo) if weapon.starts_loaded else 0
    carried.spare = weapon.ammo - carried.loaded
    fighter.empty |= option(slot, carried.loaded == 0)
    fighter.usable &= ~(fighter.empty & sheet.throwables)


@implements(advance)
def _advance(fight: Rpg2Fight) -> None:
    if fight.phase >= Phase.DREAD:
        _next_in_peril(fight)
    elif fight.phase == Phase.NEXT_VICTIM:
        attacks.next_in_spray(fight, fight.fighters[fight.actor])
    elif fight.phase == Phase.BLAST:
        catch_next(fight, fight.fighters[fight.actor])
    else:
        _play_round(fight)


@inlined
def _play_round(fight: Rpg2Fight) -> None:
    """From wherever it stands, for as long as shortcuts last."""
    if fight.phase == Phase.OPEN:
        _open(fight)
        if not goes_on(fight, Phase.DECLARE):
            return
    if fight.phase == Phase.DECLARE:
        while _next_declaration(fight):
            pass
        if not goes_on(fight, Phase.NEXT_ACTOR):
            return
    if fight.phase != Phase.CLOSE:
        while _play_turn(fight, fight.fighters[fight.actor]) and goes_on(fight, Phase.PERFORM):
            pass
        if not goes_on(fight, Phase.CLOSE):
            return
    if fight.bleeders > 0:
        bleed(fight)
    if fight.perilous:
        fight.phase, fight.cursor, fight.simultaneous = Phase.HAZARDS, 0, True
    else:
        close_round(fight)


@cold
def _next_in_peril(fight: Rpg2Fight) -> None:
    """Fear and hazards come to everyone at once, but are played for one fighter a step."""
    if fight.cursor == fight.setup.fighter_count:
        fight.simultaneous = False
        if fight.phase == Phase.HAZARDS:
            close_round(fight)
        elif not fight.unsettled:  # or else the fight may be over, which the next step will know
            _line_up(fight)
        return
    fighter = fight.fighters[fight.cursor]
    fight.cursor += 1
    if fight.phase == Phase.DREAD:
        face_horrors(fight, fighter)
    else:
        endure(fight, fighter)


@inlined
def _play_turn(fight: Rpg2Fight, actor: Rpg2Fighter) -> bool:
    """Go through the phases of a turn, from wherever it stands. False if something interrupts them."""
    if fight.phase == Phase.PERFORM and not _start_action(fight, actor):
        return False
    if fight.phase == Phase.ATTACK:
        attacks.roll_attack(fight, actor)
        defended = reply(fight, fight.fighters[fight.decider], Question.DEFENCE)
        if defended and not (goes_on(fight, Phase.LAND) or goes_on(fight, Phase.FOLLOW_UP)):
            return False
    if _has_come_to(fight, Phase.LAND):
        attacks.land(fight, actor)
    if _has_come_to(fight, Phase.FOLLOW_UP):
        attacks.follow_up(fight, actor)
    if _has_come_to(fight, Phase.WITHDRAW):
        _withdraw(fight, actor)
    return _has_come_to(fight, Phase.NEXT_ACTOR) and _next_actor(fight)


@inlined
def _start_action(fight: Rpg2Fight, actor: Rpg2Fighter) -> bool:
    """False if something interrupts the turn."""
    question, plain = option(Question.TARGET), actor.action == Action.STRIKE and actor.posture == Posture.NORMAL
    if plain and is_habit(fight, actor, question) and keeps_target(fight, actor, REACH):
        skip(fight, question, 1)
        attacks.choose_target(fight, actor, actor.target)
        return True
    _perform(fight, actor)
    return goes_on(fight, Phase.ATTACK) if reply(fight, actor, Question.TARGET) else _is_clear(fight)


@inlined
def _is_clear(fight: Rpg2Fight) -> bool:
    """A question must be answered first, and once someone is out the fight may be over."""
    return fight.choices == 0 and (not fight.unsettled or fight.simultaneous)


@inlined
def _has_come_to(fight: Rpg2Fight, phase: int) -> bool:
    return fight.phase == phase and _is_clear(fight)


@implements(apply)
@inlined
def _apply(fight: Rpg2Fight, fighter: Rpg2Fighter, question: int, choice: int) -> None:
    if question == Question.ACTION:
        declarations.choose_action(fight, fighter, choice)
    elif question == Question.WEAPON:
        declarations.choose_weapon(fight, fighter, choice)
    elif question == Question.POSTURE:
        fighter.posture = choice
        declarations.ask_footwork(fight, fighter)
    elif question == Question.FIRE_MODE:
        fighter.fire_mode = choice
        declarations.ask_footwork(fight, fighter)
    elif question == Question.FOOTWORK:
        fighter.footwork = choice
        declarations.commit(fight, fighter)
    elif question == Question.TIMING:
        _choose_timing(fight, fighter, choice)
    elif question == Question.APPROACH:
        _approach(fight, fighter, choice)
    elif question == Question.TARGET and fighter.action < Action.CAST:
        attacks.choose_target(fight, fighter, choice)
    elif question == Question.DEFENCE:
        attacks.choose_defence(fight, fighter, choice)
    elif question == Question.SHIELD:
        fighter.shield_zone = choice
        emit(fight, Event.PLACES_SHIELD, fighter.index, zone=choice)
        if fight.phase == Phase.ATTACK:
            attacks.ask_spot(fight, fight.fighters[fight.actor])
    elif question == Question.SPOT:
        fight.attack.spot = choice
        emit(fight, Event.AIMS, fighter.index, fight.attack.target, spot=choice)
    elif question == Question.SPRAY:
        if choice == Spray.WIDEN:
            attacks.offer_spray_targets(fight, fighter)
            ask_target(fight, fighter, Question.NEXT_IN_SPRAY)
    elif question == Question.NEXT_IN_SPRAY:
        attacks.add_to_spray(fight, fighter, choice)
    elif question == Question.CHAIN:
        if choice == Chain.GO_ON:
            attacks.ask_whom_to_attack(fight, fighter)
    else:
        _apply_rare(fight, fighter, choice)


@cold
def _apply_rare(fight: Rpg2Fight, fighter: Rpg2Fighter, choice: int) -> None:
    if fight.question == Question.SPELL or fight.question == Question.POTION:
        fighter.reaches_for = choice
        declarations.ask_footwork(fight, fighter)
    elif fight.question == Question.COUNTER:
        choose_counter(fight, fighter, choice)
    elif fight.question == Question.RESISTANCE:
        choose_resistance(fight, fighter, choice)
    else:
        choose_subject(fight, fighter, fight.fighters[choice])


@rule
def _open(fight: Rpg2Fight) -> None:
    open_round(fight)
    if fight.round_number == 1:
        roll_surprise(fight)
    if fight.fearsome:
        fight.phase, fight.cursor, fight.simultaneous = Phase.DREAD, 0, True
    else:
        _line_up(fight)


@rule
def _line_up(fight: Rpg2Fight) -> None:
    """The initiative die is rolled once a fight (4.2)."""
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.action = Action.WAIT
        fighter.posture = Posture.NORMAL
        fighter.fire_mode = FireMode.SINGLE
        fighter.footwork = Move.STAY
        fighter.in_melee = False
        fighter.evaded = False
        fighter.defences = 0
        fighter.defences_made *= int(fighter.declared_posture != 0)
        if can_react(fight, fighter):
            if fighter.initiative == 0:
                fighter.initiative = fight.sheets[index].hab + roll(fight, fighter, Purpose.INITIATIVE, 6)
                emit(fight, Event.INITIATIVE, index, hab=fight.sheets[index].hab, score=fighter.initiative)
            line_up(fight, fighter, fighter.initiative)
    fight.surveyed = False
    fight.cursor = fight.order_count
    fight.phase = Phase.DECLARE


@inlined
def _next_declaration(fight: Rpg2Fight) -> bool:
    """True if a shortcut leads on to the next."""
    if fight.cursor == 0:
        sort_order(fight)
        resume_order(fight)
        fight.phase = Phase.NEXT_ACTOR
        return False
    fight.cursor -= 1
    fighter = fight.fighters[fight.order[fight.cursor]]
    if is_habit(fight, fighter, _A_BLOW) and would_strike_plainly(fight, fighter):
        skip(fight, _A_BLOW, 1)
        fighter.action, fighter.weapon = Action.STRIKE, lowest_bit(fighter.usable)
        declarations.commit(fight, fighter)
        return True
    declarations.ask_action(fight, fighter)
    return (
        reply(fight, fighter, Question.ACTION)
        and reply(fight, fighter, Question.WEAPON)
        and reply(fight, fighter, Question.POSTURE)
        and reply(fight, fighter, Question.FOOTWORK)
        and goes_on(fight, Phase.DECLARE)
    )


@inlined
def _next_actor(fight: Rpg2Fight) -> bool:
    """One who delays is asked again after each action, and may go on delaying while anyone else has yet to act.

    True if the next one acts without being asked.
    """
    if fight.ready_count == 0:
        fight.phase = Phase.CLOSE
        return False
    fighter = fight.fighters[fight.order[fight.cursor]]
    while not fighter.pending:
        fight.cursor += 1
        fighter = fight.fighters[fight.order[fight.cursor]]
    fight.actor = fighter.index
    if is_habit(fight, fighter, option(Question.TIMING)):
        skip(fight, option(Question.TIMING))
        _choose_timing(fight, fighter, Timing.ACT)
        return True
    others = option(Timing.GIVE_UP, not fighter.evaded) | option(Timing.DELAY, fight.ready_count > 1)
    ask(fight, fighter, Question.TIMING, option(Timing.ACT) | (0 if fighter.routed else others))
    return False


@inlined
def _choose_timing(fight: Rpg2Fight, fighter: Rpg2Fighter, timing: int) -> None:
    if timing == Timing.DELAY:
        emit(fight, Event.DELAYS, fighter.index)
        fight.ready_count -= 1
        fight.cursor += 1
        fight.delayed = True
        return
    end_turn(fight, fighter)
    clear(fight.attack)
    fight.phase = Phase.PERFORM
    if timing == Timing.GIVE_UP:
        emit(fight, Event.GIVES_UP, fighter.index)
        fighter.footwork = Move.STAY
        _next_turn(fight)
    elif _goes_to_someone(fighter) and fighter.action != Action.CHARGE:
        _ask_whom_to_approach(fight, fighter)


@inlined
def _goes_to_someone(fighter: Rpg2Fighter) -> bool:
    """Such a move comes before the action, and any other after it."""
    return fighter.footwork == Move.CLOSE or fighter.footwork == Move.REACH_ALLY


@rule
def _ask_whom_to_approach(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    if fighter.action >= Action.FIRST_AID and (fighter.footwork == Move.CLOSE or is_kindly(fight, fighter)):
        offer_subjects(fight, fighter, FAR)
    elif fighter.footwork == Move.REACH_ALLY:
        offer_friends(fight, fighter)
    else:
        for index in range(fight.setup.fighter_count):
            other = fight.fighters[index]
            fit = (
                other.team != fighter.team and is_helpless(fight, other)
                if fighter.action == Action.FINISH
                else is_foe(fighter, other)
            )
            offer_target(fight, index, fit)
    if not ask_target(fight, fighter, Question.APPROACH):
        drop_move(fighter)


@rule
def _approach(fight: Rpg2Fight, fighter: Rpg2Fighter, index: int) -> None:
    """When the other is already within reach, no move is made."""
    if fighter.footwork == Move.CLOSE:
        fighter.target = index
    if in_reach(fighter, fight.fighters[index]):
        drop_move(fighter)
    else:
        go(fight, fighter, fighter.footwork, pace(fight, fighter), index)
        if not fighter.active:
            _next_turn(fight)


@inlined
def _perform(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    action = fighter.action
    fight.phase = Phase.WITHDRAW
    if Action.STRIKE <= action <= Action.THROW:
        if fighter.posture != Posture.DEFENSIVE:
            attacks.ask_whom_to_attack(fight, fighter)
    elif action == Action.RELOAD:
        reload(fight, fighter)
    elif action == Action.STAND_UP:
        fighter.prone = False
        emit(fight, Event.STANDS_UP, fighter.index)
    elif action == Action.PICK_UP:
        _pick_up(fight, fighter)
    elif action >= Action.FIRST_AID:
        perform_resort(fight, fighter)


@rule
def _pick_up(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    if has(fighter.usable, fighter.reaches_for):
        fighter.weapon = fighter.reaches_for
        fighter.dropped &= ~option(fighter.weapon)
        emit(fight, Event.PICKS_UP, fighter.index, weapon=fighter.weapon)
    else:
        emit(fight, Event.LOSES_ACTION, fighter.index)


@inlined
def _withdraw(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    if not has(fighter.usable, fighter.weapon):  # the last one has been thrown
        fighter.weapon = WeaponSlot.BARE_HANDS
    if is_moving(fighter) and not _goes_to_someone(fighter) and fighter.active and fighter.action != Action.GET_CLEAR:
        go(fight, fighter, fighter.footwork, pace(fight, fighter))
    _next_turn(fight)


@inlined
def _next_turn(fight: Rpg2Fight) -> None:
    fight.phase = Phase.NEXT_ACTOR
    if fight.delayed:
        fight.delayed = False
        fight.cursor = 0
        fight.ready_count = 0
        for position in range(fight.order_count):
            fight.ready_count += int(fight.fighters[fight.order[position]].pending)
