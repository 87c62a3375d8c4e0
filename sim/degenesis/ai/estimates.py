"""What an attack, a move or a defence may be expected to do. Nothing here reads a secret."""

from math import comb

from ...core.decisions import has, option
from ...core.rule import count_bits, inlined, lowest_bit, noinline, rule
from ...core.state import NO_ANSWER, NOBODY, Mind
from ...interface.observation import is_prize
from ...mechanics.field import REACH, SLACK, distance, distance_to, foes_of
from ..rules.attacks import range_penalty
from ..rules.defence import passive_defence
from ..rules.movement import free_metres, metres_left
from ..rules.pools import MOVING, pain, reflex_dice, size
from ..rules.weapons import change_penalty, usable
from ..rules.wounds import armour_against
from ..state import MAX_WEAPONS, MOST_DICE, Defence, DegenesisFight, DegenesisFighter, Question, Weapon, WeaponSlot
from .basic import best_parry, first_weapon

_ATTACKS_AHEAD = 3  # over which the actions spent on making a weapon ready are spread
_LEAST_PRIORITY = 0.03
_HELPLESS = 0.005  # the priority of one who has collapsed, or runs
_PRIZE = 6.0
_WARDS_ATTACKER = 2.0
_OWN_ATTACKER = 1.2
# A wounded enemy fights on, so blows are best not spread. But harm to Ego and harm to the body do not add up.
_OWN_TARGET, _ALLYS_TARGET, _HARMED_OTHERWISE = 1.7, 1.2, 0.7
# How much the ground gained counts, by whether the enemy would have come anyway.
_WILL_COME, _WILL_NOT_COME = 0.15, 0.85
# By dice and successes: the ways of having at least so many, out of 2 to the power of MOST_DICE.
_WAYS = tuple(
    tuple(
        sum(comb(dice, more) for more in range(least, dice + 1)) << (MOST_DICE - dice) for least in range(MOST_DICE + 2)
    )
    for dice in range(MOST_DICE + 1)
)


@inlined
def usual_damage(weapon: Weapon) -> int:
    """With its dice at their mean."""
    if weapon.damage_dice == 0:
        return weapon.damage
    return weapon.damage + 7 * weapon.damage_dice // (2 * max(1, weapon.damage_dice_divisor))


@inlined
def scatter(fight: DegenesisFight, weapon: Weapon, gap: float) -> int:
    return -fight.rules.scatter_loss * int(weapon.scatter and gap > weapon.near + SLACK)


@inlined
def chance_of(dice: int, successes: int) -> float:
    """That a pool has at least so many successes."""
    rolled, wanted = max(0, min(dice, MOST_DICE)), successes - max(0, dice - MOST_DICE)
    return _WAYS[rolled][max(0, min(wanted, MOST_DICE + 1))] / (1 << MOST_DICE)


@rule
def chance_to_stop(dice: int, needed: int, defence_dice: int) -> float:
    """That an attack reaches its difficulty, and that the defence then has as many successes."""
    chance = 0.0
    for successes in range(needed, dice + 1):
        exactly = chance_of(dice, successes) - chance_of(dice, successes + 1)
        chance += exactly * chance_of(defence_dice, successes)
    return chance


@inlined
def share_taken(
    fight: DegenesisFight, attacker: DegenesisFighter, slot: int, target: DegenesisFighter, dice: int, bonus: int
) -> float:
    """How much of what keeps the target in the fight a hit takes, from 0 to 1."""
    weapon, harm = fight.sheets[attacker.index].weapons[slot], target.harm
    trauma_left = fight.sheets[target.index].max_trauma - target.trauma - harm.trauma
    if weapon.dazed:
        left = target.ego - harm.ego
    else:
        left = trauma_left if weapon.fatal else trauma_left + target.flesh - harm.wounds
    if left <= 0:
        return 0.0
    through = usual_damage(weapon) + bonus - armour_against(fight, target, attacker, slot)
    triggers = max(0, min(dice, MOST_DICE)) * 0.2 * int(weapon.adds_triggers)
    points, out_of = max(0, through) + triggers, 1.0 * left
    for _ in range(min(-through, MOST_DICE)):  # each point of armour to spare takes one more trigger
        points, out_of = points * triggers, out_of * (triggers + 2)
    return min(1.0, points / out_of)


@noinline
def attack_worth(
    fight: DegenesisFight, attacker: DegenesisFighter, slot: int, target: DegenesisFighter, gap: float, bonus: int
) -> float:
    """The share that an attack takes on average, with its longest salvo and `bonus` more dice."""
    sheet = fight.sheets[attacker.index]
    weapon = sheet.weapons[slot]
    if gap > weapon.reach + SLACK:
        return 0.0
    salvo = 0 if weapon.double_barreled else weapon.salvoes
    dice = reflex_dice(fight, attacker, weapon.attack) + range_penalty(fight, weapon, gap) + salvo + bonus
    damage = weapon.damage if weapon.double_barreled else salvo
    damage += scatter(fight, weapon, gap)
    if has(sheet.mental, slot):
        if fight.sheets[target.index].mind == Mind.MINDLESS:
            return 0.0
        chance = _chance_to_prevail(dice, reflex_dice(fight, target, fight.sheets[target.index].resist))
    else:
        chance = chance_of(dice, passive_defence(fight, target, attacker))
    return chance * share_taken(fight, attacker, slot, target, dice, damage)


