"""The secret cards: each fighter lays Action or Movement, and all are turned over together (3.2).

Until then a card is held in `fighter.card` and nowhere else, and nothing that happens depends on it.
"""

from ...core.decisions import ask, option
from ...core.events import emit
from ...core.questions import answers
from ...core.rounds import line_up, resume_order
from ...core.rule import inlined, rule
from ...core.state import Status
from ...mechanics.casualties import put_out
from ..events import Event
from ..state import NO_CARD, Action, Card, Phase, Question, SystmjFight, SystmjFighter


@inlined
def hand(fight: SystmjFight, fighter: SystmjFighter) -> int:
    if fighter.shown != NO_CARD:
        return option(fighter.shown)
    return option(Card.ACTION) | option(Card.MOVEMENT, fight.sheets[fighter.index].speed > 0)


@inlined
def ask_next_card(fight: SystmjFight) -> None:
    """The unaware lay none. The routed lay Movement."""
    while fight.cursor < fight.setup.fighter_count:
        fighter = fight.fighters[fight.cursor]
        fight.cursor += 1
        if fighter.acted:  # in a resumed round; an Action card that was played counts as an attack
            fighter.card = fighter.shown
            if fighter.card == Card.ACTION:
                fighter.action = Action.STRIKE
        elif fighter.active and not fighter.unaware:
            if not fighter.routed:
                ask(fight, fighter, Question.CARD, hand(fight, fighter))
                return
            fighter.card = Card.MOVEMENT
    reveal(fight)


@rule
def surrender_if_rooted(fight: SystmjFight, fighter: SystmjFighter) -> None:
    """The routed who cannot move surrender as the round opens, all at the same moment."""
    if fighter.routed and fighter.active and not fighter.acted and fight.sheets[fighter.index].speed == 0:
        put_out(fight, fighter, Status.SURRENDERED)


@answers(Question.CARD)
def lay_card(fight: SystmjFight, fighter: SystmjFighter, card: int) -> None:
    fighter.card = card
    ask_next_card(fight)


@rule
def reveal(fight: SystmjFight) -> None:
    """From here on each fighter is bound by its card. Actions go by falling RAP."""
    fight.order_count = 0
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        fighter.shown = NO_CARD
        if fighter.card != NO_CARD and not fighter.acted:
            emit(fight, Event.REVEALS, index, card=fighter.card)
            fighter.pending = True
            if fighter.card == Card.ACTION:
                line_up(fight, fighter, fight.sheets[index].rap)
            else:
                fight.movers += 1
    resume_order(fight)
    fight.cursor = 0
    fight.phase = Phase.ACTIONS
