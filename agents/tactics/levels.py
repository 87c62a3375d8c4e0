"""Levels of play from 0, which is `basic`, to 100, which is `veteran` without unbalanced manoeuvres.

In between, a fighter follows `veteran`'s orders in that share of its rounds, and those of `habits` in the others.
This is a model, not fitted to people.
"""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from ...scenarios import Scenario
from ...sim.core.state import Move
from ...sim.interface.conditions import MEASURES
from ...sim.interface.system import Mode
from ...sim.interface.vocabulary import Order
from .reading import playbook, read_tactics
from .rules import Condition, Rule, Tactics

TOP_LEVEL = 100


def at_level(level: int, name: str, scenario: Scenario) -> Tactics:
    if level == 0:
        return Tactics(name, ())
    rules = [part for rule in read_tactics("veteran", scenario).rules for part in _at_times(rule, level, scenario.mode)]
    if level < TOP_LEVEL and (habits := playbook("habits", scenario)) and habits.stem == "habits":
        rules += read_tactics("habits", scenario).rules
    return Tactics(name, tuple(rules), forbid=scenario.mode.vocabulary.unbalanced)


def _at_times(rule: Rule, level: int, mode: Mode) -> Iterator[Rule]:
    """A rule that serves the side's goal is always followed."""
    if level == TOP_LEVEL or any(each.measure.fixed and not each.negated for each in rule.conditions):
        yield rule
        return
    for die, orders in groupby(rule.orders, partial(_die_for, mode)):
        luck = Condition(die, MEASURES[die], comparison="at most", value=level)
        yield Rule((luck, *rule.conditions), tuple(orders), rule.fighters)


def _die_for(mode: Mode, named_order: tuple[str, Order]) -> str:
    """Where to stand and what to hold are settled once a fight. Drawn each round, one plan would undo the other."""
    for preference in named_order[1].preferences:
        options = mode.questions[preference.question]
        if options is Move or (options and "BARE_HANDS" in options.__members__):
            return "fight d100"
    return "d100"
