"""The test for an ambush: a confrontation of AGI + stealth and INS + perception."""

from ...core.rounds import surprise
from ...core.rule import cold, rule
from ...core.state import NOBODY, Surprise
from ...core.ties import is_better
from ...mechanics.field import FAR, is_foe
from ..events import Event
from ..state import DegenesisFight, DegenesisFighter, Purpose
from .pools import confront, pain, reflex_dice, roll_openly, size


@cold
def watch_for_ambush(fight: DegenesisFight, fighter: DegenesisFighter) -> None:
    """One ambusher rolls, once against each side, and surprises everyone whom that roll beats."""
    if not fighter.active or fight.setup.sides[fighter.side].surprise != Surprise.ROLL:
        return
    index = _clumsiest_ambusher(fight, fighter)
    if index == NOBODY:
        return
    if fight.ambushed_side != fighter.side + 1:
        ambusher = fight.fighters[index]
        dice = reflex_dice(fight, ambusher, fight.sheets[index].stealth)
        successes, triggers, _ = roll_openly(fight, Event.SNEAKS, ambusher, NOBODY, Purpose.SURPRISE, dice)
        fight.ambushed_side = fighter.side + 1
        fight.ambush_successes = successes
        fight.ambush_triggers = triggers
    perception = fight.sheets[fighter.index].perception
    if confront(fight, Event.WATCHES, fighter, perception, index, fight.ambush_successes, fight.ambush_triggers):
        surprise(fight, fighter)
        fighter.unaware = fight.rules.surprise_lowers_defence


@rule
def _clumsiest_ambusher(fight: DegenesisFight, watcher: DegenesisFighter) -> int:
    clumsiest, fewest = NOBODY, FAR
    for index in range(fight.setup.fighter_count):
        other = fight.fighters[index]
        dice = 1.0 * (size(fight.sheets[index].stealth) - pain(fight, other))
        ambushes = is_foe(watcher, other) and fight.setup.sides[other.side].surprise == Surprise.NO
        if ambushes and is_better(fight, watcher, index, dice, clumsiest, fewest):
            clumsiest, fewest = index, dice
    return clumsiest
