"""What calls for a stress test (Stress post-traumatique). The supernatural and the mindless never take one."""

from ...core.decisions import has, option
from ...core.rule import cold, rule
from ...core.state import Mind, Status
from ...mechanics.field import is_foe, sees, within
from ..state import DeusExFight, DeusExFighter
from .tables import Incident


@rule
def _meet(fight: DeusExFight, fighter: DeusExFighter, incident: int, repeats: bool) -> None:
    sheet = fight.sheets[fighter.index]
    if not sheet.supernatural and sheet.mind != Mind.MINDLESS and (repeats or not has(fighter.incidents_met, incident)):
        fighter.incidents[incident] += 1
    fighter.incidents_met |= option(incident)


@cold
def witness_death(fight: DeusExFight, dead: DeusExFighter) -> None:
    """All who stand on the field see it. Those yet to arrive will learn of it, if the dead was dear to them."""
    sheet = fight.sheets[dead.index]
    for index in range(fight.setup.fighter_count):
        other, dear = fight.fighters[index], sheet.bond != 0 and sheet.bond == fight.sheets[index].bond
        if other.status == Status.STANDING and dear:
            incident = Incident.LOSS_SEEN if other.active else Incident.LOSS_LEARNT
            _meet(fight, other, incident, fight.rules.stress_repeats)
        elif other.active and not sheet.supernatural:
            _meet(fight, other, Incident.KILLING_SEEN, fight.rules.stress_repeats)


@cold
def notice_creatures(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """A supernatural enemy is glimpsed once a fight and faced once a fight. Facing one at once spares the glimpse."""
    seen, faced = False, False
    for index in range(fight.setup.fighter_count):
        foe = fight.fighters[index]
        if fight.sheets[index].supernatural and is_foe(fighter, foe) and sees(fighter, foe):
            seen = True
            faced |= within(fighter, foe, fight.rules.confront_metres)
    if seen:
        _meet(fight, fighter, Incident.CREATURE_FACED if faced else Incident.CREATURE_GLIMPSED, False)
        fighter.incidents_met |= option(Incident.CREATURE_GLIMPSED)
