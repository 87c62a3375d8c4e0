"""What an RPG 2.0 skirmish asks of a fighter, and the options of each question."""

from enum import IntEnum

from ..core.declared import Declared
from ..core.questions import Ask
from ..core.state import Move
from .rules.tables import Spot, mask_of


class Action(IntEnum):
    WAIT = 0
    STRIKE = 1
    AIMED_STRIKE = 2
    KNOCK_OUT = 3
    DISARM = 4
    CHARGE = 5
    FINISH = 6
    SHOOT = 7
    AIMED_SHOT = 8
    THROW = 9
    MOVE = 10
    RELOAD = 11
    STAND_UP = 12
    PICK_UP = 13
    FIRST_AID = 14
    CAST = 15
    DUEL = 16
    POTION = 17
    DOUSE = 18
    GET_CLEAR = 19


BLOWS = mask_of(Action.STRIKE, Action.AIMED_STRIKE, Action.KNOCK_OUT, Action.DISARM)  # struck in a posture
MELEE = BLOWS | mask_of(Action.CHARGE, Action.FINISH)
SHOTS = mask_of(Action.SHOOT, Action.AIMED_SHOT)
MISSILES = SHOTS | mask_of(Action.THROW)
ATTACKS = MELEE | MISSILES
SPECIAL_ACTIONS = mask_of(Action.FIRST_AID, Action.CAST, Action.DUEL, Action.POTION, Action.DOUSE, Action.GET_CLEAR)


class WeaponSlot(IntEnum):
    FIRST = 0
    SECOND = 1
    THIRD = 2
    FOURTH = 3
    FIFTH = 4
    SIXTH = 5
    BARE_HANDS = 6


class Posture(IntEnum):
    NORMAL = 0
    OFFENSIVE = 1
    DEFENSIVE = 2


class FireMode(IntEnum):
    SINGLE = 0
    QUICK = 1
    SHORT_BURST = 2
    LONG_BURST = 3
    PRECISION = 4


class Timing(IntEnum):
    ACT = 0
    DELAY = 1
    GIVE_UP = 2


class Spray(IntEnum):
    FIRE = 0
    WIDEN = 1


class Defence(IntEnum):
    TAKE_IT = 0
    PARRY = 1
    DODGE = 2


class ShieldZone(IntEnum):
    """A shield of two zones always covers the middle, and one end."""

    TOP = 0
    MIDDLE = 1
    BOTTOM = 2


class Chain(IntEnum):
    GO_ON = 0
    STOP = 1


class SpellSlot(IntEnum):
    FIRST = 0
    SECOND = 1
    THIRD = 2
    FOURTH = 3
    FIFTH = 4
    SIXTH = 5


class PotionSlot(IntEnum):
    FIRST = 0
    SECOND = 1
    THIRD = 2


class Counter(IntEnum):
    NO_SHIELD = 0
    SHIELD = 1


class Resistance(IntEnum):
    TAKE_IT = 0
    RESIST = 1
    DODGE = 2


def _by_name(*options: IntEnum) -> dict[str, list[int]]:
    """Options that `forbid` takes under their own names."""
    return {option.name.lower(): [option] for option in options}


_ACTIONS = (
    {"aim": [Action.AIMED_STRIKE, Action.AIMED_SHOT]}
    | _by_name(Action.KNOCK_OUT, Action.DISARM, Action.CHARGE, Action.FINISH, Action.THROW, Action.FIRST_AID)
    | _by_name(Action.CAST, Action.DUEL, Action.POTION)
)
_POSTURES = _by_name(Posture.OFFENSIVE, Posture.DEFENSIVE)
_FIRE_MODES = _by_name(FireMode.QUICK, FireMode.SHORT_BURST, FireMode.LONG_BURST, FireMode.PRECISION)
_MOVES = _by_name(Move.BACK_AWAY, Move.TAKE_COVER, Move.FLEE)
_DEFENCES = _by_name(Defence.PARRY, Defence.DODGE)


class Question(Declared):
    ACTION = Ask(Action, "What does {fighter} declare?", manoeuvres=_ACTIONS)
    WEAPON = Ask(WeaponSlot, "Which weapon does {fighter} use?")
    POSTURE = Ask(Posture, "Which posture does {fighter} take?", manoeuvres=_POSTURES)
    FIRE_MODE = Ask(FireMode, "How does {fighter} fire?", manoeuvres=_FIRE_MODES)
    FOOTWORK = Ask(Move, "Does {fighter} move? A move halves the value of any action.", manoeuvres=_MOVES)
    TIMING = Ask(Timing, "It is the turn of {fighter}. Act now?", manoeuvres=_by_name(Timing.DELAY))
    APPROACH = Ask(None, "Whom does {fighter} go to?")
    TARGET = Ask(None, "Whom does {fighter} attack?")
    SPOT = Ask(Spot, "Where does {fighter} aim?")
    SPRAY = Ask(Spray, "Does {fighter} widen the burst?")
    NEXT_IN_SPRAY = Ask(None, "Who else does {fighter} catch in the burst?")
    DEFENCE = Ask(Defence, "How does {fighter} defend?", reaction=True, manoeuvres=_DEFENCES)
    SHIELD = Ask(ShieldZone, "Where does {fighter} hold the shield?", reaction=True)
    CHAIN = Ask(Chain, "Does {fighter} chain another blow?", reaction=True, manoeuvres={"chain": [Chain.GO_ON]})
    PATIENT = Ask(None, "Whom does {fighter} tend?")
    SPELL = Ask(SpellSlot, "Which spell does {fighter} cast?")
    POTION = Ask(PotionSlot, "Which potion does {fighter} use?")
    COUNTER = Ask(
        Counter,
        "Does {fighter} raise a shield of magic against the spell?",
        reaction=True,
        manoeuvres={"counter": [Counter.SHIELD]},
    )
    RESISTANCE = Ask(
        Resistance,
        "Does {fighter} resist the spell? A dodge costs an action not yet taken.",
        reaction=True,
        manoeuvres=_by_name(Resistance.DODGE),
    )
