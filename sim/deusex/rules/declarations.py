"""The declaration: an action, then its weapon, its target and its footwork."""

from ...core.decisions import ask, ask_target, has, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, inlined
from ...core.state import NOBODY, Move, Status
from ...mechanics.casualties import put_out
from ...mechanics.field import FAR, in_reach
from ...mechanics.moves import open_moves
from ...mechanics.targeting import offer_foes, offer_friends
from ..events import Event
from ..state import ATTACKS, BLOWS, CARE, CHORES, SHOTS, Action, DeusExFight, DeusExFighter, Question, WeaponSlot
from .care import care_actions, offer_patients
from .task import task_side


@inlined
def ask_action(fight: DeusExFight, fighter: DeusExFighter) -> None:
    fighter.pinned = fighter.holders > 0
    if fighter.pinned or fighter.surprised or fighter.acted or not fighter.active:
        return
    if fighter.holding != NOBODY or fighter.routed:
        _forced_action(fight, fighter)
        return
    sheet = fight.sheets[fighter.index]
    actions = option(Action.WAIT) | option(Action.MOVE, sheet.speed > 0)
    actions |= option(Action.RELOAD, fighter.empty & fighter.usable != 0)
    if fight.present & ~option(fighter.team) != 0:
        ready = fighter.usable & ~fighter.empty
        actions |= BLOWS
        actions |= option(Action.SHOOT, ready & sheet.shooters != 0)
        actions |= option(Action.THROW, ready & sheet.throwables != 0)
    if has(fight.hurt_teams, fighter.team):
        actions |= care_actions(fight, fighter)
    if fight.rules.task_total > 0:
        actions |= option(Action.WORK, task_side(fight, fighter) != NOBODY)
    ask(fight, fighter, Question.ACTION, actions)


@cold
def _forced_action(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """A hold occupies the holder. A routed fighter runs, or gives in if it cannot."""
    if fighter.holding != NOBODY:
        fighter.action = Action.HOLD
    elif fight.sheets[fighter.index].speed == 0:
        put_out(fight, fighter, Status.SURRENDERED)
        count_present(fight)
    else:
        fighter.action = Action.MOVE
        fighter.footwork = Move.FLEE
        commit(fight, fighter)


@inlined
def count_present(fight: DeusExFight) -> None:
    present = 0
    for index in range(fight.setup.fighter_count):
        present |= option(fight.fighters[index].team, fight.fighters[index].active)
    fight.present = present


@answers(Question.ACTION)
@inlined
def choose_action(fight: DeusExFight, fighter: DeusExFighter, action: int) -> None:
    fighter.action = action
    sheet, ready = fight.sheets[fighter.index], fighter.usable & ~fighter.empty
    if action == Action.STRIKE:
        ask(fight, fighter, Question.WEAPON, ready & sheet.melee_weapons)
    elif has(SHOTS, action):
        ask(fight, fighter, Question.WEAPON, ready & (sheet.shooters if action == Action.SHOOT else sheet.throwables))
    elif action == Action.RELOAD:
        ask(fight, fighter, Question.WEAPON, fighter.usable & fighter.empty)
    elif action == Action.HOLD:
        choose_weapon(fight, fighter, WeaponSlot.BARE_HANDS)
    elif action == Action.MOVE:
        ask_footwork(fight, fighter)
    elif action == Action.WAIT or action == Action.WORK:
        commit(fight, fighter)
    else:
        offer_patients(fight, fighter)
        ask_target(fight, fighter, Question.PATIENT)


@answers(Question.WEAPON)
@inlined
def choose_weapon(fight: DeusExFight, fighter: DeusExFighter, slot: int) -> None:
    """Changing weapons is free. Any enemy may be named, since it may yet come within reach."""
    fighter.weapon = slot
    if fighter.action == Action.RELOAD:
        ask_footwork(fight, fighter)
    else:
        offer_foes(fight, fighter, FAR)
        ask_target(fight, fighter, Question.TARGET)


@answers(Question.TARGET)
def choose_target(fight: DeusExFight, fighter: DeusExFighter, index: int) -> None:
    fighter.target = index
    ask_footwork(fight, fighter)


@inlined
def ask_footwork(fight: DeusExFight, fighter: DeusExFighter) -> None:
    moves = open_moves(fight, fighter)
    if fighter.action != Action.MOVE:
        mobile = fight.rules.move_and_act and fight.sheets[fighter.index].speed > 0
        moves = option(Move.STAY) | (moves & ~option(Move.FLEE) if mobile else 0)
    ask(fight, fighter, Question.FOOTWORK, moves)


@answers(Question.FOOTWORK)
@inlined
def choose_footwork(fight: DeusExFight, fighter: DeusExFighter, move: int) -> None:
    """An attacker closes on its own target."""
    fighter.footwork = move
    if move == Move.CLOSE and has(ATTACKS, fighter.action):
        fighter.toward = fighter.target
    elif move == Move.CLOSE or move == Move.REACH_ALLY:
        if move == Move.CLOSE:
            offer_foes(fight, fighter, FAR)
        else:
            offer_friends(fight, fighter)
        if ask_target(fight, fighter, Question.APPROACH):
            return
        fighter.footwork = Move.STAY
    commit(fight, fighter)


@answers(Question.APPROACH, Question.PATIENT)
def choose_whom(fight: DeusExFight, fighter: DeusExFighter, index: int) -> None:
    """Whom it goes to, or treats. A carer goes to its patient."""
    fighter.toward = index
    if fighter.footwork == Move.CLOSE:
        fighter.target = index
    elif has(CARE, fighter.action) and not in_reach(fighter, fight.fighters[index]):
        fighter.footwork = Move.REACH_ALLY
    commit(fight, fighter)


@inlined
def commit(fight: DeusExFight, fighter: DeusExFighter) -> None:
    fight.chore_count += int(has(CHORES, fighter.action))
    fight.mover_count += int(fighter.footwork != Move.STAY)
    other = fighter.target if has(ATTACKS, fighter.action) else fighter.toward
    action, weapon, footwork = fighter.action, fighter.weapon, fighter.footwork
    emit(fight, Event.DECLARES, fighter.index, other, declaration=action, weapon=weapon, footwork=footwork)
