"""SYSTMJ's words for tactics files, and its questions as a person reads them."""

from enum import IntEnum
from functools import partial

from ...core.decisions import has
from ...core.state import Move
from ...interface.vocabulary import Measure, Order, Preference, TacticsVocabulary
from ...language.translation import tr
from ..format.spec import SystmjSpec
from ..narration import asset_name, gear_name
from ..state import (
    MAX_POWERS,
    Action,
    AssetSlot,
    Card,
    Counter,
    Defence,
    Question,
    Skill,
    Spread,
    SystmjSheet,
    WeaponSlot,
)
from .conditions import Sign
from .heuristics import Heuristic

_WEAPON = Preference(Question.WEAPON, heuristic=Heuristic.BEST_WEAPON)
_CROWD = Preference(Question.TARGET, heuristic=Heuristic.CROWD)
_NEEDIEST = Preference(Question.ALLY, heuristic=Heuristic.NEEDIEST)
_MOVEMENT = Preference(Question.CARD, Card.MOVEMENT)
_STAND = (Preference(Question.CARD, Card.ACTION), Preference(Question.MOVE, Move.STAY))


def _go(text: str, move: Move) -> Order:
    return Order(f"lay Movement and {text}", _MOVEMENT, Preference(Question.MOVE, move), move=move)


def _act(text: str, heuristic: int, *more: Preference) -> Order:
    preferences = (
        Preference(Question.CARD, heuristic=heuristic),
        Preference(Question.ACTION, heuristic=heuristic),
        *more,
    )
    return Order(text, *preferences, needs=partial(_has_means, heuristic=heuristic))


def _has_means(sheet: SystmjSheet, heuristic: int) -> bool:
    if heuristic in (Heuristic.MISSILE, Action.SHOOT, Action.THROW):
        return sheet.shooters | sheet.throwables != 0
    if heuristic == Heuristic.WEIGH_UP:
        return sheet.shooters | sheet.throwables != 0 or has(sheet.effects, Action.SWEEP)
    if heuristic >= Action.SWEEP:
        return has(sheet.effects, Action.HEAL if heuristic == Heuristic.RAISE else heuristic)
    return heuristic != Action.FIRST_AID or sheet.skills[Skill.FIRST_AID] > 0


def _target(text: str, heuristic: Heuristic) -> Order:
    return Order(
        text, Preference(Question.TARGET, heuristic=heuristic), Preference(Question.APPROACH, heuristic=heuristic)
    )


def _counter(text: str, answer: Counter) -> Order:
    return Order(text, Preference(Question.COUNTER, answer), Preference(Question.IDLE_COUNTER, answer))


ORDERS = {
    "attack all out": Order(
        "attack rather than wait, and sweep at two enemies or more if it can",
        Preference(Question.ACTION, heuristic=Action.SWEEP),
        Preference(Question.ACTION, Action.STRIKE, instead_of=(Action.STRIKE,)),
    ),
    "defend": Order(
        "stay put and make no attack in force, so as to give no counter",
        *_STAND,
        Preference(Question.ACTION, Action.WAIT, instead_of=(Action.STRIKE,)),
    ),
    "close in": Order(
        "lay Movement and close on the target until it is within reach",
        Preference(Question.CARD, heuristic=Heuristic.CLOSE_IN),
        Preference(Question.MOVE, Move.CLOSE),
    ),
    "hold ground": Order("lay Action, and let them come", *_STAND),
    "back away": _go("back away", Move.BACK_AWAY),
    "take cover": _go("run for cover", Move.TAKE_COVER),
    "flee": _go("flee", Move.FLEE),
    "go to an ally": _go("go to an ally", Move.REACH_ALLY),
    "go to the objective": _go("make for the objective", Move.TO_GOAL),
    "movement": Order("lay Movement", _MOVEMENT),
    "wait": Order("lay Action and do nothing with it", *_STAND, Preference(Question.ACTION, Action.WAIT)),
    "live on counters": Order(
        "hold back its blow and wait to counter, if the table allows that",
        Preference(Question.ACTION, heuristic=Action.WAIT, instead_of=(Action.STRIKE,)),
    ),
    "strike": _act("attack in force if an enemy is within reach", Action.STRIKE),
    "shoot": _act("shoot its deadliest loaded weapon that is in range", Action.SHOOT, _WEAPON),
    "throw": _act("throw whatever is in range, but no explosive near its own side", Action.THROW, _WEAPON, _CROWD),
    "use missiles": _act(
        "shoot or throw its deadliest missile in range, even in melee, unless a blow or an unloaded weapon does twice "
        "the damage; aim explosives at the most enemies, and never near its own side",
        Heuristic.MISSILE,
        _WEAPON,
        _CROWD,
    ),
    "weigh up": _act(
        "sweep, shoot or throw when that gains more than a blow or a step closer would, "
        "counting defences, counters and costs",
        Heuristic.WEIGH_UP,
        _WEAPON,
        _CROWD,
    ),
    "reload": _act("fill a magazine that is not full", Action.RELOAD),
    "sneak": _act("attack an unaware enemy in reach by stealth, if its stealth is 50 or more", Action.SNEAK),
    "first aid": _act("give first aid to a fallen ally in reach whom it could get up", Action.FIRST_AID, _NEEDIEST),
    "sweep": _act("use a sweeping Power if two enemies or more are within reach", Action.SWEEP),
    "ambush": _act("use an ambush Power on an unaware enemy in reach", Action.AMBUSH),
    "bolt": _act("use an attack Power in range if, less its cost, it does more damage than a weapon", Action.BOLT),
    "frighten": _act("frighten enemies in range, unless all of them are afraid already", Action.FRIGHTEN),
    "heal": _act(
        "heal whoever in range is down or at half hit points or less, itself included", Action.HEAL, _NEEDIEST
    ),
    "raise": _act("heal an ally in range who is down", Heuristic.RAISE, _NEEDIEST),
    "ward": _act("ward itself or an ally in range, the frailest first", Action.WARD, _NEEDIEST),
    "boost": _act(
        "boost itself or an ally in range who has no boost, the hardest hitter first", Action.BOOST, _NEEDIEST
    ),
    "power": Order("use a Power rather than a consumable", Preference(Question.ASSET, *list(AssetSlot)[:MAX_POWERS])),
    "consumable": Order(
        "use a consumable rather than a Power", Preference(Question.ASSET, *list(AssetSlot)[MAX_POWERS:])
    ),
    "one target": Order("stop a Power after its first target", Preference(Question.SPREAD, Spread.STOP)),
    "best weapon": Order("use the weapon with the highest score times damage", _WEAPON),
    "target frailest": _target(
        "go for the enemy with the fewest hit points and armour points together", Heuristic.FRAILEST
    ),
    "target softest": _target("go for the enemy with the lowest defence", Heuristic.SOFTEST),
    "target threat": _target(
        "go for the enemy who hits hardest for what it takes to fell, counting its points, defence and cover",
        Heuristic.THREAT,
    ),
    "target safest": Order(
        "strike the enemy with the poorest defence and the feeblest counter",
        Preference(Question.TARGET, heuristic=Heuristic.SAFEST),
    ),
    "counter": _counter("counter every miss", Counter.COUNTER),
    "idle counter": Order("counter even when it makes no attack", Preference(Question.IDLE_COUNTER, Counter.COUNTER)),
    "hold back": _counter("never counter", Counter.HOLD_BACK),
    "dodge": Order("dodge, and spare its gear", Preference(Question.DEFENCE, Defence.DODGE)),
    "parry": Order("parry whenever it can", Preference(Question.DEFENCE, Defence.PARRY)),
    "block": Order("block with its shield whenever it can", Preference(Question.DEFENCE, Defence.BLOCK)),
}

