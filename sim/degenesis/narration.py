"""Degenesis's events in words."""

from collections.abc import Callable, Iterator

from ..core.decisions import has
from ..core.events import Cast, Line, LoggedEvent, Wording
from ..interface.narration import counted
from ..language.translation import tr
from .events import Event, Reason
from .format.spec import DegenesisSpec
from .rules.pools import MOST_DICE, pain
from .rules.wounds import armour_left
from .state import UNCOUNTED, DegenesisFight, DegenesisFighter, WeaponSlot

REASONS = {
    Reason.BASE: "base",
    Reason.HANDLING: "handling",
    Reason.POTENTIALS: "Potentials",
    Reason.EGO: "Ego",
    Reason.TRAUMA: "trauma",
    Reason.MOVING: "moving",
    Reason.CHANGE: "change of weapon",
    Reason.RANGE: "range",
    Reason.SALVO: "salvo",
    Reason.FOLLOW_UP: "further attack",
    Reason.HELP: "help",
    Reason.WEAPON: "weapon",
    Reason.TRIGGERS: "triggers",
    Reason.SCATTER: "scatter",
    Reason.ARMOUR: "armour",
    Reason.DICE: "damage dice",
    Reason.SECOND_BARREL: "second barrel",
}

_COMBINATION = "Combinaison de tests"
_DEFENCE = "Défense active"
_QUALITY = "weapon qualities"


def weapon_name(spec: DegenesisSpec, slot: int) -> str:
    return tr("bare hands") if slot == WeaponSlot.BARE_HANDS else spec.weapons[slot].name


def _weapon(slot: int, event: LoggedEvent, cast: Cast) -> str:
    return weapon_name(cast.specs[event.actor], slot)


def _counted(one: str, many: str) -> Callable[[int, LoggedEvent, Cast], str]:
    return lambda count, event, cast: counted(count, one, many)


_SUCCESSES, _TRIGGERS = (
    _counted("{count} success", "{count} successes"),
    _counted("{count} trigger", "{count} triggers"),
)


def _rolled_successes(count: int, event: LoggedEvent, cast: Cast) -> str:
    surplus = event.values[0] - MOST_DICE
    return _SUCCESSES(count, event, cast) + (tr(" ({surplus} unrolled)", surplus=surplus) if surplus > 0 else "")


def _verdict(difficulty: int, event: LoggedEvent, cast: Cast) -> str:
    return tr(
        "{difficulty}: passed" if event.values[1] >= difficulty else "{difficulty}: failed", difficulty=difficulty
    )


def _roll(section: str, opening: str, closing: str = "", fourth: Wording = int) -> Line:
    """`closing` may use {fourth}, the event's fourth value."""
    return Line(
        section,
        f"{opening}: {{pool}}D{{modifiers}} [{{dice}}], {{successes}}, {{triggers}}{closing}.",
        pool=int,
        successes=_rolled_successes,
        triggers=_TRIGGERS,
        fourth=fourth,
        weapon=_weapon if "{weapon}" in opening else int,
    )


def _test(section: str, opening: str) -> Line:
    return _roll(section, opening, ", against {fourth}", _verdict)


def _wounds(flesh: int, event: LoggedEvent, cast: Cast) -> str:
    trauma = event.values[1]
    parts = [counted(flesh, "{count} flesh wound", "{count} flesh wounds")] * (flesh > 0) + [
        tr("{trauma} trauma", trauma=trauma)
    ] * (trauma > 0)
    return tr(" and ").join(parts)


def _progress(section: str, verb: str) -> Line:
    return Line(
        section, f"{{actor}} {verb} {{weapon}}: action {{done}} of {{needed}}.", weapon=_weapon, done=int, needed=int
    )