@inlined
def _chance_to_prevail(dice: int, rival_dice: int) -> float:
    """Beating n dice is as likely as rolling over n successes with both pools. Triggers win a third of the ties."""
    both, rival = max(0, dice) + max(0, rival_dice), max(0, rival_dice)
    return (2 * chance_of(both, rival + 1) + chance_of(both, rival)) / 3 if dice > 0 else 0.0


@inlined
def shoots(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    sheet = fight.sheets[fighter.index]
    return has(sheet.projectiles | sheet.mental, first_weapon(fight, fighter))


@noinline
def priority(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter) -> float:
    """How much it matters to fell this enemy."""
    menace = _HELPLESS
    if not foe.collapsed and not foe.routed:
        sheet, rounds = fight.sheets[foe.index], fight.setup.sides[fighter.side].goal.rounds
        worth, slot = best_attack(fight, foe, fighter, usable(fight, foe), 0.0, 0)
        if fight.setup.has_goals and rounds > 0 and slot != NO_ANSWER:  # it may not arrive before the fight ends
            delay = max(0.0, distance(fighter, foe) - sheet.weapons[slot].far) / max(1.0, sheet.speed)
            worth *= max(0.0, 1 - delay / max(1, rounds + 1 - fight.round_number))
        menace = _LEAST_PRIORITY + worth * (1 + size(sheet.initiative) / 12)
        menace *= _OWN_ATTACKER if foe.target == fighter.index else 1.0
    if fight.setup.has_goals:
        if is_prize(fight, foe):
            return _PRIZE * max(menace, 0.25)
        if fight.setup.sides[foe.side].goal.escape != NOBODY and not foe.collapsed:
            menace += _urgency(fight, foe)
        if foe.target != NOBODY and foe.target == fight.setup.sides[fighter.side].goal.protect:
            menace *= _WARDS_ATTACKER
    menace *= _OWN_TARGET if fighter.target == foe.index else 1.0
    return menace * _allies_weight(fight, fighter, foe)


@inlined
def _allies_weight(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter) -> float:
    weight, others = 1.0, foes_of(fight, foe)
    for position in range(others.count):
        other = fight.fighters[others.indexes[position]]
        if other.target == foe.index and other.index != fighter.index:
            if _dazes(fight, other) == _dazes(fight, fighter):
                return _ALLYS_TARGET
            weight = _HARMED_OTHERWISE
    return weight


@rule
def _dazes(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    sheet = fight.sheets[fighter.index]
    return sheet.harms_ego and sheet.weapons[first_weapon(fight, fighter)].dazed


@rule
def _urgency(fight: DegenesisFight, runner: DegenesisFighter) -> float:
    """What a runner adds to its priority: more as it nears the way out."""
    way_out = fight.setup.places[fight.setup.sides[runner.side].goal.escape]
    metres = max(0.0, distance_to(runner, way_out.x, way_out.y) - way_out.radius)
    return 0.6 / (1 + metres / max(1.0, fight.sheets[runner.index].speed))


@rule
def _pace(fight: DegenesisFight, fighter: DegenesisFighter, slot: int) -> float:
    """The share of its next actions with this weapon that would be attacks."""
    weapon = fight.sheets[fighter.index].weapons[slot]
    if has(fighter.packed, slot):
        chores = fight.rules.unpacking_actions - fighter.carried[slot].work
    elif has(fighter.empty, slot):
        chores = weapon.reload - fighter.carried[slot].work
    else:
        chores = int(has(fighter.stuck, slot))
    attacks = 1 if weapon.impact > 0 else min(_ATTACKS_AHEAD, weapon.magazine)
    return 1.0 if chores == 0 else attacks / (attacks + chores)


@noinline
def best_attack(
    fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter, slots: int, gap: float, bonus: int
) -> tuple[float, int]:
    """Its worth and its weapon. A change of weapon counts for half, since it hampers one attack only."""
    sheet, most, best = fight.sheets[fighter.index], 0.0, NO_ANSWER
    lead = _ego_to_body_ratio(fight, fighter, foe) if sheet.harms_ego else 1.0
    slots = _worth_weighing(fight, fighter, foe, slots)
    while slots != 0:
        slot = lowest_bit(slots)
        slots &= slots - 1
        dice = bonus + change_penalty(fight, fighter, slot) // 2
        worth = attack_worth(fight, fighter, slot, foe, gap, dice) * _pace(fight, fighter, slot)
        if sheet.harms_ego:
            use = min(1.0, lead if sheet.weapons[slot].dazed else 1 / lead)
            worth *= use * use
        if worth > most:
            most, best = worth, slot
    return most, best


@inlined
def _worth_weighing(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter, slots: int) -> int:
    """These weapons, less bare hands if one that is ready in its hand is as good in every way."""
    sheet = fight.sheets[fighter.index]
    ready = slots & (sheet.innate | option(fighter.weapon)) & ~(fighter.packed | fighter.empty | fighter.stuck)
    outdone = ready & sheet.outdo_fists != 0 and fight.sheets[foe.index].massive == 0
    return slots & ~option(WeaponSlot.BARE_HANDS, outdone)


@rule
def _ego_to_body_ratio(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter) -> float:
    """How many times faster it wears down the foe's Ego than its body. The two do not add up, so one is wasted."""
    slots, to_ego, to_body = usable(fight, fighter), SLACK, SLACK
    for slot in range(MAX_WEAPONS + 1):
        if has(slots, slot):
            worth = attack_worth(fight, fighter, slot, foe, 0.0, 0)
            if fight.sheets[fighter.index].weapons[slot].dazed:
                to_ego = max(to_ego, worth)
            else:
                to_body = max(to_body, worth)
    return to_ego / to_body


@inlined
def bonus_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    spent = fight.turn.ego_dice if fight.question == Question.WEAPON or fight.question == Question.TARGET else 0
    return fighter.ego_dice + spent + MOVING * int(fighter.on_the_move)


@noinline
def best_from_here(fight: DegenesisFight, fighter: DegenesisFighter, slots: int) -> tuple[float, int]:
    """The worth and the weapon of its best attack on any enemy, each weighed by its priority."""
    most, best, foes, bonus = 0.0, NO_ANSWER, foes_of(fight, fighter), bonus_dice(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        worth, slot = best_attack(fight, fighter, foe, slots, distance(fighter, foe), bonus)
        worth *= priority(fight, fighter, foe) if worth > 0 else 0.0
        if worth > most or (worth == most and worth > 0 and slot < best):
            most, best = worth, slot
    return most, best


@noinline
def best_weapon_from_here(fight: DegenesisFight, fighter: DegenesisFighter, slots: int) -> int:
    """That of `best_from_here`. Enemies need no weighing when the same weapon is best against them all."""
    best, foes, bonus = 0, foes_of(fight, fighter), bonus_dice(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        if _worth_weighing(fight, fighter, foe, slots) & ~best != 0:
            slot = best_attack(fight, fighter, foe, slots, distance(fighter, foe), bonus)[1]
            best |= 0 if slot == NO_ANSWER else option(slot)
    if count_bits(best) > 1:
        return best_from_here(fight, fighter, slots)[1]
    return NO_ANSWER if best == 0 else lowest_bit(best)


@noinline
def can_harm_from_here(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    slots, foes, bonus = usable(fight, fighter), foes_of(fight, fighter), bonus_dice(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        if best_attack(fight, fighter, foe, slots, distance(fighter, foe), bonus)[1] != NO_ANSWER:
            return True
    return False


@noinline
def worth_of_closing(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter) -> float:
    """The attack after this move, plus the ground gained. Half the −2D of a run counts, since a run also protects."""
    sheet, gap, run = fight.sheets[fighter.index], distance(fighter, foe), metres_left(fight, fighter)
    slots, comes = usable(fight, fighter), _will_come(fight, foe)
    runs = not fighter.on_the_move and gap > REACH + free_metres(fighter) + SLACK
    bonus = bonus_dice(fight, fighter) + MOVING // 2 * int(runs)
    useful = slots & (sheet.melee | sheet.brawling) if comes else slots  # a shooter does not walk towards a blade
    at_once = best_attack(fight, fighter, foe, useful, max(0.0, gap - run), bonus)[0]
    gain = max(0.0, best_attack(fight, fighter, foe, slots, 0.0, 0)[0] - at_once) * min(1.0, run / (gap - REACH))
    return (at_once + gain * (_WILL_COME if comes else _WILL_NOT_COME)) * priority(fight, fighter, foe)


@rule
def _will_come(fight: DegenesisFight, foe: DegenesisFighter) -> bool:
    goal = fight.setup.sides[foe.side].goal
    has_other_goal = goal.hold != NOBODY or goal.escape != NOBODY or goal.protect == foe.index
    return not ((fight.setup.has_goals and has_other_goal) or foe.collapsed or shoots(fight, foe))


@rule
def defence_dice(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """For the better of the defences that it is offered."""
    dice = size(fight.sheets[fighter.index].dodge) * int(has(fight.options, Defence.DODGE))
    if has(fight.options, Defence.PARRY):
        dice = max(dice, best_parry(fight, fighter)[1])
    return dice + fighter.ego_dice - pain(fight, fighter) + MOVING * int(fighter.on_the_move)
