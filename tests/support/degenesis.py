"""Small Degenesis fights for scripted dice.

A plain fighter rolls 1 die for initiative, 3 to attack or parry with its stick, and 2 for anything else of the body.
"""

from rixe.sim.degenesis.state import Action

from .table import Table, two_sides

STICK = {"name": "stick", "damage": 5}
GUN = {"name": "gun", "damage": 5, "range": [10, 40]}
A_FIRST = (4, 1)  # initiative dice
B_FIRST = (1, 4)


def fighter(name, stats=None, skills=None, **keys):
    plain = {"name": name, "weapons": [STICK], "max_flesh_wounds": 20}
    return (
        plain
        | {"stats": {"PSY": 1, **(stats or {})}, "skills": {"melee": 1, "projectiles": 1, **(skills or {})}}
        | keys
    )


def duel(a=None, b=None, **top):
    """A against B, who does nothing until it is given another plan."""
    scenario = two_sides("degenesis", fighter("A", **(a or {})), fighter("B", **(b or {})), **top)
    return Table(scenario).plan("B", Action.GUARD)


def armed(weapon, *qualities, **figures):
    return {"weapons": [weapon | {"qualities": list(qualities)} | figures]}


def pools(table, kind, name=None):
    """How many dice each roll of a kind had."""
    return [values[0] for values in table.events(kind, name)]


def offered(table, name, question):
    """The legal answers, each time that a question was put."""
    return [legal for who, asked, legal in table.asked if (who, asked) == (name, question)]
