"""Choosing a move, an attack, a defence and a bid by the harm that each may be expected to do or to spare."""

from ...core.decisions import has
from ...core.rule import count_bits, inlined, noinline, rule
from ...core.state import NO_ANSWER, NOBODY, Move
from ...core.ties import is_better
from ...interface.observation import is_prize
from ...mechanics.field import REACH, SLACK, better_cover, cover_of, distance, distance_to, foes_of, nearest_foe
from ..rules.attacks import attack_dice, salvo_damage
from ..rules.defence import passive_defence
from ..rules.movement import free_metres, metres_left
from ..rules.pools import MOVING, size
from ..rules.weapons import change_penalty, reloadable, to_hand
from ..rules.wounds import armour_against, usual_damage
from ..state import MAX_WEAPONS, Action, DegenesisFight, DegenesisFighter, Question
from .basic import first_weapon
from .estimates import attack_worth, chance_to_stop, share_taken

MOST_PAYOFF = 10.0

_ATTACKS_AHEAD = 3  # over which the actions spent on making a weapon ready are spread
_LEAST_MENACE = 0.03
_HELPLESS = 0.005  # the menace of one who has collapsed, or runs
_PRIZE = 6.0
_WARDS_ATTACKER = 2.0
_OWN_ATTACKER = 1.2
_OWN_TARGET, _ALLYS_TARGET = 1.25, 1.3  # a wounded enemy fights on, so blows are best not spread
# How much the ground gained counts, by whether the enemy would have come anyway.
_WILL_COME, _WILL_NOT_COME = 0.15, 0.85
_SCALE = 1000.0  # so that small worths are not taken for equal


