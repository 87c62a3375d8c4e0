"""What the environments share: their arguments, their spaces, and which scenario each episode plays."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from ...agents.outside import imported
from ...agents.registry import is_built_in
from ...agents.runtime.setup import FightSetup
from ...agents.runtime.simulator import MOST_SEED, Simulator, whole_argument
from ...agents.runtime.spaces import VERSIONS, Layout, room_for
from ...agents.runtime.vector_pool import VectorPool
from ...scenarios import InputError, Scenario, load
from ..core.dice import fight_key, mix
from ..core.state import MAX_FIGHTERS, MAX_SIDES, NOBODY, Ending
from ..interface import catalogue

Sampler = Callable[[np.random.Generator], Any]

_KEPT = 8192  # sampled settings that stay staged
_FEW = 16  # settings, of which each thread gets its own copies
_FOR_CHOOSING = 1  # mixed into a fight's key, to choose its scenario apart from its dice


class Setting(NamedTuple):
    """A scenario that is ready to play, and the learner's place in it."""

    setup: FightSetup
    viewer: int  # the learner's first fighter
    rewards: np.ndarray  # by winning side, with 0 last for a draw


class _Sampled(NamedTuple):
    source: Any  # held, so that its `id` is not given to another
    contents: list[bytes | None]  # of its files
    setting: Setting


def _contents(files: Iterable[Path]) -> list[bytes | None]:
    return [file.read_bytes() if file.is_file() else None for file in files]


def shaping_weight(value: Any) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"shaping cannot be {value!r}. Give a number from 0, such as 0.5.")
    return float(value)


def rewards_for(scenario: Scenario, side: int) -> np.ndarray:
    ours = scenario.teams[side]
    return np.array(
        [*(1.0 if team == ours else -1.0 for team in scenario.teams), *[0.0] * (MAX_SIDES + 1 - len(scenario.teams))]
    )


