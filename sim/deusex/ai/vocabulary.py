"""DeusEx's words for tactics files."""

from collections.abc import Callable
from enum import IntEnum

from ...core.state import Move
from ...interface.ground_words import errand_orders
from ...interface.vocabulary import Heuristic, Order, Preference, TacticsVocabulary, conditions_in
from ...language.translation import tr
from ..events import weapon_name
from ..format.spec import DeusExSpec
from ..state import MOST_POINTS, Action, Call, Check, DeusExSheet, Grip, Question, Resistance, Spend, WeaponSlot
from . import attacks, blasts, conditions, heuristics

_ATTACKS = (Action.STRIKE, Action.SHOOT, Action.THROW, Action.RELOAD)
_WHOLE_ATTACK = (Question.ACTION, Question.WEAPON, Question.TARGET)


def _by(text: str, heuristic: Heuristic, *questions: Question, given: tuple[int, ...] = ()) -> Order:
    return Order(text, *(Preference(question, heuristic=heuristic, given=given) for question in questions))


def _buy(text: str, check: Check, most: int = MOST_POINTS) -> Order:
    return _by(text, heuristics.buy_die, Question.SPEND, given=(check, most))


def _blast(text: str, heuristic: Heuristic, needs: Callable[[DeusExSheet], bool], *given: int) -> Order:
    preferences = _by(text, heuristic, *_WHOLE_ATTACK, given=given).preferences
    return Order(text, *preferences, needs=needs)


def _has_explosive(sheet: DeusExSheet) -> bool:
    return sheet.explosives != 0


def _has_grenade(sheet: DeusExSheet) -> bool:
    return sheet.explosives & sheet.throwables != 0


def _has_launcher(sheet: DeusExSheet) -> bool:
    return sheet.explosives & sheet.shooters != 0


def _go(text: str, move: Move) -> Order:
    return Order(
        text,
        Preference(Question.ACTION, heuristic=heuristics.only_move),
        Preference(Question.FOOTWORK, move),
        move=move,
    )


def _only_go(text: str, move: Move) -> Order:
    return Order(text, Preference(Question.ACTION, Action.MOVE), Preference(Question.FOOTWORK, move), move=move)


