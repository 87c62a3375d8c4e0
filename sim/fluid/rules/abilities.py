"""How abilities heal, poison and add actions in Fluid. The book has none of this."""

from ...core.events import emit
from ...core.rule import cold, implements
from ...core.state import NOBODY, Status
from ...mechanics.abilities import takes_extra_action
from ...mechanics.ability_effects import is_wounded, regain, suffer_poison
from ...mechanics.casualties import hurt, put_out
from ..events import Event
from ..state import FluidFight, FluidFighter, Use
from .healing import mend, stabilise
from .wounds import just_drops


@implements(regain)
def _regain(fight: FluidFight, fighter: FluidFighter, points: int) -> None:
    """As a healing spell: wounds first, and then RES."""
    mended = mend(fighter, points)
    fighter.hp = min(fight.sheets[fighter.index].max_hp, fighter.hp + points - mended)
    emit(fight, Event.REGENERATES, fighter.index, mended=mended, res=fighter.hp)
    stabilise(fight, fighter)


@implements(is_wounded)
def _is_wounded(fight: FluidFight, fighter: FluidFighter) -> bool:
    wounded = fighter.hp < fight.sheets[fighter.index].max_hp
    for slot in range(fighter.wound_count):
        wounded |= fighter.wounds[slot].score > 0 and not fighter.wounds[slot].lasting
    return wounded


@implements(suffer_poison)
def _suffer_poison(fight: FluidFight, victim: FluidFighter, points: int) -> None:
    """What goes beyond RES becomes a wound before the first turn, as the price of a bought success does."""
    beyond = points - max(0, victim.hp)
    hurt(fight, victim, points, NOBODY)
    if not fight.rules.simple_wounds:
        victim.hp = max(0, victim.hp)
    emit(fight, Event.LOSES_RES, victim.index, damage=points, res=victim.hp)
    if beyond >= 0 and just_drops(fight, victim):
        put_out(fight, victim, Status.DOWN)
    elif beyond > 0:
        victim.strain += beyond
        fight.strained = fight.simultaneous = True


@cold
def renew_action(fight: FluidFight, fighter: FluidFighter, engaged: bool) -> None:
    """An extra action wipes the last one from the count, so the next is neither a further action nor a repeat."""
    acted = fighter.actions > 0 and fighter.attacked and not fighter.routed and not fighter.guarding
    if acted and (engaged or fighter.last_use != Use.MELEE) and takes_extra_action(fight, fighter):
        emit(fight, Event.ACTS_AGAIN, fighter.index)
        fighter.actions -= 1
        fighter.attacked = fighter.has_shot = False
        fighter.last_weapon, fighter.last_spell, fighter.last_traits = NOBODY, NOBODY, 0
