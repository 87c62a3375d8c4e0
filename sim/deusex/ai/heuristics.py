"""The answers of DeusEx's orders that take some reckoning."""

from enum import IntEnum, auto

from ...core.decisions import has
from ...core.rule import implements, inlined, rule
from ...core.state import NO_ANSWER, NOBODY, Fighter, Move
from ...core.ties import is_better
from ...interface.vocabulary import heuristic_choice
from ...mechanics.field import FAR, REACH, SLACK, distance, is_foe, is_friend, nearest_foe, within
from ...mechanics.targeting import quarry_distance
from ..rules.care import best_care
from ..rules.d10 import dice_lost
from ..rules.melee import best_guard
from ..rules.ranged import shot_difficulty
from ..rules.tables import GRAVE, RANGE_BANDS
from ..rulings import Miracle
from ..state import MAX_WEAPONS, Action, Call, Check, DeusExFight, DeusExFighter, Question, Spend
from .appraisal import weigh_up, would_rather_strike
from .basic import first_weapon
from .blasts import could_walk_into_blast, mind_blasts, use_explosive
from .conditions import dying_friend, edge_distance, free_move, is_ranged, mean_harm, usual_harm

_SLOTS = MAX_WEAPONS + 1
_TOO_FAR = 1000  # as a difficulty
_BANDS = len(RANGE_BANDS)


class Heuristic(IntEnum):
    # Targets.
    EASIEST = 0
    BEST_BARGAIN = auto()
    # Spending.
    DIE_TO_FIGHT = auto()
    ONE_DIE_TO_FIGHT = auto()
    DIE_FOR_NERVE = auto()
    DIE_FOR_CHORE = auto()
    # The rest.
    BEST_WEAPON = auto()
    BEST_ATTACK = auto()
    BEST_GUARD = auto()
    ON_THE_MOVE = auto()
    BACK_AWAY = auto()
    NEXT_BAND = auto()
    THROW = auto()
    GRENADE = auto()
    LAUNCHER = auto()
    MIND_BLASTS = auto()
    KEEP_CLEAR = auto()
    WEIGH_UP = auto()
    BLADE_IS_BETTER = auto()
    SAVE = auto()
    TIMELY_LUCK = auto()


@implements(heuristic_choice)
def _heuristic(fight: DeusExFight, decider: Fighter, heuristic: int) -> int:
    fighter = fight.fighters[fight.decider]
    if heuristic <= Heuristic.BEST_BARGAIN:
        return _target(fight, fighter, heuristic)
    if heuristic <= Heuristic.DIE_FOR_CHORE:
        return Spend.ADD_A_DIE if _buys(fight, fighter, heuristic) else NO_ANSWER
    if heuristic == Heuristic.BEST_WEAPON:
        return _best_weapon(fight, fighter)
    if heuristic == Heuristic.BEST_ATTACK:
        return _best_attack(fight, fighter)
    if heuristic == Heuristic.NEXT_BAND:
        return Move.CLOSE if _gains_a_band(fight, fighter) else NO_ANSWER
    if heuristic == Heuristic.WEIGH_UP:
        return weigh_up(fight, fighter)
    if heuristic == Heuristic.BLADE_IS_BETTER:
        return Move.CLOSE if would_rather_strike(fight, fighter) else NO_ANSWER
    if heuristic == Heuristic.KEEP_CLEAR:
        return Move.STAY if could_walk_into_blast(fight, fighter) else NO_ANSWER
    if Heuristic.GRENADE <= heuristic <= Heuristic.MIND_BLASTS:
        return _explosive(fight, fighter, heuristic)
    return _unlikely(fight, fighter, heuristic)


@inlined
def _explosive(fight: DeusExFight, fighter: DeusExFighter, heuristic: int) -> int:
    if fighter.usable & fight.sheets[fighter.index].explosives == 0:
        return NO_ANSWER
    if heuristic == Heuristic.MIND_BLASTS:
        return mind_blasts(fight, fighter)
    return use_explosive(fight, fighter, Action.THROW if heuristic == Heuristic.GRENADE else Action.SHOOT)


