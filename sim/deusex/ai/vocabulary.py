"""DeusEx's words for tactics files, and its questions as a person reads them."""

from collections.abc import Callable
from enum import IntEnum

from ...core.state import Move
from ...interface.vocabulary import Measure, Order, Preference, TacticsVocabulary
from ...language.translation import tr
from ..format.spec import DeusExSpec
from ..narration import weapon_name
from ..state import Action, Call, DeusExSheet, Grip, Question, Resistance, Spend, WeaponSlot
from .conditions import Sign
from .heuristics import Heuristic

_ATTACKS = (Action.STRIKE, Action.SHOOT, Action.THROW, Action.RELOAD)


def _reckon(text: str, heuristic: Heuristic, *questions: Question) -> Order:
    return Order(text, *(Preference(question, heuristic=heuristic) for question in questions))


def _blast(text: str, heuristic: Heuristic, needs: Callable[[DeusExSheet], int]) -> Order:
    preferences = (
        Preference(question, heuristic=heuristic) for question in (Question.ACTION, Question.WEAPON, Question.TARGET)
    )
    return Order(text, *preferences, needs=lambda sheet: needs(sheet) != 0)


def _go(text: str, move: Move) -> Order:
    return Order(
        text,
        Preference(Question.ACTION, heuristic=Heuristic.ON_THE_MOVE),
        Preference(Question.FOOTWORK, move),
        move=move,
    )


ORDERS = {
    "attack all out": _reckon(
        "spend every DeusEx point on its next combat roll", Heuristic.DIE_TO_FIGHT, Question.SPEND
    ),
    "defend": Order(
        "stay put, and fight with the melee weapon that gives it most dice",
        Preference(Question.ACTION, Action.STRIKE),
        Preference(Question.WEAPON, heuristic=Heuristic.BEST_GUARD),
        Preference(Question.FOOTWORK, Move.STAY),
    ),
    "close in": Order("close on the target", Preference(Question.FOOTWORK, Move.CLOSE)),
    "hold ground": Order(
        "stay put, and let them come",
        Preference(Question.ACTION, Action.STRIKE, instead_of=(Action.MOVE,)),
        Preference(Question.FOOTWORK, Move.STAY),
    ),
    "back away": _reckon(
        "back away after attacking, but stay on the field", Heuristic.BACK_AWAY, Question.ACTION, Question.FOOTWORK
    ),
    "take cover": _go("make for cover, attacking if it can", Move.TAKE_COVER),
    "flee": Order(
        "flee", Preference(Question.ACTION, Action.MOVE), Preference(Question.FOOTWORK, Move.FLEE), move=Move.FLEE
    ),
    "go to an ally": _go("go to an ally, attacking if it can", Move.REACH_ALLY),
    "go to the objective": _go("make for the objective, attacking if it can", Move.TO_GOAL),
    "shorten range": _reckon(
        "close in before shooting, if that lowers the difficulty", Heuristic.NEXT_BAND, Question.FOOTWORK
    ),
    "target easiest": _reckon(
        "of the enemies easiest to hit this round, go for the one with the fewest hit points",
        Heuristic.EASIEST,
        Question.TARGET,
    ),
    "target threat": _reckon(
        "of the enemies easiest to hit this round, go for the one who hits hardest for the hit points it has left",
        Heuristic.BEST_BARGAIN,
        Question.TARGET,
    ),
    "best weapon": _reckon("use the weapon that deals most damage", Heuristic.BEST_WEAPON, Question.WEAPON),
    "best attack": Order(
        "strike or shoot, whichever would hurt the nearest enemy more",
        Preference(Question.ACTION, heuristic=Heuristic.BEST_ATTACK),
        Preference(Question.WEAPON, heuristic=Heuristic.BEST_WEAPON),
    ),
    "weigh up": _reckon(
        "choose the weapon and the enemy that take most of the enemy's fire out of the fight, "
        "counting the shots that a blow spoils and what allies have declared",
        Heuristic.WEIGH_UP,
        Question.ACTION,
        Question.WEAPON,
        Question.TARGET,
    ),
    "charge firing": _reckon(
        "close in while shooting, if it would do more harm hand to hand", Heuristic.BLADE_IS_BETTER, Question.FOOTWORK
    ),
    "melee": Order(
        "fight hand to hand instead of shooting", Preference(Question.ACTION, Action.STRIKE, instead_of=_ATTACKS)
    ),
    "shoot": Order("shoot with any gun that is loaded", Preference(Question.ACTION, Action.SHOOT)),
    "reload": Order("reload an empty gun", Preference(Question.ACTION, Action.RELOAD)),
    "throw": _reckon(
        "throw a weapon that can reach, explosives apart", Heuristic.THROW, Question.ACTION, Question.WEAPON
    ),
    "grenade": _blast(
        "throw a grenade where it catches most enemies, if no ally could be caught",
        Heuristic.GRENADE,
        lambda sheet: sheet.explosives & sheet.throwables,
    ),
    "launcher": _blast(
        "fire a rocket or a shell where it catches most enemies, if no ally could be caught",
        Heuristic.LAUNCHER,
        lambda sheet: sheet.explosives & sheet.shooters,
    ),
    "mind blasts": _blast(
        "change target or weapon rather than set off a blast that could catch itself or an ally",
        Heuristic.MIND_BLASTS,
        lambda sheet: sheet.explosives,
    ),
    "keep clear": _reckon(
        "stay put if a move could take it into a blast that its side has declared",
        Heuristic.KEEP_CLEAR,
        Question.FOOTWORK,
    ),
    "hold": Order(
        "take hold instead of striking", Preference(Question.ACTION, Action.HOLD, instead_of=(Action.STRIKE,))
    ),
    "release": Order("let go of whoever it holds", Preference(Question.GRIP, Grip.RELEASE)),
    "surrender": Order("give in if it is held", Preference(Question.RESISTANCE, Resistance.SURRENDER)),
    "save the dying": _reckon("treat a dying ally within a move", Heuristic.SAVE, Question.ACTION, Question.PATIENT),
    "first aid": Order("give first aid to the worst hurt within a move", Preference(Question.ACTION, Action.FIRST_AID)),
    "medicine": Order("use medicine on the worst hurt within a move", Preference(Question.ACTION, Action.MEDICINE)),
    "psychology": Order("talk down the most shaken ally within a move", Preference(Question.ACTION, Action.PSYCHOLOGY)),
    "work": Order("work on the task", Preference(Question.ACTION, Action.WORK)),
    "extra die": Order(
        "spend its DeusEx points on its next roll of any kind", Preference(Question.SPEND, Spend.ADD_A_DIE)
    ),
    "one extra die": _reckon("spend one DeusEx point on each combat roll", Heuristic.ONE_DIE_TO_FIGHT, Question.SPEND),
    "steel nerves": _reckon("spend its DeusEx points on a stress test", Heuristic.DIE_FOR_NERVE, Question.SPEND),
    "take pains": _reckon("spend its DeusEx points on care or on the task", Heuristic.DIE_FOR_CHORE, Question.SPEND),
    "save points": Order("spend no DeusEx point on dice", Preference(Question.SPEND, Spend.ROLL)),
    "deusex test": Order("call the DeusEx test", Preference(Question.DEUSEX_TEST, Call.CALL)),
    "timely luck": _reckon(
        "call the DeusEx test as soon as its effect would be of use", Heuristic.TIMELY_LUCK, Question.DEUSEX_TEST
    ),
}

