"""What tactics files, search and advice cost."""

import time

from speed import line, rate, ratio

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments import advise, simulate
from rixe.scenarios import Scenario
from rixe.sim.interface.catalogue import SYSTEMS

FIGHTS = 8192
DECISIONS = 150


def _played_by(scenario: Scenario, agent: str) -> Scenario:
    return scenario.with_agents({side.name: agent for side in scenario.sides})


def _attacks(scenario: Scenario) -> int:
    return simulate(scenario, 2000, seed=1).fighters["attacks"].to_numpy().sum()


def _milliseconds_a_decision(scenario: Scenario) -> float:
    simulator, number = (
        Simulator(_played_by(scenario, "veteran").with_agents({"a": "search"}), external=[0], advised=True),
        0,
    )
    started = time.process_time()
    simulator.begin(1, number)
    for _ in range(DECISIONS - 1):
        simulator.answer(simulator.controllers.suggested)
        while simulator.over:
            simulator.begin(1, number := number + 1)
    return 1000 * (time.process_time() - started) / DECISIONS


def measure() -> dict[str, float]:
    figures = {}
    for system in SYSTEMS:
        basic, veteran = line(system), _played_by(line(system), "veteran")
        speed = ratio(lambda s=veteran: rate(s, FIGHTS), lambda s=basic: rate(s, FIGHTS))
        figures[f"{system}: veteran's fights a second, times basic's"] = speed
        figures[f"{system}: veteran's attacks a second, times basic's"] = speed * _attacks(veteran) / _attacks(basic)
        figures[f"{system}: search, ms a decision"] = _milliseconds_a_decision(basic)
        started = time.perf_counter()
        advise(veteran, veteran.fighters[0].id, seed=1)
        figures[f"{system}: advise, seconds"] = time.perf_counter() - started
    return figures
