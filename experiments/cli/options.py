"""The flags that several commands share."""

import functools
import inspect
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import click

from ...agents.outside import imported
from ...agents.registry import agent_warnings
from ...agents.runtime.simulator import MOST_SEED
from ...scenarios import InputError, Scenario, load
from ...scenarios.model.overrides import change, split_setting, typed_value
from ...scenarios.model.schema import ScenarioSpec
from ...sim.language.names import fold
from ...sim.language.translation import figure, tr
from ..running.batches import MOST_FIGHTS, MOST_JOBS
from ..statistics.unbalanced import forbidding
from ..storage.atomic_write import refuse_existing, save_text
from ..storage.inputs import inputs_of
from ..storage.manifests import is_results, read_run
from . import file_guard, screen

Command = Callable[..., Any]


class Whole(click.ParamType):
    """A whole number, which may be typed as 1_000_000, 1,000,000 or 1e6."""

    name = "number"

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        found = re.fullmatch(r"(\d{1,20})(?:e(\d{1,2}))?", re.sub(r"[_, ](?=\d{3}(?!\d))", "", str(value)), re.ASCII)
        number = int(found[1]) * 10 ** int(found[2] or 0) if found else -1
        if not self.low <= number <= self.high:
            template = "{value} will not do. Give a whole number from {low} to {high}."
            self.fail(tr(template, value=value, low=self.low, high=figure(self.high)), param, ctx)
        return number


def fights(text: str, default: int | None = None) -> Command:
    return click.option("-n", "--fights", type=Whole(1, MOST_FIGHTS), default=default, help=text)


def vary(text: str) -> Command:
    return click.option("--vary", multiple=True, metavar="PATH=VALUES", help=text)


