"""Helping an ally's next attack (Coopération)."""

from ...core.decisions import ask_target, offer_target
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ..events import Event
from ..rulings import Cooperation
from ..state import MOST_DICE, DegenesisFight, DegenesisFighter, Purpose, Question
from .ego import can_act
from .pools import attempt, turn_dice

HELPER_DIFFICULTY = 1


@inlined
def can_be_helped(helper: DegenesisFighter, other: DegenesisFighter) -> bool:
    return (other.team == helper.team) & (other.index != helper.index) & can_act(other) & (not other.routed)


@rule
def ask_ally(fight: DegenesisFight, helper: DegenesisFighter) -> None:
    for index in range(fight.setup.fighter_count):
        offer_target(fight, index, can_be_helped(helper, fight.fighters[index]))
    ask_target(fight, helper, Question.ALLY)


@cold
def encourage(fight: DegenesisFight, helper: DegenesisFighter, ally: DegenesisFighter) -> None:
    """CHA + leadership, from any distance."""
    dice = turn_dice(fight, helper, fight.sheets[helper.index].leadership)
    difficulty = fight.rules.combination_difficulty + HELPER_DIFFICULTY
    passed, successes, triggers = attempt(fight, Event.ENCOURAGES, helper, ally.index, Purpose.HELP, dice, difficulty)
    if passed:
        lend(fight, helper, ally, successes, triggers)


@rule
def lend(
    fight: DegenesisFight, helper: DegenesisFighter, ally: DegenesisFighter, successes: int, triggers: int
) -> None:
    """The helper's triggers become the ally's dice. They lapse when the next round ends."""
    lent = ally.lent
    lent.until = fight.round_number + 1
    if fight.rules.cooperation == Cooperation.POOLED:
        lent.successes = min(MOST_DICE, lent.successes + successes)
        lent.triggers = min(MOST_DICE, lent.triggers + triggers)
        emit(fight, Event.LENDS_SUCCESSES, helper.index, ally.index, successes=successes, triggers=triggers)
    else:
        lent.dice = min(MOST_DICE, lent.dice + triggers)
        emit(fight, Event.LENDS_DICE, helper.index, ally.index, bonus=triggers)
