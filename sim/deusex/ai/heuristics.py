"""The answers of DeusEx's orders that must be worked out. `attacks` and `blasts` hold the longer ones."""

from ...core.decisions import has
from ...core.rule import rule
from ...core.state import NO_ANSWER, NOBODY, Move
from ...core.ties import is_better
from ...mechanics.field import FAR, REACH, SLACK, distance, is_foe, is_friend, nearest_foe, within
from ...mechanics.targeting import quarry_distance
from ..rules.d10 import dice_lost
from ..rules.melee import best_guard
from ..rules.movement import can_reach, free_move
from ..rules.ranged import range_difficulty, shot_difficulty
from ..rules.tables import GRAVE
from ..rulings import Miracle
from ..state import BLOWS, MAX_WEAPONS, Action, Call, DeusExFight, DeusExFighter, Question, Spend
from .care import best_care, dying_friend
from .conditions import edge_distance
from .estimates import mean_harm, uses_missile, usual_harm


@rule
def buy_die(fight: DeusExFight, fighter: DeusExFighter, check: int, most: int) -> int:
    """One more die for this kind of roll, up to `most` of them."""
    return Spend.ADD_A_DIE if fight.check == check and fighter.rolls[check].extra < most else NO_ANSWER


@rule
def guard_weapon(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return best_guard(fight, fighter) if fighter.action == Action.STRIKE else NO_ANSWER


@rule
def easiest_target(fight: DeusExFight, fighter: DeusExFighter, by_threat: int) -> int:
    """Of the enemies easiest to hit this round, the weakest, or `by_threat` the most harmful for its hit points."""
    blow, metres = has(BLOWS, fighter.action), fight.sheets[fighter.index].weapons[fighter.weapon].range
    best, most, nearest = NOBODY, -FAR, FAR
    for position in range(fight.choices):
        foe = fight.fighters[fight.targets[position]]
        if can_reach(fight, fighter, foe) if blow else within(fighter, foe, metres):
            difficulty = fight.rules.melee_difficulty if blow else shot_difficulty(fight, fighter, foe)
            left, gap = foe.hp - GRAVE, distance(fighter, foe)
            threat = usual_harm(fight, foe) / left
            score = (threat / (1 + threat) if by_threat else 1 / left) - difficulty
            tied = score >= most - SLACK and 1 - difficulty >= most
            if score > most + SLACK or (tied and is_better(fight, fighter, foe.index, gap, best, nearest)):
                best, most, nearest = foe.index, score, gap
    return NO_ANSWER if best == NOBODY else best


@rule
def best_weapon(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Of those offered for a blow or a shot, explosives apart. A tie goes to the first."""
    if fighter.action != Action.STRIKE and fighter.action != Action.SHOOT:
        return NO_ANSWER
    gap = quarry_distance(fight, fighter) if fighter.action == Action.SHOOT else 0.0
    best, most = NO_ANSWER, 0.0
    for slot in range(MAX_WEAPONS + 1):
        weapon = fight.sheets[fighter.index].weapons[slot]
        if has(fight.options, slot) and weapon.radius == 0 and gap <= weapon.range + SLACK:
            harm = mean_harm(fight, fighter, slot, fight.rules.melee_difficulty)
            if harm > most:
                best, most = slot, harm
    return best


@rule
def best_attack(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """A blow or a shot, whichever would deal more to the nearest enemy."""
    sheet, ready = fight.sheets[fighter.index], fighter.usable & ~fighter.empty
    index = NOBODY if sheet.shooters == 0 else nearest_foe(fight, fighter)
    if index == NOBODY:
        return NO_ANSWER
    foe, best, most = fight.fighters[index], NO_ANSWER, 0.0
    close, difficulty = can_reach(fight, fighter, foe), shot_difficulty(fight, fighter, foe)
    for slot in range(MAX_WEAPONS + 1):
        shoots, weapon = has(sheet.shooters, slot), sheet.weapons[slot]
        fits = within(fighter, foe, weapon.range) if shoots else close and has(sheet.melee_weapons, slot)
        if has(ready, slot) and fits and weapon.radius == 0:
            harm = mean_harm(fight, fighter, slot, difficulty if shoots else fight.rules.melee_difficulty)
            if harm > most:
                best, most = Action.SHOOT if shoots else Action.STRIKE, harm
    return best


@rule
def shorten_range(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Close in if this round's move would make its shot easier."""
    if fighter.action != Action.SHOOT:
        return NO_ANSWER
    gap = distance(fighter, fight.fighters[fighter.target])
    easier = range_difficulty(fight, max(0.0, gap - free_move(fight, fighter))) < range_difficulty(fight, gap)
    return Move.CLOSE if easier else NO_ANSWER


@rule
def target_at_hand(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """For a blow struck without moving: the weakest enemy who is in reach or comes for it, its own attackers first."""
    best, least = NOBODY, FAR
    for position in range(fight.choices if has(BLOWS, fighter.action) else 0):
        foe = fight.fighters[fight.targets[position]]
        comes = has(BLOWS, foe.action) and foe.target == fighter.index and can_reach(fight, foe, fighter)
        score = foe.hp + (0.0 if comes else FAR / 2)
        if (comes or within(fighter, foe, REACH)) and is_better(fight, fighter, foe.index, score, best, least):
            best, least = foe.index, score
    return NO_ANSWER if best == NOBODY else best


@rule
def only_move(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Give up the attack, unless it may act as it moves, and has a gun or a target that could come within reach."""
    near = quarry_distance(fight, fighter) <= REACH + fight.rules.move_metres
    return NO_ANSWER if fight.rules.move_and_act and (near or uses_missile(fight, fighter)) else Action.MOVE


@rule
def back_away(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Never so far as to leave the field."""
    sheet = fight.sheets[fighter.index]
    if edge_distance(fight, fighter) <= sheet.speed or has(sheet.forbidden[Question.FOOTWORK], Move.BACK_AWAY):
        return NO_ANSWER
    if fight.question == Question.FOOTWORK:
        return Move.BACK_AWAY
    return NO_ANSWER if fight.rules.move_and_act else Action.MOVE


@rule
def throw(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """The first weapon that does not explode, and reaches its target."""
    sheet, gap = fight.sheets[fighter.index], quarry_distance(fight, fighter)
    if fight.question == Question.WEAPON and fighter.action != Action.THROW:
        return NO_ANSWER
    for slot in range(MAX_WEAPONS):
        weapon = sheet.weapons[slot]
        if has(fighter.usable & sheet.throwables, slot) and weapon.radius == 0 and gap <= weapon.range + SLACK:
            return Action.THROW if fight.question == Question.ACTION else slot
    return NO_ANSWER


@rule
def save(fight: DeusExFight, carer: DeusExFighter) -> int:
    index = dying_friend(fight, carer)
    if index == NOBODY or (fight.question == Question.PATIENT and carer.action == Action.PSYCHOLOGY):
        return NO_ANSWER
    if fight.question == Question.PATIENT:
        return index
    action = best_care(fight, carer, fight.fighters[index], dice_lost(carer))
    return action if has(fight.options, action) else Action.FIRST_AID


@rule
def timely_luck(fight: DeusExFight, caller: DeusExFighter) -> int:
    """Call for a second wind once someone is at 0 hit points, and for a distraction once an enemy can be attacked."""
    effect, goal = fight.rules.deusex_effect, fight.setup.sides[caller.side].goal
    if effect == Miracle.GETAWAY:
        return Call.CALL if goal.escape != NOBODY or caller.hp <= 0 else NO_ANSWER
    useful = False
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if effect == Miracle.SECOND_WIND:
            useful |= other.hp <= 0 and (index == caller.index or is_friend(caller, other))
        elif is_foe(caller, other) and not other.surprised:
            useful |= effect == Miracle.ROUT or can_reach(fight, caller, other) or uses_missile(fight, caller)
    return Call.CALL if useful else NO_ANSWER