def record(text: str = "Keep the fight in this file, for rixe review.") -> Command:
    def checked(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
        if path is not None and not path.lower().endswith(".json"):
            raise InputError(tr("--record {path}: end the name with .json.", path=path))
        return path

    return click.option("--record", metavar="FILE.json", callback=checked, help=text)


seed = click.option("--seed", type=Whole(0, MOST_SEED), help="The same seed gives the same dice. Drawn if absent.")
jobs = click.option(
    "--jobs", type=Whole(1, MOST_JOBS), help="Threads to use; all cores by default. Results never vary."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead.")
file_format = click.option(
    "--format", "file_format", type=click.Choice(["parquet", "csv"], False), help="Of --out; parquet by default."
)
forbid = click.option(
    "--forbid", multiple=True, metavar="MANOEUVRE", help="Take it from every side; `unbalanced` takes all such."
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler, or on workers started here with `local`."
)
overwrite = click.option("--overwrite", is_flag=True, help="Replace what is already there.")


@dataclass(frozen=True)
class Report:
    """Where --report goes."""

    path: str
    overwrite: bool

    def save(self, page: str) -> None:
        save_text(self.path, page, self.overwrite)
        screen.complain(tr("The report is in {path}.", path=self.path))


def report(command: Command) -> Command:
    """Adds --report, which reaches the command as a `Report` or None, and --overwrite."""
    has_own_files = "overwrite" in inspect.signature(command).parameters

    @click.option("--report", metavar="FILE.html", help="Also write a page with charts, to read offline or print.")
    @overwrite
    @functools.wraps(command)
    def wrapped(report: str | None, overwrite: bool, **others: Any) -> Any:
        if report is not None:
            if not report.lower().endswith((".html", ".htm")):
                raise InputError(tr("--report {path}: end the name with .html, so that it opens.", path=report))
            if others.get("out") and os.path.realpath(others["out"]) == os.path.realpath(report):
                raise InputError(tr("--report and --out both name {path}. Change one.", path=report))
            refuse_existing(report, overwrite)
            file_guard.writes(report)
        own = {"overwrite": overwrite} if has_own_files else {}
        return command(report=None if report is None else Report(report, overwrite), **own, **others)

    return wrapped


def _pairs(texts: tuple[str, ...], flag: str, example: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts:
        name, value = split_setting(text, flag, example)
        if pairs.setdefault(name, value) != value:
            raise InputError(tr("{flag} {name} is given twice. Keep one.", flag=flag, name=name))
    return pairs


@dataclass(frozen=True)
class Variant:
    """What the command line changes in a scenario."""

    settings: tuple[str, ...]
    agents: tuple[str, ...]
    party: str | None
    forbid: tuple[str, ...] = ()

    @property
    def changes(self) -> dict[str, Any]:
        return {path: typed_value(text) for path, text in _pairs(self.settings, "--set", "distance=20").items()}

    @property
    def cast(self) -> dict[str, str]:
        return {side.strip('"'): agent for side, agent in _pairs(self.agents, "--agent", "bandits=basic").items()}

    def opened(self, source: str, changes: dict[str, Any] | None = None) -> Scenario:
        """A file, a shipped scenario or a results folder, with the party and these changes only."""
        if is_results(source):
            return read_run(source, changes, self.party).scenario
        return load(source, changes, party=self.party)

    def load(self, source: str, warn: bool = True) -> Scenario:
        return self.completed(self.opened(source, self.changes), warn)

    def completed(self, scenario: Scenario, warn: bool = True) -> Scenario:
        """With --agent and --forbid. Its files are noted as inputs, even those of an agent that is replaced."""
        file_guard.reads(inputs_of(scenario))
        scenario = scenario.with_agents({side: imported(agent) for side, agent in self.cast.items()})
        if banned := forbidding(scenario, self.forbid):
            scenario = scenario.changed(banned)
        for fighter in scenario.fighters:
            if isinstance(fighter.agent, str) and fighter.agent.startswith("python:"):
                template = '"{side}" was played by a policy in Python, which is not saved. Give it an --agent.'
                raise InputError(tr(template, side=scenario.sides[fighter.side].name))
        file_guard.reads(inputs_of(scenario))
        if warn:
            screen.warn(*scenario.warnings, *agent_warnings(scenario))
        return scenario

    def load_each(self, sources: Sequence[str]) -> list[Scenario]:
        """A flag that names a side goes to the scenarios that have it. If none has, it goes to all, to be refused."""
        sides = [{fold(side.name) for side in self.opened(source).sides} for source in sources]

        def suits(side: str | None, known: set[str]) -> bool:
            return side is None or fold(side) in known or not any(fold(side) in names for names in sides)

        def side_of(setting: str) -> str | None:
            keys = change(split_setting(setting, "--set", "distance=20")[0], None).keys
            return keys[1] if len(keys) > 2 and ScenarioSpec.keys().find(keys[0]) == "side" else None

        return [
            Variant(
                tuple(setting for setting in self.settings if suits(side_of(setting), known)),
                tuple(f'"{side}"={agent}' for side, agent in self.cast.items() if suits(side, known)),
                self.party,
                self.forbid,
            ).load(source)
            for source, known in zip(sources, sides, strict=True)
        ]

    def flags(self) -> list[str]:
        given = [("--set", self.settings), ("--agent", self.agents), ("--party", [self.party] if self.party else [])]
        given.append(("--forbid", self.forbid))
        return [word for flag, values in given for value in values for word in (flag, value)]


def variant(command: Command) -> Command:
    """Adds --set, --agent, --party and --forbid, which reach the command as one `variant`."""

    @click.option("--set", "settings", multiple=True, metavar="PATH=VALUE", help="Change a value, as in distance=20.")
    @click.option("--agent", "agents", multiple=True, metavar="SIDE=AGENT", help="Say who plays a side.")
    @click.option("--party", metavar="FILE", help="A roster (TOML or CSV) that replaces the players' fighters.")
    @forbid
    @functools.wraps(command)
    def wrapped(
        settings: tuple[str, ...], agents: tuple[str, ...], party: str | None, forbid: tuple[str, ...], **others: Any
    ) -> Any:
        return command(variant=Variant(settings, agents, party, forbid), **others)

    return wrapped
