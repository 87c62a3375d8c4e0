"""DeusEx's events in words."""

from collections.abc import Callable, Iterator

from ..core.events import Cast, Line, LoggedEvent
from ..core.state import NOBODY, Move
from ..language.translation import figure, tr
from .events import Event, Reason
from .format.spec import DeusExSpec
from .rules.d10 import FUMBLE, dice_lost
from .rules.tables import FATAL, GRAVE, SERIOUS, SHAKEN, Incident
from .rulings import Miracle
from .state import UNCOUNTED, Action, DeusExFight, DeusExFighter, Tally, WeaponSlot

REASONS = {Reason.RANGE: "range", Reason.COVER: "cover", Reason.LIGHT: "light"}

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
_FOOTWORK = (
    "",
    "closing in",
    "going to an ally",
    "backing away",
    "making for cover",
    "fleeing",
    "making for the objective",
)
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


def weapon_name(spec: DeusExSpec, slot: int) -> str:
    return tr("bare hands") if slot == WeaponSlot.BARE_HANDS else spec.weapons[slot].name


def _weapon(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return weapon_name(cast.specs[event.actor], slot)


def _declaration(action: int, event: LoggedEvent, cast: Cast) -> str:
    slot, footwork = event.values[1:3]
    text = tr(_ACTIONS[Action(action)], cast.system, other=cast.names[event.target], weapon=_weapon(slot, event, cast))
    return text if footwork == Move.STAY else f"{text}, {tr(_FOOTWORK[footwork])}"


def _unless_zero(template: str) -> Callable[[int, LoggedEvent, Cast], str]:
    return lambda value, event, cast: tr(template, value=value) if value else ""


def _outcome(grade: int, event: LoggedEvent, cast: Cast) -> str:
    luck, success = divmod(grade, 2)
    margin = event.values[0] - event.values[1]
    text = tr("succeeds by {margin}", margin=max(0, margin)) if success else tr("fails")
    if not success and event.kind == Event.STRESS_TEST:
        text = tr("fails by {margin}", margin=max(0, -margin))
    return text + (
        ""
        if not luck
        else tr(" (a fumble: all 1s)")
        if luck == FUMBLE
        else tr(" (a critical: {luck} dice show 10)", luck=luck)
    )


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
        return tr(names[0], left=left, full=event.values[2]) + (f", {tr(names[tier])}" if tier and left > FATAL else "")

    return word


_HP = _tier("{left} of {full} hit points", "wounded", "seriously wounded", "gravely wounded")
_STRESS = _tier("{left} of {full} stress points", "shaken", "in a serious crisis", "in a major crisis")
_MELEE, _RANGED, _CARE = "Corps à Corps", "Combat à distance", "Soins et récupération"
_OPPOSED, _HOLD = "Test d'opposition", "Test d'Aptitude"

LINES = {
    Event.SNEAKS: _test(_OPPOSED, "{actor} sneaks up for the ambushers"),
    Event.WATCHES: _test(_OPPOSED, "{actor} keeps watch"),
    Event.DECLARES: Line("Affrontement", "{actor} declares {declaration}.", declaration=_declaration),
    Event.NO_TARGET: Line("Affrontement", "{target} is out of reach for {actor}."),
    Event.NO_PATIENT: Line(_CARE, "{actor} can do nothing for {target}."),
    Event.SPENDS: Line(
        "DeusEx",
        "{actor} spends a DeusEx point {use}, and has {left} left.",
        use={0: "on one more die", 1: "on the DeusEx test"},
        left=int,
    ),
    Event.STRIKES: _test(_MELEE, "{actor} strikes at {target}"),
    Event.DEFENDS: _test(_MELEE, "{actor} defends"),
    Event.PARRIED: Line(_OPPOSED, "{target} holds off {actor}, {other} against {own}.", own=int, other=int),
    Event.OFF_BALANCE: Line(_OPPOSED, "{actor} is off balance: -{malus} to try that again on {target}.", malus=int),
    Event.GRAPPLES: _test(_HOLD, "{actor} tries a hold on {target}"),
    Event.KEEPS_HOLD: _test(_HOLD, "{actor} keeps up the hold on {target}"),
    Event.STRUGGLES: _test(_HOLD, "{actor} struggles"),
    Event.HOLDS: Line(_HOLD, "{actor} immobilises {target}."),
    Event.STILL_HELD: Line(_HOLD, "{actor} still holds {target}."),
    Event.BREAKS_FREE: Line(_HOLD, "{target} breaks the hold of {actor}."),
    Event.RELEASES: Line(_HOLD, "{actor} no longer holds {target}."),
    Event.SHOOTS: _test(_RANGED, "{actor} shoots at {target}"),
    Event.THROWS: _test(_RANGED, "{actor} throws at {target}"),
    Event.SHOOTS_FROM_MELEE: Line(
        _RANGED,
        "From the melee, {actor} also needs {difficulty}{modifiers} to hit {target}, and {outcome}.",
        difficulty=int,
        outcome={0: "misses", 1: "has it"},
    ),
    Event.DODGES: _test(_RANGED, "{actor} dodges"),
    Event.DODGED: Line(_RANGED, "{target} evades {actor}, a margin of {dodge} against {shot}.", shot=int, dodge=int),
    Event.EXPLODES: Line("Blessures", "The {weapon} of {actor} goes off on {target}.", weapon=_weapon),
    Event.RELOADS: Line(_RANGED, "{actor} reloads {weapon}: {shots} loaded.", weapon=_weapon, shots=int),
    Event.DAMAGE: Line(
        "Blessures",
        "{actor} hits {target}: margin {margin} × {multiplier} = {damage}{armour}.",
        margin=int,
        multiplier=lambda hundredths, event, cast: figure(hundredths / 100, "g"),
        damage=int,
        armour=_unless_zero(", less {value} for armour"),
    ),
    Event.WOUNDED: Line("Santé", "{actor} loses {points}: {left}.", points=int, left=_HP),
    Event.DYING: Line("Santé", "{actor} is dying. Rounds left without care: {rounds} ({dice}).", rounds=int),
    Event.SUCCUMBS: Line("Santé", "Time has run out for {actor}."),
    Event.INTERRUPTED: Line(_MELEE, "{actor} is too hard pressed to do anything else."),
    Event.FIRST_AID: _test(_CARE, "{actor} gives first aid to {target}"),
    Event.MEDICINE: _test(_CARE, "{actor} treats {target}"),
    Event.PSYCHOLOGY: _test(_CARE, "{actor} talks {target} down"),
    Event.HEALED: Line(_CARE, "{actor} regains {points}: {left}.", points=int, left=_HP),
    Event.CALMED: Line(_CARE, "{actor} regains {points}: {left}.", points=int, left=_STRESS),
    Event.STABILISED: Line(_CARE, "{actor} is stabilised."),
    Event.WORKS: _test("Tests coopératifs", "{actor} works on the task"),
    Event.PROGRESS: Line("Tests coopératifs", "The task stands at {done} of {needed}.", done=int, needed=int),
    Event.STRESS_TEST: _test("Stress", "{actor} takes a stress test"),
    Event.SHOCKED: Line(
        "Stress",
        "{actor} {incident}, and loses {points}: {left}.",
        points=int,
        left=_STRESS,
        full=int,
        incident=_INCIDENTS,
    ),
    Event.TROUBLE: Line("Troubles mentaux", "The trouble of {actor} enters phase {phase}.", phase=int),
    Event.DESPAIRS: Line("Stress", "{actor} is in despair. Rounds left without care: {rounds} ({dice}).", rounds=int),
    Event.ENDS_IT: Line("Stress", "{actor} does not survive the crisis."),
    Event.DEUSEX_TEST: _test("Test DeusEx", "{actor} calls on luck"),
    Event.MIRACLE: Line("Test DeusEx", "Luck steps in: {effect}.", effect=_MIRACLES),
    Event.BACKLASH: Line("Test DeusEx", "Luck turns against {actor}."),
}


def condition(fight: DeusExFight, fighter: DeusExFighter, spec: DeusExSpec) -> Iterator[str]:
    if fighter.active:
        slot = fighter.weapon
        counted = slot != WeaponSlot.BARE_HANDS and spec.weapons[slot].shoots and fighter.loaded[slot] < UNCOUNTED // 2
        if fighter.usable >> slot & 1:
            yield weapon_name(spec, slot) + (tr(" ({loaded} loaded)", loaded=fighter.loaded[slot]) if counted else "")
        if dice_lost(fighter):
            yield f"-{dice_lost(fighter)}d10"
        if fighter.holders:
            yield tr("held")
        if fighter.holding != NOBODY:
            yield tr("holding")
        if fighter.points:
            yield tr("DeusEx {points}", points=fighter.points)
    if fight.rules.stress and not spec.supernatural:
        yield tr("stress {stress}/{full_stress}", stress=fighter.stress, full_stress=spec.full_stress)
    if fighter.tallies[Tally.TROUBLE_PHASE]:
        yield tr(
            "{trouble} in phase {trouble_phase}",
            trouble=spec.trouble,
            trouble_phase=fighter.tallies[Tally.TROUBLE_PHASE],
        )
