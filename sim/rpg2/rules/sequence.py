"""The combat sequence (3.5, 4.2): the slowest declares first, and the fastest acts first."""

from ...core.decisions import ask, ask_target, has, offer_target, option
from ...core.dice import roll
from ...core.events import emit
from ...core.machine import advance, spend_action, start
from ...core.questions import answers
from ...core.rounds import close_round, line_up, open_round, resume_order, sort_order
from ...core.rule import clear, cold, implements, inlined, lowest_bit, rule, unlikely
from ...core.state import NOBODY, Gain, Move
from ...mechanics.abilities import granted
from ...mechanics.field import FAR, in_reach, is_foe
from ...mechanics.moves import go
from ...mechanics.targeting import offer_friends
from ..events import Event
from ..questions import ATTACKS, SPECIAL_ACTIONS, Action, FireMode, Posture, Question, Timing, WeaponSlot
from ..state import MAX_POTIONS, MAX_WEAPONS, Peril, Phase, Purpose, Rpg2Fight, Rpg2Fighter
from . import attacks, declarations
from .abilities import acts_again
from .body import can_react, drop_move, end_turn, is_helpless_foe, is_moving, pace
from .explosives import catch_next
from .hazards import endure, hazards_around
from .magic import catch_in_area
from .ranged import load, reload
from .sanity import face_horrors
from .special_actions import choose_subject, helps_ally, offer_subjects, perform_special_action
from .surprise import roll_surprise
from .tables import PARTS
from .wounds import bleed


