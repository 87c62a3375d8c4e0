"""Skirmishes that no author would write: foes of the bestiary with odd figures and borrowed gear, on any ground."""

from collections.abc import Iterator
from threading import Event
from typing import Any

import numpy as np

from rixe.agents.runtime.simulator import Simulator
from rixe.scenarios import InputError, Scenario, load, shipped
from rixe.scenarios.files.reading import read_toml
from rixe.sim.core.state import NOBODY
from rixe.sim.envs.sampler import SIDES, random_ground
from rixe.sim.interface import catalogue

Table = dict[str, Any]

_MOST_A_SIDE = 6
_TRIAL_FIGHTS, _RECASTS = 32, 3
_LEAST_SHARE, _MOST_DRAWS = 0.15, 0.5  # of the trial's fights


class OddFights:
    """Each number gives one scenario. Only `basic` tries them out, so they stay the same when a playbook changes."""

    def __init__(self, system: str, seed: int) -> None:
        self._system, self._seed = system, seed
        self._mode = catalogue.system(system).modes["skirmish"]
        self._bestiary: list[Table] = read_toml(shipped.bestiary(system), "the bestiary")[0]["fighter"]
        gear = catalogue.system(system).gear().items()
        self._weapons = [name.partition(" (")[0] for kind, names in gear if "weapon" in kind.lower() for name in names]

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
            yield from [self._fighter(rng)] * rng.choice([1, 1, 2])

    def _fighter(self, rng: np.random.Generator) -> Table:
        """An oddity that the system refuses is left out."""
        fighter = {key: value for key, value in self._foe(rng).items() if key != "description"}
        for oddity in self._oddities(rng, fighter):
            try:
                self._mode.fighter.model_validate(fighter | oddity)
            except ValueError:
                continue
            fighter |= oddity
        return fighter

    def _foe(self, rng: np.random.Generator) -> Table:
        return self._bestiary[rng.integers(len(self._bestiary))]

    def _oddities(self, rng: np.random.Generator, fighter: Table) -> Iterator[Table]:
        for key in ("stats", "skills"):
            for name, value in fighter.get(key, {}).items() if rng.random() < 0.4 else ():
                if type(value) is int and rng.random() < 0.5:
                    yield {key: fighter[key] | {name: round(value * rng.uniform(0.4, 1.8))}}
        if rng.random() < 0.25:
            yield {"weapons": [*fighter.get("weapons", [])[: rng.integers(3)], str(rng.choice(self._weapons))]}
        for key in ("weapons", "armour"):
            if rng.random() < 0.1 and key in (other := self._foe(rng)):
                yield {key: other[key]}
        hit_points = self._mode.fighter.model_validate(fighter).full_hp
        if (draw := rng.random()) < 0.1:
            yield {"max_hp": max(1, round(hit_points * rng.choice([0.5, 2, 4])))}
        elif draw < 0.16:
            yield {"hp": max(1, hit_points // 2)}

    def _document(self, ground: Table, cast: list[list[Table]]) -> Table:
        sides = [
            side | {"fighter": [leader | {"id": f"leader-{side['name']}"}, *others]}
            for side, (leader, *others) in zip(ground["side"], cast, strict=True)
        ]
        return ground | {"system": self._system, "side": sides}
