"""SYSTMJ at the table."""

from ..interface.at_table import TableRules
from .events import Event
from .rules import wounds
from .state import Question, SystmjFight, SystmjFighter

# The questions that come before an action is under way.
_BEFORE = (Question.CARD, Question.ACTION, Question.ASSET, Question.MOVE, Question.APPROACH)


def wound(fight: SystmjFight, attacker: SystmjFighter, victim: SystmjFighter, points: int, part: int) -> None:
    """Armour points are a gauge of their own, and take the damage first (4.1)."""
    wounds.wound(fight, victim, points, attacker.index)


def end_turn(fight: SystmjFight, fighter: SystmjFighter, whole_round: bool) -> None:
    turn, asked = fight.turn, fight.choices > 0 and fight.decider == fighter.index
    under_way = fight.question not in _BEFORE if fight.choices > 0 else turn.targets_left > 0
    if under_way and (turn.actor == fighter.index or (not fighter.active and (asked or turn.countering))):
        fight.choices, turn.targets_left, turn.countering = 0, 0, False
    elif asked and not under_way:
        fight.choices = 0
    fighter.pending, fighter.acted = False, True


TABLE = TableRules(
    openers={Question.CARD, Question.ACTION, Question.MOVE},
    main_reactions={Question.DEFENCE, Question.COUNTER, Question.IDLE_COUNTER},
    asides={Event.DAMAGE, Event.GUARD_SPENT, Event.INITIATIVE},
    wound=wound,
    end_turn=end_turn,
    passing={"tended", "waited", "recharging", "ready_in", "boost", "fear", "unaware"},
)
