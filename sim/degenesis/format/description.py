"""A fighter in words: its sheet, the keys of it that do nothing, and its condition in a fight."""

from collections.abc import Iterator

from ...core.decisions import has
from ...interface.gear import figures_text
from ...interface.narration import counted
from ...interface.system import Rules
from ...language.translation import tr
from ..events import weapon_name
from ..rules.pools import pain, size
from ..rules.wounds import armour_left
from ..state import UNCOUNTED, DegenesisFight, DegenesisFighter, DegenesisSheet, WeaponSlot
from .gear_spec import NO_RATING
from .notation import Formula
from .spec import ATTACK_ROLLS, USUAL_DEFENCE, DegenesisSpec


def describe(fight: DegenesisFight, sheet: DegenesisSheet, spec: DegenesisSpec) -> Iterator[tuple[str, str]]:
    ego = str(sheet.max_ego)
    if sheet.start_ego < sheet.max_ego:
        ego = tr("{start_ego} of {max_ego}", start_ego=sheet.start_ego, max_ego=sheet.max_ego)
    limits = {"max_flesh": sheet.max_flesh, "max_trauma": sheet.max_trauma, "ego": ego, "most_bid": sheet.most_bid}
    yield "health", tr("flesh wounds {max_flesh}, trauma {max_trauma}, Ego {ego}, bids up to {most_bid}", **limits)
    dice = {"initiative": size(sheet.initiative), "dodge": size(sheet.dodge), "resist": size(sheet.resist)}
    pools = tr("initiative {initiative}D, dodge {dodge}D, mental defence {resist}D", **dice)
    derived = {"pools": pools, "defence": sheet.defence, "speed": sheet.speed}
    yield "derived", tr("{pools}, passive defence {defence}, move {speed:g} m", **derived)
    for slot, given in spec.played_weapons:
        weapon = sheet.weapons[slot]
        harm = tr("to Ego") if weapon.dazed else tr("of bullet damage") if given.fires_bullets else tr("damage", "harm")
        text = tr(
            "{name}: {attack}D for {damage} {harm}{held} ({figures})",
            name=given.name,
            attack=size(weapon.attack),
            damage=Formula(weapon.damage, 0, weapon.damage_dice, weapon.damage_dice_divisor),
            harm=harm,
            held=tr(", in hand") if slot == sheet.starts_with else "",
            figures=given.figures(),
        )
        yield "weapon", text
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
        text = tr("this includes the +1 for being up and aware. For a printed defence of 1, write passive = 1 instead.")
        yield "passive_defence", text
    if spec.full_ego > spec.natural_ego and not spec.max_ego:
        yield "ego", tr("its pools give {natural} Ego. It plays with {ego}.", natural=spec.natural_ego, ego=spec.ego)
    if spec.armour and spec.armour.ratings.get("bulletproof", spec.armour.rating) < spec.armour.rating:
        rating = spec.armour.rating
        text = tr("bulletproof replaces its rating of {rating}, and so weakens it against bullets.", rating=rating)
        yield "armour", text
    if spec.armour and NO_RATING in (spec.armour.left_out or ()):
        yield "armour", tr("{name} lacks a rating, which counts as 0. Add one.", name=spec.armour.name)
    whole_sheet = "skills" in (spec.set_aside or {})  # lists every skill, whether or not it was meant to serve
    better_stamina = spec.skills.stamina and spec.pool("stamina") > spec.pool("mobility")
    if better_stamina and not rules["dodge_with_stamina"] and not whole_sheet:
        yield "skills", tr("stamina does nothing in a fight, unless [rules] has dodge_with_stamina = true.")
    if spec.skills.medicine and not rules["first_aid"]:
        yield "skills", tr("medicine does nothing, unless [rules] has first_aid = true.")
    for weapon in spec.weapons:
        if weapon.lacks_range:
            yield "weapons", tr("{name} has no range, and so is left out. Add one, in metres.", name=weapon.name)
        if weapon.ratings.get("salvoes", 0) > (weapon.rounds_held or UNCOUNTED):
            yield "weapons", tr("{name} holds too few rounds for its longest salvo.", name=weapon.name)
    used = {"brawl", "attack"} | {roll for weapon in spec.weapons for roll in weapon.rolls}
    for potential in spec.potentials:
        if potential.on and set(potential.on) <= set(ATTACK_ROLLS) - used:
            names = " or ".join(potential.on)
            yield "potentials", tr("{name} does nothing without a {names} weapon.", name=potential.name, names=names)


def condition(fight: DegenesisFight, fighter: DegenesisFighter, spec: DegenesisSpec) -> Iterator[str]:
    """How it is doing now. A sealed bid has not yet come off its Ego, so nothing here gives it away."""
    sheet = fight.sheets[fighter.index]
    if fighter.trauma:
        trauma, most, ignored = fighter.trauma, sheet.max_trauma, "" if pain(fight, fighter) else tr(", ignored")
        yield tr("trauma {trauma} of {max_trauma}{ignored}", trauma=trauma, max_trauma=most, ignored=ignored)
    if not fighter.active:
        return
    yield tr("collapsed") if fighter.collapsed else tr("Ego {ego} of {max_ego}", ego=fighter.ego, max_ego=sheet.max_ego)
    if fighter.weapon != WeaponSlot.BARE_HANDS:
        held, loaded = weapon_name(spec, fighter.weapon), fighter.carried[fighter.weapon].loaded
        if has(sheet.loadable, fighter.weapon) and loaded != UNCOUNTED:
            held += tr(" ({loaded} left)" if has(sheet.thrown, fighter.weapon) else " ({loaded} loaded)", loaded=loaded)
        yield held + (tr(" not ready") if has(fighter.stuck, fighter.weapon) else "")
    for slot, weapon in enumerate(spec.weapons):
        if has(fighter.dropped, slot):
            yield tr("{name} on the ground", name=weapon.name)
        if has(fighter.broken, slot):
            yield tr("{name} in pieces", name=weapon.name)
    if fighter.armour_lost:
        yield tr("armour down to {rating}", rating=armour_left(fight, fighter))
    if not fight.between_rounds and fighter.actions + fighter.guards:
        yield counted(fighter.actions + fighter.guards, "{count} action left", "{count} actions left")
    if fighter.aims_at >= 0:
        yield tr("aiming")
