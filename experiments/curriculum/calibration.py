"""How a policy's win chances compare with what then happens, when it plays every side."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...agents.learned.policies import Learned
from ...agents.runtime.simulator import Simulator
from ...scenarios import Scenario

_FIGHTS_A_SCENARIO = 3
_ROUNDS_JUDGED = 10  # so that a few endless fights do not outweigh the rest
_SUREST = 0.01  # the nearest that a chance is taken to come to 0 or 1, or a few upsets would rule the fit


def forecasts(scenarios: Sequence[Scenario], policy: Learned, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The chance at each side's first decision of each round, and whether that side won.

    Which positions count owes nothing to how their fight goes on. To draw a few from each would favour short fights.
    """
    found: list[tuple[float, bool]] = []
    for index, scenario in enumerate(scenarios):
        seated = scenario.with_agents({side.name: policy for side in scenario.sides})
        simulator = Simulator(seated, external=range(len(scenario.sides)), advised=True)
        for number in range(index * _FIGHTS_A_SCENARIO, (index + 1) * _FIGHTS_A_SCENARIO):
            simulator.begin(seed, number)
            found += _of_one_fight(simulator)
    chances, wins = np.array(found).reshape(-1, 2).T
    return chances, wins


def _of_one_fight(simulator: Simulator) -> Iterator[tuple[float, bool]]:
    fight, controllers, chances = simulator.fight, simulator.controllers, dict[tuple[int, int], float]()
    while not simulator.over:
        decider = simulator.scenario.fighters[fight.decider]
        if decider.spec.mind != "mindless" and fight.round_number <= _ROUNDS_JUDGED:  # no network plays the mindless
            chances.setdefault((decider.side, fight.round_number), controllers.workspace.win_chance)
        simulator.answer(controllers.suggested)
    return ((chance, side == fight.winner) for (side, _), chance in chances.items())


def platt_scaling(chances: np.ndarray, wins: np.ndarray) -> tuple[float, float]:
    """The factor and the offset of the logits that best fit the wins."""
    bounded = chances.clip(_SUREST, 1 - _SUREST)
    inputs, fit = np.column_stack([np.log(bounded / (1 - bounded)), np.ones(len(chances))]), np.zeros(2)
    for _ in range(20):  # Newton's method, with a ridge for a policy that has learned nothing yet
        fitted = 0.5 + 0.5 * np.tanh(inputs @ fit / 2)
        curvature = inputs.T * (fitted * (1 - fitted)) @ inputs + np.eye(2)
        fit += np.linalg.solve(curvature, inputs.T @ (wins - fitted) - fit)
    return float(fit[0]), float(fit[1])
