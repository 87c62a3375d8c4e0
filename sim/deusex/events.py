"""What can happen in a DeusEx fight, and how it is worded."""

from collections.abc import Callable
from typing import Any

from ..core.declared import Declared
from ..core.events import Cast, Events, Line, LoggedEvent
from ..core.state import Move
from ..language.translation import figure, tr
from .rules.tables import FATAL, FUMBLE, GRAVE, SERIOUS, SHAKEN, Incident
from .rulings import Miracle
from .state import Action, WeaponSlot

_ACTIONS = {
    Action.WAIT: "only to defend",
    Action.STRIKE: "a blow at {other} with {weapon}",
    Action.HOLD: "a hold on {other}",
    Action.SHOOT: "a shot at {other} with {weapon}",
    Action.THROW: "a throw of {weapon} at {other}",
    Action.MOVE: "a move",
    Action.RELOAD: "reloading {weapon}",
    Action.FIRST_AID: "first aid for {other}",
    Action.MEDICINE: "medicine for {other}",
    Action.PSYCHOLOGY: "a talk with {other}",
    Action.WORK: "work on the task",
}
_FOOTWORK = {
    Move.CLOSE: "closing in",
    Move.REACH_ALLY: "going to an ally",
    Move.BACK_AWAY: "backing away",
    Move.TAKE_COVER: "making for cover",
    Move.FLEE: "fleeing",
    Move.TO_GOAL: "making for the objective",
    Move.TO_DOOR: "going to hold the door",
    Move.CHANGE_PLACES: "changing places with an ally",
    Move.FREE_CAPTIVE: "going to free a captive",
    Move.KILL_CAPTIVE: "going to kill a captive",
}
_INCIDENTS = {
    Incident.KILLING_SEEN: "saw someone die",
    Incident.CREATURE_GLIMPSED: "glimpsed something unnatural",
    Incident.LOSS_LEARNT: "learnt that a loved one is dead",
    Incident.LOSS_SEEN: "saw a loved one die",
    Incident.CREATURE_FACED: "came face to face with something unnatural",
}
_MIRACLES = {
    Miracle.DISTRACTION: "the enemy looks the other way",
    Miracle.ROUT: "the enemy loses heart",
    Miracle.SECOND_WIND: "the wounds are not as bad as they looked",
    Miracle.GETAWAY: "a way out opens",
}


def weapon_name(spec: Any, slot: int) -> str:
    return tr("bare hands") if slot == WeaponSlot.BARE_HANDS else spec.weapons[slot].name


