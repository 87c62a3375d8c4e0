"""SYSTMJ tables. With every stat at 50, each formula gives 40, hit points are 20 and a Movement is 10 m."""

from rixe.sim.systmj.state import Action, Card

from .table import Table, two_sides

BLADE = {"name": "blade", "damage": [3, 5, 7]}
BOW = {"name": "bow", "kind": "bow", "damage": [2, 4, 6], "range": 30, "parries": False}
# Attributes that all differ, so that a formula cannot be right by chance.
UNEVEN = {"FOR": 71, "RES": 23, "AGI": 58, "RAP": 37, "INT": 14, "PER": 9, "CHA": 86}
FIRST = 10  # an initiative roll


def table(a=None, b=None, **top):
    """A against B, each with a blade unless told. A list gives several fighters, with their own names."""
    sides = [
        [
            {"weapons": [BLADE]} | fighter
            for fighter in (given if isinstance(given, list) else [{"name": name} | (given or {})])
        ]
        for name, given in (("A", a), ("B", b))
    ]
    return Table(two_sides("systmj", *sides, **top))


def one_sided(a=None, b=None, **top):
    """The same, but side b only waits, defends and counters."""
    played = table(a, b, **top)
    for index in played.scenario.members(1):
        played.plan(played.scenario.fighters[index].name, Card.ACTION, Action.WAIT)
    return played


def needed(played, event, actor=None):
    """The modified score of each such test so far."""
    return [values[0] for values in played.events(event, actor)]


def actors(played, *events):
    return [played.scenario.fighters[event.actor].name for event in played.history if event.kind in events]


def offered(played, name, question):
    return [legal for who, asked, legal in played.asked if (who, asked) == (name, question)]
