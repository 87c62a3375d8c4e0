"""From a fighter's spec to the figures that the rules read (2)."""

from collections.abc import Iterator

from ...core.decisions import has
from ...core.state import NOBODY
from ...interface.gear import figures_text
from ...interface.spec import MOST_ROUNDS, shown_word
from ...interface.system import Rules
from ...language.names import near_misses
from ...language.translation import tr
from ..ai.magic import spell_total
from ..questions import Area, Arm, CastingTime
from ..rules.advantages import RANGE_BANDS
from ..rules.body import load
from ..rules.spells import USUAL, spell_band, spell_stat
from ..state import FluidFight, FluidSheet, Magic, Resistance, Spell, Stat, ThrustEffect, Use, Weapon
from .gear import KNOWN_TRAITS, SHIELD, UNARMED, WEAPONS
from .spec import FluidSpec, WeaponSpec
from .spell_spec import SpellSpec

TWO_HANDED = 3  # the score from which a weapon takes both hands (4.4.1)


def write_sheet(fight: FluidFight, sheet: FluidSheet, spec: FluidSpec) -> None:
    for stat in Stat:
        sheet.stats[stat] = getattr(spec.stats, stat.name)
    sheet.initiative = spec.stats.FOR + spec.stats.AGI
    sheet.armour, sheet.edge = spec.armour, spec.edge
    sheet.minion, sheet.helpless, sheet.high_ground = spec.minion, spec.helpless, spec.high_ground
    for arm, given in enumerate(spec.weapons):
        _write_weapon(sheet.weapons[arm], given, spec.weapon_traits(given))
        sheet.arms |= 1 << arm
        sheet.shooters |= given.ranged << arm
    _write_weapon(sheet.weapons[Arm.SHIELD], WeaponSpec(score=spec.shield, hands=1), spec.body_traits(SHIELD))
    _write_weapon(sheet.weapons[Arm.BARE_HANDS], WeaponSpec(score=0, natural=True), spec.body_traits(UNARMED))
    sheet.arms |= (spec.shield > 0) << Arm.SHIELD | 1 << Arm.BARE_HANDS
    _write_traits(sheet, spec)
    sheet.horror = 0 if spec.horror is None else spec.horror + 1
    sheet.spell_count = len(spec.spells)
    for spell, given in zip(sheet.spells, spec.spells, strict=False):
        _write_spell(spell, given, spec.spell_traits(given))


def _leader_and_mask(traits: list[int]) -> tuple[int, int]:
    return traits[0] if traits else NOBODY, sum(1 << slot for slot in traits)


def _write_spell(spell: Spell, given: SpellSpec, traits: list[int]) -> None:
    """Stealing RES sets VOL against VOL (5.6)."""
    complexity, resistance = USUAL[given.magic]
    spell.effect, spell.range, spell.area = given.magic, given.range, Area[given.area.upper()]
    spell.complexity = complexity if given.complexity is None else given.complexity
    spell.resistance = Resistance[given.resisted_by.upper()] if given.resisted_by else resistance
    spell.stat = Stat[given.attribute] if given.attribute else Stat.VOL if given.magic == Magic.DRAIN else NOBODY
    spell.trait, spell.suited = _leader_and_mask(traits)
    spell.written, spell.prepared, spell.ignores_armour = given.written, given.prepared, given.ignores_armour


def _write_weapon(weapon: Weapon, given: WeaponSpec, traits: list[int]) -> None:
    weapon.score = given.score
    weapon.trait, weapon.suited = _leader_and_mask(traits)
    weapon.stat = Stat[given.attribute] if given.attribute else Stat.AGI if given.ranged else NOBODY
    weapon.range = (given.range or RANGE_BANDS[-1]) if given.ranged else 0
    weapon.hands = 0 if given.natural else given.hands or 1 + (given.score >= TWO_HANDED)


def _write_traits(sheet: FluidSheet, spec: FluidSpec) -> None:
    serving = spec.serving()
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


def _is_private(spec: FluidSpec, name: str) -> bool:
    """Being hard to kill, or a good surgeon, is no help to someone else's blow."""
    uses = set(spec.uses_of(name))
    return bool(uses) and uses <= {"survival", "will", "medicine", "resistance", "sanity"}


