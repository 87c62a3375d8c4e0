"""The typical fight agrees with the verdict beside it."""

import numpy as np
import pytest

from rixe.experiments import simulate
from rixe.experiments.running import outcomes
from rixe.experiments.running.batches import Chunk, chunks
from rixe.experiments.running.tally import Tally
from rixe.scenarios import load
from rixe.sim.core.state import Status
from support import DATA

pytestmark = pytest.mark.xdist_group("rpg2")

BOSS = DATA / "cases" / "core" / "boss.toml"


@pytest.mark.parametrize("agent", ["veteran", "basic", "berserker"])
def test_it_has_the_usual_winner_and_a_death_if_most_fights_do(agent):
    scenario = load(BOSS).with_agents({"groupe": agent})
    summary, chunk = simulate(scenario, 2000, seed=1, rows=False).summary, next(chunks(scenario, 2000, 1))
    party, number = summary.sides["groupe"], summary.typical_fight
    assert (outcomes.deaths(scenario, chunk, 0)[number] > 0) == (party.any_dead.mean > 0.5)
    assert outcomes.wins(scenario, chunk, 0)[number] == (party.win.mean > 0.5)


@pytest.mark.parametrize(("deaths", "typical"), [([0, 0, 0, 1, 1, 2, 3], 3), ([1, 1, 1, 0, 0, 0, 0], 3)])
def test_deaths_count_together_however_many_die(deaths, typical):
    scenario = load(BOSS)
    real = next(chunks(scenario, len(deaths), 1))
    fights, fighters = ({name: np.zeros_like(column) for name, column in part.items()} for part in real[1:])
    for number, dead in enumerate(deaths):
        fighters["status"][number, :dead] = Status.DEAD
    tally = Tally(scenario, 1)
    tally.add(Chunk(0, fights, fighters))
    assert tally.summary().typical_fight == typical
