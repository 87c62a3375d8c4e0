"""The conditions that tactics files may use in DeusEx."""

from ...core.decisions import has
from ...core.rule import count_bits, implements
from ...core.state import NOBODY, Mind
from ...interface.briefing import metres_a_round, wear
from ...interface.vocabulary import ammunition, condition, danger, health, shooting_range
from ...mechanics.field import REACH, distance_to, is_foe, within
from ...mechanics.targeting import quarry_of
from ..rules.d10 import dice_lost
from ..rules.health import armour_of
from ..rules.melee import best_guard
from ..rules.movement import can_reach
from ..rules.tables import GRAVE
from ..state import BLOWS, DeusExFight, DeusExFighter
from .attacks import points_to_disable, threat_of
from .basic import first_weapon
from .care import dying_friend
from .estimates import attack_pool, is_ranged, usual_harm

_DICE = (2, 3, 4)


@implements(health)
def _health(fight: DeusExFight, fighter: DeusExFighter) -> float:
    """A fighter stands until -4."""
    return max(0, fighter.hp - GRAVE) / (fight.sheets[fighter.index].max_hp - GRAVE)


@implements(metres_a_round)
def _metres_a_round(fight: DeusExFight, fighter: DeusExFighter) -> float:
    return fight.sheets[fighter.index].speed


@implements(wear)
def _wear(fight: DeusExFight, attacker: DeusExFighter, victim: DeusExFighter) -> float:
    return threat_of(fight, attacker) / (points_to_disable(fight, victim) + armour_of(fight, victim))


@implements(danger)
def _danger(fight: DeusExFight, fighter: DeusExFighter) -> float:
    return 0.0 if fighter.holders > 0 else usual_harm(fight, fighter)


@implements(shooting_range)
def _shooting_range(fight: DeusExFight, fighter: DeusExFighter) -> float:
    slot = first_weapon(fight, fighter)
    return fight.sheets[fighter.index].weapons[slot].range if is_ranged(fight, fighter, slot) else 0.0


@implements(ammunition)
def _ammunition(fight: DeusExFight, fighter: DeusExFighter) -> int:
    slot = first_weapon(fight, fighter)
    return fighter.loaded[slot] if is_ranged(fight, fighter, slot) else 0


@condition("deusex points", "{who} has {amount} DeusEx points", steps=(1, 2))
def _points(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return fighter.points


@condition("attack dice", "{who} attacks with {amount} dice", steps=_DICE)
def _attack_dice(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return max(0, attack_pool(fight, fighter, first_weapon(fight, fighter)).dice - dice_lost(fighter))


@condition("guard dice", "{who} has {amount} dice with its best melee weapon", steps=_DICE)
def _guard_dice(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return max(0, attack_pool(fight, fighter, best_guard(fight, fighter)).dice - dice_lost(fighter))


@condition("hold dice", "{who} has {amount} dice for a hold", steps=_DICE)
def _hold_dice(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return max(0, fight.sheets[fighter.index].grip.dice - dice_lost(fighter))


@condition("task dice", "{who} has {amount} dice for the task", steps=_DICE)
def _task_dice(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return max(0, fight.sheets[fighter.index].task.dice - dice_lost(fighter))


@condition("dice lost", "{who} has lost {amount} dice", steps=(1, 2))
def _dice_lost(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return dice_lost(fighter)


@condition("multiplier", "{who} has a weapon with a multiplier of {amount}", steps=(1, 2, 3))
def _multiplier(fight: DeusExFight, fighter: DeusExFighter) -> float:
    return fight.sheets[fighter.index].weapons[first_weapon(fight, fighter)].multiplier


@condition("stress", "{who} has {amount} stress points", steps=(0, 5))
def _stress(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return fighter.stress


@condition("edge distance", "{who} is {amount} metres from the field's edge", steps=(10, 20))
def edge_distance(fight: DeusExFight, fighter: DeusExFighter) -> float:
    return fight.setup.radius - distance_to(fighter, fight.setup.centre_x, fight.setup.centre_y)


@condition("held", "{who} is held", "{who} is not held")
def _is_held(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    return fighter.holders > 0


@condition("holding", "{who} is holding someone", "{who} is holding nobody")
def _is_holding(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    return fighter.holding != NOBODY


@condition("holds subdue", "a hold can force a surrender", "no hold can force a surrender")
def _holds_subdue(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """The mindless never give in."""
    if fight.rules.submits_after == 0:
        return False
    index = quarry_of(fight, fighter)
    return index == NOBODY or fight.sheets[index].mind != Mind.MINDLESS


@condition("several weapons", "{who} has several weapons", "{who} has one weapon or none")
def _has_several_weapons(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    return count_bits(fighter.usable) > 2  # bare hands are one


@condition("struck at", "{who} has a blow declared at it", "{who} has no blow declared at it")
def _is_struck_at(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    """By someone who has declared it this round, and can get there."""
    for index in range(fight.setup.fighter_count):
        foe = fight.fighters[index]
        strikes = foe.target == fighter.index and has(BLOWS, foe.action)
        if strikes and is_foe(fighter, foe) and can_reach(fight, foe, fighter):
            return True
    return False


@condition(
    "threatened",
    "{who} is within reach or range of an enemy who can still hurt it",
    "{who} is within reach or range of no enemy who can still hurt it",
)
def _is_threatened(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    for index in range(fight.setup.fighter_count):
        foe = fight.fighters[index]
        near = within(fighter, foe, max(REACH, shooting_range(fight, foe)))
        if near and is_foe(fighter, foe) and danger(fight, foe) > 0:
            return True
    return False


@condition("can save", "{who} can treat a dying ally", "{who} can treat no dying ally")
def _can_save(fight: DeusExFight, fighter: DeusExFighter) -> bool:
    return dying_friend(fight, fighter) != NOBODY
