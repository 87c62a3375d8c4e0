"""From a fighter's spec to the figures that the rules read (2.5)."""

from collections.abc import Iterator

from ...core.decisions import has
from ...core.dice import average
from ...interface.notation import write_dice
from ...interface.system import Rules
from ...language.translation import tr
from ..questions import WeaponSlot
from ..rules import tables
from ..rules.tables import BUTT_DAMAGE, Part, bonus_text, column
from ..rulings import BlastRadius, ShootingAttribute, UnarmedAttribute
from ..state import PLENTY, Peril, Rpg2Fight, Rpg2Sheet, Weapon
from .character_sheet import BROAD_DOMAINS
from .spec import Rpg2Spec, WeaponSpec

CHARGE_METRES = 3.0  # 4.4.4


def write_sheet(fight: Rpg2Fight, sheet: Rpg2Sheet, spec: Rpg2Spec) -> None:
    stats, skills = spec.stats, spec.skills
    sheet.cor, sheet.hab = stats.COR, stats.HAB
    sheet.speed = fight.rules.move_metres if spec.speed is None else spec.speed
    sheet.range_column = column(stats.PER)
    sheet.bonus_dice, sheet.bonus_points = tables.DAMAGE_BONUS[column(stats.COR)]
    sheet.dodge = stats.HAB + skills.movement
    sheet.endurance = skills.endurance
    sheet.medicine = stats.HAB + skills.medicine
    sheet.stealth = stats.PER + skills.stealth
    sheet.investigation = stats.PER + skills.investigation
    sheet.bulk = tables.SIZES[spec.size]
    sheet.spots = tables.EVERY_SPOT & ~_lacking(spec)
    for part, points in enumerate(tables.gauges(spec.full_hp)):
        sheet.gauges[part] = points
    arms = (Part.RIGHT_ARM, Part.LEFT_ARM)
    sheet.weapon_arm, sheet.shield_arm = reversed(arms) if spec.left_handed else arms
    sheet.encumbered, sheet.helpless, sheet.attentive = spec.encumbered, spec.helpless, spec.attentive
    _write_protection(sheet, spec)
    _write_mind(sheet, spec)
    for slot, weapon in enumerate(spec.weapons):
        _write_weapon(fight, sheet, slot, weapon, spec)
    fists = sheet.weapons[WeaponSlot.BARE_HANDS]
    _write_blow(fists, spec, UnarmedAttribute(fight.rules.unarmed_attribute).name, "0", armed=False)
    sheet.melee_weapons |= 1 << WeaponSlot.BARE_HANDS
    sheet.made_for_melee |= 1 << WeaponSlot.BARE_HANDS


def _write_mind(sheet: Rpg2Sheet, spec: Rpg2Spec) -> None:
    stats, skills = spec.stats, spec.skills
    sheet.casting, sheet.will = stats.POU + skills.magic, stats.ESP + stats.POU
    sheet.nerve, sheet.survival = stats.ESP + skills.endurance, stats.HAB + skills.survival
    sheet.surgery = max(stats.HAB, stats.ESP) + skills.medicine if skills.medicine else 0
    sheet.magic, sheet.sanity = 3 * stats.POU if spec.spells or skills.magic else 0, 3 * stats.ESP
    sheet.has_magic_or_potions = sheet.magic > 0 or bool(spec.potions)
    sheet.immune = sum({1 << Peril[name.upper()] for name in spec.immune})
    if spec.fear:
        spec.fear.write(sheet.fear)
    sheet.spell_count = len(spec.spells)
    for spell, known in zip(sheet.spells, spec.spells, strict=False):
        known.write(spell)
    for potion, carried in zip(sheet.potions, spec.potions, strict=False):
        carried.write_remedy(potion.remedy)
        potion.doses = carried.doses


def _lacking(spec: Rpg2Spec) -> int:
    return (0 if spec.wings else tables.WINGS) | (0 if spec.tail else tables.TAIL)


