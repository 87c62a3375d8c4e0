"""How DeusEx reads on a tactics card."""

from ...interface.card import CardGuide, Moment
from ...language.translation import tr
from ..state import Question


def guide() -> CardGuide:
    return CardGuide(
        moments=[
            Moment(tr("Start of the round"), [Question.DEUSEX_TEST, Question.GRIP, Question.RESISTANCE]),
            Moment(tr("Action"), [Question.ACTION]),
            Moment(tr("Weapon and manner"), [Question.WEAPON]),
            Moment(tr("Target"), [Question.TARGET, Question.APPROACH, Question.PATIENT]),
            Moment(tr("Move"), [Question.FOOTWORK], orders=("hold ground",)),
            Moment(tr("Before a roll"), [Question.SPEND]),
        ],
        situations={
            tr("it is about to strike hand to hand"): ("hold",),
            tr("it is about to strike or shoot"): ("best weapon",),
        },
        computed_orders={
            "weigh up": ("best weapon", "target easiest"),
            "best attack": ("best weapon",),
            "target threat": ("target easiest",),
            "charge firing": (),
        },
    )
