"""From a fighter's spec to the figures that the rules read."""

from collections.abc import Iterator

from ...interface.gear import figures_text
from ...interface.system import Rules
from ...language.translation import tr
from ...mechanics.field import REACH
from ..rules.pools import size
from ..state import (
    MOST_POTENTIAL_TRIGGERS,
    MOST_SALVO,
    UNCOUNTED,
    DegenesisFight,
    DegenesisSheet,
    Pool,
    Weapon,
    WeaponSlot,
)
from .gear_spec import WeaponSpec
from .notation import Formula, formula
from .spec import ATTACK_ROLLS, USUAL_DEFENCE, DegenesisSpec, PotentialSpec

MUZZLE_LOADING = 2  # actions

_COMBINED_SKILLS = ("brawl", "focus", "mobility", "reaction", "stealth", "toughness", "willpower")
_MASK_OF_SKILL = {"brawl": "brawling", "melee": "melee", "projectiles": "projectiles"}


def write_sheet(fight: DegenesisFight, sheet: DegenesisSheet, spec: DegenesisSpec) -> None:
    """`max_hp` changes the flesh wounds, and the trauma only when nothing else is left."""
    sheet.max_trauma = min(spec.natural_trauma, spec.full_hp)
    sheet.max_flesh = spec.full_hp - sheet.max_trauma
    sheet.max_ego = spec.full_ego
    sheet.start_ego = spec.ego or spec.full_ego
    sheet.most_bid = spec.most_bid
    sheet.speed = spec.pool("athletics") if spec.speed is None else spec.speed
    if spec.armour:
        ratings = spec.armour.ratings
        sheet.armour = spec.armour.rating
        sheet.bulletproof, sheet.massive = ratings.get("bulletproof", 0), ratings.get("massive", 0)
        sheet.unstable = min((ratings[name] for name in ("unstable", "brittle") if name in ratings), default=0)
    bonus = sum(potential.defence for potential in spec.potentials) + (spec.shield.defence if spec.shield else 0)
    sheet.defence = max(1, spec.standing_defence + bonus)
    _write_pools(fight, sheet, spec)
    fists = WeaponSpec.model_validate({"damage": spec.bare_hands, "skill": "brawl", "natural": True})
    for slot, given in [*_played_weapons(spec), (WeaponSlot.BARE_HANDS, fists)]:
        _write_weapon(fight, sheet.weapons[slot], given, spec)
        _sort_weapon(sheet, 1 << slot, given)
        sheet.harms_ego |= sheet.weapons[slot].dazed or bool(given.also_dazes)
    sheet.weapons[WeaponSlot.BARE_HANDS].edged = False
    held = (slot for slot, given in _played_weapons(spec) if not given.is_innate)
    first = next(held, WeaponSlot.BARE_HANDS)
    sheet.starts_with = (
        first if first == WeaponSlot.BARE_HANDS or not spec.weapons[first].carried else WeaponSlot.BARE_HANDS
    )


def _played_weapons(spec: DegenesisSpec) -> list[tuple[int, WeaponSpec]]:
    return [(slot, given) for slot, given in enumerate(spec.weapons) if given.harm is not None]


def _write_pool(pool: Pool, base: int, spec: DegenesisSpec, *rolls: str) -> None:
    pool.skill = base
    pool.potentials = spec.potential_dice(*rolls)


def _write_pools(fight: DegenesisFight, sheet: DegenesisSheet, spec: DegenesisSpec) -> None:
    dodge = max(spec.pool("mobility"), spec.pool("stamina") if fight.rules.dodge_with_stamina else 0)
    _write_pool(sheet.initiative, spec.pool("reaction"), spec, "initiative")
    _write_pool(sheet.dodge, dodge, spec, "dodge")
    _write_pool(sheet.resist, spec.resolve, spec, "resist")
    _write_pool(sheet.last_effort, spec.resolve, spec, "last_effort")
    sheet.leadership.skill, sheet.perception.skill = spec.pool("leadership"), spec.pool("perception")
    sheet.medicine = spec.pool("medicine") if spec.skills.medicine else 0
    for skill in _COMBINED_SKILLS:
        _write_pool(getattr(sheet, skill), spec.pool(skill), spec, "combination")


def _rolls_of(given: WeaponSpec) -> tuple[str, ...]:
    return ("mental",) if given.is_mental else ("attack", given.skill)


