"""Degenesis's words for tactics files, and its questions as a person reads them."""

from enum import IntEnum

from ...core.state import Move
from ...interface.vocabulary import Measure, Order, Preference, TacticsVocabulary
from ...language.translation import tr
from ..format.spec import DegenesisSpec
from ..narration import weapon_name
from ..state import Action, Bid, Counter, Defence, FollowUp, Question, Salvo, Stride, WeaponSlot
from .conditions import Heuristic, Sign

_ATTACK, _IDLE, _CLOSING = (Action.ATTACK,), (Action.GUARD,), (Move.CLOSE,)
_BEST_DEFENCE = Preference(Question.DEFENCE, heuristic=Heuristic.BEST_DEFENCE)
_BEST_WEAPON = Preference(Question.WEAPON, heuristic=Heuristic.BEST_WEAPON)
_ANY_ATTACK = Preference(Question.ACTION, heuristic=Heuristic.ANY_ATTACK, instead_of=_IDLE)
_SNIPE = Order(
    "aim for an action before each shot, then keep still and snipe",
    Preference(Question.MOVE, heuristic=Heuristic.KEEP_AIM),
    Preference(Question.ACTION, Action.SNIPE, Action.AIM, instead_of=_ATTACK),
)


def _by_the_odds(text: str, *questions: Question) -> Order:
    return Order(text, *(Preference(question, heuristic=Heuristic.BY_THE_ODDS) for question in questions))


def _go(text: str, move: Move, *more: Preference) -> Order:
    return Order(text, Preference(Question.MOVE, move), *more, move=move)


def _bid(text: str, most: Bid) -> Order:
    return Order(text, Preference(Question.BID, *range(most, -1, -1)))


def _fire(text: str, most: Salvo) -> Order:
    return Order(text, Preference(Question.SALVO, *range(most, -1, -1)))


def _instead_of_attacking(text: str, action: Action) -> Order:
    return Order(text, Preference(Question.ACTION, action, instead_of=_ATTACK))


