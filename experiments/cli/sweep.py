"""`rixe sweep`."""

from pathlib import Path
from typing import Any

import click

from ...scenarios import InputError
from ...sim.language.translation import figure, named, tr
from ..analyses.sweep import sweeping
from ..analyses.sweep.experiment_files import read_experiment, studies
from ..analyses.sweep.grids import MOST_CELLS, MOST_SAMPLED_FROM, axes_of, cell_of, from_flags, grid_inputs
from ..reports.sweep import sweep_page
from . import file_guard, options
from .screen import complain, heading, print_json, say, table, warn

_SHOWN = 60


@click.command()
@click.argument("source", metavar="SCENARIO_OR_EXPERIMENT")
@options.vary("An axis, as in distance=0..40:5, rules.local_hp=true,false or agent.bandits=basic,veteran.")
@options.fights("Fights in each cell: 10,000 by default.")
@options.seed
@options.jobs
@options.variant
@options.as_json
@click.option(
    "--out", metavar="DIR_OR_FILE", help="Save the table. The same command then resumes after an interruption."
)
@options.file_format
@click.option("--sample", type=options.Whole(1, MOST_CELLS), help="Play only this many cells, drawn at random.")
@options.scheduler
@click.option("--estimate", is_flag=True, help="Only say what it would cost.")
@options.report
def sweep(
    source: str,
    vary: tuple[str, ...],
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    variant: options.Variant,
    as_json: bool,
    out: str | None,
    file_format: str | None,
    overwrite: bool,
    sample: int | None,
    scheduler: str | None,
    estimate: bool,
    report: options.Report | None,
) -> None:
    """How does the outcome move over a grid?"""
    if file_format and out is None:
        raise InputError(tr("{flag} needs a folder to write in. Add --out DIR.", flag="--format"))
    axes, title = dict(from_flags(vary)), None
    if experiment := read_experiment(source):
        file_guard.reads([Path(source)])
        scenario = cell_of(variant.opened(experiment.scenario), experiment.settings)
        scenario = variant.completed(scenario.changed(variant.changes), warn=source not in studies())
        axes, title = experiment.vary | axes, experiment.spec.title
        title = named(title) if title and source in studies() else title
        fights, seed = fights or experiment.spec.fights, experiment.spec.seed if seed is None else seed
        sample = sample or experiment.spec.sample
    else:
        scenario = variant.load(source)
    if report:
        file_guard.reads(grid_inputs(scenario, axes_of(axes, MOST_SAMPLED_FROM)))
    if out:
        file_guard.writes(out)

    def announce(cells: int, done: int, each: int, seconds: float) -> bool:
        template = "{cells} cells of {fights} fights: about {time} on this machine."
        text = tr(template, cells=figure(cells), fights=figure(each), time=_duration(seconds))
        text += f" {tr('{count} are done already.', count=figure(done))}" * bool(done)
        if estimate and as_json:
            print_json({"cells": cells, "done": done, "fights": each, "seconds": seconds})
        else:
            (say if estimate else complain)(text)
        return not estimate

    where: dict[str, Any] = {"out": out, "file_format": file_format, "scheduler": scheduler, "title": title}
    where["sample"] = sample
    found = sweeping.sweep(
        scenario, axes, fights, seed, jobs=jobs, overwrite=overwrite, progress=True, announce=announce, **where
    )
    warn(*found.warnings)
    if estimate:
        return
    if report:
        report.save(sweep_page(scenario, found, jobs))
    if as_json:
        print_json(found.as_dict())
        return
    _show(found, _SHOWN if out else len(found.rows))
    if out:
        say("", tr("Saved in {path}.", path=out))


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{figure(seconds / 3600, ',.1f')} h"


def _show(found: sweeping.Sweep, most: int) -> None:
    heading(found.heading())
    table(found.headers(), map(found.in_words, found.rows[:most]), len(found.axes))
    if len(found.rows) > most:
        say(tr("... and {count} more.", count=figure(len(found.rows) - most)))
