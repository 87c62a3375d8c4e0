"""The names of gear and cards, and a fighter's condition in words. A face-down card is never named."""

from collections.abc import Iterator

from ..core.decisions import has
from ..core.state import Ending
from ..language.translation import tr
from .format.spec import SystmjSpec
from .state import MAX_POWERS, NO_CARD, SHIELD, UNCOUNTED, Card, Phase, SystmjFight, SystmjFighter, WeaponSlot

CARDS = {Card.ACTION: "Action", Card.MOVEMENT: "Movement"}


def gear_name(spec: SystmjSpec, slot: int) -> str:
    if slot == SHIELD and spec.shield:
        return spec.shield.name
    return tr("bare hands") if slot == WeaponSlot.BARE_HANDS else spec.weapons[slot].name


def asset_name(spec: SystmjSpec, slot: int) -> str:
    return (spec.powers[slot] if slot < MAX_POWERS else spec.consumables[slot - MAX_POWERS]).name


def condition(fight: SystmjFight, fighter: SystmjFighter, spec: SystmjSpec) -> Iterator[str]:
    if not fighter.active:
        return
    sheet = fight.sheets[fighter.index]
    if fighter.armour:
        yield tr("armour {armour}", armour=fighter.armour)
    if fighter.card != NO_CARD and not fight.between_rounds and fight.ending == Ending.UNDER_WAY:
        card = tr("{card} card", card=tr(CARDS[Card(fighter.card)], "systmj"))
        yield tr("card face down") if fight.phase == Phase.CARDS else card
    for slot in range(SHIELD + 1):
        if has(fighter.broken, slot):
            yield tr("{gear_name} broken", gear_name=gear_name(spec, slot))
        elif has(fighter.recharging, slot):
            yield tr("{gear_name} recharging", gear_name=gear_name(spec, slot))
        elif has(fighter.held & (sheet.shooters | sheet.throwables), slot) and fighter.loaded[slot] < UNCOUNTED // 2:
            yield tr("{gear_name} ({loaded} left)", gear_name=gear_name(spec, slot), loaded=fighter.loaded[slot])
    if fighter.unaware:
        yield tr("unaware")
    if fighter.boost:
        yield tr("boosted +{boost}", boost=fighter.boost)
    if fighter.fear:
        yield tr("frightened -{fear}", fear=fighter.fear)
