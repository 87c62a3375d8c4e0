"""How abilities heal, poison and add actions in DeusEx. The book has none of this."""

from ...core.decisions import has
from ...core.events import emit
from ...core.rule import clear, cold, implements
from ...core.state import NOBODY
from ...mechanics.abilities import takes_extra_action
from ...mechanics.ability_effects import regain, suffer_poison
from ..events import Event
from ..state import Action, Check, DeusExFight, DeusExFighter
from .health import heal, wound


@implements(regain)
def _regain(fight: DeusExFight, fighter: DeusExFighter, points: int) -> None:
    heal(fight, fighter, points, True)
    if fighter.hp == fight.sheets[fighter.index].max_hp:
        fighter.wounds = 0


@implements(suffer_poison)
def _suffer_poison(fight: DeusExFight, victim: DeusExFighter, points: int) -> None:
    wound(fight, victim, points, NOBODY)


@cold
def renew_attacks(fight: DeusExFight) -> bool:
    """Those with an extra action roll again at the same target, whose last roll stands. False if nobody does."""
    again = False
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        able = fighter.attacking and fighter.active and fighter.holders == 0 and fighter.action != Action.HOLD
        able = able and fight.fighters[fighter.target].active and not has(fighter.empty, fighter.weapon)
        fighter.attacking = able and takes_extra_action(fight, fighter)
        if fighter.attacking:
            again = True
            clear(fighter.rolls[Check.COMBAT])
            emit(fight, Event.ACTS_AGAIN, index)
    return again
