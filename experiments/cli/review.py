"""`rixe review`."""

from pathlib import Path

import click

from ...sim.language.translation import figure, tr
from ..reports.review import mistakes_table, review_page, turning_table
from ..review import reviewing
from . import file_guard, options
from .run import title_line
from .screen import heading, print_json, say, table

_BAR = 30  # characters for a certain win


@click.command()
@click.argument("records", metavar="FILE.json", nargs=-1, required=True)
@options.fights("Fights played out for each chance: 1,000 by default.")
@options.seed
@options.jobs
@options.as_json
@options.report
def review(
    records: tuple[str, ...],
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    report: options.Report | None,
) -> None:
    """Was it luck or skill, and how well does each side play?

    It reads the records of table, play and replay. Several give a surer level.
    """
    file_guard.reads(map(Path, records))
    found = reviewing.review(records, fights, seed, jobs=jobs, progress=True)
    if report:
        report.save(review_page(found))
    if as_json:
        print_json(found.as_dict())
        return
    facts = tr("{count} fights for each chance, seed {seed}", count=figure(found.fights), seed=found.seed)
    for fight in found.records:
        title_line(fight.scenario, fight.path, facts)
        _show(fight)
        say("")
    heading(tr("Levels of play"))
    say(tr("Level 0 is a beginner, and level 100 an expert. A turn is telling when the two would play it differently."))
    say(*found.level_lines())


def _show(fight: reviewing.FightReview) -> None:
    headline, *lines = fight.verdict()
    heading(f"\n{headline}")
    say(*lines)
    ends = {tr("Start"): fight.curve[0]} | {figure(moment.round): moment for moment in fight.curve[1:]}
    rows = [(label, reviewing.chance_at(one), "#" * round(_BAR * one.win.mean)) for label, one in ends.items()]
    table((tr("After round"), tr("Chance"), ""), rows, 3)
    if fight.turning_points:
        table(*turning_table(fight))
    if fight.mistakes:
        heading("\n" + tr("The costliest choices"))
        table(*mistakes_table(fight))
    else:
        say("", tr("No choice was clearly worse than another."))
