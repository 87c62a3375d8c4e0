"""SYSTMJ's events as rows of a dataset. A roll is the d100, whose 00 is 0."""

import numpy as np

from ..core.state import NOBODY
from ..interface.event_rows import NO_NUMBER, NONE, EventLog, Positions, joined
from .events import Event
from .narration import asset_name, gear_name
from .state import Action, Outcome, Question

_ATTACKS = {
    Event.STRIKES: "strike",
    Event.COUNTERS: "counter",
    Event.STABS: "sneak",
    Event.SHOOTS: "shoot",
    Event.THROWS: "throw",
}
_EMPOWERED = {Event.STRIKES: Action.SWEEP, Event.STABS: Action.AMBUSH}
_DEFENCES = {Event.DODGES: "dodge", Event.PARRIES: "parry", Event.BLOCKS: "block"}


def _passed(log: EventLog, at: Positions) -> np.ndarray:
    return log.field(at, "outcome") & Outcome.SUCCESS != 0


def _skirmish(log: EventLog) -> None:
    attacks = log.find(*_ATTACKS, Event.AIMS_POWER)
    landed = log.own(attacks, log.find(Event.DAMAGE, Event.EXPLODES))
    actions, uses = log.choices(Question.ACTION), log.find(Event.INVOKES, Event.CONSUMES)
    for event, name in _ATTACKS.items():
        at, manoeuvre = log.find(event), log.name(name)
        if action := _EMPOWERED.get(event):
            chosen, use = log.own(actions, at), log.own(uses, at)
            works = (use > chosen) & (log.is_a(use, Event.CONSUMES) | _passed(log, use))
            manoeuvre = np.where(
                works & (log.field(chosen, "answer") == action), log.name(action.name.lower()), manoeuvre
            )
        weapon = log.gear(at, log.field(at, "means"), gear_name)
        log.attacks(at, log.count(at, landed), roll=log.field(at, "die"), manoeuvre=manoeuvre, weapon=weapon)
    _bolts(log, uses, landed)
    for event, name in _DEFENCES.items():
        at = log.find(event)
        weapon = NONE if event == Event.DODGES else log.gear(at, log.field(at, "means"), gear_name)
        log.defences(at, manoeuvre=log.name(name), weapon=weapon, roll=log.field(at, "die"), success=_passed(log, at))
    _wounds(log, attacks)
    at = log.having("needed", "outcome", "die")
    log.tests(at, roll=log.field(at, "die"), success=_passed(log, at))


def _bolts(log: EventLog, uses: Positions, landed: Positions) -> None:
    """A bolt that works is an attack on each target. One that fails misses all that it could have struck."""
    at, bolt = log.find(Event.AIMS_POWER), log.name("bolt")
    use, weapon = log.own(uses, at), log.gear(at, log.field(at, "power"), asset_name)
    roll = np.where(log.is_a(use, Event.INVOKES), log.field(use, "die"), NO_NUMBER)
    log.attacks(at, log.count(at, landed), roll=roll, manoeuvre=bolt, weapon=weapon)
    at = log.find(Event.MISSES_ALL)
    weapon = log.gear(at, log.field(at, "power"), asset_name)
    roll = np.where(log.is_a(log.previous(at), Event.INVOKES), log.field(log.previous(at), "die"), NO_NUMBER)
    log.attacks(at, 0, each=log.field(at, "targets"), roll=roll, manoeuvre=bolt, weapon=weapon)


def _wounds(log: EventLog, attacks: Positions) -> None:
    """These events name the victim first. A blow that armour takes whole does 0."""
    stopped = log.find(Event.ARMOUR)
    at = joined(stopped[~log.is_a(stopped + 1, Event.WOUNDED)], log.find(Event.WOUNDED))
    points = np.where(log.is_a(at, Event.WOUNDED), log.field(at, "points"), 0)
    log.damage(at, points, log.latest(joined(attacks, log.poisons()), at), actor=log.target[at], target=log.actor[at])
    at = log.find(Event.PAYS)
    power = log.gear(at, log.field(at, "power"), asset_name)
    log.damage(at, log.field(at, "cost"), actor=NOBODY, target=log.actor[at], weapon=power)


MAPPINGS = {"skirmish": _skirmish}
