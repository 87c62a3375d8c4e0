"""The secret cards: each fighter lays Action or Movement, and all are turned over together (3.2).

Until then a card is held in `fighter.card` and nowhere else, and nothing that happens depends on it.
"""

from ...core.decisions import allowed, ask, option
from ...core.dice import draw
from ...core.events import emit
from ...core.machine import redraw_secrets
from ...core.rounds import line_up, resume_order
from ...core.rule import count_bits, implements, inlined, rule
from ...core.state import Status
from ...mechanics.casualties import put_out
from ..ai.basic import usual_card
from ..events import Event
from ..state import NO_CARD, Action, Card, Phase, Purpose, Question, SystmjFight, SystmjFighter

GUESS_ODDS = 4  # a guess at a hidden card is the unexpected one once in this many


@inlined
def _hand(fight: SystmjFight, fighter: SystmjFighter) -> int:
    if fighter.shown != NO_CARD:
        return option(fighter.shown)
    return option(Card.ACTION) | option(Card.MOVEMENT, fight.sheets[fighter.index].speed > 0)


@inlined
def ask_next_card(fight: SystmjFight) -> None:
    """The unaware lay none. The routed lay Movement."""
    while fight.cursor < fight.setup.fighter_count:
        fighter = fight.fighters[fight.cursor]
        fight.cursor += 1
        if fighter.acted:
            _recall_turn(fighter)
        elif fighter.active and not fighter.unaware:
            if not fighter.routed:
                ask(fight, fighter, Question.CARD, _hand(fight, fighter))
                return
            fighter.card = Card.MOVEMENT
    reveal(fight)


@rule
def give_in_if_rooted(fight: SystmjFight, fighter: SystmjFighter) -> None:
    """The routed who cannot move surrender as the round opens, all at the same moment."""
    if fighter.active and not fighter.acted and fight.sheets[fighter.index].speed == 0:
        put_out(fight, fighter, Status.SURRENDERED)


@rule
def _recall_turn(fighter: SystmjFighter) -> None:
    """In a resumed round, an Action card that has been played counts as an attack."""
    fighter.card = fighter.shown
    if fighter.card == Card.ACTION:
        fighter.action = Action.STRIKE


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


@implements(redraw_secrets)
def guess_cards(fight: SystmjFight, team: int) -> None:
    """Each face-down card of another team becomes, more often than not, the one that a beginner would lay."""
    if fight.phase != Phase.CARDS:
        return
    for index in range(fight.setup.fighter_count):
        fighter = fight.fighters[index]
        chose = not fighter.routed and count_bits(allowed(fight, fighter, Question.CARD, _hand(fight, fighter))) > 1
        if fighter.team != team and fighter.card != NO_CARD and chose:
            unexpected = draw(fight, fighter, Purpose.GUESS, GUESS_ODDS) == 0
            fighter.card = usual_card(fight, fighter) ^ int(unexpected)
