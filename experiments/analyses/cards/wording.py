"""A card in words, for the terminal, Markdown, HTML and the comments of its file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....agents.tactics.rules import Rule
from ....scenarios.errors import located
from ....scenarios.files.writing import to_toml
from ....scenarios.model.ability_text import ability_lines
from ....scenarios.model.naming import agent_name
from ....scenarios.staging.stage import stage
from ....sim.core.state import Fight
from ....sim.interface import catalogue
from ....sim.interface.subjects import Subject
from ....sim.interface.vocabulary import shooting_range
from ....sim.language.translation import tr
from ....sim.mechanics.field import REACH
from ...statistics.intervals import Estimate
from ...statistics.verdict import chance, percent, points, rounded, with_interval
from .aims import AIMS
from .arrangement import is_barred
from .card import Card
from .comparison import Showing
from .figures import Figure, figures_of

_CONTROLS = "[\x00-\x1f\x7f]"

Row = tuple[str, ...]


class Step(NamedTuple):
    """A rule, as one kind's sheet shows it."""

    number: int
    moment: str  # empty under another rule of the same moment
    text: str
    adds: str  # empty when an earlier sheet has given it


class Sheet(NamedTuple):
    """One kind of fighter."""

    name: str
    figures: list[Figure]
    steps: list[Step]
    remarks: list[str]


class Listing(NamedTuple):
    headers: Row
    rows: list[Row]


