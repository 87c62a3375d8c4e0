"""Who would die without care once the fight is over, where the book leaves that to the dice (4.8.0, 5.4)."""

from ...core.dice import roll, roll_dice
from ...core.ending import aftermath
from ...core.events import emit
from ...core.rule import cold, implements, rule
from ...core.state import Status
from ..events import Event
from ..state import Purpose, Rpg2Fight, Rpg2Fighter
from .d20 import margin_of
from .tables import FAILED
from .wounds import death_test_value


@implements(aftermath)
def _aftermath(fight: Rpg2Fight) -> None:
    if fight.bleeders > 0 or fight.perilous:
        _mark_the_dying(fight)


@cold
def _mark_the_dying(fight: Rpg2Fight) -> None:
    """Nobody loses a point here, since care may yet come. The log is off, as a long poison rolls many dice."""
    logged = fight.log.on
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        if fighter.status != Status.DEAD and not fighter.dying:
            fight.log.on = False
            fighter.dying = _would_succumb(fight, fighter)
            fight.log.on = logged
            if fighter.dying:
                emit(fight, Event.WILL_SUCCUMB, index)


@rule
def _would_succumb(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    """Poison runs its course. Bleeding comes here only without `bleeding_kills`, and calls for one test at 0 points."""
    points = fighter.hp
    for _ in range(fighter.ailments.poisoned):
        if 0 < points <= fighter.bleeding and _fails_death_test(fight, fighter):
            return True
        dose = roll_dice(fight, fighter, Purpose.HAZARD, fighter.ailments.poison)
        points -= fighter.bleeding + dose
        if dose > 0 and points <= 0 and _fails_death_test(fight, fighter):
            return True
    return fighter.bleeding > 0 and points > 0 and _fails_death_test(fight, fighter)


@rule
def _fails_death_test(fight: Rpg2Fight, fighter: Rpg2Fighter) -> bool:
    return margin_of(roll(fight, fighter, Purpose.RESIST, 20), death_test_value(fight, fighter)) == FAILED
