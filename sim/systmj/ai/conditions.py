"""SYSTMJ's own conditions for tactics files, and its figures for the shared ones."""

from ...core.decisions import has
from ...core.rule import implements
from ...core.state import NOBODY
from ...interface.briefing import metres_a_round, wear
from ...interface.vocabulary import ammunition, condition, danger, shooting_range
from ..rules.equipment import missiles
from ..rules.wounds import armour_points
from ..state import MAX_ASSETS, MAX_POWERS, SHIELD, Card, Phase, SystmjFight, SystmjFighter
from .estimates import best_exchange, blow_chance, defence_chance, first_melee, harm, usual_missile


@implements(shooting_range)
def _shooting_range(fight: SystmjFight, fighter: SystmjFighter) -> float:
    slot = usual_missile(fight, fighter)
    return 0.0 if slot == NOBODY else fight.sheets[fighter.index].gear[slot].range


@implements(ammunition)
def _ammunition(fight: SystmjFight, fighter: SystmjFighter) -> int:
    slot = usual_missile(fight, fighter)
    return 0 if slot == NOBODY else fighter.loaded[slot]


@implements(metres_a_round)
def _metres_a_round(fight: SystmjFight, fighter: SystmjFighter) -> float:
    return fight.sheets[fighter.index].speed


@implements(wear)
def _wear(fight: SystmjFight, attacker: SystmjFighter, victim: SystmjFighter) -> float:
    return (
        harm(fight, attacker) * (1 - defence_chance(fight, victim)) / max(1, victim.hp + armour_points(fight, victim))
    )


@implements(danger)
def _danger(fight: SystmjFight, fighter: SystmjFighter) -> float:
    return harm(fight, fighter)


@condition("armour", "{who} has {amount} armour points", steps=(1, 4, 8))
def _armour(fight: SystmjFight, fighter: SystmjFighter) -> int:
    return fighter.armour


@condition("waited", "{who} has waited {amount} times for a blow that never came", steps=(1, 2))
def _waited(fight: SystmjFight, fighter: SystmjFighter) -> int:
    return fighter.waited


@condition("attack score", "{who} attacks in force at {amount}", steps=(40, 50, 60))
def _attack_score(fight: SystmjFight, fighter: SystmjFighter) -> float:
    return 100 * blow_chance(fight, fighter, first_melee(fight, fighter))


@condition("defence score", "{who} has a best defence of {amount}", steps=(40, 50, 60))
def _defence_score(fight: SystmjFight, fighter: SystmjFighter) -> float:
    return 100 * defence_chance(fight, fighter)


@condition("speed", "{who} covers {amount} metres with a Movement", steps=(9, 11))
def _speed(fight: SystmjFight, fighter: SystmjFighter) -> float:
    return fight.sheets[fighter.index].speed


@condition("consumables", "{who} has {amount} uses of consumables left", steps=(1, 2))
def _consumables(fight: SystmjFight, fighter: SystmjFighter) -> int:
    left = 0
    for slot in range(MAX_POWERS, MAX_ASSETS):
        left += fight.sheets[fighter.index].assets[slot].uses - fighter.assets_used[slot]
    return left


@condition(
    "blow pays",
    "{who} can expect to deal more with a blow at someone in reach than to take from the counter",
    "{who} cannot expect to deal more with a blow at anyone in reach than to take from the counter",
)
def _blow_pays(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return best_exchange(fight, fighter)[0] > 0


@condition("powers", "{who} brought Powers or consumables", "{who} brought no Power or consumable")
def _powers(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return fight.sheets[fighter.index].has_assets != 0


@condition("shield", "{who} bears a shield", "{who} bears no shield")
def _shield(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return has(fighter.held, SHIELD)


@condition("missile ready", "{who} has something ready to shoot or throw", "{who} has nothing ready to shoot or throw")
def _missile_ready(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return missiles(fight, fighter) != 0


@condition("unaware", "{who} is unaware", "{who} is on guard")
def _unaware(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return fighter.unaware


@condition("moving", "{who} has revealed Movement", "{who} has not revealed Movement")
def _moving(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return fight.phase != Phase.CARDS and fighter.card == Card.MOVEMENT


@condition("boosted", "{who} is boosted", "{who} is not boosted")
def _boosted(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return fighter.boost > 0


@condition("frightened", "{who} is frightened", "{who} is not frightened")
def _frightened(fight: SystmjFight, fighter: SystmjFighter) -> bool:
    return fighter.fear > 0
