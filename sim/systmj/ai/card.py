"""How SYSTMJ reads on a tactics card."""

from ...interface.card import CardGuide, Moment
from ...language.translation import tr
from ..state import Question


def guide() -> CardGuide:
    return CardGuide(
        moments=[
            Moment(tr("Card to lay, and its use"), [Question.CARD]),
            Moment(tr("With the Action card"), [Question.ACTION, Question.ASSET, Question.WEAPON, Question.SPREAD]),
            Moment(tr("With the Movement card"), [Question.MOVE]),
            Moment(tr("Target"), [Question.TARGET, Question.APPROACH, Question.ALLY]),
            Moment(tr("When attacked"), [Question.DEFENCE, Question.COUNTER, Question.IDLE_COUNTER]),
        ],
        situations={tr("it is about to strike hand to hand"): ("live on counters",)},
        deeds={"live on counters": tr("hold back its blow, and wait to counter")},
        computed_orders={
            "weigh up": ("sweep", "shoot"),
            "target threat": ("target frailest",),
            "target safest": ("target softest",),
        },
        computed_conditions=("blow pays",),
    )
