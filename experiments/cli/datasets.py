"""`rixe run` on several scenarios, or on those that a sampler draws."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...agents.outside import import_function, names_code
from ...scenarios import InputError, Scenario, load
from ...sim.language.translation import figure, tr
from ..command_line import command_line
from ..running.entries import is_one
from ..running.results import Results
from . import options
from .screen import heading, say, table

DEFAULT_DRAWS = 100

_SHOWN = 40
_FAIR_FIGHTS = 10**9  # so many that draws hardly ever repeat


def chosen_scenarios(sources: Sequence[str], sampler: str | None, draws: int | None, variant: options.Variant) -> Any:
    """A scenario, a list of them, or a sampler, with the changes that the flags ask for."""
    if bool(sources) == bool(sampler):
        raise InputError(tr("give either scenarios or --sampler, as in: rixe run bridge-ambush"))
    if draws and not sampler:
        raise InputError(tr("draws is the number of scenarios to take from a sampler. Remove it, or give a sampler."))
    if not sampler:
        return variant.load(sources[0]) if len(sources) == 1 else variant.load_each(sources)
    from ...sim.envs.sampler import FairScenarios

    source = import_function(sampler) if names_code(sampler) else FairScenarios(sampler, _FAIR_FIGHTS)

    def draw(rng: np.random.Generator) -> Scenario:
        if not is_one(drawn := source(rng)):
            raise InputError(tr("{name} must return a scenario: a name, a path or a dictionary.", name=sampler))
        return variant.completed(load(drawn, variant.changes, party=variant.party), warn=False)

    return draw


def show_results(results: Results, out: str | None) -> None:
    heading(results.heading())
    headers, rows = results.overview()
    table(headers, rows[:_SHOWN], 2)
    if len(rows) > _SHOWN:
        say(tr("... and {count} more.", count=figure(len(rows) - _SHOWN)))
    if out:
        say("", f"{tr('A typical fight:')} {command_line('replay', f'{out}#{rows[0][0]}')}")
        say(tr("Saved in {path}.", path=out))
