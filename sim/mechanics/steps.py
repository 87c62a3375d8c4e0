"""Putting a fighter at the end of a move."""

from ..core.events import Common, emit
from ..core.rule import rule, unlikely
from ..core.state import NOBODY, Fight, Fighter, Status
from .casualties import put_out
from .field import distance_to, is_in
from .sight import note_move


@rule
def step_to(fight: Fight, fighter: Fighter, move: int, x: float, y: float, metres: float, target: int) -> None:
    """Crossing the edge, or reaching its side's way out, takes it off the field."""
    if metres > 0:
        from_x, from_y = fighter.x, fighter.y
        fighter.x, fighter.y = x, y
        centimetres = int(metres * 100 + 0.5)
        emit(fight, Common.MOVES, fighter.index, target, move=move, metres=centimetres, x=int(x * 100), y=int(y * 100))
        if unlikely(fight.setup.has_ground):
            note_move(fight, fighter, from_x, from_y)
    if not fighter.active:
        return
    way_out = fight.setup.sides[fighter.side].goal.escape
    if way_out != NOBODY and is_in(fighter, fight.setup.places[way_out]):
        fighter.escaped = True
        emit(fight, Common.ESCAPES, fighter.index)
        put_out(fight, fighter, Status.FLED)
    elif distance_to(fighter, fight.setup.centre_x, fight.setup.centre_y) > fight.setup.radius:
        put_out(fight, fighter, Status.FLED)
