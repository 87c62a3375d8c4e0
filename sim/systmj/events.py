"""What can happen in a SYSTMJ fight. No event names a card before REVEALS."""

from ..core.declared import Declared
from ..core.events import Cast, Events, Line, LoggedEvent, Wording
from ..interface.narration import counted
from ..language.translation import tr
from .narration import CARDS, asset_name, gear_name
from .state import Outcome


def _gear(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return gear_name(cast.specs[event.actor], slot)


def _asset(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return asset_name(cast.specs[event.actor], slot)


def _test(section: str, attempt: str, success: str, failure: str, means: Wording = int) -> Line:
    def outcome(result: int, event: LoggedEvent, cast: Cast) -> str:
        text = tr(success if result & Outcome.SUCCESS else failure, cast.system, die=event.fields["die"])
        notes = {
            Outcome.CRITICAL_SUCCESS: tr(" (critical success)"),
            Outcome.CRITICAL_FAILURE: tr(" (00, critical failure)"),
        }
        return text + notes.get(Outcome(result), "")

    template = attempt + ": {dice} against {needed}{modifiers}, {outcome}."
    return Line(section, template, needed=int, outcome=outcome, means=means, die=int)


_LASTING = "{amount} on attacks and defences to the end of round {last}."


class Event(Events):
    REVEALS = Line("3.2", "{actor} reveals {card}.", card=CARDS)
    WAITS = Line("3.2", "{actor} stays put.")
    NO_TARGET = Line("3.2", "{actor} has nobody left within reach.")
    INITIATIVE = _test("3.3.1", "{actor} rolls initiative", "scores {die}", "scores 0")
    STRIKES = _test("3.3.2", "{actor} attacks {target} in force with {means}", "on target", "misses", _gear)
    COUNTERS = _test("3.3.2", "{actor} counters {target} with {means}", "hits", "misses", _gear)
    SNEAKS = _test("3.3.2", "{actor} steals up on {target}", "makes no sound", "is found out")
    DETECTS = _test("3.3.2", "{actor} tests detection", "turns to face the attack", "notices nothing")
    STABS = _test("3.3.2", "{actor} attacks {target} by stealth with {means}", "hits", "misses", _gear)
    SHOOTS = _test("3.3.2", "{actor} shoots at {target} with {means}", "on target", "misses", _gear)
    THROWS = _test("3.3.2", "{actor} throws {means} at {target}", "on target", "misses", _gear)
    RELOADS = Line("4.1", "{actor} reloads {weapon}: {loaded} loaded.", weapon=_gear, loaded=int)
    EXPLODES = Line("4.1", "The {weapon} explodes for {points} ({dice}).", weapon=_gear, points=int)
    CAUGHT = Line("4.1", "{actor} is in the blast.")
    OFF_GUARD = Line("3.3.3", "{actor} does not see it coming, and has no defence.")
    GUARD_SPENT = Line("3.3.3", "{actor} has already defended this round.")
    TAKES_IT = Line("3.3.3", "{actor} chooses not to defend.")
    DODGES = _test("3.3.3", "{actor} dodges", "avoids it", "fails")
    PARRIES = _test("3.3.3", "{actor} parries with {means}", "stops it", "fails", _gear)
    BLOCKS = _test("3.3.3", "{actor} blocks with {means}", "stops it", "fails", _gear)
    DAMAGE = Line("4.1", "Damage: {points} ({dice}).", points=int)
    ARMOUR = Line("4.1", "The armour of {actor} takes {points}, and has {left} left.", points=int, left=int)
    WOUNDED = Line("4.1", "{actor} loses {points}: {left} of {full} hit points left.", points=int, left=int, full=int)
    BREAKS = Line(
        "4",
        "The {gear} of {actor} {fate} ({dice}, breaking on {risk} or less).",
        gear=_gear,
        fate={0: "holds together", 1: "falls apart"},
        risk=int,
    )
    ALERTED = Line("3.3.3", "{actor} is now on guard.")
    FIRST_AID = _test("2.2.1", "{actor} gives first aid to {target}", "succeeds", "fails")
    PAYS = Line("4.4", "{actor} pays {cost} for {power}: {left} hit points left.", power=_asset, cost=int, left=int)
    INVOKES = _test("4.4", "{actor} uses {means}", "it works", "it fails", _asset)
    CONSUMES = Line("4.2", "{actor} uses {consumable}.", consumable=_asset)
    AIMS_POWER = Line("4.4", "{actor} turns {power} on {target}.", power=_asset)
    KEEPS_NERVE = _test("4.4", "{actor} tests composure", "holds firm", "fails")
    FRIGHTENED = Line("4.4", "{actor} is frightened: -" + _LASTING, amount=int, last=int)
    HEALED = Line(
        "2.2.1, 4.2, 4.4", "{actor} regains {points}: {left} of {full} hit points.", points=int, left=int, full=int
    )
    WARDED = Line("4.2, 4.4", "{actor} gains {points} armour points, and has {total}.", points=int, total=int)
    BOOSTED = Line("4.2, 4.4", "{actor} has +" + _LASTING, amount=int, last=int)
    ACTS_AGAIN = Line("3.2", "{actor} takes an extra action.")
    MISSES_ALL = Line(
        "4.4",
        "{actor} misses {targets}.",
        power=int,
        targets=lambda count, event, cast: counted(count, "{count} target", "{count} targets"),
    )


class Reason(Declared):
    """The terms of a modified score."""

    BASE = "base"
    ATT = "ATT"
    DEF = "DEF"
    WEAR = "wear"
    BONUS = "circumstances"
    BOOST = "boost"
    FEAR = "fear"
    COVER = "cover"
    LIGHT = "light"
    RANGE = "long range"
    UNTRAINED = "untrained"
    ABILITY = "abilities"
