"""`rixe stress`."""

import click

from ...sim.language.translation import figure, tr
from ..analyses.stress import stressing
from ..reports.stress import stress_page
from ..statistics.verdict import verdict
from ..storage.atomic_write import drafted, lone_format, refuse_existing, save_table
from . import file_guard, options
from .run import title_line
from .screen import heading, print_json, say, table

_SHOWN = 20


@click.command()
@click.argument("source", metavar="SCENARIO")
@options.fights("Fights for the largest effects: 10,000 by default. The rest get up to an eighth.")
@click.option(
    "--only",
    multiple=True,
    metavar="KIND",
    help="Try only these, each with all its fights: play, start, fighter, stat, ability, ruling or manoeuvre.",
)
@click.option("--all", "everything", is_flag=True, help="Show every change, not only the 20 that matter most.")
@options.seed
@options.jobs
@options.variant
@options.as_json
@click.option("--out", metavar="FILE", help="Save the table of every change, as .csv or .parquet.")
@options.report
def stress(
    source: str,
    fights: int | None,
    only: tuple[str, ...],
    everything: bool,
    seed: int | None,
    jobs: int | None,
    variant: options.Variant,
    as_json: bool,
    out: str | None,
    overwrite: bool,
    report: options.Report | None,
) -> None:
    """What would turn this fight?"""
    scenario = variant.load(source)
    if out:
        lone_format(out)
        file_guard.writes(out)
        refuse_existing(out, overwrite)
    found = stressing.stress(scenario, fights, seed, only=only, jobs=jobs, progress=True)
    if out:
        with drafted(out, overwrite) as draft:
            save_table(found.table, draft, lone_format(out))
    if report:
        report.save(stress_page(scenario, found))
    if as_json:
        print_json(found.as_dict())
        return
    title_line(scenario, tr("{count} fights, seed {seed}", count=figure(found.result.fights), seed=found.result.seed))
    headline, risk, *_ = verdict(scenario, found.result)
    heading(f"\n{headline}")
    say(risk, "", *found.findings)
    telling = [effect for effect in found.effects if effect.win_change.beyond_noise or effect.death_change.beyond_noise]
    shown = found.effects if everything else telling if only else telling[:_SHOWN]
    table(found.headers(), map(stressing.in_a_row, shown))
    say("")
    for text, why in found.skipped.items():
        if everything or "--only" in why:
            say(tr("Not tried, {change}: {reason}", change=text, reason=why))
    if not everything:
        template = "{count} other changes matter less or not at all. --all shows them."
        say(tr(template, count=len(found.effects) - len(shown)))
    if out:
        say(tr("Saved in {path}.", path=out))