@rule
def _unlikely(fight: DeusExFight, fighter: DeusExFighter, heuristic: int) -> int:
    if heuristic == Heuristic.BEST_GUARD:
        return best_guard(fight, fighter) if fighter.action == Action.STRIKE else NO_ANSWER
    if heuristic == Heuristic.ON_THE_MOVE:
        return NO_ANSWER if _attacks_on_the_move(fight, fighter) else Action.MOVE
    if heuristic == Heuristic.BACK_AWAY:
        return _back_away(fight, fighter)
    if heuristic == Heuristic.THROW:
        return _throw(fight, fighter)
    if heuristic == Heuristic.SAVE:
        return _save(fight, fighter)
    return Call.CALL if _luck_would_help(fight, fighter) else NO_ANSWER


@inlined
def _buys(fight: DeusExFight, fighter: DeusExFighter, heuristic: int) -> bool:
    if heuristic >= Heuristic.DIE_FOR_NERVE:
        return fight.check == (Check.NERVE if heuristic == Heuristic.DIE_FOR_NERVE else Check.CHORE)
    return fight.check == Check.COMBAT and (
        heuristic == Heuristic.DIE_TO_FIGHT or fighter.rolls[Check.COMBAT].extra == 0
    )


@inlined
def _difficulty(fight: DeusExFight, fighter: DeusExFighter, foe: DeusExFighter) -> int:
    """Of the attack that it has declared, or _TOO_FAR if it cannot make it this round."""
    if fighter.action <= Action.HOLD:
        return fight.rules.melee_difficulty if within(fighter, foe, REACH + free_move(fight, fighter)) else _TOO_FAR
    reach = fight.sheets[fighter.index].weapons[fighter.weapon].range
    return shot_difficulty(fight, fighter, foe, False) if within(fighter, foe, reach) else _TOO_FAR


@rule
def _target(fight: DeusExFight, fighter: DeusExFighter, heuristic: int) -> int:
    """Among those that it can attack this round. Ties go to the nearest, then by lot."""
    best, most, nearest = NOBODY, -FAR, FAR
    for position in range(fight.choices):
        foe = fight.fighters[fight.targets[position]]
        difficulty = _difficulty(fight, fighter, foe)
        if difficulty < _TOO_FAR and 1 - difficulty >= most:  # a score is at most 1 - difficulty
            left, gap = foe.hp - GRAVE, distance(fighter, foe)
            score = (
                1 / left - difficulty if heuristic == Heuristic.EASIEST else _bargain(fight, fighter, foe, difficulty)
            )
            if score > most + SLACK or (
                score >= most - SLACK and is_better(fight, fighter, foe.index, gap, best, nearest)
            ):
                best, most, nearest = foe.index, score, gap
    return NO_ANSWER if best == NOBODY else best


@inlined
def _bargain(fight: DeusExFight, fighter: DeusExFighter, foe: DeusExFighter, difficulty: int) -> float:
    """The easiest to hit first, and among those the most harmful for the hit points that it has."""
    threat = usual_harm(fight, foe) / (foe.hp - GRAVE)
    return threat / (1 + threat) - difficulty


