"""DeusEx at the table."""

from ..core.state import NOBODY, Move
from ..interface.at_table import TableRules
from .events import Event
from .rules import declarations, health
from .state import Action, DeusExFight, DeusExFighter, Phase, Question


def wound(fight: DeusExFight, attacker: DeusExFighter, victim: DeusExFighter, points: int, part: int) -> None:
    health.wound(fight, victim, points, attacker.index if attacker.team != victim.team else NOBODY)


def end_turn(fight: DeusExFight, fighter: DeusExFighter, whole_round: bool) -> None:
    """One who is attacked still rolls to defend itself."""
    if fight.decider == fighter.index:
        fight.choices = 0
    fighter.action, fighter.footwork, fighter.attacking, fighter.acted = Action.WAIT, Move.STAY, False, True
    fighter.in_melee &= fighter.active
    fighter.shot_at &= fighter.active


def refresh(fight: DeusExFight) -> None:
    if fight.phase == Phase.DECLARE:
        declarations.count_present(fight)


TABLE = TableRules(
    openers={Question.ACTION, Question.GRIP},
    main_reactions={Question.RESISTANCE, Question.SPEND},
    asides={Event.DAMAGE},
    wound=wound,
    end_turn=end_turn,
    refresh=refresh,
    totals={"points_left", "hold_count", "work_done"},
    passing={"weapon", "holding", "hold_wins", "off_balance", "work", "tests_owed"},
)
