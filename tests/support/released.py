"""A survey of the public Python names and commands. It runs on any version of rixe.

tests/data/released.json is its output on the first release, and is never made again from later code.
"""

import dataclasses
import importlib
import inspect
import json
from collections.abc import Mapping

from rixe import experiments, scenarios
from rixe.experiments.cli import rixe as commands

# Promised beside the two `__all__`.
OTHERS = (
    "rixe.experiments.manifests:read_run",
    "rixe.experiments.manifests:Run",
    "rixe.experiments.training:train",
    "rixe.experiments.training:Training",
    "rixe.experiments.training:Point",
    "rixe.experiments.exams:Marks",
    "rixe.agents.training.recipe:Recipe",
    "rixe.experiments.cli:main",
    "rixe.sim.envs.single:CombatEnv",
    "rixe.sim.envs.vector:CombatVectorEnv",
    "rixe.sim.envs.sampler:FairScenarios",
)
# The engine's own declarations. They import, and what they hold is not followed.
ENGINE = ("Mode", "Order", "Targeting", "Measure")
BANDITS = "sides.bandits.Bandit.count"


def named(path):
    module, _, name = path.partition(":")
    return getattr(importlib.import_module(module), name)


def path_of(thing):
    return f"{thing.__module__}:{thing.__qualname__}"


def results():
    """What each function returns, on few fights."""
    few = {"seed": 1, "jobs": 1}
    return {
        "simulate": (result := experiments.simulate("bridge-ambush", 20, **few)),
        "summary": result.summary,
        "stress": experiments.stress("duel-at-dawn", 8, **few),
        "balance": experiments.balance("bridge-ambush", "fair", {BANDITS: [2, 3]}, 20, **few),
        "sweep": experiments.sweep("bridge-ambush", {BANDITS: [2, 3]}, 20, **few),
        "day": experiments.day(["bridge-ambush"] * 2, fights=20, **few),
        "arena": experiments.arena(["duel-at-dawn"], ["basic", "veteran"], 20, **few),
        "advise": experiments.advise("bridge-ambush", "Aldric", 16, **few),
        "make_card": experiments.make_card("duel-at-dawn", fights=20, effort=0.001, searcher="search:2", **few),
    }


def attributes(thing):
    """The public ones that rixe gives a class or an instance."""
    kind = thing if isinstance(thing, type) else type(thing)
    names = {name for base in kind.__mro__ if base.__module__.startswith("rixe.") for name in vars(base)}
    names |= {
        *getattr(kind, "model_fields", ()),
        *getattr(kind, "__dataclass_fields__", ()),
        *getattr(thing, "__dict__", ()),
    }
    return {name for name in names if not name.startswith(("_", "model_"))}


def instances(things):
    """One instance of each of rixe's classes that these hold, at any depth."""
    found, seen, waiting = {}, {}, list(things)
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen:
            continue
        seen[id(thing)] = thing
        if type(thing).__module__.startswith("rixe."):
            found.setdefault(type(thing), thing)
            if type(thing).__name__ not in ENGINE:
                waiting += [value for name, value in getattr(thing, "__dict__", {}).items() if name[0] != "_"]
        if isinstance(thing, scenarios.Scenario):
            waiting += [thing.mode, thing.cast]
        if isinstance(thing, Mapping | list | tuple):
            waiting += thing.values() if isinstance(thing, Mapping) else thing
    return found


def parameters(function):
    return [
        [name, given.kind.name, None if given.default is given.empty else repr(given.default)]
        for name, given in inspect.signature(function).parameters.items()
    ]


def keys(thing):
    return list(thing.as_dict()) if hasattr(thing, "as_dict") else []


def flags():
    return {
        name: sorted(flag for option in command.params for flag in option.opts if flag.startswith("-"))
        for name, command in commands.commands.items()
    }


def survey(encounters):
    import gymnasium

    public = {f"{package.__name__}:{name}" for package in (experiments, scenarios) for name in package.__all__}
    public |= {*OTHERS, *(path_of(named(path)) for path in public)}
    held = instances([*results().values(), *map(scenarios.load, encounters), scenarios.InputError("a mistake")])
    methods = {f"rixe.scenarios:Scenario.{name}": value for name, value in vars(scenarios.Scenario).items()}
    return {
        "encounters": list(encounters),
        "signatures": {path: parameters(named(path)) for path in sorted(public)},
        "methods": {
            path.rpartition(".")[2]: parameters(value)
            for path, value in methods.items()
            if inspect.isfunction(value) and "._" not in path
        },
        "attributes": {
            path: sorted(attributes(named(path))) for path in OTHERS if dataclasses.is_dataclass(named(path))
        }
        | {path_of(kind): sorted(attributes(thing)) for kind, thing in held.items()},
        "keys": {path_of(kind): keys(thing) for kind, thing in held.items() if keys(thing)},
        "commands": flags(),
        "environments": sorted(name for name in gymnasium.registry if name.startswith("rixe/")),
    }


if __name__ == "__main__":
    parts = survey(importlib.import_module("rixe.scenarios.shipped").encounters())
    print(json.dumps(parts, indent=1))
