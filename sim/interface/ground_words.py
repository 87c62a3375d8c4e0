"""The conditions and orders of tactics files that concern walls, doors, bodies and captives."""

from collections.abc import Callable

from ..core.rule import rule
from ..core.state import NOBODY, SCREENED, Fight, Fighter, Move
from ..core.ties import is_better
from ..mechanics.captives import nearest_captive
from ..mechanics.doorways import door_held_by
from ..mechanics.field import FAR, distance, sees
from ..mechanics.moves import is_barred
from ..mechanics.targeting import quarry_of
from .vocabulary import Order, condition

Going = Callable[[str, Move], Order]  # how a system makes an order of a move


def errand_orders(go: Going, hold_ground: Order, go_empty_handed: Going | None = None) -> dict[str, Order]:
    """`go_empty_handed` is for a system whose `go` may use up the fighter's action."""
    hold, with_action = go("go to the nearest door, and hold it", Move.TO_DOOR), go_empty_handed or go
    return {
        "hold the door": Order(hold.text, *hold.preferences, move=hold.move, in_doorway=hold_ground),
        "change places": go("change places with the ally beside it", Move.CHANGE_PLACES),
        "free the captive": with_action("go and free the captive", Move.FREE_CAPTIVE),
        "kill the captive": with_action("go and kill the captive", Move.KILL_CAPTIVE),
    }


@condition("can see", "{who} can see its target", "{who} cannot see its target")
def _can_see(fight: Fight, fighter: Fighter) -> bool:
    quarry = quarry_of(fight, fighter)
    return quarry != NOBODY and sees(fighter, fight.fighters[quarry])


@condition(
    "blocked", "{who} has someone between it and its target", "{who} has a free way to its target", needs="bodies"
)
def _is_blocked(fight: Fight, fighter: Fighter) -> bool:
    quarry = quarry_of(fight, fighter)
    return quarry != NOBODY and (fighter.obstacles[quarry] == SCREENED or is_barred(fight, fighter, Move.CLOSE, quarry))


@condition("at a door", "{who} stands in a doorway", "{who} does not stand in a doorway", needs="doors")
def _is_at_door(fight: Fight, fighter: Fighter) -> bool:
    return door_held_by(fight, fighter) != NOBODY


@condition("door held", "{who} has an ally in a doorway", "{who} has no ally in a doorway", needs="doors")
def _is_door_held(fight: Fight, fighter: Fighter) -> bool:
    held = False
    for index in range(fight.setup.fighter_count):
        ally = fight.fighters[index]
        held |= ally.active and ally.team == fighter.team and index != fighter.index and _is_at_door(fight, ally)
    return held


@rule
def _has_rescue(fight: Fight, fighter: Fighter, ours: bool) -> bool:
    found = False
    for index in range(fight.setup.side_count):
        side = fight.setup.sides[index]
        found |= side.goal.rescue != NOBODY and (side.team == fighter.team) == ours
    return found


@condition("must rescue", "{who} has a captive to free", "{who} has no captive to free", fixed=True)
def _must_rescue(fight: Fight, fighter: Fighter) -> bool:
    return _has_rescue(fight, fighter, True)


@condition("must guard", "{who} has a rescue to stop", "{who} has no rescue to stop", fixed=True)
def _must_guard(fight: Fight, fighter: Fighter) -> bool:
    return _has_rescue(fight, fighter, False)


@rule
def _captive_of(fight: Fight, fighter: Fighter) -> int:
    """The nearest of its own team, or else of another."""
    index = nearest_captive(fight, fighter, True)
    return nearest_captive(fight, fighter, False) if index == NOBODY else index


@condition("captive distance", "{who} is {amount} metres from the captive", steps=(2.0, 5.0, 10.0), needs="captives")
def captive_distance(fight: Fight, fighter: Fighter) -> float:
    index = _captive_of(fight, fighter)
    return FAR if index == NOBODY else distance(fighter, fight.fighters[index])


@condition(
    "nearest to the captive",
    "{who} is the nearest of its side to the captive",
    "{who} is not the nearest of its side to the captive",
    needs="captives",
)
def _is_nearest_to_captive(fight: Fight, fighter: Fighter) -> bool:
    captive, nearest, least = _captive_of(fight, fighter), NOBODY, FAR
    if captive == NOBODY:
        return False
    chooser = fight.fighters[captive]  # so that all its allies break a tie alike
    for index in range(fight.setup.fighter_count):
        ally = fight.fighters[index]
        gap = distance(ally, chooser) if ally.active and ally.team == fighter.team and not ally.routed else FAR
        if gap < FAR and is_better(fight, chooser, index, gap, nearest, least):
            nearest, least = index, gap
    return nearest == fighter.index
