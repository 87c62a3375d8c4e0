"""Skirmishes that no author would write: foes of the bestiary with odd figures and borrowed gear, on any ground."""

from collections.abc import Iterator
from threading import Event

import numpy as np

from rixe.agents.runtime.simulator import Simulator
from rixe.experiments.curriculum.sheets import OddSheets, Table
from rixe.scenarios import InputError, Scenario, load
from rixe.sim.core.state import NOBODY
from rixe.sim.envs.sampler import SIDES, random_ground
from rixe.sim.interface import catalogue

_MOST_A_SIDE = 6
_TRIAL_FIGHTS, _RECASTS = 32, 3
_LEAST_SHARE, _MOST_DRAWS = 0.15, 0.5  # of the trial's fights


class OddFights:
    """Each number gives one scenario. Only `basic` tries them out, so they stay the same when a playbook changes."""

    def __init__(self, system: str, seed: int) -> None:
        self._system, self._seed = system, seed
        self._mode = catalogue.system(system).modes["skirmish"]
        self._sheets = OddSheets(system)

    def scenario(self, number: int) -> Scenario:
        rng = np.random.default_rng([self._seed, number])
        while not (scenario := self._attempt(rng)):
            continue
        return scenario

    def _attempt(self, rng: np.random.Generator) -> Scenario | None:
        """A one-sided fight hides every blunder, so the losers get help a few times."""
        ground = random_ground(rng, self._mode.reads, mirrored=False)
        cast = [list(self._line_up(rng)) for _ in SIDES]
        for _ in range(_RECASTS + 1):
            try:
                scenario = load(self._document(ground, cast))
            except InputError:
                return None
            simulator = Simulator(scenario.with_agents(dict.fromkeys(SIDES, "basic")))
            winners = simulator.batch(self._seed, 0, _TRIAL_FIGHTS, Event())[0]["winner"]
            shares = [np.mean(winners == side) for side in range(len(SIDES))]
            if np.mean(winners == NOBODY) > _MOST_DRAWS:
                return None
            if min(shares) >= _LEAST_SHARE:
                return scenario
            weaker, stronger = cast[int(np.argmin(shares))], cast[int(np.argmax(shares))]
            if len(stronger) > 1 and (rng.random() < 0.5 or len(weaker) == _MOST_A_SIDE):
                stronger.pop()
            elif len(weaker) < _MOST_A_SIDE:
                weaker.append(weaker[-1])
        return None

    def _line_up(self, rng: np.random.Generator) -> Iterator[Table]:
        for _ in range(rng.choice([1, 1, 2, 2, 3])):
            yield from [self._sheets.altered(rng, self._sheets.any_foe(rng))] * rng.choice([1, 1, 2])

    def _document(self, ground: Table, cast: list[list[Table]]) -> Table:
        sides = [
            side | {"fighter": [leader | {"id": f"leader-{side['name']}"}, *others]}
            for side, (leader, *others) in zip(ground["side"], cast, strict=True)
        ]
        return ground | {"system": self._system, "side": sides}
