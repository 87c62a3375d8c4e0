"""Typed events. Rules emit numbers, and `interface.narration` makes the text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..language.translation import figure, tr
from .declared import Declared
from .rule import BY_POSITION, cold, inlined, unlikely
from .state import MAX_EVENTS, NOBODY, Ending, Fight, Gain, Move, Status

FIRST_SYSTEM_EVENT = 32


class LoggedEvent(NamedTuple):
    """An event, copied out of the log."""

    kind: int
    actor: int
    target: int
    values: tuple[int, ...]
    fields: Mapping[str, int] = {}  # the same by name, once the narrator has it


class Cast(NamedTuple):
    """Who is in the fight."""

    names: Sequence[str]
    specs: Sequence[Any]
    teams: Sequence[str]  # for each side, its name with its allies'
    system: str = ""  # the sense in which its lines are translated
    abilities: Sequence[str] = ()  # their names, in the order of the fight's `AbilityBook`
    doors: Sequence[str] = ()  # those that are not locked


Wording = type | Mapping[Any, str] | Callable[[int, LoggedEvent, Cast], str]


class Line:
    """An event's declaration: its section of the book, a template, and its fields in order, each with its wording.

    A wording is `int`, an enum, a mapping, or a function of the value, the event and the cast. The template may also
    use {actor}, {target}, {dice} (the faces rolled since the last line), {modifiers} (a sum's terms, when it has
    several) and {reasons} (the same, even when there is only one). The template and a mapping's texts are translated
    when they are told. A function translates its own.
    """

    def __init__(self, section: str, template: str, /, **wordings: Wording) -> None:
        self.section = section
        self.template = template
        self.wordings = wordings


class Events(Declared):
    """The base of a system's `Event` enum, whose members are each a `Line`."""

    @classmethod
    def first_number(cls) -> int:
        return FIRST_SYSTEM_EVENT


_MOVES = {
    Move.STAY: "is shifted",
    Move.CLOSE: "closes on {target}",
    Move.REACH_ALLY: "goes to {target}",
    Move.BACK_AWAY: "backs away",
    Move.TAKE_COVER: "makes for cover",
    Move.FLEE: "runs",
    Move.TO_GOAL: "makes for the objective",
    Move.TO_DOOR: "goes to hold the door",
    Move.CHANGE_PLACES: "changes places with {target}",
    Move.FREE_CAPTIVE: "goes to free {target}",
    Move.KILL_CAPTIVE: "goes to kill {target}",
}
_STATUSES = {
    Status.STANDING: "is back in the fight",
    Status.DOWN: "is down",
    Status.DEAD: "is dead",
    Status.FLED: "has left the field",
    Status.SURRENDERED: "surrenders",
}
_ENDINGS = {
    Ending.LAST_STANDING: "Victory for {side}: no enemy is left standing.",
    Ending.GOAL: "Victory for {side}: a goal has decided the fight.",
    Ending.MUTUAL: "A draw: no side comes out ahead.",
    Ending.TIMEOUT: "A draw: time has run out.",
}


_GAINS = {
    Gain.ATTACK: "{amount} to attack",
    Gain.DEFENCE: "{amount} to defence",
    Gain.DAMAGE: "{amount} to damage",
    Gain.ARMOUR: "{amount} to armour",
    Gain.INITIATIVE: "{amount} to initiative",
    Gain.REGENERATES: "{amount} to hit points",
    Gain.ACTIONS: "{amount} to actions",
}
_GAIN_NAMES = dict.fromkeys(Gain, "")  # datasets name the gain, and a replay words it with its amount


def gain_in_words(gain: int, amount: str) -> str:
    return tr(_GAINS[Gain(gain)], amount=amount)


def _ability(index: int, event: LoggedEvent, cast: Cast) -> str:
    return cast.abilities[index]


