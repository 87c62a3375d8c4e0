"""A SYSTMJ fighter's `state`, into its record and back."""

from collections.abc import Callable, Sequence
from typing import Any

from ...core.decisions import allowed, has, option
from ...core.state import Status
from ...interface.spec import StateError, item_index, item_key
from ...language.translation import tr
from ..rules.equipment import lose, set_stock
from ..state import MAX_POWERS, MOST_WAITED, SHIELD, UNCOUNTED, Card, Question, SystmjFight, SystmjFighter
from .spec import SystmjSpec
from .state_spec import SystmjState

Kit = dict[int, Any]  # gear or assets that a state may name, by slot


def _slot(kit: Kit, name: str, key: str) -> int:
    return list(kit)[item_index(list(kit.values()), name, key)]


def _names(kit: Kit) -> dict[str, int]:
    return {item_key(list(kit.values()), index): slot for index, slot in enumerate(kit)}


def _gear(spec: SystmjSpec) -> Kit:
    return dict(enumerate(spec.weapons)) | ({SHIELD: spec.shield} if spec.shield else {})


def _assets(spec: SystmjSpec) -> Kit:
    return dict(enumerate(spec.powers)) | dict(enumerate(spec.consumables, MAX_POWERS))


def write_state(fight: SystmjFight, fighter: SystmjFighter, spec: SystmjSpec, index_of: Callable[[str], int]) -> None:
    state, now = spec.state or SystmjState.model_validate({}), fight.setup.first_round
    _write_body(fighter, spec, state)
    fighter.has_defended, fighter.tended, fighter.waited = state.defended, state.tended, state.waited
    fighter.unaware = spec.unaware if state.unaware is None else state.unaware
    if state.boost:
        fighter.boost, fighter.boost_ends = state.boost.amount, now + state.boost.rounds - 1
    if state.fear:
        fighter.fear, fighter.fear_ends = state.fear.amount, now + state.fear.rounds - 1
    if state.card:
        _write_card(fight, fighter, Card[state.card.upper()])
    _write_gear(fight, fighter, _gear(spec), state)
    _write_assets(fight, fighter, _assets(spec), state)


def _write_body(fighter: SystmjFighter, spec: SystmjSpec, state: SystmjState) -> None:
    if state.dying:
        raise StateError("dying", tr('nobody bleeds to death in SYSTMJ. Remove it, and write status = "down".'))
    if fighter.status == Status.DOWN:
        fighter.hp = state.hp or 0
        if fighter.hp > 0:
            raise StateError("hp", tr("one who is down has 0 hit points or fewer. Lower it, or remove the status."))
        if 2 * fighter.hp <= -spec.full_hp:
            raise StateError("hp", tr('minus half its maximum is death. Raise it, or write status = "dead".'))
    fighter.ability_armour_lost = state.ability_armour_lost or 0
    if state.armour is not None:
        fighter.armour = state.armour


def _write_card(fight: SystmjFight, fighter: SystmjFighter, card: Card) -> None:
    sheet = fight.sheets[fighter.index]
    if fighter.unaware or fighter.status != Status.STANDING or sheet.arrives > fight.setup.first_round:
        raise StateError("card", tr("one who is unaware, out or yet to arrive lays no card. Remove it."))
    if card == Card.MOVEMENT and not (sheet.speed and allowed(fight, fighter, Question.CARD, option(card))):
        raise StateError("card", tr('it cannot move. Write card = "action".'))
    if card == Card.ACTION and fighter.routed:
        raise StateError("card", tr('the routed can only run. Write card = "movement".'))
    fighter.shown = card


