"""The orders from which `master` makes its plans, written into `Controllers`."""

from collections.abc import Iterator
from itertools import groupby, islice

from ...scenarios import Scenario
from ...sim.core.state import Fight, Move
from ...sim.interface.vocabulary import Order
from ..runtime.controllers import Controllers
from ..tactics.assembly import Assembler
from ..tactics.fitting import fitted
from ..tactics.interpreter import BASIC, MAX_ORDERS
from ..tactics.rules import Rule
from ..tactics.targets import NAMED, Targeting
from ..tactics.words import Words

_MOST_NAMED = 16


def write_portfolio(controllers: Controllers, assembler: Assembler, words: Words, fight: Fight) -> None:
    scenario, portfolio = words.scenario, controllers.portfolio
    kinds = _kinds(scenario)
    for kind in kinds:
        for index in kind:
            controllers.fighters[index].first_of_kind = kind[0]
    portfolio.secrets = sum(1 << question for question in scenario.mode.questions if question.declaration.secret)
    offers = [(BASIC, kinds)]
    for rule, meant in islice(_rules(words, kinds), MAX_ORDERS - 1):
        if takers := [kind for kind in meant if any(one.orders for one in fitted([rule], words, fight, kind[0]))]:
            offers.append((assembler.program([rule]), takers))
    portfolio.count = len(offers)
    for order, (program, takers) in zip(portfolio.orders, offers, strict=False):
        order.program = program
        for index in (index for kind in takers for index in kind):
            order.takers[index] = True


def _kinds(scenario: Scenario) -> list[list[int]]:
    """Runs of fighters of one side and one name."""
    fighters = scenario.fighters
    runs = groupby(range(len(fighters)), lambda index: (fighters[index].side, fighters[index].spec.name))
    return [list(run) for _, run in runs]


def _rules(words: Words, kinds: list[list[int]]) -> Iterator[tuple[Rule, list[list[int]]]]:
    """Each with the kinds that it is meant for. To flee is never a plan: a fighter decides that when it comes to it."""

    def always(name: str, order: Order) -> Rule:
        return Rule((), ((name, order),))

    def team(kind: list[int]) -> int:
        return words.scenario.teams[words.scenario.fighters[kind[0]].side]

    yield from ((always(*item), kinds) for item in words.orders.entries.items() if item[1].move != Move.FLEE)
    for foes in kinds if len(kinds) <= _MOST_NAMED else ():
        order = Targeting("go for {name}", NAMED, (foes[0], foes[-1]))
        yield always("target", order), [kind for kind in kinds if team(kind) != team(foes)]
