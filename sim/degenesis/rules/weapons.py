"""Weapons in hand, at the belt, in the pack and on the ground (Recharger, Changer d'arme)."""

from ...core.decisions import has, option
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY
from ...mechanics.field import REACH, SLACK, distance_to
from ..events import Event
from ..state import MAX_WEAPONS, UNCOUNTED, DegenesisFight, DegenesisFighter, WeaponSlot

CHANGE = -2


@rule
def arm(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    sheet = fight.sheets[fighter.index]
    fighter.weapon = sheet.starts_with
    fighter.packed = sheet.starts_packed
    for slot in range(MAX_WEAPONS):
        if has(sheet.loadable, slot):
            weapon = sheet.weapons[slot]
            loaded = min(weapon.magazine, weapon.ammo) if weapon.starts_loaded else 0
            load(fighter, slot, loaded, weapon.ammo - loaded)


@rule
def load(fighter: DegenesisFighter, slot: int, loaded: int, spare: int) -> None:
    fighter.carried[slot].loaded = loaded
    fighter.carried[slot].spare = spare
    fighter.empty = fighter.empty & ~option(slot) | option(slot, loaded == 0)


@inlined
def to_hand(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """The weapons that it can take up without an action: held, at its belt, or lying within reach."""
    slots = fight.sheets[fighter.index].owned & ~fighter.packed & ~fighter.broken
    return slots if fighter.dropped == 0 else slots & ~_left_behind(fighter)


@cold
def _left_behind(fighter: DegenesisFighter) -> int:
    slots = 0
    for slot in range(MAX_WEAPONS):
        lies = fighter.carried[slot]
        slots |= option(slot, distance_to(fighter, lies.x, lies.y) > REACH + SLACK)
    return slots & fighter.dropped


@inlined
def ready(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    return to_hand(fight, fighter) & ~fighter.empty & ~fighter.stuck


@inlined
def reloadable(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    sheet, slots = fight.sheets[fighter.index], 0
    if sheet.loadable != 0:
        for slot in range(MAX_WEAPONS):
            carried = fighter.carried[slot]
            slots |= option(slot, carried.spare > 0 and carried.loaded < sheet.weapons[slot].magazine)
    return slots


@inlined
def usable(fight: DegenesisFight, fighter: DegenesisFighter) -> int:
    """The weapons that it can still use, once unpacked, reloaded or made ready if need be."""
    slots = to_hand(fight, fighter) | fighter.packed
    return slots if fighter.empty == 0 else slots & ~(fighter.empty & ~reloadable(fight, fighter))


@inlined
def change_penalty(fight: DegenesisFight, fighter: DegenesisFighter, slot: int) -> int:
    """What it would cost to use this weapon now."""
    return CHANGE * int(not has(fight.sheets[fighter.index].innate | option(fighter.weapon), slot))


@inlined
def take_up(fight: DegenesisFight, fighter: DegenesisFighter, slot: int) -> bool:
    """Whether this is a change of weapon, which costs no action, and −2D on the one that it is made for."""
    if change_penalty(fight, fighter, slot) == 0:
        return False
    emit(fight, Event.TAKES_WEAPON, fighter.index, weapon=slot, takes=has(fighter.dropped, slot))
    fighter.weapon = slot
    fighter.dropped &= ~option(slot)
    return True


@rule
def unpack(fight: DegenesisFight, fighter: DegenesisFighter, slot: int) -> None:
    """A weapon at the bottom of a pack costs actions to find, and is then in hand."""
    carried = fighter.carried[slot]
    carried.work += 1
    emit(fight, Event.UNPACKS, fighter.index, weapon=slot, done=carried.work, needed=fight.rules.unpacking_actions)
    if carried.work == fight.rules.unpacking_actions:
        carried.work = 0
        fighter.packed &= ~option(slot)
        fighter.weapon = slot


@rule
def reload(fight: DegenesisFight, fighter: DegenesisFighter, slot: int) -> None:
    """One action, or more for some weapons (Recharger)."""
    weapon, carried = fight.sheets[fighter.index].weapons[slot], fighter.carried[slot]
    carried.work += 1
    emit(fight, Event.RELOADS, fighter.index, weapon=slot, done=carried.work, needed=weapon.reload)
    if carried.work == weapon.reload:
        rounds = min(weapon.magazine - carried.loaded, carried.spare, weapon.rounds_a_reload)
        carried.work = 0
        load(fighter, slot, carried.loaded + rounds, carried.spare - rounds)


@rule
def fire(fight: DegenesisFight, fighter: DegenesisFighter, slot: int, rounds: int) -> None:
    sheet, carried = fight.sheets[fighter.index], fighter.carried[slot]
    if carried.loaded != UNCOUNTED:
        carried.loaded -= rounds
    carried.work = 0
    if carried.loaded == 0:
        fighter.empty |= option(slot)
        if has(sheet.thrown, slot) and fighter.weapon == slot:
            fighter.weapon = WeaponSlot.BARE_HANDS


@inlined
def check_mishaps(
    fight: DegenesisFight, fighter: DegenesisFighter, slot: int, triggers: int, sixes: int, ones: int
) -> None:
    """Jamming, impact (n) and fragile, once the attack has had its effect. A stuck weapon takes an action to ready."""
    weapon = fight.sheets[fighter.index].weapons[slot]
    if weapon.jamming and ones > sixes:
        fighter.stuck |= option(slot)
        emit(fight, Event.JAMS, fighter.index, weapon=slot)
    if triggers < weapon.impact:
        fighter.stuck |= option(slot)
        emit(fight, Event.OVERSWINGS, fighter.index, weapon=slot)
    if weapon.fragile and ones > 0:
        fighter.broken |= option(slot)
        if fighter.weapon == slot:
            fighter.weapon = WeaponSlot.BARE_HANDS
        emit(fight, Event.BREAKS, fighter.index, weapon=slot)


@cold
def drop(fight: DegenesisFight, fighter: DegenesisFighter, slots: int) -> None:
    for slot in range(MAX_WEAPONS):
        if has(slots, slot):
            fighter.dropped |= option(slot)
            fighter.carried[slot].x, fighter.carried[slot].y = fighter.x, fighter.y
            emit(fight, Event.DROPS, fighter.index, weapon=slot)
    if has(slots, fighter.weapon):
        fighter.weapon = WeaponSlot.BARE_HANDS
        fighter.aims_at = NOBODY
