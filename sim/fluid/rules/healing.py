"""Getting better: pauses, medicine and rest (4.5)."""

from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY
from ...mechanics.casualties import revive
from ...mechanics.field import is_friend
from ...mechanics.walking import can_get_to
from ..events import Event
from ..state import STATS, FluidFight, FluidFighter, Stat, Tally
from .body import holds, metres_left
from .d10 import Rank
from .rolling import result_of
from .survival import HOUR, stop_bleeding


@rule
def pause(fight: FluidFight, fighter: FluidFighter, points: int) -> int:
    """A short pause gives back 1 or 2 RES, and all of a day's pauses no more than CON. Return what it gave."""
    sheet = fight.sheets[fighter.index]
    gain = max(0, min(points, min(sheet.max_hp - fighter.hp, sheet.stats[Stat.CON] - fighter.rested)))
    fighter.hp += gain
    fighter.rested += gain
    return gain


@cold
def share_pause(fight: FluidFight) -> None:
    """In an engagement where everyone is in full defence, each gets its breath back (4.3.2)."""
    count = fight.setup.fighter_count
    for index in range(count):
        fight.fighters[index].calm = fight.fighters[index].guarding and not fight.fighters[index].announced
    spreading = True
    while spreading:  # each pass takes at least one fighter out of the pause
        spreading = False
        for index in range(count):
            fighter = fight.fighters[index]
            if fighter.calm and not _all_calm_around(fight, fighter):
                fighter.calm = False
                spreading = True
    for index in range(count):
        fighter = fight.fighters[index]
        if fighter.calm and fighter.active and pause(fight, fighter, 1) > 0:
            emit(fight, Event.PAUSES, index, res=fighter.hp)


@rule
def _all_calm_around(fight: FluidFight, fighter: FluidFighter) -> bool:
    calm, restless = False, False
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        if holds(fight, other, fighter):
            calm |= other.calm
            restless |= not other.calm
    return calm and not restless


@inlined
def needs_care(healer: FluidFighter, other: FluidFighter) -> bool:
    """Nobody gets more than one test of medicine a day."""
    if other.wound_total == 0 and not other.unconscious and not other.dying:
        return False
    return not other.treated and (other.index == healer.index or is_friend(healer, other))


@inlined
def can_treat(fight: FluidFight, healer: FluidFighter, other: FluidFighter) -> bool:
    return needs_care(healer, other) and can_get_to(fight, healer, other, metres_left(healer))


@rule
def care_burden(fight: FluidFight, patient: FluidFighter) -> int:
    """Stopping a haemorrhage or waking someone has the disadvantages of the survival test that caused it (4.4.3)."""
    if not fight.rules.wound_hampers_care:
        return 0
    return max(patient.bleeding - 1 if patient.dying else 0, patient.out_for // HOUR if patient.unconscious else 0)


@cold
def give_care(fight: FluidFight, healer: FluidFighter, patient: FluidFighter, score: int) -> None:
    """A success stops a haemorrhage, wakes the unconscious, and takes 1 to 4 points off wounds by its rank."""
    patient.treated = True
    points = result_of(fight, score) - Rank.MARGINAL_FAILURE
    if points <= 0:
        return
    emit(fight, Event.HEALS, healer.index, patient.index, points=mend(patient, points))
    stabilise(fight, patient)


@rule
def stabilise(fight: FluidFight, patient: FluidFighter) -> None:
    if patient.dying:
        stop_bleeding(fight, patient)
    if patient.unconscious:
        come_round(fight, patient)


@rule
def come_round(fight: FluidFight, fighter: FluidFighter) -> None:
    fighter.unconscious = fighter.due = False
    fighter.out_for = fighter.casting.left = 0
    revive(fight, fighter)


@rule
def mend(fighter: FluidFighter, points: int) -> int:
    """Take points off wounds, each from the worst that is no destroyed organ. Return how many came off."""
    mended = 0
    for _ in range(points):
        worst, size = NOBODY, 0
        for slot in range(fighter.wound_count):
            if fighter.wounds[slot].score > size and not fighter.wounds[slot].lasting:
                worst, size = slot, fighter.wounds[slot].score
        if worst != NOBODY:
            fighter.wounds[worst].score -= 1
            mended += 1
    fighter.wound_total -= mended
    fighter.tallies[Tally.WOUND_POINTS] = fighter.wound_total
    if fighter.hp < 0:
        fighter.hp = min(0, fighter.hp + mended)
    return mended


@rule
def sleep(fight: FluidFight, fighter: FluidFighter) -> None:
    """A night gives back all RES and SAN, and one point: of a wound, or else of a trauma, or else of a stat."""
    sheet = fight.sheets[fighter.index]
    fighter.hp = sheet.max_hp
    fighter.rested = 0
    fighter.treated = False
    fighter.mind.san_lost = 0
    if mend(fighter, 1) > 0:
        return
    if fighter.mind.trauma > 0:
        fighter.mind.trauma -= 1
    else:
        for stat in range(STATS):
            if fighter.stats[stat] < sheet.stats[stat]:
                fighter.stats[stat] += 1
                break
