"""How abilities heal, poison and add actions in SYSTMJ. The book has none of this."""

from ...core.events import emit
from ...core.rule import cold, implements
from ...core.state import NOBODY
from ...mechanics.abilities import takes_extra_action
from ...mechanics.ability_effects import regain, suffer_poison
from ...mechanics.field import REACH
from ..events import Event
from ..state import Action, SystmjFight, SystmjFighter
from .ranged import in_range
from .targets import has_foe_within
from .wounds import heal, lose_hp


@implements(regain)
def _regain(fight: SystmjFight, fighter: SystmjFighter, points: int) -> None:
    heal(fight, fighter, points)


@implements(suffer_poison)
def _suffer_poison(fight: SystmjFight, victim: SystmjFighter, points: int) -> None:
    lose_hp(fight, victim, points, NOBODY)


@cold
def acts_again(fight: SystmjFight) -> bool:
    """Whether the last to act at once repeats its attack in force, its shot or its throw, on any target."""
    if fight.turn.actor == NOBODY:
        return False
    fighter, sheet = fight.fighters[fight.turn.actor], fight.sheets[fight.turn.actor]
    if fighter.action == Action.SHOOT or fighter.action == Action.THROW:
        able = in_range(fight, fighter) & (sheet.shooters if fighter.action == Action.SHOOT else sheet.throwables) != 0
    else:
        able = fighter.action == Action.STRIKE and has_foe_within(fight, fighter, REACH)
    if not (able and fighter.active and takes_extra_action(fight, fighter)):
        return False
    emit(fight, Event.ACTS_AGAIN, fighter.index)
    return True
