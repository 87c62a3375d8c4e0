"""A task worked at together, such as forcing a door, at the place that a team must hold (Tests coopératifs)."""

from ...core.decisions import option
from ...core.events import emit
from ...core.rule import cold, rule
from ...core.state import NOBODY
from ...mechanics.field import is_in
from ..events import Event
from ..state import Check, DeusExFight, DeusExFighter
from .d10 import attempt


@rule
def task_side(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """The side of its team in whose place to hold it stands, or NOBODY."""
    for index in range(fight.setup.side_count):
        side, place = fight.setup.sides[index], fight.setup.sides[index].goal.hold
        if side.team == fighter.team and place != NOBODY and is_in(fighter, fight.setup.places[place]):
            return index
    return NOBODY


@cold
def work(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """The totals of successful rolls add up, round after round, until they equal the task's."""
    rules, pool = fight.rules, fight.sheets[fighter.index].task
    if attempt(fight, fighter, Check.CHORE, Event.WORKS, NOBODY, pool, rules.task_difficulty):
        fighter.work += fighter.rolls[Check.CHORE].total
        fight.work_done[fighter.team] += fighter.rolls[Check.CHORE].total
        emit(fight, Event.PROGRESS, fighter.index, done=fight.work_done[fighter.team], needed=rules.task_total)
        fight.achieved |= option(task_side(fight, fighter), fight.work_done[fighter.team] >= rules.task_total)
