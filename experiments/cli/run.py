"""`rixe run` and `rixe warm`."""

import math
from collections.abc import Iterator

import click

from ...agents.runtime.kernel import kernel_for
from ...scenarios import InputError, Scenario
from ...scenarios.model.naming import agent_name
from ...sim.interface import catalogue
from ...sim.language.translation import figure, tr
from ..analyses.play_range import DEFAULT_FIGHTS as RANGE_FIGHTS
from ..analyses.play_range import Pairing, if_played, range_line, range_table
from ..command_line import command_line
from ..reports.outcome import run_page
from ..running.entries import MOST_SCENARIOS
from ..running.results import Results, simulate
from ..running.trials import in_python
from ..statistics.intervals import share
from ..statistics.summary import Summary
from ..statistics.verdict import rounded, verdict
from . import options
from .battles import show_armies
from .catalogue import system_named
from .contests import show_contest
from .datasets import DEFAULT_DRAWS, chosen_scenarios, show_results
from .screen import complain, heading, print_json, say, table


@click.command()
@click.argument("sources", metavar="SCENARIO...", nargs=-1)
@options.fights("How many fights: 100,000 by default, or 200 with search. With --precision, the most to play.")
@click.option("--precision", type=float, help="Play until win chances are known within this, such as 0.005.")
@options.seed
@options.jobs
@options.variant
@options.as_json
@click.option("--out", metavar="DIR", help="Save a row for each fight and each fighter in this folder.")
@options.file_format
@click.option("--decisions", is_flag=True, help="Also save every decision, for offline learning. -n is then 1,000.")
@click.option("--events", is_flag=True, help="Also save every attack, defence, wound and move. -n is then 10,000.")
@click.option(
    "--sampler",
    metavar="SYSTEM_OR_FUNCTION",
    help="Draw the scenarios: a system's random fair fights, or those of your own module:function.",
)
@click.option("--draws", type=options.Whole(1, MOST_SCENARIOS), help="How many scenarios to draw: 100 by default.")
@options.scheduler
@options.report
def run(
    sources: tuple[str, ...],
    fights: int | None,
    precision: float | None,
    seed: int | None,
    jobs: int | None,
    variant: options.Variant,
    as_json: bool,
    out: str | None,
    file_format: str | None,
    decisions: bool,
    events: bool,
    sampler: str | None,
    draws: int | None,
    scheduler: str | None,
    overwrite: bool,
    report: options.Report | None,
) -> None:
    """Who wins, how often, how fast, and who dies?

    SCENARIO is a TOML file, a results folder, or the name of a shipped one (see `rixe list`).

    Several scenarios make one dataset, with 10,000 fights of each by default, or 100 of each that a sampler draws.
    """
    if file_format and out is None:
        raise InputError(tr("{flag} needs a folder to write in. Add --out DIR.", flag="--format"))
    if report and (sampler or len(sources) > 1):
        raise InputError(tr("a report is of one scenario. Name only one, or remove --report."))
    result = simulate(
        chosen_scenarios(sources, sampler, draws, variant),
        fights,
        seed,
        jobs=jobs,
        precision=precision,
        out=out,
        file_format=file_format or "parquet",
        overwrite=overwrite,
        rows=False,
        decisions=decisions,
        events=events,
        draws=(draws or DEFAULT_DRAWS) if sampler else None,
        scheduler=scheduler,
        progress=True,
    )
    summaries = result.summaries.values() if isinstance(result, Results) else [result.summary]
    if vague := [s for s in summaries if precision and max(x.win.half_width for x in s.sides.values()) > precision]:
        complain(
            tr("Warning: {count} fights were too few for that precision. Raise -n.", count=figure(vague[0].fights))
        )
    if isinstance(result, Results):
        print_json(result.as_dict()) if as_json else show_results(result, out)
        return
    scenario, summary = result.scenario, result.summary
    pairings = if_played(scenario, min(summary.fights, RANGE_FIGHTS), summary.seed, jobs=jobs, progress=True)
    if report:
        report.save(run_page(scenario, summary, pairings))
    if as_json:
        print_json(summary.as_dict() | {"if_played": [each.as_dict() for each in pairings]})
        return
    show_summary(scenario, summary, pairings)
    again = [out] if out and not in_python([scenario]) else [*sources, *variant.flags(), "--seed", str(summary.seed)]
    say("")
    for label, number in (
        (tr("A typical fight:"), summary.typical_fight),
        (tr("The worst fight:"), summary.worst_fight),
    ):
        say(f"{label} {command_line('replay', *again, '--fight', str(number))}")
    if out:
        say(tr("Saved in {path}.", path=out))


def title_line(scenario: Scenario, *facts: str) -> None:
    heading(f"{scenario.title} ({', '.join((catalogue.system(scenario.system).title, *facts))})")


def show_summary(scenario: Scenario, summary: Summary, pairings: list[Pairing]) -> None:
    title_line(scenario, tr("{count} fights, seed {seed}", count=figure(summary.fights), seed=summary.seed))
    headline, *risks = verdict(scenario, summary)
    heading(f"\n{headline}")
    say(*risks, range_line(scenario, pairings))
    table(*range_table(scenario, pairings))
    if scenario.mode.contest:
        show_contest(scenario, scenario.mode.contest, summary)
        return
    if scenario.army_sizes:
        show_armies(scenario, summary)
    else:
        _show_sides(scenario, summary)
    if not scenario.mode.whole_armies:
        _show_fighters(scenario, summary)


def _show_sides(scenario: Scenario, summary: Summary) -> None:
    sides = [
        (
            scenario.shown(name),
            agent_name(side.agent),
            *map(rounded, (side.win, side.any_dead, side.wiped_out, side.all_dead)),
        )
        for name, side in summary.sides.items()
    ]
    draws = [(tr("(a draw)"), "", rounded(summary.draw))] * (summary.draw.mean > 0)
    margin = figure(math.ceil(1000 * max(side.win.half_width for side in summary.sides.values())) / 10, "g")
    wins = tr("Wins (± {margin})", margin=margin)
    table((tr("Side"), tr("Played by"), wins, tr("A death"), tr("All down"), tr("All dead")), [*sides, *draws], 2)


def _show_fighters(scenario: Scenario, summary: Summary) -> None:
    headers = (
        tr("Fighter"),
        tr("Standing"),
        tr("Down"),
        tr("Dead or dying"),
        tr("Left or gave in"),
        tr("Deals"),
        tr("Takes"),
    )
    table(headers, _fighter_rows(scenario, summary))


def _fighter_rows(scenario: Scenario, summary: Summary) -> Iterator[tuple[str, ...] | None]:
    for index, entrant in enumerate(scenario.fighters):
        if index and entrant.side != scenario.fighters[index - 1].side:
            yield None
        fighter = summary.fighters[entrant.id]
        gone = share(round((fighter.fled.mean + fighter.surrendered.mean) * summary.fights), summary.fights)
        shares = (rounded(estimate) for estimate in (fighter.standing, fighter.down, fighter.dead_or_dying, gone))
        damage = (figure(estimate.mean, ",.1f") for estimate in (fighter.damage_dealt, fighter.damage_taken))
        yield (entrant.label, *shares, *damage)


@click.command()
@click.argument("systems", metavar="[SYSTEM]...", nargs=-1)
def warm(systems: tuple[str, ...]) -> None:
    """Compile everything now rather than at the table."""
    for system in [system_named(name) for name in systems] or catalogue.SYSTEMS:
        for mode in catalogue.system(system).modes:
            kernel_for(system, mode)
            say(tr("{system} {mode}: ready.", system=system, mode=mode))