LINES = {
    Event.INITIATIVE: _roll(
        "Initiative", "{actor} rolls initiative", ", so {fourth}", _counted("{count} action", "{count} actions")
    ),
    Event.SNEAKS: _roll("Confrontation", "{actor} creeps up"),
    Event.WATCHES: _roll("Confrontation", "{actor} may notice"),
    Event.ATTACKS: _roll("Attaque", "{actor} attacks {target} with {weapon}", ", against passive defence {fourth}"),
    Event.DODGES: _roll(_DEFENCE, "{actor} spends an action to dodge"),
    Event.PARRIES: _roll(_DEFENCE, "{actor} spends an action to parry with {weapon}"),
    Event.ATTACKS_MIND: _roll("Attaques mentales", "{actor} turns {weapon} on {target}"),
    Event.RESISTS: _roll("Attaques mentales", "{actor} tries to resist"),
    Event.SPRINGS: _test(_COMBINATION, "{actor} tries to catch {target} off guard"),
    Event.DRAWS_FAST: _test(_COMBINATION, "{actor} tries a quick draw on {target}"),
    Event.FOCUSES: _test(_COMBINATION, "{actor} steadies the shot at {target}"),
    Event.FOLLOWS_THROUGH: _test(_COMBINATION, "{actor} tries to place the throw"),
    Event.GRABS: _test(_COMBINATION, "{actor} grabs at the weapon of {target}"),
    Event.WRENCHES: _roll(_COMBINATION, "{actor} wrenches at it"),
    Event.HOLDS_ON: _roll("Confrontation", "{actor} tries to hold on"),
    Event.STEELS: _test(_COMBINATION, "{actor} tries to master the pain"),
    Event.ENDURES: _test(_COMBINATION, "{actor} tries to bear it"),
    Event.ASSISTS: _test("Coopération", "{actor} harries {target} with {weapon} to help an ally"),
    Event.ENCOURAGES: _test("Coopération", "{actor} urges {target} on"),
    Event.LAST_EFFORT: _test("Zéro absolu", "{actor} makes a last effort"),
    Event.BOTCHES: Line("Échec", "{actor} has botched, with {ones}.", ones=_counted("{count} one", "{count} ones")),
    Event.REVEALS_BID: Line("Initiative", "{actor} spends {bid} Ego, and has {left} left.", bid=int, left=int),
    Event.TIE: Line("Initiative", "{count} fighters act together at initiative {score}.", count=int, score=int),
    Event.TIE_ENDS: Line("Initiative", "Their actions take effect."),
    Event.ON_THE_MOVE: Line("Déplacement", "{actor} is on the move: -2D and +1 passive defence this round."),
    Event.GUARDS: Line(_DEFENCE, "{actor} holds an action back."),
    Event.AIMS: Line(_COMBINATION, "{actor} aims {weapon} at {target}.", weapon=_weapon),
    Event.TAKES_WEAPON: Line(
        "Changer d'arme", "{actor} {takes} {weapon}.", weapon=_weapon, takes={0: "draws", 1: "picks up"}
    ),
    Event.UNPACKS: _progress("Changer d'arme", "digs in a pack for"),
    Event.RELOADS: _progress("Recharger", "reloads"),
    Event.READIES: Line(_QUALITY, "{actor} spends an action to make {weapon} ready again.", weapon=_weapon),
    Event.JAMS: Line(_QUALITY, "The {weapon} of {actor} jams.", weapon=_weapon),
    Event.OVERSWINGS: Line(_QUALITY, "{actor} is thrown off balance by the swing of {weapon}.", weapon=_weapon),
    Event.FIRES_SALVO: Line(_QUALITY, "{actor} lets off a salvo of {rounds} at {target}.", rounds=int),
    Event.FIRES_BOTH: Line(_QUALITY, "{actor} fires both barrels at {target}."),
    Event.THUNDERS: Line(_QUALITY, "The {weapon} of {actor} thunders, and everyone hears it.", weapon=_weapon),
    Event.BREAKS: Line(_QUALITY, "The {weapon} of {actor} breaks.", weapon=_weapon),
    Event.CRUSHES: Line(_QUALITY, "The blow dents the massive armour of {target}, for {trauma} trauma.", trauma=int),
    Event.ARMOUR_WEARS: Line(_QUALITY, "The armour of {actor} gives way, and falls to {rating}.", rating=int),
    Event.FOLLOWS_UP: Line(_QUALITY, "{actor} gains another attack with {weapon}.", weapon=_weapon),
    Event.CARRIES: Line(
        _COMBINATION, "The other test adds {carried}, for {total} in all.", carried=_TRIGGERS, total=int
    ),
    Event.NOTICED: Line("Confrontation", "{target} sees {actor} coming, and the action is lost."),
    Event.MISSES: Line("Attaque", "{actor} misses."),
    Event.STOPPED: Line("Confrontation", "{target} stops the attack."),
    Event.COUNTERS: Line(_DEFENCE, "{actor} counters with {weapon}.", weapon=_weapon),
    Event.HITS: Line("Blessures", "{actor} hits {target} for {points}{modifiers}.", points=int),
    Event.HITS_EGO: Line("Attaques mentales", "{actor} hits the Ego of {target} for {points}{modifiers}.", points=int),
    Event.WOUNDED: Line(
        "Traumatisme",
        "{actor} takes {wounds}: room for {flesh_left}, trauma {trauma} of {most}.",
        wounds=_wounds,
        new_trauma=int,
        flesh_left=_counted("{count} more flesh wound", "{count} more flesh wounds"),
        trauma=int,
        most=int,
    ),
    Event.SHAKEN: Line("Attaques mentales", "{actor} loses {lost} Ego, and has {left} left.", lost=int, left=int),
    Event.COLLAPSES: Line(
        "Zéro absolu",
        "{actor} collapses, {hope}.",
        hope={0: "with a last effort to come when the next round ends", 1: "with no effort left"},
    ),
    Event.RALLIES: Line("Zéro absolu", "{actor} gets up with 1 Ego."),
    Event.KEEPS_GRIP: Line("Confrontation", "{actor} keeps hold of {weapon}.", weapon=_weapon),
    Event.DROPS: Line(_COMBINATION, "{actor} drops {weapon}.", weapon=_weapon),
    Event.IGNORES_PAIN: Line(_COMBINATION, "{actor} ignores the pain until the next round ends."),
    Event.LENDS_DICE: Line("Coopération", "{target} gains {bonus}D for the next attack.", bonus=int),
    Event.LENDS_SUCCESSES: Line(
        "Coopération",
        "{target} gains {successes} and {triggers} for the next attack.",
        successes=_SUCCESSES,
        triggers=_TRIGGERS,
    ),
    Event.ADDS_HELP: Line(
        "Coopération", "With help, that makes {successes} and {triggers}.", successes=_SUCCESSES, triggers=_TRIGGERS
    ),
}


