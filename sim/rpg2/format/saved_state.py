"""An RPG 2.0 fighter's `state`, into its record and back."""

from collections.abc import Callable, Sequence
from typing import Any

from ...core.decisions import has
from ...core.records import raw
from ...core.state import Status
from ...interface.notation import dice_text, write_dice
from ...interface.spec import StateError, item_index, item_key
from ...language.translation import tr
from ..questions import Posture, ShieldZone, WeaponSlot
from ..rules.body import break_arm
from ..rules.tables import ARMS, LEGS, MAD, UNHINGED, Part
from ..rules.wounds import gives_way
from ..state import PLENTY, Rpg2Fight, Rpg2Fighter, Weapon
from .spec import Rpg2Spec
from .state_spec import Rpg2State

_BARE_HANDS = "bare hands"
# Keys of a state, with their fields in `Carried`, then in `Ailments`.
CARRIED_FIELDS = {"ammo": "loaded", "spare": "spare", "reloading": "reloading"}
_AILMENTS = {"heart_stopped": "arrest"} | {
    key: key for key in ("burning", "choking", "airless", "suffocating", "gripped", "paralysed", "hindered")
}


def _mask(parts: Sequence[str]) -> int:
    return sum({1 << Part[name.upper()] for name in parts})


def _parts(mask: int) -> list[str]:
    return [part.name.lower() for part in Part if has(mask, part)]


def write_state(fight: Rpg2Fight, fighter: Rpg2Fighter, spec: Rpg2Spec, index_of: Callable[[str], int]) -> None:
    state = spec.state or Rpg2State.model_validate({})
    fighter.initiative = state.initiative or 0
    fighter.declared_posture = 1 + Posture[state.posture.upper()] if state.posture else 0
    if state.defences_made and not state.posture:
        raise StateError("defences_made", tr("defences come with a posture. Add one."))
    fighter.defences_made = state.defences_made
    _write_body(fight, fighter, spec, state)
    _write_care(fight, fighter, state)
    _write_arms(fight, fighter, spec, state)
    _write_mind(fight, fighter, spec, state)
    if fighter.status != Status.DEAD:
        _write_ailments(fight, fighter, state)
    if state.posture and not has(fight.sheets[fighter.index].melee_weapons, fighter.weapon):
        raise StateError("posture", tr("a posture needs a weapon to strike with. Name one under `weapon`."))
    if state.shield_hp is not None:
        if not spec.shield:
            raise StateError("shield_hp", tr("it has no shield. Remove this, or give it one."))
        if state.shield_hp > fighter.shield_hp:
            text = "its shield has {shield_hp} points at most. Lower it."
            raise StateError("shield_hp", tr(text, shield_hp=fighter.shield_hp))
        fighter.shield_hp = state.shield_hp
    fighter.shield_zone = ShieldZone[state.shield_zone.upper()]


def _write_body(fight: Rpg2Fight, fighter: Rpg2Fighter, spec: Rpg2Spec, state: Rpg2State) -> None:
    lost = [points for _, points in state.wounds]
    if any(lost) and state.hp is None and spec.hp is None:
        fighter.hp -= sum(lost)
        if fighter.hp <= 0 and fighter.status == Status.STANDING:
            raise StateError("wounds", tr('these take all its hit points. Add status = "down" or "dead".'))
    for part, points in enumerate(lost if fight.rules.local_hp else ()):
        fighter.gauges[part] -= points
        fighter.spent |= (state.spent is None and points > 0 and gives_way(fight, part, fighter.gauges[part])) << part
    if has(fighter.spent, Part.HEAD) and fighter.status != Status.DEAD:
        raise StateError("wounds", tr('such a wound to the head kills (4.8.1). Lower it, or add status = "dead".'))
    for key in ("broken", "severed"):
        if _mask(getattr(state, key)) & ~(ARMS | LEGS):
            raise StateError(key, tr("only arms and legs go here. Remove the head or the torso."))
    fighter.severed = _mask(state.severed)
    broken = _mask(state.broken) | fighter.severed
    fighter.spent |= _mask(state.spent or []) | broken
    fighter.broken = broken
    for part in Part:
        if has(broken & ARMS, part):
            break_arm(fight, fighter, part)
    fighter.prone = state.prone or broken & ~ARMS != 0
    if fighter.status != Status.DEAD:
        fighter.bleeding, fighter.doomed, fighter.failing = state.bleeding, state.doomed or state.failing, state.failing
        fighter.dying |= fighter.doomed or (state.bleeding > 0 and fight.rules.bleeding_kills)
        fight.bleeders += state.bleeding > 0


