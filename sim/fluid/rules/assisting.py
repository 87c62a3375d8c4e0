"""Helping an ally with a Trait, RES or points of a stat (4.3.2). It takes no action, once a round."""

from ...core.decisions import ask, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rule import cold, inlined
from ...core.state import NOBODY
from ...mechanics.field import within
from ..events import Event
from ..questions import Gift, Measure, Question
from ..state import FluidFight, FluidFighter
from .body import weapon_stat
from .preparing import ask_amount, spend
from .traits import spare_res

HELPING_METRES = 10.0


@inlined
def can_be_helped(fighter: FluidFighter, other: FluidFighter) -> bool:
    """An ally holds one gift at a time, until its next action."""
    is_ally = other.active & (other.team == fighter.team) & (other.index != fighter.index)
    return is_ally & (other.gift_points + other.gift_trait == 0) & within(fighter, other, HELPING_METRES)


@inlined
def _lendable(fight: FluidFight, fighter: FluidFighter) -> int:
    return fight.sheets[fighter.index].lendable & ~fighter.last_traits


@inlined
def gifts(fight: FluidFight, fighter: FluidFighter) -> int:
    """The helper pays the RES that an extra Trait costs. The stat is that of the weapon in its hand."""
    has_res = spare_res(fight, fighter) > 0
    options = option(Gift.TRAIT, has_res and _lendable(fight, fighter) != 0) | option(Gift.RES, has_res)
    return options | option(Gift.STAT, fighter.stats[weapon_stat(fight, fighter, fighter.weapon)] > 1)


@answers(Question.GIFT)
@cold
def choose_gift(fight: FluidFight, fighter: FluidFighter, gift: int) -> None:
    fighter.assisted = fighter.committed = True
    if gift == Gift.TRAIT:
        ask(fight, fighter, Question.LENT_TRAIT, _lendable(fight, fighter))
    elif gift == Gift.RES:
        ask_amount(fight, fighter, Measure.RES_GIVEN, spare_res(fight, fighter))
    else:
        ask_amount(fight, fighter, Measure.STAT_GIVEN, fighter.stats[weapon_stat(fight, fighter, fighter.weapon)] - 1)


@answers(Question.LENT_TRAIT)
@cold
def lend_trait(fight: FluidFight, fighter: FluidFighter, slot: int) -> None:
    """The ally counts it as one more of multiple Traits, and the helper does without it for the round."""
    fighter.lent |= option(slot)
    fighter.hp -= 1
    fight.fighters[fight.heading].gift_trait = fight.sheets[fighter.index].traits[slot].score
    emit(fight, Event.LENDS, fighter.index, fight.heading, trait=slot)


@cold
def give_points(fight: FluidFight, fighter: FluidFighter, points: int) -> None:
    stat = NOBODY if fight.measure == Measure.RES_GIVEN else weapon_stat(fight, fighter, fighter.weapon)
    spend(fighter, stat, points)
    fight.fighters[fight.heading].gift_points = points
    emit(fight, Event.GIVES, fighter.index, fight.heading, points=points, reserve=stat)
