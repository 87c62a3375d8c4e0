"""Shocks, the loss of SAN, and the traumas beyond it (4.4.4)."""

from ...core.events import emit
from ...core.rule import cold, rule
from ...core.state import NOBODY, Mind, Status
from ...mechanics.field import is_foe, sees
from ..events import Event
from ..rulings import SanityStat
from ..state import FluidFight, FluidFighter, Stat, Tally, Use
from .preparing import begin_test
from .traits import attempt_on
from .wounds import HEAVIEST


@rule
def full_san(fight: FluidFight, fighter: FluidFighter) -> int:
    stats = fight.sheets[fighter.index].stats
    return stats[Stat.INT] + stats[Stat.PER]


@rule
def dead_allies(fight: FluidFight, fighter: FluidFighter) -> int:
    count = 0
    for index in range(fight.setup.fighter_count):
        count += int(fight.fighters[index].team == fighter.team and fight.fighters[index].status == Status.DEAD)
    return count


@cold
def shock_next(fight: FluidFight) -> bool:
    """Start the next test that is due, for a horror worse than any seen yet or for new deaths. False if none is."""
    for position in range(fight.order_count):
        fighter = fight.fighters[fight.order[position]]
        sheet = fight.sheets[fighter.index]
        if not fighter.active or sheet.helpless or sheet.mind == Mind.MINDLESS:
            continue
        worst = NOBODY
        for index in range(fight.setup.fighter_count):
            foe = fight.fighters[index]
            if fight.sheets[index].horror > fighter.mind.faced and is_foe(fighter, foe) and sees(fighter, foe):
                worst = index
                fighter.mind.faced = fight.sheets[index].horror
        if worst != NOBODY:
            _open_test(fight, fighter, worst, fighter.mind.faced - 1)
            return True
        if fight.rules.carnage_shocks and dead_allies(fight, fighter) > fighter.mind.mourned:
            fighter.mind.mourned = dead_allies(fight, fighter)
            _open_test(fight, fighter, NOBODY, 0)
            return True
    return False


@rule
def _open_test(fight: FluidFight, fighter: FluidFighter, horror: int, disadvantages: int) -> None:
    ruled = fight.rules.sanity_stat
    stat = Stat.INT if ruled == SanityStat.INT else Stat.VOL if ruled == SanityStat.VOL else Stat.PER
    emit(fight, Event.SHOCKED, fighter.index, sight=horror)
    attempt_on(fight, fighter, fight.test, Use.SANITY, stat)
    fight.test.burden = disadvantages
    begin_test(fight, fighter)


@cold
def lose_san(fight: FluidFight, fighter: FluidFighter, points: int) -> None:
    """What goes beyond the SAN left is a negative Trait."""
    if points <= 0 or fight.sheets[fighter.index].mind == Mind.MINDLESS:
        return
    mind = fighter.mind
    lost = min(points, full_san(fight, fighter) - mind.san_lost)
    mind.san_lost += lost
    fighter.tallies[Tally.SAN_LOST] += lost
    emit(fight, Event.LOSES_SAN, fighter.index, points=points, san=full_san(fight, fighter) - mind.san_lost)
    if points > lost:
        mind.trauma = min(HEAVIEST, mind.trauma + points - lost)
        emit(fight, Event.TRAUMA, fighter.index, size=points - lost, total=mind.trauma)
