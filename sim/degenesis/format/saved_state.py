"""A Degenesis fighter's `state`, into its record and back."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...core.decisions import has, option
from ...core.state import NOBODY, Status
from ...interface.spec import StateError, item_index, item_key, same
from ...language.translation import tr
from ...mechanics.field import SLACK
from ..rules.movement import FREE_METRES
from ..rules.weapons import load, ready
from ..rulings import Cooperation
from ..state import UNCOUNTED, DegenesisFight, DegenesisFighter, WeaponSlot
from .spec import DegenesisSpec
from .state_spec import DegenesisState

_BARE_HANDS = "bare hands"
IndexOf = Callable[[str], int]


def write_state(fight: DegenesisFight, fighter: DegenesisFighter, spec: DegenesisSpec, index_of: IndexOf) -> None:
    state = spec.state or DegenesisState.model_validate({})
    _write_wounds(fight, fighter, state, spec.hp is not None or state.hp is not None)
    _write_ego(fight, fighter, state)
    _write_pain_and_help(fight, fighter, state)
    _write_ammo(fight, fighter, spec, state)
    _write_hands(fight, fighter, spec, state)
    if state.aims_at:
        fighter.aims_at = _enemy(fight, fighter, "aims_at", state.aims_at, index_of)
        _write_aim(fight, fighter, spec, state)
    elif state.aims_with:
        raise StateError("aims_with", tr("say at whom. Add aims_at."))
    _write_turn(fight, fighter, state)
    fighter.heard = state.heard
    if state.faces:
        fighter.faces = _enemy(fight, fighter, "faces", state.faces, index_of)


def _enemy(fight: DegenesisFight, fighter: DegenesisFighter, key: str, name: str, index_of: IndexOf) -> int:
    index = index_of(name)
    if fight.fighters[index].team == fighter.team:
        raise StateError(key, tr("{aims_at} is an ally. Name an enemy.", aims_at=name))
    return index


def _write_wounds(fight: DegenesisFight, fighter: DegenesisFighter, state: DegenesisState, hp_given: bool) -> None:
    """Lost hit points that the state does not place are flesh wounds first, then trauma."""
    sheet, flesh_wounds, trauma = fight.sheets[fighter.index], state.flesh_wounds, state.trauma
    if state.dying:
        raise StateError("dying", tr("nobody lingers in Degenesis. Remove this, and give its trauma."))
    if (flesh_wounds or 0) > sheet.max_flesh:
        message = tr("it can take {max_flesh}. Put the rest under `trauma`.", max_flesh=sheet.max_flesh)
        raise StateError("flesh_wounds", message)
    if state.armour_lost > sheet.armour:
        raise StateError("armour_lost", tr("its armour is {rating}. Lower it.", rating=sheet.armour))
    fighter.armour_lost = state.armour_lost
    lost = sheet.max_hp - fighter.hp if hp_given else None
    if flesh_wounds is None:
        flesh_wounds = sheet.max_flesh * bool(trauma) if lost is None else min(sheet.max_flesh, lost - (trauma or 0))
    if trauma is None:
        trauma = 0 if lost is None else max(0, lost - flesh_wounds)
    key = "trauma" if state.trauma is not None else "hp" if state.flesh_wounds is None else "flesh_wounds"
    if fighter.status != Status.DEAD:
        if trauma >= (most := sheet.max_trauma):
            message = tr('{max_trauma} trauma kills it. Lower its wounds, or add status = "dead".', max_trauma=most)
            raise StateError(key, message)
        if flesh_wounds < 0 or lost not in (None, flesh_wounds + trauma):
            raise StateError(key, tr("these wounds do not leave {hp} hit points. Remove hp.", hp=fighter.hp))
    fighter.flesh, fighter.trauma = sheet.max_flesh - max(0, flesh_wounds), min(trauma, sheet.max_trauma)
    if lost is None:
        fighter.hp = sheet.max_hp - flesh_wounds - fighter.trauma


def _write_ego(fight: DegenesisFight, fighter: DegenesisFighter, state: DegenesisState) -> None:
    most, now = fight.sheets[fighter.index].max_ego, fight.setup.first_round
    if state.ego is not None:
        if state.ego > most:
            raise StateError("ego", tr("it is above the maximum of {most}. Lower it, or set max_ego.", most=most))
        fighter.ego = state.ego
    fighter.collapsed, fighter.effort_spent = fighter.ego == 0, state.effort_spent
    if fighter.collapsed and state.effort_spent and fighter.status == Status.STANDING:
        raise StateError("effort_spent", tr('with no Ego and no last effort it is out. Add status = "down".'))
    if state.last_effort and not fighter.collapsed:
        raise StateError("last_effort", tr("only the collapsed make a last effort. Add ego = 0, or remove this."))
    fighter.effort_round = _this_round_or_next(fight, "last_effort", state.last_effort or now)


def _this_round_or_next(fight: DegenesisFight, key: str, number: int) -> int:
    now = fight.setup.first_round
    if number not in (now, now + 1):
        raise StateError(key, tr("it must be this round or the next. Write {now} or {other}.", now=now, other=now + 1))
    return number


def _write_pain_and_help(fight: DegenesisFight, fighter: DegenesisFighter, state: DegenesisState) -> None:
    if state.painless_until:
        fighter.painless_until = _this_round_or_next(fight, "painless_until", state.painless_until)
    if given := state.help:
        pooled = fight.rules.cooperation == Cooperation.POOLED
        if given.dice if pooled else given.successes + given.triggers:
            usual = tr("successes and triggers") if pooled else tr("dice")
            message = tr("under this ruling on cooperation, help is {usual}. Give only those.", usual=usual)
            raise StateError("help", message)
        if given.triggers > given.successes:
            raise StateError("help", tr("every trigger is also a success. Raise successes."))
        lent = fighter.lent
        lent.dice, lent.successes, lent.triggers = given.dice, given.successes, given.triggers
        lent.until = _this_round_or_next(fight, "help", given.until or fight.setup.first_round)


def _write_ammo(fight: DegenesisFight, fighter: DegenesisFighter, spec: DegenesisSpec, state: DegenesisState) -> None:
    sheet = fight.sheets[fighter.index]
    for key in ("ammo", "spare"):
        for name, count in getattr(state, key).items():
            slot = item_index(spec.weapons, name, key)
            magazine = sheet.weapons[slot].magazine
            if not has(sheet.loadable, slot):
                raise StateError(key, tr("{name} has no ammunition. Remove it.", name=name))
            if key == "ammo" and count > magazine:
                message = tr("{name} holds {magazine}. Put the rest under `spare`.", name=name, magazine=magazine)
                raise StateError(key, message)
            if key == "spare" and magazine == UNCOUNTED:
                raise StateError(key, tr("{name} is never reloaded. Put all that is left under `ammo`.", name=name))
            held = fighter.carried[slot]
            load(fighter, slot, count if key == "ammo" else held.loaded, count if key == "spare" else held.spare)


def _mask(spec: DegenesisSpec, key: str, names: Iterable[str], fit: int, why_not: str) -> int:
    mask = 0
    for name in names:
        slot = item_index(spec.weapons, name, key)
        if not has(fit, slot):
            raise StateError(key, tr("{name} {why_not}. Remove it.", name=name, why_not=why_not))
        mask |= option(slot)
    return mask


def _write_hands(fight: DegenesisFight, fighter: DegenesisFighter, spec: DegenesisSpec, state: DegenesisState) -> None:
    sheet, slots = fight.sheets[fighter.index], range(len(spec.weapons))
    can_stick = sum(option(slot) for slot in slots if sheet.weapons[slot].jamming or sheet.weapons[slot].impact)
    fighter.stuck = _mask(spec, "unready", state.unready, can_stick, tr("has neither jamming nor impact"))
    fighter.dropped = _mask(spec, "dropped", state.dropped, ~sheet.innate, tr("cannot be dropped"))
    for name, (x, y) in state.dropped.items():
        lies = fighter.carried[item_index(spec.weapons, name, "dropped")]
        lies.x, lies.y = x, y
    stowed = _mask(spec, "packed", state.packed or (), ~sheet.innate & ~fighter.dropped, tr("is natural or dropped"))
    fighter.broken = _mask(spec, "broken", state.broken, ~stowed, tr("is still in the pack"))
    away = sheet.innate | fighter.dropped | stowed | fighter.broken | ~sheet.owned
    if state.weapon and (same(state.weapon, _BARE_HANDS) or same(state.weapon, "mains nues")):
        fighter.weapon = WeaponSlot.BARE_HANDS
    elif state.weapon:
        why_not = tr("is natural, dropped, packed, broken or left out, and so is not in hand")
        _mask(spec, "weapon", [state.weapon], ~away, why_not)
        fighter.weapon = item_index(spec.weapons, state.weapon, "weapon")
    elif has(away, fighter.weapon):
        fighter.weapon = WeaponSlot.BARE_HANDS
    fighter.packed = fighter.packed & ~away & ~option(fighter.weapon) if state.packed is None else stowed
    for name, done in state.progress.items():
        slot = item_index(spec.weapons, name, "progress")
        needed = fight.rules.unpacking_actions if has(fighter.packed, slot) else sheet.weapons[slot].reload
        if done >= needed:
            message = tr(
                "{name} is unpacked or reloaded by action {needed}. Write less than that.", name=name, needed=needed
            )
            raise StateError("progress", message)
        fighter.carried[slot].work = done


def _write_aim(fight: DegenesisFight, fighter: DegenesisFighter, spec: DegenesisSpec, state: DegenesisState) -> None:
    sheet = fight.sheets[fighter.index]
    fighter.aims_with = item_index(spec.weapons, state.aims_with, "aims_with") if state.aims_with else fighter.weapon
    held = (sheet.innate | option(fighter.weapon)) & ready(fight, fighter)
    if fighter.collapsed or not has(held & sheet.projectiles & ~sheet.thrown, fighter.aims_with):
        message = tr("aiming takes Ego left, and a loaded weapon in hand. Set `weapon`, or remove this.")
        raise StateError("aims_at", message)


def _write_turn(fight: DegenesisFight, fighter: DegenesisFighter, state: DegenesisState) -> None:
    """Whoever has a score, or has acted, neither bids nor rolls initiative in this round."""
    sheet = fight.sheets[fighter.index]
    for key in ("actions", "held_actions", "ego_dice"):
        if getattr(state, key) and fighter.collapsed:
            raise StateError(key, tr("the collapsed have no actions. Remove this."))
        if state.initiative is None and (state.actions is not None if key == "actions" else getattr(state, key)):
            raise StateError(key, tr("this comes with a roll of initiative. Add its score, as initiative."))
    if state.ego_dice > sheet.most_bid:
        raise StateError("ego_dice", tr("it bids {most_bid} at most. Lower it.", most_bid=sheet.most_bid))
    if state.moved > sheet.speed:
        raise StateError("moved", tr("it moves {speed:g} m in a round. Lower it.", speed=sheet.speed))
    fighter.has_rolled = state.initiative is not None or fighter.acted
    fighter.initiative = state.initiative or 0
    if fighter.has_rolled and not fighter.collapsed:
        fighter.actions = int(not fighter.acted) if state.actions is None else state.actions
    if fight.first_to_act == fighter.index and (fighter.collapsed or state.actions == 0):
        message = tr("it cannot act. Give the turn in [now] to another.")
        raise StateError("ego" if fighter.collapsed else "actions", message)
    if state.move_due and (state.actions != 0 or not fight.rules.move_after_defence):
        raise StateError("move_due", tr("this needs actions = 0, and the ruling move_after_defence."))
    fighter.move_due = state.move_due
    fighter.guards, fighter.ego_dice = state.held_actions, state.ego_dice
    fighter.moved, fighter.on_the_move = state.moved, state.moved > FREE_METRES + SLACK


def read_state(
    fight: DegenesisFight, fighter: DegenesisFighter, spec: DegenesisSpec, ids: Sequence[str]
) -> dict[str, Any]:
    sheet, lent, now = fight.sheets[fighter.index], fighter.lent, fight.round_number + 1
    names = {slot: item_key(spec.weapons, slot) for slot in range(len(spec.weapons))}
    carried = [(slot, name, fighter.carried[slot], sheet.weapons[slot]) for slot, name in names.items()]
    shooters = [(name, held, weapon) for slot, name, held, weapon in carried if has(sheet.loadable, slot)]
    lent_now = {key: getattr(lent, key) for key in ("dice", "successes", "triggers") if getattr(lent, key)}
    aims = fighter.active and fighter.aims_at != NOBODY
    state = {
        "trauma": fighter.trauma,
        "last_effort": fighter.collapsed and fighter.active and fighter.effort_round,
        "effort_spent": fighter.effort_spent,
        "painless_until": fighter.painless_until >= now and fighter.painless_until,
        "help": lent.until >= now and lent_now and lent_now | {"until": lent.until},
        "weapon": names.get(fighter.weapon, _BARE_HANDS),
        "ammo": {name: held.loaded for name, held, _ in shooters if held.loaded != UNCOUNTED},
        "spare": {
            name: held.spare
            for name, held, weapon in shooters
            if weapon.magazine != UNCOUNTED and held.spare < UNCOUNTED // 2
        },
        "progress": {name: held.work for _, name, held, _ in carried if held.work},
        "packed": [name for slot, name in names.items() if has(fighter.packed, slot)],
        "unready": [name for slot, name in names.items() if has(fighter.stuck, slot)],
        "dropped": {name: [held.x, held.y] for slot, name, held, _ in carried if has(fighter.dropped, slot)},
        "broken": [name for slot, name in names.items() if has(fighter.broken, slot)],
        "armour_lost": fighter.armour_lost,
        "heard": fighter.heard,
        "faces": fighter.faces != NOBODY and fight.fighters[fighter.faces].active and ids[fighter.faces],
        "aims_at": aims and ids[fighter.aims_at],
        "aims_with": aims and fighter.aims_with != fighter.weapon and names[fighter.aims_with],
    }
    said = {key: value for key, value in state.items() if value or (key == "packed" and sheet.starts_packed)}
    return {"ego": fighter.ego} | said
