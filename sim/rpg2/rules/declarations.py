"""The declaration: an action, then its weapon, its posture or fire mode, and its footwork (4.2, 4.4.1)."""

from ...core.decisions import allowed, ask, has, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rounds import score_of, shift_score
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY, Move, Status
from ...mechanics.casualties import put_out
from ...mechanics.field import REACH, SLACK, in_reach, is_foe, nearest_foe, squared_distance, within
from ...mechanics.moves import open_moves
from ...mechanics.walking import has_clear_run
from ..events import Event
from ..questions import BLOWS, MELEE, SHOTS, SPECIAL_ACTIONS, Action, FireMode, Posture, Question, WeaponSlot
from ..state import MAX_WEAPONS, Rpg2Fight, Rpg2Fighter
from .body import at_hand, can_stand, end_turn, is_helpless, is_moving, pace, weapon_of, within_grasp
from .defence import DEFENCES
from .melee import can_run
from .ranged import fire_modes, is_missile, reloadable
from .special_actions import helps_ally, open_slots, open_special_actions
from .tables import DERANGED, MOVE_INITIATIVE, PRECISION_INITIATIVE, mask_of

_WITH_ITEM = mask_of(Action.PICK_UP, Action.CAST, Action.POTION)


@inlined
def ask_action(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    if fighter.acted or fighter.declared_posture != 0:
        _resume(fight, fighter)
        return
    if fighter.routed:
        _ask_routed(fight, fighter)
        return
    if not fight.surveyed:
        _survey(fight)
    sheet, held = fight.sheets[fighter.index], at_hand(fighter)
    actions = option(Action.WAIT) | BLOWS | option(Action.MOVE, pace(fight, fighter) > 0)
    actions |= _charge_and_finish(fight, fighter)
    actions |= option(Action.THROW, held & sheet.throwables != 0)
    actions |= option(Action.STAND_UP, fighter.prone and can_stand(fighter))
    if sheet.shooters != 0:
        actions |= SHOTS if held & sheet.shooters & ~fighter.empty != 0 else 0
        actions |= option(Action.RELOAD, held & reloadable(fight, fighter) != 0)
    if fighter.dropped != 0:
        actions |= option(Action.PICK_UP, within_grasp(fighter) != 0)
    if (fight.bleeders > 0) | fight.perilous | sheet.has_magic_or_potions:
        actions |= open_special_actions(fight, fighter)
    ask(fight, fighter, Question.ACTION, actions)


@cold
def _resume(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """In a round that is under way, a posture already declared stands, and whoever has acted does not act again."""
    if fighter.declared_posture != 0:
        fighter.action, fighter.posture = Action.STRIKE, fighter.declared_posture - 1
        fighter.declared_posture = 0
        commit(fight, fighter)
    if fighter.acted:
        end_turn(fight, fighter)


@rule
def _ask_routed(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """It gets up and runs. If it cannot, it gives in. A deranged one attacks whoever is in its way (6.5.2)."""
    foe = nearest_foe(fight, fighter) if fighter.sanity <= DERANGED else NOBODY
    if foe != NOBODY and in_reach(fighter, fight.fighters[foe]):
        if not has(at_hand(fighter) & fight.sheets[fighter.index].melee_weapons, fighter.weapon):
            fighter.weapon = WeaponSlot.BARE_HANDS
        fighter.action, fighter.posture = Action.STRIKE, Posture.OFFENSIVE
        commit(fight, fighter)
    elif not can_stand(fighter) or fight.sheets[fighter.index].speed == 0:
        put_out(fight, fighter, Status.SURRENDERED)
    else:
        ask(fight, fighter, Question.ACTION, option(Action.STAND_UP if fighter.prone else Action.MOVE))


@rule
def _survey(fight: Rpg2Fight) -> None:
    """Nobody moves or falls during the declarations, so what they all need to know is found once."""
    first, huddled, count = fight.fighters[0], True, 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        huddled &= (fighter.x == first.x) & (fighter.y == first.y)
        if is_helpless(fight, fighter):
            fight.helpless[count] = index
            count += 1
    fight.surveyed = True
    fight.huddled = huddled
    fight.helpless_count = count


@inlined
def _charge_and_finish(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """A charge and a finishing blow each need a suitable enemy within this round's move."""
    furthest, prey = pace(fight, fighter) + REACH, False
    for position in range(fight.helpless_count):
        other = fight.fighters[fight.helpless[position]]
        prey |= (other.team != fighter.team) & within(fighter, other, furthest)
    charges = not fight.huddled and charging_weapons(fight, fighter) != 0
    return option(Action.FINISH, prey) | option(Action.CHARGE, charges)


@rule
def charging_weapons(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """A mask of those whose run-up fits between it and the furthest enemy that it can reach."""
    if not can_run(fight, fighter):
        return 0
    furthest, room = pace(fight, fighter) + REACH + SLACK, 0.0
    for index in range(fight.setup.fighter_count):
        other, gap = fight.fighters[index], squared_distance(fighter, fight.fighters[index])
        near = is_foe(fighter, other) & (gap <= furthest * furthest)
        if fight.setup.has_ground and near:
            near = has_clear_run(fight, fighter, other, pace(fight, fighter))
        room = max(room, gap if near else 0.0)
    sheet, slots = fight.sheets[fighter.index], 0
    for slot in range(MAX_WEAPONS + 1):
        run_up = sheet.weapons[slot].charge_from - SLACK
        slots |= option(slot, run_up * run_up <= room)
    return slots & at_hand(fighter) & sheet.melee_weapons


@answers(Question.ACTION)
@inlined
def choose_action(fight: Rpg2Fight, fighter: Rpg2Fighter, action: int) -> None:
    fighter.action = action
    sheet, held = fight.sheets[fighter.index], at_hand(fighter)
    if has(BLOWS, action) or action == Action.FINISH:
        ask(fight, fighter, Question.WEAPON, held & sheet.melee_weapons)
    elif has(SHOTS, action):
        ask(fight, fighter, Question.WEAPON, held & sheet.shooters & ~fighter.empty)
    elif action == Action.THROW:
        ask(fight, fighter, Question.WEAPON, held & sheet.throwables)
    elif action == Action.CHARGE:
        ask(fight, fighter, Question.WEAPON, charging_weapons(fight, fighter))
    elif action == Action.RELOAD:
        ask(fight, fighter, Question.WEAPON, held & reloadable(fight, fighter))
    elif action == Action.PICK_UP:
        ask(fight, fighter, Question.WEAPON, within_grasp(fighter))
    elif action == Action.MOVE:
        _ask_footwork(fight, fighter)
    elif has(SPECIAL_ACTIONS, action):
        _choose_special_action(fight, fighter)
    else:
        commit(fight, fighter)


@cold
def _choose_special_action(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    action = fighter.action
    if action == Action.CAST or action == Action.POTION:
        question = Question.SPELL if action == Action.CAST else Question.POTION
        ask(fight, fighter, question, open_slots(fight, fighter, action))
    elif action == Action.GET_CLEAR:
        _choose_footwork(fight, fighter, Move.BACK_AWAY)
    else:
        _ask_footwork(fight, fighter)


@answers(Question.WEAPON)
@inlined
def choose_weapon(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int) -> None:
    """Changing weapons is free: the book sets no cost."""
    action = fighter.action
    if action == Action.PICK_UP:
        fighter.reaches_for = slot
    else:
        fighter.weapon = slot
    if has(BLOWS, action):
        postures = option(Posture.NORMAL) | option(Posture.OFFENSIVE, action != Action.AIMED_STRIKE)
        ask(fight, fighter, Question.POSTURE, postures | option(Posture.DEFENSIVE, action == Action.STRIKE))
    elif has(SHOTS, action):
        ask(fight, fighter, Question.FIRE_MODE, fire_modes(fight, fighter))
    elif action == Action.THROW or action == Action.FINISH:
        _ask_footwork(fight, fighter)
    else:
        _choose_footwork(fight, fighter, Move.CLOSE if action == Action.CHARGE else Move.STAY)


@answers(Question.POSTURE)
def _choose_posture(fight: Rpg2Fight, fighter: Rpg2Fighter, posture: int) -> None:
    fighter.posture = posture
    _ask_footwork(fight, fighter)


@answers(Question.FIRE_MODE)
def _choose_fire_mode(fight: Rpg2Fight, fighter: Rpg2Fighter, mode: int) -> None:
    fighter.fire_mode = mode
    _ask_footwork(fight, fighter)


@answers(Question.SPELL, Question.POTION)
def _choose_item(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int) -> None:
    fighter.reaches_for = slot
    _ask_footwork(fight, fighter)


@rule
def _ask_footwork(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """Any move but flight can go with an action, at half its value (4.2)."""
    moves = open_moves(fight, fighter) if pace(fight, fighter) > 0 else 0
    if fighter.action == Action.MOVE:
        if fighter.routed and allowed(fight, fighter, Question.FOOTWORK, moves) == 0:
            _choose_footwork(fight, fighter, Move.FLEE)  # `forbid` does not stop a rout
            return
    elif has(SPECIAL_ACTIONS, fighter.action) and helps_ally(fight, fighter):
        moves = option(Move.STAY) | moves & option(Move.REACH_ALLY)
    elif fighter.action == Action.FINISH:
        moves = option(Move.STAY) | moves & option(Move.CLOSE)
    else:
        moves = option(Move.STAY) | moves & ~option(Move.FLEE)
    ask(fight, fighter, Question.FOOTWORK, moves)


@answers(Question.FOOTWORK)
@inlined
def _choose_footwork(fight: Rpg2Fight, fighter: Rpg2Fighter, move: int) -> None:
    fighter.footwork = move
    commit(fight, fighter)


@rule
def commit(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """The declaration is complete: it sets the fighter's defences and its place in the round."""
    action, weapon = fighter.action, weapon_of(fight, fighter)
    change = MOVE_INITIATIVE if is_moving(fighter) or action == Action.STAND_UP or action == Action.PICK_UP else 0
    if has(MELEE, action):
        fighter.in_melee = not finishes_with_shot(fight, fighter)
        fighter.defences = DEFENCES[fighter.posture] if has(BLOWS, action) else 0
        change += weapon.melee_initiative if fighter.in_melee else weapon.missile_initiative
    elif is_missile(action):
        change += weapon.missile_initiative + int(fighter.fire_mode == FireMode.QUICK)
        change += PRECISION_INITIATIVE if fighter.fire_mode == FireMode.PRECISION else 0
    elif action == Action.CAST:
        change += fight.sheets[fighter.index].spells[fighter.reaches_for].initiative
    shift_score(fighter, change)
    fighter.pending = action != Action.WAIT and (fighter.posture != Posture.DEFENSIVE or is_moving(fighter))
    fight.ready_count += int(fighter.pending)
    slot = fighter.reaches_for if has(_WITH_ITEM, action) else fighter.weapon
    manner = fighter.fire_mode if has(SHOTS, action) else fighter.posture
    index, move, score = fighter.index, fighter.footwork, score_of(fighter)
    emit(fight, Event.DECLARES, index, declaration=action, slot=slot, manner=manner, footwork=move, score=score)


@inlined
def finishes_with_shot(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """A loaded gun finishes the helpless at point-blank range (4.4.4)."""
    loaded = fight.sheets[fighter.index].shooters & ~fighter.empty
    return fighter.action == Action.FINISH and has(loaded, fighter.weapon)
