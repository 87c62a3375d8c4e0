"""Shortcuts change no fight. A logged fight takes none, so it is the reference."""

from threading import Event

import numpy as np
import pytest

from rixe.agents.runtime.simulator import Simulator
from support.modes import every_mode, played_by, scenarios_of

FIGHTS = 60


def rows(scenario, logged):
    simulator = Simulator(scenario, logged=logged)
    kernel = simulator.kernel

    def with_an_empty_log(fight, seats, job):
        fight.log.count = 0
        return kernel(fight, seats, job)

    simulator.kernel = with_an_empty_log
    fights, fighters = simulator.batch(3, 0, FIGHTS, Event())
    assert any(simulator.fight.habits) != logged
    return fights | fighters


@every_mode
@pytest.mark.parametrize("agents", [("basic",), ("basic", "random"), ("random", "basic"), ("berserker", "veteran")])
def test_a_batch_gives_the_rows_of_fights_played_step_by_step(system, mode, agents):
    for scenario in scenarios_of(system, mode):
        scenario = played_by(scenario, *agents)
        np.testing.assert_equal(rows(scenario, logged=False), rows(scenario, logged=True), scenario.name)
