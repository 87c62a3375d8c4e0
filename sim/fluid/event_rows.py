"""Fluid's events as rows of a dataset. A roll is its score, before any points spent to raise it."""

from itertools import compress

import numpy as np

from ..core.state import MAX_FIGHTERS, NOBODY
from ..interface.event_rows import NONE, EventLog, Positions, joined
from .contest.events import Event as ContestEvent
from .contest.questions import Stance
from .debate.events import DebateEvent
from .events import Event, arm_name
from .mass.events import Event as MassEvent
from .mass.state import Order
from .questions import Action, Part, Question
from .state import Use

_STYLES = {
    Event.AIMS: "aim",
    Event.FEINTS: "feint",
    Event.FURIOUS: "furious",
    Event.THRUSTS: "thrust",
    Event.TWO_WEAPONS: "two_weapons",
}
_DEFENCES = (Use.PARRY, Use.DODGE, Use.RESISTANCE)


def _skirmish(log: EventLog) -> None:
    """A spell is not counted as an attack, but its damage is."""
    rolls = log.find(Event.ROLLS, Event.TESTS)
    weighed = log.own(log.find(Event.WEIGHS), rolls)
    use, arm = log.field(weighed, "purpose"), log.field(weighed, "arm")
    attacking, defending = np.isin(use, (Use.MELEE, Use.SHOT)), np.isin(use, _DEFENCES)
    at, target = rolls[attacking], log.target[weighed[attacking]]
    action = log.field(log.own(log.find(Event.ATTACKS), at), "verb")
    wins = log.find(Event.BEATS, Event.THRUST_LANDS)
    won = _winning_rolls(log, wins, at, target, at[action == Action.SWEEP])
    log.attacks(
        at,
        hits=log.count(at, won),
        roll=log.field(at, "score"),
        target=target,
        manoeuvre=log.members(Action, action),
        style=_styles(log, at),
        weapon=log.gear(at, arm[attacking], arm_name),
    )
    at = rolls[defending]
    weapon = log.gear(at, np.where(use == Use.PARRY, arm, NONE)[defending], arm_name)
    log.defences(at, manoeuvre=log.members(Use, use[defending]), weapon=weapon, roll=log.field(at, "score"))
    log.tests(rolls, roll=log.field(rolls, "score"), manoeuvre=log.members(Use, use))
    _blows(log, wins, won)


def _winning_rolls(
    log: EventLog, wins: Positions, rolls: Positions, targets: np.ndarray, sweeps: Positions
) -> Positions:
    """A sweep rolls against all its targets before any blow lands."""
    last = log.own(rolls, wins)
    pairs = log.actor[wins] * MAX_FIGHTERS + log.target[wins]
    aimed = log.latest(rolls, wins, pairs, log.actor[rolls] * MAX_FIGHTERS + targets)
    return np.where(np.isin(last, sweeps), aimed, last)


def _styles(log: EventLog, at: Positions) -> np.ndarray:
    """As in "aim+feint"."""
    chosen = log.own(log.choices(Question.ACTION, Question.WEAPON), at)
    masks = sum((log.own(log.find(event), at) > chosen) << bit for bit, event in enumerate(_STYLES))
    bits = range(len(_STYLES))
    names = ("+".join(compress(_STYLES.values(), (mask >> bit & 1 for bit in bits))) for mask in range(1 << len(bits)))
    return log.names((name or None for name in names), np.asarray(masks))


def _blows(log: EventLog, wins: Positions, won: Positions) -> None:
    """Only what goes beyond RES has a location (4.4.2). Points that become a manoeuvre are not damage."""
    at, casts = log.find(Event.HITS, Event.DRAINS), log.find(Event.CASTS)
    spell = log.gear(casts, log.field(casts, "spell"), lambda spec, slot: spec.spells[slot].name)
    log.means(casts, manoeuvre=log.name("cast"), weapon=spell)
    rolls = np.arange(log.size + 1)
    rolls[wins] = won
    losses = log.find(Event.LOSES_RES)
    poisons = log.poisons()
    blows, points, parts = (
        log.latest(joined(at, poisons), losses),
        np.zeros(log.size + 1, int),
        np.full(log.size + 1, NONE),
    )
    points[blows] = log.field(losses, "damage")
    wounded = log.is_a(losses + 1, Event.WOUNDED)
    parts[blows[wounded]] = log.members(Part, log.field(losses[wounded] + 1, "part"))
    second = losses + 2 + log.is_a(losses + 2, Event.MAIMED)
    split = wounded & log.is_a(np.minimum(second, log.size), Event.WOUNDED)
    parts[blows[split][log.field(second[split], "part") != NOBODY]] = log.name("two_parts")
    log.damage(at, points[at], rolls[log.own(joined(wins, casts), at)], location=parts[at])
    log.damage(poisons, points[poisons], poisons, actor=NOBODY, target=log.actor[poisons])


def _mass(log: EventLog) -> None:
    at, rolls = log.find(MassEvent.STRIKES), log.find(MassEvent.ROLLS)
    ordered, lost = log.own(log.find(MassEvent.ORDERS), at), log.field(at, "lost")
    log.attacks(
        at,
        hits=lost > 0,
        roll=log.field(log.own(rolls, at), "score"),
        manoeuvre=log.members(Order, log.field(ordered, "order")),
        style=np.where(log.field(ordered, "fury") > 0, log.name("furious"), NONE),
    )
    log.damage(at, lost, at)
    log.tests(rolls, roll=log.field(rolls, "score"))


def _chase(log: EventLog) -> None:
    """Its only damage is the RES that is spent."""
    at = log.find(ContestEvent.SPENDS, ContestEvent.SPENDS_AFTER)
    at, rolls = at[log.field(at, "reserve") == NOBODY], log.find(ContestEvent.ROLLS)
    log.damage(at, log.field(at, "points"), actor=NOBODY, target=log.actor[at], manoeuvre=log.name("spend"))
    at = log.find(ContestEvent.ADDS_TRAIT)
    log.damage(at, 1, actor=NOBODY, target=log.actor[at], manoeuvre=log.name("add_trait"))
    log.tests(rolls, roll=log.field(rolls, "score"))


def _debate(log: EventLog) -> None:
    """The weapon is the argument."""
    rolls = log.find(ContestEvent.ROLLS)
    announced = log.own(log.find(DebateEvent.ANNOUNCES), rolls)
    guarded = log.field(announced, "announcement") == Stance.FULL_DEFENCE
    at, announced = rolls[~guarded], announced[~guarded]
    log.attacks(
        at,
        hits=log.count(at, log.own(at, log.find(DebateEvent.BEATS))),
        roll=log.field(at, "score"),
        target=log.target[announced],
        manoeuvre=log.members(Stance, log.field(announced, "announcement")),
        weapon=log.gear(at, log.field(announced, "way"), lambda spec, way: spec.case[way].name),
    )
    log.defences(rolls[guarded], manoeuvre=log.name("full_defence"), roll=log.field(rolls[guarded], "score"))
    shakes = log.find(DebateEvent.SHAKES)
    log.damage(shakes, log.field(shakes, "lost"), log.own(at, shakes))


MAPPINGS = {"skirmish": _skirmish, "mass": _mass, "chase": _chase, "debate": _debate}