class Episodes:
    """Episode n of seed s has the dice of fight n in `simulate(seed=s)`, and its scenario depends on nothing else."""

    def __init__(
        self,
        scenario: Any = None,
        side: str | Sequence[str] | None = None,
        opponent: Any = None,
        max_fighters: int | None = None,
        system: str | None = None,
        *,
        teacher: Any = None,
        logged: bool = False,
        every_side: bool = False,
        version: int = 0,
    ) -> None:
        self.version, opponent = whole_argument("version", version, VERSIONS[0], VERSIONS[-1]), imported(opponent)
        if callable(teacher):  # the kernel could not ask it, and would suggest action 0
            raise InputError("a teacher cannot be a Python function. Call it on the observations yourself.")
        self._sides = [side] if side is None or isinstance(side, str) else list(side)
        if not self._sides:
            raise InputError("side is an empty list. Give at least one.")
        self._opponent, self._teacher = opponent, teacher
        self._logged, self._every_side = logged, every_side
        if scenario is None:
            scenario = catalogue.system(system or next(iter(catalogue.SYSTEMS))).example
        self._sampler: Sampler | None = scenario if callable(scenario) else None
        self._sampled: OrderedDict[tuple[int | str, str | None], _Sampled] = OrderedDict()
        if self._sampler:
            self.settings = [self.setting(0, 0)]
        else:
            sources: Sequence[Any] = scenario if isinstance(scenario, list | tuple) else [scenario]
            self.settings = [self._staged(one, name) for one in map(load, sources) for name in self._sides]
        if not self.settings:
            raise InputError("scenario is an empty list. Give at least one.")
        scenarios = [setting.setup.scenario for setting in self.settings]
        if system and scenarios[0].system != system:
            raise InputError(f"{scenarios[0].name} is a {scenarios[0].system} scenario. Use rixe/Combat-v0 for it.")
        if max_fighters is None:  # a sampler may say how many it will ever need
            max_fighters = max(room_for(*scenarios), getattr(scenario, "max_fighters", 0))
        self.max_fighters = whole_argument("max_fighters", max_fighters, 2, MAX_FIGHTERS)
        self.varies = bool(self._sampler) or len(self.settings) > 1

    def __getstate__(self) -> dict[str, Any]:
        """The sampled settings are keyed by `id`, which means nothing in a copy."""
        return vars(self) | {"_sampled": OrderedDict()}

    def pool(self, size: int, threads: int = 1, briefed: bool = False) -> VectorPool:
        few = not self._sampler and len(self.settings) <= _FEW
        pool = VectorPool(self.settings[0].setup, size, self.max_fighters, threads, copies=few, briefed=briefed)
        for setting in reversed(self.settings):  # so that a misfit is refused now, not in mid-training
            pool.assign(slice(None), setting.setup, setting.viewer)
        return pool

    def setting(self, seed: int, number: int) -> Setting:
        draw = mix(fight_key(seed, number), _FOR_CHOOSING)
        if not self._sampler:
            return self.settings[draw % len(self.settings)]
        source, side = self._sampler(np.random.default_rng([seed, number])), self._sides[draw % len(self._sides)]
        if not isinstance(source, Scenario | str):  # anything else may have changed since it was last seen
            return self._staged(load(source), side)
        named = isinstance(source, str)
        known = self._sampled.get(key := (source if named else id(source), side))
        if known and not (named and known.contents != _contents(known.setting.setup.scenario.files)):
            return known.setting
        setting = self._staged(scenario := load(source), side)
        agents = (fighter.agent for fighter in scenario.fighters if fighter.agent)
        if not named or all(isinstance(agent, str) and is_built_in(agent) for agent in agents):  # else it has files too
            self._sampled[key] = _Sampled(source, _contents(scenario.files * named), setting)
            if len(self._sampled) > _KEPT:
                self._sampled.popitem(last=False)
        return setting

    def _staged(self, scenario: Scenario, name: str | None) -> Setting:
        side = scenario.players if name is None else scenario.side_index(name)
        if not scenario.members(side):
            raise InputError(f'{scenario.name}: side "{scenario.sides[side].name}" has no fighter. Choose another.')
        agents = {
            other.name: self._opponent
            for other, team in zip(scenario.sides, scenario.teams, strict=True)
            if self._opponent is not None and team != scenario.teams[side]
        }
        external = range(len(scenario.sides)) if self._every_side else [side]
        if self._teacher is not None:
            agents |= {scenario.sides[index].name: self._teacher for index in external}
        kind = Simulator if self._every_side else FightSetup  # a simulator observes for any fighter
        setup = kind(
            scenario.with_agents(agents),
            external,
            self._logged,
            advised=self._teacher is not None,
            version=self.version,
        )
        if setup.version > self.version:
            raise InputError(f"this policy sees the observations of -v{setup.version}. Use that environment.")
        return Setting(setup, scenario.members(side)[0], rewards_for(scenario, side))


def first_seed(seed: int | None, rng: np.random.Generator) -> int:
    return int(rng.integers(MOST_SEED)) if seed is None else seed & MOST_SEED


def observation_space(layout: Layout) -> spaces.Space[Any]:
    return spaces.Dict(
        {
            "fight": spaces.Box(-1, layout.highest, (len(layout.fight_fields),), np.float32),
            "fighters": spaces.Box(-1, layout.highest, (layout.max_fighters, len(layout.fighter_fields)), np.float32),
            "present": spaces.MultiBinary(layout.max_fighters),
            "action_mask": spaces.MultiBinary(len(layout.action_names)),
        }
    )


def ending_info(scenario: Scenario, winner: int, ending: int, rounds: int) -> dict[str, Any]:
    name = None if winner == NOBODY else scenario.sides[winner].name
    return {"winner": name, "ending": Ending(ending).name.lower(), "rounds": rounds}


def illegal(layout: Layout, action: Any, mask: np.ndarray) -> ValueError:
    legal = ", ".join(f"{index} ({layout.action_names[index]})" for index in np.flatnonzero(mask))
    return ValueError(f"action {action} is illegal. The legal ones are: {legal}")
