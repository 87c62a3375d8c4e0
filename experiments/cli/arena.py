"""`rixe arena`."""

import os

import click

from ...agents.outside import imported
from ...scenarios import InputError, Scenario, shipped
from ...sim.interface import catalogue
from ...sim.language.translation import figure, tr
from ..analyses import arena as arenas
from ..reports.arena import arena_page
from ..statistics.verdict import percent
from ..storage.inputs import agent_files
from . import file_guard, options
from .screen import heading, print_json, say, table

_USUAL = ("basic", "random", "veteran", "berserker", "cautious", "skirmisher", "protector")


@click.command()
@click.argument("sources", metavar="[SCENARIO_OR_SYSTEM]...", nargs=-1)
@click.option(
    "--agent",
    "--agents",
    "agents",
    multiple=True,
    metavar="AGENT",
    help="Repeat it, or list with commas. The scripted ones by default.",
)
@options.forbid
@click.option("--set", "settings", multiple=True, metavar="PATH=VALUE", help="Change a value in every scenario.")
@options.fights("Fights for each pair, scenario and seating: 2,000 by default, or 25 with search.")
@options.seed
@options.jobs
@options.as_json
@options.report
def arena(
    sources: tuple[str, ...],
    agents: tuple[str, ...],
    forbid: tuple[str, ...],
    settings: tuple[str, ...],
    fights: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    report: options.Report | None,
) -> None:
    """Which agent is strongest?

    A system stands for its three mirror fights: rixe arena rpg2 --agents basic,veteran,search:quick
    """
    variant = options.Variant(settings, (), None, forbid)
    scenarios = [scenario for source in sources for scenario in _scenarios(source, variant)]
    names = [name.strip() for given in agents for name in ([given] if os.path.isfile(given) else given.split(","))]  # noqa: PTH113
    if sided := [name for name in names if "=" in name and not os.path.isfile(name)]:  # noqa: PTH113
        raise InputError(
            tr("--agent {text}: in an arena each agent plays both sides. Give its name alone.", text=sided[0])
        )
    players = list(map(imported, names))
    file_guard.reads(agent_files(*players))
    result = arenas.arena(scenarios, players or _USUAL, fights, seed, jobs=jobs, progress=True)
    if report:
        report.save(arena_page(scenarios, result))
    if as_json:
        print_json(result.as_dict())
    else:
        _show(result)


def _scenarios(source: str, variant: options.Variant) -> list[Scenario]:
    try:
        paths = [] if os.path.isfile(source) else shipped.mirrors(catalogue.system_id(source))  # noqa: PTH113
    except ValueError:
        paths = []
    return [variant.load(str(path)) for path in paths or [source]]


def _show(result: arenas.Arena) -> None:
    template = "{count} fights from each side of each scenario, seed {seed}: {names}"
    heading(tr(template, count=figure(result.fights), seed=result.seed, names=", ".join(result.by_scenario)))
    ranked = sorted(result.agents, key=lambda name: -result.ratings[name].mean)
    say(tr("Each cell is what the row scores against the column, with its 95% margin. A draw counts as half a win."))

    def cell(scores: arenas.Table, one: str, other: str) -> str:
        score = scores[one].get(other)
        return f"{percent(score.mean)} ±{figure(100 * score.half_width, '.1f')}" if score else ""

    table(("", *ranked), [(one, *(cell(result.table, one, other) for other in ranked)) for one in ranked])
    if len(result.by_scenario) > 1:
        rows = [
            (name, *(cell(scores, ranked[0], other) for other in ranked[1:]))
            for name, scores in result.by_scenario.items()
        ]
        table((tr("{agent} against", agent=ranked[0]), *ranked[1:]), rows)
    ratings = [(name, result.ratings[name]) for name in ranked]
    rows = [
        (name, f"{r.mean:+.0f}", tr("{low} to {high}", low=f"{r.low:+.0f}", high=f"{r.high:+.0f}"))
        for name, r in ratings
    ]
    table((tr("Agent"), tr("Elo above {agent}", agent=result.agents[0]), tr("95% interval")), rows)
