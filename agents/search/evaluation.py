"""How well a team is doing."""

from ...sim.core.rule import rule
from ...sim.core.state import NOBODY, Fight, Status
from ...sim.interface.vocabulary import health

# What settles the choice between equal chances of winning, as a share of a win.
LIVES = 0.06
WOUNDS = 0.04
A_ROUND = 0.0005


@rule
def health_lead(fight: Fight, team: int) -> float:
    """From -1 to 1. A fighter counts half for standing, and half for its health."""
    ours, theirs, own, their = 0, 0, 0.0, 0.0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fit = 0.5 + 0.5 * health(fight, fighter) if fighter.status == Status.STANDING else 0.0
        if fighter.team == team:
            ours, own = ours + 1, own + fit
        else:
            theirs, their = theirs + 1, their + fit
    return own / max(1, ours) - their / max(1, theirs)


@rule
def has_won(fight: Fight, team: int) -> bool:
    return fight.winner != NOBODY and fight.setup.sides[fight.winner].team == team


@rule
def tie_breaker(fight: Fight, team: int) -> float:
    """A little for lives, wounds and time. It is added to 1 for a win, and to 0 for a draw or a loss."""
    ours, alive = 0, 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        ours += int(fighter.team == team)
        alive += int(fighter.team == team and fighter.status != Status.DEAD and not fighter.dying)
    return LIVES * alive / ours + WOUNDS * health_lead(fight, team) - A_ROUND * fight.round_number
