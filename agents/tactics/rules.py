"""Tactics as data: what a file says once it has been understood."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...scenarios.files.reading import FORMAT
from ...scenarios.model.conditions import Condition
from ...sim.interface.vocabulary import Order
from ...sim.language.translation import tr
from .targets import Targeting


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
