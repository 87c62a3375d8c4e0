"""Every event of a run. The log is copied out as arrays, and becomes rows a few hundred fights at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from ...agents.runtime.setup import FightSetup
from ...agents.runtime.simulator import Simulator
from ...agents.runtime.vector_pool import VectorPool
from ...scenarios import Scenario
from ...sim.core import records
from ...sim.core.events import Common
from ...sim.core.state import MAX_EVENTS, Event, Fight
from ...sim.interface.event_rows import NO_NUMBER, NONE, EventLog, mapping_of
from ...sim.language.translation import speaking

COLUMNS = (
    "fight",
    "round",
    "step",
    "kind",
    "event",
    "actor",
    "target",
    "manoeuvre",
    "style",
    "weapon",
    "roll",
    "success",
    "location",
    "damage",
)
_EVENTS_A_PART = 400_000


def _drained(fight: Fight) -> bytes:
    if (count := fight.log.count) > MAX_EVENTS:
        raise OverflowError(f"one step emitted too many events for the log ({count})")
    fight.log.count = 0
    log = records.raw(fight.log)
    dtype, start = records.dtype(fight.log.declared).fields["events"][:2]  # pyright: ignore[reportOptionalSubscript]
    return log[start : start + count * dtype.base.itemsize].tobytes()


class EventRecorder:
    """It takes the logs of consecutive fights, cut anywhere, and gives `keep` their rows."""

    def __init__(self, setup: FightSetup, first: int, keep: Callable[[pl.DataFrame], None]) -> None:
        self._scenario, self._first_round = setup.scenario, setup.fight.setup.first_round
        self._next, self._keep, self._held = first, keep, bytearray()
        self._dtype = records.dtype(Event)

    def add(self, log: bytes) -> None:
        self._held += log
        full = len(self._held) >= _EVENTS_A_PART * self._dtype.itemsize
        if full and Common.ENDS.value in np.frombuffer(log, self._dtype)["kind"]:
            self.flush()

    def flush(self) -> None:
        """A fight that is still under way stays held."""
        events = np.frombuffer(self._held, self._dtype)
        if len(ends := np.flatnonzero(events["kind"] == Common.ENDS.value)):
            self._keep(_rows(self._scenario, events[: ends[-1] + 1], self._next, self._first_round))
            self._next, self._held = self._next + len(ends), bytearray(events[ends[-1] + 1 :].tobytes())


def _rows(scenario: Scenario, events: np.ndarray, first: int, first_round: int) -> pl.DataFrame:
    """Names are enums here, which are small and quick to store."""
    specs, teams = zip(*((one.spec, scenario.teams[one.side]) for one in scenario.fighters), strict=True)
    with speaking("en"):
        log = EventLog(events, scenario.mode.lines, specs, teams)
        mapping_of(scenario.system, scenario.spec.mode)(log)
    columns, names = log.columns(first_round)
    names |= {column: [fighter.id for fighter in scenario.fighters] for column in ("actor", "target")}
    named = {
        name: pl.Series([*texts, None], dtype=pl.Enum(texts)).gather(columns[name]) for name, texts in names.items()
    }
    rows = pl.DataFrame(columns | named).with_columns(
        pl.col("fight").cast(pl.Int64) + first,
        pl.col("round", "step").cast(pl.Int32),
        *(pl.when(pl.col(name) != NO_NUMBER).then(name) for name in ("roll", "damage")),
        pl.when(pl.col("success") != NONE).then(pl.col("success") == 1),
    )
    return rows.select(COLUMNS)


def named_events(bare: pl.DataFrame) -> pl.DataFrame:
    return bare.cast(
        {name: pl.String for name, kind in bare.schema.items() if not kind.is_numeric() and kind != pl.Boolean}
    )


def listen(simulator: Simulator, hear: Callable[[bytes], None]) -> None:
    """Empty the log after each call of the kernel, which returns whenever the log is half full."""
    kernel: Any = simulator.kernel

    def draining(*given: Any) -> int:
        steps = kernel(*given)
        hear(_drained(simulator.fight))
        return steps

    simulator.kernel = draining  # pyright: ignore[reportAttributeAccessIssue]


class LoggedSetup(FightSetup):
    log = bytearray()  # that of the fight which is taking a step

    def read_log(self) -> None:
        self.log += _drained(self.fight)


class LoggedPool(VectorPool):
    """Its fights share one log, so they take their steps one at a time."""

    def __init__(self, model: LoggedSetup, size: int, max_fighters: int) -> None:
        super().__init__(model, size, max_fighters)
        self._logged, self.logs = model, [bytearray() for _ in range(size)]

    def step(self) -> None:
        due = self.envs["due"]
        waiting = np.flatnonzero(due)
        due[:] = False
        for index in waiting.tolist():
            due[index], self._logged.log = True, self.logs[index]
            super().step()
            self._logged.read_log()
            due[index] = False
        due[waiting] = True
