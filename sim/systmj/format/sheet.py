"""A fighter's sheet: the figures that the rules read, and what `rixe check` says of them."""

from collections.abc import Iterable, Iterator, Sequence

from ...core.decisions import has, option
from ...core.records import Slots
from ...interface.system import Rules
from ...language.translation import tr
from ...mechanics.field import REACH
from ..rules.tables import PERFECT, STAND_INS, formula, wear_malus
from ..rulings import Untrained
from ..state import MAX_POWERS, SHIELD, UNCOUNTED, Action, Asset, Gear, Skill, SystmjFight, SystmjSheet, WeaponSlot
from .spec import SHOT, THROWN, AssetSpec, SystmjSpec, WeaponSpec


def write_sheet(fight: SystmjFight, sheet: SystmjSheet, spec: SystmjSpec) -> None:
    stats, bonus, rules = spec.stats.model_dump(), spec.bonus, fight.rules
    for name in ("force", "stealth", "dodge", "parry", "block"):
        setattr(sheet, name, formula(name, stats))
    sheet.rap, sheet.unaware = spec.stats.RAP, spec.unaware
    sheet.speed = (rules.move_metres or 5 + spec.stats.RAP // 10) if spec.move_metres is None else spec.move_metres
    sheet.armour = sum(piece.points for piece in spec.armour if piece.wear > 0)
    sheet.attack_bonus, sheet.defence_bonus, sheet.initiative_bonus = bonus.attack, bonus.defence, bonus.initiative
    for skill in Skill:
        name = skill.name.lower()
        sheet.skills[skill], sheet.skill_bonuses[skill] = getattr(spec.skills, name), getattr(bonus, name)
        if sheet.skills[skill] == 0 and rules.untrained == Untrained.ATTRIBUTE:
            sheet.skills[skill] = stats[STAND_INS[name]]
            sheet.untrained |= option(skill)
    for slot, weapon in enumerate(spec.weapons):
        _write_weapon(fight, sheet, slot, weapon, stats)
    _fill(_carry(sheet, WeaponSlot.BARE_HANDS, PERFECT).damage, rules.unarmed_damage)
    if spec.shield:
        _carry(sheet, SHIELD, spec.shield.wear).defence = spec.shield.defence
    for slot, power in enumerate(spec.powers):
        asset = _write_asset(sheet, slot, power, UNCOUNTED)
        asset.score, asset.cost = spec.score_of(power) or 0, power.cost
    for slot, consumable in enumerate(spec.consumables, MAX_POWERS):
        _write_asset(sheet, slot, consumable, 1)


def _fill(table: Slots[int], cells: Iterable[int]) -> None:
    for cell, points in enumerate(cells):
        table[cell] = points


def _carry(sheet: SystmjSheet, slot: int, wear: int) -> Gear:
    """Gear at wear 0 is unusable (4)."""
    gear = sheet.gear[slot]
    gear.wear = wear
    sheet.carried |= option(slot, wear > 0)
    return gear


def _write_weapon(fight: SystmjFight, sheet: SystmjSheet, slot: int, given: WeaponSpec, stats: dict[str, int]) -> None:
    """An object that is no true weapon adds neither ATT (3.3.2) nor DEF (3.3.3)."""
    weapon = _carry(sheet, slot, given.wear)
    _fill(weapon.damage, given.damage)
    if given.kind != "object":
        weapon.att, weapon.defence = given.att, given.defence
        weapon.melee_att = given.att if fight.rules.melee_adds_att else 0
    sheet.melee |= option(slot, given.kind in ("melee", "object"))
    sheet.parriers |= option(slot, given.can_parry)
    if not given.is_ranged:
        return
    shot = given.kind in SHOT
    sheet.shooters |= option(slot, shot)
    sheet.throwables |= option(slot, not shot)
    weapon.formula, weapon.range, weapon.recharge = formula(given.kind, stats), given.range or 0, given.recharge or 0
    weapon.ammo = (UNCOUNTED if shot else 1) if given.ammo is None else given.ammo
    weapon.magazine = given.magazine if shot and given.magazine else UNCOUNTED
    if given.kind == "explosive":
        weapon.explodes = True
        weapon.blast = fight.rules.blast_metres if given.blast is None else given.blast


def _write_asset(sheet: SystmjSheet, slot: int, given: AssetSpec, usual_uses: int) -> Asset:
    asset = sheet.assets[slot]
    sheet.has_assets |= option(slot)
    asset.effect = Action[given.effect.upper()]
    sheet.effects |= option(asset.effect)
    _fill(asset.points, given.points or ())
    asset.amount, asset.rounds, asset.recharge = given.amount or 0, given.rounds or 0, given.recharge or 0
    asset.range, asset.targets = given.range or REACH, given.targets or 1
    asset.uses = usual_uses if given.uses is None else given.uses
    return asset


def describe(fight: SystmjFight, sheet: SystmjSheet, spec: SystmjSpec) -> Iterator[tuple[str, str]]:
    figures = {name: getattr(sheet, name) for name in ("force", "stealth", "dodge", "armour", "speed")}
    derived = tr(
        "attack in force {force}, stealth attack {stealth}, dodge {dodge}, armour points {armour}, move {speed:g} m",
        **figures,
    )
    yield "derived", derived
    for slot, given in enumerate(spec.weapons):
        uses = ", ".join(_uses(sheet, slot)) or tr("unusable")
        yield "weapon", tr("{name}: {use} ({figures})", name=given.name, use=uses, figures=given.figures())
    damage = " ".join(map(str, fight.rules.unarmed_damage))
    yield "weapon", tr("bare hands: strikes at {force} (damage {names})", force=sheet.force, names=damage)
    for piece in spec.armour:
        if piece.points:
            yield "armour", tr("{name}: {figures}", name=piece.name, figures=piece.figures())
    if shield := spec.shield:
        block = sheet.block + shield.defence - wear_malus(shield.wear)
        use = tr("blocks at {block}", block=block) if shield.wear else tr("unusable")
        yield "shield", tr("{name}: {use} ({figures})", name=shield.name, use=use, figures=shield.figures())
    for power in spec.powers:
        score, figures = spec.score_of(power), power.figures()
        yield "power", tr("{name}: works at {power} ({figures})", name=power.name, power=score, figures=figures)
    for consumable in spec.consumables:
        yield "consumable", tr("{name}: {figures}", name=consumable.name, figures=consumable.figures())


def _uses(sheet: SystmjSheet, slot: int) -> Iterator[str]:
    weapon = sheet.gear[slot]
    if has(sheet.carried & sheet.melee, slot):
        yield tr("strikes at {force}", force=sheet.force + weapon.melee_att - wear_malus(weapon.wear))
    if has(sheet.carried & (sheet.shooters | sheet.throwables), slot):
        figures = {"score": weapon.formula + weapon.att - wear_malus(weapon.wear), "range": weapon.range}
        shot = has(sheet.shooters, slot)
        text = "shoots at {score} up to {range:g} m" if shot else "throws at {score} up to {range:g} m"
        yield tr(text, **figures)
    if has(sheet.carried & sheet.parriers, slot):
        yield tr("parries at {parry}", parry=sheet.parry + weapon.defence - wear_malus(weapon.wear))


def warnings(spec: SystmjSpec, rules: Rules) -> Iterator[tuple[str, str]]:
    for weapon in spec.weapons:
        for idle in _idle_keys(weapon, rules):
            yield "weapons", tr("{name}: {idle}", name=weapon.name, idle=idle)
    for key, gear in (("weapons", spec.weapons), ("armour", spec.armour), ("shield", [spec.shield])):
        for piece in gear:
            if piece and piece.wear == 0:
                text = tr(
                    "{name} is at wear 0, which is destroyed and unusable (4). New gear is at 99.", name=piece.name
                )
                yield key, text
    for skill in STAND_INS:
        if getattr(spec.bonus, skill) and not getattr(spec.skills, skill) and rules["untrained"] == "fails":
            yield "bonus", tr("{skill} is 0, which fails whatever the bonus (2.2).", skill=skill)
    for power in spec.powers:
        if power.cost >= spec.full_hp:
            name, cost = power.name, power.cost
            text = tr("{name} can never be used: its cost of {cost} would take every hit point.", name=name, cost=cost)
            yield "powers", text


def idle_with(specs: Sequence[SystmjSpec]) -> Iterator[tuple[str, str]]:
    if not any(weapon.kind == "melee" and weapon.att for spec in specs for weapon in spec.weapons):
        yield "melee_adds_att", tr("it does nothing, since no melee weapon here has an ATT. Give them their att.")


def _idle_keys(weapon: WeaponSpec, rules: Rules) -> Iterator[str]:
    if weapon.kind == "melee" and weapon.att and not rules["melee_adds_att"]:
        yield tr("its ATT does nothing: the book adds it at range only (3.3.2). Set melee_adds_att = true to count it.")
    if weapon.kind == "object" and (weapon.att or weapon.defence):
        yield tr("an object adds neither ATT nor DEF (3.3.2, 3.3.3). Give it the kind of a true weapon to count them.")
    elif weapon.defence and not weapon.can_parry:
        yield tr("its DEF does nothing, since it does not parry.")
    if not weapon.is_ranged:
        for key in ("range", "ammo", "magazine", "recharge"):
            if getattr(weapon, key):
                cure = tr("Give it a range.") if weapon.kind == "object" else tr("Change its kind.")
                yield tr("its {key} does nothing, since it is neither shot nor thrown. {cure}", key=key, cure=cure)
    elif weapon.magazine and weapon.kind in THROWN:
        yield tr("its magazine does nothing, since it is thrown. Use ammo for how many are carried.")
    if weapon.blast is not None and weapon.kind != "explosive":
        yield tr('its blast does nothing. Write kind = "explosive".')
