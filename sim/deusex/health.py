"""Damage, the tiers of wounds, and dying (Blessures, Santé)."""

from ..casualties import hurt, put_out, revive
from ..decisions import option
from ..dice import roll
from ..events import emit
from ..field import SLACK
from ..rule import inlined, rare, rule
from ..state import NOBODY, Status
from .events import Event
from .incidents import witness_death
from .state import CLOCK_PURPOSE, DeusExFight, DeusExFighter, Tally
from .tables import FATAL, GRAVE, LAST_PHASE


@rule
def harm(fight: DeusExFight, attacker: DeusExFighter, victim: DeusExFighter, margin: int) -> None:
    """Damage is the margin times the weapon's multiplier, rounded down. Armour is a house rule."""
    multiplier = fight.sheets[attacker.index].weapons[attacker.weapon].multiplier
    damage, armour = int(margin * multiplier + SLACK), fight.sheets[victim.index].armour
    emit(fight, Event.DAMAGE, attacker.index, victim.index, margin, int(multiplier * 100 + 0.5), damage, armour)
    if damage > armour:
        wound(fight, victim, damage - armour, attacker.index if attacker.team != victim.team else NOBODY)


@inlined
def wound(fight: DeusExFight, victim: DeusExFighter, points: int, by: int) -> None:
    """At -4 a fighter is down and has 1d10 rounds to live. At -6 it is dead."""
    hurt(fight, victim, points, by)
    victim.wounds += 1
    fight.hurt_teams |= option(victim.team)
    emit(fight, Event.WOUNDED, victim.index, NOBODY, points, victim.hp, fight.sheets[victim.index].max_hp)
    if victim.hp <= FATAL:
        die(fight, victim)
    elif victim.hp <= GRAVE and victim.dies_at == 0 and victim.status != Status.DEAD:
        victim.dies_at = start_dying(fight, victim, Event.DYING)


@rule
def start_dying(fight: DeusExFight, fighter: DeusExFighter, event: int) -> int:
    """Return the round at whose end it dies: there are 1d10 more after this one."""
    put_out(fight, fighter, Status.DOWN)
    fighter.dying = True
    rounds = roll(fight, fighter, CLOCK_PURPOSE, 10)
    emit(fight, event, fighter.index, NOBODY, rounds)
    return fight.round_number + rounds


@rule
def die(fight: DeusExFight, fighter: DeusExFighter) -> None:
    if fighter.status != Status.DEAD:
        put_out(fight, fighter, Status.DEAD)
        if fight.rules.stress:
            witness_death(fight, fighter)


@inlined
def count_down(fight: DeusExFight) -> None:
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.dying and (fighter.dies_at == fight.round_number or fighter.despairs_at == fight.round_number):
            emit(fight, Event.SUCCUMBS if fighter.dies_at == fight.round_number else Event.ENDS_IT, index, NOBODY)
            die(fight, fighter)


@rare
def heal(fight: DeusExFight, patient: DeusExFighter, points: int, stabilises: bool) -> int:
    """Return the hit points regained."""
    regained = min(points, fight.sheets[patient.index].max_hp - patient.hp)
    patient.hp += regained
    emit(fight, Event.HEALED, patient.index, NOBODY, regained, patient.hp, fight.sheets[patient.index].max_hp)
    if patient.dies_at != 0 and (stabilises or patient.hp > GRAVE):
        patient.dies_at = 0
        emit(fight, Event.STABILISED, patient.index, NOBODY)
    come_round(fight, patient)
    return regained


@rule
def come_round(fight: DeusExFight, patient: DeusExFighter) -> None:
    """Above -4 in both scores it can act again, unless its trouble has reached the last phase."""
    patient.dying = patient.dies_at != 0 or patient.despairs_at != 0
    able = min(patient.hp, patient.stress) > GRAVE and patient.tallies[Tally.TROUBLE_PHASE] < LAST_PHASE
    if able and patient.status == Status.DOWN:
        revive(fight, patient)
