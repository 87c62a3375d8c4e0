"""Every English template that rixe may ask a phrase book for, found without running it.

Each comes as the senses that it is looked up in, the most particular first, and its text. Its place is a source file,
or else a system or a folder, whose files are then searched for the text.
"""

import ast
import importlib
import inspect
import io
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from enum import EnumType
from functools import cache
from pathlib import Path
from typing import Any
from unittest import mock

import click
from jinja2 import Environment, nodes

from rixe.agents.registry import AGENTS, ROLLOUTS
from rixe.agents.tactics.targets import Targeting
from rixe.agents.tactics.words import measures_of, orders_of
from rixe.experiments.analyses.cards.aims import AIMS
from rixe.experiments.cli import main
from rixe.experiments.cli import rixe as commands
from rixe.experiments.reports.page import TEMPLATES
from rixe.scenarios import load, shipped
from rixe.scenarios.files.reading import read_toml
from rixe.scenarios.files.starters import starter
from rixe.scenarios.staging.stage import stage
from rixe.sim.core.declared import declarations
from rixe.sim.core.events import Common
from rixe.sim.interface import catalogue
from rixe.sim.interface.narration import senses_of, spoken
from rixe.sim.interface.vocabulary import TacticsVocabulary
from rixe.sim.language import translation
from rixe.sim.language.translation import has_words, speaking

ROOT = Path(__file__).resolve().parents[1]

Templates = dict[tuple[tuple[str, ...], str], set[str]]  # source files, by senses and text
Found = Iterator[tuple[Path | str, Sequence[str], str]]  # place, senses and text

_SOURCES = [path for folder in ("sim", "scenarios", "agents", "experiments") for path in (ROOT / folder).rglob("*.py")]
_CITED = 3  # a common name stands in dozens of shipped files
_MODES = [(name, mode) for name in catalogue.SYSTEMS for mode in catalogue.system(name).modes.values()]


def templates() -> Templates:
    found: Templates = {}
    for source in (
        _in_source,
        _in_pages,
        _in_help,
        _in_modes,
        _in_tactics,
        _in_catalogue,
        _in_vocabularies,
        _in_shipped_files,
    ):
        for place, senses, text in source():
            if has_words(text):
                found.setdefault((tuple(senses), text), set()).update(_files(place, text))
    return found


def plural_pairs() -> list[tuple[str, str]]:
    """The singular and the plural of what is `counted`."""
    calls = (node for tree in _trees().values() for node in ast.walk(tree) if isinstance(node, ast.Call))
    forms = (call.args[-2:] for call in calls if getattr(call.func, "id", "").lstrip("_") == "counted")
    return [(one.value, many.value) for one, many in forms if isinstance(one, ast.Constant)]


