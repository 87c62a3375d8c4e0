"""From a fighter's spec to the figures that the rules read (2)."""

from collections.abc import Iterator

from ..spec import MOST_ROUNDS
from ..state import NOBODY
from ..system import Rules
from .advantages import RANGE_BANDS
from .body import load
from .gear import SHIELD, UNARMED, WEAPONS
from .spec import FluidSpec, WeaponSpec
from .spell_spec import SpellSpec
from .spellbook import USUAL, spell_band, spell_stat
from .spellcraft import spell_total
from .state import (
    Area,
    Arm,
    CastingTime,
    FluidFight,
    FluidSheet,
    Magic,
    Resistance,
    Spell,
    Stat,
    ThrustEffect,
    Use,
    Weapon,
)

TWO_HANDED = 3  # the score from which a weapon takes both hands (4.4.1)


def write_sheet(fight: FluidFight, sheet: FluidSheet, spec: FluidSpec) -> None:
    for stat in Stat:
        sheet.stats[stat] = getattr(spec.stats, stat.name)
    sheet.initiative = spec.stats.FOR + spec.stats.AGI
    sheet.armour, sheet.edge = spec.armour, spec.edge
    sheet.minion, sheet.helpless, sheet.high_ground = spec.minion, spec.helpless, spec.high_ground
    for arm, given in enumerate(spec.weapons):
        _write_weapon(sheet.weapons[arm], given, spec.weapon_trait(given))
        sheet.arms |= 1 << arm
        sheet.shooters |= given.ranged << arm
    _write_weapon(sheet.weapons[Arm.SHIELD], WeaponSpec(score=spec.shield, hands=1), spec.trait_slot(SHIELD))
    _write_weapon(sheet.weapons[Arm.BARE_HANDS], WeaponSpec(score=0, natural=True), spec.trait_slot(UNARMED))
    sheet.arms |= (spec.shield > 0) << Arm.SHIELD | 1 << Arm.BARE_HANDS
    _write_traits(sheet, spec)
    sheet.horror = 0 if spec.horror is None else spec.horror + 1
    sheet.spell_count = len(spec.spells)
    for spell, given in zip(sheet.spells, spec.spells, strict=False):
        _write_spell(spell, given, spec.spell_trait(given))


def _write_spell(spell: Spell, given: SpellSpec, trait: int | None) -> None:
    """Stealing RES sets VOL against VOL (5.6)."""
    complexity, resistance = USUAL[given.magic]
    spell.effect, spell.range, spell.area = given.magic, given.range, Area[given.area.upper()]
    spell.complexity = complexity if given.complexity is None else given.complexity
    spell.resistance = Resistance[given.resisted_by.upper()] if given.resisted_by else resistance
    spell.stat = Stat[given.attribute] if given.attribute else Stat.VOL if given.magic == Magic.DRAIN else NOBODY
    spell.trait = NOBODY if trait is None else trait
    spell.written, spell.prepared, spell.ignores_armour = given.written, given.prepared, given.ignores_armour


def _write_weapon(weapon: Weapon, given: WeaponSpec, trait: int | None) -> None:
    weapon.score = given.score
    weapon.trait = NOBODY if trait is None else trait
    weapon.stat = Stat[given.attribute] if given.attribute else Stat.AGI if given.ranged else NOBODY
    weapon.range = (given.range or RANGE_BANDS[-1]) if given.ranged else 0
    weapon.hands = 0 if given.natural else given.hands or 1 + (given.score >= TWO_HANDED)


def _write_traits(sheet: FluidSheet, spec: FluidSpec) -> None:
    serving = _serving(spec)
    for slot, (name, score) in enumerate(spec.skills.items()):
        sheet.traits[slot].score = score
        sheet.strengths |= (score > 0) << slot
        sheet.flaws |= (score < 0) << slot
        sheet.lendable |= (score > 0 and slot in serving and not _is_private(spec, name)) << slot
        for use in spec.uses_of(name):
            sheet.suited[Use[use.upper()]] |= 1 << slot
    for thrust in spec.thrusts:
        slot = spec.trait_slot(thrust.trait) or 0
        trait = sheet.traits[slot]
        trait.thrust, trait.damage = ThrustEffect[thrust.effect.upper()], thrust.damage
        trait.strength = thrust.strength or 1
        trait.rounds = thrust.rounds or (MOST_ROUNDS if thrust.effect == "slow" else 1)
        sheet.thrusts |= 1 << slot


def _serving(spec: FluidSpec) -> set[int | None]:
    """The slots of the Traits that some roll can use."""
    slots = {slot for slot, name in enumerate(spec.skills) if spec.uses_of(name)}
    slots |= {spec.weapon_trait(weapon) for weapon in spec.weapons}
    slots |= {spec.spell_trait(spell) for spell in spec.spells}
    slots |= {spec.trait_slot(thrust.trait) for thrust in spec.thrusts}
    return slots | {spec.trait_slot(UNARMED), spec.trait_slot(SHIELD) if spec.shield else None}


