"""What a fighter takes from one fight into the next."""

from ..core.rule import hook, rule
from ..core.state import Fight, Fighter, Status
from .casualties import put_out


@hook
def carry_over(fight: Fight, fighter: Fighter, before: Fighter) -> None:
    """Copy what lasts from the same fighter at the end of its last fight: wounds, ammunition, spent resources.

    Its hit points, its status and `dying` are copied already. Postures, holds and dropped weapons do not last.
    """


@hook
def recover(fight: Fight, fighter: Fighter, minutes: int) -> None:
    """The care and rest of so many minutes, 0 included, by the book. It may `revive` the fighter, or lose it.

    This is called for each who was carried over and is standing or down, after all have been. Dice may be rolled.
    """


@rule
def bring_over(fight: Fight, fighter: Fighter, before: Fighter) -> None:
    """Those who fled rejoin the party. Those who surrendered do not."""
    fighter.hp = before.hp
    if before.status != Status.STANDING and before.status != Status.FLED:
        put_out(fight, fighter, before.status)
    fighter.dying = before.dying
    carry_over(fight, fighter, before)