ORDERS = {
    "attack all out": Order(
        "spend all the Ego it may in a round when it can attack, fire full salvoes, and never defend actively",
        Preference(Question.BID, heuristic=Heuristic.BID_TO_STRIKE),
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
    "step in": _go(
        "go 2 m towards the target", Move.CLOSE, Preference(Question.STRIDE, heuristic=Heuristic.SHORT_STEP_IN)
    ),
    "close the range": Order(
        "close until the target is within its weapon's first distance",
        Preference(Question.MOVE, heuristic=Heuristic.CLOSE_TO_RANGE),
    ),
    "hold ground": Order("stay put, and let them come", Preference(Question.MOVE, Move.STAY)),
    "back away": _go("back away as far as it can, then act", Move.BACK_AWAY),
    "step back": _go(
        "step 2 m back, then act", Move.BACK_AWAY, Preference(Question.STRIDE, heuristic=Heuristic.SHORT_STEP_BACK)
    ),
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
    "bid safely": _by_the_odds("spend all the Ego it may, but keep some back from enemies who harm Ego", Question.BID),
    "save ego": _bid("spend no Ego", Bid.NOTHING),
    # Defences.
    "best defence": Order("parry or dodge when attacked, whichever has more dice", _BEST_DEFENCE),
    "spare defence": Order(
        "parry or dodge with any action that it has held back",
        Preference(Question.DEFENCE, heuristic=Heuristic.FREE_DEFENCE),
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
    "best attack": _by_the_odds(
        "use the weapon that does most harm for its actions, and close in when that does more",
        Question.MOVE,
        Question.ACTION,
        Question.WEAPON,
    ),
    "best target": _by_the_odds(
        "go for the enemy who is both dangerous and quickly felled", Question.APPROACH, Question.TARGET
    ),
    "best weapon": Order("use the weapon whose dice times damage past armour is highest", _BEST_WEAPON),
    "any weapon": Order("when its usual weapon cannot reach, attack with one that can", _ANY_ATTACK, _BEST_WEAPON),
    "melee": Order(
        "fight hand to hand against a target within reach",
        Preference(
            Question.ACTION, heuristic=Heuristic.STRIKE, instead_of=(Action.RELOAD, Action.READY, Action.UNPACK)
        ),
        Preference(Question.WEAPON, heuristic=Heuristic.BEST_BLADE),
    ),
    "shoot": Order(
        "stand and shoot or throw at a target over 4 m away, if it has the dice to hit",
        Preference(Question.MOVE, heuristic=Heuristic.STAY_TO_SHOOT, instead_of=_CLOSING),
        _ANY_ATTACK,
        _BEST_WEAPON,
    ),
    "reload": Order(
        "reload when it has nothing to attack", Preference(Question.ACTION, Action.RELOAD, instead_of=_IDLE)
    ),
    "salvo": _fire("fire the longest salvo it can", Salvo.TEN_ROUNDS),
    "short salvo": _fire("fire salvoes of two rounds", Salvo.TWO_ROUNDS),
    "single shots": _fire("fire single shots", Salvo.SINGLE_SHOT),
    "follow up": Order(
        "take each further attack that its weapon gives", Preference(Question.FOLLOW_UP, FollowUp.GO_ON)
    ),
    # Combinations and cooperation.
    "stealth attack": _instead_of_attacking("make a stealth attack on a distracted enemy", Action.STEALTH_ATTACK),
    "surprise attack": _instead_of_attacking("make a surprise attack on a distracted enemy", Action.SURPRISE_ATTACK),
    "quick draw": _instead_of_attacking("make a quick draw with a holstered gun", Action.QUICK_DRAW),
    "precise throw": Order(
        "make a precise throw when it can",
        Preference(Question.ACTION, Action.PRECISE_THROW, instead_of=_ATTACK + _IDLE),
    ),
    "aim": _SNIPE,
    "snipe": _SNIPE,
    "disarm": _instead_of_attacking("try to disarm an enemy within reach", Action.DISARM),
    "assist": _instead_of_attacking("harry the target to help an ally's attack", Action.ASSIST),
    "encourage": Order(
        "encourage an ally when it has nothing to attack",
        Preference(Question.ACTION, Action.ENCOURAGE, instead_of=_IDLE),
    ),
    "lead": _instead_of_attacking("encourage an ally instead of attacking", Action.ENCOURAGE),
    "ignore pain": Order("spend an action to ignore its trauma", Preference(Question.ACTION, Action.IGNORE_PAIN)),
}


def _dice(sign: Sign, roll: str) -> Measure:
    return Measure(sign, f"{{who}} has {{amount}} dice {roll}", steps=(4, 6, 8))


MEASURES = {
    "ego": Measure(Sign.EGO, "{who} has {amount} Ego", steps=(2, 4, 7)),
    "ego dice": Measure(Sign.EGO_DICE, "{who} has {amount} dice from Ego still to use", steps=(1, 3)),
    "trauma": Measure(Sign.TRAUMA, "{who} has {amount} trauma", steps=(1, 2, 4)),
    "actions": Measure(Sign.ACTIONS, "{who} has {amount} actions left this round", steps=(1, 2)),
    "armour": Measure(Sign.ARMOUR, "{who} has an armour of {amount}", steps=(2, 4)),
    "range penalty": Measure(Sign.RANGE_PENALTY, "{who} loses {amount} dice to range", steps=(4, 8)),
    "attacks to win": Measure(
        Sign.ATTACKS_TO_WIN, "{who} would need {amount} attacks from here to fell every enemy", steps=(3, 6, 12)
    ),
    "attack dice": _dice(Sign.ATTACK_DICE, "with its usual weapon"),
    "defence dice": _dice(Sign.DEFENCE_DICE, "for its better active defence"),
    "reaction dice": _dice(Sign.REACTION_DICE, "in PSY + reaction"),
    "stealth dice": _dice(Sign.STEALTH_DICE, "in AGI + stealth"),
    "focus dice": _dice(Sign.FOCUS_DICE, "in INT + focus"),
    "leadership dice": _dice(Sign.LEADERSHIP_DICE, "in CHA + leadership"),
    "threat": Measure(Sign.THREAT, "{who} faces an attack of {amount} damage past armour", steps=(3, 6, 9)),
    "defence edge": Measure(
        Sign.DEFENCE_EDGE, "{who} would defend with {amount} dice more than its attacker has", steps=(0, 2, 4)
    ),
    "attacker's edge": Measure(
        Sign.ATTACKERS_EDGE, "{who} would defend with {amount} dice fewer than its attacker has", steps=(1, 3)
    ),
    "defence payoff": Measure(
        Sign.DEFENCE_PAYOFF,
        "{who} would save, by defending, {amount} times the harm of its own attack",
        steps=(0.5, 1, 2),
    ),
    "cover pays": Measure(
        Sign.COVER_PAYS, "{who} is under fire, and can shoot back from cover nearby", "{who} gains nothing from cover"
    ),
    "can strike": Measure(Sign.CAN_STRIKE, "{who} can attack this round", "{who} cannot attack this round"),
    "ego at risk": Measure(
        Sign.EGO_AT_RISK, "{who} faces an enemy who can harm Ego", "{who} faces no enemy who can harm Ego"
    ),
    "on the move": Measure(Sign.ON_THE_MOVE, "{who} has moved over 2 m this round", "{who} has moved 2 m at most"),
    "collapsed": Measure(Sign.COLLAPSED, "{who} has collapsed", "{who} has not collapsed"),
    "aiming": Measure(Sign.AIMING, "{who} has taken aim", "{who} has not taken aim"),
    "armed": Measure(Sign.ARMED, "{who} holds a weapon", "{who} holds no weapon"),
}

PROMPTS = {
    Question.BID: "How much Ego does {fighter} spend on this round?",
    Question.MOVE: "Does {fighter} move before acting? Over 2 m in a round brings -2D and +1 passive defence.",
    Question.APPROACH: "Whom does {fighter} go to?",
    Question.STRIDE: "How far does {fighter} go?",
    Question.ACTION: "What does {fighter} do with this action?",
    Question.WEAPON: "Which weapon does {fighter} use? One that is not in hand costs 2D.",
    Question.TARGET: "Whom does {fighter} attack?",
    Question.ALLY: "Whom does {fighter} help?",
    Question.SALVO: "How many rounds does {fighter} fire?",
    Question.DEFENCE: "How does {fighter} defend? A dodge or a parry costs an action.",
    Question.PARRY_WITH: "What does {fighter} parry with?",
    Question.COUNTER: "Does {fighter} counter?",
    Question.FOLLOW_UP: "Does {fighter} attack again?",
}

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
    return (
        weapon_name(spec, option)
        if isinstance(option, WeaponSlot)
        else tr(_LABELS.get(type(option), {}).get(option, ""))
    )


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    measures=MEASURES,
    prompts=PROMPTS,
    label=_label,
    shoots=lambda sheet: sheet.projectiles | sheet.mental != 0,
    reactions=frozenset({Question.DEFENCE, Question.PARRY_WITH, Question.COUNTER, Question.FOLLOW_UP}),
    habit="keep its target or take the nearest, close in, and attack with its first weapon at every action. Bid no"
    " Ego, and never defend actively.",
)
