"""What can happen in a Degenesis fight, and how each event is told."""

from collections.abc import Callable
from typing import Any

from ..core.declared import Declared
from ..core.events import Cast, Events, Line, LoggedEvent, Wording
from ..interface.narration import counted
from ..language.translation import tr
from .state import MOST_DICE, WeaponSlot

_COMBINATION = "Combinaison de tests"
_DEFENCE = "Défense active"
_QUALITY = "weapon qualities"
_LAST_EFFORT = {0: "with a last effort to come when the next round ends", 1: "with no effort left"}


def weapon_name(spec: Any, slot: int) -> str:
    return tr("bare hands") if slot == WeaponSlot.BARE_HANDS else spec.weapons[slot].name


def _weapon(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return weapon_name(cast.specs[event.actor], slot)


def _counted(one: str, many: str) -> Callable[[int, LoggedEvent, Cast], str]:
    return lambda count, event, cast: counted(count, one, many)


_SUCCESSES = _counted("{count} success", "{count} successes")
_TRIGGERS = _counted("{count} trigger", "{count} triggers")
_ACTIONS = _counted("{count} action", "{count} actions")


def _rolled_successes(count: int, event: LoggedEvent, cast: Cast) -> str:
    surplus = event.fields["pool"] - MOST_DICE
    return _SUCCESSES(count, event, cast) + (tr(" ({surplus} unrolled)", surplus=surplus) if surplus > 0 else "")


def _outcome(difficulty: int, event: LoggedEvent, cast: Cast) -> str:
    passed = event.fields["successes"] >= difficulty
    return tr("{difficulty}: passed" if passed else "{difficulty}: failed", difficulty=difficulty)


def _wounds(flesh: int, event: LoggedEvent, cast: Cast) -> str:
    parts = [counted(flesh, "{count} flesh wound", "{count} flesh wounds")] if flesh else []
    if trauma := event.fields["new_trauma"]:
        parts.append(tr("{trauma} trauma", trauma=trauma))
    return tr(" and ").join(parts)


def _roll(section: str, opening: str, closing: str = "", **last_fields: Wording) -> Line:
    """Unless they are given, its last fields are those of `roll_openly`: the difficulty and the weapon."""
    template = f"{opening}: {{pool}}D{{modifiers}} [{{dice}}], {{successes}}, {{triggers}}{closing}."
    last_fields = last_fields or {"difficulty": int, "weapon": _weapon if "{weapon}" in opening else int}
    return Line(section, template, pool=int, successes=_rolled_successes, triggers=_TRIGGERS, **last_fields)


def _test(section: str, opening: str, weapon: Wording = int) -> Line:
    return _roll(section, opening, ", against {difficulty}", difficulty=_outcome, weapon=weapon)


def _progress(section: str, verb: str) -> Line:
    template = f"{{actor}} {verb} {{weapon}}: action {{done}} of {{needed}}."
    return Line(section, template, weapon=_weapon, done=int, needed=int)


class Event(Events):
    INITIATIVE = _roll("Initiative", "{actor} rolls initiative", ", so {actions}", actions=_ACTIONS)
    SNEAKS = _roll("Confrontation", "{actor} creeps up")
    WATCHES = _roll("Confrontation", "{actor} may notice")
    ATTACKS = _roll("Attaque", "{actor} attacks {target} with {weapon}", ", against passive defence {difficulty}")
    DODGES = _roll(_DEFENCE, "{actor} spends an action to dodge")
    PARRIES = _roll(_DEFENCE, "{actor} spends an action to parry with {weapon}")
    ATTACKS_MIND = _roll("Attaques mentales", "{actor} turns {weapon} on {target}")
    RESISTS = _roll("Attaques mentales", "{actor} tries to resist")
    SPRINGS = _test(_COMBINATION, "{actor} tries to catch {target} off guard")
    DRAWS_FAST = _test(_COMBINATION, "{actor} tries a quick draw on {target}")
    FOCUSES = _test(_COMBINATION, "{actor} steadies the shot at {target}")
    FOLLOWS_THROUGH = _test(_COMBINATION, "{actor} tries to place the throw")
    GRABS = _test(_COMBINATION, "{actor} grabs at the weapon of {target}")
    WRENCHES = _roll(_COMBINATION, "{actor} wrenches at it")
    HOLDS_ON = _roll("Confrontation", "{actor} tries to hold on")
    STEELS = _test(_COMBINATION, "{actor} tries to master the pain")
    ENDURES = _test(_COMBINATION, "{actor} tries to bear it")
    ASSISTS = _test("Coopération", "{actor} harries {target} with {weapon} to help an ally", _weapon)
    ENCOURAGES = _test("Coopération", "{actor} urges {target} on")
    LAST_EFFORT = _test("Zéro absolu", "{actor} makes a last effort")
    # What comes of the rolls.
    BOTCHES = Line("Échec", "{actor} has botched, with {ones}.", ones=_counted("{count} one", "{count} ones"))
    REVEALS_BID = Line("Initiative", "{actor} spends {bid} Ego, and has {left} left.", bid=int, left=int)
    TIE = Line("Initiative", "{count} fighters act together at initiative {score}.", count=int, score=int)
    TIE_ENDS = Line("Initiative", "Their actions take effect.")
    ON_THE_MOVE = Line("Déplacement", "{actor} is on the move: -2D and +1 passive defence this round.")
    GUARDS = Line(_DEFENCE, "{actor} holds an action back.")
    AIMS = Line(_COMBINATION, "{actor} aims {weapon} at {target}.", weapon=_weapon)
    TAKES_WEAPON = Line(
        "Changer d'arme", "{actor} {takes} {weapon}.", weapon=_weapon, takes={0: "draws", 1: "picks up"}
    )
    UNPACKS = _progress("Changer d'arme", "digs in a pack for")
    RELOADS = _progress("Recharger", "reloads")
    READIES = Line(_QUALITY, "{actor} spends an action to make {weapon} ready again.", weapon=_weapon)
    JAMS = Line(_QUALITY, "The {weapon} of {actor} jams.", weapon=_weapon)
    OVERSWINGS = Line(_QUALITY, "{actor} is thrown off balance by the swing of {weapon}.", weapon=_weapon)
    FIRES_SALVO = Line(_QUALITY, "{actor} lets off a salvo of {rounds} at {target}.", rounds=int)
    FOLLOWS_UP = Line(_QUALITY, "{actor} gains another attack with {weapon}.", weapon=_weapon)
    CARRIES = Line(_COMBINATION, "The other test adds {carried}, for {total} in all.", carried=_TRIGGERS, total=int)
    NOTICED = Line("Confrontation", "{target} sees {actor} coming, and the action is lost.")
    MISSES = Line("Attaque", "{actor} misses.")
    STOPPED = Line("Confrontation", "{target} stops the attack.")
    COUNTERS = Line(_DEFENCE, "{actor} counters with {weapon}.", weapon=_weapon)
    HITS = Line("Blessures", "{actor} hits {target} for {points}{modifiers}.", points=int)
    HITS_EGO = Line("Attaques mentales", "{actor} hits the Ego of {target} for {points}{modifiers}.", points=int)
    WOUNDED = Line(
        "Traumatisme",
        "{actor} takes {wounds}: room for {flesh_left}, trauma {trauma} of {most}.",
        wounds=_wounds,
        new_trauma=int,
        flesh_left=_counted("{count} more flesh wound", "{count} more flesh wounds"),
        trauma=int,
        most=int,
    )
    SHAKEN = Line("Attaques mentales", "{actor} loses {lost} Ego, and has {left} left.", lost=int, left=int)
    COLLAPSES = Line("Zéro absolu", "{actor} collapses, {hope}.", hope=_LAST_EFFORT)
    RALLIES = Line("Zéro absolu", "{actor} gets up with 1 Ego.")
    KEEPS_GRIP = Line("Confrontation", "{actor} keeps hold of {weapon}.", weapon=_weapon)
    DROPS = Line(_COMBINATION, "{actor} drops {weapon}.", weapon=_weapon)
    IGNORES_PAIN = Line(_COMBINATION, "{actor} ignores the pain until the next round ends.")
    LENDS_DICE = Line("Coopération", "{target} gains {bonus}D for the next attack.", bonus=int)
    LENDS_SUCCESSES = Line(
        "Coopération",
        "{target} gains {successes} and {triggers} for the next attack.",
        successes=_SUCCESSES,
        triggers=_TRIGGERS,
    )
    ADDS_HELP = Line(
        "Coopération", "With help, that makes {successes} and {triggers}.", successes=_SUCCESSES, triggers=_TRIGGERS
    )
    FIRES_BOTH = Line(_QUALITY, "{actor} fires both barrels at {target}.", rounds=int)
    THUNDERS = Line(_QUALITY, "The {weapon} of {actor} thunders, and everyone hears it.", weapon=_weapon)
    BREAKS = Line(_QUALITY, "The {weapon} of {actor} breaks.", weapon=_weapon)
    CRUSHES = Line(_QUALITY, "The blow dents the massive armour of {target}, for {trauma} trauma.", trauma=int)
    ARMOUR_WEARS = Line(_QUALITY, "The armour of {actor} gives way, and falls to {rating}.", rating=int)
    REGENERATES = Line(
        "Blessures",
        "{actor} mends: room for {flesh_left} in flesh wounds, trauma {trauma}.",
        flesh_left=int,
        trauma=int,
    )


class Reason(Declared):
    """The terms of a pool, or of a blow's damage."""

    BASE = "base"
    HANDLING = "handling"
    POTENTIALS = "Potentials"
    EGO = "Ego"
    TRAUMA = "trauma"
    MOVING = "moving"
    CHANGE = "change of weapon"
    RANGE = "range"
    SALVO = "salvo"
    FOLLOW_UP = "further attack"
    HELP = "help"
    WEAPON = "weapon"
    TRIGGERS = "triggers"
    SCATTER = "scatter"
    ARMOUR = "armour"
    DICE = "damage dice"
    SECOND_BARREL = "second barrel"
    ABILITY = "abilities"
    DAMAGE = "damage"
