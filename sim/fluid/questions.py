"""The questions of a Fluid skirmish, and their options."""

from enum import IntEnum, auto
from typing import Any

from ..core.declared import Declared
from ..core.questions import Ask
from ..core.state import Move

MAX_TRAITS = 12
MAX_SPELLS = 6
MOST_COUNTED = 20  # the largest `Amount` with a number


class Action(IntEnum):
    STRIKE = 0
    CHARGE = auto()
    SWEEP = auto()
    SHOOT = auto()
    VOLLEY = auto()
    FINISH = auto()
    DEFEND = auto()
    MOVE = auto()
    DISENGAGE = auto()
    ASSIST = auto()
    STAND_UP = auto()
    PICK_UP = auto()
    HEAL = auto()
    WAIT = auto()
    CAST = auto()


class Next(IntEnum):
    STOP = 0
    EXTRA_ACTION = auto()
    MOVE = auto()


class Arm(IntEnum):
    """What a fighter can strike or parry with: its listed weapons, its shield, or nothing."""

    WEAPON_1 = 0
    WEAPON_2 = auto()
    WEAPON_3 = auto()
    WEAPON_4 = auto()
    SHIELD = auto()
    BARE_HANDS = auto()


ARMS = len(Arm)


# The arms that can be the second of two weapons.
OffHand: Any = IntEnum("OffHand", {arm.name: arm.value for arm in Arm if arm != Arm.BARE_HANDS})


class Spread(IntEnum):
    ENOUGH = 0
    ONE_MORE = auto()


class Prepare(IntEnum):
    """What can be added to a roll before it is made. The question comes back until the answer is READY."""

    READY = 0
    ADD_TRAIT = auto()
    SPEND_RES = auto()
    SPEND_STAT = auto()
    TWO_WEAPONS = auto()
    AIM = auto()
    FURIOUS = auto()
    FEINT = auto()
    THRUST = auto()
    FIRST_TRAIT = auto()  # the best that suits a roll which has none yet
    SPEND_OTHER_STAT = auto()


TraitSlot: Any = IntEnum("TraitSlot", {f"TRAIT_{slot + 1}": slot for slot in range(MAX_TRAITS)})


# ALL is offered only when more than MOST_COUNTED could be chosen.
Amount: Any = IntEnum("Amount", {"ALL": 0} | {f"POINTS_{points}": points for points in range(1, MOST_COUNTED + 1)})


class Measure(IntEnum):
    """What an AMOUNT is of."""

    RES_BEFORE = 0
    STAT_BEFORE = auto()
    FURY = auto()
    FEINT = auto()
    AIM = auto()
    SHARE = auto()  # of a stat and Traits, for one target of a sweep or a volley
    RES_AFTER = auto()
    STAT_AFTER = auto()
    RES_GIVEN = auto()
    STAT_GIVEN = auto()
    PORTION = auto()  # of the damage, for one of several beaten
    EFFECT = auto()  # points of damage turned into a manoeuvre
    STRENGTH = auto()  # of a stun or a blinding; the same points make a weaker one last longer
    BOUGHT = auto()  # the margin of a success that is bought
    INTENSITY = auto()  # of a spell; the rest of its margin is duration
    PROLONGING = auto()


BEFORE_ROLL = 1 << Measure.RES_BEFORE | 1 << Measure.STAT_BEFORE
BEFORE_ROLL |= 1 << Measure.FURY | 1 << Measure.FEINT | 1 << Measure.AIM
AFTER_ROLL = 1 << Measure.RES_AFTER | 1 << Measure.STAT_AFTER | 1 << Measure.BOUGHT


class Zone(IntEnum):
    TORSO = 0
    LEGS = auto()
    HAND = auto()
    HEAD = auto()


class Split(IntEnum):
    """How many advantages or disadvantages are dice. The rest are points."""

    ALL_DICE = 0
    ALL_POINTS = auto()
    ONE_DIE = auto()
    TWO_DICE = auto()
    THREE_DICE = auto()
    FOUR_DICE = auto()
    FIVE_DICE = auto()
    SIX_DICE = auto()
    SEVEN_DICE = auto()
    EIGHT_DICE = auto()
    NINE_DICE = auto()
    TEN_DICE = auto()


class After(IntEnum):
    ACCEPT = 0
    SPEND_RES = auto()
    SPEND_STAT = auto()
    BUY_SUCCESS = auto()
    SPEND_OTHER_STAT = auto()


class Pace(IntEnum):
    FULL = 0
    DOUBLE = auto()
    HALF = auto()


class Defence(IntEnum):
    DODGE = 0
    PARRY = auto()


class Effect(IntEnum):
    """What damage is turned into. WOUND deals all that is left."""

    WOUND = 0
    PUSH = auto()
    TRIP = auto()
    STUN = auto()
    BLIND = auto()
    DISARM = auto()
    SNATCH_SHIELD = auto()
    HARM_WEAPON = auto()
    HARM_ARMOUR = auto()
    HARM_SHIELD = auto()


class Part(IntEnum):
    CHEST = 0
    ABDOMEN = auto()
    HEAD = auto()
    LEFT_ARM = auto()
    RIGHT_ARM = auto()
    LEFT_LEG = auto()
    RIGHT_LEG = auto()


class Gift(IntEnum):
    TRAIT = 0
    RES = auto()
    STAT = auto()


SpellSlot: Any = IntEnum("SpellSlot", {f"SPELL_{slot + 1}": slot for slot in range(MAX_SPELLS)})


