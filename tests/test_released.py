"""Programs written against the first release go on working. docs/python.md says what is promised."""

import copy
import json
import pickle
import subprocess
import sys

import pytest

from rixe import experiments, scenarios
from support import ROOT, released

RELEASED = json.loads((ROOT / "tests/data/released.json").read_text(encoding="utf-8"))
on_rpg2 = pytest.mark.xdist_group("rpg2")


@pytest.fixture(scope="module")
def results():
    return released.results()


@pytest.fixture(scope="module")
def instances(results):
    loaded = map(scenarios.load, RELEASED["encounters"])
    return released.instances([*results.values(), *loaded, scenarios.InputError("a mistake")])


def assert_takes_the_same_calls(function, before):
    now = released.parameters(function)
    positional = [parameter for parameter in before if parameter[1] == "POSITIONAL_OR_KEYWORD"]
    assert [parameter[:2] for parameter in now[: len(positional)]] == [parameter[:2] for parameter in positional]
    defaults = {name: default for name, _, default in now}
    kept = [(name, default) for name, _, default in before if name != "engine_version"]  # which is meant to rise
    assert [name for name, default in kept if name not in defaults or default not in (None, defaults[name])] == []
    known = {name for name, _, _ in before}
    assert [name for name, kind, default in now if not (name in known or default or "VAR" in kind)] == []


@pytest.mark.parametrize("path", RELEASED["signatures"])
def test_a_function_or_class_imports_and_takes_the_same_calls(path):
    thing = released.named(path)
    if not path.endswith((":Scenario", ":Result")):  # only rixe makes these
        assert_takes_the_same_calls(thing, RELEASED["signatures"][path])


@pytest.mark.parametrize("name", RELEASED["methods"])
def test_a_scenarios_method_takes_the_same_calls(name):
    assert_takes_the_same_calls(getattr(scenarios.Scenario, name), RELEASED["methods"][name])


@pytest.mark.parametrize("path", RELEASED["attributes"])
def test_a_returned_class_imports(path):
    assert isinstance(released.named(path), type)


@on_rpg2
def test_returned_objects_keep_their_attributes(instances):
    lost = {}
    for path, names in RELEASED["attributes"].items():
        kind = released.named(path)
        lost[path] = set(names) - released.attributes(instances.get(kind, kind))
    assert {path: names for path, names in lost.items() if names} == {}


@on_rpg2
def test_as_dict_keeps_its_keys(instances):
    lost = {path: set(keys) - set(instances[released.named(path)].as_dict()) for path, keys in RELEASED["keys"].items()}
    assert {path: keys for path, keys in lost.items() if keys} == {}


@on_rpg2
@pytest.mark.parametrize(
    "copied", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))], ids=["copy", "pickle"]
)
def test_every_result_copies_and_pickles(results, copied):
    more = {"check": experiments.check("bridge-ambush"), "replay": experiments.replay("bridge-ambush", 1)}
    twins = copied(results | more)
    assert twins.pop("simulate").fighters.equals(results["simulate"].fighters)
    assert {name: twin.as_dict() for name, twin in twins.items()} == {
        name: (results | more)[name].as_dict() for name in twins
    }
    card = twins["make_card"]
    played = experiments.simulate(card.scenario, 20, 1, agents={card.side: card.tactics})
    assert (
        played.summary
        == experiments.simulate(card.scenario, 20, 1, agents={card.side: results["make_card"].tactics}).summary
    )


def test_attributes_that_were_renamed_give_what_they_did():
    mode = scenarios.load("bridge-ambush").mode
    assert mode.craft.orders["defend"].wishes == mode.vocabulary.orders["defend"].preferences
    armed = {"like": "bandit", "skills": {"rope": 1, "sword": 2}, "weapons": ["sword"]}
    spec = (
        scenarios.load({"system": "fluid", "side": [{"name": name, "fighter": armed} for name in "ab"]})
        .fighters[0]
        .spec
    )
    assert list(spec.skills)[spec.weapon_trait(spec.weapons[0])] == "sword"
    assert released.named("rixe.sim.degenesis.spec:ArmourSpec").model_validate("kevlar").against_bullets == 7


def test_commands_keep_their_flags():
    now = released.flags()
    assert [
        (name, flag) for name, flags in RELEASED["commands"].items() for flag in flags if flag not in now[name]
    ] == []


@pytest.mark.parametrize(
    "imports", ["rixe.experiments, gymnasium", "gymnasium, rixe.experiments", "rixe.scenarios, gymnasium"]
)
def test_importing_registers_the_environments(imports):
    script = f"import {imports}; print(*gymnasium.registry)"
    run = subprocess.run([sys.executable, "-W", "error", "-c", script], capture_output=True, text=True, check=True)
    assert set(RELEASED["environments"]) <= set(run.stdout.split())


def test_the_page_lists_every_public_name():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in (*experiments.__all__, *scenarios.__all__) if f"`{name}" not in page] == []
