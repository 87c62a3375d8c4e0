"""How a Degenesis fighter sizes things up, for tactics files."""

from enum import IntEnum, auto

from ...core.decisions import has
from ...core.rule import count_bits, implements, inlined, rule
from ...core.state import NO_ANSWER, NOBODY, Fighter, Move
from ...interface.vocabulary import (
    FIRST_SYSTEM_MEASURE,
    ammunition,
    danger,
    heuristic_choice,
    own_measure,
    shooting_range,
)
from ...mechanics.field import REACH, SLACK, distance, in_reach, is_foe
from ..rules.attacks import attack_dice, range_penalty, salvo_damage
from ..rules.defence import parrying_weapons, passive_defence
from ..rules.movement import free_metres, metres_left
from ..rules.pools import MOVING, pain, size
from ..rules.weapons import change_penalty, ready
from ..rules.wounds import armour_against, armour_left, usual_damage
from ..state import MAX_WEAPONS, Action, Defence, DegenesisFight, DegenesisFighter, Phase, Question, Stride, WeaponSlot
from .basic import first_weapon, parry_dice, quarry
from .heuristics import (
    attacks_to_win,
    best_action,
    best_arm,
    best_move,
    best_target,
    cover_pays,
    defence_payoff,
    safe_bid,
)


class Sign(IntEnum):
    EGO = FIRST_SYSTEM_MEASURE
    EGO_DICE = auto()
    TRAUMA = auto()
    ACTIONS = auto()
    ARMOUR = auto()
    RANGE_PENALTY = auto()
    ATTACKS_TO_WIN = auto()
    # Pools.
    ATTACK_DICE = auto()
    DEFENCE_DICE = auto()
    REACTION_DICE = auto()
    STEALTH_DICE = auto()
    FOCUS_DICE = auto()
    LEADERSHIP_DICE = auto()
    # The attack that it faces.
    THREAT = auto()
    DEFENCE_EDGE = auto()
    ATTACKERS_EDGE = auto()
    DEFENCE_PAYOFF = auto()
    # Flags.
    CAN_STRIKE = auto()
    EGO_AT_RISK = auto()
    COVER_PAYS = auto()
    ON_THE_MOVE = auto()
    COLLAPSED = auto()
    AIMING = auto()
    ARMED = auto()


class Heuristic(IntEnum):
    BID_TO_STRIKE = 0
    BEST_DEFENCE = auto()
    FREE_DEFENCE = auto()
    KEEP_AIM = auto()
    SHORT_STEP_IN = auto()
    SHORT_STEP_BACK = auto()
    # Those that weigh up the target.
    BEST_WEAPON = auto()
    BEST_BLADE = auto()
    STRIKE = auto()
    ANY_ATTACK = auto()
    STAY_TO_SHOOT = auto()
    CLOSE_TO_RANGE = auto()
    BY_THE_ODDS = auto()  # for whichever question is put