def describe(fight: FluidFight, sheet: FluidSheet, spec: FluidSpec) -> Iterator[tuple[str, str]]:
    stats, names = spec.stats, list(spec.skills)
    fighter = next(
        fight.fighters[i] for i in range(fight.setup.fighter_count) if fight.sheets[i].id_hash == sheet.id_hash
    )
    text = tr(
        "RES {full_hp}, AUR {aur}, SAN {san}, INI {initiative}, or {laden} with its equipment",
        full_hp=spec.full_hp,
        aur=stats.CHA + stats.CONN,
        san=stats.INT + stats.PER,
        initiative=sheet.initiative,
        laden=sheet.initiative - load(fight, fighter),
    )
    yield "derived", text
    if spec.minion or spec.edge:
        text = tr(
            "{kind}, {edge:+} advantages on every roll",
            kind=tr("minion") if spec.minion else tr("full character"),
            edge=spec.edge,
        )
        yield "kind", text
    labels = dict(enumerate(weapon.name for weapon in spec.weapons)) | {
        Arm.SHIELD: tr("shield"),
        Arm.BARE_HANDS: tr("bare hands"),
    }
    for arm, label in labels.items():
        weapon = sheet.weapons[arm]
        if sheet.arms >> arm & 1:
            stat = Stat(weapon.stat).name if weapon.stat != NOBODY else "FOR" if stats.FOR > stats.AGI else "AGI"
            trait = (
                tr("no Trait")
                if weapon.trait == NOBODY
                else f"{names[weapon.trait]} {spec.skills[names[weapon.trait]]}"
            )
            reach = tr(", up to {range:g} m", range=weapon.range) if weapon.range else ""
            text = tr(
                "{label}: score {score}, rolls {stat} {value} with {trait}{reach}",
                label=label,
                score=weapon.score,
                stat=stat,
                value=getattr(stats, stat),
                trait=trait,
                reach=reach,
            )
            yield "weapon", text
    if spec.armour:
        yield "armour", tr("takes {armour} off each hit", armour=spec.armour)
    for slot, (name, score) in enumerate(spec.skills.items()):
        links = [
            label for arm, label in labels.items() if has(sheet.arms, arm) and has(sheet.weapons[arm].suited, slot)
        ]
        links += [given.name for given in spec.spells if slot in spec.spell_traits(given)]
        links += [shown_word(type(spec), "uses", use) for use in spec.uses_of(name)]
        if links:
            yield "trait", tr("{name}: {text}", name=f"{name} {score}", text=", ".join(links))
    for thrust in spec.thrusts:
        figures = thrust.model_dump(exclude={"trait"}, exclude_defaults=True)
        yield "thrust", tr("{name}: {text}", name=thrust.trait, text=figures_text(figures, type(thrust)))
    for slot, given in enumerate(spec.spells):
        spell = sheet.spells[slot]
        band, time = spell_band(spell.range), CastingTime.PREPARED if spell.prepared else CastingTime.ONE_ROUND
        stat = Stat(spell_stat(fight, fighter, spell))
        net = spell_total(fight, fighter, slot, band, spell.area, time) - fighter.stats[stat]
        how = (
            tr("prepared x{prepared}", prepared=spell.prepared)
            if spell.prepared
            else tr("written, in one round" if spell.written else "in one round")
        )
        reach = f"{spell.range:g} m" if spell.range else tr("touch")
        area, effect = (shown_word(type(given), key, getattr(given, key)) for key in ("area", "effect"))
        costs = tr(
            "complexity {complexity}, {reach} {band}, area {area} {size}",
            complexity=spell.complexity,
            reach=reach,
            band=band,
            area=area,
            size=spell.area,
        )
        text = tr(
            "{name}: {effect}; {costs}; {how}, rolls {stat} with {net:+} advantages",
            name=given.name,
            effect=effect,
            costs=costs,
            how=how,
            stat=stat.name,
            net=net,
        )
        yield "spell", text
    if spec.horror is not None:
        yield "horror", tr("its enemies test against a shock, with {horror} disadvantages", horror=spec.horror)


def warnings(spec: FluidSpec, rules: Rules) -> Iterator[tuple[str, str]]:
    yield from _weapons_without_trait(spec) or _misspelt_traits(spec)
    for name, score in spec.skills.items():
        uses = set(spec.uses_of(name))
        if score < 0 and uses and uses <= {"survival", "will", "assist"}:
            text = tr(
                '"{name}" does nothing: a survival test has no disadvantages but those of its wound (4.4.3).', name=name
            )
            yield "uses", text
        elif uses == {"spell"} and not spec.spells:
            text = tr('"{name}" does nothing: it has no spells. Add some, such as spells = ["fire dart"].', name=name)
            yield "skills", text
        elif uses and uses <= {"survival", "will"} and rules["simple_wounds"]:
            yield "uses", tr('"{name}" does nothing: simple_wounds leaves no survival tests.', name=name)
    for weapon in spec.weapons:
        if weapon.names_its_trait and spec.skills and not spec.weapon_traits(weapon):
            text = tr(
                'the trait of {name}, "{trait}", is not among its skills, and counts as 0.',
                name=weapon.name,
                trait=weapon.trait,
            )
            yield "weapons", text
    if spec.thrusts and all(weapon.ranged for weapon in spec.weapons):
        yield "thrusts", tr("a thrust needs a melee weapon, and it has none.")


def _weapons_without_trait(spec: FluidSpec) -> list[tuple[str, str]]:
    """One warning for them all. A lesser second weapon often has no Trait, and so has a fighter with none at all."""
    spare = any(spec.skills[name] > 0 for name in spec.inert())
    declared = {
        use for name, uses in spec.uses.items() for use in uses if name in spec.skills and spec.skills[name] > 0
    }
    bare = [
        weapon.name
        for position, weapon in enumerate(spec.weapons)
        if not weapon.names_its_trait and not spec.weapon_traits(weapon)
        if ("shot" if weapon.ranged else "melee") not in declared
        if position == 0 or (spare and weapon.score >= spec.weapons[0].score)
    ]
    if not bare or not spec.skills:
        return []
    text = tr("no Trait serves its {weapons}, so it rolls the stat alone.", weapons=", ".join(bare))
    cure = tr(
        'Name one, as in weapons = [{{ name = "{name}", trait = "..." }}], or add the Trait "{name}" = 0.', name=bare[0]
    )
    return [("weapons", f"{text} {cure}")]


def _misspelt_traits(spec: FluidSpec) -> Iterator[tuple[str, str]]:
    known = [*KNOWN_TRAITS.entries, *KNOWN_TRAITS.aliases, *WEAPONS.entries, *WEAPONS.aliases]
    for name in spec.inert():
        if not spec.topics(name) and name not in spec.uses and (close := near_misses(name, known)):
            cure = tr('Did you mean "{name}"?', name=close[0])
            yield "skills", tr('no roll uses the Trait "{name}". {cure}', name=name, cure=cure)
