"""`rixe encounter`."""

from pathlib import Path

import click

from ...scenarios import InputError
from ...sim.interface import catalogue
from ...sim.language.translation import figure, tr
from ..analyses import encounter as building
from ..analyses.balance.balancing import misses
from ..analyses.balance.targets import DIFFICULTIES
from ..analyses.encounter.building import OFFERED
from ..command_line import command_line
from ..storage.atomic_write import refuse_existing
from . import file_guard, options
from .balance import comma_separated, show_answers
from .screen import heading, print_json, say, warn


@click.command()
@click.option("--party", required=True, metavar="FILE", help="A roster, or a scenario whose players are taken.")
@click.option("--difficulty", metavar="NAME", help=f"One of {', '.join(DIFFICULTIES)}; fair by default.")
@click.option("--target", "targets", multiple=True, metavar="AIM", help="Any target that `rixe balance` takes.")
@click.option("--foes", multiple=True, metavar="NAME", help="Use only these from the bestiary, as in wolf,bear.")
@click.option("--system", help="That of the party, if its file names none.")
@options.fights("The fights that measure each encounter: 8,000 by default.")
@options.seed
@options.jobs
@options.as_json
@click.option("--out", metavar="FILE.toml", help="Save them as FILE-1.toml, FILE-2.toml and FILE-3.toml.")
@options.overwrite
def encounter(
    party: str,
    difficulty: str | None,
    targets: tuple[str, ...],
    foes: tuple[str, ...],
    system: str | None,
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    out: str | None,
    overwrite: bool,
) -> None:
    """Which foes would give my party the fight that I want?"""
    paths = _paths(out) if out is not None else []
    file_guard.reads([Path(party)])
    for path in paths:
        file_guard.writes(path)
        refuse_existing(path, overwrite)
    aims = [*targets, *([difficulty] if difficulty else [])] or ["fair"]
    found = building.encounter(
        party, aims, comma_separated(foes), fights, seed, system=system, jobs=jobs, progress=True
    )
    warn(*found.warnings)
    saved = paths[: len(found.encounters)]
    for each, path in zip(found.encounters, saved, strict=False):
        each.save(path, overwrite)
    if as_json:
        print_json(found.as_dict() | {"files": saved})
        return
    _show(found)
    if saved:
        say(tr("Saved in {path}.", path=", ".join(saved)), tr("Try: {command}", command=command_line("run", saved[0])))
    else:
        say(tr("To save them, add: --seed {seed} --out fight.toml", seed=str(found.seed)))


def _paths(out: str) -> list[str]:
    if not out.lower().endswith(".toml"):
        raise InputError(tr("--out {path}: end the name with .toml.", path=out))
    return [f"{out[: -len('.toml')]}-{number}.toml" for number in range(1, OFFERED + 1)]


def _show(found: building.Encounters) -> None:
    first = found.encounters[0]
    party = ", ".join(first.scenario.fighters[member].label for member in first.scenario.members(0))
    heading(tr("Fights for {party} ({system})", party=party, system=catalogue.system(first.scenario.system).title))
    say(tr("Aim: {targets}.", targets=", ".join(map(str, found.targets))))
    for number, each in enumerate(found.encounters, 1):
        heading(f"\n{number}. {each.title}")
        lines = [*each.words, *([each.caution] if each.caution else [])]
        lines += [] if each.met else [tr("Off target: {misses}.", misses=misses(found.targets, each))]
        say(*(f"   {line}" for line in lines))
    show_answers("", [([f"{number}. {each.words[0]}"], each) for number, each in enumerate(found.encounters, 1)])
    if not first.met:
        say("", tr("None is on target. Try other --foes, or another difficulty."))
    template = "Measured on dice that played no part in the choice: {count} fights, seed {seed}."
    say("", tr(template, count=figure(first.result.fights), seed=first.result.seed))
    say(tr("Both sides play like ordinary players, without the book's unbalanced moves, unless it is said above."))
