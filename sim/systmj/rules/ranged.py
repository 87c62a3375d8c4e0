"""Shots, throws, ammunition and explosives (3.3.2, 4.1). No attack at range is ever countered."""

from ...core.decisions import has, option
from ...core.events import emit, modifier
from ...core.rule import cold, inlined, rule
from ...core.state import Gain, Status
from ...mechanics.abilities import face_off
from ...mechanics.field import cover_against, is_in_blast, within
from ..events import Event, Reason
from ..state import MAX_WEAPONS, Purpose, SystmjFight, SystmjFighter
from .d100 import gear_modifiers, poor_light, roll_test
from .defence import land, threaten
from .equipment import fill, missiles, set_stock, use
from .targets import has_foe_within
from .wounds import roll_cell


@rule
def in_range(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """What it could shoot or throw now, with an enemy within its range."""
    ready, slots = missiles(fight, fighter), 0
    for slot in range(MAX_WEAPONS):
        if has(ready, slot):
            slots |= option(slot, has_foe_within(fight, fighter, fight.sheets[fighter.index].gear[slot].range))
    return slots


@inlined
def shot_score(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> tuple[int, int]:
    """The formula of the weapon's kind with its ATT, and the bonuses and maluses that hold for any target."""
    sheet = fight.sheets[fighter.index]
    weapon = sheet.gear[slot]
    score = modifier(fight, Reason.BASE, weapon.formula) + modifier(fight, Reason.ATT, weapon.att)
    return score, gear_modifiers(fight, fighter, slot, sheet.attack_bonus, Gain.ATTACK) + poor_light(fight)


@rule
def cover_modifier(fight: SystmjFight, fighter: SystmjFighter, target: SystmjFighter) -> int:
    cover = min(3, cover_against(fight, target, fighter))
    return modifier(fight, Reason.COVER, -fight.rules.cover_malus[cover - 1]) if cover > 0 else 0


@rule
def attack_at_range(fight: SystmjFight, fighter: SystmjFighter, target: SystmjFighter) -> None:
    sheet, slot = fight.sheets[fighter.index], fight.turn.weapon
    fight.alarm = True
    fighter.attacks += 1
    face_off(fight, fighter, target, False)
    score, change = shot_score(fight, fighter, slot)
    change += cover_modifier(fight, fighter, target)
    if not within(fighter, target, sheet.gear[slot].range / 2):
        change += modifier(fight, Reason.RANGE, -fight.rules.long_range_malus)
    event = Event.SHOOTS if has(sheet.shooters, slot) else Event.THROWS
    success = roll_test(fight, event, fighter, target.index, Purpose.ATTACK, score, change, slot) > 0
    _spend(fight, fighter, slot)
    if success and sheet.gear[slot].explodes:
        explode(fight, fighter, target)
    elif success:
        threaten(fight, fighter, target, fight.rules.parry_missiles)


@inlined
def _spend(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    sheet = fight.sheets[fighter.index]
    use(fight, fighter, slot)
    set_stock(fight, fighter, slot, fighter.loaded[slot] - 1, fighter.spare[slot])
    if sheet.gear[slot].recharge > 0:
        fighter.recharging |= option(slot)
        fighter.charged_in[slot] = fight.round_number + sheet.gear[slot].recharge + 1


@rule
def recharge(fight: SystmjFight, fighter: SystmjFighter) -> None:
    """A charging time runs by itself, whatever the fighter does (4.1)."""
    for slot in range(MAX_WEAPONS):
        fighter.recharging &= ~option(slot, fighter.charged_in[slot] <= fight.round_number)


@rule
def reloadable(fight: SystmjFight, fighter: SystmjFighter) -> int:
    sheet, slots = fight.sheets[fighter.index], 0
    for slot in range(MAX_WEAPONS):
        slots |= option(slot, fighter.spare[slot] > 0 and fighter.loaded[slot] < sheet.gear[slot].magazine)
    return slots & fighter.held


@rule
def reload(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    """One Action fills the magazine."""
    fill(fight, fighter, slot)
    emit(fight, Event.RELOADS, fighter.index, weapon=slot, loaded=fighter.loaded[slot])


@cold
def explode(fight: SystmjFight, thrower: SystmjFighter, target: SystmjFighter) -> None:
    """One damage roll for all in the blast, whom `catch_next` then goes through."""
    turn = fight.turn
    thrower.hits += 1
    turn.blast_damage = fight.sheets[thrower.index].gear[turn.weapon].damage[roll_cell(fight, thrower, Purpose.DAMAGE)]
    emit(fight, Event.EXPLODES, thrower.index, target.index, weapon=turn.weapon, points=turn.blast_damage)
    turn.blast_centre = target.index
    turn.blast_next = 0
    fight.simultaneous = True


@cold
def catch_next(fight: SystmjFight) -> None:
    """Friend or foe, standing or down. A blast can be dodged or blocked, and never parried."""
    turn = fight.turn
    if turn.blast_next == fight.setup.fighter_count:
        fight.simultaneous = False
        return
    thrower, victim = fight.fighters[turn.actor], fight.fighters[turn.blast_next]
    turn.blast_next += 1
    near = is_in_blast(fight.fighters[turn.blast_centre], victim, fight.sheets[turn.actor].gear[turn.weapon].blast)
    if near and (victim.active or victim.status == Status.DOWN):
        emit(fight, Event.CAUGHT, victim.index, turn.actor)
        if victim.active:
            threaten(fight, thrower, victim, False)
        else:
            land(fight, thrower, victim)