def _write_protection(sheet: Rpg2Sheet, spec: Rpg2Spec) -> None:
    sheet.piece_count = len(spec.armour)
    sheet.armour_penalty = sum(piece.penalty for piece in spec.armour)
    for piece, given in zip(sheet.pieces, spec.armour, strict=False):
        write_dice(piece.protection, given.protection)
        piece.covers = tables.mask_of(*given.covers)
        piece.projectiles_only = given.projectiles_only
        for spot in set(given.covers):
            sheet.mean_protections[spot] += average(piece.protection)
    if spec.shield:
        write_dice(sheet.shield, spec.shield.protection)
        sheet.shield_hp, sheet.shield_zones = spec.shield.hp, spec.shield.zones


def _write_blow(weapon: Weapon, spec: Rpg2Spec, attribute: str, damage: str, armed: bool) -> None:
    write_dice(weapon.blow, damage)
    weapon.melee_domain = spec.skills.melee if armed else spec.skills.unarmed
    weapon.melee_value = getattr(spec.stats, attribute) + weapon.melee_domain
    weapon.melee_initiative = tables.BLADE_INITIATIVE if armed else tables.UNARMED_INITIATIVE
    weapon.charge_from = CHARGE_METRES


def _write_weapon(fight: Rpg2Fight, sheet: Rpg2Sheet, slot: int, given: WeaponSpec, spec: Rpg2Spec) -> None:
    weapon, bit = sheet.weapons[slot], 1 << slot
    write_dice(weapon.damage, given.damage)
    weapon.hands = 0 if given.kind == "natural" else given.hands or 1
    weapon.ammo = weapon.magazine = 1 if given.ammo is None else given.ammo
    weapon.starts_loaded = given.loaded is not False
    if given.kind in ("melee", "natural"):
        _write_blow(weapon, spec, given.attribute or "HAB", given.damage, armed=given.kind == "melee")
        weapon.charge_from = given.charge_from or CHARGE_METRES
        sheet.melee_weapons |= bit
        sheet.made_for_melee |= bit
    if given.kind == "ranged":
        _write_blow(weapon, spec, "HAB", BUTT_DAMAGE[weapon.hands], armed=True)
        write_shot(weapon, given, spec, fight.rules.shooting_attribute)
        sheet.melee_weapons |= bit
        sheet.shooters |= bit
    elif given.weight or given.kind in ("thrown", "explosive"):
        _write_throw(fight, weapon, given, spec)
        sheet.throwables |= bit if weapon.free_throw else 0
    if given.effect:
        given.effect.write(sheet.effects[slot])
        sheet.with_effect |= bit
    if given.initiative is not None:
        setattr(weapon, "melee_initiative" if sheet.made_for_melee & bit else "missile_initiative", given.initiative)


def write_shot(weapon: Weapon, given: WeaponSpec, spec: Rpg2Spec, shooting_attribute: int) -> None:
    attribute = given.attribute or ShootingAttribute(shooting_attribute).name
    weapon.missile_value = getattr(spec.stats, attribute) + spec.skills.ranged
    weapon.missile_initiative = tables.SHOT_INITIATIVE
    weapon.range = given.range or 0
    weapon.ammo = PLENTY if given.ammo is None else given.ammo
    weapon.magazine = given.magazine or (1 if given.reload else PLENTY)
    weapon.reload = given.reload or 1
    weapon.burst = bool(given.burst)
    weapon.one_armed = weapon.magazine != PLENTY if given.one_armed is None else given.one_armed


def _write_throw(fight: Rpg2Fight, weapon: Weapon, given: WeaponSpec, spec: Rpg2Spec) -> None:
    weapon.missile_value = spec.stats.COR + spec.skills.thrown
    weapon.missile_initiative = tables.THROW_INITIATIVE
    weapon.free_throw = tables.THROWS[given.weight or "light"][column(spec.stats.COR)]
    weapon.range = given.range or weapon.free_throw * fight.rules.throw_limit
    weapon.blast = (given.zone or 0) / (2 if fight.rules.blast_radius == BlastRadius.HALF_ZONE else 1)


