"""The engine against plain Python, on one core and on two."""

import time
from typing import Any

from speed import HERE, baseline, line, rate, ratio

from rixe.experiments import simulate
from rixe.scenarios import Scenario, load
from rixe.sim.interface.catalogue import SYSTEMS

FIGHTS = 40_960
SHIPPED = ("bridge-ambush", "forest-road", "salvage-dispute", "dockside-shootout", "toll-gate")
BASELINE_TURNS = 21  # on a shared host, either rate may halve for a second or two


def _rounds_a_second(scenario: Scenario, fights: int) -> float:
    started = time.process_time()
    rounds = simulate(scenario, fights, seed=1, jobs=1, rows=False).summary.rounds.mean
    return fights * rounds / (time.process_time() - started)


def _under(scenario: Scenario, agent: str) -> Scenario:
    return scenario.with_agents({side.name: agent for side in scenario.sides})


def _pillars() -> list[dict[str, Any]]:
    """Twenty-five square ones, in the way of the two sides."""
    square = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    corners = ((4 * column - 8.5, 4 * row - 8.5 + column % 2 * 2) for column in range(5) for row in range(5))
    return [{"points": [[x + across, y + along] for across, along in square]} for x, y in corners]


def measure() -> dict[str, float]:
    figures = {"plain Python, fights a second": baseline()}
    for system in SYSTEMS:
        scenario = line(system)
        figures[f"{system} 4 against 4, times plain Python"] = ratio(
            lambda s=scenario: rate(s, FIGHTS), baseline, BASELINE_TURNS
        )
    for name in SHIPPED:
        figures[f"{name} under veteran, times plain Python"] = ratio(
            lambda n=name: rate(_under(load(n), "veteran"), FIGHTS // 8), baseline
        )
    for system in SYSTEMS:
        bare, walled = (_under(line(system).changed({"distance": 20, "wall": w}), "veteran") for w in ([], _pillars()))
        figures[f"{system} among 100 pieces of wall, times the open field"] = ratio(
            lambda s=walled: rate(s, FIGHTS // 20), lambda s=bare: rate(s, FIGHTS // 20)
        )
    rpg2, wall = line("rpg2"), time.perf_counter
    figures["two cores, times one"] = ratio(
        lambda: rate(rpg2, 4 * FIGHTS, 2, wall), lambda: rate(rpg2, 2 * FIGHTS, 1, wall)
    )
    few, many = (rpg2.changed({"sides.a.A.count": count, "sides.b.B.count": count}) for count in (6, 60))
    figures["a fight of 120 fighters, times the cost of one of 12"] = ratio(
        lambda: rate(few, 8192), lambda: rate(many, 512)
    )
    battle = load(HERE / "fluid-battle.toml")
    small, large = (
        battle.changed({f"sides.{side.name}.army.size": size for side in battle.sides}) for size in (100, 100_000)
    )
    figures["a round of 100,000 a side, times the cost of one of 100"] = ratio(
        lambda: _rounds_a_second(small, FIGHTS), lambda: _rounds_a_second(large, FIGHTS // 10)
    )
    return figures
