"""SYSTMJ's words for tactics files, and the names of its options."""

from enum import IntEnum
from functools import partial
from typing import Any

from ...core.decisions import has
from ...core.state import Move
from ...interface.ground_words import errand_orders
from ...interface.vocabulary import Heuristic, Order, Preference, TacticsVocabulary, conditions_in
from ...language.translation import tr
from .. import state
from ..format.spec import SystmjSpec
from ..narration import asset_name, gear_name
from ..state import Action, AssetSlot, Card, Counter, Defence, Question, Skill, Spread, SystmjSheet, WeaponSlot
from . import conditions, heuristics, targeting


def _highest(question: Question, score: Any) -> Preference:
    return Preference(question, heuristic=targeting.highest, given=(targeting.SCORES.index(score),))


_WEAPON = Preference(Question.WEAPON, heuristic=heuristics.best_weapon)
_CROWD, _NEEDIEST = _highest(Question.TARGET, targeting.crowd), _highest(Question.ALLY, targeting.neediest)
_MOVEMENT = Preference(Question.CARD, Card.MOVEMENT)
_STAND = (Preference(Question.CARD, Card.ACTION), Preference(Question.MOVE, Move.STAY))


def _go(text: str, move: Move) -> Order:
    return Order(f"lay Movement and {text}", _MOVEMENT, Preference(Question.MOVE, move), move=move)


def _play(text: str, heuristic: Heuristic, needs: Any, *more: Preference, given: tuple[int, ...] = ()) -> Order:
    """An order whose heuristic lays the Action card, and then chooses the action."""
    preferences = (Preference(asked, heuristic=heuristic, given=given) for asked in (Question.CARD, Question.ACTION))
    return Order(text, *preferences, *more, needs=needs)


def _act(text: str, action: Action, *more: Preference) -> Order:
    if has(state.EFFECTS, action):
        return _play(text, heuristics.use_asset, partial(_has_effect, action), *more, given=(action,))
    if action in (Action.SHOOT, Action.THROW):
        return _play(text, heuristics.shoot_or_throw, _has_missiles, *more, given=(action,))
    needs = _knows_first_aid if action == Action.FIRST_AID else None
    return _play(text, heuristics.act, needs, *more, given=(action,))


def _has_effect(effect: Action, sheet: SystmjSheet) -> bool:
    return has(sheet.effects, effect)


def _knows_first_aid(sheet: SystmjSheet) -> bool:
    return sheet.skills[Skill.FIRST_AID] > 0


def _has_missiles_or_sweep(sheet: SystmjSheet) -> bool:
    return _has_missiles(sheet) or has(sheet.effects, Action.SWEEP)


def _has_missiles(sheet: SystmjSheet) -> bool:
    return sheet.shooters | sheet.throwables != 0


def _target(text: str, score: Any) -> Order:
    return Order(text, _highest(Question.TARGET, score), _highest(Question.APPROACH, score))


def _counter(text: str, answer: Counter) -> Order:
    return Order(text, Preference(Question.COUNTER, answer), Preference(Question.IDLE_COUNTER, answer))


ORDERS = {
    "attack all out": Order(
        "attack rather than wait, and sweep at two enemies or more if it can",
        Preference(Question.ACTION, heuristic=heuristics.use_asset, given=(Action.SWEEP,)),
        Preference(Question.ACTION, Action.STRIKE, instead_of=(Action.STRIKE,)),
    ),
    "defend": Order(
        "stay put and make no attack in force, so as to give no counter",
        *_STAND,
        Preference(Question.ACTION, Action.WAIT, instead_of=(Action.STRIKE,)),
    ),
    "close in": Order(
        "lay Movement and close on the target until it is within reach",
        Preference(Question.CARD, heuristic=heuristics.close_in),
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
        Preference(Question.ACTION, heuristic=heuristics.act, given=(Action.WAIT,), instead_of=(Action.STRIKE,)),
    ),
    "strike": _act("attack in force if an enemy is within reach", Action.STRIKE),
    "shoot": _act("shoot its deadliest loaded weapon that is in range", Action.SHOOT, _WEAPON),
    "throw": _act("throw whatever is in range, but no explosive near its own side", Action.THROW, _WEAPON, _CROWD),
    "use missiles": _play(
        "shoot or throw its deadliest missile in range, even in melee, unless a blow or an unloaded weapon does twice "
        "the damage; aim explosives at the most enemies, and never near its own side",
        heuristics.use_missiles,
        _has_missiles,
        _WEAPON,
        _CROWD,
    ),
    "weigh up": _play(
        "sweep, shoot or throw when that gains more than a blow or a step closer would, "
        "counting defences, counters and costs",
        heuristics.weigh_up,
        _has_missiles_or_sweep,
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
    "raise": _play(
        "heal an ally in range who is down",
        heuristics.use_asset,
        partial(_has_effect, Action.HEAL),
        _NEEDIEST,
        given=(Action.HEAL, 0),
    ),
    "ward": _act("ward itself or an ally in range, the frailest first", Action.WARD, _NEEDIEST),
    "boost": _act(
        "boost itself or an ally in range who has no boost, the hardest hitter first", Action.BOOST, _NEEDIEST
    ),
    "power": Order("use a Power rather than a consumable", Preference(Question.ASSET, *state.POWER_SLOTS)),
    "consumable": Order("use a consumable rather than a Power", Preference(Question.ASSET, *state.CONSUMABLE_SLOTS)),
    "one target": Order("stop a Power after its first target", Preference(Question.SPREAD, Spread.STOP)),
    "best weapon": Order("use the weapon with the highest score times damage", _WEAPON),
    "target frailest": _target(
        "go for the enemy with the fewest hit points and armour points together", targeting.frailest
    ),
    "target softest": _target("go for the enemy with the lowest defence", targeting.softest),
    "target threat": _target(
        "go for the enemy who hits hardest for what it takes to fell, counting its points, defence, cover and distance",
        targeting.threat,
    ),
    "target safest": Order(
        "strike the enemy with the poorest defence and the feeblest counter",
        _highest(Question.TARGET, targeting.safest),
    ),
    "counter": _counter("counter every miss", Counter.COUNTER),
    "idle counter": Order("counter even when it makes no attack", Preference(Question.IDLE_COUNTER, Counter.COUNTER)),
    "hold back": _counter("never counter", Counter.HOLD_BACK),
    "dodge": Order("dodge, and spare its gear", Preference(Question.DEFENCE, Defence.DODGE)),
    "parry": Order("parry whenever it can", Preference(Question.DEFENCE, Defence.PARRY)),
    "block": Order("block with its shield whenever it can", Preference(Question.DEFENCE, Defence.BLOCK)),
}
ORDERS |= errand_orders(_go, ORDERS["hold ground"])

_ACTION_LABELS = {Action.STRIKE: "attack in force", Action.SNEAK: "attack by stealth"}


def _label(option: IntEnum, spec: SystmjSpec) -> str | None:
    if isinstance(option, WeaponSlot):
        return gear_name(spec, option)
    if isinstance(option, AssetSlot):
        return asset_name(spec, option)
    return tr(_ACTION_LABELS.get(option, "")) if isinstance(option, Action) else None


VOCABULARY = TacticsVocabulary(
    orders=ORDERS,
    conditions=conditions_in(conditions),
    label=_label,
    shoots=_has_missiles,
    unbalanced=("idle_counter",),
    techniques=("idle_counter", "first_aid", "consumable"),
    habit="keep its target or take the nearest. Play Movement until its first weapon can reach, then Action to attack"
    " in force or shoot. Defend with its highest score, and always counter.",
)
