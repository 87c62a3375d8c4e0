"""Damage, the tiers of wounds, and dying (Blessures, Santé)."""

from ...core.decisions import option
from ...core.dice import roll
from ...core.events import emit
from ...core.rule import cold, inlined, rule, unlikely
from ...core.state import NOBODY, Gain, Move, Status
from ...mechanics.abilities import bonus_of, granted
from ...mechanics.ability_effects import after_hit, boosted
from ...mechanics.casualties import hurt, put_out, revive
from ...mechanics.field import SLACK
from ..events import Event
from ..state import CLOCK_PURPOSE, Action, Check, DeusExFight, DeusExFighter, Tally
from .incidents import witness_death
from .tables import FATAL, GRAVE, LAST_PHASE


@rule
def harm(fight: DeusExFight, attacker: DeusExFighter, victim: DeusExFighter, margin: int) -> None:
    """Damage is the margin times the weapon's multiplier, rounded down. Armour is a house rule."""
    multiplier = fight.sheets[attacker.index].weapons[attacker.weapon].multiplier
    damage, armour = int(margin * multiplier + SLACK), fight.sheets[victim.index].armour
    by, hundredths = attacker.index, int(multiplier * 100 + 0.5)
    if unlikely(fight.setup.has_abilities):
        emit(fight, Event.DAMAGE, by, victim.index, margin=margin, multiplier=hundredths, damage=damage)
        _harm_with_abilities(fight, attacker, victim, damage)
        return
    emit(fight, Event.DAMAGE, by, victim.index, margin=margin, multiplier=hundredths, damage=damage, armour=armour)
    if damage > armour:
        wound(fight, victim, damage - armour, by if attacker.team != victim.team else NOBODY)


@inlined
def armour_of(fight: DeusExFight, fighter: DeusExFighter) -> int:
    return max(0, fight.sheets[fighter.index].armour + bonus_of(fighter, Gain.ARMOUR))


@cold
def _harm_with_abilities(fight: DeusExFight, attacker: DeusExFighter, victim: DeusExFighter, damage: int) -> None:
    """An explosive gains nothing from its thrower's abilities."""
    if fight.sheets[attacker.index].weapons[attacker.weapon].radius == 0:
        damage = boosted(fight, attacker, victim, damage, attacker.rolls[Check.COMBAT].critical)
    else:
        attacker.abilities.working = 0
    granted(fight, victim, attacker.index, Gain.ARMOUR)
    armour = armour_of(fight, victim)
    if armour > 0:
        emit(fight, Event.ARMOUR, victim.index, points=min(armour, damage))
    if damage > armour:
        wound(fight, victim, damage - armour, attacker.index if attacker.team != victim.team else NOBODY)
    after_hit(fight, attacker, victim, attacker.weapon, damage > armour)


@inlined
def wound(fight: DeusExFight, victim: DeusExFighter, points: int, by: int) -> None:
    """At -4 a fighter is down and has 1d10 rounds to live. At -6 it is dead."""
    hurt(fight, victim, points, by)
    victim.wounds += 1
    fight.hurt_teams |= option(victim.team)
    emit(fight, Event.WOUNDED, victim.index, points=points, left=victim.hp, full=fight.sheets[victim.index].max_hp)
    if victim.hp <= FATAL:
        die(fight, victim)
    elif victim.hp <= GRAVE and victim.dies_in == 0 and victim.status != Status.DEAD:
        victim.dies_in = start_dying(fight, victim, Event.DYING)


@rule
def start_dying(fight: DeusExFight, fighter: DeusExFighter, event: int) -> int:
    """Return the rounds that it has left: this one and 1d10 more."""
    put_out(fight, fighter, Status.DOWN)
    fighter.dying = True
    rounds = roll(fight, fighter, CLOCK_PURPOSE, 10)
    emit(fight, event, fighter.index, rounds=rounds)
    return 1 + rounds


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
        if fighter.dying:
            tick(fight, fighter)


@cold
def tick(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """A round goes by for one who is dying."""
    if fighter.dies_in == 1 or fighter.despairs_in == 1:
        emit(fight, Event.SUCCUMBS if fighter.dies_in == 1 else Event.ENDS_IT, fighter.index)
        die(fight, fighter)
    fighter.dies_in = max(0, fighter.dies_in - 1)
    fighter.despairs_in = max(0, fighter.despairs_in - 1)


@cold
def heal(fight: DeusExFight, patient: DeusExFighter, points: int, stabilises: bool) -> int:
    """Return the hit points regained."""
    full = fight.sheets[patient.index].max_hp
    regained = min(points, full - patient.hp)
    patient.hp += regained
    emit(fight, Event.HEALED, patient.index, points=regained, left=patient.hp, full=full)
    if patient.dies_in != 0 and (stabilises or patient.hp > GRAVE):
        patient.dies_in = 0
        emit(fight, Event.STABILISED, patient.index)
    come_round(fight, patient)
    return regained


@rule
def come_round(fight: DeusExFight, patient: DeusExFighter) -> None:
    """Above -4 in both scores it can act again, unless its trouble has reached the last phase."""
    patient.dying = patient.dies_in != 0 or patient.despairs_in != 0
    able = min(patient.hp, patient.stress) > GRAVE and patient.tallies[Tally.TROUBLE_PHASE] < LAST_PHASE
    if able and patient.status == Status.DOWN:
        revive(fight, patient)
        # Whatever it declared before it fell is lost.
        patient.action = Action.WAIT
        patient.footwork = Move.STAY