def condition(fight: DegenesisFight, fighter: DegenesisFighter, spec: DegenesisSpec) -> Iterator[str]:
    """A sealed bid has not yet come off its Ego, so nothing here gives it away."""
    sheet = fight.sheets[fighter.index]
    if fighter.trauma:
        ignored = tr(", ignored") if not pain(fight, fighter) else ""
        yield tr(
            "trauma {trauma} of {max_trauma}{ignored}",
            trauma=fighter.trauma,
            max_trauma=sheet.max_trauma,
            ignored=ignored,
        )
    if not fighter.active:
        return
    yield tr("collapsed") if fighter.collapsed else tr("Ego {ego} of {max_ego}", ego=fighter.ego, max_ego=sheet.max_ego)
    if fighter.weapon != WeaponSlot.BARE_HANDS:
        held, loaded = weapon_name(spec, fighter.weapon), fighter.carried[fighter.weapon].loaded
        if has(sheet.loadable, fighter.weapon) and loaded != UNCOUNTED:
            held += tr(" ({loaded} left)" if has(sheet.thrown, fighter.weapon) else " ({loaded} loaded)", loaded=loaded)
        yield held + (tr(" not ready") if has(fighter.stuck, fighter.weapon) else "")
    for slot, weapon in enumerate(spec.weapons):
        if has(fighter.dropped, slot):
            yield tr("{name} on the ground", name=weapon.name)
        if has(fighter.broken, slot):
            yield tr("{name} in pieces", name=weapon.name)
    if fighter.armour_lost:
        yield tr("armour down to {rating}", rating=armour_left(fight, fighter))
    if not fight.between_rounds and fighter.actions + fighter.guards:
        yield counted(fighter.actions + fighter.guards, "{count} action left", "{count} actions left")
    if fighter.aims_at >= 0:
        yield tr("aiming")
