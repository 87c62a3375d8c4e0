"""What a fighter holds, and how it wears (3.4.1, 4, 4.1)."""

from ..decisions import has, option
from ..dice import roll
from ..events import emit
from ..rule import inlined, rare, rule
from ..state import NOBODY
from .events import Event
from .state import MAX_WEAPONS, SHIELD, Purpose, SystmjFight, SystmjFighter, WeaponSlot
from .tables import WEAR_DICE, WRECK


@rule
def equip(fight: SystmjFight, fighter: SystmjFighter) -> None:
    sheet = fight.sheets[fighter.index]
    fighter.armour = sheet.armour
    fighter.held = sheet.carried
    for slot in range(MAX_WEAPONS):
        if has(sheet.shooters | sheet.throwables, slot):
            fighter.loaded[slot] = min(sheet.gear[slot].magazine, sheet.gear[slot].ammo)
            fighter.spare[slot] = sheet.gear[slot].ammo - fighter.loaded[slot]
            fighter.empty |= option(slot, fighter.loaded[slot] == 0)
    lose(fight, fighter, fighter.empty & sheet.throwables)


@rule
def lose(fight: SystmjFight, fighter: SystmjFighter, slots: int) -> None:
    """Be left without some gear. The parry goes to the best of what remains."""
    sheet, best = fight.sheets[fighter.index], 0
    fighter.held &= ~slots
    fighter.parries_with = NOBODY
    for slot in range(MAX_WEAPONS):
        value = sheet.gear[slot].defence - sheet.gear[slot].malus
        if has(fighter.held & sheet.parriers, slot) and (fighter.parries_with == NOBODY or value > best):
            fighter.parries_with = slot
            best = value


@inlined
def melee_weapons(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """Bare hands are among them unless it has a weapon that is free of any wear malus."""
    sheet = fight.sheets[fighter.index]
    weapons = fighter.held & sheet.melee
    return weapons | option(WeaponSlot.BARE_HANDS, weapons & ~sheet.worn == 0)


@inlined
def missiles(fight: SystmjFight, fighter: SystmjFighter) -> int:
    """What it could shoot or throw now."""
    sheet = fight.sheets[fighter.index]
    return fighter.held & (sheet.shooters | sheet.throwables) & ~fighter.empty & ~fighter.recharging


@inlined
def use(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    fighter.times_used[slot] += 1
    if fight.rules.wreck_breaks > 0 and fight.sheets[fighter.index].gear[slot].wear <= WRECK:
        _risk_breaking(fight, fighter, slot)


@rare
def _risk_breaking(fight: SystmjFight, fighter: SystmjFighter, slot: int) -> None:
    """The use that breaks a wreck still counts (4)."""
    broken = roll(fight, fighter, Purpose.WEAR, 100) <= fight.rules.wreck_breaks
    emit(fight, Event.BREAKS, fighter.index, NOBODY, slot, int(broken), fight.rules.wreck_breaks)
    if broken:
        fighter.broken |= option(slot)
        lose(fight, fighter, option(slot))


def wear_after_fight(fight: SystmjFight, fighter: SystmjFighter) -> dict[int, int]:
    """By slot, the wear left on each weapon or shield that was used: the more use, the larger the die (3.4.1, 4)."""
    left = {}
    for slot in (*range(MAX_WEAPONS), SHIELD):
        if has(fighter.broken, slot):
            left[slot] = 0
        elif times := fighter.times_used[slot]:
            lost = roll(fight, fighter, Purpose.WEAR, next(sides for fewest, sides in WEAR_DICE if times >= fewest))
            left[slot] = max(0, fight.sheets[fighter.index].gear[slot].wear - lost)
    return left