@inlined
def _shoots(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    sheet = fight.sheets[fighter.index]
    return has(sheet.projectiles | sheet.mental, first_weapon(fight, fighter))


@noinline
def _menace(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter) -> float:
    """How much it matters to fell this enemy."""
    menace = _HELPLESS
    if not foe.collapsed and not foe.routed:
        sheet, slot = fight.sheets[foe.index], first_weapon(fight, foe)
        worth = attack_worth(fight, foe, slot, fighter, 0.0, 0) * _pace(fight, foe, slot)
        menace = _LEAST_MENACE + worth * (1 + size(sheet.initiative) / 12)
        menace *= _OWN_ATTACKER if foe.target == fighter.index else 1.0
    if fight.setup.has_goals:
        if is_prize(fight, foe):
            return _PRIZE * max(menace, 0.25)
        if fight.setup.sides[foe.side].goal.escape != NOBODY and not foe.collapsed:
            menace += _urgency(fight, foe)
        if foe.target != NOBODY and foe.target == fight.setup.sides[fighter.side].goal.protect:
            menace *= _WARDS_ATTACKER
    return (
        menace
        * (_OWN_TARGET if fighter.target == foe.index else 1.0)
        * (_ALLYS_TARGET if _is_taken(fight, fighter, foe) else 1.0)
    )


@inlined
def _is_taken(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter) -> bool:
    taken, others = False, foes_of(fight, foe)
    for position in range(others.count):
        other = fight.fighters[others.indexes[position]]
        taken |= other.target == foe.index and other.index != fighter.index
    return taken


@rule
def _urgency(fight: DegenesisFight, runner: DegenesisFighter) -> float:
    """The fewer rounds it needs to get away, the more."""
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
    return attacks / (attacks + chores)


@inlined
def _usable(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    slots = to_hand(fight, fighter) | fighter.packed
    return slots if fighter.empty == 0 else slots & ~(fighter.empty & ~reloadable(fight, fighter))


@noinline
def _best_attack(
    fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter, slots: int, gap: float, bonus: int
) -> tuple[float, int]:
    """Its worth and its weapon. A change of weapon counts for half, since it hampers one attack only."""
    sheet, most, best = fight.sheets[fighter.index], 0.0, NO_ANSWER
    lead = _lead_of_ego(fight, fighter, foe) if sheet.harms_ego else 1.0
    for slot in range(MAX_WEAPONS + 1):
        if has(slots, slot):
            dice = bonus + change_penalty(fight, fighter, slot) // 2
            worth = attack_worth(fight, fighter, slot, foe, gap, dice) * _pace(fight, fighter, slot)
            use = min(1.0, lead if sheet.weapons[slot].dazed else 1 / lead)
            worth *= use * use
            if worth > most:
                most, best = worth, slot
    return most, best


@rule
def _lead_of_ego(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter) -> float:
    """How many times faster it wears down the foe's Ego than its body. The two do not add up, so one is wasted."""
    slots, to_ego, to_body = _usable(fight, fighter), SLACK, SLACK
    for slot in range(MAX_WEAPONS + 1):
        if has(slots, slot):
            worth = attack_worth(fight, fighter, slot, foe, 0.0, 0)
            if fight.sheets[fighter.index].weapons[slot].dazed:
                to_ego = max(to_ego, worth)
            else:
                to_body = max(to_body, worth)
    return to_ego / to_body


@inlined
def _dice_in_hand(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    spent = fight.turn.ego_dice if fight.question == Question.WEAPON or fight.question == Question.TARGET else 0
    return fighter.ego_dice + spent + MOVING * int(fighter.on_the_move)


@noinline
def _best_from_here(fight: DegenesisFight, fighter: DegenesisFighter, slots: int) -> tuple[float, int]:
    """The worth and the weapon of its best attack on any enemy, each weighed by its menace."""
    most, best, foes, bonus = 0.0, NO_ANSWER, foes_of(fight, fighter), _dice_in_hand(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        worth, slot = _best_attack(fight, fighter, foe, slots, distance(fighter, foe), bonus)
        worth *= _menace(fight, fighter, foe) if worth > 0 else 0.0
        if worth > most or (worth == most and worth > 0 and slot < best):
            most, best = worth, slot
    return most, best


@noinline
def _worth_of_closing(fight: DegenesisFight, fighter: DegenesisFighter, foe: DegenesisFighter) -> float:
    """The attack that ends this move, and the ground gained. A run costs half its dice, since it also protects."""
    sheet, gap, run = fight.sheets[fighter.index], distance(fighter, foe), metres_left(fight, fighter)
    slots, comes = _usable(fight, fighter), _will_come(fight, foe)
    runs = not fighter.on_the_move and gap > REACH + free_metres(fighter) + SLACK
    bonus = _dice_in_hand(fight, fighter) + MOVING // 2 * int(runs)
    useful = slots & (sheet.melee | sheet.brawling) if comes else slots  # no shooter meets a blade halfway
    at_once = _best_attack(fight, fighter, foe, useful, max(0.0, gap - run), bonus)[0]
    gain = max(0.0, _best_attack(fight, fighter, foe, slots, 0.0, 0)[0] - at_once) * min(1.0, run / (gap - REACH))
    return (at_once + gain * (_WILL_COME if comes else _WILL_NOT_COME)) * _menace(fight, fighter, foe)


@rule
def _will_come(fight: DegenesisFight, foe: DegenesisFighter) -> bool:
    goal = fight.setup.sides[foe.side].goal
    has_errand = fight.setup.has_goals and (goal.rounds > 0 or goal.escape != NOBODY or goal.protect == foe.index)
    return not (has_errand or foe.collapsed or _shoots(fight, foe))


@rule
def best_move(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    here, there, foes = _best_from_here(fight, fighter, _usable(fight, fighter))[0], 0.0, foes_of(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        if distance(fighter, foe) > REACH + SLACK:
            there = max(there, _worth_of_closing(fight, fighter, foe))
    if here == 0 and there == 0:
        return NO_ANSWER
    return Move.CLOSE if there > here * (1.15 + 0.5 * cover_of(fight, fighter)) else Move.STAY


@rule
def best_action(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """An attack, or whatever its best weapon needs first."""
    slot = _best_from_here(fight, fighter, _usable(fight, fighter))[1]
    if slot == NO_ANSWER:
        return NO_ANSWER
    if has(fighter.packed, slot):
        return Action.UNPACK
    if has(fighter.stuck, slot):
        return Action.READY
    return Action.RELOAD if has(fighter.empty, slot) else Action.ATTACK


@rule
def best_arm(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return _best_from_here(fight, fighter, fight.options)[1]


@rule
def best_target(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """Whom to attack, or to close on."""
    closes = fight.question == Question.APPROACH
    if closes and fight.turn.move != Move.CLOSE:
        return NO_ANSWER
    best, least, bonus = NOBODY, 0.0, _dice_in_hand(fight, fighter)
    for position in range(fight.choices):
        foe = fight.fighters[fight.targets[position]]
        gap = distance(fighter, foe)
        if closes:
            worth = _worth_of_closing(fight, fighter, foe) / (1 + gap / 100) if gap > REACH + SLACK else 0.0
        else:
            worth = attack_worth(fight, fighter, fight.turn.weapon, foe, gap, bonus) * _menace(fight, fighter, foe)
        if is_better(fight, fighter, foe.index, -_SCALE * worth, best, least):
            best, least = foe.index, -_SCALE * worth
    return NO_ANSWER if best == NOBODY else best


@rule
def defence_payoff(fight: DegenesisFight, fighter: DegenesisFighter, defence_dice: int) -> float:
    """The share of itself that a defence would save, over the share of an enemy that the action would take."""
    attacker = fight.fighters[fight.actor]
    dice, needed = attack_dice(fight, attacker, False), passive_defence(fight, fighter, attacker)
    stake = share_taken(fight, attacker, fight.turn.weapon, fighter, dice, salvo_damage(fight))
    saved = chance_to_stop(dice, needed, defence_dice) * stake
    cost, foes, slots = 0.0, foes_of(fight, fighter), _usable(fight, fighter)
    for position in range(foes.count if fighter.guards == 0 else 0):
        foe = fight.fighters[foes.indexes[position]]
        gap, bonus = distance(fighter, foe), _dice_in_hand(fight, fighter)
        cost = max(cost, _best_attack(fight, fighter, foe, slots, gap, bonus)[0])
        if gap > REACH + SLACK:
            gap = max(0.0, gap - metres_left(fight, fighter))
            cost = max(cost, _best_attack(fight, fighter, foe, slots, gap, bonus + MOVING)[0])
    if not fight.simultaneous:  # the blow may fell it before it acts
        cost *= 1 - 0.7 * stake * stake
    return MOST_PAYOFF if saved > MOST_PAYOFF * cost else saved / max(cost, SLACK)


@rule
def attacks_to_win(fight: DegenesisFight, fighter: DegenesisFighter) -> float:
    """How many attacks it would need, from where it stands, to fell every enemy."""
    attacks, foes, slots = 0.0, foes_of(fight, fighter), _usable(fight, fighter)
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        worth = _best_attack(fight, fighter, foe, slots, distance(fighter, foe), _dice_in_hand(fight, fighter))[0]
        attacks += 1 / max(worth, 0.01)
    return attacks


@rule
def safe_bid(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """All that it may bid, unless half its enemies harm Ego: then only what brings its collapse no blow nearer."""
    most, foes, dazers, blow = count_bits(fight.options) - 1, foes_of(fight, fighter), 0, 0
    for position in range(foes.count):
        foe = fight.fighters[foes.indexes[position]]
        slot = first_weapon(fight, foe)
        weapon = fight.sheets[foe.index].weapons[slot]
        if weapon.dazed and not foe.collapsed:
            dazers += 1
            blow = max(blow, usual_damage(weapon) + 1 - armour_against(fight, fighter, foe, slot))
    return most if 2 * dazers < foes.count or blow <= 0 else min(most, (fighter.ego - 1) % blow)


@rule
def cover_pays(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    """Most enemies shoot and none is upon it, and it can shoot about as well from cover that is a move away."""
    index, nearest = better_cover(fight, fighter), nearest_foe(fight, fighter)
    if index == NOBODY or nearest == NOBODY or not _shoots(fight, fighter):
        return False
    place, foe = fight.setup.places[index], fight.fighters[nearest]
    gap, walk = distance(fighter, foe), distance_to(fighter, place.x, place.y) - place.radius
    if gap <= REACH + SLACK or walk > metres_left(fight, fighter):
        return False
    shooters, foes = 0, foes_of(fight, fighter)
    for position in range(foes.count):
        other = fight.fighters[foes.indexes[position]]
        shooters += int(has(fight.sheets[other.index].projectiles, first_weapon(fight, other)))
    slot, from_cover = first_weapon(fight, fighter), distance_to(foe, place.x, place.y) + place.radius / 2
    worth = attack_worth(fight, fighter, slot, foe, from_cover, 0)
    return 2 * shooters > foes.count and worth > 0.6 * attack_worth(fight, fighter, slot, foe, 0.0, 0)
