"""Every mode of every system, and scenarios to try each on."""

import copy
from functools import cache

import pytest

from rixe.scenarios import load, shipped
from rixe.sim.interface import catalogue

from . import DATA

MODES = [(system, mode) for system in catalogue.SYSTEMS for mode in catalogue.system(system).modes]


def _each(names, values):
    """Tests of one system share a worker, so that its engine is compiled once."""
    cases = [pytest.param(*value, marks=pytest.mark.xdist_group(value[0])) for value in values]
    return pytest.mark.parametrize(names, cases)


every_mode = _each(("system", "mode"), MODES)
every_system = _each(("system",), [(system,) for system in catalogue.SYSTEMS])
every_battle = _each(("system", "mode"), [(s, m) for s, m in MODES if catalogue.system(s).modes[m].army])


@cache
def scenarios_of(system, mode):
    """The shipped ones, and those in tests/data/SYSTEM, which are built to reach every rule."""
    paths = [path for path in shipped.encounters().values() if path.parent.name == system]
    scenarios = [load(path) for path in [*paths, *sorted((DATA / system).glob("*.toml"))]]
    found = [scenario for scenario in scenarios if scenario.spec.mode == mode]
    assert found, f"no scenario plays {system} in mode {mode}"
    return found


def skirmishes_as_battles(system, mode):
    """A battle that is played by its heroes asks all that a skirmish does, so each skirmish can stand for one."""
    rules = catalogue.system(system).modes[mode]
    for scenario in scenarios_of(system, "skirmish") if rules.army and not rules.whole_armies else ():
        if scenario.has_errands or scenario.has_walls:
            continue
        document = scenario.document()
        for side in document["side"]:
            side["army"] = {"size": len(side["fighter"])}
        yield load(document | {"mode": mode}, {"rules.foes_at_once": 128})


def played_by(scenario, *agents):
    """The agents take the sides in turn."""
    return scenario.with_agents({side.name: agents[i % len(agents)] for i, side in enumerate(scenario.sides)})


def mirror_document(scenario, flees="a"):
    """The players' side against a copy of itself, on bare ground. In a chase, one of the two `flees`."""
    document = scenario.document()
    side = {key: value for key, value in document["side"][scenario.players].items() if key in ("fighter", "army")}
    for fighter in [*side.get("fighter", ()), side.get("army", {})]:
        for key in ("id", "at", "arrives", "captive"):
            fighter.pop(key, None)
    kept = {key: document[key] for key in ("system", "mode", "distance", "rules")}
    sides = [copy.deepcopy(side) | {"name": name} for name in "ab"]
    if any(side.flees for side in scenario.sides):
        sides["ab".index(flees)]["flees"] = True
    return kept | {"side": sides}
