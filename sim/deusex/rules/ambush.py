"""Surprise as an opposed test of stealth and sixth sense (Test d'opposition). The book has no rule of its own."""

from ...core.rounds import surprise
from ...core.rule import cold, rule
from ...core.state import NOBODY, Surprise
from ...mechanics.field import FAR, is_foe
from ..events import Event
from ..state import Check, DeusExFight, DeusExFighter
from .d10 import attempt, beats, dice_lost, mean_total, offer_points


@rule
def is_ambush(fight: DeusExFight) -> bool:
    rolled = False
    for side in range(fight.setup.side_count):
        rolled |= fight.setup.sides[side].surprise == Surprise.ROLL
    return rolled


@cold
def keep_watch(fight: DeusExFight, watcher: DeusExFighter) -> bool:
    """One ambusher rolls for all, and surprises each watcher that it beats. False while a question is pending."""
    index = _clumsiest(fight, watcher) if fight.setup.sides[watcher.side].surprise == Surprise.ROLL else NOBODY
    if index == NOBODY:
        return True
    lurker, difficulty = fight.fighters[index], fight.rules.ambush_difficulty
    if not lurker.rolls[Check.AMBUSH].made:
        if offer_points(fight, lurker, Check.AMBUSH):
            return False
        attempt(fight, lurker, Check.AMBUSH, Event.SNEAKS, NOBODY, fight.sheets[index].stealth, difficulty)
    if lurker.rolls[Check.AMBUSH].success:
        if offer_points(fight, watcher, Check.AMBUSH):
            return False
        sixth_sense = fight.sheets[watcher.index].sixth_sense
        attempt(fight, watcher, Check.AMBUSH, Event.WATCHES, NOBODY, sixth_sense, difficulty)
        if beats(lurker.rolls[Check.AMBUSH], watcher.rolls[Check.AMBUSH]):
            surprise(fight, watcher)
    return True


@rule
def _clumsiest(fight: DeusExFight, watcher: DeusExFighter) -> int:
    """The least stealthy of the enemies who are not being ambushed themselves."""
    clumsiest, least = NOBODY, FAR
    for position in range(fight.order_count):
        other = fight.fighters[fight.order[position]]
        stealth = mean_total(fight.sheets[other.index].stealth, dice_lost(other))
        if is_foe(watcher, other) and fight.setup.sides[other.side].surprise == Surprise.NO and stealth < least:
            clumsiest, least = other.index, stealth
    return clumsiest
