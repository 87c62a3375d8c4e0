"""SYSTMJ's events in words. A card is named by no event before REVEALS, and by no condition while it is face down."""

from collections.abc import Iterator

from ..core.decisions import has
from ..core.events import Cast, Line, LoggedEvent, Wording
from ..core.state import Ending
from ..language.translation import tr
from .events import Event, Reason
from .format.spec import SystmjSpec
from .rules.d100 import Outcome
from .state import MAX_POWERS, NO_CARD, SHIELD, UNCOUNTED, Card, Phase, SystmjFight, SystmjFighter, WeaponSlot

REASONS = {
    Reason.BASE: "base",
    Reason.ATT: "ATT",
    Reason.DEF: "DEF",
    Reason.WEAR: "wear",
    Reason.BONUS: "circumstances",
    Reason.BOOST: "boost",
    Reason.FEAR: "fear",
    Reason.COVER: "cover",
    Reason.LIGHT: "light",
    Reason.RANGE: "long range",
    Reason.UNTRAINED: "untrained",
}

_CARDS = {Card.ACTION: "Action", Card.MOVEMENT: "Movement"}


def gear_name(spec: SystmjSpec, slot: int) -> str:
    if slot == SHIELD and spec.shield:
        return spec.shield.name
    return tr("bare hands") if slot == WeaponSlot.BARE_HANDS else spec.weapons[slot].name


