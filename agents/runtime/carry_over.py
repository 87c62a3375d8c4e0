"""Handing a party from one fight to the next, inside the kernel."""

from ...sim.core.machine import settle
from ...sim.core.rule import cold, copy_bytes, inlined, view_at
from ...sim.core.state import NOBODY, Fight, Status
from ...sim.mechanics.casualties import set_active
from ...sim.mechanics.recovery import bring_over, recover
from .jobs import Relay


@inlined
def _address(relay: Relay, position: int, index: int) -> int:
    return relay.party.address + position * relay.party.stride + (relay.slots[index] - 1) * relay.fighter_bytes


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
def take_over(fight: Fight, relay: Relay, position: int) -> None:
    """Follows `begin`. Care goes by lot, or the first listed would always drink the last potion."""
    for index in range(fight.setup.fighter_count):
        if relay.slots[index] > 0 and relay.rests[index] >= 0:
            fighter = fight.fighters[index]
            bring_over(fight, fighter, view_at(fighter, _address(relay, position, index)))
    index = _next_by_lot(fight, NOBODY)
    while index != NOBODY:
        fighter = fight.fighters[index]
        if relay.slots[index] > 0 and relay.rests[index] >= 0 and fighter.status <= Status.DOWN:
            recover(fight, fighter, relay.rests[index])
            has_arrived = fight.sheets[index].arrives <= fight.round_number
            set_active(fight, fighter, fighter.status == Status.STANDING and has_arrived)
        index = _next_by_lot(fight, index)
    settle(fight)


@cold
def hand_on(fight: Fight, relay: Relay, position: int) -> None:
    for index in range(fight.setup.fighter_count):
        if relay.slots[index] > 0:
            fighter = fight.fighters[index]
            copy_bytes(view_at(fighter, _address(relay, position, index)), fighter, relay.fighter_bytes)