@cache
def _trees() -> dict[Path, ast.Module]:
    return {path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8")) for path in sorted(_SOURCES)}


@cache
def _spellings() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The files that hold each text, and those that declare each name, as it is spoken."""
    texts, names = defaultdict(set), defaultdict(set)
    for path, tree in _trees().items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                for text in (node.value, inspect.cleandoc(node.value), node.value.replace("_", " ")):
                    texts[text].add(path.as_posix())
            elif isinstance(node, ast.ClassDef):
                for field in (line for line in node.body if isinstance(line, ast.Assign | ast.AnnAssign)):
                    name = field.targets[0] if isinstance(field, ast.Assign) else field.target
                    names[ast.unparse(name).lower().replace("_", " ")].add(path.as_posix())
    for path in (ROOT / "scenarios").rglob("*.toml"):
        for text in _texts_in(tomllib.loads(path.read_text(encoding="utf-8"))):
            texts[text].add(path.relative_to(ROOT).as_posix())
    return texts, names


def _files(place: Path | str, text: str) -> set[str]:
    if isinstance(place, Path):
        return {place.as_posix()}
    spelt = [sorted(index.get(text, ())) for index in _spellings()]
    there = [[file for file in files if place in file.split("/")] for files in spelt]
    shared = [[file for file in files if catalogue.SYSTEMS.keys().isdisjoint(file.split("/"))] for files in spelt]
    return set(next(filter(None, (*there, *shared, *spelt)), [])[:_CITED])


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | tuple | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts_in(item)


def _in_source() -> Found:
    for place, tree in _trees().items():
        system = [part for part in place.parts[1:2] if part in catalogue.SYSTEMS]
        for function in tree.body:
            for call in (node for node in ast.walk(function) if isinstance(node, ast.Call)):
                name = getattr(call.func, "id", "")
                if name in ("tr", "counted"):
                    given = call.args[1:] if name == "tr" else []
                    senses = [one for s in given for one in ([s.value] if isinstance(s, ast.Constant) else system)]
                    for argument in call.args[:1] if name == "tr" else call.args[1:]:
                        yield from ((place, senses, text) for text in _values_of(argument, function, place))
                elif name == "said" and isinstance(inner := call.args[0], ast.Call):
                    yield from _members(place, _global(place, getattr(inner.func, "id", "")))
                elif name in ("words", "one_of", "Vocabulary", "catalogue", "_vocabulary"):
                    yield from ((place, ["kind"], text) for text in _values_of(call.args[0], function, place))
                elif name == "Targeting":
                    yield from ((place, [], text) for text in _values_of(call.args[0], function, place))
                elif name == "idle_keys":
                    yield place, [], call.args[2].value
            for kind in (node for node in ast.walk(function) if isinstance(node, ast.AnnAssign | ast.Assign)):
                if ast.unparse(kind).startswith("kind_of_key"):
                    yield place, ["kind"], kind.value.value
            if getattr(function, "name", "") == "describe":
                labels = (node.value.elts[0] for node in ast.walk(function) if isinstance(node, ast.Yield))
                yield from ((place, ["label"], text) for label in labels for text in _values_of(label, function, place))


def _global(place: Path, name: str) -> Any:
    return getattr(importlib.import_module(".".join(("rixe", *place.with_suffix("").parts))), name, None)


def _values_of(node: ast.AST, function: ast.AST, place: Path) -> Iterator[str]:
    """The texts that an expression may give: a literal, a local variable, or one out of the module's constants."""
    if isinstance(node, ast.Constant):
        yield from _texts_in(node.value)
    elif isinstance(node, ast.IfExp):
        yield from _values_of(node.body, function, place)
        yield from _values_of(node.orelse, function, place)
    elif isinstance(node, ast.Subscript | ast.Attribute):
        yield from _values_of(node.value, function, place)
    elif isinstance(node, ast.Call):
        for part in (node.func, *node.args[1:]):
            yield from _values_of(part, function, place) if isinstance(node.func, ast.Attribute) else ()
    elif isinstance(node, ast.Name) and node.id.isupper():
        yield from _texts_in(_global(place, node.id))
    elif isinstance(node, ast.Name):
        for inner in ast.walk(function):
            if isinstance(inner, ast.Assign) and ast.unparse(inner.targets[0]) == node.id:
                yield from _values_of(inner.value, function, place)
            elif isinstance(inner, ast.comprehension) and node.id in re.findall(r"\w+", ast.unparse(inner.target)):
                yield from _values_of(inner.iter, function, place)


def _members(place: Path | str, enum: Any) -> Found:
    if isinstance(enum, EnumType):
        yield from ((place, senses_of(member), spoken(member)) for member in enum)


def _in_pages() -> Found:
    for path in sorted(TEMPLATES.glob("*.html")):
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") == "tr" and isinstance(call.args[0], nodes.Const):
                yield Path("experiments/reports/templates", path.name), [], call.args[0].value


def _in_help() -> Found:
    for command in (commands, *commands.commands.values()):
        yield "cli", [], inspect.cleandoc(command.help)
        yield from (("cli", [], option.help or "") for option in command.params if isinstance(option, click.Option))


def _in_line(system: str, line: Any) -> Found:
    yield system, [system], line.template
    for wording in line.wordings.values():
        yield from _members(system, wording)
        yield from ((system, [system], text) for text in _texts_in(wording))
        for cell in getattr(wording, "__closure__", None) or ():  # as when one function words many tests' outcomes
            yield from ((system, [system], text) for text in _texts_in(cell.cell_contents))


def _in_modes() -> Found:
    for line in declarations(Common).values():
        yield from _in_line("core", line)
    for system, mode in _MODES:
        for line in mode.lines.values():
            yield from _in_line(system, line)
        yield from ((system, ["Reason", system], text) for text in mode.reasons.values())
        yield from ((system, [], ruling.reason) for ruling in mode.rulings.values())
        yield from ((system, ["Tally"], name.removeprefix("damage_").replace("_", " ")) for name in mode.tallies)
        for question, options in mode.questions.items():
            yield system, [], question.declaration.prompt
            yield system, ["Question"], spoken(question)
            yield from _members(system, options)
        if mode.contest:
            yield from ((system, [], text) for text in (mode.contest.points, *(f.label for f in mode.contest.fates)))


def _in_tactics() -> Found:
    yield "core", [], TacticsVocabulary().habit
    for system, mode in _MODES:
        yield system, [], mode.vocabulary.habit
        for name, measure in measures_of(mode).entries.items():
            yield system, ["condition"], name
            yield from ((system, [], text) for text in (measure.text, measure.negated))
        for name, order in orders_of(mode).entries.items():
            yield system, ["order"], name
            yield system, [] if isinstance(order, Targeting) else ["deed"], order.text
        yield from ((system, ["order"], name.replace("_", " ")) for name in mode.manoeuvres)


def _in_catalogue() -> Found:
    yield from (("agents", [], text) for text in AGENTS.values())
    yield from (("agents", ["agent"], name) for name in (*AGENTS, *filter(None, ROLLOUTS), "level"))
    yield from (("cards", [], text) for aim in AIMS.entries.values() for text in (aim.text, aim.unit))
    for name in catalogue.SYSTEMS:
        system = catalogue.system(name)
        yield from ((name, [], text) for text in (system.credit, *system.modes, *system.gear()))


def _in_vocabularies() -> Found:
    for system, mode in _MODES:
        yield from ((system, ["ruling"], key.replace("_", " ")) for key in mode.rulings)
        sections = [told.section for told in (*mode.rulings.values(), *mode.lines.values())]
        yield from ((system, ["section"], section) for section in sections if section[:1].islower())


def bestiary_fight(system: str) -> dict[str, Any]:
    """A scenario with every shipped foe."""
    foes = [{"like": foe["name"]} for foe in read_toml(shipped.bestiary(system), system)[0]["fighter"]]
    return {"system": system, "side": [{"name": "1", "fighter": foes[:1]}, {"name": "2", "fighter": foes[1:]}]}


def _in_shipped_files() -> Found:
    """Names are looked up as files are read and shown, so this shows them all to a phrase book that takes notes."""
    asked = []

    class Notes(dict):
        def get(self, key: tuple[str, str], default: Any = None) -> Any:
            asked.append(key)
            return default

    with (
        speaking("fr"),
        mock.patch.object(translation, "phrase_book", lambda code: Notes()),
        _keeping(translation.misses),
        redirect_stdout(io.StringIO()),
    ):
        mirrors = [path for system in catalogue.SYSTEMS for path in shipped.mirrors(system)]
        for source in (*shipped.encounters(), *mirrors, *map(bestiary_fight, catalogue.SYSTEMS)):
            scenario = load(source)
            fight = stage(scenario)
            for index, fighter in enumerate(scenario.fighters):
                list(scenario.mode.describe(fight, fight.sheets[index], fighter.shown))
        for path in shipped.encounters().values():
            starter(path)
        for system in ((), *zip(catalogue.SYSTEMS)):
            main(["list", *system, "--lang", "fr"])
    yield from (("scenarios", [sense], text) for sense, text in asked if sense in ("name", "side", "value", "comment"))


@contextmanager
def _keeping(misses: set[str]) -> Iterator[None]:
    before = set(misses)
    yield
    misses.intersection_update(before)
