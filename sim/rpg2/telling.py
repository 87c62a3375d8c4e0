"""RPG 2.0's events in words."""

from collections.abc import Iterator
from typing import Any

from ..field import Move
from ..narration import Cast, Happening, Line, spoken
from .d20 import FAILED
from .declaring import LAST
from .events import Event, Reason
from .sheet import BUTT_DAMAGE, bonus_text
from .spec import Rpg2Spec
from .state import PLENTY, Action, FireMode, Posture, Rpg2Fight, Rpg2Fighter, ShieldZone, WeaponSlot
from .tables import Part, Spot

REASONS = {
    Reason.BASE: "base",
    Reason.DEFENDER: "defender's skill",
    Reason.TARGET_MOVES: "moving target",
    Reason.TARGET_STILL: "still target",
    Reason.SIZE: "size",
    Reason.LIGHT: "light",
    Reason.COVER: "cover",
    Reason.RANGE: "range",
    Reason.FIRE_MODE: "fire mode",
    Reason.CHARGE: "charge",
    Reason.CHAIN: "tiring",
    Reason.AIM: "aim",
    Reason.ARM: "hurt arm",
    Reason.LEG: "hurt leg",
    Reason.PRONE: "on the ground",
    Reason.ON_THE_MOVE: "halved by moving",
    Reason.MARGIN: "to beat the attack",
    Reason.ARMOUR: "armour",
    Reason.ENCUMBERED: "encumbered",
    Reason.CONFINED: "confined space",
    Reason.MANY_ATTACKERS: "many attackers",
}

_ACTIONS = {
    Action.WAIT: "nothing",
    Action.STRIKE: "melee with {weapon}, {posture} posture",
    Action.AIMED_STRIKE: "an aimed blow with {weapon}",
    Action.KNOCK_OUT: "a knock-out with {weapon}, {posture} posture",
    Action.DISARM: "a disarming with {weapon}, {posture} posture",
    Action.CHARGE: "a charge with {weapon}",
    Action.FINISH: "a finishing blow with {weapon}",
    Action.SHOOT: "{mode} fire with {weapon}",
    Action.AIMED_SHOT: "aimed {mode} fire with {weapon}",
    Action.THROW: "a throw of {weapon}",
    Action.MOVE: "a move",
    Action.RELOAD: "reloading {weapon}",
    Action.STAND_UP: "getting up",
    Action.PICK_UP: "picking up {weapon}",
    Action.FIRST_AID: "first aid",
}
_FOOTWORK = {
    Move.STAY: "",
    Move.CLOSE: ", closing in",
    Move.REACH_ALLY: ", going to an ally",
    Move.BACK_AWAY: ", backing away",
    Move.TAKE_COVER: ", making for cover",
    Move.FLEE: ", fleeing",
    Move.TO_GOAL: ", making for the objective",
}


def _by_die(*rows: tuple[int, str]) -> dict[int, str]:
    """A d10 table from the last face of each row."""
    return {die: next(text for last, text in rows if die <= last) for die in range(1, 11)}


_TORSO = _by_die(
    (2, "nothing vital"),
    (4, "too much pain to go on"),
    (6, "bleeding"),
    (7, "bleeding and unconscious"),
    (8, "an organ, fatal within days"),
    (9, "an organ, fatal within hours"),
    (10, "fatal at once"),
)
_ARM = _by_die(
    (3, "a flesh wound"), (6, "cut to the bone"), (8, "broken"), (9, "lost, with bleeding"), (10, "lost, fatally")
)
_LEG = _by_die(
    (3, "a flesh wound"),
    (6, "a fall"),
    (8, "broken, no standing on it"),
    (9, "lost, with bleeding"),
    (10, "lost, fatally"),
)


def weapon_name(spec: Rpg2Spec, slot: int) -> str:
    return "bare hands" if slot == WeaponSlot.BARE_HANDS else spec.weapons[slot].name


def _weapon(slot: int, event: Happening, cast: Cast) -> str:
    return weapon_name(cast.specs[event.actor], slot)