def describe(fight: Rpg2Fight, sheet: Rpg2Sheet, spec: Rpg2Spec) -> Iterator[tuple[str, str]]:
    if fight.rules.local_hp:
        text = "head and each limb {head}, torso {torso}"
        yield "gauges", tr(text, head=sheet.gauges[Part.HEAD], torso=sheet.gauges[Part.TORSO])
    bonus, dodge = bonus_text(spec.stats.COR), sheet.dodge + sheet.armour_penalty
    text = "damage bonus {bonus}, dodge {dodge}, move {speed:g} m, magic points {pou}, sanity points {esp}"
    yield "derived", tr(text, bonus=bonus, dodge=dodge, speed=sheet.speed, pou=3 * spec.stats.POU, esp=sheet.sanity)
    for slot, given in enumerate(spec.weapons):
        weapon, uses = sheet.weapons[slot], []
        if has(sheet.made_for_melee, slot):
            uses.append(tr("strikes under {melee_value}", melee_value=weapon.melee_value))
        if has(sheet.shooters | sheet.throwables, slot):
            verb = tr("shoots") if given.kind == "ranged" else tr("throws")
            text = "{verb} under {value} up to {range:g} m"
            uses.append(tr(text, verb=verb, value=weapon.missile_value, range=weapon.range))
        text = "{name}: {names} ({figures})"
        yield "weapon", tr(text, name=given.name, names=", ".join(uses) or tr("unusable"), figures=given.figures())
    text = "bare hands: strikes under {melee_value}"
    yield "weapon", tr(text, melee_value=sheet.weapons[WeaponSlot.BARE_HANDS].melee_value)
    for piece in spec.armour:
        yield "armour", tr("{name}: {text}", name=piece.name, text=piece.figures())
    if spec.shield:
        yield "shield", tr("{name}: {text}", name=spec.shield.name, text=spec.shield.figures())
    for spell in spec.spells:
        value = sheet.casting + (spell.difficulty or 0)
        text = "{name}: cast under {casting} ({figures})"
        yield "spell", tr(text, name=spell.name, casting=value, figures=spell.figures())
    for potion in spec.potions:
        yield "potion", tr("{name}: {text}", name=potion.name, text=potion.figures())


def warnings(spec: Rpg2Spec, rules: Rules) -> Iterator[tuple[str, str]]:
    for broad, narrow in BROAD_DOMAINS.items():
        for name in narrow:
            if (own := getattr(spec.skills, name)) < (getattr(spec.skills, broad) or 0):
                shown = spec.skills.keys().shown
                text = "{narrow} keeps its own score of {own}, below that of {broad}. Raise it if that is not meant."
                yield "skills", tr(text, narrow=shown(name), own=own, broad=shown(broad))
    if spec.shield and spec.weapons and spec.weapons[0].hands == 2:
        yield "shield", tr("it does nothing while the two-handed {name} is in hand.", name=spec.weapons[0].name)
    if spec.left_handed and not spec.shield and not rules["local_hp"]:
        yield "left_handed", tr("it does nothing without a shield while rules.local_hp is false.")
    for piece in spec.armour:
        if not tables.mask_of(*piece.covers) & ~_lacking(spec):
            text = "{name} covers only wings or a tail that it lacks. Set wings or tail to true."
            yield "armour", tr(text, name=piece.name)
    for spell in spec.spells:
        if spell.cost > 3 * spec.stats.POU:
            text = "{name} costs more than its {pou} magic points, so it always overspends (8.2.1)."
            yield "spells", tr(text, name=spell.name, pou=3 * spec.stats.POU)
    for weapon in spec.weapons:
        if weapon.weight and not tables.THROWS[weapon.weight][column(spec.stats.COR)]:
            text = "{name} is too heavy to throw with COR {cor} (4.3.2)."
            yield "weapons", tr(text, name=weapon.name, cor=spec.stats.COR)
        if weapon.burst and (weapon.magazine or (1 if weapon.reload else PLENTY)) < 3:
            text = "{name} holds too few rounds for a burst, which takes 3 or 10 (4.3.3)."
            yield "weapons", tr(text, name=weapon.name)
