"""RPG 2.0's events as rows of a dataset."""

import numpy as np

from ..core.state import NOBODY
from ..interface.event_rows import NONE, EventLog, Positions, joined
from .chase.events import Event as ChaseEvent
from .chase.state import Action as ChaseAction
from .events import Event, weapon_name
from .questions import BLOWS, SHOTS, Action, FireMode, Posture, WeaponSlot
from .rules.tables import FAILED, PART_OF, Part
from .state import LONG_BURST_ROUNDS, Peril

_ROLLED = (Event.STRIKES, Event.CHARGES, Event.CHAINS, Event.SHOOTS, Event.THROWS)
_SURE = (Event.STRIKES_HELPLESS, Event.FINISHES, Event.SLAYS)
_DEFENCES = {
    Event.PARRIES: "parry",
    Event.PARRIES_MISSILE: "parry",
    Event.DODGES: "dodge",
    Event.DODGES_MISSILE: "dodge",
    Event.COUNTERS: "counter",
    Event.RESISTS_SPELL: "resist",
}


def _passed(log: EventLog, at: Positions) -> np.ndarray:
    return log.field(at, "outcome") != FAILED


def _tests(log: EventLog) -> None:
    at = log.having("value", "outcome")
    log.tests(at, roll=log.die(at), success=_passed(log, at))


def _skirmish(log: EventLog) -> None:
    blows, casts, duels = log.find(*_ROLLED, *_SURE), log.find(Event.CASTS), log.find(Event.DUELS)
    casts = casts[~log.are_allies(casts)]
    attacks, defences = joined(blows, casts, duels), log.find(*_DEFENCES)
    stopped = log.latest(attacks, defences[_passed(log, defences)])
    _blows(log, blows, stopped)
    spells = log.gear(casts, log.field(casts, "spell"), lambda spec, slot: spec.spells[slot].name)
    spread = log.count(casts, log.own(casts, log.find(Event.CAUGHT_IN_AREA))) > 0
    landed = _passed(log, casts) & (spread | (log.count(casts, stopped) == 0))
    log.attacks(casts, landed, roll=log.die(casts), manoeuvre=log.name("cast"), weapon=spells)
    won = log.count(duels, log.own(duels, log.find(Event.BOLT)))
    log.attacks(duels, won, roll=log.die(duels), manoeuvre=log.name("duel"))
    for event, name in _DEFENCES.items():
        at = log.find(event)
        weapon = log.gear(at, log.field(at, "weapon"), weapon_name) if name == "parry" else NONE
        log.defences(at, manoeuvre=log.name(name), weapon=weapon, roll=log.die(at), success=_passed(log, at))
    _wounds(log, attacks)
    _tests(log)


def _blows(log: EventLog, at: Positions, stopped: Positions) -> None:
    """With a weapon. Each round of a long burst is an attack."""
    declared = log.own(log.find(Event.DECLARES), at)
    action, manner = log.field(declared, "declaration"), log.field(declared, "manner")
    is_shot, is_blow = ((mask >> np.maximum(action, 0) & 1) == 1 for mask in (SHOTS, BLOWS))
    postures = log.members(Posture, np.where(is_blow, manner, NONE), Posture.NORMAL)
    style = np.where(is_shot, log.members(FireMode, manner, FireMode.SINGLE), postures)
    dropped = log.own(log.find(Event.DROPS), at) > declared
    held = np.where(dropped, WeaponSlot.BARE_HANDS.value, log.field(declared, "slot"))
    slot = np.where(log.field(at, "weapon") == NONE, held, log.field(at, "weapon"))
    on_target = _passed(log, at) | log.is_a(at, *_SURE) | log.is_a(log.next(at), Event.STRAYS)
    burst = is_shot & (manner == FireMode.LONG_BURST)
    bullets = log.count(at, log.latest(at, log.find(Event.DAMAGE)))
    log.attacks(
        at,
        hits=np.where(burst, bullets, on_target & (log.count(at, stopped) == 0)),
        each=np.where(burst, LONG_BURST_ROUNDS, 1),
        roll=log.die(at),
        manoeuvre=np.where(log.is_a(at, Event.CHAINS), log.name("chain"), log.members(Action, action)),
        style=style,
        weapon=log.gear(at, slot, weapon_name),
    )


def _wounds(log: EventLog, attacks: Positions) -> None:
    """A wound names its victim first. A blast and a mental spell have no one location."""
    at = log.find(Event.WOUNDED)
    indirect = log.is_a(log.previous(at), Event.HARMS, Event.OVERSPENDS)
    own, at = at[indirect], at[~indirect]
    peril = log.members(Peril, log.field(log.previous(own), "peril"))
    weapon = np.where(peril == NONE, log.name("overspent magic"), peril)
    log.damage(own, log.field(own, "points"), actor=log.target[own], target=log.actor[own], weapon=weapon)
    bleeds = log.find(Event.BLEEDS)
    log.damage(bleeds, log.field(bleeds, "points"), actor=NOBODY, target=log.actor[bleeds], weapon=log.name("bleeding"))

    by = log.target[at]
    cause = np.where(by == NOBODY, log.latest(attacks, at), log.latest(attacks, at, by))
    rolled = log.latest(log.find(Event.DAMAGE, Event.SPELL_DAMAGE), at)
    aimed = np.where(log.is_a(rolled, Event.DAMAGE), log.own(log.find(Event.AIMS), rolled), NONE)
    located = log.previous(rolled)
    spot = log.field(np.where(log.is_a(located, Event.LOCATION), located, aimed), "spot")
    part = log.members(Part, np.where((rolled > cause) & (spot != NONE), np.array(PART_OF)[spot], NONE))
    log.damage(at, log.field(at, "points"), cause, actor=by, target=log.actor[at], location=part)


def _chase(log: EventLog) -> None:
    at = log.find(ChaseEvent.SHOVES, ChaseEvent.SHOOTS)
    action = log.field(log.own(log.find(ChaseEvent.DECLARES), at), "action")
    gun = np.where(log.is_a(at, ChaseEvent.SHOOTS), log.field(log.own(log.find(ChaseEvent.DECLARES), at), "gun"), NONE)
    log.attacks(
        at,
        hits=log.count(at, log.own(at, log.find(ChaseEvent.FORCED_OFF, ChaseEvent.DAMAGE))),
        roll=log.die(at),
        manoeuvre=log.members(ChaseAction, action),
        weapon=log.gear(at, gun, lambda spec, slot: spec.guns[slot].name),
    )
    losses = log.find(ChaseEvent.STRUCTURE)
    cause = log.latest(at, losses)
    by = np.where(log.actor[cause] == log.actor[losses], NOBODY, log.actor[cause])  # a ram harms the rammer too
    log.damage(losses, log.field(losses, "lost"), cause, actor=by, target=log.actor[losses])
    _tests(log)


MAPPINGS = {"skirmish": _skirmish, "mass": _skirmish, "chase": _chase}