def _damage(slot: int, event: Happening, cast: Cast) -> str:
    """As in "2d6, +1 for COR, doubled"."""
    spec, (_, _, projectile, charging, highest) = cast.specs[event.actor], event.values
    if slot == WeaponSlot.BARE_HANDS:
        text = "the margin"
    else:
        weapon = spec.weapons[slot]
        text = BUTT_DAMAGE[weapon.hands or 1] if weapon.kind == "ranged" and not projectile else weapon.damage
    if not projectile and (bonus := bonus_text(spec.stats.COR)) != "+0":
        text += f", {bonus} for COR"
    return text + ", doubled" * charging + ", at its highest" * highest


def _piece(index: int, event: Happening, cast: Cast) -> str:
    piece = cast.specs[event.actor].armour[index]
    return f"{piece.name} ({piece.protection})"


def _spot(face: int, event: Happening, cast: Cast) -> str:
    return spoken(Spot(face if face in Spot._value2member_map_ else face - 1))


def _declaration(action: int, event: Happening, cast: Cast) -> str:
    _, slot, manner, footwork, score = event.values
    posture = spoken(Posture(manner)) if action < Action.SHOOT else ""
    text = _ACTIONS[Action(action)].format(
        weapon=_weapon(slot, event, cast), posture=posture, mode=spoken(FireMode(manner))
    )
    return f"{text}{_FOOTWORK[Move(footwork)]} ({'acts last' if score < LAST // 2 else f'acts at {score}'})"


def _test(section: str, attempt: str, success: str, failure: str) -> Line:
    def outcome(margin: int, event: Happening, cast: Cast) -> str:
        return failure if margin == FAILED else success.format(margin=margin)

    wordings: dict[str, Any] = {
        "value": int,
        "outcome": outcome,
        "critical": {0: "", 1: " (critical)"},
        "weapon": _weapon,
    }
    return Line(section, attempt + ": {dice} against {value}{modifiers}, {outcome}{critical}.", **wordings)


_HIT, _MISS = "hits by {margin}", "misses"

