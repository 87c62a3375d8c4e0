"""A card in words, for the terminal, Markdown, HTML and the comments of its file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....scenarios.errors import located
from ....scenarios.files.writing import to_toml
from ....scenarios.staging.stage import stage
from ....sim.interface import catalogue
from ....sim.language.translation import figure, tr
from ...statistics.verdict import chance, points, with_interval
from .aims import AIMS
from .card import Card
from .comparison import Showing

_CONTROLS = "[\x00-\x1f\x7f]"

Row = tuple[str, ...]


class Sheet(NamedTuple):
    """One kind of fighter."""

    name: str
    figures: list[tuple[str, str]]
    rules: list[tuple[str, str]]  # each in words, with what it adds


class Listing(NamedTuple):
    headers: Row
    rows: list[Row]


class Wording:
    def __init__(self, card: Card) -> None:
        self.card, scenario = card, card.scenario
        self.title = tr("How to play {side}", side=scenario.shown(card.side))
        self.subtitle = f"{scenario.title} ({catalogue.system(scenario.system).title})"
        self.aim = tr("Their aim is {aim}.", aim=tr(AIMS[card.aim].text))
        self.how = tr("At each choice, follow the first rule that bears on it and whose condition holds.")
        self.otherwise = tr("Otherwise: {habit}", habit=tr(scenario.mode.vocabulary.habit))
        self.adds = tr("Adds to the {unit}", unit=tr(AIMS[card.aim].unit))
        template = "Measured on fresh dice, seed {seed}. Gains are in points, with their 95% margins."
        self.method = tr(template, seed=card.seed)

    def sheets(self) -> Iterator[Sheet]:
        scenario, fight = self.card.scenario, stage(self.card.scenario)
        for kind, members in self.card.kinds.items():
            first, sheet = scenario.fighters[members[0]], fight.sheets[members[0]]
            stats = ", ".join(
                f"{name} {value}" for name, value in getattr(first.spec, "stats", ()) if value is not None
            )
            figures = [(tr("hit points"), figure(sheet.start_hp)), *[(tr("stats"), stats)] * bool(stats)]
            figures += [(tr(label, "label"), text) for label, text in scenario.mode.describe(fight, sheet, first.shown)]
            rules = [(rule.in_words(), points(adds)) for rule, adds in self.card.rules_of(kind)]
            yield Sheet(f"{first.shown.name} × {len(members)}" if len(members) > 1 else first.label, figures, rules)

    def worth(self) -> Iterator[Listing]:
        card = self.card
        wins, dead = tr("They win"), tr("One of them dies")

        def rows(showings: dict[str, Showing]) -> list[Row]:
            return [(name, with_interval(s.win), points(s.change), chance(s.own_dead)) for name, s in showings.items()]

        own = (tr("this card"), with_interval(card.own.win), "", chance(card.own.own_dead))
        yield Listing((tr("Played by"), wins, tr("Change"), dead), [own, *rows(card.beside)])
        yield Listing((tr("If their enemies play as"), wins, tr("Change"), dead), rows(card.against))
        if card.counters:
            yield Listing((tr("What their enemies could do about it"), wins, tr("Change"), dead), rows(card.counters))

    def toml(self) -> str:
        """The tactics file, with each rule in words above it."""
        document = {**self.card.tactics.document(), "system": self.card.scenario.system}
        head = [self.title, self.subtitle, self.aim, self.how, self.otherwise]
        parts = [
            "".join(map(_comment, head)),
            to_toml(document | {"rule": []}) + "rule = []\n" * (not document["rule"]),
        ]
        for rule, adds in zip(self.card.tactics.rules, self.card.adds, strict=True):
            parts.append(_comment(f"{rule.in_words()} ({points(adds)})") + to_toml({"rule": [rule.document()]}))
        return "\n".join(parts)

    def markdown(self) -> str:
        lines = [f"# {_escaped(self.title)}", "", f"{_escaped(self.subtitle)}. {self.aim} {self.how}"]
        for sheet in self.sheets():
            lines += ["", f"## {_escaped(sheet.name)}", ""]
            lines += [f"{number}. {_escaped(text)} *({adds})*" for number, (text, adds) in enumerate(sheet.rules, 1)]
            lines += [
                "",
                self.otherwise,
                "",
                *(f"- {located(_escaped(label), _escaped(text))}" for label, text in sheet.figures),
            ]
        lines += ["", f"## {tr('What it is worth')}"]
        for headers, rows in self.worth():
            lines += [
                "",
                *("| " + " | ".join(map(_escaped, row)) + " |" for row in (headers, ["---"] * len(headers), *rows)),
            ]
        return "\n".join([*lines, "", self.method, ""])


def _comment(text: str) -> str:
    return f"# {re.sub(_CONTROLS, ' ', text)}\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#&!])", r"\\\1", re.sub(_CONTROLS, " ", text))