@rule
def _best_weapon(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Of those offered for a blow or a shot, explosives apart. A tie goes to the first."""
    if fighter.action != Action.STRIKE and fighter.action != Action.SHOOT:
        return NO_ANSWER
    shoots = fighter.action == Action.SHOOT
    gap = quarry_distance(fight, fighter) if shoots else 0.0
    best, most = NO_ANSWER, 0.0
    for slot in range(_SLOTS):
        weapon = fight.sheets[fighter.index].weapons[slot]
        if has(fight.options, slot) and weapon.radius == 0 and gap <= weapon.range + SLACK:
            harm = mean_harm(fight, fighter, slot, shoots, fight.rules.melee_difficulty)
            if harm > most:
                best, most = slot, harm
    return best


@rule
def _best_attack(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """A blow or a shot, whichever would deal more to the nearest enemy."""
    sheet, ready = fight.sheets[fighter.index], fighter.usable & ~fighter.empty
    index = NOBODY if sheet.shooters == 0 else nearest_foe(fight, fighter)
    if index == NOBODY:
        return NO_ANSWER
    foe, best, most = fight.fighters[index], NO_ANSWER, 0.0
    close, difficulty = (
        within(fighter, foe, REACH + free_move(fight, fighter)),
        shot_difficulty(fight, fighter, foe, False),
    )
    for slot in range(_SLOTS):
        shoots, weapon = has(sheet.shooters, slot), sheet.weapons[slot]
        fits = within(fighter, foe, weapon.range) if shoots else close and has(sheet.melee_weapons, slot)
        if has(ready, slot) and fits and weapon.radius == 0:
            harm = mean_harm(fight, fighter, slot, shoots, difficulty if shoots else fight.rules.melee_difficulty)
            if harm > most:
                best, most = Action.SHOOT if shoots else Action.STRIKE, harm
    return best


@rule
def _gains_a_band(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """This round's move would make its shot easier."""
    if fighter.action != Action.SHOOT:
        return False
    gap, now, then = distance(fighter, fight.fighters[fighter.target]), 0, 0
    for limit in range(_BANDS):
        now += int(gap > RANGE_BANDS[limit] + SLACK)
        then += int(gap - free_move(fight, fighter) > RANGE_BANDS[limit] + SLACK)
    return fight.rules.ranged_difficulty[then] < fight.rules.ranged_difficulty[now]


@rule
def _attacks_on_the_move(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """It may act as it moves, and has a gun or a target that could come within reach."""
    near = quarry_distance(fight, fighter) <= REACH + fight.rules.move_metres
    return fight.rules.move_and_act and (near or is_ranged(fight, fighter, first_weapon(fight, fighter)))


@rule
def _back_away(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """Never so far as to leave the field."""
    sheet = fight.sheets[fighter.index]
    if edge_distance(fight, fighter) <= sheet.speed or has(sheet.forbidden[Question.FOOTWORK], Move.BACK_AWAY):
        return NO_ANSWER
    if fight.question == Question.FOOTWORK:
        return Move.BACK_AWAY
    return NO_ANSWER if fight.rules.move_and_act else Action.MOVE


@rule
def _throw(fight: DeusExFight, fighter: DeusExFighter) -> int:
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
def _save(fight: DeusExFight, carer: DeusExFighter) -> int:
    index = dying_friend(fight, carer)
    if index == NOBODY or (fight.question == Question.PATIENT and carer.action == Action.PSYCHOLOGY):
        return NO_ANSWER
    if fight.question == Question.PATIENT:
        return index
    action = best_care(fight, carer, fight.fighters[index], dice_lost(carer))
    return action if has(fight.options, action) else Action.FIRST_AID


@rule
def _luck_would_help(fight: DeusExFight, caller: DeusExFighter) -> bool:
    """A second wind waits for the seriously wounded, a distraction for enemies who can be attacked, and a getaway
    that wins nothing for the caller to be seriously wounded itself."""
    effect, goal = fight.rules.deusex_effect, fight.setup.sides[caller.side].goal
    if effect == Miracle.GETAWAY:
        return goal.escape != NOBODY or caller.hp <= 0
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if effect == Miracle.SECOND_WIND:
            if other.hp <= 0 and (index == caller.index or is_friend(caller, other)):
                return True
        elif is_foe(caller, other) and not other.surprised:
            near = within(caller, other, REACH + free_move(fight, caller))
            if effect == Miracle.ROUT or near or is_ranged(fight, caller, first_weapon(fight, caller)):
                return True
    return False