def _write_care(fight: Rpg2Fight, fighter: Rpg2Fighter, state: Rpg2State) -> None:
    """Unless the state says otherwise, one who is down with no hit points, or a spent torso, has not been tended."""
    down = fighter.status == Status.DOWN
    if state.needs_care and not down:
        raise StateError("needs_care", tr('it is for one who is down. Add status = "down".'))
    felled = not state.drained if fighter.hp <= 0 else has(fighter.spent, Part.TORSO) and not state.out_for
    needs_care = down and felled if state.needs_care is None else state.needs_care
    fighter.needs_care = needs_care and not fight.rules.rises_untended


def _write_mind(fight: Rpg2Fight, fighter: Rpg2Fighter, spec: Rpg2Spec, state: Rpg2State) -> None:
    for key in ("magic", "sanity"):
        points, most = getattr(state, key), getattr(fighter, key)
        if points is not None and points > most:
            if key == "magic":
                raise StateError(key, tr("it has {most} magic points at most. Lower it.", most=most))
            raise StateError(key, tr("it has {most} sanity points at most. Lower it.", most=most))
        setattr(fighter, key, most if points is None else points)
    if fighter.sanity <= MAD and fighter.status == Status.STANDING:
        raise StateError("sanity", tr('its mind is gone (6.5.2). Raise it, or add status = "down".'))
    fighter.routed |= fighter.sanity <= UNHINGED
    if state.out_for and fighter.status == Status.STANDING:
        raise StateError("out_for", tr('it is for one who is down. Add status = "down".'))
    fighter.drained, fighter.minutes_to_wake = state.drained, state.out_for
    for name, doses in state.doses.items():
        fighter.doses[item_index(spec.potions, name, "doses")] = doses


def _write_ailments(fight: Rpg2Fight, fighter: Rpg2Fighter, state: Rpg2State) -> None:
    ailments = fighter.ailments
    if state.heart_stopped and fighter.status != Status.DOWN:
        raise StateError("heart_stopped", tr('nobody stands with a stopped heart. Add status = "down".'))
    for key, field in _AILMENTS.items():
        setattr(ailments, field, getattr(state, key))
    if state.poison:
        write_dice(ailments.poison, state.poison.damage)
        ailments.poisoned = state.poison.rounds
    if state.ward:
        write_dice(ailments.ward, state.ward.protection)
        ailments.warded = state.ward.rounds
    fighter.helpless |= state.paralysed > 0
    fighter.dying |= state.heart_stopped > 0 or (state.burning and fighter.status == Status.DOWN)
    fight.perilous |= bool(raw(ailments).any())


