"""Small changes to a draft. An edit names the rule that it changes, so that several can be made one after another."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ....agents.tactics.rules import Rule
from ....sim.interface.vocabulary import Order
from .arrangement import Draft
from .vocabulary import CardVocabulary

MOST_CONDITIONS = 2


class Edit(NamedTuple):
    old: Rule | None  # None to add a rule
    new: Rule | None  # None to remove one
    last: bool = False  # an added rule goes at the bottom rather than the top

    def made(self, draft: Draft) -> Draft:
        """The edited draft. It is unchanged if the rule to edit is no longer in it."""
        if self.old is not None:
            return tuple(new for rule in draft if (new := self.new if rule == self.old else rule))
        rest = tuple(rule for rule in draft if rule != self.new)
        return draft if self.new is None else (*rest, self.new) if self.last else (self.new, *rest)


def split_orders(draft: Draft) -> int:
    """How many orders keep their first question, but lose a later one to an earlier rule.

    The engine would mix the two orders, which a person reading the card would not.
    """
    count = 0
    for earlier, later in combinations(draft, 2):
        if not (earlier.fighters and later.fighters) or set(earlier.fighters) & set(later.fighters):
            taken = {preference.question for _, order in earlier.orders for preference in order.preferences}
            for _, order in later.orders:
                questions = [preference.question for preference in order.preferences]
                count += bool(taken & set(questions)) and questions[0] not in taken
    return count


class Proposer:
    """Proposes edits at random, with a leaning to orders that did well with no condition."""

    def __init__(self, vocabulary: CardVocabulary, seed: int) -> None:
        self._vocabulary, self._rng = vocabulary, random.Random(seed)
        self.promise = dict.fromkeys((name for name, _ in vocabulary.orders), 0.0)  # of those that change any fight

    def plain(self) -> Iterator[Edit]:
        """Every order, for all, with no condition."""
        return (Edit(None, Rule((), (order,))) for order in self._vocabulary.orders)

    def by_kind(self) -> Iterator[Edit]:
        kinds = list(self._vocabulary.kinds)
        for kind in self._rng.sample(kinds, min(4, len(kinds))) if len(kinds) > 1 else ():
            yield from (
                Edit(None, Rule((), (order,), (kind,))) for order in self._vocabulary.orders if order[0] in self.promise
            )

    def any(self, draft: Draft) -> Edit:
        rng, kinds = self._rng, list(self._vocabulary.kinds)
        chance = rng.random()
        if not draft or chance < 0.6:
            fighters = () if len(kinds) == 1 or rng.random() < 0.5 else (rng.choice(kinds),)
            rule = Rule((), self._order(), fighters)
            for _ in range(rng.choices((0, 1, 2), (2, 7, 1))[0]):
                rule = self._narrowed(rule)
            return Edit(None, rule, last=rng.random() < 0.2)
        rule = rng.choice(draft)
        if chance < 0.78:
            return Edit(rule, self._narrowed(rule))
        if chance < 0.86 and rule.conditions:
            return Edit(
                rule,
                self._narrowed(replace(rule, conditions=tuple(rng.sample(rule.conditions, len(rule.conditions) - 1)))),
            )
        if chance < 0.92:
            return Edit(rule, replace(rule, orders=self._order()))
        if chance < 0.96 and len(kinds) > 1:
            spared = rng.choice(kinds)
            return Edit(
                rule, replace(rule, fighters=() if rule.fighters else tuple(kind for kind in kinds if kind != spared))
            )
        return Edit(None, rule, last=rng.random() < 0.3)

    def _order(self) -> tuple[tuple[str, Order], ...]:
        orders = [order for order in self._vocabulary.orders if order[0] in self.promise] or self._vocabulary.orders
        weights = [0.4 + math.exp(min(1.0, 15 * self.promise.get(name, 0.0))) for name, _ in orders]
        return tuple(self._rng.choices(orders, weights))

    def _narrowed(self, rule: Rule) -> Rule:
        conditions = self._vocabulary.conditions[self._rng.choice(rule.fighters or list(self._vocabulary.kinds))]
        fresh = [
            c for c in conditions if all((c.name, c.subject) != (own.name, own.subject) for own in rule.conditions)
        ]
        if not fresh:
            return rule
        by_measure = self._rng.choice(list(dict.fromkeys((c.name, c.subject) for c in fresh)))
        added = self._rng.choice([c for c in fresh if (c.name, c.subject) == by_measure])
        return replace(rule, conditions=(*rule.conditions[: MOST_CONDITIONS - 1], added))
