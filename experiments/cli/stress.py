"""`rixe stress`."""

import click

from ...sim.language.translation import figure, tr
from ..analyses.stress import stressing
from ..reports.stress import stress_page
from ..statistics.verdict import chance, points, verdict
from . import options
from .run import title_line
from .screen import heading, print_json, say, table

_SHOWN = 20


@click.command()
@click.argument("source", metavar="SCENARIO")
@options.fights("Fights for the largest effects: 10,000 by default. The rest get an eighth.")
@click.option("--all", "everything", is_flag=True, help="Show every change, not only the 20 that matter most.")
@options.seed
@options.jobs
@options.variant
@options.as_json
@options.report
def stress(
    source: str,
    fights: int | None,
    everything: bool,
    seed: int | None,
    jobs: int | None,
    variant: options.Variant,
    as_json: bool,
    report: options.Report | None,
) -> None:
    """What would turn this fight?"""
    scenario = variant.load(source)
    found = stressing.stress(scenario, fights, seed, jobs=jobs, progress=True)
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
    shown = found.effects if everything else telling[:_SHOWN]
    rows = [(e.text, chance(e.win), points(e.win_change), points(e.death_change), figure(e.fights)) for e in shown]
    risk = tr("Rout, in points") if scenario.mode.whole_armies else tr("A death, in points")
    table((tr("Change", "variant"), tr("Wins"), tr("Wins, in points"), risk, tr("Fights")), rows)
    if everything:
        say("", *(tr("Not tried, {change}: {reason}", change=text, reason=why) for text, why in found.skipped.items()))
    else:
        template = "{count} other changes matter less or not at all. --all shows them."
        say("", tr(template, count=len(found.effects) - len(shown)))
