"""From a fighter's spec to the figures that the rules read."""

from ...core.decisions import has
from ...core.state import Gain
from ...mechanics.field import REACH
from .. import state
from ..rules.pools import size
from ..state import UNCOUNTED, DegenesisFight, DegenesisSheet, Pool, Weapon, WeaponSlot
from .gear_spec import WeaponSpec
from .notation import formula
from .spec import DegenesisSpec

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
    sheet.defence = max(1, bonus + (spec.passive_defence if spec.passive is None else spec.passive + 1))
    _write_pools(fight, sheet, spec)
    fists = WeaponSpec.model_validate({"damage": spec.bare_hands, "skill": "brawl", "natural": True})
    for slot, given in [*spec.played_weapons, (WeaponSlot.BARE_HANDS, fists)]:
        _write_weapon(fight, sheet.weapons[slot], given, spec)
        _add_to_masks(sheet, 1 << slot, given)
        sheet.harms_ego |= sheet.weapons[slot].dazed or bool(given.also_dazes)
    sheet.weapons[WeaponSlot.BARE_HANDS].edged = False
    sheet.outdo_fists = sum(1 << slot for slot, _ in spec.played_weapons if _outdoes_fists(sheet, slot))
    held = [slot for slot, given in spec.played_weapons if not given.is_innate]
    sheet.starts_with = held[0] if held and not spec.weapons[held[0]].carried else WeaponSlot.BARE_HANDS


def _outdoes_fists(sheet: DegenesisSheet, slot: int) -> bool:
    weapon, fists = sheet.weapons[slot], sheet.weapons[WeaponSlot.BARE_HANDS]
    if (
        sheet.harms_ego
        or weapon.fatal
        or weapon.scatter
        or fists.damage_dice
        or not has(sheet.melee | sheet.brawling, slot)
    ):
        return False
    pairs = (
        (size(weapon.attack), size(fists.attack)),
        (weapon.damage, fists.damage),
        (weapon.adds_triggers, fists.adds_triggers),
        (weapon.near, fists.near),
        (weapon.reach, fists.reach),
    )
    return all(its >= theirs for its, theirs in pairs)


def _write_pool(pool: Pool, base: int, spec: DegenesisSpec, *rolls: str) -> None:
    pool.skill = base
    pool.potentials = spec.potential_dice(*rolls)


def _write_pools(fight: DegenesisFight, sheet: DegenesisSheet, spec: DegenesisSpec) -> None:
    dodge = max(spec.pool("mobility"), spec.pool("stamina") if fight.rules.dodge_with_stamina else 0)
    _write_pool(sheet.initiative, spec.pool("reaction"), spec, "initiative")
    sheet.initiative.gain = Gain.INITIATIVE
    _write_pool(sheet.dodge, dodge, spec, "dodge")
    _write_pool(sheet.resist, spec.resolve, spec, "resist")
    _write_pool(sheet.last_effort, spec.resolve, spec, "last_effort")
    sheet.leadership.skill, sheet.perception.skill = spec.pool("leadership"), spec.pool("perception")
    sheet.medicine = spec.pool("medicine") if spec.skills.medicine else 0
    for skill in _COMBINED_SKILLS:
        _write_pool(getattr(sheet, skill), spec.pool(skill), spec, "combination")


def _write_weapon(fight: DegenesisFight, weapon: Weapon, given: WeaponSpec, spec: DegenesisSpec) -> None:
    ratings = given.ratings
    parry_dice = given.dice if given.parry_dice is None else given.parry_dice
    for pool, whole, rolls in ((weapon.attack, given.dice, given.rolls), (weapon.parry, parry_dice, ("parry",))):
        _write_pool(pool, spec.pool(given.skill) if whole is None else whole, spec, *rolls)
        pool.handling = given.handling if whole is None else 0
    weapon.attack.gain = Gain.ATTACK
    damage = formula(given.harm)
    weapon.damage = damage.value(spec.pool("force"), fight.rules.force_rounds_up)
    weapon.ego_damage = formula(given.also_dazes or 0).value(spec.pool("force"), fight.rules.force_rounds_up)
    weapon.damage_dice, weapon.damage_dice_divisor = damage.dice, damage.dice_divisor
    weapon.adds_triggers = damage.triggers or fight.rules.triggers_add_damage
    for triggers in range(state.MOST_POTENTIAL_TRIGGERS + 1):
        active = (potential for potential in spec.potentials if potential.triggers <= triggers)
        weapon.potential_damage[triggers] = sum(p.damage for p in active if set(p.on or ["attack"]) & set(given.rolls))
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
    weapon.fragile, weapon.piercing = "fragile" in ratings, ratings.get("piercing", 0)
    weapon.smooth_running, weapon.impact = ratings.get("smooth running", 0), ratings.get("impact", 0)
    weapon.salvoes = min(ratings.get("salvoes", 2 * weapon.double_barreled), state.MOST_SALVO)
    weapon.dazed, weapon.fatal = given.is_mental or ("dazed" in ratings and not given.also_dazes), "fatal" in ratings
    weapon.jamming, weapon.scatter = "jamming" in ratings, "scatter" in ratings
    weapon.edged = fight.rules.massive_stops_bullets if given.fires_bullets else not (weapon.blunt or weapon.dazed)


def _add_to_masks(sheet: DegenesisSheet, bit: int, given: WeaponSpec) -> None:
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
