"""Keeping a log of its events changes no fight."""

from threading import Event

import numpy as np

from rixe.agents.runtime.simulator import Simulator
from support.modes import every_mode, played_by, scenarios_of

FIGHTS = 30


def rows(scenario, logged):
    simulator = Simulator(scenario, logged=logged)
    kernel = simulator.kernel

    def with_an_empty_log(fight, seats, job):
        fight.log.count = 0
        return kernel(fight, seats, job)

    simulator.kernel = with_an_empty_log
    fights, fighters = simulator.batch(3, 0, FIGHTS, Event())
    return fights | fighters


@every_mode
def test_a_batch_gives_the_rows_of_logged_fights(system, mode):
    for scenario in scenarios_of(system, mode):
        scenario = played_by(scenario, "random", "veteran")
        np.testing.assert_equal(rows(scenario, logged=False), rows(scenario, logged=True), scenario.name)
