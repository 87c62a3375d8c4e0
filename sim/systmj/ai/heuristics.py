"""The rules behind the orders that choose an action or a weapon.

One that chooses an action answers two questions: it lays Action if the action is worth taking, and then takes it.
"""

from ...core.decisions import allowed, has, option
from ...core.rule import noinline, rule
from ...core.state import NO_ANSWER, NOBODY, Mind
from ...mechanics.field import FAR, REACH, SLACK, within
from ...mechanics.targeting import quarry_distance
from ..rules.d100 import skill_score
from ..rules.powers import is_ready
from ..rules.ranged import in_range, reloadable
from ..rules.targets import has_foe_within, is_target
from ..state import MAX_ASSETS, MAX_WEAPONS, RANGED, Action, Card, Counter, Question, Skill, SystmjFight, SystmjFighter
from .best_attack import best_attack
from .estimates import blow_harm, first_melee, harm, missile_harm, rough_chance, shot_harm

_COST_WEIGHT = 1.5  # a bolt's cost is certain, while its damage may be defended


@rule
def _play(fight: SystmjFight, fighter: SystmjFighter, action: int, worthwhile: bool) -> int:
    if not worthwhile or allowed(fight, fighter, Question.ACTION, option(action)) == 0:
        return NO_ANSWER
    return Card.ACTION if fight.question == Question.CARD else action


@rule
def close_in(fight: SystmjFight, fighter: SystmjFighter) -> int:
    return Card.MOVEMENT if REACH + SLACK < quarry_distance(fight, fighter) < FAR else NO_ANSWER


@rule
def weigh_up(fight: SystmjFight, fighter: SystmjFighter) -> int:
    action = best_attack(fight, fighter)
    return _play(fight, fighter, action, action != NO_ANSWER)


@noinline
def act(fight: SystmjFight, fighter: SystmjFighter, action: int) -> int:
    """Take an action that needs no missile and no asset, unless it would be wasted."""
    if action == Action.RELOAD:
        fits = reloadable(fight, fighter) != 0
    elif action == Action.SNEAK:
        score, change = skill_score(fight, fighter, Skill.STEALTH)
        fits = fight.unaware_left and score + change >= 50 and _count(fight, fighter, action, REACH, 0) > 0
    elif action == Action.FIRST_AID:
        fits = fight.sheets[fighter.index].skills[Skill.FIRST_AID] > 0 and _count(fight, fighter, action, REACH, 0) > 0
    else:
        counters = allowed(fight, fighter, Question.IDLE_COUNTER, option(Counter.COUNTER)) != 0
        fits = (action == Action.STRIKE or counters) and has_foe_within(fight, fighter, REACH)
    return _play(fight, fighter, action, fits)


@rule
def _deadliest(fight: SystmjFight, fighter: SystmjFighter, slots: int) -> tuple[int, float]:
    """Among some missiles, the action for the deadliest in range, and its harm. That is 0 when none would do any."""
    best, most, slots = NOBODY, 0.0, slots & in_range(fight, fighter)
    for slot in range(MAX_WEAPONS):
        worth = missile_harm(fight, fighter, slot) if has(slots, slot) else 0.0
        if worth > most:
            best, most = Action.SHOOT if has(fight.sheets[fighter.index].shooters, slot) else Action.THROW, worth
    return best, most


@noinline
def shoot_or_throw(fight: SystmjFight, fighter: SystmjFighter, action: int) -> int:
    sheet = fight.sheets[fighter.index]
    _, most = _deadliest(fight, fighter, sheet.shooters if action == Action.SHOOT else sheet.throwables)
    return _play(fight, fighter, action, most > 0)


@rule
def use_missiles(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """It never throws a melee weapon, and gives way to a blow or a reload that is worth twice as much."""
    action, most = _deadliest(fight, fighter, ~fight.sheets[fighter.index].melee)
    for slot in range(MAX_WEAPONS):
        empty = has(fighter.empty & fighter.held, slot) and fighter.spare[slot] > 0
        if empty and shot_harm(fight, fighter, slot) > 2 * most:
            return _play(fight, fighter, Action.RELOAD, most > 0)
    strikes = blow_harm(fight, fighter, first_melee(fight, fighter)) > 2 * most and has_foe_within(
        fight, fighter, REACH
    )
    return _play(fight, fighter, action, most > 0 and not strikes)


@noinline
def use_asset(fight: SystmjFight, fighter: SystmjFighter, effect: int, percent: int = 50) -> int:
    """Use a Power or a consumable. Healing is for those with at most `percent` of their hit points."""
    for slot in range(MAX_ASSETS):
        asset = fight.sheets[fighter.index].assets[slot]
        if asset.effect == effect and is_ready(fight, fighter, slot):
            count = _count(fight, fighter, effect, asset.range, percent)
            points = (asset.points[0] + asset.points[1] + asset.points[2]) / 3
            gain = rough_chance(asset.score, 0) * points * min(count, asset.targets) - _COST_WEIGHT * asset.cost
            if count > int(effect == Action.SWEEP) and (effect != Action.BOLT or gain > harm(fight, fighter)):
                return _play(fight, fighter, effect, True)
    return NO_ANSWER


@rule
def _count(fight: SystmjFight, fighter: SystmjFighter, action: int, metres: float, percent: int) -> int:
    """The targets within a distance on whom the action would not be wasted."""
    count = 0
    for index in range(fight.setup.fighter_count):
        other, sheet = fight.fighters[index], fight.sheets[index]
        if is_target(fight, fighter, other, action) and within(fighter, other, metres):
            wasted = (action == Action.FRIGHTEN and other.fear > 0) or (action == Action.BOOST and other.boost > 0)
            wasted |= action == Action.FRIGHTEN and sheet.mind == Mind.MINDLESS
            wasted |= action == Action.WARD and other.armour > sheet.armour
            wasted |= action == Action.HEAL and 100 * other.hp > percent * sheet.max_hp
            wasted |= action == Action.FIRST_AID and not -fight.rules.first_aid_hp[2] < other.hp <= 0
            count += int(not wasted)
    return count


@rule
def best_weapon(fight: SystmjFight, fighter: SystmjFighter) -> int:
    at_range = has(RANGED, fighter.action) and not fight.turn.countering
    best, most = NO_ANSWER, -1.0
    for slot in range(MAX_WEAPONS + 1):
        if has(fight.options, slot):
            worth = missile_harm(fight, fighter, slot) if at_range else blow_harm(fight, fighter, slot)
            if worth > most:
                best, most = slot, worth
    return best