def _write_arms(fight: Rpg2Fight, fighter: Rpg2Fighter, spec: Rpg2Spec, state: Rpg2State) -> None:
    sheet = fight.sheets[fighter.index]
    for key, field in CARRIED_FIELDS.items():
        for name, count in getattr(state, key).items():
            slot = item_index(spec.weapons, name, key)
            if not has(sheet.shooters | sheet.throwables, slot):
                raise StateError(key, tr("{name} neither shoots nor is thrown. Remove it.", name=name))
            if key == "ammo" and count > sheet.weapons[slot].magazine:
                text = "{name} holds {magazine}. Put the rest under `spare`."
                raise StateError(key, tr(text, name=name, magazine=sheet.weapons[slot].magazine))
            setattr(fighter.carried[slot], field, count)
            fighter.empty = fighter.empty & ~(1 << slot) | (fighter.carried[slot].loaded == 0) << slot
    fighter.usable &= ~(fighter.empty & sheet.throwables)
    for name, (x, y) in state.dropped.items():
        slot = item_index(spec.weapons, name, "dropped")
        if sheet.weapons[slot].hands == 0:
            raise StateError("dropped", tr("{name} is part of its body. Remove it.", name=name))
        fighter.dropped |= 1 << slot
        fighter.carried[slot].x, fighter.carried[slot].y = x, y
    if state.weapon:
        bare = state.weapon in (_BARE_HANDS, "mains nues")
        fighter.weapon = WeaponSlot.BARE_HANDS if bare else item_index(spec.weapons, state.weapon, "weapon")
    if not has(fighter.usable & ~fighter.dropped, fighter.weapon) and fighter.status == Status.STANDING:
        if state.weapon:
            text = "{weapon} is dropped, thrown, or needs an arm that is broken. Name another."
            raise StateError("weapon", tr(text, weapon=state.weapon))
        fighter.weapon = WeaponSlot.BARE_HANDS


def read_state(fight: Rpg2Fight, fighter: Rpg2Fighter, spec: Rpg2Spec, ids: Sequence[str]) -> dict[str, Any]:
    sheet, ailments = fight.sheets[fighter.index], fighter.ailments
    carried = {item_key(spec.weapons, slot): (slot, fighter.carried[slot]) for slot in range(len(spec.weapons))}
    counted = {name: held for name, (slot, held) in carried.items() if has(sheet.shooters | sheet.throwables, slot)}
    wounds = {part.name.lower(): sheet.gauges[part] - fighter.gauges[part] for part in Part}
    state = {
        "initiative": fighter.initiative,
        "weapon": _BARE_HANDS if fighter.weapon == WeaponSlot.BARE_HANDS else item_key(spec.weapons, fighter.weapon),
        "wounds": {part: points for part, points in wounds.items() if points},
        "broken": _parts(fighter.broken & ~fighter.severed),
        "severed": _parts(fighter.severed),
        "drained": fighter.drained,
        "out_for": fighter.minutes_to_wake,
        "doses": {item_key(spec.potions, slot): fighter.doses[slot] for slot in range(len(spec.potions))},
        "poison": ailments.poisoned and {"damage": dice_text(ailments.poison), "rounds": ailments.poisoned},
        "ward": ailments.warded and {"protection": dice_text(ailments.ward), "rounds": ailments.warded},
        **{key: getattr(ailments, field) for key, field in _AILMENTS.items()},
        "prone": fighter.prone,
        "bleeding": fighter.bleeding,
        "doomed": fighter.doomed,
        "failing": fighter.failing,
        "ammo": {name: held.loaded for name, held in counted.items() if held.loaded < PLENTY // 2},
        "spare": {
            name: held.spare for name, held in counted.items() if _counts_spares(sheet.weapons[carried[name][0]])
        },
        "reloading": {name: held.reloading for name, held in counted.items() if held.reloading},
        "dropped": {name: [held.x, held.y] for name, (slot, held) in carried.items() if has(fighter.dropped, slot)},
        "shield_zone": fighter.shield_zone and ShieldZone(fighter.shield_zone).name.lower(),
    }
    state = {key: value for key, value in state.items() if value}
    state |= {key: getattr(fighter, key) for key in ("magic", "sanity") if getattr(fighter, key) < getattr(sheet, key)}
    state |= {"spent": _parts(fighter.spent)} if "wounds" in state else {}
    state |= {"needs_care": fighter.needs_care} if fighter.status == Status.DOWN else {}
    return state | ({"shield_hp": max(0, fighter.shield_hp)} if spec.shield else {})


def _counts_spares(weapon: Weapon) -> bool:
    return weapon.ammo < PLENTY and (weapon.magazine < weapon.ammo or not weapon.starts_loaded)