ORDERS = {
    "attack all out": _buy("spend every DeusEx point on its next combat roll", Check.COMBAT),
    "defend": Order(
        "stay put, and fight with the melee weapon that gives it most dice",
        Preference(Question.ACTION, Action.STRIKE),
        Preference(Question.WEAPON, heuristic=heuristics.guard_weapon),
        Preference(Question.FOOTWORK, Move.STAY),
    ),
    "close in": Order("close on the target", Preference(Question.FOOTWORK, Move.CLOSE)),
    "hold ground": Order(
        "stay put, and let them come",
        Preference(Question.ACTION, Action.STRIKE, instead_of=(Action.MOVE,)),
        Preference(Question.TARGET, heuristic=heuristics.target_at_hand),
        Preference(Question.FOOTWORK, Move.STAY),
    ),
    "back away": _by(
        "back away after attacking, but stay on the field", heuristics.back_away, Question.ACTION, Question.FOOTWORK
    ),
    "take cover": _go("make for cover, attacking if it can", Move.TAKE_COVER),
    "flee": _only_go("flee", Move.FLEE),
    "go to an ally": _go("go to an ally, attacking if it can", Move.REACH_ALLY),
    "go to the objective": _go("make for the objective, attacking if it can", Move.TO_GOAL),
    "shorten range": _by(
        "close in before shooting, if that lowers the difficulty", heuristics.shorten_range, Question.FOOTWORK
    ),
    "target easiest": _by(
        "of the enemies easiest to hit this round, go for the one with the fewest hit points",
        heuristics.easiest_target,
        Question.TARGET,
        given=(False,),
    ),
    "target threat": _by(
        "of the enemies easiest to hit this round, go for the one who hits hardest for the hit points it has left",
        heuristics.easiest_target,
        Question.TARGET,
        given=(True,),
    ),
    "best weapon": _by("use the weapon that deals most damage", heuristics.best_weapon, Question.WEAPON),
    "best attack": Order(
        "strike or shoot, whichever would hurt the nearest enemy more",
        Preference(Question.ACTION, heuristic=heuristics.best_attack),
        Preference(Question.WEAPON, heuristic=heuristics.best_weapon),
    ),
    "weigh up": _by(
        "choose the weapon and the enemy that take most of the enemy's fire out of the fight, "
        "counting the shots that a blow spoils and what allies have declared",
        attacks.weigh_up,
        *_WHOLE_ATTACK,
    ),
    "charge firing": _by(
        "close in while shooting, if it would do more harm hand to hand", attacks.charge_firing, Question.FOOTWORK
    ),
    "melee": Order(
        "fight hand to hand instead of shooting", Preference(Question.ACTION, Action.STRIKE, instead_of=_ATTACKS)
    ),
    "shoot": Order("shoot with any gun that is loaded", Preference(Question.ACTION, Action.SHOOT)),
    "reload": Order("reload an empty gun", Preference(Question.ACTION, Action.RELOAD)),
    "throw": _by("throw a weapon that can reach, explosives apart", heuristics.throw, Question.ACTION, Question.WEAPON),
    "grenade": _blast(
        "throw a grenade where it catches most enemies, if no ally could be caught",
        blasts.use_explosive,
        _has_grenade,
        Action.THROW,
    ),
    "launcher": _blast(
        "fire a rocket or a shell where it catches most enemies, if no ally could be caught",
        blasts.use_explosive,
        _has_launcher,
        Action.SHOOT,
    ),
    "mind blasts": _blast(
        "change target or weapon rather than set off a blast that could catch itself or an ally",
        blasts.mind_blasts,
        _has_explosive,
    ),
    "keep clear": _by(
        "stay put if a move could take it into a blast that its side has declared", blasts.keep_clear, Question.FOOTWORK
    ),
    "hold": Order(
        "take hold instead of striking", Preference(Question.ACTION, Action.HOLD, instead_of=(Action.STRIKE,))
    ),
    "release": Order("let go of whoever it holds", Preference(Question.GRIP, Grip.RELEASE)),
    "surrender": Order("give in if it is held", Preference(Question.RESISTANCE, Resistance.SURRENDER)),
    "save the dying": _by("treat a dying ally within a move", heuristics.save, Question.ACTION, Question.PATIENT),
    "first aid": Order("give first aid to the worst hurt within a move", Preference(Question.ACTION, Action.FIRST_AID)),
    "medicine": Order("use medicine on the worst hurt within a move", Preference(Question.ACTION, Action.MEDICINE)),
    "psychology": Order("talk down the most shaken ally within a move", Preference(Question.ACTION, Action.PSYCHOLOGY)),
    "work": Order("work on the task", Preference(Question.ACTION, Action.WORK)),
    "extra die": Order(
        "spend its DeusEx points on its next roll of any kind", Preference(Question.SPEND, Spend.ADD_A_DIE)
    ),
    "one extra die": _buy("spend one DeusEx point on each combat roll", Check.COMBAT, 1),
    "steel nerves": _buy("spend its DeusEx points on a stress test", Check.NERVE),
    "take pains": _buy("spend its DeusEx points on care or on the task", Check.CHORE),
    "save points": Order("spend no DeusEx point on dice", Preference(Question.SPEND, Spend.ROLL)),
    "deusex test": Order("call the DeusEx test", Preference(Question.DEUSEX_TEST, Call.CALL)),
    "timely luck": _by(
        "call the DeusEx test as soon as its effect would be of use", heuristics.timely_luck, Question.DEUSEX_TEST
    ),
}
ORDERS |= errand_orders(_go, ORDERS["hold ground"], _only_go)


def _label(option: IntEnum, spec: DeusExSpec) -> str | None:
    if isinstance(option, WeaponSlot):
        return weapon_name(spec, option)
    return tr("only defend") if option is Action.WAIT else tr("roll without spending") if option is Spend.ROLL else None


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    conditions=conditions_in(conditions),
    label=_label,
    shoots=lambda sheet: sheet.shooters | sheet.throwables != 0,
    techniques=("hold", "first_aid", "medicine", "psychology", "work"),
    habit="keep its target or take the nearest, close in, and attack with its first weapon. Spend no DeusEx point.",
)
