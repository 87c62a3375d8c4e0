"""Tactics as data: what a file says once it has been understood."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...scenarios.files.reading import FORMAT
from ...sim.interface.vocabulary import Measure, Order
from ...sim.language.translation import figure, tr
from .subjects import Subject
from .targets import Targeting

COMPARISONS = {
    "below": "less than {number}",
    "at most": "at most {number}",
    "is": "exactly {number}",
    "at least": "at least {number}",
    "above": "more than {number}",
}
_WHO = {Subject.SELF: "it", Subject.TARGET: "its target", Subject.WARD: "the ally it guards"}


@dataclass(frozen=True)
class Condition:
    name: str
    measure: Measure = field(compare=False)
    subject: Subject = Subject.SELF
    comparison: str = ""  # none for a flag
    value: float = 0
    negated: bool = False

    def _number(self) -> str:
        return f"{100 * self.value:g}%" if self.measure.name == "health" else f"{self.value:g}"

    def __str__(self) -> str:
        """As a file writes it."""
        subject = "" if self.subject == Subject.SELF else self.subject.name.lower()
        name = "hp" if self.measure.name == "health" else self.name
        words = ("not" * self.negated, subject, name, self.comparison, self._number() * bool(self.comparison))
        return " ".join(filter(None, words))

    def in_words(self) -> str:
        who = tr(_WHO[self.subject])
        if not self.comparison:
            return tr(self.measure.negated if self.negated else self.measure.text, who=who)
        number = figure(self.value, "g")
        if self.measure.name == "health":
            number = tr("{number}%", number=figure(100 * self.value, "g"))
        text = tr(self.measure.text, who=who, amount=tr(COMPARISONS[self.comparison], number=number))
        return tr("it is not so that {fact}", fact=text) if self.negated else text


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    orders: tuple[tuple[str, Order], ...]  # each under its name
    fighters: tuple[str, ...] = ()  # those that it is for; none means all

    def document(self) -> dict[str, Any]:
        keys = {
            "for": self.fighters[0] if len(self.fighters) == 1 else list(self.fighters),
            "if": " and ".join(map(str, self.conditions)),
            "then": " and ".join(name for name, _ in self.orders),
        }
        return {key: value for key, value in keys.items() if value}

    def in_words(self) -> str:
        deeds = tr(" and ").join(
            tr(order.text, name=order.who) if isinstance(order, Targeting) else tr(order.text, "deed")
            for _, order in self.orders
        )
        if not self.conditions:
            return f"{deeds[:1].upper()}{deeds[1:]}."
        return tr("If {facts}: {deeds}.", facts=tr(" and ").join(c.in_words() for c in self.conditions), deeds=deeds)


@dataclass(frozen=True)
class Tactics:
    """An agent. Its rules belong to the scenario for which they were read."""

    name: str
    rules: tuple[Rule, ...]
    warnings: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()  # manoeuvres that those whom it plays never use

    def document(self) -> Mapping[str, Any]:
        forbid = {"forbid": list(self.forbid)} if self.forbid else {}
        return {"format": FORMAT, "title": self.name, **forbid, "rule": [rule.document() for rule in self.rules]}
