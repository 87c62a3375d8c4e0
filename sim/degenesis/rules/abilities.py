"""How abilities heal and poison in Degenesis. The book has none of this."""

from ...core.events import emit
from ...core.rule import implements
from ...mechanics.ability_effects import regain, suffer_poison
from ..events import Event
from ..state import DegenesisFight, DegenesisFighter
from .wounds import wound


@implements(regain)
def _regain(fight: DegenesisFight, fighter: DegenesisFighter, points: int) -> None:
    """Trauma first, and then flesh wounds."""
    trauma = min(points, fighter.trauma)
    flesh = min(points - trauma, fight.sheets[fighter.index].max_hp - fighter.hp - trauma)
    fighter.trauma -= trauma
    fighter.flesh += flesh
    fighter.hp += trauma + flesh
    emit(fight, Event.REGENERATES, fighter.index, flesh_left=fighter.flesh, trauma=fighter.trauma)


@implements(suffer_poison)
def _suffer_poison(fight: DegenesisFight, victim: DegenesisFighter, points: int) -> None:
    victim.damage_taken += points
    wound(fight, victim, points, 0)
