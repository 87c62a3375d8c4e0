"""The order of a file changes no odds, under any shipped agent or any word for a target."""

from functools import cache
from itertools import combinations
from threading import Event

import numpy as np

from rixe.agents.registry import AGENTS, agents_of
from rixe.agents.runtime.simulator import Simulator
from rixe.agents.tactics.targets import Targeting
from rixe.agents.tactics.words import orders_of
from rixe.scenarios import load, shipped
from rixe.sim.core.state import Status
from support.modes import every_system, played_by

MOST_ERRORS = 4.5  # these tests make some thousands of comparisons


@cache
def mirror(system, name):
    return load(next(path for path in shipped.mirrors(system) if path.stem == name))


def ranks(system, sides, **keys):
    """Each side has twin shooters on its wings, and twin fighters between them."""
    fighter, shooter = (
        {key: v for key, v in mirror(system, name).document(brief=True)["side"][0]["fighter"][0].items() if key != "at"}
        for name in ("duel", "firefight")
    )
    return {
        "system": system,
        "distance": 8,
        "side": [
            {
                "name": side,
                "fighter": [one | {"id": f"{side}{i}"} for i, one in enumerate((shooter, fighter, fighter, shooter))],
            }
            for side in sides
        ],
    } | keys


def with_an_objective(document):
    """A place on the axis, which the first side cannot hold for long enough to win."""
    first, *others = document["side"]
    goal = {"goal": {"hold": "well", "rounds": 90}}
    return document | {"place": [{"name": "well", "at": [0, 0], "radius": 1}], "side": [first | goal, *others]}


def target_words(mode):
    """Each with the rest left to `veteran`, so that spells, grenades and first aid choose their targets too."""
    for name, order in orders_of(mode).entries.items():
        if isinstance(order, Targeting) or any(
            mode.questions[preference.question] is None for preference in order.preferences
        ):
            yield name, {"rule": [{"then": name}, {"use": "veteran"}]}


def plays(document):
    """For each agent and word: its name, and the columns of its fights. Those that think play few, and short ones."""
    scenario = load(document)
    simulator = Simulator(scenario)
    scripted = [(name, name) for name in AGENTS if name not in ("search", "learned", "master")]
    for name, agent in (*scripted, *target_words(scenario.mode)):
        simulator.set_agents(agents_of(played_by(scenario, agent)))
        yield name, *simulator.batch(1, 0, 400, Event())
    for agent, rounds, fights in (("learned", 3, 200), ("search:4", 2, 100), ("master:4", 2, 100)):
        yield agent, *Simulator(played_by(load(document | {"max_rounds": rounds}), agent)).batch(1, 0, fights, Event())


def is_uneven(one, other):
    gaps = one.astype(float) - other
    return abs(gaps.sum()) > MOST_ERRORS * np.sqrt(np.square(gaps).sum())


def risks(fighters):
    dead = (fighters["status"] == Status.DEAD) | fighters["dying"]
    return {"out": fighters["status"] != Status.STANDING, "dead": dead, "hurt": fighters["damage_taken"]}


@every_system
def test_twins_run_the_same_risk(system):
    uneven = [
        (name, risk, twins)
        for name, _, fighters in plays(with_an_objective(ranks(system, "ab")))
        for risk, column in risks(fighters).items()
        for twins in (([0], [3]), ([1], [2]), ([4], [7]), ([5], [6]), ([0, 1, 4, 5], [3, 2, 7, 6]))
        if is_uneven(*(column[:, indexes].sum(axis=1) for indexes in twins))
    ]
    assert uneven == []


@every_system
def test_three_equal_sides_win_equally(system):
    uneven = []
    for name, fights, fighters in plays(ranks(system, "abc")):
        won = np.equal.outer(fights["winner"], range(3))
        hurt = fighters["damage_taken"].reshape(len(won), 3, -1).sum(axis=2)
        for one, other in combinations(range(3), 2):
            uneven += [(name, one, other) for column in (won, hurt) if is_uneven(column[:, one], column[:, other])]
    assert uneven == []


@every_system
def test_reversing_a_file_changes_nobodys_risk(system):
    """Eight unlike fighters share one spot, so that no distance breaks a tie."""
    scenario = mirror(system, "melee")
    document = scenario.document(brief=True) | {"distance": 0}
    for table in scenario.fighter_tables(document):
        table.pop("at", None)
    backwards = document | {"side": [side | {"fighter": side["fighter"][::-1]} for side in document["side"][::-1]]}
    uneven = [
        (name, risk, fighter.id)
        for (name, _, one), (_, _, other) in zip(plays(document), plays(backwards), strict=True)
        for risk, column in risks(one).items()
        for index, fighter in enumerate(scenario.fighters)
        if is_uneven(column[:, index], risks(other)[risk][:, -1 - index])
    ]
    assert uneven == []
