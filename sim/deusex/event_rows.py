"""DeusEx's events as rows of a dataset. A roll is its total."""

import numpy as np

from ..core.events import Common
from ..core.state import NOBODY
from ..interface.event_rows import NONE, EventLog, Positions, joined
from .events import Event, weapon_name

_ATTACKS = {
    Event.STRIKES: "strike",
    Event.GRAPPLES: "hold",
    Event.KEEPS_HOLD: "keep_hold",
    Event.SHOOTS: "shoot",
    Event.THROWS: "throw",
}
_DEFENCES = {Event.DEFENDS: "defend", Event.STRUGGLES: "struggle", Event.DODGES: "dodge"}


def _margin(log: EventLog, at: Positions) -> np.ndarray:
    """That of a success, or -1 for a failure or no roll."""
    passed = (at != NONE) & (log.field(at, "outcome") % 2 == 1)
    return np.where(passed, np.maximum(0, log.field(at, "total") - log.field(at, "difficulty")), -1)


def _tightened(log: EventLog, attacks: Positions) -> Positions:
    """The holds that beat their victim's roll. One that only equals it goes on, but is no hit."""
    held = log.find(Event.STILL_HELD)
    struggle = log.latest(joined(attacks, log.find(Event.DEFENDS, Event.STRUGGLES)), held, log.target[held])
    struggle = np.where(struggle > log.latest(log.find(Common.ROUND), held), struggle, NONE)
    return held[_margin(log, log.own(attacks, held)) > _margin(log, struggle)]


def _skirmish(log: EventLog) -> None:
    attacks, blows = log.find(*_ATTACKS), log.find(Event.DAMAGE)
    landed = log.own(attacks, joined(blows, log.find(Event.EXPLODES, Event.HOLDS), _tightened(log, attacks)))
    for event, name in _ATTACKS.items():
        at = log.find(event)
        slot = log.field(log.own(log.find(Event.DECLARES), at), "weapon")
        weapon = NONE if event in (Event.GRAPPLES, Event.KEEPS_HOLD) else log.gear(at, slot, weapon_name)
        log.attacks(at, log.count(at, landed) > 0, roll=log.field(at, "total"), manoeuvre=log.name(name), weapon=weapon)
    for event, name in _DEFENCES.items():
        at = log.find(event)
        log.defences(at, manoeuvre=log.name(name), roll=log.field(at, "total"))
    poisons, wounds, points = log.poisons(), log.find(Event.WOUNDED), np.zeros(log.size + 1, int)
    points[log.latest(joined(blows, poisons), wounds)] = log.field(wounds, "points")
    by = np.where(log.are_allies(blows), NOBODY, log.actor[blows])
    log.damage(blows, points[blows], log.own(attacks, blows), actor=by)
    log.damage(poisons, points[poisons], poisons, actor=NOBODY, target=log.actor[poisons])
    at = log.having("total", "difficulty", "outcome")
    log.tests(at, roll=log.field(at, "total"), success=_margin(log, at) >= 0)


MAPPINGS = {"skirmish": _skirmish}
