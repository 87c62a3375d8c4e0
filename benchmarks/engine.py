"""The engine against plain Python, on one core and on two."""

import time

from speed import HERE, baseline, line, rate, ratio

from rixe.experiments import simulate
from rixe.scenarios import Scenario, load
from rixe.sim.interface.catalogue import SYSTEMS

FIGHTS = 40_960
BASELINE_TURNS = 21  # on a shared host, either rate may halve for a second or two


def _rounds_a_second(scenario: Scenario, fights: int) -> float:
    started = time.process_time()
    rounds = simulate(scenario, fights, seed=1, jobs=1, rows=False).summary.rounds.mean
    return fights * rounds / (time.process_time() - started)


def measure() -> dict[str, float]:
    figures = {"plain Python, fights a second": baseline()}
    for system in SYSTEMS:
        scenario = line(system)
        figures[f"{system} 4 against 4, times plain Python"] = ratio(
            lambda s=scenario: rate(s, FIGHTS), baseline, BASELINE_TURNS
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
