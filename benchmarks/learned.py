"""The shipped `learned` policies against `veteran` and `basic`, on fights that they were not trained on."""

import argparse
from collections.abc import Iterator

from rixe.experiments.analyses.evaluation import Evaluation
from rixe.experiments.statistics.intervals import Estimate
from rixe.scenarios import Scenario, load, shipped
from rixe.sim.envs.sampler import FairScenarios
from rixe.sim.interface import catalogue

SEED, FIGHTS = 2, 4000


def fields(system: str) -> Iterator[tuple[str, list[Scenario]]]:
    yield "held out", list(FairScenarios(system, 128, SEED, held_out=True))
    yield "mirrors", [load(path) for path in shipped.mirrors(system)]
    encounters = (load(path) for path in shipped.encounters().values() if path.parent.name == system)
    yield "encounters", [one for one in encounters if one.spec.mode == "skirmish" and len(one.sides) == 2]


def shown(estimate: Estimate) -> str:
    return f"{estimate.mean:.1%} ± {100 * estimate.half_width:.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=catalogue.SYSTEMS)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    print("| System | Scenarios | Beats `veteran` | Draws | Beats `basic` | `veteran` beats `basic` |")
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    for system in given.systems:
        for label, scenarios in fields(system):
            evaluation = Evaluation(scenarios, [0, 1], SEED, FIGHTS, given.jobs)
            hard, easy = evaluation.marks("learned", "veteran"), evaluation.marks("learned", "basic")
            cells = (shown(hard.win), f"{hard.draw.mean:.1%}", shown(easy.win), f"{easy.veteran_win.mean:.1%}")
            print(f"| {catalogue.system(system).title} | {len(scenarios)} {label} | {' | '.join(cells)} |", flush=True)
