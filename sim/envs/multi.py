"""One fight in which Python plays every side, as a PettingZoo environment. It needs the extra `rl`."""

from typing import Any, cast

import gymnasium
import numpy as np

from ...agents.runtime.simulator import Simulator
from ...agents.runtime.spaces import Layout, Observations
from ...scenarios import InputError
from ..core.state import MAX_SIDES
from .episodes import (
    Episodes,
    ending_info,
    first_seed,
    illegal,
    observation_space,
    rewards_for,
)
from .rendering import AVAILABLE_MODES, FPS, Renderer

try:
    from pettingzoo import AECEnv
except ImportError:
    raise ImportError('this environment needs PettingZoo. In the folder of rixe, run: pip install ".[rl]"') from None

_PLACING = MAX_SIDES + 2  # what the state adds to a fighter's row: its side, and where it stands


class CombatAECEnv(AECEnv[str, Any, Any]):
    """Agents are side_0, side_1... or fighter_0, fighter_1... All stay to the end, since the fallen may get up."""

    metadata = {
        "name": "rixe_combat_v0",
        "render_modes": list(AVAILABLE_MODES),
        "render_fps": FPS,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: Any = None,
        agent_for: str = "side",
        max_fighters: int | None = None,
        strict: bool = False,
        teacher: Any = None,
        render_mode: str | None = None,
        system: str | None = None,
        version: int = 0,
    ) -> None:
        super().__init__()
        if agent_for not in ("side", "fighter"):
            raise InputError(f'agent_for is "side" or "fighter", not {agent_for!r}.')
        self.render_mode, self._renderer = render_mode, Renderer(render_mode)
        self._strict, self._kind, self._taught = strict, agent_for, teacher is not None
        options: Any = {"teacher": teacher, "logged": render_mode == "ansi", "every_side": True, "version": version}
        self._episodes = episodes = Episodes(scenario, None, None, max_fighters, system, **options)
        self.metadata = self.metadata | {"name": f"rixe_combat_v{version}"}
        self._pool = episodes.pool(1)  # only to refuse a scenario that does not fit
        self.layout: Layout = self._pool.layout
        scenarios = [setting.setup.scenario for setting in episodes.settings]
        most = max(len(one.sides if agent_for == "side" else one.fighters) for one in scenarios)
        if callable(scenario):
            most = MAX_SIDES if agent_for == "side" else episodes.max_fighters
        self.possible_agents, self.agents = [f"{agent_for}_{index}" for index in range(most)], []
        actions = len(self.layout.action_names)
        self.observation_spaces = {agent: observation_space(self.layout) for agent in self.possible_agents}
        self.action_spaces = {agent: gymnasium.spaces.Discrete(actions) for agent in self.possible_agents}
        size = len(self.layout.fight_fields) + episodes.max_fighters * (len(self.layout.fighter_fields) + _PLACING)
        self.state_space = gymnasium.spaces.Box(-1, self.layout.highest, (size,), np.float32)
        self._seed: int | None = None
        self._number = 0

    def observation_space(self, agent: str) -> gymnasium.spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None and self._seed is not None:
            self._number += 1
        else:
            self._seed, self._number = first_seed(seed, np.random.default_rng()), 0
        self._simulator = simulator = cast(Simulator, self._episodes.setting(self._seed, self._number).setup)
        self._pool.assign(0, simulator, 0)
        fighters, sides = simulator.scenario.fighters, simulator.scenario.sides
        by_side = self._kind == "side"
        self._owners = [f"{self._kind}_{one.side if by_side else index}" for index, one in enumerate(fighters)]
        self._first = {agent: self._owners.index(agent) for agent in self._owners}
        self._names = {a: sides[fighters[i].side].name if by_side else fighters[i].id for a, i in self._first.items()}
        self.agents = list(self._first)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        simulator.begin(self._seed, self._number)
        self._turn({})

    def step(self, action: Any) -> None:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        agent, simulator = self.agent_selection, self._simulator
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        replaced = int(action) not in self._answers
        if replaced and self._strict:
            raise illegal(self.layout, action, self.observe(agent)["action_mask"])
        self._cumulative_rewards[agent] = 0.0
        if not simulator.over:
            simulator.answer(self._answers.get(int(action), next(iter(self._answers.values()))))
        if simulator.over:
            for other, fighter in self._first.items():
                side = simulator.scenario.fighters[fighter].side
                self.rewards[other] = float(rewards_for(simulator.scenario, side)[simulator.fight.winner])
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        fight = simulator.fight
        self._turn(
            ending_info(simulator.scenario, fight.winner, fight.ending, fight.round_number) if simulator.over else {}
        )
        self.infos[agent]["illegal_action"] = replaced

    def _turn(self, info: dict[str, Any]) -> None:
        """A fight that is over before any decision is one forced step, with 0 for its only action."""
        simulator = self._simulator
        self.agent_selection = self.agents[0] if simulator.over else self._owners[simulator.fight.decider]
        self.infos = {agent: {"name": self._names[agent], **info} for agent in self.agents}
        self._answers = {0: 0} if simulator.over else simulator.answers_by_action(self.layout)
        if self._taught:
            taught = (action for action, answer in self._answers.items() if answer == simulator.controllers.suggested)
            self.infos[self.agent_selection]["teacher_action"] = next(taught, 0)
        if self.layout.version:
            decider = simulator.decider(self.layout)
            self.infos = {agent: info | decider for agent, info in self.infos.items()}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observations:
        """A side that is not deciding sees through its first fighter, and may only pass: its mask holds action 0."""
        deciding = agent == self.agent_selection and not self._simulator.over
        viewer = self._simulator.fight.decider if deciding else self._first[agent]
        seen = self._simulator.observation(viewer, self.layout, self._answers if deciding else [0])
        return {name: array[0] for name, array in seen.items()}

    def state(self) -> np.ndarray:
        """The fight as the decider sees it, then each fighter as it sees itself, in the scenario's order."""
        if self._seed is None:
            raise gymnasium.error.ResetNeeded("call reset() before state()")
        simulator, layout = self._simulator, self.layout
        fight, width = simulator.fight, len(layout.fighter_fields)
        rows, field = np.zeros((layout.max_fighters, width + _PLACING), np.float32), fight.setup
        for index, row in enumerate(rows[: field.fighter_count]):
            fighter = fight.fighters[index]
            row[:width], row[width + fighter.side] = simulator.observation(index, layout, ())["fighters"][0, 0], 1
            row[-2:] = np.clip(np.array([fighter.x - field.centre_x, fighter.y - field.centre_y]) / field.radius, -1, 1)
        seen = simulator.observation(0 if simulator.over else fight.decider, layout, ())
        return np.concatenate([seen["fight"][0], rows.ravel()])

    def render(self) -> Any:
        return None if self._seed is None else self._renderer.render(self._simulator)

    def close(self) -> None:
        self._renderer.close()
