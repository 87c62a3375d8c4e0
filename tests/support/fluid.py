"""Fluid fighters at a table. Sides roll in the order of INI, so "A" is made the faster."""

from rixe.sim.fluid.events import Event
from rixe.sim.fluid.questions import Prepare, Question, Split

from .table import Table, two_sides


def fighter(name, agility=5, weapon=2, **keys):
    """It rolls AGI with a weapon of this score and the Trait "sword", and has 10 RES. FOR only sets its INI."""
    force = {"A": 20, "B": 14, "C": 8}.get(name, 1)
    blade = {"name": "blade", "score": weapon, "trait": "sword", "attribute": "AGI"}
    stats = {"AGI": agility, "FOR": force} | keys.pop("stats", {})
    return {"name": name, "stats": stats, "weapons": [blade]} | keys


def archer(name, **keys):
    return fighter(name, weapons=["bow"], **keys)


def table(a=None, b=None, **top):
    """Everyone takes advantages as points, so that each roll is one die."""
    made = Table(two_sides("fluid", a or fighter("A"), b or fighter("B"), **top))
    for entrant in made.scenario.fighters:
        made.answers(entrant.name, Question.SPLIT, Split.ALL_POINTS)
    return made


def prepare(made, name, *steps, amounts=()):
    made.answers(name, Question.PREPARE, *steps, Prepare.READY)
    return made.answers(name, Question.AMOUNT, *amounts) if amounts else made


def nets(made, name):
    """The advantages of each of its rolls so far."""
    return [values[1] for values in made.events(Event.WEIGHS, name)]


def scores(made, name):
    index = made.scenario.fighter_index(name)
    return [e.values[0] for e in made.history if e.kind in (Event.ROLLS, Event.TESTS) and e.actor == index]


def wounds(made, name):
    return [wound.score for wound in list(made[name].wounds)[: made[name].wound_count]]


def offered(made, name, question):
    """The legal answers each time that it was asked."""
    return [legal for who, asked, legal in made.asked if (who, asked) == (name, question)]