@implements(start)
def _start(fight: Rpg2Fight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter, sheet = fight.fighters[index], fight.sheets[index]
        for part in range(PARTS):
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
                load(sheet.weapons[slot], fighter.carried[slot])
                fighter.empty |= option(slot, fighter.carried[slot].loaded == 0)
        fighter.usable &= ~(fighter.empty & sheet.throwables)
        fighter.weapon = WeaponSlot.BARE_HANDS if sheet.helpless else lowest_bit(fighter.usable)
    for index in range(fight.setup.place_count):
        fight.perilous |= fight.hazards[index].kind != Peril.NONE


@implements(advance)
def _advance(fight: Rpg2Fight) -> None:
    """A round, from top to bottom. The phases from NEXT_ACTOR to WITHDRAW come once for each fighter's turn."""
    phase, actor = fight.phase, fight.fighters[fight.actor]
    if phase == Phase.OPEN:
        _open(fight)
    elif phase == Phase.DECLARE:
        _next_declaration(fight)
    elif phase == Phase.NEXT_ACTOR:
        _next_actor(fight)
    elif phase == Phase.PERFORM:
        _perform(fight, actor)
    elif phase == Phase.ATTACK:
        attacks.roll_attack(fight, actor)
    elif phase == Phase.NEXT_VICTIM:
        attacks.next_in_spray(fight, actor)
    elif phase == Phase.LAND:
        attacks.land(fight, actor)
    elif phase == Phase.BLAST:
        catch_next(fight, actor)
    elif phase == Phase.FOLLOW_UP:
        attacks.follow_up(fight, actor)
    elif phase == Phase.WITHDRAW:
        _withdraw(fight, actor)
    elif phase == Phase.CLOSE:
        _close(fight)
    elif phase == Phase.AREA:
        catch_in_area(fight, actor)
    else:
        _next_in_peril(fight)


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
            line_up(fight, fighter, fighter.initiative + granted(fight, fighter, NOBODY, Gain.INITIATIVE))
    fight.surveyed = False
    fight.cursor = fight.order_count
    fight.phase = Phase.DECLARE


@inlined
def _next_declaration(fight: Rpg2Fight) -> None:
    if fight.cursor > 0:
        fight.cursor -= 1
        declarations.ask_action(fight, fight.fighters[fight.order[fight.cursor]])
    else:
        sort_order(fight)
        resume_order(fight)
        fight.phase = Phase.NEXT_ACTOR


@inlined
def _next_actor(fight: Rpg2Fight) -> None:
    """One who delays is asked again after each action, and may go on delaying while anyone else has yet to act."""
    if fight.ready_count == 0:
        fight.phase = Phase.CLOSE
        return
    fighter = fight.fighters[fight.order[fight.cursor]]
    while not fighter.pending:
        fight.cursor += 1
        fighter = fight.fighters[fight.order[fight.cursor]]
    fight.actor = fighter.index
    others = option(Timing.GIVE_UP, not fighter.evaded) | option(Timing.DELAY, fight.ready_count > 1)
    ask(fight, fighter, Question.TIMING, option(Timing.ACT) | (0 if fighter.routed else others))


@answers(Question.TIMING)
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
    if has(SPECIAL_ACTIONS, fighter.action) and (fighter.footwork == Move.CLOSE or helps_ally(fight, fighter)):
        offer_subjects(fight, fighter, FAR)
    elif fighter.footwork == Move.REACH_ALLY:
        offer_friends(fight, fighter)
    else:
        for index in range(fight.setup.fighter_count):
            other = fight.fighters[index]
            finishes = fighter.action == Action.FINISH
            offer_target(fight, index, is_helpless_foe(fight, fighter, other) if finishes else is_foe(fighter, other))
    if not ask_target(fight, fighter, Question.APPROACH):
        drop_move(fighter)


@answers(Question.APPROACH)
def _approach(fight: Rpg2Fight, fighter: Rpg2Fighter, index: int) -> None:
    """When the other is already within reach, or the way is barred, no move is made."""
    if fighter.footwork == Move.CLOSE:
        fighter.target = index
    if (
        in_reach(fighter, fight.fighters[index])
        or go(fight, fighter, fighter.footwork, pace(fight, fighter), index) == 0
    ):
        drop_move(fighter)
    if not fighter.active:
        _next_turn(fight)


@implements(spend_action)
def _spend_action(fight: Rpg2Fight, fighter: Rpg2Fighter, walked: float) -> bool:
    """It gives up whatever it declared and has not done."""
    unspent = has(ATTACKS, fighter.action) and fight.attack.number == 0
    if not (unspent or fighter.action == Action.MOVE or _goes_to_someone(fighter)):
        return False
    fighter.action = Action.MOVE
    return True


@inlined
def _perform(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    action = fighter.action
    fight.phase = Phase.WITHDRAW
    if has(ATTACKS, action):
        if fighter.posture != Posture.DEFENSIVE:
            attacks.ask_whom_to_attack(fight, fighter)
    elif action == Action.RELOAD:
        reload(fight, fighter)
    elif action == Action.STAND_UP:
        fighter.prone = False
        emit(fight, Event.STANDS_UP, fighter.index)
    elif action == Action.PICK_UP:
        _pick_up(fight, fighter)
    elif has(SPECIAL_ACTIONS, action):
        perform_special_action(fight, fighter)


@answers(Question.TARGET)
@inlined
def _choose_target(fight: Rpg2Fight, fighter: Rpg2Fighter, index: int) -> None:
    if has(ATTACKS, fighter.action):
        attacks.choose_target(fight, fighter, index)
    else:
        choose_subject(fight, fighter, index)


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
    if unlikely(fight.setup.has_abilities) and acts_again(fight, fighter):
        return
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


@inlined
def _close(fight: Rpg2Fight) -> None:
    if fight.bleeders > 0:
        bleed(fight)
    if fight.perilous:
        fight.phase, fight.cursor, fight.simultaneous = Phase.HAZARDS, 0, True
    else:
        close_round(fight)


@cold
def _next_in_peril(fight: Rpg2Fight) -> None:
    """Fear, as the round opens, and hazards, as it closes, strike everyone at once. One step plays one fighter."""
    if fight.cursor == fight.setup.fighter_count:
        fight.simultaneous = False
        if fight.phase == Phase.HAZARDS:
            close_round(fight)
        elif not fight.unsettled:  # if someone has gone out, the machine first checks whether the fight is over
            _line_up(fight)
        return
    fighter = fight.fighters[fight.cursor]
    fight.cursor += 1
    if fight.phase == Phase.DREAD:
        face_horrors(fight, fighter)
    else:
        endure(fight, fighter)
