"""RPG 2.0's events in words."""

from collections.abc import Iterator
from typing import Any

from ..core.events import Cast, Line, LoggedEvent
from ..core.state import Move, Status
from ..interface.narration import said
from ..language.translation import tr
from .events import Event, Reason
from .format.sheet import BUTT_DAMAGE, bonus_text
from .format.spec import Rpg2Spec
from .rules.d20 import FAILED
from .rules.declarations import LAST
from .rules.tables import DERANGED, MAD, TROUBLED, UNHINGED, Part, Spot
from .state import PLENTY, Action, Enchantment, FireMode, Peril, Posture, Rpg2Fight, Rpg2Fighter, ShieldZone, WeaponSlot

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
    Reason.DIFFICULTY: "difficulty",
    Reason.HINDERED: "hindered",
    Reason.TROUBLED: "troubled",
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
    Action.CAST: "the spell {weapon}",
    Action.DUEL: "a duel of magic",
    Action.POTION: "a dose of {weapon}",
    Action.DOUSE: "putting out flames",
    Action.GET_CLEAR: "getting out of danger",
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
        (MAD, tr("mad")),
        (DERANGED, tr("deranged")),
        (UNHINGED, tr("unhinged")),
        (min(TROUBLED, full - 1), tr("troubled")),
    )
    return next((name for most, name in states if sanity <= most), "")


def _sanity(sanity: int, event: LoggedEvent, cast: Cast) -> str:
    state = state_of_mind(sanity, event.values[2])
    return tr("{sanity} of {full} sanity points", sanity=sanity, full=event.values[2]) + f", {state}" * bool(state)


def _enchantment(state: int, event: LoggedEvent, cast: Cast) -> str:
    rounds = event.values[1]
    return said(Enchantment(state)) + tr(" for this round and {rounds} more", rounds=rounds) * bool(rounds)


def _damage(slot: int, event: LoggedEvent, cast: Cast) -> str:
    """As in "2d6, +1 for COR, doubled"."""
    spec, (_, _, projectile, charging, highest) = cast.specs[event.actor], event.values
    if slot == WeaponSlot.BARE_HANDS:
        text = tr("the margin")
    else:
        weapon = spec.weapons[slot]
        text = BUTT_DAMAGE[weapon.hands or 1] if weapon.kind == "ranged" and not projectile else weapon.damage
    if not projectile and (bonus := bonus_text(spec.stats.COR)) != "+0":
        text += tr(", {bonus} for COR", bonus=bonus)
    return text + tr(", doubled") * charging + tr(", at its highest") * highest


def _piece(index: int, event: LoggedEvent, cast: Cast) -> str:
    piece = cast.specs[event.actor].armour[index]
    return f"{piece.name} ({piece.protection})"


def _spot(face: int, event: LoggedEvent, cast: Cast) -> str:
    return said(Spot(face if face in Spot._value2member_map_ else face - 1))


def _declaration(action: int, event: LoggedEvent, cast: Cast) -> str:
    _, slot, manner, footwork, score = event.values
    posture = said(Posture(manner)) if action < Action.SHOOT else ""
    thing = _spell if action == Action.CAST else _potion if action == Action.POTION else _weapon
    text = tr(
        _ACTIONS[Action(action)],
        cast.system,
        weapon=thing(slot, event, cast),
        posture=posture,
        mode=said(FireMode(manner)),
    )
    when = tr("acts last") if score < LAST // 2 else tr("acts at {score}", score=score)
    return f"{text}{tr(_FOOTWORK[Move(footwork)])} ({when})"


