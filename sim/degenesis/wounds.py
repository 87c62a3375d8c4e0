"""Damage, armour, flesh wounds and trauma (Blessures, Traumatisme)."""

from ..casualties import put_out
from ..decisions import has
from ..events import emit, modifier
from ..field import within
from ..rule import clear, inlined, rule
from ..state import NOBODY, Status
from .ego import lose_ego
from .events import Event, Reason
from .rulings import Piercing
from .state import MOST_POTENTIAL_TRIGGERS, DegenesisFight, DegenesisFighter, Tally
from .weapons import drop


@inlined
def armour_against(fight: DegenesisFight, target: DegenesisFighter, attacker: DegenesisFighter, slot: int) -> int:
    sheet, theirs = fight.sheets[attacker.index], fight.sheets[target.index]
    weapon = sheet.weapons[slot]
    if has(sheet.mental, slot) or (weapon.dazed and not fight.rules.armour_stops_dazing):
        return 0
    if weapon.fatal and not fight.rules.armour_stops_fatal:
        return 0
    armour = theirs.bullet_armour if has(sheet.firearms, slot) else theirs.armour
    if armour <= weapon.piercing:
        return 0
    return armour - weapon.piercing if fight.rules.piercing == Piercing.SUBTRACTS else armour


@rule
def strike(
    fight: DegenesisFight, attacker: DegenesisFighter, target: DegenesisFighter, slot: int, triggers: int, salvo: int
) -> None:
    """Damage is the weapon's, plus triggers and Potentials, less armour (Blessures)."""
    weapon = fight.sheets[attacker.index].weapons[slot]
    points = modifier(fight, Reason.WEAPON, weapon.damage)
    points += modifier(fight, Reason.TRIGGERS, triggers * int(fight.rules.triggers_add_damage))
    points += modifier(fight, Reason.POTENTIALS, weapon.potential_damage[min(triggers, MOST_POTENTIAL_TRIGGERS)])
    points += modifier(fight, Reason.SALVO, salvo)
    if weapon.scatter and not within(attacker, target, weapon.near):
        points += modifier(fight, Reason.SCATTER, -fight.rules.scatter_loss)
    points = max(0, points + modifier(fight, Reason.ARMOUR, -armour_against(fight, target, attacker, slot)))
    emit(fight, Event.HITS_EGO if weapon.dazed else Event.HITS, attacker.index, target.index, points)
    if weapon.dazed:
        target.harm.ego += points
    else:
        attacker.damage_dealt += points
        target.damage_taken += points
        if weapon.fatal:
            target.harm.trauma += points
        else:
            target.harm.wounds += points
    deal(fight, target)


@inlined
def deal(fight: DegenesisFight, target: DegenesisFighter) -> None:
    """What has been put in its `harm` is felt now, or else when all those who are tied have acted."""
    if not target.harm.due:
        target.harm.due = True
        fight.struck[fight.struck_count] = target.index
        fight.struck_count += 1
    if not fight.simultaneous:
        land_blows(fight)


@rule
def land_blows(fight: DegenesisFight) -> None:
    for position in range(fight.struck_count):
        victim = fight.fighters[fight.struck[position]]
        harm = victim.harm
        if harm.wounds + harm.trauma > 0:
            wound(fight, victim, harm.wounds, harm.trauma)
        if harm.drops != 0 and victim.active:
            drop(fight, victim, harm.drops)
        if harm.ego > 0 and victim.status != Status.DEAD:
            lose_ego(fight, victim, harm.ego)
        clear(harm)
    fight.struck_count = 0


@inlined
def wound(fight: DegenesisFight, victim: DegenesisFighter, wounds: int, fatal: int) -> None:
    """What its flesh wounds cannot take becomes trauma, and its maximum of trauma is death (Traumatisme)."""
    most = fight.sheets[victim.index].max_trauma
    flesh = min(wounds, victim.flesh)
    trauma = min(wounds - flesh + fatal, most - victim.trauma)
    victim.hp -= wounds + fatal
    victim.flesh -= flesh
    victim.trauma += trauma
    victim.tallies[Tally.TRAUMA] += trauma
    victim.aims_at = NOBODY
    emit(fight, Event.WOUNDED, victim.index, NOBODY, flesh, trauma, victim.flesh, victim.trauma, most)
    if victim.trauma == most:
        victim.hp = min(victim.hp, 0)
        victim.escaped = False
        put_out(fight, victim, Status.DEAD)
