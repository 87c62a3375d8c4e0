"""`rixe balance`."""

import click

from ...scenarios.loader import locate
from ...scenarios.model.overrides import path_of
from ...sim.language.translation import figure, tr
from ..analyses.balance import balancing
from ..analyses.balance.targets import DIFFICULTIES
from ..analyses.sweep.grids import agent_side, axes_of, from_flags, grid_inputs
from ..reports.balance import balance_page
from ..statistics.unbalanced import forbidding
from ..statistics.verdict import verdict, with_interval
from ..storage.atomic_write import refuse_existing
from ..storage.manifests import is_results
from ..storage.scenario_output import save_adjusted
from . import file_guard, options
from .run import title_line
from .screen import complain, heading, print_json, say, table, warn
from .standalone import save_standalone


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="AIM",
    help='As in win=0.8, "death<0.1" or "rounds<=6". Repeat it for several.',
)
@click.option(
    "--difficulty", metavar="NAME", help=f"Instead of targets: {', '.join(DIFFICULTIES)}. With neither, fair."
)
@options.vary("What may change, as in sides.bandits.Bandit.count=1..12. Without it, rixe proposes changes to the foes.")
@options.fights("The most fights for one variant, and those that confirm the answer: 32,000 by default.")
@options.seed
@options.jobs
@options.variant
@options.as_json
@click.option("--out", metavar="FILE.toml", help="Write the adjusted scenario, with its comments kept.")
@options.report
def balance(
    source: str,
    targets: tuple[str, ...],
    difficulty: str | None,
    vary: tuple[str, ...],
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    variant: options.Variant,
    as_json: bool,
    out: str | None,
    overwrite: bool,
    report: options.Report | None,
) -> None:
    """How many, or how strong, should they be?"""
    scenario = variant.load(source)
    if out or report:
        file_guard.reads(grid_inputs(scenario, axes_of(from_flags(vary))))
    if out:
        file_guard.writes(out, but_for=None if is_results(source) else locate(source)[0].resolve())
        refuse_existing(out, overwrite)
    aims = [*targets, *([difficulty] if difficulty else [])] or ["fair"]
    found = balancing.balance(scenario, aims, from_flags(vary), fights, seed, jobs=jobs, progress=True)
    warn(*found.warnings)
    if out:
        _save(source, variant, found.best, out, overwrite)
    if report:
        report.save(balance_page(found))
    if as_json:
        print_json(found.as_dict())
        return
    title_line(scenario, tr("{count} variants, seed {seed}", count=len(found.tried), seed=found.seed))
    say(tr("Aim: {targets}.", targets=", ".join(map(str, found.targets))))
    heading(f"\n{balancing.conclusion(found)}")
    say(*balancing.next_step(found), *verdict(found.best.scenario, found.best.result))
    answers = [found.best, *found.others, *([found.before] if found.best.values else [])]
    table(
        (
            tr("Change", "variant"),
            tr("Wins"),
            tr("Rout") if scenario.mode.whole_armies else tr("A death"),
            tr("Rounds"),
            tr("On target"),
        ),
        map(_row, answers),
    )
    template = "Measured on dice that played no part in the choice: {count} fights, seed {seed}."
    say("", tr(template, count=figure(found.best.result.fights), seed=found.best.result.seed))
    if out:
        say(tr("Saved in {path}.", path=out))


def _row(answer: balancing.Answer) -> tuple[str, ...]:
    win, death = (with_interval(balancing.measured(answer.result, name)) for name in ("win", "death"))
    return (
        balancing.change_in_words(answer.values),
        win,
        death,
        figure(answer.result.rounds.mean, ".1f"),
        tr("yes") if answer.met else tr("no"),
    )


def _save(source: str, variant: options.Variant, best: balancing.Answer, out: str, overwrite: bool) -> None:
    if is_results(source):
        save_standalone(best.scenario, best.scenario.document(brief=True), out, overwrite)
        return
    changes = variant.changes | {path_of("sides", side, "agent"): agent for side, agent in variant.cast.items()}
    changes |= forbidding(best.scenario, variant.forbid)
    for path, value in best.values.items():
        changes[path_of("sides", side, "agent") if (side := agent_side(path)) else path] = value
    if not save_adjusted(source, changes, best.scenario, out, overwrite):
        template = "Some of the changes lie outside that file, so {path} is written out in full, without comments."
        complain(tr(template, path=out))
