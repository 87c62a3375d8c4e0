"""`replay`: one fight, die by die."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...agents.runtime.simulator import Simulator
from ...scenarios import InputError, Scenario, load
from ...scenarios.staging.events import Event, named_events
from ...scenarios.staging.status import FighterView, fighter_views
from ...sim.core.state import NOBODY, Ending
from ...sim.core.version import ENGINE_VERSION
from ...sim.language.translation import tr
from ..command_line import command_line
from ..running.batches import MOST_FIGHTS, chosen_seed, whole
from ..running.battles import final_tolls
from ..running.progress import per_call
from ..running.results import ScenarioLike
from ..storage.manifests import Run, is_results, read_run


@dataclass(frozen=True)
class Replay:
    scenario: Scenario = field(repr=False)
    seed: int
    fight: int  # its number in the run
    winner: str | None
    ending: str
    rounds: int
    fighters: dict[str, FighterView] = field(repr=False)  # by id, at the end
    sides: dict[str, dict[str, Any]]  # in a battle, by name: casualties, survivors and routed
    events: list[Event] = field(repr=False)

    def lines(self) -> Iterator[str]:
        return (event.line for event in self.events)

    def as_dict(self) -> dict[str, Any]:
        return _picked(self, "seed", "fight", "winner", "ending", "rounds") | {
            "fighters": {key: _picked(fighter, "status", "dying", "hp") for key, fighter in self.fighters.items()},
            **({"sides": self.sides} if self.sides else {}),
            "events": [_picked(event, "round", "actor", "target", "text", "section") for event in self.events],
        }


def _picked(thing: object, *names: str) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names}


@per_call
def replay(
    scenario: ScenarioLike, seed: int | None = None, fight: int | None = None, *, lang: str | None = None
) -> Replay:
    """The same fight as row `fight` of a run with this seed.

    A results folder brings its own scenario and agents. Without a seed it gives a stored fight, the typical one by
    default.
    """
    fight = None if fight is None else whole("fight", fight, 0, MOST_FIGHTS)
    if isinstance(scenario, str | os.PathLike) and is_results(folder := os.fspath(scenario)):
        run = read_run(folder)
        scenario = run.scenario
        if seed is None:
            seed, fight = run.seed, stored_fight(folder, run, fight)
    scenario, seed, fight = load(scenario), chosen_seed(seed), fight or 0
    simulator = Simulator(scenario, logged=True)
    simulator.begin(seed, fight)
    end = simulator.fight
    return Replay(
        scenario,
        seed,
        fight,
        winner=None if end.winner == NOBODY else scenario.sides[end.winner].name,
        ending=Ending(end.ending).name.lower(),
        rounds=end.round_number,
        fighters=fighter_views(scenario, end),
        sides=final_tolls(scenario, end),
        events=list(named_events(scenario, simulator.history, 0)),
    )


def stored_fight(folder: str, run: Run, number: int | None) -> int:
    """The number of one of the folder's own fights. Raises `InputError` if it cannot be played again as it went."""
    if run.engine_version != ENGINE_VERSION:
        template = (
            "{path} comes from engine version {theirs}, whose dice differ from version {ours}, so its fights cannot be "
            "replayed. Its tables still open. To play its scenario afresh: {command}"
        )
        command = command_line("run", folder if is_results(folder) else f"{folder}/")
        raise InputError(tr(template, path=folder, theirs=run.engine_version, ours=ENGINE_VERSION, command=command))
    if any(str(fighter.agent).startswith("python:") for fighter in run.scenario.fighters):
        template = "{path} was played by a policy in Python. Replay it from Python, with that policy and the same seed."
        raise InputError(tr(template, path=folder))
    if run.typical_fight is None:
        raise InputError(tr("{path} is a sweep, which keeps no fights. Add --seed to see a new one.", path=folder))
    if number is not None and number >= run.fights:
        raise InputError(tr("{path} holds fights 0 to {last}. Choose one of them.", path=folder, last=run.fights - 1))
    return run.typical_fight if number is None else number
