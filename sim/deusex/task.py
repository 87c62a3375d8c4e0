"""A task worked at together, such as forcing a door, at the place that a team must hold (Tests coopératifs)."""

from ..decisions import option
from ..events import emit
from ..field import is_in
from ..rule import rare, rule
from ..state import NOBODY
from .d10 import attempt
from .events import Event
from .state import Check, DeusExFight, DeusExFighter


@rule
def task_side(fight: DeusExFight, fighter: DeusExFighter) -> int:
    """The side of its team in whose place to hold it stands, or NOBODY."""
    for index in range(fight.setup.side_count):
        side = fight.setup.sides[index]
        if (
            side.team == fighter.team
            and side.goal.hold != NOBODY
            and is_in(fighter, fight.setup.places[side.goal.hold])
        ):
            return index
    return NOBODY


@rare
def work(fight: DeusExFight, fighter: DeusExFighter) -> None:
    """The totals of successful rolls add up, round after round, until they equal the task's."""
    rules, pool = fight.rules, fight.sheets[fighter.index].task
    if attempt(fight, fighter, Check.CHORE, Event.WORKS, NOBODY, pool, rules.task_difficulty):
        fighter.work += fighter.rolls[Check.CHORE].total
        fight.work_done[fighter.team] += fighter.rolls[Check.CHORE].total
        emit(fight, Event.PROGRESS, fighter.index, NOBODY, fight.work_done[fighter.team], rules.task_total)
        fight.achieved |= option(task_side(fight, fighter), fight.work_done[fighter.team] >= rules.task_total)