def _adds_damage(potential: PotentialSpec, given: WeaponSpec) -> bool:
    return bool(set(potential.on or ["attack"]) & set(_rolls_of(given)))


def _write_weapon(fight: DegenesisFight, weapon: Weapon, given: WeaponSpec, spec: DegenesisSpec) -> None:
    ratings = given.ratings
    parry_dice = given.dice if given.parry_dice is None else given.parry_dice
    for pool, whole, rolls in ((weapon.attack, given.dice, _rolls_of(given)), (weapon.parry, parry_dice, ("parry",))):
        _write_pool(pool, spec.pool(given.skill) if whole is None else whole, spec, *rolls)
        pool.handling = given.handling if whole is None else 0
    damage = formula(given.harm)
    weapon.damage = damage.value(spec.pool("force"), fight.rules.force_rounds_up)
    weapon.ego_damage = formula(given.also_dazes or 0).value(spec.pool("force"), fight.rules.force_rounds_up)
    weapon.damage_dice, weapon.damage_dice_divisor = damage.dice, damage.dice_divisor
    weapon.adds_triggers = damage.triggers or fight.rules.triggers_add_damage
    for triggers in range(MOST_POTENTIAL_TRIGGERS + 1):
        active = (potential for potential in spec.potentials if potential.triggers <= triggers)
        weapon.potential_damage[triggers] = sum(p.damage for p in active if _adds_damage(p, given))
    weapon.near, weapon.far = given.range or (REACH, REACH)
    if given.is_mental:
        weapon.near = weapon.far
    weapon.reach = weapon.far * (fight.rules.range_limit if given.skill == "projectiles" else 1)
    weapon.ammo = (1 if given.thrown else UNCOUNTED) if given.ammo is None else given.ammo
    weapon.magazine = given.rounds_held or UNCOUNTED
    weapon.reload = given.reload or (MUZZLE_LOADING if "muzzle loader" in ratings else 1)
    weapon.starts_loaded = given.loaded is not False
    weapon.rounds_a_reload = ratings.get("single loader", UNCOUNTED)
    _write_qualities(fight, weapon, given)


def _write_qualities(fight: DegenesisFight, weapon: Weapon, given: WeaponSpec) -> None:
    ratings = given.ratings
    weapon.blunt, weapon.armour_piercing = "blunt" in ratings, "armour piercing" in ratings
    weapon.double_barreled, weapon.thunder_strike = "double barreled" in ratings, "thunder strike" in ratings
    weapon.fragile = "fragile" in ratings
    weapon.smooth_running, weapon.impact = ratings.get("smooth running", 0), ratings.get("impact", 0)
    weapon.salvoes, weapon.piercing = (
        min(ratings.get("salvoes", 2 * weapon.double_barreled), MOST_SALVO),
        ratings.get("piercing", 0),
    )
    weapon.dazed, weapon.fatal = given.is_mental or ("dazed" in ratings and not given.also_dazes), "fatal" in ratings
    weapon.jamming, weapon.scatter = "jamming" in ratings, "scatter" in ratings
    weapon.edged = fight.rules.massive_stops_bullets if given.fires_bullets else not (weapon.blunt or weapon.dazed)


def _sort_weapon(sheet: DegenesisSheet, bit: int, given: WeaponSpec) -> None:
    masks = {
        "owned": True,
        _MASK_OF_SKILL.get(given.skill, "mental"): True,
        "firearms": given.fires_bullets,
        "loadable": given.skill == "projectiles" or given.magazine,
        "thrown": given.thrown,
        "innate": given.is_innate,
        "starts_packed": given.carried == "pack",
    }
    for mask, belongs in masks.items():
        if belongs:
            setattr(sheet, mask, getattr(sheet, mask) | bit)


