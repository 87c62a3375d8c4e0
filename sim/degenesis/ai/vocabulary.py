"""The orders of a Degenesis tactics file, and its options as a person reads them."""

from enum import IntEnum

from ...core.state import Move
from ...interface.ground_words import errand_orders
from ...interface.vocabulary import Order, Preference, TacticsVocabulary, conditions_in
from ...language.translation import tr
from ..events import weapon_name
from ..format.spec import DegenesisSpec
from ..state import Action, Bid, Counter, Defence, FollowUp, Question, Salvo, Stride, WeaponSlot
from . import conditions, heuristics

_ATTACK, _IDLE, _CLOSING = (Action.ATTACK,), (Action.GUARD,), (Move.CLOSE,)
_PREPARING = (Action.RELOAD, Action.READY, Action.UNPACK)
_BEST_DEFENCE = Preference(Question.DEFENCE, heuristic=heuristics.best_defence, given=(0,))
_BEST_WEAPON = Preference(Question.WEAPON, heuristic=heuristics.strongest_weapon, given=(False,))
_ANY_ATTACK = Preference(Question.ACTION, heuristic=heuristics.attack_if_able, given=(False,), instead_of=_IDLE)
_SNIPE = Order(
    "aim for an action before each shot, then keep still and snipe",
    Preference(Question.MOVE, heuristic=heuristics.keep_aim),
    Preference(Question.ACTION, Action.SNIPE, Action.AIM, instead_of=_ATTACK),
)


def _go(text: str, move: Move, *more: Preference) -> Order:
    return Order(text, Preference(Question.MOVE, move), *more, move=move)


def _step(text: str, move: Move) -> Order:
    return _go(text, move, Preference(Question.STRIDE, heuristic=heuristics.short_step, given=(move,)))


def _bid(text: str, most: Bid) -> Order:
    return Order(text, Preference(Question.BID, *range(most, -1, -1)))


def _fire(text: str, most: Salvo) -> Order:
    return Order(text, Preference(Question.SALVO, *range(most, -1, -1)))


def _act(text: str, action: Action, instead_of: tuple[Action, ...] = _ATTACK) -> Order:
    return Order(text, Preference(Question.ACTION, action, instead_of=instead_of))


