"""Captives, who take no part in a fight until an ally frees them. The books say nothing of this: the rules are ours."""

from ..core.events import Common, emit
from ..core.machine import spend_action
from ..core.rule import cold
from ..core.state import NOBODY, Fight, Fighter, Status
from ..core.ties import is_better
from .casualties import put_out
from .field import FAR, distance, in_reach


@cold
def nearest_captive(fight: Fight, fighter: Fighter, ally: bool) -> int:
    """Of its own team or of another, and one that it can get to. NOBODY when there is none."""
    nearest, least = NOBODY, FAR
    for index in range(fight.setup.fighter_count if fight.setup.has_captives else 0):
        other = fight.fighters[index]
        if other.captive and other.status == Status.STANDING and (other.team == fighter.team) == ally:
            at_hand = fight.sheets[index].region == fight.sheets[fighter.index].region or in_reach(fighter, other)
            if at_hand and is_better(fight, fighter, index, distance(fighter, other), nearest, least):
                nearest, least = index, distance(fighter, other)
    return nearest


@cold
def lay_hands_on(fight: Fight, fighter: Fighter, captive: Fighter, walked: float) -> None:
    """With its action, and no roll, an ally in reach frees a captive and an enemy kills it."""
    if not (fighter.active and in_reach(fighter, captive) and spend_action(fight, fighter, walked)):
        return
    if captive.team != fighter.team:
        emit(fight, Common.KILLS_CAPTIVE, fighter.index, captive.index)
        put_out(fight, captive, Status.DEAD)
        return
    emit(fight, Common.FREES, fighter.index, captive.index)
    captive.captive = False
    fight.standing[captive.side] += 1
    fight.unsettled = True
