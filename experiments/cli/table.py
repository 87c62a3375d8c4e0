"""`rixe table`: which record it keeps, and whether that holds a fight to go on with."""

import os
from contextlib import ExitStack
from pathlib import Path

import click

from ...scenarios import InputError, Scenario
from ...sim.language.translation import tr
from ..command_line import command_line
from ..running.batches import MOST_FIGHTS
from ..storage.atomic_write import claimed
from ..table import Table
from ..table.records import Record, holds, read_record
from . import file_guard, options
from .run import title_line
from .screen import say, warn
from .table_prompt import Prompt


@click.command()
@click.argument("source", metavar="SCENARIO")
@click.option("--side", "sides", multiple=True, help="A side that people play; the players' by default.")
@click.option("--dice", multiple=True, metavar="SIDE", help="A side that rolls real dice. rixe rolls for the others.")
@click.option("--ask-all", is_flag=True, help="Ask the players every reaction, not only the main ones.")
@options.record("Where the fight is saved after each entry. By default, in this folder under the scenario's name.")
@click.option("--new", is_flag=True, help="Start again, even if a fight is under way.")
@options.seed
@click.option("--fight", "number", type=options.Whole(0, MOST_FIGHTS), help="Its number in the run, from 0.")
@options.variant
@options.overwrite
def table(
    source: str,
    sides: tuple[str, ...],
    dice: tuple[str, ...],
    ask_all: bool,
    record: str | None,
    new: bool,
    seed: int | None,
    number: int | None,
    variant: options.Variant,
    overwrite: bool,
) -> None:
    """Keep a real fight, and play its NPCs.

    Every entry is saved at once, and the same command goes on from the last one. So does: rixe table FILE.json
    """
    with ExitStack() as stack:
        if source.lower().endswith(".json"):
            if sides or record or new or variant.flags() or (seed, number) != (None, None):
                template = "{path} fixes the fight. Leave out the other flags, or name a scenario to start another."
                raise InputError(tr(template, path=source))
            path, scenario, kept = source, None, read_record(source)
        else:
            scenario = variant.load(source)
            names = sorted({scenario.sides[scenario.side_index(name)].name for name in sides})
            path, kept = _chosen_record(scenario, record, new, (names, seed, number))
        stack.enter_context(claimed(path))
        file_guard.writes(path)
        if kept is None:
            keywords = {"real_dice": dice, "record": path, "overwrite": overwrite, "fight": number or 0}
            game = Table(scenario, seed, sides or None, reactions="all" if ask_all else "main", **keywords)
        else:
            game = Table.resume(path)
            for side in (game.scenario.sides[game.scenario.side_index(name)].name for name in dice):
                if side not in (*kept.real_dice, *game.real_dice):
                    game.set_dice(side)
            if ask_all and kept.reactions != "all":
                game.ask_reactions("all")
        title_line(game.scenario, tr("seed {seed}", seed=game.seed))
        say(tr("Going on with {path}." if kept else "Each entry is saved in {path}.", path=path))
        Prompt(game, path, overwrite).run()


Wishes = tuple[list[str], int | None, int | None]  # the sides played by hand, the seed and the fight's number


def _chosen_record(scenario: Scenario, path: str | None, new: bool, wishes: Wishes) -> tuple[str, Record | None]:
    """With what it holds, if the fight goes on. Default names are numbered, so that no fight replaces another."""
    if path is not None:
        kept = read_record(path) if os.path.isfile(path) and not new else None  # noqa: PTH113 (it never raises)
        if kept and kept.entries is not None and not _fits(kept, scenario, wishes):
            template = "{path} holds another fight. Choose another name, or go on with that one: {command}"
            raise InputError(tr(template, path=path, command=command_line("table", path)))
        return path, kept
    stem = f"{Path(scenario.name).name}-table-"
    numbers = (file.stem.removeprefix(stem) for file in Path().glob("*.json") if file.stem.startswith(stem))
    last = max((int(number) for number in numbers if number.isascii() and number.isdigit()), default=0)
    if last and not new and (kept := read_record(path := f"{stem}{last}.json")).ending is None:
        if _fits(kept, scenario, wishes):
            return path, kept
        template = "{path} holds another fight, which is unfinished. To go on with it: {command}"
        warn(tr(template, path=path, command=command_line("table", path)))
    return f"{stem}{last + 1}.json", None


def _fits(kept: Record, scenario: Scenario, wishes: Wishes) -> bool:
    sides, seed, number = wishes
    same_dice = seed in (None, kept.seed) and number in (None, kept.fight)
    return holds(kept, scenario) and same_dice and sides in ([], sorted(kept.by_hand))
