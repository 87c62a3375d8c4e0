"""Nothing that a side can see or ask depends on a rival's sealed bid."""

import collections
import itertools

import pytest

from rixe.agents.runtime.simulator import Simulator
from rixe.scenarios import load
from rixe.sim.core import machine, records
from rixe.sim.degenesis.events import Event
from rixe.sim.degenesis.state import Bid, Question
from rixe.sim.interface.observation import observe
from support.degenesis import fighter
from support.table import Table

# In the order in which they are asked. A and C are allies.
SIDES = [
    {"name": "a", "team": "us", "fighter": [fighter("A", max_ego=9)]},
    {"name": "b", "fighter": [fighter("B1", ego=3), fighter("B2")]},
    {"name": "c", "team": "us", "fighter": [fighter("C")]},
    {"name": "d", "fighter": [fighter("D")]},
]
NAMES = ["A", "B1", "B2", "C", "D"]


def council(**rules):
    return load({"system": "degenesis", "distance": 0, "side": SIDES, "rules": rules})


def state(fight):
    return records.raw(fight)[: fight.setup.state_bytes].tobytes()


def seen(fight):
    return records.raw(fight.observation).tobytes() + records.raw(fight.rows).tobytes()


def views(scenario, bids, viewer, key=1):
    """All that the viewer's team could learn, at each question before the bids are shown."""
    table, found = Table(scenario, key), []
    for name, bid in zip(NAMES, bids, strict=True):
        table.plan(name, Bid(bid))
    fight, conditions = table.fight, scenario.mode.condition
    for _ in NAMES:
        table.until_asked(Question.BID)
        observe(fight, table[viewer])
        words = [list(conditions(fight, table[name], scenario.fighters[table[name].index].spec)) for name in NAMES]
        kept = state(fight)
        machine.redraw_secrets(fight, table[viewer].team)
        found.append((fight.decider, table.legal(), seen(fight), words, table.text, state(fight)))
        records.raw(fight)[: len(kept)] = list(kept)
        table.step()
    return found, table.text


@pytest.mark.parametrize(("viewer", "own"), [("A", (0, 3)), ("B2", (1, 2)), ("D", (4,))])
def test_nothing_depends_on_a_rivals_sealed_bid(viewer, own):
    """Observations, legal answers, the order of questions, the text, and the state once secrets are redrawn."""
    scenario = council(may_bid_last_ego=True)
    choices = [(1,) if index in own else (0, 3) for index in range(len(NAMES))]
    first, *others = (views(scenario, bids, viewer) for bids in itertools.product(*choices))
    assert all(other == first for other in others)
    assert first[1] == "Round 1"


def test_a_side_sees_and_keeps_the_bids_of_its_own_team():
    low, high = (views(council(), (bid, 0, 0, 0, 0), "C")[0][-1] for bid in (1, 2))
    assert low[2] != high[2]
    assert low[5] != high[5]


def test_the_compiled_observation_hides_a_sealed_bid():
    found = set()
    for bid in range(4):
        simulator = Simulator(council(), external=range(4))
        simulator.begin(1, 0)
        simulator.answer(bid)
        simulator.observe(simulator.fight.decider)
        found.add((seen(simulator.fight), simulator.fight.decider, tuple(simulator.legal_answers())))
    assert len(found) == 1


def test_a_redrawn_bid_is_any_that_was_legal():
    scenario, guesses = council(), collections.Counter()
    table = Table(scenario)
    for key in range(300):
        machine.begin(table.fight, key)
        table.play(None, lambda news: table.fight.choices > 0 and table.fight.decider == 2)
        machine.redraw_secrets(table.fight, table["A"].team)
        guesses[table["B1"].bid] += 1
        assert table["B2"].bid == 0, "it has yet to bid"
    assert sorted(guesses) == [0, 1, 2]
    assert min(guesses.values()) > 65


def test_bids_are_shown_together_and_then_stay_as_they_are():
    table = Table(council()).plan("A", Bid.THREE).plan("D", Bid.ONE).until(Event.REVEALS_BID)
    assert [values[:2] for values in table.events(Event.REVEALS_BID)] == [(3, 6), (1, 3)]
    before = state(table.fight)
    machine.redraw_secrets(table.fight, table["B1"].team)
    assert state(table.fight) == before


def test_open_bids_are_shown_as_they_are_made_in_an_order_drawn_by_lot():
    firsts = set()
    for key in range(30):
        table = Table(council(bids="open"), key).until_asked(Question.BID)
        firsts.add(table.fight.decider)
        table.plan(NAMES[table.fight.decider], Bid.ONE).until_asked(Question.BID)
        assert "spends 1 Ego" in table.text
    assert len(firsts) == len(NAMES)
