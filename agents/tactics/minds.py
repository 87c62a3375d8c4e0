"""The orders of a tactics file that are beyond a beast."""

from collections.abc import Iterator

from ...scenarios import Scenario
from ...sim.interface.system import Mode
from ...sim.interface.vocabulary import Order
from .reading import read_tactics
from .rules import Rule, Tactics
from .words import Words


def beyond_a_beast(tactics: Tactics, scenario: Scenario, index: int) -> Iterator[str]:
    """The names of such orders given to this fighter. What a file takes over from `veteran` is passed over."""
    words, usual = Words(scenario), read_tactics("veteran", scenario).rules
    for rule in tactics.rules:
        addressed = not rule.fighters or any(index in words.called(name) for name in rule.fighters)
        if addressed and not any(_is_taken_from(rule, other) for other in usual):
            yield from (name for name, order in rule.orders if _takes_technique(name, order, scenario.mode))


def _is_taken_from(rule: Rule, other: Rule) -> bool:
    same_orders = [name for name, _ in rule.orders] == [name for name, _ in other.orders]
    return same_orders and all(condition in rule.conditions for condition in other.conditions)


def _takes_technique(name: str, order: Order, mode: Mode) -> bool:
    techniques = mode.vocabulary.techniques
    barred = {choice for technique in techniques for choice in mode.manoeuvres[technique]}
    wanted = ({(each.question, option) for option in each.options or each.among} for each in order.preferences)
    return name.replace(" ", "_") in techniques or any(choices and choices <= barred for choices in wanted)