class Common(Declared):
    """The events of the core. Those with no template are told within the line that follows them, or not at all."""

    DIE = Line("", "", sides=int, face=int)
    ROUND = Line("", "Round {number}", number=int)
    CHOICE = Line("", "", question=int, answer=int, legal=int)
    ARRIVES = Line("", "{actor} arrives.")
    SURPRISED = Line("", "{actor} is taken by surprise.")
    MOVES = Line(
        "",
        "{actor} {move}: {metres} m.",
        move=lambda move, event, cast: tr(_MOVES[Move(move)], target=cast.names[event.target]),
        metres=lambda centimetres, event, cast: figure(round(centimetres / 100, 1), "g"),
        x=int,  # where it ends, in centimetres like the distance
        y=int,
    )
    ROUTED = Line("", "{actor} has had enough, and will run.")
    STATUS = Line("", "{actor} {status}.", status=_STATUSES)
    ESCAPES = Line("", "{actor} gets through.")
    ENDS = Line(
        "",
        "{ending}",
        ending=lambda ending, event, cast: tr(_ENDINGS[Ending(ending)], side=cast.teams[event.fields["winner"]]),
        winner=int,
    )
    MODIFIER = Line("", "", reason=int, amount=int)
    TURNS = Line("", "", x=int, y=int)  # a point of the move that follows, in centimetres
    OPENS = Line("", "{actor} opens a door ({door}).", door=lambda door, event, cast: cast.doors[door])
    BARRED = Line("", "{actor} cannot get past {target}.")
    CORNERED = Line("", "{actor} is cornered, with no way out.")
    FREES = Line("", "{actor} frees {target}.")
    KILLS_CAPTIVE = Line("", "{actor} kills {target}, who cannot fight back.")
    STALEMATE = Line("", "The sides cannot get at each other.")
    ABILITY = Line(
        "",
        "{ability}: {actor} has {amount}.",
        ability=_ability,
        gain=_GAIN_NAMES,
        amount=lambda amount, event, cast: gain_in_words(event.fields["gain"], f"{amount:+}"),
    )
    ABILITY_DAMAGE = Line(
        "", "{ability}: the damage goes from {before}{modifiers} to {after}.", ability=_ability, before=int, after=int
    )
    ABILITY_POISONS = Line("", "{ability}: {actor} poisons {target}.", ability=_ability)
    ABILITY_STOPS = Line("", "{ability}: {actor} does without it for the rest of the round.", ability=_ability)
    ABILITY_RUNS_OUT = Line("", "{ability}: this is the last use that {actor} has.", ability=_ability)
    POISON_WORKS = Line("", "Poison works on {actor}: {points} ({dice}).", points=int)


def emit(fight: Fight, kind: int, actor: int, target: int = NOBODY, /, **fields: int) -> None:
    """Log an event. Its fields come in the order of its `Line`, and those left off the end are 0."""
    if isinstance(kind, Declared) and list(fields) != list(kind.declaration.wordings)[: len(fields)]:
        raise TypeError(f"{kind.name} has the fields {list(kind.declaration.wordings)}, not {list(fields)}")
    _emit(fight, kind, actor, target, *fields.values())


@inlined
def _emit(
    fight: Fight, kind: int, actor: int, on: int = NOBODY, a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0
) -> None:
    if fight.log.on:
        _write(fight, kind, actor, on, a, b, c, d, e)


BY_POSITION[emit] = _emit


@inlined
def modifier(fight: Fight, reason: int, amount: int) -> int:
    """Return a term of the roll being worked out, and note it for the replay."""
    if unlikely(fight.log.on) and amount != 0:
        _write(fight, Common.MODIFIER, NOBODY, NOBODY, reason, amount, 0, 0, 0)
    return amount


@inlined
def unlog(fight: Fight, count: int) -> None:
    """Drop the events after the first `count`: the terms of a roll that was only weighed, and never made."""
    fight.log.count = count


@cold
def _write(fight: Fight, kind: int, actor: int, target: int, a: int, b: int, c: int, d: int, e: int) -> None:
    log = fight.log
    log.count += 1
    if log.count > MAX_EVENTS:  # whoever reads the log sees the count, and raises
        return
    event = log.events[log.count - 1]
    event.kind = kind
    event.actor = actor
    event.target = target
    event.values[0] = a
    event.values[1] = b
    event.values[2] = c
    event.values[3] = d
    event.values[4] = e
