"""The road of a chase. A fighter's `x` is how many metres along it is, and only the gaps matter."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from pydantic import Field

from ..core.decisions import option
from ..core.events import Common, Line, emit
from ..core.rule import inlined, rule
from ..core.state import Ending, Fight, Fighter, Status
from ..interface.contests import Fate
from ..interface.spec import StateSpec
from ..language.translation import tr
from .casualties import put_out
from .field import FAR, SLACK

FATES = (
    Fate("got away", Status.FLED, flees=True),
    Fate("caught", Status.SURRENDERED, flees=True),
    Fate("left behind", Status.FLED, flees=False),
)

_STATUSES = {Status.SURRENDERED: "is caught", Status.FLED: "is out of the chase", Status.DOWN: "is stopped"}
_ENDINGS = {Ending.MUTUAL: "A draw: neither side comes out ahead.", Ending.TIMEOUT: "A draw: the chase is still on."}

LINES = {
    Common.ARRIVES: Line("", "{actor} joins the chase."),
    Common.ROUTED: Line("", "{actor} has had enough."),
    Common.STATUS: Line("", "{actor} {status}.", status=_STATUSES),
    Common.ESCAPES: Line("", "{actor} has shaken off the pursuit."),
    Common.ENDS: Line(
        "",
        "{ending}",
        ending=lambda ending, event, cast: tr(
            _ENDINGS.get(Ending(ending), "The chase goes to {side}."), side=cast.teams[event.values[1]]
        ),
    ),
}


class RoadState(StateSpec):
    aliases: ClassVar[Mapping[str, str]] = {"avancée": "along"}

    along: float | None = Field(None, ge=-FAR / 10, le=FAR / 10)  # metres from where the pursuers started


@inlined
def flees(fight: Fight, fighter: Fighter) -> bool:
    return fight.setup.sides[fighter.side].flees


def take_marks(fight: Fight, metres: float) -> None:
    """Those who flee start so far ahead. Getting away is their goal."""
    fight.setup.has_goals = True
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.x, fighter.y = metres * flees(fight, fighter), 0.0


def resume_road(fight: Fight, fighter: Fighter, state: RoadState) -> None:
    if state.along is not None:
        fighter.x = state.along
    fighter.escaped = fighter.status == Status.FLED and flees(fight, fighter)
    _award_escape(fight)


@rule
def hindmost_quarry(fight: Fight) -> float:
    rear = FAR
    for index in range(fight.setup.fighter_count):
        if fight.fighters[index].active and flees(fight, fight.fighters[index]):
            rear = min(rear, fight.fighters[index].x)
    return rear


@rule
def foremost_pursuer(fight: Fight) -> float:
    front = -FAR
    for index in range(fight.setup.fighter_count):
        if fight.fighters[index].active and not flees(fight, fight.fighters[index]):
            front = max(front, fight.fighters[index].x)
    return front


@rule
def gap_of(fight: Fight, fighter: Fighter) -> float:
    """A quarry's lead on its first pursuer, or how far a pursuer is behind the last quarry."""
    return fighter.x - foremost_pursuer(fight) if flees(fight, fighter) else hindmost_quarry(fight) - fighter.x


@rule
def join_and_give_up(fight: Fight, metres: float) -> None:
    """As a round opens, a late pursuer comes in so far behind, and whoever has had enough stops."""
    rear = hindmost_quarry(fight)
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.active and fight.round_number > 1 and fight.sheets[index].arrives == fight.round_number:
            fighter.x = rear - metres
        if fighter.active and fighter.routed:
            put_out(fight, fighter, Status.SURRENDERED if flees(fight, fighter) else Status.FLED)


@rule
def thin_out(fight: Fight, lost_at: float) -> None:
    """A gap of so many metres ends the chase for a quarry, or for a pursuer."""
    front = foremost_pursuer(fight)
    for index in range(fight.setup.fighter_count):
        quarry = fight.fighters[index]
        if quarry.active and flees(fight, quarry) and quarry.x - front >= lost_at - SLACK:
            quarry.escaped = True
            emit(fight, Common.ESCAPES, index)
            put_out(fight, quarry, Status.FLED)
    rear, taken = hindmost_quarry(fight), False
    for index in range(fight.setup.fighter_count):
        quarry = fight.fighters[index]
        taken |= flees(fight, quarry) and not (quarry.active or quarry.escaped)
    over = taken and rear == FAR  # pursuers who have made a catch are not left behind by the last to get away
    for index in range(fight.setup.fighter_count):
        pursuer = fight.fighters[index]
        if pursuer.active and not flees(fight, pursuer) and not over and rear - pursuer.x >= lost_at - SLACK:
            put_out(fight, pursuer, Status.FLED)
    _award_escape(fight)


@rule
def _award_escape(fight: Fight) -> None:
    """Once nobody is left to chase, those who fled win if any of them got away."""
    sides, running = 0, False
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        sides |= option(fighter.side, fighter.escaped)
        running |= fighter.status == Status.STANDING and flees(fight, fighter)
    if not running:
        fight.achieved |= sides


def gap_words(fight: Fight, fighter: Fighter) -> Iterator[str]:
    if fighter.active and 0 < (gap := gap_of(fight, fighter)) < FAR / 2:
        yield tr("{gap:g} m ahead" if flees(fight, fighter) else "{gap:g} m behind", gap=gap)