class Wording:
    def __init__(self, card: Card) -> None:
        self.card, scenario = card, card.scenario
        self._arrangement = card.arrangement()
        self.title = tr("How to play {side}", side=scenario.shown(card.side))
        self.subtitle = f"{scenario.title} ({catalogue.system(scenario.system).title})"
        self.aim = tr("Their aim is {aim}.", aim=tr(AIMS[card.aim].text))
        self.how = tr("Go down an NPC's list, and follow each rule that applies. Where two disagree, the first wins.")
        self.otherwise = tr("Otherwise: {habit}", habit=tr(scenario.mode.vocabulary.habit))
        self.adds = tr("Adds to the {unit}", unit=tr(AIMS[card.aim].unit))
        template = "Measured on fresh dice, seed {seed}. Gains are in points, with their 95% margins."
        self.method = tr(template, seed=card.seed)

    def risk(self) -> str:
        """What the card means for the players."""
        win, dead = self.card.own.players_win, self.card.own.players_dead
        if not (win and dead):
            return ""
        if self.card.scenario.mode.contest or self.card.scenario.mode.whole_armies:
            return tr("With this card, the players win {win} of the time.", win=rounded(win))
        template = "With this card, the players win {win} of fights, and one of them dies in {dead}."
        return tr(template, win=rounded(win), dead=rounded(dead))

    def sheets(self) -> Iterator[Sheet]:
        scenario, fight, told = self.card.scenario, stage(self.card.scenario), set[Rule]()
        for kind, members in self.card.kinds.items():
            first, steps, previous = scenario.fighters[members[0]], [], ""
            for number, (rule, adds) in enumerate(self.card.rules_of(kind), 1):
                moment, gain = self._arrangement.heading(rule), "" if rule in told else self._gain(rule, adds)
                steps.append(Step(number, moment * (moment != previous), self._arrangement.in_words(rule), gain))
                previous = moment
                told.add(rule)
            name = f"{first.shown.name} × {len(members)}" if len(members) > 1 else first.label
            figures = list(figures_of(scenario, fight, members[0], self._arrangement.guide))
            yield Sheet(name, figures, steps, list(self._remarks(kind, fight)))

    def _gain(self, rule: Rule, adds: Estimate) -> str:
        followers = sum((rule, adds) in self.card.rules_of(kind) for kind in self.card.kinds)
        return tr("{gain}, for all who follow it", gain=points(adds)) if followers > 1 else points(adds)

    def _remarks(self, kind: str, fight: Fight) -> Iterator[str]:
        mode, index = self.card.scenario.mode, self.card.kinds[kind][0]
        rules = [rule for rule, _ in self.card.rules_of(kind)]
        yield from ability_lines(self.card.scenario, index)
        if not rules:
            yield tr("No rule of its own: play it as the line “Otherwise” says.")
        if not mode.contest and shooting_range(fight, fight.fighters[index]) > 0:
            yield tr("Unless a rule says otherwise, it shoots or throws whenever it can, and closes in only to do so.")
        if kind in self.card.hanging_back:
            share = percent(self.card.hanging_back[kind], 0)
            yield tr("It hangs back: with these rules, it attacks in only {share} of fights.", share=share)
        for number, rule in enumerate(rules, 1):
            if self._arrangement.is_computed(rule):
                yield tr("Rule {number} comes from the temperament, and weighs odds: judge it by eye.", number=number)
            if is_barred(rule.orders[0][1], mode.vocabulary.unbalanced, mode):
                template = 'Rule {number} exploits the book. For a card without it, set forbid = ["unbalanced"].'
                yield tr(template, number=number)

    def terms(self) -> Iterator[str]:
        """What the words of its conditions mean."""
        conditions = [condition for rule in self.card.tactics.rules for condition in rule.conditions]
        texts = " ".join(condition.measure.text for condition in conditions)
        if "target" in texts or any(condition.subject == Subject.TARGET for condition in conditions):
            yield tr("Its target is the enemy that it last went for, or else the nearest.")
        if "guards" in texts or any(condition.subject == Subject.WARD for condition in conditions):
            yield tr("The ally it guards is the one that its side must protect, or else its most hurt ally.")
        if "reach" in texts:
            yield tr("Reach is {metres:g} m.", metres=REACH)

    def worth(self) -> Iterator[Listing]:
        card = self.card
        beside, against = ({agent_name(name): s for name, s in each.items()} for each in (card.beside, card.against))
        settings = {tr("Played by"): {tr("this card"): card.own, **beside}, tr("If their enemies play as"): against}
        if card.aim == "close":
            headers, cells = (tr("The players win"), tr("A player dies")), self._players_cells
        else:
            headers, cells = (tr("They win"), tr("Change"), tr("One of them dies")), self._own_cells
            settings[tr("What their enemies could do about it")] = card.counters
        for title, showings in settings.items():
            if showings:
                yield Listing((title, *headers), [(name, *cells(showing)) for name, showing in showings.items()])

    def _own_cells(self, showing: Showing) -> Row:
        change = "" if showing is self.card.own else points(showing.change)
        return with_interval(showing.win), change, chance(showing.own_dead)

    def _players_cells(self, showing: Showing) -> Row:
        return tuple(with_interval(risk) for risk in (showing.players_win, showing.players_dead) if risk)

    def toml(self) -> str:
        """The tactics file, with each rule in words above it."""
        document = {**self.card.tactics.document(), "system": self.card.scenario.system}
        head = [self.title, self.subtitle, self.aim, self.how, self.otherwise]
        parts = [
            "".join(map(_comment, head)),
            to_toml(document | {"rule": []}) + "rule = []\n" * (not document["rule"]),
        ]
        for rule, adds in zip(self.card.tactics.rules, self.card.adds, strict=True):
            text = f"{self._arrangement.heading(rule)}. {self._arrangement.in_words(rule)} ({points(adds)})"
            parts.append(_comment(text) + to_toml({"rule": [rule.document()]}))
        return "\n".join(parts)

    def markdown(self) -> str:
        lines = [f"# {_escaped(self.title)}", "", f"{_escaped(self.subtitle)}. {self.aim} {self.risk()}"]
        lines += ["", self.how, "", " ".join([self.otherwise, *self.terms()])]
        for sheet in self.sheets():
            lines += ["", f"## {_escaped(sheet.name)}", ""]
            for number, moment, text, adds in sheet.steps:
                lines.append(
                    f"{number}. {f'**{moment}.** ' * bool(moment)}{_escaped(text)}{f' *({adds})*' * bool(adds)}"
                )
            lines += [""] * bool(sheet.steps)
            lines += [line for remark in sheet.remarks for line in (_escaped(remark), "")]
            lines += [f"- {located(_escaped(label), _escaped(text))}" for label, text in sheet.figures]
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