def _gear(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return gear_name(cast.specs[event.actor], slot)


def _asset(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return asset_name(cast.specs[event.actor], slot)


def asset_name(spec: SystmjSpec, slot: int) -> str:
    return (spec.powers[slot] if slot < MAX_POWERS else spec.consumables[slot - MAX_POWERS]).name


def _test(section: str, attempt: str, success: str, failure: str, means: Wording = int) -> Line:
    def outcome(result: int, event: LoggedEvent, cast: Cast) -> str:
        text = tr(success if result & Outcome.SUCCESS else failure, cast.system, die=event.values[3])
        notes = {
            Outcome.CRITICAL_SUCCESS: tr(" (critical success)"),
            Outcome.CRITICAL_FAILURE: tr(" (00, critical failure)"),
        }
        return text + notes.get(Outcome(result), "")

    template = attempt + ": {dice} against {needed}{modifiers}, {outcome}."
    return Line(section, template, needed=int, outcome=outcome, means=means)


_LASTING = "{amount} on attacks and defences to the end of round {last}."

LINES = {
    Event.REVEALS: Line("3.2", "{actor} reveals {card}.", card=_CARDS),
    Event.WAITS: Line("3.2", "{actor} stays put."),
    Event.NO_TARGET: Line("3.2", "{actor} has nobody left within reach."),
    Event.INITIATIVE: _test("3.3.1", "{actor} rolls initiative", "scores {die}", "scores 0"),
    Event.STRIKES: _test("3.3.2", "{actor} attacks {target} in force with {means}", "on target", "misses", _gear),
    Event.COUNTERS: _test("3.3.2", "{actor} counters {target} with {means}", "hits", "misses", _gear),
    Event.SNEAKS: _test("3.3.2", "{actor} steals up on {target}", "makes no sound", "is found out"),
    Event.DETECTS: _test("3.3.2", "{actor} tests detection", "turns to face the attack", "notices nothing"),
    Event.STABS: _test("3.3.2", "{actor} attacks {target} by stealth with {means}", "hits", "misses", _gear),
    Event.SHOOTS: _test("3.3.2", "{actor} shoots at {target} with {means}", "on target", "misses", _gear),
    Event.THROWS: _test("3.3.2", "{actor} throws {means} at {target}", "on target", "misses", _gear),
    Event.RELOADS: Line("4.1", "{actor} reloads {weapon}: {loaded} loaded.", weapon=_gear, loaded=int),
    Event.EXPLODES: Line("4.1", "The {weapon} explodes for {points} ({dice}).", weapon=_gear, points=int),
    Event.CAUGHT: Line("4.1", "{actor} is in the blast."),
    Event.OFF_GUARD: Line("3.3.3", "{actor} does not see it coming, and has no defence."),
    Event.GUARD_SPENT: Line("3.3.3", "{actor} has already defended this round."),
    Event.TAKES_IT: Line("3.3.3", "{actor} chooses not to defend."),
    Event.DODGES: _test("3.3.3", "{actor} dodges", "avoids it", "fails"),
    Event.PARRIES: _test("3.3.3", "{actor} parries with {means}", "stops it", "fails", _gear),
    Event.BLOCKS: _test("3.3.3", "{actor} blocks with {means}", "stops it", "fails", _gear),
    Event.DAMAGE: Line("4.1", "Damage: {points} ({dice}).", points=int),
    Event.ARMOUR: Line("4.1", "The armour of {actor} takes {points}, and has {left} left.", points=int, left=int),
    Event.WOUNDED: Line(
        "4.1", "{actor} loses {points}: {left} of {full} hit points left.", points=int, left=int, full=int
    ),
    Event.BREAKS: Line(
        "4",
        "The {gear} of {actor} {fate} ({dice}, breaking on {risk} or less).",
        gear=_gear,
        fate={0: "holds together", 1: "falls apart"},
        risk=int,
    ),
    Event.ALERTED: Line("3.3.3", "{actor} is now on guard."),
    Event.FIRST_AID: _test("2.2.1", "{actor} gives first aid to {target}", "succeeds", "fails"),
    Event.PAYS: Line(
        "4.4", "{actor} pays {cost} for {power}: {left} hit points left.", power=_asset, cost=int, left=int
    ),
    Event.INVOKES: _test("4.4", "{actor} uses {means}", "it works", "it fails", _asset),
    Event.CONSUMES: Line("4.2", "{actor} uses {consumable}.", consumable=_asset),
    Event.AIMS_POWER: Line("4.4", "{actor} turns {power} on {target}.", power=_asset),
    Event.KEEPS_NERVE: _test("4.4", "{actor} tests composure", "holds firm", "fails"),
    Event.FRIGHTENED: Line("4.4", "{actor} is frightened: -" + _LASTING, amount=int, last=int),
    Event.HEALED: Line(
        "2.2.1, 4.2, 4.4", "{actor} regains {points}: {left} of {full} hit points.", points=int, left=int, full=int
    ),
    Event.WARDED: Line("4.2, 4.4", "{actor} gains {points} armour points, and has {total}.", points=int, total=int),
    Event.BOOSTED: Line("4.2, 4.4", "{actor} has +" + _LASTING, amount=int, last=int),
}


def condition(fight: SystmjFight, fighter: SystmjFighter, spec: SystmjSpec) -> Iterator[str]:
    if not fighter.active:
        return
    sheet = fight.sheets[fighter.index]
    if fighter.armour:
        yield tr("armour {armour}", armour=fighter.armour)
    if fighter.card != NO_CARD and not fight.between_rounds and fight.ending == Ending.UNDER_WAY:
        yield (
            tr("card face down")
            if fight.phase == Phase.CARDS
            else tr("{card} card", card=tr(_CARDS[Card(fighter.card)], "systmj"))
        )
    for slot in range(SHIELD + 1):
        if has(fighter.broken, slot):
            yield tr("{gear_name} broken", gear_name=gear_name(spec, slot))
        elif has(fighter.recharging, slot):
            yield tr("{gear_name} recharging", gear_name=gear_name(spec, slot))
        elif has(fighter.held & (sheet.shooters | sheet.throwables), slot) and fighter.loaded[slot] < UNCOUNTED // 2:
            yield tr("{gear_name} ({loaded} left)", gear_name=gear_name(spec, slot), loaded=fighter.loaded[slot])
    if fighter.unaware:
        yield tr("unaware")
    if fighter.boost:
        yield tr("boosted +{boost}", boost=fighter.boost)
    if fighter.fear:
        yield tr("frightened -{fear}", fear=fighter.fear)
