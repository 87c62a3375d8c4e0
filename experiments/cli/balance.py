"""`rixe balance`."""

from collections.abc import Mapping, Sequence
from typing import Any

import click
import tomlkit

from ...scenarios.files.writing import inline
from ...scenarios.loader import locate
from ...scenarios.model.overrides import path_of
from ...sim.language.translation import figure, tr
from ..analyses.balance import balancing
from ..analyses.balance.targets import DIFFICULTIES
from ..analyses.sweep.grids import agent_side, axes_of, from_flags, grid_inputs
from ..command_line import command_line
from ..reports.balance import balance_page
from ..running.trials import in_python
from ..statistics.unbalanced import forbidding
from ..statistics.verdict import rounded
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
@click.option(
    "--keep",
    multiple=True,
    metavar="LEVER",
    help="Leave it alone: a foe's name, level, morale, arrival, distance, surprise, gear, mercy, numbers or stats.",
)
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
    keep: tuple[str, ...],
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
    kept = comma_separated(keep)
    found = balancing.balance(scenario, aims, from_flags(vary), fights, seed, keep=kept, jobs=jobs, progress=True)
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
    say(*balancing.remarks(found), *balancing.next_step(found), "", *balancing.stakes(found.targets, found.best))
    answers = [found.best, *found.others, *([found.before] if found.best.values else [])]
    show_answers(tr("Change", "variant"), [(answer.words or [answer.text], answer) for answer in answers])
    if changes := [answer for answer in answers if answer.values]:
        say("", tr("The same changes as paths, for --set:"))
        say(*(f"  {_as_settings(answer.values)}" for answer in changes))
    template = "Measured on dice that played no part in the choice: {count} fights, seed {seed}."
    say("", tr(template, count=figure(found.best.result.fights), seed=found.best.result.seed))
    if out:
        say(tr("Saved in {path}.", path=out))


def comma_separated(texts: Sequence[str]) -> list[str]:
    return [word.strip() for text in texts for word in text.split(",")]


def show_answers(header: str, answers: Sequence[tuple[Sequence[str], balancing.Answer]]) -> None:
    """Each has a line for each of its phrases."""
    first = answers[0][1]
    headers = [header, tr("Wins"), tr("Rout") if first.scenario.mode.whole_armies else tr("A death")]
    headers += [*[tr("Hit points lost")] * ("cost" in first.reached), tr("Rounds"), tr("On target")]

    def row(text: str, answer: balancing.Answer) -> list[str]:
        shares = [balancing.measured(answer.result, name) for name in ("win", "death")]
        shares += [answer.reached["cost"]] if "cost" in answer.reached else []
        rounds = figure(answer.result.rounds.mean, ".1f")
        return [text, *map(rounded, shares), rounds, tr("yes") if answer.met else tr("no")]

    rows: list[list[str] | None] = []
    for (phrase, *more), answer in answers:
        rows += [row(phrase, answer), *([f"  + {text}"] for text in more)]
    table(headers, rows)


def _as_settings(values: Mapping[str, Any]) -> str:
    typed = (value if isinstance(value, str) else tomlkit.item(inline(value)).as_string() for value in values.values())
    words = (word for path, text in zip(values, typed, strict=True) for word in ("--set", f"{path}={text}"))
    return " ".join(command_line(*words).removeprefix("rixe").split("\n")).strip()


def _save(source: str, variant: options.Variant, best: balancing.Answer, out: str, overwrite: bool) -> None:
    if is_results(source) or in_python([best.scenario]):
        save_standalone(best.scenario, best.scenario.document(brief=True), out, overwrite)
        return
    changes = variant.changes | {path_of("sides", side, "agent"): agent for side, agent in variant.cast.items()}
    changes |= forbidding(best.scenario, variant.forbid)
    for path, value in best.values.items():
        changes[path_of("sides", side, "agent") if (side := agent_side(path)) else path] = value
    if not save_adjusted(source, changes, best.scenario, out, overwrite):
        template = "Some of the changes lie outside that file, so {path} is written out in full, without comments."
        complain(tr(template, path=out))
