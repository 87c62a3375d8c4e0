"""`rixe day`."""

import click

from ...sim.language.translation import figure, tr
from ..analyses.day import days
from ..reports.day import day_page
from ..statistics.verdict import chance, with_interval
from . import options
from .screen import heading, print_json, say, table, warn


@click.command()
@click.argument("sources", metavar="SCENARIO SCENARIO...", nargs=-1)
@click.option(
    "--rest",
    "rests",
    multiple=True,
    metavar="TIME",
    help="As in none, 10m, 1h (the default), night or 2d. Give one, or one for each gap.",
)
@click.option("--same-party", is_flag=True, help="The first scenario's players fight them all.")
@options.fights("How many days: 20,000 by default.")
@options.seed
@options.jobs
@options.variant
@options.as_json
@options.report
def day(
    sources: tuple[str, ...],
    rests: tuple[str, ...],
    same_party: bool,
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    variant: options.Variant,
    as_json: bool,
    report: options.Report | None,
) -> None:
    """Does the party survive them all in a row?

    Fighters match by id. --set and --agent apply to each scenario that has the side they name.
    """
    scenarios = variant.load_each(sources)
    found = days.day(
        scenarios, rests or days.DEFAULT_REST, fights, seed, same_party=same_party, jobs=jobs, progress=True
    )
    warn(*found.warnings)
    if report:
        report.save(day_page(scenarios, found, same_party, jobs))
    if as_json:
        print_json(found.as_dict())
        return
    heading(tr("{count} days, seed {seed}", count=figure(found.days), seed=found.seed))
    headline, *more = days.conclusions(found, scenarios[0])
    heading(f"\n{headline}")
    say(*more)
    headers = (
        tr("Fight"),
        tr("Rest before"),
        tr("Reached"),
        tr("Won, if reached"),
        tr("Won, if fresh"),
        tr("Ends the day"),
        tr("A death by then"),
    )
    table(headers, (_row(number, stage) for number, stage in enumerate(found.fights, 1)), 2)
    rows = [(name, *(chance(stage.lost[key]) for stage in found.fights)) for key, name in found.names.items()]
    table((tr("Dead or dying after fight"), *map(str, range(1, len(found.fights) + 1))), rows)


def _row(number: int, stage: days.Stage) -> tuple[str, ...]:
    rest = f"{stage.rest} min" if stage.rest % 60 or not stage.rest else f"{stage.rest // 60} h"
    won = with_interval(stage.win) if stage.win else ""
    return (
        f"{number}. {stage.title}",
        rest * (number > 1),
        chance(stage.reached) * (number > 1),
        won,
        chance(stage.fresh_win),
        chance(stage.breaks),
        chance(stage.any_dead),
    )
