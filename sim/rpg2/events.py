"""What can happen in an RPG 2.0 skirmish, and how a replay words it."""

from typing import Any

from ..core.decisions import has
from ..core.declared import Declared
from ..core.events import Cast, Events, Line, LoggedEvent
from ..core.state import Move
from ..interface.narration import said
from ..language.translation import tr
from .questions import BLOWS, Action, FireMode, Posture, ShieldZone, WeaponSlot
from .rules import tables
from .state import Enchantment, Peril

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
    Action.CAST: "the spell {weapon}",
    Action.DUEL: "a duel of magic",
    Action.POTION: "a dose of {weapon}",
    Action.DOUSE: "putting out flames",
    Action.GET_CLEAR: "getting out of danger",
}
CRITICAL = {0: "", 1: " (critical)"}
_FOOTWORK = {
    Move.STAY: "",
    Move.CLOSE: ", closing in",
    Move.REACH_ALLY: ", going to an ally",
    Move.BACK_AWAY: ", backing away",
    Move.TAKE_COVER: ", making for cover",
    Move.FLEE: ", fleeing",
    Move.TO_GOAL: ", making for the objective",
    Move.TO_DOOR: ", going to hold the door",
    Move.CHANGE_PLACES: ", changing places with an ally",
    Move.FREE_CAPTIVE: ", going to free a captive",
    Move.KILL_CAPTIVE: ", going to kill a captive",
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


def weapon_name(spec: Any, slot: int) -> str:
    return tr("bare hands") if slot == WeaponSlot.BARE_HANDS else spec.weapons[slot].name


def _weapon(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return weapon_name(cast.specs[event.actor], slot)


def _spell(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return cast.specs[event.actor].spells[slot].name


def _potion(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return cast.specs[event.actor].potions[slot].name


def state_of_mind(sanity: int, full: int) -> str:
    """6.5.2"""
    states = (
        (tables.MAD, tr("mad")),
        (tables.DERANGED, tr("deranged")),
        (tables.UNHINGED, tr("unhinged")),
        (min(tables.TROUBLED, full - 1), tr("troubled")),
    )
    return next((name for most, name in states if sanity <= most), "")


def _sanity(sanity: int, event: LoggedEvent, cast: Cast) -> str:
    state = state_of_mind(sanity, event.fields["full"])
    return tr("{sanity} of {full} sanity points", sanity=sanity, full=event.fields["full"]) + f", {state}" * bool(state)


def _enchantment(state: int, event: LoggedEvent, cast: Cast) -> str:
    rounds = event.fields["rounds"]
    return said(Enchantment(state)) + tr(" for this round and {rounds} more", rounds=rounds) * bool(rounds)


def _damage(slot: int, event: LoggedEvent, cast: Cast) -> str:
    """As in "2d6, +1 for COR, doubled"."""
    spec, projectile = cast.specs[event.actor], event.fields["projectile"]
    if slot == WeaponSlot.BARE_HANDS:
        text = tr("the margin")
    else:
        weapon = spec.weapons[slot]
        text = tables.BUTT_DAMAGE[weapon.hands or 1] if weapon.kind == "ranged" and not projectile else weapon.damage
    if not projectile and (bonus := tables.bonus_text(spec.stats.COR)) != "+0":
        text += tr(", {bonus} for COR", bonus=bonus)
    return text + tr(", doubled") * event.fields["charging"] + tr(", at its highest") * event.fields["highest"]


def _piece(index: int, event: LoggedEvent, cast: Cast) -> str:
    piece = cast.specs[event.actor].armour[index]
    return f"{piece.name} ({piece.protection})"


def _spot(face: int, event: LoggedEvent, cast: Cast) -> str:
    return said(tables.Spot(face if face in tables.Spot._value2member_map_ else face - 1))


def _declaration(action: int, event: LoggedEvent, cast: Cast) -> str:
    manner, score = event.fields["manner"], event.fields["score"]
    posture = said(Posture(manner)) if has(BLOWS, action) else ""
    wording = _spell if action == Action.CAST else _potion if action == Action.POTION else _weapon
    item = wording(event.fields["slot"], event, cast)
    text = tr(_ACTIONS[Action(action)], cast.system, weapon=item, posture=posture, mode=said(FireMode(manner)))
    when = tr("acts last") if score < tables.PRECISION_INITIATIVE // 2 else tr("acts at {score}", score=score)
    return f"{text}{tr(_FOOTWORK[Move(event.fields['footwork'])])} ({when})"


def _test(section: str, attempt: str, success: str, failure: str, **more: Any) -> Line:
    def outcome(margin: int, event: LoggedEvent, cast: Cast) -> str:
        return tr(failure if margin == tables.FAILED else success, cast.system, margin=margin)

    template = attempt + ": {dice} against {value}{modifiers}, {outcome}{critical}."
    return Line(section, template, value=int, outcome=outcome, critical=CRITICAL, weapon=_weapon, **more)


_HIT, _MISS = "hits by {margin}", "misses"


class Event(Events):
    INITIATIVE = Line("4.2", "{actor} rolls initiative: {dice} + HAB {hab} = {score}.", hab=int, score=int)
    SNEAKS = _test("4.4.4", "{actor} sneaks up for the ambushers", "hidden by {margin}", "gives them away")
    WATCHES = _test("4.4.4", "{actor} keeps watch", "alert by {margin}", "notices nothing")
    DECLARES = Line(
        "4.2",
        "{actor} declares {declaration}.",
        declaration=_declaration,
        slot=int,
        manner=int,
        footwork=int,
        score=int,
    )
    DELAYS = Line("4.2", "{actor} waits for the next to act.")
    GIVES_UP = Line("4.2", "{actor} lets the moment pass.")
    NO_TARGET = Line("4.2", "{actor} has nobody within reach for that.")
    LOSES_ACTION = Line("4.2", "{actor} loses this round's action.")
    STRIKES = _test("4.4.3", "{actor} strikes at {target}", _HIT, _MISS)
    CHARGES = _test("4.4.4", "{actor} charges {target}", _HIT, _MISS)
    CHAINS = _test("4.4.4", "{actor} chains a blow at {target}", _HIT, _MISS)
    STRIKES_HELPLESS = Line(
        "4.4.4",
        "{actor} cannot miss {target}: {dice} against {value}{modifiers}, a margin of {margin}.",
        value=int,
        margin=int,
    )
    FINISHES = _test("4.4.4", "{actor} tries to finish {target}", "kills", "only wounds")
    SLAYS = Line("4.4.4", "{actor} finishes {target}.")
    SHOOTS = _test("4.3.5", "{actor} shoots at {target}", _HIT, _MISS)
    THROWS = _test("4.3.5", "{actor} throws {weapon} at {target}", _HIT, _MISS)
    AIMS = Line("4.4.4", "{actor} aims at the {spot} of {target}.", spot=_spot)
    STRAYS = Line("4.4.4", "Without the aim it needed {value}, so it lands elsewhere.", value=int)
    SPRAYS = Line("4.3.3", "Bullets on target: {bullets} ({dice}).", bullets=int)
    TAKES_BULLETS = Line("4.3.3", "Bullets for {target}: {bullets}.", bullets=int)
    PARRIES = _test("4.4.3", "{actor} parries", "stops it", "fails")
    DODGES = _test("4.4.3", "{actor} dodges", "avoids it", "fails")
    PARRIES_MISSILE = _test("4.3.6", "{actor} parries", "stops it", "fails")
    DODGES_MISSILE = _test("4.3.6", "{actor} dodges", "avoids it", "fails")
    PLACES_SHIELD = Line("4.7.3", "{actor} sets the shield at the {zone}.", zone=ShieldZone)
    LOCATION = Line("4.5", "Location on {target}: {spot} ({dice}).", spot=_spot)
    DAMAGE = Line(
        "4.6", "Damage of {formula}: {points}.", points=int, formula=_damage, projectile=int, charging=int, highest=int
    )
    ARMOUR = Line("4.7.2", "The {piece} stops {points}.", piece=_piece, points=int)
    SHIELD = Line("4.7.3", "The shield stops {points} ({dice}), and has {left} left.", points=int, left=int)
    SHIELD_BREAKS = Line("4.7.3", "The shield of {actor} breaks.")
    WOUNDED = Line("2.5.1", "{actor} loses {points}: {left} of {full} hit points left.", points=int, left=int, full=int)
    GAUGE = Line("2.5.1", "The {part} is at {left} of {full}.", part=tables.Part, left=int, full=int)
    HEAD_RESULT = Line("4.8.1", "The wound to the head is fatal.")
    TORSO_RESULT = Line("4.8.2", "The torso gives way ({dice}): {result}.", result=_TORSO, part=int)
    ARM_RESULT = Line("4.8.3", "The {part} gives way ({dice}): {result}.", result=_ARM, part=tables.Part)
    LEG_RESULT = Line("4.8.4", "The {part} gives way ({dice}): {result}.", result=_LEG, part=tables.Part)
    DEATH_TEST = _test("4.8.0", "{actor} clings to life", "lies in a coma", "fails")
    BLEEDS = Line("4.8", "{actor} bleeds for {points}: {left} hit points left.", points=int, left=int)
    RESISTS_KNOCK_OUT = _test("4.4.4", "{actor} fights to stay conscious", "does", "passes out")
    KEEPS_GRIP = _test("4.4.4", "{actor} holds on to {weapon}", "keeps it", "fails")
    DROPS = Line("4.4.4, 4.8.3", "{actor} drops {weapon}.", weapon=_weapon)
    DROPS_SHIELD = Line("4.8.3", "{actor} drops the shield.")
    SCATTERS = Line("4.6.3", "It lands {metres} m from {target} (heading {dice}).", metres=int)
    EXPLODES = Line("4.6.3", "The {weapon} explodes for {points} ({dice}).", weapon=_weapon, points=int)
    RELOADS = Line("4.2", "{actor} reloads {weapon}: round {done} of {needed}.", weapon=_weapon, done=int, needed=int)
    STANDS_UP = Line("4.8.4", "{actor} gets up.")
    PICKS_UP = Line("4.2", "{actor} picks up {weapon}.", weapon=_weapon)
    FIRST_AID = _test("6.2", "{actor} gives first aid to {target}", "stops the bleeding", "fails")
    RESTARTS_HEART = _test("5.5", "{actor} works on the heart of {target}", "it beats again", "fails")
    SPENDS_MAGIC = Line("8.2", "{actor} spends {points} magic: {left} left.", points=int, left=int)
    CASTS = _test("8.3.2", "{actor} casts {spell} on {target}", "succeeds by {margin}", "fails", spell=_spell)
    COUNTERS = _test("8.4", "{actor} raises a shield of magic", "turns the spell aside", "fails")
    RESISTS_SPELL = _test("8.3.3", "{actor} resists", "shakes it off", "fails")
    SPELL_DAMAGE = Line("8.3", "Damage of {spell}: {points} ({dice}).", spell=_spell, points=int)
    ENCHANTED = Line("8.3", "{actor} is {state}.", state=_enchantment, rounds=int)
    SPELL_ENDS = Line("8.3", "{actor} is no longer {state}.", state=Enchantment)
    OVERSPENDS = Line("8.2.1", "{actor} has overspent by {points}, and pays in hit points.", points=int)
    DUELS = _test("8.4", "{actor} drives a bolt at {target}", "a margin of {margin}", "fails")
    BOLT = Line("8.4", "The bolt of {actor} reaches {target}, for {points} ({dice}).", points=int)
    DRINKS = Line("6.3", "{target} takes a dose of {potion}: {actor} has {left} left.", potion=_potion, left=int)
    HEALS = Line("6.3", "{actor} gets {points} back: {left} of {full} hit points.", points=int, left=int, full=int)
    CALMS = Line("6.5.3", "{actor} gets {points} back: {sanity}.", points=int, sanity=_sanity, full=int)
    CURES = Line("5.4", "{actor} is rid of the poison.")
    HARMS = Line("5", "The {peril} does {points} to {actor}.", peril=Peril, points=int)
    BREAKS_FALL = _test("5.1", "{actor} falls", "lands well, for 1d6 less", "lands badly")
    CATCHES_FIRE = Line("5.2", "{actor} {result} fire ({dice}).", result={0: "does not catch", 1: "catches"})
    DOUSES = _test("5.2", "{actor} beats at the flames", "puts them out", "fails")
    SMOTHERS = Line("5.2", "{actor} smothers the flames on {target}.")
    HOLDS_BREATH = Line(
        "5.3",
        "{actor} is without air: {dice} against {value}, {result}.",
        value=int,
        result={0: "holds on", 1: "suffocates"},
    )
    CHOKES = Line("5.3", "{actor} cannot breathe. Rounds: {rounds}.", rounds=int)
    RESISTS_POISON = _test("5.4", "{actor} fights the poison", "shakes it off", "fails")
    POISONED = Line("5.4", "{actor} is poisoned. Rounds: {rounds}.", rounds=int)
    RESISTS_SHOCK = _test("5.5", "The shock reaches the heart of {actor}", "it holds", "it stops")
    HEART_STOPS = Line("5.5", "Rounds left to save {actor}: {rounds} ({dice}).", rounds=int)
    LETS_GO = _test("5.5", "{actor} pulls away from the current", "comes free", "is held fast")
    RESISTS_FEAR = _test("6.5.1", "{actor} faces a horror", "keeps calm", "is shaken")
    LOSES_SANITY = Line("6.5.2", "{actor} loses {points}: {sanity}.", points=int, sanity=_sanity, full=int)
    WILL_SUCCUMB = Line("4.8.0, 5.4", "Without care, poison or loss of blood will kill {actor}.")
    CAUGHT_IN_AREA = Line("8.3", "The spell reaches {target}.")
    WARDED = Line("8.3", "{actor} is protected for this round and {rounds} more.", rounds=int)
    WARD_STOPS = Line("8.3", "The protecting spell stops {points} ({dice}).", points=int)
    WARD_ENDS = Line("8.3", "{actor} is no longer protected.")
    ACTS_AGAIN = Line("4.2", "{actor} takes an extra action.")


class Reason(Declared):
    """The terms of a test's value."""

    BASE = "base"
    DEFENDER = "defender's skill"
    TARGET_MOVES = "moving target"
    TARGET_STILL = "still target"
    SIZE = "size"
    LIGHT = "light"
    COVER = "cover"
    RANGE = "range"
    FIRE_MODE = "fire mode"
    CHARGE = "charge"
    CHAIN = "tiring"
    AIM = "aim"
    ARM = "hurt arm"
    LEG = "hurt leg"
    PRONE = "on the ground"
    ON_THE_MOVE = "halved by moving"
    MARGIN = "to beat the attack"
    ARMOUR = "armour"
    ENCUMBERED = "encumbered"
    CONFINED = "confined space"
    MANY_ATTACKERS = "many attackers"
    DIFFICULTY = "difficulty"
    HINDERED = "hindered"
    TROUBLED = "troubled"
    ABILITY = "abilities"
