"""How Fluid reads on a tactics card."""

from ...interface.card import CardGuide, Moment
from ...language.translation import tr
from ..questions import Question

_MOVE = (Question.FOOTWORK, Question.PACE)
_WEAPON = (Question.WEAPON, Question.SECOND_WEAPON, Question.SPELL, Question.CASTING_TIME, Question.AREA, Question.GIFT)
_TARGET = (Question.APPROACH, Question.TARGET, Question.SPREAD, Question.ALLY, Question.SPELL_TARGET)
_BEFORE = (Question.PREPARE, Question.TRAIT, Question.LENT_TRAIT, Question.THRUST, Question.ZONE, Question.SPLIT)
_AFTER = (Question.AFTER, Question.VICTIM, Question.EFFECT, Question.PART, Question.AMOUNT)
_FEINTS = ("feint", "measured feint", "small feint")
_BLOWS = ("fight normally", "charge", "attack all out", "attack wildly", "furious", "two weapons", "thrust")


def guide() -> CardGuide:
    return CardGuide(
        moments=[
            Moment(tr("Action"), [Question.ACTION]),
            Moment(tr("Move"), _MOVE),
            Moment(tr("Weapon and manner"), _WEAPON),
            Moment(tr("Target"), _TARGET),
            Moment(tr("Before a roll"), _BEFORE),
            Moment(tr("After a roll"), _AFTER),
            Moment(tr("End of its turn"), [Question.NEXT, Question.PROLONG]),
            Moment(tr("When attacked"), [Question.DEFENCE, Question.PARRY_WITH]),
        ],
        situations={
            tr("it is about to strike hand to hand"): (*_FEINTS, *_BLOWS, "sweep", "wide sweep"),
            tr("it is about to shoot"): ("volley",),
            tr("it is about to strike or shoot"): ("aim", "stun", "blind", "disarm"),
            tr("it has just struck hand to hand"): ("strike twice", "keep striking"),
            tr("its attack has hit"): ("trip", "push", "break armour", "break weapon"),
            tr("it is about to move"): ("close in",),
        },
        computed_orders={"pick off": ("target weakest",), "press a lead": ("strike twice",)},
    )