def _write_gear(fight: SystmjFight, fighter: SystmjFighter, gear: Kit, state: SystmjState) -> None:
    sheet = fight.sheets[fighter.index]

    def missiles(key: str) -> list[tuple[str, int, int]]:
        found = [(name, _slot(gear, name, key), count) for name, count in getattr(state, key).items()]
        for name, slot, _ in found:
            if not has(sheet.shooters | sheet.throwables, slot):
                raise StateError(key, tr("{name} is neither shot nor thrown. Remove it.", name=name))
        return found

    for name, slot, count in missiles("ammo"):
        if count > (most := fighter.loaded[slot]):
            raise StateError("ammo", tr("{name} holds {loaded} at most. Lower it.", name=name, loaded=most))
        set_stock(fight, fighter, slot, count, fighter.spare[slot])
    for name, slot, count in missiles("spare"):
        if sheet.gear[slot].magazine == UNCOUNTED:
            raise StateError("spare", tr("{name} has no magazine. Put all that is left under `ammo`.", name=name))
        if count > (most := sheet.gear[slot].ammo - fighter.loaded[slot]):
            text = tr("{name} has {most} at most beside what is loaded. Lower it.", name=name, most=most)
            raise StateError("spare", text)
        fighter.spare[slot] = count
    for name, slot, rounds in missiles("recharging"):
        _check_delay("recharging", name, rounds, sheet.gear[slot].recharge)
        fighter.recharging |= option(slot, rounds > 0)
        fighter.charged_in[slot] = fight.setup.first_round + rounds
    for name in state.broken:
        fighter.broken |= option(_slot(gear, name, "broken"))
    lose(fight, fighter, fighter.broken)


def _write_assets(fight: SystmjFight, fighter: SystmjFighter, assets: Kit, state: SystmjState) -> None:
    sheet = fight.sheets[fighter.index]
    for name, left in state.uses.items():
        slot = _slot(assets, name, "uses")
        if (most := sheet.assets[slot].uses) == UNCOUNTED:
            text = tr("{name} has no limit of uses. Remove it, or give the Power its `uses`.", name=name)
            raise StateError("uses", text)
        if left > most:
            raise StateError("uses", tr("{name} has {most} at most. Lower it.", name=name, most=most))
        fighter.assets_used[slot] = most - left
    for name, rounds in state.ready_in.items():
        slot = _slot(assets, name, "ready_in")
        _check_delay("ready_in", name, rounds, sheet.assets[slot].recharge)
        fighter.asset_ready_in[slot] = fight.setup.first_round + rounds


def _check_delay(key: str, name: str, rounds: int, recharge: int) -> None:
    """What was used in this very round is idle for the rest of it too."""
    if rounds > recharge + 1:
        values = {"name": name, "recharge": recharge, "other": recharge + 1}
        raise StateError(
            key, tr("{name} has a recharge of {recharge}, so this is {other} at most. Lower it.", **values)
        )


def read_state(fight: SystmjFight, fighter: SystmjFighter, spec: SystmjSpec, ids: Sequence[str]) -> dict[str, Any]:
    sheet, now = fight.sheets[fighter.index], fight.round_number + 1
    gear, assets = _names(_gear(spec)), _names(_assets(spec))
    missiles = {name: slot for name, slot in gear.items() if has(sheet.shooters | sheet.throwables, slot)}
    reloaded = [slot for slot in missiles.values() if sheet.gear[slot].magazine < sheet.gear[slot].ammo < UNCOUNTED]
    loaded, uses = fighter.loaded, {name: sheet.assets[slot].uses for name, slot in assets.items()}

    def lasting(amount: int, last_round: int) -> dict[str, int]:
        return {"amount": amount, "rounds": last_round - now + 1} if amount and last_round >= now else {}

    def delays(slots: dict[str, int], ready: Any) -> dict[str, int]:
        return {name: ready[slot] - now for name, slot in slots.items() if ready[slot] > now}

    state = {
        "tended": fighter.tended,
        "waited": min(MOST_WAITED, fighter.waited + fighter.waiting),
        "ammo": {name: loaded[slot] for name, slot in missiles.items() if loaded[slot] < UNCOUNTED // 2},
        "spare": {name: fighter.spare[slot] for name, slot in missiles.items() if slot in reloaded},
        "recharging": delays(missiles, fighter.charged_in),
        "broken": [name for name, slot in gear.items() if has(fighter.broken, slot)],
        "uses": {name: most - fighter.assets_used[assets[name]] for name, most in uses.items() if most < UNCOUNTED},
        "ready_in": delays(assets, fighter.asset_ready_in),
        "boost": lasting(fighter.boost, fighter.boost_ends),
        "fear": lasting(fighter.fear, fighter.fear_ends),
    }
    state = {key: value for key, value in state.items() if value}
    state |= {"ability_armour_lost": fighter.ability_armour_lost} if fighter.ability_armour_lost else {}
    state |= {"armour": fighter.armour} if fighter.armour or sheet.armour else {}
    return state | ({"unaware": fighter.unaware} if fighter.unaware or sheet.unaware else {})