_DICE = (2, 3, 4)

MEASURES = {
    "deusex points": Measure(Sign.POINTS, "{who} has {amount} DeusEx points", steps=(1, 2)),
    "attack dice": Measure(Sign.ATTACK_DICE, "{who} attacks with {amount} dice", steps=_DICE),
    "guard dice": Measure(Sign.GUARD_DICE, "{who} has {amount} dice with its best melee weapon", steps=_DICE),
    "hold dice": Measure(Sign.HOLD_DICE, "{who} has {amount} dice for a hold", steps=_DICE),
    "task dice": Measure(Sign.TASK_DICE, "{who} has {amount} dice for the task", steps=_DICE),
    "dice lost": Measure(Sign.DICE_LOST, "{who} has lost {amount} dice", steps=(1, 2)),
    "multiplier": Measure(Sign.MULTIPLIER, "{who} has a weapon with a multiplier of {amount}", steps=(1, 2, 3)),
    "stress": Measure(Sign.STRESS, "{who} has {amount} stress points", steps=(0, 5)),
    "edge distance": Measure(Sign.EDGE_DISTANCE, "{who} is {amount} metres from the field's edge", steps=(10, 20)),
    "held": Measure(Sign.HELD, "{who} is held", "{who} is not held"),
    "holding": Measure(Sign.HOLDING, "{who} is holding someone", "{who} is holding nobody"),
    "holds subdue": Measure(Sign.HOLDS_SUBDUE, "a hold can force a surrender", "no hold can force a surrender"),
    "several weapons": Measure(Sign.SEVERAL_WEAPONS, "{who} has several weapons", "{who} has one weapon or none"),
    "struck at": Measure(Sign.STRUCK_AT, "{who} has a blow declared at it", "{who} has no blow declared at it"),
    "threatened": Measure(
        Sign.THREATENED,
        "{who} is within reach or range of an enemy who can still hurt it",
        "{who} is within reach or range of no enemy who can still hurt it",
    ),
    "can save": Measure(Sign.CAN_SAVE, "{who} can treat a dying ally", "{who} can treat no dying ally"),
}

PROMPTS = {
    Question.ACTION: "What does {fighter} declare?",
    Question.WEAPON: "Which weapon does {fighter} use?",
    Question.TARGET: "Whom does {fighter} attack?",
    Question.FOOTWORK: "Does {fighter} move?",
    Question.APPROACH: "Whom does {fighter} go to?",
    Question.PATIENT: "Whom does {fighter} treat?",
    Question.GRIP: "Does {fighter} keep hold?",
    Question.RESISTANCE: "{fighter} is held. Struggle on?",
    Question.SPEND: "Does {fighter} spend a DeusEx point on this roll?",
    Question.DEUSEX_TEST: "Does {fighter} call the DeusEx test?",
}


def _label(option: IntEnum, spec: DeusExSpec) -> str | None:
    if isinstance(option, WeaponSlot):
        return weapon_name(spec, option)
    return tr("only defend") if option is Action.WAIT else tr("roll without spending") if option is Spend.ROLL else None


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    measures=MEASURES,
    prompts=PROMPTS,
    label=_label,
    shoots=lambda sheet: sheet.shooters | sheet.throwables != 0,
    reactions=frozenset({Question.RESISTANCE, Question.SPEND}),
    habit="keep its target or take the nearest, close in, and attack with its first weapon. Spend no DeusEx point.",
)