MEASURES = {
    "armour": Measure(Sign.ARMOUR, "{who} has {amount} armour points", steps=(1, 4, 8)),
    "waited": Measure(Sign.WAITED, "{who} has waited {amount} times for a blow that never came", steps=(1, 2)),
    "attack score": Measure(Sign.ATTACK, "{who} attacks in force at {amount}", steps=(40, 50, 60)),
    "defence score": Measure(Sign.DEFENCE, "{who} has a best defence of {amount}", steps=(40, 50, 60)),
    "speed": Measure(Sign.SPEED, "{who} covers {amount} metres with a Movement", steps=(9, 11)),
    "consumables": Measure(Sign.CONSUMABLES, "{who} has {amount} uses of consumables left", steps=(1, 2)),
    "blow pays": Measure(
        Sign.BLOW_PAYS,
        "{who} can expect to deal more with a blow at someone in reach than to take from the counter",
        "{who} cannot expect to deal more with a blow at anyone in reach than to take from the counter",
    ),
    "powers": Measure(Sign.POWERS, "{who} brought Powers or consumables", "{who} brought no Power or consumable"),
    "shield": Measure(Sign.SHIELD, "{who} bears a shield", "{who} bears no shield"),
    "missile ready": Measure(
        Sign.MISSILE, "{who} has something ready to shoot or throw", "{who} has nothing ready to shoot or throw"
    ),
    "unaware": Measure(Sign.UNAWARE, "{who} is unaware", "{who} is on guard"),
    "moving": Measure(Sign.MOVING, "{who} has revealed Movement", "{who} has not revealed Movement"),
    "boosted": Measure(Sign.BOOSTED, "{who} is boosted", "{who} is not boosted"),
    "frightened": Measure(Sign.FRIGHTENED, "{who} is frightened", "{who} is not frightened"),
}

PROMPTS = {
    Question.CARD: "Which card does {fighter} lay face down?",
    Question.ACTION: "What does {fighter} do with the Action card?",
    Question.ASSET: "Which Power or consumable does {fighter} use?",
    Question.WEAPON: "Which weapon does {fighter} use?",
    Question.TARGET: "Whom does {fighter} attack?",
    Question.ALLY: "Whom does {fighter} help?",
    Question.SPREAD: "Does {fighter} go on to another target?",
    Question.DEFENCE: "How does {fighter} defend?",
    Question.COUNTER: "The attack has failed. Does {fighter} counter?",
    Question.MOVE: "Where does {fighter} move?",
    Question.APPROACH: "Whom does {fighter} go to?",
    Question.IDLE_COUNTER: "The attack has failed. Does {fighter}, who makes none this round, counter?",
}

_ACTION_LABELS = {Action.STRIKE: "attack in force", Action.SNEAK: "attack by stealth"}


def _label(option: IntEnum, spec: SystmjSpec) -> str | None:
    if isinstance(option, WeaponSlot):
        return gear_name(spec, option)
    if isinstance(option, AssetSlot):
        return asset_name(spec, option)
    return tr(_ACTION_LABELS.get(option, "")) if isinstance(option, Action) else None


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    measures=MEASURES,
    prompts=PROMPTS,
    label=_label,
    shoots=lambda sheet: sheet.shooters | sheet.throwables != 0,
    reactions=frozenset({Question.DEFENCE, Question.COUNTER, Question.IDLE_COUNTER}),
    unbalanced=("idle_counter",),
    habit="keep its target or take the nearest. Play Movement until its first weapon can reach, then Action to attack"
    " in force or shoot. Defend with its highest score, and always counter.",
)
