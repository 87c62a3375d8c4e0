"""Where a rule stands on a card, whom it can be given to, and how it is put to a person."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ....agents.tactics.rules import Rule
from ....agents.tactics.targets import Targeting
from ....agents.tactics.words import Words
from ....scenarios import Scenario
from ....sim.interface.card import card_guide
from ....sim.interface.system import Mode
from ....sim.interface.vocabulary import Order
from ....sim.language.translation import tr

Draft = tuple[Rule, ...]  # each rule has one order


def is_barred(order: Order, forbid: Collection[str], mode: Mode) -> bool:
    """Whether these manoeuvres take away every answer that the order has to one of its questions."""
    taken = {choice for name in forbid for choice in mode.manoeuvres[name]}
    answers: dict[int, list[bool]] = {}
    for each in order.preferences:
        options = each.options or each.among
        answers.setdefault(each.question, []).extend([(each.question, one) in taken for one in options] or [False])
    return any(map(all, answers.values()))


class Arrangement:
    """The engine plays a card's rules in the order in which they are printed."""

    def __init__(self, scenario: Scenario, kinds: dict[str, list[int]]) -> None:
        """`kinds` are those that follow rules."""
        self._scenario, self._kinds, self._words = scenario, kinds, Words(scenario)
        self.guide = card_guide(scenario.system, scenario.mode)
        self._moments: dict[str, int] = {}  # by order
        self._takers: dict[str, list[str]] = {}

    def moment(self, rule: Rule) -> int:
        """Its place among the guide's moments. A question that the guide leaves out counts as one of the first."""
        (name, order), moments = rule.orders[0], list(enumerate(self.guide.moments))
        if name not in self._moments:
            picks = [question for question, options in self._scenario.mode.questions.items() if options is None]
            first = set(([each.question for each in order.preferences] or picks)[:1])
            places = [place for place, moment in moments if name in moment.orders]
            places += [place for place, moment in moments if first & set(moment.questions)]
            self._moments[name] = places[0] if places else 0
        return self._moments[name]

    def heading(self, rule: Rule) -> str:
        return self.guide.moments[self.moment(rule)].title

    def takers(self, name: str, order: Order) -> list[str]:
        """The kinds that neither their mind nor a `forbid` keeps from it."""
        fighters, mode = self._scenario.fighters, self._scenario.mode
        if name not in self._takers:
            forbids = {kind: fighters[members[0]].forbid for kind, members in self._kinds.items()}
            self._takers[name] = [kind for kind, forbid in forbids.items() if not is_barred(order, forbid, mode)]
        return self._takers[name]

    def arranged(self, draft: Iterable[Rule]) -> Draft:
        """By moment, and each rule only for those who may follow it."""
        rules = []
        for rule in sorted(draft, key=self.moment):
            own = tuple(kind for kind in self.takers(*rule.orders[0]) if kind in (rule.fighters or (kind,)))
            rules += [replace(rule, fighters=() if len(own) == len(self._kinds) else own)] * bool(own)
        return tuple(dict.fromkeys(rules))

    def is_computed(self, rule: Rule) -> bool:
        """Whether it takes a computer to follow."""
        by_condition = any(condition.name in self.guide.computed_conditions for condition in rule.conditions)
        return by_condition or rule.orders[0][0] in self.guide.computed_orders

    def plainer(self, draft: Draft) -> Iterator[Rule]:
        """The nearest rules that a person can follow."""
        for rule in draft:
            conditions = tuple(each for each in rule.conditions if each.name not in self.guide.computed_conditions)
            names = self.guide.computed_orders.get(rule.orders[0][0])
            for order in rule.orders if names is None else [(name, self._words.orders[name]) for name in names]:
                yield Rule(conditions, (order,), rule.fighters)

    def in_words(self, rule: Rule) -> str:
        """With the situation that its order implies."""
        name, order = rule.orders[0]
        facts = [situation for situation, names in self.guide.situations.items() if name in names]
        facts += [condition.in_words() for condition in rule.conditions]
        usual = tr(order.text, name=order.who) if isinstance(order, Targeting) else tr(order.text, "deed")
        deed = self.guide.deeds.get(name, usual)
        if not facts:
            return f"{deed[:1].upper()}{deed[1:]}."
        return tr("If {facts}: {deeds}.", facts=tr(" and ").join(facts), deeds=deed)
