"""From a fighter's spec to the figures that the rules read, and those figures in words."""

import zlib
from collections.abc import Iterator, Sequence

from ...core.state import NOBODY
from ...interface.system import Rules
from ...language.names import fold
from ...language.translation import tr
from ...mechanics.field import FAR
from ..events import weapon_name
from ..rules.d10 import dice_lost
from ..rules.tables import BASE_DICE
from ..rulings import StressTest, TaskTalent
from ..state import UNCOUNTED, DeusExFight, DeusExFighter, DeusExSheet, Pool, Tally, WeaponSlot
from .spec import DeusExSpec, WeaponSpec

UNARMED_MULTIPLIER = 0.5


def write_pool(fight: DeusExFight, pool: Pool, aptitude: int, talent: int) -> None:
    """A d10 for each level of aptitude, or else the talent as a bonus; both in a crossed test."""
    pool.dice = BASE_DICE + aptitude
    pool.bonus = talent if aptitude == 0 or fight.rules.crossed_tests else 0


def write_sheet(fight: DeusExFight, sheet: DeusExSheet, spec: DeusExSpec) -> None:
    stats, rules = spec.stats, fight.rules
    sheet.speed = rules.move_metres if spec.speed is None else spec.speed
    sheet.agility = stats.AGI
    sheet.armour = sum(piece.protection for piece in spec.armour)
    sheet.points = int(fight.setup.sides[sheet.side].players) if spec.deusex is None else spec.deusex
    sheet.max_stress = sheet.start_stress = spec.full_stress
    if rules.stress:
        sheet.start_stress = spec.full_stress if spec.stress is None else spec.stress
        sheet.troubled, sheet.supernatural = spec.trouble is not None, spec.supernatural
        sheet.bond = 1 + zlib.crc32(fold(spec.bond).encode()) if spec.bond else 0
    _write_skills(fight, sheet, spec)
    for slot, weapon in enumerate(spec.weapons):
        _write_weapon(fight, sheet, slot, weapon, spec)


def _write_skills(fight: DeusExFight, sheet: DeusExSheet, spec: DeusExSpec) -> None:
    stats, skills = spec.stats, spec.skills
    unarmed, body = max(skills.martial_arts, skills.brawl), max(stats.FOR, stats.AGI)
    fists = sheet.weapons[WeaponSlot.BARE_HANDS]
    fists.multiplier = UNARMED_MULTIPLIER
    sheet.melee_weapons |= 1 << WeaponSlot.BARE_HANDS
    for pool, aptitude, talent in (
        (fists.blow, unarmed, body),
        (sheet.seize, unarmed, stats.AGI if unarmed else body),
        (sheet.grip, unarmed, stats.FOR if unarmed else body),
        (sheet.dodge, skills.athletics, stats.AGI),
        (sheet.stealth, skills.stealth, stats.AGI),
        (sheet.sixth_sense, skills.sixth_sense, stats.STA),
        (sheet.first_aid, skills.first_aid, stats.INT),
        (sheet.task, skills.task, getattr(stats, TaskTalent(fight.rules.task_talent).name)),
        (sheet.nerve, 0, stats.STA if fight.rules.stress_test == StressTest.STA else 0),
    ):
        write_pool(fight, pool, aptitude, talent)
    for pool, aptitude in ((sheet.medicine, skills.medicine), (sheet.psychology, skills.psychology)):
        if aptitude:
            write_pool(fight, pool, aptitude, stats.INT)


def _write_weapon(fight: DeusExFight, sheet: DeusExSheet, slot: int, given: WeaponSpec, spec: DeusExSpec) -> None:
    weapon = sheet.weapons[slot]
    aptitude = spec.skills.level_with(given.name, given.skill) if given.level is None else given.level
    weapon.multiplier = fight.rules.pistol_multiplier if isinstance(given.multiplier, str) else given.multiplier
    if given.strikes:
        sheet.melee_weapons |= 1 << slot
        write_pool(fight, weapon.blow, aptitude, max(spec.stats.FOR, spec.stats.AGI))
    if given.shoots or given.is_thrown:
        sheet.shooters |= given.shoots << slot
        sheet.throwables |= given.is_thrown << slot
        sheet.explosives |= (given.radius is not None) << slot
        write_pool(fight, weapon.shot, aptitude, spec.stats.AGI)
        weapon.range, weapon.radius = given.range or FAR, given.radius or 0
        weapon.magazine = given.magazine or UNCOUNTED
        weapon.ammo = (UNCOUNTED if given.shoots else 1) if given.ammo is None else given.ammo


