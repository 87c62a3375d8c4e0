"""Damage tables, armour points and hit points (4.1), and first aid."""

from ...core.dice import roll
from ...core.events import emit
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import Gain, Status
from ...mechanics.abilities import bonus_of, rolled_critical, update, use
from ...mechanics.ability_effects import after_hit, boosted
from ...mechanics.casualties import hurt, put_out, revive
from ..events import Event
from ..state import Purpose, Skill, SystmjFight, SystmjFighter, Tally
from .d100 import passes_skill


@inlined
def roll_cell(fight: SystmjFight, fighter: SystmjFighter, purpose: int) -> int:
    """Which of a table's three cells a d6 picks (4.1)."""
    return (roll(fight, fighter, purpose, 6) - 1) >> 1


@inlined
def hit_with(fight: SystmjFight, attacker: SystmjFighter, victim: SystmjFighter, slot: int, purpose: int) -> None:
    points = fight.sheets[attacker.index].gear[slot].damage[roll_cell(fight, attacker, purpose)]
    if unlikely(fight.setup.has_abilities):
        _hit_with_abilities(fight, attacker, victim, slot, points)
    else:
        hit(fight, attacker, victim, points)


@cold
def _hit_with_abilities(
    fight: SystmjFight, attacker: SystmjFighter, victim: SystmjFighter, slot: int, points: int
) -> None:
    attacker.hits += 1
    emit(fight, Event.DAMAGE, attacker.index, victim.index, points=points)
    before = victim.hp
    wound(fight, victim, boosted(fight, attacker, victim, points, rolled_critical(attacker)), attacker.index)
    after_hit(fight, attacker, victim, slot, victim.hp < before)


@inlined
def hit(fight: SystmjFight, attacker: SystmjFighter, victim: SystmjFighter, points: int) -> None:
    attacker.hits += 1
    emit(fight, Event.DAMAGE, attacker.index, victim.index, points=points)
    wound(fight, victim, points, attacker.index)


@rule
def wound(fight: SystmjFight, victim: SystmjFighter, points: int, by: int) -> None:
    """Armour points go first, and the rest comes off hit points. Down at 0, dead at minus half the maximum."""
    if unlikely(fight.setup.has_abilities):
        _call_on_armour(fight, victim, by)
    armour = armour_points(fight, victim)
    stopped = min(points, armour)
    if stopped > 0:
        lent = min(stopped, max(0, armour - victim.armour))
        victim.ability_armour_lost += lent
        victim.armour -= stopped - lent
        victim.tallies[Tally.ARMOUR_LOST] += stopped
        emit(fight, Event.ARMOUR, victim.index, by, points=stopped, left=armour - stopped)
    if points > stopped:
        lose_hp(fight, victim, points - stopped, by)


@cold
def _call_on_armour(fight: SystmjFight, victim: SystmjFighter, by: int) -> None:
    """An ability whose points are worn away is neither named nor spent."""
    update(fight, victim, by)
    if armour_points(fight, victim) != victim.armour:
        use(fight, victim, Gain.ARMOUR)


@inlined
def armour_points(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """Those that abilities add wear away like any other, and go first."""
    if not unlikely(fight.setup.has_abilities):
        return fighter.armour
    bonus = bonus_of(fighter, Gain.ARMOUR)
    return max(0, fighter.armour + bonus - min(max(0, bonus), fighter.ability_armour_lost))


@inlined
def lose_hp(fight: SystmjFight, victim: SystmjFighter, points: int, by: int) -> None:
    full = fight.sheets[victim.index].max_hp
    hurt(fight, victim, points, by)
    emit(fight, Event.WOUNDED, victim.index, by, points=points, left=victim.hp, full=full)
    if victim.hp <= 0:
        victim.pending = False
        put_out(fight, victim, Status.DEAD if 2 * victim.hp <= -full else Status.DOWN)


@rule
def heal(fight: SystmjFight, patient: SystmjFighter, points: int) -> None:
    """One who is down gets up as soon as it is above 0, and lays a card in the next round."""
    full = fight.sheets[patient.index].max_hp
    gained = min(points, full - patient.hp)
    patient.hp += gained
    emit(fight, Event.HEALED, patient.index, points=gained, left=patient.hp, full=full)
    if patient.status == Status.DOWN and patient.hp > 0:
        revive(fight, patient)


@rule
def give_first_aid(fight: SystmjFight, medic: SystmjFighter, patient: SystmjFighter) -> None:
    """It works once a fight on each patient (2.2.1)."""
    if passes_skill(fight, Event.FIRST_AID, medic, patient.index, Skill.FIRST_AID):
        patient.tended = True
        heal(fight, patient, fight.rules.first_aid_hp[roll_cell(fight, medic, Purpose.EFFECT)])
