"""What a fighter holds, and how it wears (3.4.1, 4, 4.1)."""

from ...core.decisions import has, option
from ...core.dice import roll
from ...core.events import emit
from ...core.rule import cold, inlined, rule
from ...core.state import NOBODY
from ..events import Event
from ..state import MAX_WEAPONS, SHIELD, Purpose, SystmjFight, SystmjFighter, WeaponSlot
from .tables import WRECK, wear_malus


@rule
def equip(fight: SystmjFight, fighter: SystmjFighter) -> None:
    sheet = fight.sheets[fighter.index]
    fighter.armour = sheet.armour
    fighter.held = sheet.carried
    for slot in range(SHIELD + 1):
        set_wear(fighter, slot, sheet.gear[slot].wear)
    for slot in range(MAX_WEAPONS):
        if has(sheet.shooters | sheet.throwables, slot):
            fighter.spare[slot] = sheet.gear[slot].ammo
            fill(fight, fighter, slot)
    lose(fight, fighter, 0)  # picks the weapon that it parries with


@rule
def set_wear(fighter: SystmjFighter, slot: int, wear: int) -> None:
    """Wear only ever gets worse."""
    fighter.wear[slot] = wear
    fighter.malus[slot] = wear_malus(wear)
    fighter.worn |= option(slot, fighter.malus[slot] > 0)


@rule
def set_stock(fight: SystmjFight, fighter: SystmjFighter, slot: int, loaded: int, spare: int) -> None:
    fighter.loaded[slot] = loaded
    fighter.spare[slot] = spare
    fighter.empty = fighter.empty & ~option(slot) | option(slot, loaded == 0)
    if loaded == 0 and has(fight.sheets[fighter.index].throwables, slot):
        lose(fight, fighter, option(slot))


@rule
def fill(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    """Fill a magazine from the spare shots."""
    shots = fighter.loaded[slot] + fighter.spare[slot]
    loaded = min(shots, fight.sheets[fighter.index].gear[slot].magazine)
    set_stock(fight, fighter, slot, loaded, shots - loaded)


@rule
def lose(fight: SystmjFight, fighter: SystmjFighter, slots: int) -> None:
    """Be left without some gear. The parry goes to the best of what remains."""
    sheet, best = fight.sheets[fighter.index], 0
    fighter.held &= ~slots
    fighter.parries_with = NOBODY
    for slot in range(MAX_WEAPONS):
        value = sheet.gear[slot].defence - fighter.malus[slot]
        if has(fighter.held & sheet.parriers, slot) and (fighter.parries_with == NOBODY or value > best):
            fighter.parries_with = slot
            best = value


@inlined
def melee_weapons(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """Bare hands are among them unless it has a weapon that is free of any wear malus."""
    sheet = fight.sheets[fighter.index]
    weapons = fighter.held & sheet.melee
    return weapons | option(WeaponSlot.BARE_HANDS, weapons & ~fighter.worn == 0)


@inlined
def missiles(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """What it could shoot or throw now."""
    sheet = fight.sheets[fighter.index]
    return fighter.held & (sheet.shooters | sheet.throwables) & ~fighter.empty & ~fighter.recharging


@inlined
def use(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    fighter.times_used[slot] += 1
    if fight.rules.wreck_breaks > 0 and fighter.wear[slot] <= WRECK:
        _risk_breaking(fight, fighter, slot)


@cold
def _risk_breaking(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    """The use that breaks a wreck still counts (4)."""
    broken = roll(fight, fighter, Purpose.WEAR, 100) <= fight.rules.wreck_breaks
    emit(fight, Event.BREAKS, fighter.index, gear=slot, fate=int(broken), risk=fight.rules.wreck_breaks)
    if broken:
        fighter.broken |= option(slot)
        lose(fight, fighter, option(slot))
