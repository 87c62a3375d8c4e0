"""Damage, armour, flesh wounds and trauma (Blessures, Traumatisme)."""

from ...core.decisions import has
from ...core.dice import roll
from ...core.events import emit, modifier
from ...core.rule import clear, cold, inlined, rule, unlikely
from ...core.state import NOBODY, Gain, Status
from ...mechanics.abilities import bonus_of, granted, takes_extra_action
from ...mechanics.ability_effects import after_hit, boosted
from ...mechanics.casualties import put_out
from ...mechanics.field import within
from ..events import Event, Reason
from ..rulings import Piercing
from ..state import MOST_POTENTIAL_TRIGGERS, DegenesisFight, DegenesisFighter, Purpose, Tally
from .ego import lose_ego
from .weapons import drop

CRITICAL_TRIGGERS = 3  # the book has no critical; a counter takes as many


@inlined
def armour_left(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return fight.sheets[fighter.index].armour - fighter.armour_lost


@inlined
def armour_against(fight: DegenesisFight, target: DegenesisFighter, attacker: DegenesisFighter, slot: int) -> int:
    sheet, theirs = fight.sheets[attacker.index], fight.sheets[target.index]
    weapon = sheet.weapons[slot]
    if has(sheet.mental, slot) or (weapon.dazed and not fight.rules.armour_stops_dazing):
        return 0
    if weapon.fatal and not fight.rules.armour_stops_fatal:
        return 0
    armour = armour_left(fight, target)
    if not weapon.armour_piercing:
        if theirs.bulletproof > 0 and has(sheet.firearms, slot):
            armour = theirs.bulletproof
        elif theirs.massive > 0 and weapon.edged:
            armour = theirs.massive
    armour += bonus_of(target, Gain.ARMOUR)
    if armour <= weapon.piercing:
        return 0
    return armour - weapon.piercing if fight.rules.piercing == Piercing.SUBTRACTS else armour


@rule
def strike(
    fight: DegenesisFight, attacker: DegenesisFighter, target: DegenesisFighter, slot: int, triggers: int, salvo: int
) -> None:
    """Damage is the weapon's, plus triggers and Potentials, less armour (Blessures)."""
    weapon = fight.sheets[attacker.index].weapons[slot]
    if unlikely(fight.setup.has_abilities) and not has(fight.sheets[attacker.index].mental, slot):
        granted(fight, target, attacker.index, Gain.ARMOUR)
    points = modifier(fight, Reason.WEAPON, weapon.damage)
    if weapon.damage_dice > 0:
        total = 0
        for _ in range(weapon.damage_dice):
            total += roll(fight, attacker, Purpose.DAMAGE, 6)
        points += modifier(fight, Reason.DICE, -(-total // weapon.damage_dice_divisor))  # 1D/2 rounds up
    points += modifier(fight, Reason.TRIGGERS, triggers * int(weapon.adds_triggers))
    points += modifier(fight, Reason.POTENTIALS, weapon.potential_damage[min(triggers, MOST_POTENTIAL_TRIGGERS)])
    points += modifier(fight, Reason.SECOND_BARREL if weapon.double_barreled else Reason.SALVO, salvo)
    if weapon.scatter and not within(attacker, target, weapon.near):
        points += modifier(fight, Reason.SCATTER, -fight.rules.scatter_loss)
    if unlikely(fight.setup.has_abilities):
        points = _with_abilities(fight, attacker, target, points, triggers)
    theirs = fight.sheets[target.index]
    if 0 < theirs.unstable <= points and not weapon.dazed:
        target.harm.armour += 1
    points = max(0, points + modifier(fight, Reason.ARMOUR, -armour_against(fight, target, attacker, slot)))
    emit(fight, Event.HITS_EGO if weapon.dazed else Event.HITS, attacker.index, target.index, points=points)
    if weapon.dazed:
        target.harm.ego += points
    else:
        crushing = triggers if weapon.blunt and theirs.massive > 0 and points > 0 else 0
        if crushing > 0:
            emit(fight, Event.CRUSHES, attacker.index, target.index, trauma=crushing)
            target.harm.trauma += crushing
        attacker.damage_dealt += points + crushing
        target.damage_taken += points + crushing
        if weapon.fatal:
            target.harm.trauma += points
        else:
            target.harm.wounds += points
    if weapon.ego_damage > 0:
        _daze(fight, attacker, target, slot)
    deal(fight, target)
    if unlikely(fight.setup.has_abilities):
        after_hit(fight, attacker, target, slot, points > 0 and not weapon.dazed)
        fight.another_pass |= add_actions(fight, attacker)


@cold
def _with_abilities(
    fight: DegenesisFight, attacker: DegenesisFighter, target: DegenesisFighter, points: int, triggers: int
) -> int:
    """An ability's line tells the terms so far, and the hit's own line then starts from its total."""
    logged = fight.log.count
    points = boosted(fight, attacker, target, points, triggers >= CRITICAL_TRIGGERS)
    return modifier(fight, Reason.DAMAGE, points) if fight.log.count > logged else points


@cold
def add_actions(fight: DegenesisFight, fighter: DegenesisFighter) -> bool:
    """Those that abilities give are like those of initiative. False if there is none."""
    before = fighter.actions
    while takes_extra_action(fight, fighter):
        fighter.actions += 1
    return fighter.actions > before


@cold
def _daze(fight: DegenesisFight, attacker: DegenesisFighter, target: DegenesisFighter, slot: int) -> None:
    """Dazed (n) on a weapon that also wounds. Its triggers have gone to the wound."""
    armour = armour_against(fight, target, attacker, slot) * int(fight.rules.armour_stops_dazing)
    points = modifier(fight, Reason.WEAPON, fight.sheets[attacker.index].weapons[slot].ego_damage)
    points = max(0, points + modifier(fight, Reason.ARMOUR, -armour))
    emit(fight, Event.HITS_EGO, attacker.index, target.index, points=points)
    target.harm.ego += points


@inlined
def deal(fight: DegenesisFight, target: DegenesisFighter) -> None:
    """Apply its `harm` now or, in a tie, when all the tied fighters have acted."""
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
        if harm.armour > 0 and armour_left(fight, victim) > 0:
            victim.armour_lost += min(harm.armour, armour_left(fight, victim))
            emit(fight, Event.ARMOUR_WEARS, victim.index, rating=armour_left(fight, victim))
        if harm.thunder:
            victim.unaware = False
        if harm.drops != 0 and victim.active:
            drop(fight, victim, harm.drops & ~victim.broken)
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
    index, left, total = victim.index, victim.flesh, victim.trauma
    emit(fight, Event.WOUNDED, index, wounds=flesh, new_trauma=trauma, flesh_left=left, trauma=total, most=most)
    if victim.trauma == most:
        victim.hp = min(victim.hp, 0)
        victim.escaped = False
        put_out(fight, victim, Status.DEAD)
