"""Handing a party from one fight to the next, inside the kernel."""

from ..sim.casualties import set_active
from ..sim.machine import settle
from ..sim.recovery import bring_over, recover
from ..sim.rule import copy_bytes, inlined, rare, viewed
from ..sim.state import Fight, Status
from .jobs import Relay


@inlined
def _address(relay: Relay, position: int, index: int) -> int:
    return relay.party.address + position * relay.party.stride + (relay.slots[index] - 1) * relay.fighter_bytes


@rare
def take_over(fight: Fight, relay: Relay, position: int) -> None:
    """Follows `begin`."""
    for index in range(fight.setup.fighter_count):
        if relay.slots[index] > 0 and relay.rests[index] >= 0:
            fighter = fight.fighters[index]
            bring_over(fight, fighter, viewed(fighter, _address(relay, position, index)))
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if relay.slots[index] > 0 and relay.rests[index] >= 0 and fighter.status <= Status.DOWN:
            recover(fight, fighter, relay.rests[index])
            has_arrived = fight.sheets[index].arrives <= fight.round_number
            set_active(fight, fighter, fighter.status == Status.STANDING and has_arrived)
    settle(fight)


@rare
def hand_on(fight: Fight, relay: Relay, position: int) -> None:
    for index in range(fight.setup.fighter_count):
        if relay.slots[index] > 0:
            fighter = fight.fighters[index]
            copy_bytes(viewed(fighter, _address(relay, position, index)), fighter, relay.fighter_bytes)