def _code(pool: Pool) -> str:
    return f"{pool.dice}d10{pool.bonus:+}".removesuffix("+0")


def describe(fight: DeusExFight, sheet: DeusExSheet, spec: DeusExSpec) -> Iterator[tuple[str, str]]:
    facts = [
        tr("DeusEx points {points}", points=sheet.points),
        tr("move {speed:g} m", speed=sheet.speed),
        tr("first aid {first_aid}", first_aid=_code(sheet.first_aid)),
    ]
    if fight.rules.dodge_shots:
        facts.append(tr("dodge {dodge}", dodge=_code(sheet.dodge)))
    if fight.rules.stress and not sheet.supernatural:
        parts = {"start_stress": sheet.start_stress, "max_stress": sheet.max_stress, "nerve": _code(sheet.nerve)}
        facts.append(tr("stress points {start_stress} of {max_stress}, tested with {nerve}", **parts))
    yield "derived", ", ".join(facts)
    for weapon, given in zip(sheet.weapons, spec.weapons, strict=False):
        uses = [tr("strikes with {blow}", blow=_code(weapon.blow))] if given.strikes else []
        if given.shoots or given.is_thrown:
            uses.append(tr("shoots with {shot}" if given.shoots else "is thrown with {shot}", shot=_code(weapon.shot)))
        parts = {"name": given.name, "names": ", ".join(uses), "multiplier": weapon.multiplier}
        yield (
            "weapon",
            tr("{name}: {names}, for the margin × {multiplier:g} ({figures})", figures=given.figures(), **parts),
        )
    fists, seize = _code(sheet.weapons[WeaponSlot.BARE_HANDS].blow), _code(sheet.seize)
    text = tr("bare hands: strikes with {fists}, for half the margin; holds with {seize}", fists=fists, seize=seize)
    yield "weapon", text
    for piece in spec.armour:
        yield "armour", tr("{name}: stops {protection} (a house rule)", name=piece.name, protection=piece.protection)


def condition(fight: DeusExFight, fighter: DeusExFighter, spec: DeusExSpec) -> Iterator[str]:
    if fighter.active:
        slot = fighter.weapon
        counted = slot != WeaponSlot.BARE_HANDS and spec.weapons[slot].shoots and fighter.loaded[slot] < UNCOUNTED // 2
        if fighter.usable >> slot & 1:
            yield weapon_name(spec, slot) + (tr(" ({loaded} loaded)", loaded=fighter.loaded[slot]) if counted else "")
        if dice_lost(fighter):
            yield f"-{dice_lost(fighter)}d10"
        if fighter.holders:
            yield tr("held")
        if fighter.holding != NOBODY:
            yield tr("holding")
        if fighter.points:
            yield tr("DeusEx {points}", points=fighter.points)
    if fight.rules.stress and not spec.supernatural:
        yield tr("stress {stress}/{full_stress}", stress=fighter.stress, full_stress=spec.full_stress)
    if phase := fighter.tallies[Tally.TROUBLE_PHASE]:
        yield tr("{trouble} in phase {trouble_phase}", trouble=spec.trouble, trouble_phase=phase)


def warnings(spec: DeusExSpec, rules: Rules) -> Iterator[tuple[str, str]]:
    hp, stress = spec.stats.hit_points, spec.stats.stress_points
    if spec.max_hp is None and hp < 1:
        yield (
            "stats",
            tr("they give {hit_points} hit points, so it has 1. Set max_hp for another figure.", hit_points=hp),
        )
    if rules["stress"]:
        if spec.max_stress is None and stress < 1 and not spec.supernatural:
            text = tr(
                "they give {stress_points} stress points, so it has 1. Set max_stress for more.", stress_points=stress
            )
            yield "stats", text
    else:
        for key in ("stress", "max_stress", "trouble", "bond", "supernatural"):
            printed = key in ("stress", "max_stress") and getattr(spec, key) == stress
            if getattr(spec, key) is not DeusExSpec.model_fields[key].default and not printed:
                yield key, tr("it does nothing unless [rules] has stress = true.")
    if spec.skills.task and not rules["task_total"]:
        yield "skills", tr("task does nothing unless [rules] sets task_total.")


def side_warnings(rules: Rules, marked: bool, players: Sequence[DeusExSpec]) -> Iterator[str]:
    if not marked and any(spec.deusex is None for spec in players):
        yield tr(
            "no side is marked as the players', so these fighters do not get a player character's DeusEx point. "
            "Add players = true to the side, or give each fighter its deusex."
        )
