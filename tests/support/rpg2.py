"""Short ways to set up an RPG 2.0 fight.

The dice of a script come in this order: a d6 of initiative for each fighter (in its first round only), then for each
attack its d20, the defence, the location, the damage, the bonus die, the armour, the shield, a d10 and the death test.
"""

from rixe.sim.rpg2.events import Event
from rixe.sim.rpg2.format.spec import Skills, Stats
from rixe.sim.rpg2.questions import Action

from .table import Table, two_sides

A_FIRST = (6, 1)
B_FIRST = (1, 6)
MISS = 20
HEAD, RIGHT_ARM, LEFT_ARM, CHEST, RIGHT_LEG, LEFT_LEG = 1, 4, 7, 9, 16, 19


def fighter(name, *weapons, **keys):
    """COR and HAB are 6 unless told: 18 hit points, gauges of 4 and 10, and no damage bonus."""
    stats = {"COR": 6, "HAB": 6} | {key: keys.pop(key) for key in list(keys) if key in Stats.model_fields}
    skills = {key: keys.pop(key) for key in list(keys) if key in Skills.model_fields}
    return {"name": name, "stats": stats, "skills": skills, "weapons": list(weapons), **keys}


def dealing(points, **keys):
    """A weapon that rolls no damage die."""
    return {"damage": str(points), **keys}


def fight(a, b, **top):
    return Table(two_sides("rpg2", a, b, **top))


def drill(a, b=None, **top):
    """A fight in which side b does nothing until it is given a plan."""
    table = fight(a, b or fighter("B"), **top)
    for member in table.scenario.members(1):
        table.plan(table.scenario.fighters[member].name, Action.WAIT)
    return table


def values(table, kind, actor=None):
    """The first value of each such event: for a test, what the d20 had to roll under."""
    return [event[0] for event in table.events(kind, actor)]


def margins(table, kind, actor=None):
    return [event[1] for event in table.events(kind, actor)]


def who(table, kind):
    return [table.scenario.fighters[event.actor].name for event in table.history if event.kind == kind]


def acts_at(table, name):
    return table.events(Event.DECLARES, name)[-1][4]


def offered(table, name, question):
    """The legal answers when the question was last put to it, or None if it never was."""
    return next((legal for asked, kind, legal in reversed(table.asked) if (asked, kind) == (name, question)), None)