def describe(fight: DegenesisFight, sheet: DegenesisSheet, spec: DegenesisSpec) -> Iterator[tuple[str, str]]:
    ego = (
        tr("{start_ego} of {max_ego}", start_ego=sheet.start_ego, max_ego=sheet.max_ego)
        if sheet.start_ego < sheet.max_ego
        else sheet.max_ego
    )
    yield (
        "health",
        tr(
            "flesh wounds {max_flesh}, trauma {max_trauma}, Ego {ego}, bids up to {most_bid}",
            max_flesh=sheet.max_flesh,
            max_trauma=sheet.max_trauma,
            ego=ego,
            most_bid=sheet.most_bid,
        ),
    )
    pools = tr(
        "initiative {initiative}D, dodge {dodge}D, mental defence {resist}D",
        initiative=size(sheet.initiative),
        dodge=size(sheet.dodge),
        resist=size(sheet.resist),
    )
    yield (
        "derived",
        tr(
            "{pools}, passive defence {defence}, move {speed:g} m",
            pools=pools,
            defence=sheet.defence,
            speed=sheet.speed,
        ),
    )
    for slot, given in _played_weapons(spec):
        weapon = sheet.weapons[slot]
        harm = tr("to Ego") if weapon.dazed else tr("of bullet damage") if given.fires_bullets else tr("damage", "harm")
        held = tr(", in hand") if slot == sheet.starts_with else ""
        yield (
            "weapon",
            tr(
                "{name}: {attack}D for {damage} {harm}{held} ({figures})",
                name=given.name,
                attack=size(weapon.attack),
                damage=Formula(weapon.damage, 0, weapon.damage_dice, weapon.damage_dice_divisor),
                harm=harm,
                held=held,
                figures=given.figures(),
            ),
        )
    fists = sheet.weapons[WeaponSlot.BARE_HANDS]
    yield "weapon", tr("bare hands: {attack}D for {damage} damage", attack=size(fists.attack), damage=fists.damage)
    if spec.armour:
        yield "armour", tr("{name}: {figures}", name=spec.armour.name, figures=spec.armour.figures())
    if spec.shield:
        yield "shield", tr("{name}: {figures}", name=spec.shield.name, figures=spec.shield.figures())
    for potential in (potential for potential in spec.potentials if potential.is_played):
        figures = potential.model_dump(exclude={"name"}, exclude_defaults=True)
        yield "Potential", tr("{name}: {figures}", name=potential.name, figures=figures_text(figures))


def warnings(spec: DegenesisSpec, rules: Rules) -> Iterator[tuple[str, str]]:
    if spec.max_flesh_wounds is not None and spec.max_hp not in (None, spec.natural_hp()):
        yield "max_flesh_wounds", tr("max_hp overrides it.")
    if spec.max_trauma and spec.max_trauma > spec.full_hp:
        yield "max_trauma", tr("max_hp holds it to {full_hp}.", full_hp=spec.full_hp)
    if spec.passive_defence < USUAL_DEFENCE:
        yield (
            "passive_defence",
            tr("this includes the +1 for being up and aware. For a printed defence of 1, write passive = 1 instead."),
        )
    if spec.full_ego > spec.natural_ego and not spec.max_ego:
        yield "ego", tr("its pools give {natural} Ego. It plays with {ego}.", natural=spec.natural_ego, ego=spec.ego)
    if spec.armour and spec.armour.ratings.get("bulletproof", spec.armour.rating) < spec.armour.rating:
        yield (
            "armour",
            tr(
                "bulletproof replaces its rating of {rating}, and so weakens it against bullets.",
                rating=spec.armour.rating,
            ),
        )
    whole_sheet = "skills" in (spec.set_aside or {})  # lists every skill, whether or not it was meant to serve
    better_stamina = spec.skills.stamina and spec.pool("stamina") > spec.pool("mobility")
    if better_stamina and not rules["dodge_with_stamina"] and not whole_sheet:
        yield "skills", tr("stamina does nothing in a fight, unless [rules] has dodge_with_stamina = true.")
    if spec.skills.medicine and not rules["first_aid"]:
        yield "skills", tr("medicine does nothing, unless [rules] has first_aid = true.")
    for weapon in spec.weapons:
        if weapon.ratings.get("salvoes", 0) > (weapon.rounds_held or UNCOUNTED):
            yield "weapons", tr("{name} holds too few rounds for its longest salvo.", name=weapon.name)
    used = {"brawl", "attack"} | {roll for weapon in spec.weapons for roll in _rolls_of(weapon)}
    for potential in spec.potentials:
        if potential.on and set(potential.on) <= set(ATTACK_ROLLS) - used:
            yield (
                "potentials",
                tr(
                    "{name} does nothing without a {names} weapon.",
                    name=potential.name,
                    names=" or ".join(potential.on),
                ),
            )
