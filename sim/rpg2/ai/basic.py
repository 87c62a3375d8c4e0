"""How the `basic` agent plays RPG 2.0."""

from ...core.decisions import has, option, preferred
from ...core.machine import beginner_choice
from ...core.rule import implements, inlined, lowest_bit
from ...core.state import Move
from ...mechanics.field import FAR, REACH, SLACK
from ...mechanics.targeting import quarry_distance, usual_target
from ..questions import BLOWS, SPECIAL_ACTIONS, Action, Defence, Question, Resistance, WeaponSlot
from ..rules.body import pace, within_grasp
from ..rules.defence import defence_value
from ..rules.ranged import is_missile, reloadable
from ..rules.special_actions import has_subject, helps_ally
from ..state import Rpg2Fight, Rpg2Fighter


@implements(beginner_choice)
@inlined
def _choose(fight: Rpg2Fight, fighter: Rpg2Fighter, question: int) -> int:
    if fight.asks_target:
        return usual_target(fight)
    if question == Question.ACTION:
        return preferred(fight, _action(fight, fighter))
    if question == Question.WEAPON:
        return _weapon(fight, fighter)
    if question == Question.FOOTWORK:
        return preferred(fight, _footwork(fight, fighter))
    if question == Question.DEFENCE:
        return _defence(fight, fighter)
    if question == Question.RESISTANCE:  # no dodge that would cost its action
        dodges = has(fight.options, Resistance.DODGE) and not fighter.pending
        return preferred(fight, Resistance.DODGE if dodges else Resistance.RESIST)
    # The first option is the plain one: the normal posture, a single shot, no delay, the shield high.
    return lowest_bit(fight.options)


@inlined
def first_weapon(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """The first listed that it can still use, once reloaded or picked up if need be."""
    usable = fighter.usable
    if fighter.dropped | fighter.empty != 0:
        usable &= ~(fighter.dropped & ~within_grasp(fighter)) & ~(fighter.empty & ~reloadable(fight, fighter))
    return lowest_bit(usable)


@inlined
def _action(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    sheet, slot = fight.sheets[fighter.index], first_weapon(fight, fighter)
    if has(fight.options, Action.STAND_UP):
        return Action.STAND_UP
    if has(fighter.dropped, slot):
        return Action.PICK_UP
    if has(fighter.empty, slot):
        return Action.RELOAD
    gap = quarry_distance(fight, fighter)
    if gap >= FAR:
        return Action.STRIKE
    too_far = Action.MOVE if has(fight.options, Action.MOVE) else Action.STRIKE  # rooted to the spot, it keeps guard
    if has(sheet.made_for_melee, slot) or not has(fight.options, _use_at_range(fight, fighter, slot)):
        return Action.STRIKE if gap <= pace(fight, fighter) + REACH + SLACK else too_far
    return _use_at_range(fight, fighter, slot) if gap <= sheet.weapons[slot].range + SLACK else too_far


@inlined
def _use_at_range(fight: Rpg2Fight, fighter: Rpg2Fighter, slot: int) -> int:
    return Action.SHOOT if has(fight.sheets[fighter.index].shooters, slot) else Action.THROW


@inlined
def _weapon(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """For a blow, a weapon made for it comes before the butt of a gun."""
    slots = fight.options
    if has(BLOWS, fighter.action) or fighter.action == Action.CHARGE:
        blades = slots & fight.sheets[fighter.index].made_for_melee & ~option(WeaponSlot.BARE_HANDS)
        return lowest_bit(blades if blades != 0 else slots)
    return preferred(fight, first_weapon(fight, fighter))


@inlined
def _footwork(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    if fighter.action == Action.MOVE or fighter.action == Action.FINISH:
        return Move.CLOSE
    if has(SPECIAL_ACTIONS, fighter.action):
        if has_subject(fight, fighter, fighter.action, fighter.reaches_for, 0.0):
            return Move.STAY
        return Move.REACH_ALLY if helps_ally(fight, fighter) else Move.CLOSE
    if is_missile(fighter.action):
        return Move.STAY
    return Move.CLOSE if REACH + SLACK < quarry_distance(fight, fighter) < FAR else Move.STAY


@inlined
def _defence(fight: Rpg2Fight, fighter: Rpg2Fighter) -> int:
    """Whichever is likelier to work, but no dodge that would cost its action."""
    may_dodge = has(fight.options, Defence.DODGE)
    may_dodge &= not (fighter.pending and is_missile(fight.fighters[fight.actor].action))
    if not may_dodge:
        return Defence.PARRY if has(fight.options, Defence.PARRY) else Defence.TAKE_IT
    if not has(fight.options, Defence.PARRY):
        return Defence.DODGE
    parries = defence_value(fight, fighter, Defence.PARRY) >= defence_value(fight, fighter, Defence.DODGE)
    return Defence.PARRY if parries else Defence.DODGE
