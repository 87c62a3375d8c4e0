"""Who knows that an attack is coming (3.3.2, 3.3.3)."""

from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY
from ...mechanics.field import REACH, in_reach, is_foe, within
from ..events import Event
from ..state import SystmjFight, SystmjFighter


@inlined
def has_foe_within(fight: SystmjFight, fighter: SystmjFighter, metres: float) -> bool:
    if fighter.target != NOBODY:  # nearly always the answer, without a scan
        other = fight.fighters[fighter.target]
        if other.active and within(fighter, other, metres):
            return True
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if is_foe(fighter, other) and within(fighter, other, metres):
            return True
    return False


@rule
def count_foes_within(fight: SystmjFight, fighter: SystmjFighter, metres: float) -> int:
    count = 0
    for index in range(fight.setup.fighter_count):
        count += int(is_foe(fighter, fight.fighters[index]) and within(fighter, fight.fighters[index], metres))
    return count


@inlined
def sees_it_coming(fight: SystmjFight, target: SystmjFighter, attacker: SystmjFighter) -> bool:
    return not target.unaware and not (fight.rules.melee_hides_shots and _is_distracted(fight, target, attacker))


@cold
def _is_distracted(fight: SystmjFight, target: SystmjFighter, attacker: SystmjFighter) -> bool:
    return not in_reach(target, attacker) and has_foe_within(fight, target, REACH)


@rule
def end_surprise(fight: SystmjFight) -> None:
    """Surprise lasts a round. A fighter written `unaware` stays so to the end of a round of open fighting."""
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.unaware and (fight.alarm or not fight.sheets[index].unaware):
            fighter.unaware = False
            if fighter.active:
                emit(fight, Event.ALERTED, index)
