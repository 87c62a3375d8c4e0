"""Reads a tactics file, and explains its mistakes."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Field, ValidationError

from ...scenarios import InputError, Scenario
from ...scenarios.errors import Mistakes, Origin
from ...scenarios.files.reading import FORMAT, read_toml
from ...scenarios.model.conditions import Condition, read_named_condition, split_phrases, unknown_word
from ...scenarios.model.manoeuvres import manoeuvres_named
from ...scenarios.model.merging import Draft
from ...scenarios.model.schema import Format, SystemId
from ...sim.interface import catalogue
from ...sim.interface.spec import OneOrMany, Spec
from ...sim.interface.vocabulary import Order
from ...sim.language.names import fold, suggestion
from ...sim.language.translation import tr
from .rules import Rule, Tactics
from .words import Words

MOST_RULES = 500
MOST_LINKS = 10

_PLAYBOOKS = Path(__file__).parent / "playbooks"
Phrases = Annotated[list[Annotated[str, Field(max_length=1000)]], Field(max_length=50), OneOrMany]


class RuleSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {
        "si": "if",
        "alors": "then",
        "pour": "for",
        "utiliser": "use",
        "système": "system",
    }

    when: Phrases = Field([], alias="if")
    then: Phrases = []
    fighters: Phrases = Field([], alias="for")
    use: str | None = None
    system: SystemId | None = None


class TacticsSpec(Spec):
    aliases: ClassVar[Mapping[str, str]] = {
        "titre": "title",
        "système": "system",
        "règle": "rule",
        "règles": "rule",
        "rules": "rule",
        "interdit": "forbid",
    }

    format: Format = FORMAT
    title: str | None = None
    description: str | None = None
    system: SystemId | None = None
    forbid: Annotated[list[str], OneOrMany] = []
    rule: Annotated[list[RuleSpec], Field(max_length=MOST_RULES), OneOrMany]


def playbook(name: str, scenario: Scenario) -> Path | None:
    """A shipped file: the system's own if it has one, or else the common one.

    A mode that does not extend the skirmish has one way to play, beside `basic`.
    """
    name, system, mode = name.lower(), scenario.system, scenario.spec.mode
    paths = (
        [f"{system}/{name}", name]
        if name == "basic" or issubclass(scenario.mode.fight, catalogue.system(system).modes["skirmish"].fight)
        else [f"{system}/{mode}/{name}", f"{system}/{mode}/veteran", "basic"]
    )
    return next((path for path in (_PLAYBOOKS / f"{path}.toml" for path in paths) if path.is_file()), None)


def is_shipped(name: str) -> bool:
    return name.isalpha() and os.path.isfile(_PLAYBOOKS / f"{name.lower()}.toml")  # noqa: PTH113 (it never raises)


_understood: dict[tuple[str, str, str], Tactics] = {}


def read_tactics(source: str | Path, scenario: Scenario) -> Tactics:
    """From the name of a shipped file, or a path."""
    if isinstance(source, Path):
        return _Reader(scenario).read(source)
    key = (source, scenario.system, scenario.spec.mode)  # shipped files name no fighter
    if key not in _understood:
        _understood[key] = _Reader(scenario).read(source)
    return _understood[key]


def from_document(data: Mapping[str, Any], origin: Origin, scenario: Scenario) -> Tactics:
    return _Reader(scenario).understand(str(data.get("title", "tactics")), data, origin)


class _Reader:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._words = scenario, Words(scenario)
        self._reading: list[Path] = []
        self._files: dict[str | Path, Tactics | InputError] = {}
        self._warnings: list[str] = []

    def read(self, source: str | Path) -> Tactics:
        if isinstance(source, str):
            path = playbook(source, self._scenario) or Path(source)
            name, (data, origin) = source, read_toml(path, source)
        else:
            path, name, (data, origin) = source, str(source), read_toml(source, str(source))
        if path.resolve() in self._reading or len(self._reading) > MOST_LINKS:
            raise InputError(tr("{name} uses itself, in a circle. Remove one of the links.", name=source))
        self._reading.append(path.resolve())
        try:
            return self.understand(name, data, origin)
        finally:
            self._reading.pop()

    def understand(self, name: str, data: Mapping[str, Any], origin: Origin) -> Tactics:
        draft = Draft(TacticsSpec, data, origin)
        mistakes, system = Mistakes(), self._scenario.system
        spec = draft.salvage(mistakes, rule=[])
        if spec is None or "format" in mistakes.lost:
            raise mistakes.error()
        if spec.system not in (None, system):
            template = "these tactics are for {theirs}, and the fight is in {ours}. Use another file."
            raise draft.error(("system",), tr(template, theirs=spec.system, ours=system))
        rules = []
        for index, given in enumerate(spec.rule or _well_formed(draft.data.get("rule"))):
            if given and given.system in (None, system):
                with mistakes.gathered():
                    rules += self._rules(given, draft, index)
            if len(rules) > MOST_RULES:
                raise draft.error(("rule", index), tr("this makes over {most} rules. Use fewer.", most=MOST_RULES))
        try:
            forbid = manoeuvres_named(spec.forbid, self._scenario.mode)
        except ValueError as error:
            raise draft.error(("forbid",), str(error)) from None
        mistakes.raise_any()
        return Tactics(name, tuple(rules), tuple(self._warnings), forbid)

    def _rules(self, given: RuleSpec, draft: Draft[TacticsSpec], index: int) -> list[Rule]:
        if bool(given.then) == (given.use is not None):
            raise draft.error(
                ("rule", index), tr("a rule needs either `then`, or `use` with another file. Add or remove one.")
            )
        found: dict[str, list[Any]] = {"if": [], "then": []}
        mistakes = Mistakes()
        for key, phrases, parse in (("if", given.when, self.condition), ("then", given.then, self.order)):
            for phrase in split_phrases(phrases):
                try:
                    found[key].append(parse(phrase))
                except ValueError as error:
                    mistakes.add(draft.says(("rule", index, key), str(error)))
        mistakes.raise_any()
        for name in given.fighters:
            if not self._words.called(name):
                hint = suggestion(name, dict.fromkeys(fighter.spec.name for fighter in self._scenario.fighters))
                text = tr(
                    'nobody in this fight is called "{name}", so the rule is not used. {hint}', name=name, hint=hint
                )
                self._warnings.append(draft.says(("rule", index, "for"), text))
        conditions, fighters = tuple(found["if"]), tuple(given.fighters)
        if given.use is None:
            return [Rule(conditions, tuple(found["then"]), fighters)]
        path = draft.origin().source.folder / given.use.replace("\\", "/")
        if not is_shipped(given.use) and not os.path.isfile(path):  # noqa: PTH113 (it never raises)
            template = "there is no file {path}, and no shipped tactics of that name. See `rixe list`."
            raise draft.error(("rule", index, "use"), tr(template, path=path))
        used = self._used(given.use if is_shipped(given.use) else path)
        if used.forbid:
            text = tr("the forbid of {name} is not taken over. Repeat it at the top of this file.", name=given.use)
            self._warnings.append(draft.says(("rule", index, "use"), text))
        return [
            Rule(conditions + rule.conditions, rule.orders, both)
            for rule in used.rules
            if (both := self._both(fighters, rule.fighters)) is not None
        ]

    def _used(self, source: str | Path) -> Tactics:
        """A file is read once, however many rules use it."""
        if source not in self._files:
            try:
                self._files[source] = self.read(source)
            except InputError as error:
                self._files[source] = error
        if isinstance(found := self._files[source], InputError):
            raise found
        return found

    def _both(self, outer: tuple[str, ...], inner: tuple[str, ...]) -> tuple[str, ...] | None:
        """The fighters that two lists share, or None when there are none."""
        if not (outer and inner):
            return outer or inner
        first, second = ({index for name in names for index in self._words.called(name)} for names in (outer, inner))
        return tuple(self._scenario.fighters[index].id for index in sorted(first & second)) or None

    def condition(self, phrase: str) -> Condition:
        return read_named_condition(phrase, self._words.measures, self._words.named)

    def order(self, phrase: str) -> tuple[str, Order]:
        orders = self._words.orders
        if known := orders.find(phrase) or orders.find(re.sub(r"(?i)\bthe ", "", phrase, count=1)):
            return known, orders[known]
        verb, _, name = phrase.partition(" ")
        name = name.strip().strip('"')
        if fold(verb) in ("target", "cibler") and (order := self._words.targeting(name)):
            return f'target "{name}"', order
        raise ValueError(f"{unknown_word(phrase, orders)} {tr('`target` also takes the name of a fighter.')}")


def _well_formed(tables: Any) -> Iterator[RuleSpec | None]:
    """The rules of a file in which some are not, so that the mistakes in their words are reported too."""
    for table in tables[:MOST_RULES] if isinstance(tables, list) else ():
        try:
            yield RuleSpec.model_validate(table)
        except ValidationError:
            yield None


def condition_of(phrase: str, scenario: Scenario) -> Condition:
    return _Reader(scenario).condition(phrase)
