"""Fail if the engine as users get it plays otherwise than the same rules run as plain Python.

Tests run the bounds-checked build, whose calling convention differs. Here `veteran` plays every shipped scenario of
every mode, in a batch, and in a logged fight, which shows every die.
"""

import os
import sys
from collections.abc import Iterator
from threading import Event

os.environ.update(NUMBA_BOUNDSCHECK="0", NUMBA_DISABLE_JIT="0")

import numpy as np

from rixe.agents.runtime.kernel import serve
from rixe.agents.runtime.simulator import Simulator
from rixe.scenarios import Scenario, load, shipped
from rixe.sim.interface import catalogue

SEED, FIGHTS = 1, 6


def both_builds(scenario: Scenario, logged: bool) -> tuple[Simulator, Simulator]:
    compiled, plain = Simulator(scenario, logged=logged), Simulator(scenario, logged=logged)
    plain.kernel = serve
    return compiled, plain


def differences(scenario: Scenario) -> Iterator[str]:
    compiled, plain = (simulator.batch(SEED, 0, FIGHTS, Event()) for simulator in both_builds(scenario, logged=False))
    for ours, theirs in zip(compiled, plain, strict=True):
        yield from (f"the column {name}" for name in ours if not np.array_equal(ours[name], theirs[name]))
    simulators = both_builds(scenario, logged=True)
    for simulator in simulators:
        simulator.begin(SEED, FIGHTS)
    if simulators[0].history != simulators[1].history:
        yield f"the events of fight {FIGHTS}"


def faults(system: str) -> Iterator[str]:
    paths = [path for path in shipped.encounters().values() if path.parent.name == system]
    scenarios = [load(path) for path in (*paths, *shipped.mirrors(system))]
    for mode in catalogue.system(system).modes.keys() - {scenario.spec.mode for scenario in scenarios}:
        yield f"{system}: no shipped scenario plays the mode {mode}"
    for scenario in scenarios:
        veterans = scenario.with_agents({side.name: "veteran" for side in scenario.sides})
        yield from (f"{system}/{scenario.name}: the builds differ in {found}" for found in differences(veterans))
    print(f"{system}: {len(scenarios)} scenarios compared", flush=True)


if __name__ == "__main__":
    sys.exit("\n".join(fault for system in sys.argv[1:] or catalogue.SYSTEMS for fault in faults(system)) or 0)
