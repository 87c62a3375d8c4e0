"""Random fair skirmishes, drawn from a system's bestiary."""

import zlib
from collections import Counter
from collections.abc import Sequence
from threading import Event
from typing import Any

import numpy as np

from ...agents.runtime.simulator import MOST_SEED, Simulator, whole_argument
from ...scenarios import InputError, Scenario, load, shipped
from ...scenarios.files.reading import read_toml
from ..core.state import MAX_FIGHTERS, NOBODY
from ..interface import catalogue

SIDES = ("a", "b")
USUAL_SIZE = 2048
HELD_OUT_ONE_IN = 5

_DISTANCES = (0, 2, 3, 5, 8, 10, 10, 15, 20, 20, 30, 40)
_MIRRORED, _COVERED, _WITH_GOAL = 0.15, 0.45, 0.35
_TRIAL_FIGHTS = 40
_LEAST_SHARE, _MOST_DRAWS = 0.2, 0.15  # of the trial's fights
_RECASTS = 4

Cast = list[list[int]]  # for each side, positions in the bestiary
Table = dict[str, Any]


class FairScenarios(Sequence[Scenario]):
    """A fixed list, built as it is read. Called with a generator it draws one, so an environment takes it as a sampler.

    The kinds of fighter on each side decide whether a fight is `held_out`. Whatever their seeds and sizes, a held-out
    list and an ordinary one never have a match in common, even in other numbers or on other ground.
    """

    def __init__(
        self, system: str, size: int = USUAL_SIZE, seed: int = 0, *, held_out: bool = False, max_fighters: int = 10
    ) -> None:
        try:
            self.system = catalogue.system_id(system)
        except ValueError as error:
            raise InputError(str(error)) from None
        self.max_fighters = whole_argument("max_fighters", max_fighters, 2, MAX_FIGHTERS)
        self._size, self._seed = whole_argument("size", size, 1, 10**9), whole_argument("seed", seed, 0, MOST_SEED)
        self._held_out, self._reads = held_out, catalogue.system(system).modes["skirmish"].reads
        self._bestiary: list[Table] = read_toml(shipped.bestiary(self.system), "the bestiary")[0]["fighter"]
        self._built: dict[int, Scenario] = {}

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[position] for position in range(self._size)[index]]
        index = range(self._size)[index]
        if index not in self._built:
            rng = np.random.default_rng([self._seed, self._held_out, index])
            while not (scenario := self._attempt(rng)):
                continue
            self._built[index] = scenario
        return self._built[index]

    def __call__(self, rng: np.random.Generator) -> Scenario:
        return self[rng.integers(self._size)]

    def __repr__(self) -> str:
        keys = f"held_out={self._held_out}, max_fighters={self.max_fighters}"
        return f"FairScenarios({self.system!r}, {self._size}, {self._seed}, {keys})"

    def held_back(self) -> "FairScenarios":
        """A test for what was trained on this list: up to 128, from the other side of the split."""
        size = max(2, min(128, self._size // 4))
        return FairScenarios(self.system, size, self._seed, held_out=not self._held_out, max_fighters=self.max_fighters)

    def _attempt(self, rng: np.random.Generator) -> Scenario | None:
        """A mirror is fair as it stands. Otherwise veterans try the fight, and the losers get help until it is."""
        mirrored, cast = rng.random() < _MIRRORED, [self._line_up(rng) for _ in SIDES]
        cast = [cast[0], cast[0]] if mirrored else cast
        ground = random_ground(rng, self._reads, mirrored)
        for _ in range(1 if mirrored else _RECASTS):
            if self._is_held_out(cast) != self._held_out:
                return None
            scenario = load(self._document(ground, cast))
            winners = Simulator(scenario).batch(self._seed, 0, _TRIAL_FIGHTS, Event())[0]["winner"]
            shares = [np.mean(winners == side) for side in range(len(SIDES))]
            if np.mean(winners == NOBODY) > _MOST_DRAWS:
                return None
            if mirrored or min(shares) >= _LEAST_SHARE:
                return scenario
            self._even_out(rng, cast[int(np.argmin(shares))], cast[int(np.argmax(shares))])
        return None

    def _line_up(self, rng: np.random.Generator) -> list[int]:
        size = int(rng.integers(1, self.max_fighters // 2 + 1))
        kinds = rng.integers(len(self._bestiary), size=rng.integers(1, size + 1)).tolist()
        return [*kinds, *[kinds[-1]] * (size - len(kinds))]

    def _even_out(self, rng: np.random.Generator, weaker: list[int], stronger: list[int]) -> None:
        if len(stronger) > 1 and (rng.random() < 0.5 or len(weaker) + len(stronger) == self.max_fighters):
            stronger.pop()
        elif len(weaker) + len(stronger) < self.max_fighters:
            weaker.append(weaker[-1])
        else:
            weaker[0] = int(rng.integers(len(self._bestiary)))

    def _is_held_out(self, cast: Cast) -> bool:
        names = sorted(sorted({self._bestiary[kind]["name"] for kind in side}) for side in cast)
        return zlib.crc32(repr(names).encode()) % HELD_OUT_ONE_IN == 0

    def _document(self, ground: Table, cast: Cast) -> Table:
        sides = []
        for side, (leader, *others) in zip(ground["side"], cast, strict=True):
            fighters = [self._bestiary[leader] | {"id": f"leader-{side['name']}"}]
            fighters += [self._bestiary[kind] | {"count": count} for kind, count in Counter(others).items()]
            sides.append(side | {"fighter": fighters})
        return ground | {"system": self.system, "side": sides}


def random_ground(rng: np.random.Generator, reads: frozenset[str], mirrored: bool) -> Table:
    """A scenario without its fighters."""
    distance, sides = int(rng.choice(_DISTANCES)), [dict[str, Any](name=name) for name in SIDES]
    ground: Table = {"distance": distance, "place": [], "side": sides}
    if "light" in reads and rng.random() < 0.15:
        ground["light"] = str(rng.choice(["dim", "dim", "dark"]))
    if "cover" in reads and distance >= 5 and rng.random() < _COVERED:
        x, y = distance / 2 + int(rng.integers(0, 5)), int(rng.integers(-3, 4))
        shelter = {"radius": int(rng.integers(2, 4)), "cover": int(rng.integers(1, 4))}
        for name, sign in zip(SIDES, (-1, 1), strict=True):
            if mirrored or rng.random() < 0.75:
                ground["place"].append(shelter | {"name": f"cover {name}", "at": [sign * x, sign * y]})
    if not mirrored:
        for side in sides:
            side |= {"morale": 0.5} if rng.random() < 0.12 else {}
        for key, chance in (("surprised", 0.12), ("players", 0.5)):
            sides[rng.integers(len(sides))] |= {key: True} if rng.random() < chance else {}
        if rng.random() < _WITH_GOAL:
            _set_goal(rng, ground)
    return ground


def _set_goal(rng: np.random.Generator, ground: Table) -> None:
    index, rounds, half = int(rng.integers(len(SIDES))), int(rng.integers(3, 9)), ground["distance"] / 2
    ahead, own, other = 1 - 2 * index, SIDES[index], SIDES[1 - index]
    goals = [
        ({"survive": rounds}, None),
        ({"hold": "objective", "rounds": rounds}, -ahead * half * rng.random()),
        ({"defeat": f"leader-{other}"}, None),
        ({"protect": f"leader-{own}", "rounds": rounds}, None),
        ({"escape": "objective"}, ahead * (half + rng.integers(5, 20))),
    ]
    ground["side"][index]["goal"], x = goals[rng.integers(len(goals))]
    if x is not None:
        ground["place"].append({"name": "objective", "at": [round(float(x)), 0], "radius": 3})
