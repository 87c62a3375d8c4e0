"""How Degenesis reads on a tactics card."""

from ...interface.card import CardGuide, Moment
from ...language.translation import tr
from ..state import Question

_ATTACKS = ("stealth attack", "surprise attack", "quick draw", "aim", "snipe", "disarm", "assist")


def guide() -> CardGuide:
    return CardGuide(
        moments=[
            Moment(tr("Start of the round"), [Question.BID]),
            Moment(tr("Move"), [Question.MOVE, Question.STRIDE]),
            Moment(tr("Action"), [Question.ACTION], orders=("aim", "snipe")),
            Moment(tr("Weapon and manner"), [Question.WEAPON, Question.SALVO]),
            Moment(tr("Target"), [Question.APPROACH, Question.TARGET, Question.ALLY]),
            Moment(tr("As it attacks"), [Question.FOLLOW_UP]),
            Moment(tr("When attacked"), [Question.DEFENCE, Question.PARRY_WITH, Question.COUNTER]),
        ],
        situations={
            tr("it is about to attack"): _ATTACKS,
            tr("it is about to shoot"): ("salvo", "short salvo", "single shots"),
        },
        computed_orders={"best attack": ("any weapon",), "best target": ("target weakest",), "bid safely": ("bid",)},
        computed_conditions=("attacks to win", "defence payoff", "cover pays"),
    )
