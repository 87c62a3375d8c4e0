"""`rixe replay`."""

from pathlib import Path

import click

from ...scenarios import InputError, Scenario, shipped
from ...scenarios.standings import standings
from ...sim.field import distance
from ...sim.language import figure, tr
from ...sim.spec import MOST_ROUNDS
from ...sim.state import Fight
from .. import replays
from ..batches import MOST_FIGHTS, chosen_seed
from ..manifests import MANIFEST, read_run
from ..saves import round_of, save_scenario
from . import options
from .battles import show_tolls
from .run import title_line
from .screen import complain, print_json, say, table


@click.command()
@click.argument("source", metavar="SCENARIO_OR_FOLDER")
@options.seed
@click.option("--fight", "number", type=options.Whole(0, MOST_FIGHTS), help="Its number in the run, from 0.")
@options.variant
@options.as_json
@click.option("--round", "round_number", type=options.Whole(1, MOST_ROUNDS), help="The round to save with --out.")
@click.option("--out", metavar="FILE.toml", help="Save the start of that round as a scenario, for advise, play or run.")
@options.overwrite
def replay(
    source: str,
    seed: int | None,
    number: int | None,
    variant: options.Variant,
    as_json: bool,
    round_number: int | None,
    out: str | None,
    overwrite: bool,
) -> None:
    """What happened in that fight, die by die?

    A results folder brings its own scenario, agents and seed, and gives its typical fight unless told.
    """
    if _is_results(source):
        scenario, seed, number = _from_folder(Path(source), seed, number, variant)
    else:
        scenario, seed, number = variant.load(source), chosen_seed(seed), number or 0
    if (round_number is None) != (out is None):
        raise InputError(tr("--round and --out go together, as in --round 3 --out round3.toml."))
    if round_number is not None and out is not None:
        save_scenario(scenario, round_of(scenario, seed, number, round_number), out, overwrite)
        complain(tr("Round {number} is saved in {path}.", number=round_number, path=out))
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


def show_standings(scenario: Scenario, fight: Fight, viewer: int | None = None) -> None:
    """With a `viewer`, also how far each fighter is from that one."""
    contest = scenario.mode.contest
    headers, rows = (
        [tr("Side"), tr("Fighter"), tr(contest.points if contest else "Hit points"), tr("State")],
        list(map(list, standings(scenario, fight))),
    )
    if viewer is not None and not scenario.mode.whole_armies and (contest is None or contest.chase):
        headers.append(tr("Metres from {name}", name=scenario.fighters[viewer].label))
        for row, fighter in zip(rows, fight.fighters, strict=False):
            row.append(figure(distance(fight.fighters[viewer], fighter), ".0f") if fighter.active else "")
    table(headers, rows, 4)