def _is_private(spec: FluidSpec, name: str) -> bool:
    """Being hard to kill, or a good surgeon, is no help to someone else's blow."""
    uses = set(spec.uses_of(name))
    return bool(uses) and uses <= {"survival", "will", "medicine", "resistance", "sanity"}


def describe(fight: FluidFight, sheet: FluidSheet, spec: FluidSpec) -> Iterator[tuple[str, str]]:
    stats, names = spec.stats, list(spec.skills)
    fighter = next(
        fight.fighters[i] for i in range(fight.setup.fighter_count) if fight.sheets[i].id_hash == sheet.id_hash
    )
    yield (
        "derived",
        f"RES {spec.full_hp}, AUR {stats.CHA + stats.CONN}, SAN {stats.INT + stats.PER}, "
        f"INI {sheet.initiative}, or {sheet.initiative - load(fight, fighter)} with its equipment",
    )
    if spec.minion or spec.edge:
        yield "kind", f"{'minion' if spec.minion else 'full character'}, {spec.edge:+} advantages on every roll"
    labels = dict(enumerate(weapon.name for weapon in spec.weapons)) | {
        Arm.SHIELD: SHIELD,
        Arm.BARE_HANDS: "bare hands",
    }
    for arm, label in labels.items():
        weapon = sheet.weapons[arm]
        if sheet.arms >> arm & 1:
            stat = Stat(weapon.stat).name if weapon.stat != NOBODY else "FOR" if stats.FOR > stats.AGI else "AGI"
            trait = (
                "no Trait" if weapon.trait == NOBODY else f"{names[weapon.trait]} {spec.skills[names[weapon.trait]]}"
            )
            reach = f", up to {weapon.range:g} m" if weapon.range else ""
            yield "weapon", f"{label}: score {weapon.score}, rolls {stat} {getattr(stats, stat)} with {trait}{reach}"
    if spec.armour:
        yield "armour", f"takes {spec.armour} off each hit"
    for name, score in spec.skills.items():
        if uses := spec.uses_of(name):
            yield "trait", f"{name} {score}: {', '.join(uses)}"
    for thrust in spec.thrusts:
        figures = thrust.model_dump(exclude={"trait"}, exclude_defaults=True)
        yield "thrust", f"{thrust.trait}: {', '.join(f'{key} {value}' for key, value in figures.items())}"
    for slot, given in enumerate(spec.spells):
        spell = sheet.spells[slot]
        band, time = spell_band(spell.range), CastingTime.PREPARED if spell.prepared else CastingTime.ONE_ROUND
        stat = Stat(spell_stat(fight, fighter, spell))
        net = spell_total(fight, fighter, slot, band, spell.area, time) - fighter.stats[stat]
        how = f"prepared x{spell.prepared}" if spell.prepared else f"{'written, ' * spell.written}in one round"
        reach = f"{spell.range:g} m" if spell.range else "touch"
        costs = f"complexity {spell.complexity}, {reach} {band}, area {given.area} {spell.area}"
        yield "spell", f"{given.name}: {given.effect}; {costs}; {how}, rolls {stat.name} with {net:+} advantages"
    if spec.horror is not None:
        yield "horror", f"its enemies test against a shock, with {spec.horror} disadvantages"


def warnings(spec: FluidSpec, rules: Rules) -> Iterator[tuple[str, str]]:
    serving = _serving(spec)
    for slot, (name, score) in enumerate(spec.skills.items()):
        uses = set(spec.uses_of(name))
        if score and slot not in serving:
            cure = f'Make it a weapon\'s trait, or say when it counts: uses = {{ "{name}" = ["melee"] }}.'
            yield "skills", f'no roll uses the Trait "{name}". {cure}'
        elif score < 0 and uses and uses <= {"survival", "will", "assist"}:
            yield "uses", f'"{name}" does nothing: a survival test has no disadvantages but those of its wound (4.4.3).'
        elif uses == {"spell"} and not spec.spells:
            yield "skills", f'"{name}" does nothing: it has no spells. Add some, such as spells = ["fire dart"].'
        elif uses and uses <= {"survival", "will"} and rules["simple_wounds"]:
            yield "uses", f'"{name}" does nothing: simple_wounds leaves no survival tests.'
    for weapon in spec.weapons:
        family = WEAPONS[weapon.name]["trait"] if WEAPONS.find(weapon.name) else None
        if weapon.trait not in (None, family) and spec.skills and spec.weapon_trait(weapon) is None:
            yield "weapons", f'the trait of {weapon.name}, "{weapon.trait}", is not among its skills, and counts as 0.'
    if spec.thrusts and all(weapon.ranged for weapon in spec.weapons):
        yield "thrusts", "a thrust needs a melee weapon, and it has none."
