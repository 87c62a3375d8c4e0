"""`rixe replay`."""

from pathlib import Path

import click

from ...scenarios import InputError, Scenario, shipped
from ...scenarios.standings import standings
from ...sim.language import tr
from ...sim.state import Fight
from .. import replays
from ..batches import MOST_FIGHTS, chosen_seed
from ..manifests import MANIFEST, read_run
from . import options
from .battles import show_tolls
from .run import title_line
from .screen import print_json, say, table


@click.command()
@click.argument("source", metavar="SCENARIO_OR_FOLDER")
@options.seed
@click.option("--fight", "number", type=options.Whole(0, MOST_FIGHTS), help="Its number in the run, from 0.")
@options.variant
@options.as_json
def replay(source: str, seed: int | None, number: int | None, variant: options.Variant, as_json: bool) -> None:
    """What happened in that fight, die by die?

    A results folder brings its own scenario, agents and seed, and gives its typical fight unless told.
    """
    if _is_results(source):
        scenario, seed, number = _from_folder(Path(source), seed, number, variant)
    else:
        scenario, seed, number = variant.load(source), chosen_seed(seed), number or 0
    told = replays.replay(scenario, seed, number)
    if as_json:
        print_json(told.as_dict())
        return
    title_line(scenario, tr("seed {seed}, fight {number}", seed=seed, number=number))
    say(*told.lines())
    if not scenario.mode.whole_armies:
        show_standings(scenario, told.bout.fight)
    if scenario.army_sizes:
        show_tolls(scenario, told.bout.fight)


def _is_results(source: str) -> bool:
    """A folder that only shares its name with a scenario is not."""
    try:
        if (Path(source) / MANIFEST).exists():
            return True
        return Path(source).is_dir() and not (source in shipped.encounters() or Path(f"{source}.toml").exists())
    except OSError:
        return False


def _from_folder(
    folder: Path, seed: int | None, number: int | None, variant: options.Variant
) -> tuple[Scenario, int, int]:
    run = read_run(folder)
    if variant.flags() or seed not in (None, run.seed):
        template = (
            "{path} fixes the scenario, the agents and the seed. Give only --fight, or name the scenario instead."
        )
        raise InputError(tr(template, path=folder))
    if number is not None and number >= run.fights:
        raise InputError(tr("{path} holds fights 0 to {last}. Choose one of them.", path=folder, last=run.fights - 1))
    return run.scenario, run.seed, run.typical_fight if number is None else number


def show_standings(scenario: Scenario, fight: Fight) -> None:
    table((tr("Side"), tr("Fighter"), tr("Hit points"), tr("State")), standings(scenario, fight), 4)
