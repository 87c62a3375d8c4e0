"""`rixe new`, `rixe list` and `rixe rules`: what is shipped."""

import json
from typing import Any

import click

from ...agents.registry import AGENTS
from ...agents.tactics.reading import is_shipped, read_tactics
from ...agents.tactics.words import condition_listing, order_listing
from ...scenarios import InputError, load, shipped
from ...scenarios.files.reading import read_toml
from ...scenarios.files.starters import starter
from ...scenarios.files.writing import to_toml
from ...scenarios.model.naming import agent_name, foe_name, manoeuvre_name, mode_name, ruling_name
from ...sim.interface import catalogue
from ...sim.interface.system import Mode
from ...sim.language.names import words
from ...sim.language.translation import named, tr
from ..analyses.sweep.experiment_files import studies
from ..command_line import command_line
from ..storage.atomic_write import save_text
from . import file_guard, options
from .screen import heading, print_json, say, table


def system_named(name: str) -> str:
    try:
        return catalogue.system_id(name)
    except ValueError as error:
        raise InputError(str(error)) from None


@click.command()
@click.argument("names", metavar="[SYSTEM_OR_SCENARIO] [FILE.toml]", nargs=-1)
@click.option("--system", help="Start from this system's example.")
@click.option(
    "--tactics", metavar="AGENT", help="Start a tactics file from this agent's rules instead, such as veteran."
)
@click.option("--out", metavar="FILE", help="Where to write it.")
@options.overwrite
def new(names: tuple[str, ...], system: str | None, tactics: str | None, out: str | None, overwrite: bool) -> None:
    """Start a scenario of your own from a shipped one.

    For instance: rixe new rpg2 friday.toml. With no file, it is printed.
    """
    files = [name for name in names if name.lower().endswith(".toml")] + ([out] if out else [])
    models = [name for name in names if not name.lower().endswith(".toml")] + [system] * (system is not None)
    if len(files) > 1 or len(models) > 1:
        raise InputError(tr("give one system or scenario, and one file ending in .toml: rixe new rpg2 friday.toml"))
    model = shipped.encounters()[_model(models[0] if models else None)]
    if tactics and not is_shipped(tactics):
        raise InputError(tr('no shipped tactics are called "{name}". See `rixe list`.', name=tactics))
    text = to_toml(read_tactics(tactics, load(model)).document()) if tactics else starter(model)
    if not files:
        click.echo(text, nl=False)
        return
    file_guard.reads([model])
    file_guard.writes(files[0])
    save_text(files[0], text, overwrite)
    arguments = ["SCENARIO", "--agent", f"SIDE={files[0]}"] if tactics else files
    say(tr("Wrote {path}. Edit it, then: {command}", path=files[0], command=command_line("run", *arguments)))


def _model(name: str | None) -> str:
    try:
        return catalogue.system(name or next(iter(catalogue.SYSTEMS))).example
    except ValueError:
        known = words("system or scenario", [*catalogue.SYSTEMS, *shipped.encounters()])
    if found := known.find(name or ""):
        return found
    raise InputError(f"{known.complaint(name or '')} {tr('The name of a file to write ends in .toml.')}")


@click.command("list")
@click.argument("system", required=False)
@options.as_json
def list_(system: str | None, as_json: bool) -> None:
    """What is shipped: scenarios and agents, or one system's foes and gear."""
    systems = [system_named(system)] if system else list(catalogue.SYSTEMS)
    scenarios = []
    for name, path in shipped.encounters().items():
        data = read_toml(path, name)[0]
        if data["system"] in systems:
            facts = {"system": data["system"], "mode": data.get("mode", "skirmish"), "title": data.get("title", name)}
            scenarios.append({"name": name, **facts})
    listed: dict[str, Any] = {"scenarios": scenarios, "agents": AGENTS, "systems": systems}
    listed["studies"] = {name: read_toml(path, name)[0]["title"] for name, path in studies().items()}
    if system:
        foes = read_toml(shipped.bestiary(systems[0]), "bestiary")[0].get("fighter", [])
        listed["bestiary"] = {foe["name"].lower(): foe.get("description", "") for foe in foes}
        listed["gear"] = catalogue.system(systems[0]).gear()
    if as_json:
        print_json(listed)
        return
    rows = [(row["name"], row["system"], tr(row["mode"]), named(row["title"])) for row in scenarios]
    table((tr("Scenario"), tr("System"), tr("Mode"), tr("Title")), rows, 4)
    if not system:
        table((tr("Agent"), ""), [(agent_name(name), tr(text)) for name, text in AGENTS.items()], 2)
        table(
            (tr("Study, for `rixe sweep`"), ""), [(name, named(title)) for name, title in listed["studies"].items()], 2
        )
        say("", tr("`rixe list SYSTEM` shows a system's foes and gear."))
        return
    rows = [(foe_name(name, systems[0]).lower(), named(text)) for name, text in listed["bestiary"].items()]
    table((tr('Foe, for like = "..."'), ""), rows, 2)
    for kind, items in listed["gear"].items():
        table((tr(kind).capitalize(), ""), items.items(), 2)


@click.command()
@click.argument("system")
@click.option("--tactics", is_flag=True, help="Show the words that a tactics file may use instead.")
@options.as_json
def rules(system: str, tactics: bool, as_json: bool) -> None:
    """Which rulings apply, and which manoeuvres can be forbidden?"""
    system = system_named(system)
    book = catalogue.system(system)
    if as_json:
        print_json({"system": system, "modes": {name: _mode_facts(mode) for name, mode in book.modes.items()}})
        return
    heading(book.title)
    if tactics:
        for name, mode in book.modes.items():
            heading(f'\nmode = "{mode_name(name)}"')
            table((tr("if"), ""), condition_listing(mode).items(), 2)
            table((tr("then"), ""), order_listing(mode).items(), 2)
        return
    say(tr("Unofficial, after {credit}.", credit=tr(book.credit)))
    say(tr("Change a ruling in a scenario's [rules] table, or with --set rules.KEY=VALUE."))
    for name, mode in book.modes.items():
        heading(f'\nmode = "{mode_name(name)}"')
        for key, ruling in mode.rulings.items():
            say(f"\n  {ruling_name(key)} = {json.dumps(ruling.default)}  [§{named(ruling.section, 'section')}]")
            say(f"    {tr(ruling.reason)}", f"    {tr('Values: {values}.', values=ruling.allowed)}")
        if mode.manoeuvres:
            say(
                "\n  " + tr("Manoeuvres, for `forbid`: {names}.", names=", ".join(map(manoeuvre_name, mode.manoeuvres)))
            )


def _mode_facts(mode: Mode) -> dict[str, Any]:
    fields = ("default", "others", "section", "reason")
    rulings = {key: {name: getattr(ruling, name) for name in fields} for key, ruling in mode.rulings.items()}
    return {
        "rulings": rulings,
        "manoeuvres": list(mode.manoeuvres),
        "conditions": condition_listing(mode),
        "orders": order_listing(mode),
    }
