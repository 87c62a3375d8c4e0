"""Degenesis's events as rows of a dataset. A roll is its number of successes."""

import numpy as np

from ..core.state import NOBODY
from ..interface.event_rows import NONE, EventLog, joined
from .events import Event, weapon_name
from .state import Action, Question

_DEFENCES = {Event.DODGES: "dodge", Event.PARRIES: "parry", Event.RESISTS: "resist"}


def _skirmish(log: EventLog) -> None:
    """A counter rolls nothing, so it does damage without being an attack. Lost Ego is not damage."""
    at, counters = log.find(Event.ATTACKS, Event.ATTACKS_MIND), log.find(Event.COUNTERS)
    causes = joined(at, counters)
    chosen = log.own(joined(log.choices(Question.ACTION), log.find(Event.FOLLOWS_UP)), at)
    action = log.members(Action, log.field(chosen, "answer"))
    salvo = log.own(log.find(Event.FIRES_SALVO, Event.FIRES_BOTH), at) > chosen
    log.attacks(
        at,
        hits=log.count(at, log.own(causes, log.find(Event.HITS, Event.HITS_EGO))) > 0,
        roll=log.field(at, "successes"),
        manoeuvre=np.where(log.is_a(chosen, Event.FOLLOWS_UP), log.name("follow_up"), action),
        style=np.where(salvo, log.name("salvo"), NONE),
        weapon=log.gear(at, log.field(at, "weapon"), weapon_name),
    )
    weapon = log.gear(counters, log.field(counters, "weapon"), weapon_name)
    log.means(counters, manoeuvre=log.name("counter"), weapon=weapon)
    for event, name in _DEFENCES.items():
        at = log.find(event)
        weapon = log.gear(at, log.field(at, "weapon"), weapon_name) if event == Event.PARRIES else NONE
        log.defences(at, manoeuvre=log.name(name), weapon=weapon, roll=log.field(at, "successes"))
    hits = log.find(Event.HITS)
    crushing = np.where(log.is_a(hits + 1, Event.CRUSHES), log.field(hits + 1, "trauma"), 0)
    log.damage(hits, log.field(hits, "points") + crushing, log.own(causes, hits))
    at = log.poisons()
    log.damage(at, np.maximum(0, log.field(at, "points")), at, actor=NOBODY, target=log.actor[at])
    at = log.having("pool", "successes")
    log.tests(at, roll=log.field(at, "successes"))


MAPPINGS = {"skirmish": _skirmish}
