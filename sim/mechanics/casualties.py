"""Losing hit points, and going out of the fight."""

from ..core.decisions import option
from ..core.events import Common, emit
from ..core.rule import inlined, rule, unlikely
from ..core.state import NOBODY, Fight, Fighter, Status
from .bodies import note_screens_around


@inlined
def hurt(fight: Fight, victim: Fighter, points: int, by: int) -> None:
    """Take hit points off, and credit the fighter `by`, which may be NOBODY. What follows is the system's affair."""
    victim.hp -= points
    victim.damage_taken += points
    if by != NOBODY:
        fight.fighters[by].damage_dealt += points


@inlined
def set_active(fight: Fight, fighter: Fighter, active: bool) -> None:
    fighter.active = active
    fight.listed &= option(fighter.team)
    if unlikely(fight.setup.bodies):
        note_screens_around(fight, fighter.x, fighter.y)


@rule
def put_out(fight: Fight, fighter: Fighter, status: int) -> None:
    """Give a fighter any status but STANDING. The dead stay dead."""
    if fighter.status == status or fighter.status == Status.DEAD:
        return
    if fighter.status == Status.STANDING:
        fight.standing[fighter.side] -= int(not fighter.captive)
        fighter.out_round = fight.round_number
    fight.unsettled = True
    set_active(fight, fighter, False)
    fighter.status = status
    if status == Status.DEAD:
        fighter.dying = False
    emit(fight, Common.STATUS, fighter.index, status=status)


@rule
def revive(fight: Fight, fighter: Fighter) -> None:
    """Bring a fighter who is down back into the fight."""
    fight.standing[fighter.side] += 1
    fighter.status = Status.STANDING
    set_active(fight, fighter, True)
    fighter.out_round = 0
    emit(fight, Common.STATUS, fighter.index, status=Status.STANDING)