def _test(section: str, attempt: str, success: str, failure: str, **more: Any) -> Line:
    def outcome(margin: int, event: LoggedEvent, cast: Cast) -> str:
        return tr(failure if margin == FAILED else success, cast.system, margin=margin)

    wordings: dict[str, Any] = {
        "value": int,
        "outcome": outcome,
        "critical": {0: "", 1: " (critical)"},
        "weapon": _weapon,
    }
    return Line(section, attempt + ": {dice} against {value}{modifiers}, {outcome}{critical}.", **wordings, **more)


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
    Event.WILL_SUCCUMB: Line("4.8.0, 5.4", "Without care, poison or loss of blood will kill {actor}."),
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
    Event.RESTARTS_HEART: _test("5.5", "{actor} works on the heart of {target}", "it beats again", "fails"),
    Event.SPENDS_MAGIC: Line("8.2", "{actor} spends {points} magic: {left} left.", points=int, left=int),
    Event.CASTS: _test("8.3.2", "{actor} casts {spell} on {target}", "succeeds by {margin}", "fails", spell=_spell),
    Event.COUNTERS: _test("8.4", "{actor} raises a shield of magic", "turns the spell aside", "fails"),
    Event.RESISTS_SPELL: _test("8.3.3", "{actor} resists", "shakes it off", "fails"),
    Event.SPELL_DAMAGE: Line("8.3", "Damage of {spell}: {points} ({dice}).", spell=_spell, points=int),
    Event.ENCHANTED: Line("8.3", "{actor} is {state}.", state=_enchantment),
    Event.SPELL_ENDS: Line("8.3", "{actor} is no longer {state}.", state=Enchantment),
    Event.OVERSPENDS: Line("8.2.1", "{actor} has overspent by {points}, and pays in hit points.", points=int),
    Event.DUELS: _test("8.4", "{actor} drives a bolt at {target}", "a margin of {margin}", "fails"),
    Event.BOLT: Line("8.4", "The bolt of {actor} reaches {target}, for {points} ({dice}).", points=int),
    Event.DRINKS: Line("6.3", "{target} takes a dose of {potion}: {actor} has {left} left.", potion=_potion, left=int),
    Event.HEALS: Line(
        "6.3", "{actor} gets {points} back: {left} of {full} hit points.", points=int, left=int, full=int
    ),
    Event.CALMS: Line("6.5.3", "{actor} gets {points} back: {sanity}.", points=int, sanity=_sanity),
    Event.CURES: Line("5.4", "{actor} is rid of the poison."),
    Event.HARMS: Line("5", "The {peril} does {points} to {actor}.", peril=Peril, points=int),
    Event.BREAKS_FALL: _test("5.1", "{actor} falls", "lands well, for 1d6 less", "lands badly"),
    Event.CATCHES_FIRE: Line("5.2", "{actor} {result} fire ({dice}).", result={0: "does not catch", 1: "catches"}),
    Event.DOUSES: _test("5.2", "{actor} beats at the flames", "puts them out", "fails"),
    Event.SMOTHERS: Line("5.2", "{actor} smothers the flames on {target}."),
    Event.HOLDS_BREATH: Line(
        "5.3",
        "{actor} is without air: {dice} against {value}, {result}.",
        value=int,
        result={0: "holds on", 1: "suffocates"},
    ),
    Event.CHOKES: Line("5.3", "{actor} cannot breathe. Rounds: {rounds}.", rounds=int),
    Event.RESISTS_POISON: _test("5.4", "{actor} fights the poison", "shakes it off", "fails"),
    Event.POISONED: Line("5.4", "{actor} is poisoned. Rounds: {rounds}.", rounds=int),
    Event.RESISTS_SHOCK: _test("5.5", "The shock reaches the heart of {actor}", "it holds", "it stops"),
    Event.HEART_STOPS: Line("5.5", "Rounds left to save {actor}: {rounds} ({dice}).", rounds=int),
    Event.LETS_GO: _test("5.5", "{actor} pulls away from the current", "comes free", "is held fast"),
    Event.RESISTS_FEAR: _test("6.5.1", "{actor} faces a horror", "keeps calm", "is shaken"),
    Event.LOSES_SANITY: Line("6.5.2", "{actor} loses {points}: {sanity}.", points=int, sanity=_sanity),
}


_AILMENTS = {field: field for field in ("burning", "poisoned", "suffocating", "paralysed", "hindered")} | {
    "arrest": "heart stopped",
    "gripped": "held by the current",
}


def condition(fight: Rpg2Fight, fighter: Rpg2Fighter, spec: Rpg2Spec) -> Iterator[str]:
    if fighter.active:
        held = weapon_name(spec, fighter.weapon)
        if (
            fight.sheets[fighter.index].shooters >> fighter.weapon & 1
            and fighter.carried[fighter.weapon].loaded < PLENTY // 2
        ):
            held += tr(" ({loaded} loaded)", loaded=fighter.carried[fighter.weapon].loaded)
        yield held
        if fighter.in_melee:
            yield tr("{posture} posture", posture=said(Posture(fighter.posture)))
        if fighter.prone:
            yield tr("on the ground")
    for part in Part:
        if fighter.spent >> part & 1:
            yield tr("{part} broken" if fighter.broken >> part & 1 else "{part} spent", part=said(part))
    if fighter.bleeding:
        yield tr("bleeding")
    if fighter.status != Status.DEAD:
        sheet = fight.sheets[fighter.index]
        yield from (tr(text) for field, text in _AILMENTS.items() if getattr(fighter.ailments, field))
        if sheet.magic:
            yield tr("magic {magic}", magic=fighter.magic)
        if fighter.sanity < sheet.sanity:
            yield tr(
                "sanity {points} {state}", points=fighter.sanity, state=state_of_mind(fighter.sanity, sheet.sanity)
            ).rstrip()
