"""Fear, and the states of a mind that it wears down (2.5.3, 6.5)."""

from ...core.decisions import has
from ...core.dice import average, roll_dice
from ...core.events import Common, emit, modifier
from ...core.rule import cold, rule
from ...core.state import NOBODY, Mind, Status
from ...core.ties import is_better
from ..events import Event, Reason
from ..state import Hazard, Peril, Purpose, Rpg2Fight, Rpg2Fighter, Tally
from .body import lose_action
from .d20 import roll_under
from .tables import FAILED, MAD, UNHINGED
from .wounds import fall


@rule
def can_fear(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    sheet = fight.sheets[fighter.index]
    return fighter.active and not sheet.helpless and sheet.mind != Mind.MINDLESS and not has(sheet.immune, Peril.FEAR)


@cold
def frighten(fight: Rpg2Fight, victim: Rpg2Fighter, fear: Hazard, source: int) -> None:
    """ESP + endurance, or lose sanity points (6.5.1). At 0 it runs, and at -11 its mind is gone (6.5.2)."""
    if not can_fear(fight, victim):
        return
    sheet = fight.sheets[victim.index]
    value = modifier(fight, Reason.BASE, sheet.nerve) + modifier(fight, Reason.DIFFICULTY, fear.difficulty)
    if roll_under(fight, Event.RESISTS_FEAR, victim, source, Purpose.FEAR, value) == FAILED:
        points = roll_dice(fight, victim, Purpose.FEAR, fear.damage)
    else:
        points = roll_dice(fight, victim, Purpose.FEAR, fear.least)
        if points == 0 and fear.least.count == 0:
            return
    victim.sanity -= points
    victim.tallies[Tally.SANITY_LOST] += points
    emit(fight, Event.LOSES_SANITY, victim.index, points=points, sanity=victim.sanity, full=sheet.sanity)
    if victim.sanity <= MAD:
        fall(fight, victim, Status.DOWN)
    elif victim.sanity <= UNHINGED and not victim.routed:
        victim.routed = True
        emit(fight, Common.ROUTED, victim.index)
        lose_action(fight, victim)


@cold
def face_horrors(fight: Rpg2Fight, fighter: Rpg2Fighter) -> None:
    """As a round opens, one test for the worst of the enemies that it first sees, unless it has seen as bad already."""
    worst, dread, seen = NOBODY, 0.0, 0.0
    for index in range(fight.setup.fighter_count):
        sheet, other = fight.sheets[index], fight.fighters[index]
        if sheet.fear.kind != Peril.NONE and other.team != fighter.team:
            met = max(sheet.arrives, fight.sheets[fighter.index].arrives)
            size = average(sheet.fear.damage) + average(sheet.fear.least) / 100 - sheet.fear.difficulty / 10_000
            appears = met == fight.round_number and other.status == Status.STANDING
            if met < fight.round_number:
                seen = max(seen, size)
            elif appears and is_better(fight, fighter, index, -size, worst, -dread):
                worst, dread = index, size
    if dread > seen:
        frighten(fight, fighter, fight.sheets[worst].fear, worst)