class CastingTime(IntEnum):
    """The first rows of the table of time, or none at all."""

    ONE_ROUND = 0
    FIVE_ROUNDS = auto()
    THREE_MINUTES = auto()
    PREPARED = auto()


class Area(IntEnum):
    """Each is as many disadvantages as its number (5.2)."""

    ONE = 0
    ROOM = auto()
    HOUSE = auto()
    BUILDING = auto()
    DISTRICT = auto()
    VILLAGE = auto()
    CITY = auto()


class Prolong(IntEnum):
    LET_END = 0
    SPEND_RES = auto()
    SPEND_STAT = auto()


_ACTION_MANOEUVRES = {
    "charge": [Action.CHARGE],
    "sweep": [Action.SWEEP],
    "volley": [Action.VOLLEY],
    "finish": [Action.FINISH],
    "full_defence": [Action.DEFEND],
    "disengage": [Action.DISENGAGE],
    "assist": [Action.ASSIST],
    "first_aid": [Action.HEAL],
    "cast": [Action.CAST],
}
_PREPARE_MANOEUVRES = {
    "multiple_traits": [Prepare.ADD_TRAIT],
    "spend": [Prepare.SPEND_RES, Prepare.SPEND_STAT, Prepare.SPEND_OTHER_STAT],
    "two_weapons": [Prepare.TWO_WEAPONS],
    "aim": [Prepare.AIM],
    "furious": [Prepare.FURIOUS],
    "feint": [Prepare.FEINT],
    "thrust": [Prepare.THRUST],
}
_AFTER_MANOEUVRES = {
    "spend_after": [After.SPEND_RES, After.SPEND_STAT, After.SPEND_OTHER_STAT],
    "buy_success": [After.BUY_SUCCESS],
}
_EFFECT_MANOEUVRES = {
    "push": [Effect.PUSH],
    "trip": [Effect.TRIP],
    "stun": [Effect.STUN],
    "blind": [Effect.BLIND],
    "disarm": [Effect.DISARM, Effect.SNATCH_SHIELD],
    "harm_equipment": [Effect.HARM_WEAPON, Effect.HARM_ARMOUR, Effect.HARM_SHIELD],
}
_FOOTWORK_MANOEUVRES = {"back_away": [Move.BACK_AWAY], "take_cover": [Move.TAKE_COVER], "flee": [Move.FLEE]}
AS_POINTS = {"points": [split for split in Split if split != Split.ALL_DICE]}


class Question(Declared):
    ACTION = Ask(Action, "What does {fighter} do?", manoeuvres=_ACTION_MANOEUVRES)
    NEXT = Ask(Next, "Does {fighter} do anything more this round?", manoeuvres={"extra_action": [Next.EXTRA_ACTION]})
    WEAPON = Ask(Arm, "Which weapon does {fighter} take?")
    TARGET = Ask(None, "Whom does {fighter} attack?")
    SPREAD = Ask(Spread, "Does {fighter} add another target?")
    PREPARE = Ask(Prepare, "Does {fighter} add anything to the roll?", manoeuvres=_PREPARE_MANOEUVRES)
    TRAIT = Ask(TraitSlot, "Which Trait does {fighter} add?")
    SECOND_WEAPON = Ask(OffHand, "Which second weapon does {fighter} strike with?")
    THRUST = Ask(TraitSlot, "Which secret thrust does {fighter} try?")
    ZONE = Ask(Zone, "Where does {fighter} aim?")
    AMOUNT = Ask(Amount, "How many points does {fighter} put into it?")
    SPLIT = Ask(
        Split, "Does {fighter} take the advantages or disadvantages as dice, or as points?", manoeuvres=AS_POINTS
    )
    AFTER = Ask(After, "Does {fighter} pay to raise the score?", reaction=True, manoeuvres=_AFTER_MANOEUVRES)
    FOOTWORK = Ask(Move, "Where does {fighter} go?", manoeuvres=_FOOTWORK_MANOEUVRES)
    PACE = Ask(Pace, "How far does {fighter} go?", manoeuvres={"double_move": [Pace.DOUBLE]})
    APPROACH = Ask(None, "Whom does {fighter} go to?")
    DEFENCE = Ask(Defence, "How does {fighter} defend?", reaction=True, manoeuvres={"parry": [Defence.PARRY]})
    PARRY_WITH = Ask(Arm, "What does {fighter} parry with?", reaction=True)
    VICTIM = Ask(None, "Who gets a share of the damage of {fighter}?", reaction=True)
    EFFECT = Ask(Effect, "What does {fighter} do with the damage?", reaction=True, manoeuvres=_EFFECT_MANOEUVRES)
    PART = Ask(Part, "Which part does {fighter} hit?", reaction=True)
    ALLY = Ask(None, "Whom does {fighter} help?")
    GIFT = Ask(Gift, "What does {fighter} give?")
    LENT_TRAIT = Ask(TraitSlot, "Which Trait does {fighter} lend?")
    SPELL = Ask(SpellSlot, "Which spell does {fighter} cast?")
    CASTING_TIME = Ask(CastingTime, "How long does {fighter} take over it?")
    SPELL_TARGET = Ask(None, "On whom does {fighter} cast it?")
    AREA = Ask(Area, "How wide does {fighter} make it?")
    PROLONG = Ask(
        Prolong,
        "A spell of {fighter} is ending. Prolong it?",
        reaction=True,
        manoeuvres={"prolong": [Prolong.SPEND_RES, Prolong.SPEND_STAT]},
    )
