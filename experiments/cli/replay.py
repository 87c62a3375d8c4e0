"""`rixe replay`."""

import math
import os
from collections.abc import Mapping
from pathlib import Path

import click

from ...scenarios import InputError, Scenario
from ...scenarios.staging.status import FighterView
from ...sim.core.version import ENGINE_VERSION
from ...sim.interface.spec import MOST_ROUNDS
from ...sim.language.translation import figure, tr
from ..analyses import replays
from ..running.batches import MOST_FIGHTS, chosen_seed
from ..storage.atomic_write import refuse_existing
from ..storage.manifests import MANIFEST, is_results, read_run
from ..storage.scenario_output import round_of
from ..table.records import Record, played_record, save_record
from . import file_guard, options
from .battles import show_tolls
from .run import title_line
from .screen import complain, print_json, say, table
from .standalone import save_standalone


@click.command()
@click.argument("source", metavar="SCENARIO_OR_FOLDER")
@options.seed
@click.option("--fight", "number", type=options.Whole(0, MOST_FIGHTS), help="Its number in the run, from 0.")
@options.variant
@options.as_json
@click.option("--round", "round_number", type=options.Whole(1, MOST_ROUNDS), help="The round to save with --out.")
@click.option("--out", metavar="FILE.toml", help="Save the start of that round as a scenario, for advise, play or run.")
@options.record()
@options.overwrite
def replay(
    source: str,
    seed: int | None,
    number: int | None,
    variant: options.Variant,
    as_json: bool,
    round_number: int | None,
    out: str | None,
    record: str | None,
    overwrite: bool,
) -> None:
    """What happened in that fight, die by die?

    A results folder brings its own scenario, agents and seed, and gives its typical fight unless told.
    """
    # A run's own hint names its folder, which here comes before a scenario of the same name.
    has_manifest = os.path.isfile(Path(source) / MANIFEST)  # noqa: PTH113 (it never raises)
    run = read_run(source) if has_manifest or is_results(source) else None
    if run and seed is None:
        seed, number = run.seed, replays.stored_fight(source, run, number)
        if variant.flags():
            template = "{path} fixes the scenario and the agents. Give only --fight, or add --seed to see a new fight."
            raise InputError(tr(template, path=source))
        scenario = variant.completed(run.scenario, warn=False)
    elif run and is_results(source):
        same = (seed, run.engine_version) == (run.seed, ENGINE_VERSION) and not variant.flags()
        scenario, number = variant.load(source), (run.typical_fight if same and number is None else number) or 0
    else:
        scenario, number = variant.load(source), number or 0
    seed = chosen_seed(seed)
    if (round_number is None) != (out is None):
        raise InputError(tr("--round and --out go together, as in --round 3 --out round3.toml."))
    if record is not None:
        file_guard.writes(record)
        refuse_existing(record, overwrite)
    if round_number is not None and out is not None:
        file_guard.writes(out)
        save_standalone(scenario, round_of(scenario, seed, number, round_number), out, overwrite)
        complain(tr("Round {number} is saved in {path}.", number=round_number, path=out))
    if record is not None:
        keep_record(played_record(scenario, seed, number), record, overwrite)
    found = replays.replay(scenario, seed, number)
    if as_json:
        print_json(found.as_dict())
        return
    title_line(scenario, tr("seed {seed}, fight {number}", seed=seed, number=number))
    say(*found.lines())
    if not scenario.mode.whole_armies:
        show_standings(scenario, found.fighters)
    if found.sides:
        show_tolls(scenario, found.sides)


def keep_record(record: Record, path: str, overwrite: bool) -> None:
    save_record(record, path, overwrite)
    complain(tr("The fight is kept in {path}.", path=path))


def show_standings(scenario: Scenario, fighters: Mapping[str, FighterView], viewer: str | None = None) -> None:
    """With the id of a `viewer`, also how far each fighter is from that one."""
    contest = scenario.mode.contest
    headers = [tr("Side"), tr("Fighter"), tr(contest.points if contest else "Hit points"), tr("State")]
    rows = [[scenario.shown(one.side), one.name, f"{one.hp}/{one.max_hp}", one.condition] for one in fighters.values()]
    if viewer is not None and not scenario.mode.whole_armies and (contest is None or contest.chase):
        headers.append(tr("Metres from {name}", name=fighters[viewer].name))
        for row, fighter in zip(rows, fighters.values(), strict=True):
            row.append(figure(math.dist(fighters[viewer].at, fighter.at), ".0f") if fighter.active else "")
    table(headers, rows, 4)
