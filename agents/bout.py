"""A scenario on the engine, driven from Python."""

from collections.abc import Collection, Iterator
from threading import Event
from typing import Any

import numpy as np

from ..scenarios import Scenario
from ..scenarios.staging import stage
from ..sim import records
from ..sim.decisions import is_legal, legal_answer
from ..sim.narration import Happening, Narrator, Told, drain
from ..sim.state import MAX_EVENTS, Ending
from .kernel import MOST_FIGHT_ROWS, MOST_FIGHTER_ROWS, Command, Order, kernel_for
from .seats import NO_ANSWER, seat

MOST_SEED = 2**63 - 1

Columns = dict[str, np.ndarray]


class Bout:
    """Plays one fight at a time, or a batch. It belongs to one thread."""

    def __init__(self, scenario: Scenario, outside: Collection[int] = (), logged: bool = False) -> None:
        """The sides in `outside` wait for `answer`. When `logged`, `happenings` gathers the fight's events."""
        self.scenario = scenario
        self.seats = seat(scenario, outside)
        self.fight = stage(scenario)
        self.fight.log.on = logged
        self.happenings: list[Happening] = []
        self.kernel = kernel_for(scenario.system, scenario.spec.mode)
        self._order = records.new(Order)
        self._narrator, self._told = self._new_narrator(), 0

    def _new_narrator(self) -> Narrator:
        return Narrator(self.scenario.mode.lines, self.scenario.mode.reasons, self.scenario.cast)

    @property
    def over(self) -> bool:
        return self.fight.ending != Ending.UNDER_WAY

    def begin(self, seed: int, number: int) -> None:
        """Start a fight, and play on to its end or to the first question for the outside."""
        self._order.seed, self._order.number, self._order.fresh = seed, number, True
        self.seats.given = NO_ANSWER
        if self.fight.log.on:
            self.happenings, self._narrator, self._told = [], self._new_narrator(), 0
        self.play_on()

    def legal_answers(self) -> list[int]:
        return [legal_answer(self.fight, position) for position in range(self.fight.choices)]

    def answer(self, choice: int) -> None:
        if not is_legal(self.fight, choice):
            raise ValueError(f"{choice} is not among the legal answers {self.legal_answers()}")
        self.seats.given = choice
        self.play_on()

    def play_on(self) -> None:
        self._order.command = Command.PLAY
        log = self.fight.log
        while True:
            paused = self.kernel(self.fight, self.seats, self._order) == 0 or log.count >= MAX_EVENTS // 2
            if log.count:
                self.happenings += drain(self.fight)
            if not paused:
                return

    def observe(self, viewer: int) -> None:
        """Fill `fight.sight` and `fight.rows`."""
        self._order.command, self._order.viewer = Command.OBSERVE, viewer
        self.kernel(self.fight, self.seats, self._order)

    def news(self) -> Iterator[Told]:
        """What has happened since this was last called, in words."""
        untold, self._told = self.happenings[self._told :], len(self.happenings)
        return self._narrator.tell(untold)

    def batch(self, seed: int, first: int, count: int, stop: Event) -> tuple[Columns, Columns]:
        """Play up to `batch_limit` fights. Return columns for the fights, and for the fighters as fights × fighters."""
        order, size = self._order, len(self.scenario.fighters)
        if not 0 < count <= batch_limit(self.scenario):
            raise ValueError(f"a batch holds 1 to {batch_limit(self.scenario)} fights, not {count}")
        order.command, order.seed, order.number, order.fresh = Command.BATCH, seed, first, True
        order.wanted, order.done = count, 0
        while order.done < count and not stop.is_set():
            self.kernel(self.fight, self.seats, order)
        fighters = _columns(order.fighters)
        fighters.update(zip(self.scenario.mode.tallies, fighters.pop("tallies"), strict=False))
        return (
            {name: column[:count].copy() for name, column in _columns(order.fights).items()},
            {name: column[: count * size].reshape(count, size).copy() for name, column in fighters.items()},
        )


def batch_limit(scenario: Scenario) -> int:
    return min(MOST_FIGHT_ROWS, MOST_FIGHTER_ROWS // len(scenario.fighters))


def _columns(rows: Any) -> Columns:
    table = records.raw(rows).view(records.dtype(rows.declared))[0]
    return {name: table[name] for name in table.dtype.names}
