"""The compiled entry point, one for each system and mode, and the orders that it takes."""

from enum import IntEnum
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Annotated

from ..sim import catalogue
from ..sim.dice import fight_key
from ..sim.jit.kernel import Kernel, build
from ..sim.machine import begin
from ..sim.records import Int8, Int16, Int32, Record, Slots
from ..sim.rule import rule
from ..sim.sight import observe
from ..sim.state import MAX_TALLIES, Ending, Fight
from .loop import play
from .seats import Seats

# Python hears Ctrl-C only between calls, so a call takes no more steps than this.
STEPS_A_CALL = 300_000
MOST_FIGHT_ROWS = 4096
MOST_FIGHTER_ROWS = 32_768


class Command(IntEnum):
    PLAY = 0  # go on with one fight
    OBSERVE = 1
    BATCH = 2  # play fights one after another, and keep their rows


class FightRows(Record):
    winner: Annotated[Slots[Int8], MOST_FIGHT_ROWS]
    ending: Annotated[Slots[Int8], MOST_FIGHT_ROWS]
    rounds: Annotated[Slots[Int16], MOST_FIGHT_ROWS]


Column = Annotated[Slots[Int32], MOST_FIGHTER_ROWS]


class FighterRows(Record):
    status: Annotated[Slots[Int8], MOST_FIGHTER_ROWS]
    dying: Annotated[Slots[bool], MOST_FIGHTER_ROWS]
    out_round: Annotated[Slots[Int16], MOST_FIGHTER_ROWS]
    hp: Column
    damage_dealt: Column
    damage_taken: Column
    attacks: Column
    hits: Column
    criticals: Column
    fumbles: Column
    tallies: Annotated[Slots[Column], MAX_TALLIES]


class Order(Record):
    command: int
    seed: int
    number: int  # of the fight under way
    fresh: bool  # it has yet to begin
    viewer: int
    wanted: int  # fights in the batch
    done: int
    fights: FightRows
    fighters: FighterRows


@rule
def serve(fight: Fight, seats: Seats, order: Order) -> int:
    """Carry out an order, or as much of it as one call allows. Return the steps left."""
    steps = STEPS_A_CALL
    if order.command == Command.OBSERVE:
        observe(fight, fight.fighters[order.viewer])
        return steps
    while True:
        if order.fresh:
            begin(fight, fight_key(order.seed, order.number))
            order.fresh = False
        steps = play(fight, seats, steps)
        if order.command == Command.PLAY or fight.ending == Ending.UNDER_WAY:
            return steps
        _keep_rows(fight, order)
        order.done += 1
        order.number += 1
        order.fresh = True
        if order.done == order.wanted:
            return steps


@rule
def _keep_rows(fight: Fight, order: Order) -> None:
    order.fights.winner[order.done] = fight.winner
    order.fights.ending[order.done] = fight.ending
    order.fights.rounds[order.done] = fight.round_number
    rows = order.fighters
    for index in range(fight.setup.fighter_count):
        fighter, row = fight.fighters[index], order.done * fight.setup.fighter_count + index
        rows.status[row] = fighter.status
        rows.dying[row] = fighter.dying
        rows.out_round[row] = fighter.out_round
        rows.hp[row] = fighter.hp
        rows.damage_dealt[row] = fighter.damage_dealt
        rows.damage_taken[row] = fighter.damage_taken
        rows.attacks[row] = fighter.attacks
        rows.hits[row] = fighter.hits
        rows.criticals[row] = fighter.criticals
        rows.fumbles[row] = fighter.fumbles
        for slot in range(MAX_TALLIES):
            rows.tallies[slot][row] = fighter.tallies[slot]


def sources(system: str) -> list[Path]:
    """Every file that a system's kernel may be compiled from."""
    sim = Path(catalogue.__file__).parent
    shared = [path for folder in (sim, sim / "jit", Path(__file__).parent) for path in sorted(folder.glob("*.py"))]
    return [path for path in shared if path != Path(catalogue.__file__)] + sorted((sim / system).rglob("*.py"))


_building = Lock()


def kernel_for(system: str, mode: str) -> Kernel:
    with _building:
        return _built(system, mode)


@cache
def _built(system: str, mode: str) -> Kernel:
    fight = catalogue.system(system).modes[mode].fight
    return build(f"{system}-{mode}", serve, (fight, Seats, Order), sources(system))
