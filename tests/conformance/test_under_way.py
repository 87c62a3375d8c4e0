"""Fights saved and resumed."""

import tomllib

from rixe.agents.bout import Bout
from rixe.scenarios import load
from rixe.scenarios.under_way import snapshot
from rixe.scenarios.writing import to_toml
from rixe.sim.events import Common
from support.modes import every_mode, every_system, mirror_document, played_by, scenarios_of


def saved_rounds(scenario, number):
    """Each round's file, and the lines told from there to the end."""
    bout, saves = Bout(scenario, logged=True), []
    bout.before_round = lambda: saves.append(to_toml(snapshot(scenario, bout.fight)))
    bout.begin(1, number)
    told = bout.news()
    starts = [position for position, line in enumerate(told) if line.happening.kind == Common.ROUND]
    return [(text, [line.text for line in told[start:]]) for text, start in zip(saves, starts, strict=True)]


@every_mode
def test_a_saved_round_goes_on_exactly_as_the_fight_did(system, mode):
    for scenario in scenarios_of(system, mode):
        for number, agents in enumerate((("random",), ("random", "basic"), ("veteran", "random"), ("veteran",))):
            rounds = saved_rounds(played_by(scenario, *agents), number)
            for text, rest in {position: rounds[position] for position in (len(rounds) // 2, len(rounds) - 1)}.values():
                resumed = Bout(played_by(load(tomllib.loads(text)), *agents), logged=True)
                resumed.begin(1, number)
                assert [line.text for line in resumed.news()] == rest, text


@every_system
def test_whoever_has_acted_waits_for_the_next_round_and_the_named_fighter_goes_first(system):
    document = mirror_document(scenarios_of(system, "skirmish")[0]) | {"distance": 60, "max_rounds": 4}
    model = document["side"][0]["fighter"][0]
    for key in ("weapons", "shield"):
        model.pop(key, None)
    for side, names in zip(document["side"], ("AB", "CD"), strict=True):
        side["fighter"] = [model | {"name": name, "state": {"acted": name == "B"}} for name in names]
    for first in (0, 2, 3):
        bout = Bout(played_by(load(document | {"now": {"round": 3, "turn": "ABCD"[first]}}), "basic"), logged=True)
        for number in range(5):
            bout.begin(1, number)
            events = [(h.kind, h.actor, h.values[0]) for h in bout.happenings if h.kind in (Common.ROUND, Common.MOVES)]
            split = [kind for kind, _, _ in events].index(Common.ROUND, 1)
            assert (events[0][2], events[split][2]) == (3, 4)
            assert events[1][1] == first
            assert {actor for _, actor, _ in events[1:split]} == {0, 2, 3}
            assert {actor for _, actor, _ in events[split + 1 :]} == {0, 1, 2, 3}
