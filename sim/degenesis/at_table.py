"""Degenesis at the table."""

from ..interface.at_table import TableRules
from .events import Event
from .rules import wounds
from .state import DegenesisFight, DegenesisFighter, Phase, Question

# The questions of a turn that come before its action is spent.
_BEFORE = (Question.MOVE, Question.APPROACH, Question.STRIDE, Question.ACTION)


def wound(fight: DegenesisFight, attacker: DegenesisFighter, victim: DegenesisFighter, points: int, part: int) -> None:
    attacker.damage_dealt += points
    victim.damage_taken += points
    wounds.wound(fight, victim, points, 0)


def end_turn(fight: DegenesisFight, fighter: DegenesisFighter, whole_round: bool) -> None:
    """It spends one action. Before the initiative has said how many it has, it spends them all."""
    asked, begun = fight.choices > 0 and fight.decider == fighter.index, False
    if fight.phase in (Phase.OPEN, Phase.AMBUSH, Phase.BID, Phase.INITIATIVE):
        whole_round = True
        fight.choices *= not asked
    elif fight.phase in (Phase.ACT, Phase.ATTACK) or fight.choices > 0:
        own, begun = fight.actor == fighter.index, fight.phase != Phase.ACT
        begun &= own and not (fight.choices > 0 and fight.question in _BEFORE)
        if own or (not fighter.active and (asked or fight.turn.target == fighter.index)):
            fight.choices, fight.phase = 0, Phase.NEXT_ACTOR
    if not begun:
        fighter.actions, fighter.ego_dice = max(0, fighter.actions - 1), 0
    fighter.move_due = False
    fighter.acted |= whole_round


TABLE = TableRules(
    openers={Question.BID, Question.MOVE, Question.ACTION},
    main_reactions={Question.DEFENCE},
    asides={Event.INITIATIVE, Event.TIE, Event.TIE_ENDS, Event.ON_THE_MOVE, Event.TAKES_WEAPON},
    wound=wound,
    end_turn=end_turn,
    passing={
        *("weapon", "last_effort", "effort_spent", "painless_until", "help", "progress", "packed", "unready"),
        *("dropped", "heard", "faces", "aims_at", "aims_with"),
    },
)
