"""Whether a missile or a sweep beats a plain blow, for the order `weigh up`. Worth is in mean points of damage."""

from ...core.decisions import has
from ...core.rule import inlined, rule
from ...core.state import NO_ANSWER, NOBODY
from ...mechanics.field import REACH, distance, foes_of, is_foe, within
from ...mechanics.targeting import quarry_of
from ..rules.equipment import missiles
from ..rules.powers import is_ready
from ..rules.ranged import cover_modifier, shot_score
from ..rules.wounds import armour_points
from ..state import MAX_POWERS, MAX_WEAPONS, Action, SystmjFight, SystmjFighter
from . import estimates
from .estimates import blow_harm, defence_chance, first_melee, rough_chance, shot_harm

_WALK_ANYWAY = 1.3  # blows lost for each round by which an unavoidable walk is put off
_UNDEFENDED = 0.6  # the usual share of shots that no defence stops


@rule
def best_attack(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """SWEEP, SHOOT, THROW, RELOAD or STRIKE. NO_ANSWER leaves it to wait for a counter, or to close in."""
    sheet = fight.sheets[fighter.index]
    blow, blows, engaged = estimates.best_exchange(fight, fighter)
    best, most = NO_ANSWER, max(0.0, blow) if engaged else _closing(fight, fighter)
    for slot in range(MAX_WEAPONS):
        if has(missiles(fight, fighter) & ~sheet.melee, slot):
            worth = _missile(fight, fighter, slot)
            if worth > most:
                best, most = Action.SHOOT if has(sheet.shooters, slot) else Action.THROW, worth
    for slot in range(MAX_WEAPONS):
        empty = has(fighter.empty & fighter.held & sheet.shooters, slot) and fighter.spare[slot] > 0
        shots = min(sheet.gear[slot].magazine, fighter.spare[slot])
        worth = _UNDEFENDED * shot_harm(fight, fighter, slot) * shots / (shots + 1) if empty else 0.0
        if worth > most and (best == NO_ANSWER or worth > 2 * most):
            best, most = Action.RELOAD, worth
    for slot in range(MAX_POWERS if engaged and has(sheet.effects, Action.SWEEP) else 0):
        power = sheet.assets[slot]
        if power.effect == Action.SWEEP and is_ready(fight, fighter, slot):
            worth = blow + rough_chance(power.score, 0) * (blows - blow) - power.cost * _hit_point_price(fight, fighter)
            if worth > most:
                best, most = Action.SWEEP, worth
    return Action.STRIKE if best == NO_ANSWER and blow > 0 else best


@inlined
def _hit_point_price(fight: SystmjFight, fighter: SystmjFighter) -> float:
    """What one of its hit points is worth in its enemy's."""
    foe = fight.fighters[quarry_of(fight, fighter)]
    return max(1.0, (foe.hp + armour_points(fight, foe)) / fighter.hp)


@inlined
def _closing(fight: SystmjFight, fighter: SystmjFighter) -> float:
    """What a round spent on the way to a blow is worth. Nothing, unless enemies shoot or win by lasting."""
    index, speed = quarry_of(fight, fighter), fight.sheets[fighter.index].speed
    if index == NOBODY or speed == 0:
        return 0.0
    foe, foes = fight.fighters[index], foes_of(fight, fighter)
    urgent = fight.setup.sides[foe.side].goal.rounds > 0
    for position in range(foes.count):
        other = foes.indexes[position]
        urgent |= fight.fighters[other].held & fight.sheets[other].shooters != 0
    blow = blow_harm(fight, fighter, first_melee(fight, fighter)) * (1 - defence_chance(fight, foe)) * int(urgent)
    if missiles(fight, fighter) & fight.sheets[fighter.index].shooters == 0:  # a few throws only put off the walk
        return _WALK_ANYWAY * blow
    return blow / (1 + max(1.0, (distance(fighter, foe) - REACH) / speed) / 2)


@rule
def _missile(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    """Against the enemy in range whom it would harm most."""
    weapon, most = fight.sheets[fighter.index].gear[slot], 0.0
    score, change = shot_score(fight, fighter, slot)
    for index in range(fight.setup.fighter_count):
        foe = fight.fighters[index]
        if is_foe(fighter, foe) and within(fighter, foe, weapon.range):
            odds = rough_chance(score, change + cover_modifier(fight, fighter, foe))
            victims = estimates.blast_victims(fight, fighter, foe, slot) if weapon.explodes else 1
            most = max(most, odds * estimates.mean_damage(weapon) * (1 - defence_chance(fight, foe)) * victims)
    return most
