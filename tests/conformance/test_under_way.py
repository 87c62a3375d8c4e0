"""Fights saved and resumed."""

import random
import tomllib

import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.scenarios import load
from rixe.scenarios.files.writing import to_toml
from rixe.scenarios.staging.saved_state import snapshot
from rixe.scenarios.staging.stage import stage
from rixe.sim.core.events import Common
from support import DATA
from support.modes import every_mode, every_system, mirror_document, played_by, scenarios_of


def assert_goes_on(scenario, agents, seed, most_saves=2):
    """Rounds spread over one fight are written as files, read back, and played to the end."""
    simulator, saves = Simulator(played_by(scenario, *agents), logged=True), []
    simulator.before_round = lambda: saves.append(snapshot(scenario, simulator.fight))
    simulator.begin(seed, seed)
    told = simulator.new_sentences()
    starts = [position for position, line in enumerate(told) if line.event.kind == Common.ROUND]
    later = list(zip(saves, starts, strict=True))[1:]
    for document, start in random.Random(seed).sample(later, min(most_saves, len(later))):
        text = to_toml(document)
        resumed = Simulator(played_by(load(tomllib.loads(text)), *agents), logged=True)
        resumed.begin(seed, seed)
        assert [line.text for line in resumed.new_sentences()] == [line.text for line in told[start:]], (
            seed,
            agents,
            text,
        )


@every_mode
def test_a_saved_round_goes_on_exactly_as_the_fight_did(system, mode):
    for scenario in scenarios_of(system, mode):
        for seed, agents in enumerate((["random"], ["random", "basic"], ["veteran", "random"], *[["veteran"]] * 2)):
            assert_goes_on(scenario, agents, seed)


@pytest.mark.xdist_group("deusex")
def test_a_saved_position_stays_on_its_side_of_a_range_band():
    scenario = load(DATA / "cases" / "core" / "saved-round-drifts.toml")
    for seed in range(6):
        assert_goes_on(scenario, ["veteran"], seed, most_saves=4)


def test_a_saved_position_is_not_rounded():
    scenario = load(DATA / "cases" / "core" / "saved-round-drifts.toml")
    fight = stage(scenario)
    fight.round_number, fight.fighters[0].x, fight.fighters[0].y = 1, 1 / 3, -(2**0.5)
    resumed = stage(load(tomllib.loads(to_toml(snapshot(scenario, fight)))))
    assert (resumed.fighters[0].x, resumed.fighters[0].y) == (1 / 3, -(2**0.5))


@every_system
def test_whoever_has_acted_waits_for_the_next_round_and_the_named_fighter_goes_first(system):
    document = mirror_document(scenarios_of(system, "skirmish")[0]) | {"distance": 60, "max_rounds": 4}
    model = document["side"][0]["fighter"][0]
    for key in ("weapons", "shield"):
        model.pop(key, None)
    for side, names in zip(document["side"], ("AB", "CD"), strict=True):
        side["fighter"] = [model | {"name": name, "state": {"acted": name == "B"}} for name in names]
    for first in (0, 2, 3):
        simulator = Simulator(
            played_by(load(document | {"now": {"round": 3, "turn": "ABCD"[first]}}), "basic"), logged=True
        )
        for number in range(5):
            simulator.begin(1, number)
            events = [
                (h.kind, h.actor, h.values[0]) for h in simulator.history if h.kind in (Common.ROUND, Common.MOVES)
            ]
            split = [kind for kind, _, _ in events].index(Common.ROUND, 1)
            assert (events[0][2], events[split][2]) == (3, 4)
            assert events[1][1] == first
            assert {actor for _, actor, _ in events[1:split]} == {0, 2, 3}
            assert {actor for _, actor, _ in events[split + 1 :]} == {0, 1, 2, 3}
