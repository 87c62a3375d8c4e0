"""Whether a missile or a sweep beats a plain blow, for the order `weigh up`. Worth is in mean points of damage."""

from ...core.decisions import allowed, has
from ...core.rule import inlined, rule
from ...core.state import NO_ANSWER, NOBODY
from ...mechanics.field import REACH, cover_against, distance, in_reach, is_foe, within
from ...mechanics.targeting import quarry_of
from ..rules.equipment import missiles
from ..rules.powers import can_afford
from ..rules.ranged import shot_score
from ..state import MAX_POWERS, MAX_WEAPONS, Action, Question, SystmjFight, SystmjFighter
from .estimates import blade, blow_harm, caught, exchange, guard, mean, share, shot_harm

_UNDEFENDED = 0.6  # the usual share of shots that no defence stops
_MANY = 100.0  # points, above any exchange


@rule
def best_attack(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """SWEEP, SHOOT, THROW, RELOAD or STRIKE. NO_ANSWER leaves it to wait for a counter, or to close in."""
    sheet = fight.sheets[fighter.index]
    blow, blows, engaged = _blows(fight, fighter)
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
        owned = has(allowed(fight, fighter, Question.ASSET, sheet.has_assets), slot)
        if owned and power.effect == Action.SWEEP and can_afford(fight, fighter, slot):
            worth = blow + share(power.score, 0) * (blows - blow) - power.cost * _dearness(fight, fighter)
            if worth > most:
                best, most = Action.SWEEP, worth
    return Action.STRIKE if best == NO_ANSWER and blow > 0 else best


@rule
def _blows(fight: SystmjFight, fighter: SystmjFighter) -> tuple[float, float, bool]:
    """The best exchange within reach, the sum of them all, and whether there is any."""
    best, total, engaged = -_MANY, 0.0, False
    for index in range(fight.setup.fighter_count):
        foe = fight.fighters[index]
        if is_foe(fighter, foe) and in_reach(fighter, foe):
            worth = exchange(fight, fighter, foe)
            best, total, engaged = max(best, worth), total + worth, True
    return best, total, engaged


@inlined
def _dearness(fight: SystmjFight, fighter: SystmjFighter) -> float:
    """What one of its hit points is worth in its enemy's."""
    foe = fight.fighters[quarry_of(fight, fighter)]
    return max(1.0, (foe.hp + foe.armour) / fighter.hp)


@inlined
def _closing(fight: SystmjFight, fighter: SystmjFighter) -> float:
    """What a round spent on the way to a blow is worth. Nothing, against an enemy who will come anyway."""
    index, speed = quarry_of(fight, fighter), fight.sheets[fighter.index].speed
    if index == NOBODY or speed == 0:
        return 0.0
    foe, goal = fight.fighters[index], fight.setup.sides[fight.fighters[index].side].goal
    stays = missiles(fight, foe) & fight.sheets[index].shooters != 0 or goal.rounds > 0
    moves = max(1.0, (distance(fighter, foe) - REACH) / speed)
    return blow_harm(fight, fighter, blade(fight, fighter)) * (1 - guard(fight, foe)) / (1 + moves) if stays else 0.0


@rule
def _missile(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> float:
    """Against the enemy in range whom it would harm most."""
    weapon, most = fight.sheets[fighter.index].gear[slot], 0.0
    score, change = shot_score(fight, fighter, slot, False)
    for index in range(fight.setup.fighter_count):
        foe = fight.fighters[index]
        if is_foe(fighter, foe) and within(fighter, foe, weapon.range):
            cover = min(3, cover_against(fight, foe, fighter))
            odds = share(score, change - (fight.rules.cover_malus[cover - 1] if cover > 0 else 0))
            victims = caught(fight, fighter, foe, slot) if weapon.explodes else 1
            most = max(most, odds * mean(weapon) * (1 - guard(fight, foe)) * victims)
    return most