LINES = {
    Event.INITIATIVE: Line("4.2", "{actor} rolls initiative: {dice} + HAB {hab} = {score}.", hab=int, score=int),
    Event.SNEAKS: _test("4.4.4", "{actor} sneaks up for the ambushers", "hidden by {margin}", "gives them away"),
    Event.WATCHES: _test("4.4.4", "{actor} keeps watch", "alert by {margin}", "notices nothing"),
    Event.DECLARES: Line("4.2", "{actor} declares {declaration}.", declaration=_declaration),
    Event.DELAYS: Line("4.2", "{actor} waits for the next to act."),
    Event.GIVES_UP: Line("4.2", "{actor} lets the moment pass."),
    Event.NO_TARGET: Line("4.2", "{actor} has nobody within reach for that."),
    Event.LOSES_ACTION: Line("4.2", "{actor} loses this round's action."),
    Event.STRIKES: _test("4.4.3", "{actor} strikes at {target}", _HIT, _MISS),
    Event.CHARGES: _test("4.4.4", "{actor} charges {target}", _HIT, _MISS),
    Event.CHAINS: _test("4.4.4", "{actor} chains a blow at {target}", _HIT, _MISS),
    Event.STRIKES_HELPLESS: Line(
        "4.4.4",
        "{actor} cannot miss {target}: {dice} against {value}{modifiers}, a margin of {margin}.",
        value=int,
        margin=int,
    ),
    Event.FINISHES: _test("4.4.4", "{actor} tries to finish {target}", "kills", "only wounds"),
    Event.SLAYS: Line("4.4.4", "{actor} finishes {target}."),
    Event.SHOOTS: _test("4.3.5", "{actor} shoots at {target}", _HIT, _MISS),
    Event.THROWS: _test("4.3.5", "{actor} throws {weapon} at {target}", _HIT, _MISS),
    Event.AIMS: Line("4.4.4", "{actor} aims at the {spot} of {target}.", spot=_spot),
    Event.STRAYS: Line("4.4.4", "Without the aim it needed {value}, so it lands elsewhere.", value=int),
    Event.SPRAYS: Line("4.3.3", "Bullets on target: {bullets} ({dice}).", bullets=int),
    Event.TAKES_BULLETS: Line("4.3.3", "Bullets for {target}: {bullets}.", bullets=int),
    Event.PARRIES: _test("4.4.3", "{actor} parries", "stops it", "fails"),
    Event.DODGES: _test("4.4.3", "{actor} dodges", "avoids it", "fails"),
    Event.PARRIES_MISSILE: _test("4.3.6", "{actor} parries", "stops it", "fails"),
    Event.DODGES_MISSILE: _test("4.3.6", "{actor} dodges", "avoids it", "fails"),
    Event.PLACES_SHIELD: Line("4.7.3", "{actor} sets the shield at the {zone}.", zone=ShieldZone),
    Event.LOCATION: Line("4.5", "Location on {target}: {spot} ({dice}).", spot=_spot),
    Event.DAMAGE: Line("4.6", "Damage of {formula}: {points}.", points=int, formula=_damage),
    Event.ARMOUR: Line(
        "4.7.2",
        "The {piece} stops {points}.",
        piece=_piece,
        points=int,
    ),
    Event.SHIELD: Line("4.7.3", "The shield stops {points} ({dice}), and has {left} left.", points=int, left=int),
    Event.SHIELD_BREAKS: Line("4.7.3", "The shield of {actor} breaks."),
    Event.WOUNDED: Line(
        "2.5.1", "{actor} loses {points}: {left} of {full} hit points left.", points=int, left=int, full=int
    ),
    Event.GAUGE: Line("2.5.1", "The {part} is at {left} of {full}.", part=Part, left=int, full=int),
    Event.HEAD_RESULT: Line("4.8.1", "The wound to the head is fatal."),
    Event.TORSO_RESULT: Line("4.8.2", "The torso gives way ({dice}): {result}.", result=_TORSO),
    Event.ARM_RESULT: Line("4.8.3", "The {part} gives way ({dice}): {result}.", result=_ARM, part=Part),
    Event.LEG_RESULT: Line("4.8.4", "The {part} gives way ({dice}): {result}.", result=_LEG, part=Part),
    Event.DEATH_TEST: _test("4.8.0", "{actor} clings to life", "lies in a coma", "fails"),
    Event.BLEEDS: Line("4.8", "{actor} bleeds for {points}: {left} hit points left.", points=int, left=int),
    Event.RESISTS_KNOCK_OUT: _test("4.4.4", "{actor} fights to stay conscious", "does", "passes out"),
    Event.KEEPS_GRIP: _test("4.4.4", "{actor} holds on to {weapon}", "keeps it", "fails"),
    Event.DROPS: Line("4.4.4, 4.8.3", "{actor} drops {weapon}.", weapon=_weapon),
    Event.DROPS_SHIELD: Line("4.8.3", "{actor} drops the shield."),
    Event.SCATTERS: Line("4.6.3", "It lands {metres} m from {target} (heading {dice}).", metres=int),
    Event.EXPLODES: Line("4.6.3", "The {weapon} explodes for {points} ({dice}).", weapon=_weapon, points=int),
    Event.RELOADS: Line(
        "4.2", "{actor} reloads {weapon}: round {done} of {needed}.", weapon=_weapon, done=int, needed=int
    ),
    Event.STANDS_UP: Line("4.8.4", "{actor} gets up."),
    Event.PICKS_UP: Line("4.2", "{actor} picks up {weapon}.", weapon=_weapon),
    Event.FIRST_AID: _test("6.2", "{actor} gives first aid to {target}", "stops the bleeding", "fails"),
}


def condition(fight: Rpg2Fight, fighter: Rpg2Fighter, spec: Rpg2Spec) -> Iterator[str]:
    if fighter.active:
        held = weapon_name(spec, fighter.weapon)
        if (
            fight.sheets[fighter.index].shooters >> fighter.weapon & 1
            and fighter.carried[fighter.weapon].loaded < PLENTY // 2
        ):
            held += f" ({fighter.carried[fighter.weapon].loaded} loaded)"
        yield held
        if fighter.in_melee:
            yield f"{spoken(Posture(fighter.posture))} posture"
        if fighter.prone:
            yield "on the ground"
    for part in Part:
        if fighter.spent >> part & 1:
            yield f"{spoken(part)} {'broken' if fighter.broken >> part & 1 else 'spent'}"
    if fighter.bleeding:
        yield "bleeding"