ORDERS = {
    "attack all out": Order(
        "spend all the Ego it may in a round when it can attack, fire full salvoes, and never defend actively",
        Preference(Question.BID, heuristic=heuristics.bid_to_strike),
        Preference(Question.SALVO, *reversed(Salvo)),
        Preference(Question.DEFENCE, Defence.PASSIVE),
    ),
    "defend": Order(
        "keep every action to parry or dodge, whichever has more dice",
        Preference(Question.MOVE, Move.STAY, instead_of=_CLOSING),
        Preference(Question.ACTION, Action.GUARD),
        _BEST_DEFENCE,
    ),
    # Moves.
    "close in": _go("close on the target", Move.CLOSE),
    "step in": _step("go 2 m towards the target", Move.CLOSE),
    "close the range": Order(
        "close until the target is within its weapon's first distance",
        Preference(Question.MOVE, heuristic=heuristics.close_to_range),
    ),
    "hold ground": Order("stay put, and let them come", Preference(Question.MOVE, Move.STAY)),
    "back away": _go("back away as far as it can, then act", Move.BACK_AWAY),
    "step back": _step("step 2 m back, then act", Move.BACK_AWAY),
    "take cover": _go("run for cover, then act", Move.TAKE_COVER),
    "flee": _go(
        "flee, and parry or dodge on the way", Move.FLEE, Preference(Question.ACTION, Action.GUARD), _BEST_DEFENCE
    ),
    "go to an ally": _go("go to an ally, then act", Move.REACH_ALLY),
    "go to the objective": _go("make for the objective, then act", Move.TO_GOAL),
    # Ego.
    "bid": _bid("spend all the Ego it may", Bid.SIX),
    "bid one": _bid("spend 1 Ego", Bid.ONE),
    "bid two": _bid("spend 2 Ego", Bid.TWO),
    "bid three": _bid("spend 3 Ego", Bid.THREE),
    "bid safely": Order(
        "spend all the Ego it may, but keep some back from enemies who harm Ego",
        Preference(Question.BID, heuristic=heuristics.safe_bid),
    ),
    "save ego": _bid("spend no Ego", Bid.NOTHING),
    # Defences.
    "best defence": Order("parry or dodge when attacked, whichever has more dice", _BEST_DEFENCE),
    "spare defence": Order(
        "parry or dodge with any action that it has held back",
        Preference(Question.DEFENCE, heuristic=heuristics.best_defence, given=(1,)),
    ),
    "parry": Order("parry any blow that it can", Preference(Question.DEFENCE, Defence.PARRY)),
    "dodge": Order("dodge any attack that it can", Preference(Question.DEFENCE, Defence.DODGE)),
    "take the hit": Order("rely on passive defence", Preference(Question.DEFENCE, Defence.PASSIVE)),
    "counter": Order(
        "parry, and counter on 3 triggers",
        Preference(Question.DEFENCE, Defence.PARRY),
        Preference(Question.COUNTER, Counter.STRIKE_BACK),
    ),
    # Weapons.
    "best attack": Order(
        "use the weapon that does most harm for its actions, and close in when that does more",
        Preference(Question.MOVE, heuristic=heuristics.best_move),
        Preference(Question.ACTION, heuristic=heuristics.best_action),
        Preference(Question.WEAPON, heuristic=heuristics.best_weapon),
    ),
    "best target": Order(
        "go for the enemy who is both dangerous and quickly felled",
        Preference(Question.APPROACH, heuristic=heuristics.best_target),
        Preference(Question.TARGET, heuristic=heuristics.best_target),
    ),
    "best weapon": Order("use the weapon whose dice times damage past armour is highest", _BEST_WEAPON),
    "any weapon": Order("when its usual weapon cannot reach, attack with one that can", _ANY_ATTACK, _BEST_WEAPON),
    "melee": Order(
        "fight hand to hand against a target within reach",
        Preference(Question.ACTION, heuristic=heuristics.attack_if_able, given=(True,), instead_of=_PREPARING),
        Preference(Question.WEAPON, heuristic=heuristics.strongest_weapon, given=(True,)),
    ),
    "shoot": Order(
        "stand and shoot or throw at a target over 4 m away, if it has the dice to hit",
        Preference(Question.MOVE, heuristic=heuristics.stay_to_shoot, instead_of=_CLOSING),
        _ANY_ATTACK,
        _BEST_WEAPON,
    ),
    "reload": _act("reload when it has nothing to attack", Action.RELOAD, _IDLE),
    "salvo": _fire("fire the longest salvo it can", Salvo.TEN_ROUNDS),
    "short salvo": _fire("fire salvoes of two rounds", Salvo.TWO_ROUNDS),
    "single shots": _fire("fire single shots", Salvo.SINGLE_SHOT),
    "follow up": Order(
        "take each further attack that its weapon gives", Preference(Question.FOLLOW_UP, FollowUp.GO_ON)
    ),
    # Combinations and cooperation.
    "stealth attack": _act("make a stealth attack on a distracted enemy", Action.STEALTH_ATTACK),
    "surprise attack": _act("make a surprise attack on a distracted enemy", Action.SURPRISE_ATTACK),
    "quick draw": _act("make a quick draw with a holstered gun", Action.QUICK_DRAW),
    "precise throw": _act("make a precise throw when it can", Action.PRECISE_THROW, _ATTACK + _IDLE),
    "aim": _SNIPE,
    "snipe": _SNIPE,
    "disarm": _act("try to disarm an enemy within reach", Action.DISARM),
    "assist": _act("harry the target to help an ally's attack", Action.ASSIST),
    "encourage": _act("encourage an ally when it has nothing to attack", Action.ENCOURAGE, _IDLE),
    "lead": _act("encourage an ally instead of attacking", Action.ENCOURAGE),
    "ignore pain": Order("spend an action to ignore its trauma", Preference(Question.ACTION, Action.IGNORE_PAIN)),
}
ORDERS |= errand_orders(_go, ORDERS["hold ground"])


# By kind, since members of two enums with one value are equal.
_LABELS: dict[type, dict[int, str]] = {
    Bid: {bid: f"{bid.value} Ego" if bid else "no Ego" for bid in Bid},
    Stride: {Stride.FULL: "as far as it can", Stride.SHORT: "up to 2 m, with no penalty", Stride.HALF: "half its move"},
    Action: {
        Action.GUARD: "hold the action back for a defence",
        Action.READY: "make a weapon ready again",
        Action.UNPACK: "take a weapon from the pack",
    },
    Defence: {Defence.PASSIVE: "passive defence only"},
}


def _label(option: IntEnum, spec: DegenesisSpec) -> str | None:
    if isinstance(option, WeaponSlot):
        return weapon_name(spec, option)
    return tr(_LABELS.get(type(option), {}).get(option, ""))


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    conditions=conditions_in(conditions),
    label=_label,
    shoots=lambda sheet: sheet.projectiles | sheet.mental != 0,
    techniques=("aim", "snipe", "disarm", "quick_draw", "precise_throw", "encourage"),
    habit="keep its target or take the nearest, close in, and attack with its first weapon at every action. Bid no"
    " Ego, and never defend actively.",
)