def _weapon(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return weapon_name(cast.specs[event.actor], slot)


def _declaration(action: int, event: LoggedEvent, cast: Cast) -> str:
    slot, footwork = event.fields["weapon"], Move(event.fields["footwork"])
    text = tr(_ACTIONS[Action(action)], cast.system, other=cast.names[event.target], weapon=_weapon(slot, event, cast))
    return text if footwork == Move.STAY else f"{text}, {tr(_FOOTWORK[footwork])}"


def _unless_zero(template: str) -> Callable[[int, LoggedEvent, Cast], str]:
    return lambda value, event, cast: tr(template, value=value) if value else ""


def _outcome(grade: int, event: LoggedEvent, cast: Cast) -> str:
    luck, success = divmod(grade, 2)
    margin = event.fields["total"] - event.fields["difficulty"]
    text = tr("succeeds by {margin}", margin=max(0, margin)) if success else tr("fails")
    if not success and event.kind == Event.STRESS_TEST:
        text = tr("fails by {margin}", margin=max(0, -margin))
    if luck == FUMBLE:
        return text + tr(" (a fumble: all 1s)")
    return text + (tr(" (a critical: {luck} dice show 10)", luck=luck) if luck else "")


def _test(section: str, attempt: str) -> Line:
    return Line(
        section,
        attempt + "{lost}: {dice}{bonus} = {total} against {difficulty}{modifiers}, {outcome}.",
        total=int,
        difficulty=int,
        bonus=_unless_zero(" {value:+}"),
        lost=_unless_zero(" at -{value}d10"),
        outcome=_outcome,
    )


def _tier(*names: str) -> Callable[[int, LoggedEvent, Cast], str]:
    def word(left: int, event: LoggedEvent, cast: Cast) -> str:
        tier = (left <= SHAKEN) + (left <= SERIOUS) + (left <= GRAVE)
        points = tr(names[0], left=left, full=event.fields["full"])
        return f"{points}, {tr(names[tier])}" if tier and left > FATAL else points

    return word


_HP = _tier("{left} of {full} hit points", "wounded", "seriously wounded", "gravely wounded")
_STRESS = _tier("{left} of {full} stress points", "shaken", "in a serious crisis", "in a major crisis")
_MELEE, _RANGED, _CARE = "Corps à Corps", "Combat à distance", "Soins et récupération"
_OPPOSED, _HOLD = "Test d'opposition", "Test d'Aptitude"


class Event(Events):
    SNEAKS = _test(_OPPOSED, "{actor} sneaks up for the ambushers")
    WATCHES = _test(_OPPOSED, "{actor} keeps watch")
    DECLARES = Line(
        "Affrontement", "{actor} declares {declaration}.", declaration=_declaration, weapon=int, footwork=int
    )
    NO_TARGET = Line("Affrontement", "{target} is out of reach for {actor}.")
    SPENDS = Line(
        "DeusEx",
        "{actor} spends a DeusEx point {use}, and has {left} left.",
        use={0: "on one more die", 1: "on the DeusEx test"},
        left=int,
    )
    STRIKES = _test(_MELEE, "{actor} strikes at {target}")
    DEFENDS = _test(_MELEE, "{actor} defends")
    PARRIED = Line(_OPPOSED, "{target} holds off {actor}, {other} against {own}.", own=int, other=int)
    OFF_BALANCE = Line(_OPPOSED, "{actor} is off balance: -{malus} to try that again on {target}.", malus=int)
    GRAPPLES = _test(_HOLD, "{actor} tries a hold on {target}")
    KEEPS_HOLD = _test(_HOLD, "{actor} keeps up the hold on {target}")
    STRUGGLES = _test(_HOLD, "{actor} struggles")
    HOLDS = Line(_HOLD, "{actor} immobilises {target}.")
    STILL_HELD = Line(_HOLD, "{actor} still holds {target}.")
    BREAKS_FREE = Line(_HOLD, "{target} breaks the hold of {actor}.")
    RELEASES = Line(_HOLD, "{actor} no longer holds {target}.")
    SHOOTS = _test(_RANGED, "{actor} shoots at {target}")
    THROWS = _test(_RANGED, "{actor} throws at {target}")
    SHOOTS_FROM_MELEE = Line(
        _RANGED,
        "From the melee, {actor} also needs {difficulty}{modifiers} to hit {target}, and {outcome}.",
        difficulty=int,
        outcome={0: "misses", 1: "has it"},
    )
    DODGES = _test(_RANGED, "{actor} dodges")
    DODGED = Line(_RANGED, "{target} evades {actor}, a margin of {dodge} against {shot}.", shot=int, dodge=int)
    EXPLODES = Line("Blessures", "The {weapon} of {actor} goes off on {target}.", weapon=_weapon)
    RELOADS = Line(_RANGED, "{actor} reloads {weapon}: {shots} loaded.", weapon=_weapon, shots=int)
    DAMAGE = Line(
        "Blessures",
        "{actor} hits {target}: margin {margin} × {multiplier} = {damage}{armour}.",
        margin=int,
        multiplier=lambda hundredths, event, cast: figure(hundredths / 100, "g"),
        damage=int,
        armour=_unless_zero(", less {value} for armour"),
    )
    WOUNDED = Line("Santé", "{actor} loses {points}: {left}.", points=int, left=_HP, full=int)
    DYING = Line("Santé", "{actor} is dying. Rounds left without care: {rounds} ({dice}).", rounds=int)
    SUCCUMBS = Line("Santé", "Time has run out for {actor}.")
    INTERRUPTED = Line(_MELEE, "{actor} is too hard pressed to do anything else.")
    NO_PATIENT = Line(_CARE, "{actor} can do nothing for {target}.")
    FIRST_AID = _test(_CARE, "{actor} gives first aid to {target}")
    MEDICINE = _test(_CARE, "{actor} treats {target}")
    PSYCHOLOGY = _test(_CARE, "{actor} talks {target} down")
    HEALED = Line(_CARE, "{actor} regains {points}: {left}.", points=int, left=_HP, full=int)
    CALMED = Line(_CARE, "{actor} regains {points}: {left}.", points=int, left=_STRESS, full=int)
    STABILISED = Line(_CARE, "{actor} is stabilised.")
    WORKS = _test("Tests coopératifs", "{actor} works on the task")
    PROGRESS = Line("Tests coopératifs", "The task stands at {done} of {needed}.", done=int, needed=int)
    STRESS_TEST = _test("Stress", "{actor} takes a stress test")
    SHOCKED = Line(
        "Stress",
        "{actor} {incident}, and loses {points}: {left}.",
        points=int,
        left=_STRESS,
        full=int,
        incident=_INCIDENTS,
    )
    TROUBLE = Line("Troubles mentaux", "The trouble of {actor} enters phase {phase}.", phase=int)
    DESPAIRS = Line("Stress", "{actor} is in despair. Rounds left without care: {rounds} ({dice}).", rounds=int)
    ENDS_IT = Line("Stress", "{actor} does not survive the crisis.")
    DEUSEX_TEST = _test("Test DeusEx", "{actor} calls on luck")
    MIRACLE = Line("Test DeusEx", "Luck steps in: {effect}.", effect=_MIRACLES)
    BACKLASH = Line("Test DeusEx", "Luck turns against {actor}.")
    ARMOUR = Line("Blessures", "The armour of {actor} stops {points}.", points=int)
    ACTS_AGAIN = Line("Affrontement", "{actor} takes an extra action.")


class Reason(Declared):
    """The terms of a shot's difficulty."""

    RANGE = "range"
    COVER = "cover"
    LIGHT = "light"
