"""Handing a party from one fight to the next, inside the kernel."""

from ...sim.core.machine import settle
from ...sim.core.rule import cold, copy_bytes, inlined, view_at
from ...sim.core.state import NOBODY, Fight, Status
from ...sim.mechanics.abilities import carry_uses
from ...sim.mechanics.ability_effects import regenerate_at_rest
from ...sim.mechanics.casualties import set_active
from ...sim.mechanics.recovery import bring_over, recover
from .jobs import CarryOver


@inlined
def _address(carry_over: CarryOver, position: int, index: int) -> int:
    party = carry_over.party
    return party.address + position * party.stride + (carry_over.slots[index] - 1) * carry_over.fighter_bytes


@cold
def _next_by_lot(fight: Fight, last: int) -> int:
    """The fighter whose dice key comes next after that of `last`: the lowest after NOBODY, and NOBODY after all."""
    found, after = NOBODY, -1 if last == NOBODY else fight.fighters[last].key
    for index in range(fight.setup.fighter_count):
        key = fight.fighters[index].key
        if key > after and (found == NOBODY or key < fight.fighters[found].key):
            found = index
    return found


@cold
def carry_in(fight: Fight, carry_over: CarryOver, position: int) -> None:
    """Follows `begin`. Care goes by lot, or the first listed would always drink the last potion."""
    for index in range(fight.setup.fighter_count):
        if carry_over.slots[index] > 0 and carry_over.rests[index] >= 0:
            fighter = fight.fighters[index]
            before = view_at(fighter, _address(carry_over, position, index))
            bring_over(fight, fighter, before)
            carry_uses(fight, fighter, before, carry_over.rests[index])
    index = _next_by_lot(fight, NOBODY)
    while index != NOBODY:
        fighter = fight.fighters[index]
        if carry_over.slots[index] > 0 and carry_over.rests[index] >= 0 and fighter.status <= Status.DOWN:
            regenerate_at_rest(fight, fighter, carry_over.rests[index])
            recover(fight, fighter, carry_over.rests[index])
            has_arrived = fight.sheets[index].arrives <= fight.round_number
            set_active(fight, fighter, fighter.status == Status.STANDING and has_arrived)
        index = _next_by_lot(fight, index)
    settle(fight)


@cold
def carry_out(fight: Fight, carry_over: CarryOver, position: int) -> None:
    for index in range(fight.setup.fighter_count):
        if carry_over.slots[index] > 0:
            fighter = fight.fighters[index]
            copy_bytes(view_at(fighter, _address(carry_over, position, index)), fighter, carry_over.fighter_bytes)