@implements(shooting_range)
def _shooting_range(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    """The second distance, since few shots hit at −8D. A mental attack counts as a ranged weapon."""
    sheet, slot = fight.sheets[fighter.index], first_weapon(fight, fighter)
    return sheet.weapons[slot].far if has(sheet.projectiles | sheet.mental, slot) else 0.0


@implements(ammunition)
def _ammunition(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    slot = first_weapon(fight, fighter)
    return fighter.carried[slot].loaded if has(fight.sheets[fighter.index].loadable, slot) else 0


@implements(danger)
def _danger(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    weapon = fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)]
    return 0.0 if fighter.collapsed else 1.0 * max(0, size(weapon.attack) - pain(fight, fighter)) * usual_damage(weapon)


@implements(own_measure)
def _measure(fight: DegenesisFight, fighter: DegenesisFighter, code: int) -> float:
    if code >= Sign.CAN_STRIKE:
        return 1.0 * _flag(fight, fighter, code)
    if code >= Sign.THREAT:
        return _incoming(fight, fighter, code)
    if code >= Sign.ATTACK_DICE:
        return 1.0 * (_pool(fight, fighter, code) - pain(fight, fighter))
    if code == Sign.ATTACKS_TO_WIN:
        return attacks_to_win(fight, fighter)
    return 1.0 * _count(fight, fighter, code)


@inlined
def _count(fight: DegenesisFight, fighter: DegenesisFighter, code: int) -> int:
    if code == Sign.EGO:
        return fighter.ego
    if code == Sign.EGO_DICE:
        return fighter.ego_dice
    if code == Sign.TRAUMA:
        return fighter.trauma
    if code == Sign.ACTIONS:
        return fighter.actions + fighter.guards
    sheet = fight.sheets[fighter.index]
    if code == Sign.ARMOUR:
        return armour_left(fight, fighter)
    slot, index = first_weapon(fight, fighter), quarry(fight, fighter)
    if index == NOBODY or not has(sheet.projectiles, slot):
        return 0
    return -range_penalty(fight, sheet.weapons[slot], distance(fighter, fight.fighters[index]))


@inlined
def _pool(fight: DegenesisFight, fighter: DegenesisFighter, code: int) -> int:
    sheet = fight.sheets[fighter.index]
    if code == Sign.ATTACK_DICE:
        return size(sheet.weapons[first_weapon(fight, fighter)].attack)
    if code == Sign.DEFENCE_DICE:
        return max(size(sheet.dodge), _best_parry_dice(fight, fighter))
    if code == Sign.REACTION_DICE:
        return size(sheet.reaction)
    if code == Sign.STEALTH_DICE:
        return size(sheet.stealth)
    return size(sheet.focus) if code == Sign.FOCUS_DICE else size(sheet.leadership)


@rule
def _best_parry_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    slots, most = parrying_weapons(fight, fighter), 0
    for slot in range(MAX_WEAPONS + 1):
        if has(slots, slot):
            most = max(most, parry_dice(fight, fighter, slot))
    return most


@rule
def _incoming(fight: DegenesisFight, fighter: DegenesisFighter, code: int) -> float:
    """Each is 0 unless it is choosing its defence."""
    if fight.phase != Phase.ATTACK or fight.question != Question.DEFENCE or fight.decider != fighter.index:
        return 0.0
    if code == Sign.DEFENCE_PAYOFF:
        return defence_payoff(fight, fighter, _defence_dice(fight, fighter))
    attacker, slot = fight.fighters[fight.actor], fight.turn.weapon
    if code == Sign.THREAT:
        damage = usual_damage(fight.sheets[fight.actor].weapons[slot]) + salvo_damage(fight)
        return 1.0 * max(0, damage - armour_against(fight, fighter, attacker, slot))
    edge = _defence_dice(fight, fighter) - attack_dice(fight, attacker, False)
    return 1.0 * (edge if code == Sign.DEFENCE_EDGE else -edge)


@rule
def _defence_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """For the better of the defences that it is offered."""
    dice = size(fight.sheets[fighter.index].dodge) * int(has(fight.options, Defence.DODGE))
    if has(fight.options, Defence.PARRY):
        dice = max(dice, _best_parry_dice(fight, fighter))
    return dice + fighter.ego_dice - pain(fight, fighter) + MOVING * int(fighter.on_the_move)


@inlined
def _flag(fight: DegenesisFight, fighter: DegenesisFighter, code: int) -> bool:
    if code == Sign.CAN_STRIKE:
        return _can_strike(fight, fighter)
    if code == Sign.EGO_AT_RISK:
        return _ego_at_risk(fight, fighter)
    if code == Sign.COVER_PAYS:
        return cover_pays(fight, fighter)
    if code == Sign.ON_THE_MOVE:
        return fighter.on_the_move
    if code == Sign.COLLAPSED:
        return fighter.collapsed
    return fighter.aims_at != NOBODY if code == Sign.AIMING else fighter.weapon != WeaponSlot.BARE_HANDS


@rule
def _can_strike(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    """Its target is within the second distance of a weapon that it has ready, or within a move of a blow."""
    sheet, index = fight.sheets[fighter.index], quarry(fight, fighter)
    if index == NOBODY:
        return False
    gap, run = distance(fighter, fight.fighters[index]) - SLACK, metres_left(fight, fighter)
    found = gap <= REACH + run
    if not found:
        slots = ready(fight, fighter)
        for slot in range(MAX_WEAPONS):
            found |= has(slots, slot) and gap <= sheet.weapons[slot].far + run * int(has(sheet.mental, slot))
    return found


@rule
def _ego_at_risk(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    found = False
    for index in range(fight.setup.fighter_count):
        found |= is_foe(fighter, fight.fighters[index]) & fight.sheets[index].harms_ego
    return found


@implements(heuristic_choice)
def _heuristic(fight: DegenesisFight, decider: Fighter, heuristic: int) -> int:
    fighter = fight.fighters[fight.decider]
    if heuristic == Heuristic.BY_THE_ODDS:
        return _by_the_odds(fight, fighter)
    if heuristic == Heuristic.BID_TO_STRIKE:
        return count_bits(fight.options) - 1 if _can_strike(fight, fighter) else NO_ANSWER
    if heuristic <= Heuristic.FREE_DEFENCE:
        wanted = (heuristic == Heuristic.BEST_DEFENCE or fighter.guards > 0) and _defence_dice(fight, fighter) > 0
        return _best_defence(fight, fighter) if wanted else NO_ANSWER
    if heuristic == Heuristic.KEEP_AIM:
        return Move.STAY if fighter.aims_at != NOBODY else NO_ANSWER
    if heuristic <= Heuristic.SHORT_STEP_BACK:
        meant = Move.CLOSE if heuristic == Heuristic.SHORT_STEP_IN else Move.BACK_AWAY
        return Stride.SHORT if fight.turn.move == meant else NO_ANSWER
    index = quarry(fight, fighter)
    if index == NOBODY:
        return NO_ANSWER
    if heuristic >= Heuristic.STAY_TO_SHOOT:
        return _footwork(fight, fighter, fight.fighters[index], heuristic)
    return _armed_choice(fight, fighter, fight.fighters[index], heuristic)


@inlined
def _by_the_odds(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    if fight.asks_target:
        return best_target(fight, fighter)
    if fight.question == Question.BID:
        return safe_bid(fight, fighter)
    if fight.question == Question.MOVE:
        return best_move(fight, fighter)
    return best_action(fight, fighter) if fight.question == Question.ACTION else best_arm(fight, fighter)


@rule
def _best_defence(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """A parry when the dice are equal, since it may counter."""
    parries = _best_parry_dice(fight, fighter) >= size(fight.sheets[fighter.index].dodge)
    if has(fight.options, Defence.PARRY) and (parries or not has(fight.options, Defence.DODGE)):
        return Defence.PARRY
    return Defence.DODGE


@inlined
def _footwork(fight: DegenesisFight, fighter: DegenesisFighter, target: DegenesisFighter, heuristic: int) -> int:
    sheet = fight.sheets[fighter.index]
    if heuristic == Heuristic.STAY_TO_SHOOT:
        shot = _best_weapon(fight, fighter, target, ready(fight, fighter) & sheet.projectiles)
        return (
            Move.STAY if shot != NO_ANSWER and distance(fighter, target) > REACH + free_metres(fighter) else NO_ANSWER
        )
    near = sheet.weapons[first_weapon(fight, fighter)].near
    return Move.CLOSE if distance(fighter, target) > near + SLACK else NO_ANSWER


@inlined
def _armed_choice(fight: DegenesisFight, fighter: DegenesisFighter, target: DegenesisFighter, heuristic: int) -> int:
    sheet = fight.sheets[fighter.index]
    if heuristic <= Heuristic.BEST_BLADE and fight.turn.action >= Action.RELOAD:
        return NO_ANSWER
    slots = fight.options if heuristic <= Heuristic.BEST_BLADE else fight.turn.bearing
    if heuristic == Heuristic.BEST_BLADE or heuristic == Heuristic.STRIKE:
        slots &= sheet.melee | sheet.brawling if in_reach(fighter, target) else 0
    slot = _best_weapon(fight, fighter, target, slots)
    return slot if heuristic <= Heuristic.BEST_BLADE or slot == NO_ANSWER else Action.ATTACK


@rule
def _best_weapon(fight: DegenesisFight, fighter: DegenesisFighter, target: DegenesisFighter, slots: int) -> int:
    """The highest product of dice and of damage past armour, a trigger included. Too few dice to hit count as none."""
    sheet, gap, best, most = fight.sheets[fighter.index], distance(fighter, target), NO_ANSWER, 0
    bonus = fighter.ego_dice + fight.turn.ego_dice * int(fight.question == Question.WEAPON) - pain(fight, fighter)
    bonus += MOVING * int(fighter.on_the_move)
    for slot in range(MAX_WEAPONS + 1):
        if has(slots, slot) and gap <= sheet.weapons[slot].reach + SLACK:
            weapon = sheet.weapons[slot]
            dice = (
                size(weapon.attack) + bonus + change_penalty(fight, fighter, slot) + range_penalty(fight, weapon, gap)
            )
            damage = usual_damage(weapon) - fight.rules.scatter_loss * int(weapon.scatter and gap > weapon.near + SLACK)
            worth = dice * max(0, damage + 1 - armour_against(fight, target, fighter, slot))
            if worth > most and dice >= passive_defence(fight, target, fighter):
                best, most = slot, worth
    return best
