"""The words of tactics files that mean the same in every system, and a scenario's whole vocabulary."""

from collections.abc import Mapping
from functools import cache, cached_property, partial
from typing import TypeVar

from ...scenarios import Scenario
from ...scenarios.model.conditions import Named, measures_of
from ...scenarios.model.naming import french_name, french_words
from ...sim.interface.system import Mode
from ...sim.interface.vocabulary import Measure, Order, Preference
from ...sim.language.names import Vocabulary, fold
from ...sim.language.translation import tr
from .targets import NAMED, TARGETING, Targeting

T = TypeVar("T")


def _vocabulary(kind: str, entries: Mapping[str, T]) -> Vocabulary[T]:
    return Vocabulary(kind, entries, french_words(kind, entries))


def orders_of(mode: Mode) -> Vocabulary[Order]:
    """A manoeuvre that the system gives no order of its own is taken whenever it is legal."""
    plain = {name.replace("_", " "): choices for name, choices in mode.manoeuvres.items()}
    taken = {
        name: Order(name, *(Preference(question, option) for question, option in choices))
        for name, choices in plain.items()
        if fold(name) not in map(fold, mode.vocabulary.orders)
    }
    return _vocabulary("order", {**mode.vocabulary.orders, **taken, **TARGETING})


def condition_listing(mode: Mode) -> dict[str, str]:
    """Each condition with its meaning. "hp" stands for "health" too."""
    measures = {name: measure for name, measure in measures_of(mode).entries.items() if name != "health"}
    return {
        tr(name, "condition") + " ..." * bool(m.steps): tr(m.text, who=tr("it"), amount="...")
        for name, m in measures.items()
    }


def order_listing(mode: Mode) -> dict[str, str]:
    return {tr(name, "order"): tr(order.text, "deed") for name, order in orders_of(mode).entries.items()}


class Words:
    """All that a tactics file may say in one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.called = cache(self._called)

    @cached_property
    def measures(self) -> Vocabulary[Measure]:
        return measures_of(self.scenario.mode)

    @cached_property
    def orders(self) -> Vocabulary[Order]:
        return orders_of(self.scenario.mode)

    def _called(self, name: str) -> list[int]:
        """The fighters that answer to a name or an id: one, or all of a `count`."""
        fighters, wanted = list(enumerate(self.scenario.fighters)), fold(name)
        by_id = [index for index, fighter in fighters if wanted in (fold(fighter.id), fold(fighter.entry))]
        by_name = [index for index, fighter in fighters if wanted in (fold(fighter.name), fold(fighter.spec.name))]
        if not (by_id or by_name):
            french = partial(french_name, system=self.scenario.system)
            return [index for index, one in fighters if wanted in (fold(french(one.name)), fold(french(one.spec.name)))]
        return by_id if any(name in (fighter.id, fighter.entry) for _, fighter in fighters) else by_name or by_id

    def named(self, name: str) -> Named | None:
        """Raises ValueError if the name fits several."""
        fighters, found = self.scenario.fighters, self.called(name)
        if len(found) > 1:
            ids = ", ".join(fighters[index].id for index in found)
            raise ValueError(tr('"{name}" fits several fighters. Use one of their ids: {ids}.', name=name, ids=ids))
        return Named(found[0], fighters[found[0]].id, fighters[found[0]].label) if found else None

    def targeting(self, name: str) -> Targeting | None:
        if not (found := self.called(name)):
            return None
        first = self.scenario.fighters[found[0]]
        run = [index for position, index in enumerate(found) if index == found[0] + position]
        return Targeting("go for {name}", NAMED, (run[0], run[-1]), first.label if len(run) == 1 else first.shown.name)
