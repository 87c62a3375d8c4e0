"""Abilities into a fight's record, and their uses in a saved round."""

from typing import Any

from ...sim.core import records
from ...sim.core.state import Ability, Dice, Fight, Fighter, Gain, Status, Trigger
from ...sim.interface.notation import dice_text, write_dice
from ...sim.interface.spec import StateError, item_index, item_key
from ...sim.interface.system import Mode
from ...sim.language.translation import tr
from ...sim.mechanics.ability_effects import envenom
from ..model.abilities import Grant, conditions_of, is_fire, is_named, plays_abilities
from ..model.conditions import write_clause
from ..scenario import Scenario


def write_abilities(fight: Fight, scenario: Scenario) -> None:
    grants, book = scenario.abilities, fight.abilities
    if not grants.entries:
        return
    fight.setup.has_abilities = True
    for index, grant in enumerate(grants.entries):
        _write_ability(book.entries[index], grant, scenario.mode)
        book.auras |= bool(grant.spec.aura) << index
        book.triggered |= bool(grant.spec.on) << index
        book.stopped_by_fire |= any(is_fire(word, scenario.mode) for word in grant.spec.stopped_by or ()) << index
    banes = [(index, word) for index, grant in enumerate(grants.entries) for word in grant.spec.stopped_by or ()]
    for sheet, fighter, owned in zip(fight.sheets, scenario.fighters, grants.owned, strict=False):
        sheet.granted.count, sheet.granted.own_count = len(owned), len(fighter.spec.abilities or ())
        for slot, index in enumerate(owned):
            sheet.granted.indexes[slot] = index
        for slot, weapon in zip(range(len(sheet.granted.stops)), getattr(fighter.spec, "weapons", ()), strict=False):
            sheet.granted.stops[slot] = sum({1 << index for index, word in banes if is_named(weapon, word)})


def _write_ability(ability: Ability, grant: Grant, mode: Mode) -> None:
    spec, conditions = grant.spec, conditions_of(grant.spec, mode)
    ability.clause_count, ability.place = len(conditions), grant.place
    for clause, condition in zip(ability.clauses, conditions, strict=False):
        write_clause(clause, condition)
    for gain in list(Gain)[1:]:
        amount = getattr(spec, gain.name.lower()) or 0
        if isinstance(amount, str):
            write_dice(ability.damage_dice, amount)
        else:
            ability.amounts[gain] = amount
    ability.multiplier = 1.0 if spec.multiplier is None else spec.multiplier
    ability.trigger = Trigger[(spec.on or "none").upper()]
    ability.limit, ability.daily = spec.limit or 0, spec.per == "day"
    if spec.aura:
        ability.to_allies, ability.to_enemies = spec.aura.allies or 0, spec.aura.enemies or 0
    if spec.poison:
        write_dice(ability.poison, spec.poison.damage)
        ability.poison_rounds = spec.poison.rounds


def write_ability_state(fight: Fight, fighter: Fighter, scenario: Scenario) -> None:
    """Raises `StateError`."""
    state = scenario.fighters[fighter.index].spec.state
    specs = [grant.spec for grant in scenario.abilities.of(fighter.index)]
    for name, spent in (state and state.ability_uses or {}).items():  # noqa: RUF021
        slot = item_index(specs, name, "ability_uses")
        if spent > (limit := specs[slot].limit or 0):
            raise StateError("ability_uses", tr("{name} has {limit} uses to spend. Lower it.", name=name, limit=limit))
        fighter.abilities.uses[slot] = spent
    if state and state.poison:
        if not plays_abilities(scenario.mode):
            raise StateError("poison", tr("poison is played in skirmishes, and not in this mode. Remove it."))
        if fighter.status != Status.DEAD:
            write_dice(dose := records.new(Dice), state.poison.damage)
            envenom(fight, fighter, dose, state.poison.rounds)
            fight.setup.has_abilities |= fighter.abilities.poisoned > 0


def read_ability_state(fight: Fight, fighter: Fighter, scenario: Scenario) -> dict[str, Any]:
    specs, own = [grant.spec for grant in scenario.abilities.of(fighter.index)], fighter.abilities
    state = {
        "ability_uses": {item_key(specs, slot): own.uses[slot] for slot in range(len(specs)) if own.uses[slot]},
        "poison": own.poisoned and {"damage": dice_text(own.poison), "rounds": own.poisoned},
    }
    return {key: value for key, value in state.items() if value}
