"""The test for an ambush (4.4.4)."""

from ...core.rounds import surprise
from ...core.rule import cold, rule
from ...core.state import NOBODY, Surprise
from ...core.ties import is_better
from ...mechanics.field import FAR
from ..events import Event
from ..rulings import SurpriseRoller
from ..state import Purpose, Rpg2Fight
from .body import can_react
from .d20 import roll_under
from .tables import FAILED


@cold
def roll_surprise(fight: Rpg2Fight) -> None:
    """One ambusher sneaks for all. Each attentive target may notice, and wins a tie."""
    for side in range(fight.setup.side_count):
        sneak = _ambusher(fight, side) if fight.setup.sides[side].surprise == Surprise.ROLL else NOBODY
        if sneak == NOBODY:
            continue
        stealth = fight.sheets[sneak].stealth
        hidden = roll_under(fight, Event.SNEAKS, fight.fighters[sneak], NOBODY, Purpose.SURPRISE, stealth)
        if hidden == FAILED:
            continue
        for index in range(fight.setup.fighter_count):
            fighter, sheet = fight.fighters[index], fight.sheets[index]
            if fighter.side == side and can_react(fight, fighter):
                noticed = FAILED
                if sheet.attentive:
                    noticed = roll_under(fight, Event.WATCHES, fighter, NOBODY, Purpose.SURPRISE, sheet.investigation)
                if noticed < hidden:
                    surprise(fight, fighter)


@rule
def _ambusher(fight: Rpg2Fight, side: int) -> int:
    """The least or the most stealthy enemy on the field whose own side is not being ambushed."""
    sign = -1.0 if fight.rules.surprise_roller == SurpriseRoller.BEST else 1.0
    chosen, least, drawer = NOBODY, FAR, fight.fighters[0]  # the lots are fair whoever draws them
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        lurks = fighter.team != fight.setup.sides[side].team and fight.setup.sides[fighter.side].surprise == Surprise.NO
        score = sign * fight.sheets[index].stealth
        if lurks and can_react(fight, fighter) and is_better(fight, drawer, index, score, chosen, least):
            chosen, least = index, score
    return chosen
